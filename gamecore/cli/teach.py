"""`gamecore teach`: serve the site to a class, and follow it live."""

from __future__ import annotations

import webbrowser
from argparse import Namespace
from contextlib import closing
from threading import Thread

from gamecore.classroom.roster import read_roster
from gamecore.formats import files
from gamecore.lessons.notebooks import in_language
from gamecore.site import building
from gamecore.site.live.desk import PRIVATE
from gamecore.site.live.room import Room
from gamecore.site.live.routes import routes, with_scripts
from gamecore.site.material import Material
from gamecore.site.serving import Server
from gamecore.words.terminal import tell
from gamecore.words.text import phrase


def teach(options: Namespace) -> None:
    folder = files.as_path(options.folder).resolve()
    own = Material(map(files.as_path, options.add), skipping=folder)
    roster = [pupil.name for pupil in read_roster(options.roster)] if options.roster else []
    pyodide = files.as_path(options.pyodide) if options.pyodide else None
    with closing(Server(options.ip, options.port)) as server:
        room, site = Room(folder, own, roster), folder / PRIVATE / "site"
        building.publish(with_scripts(building.build(own, pyodide)), site)
        for path, why in own.left_out:
            tell(phrase("site.left-out", path=path, why=why))
        addresses = server.addresses(f"/{in_language('', options.lang)}")
        tell(phrase("live.serving", addresses=" ".join(addresses), code=room.state.code))
        # Where it can, the token stays off the room's network, and off the terminal.
        here = f"http://127.0.0.1:{options.port}/" if options.ip == "0.0.0.0" else None
        link = f"{here or server.addresses('/')[0]}teach?token={room.state.token}"
        tell(phrase("cli.how-to-stop"))
        # Some browsers do not return until they have had the page.
        Thread(target=_open, args=(link, options.no_browser), daemon=True).start()
        server.run(site, routes(room, addresses))


def _open(link: str, only_print: bool) -> None:
    if only_print or not webbrowser.open(link):
        tell(phrase("live.your-page", link=link))
