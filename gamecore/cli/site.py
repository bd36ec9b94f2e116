"""`gamecore site`: build the static site, and perhaps serve it."""

from __future__ import annotations

from argparse import Namespace
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from gamecore.formats import files
from gamecore.lessons.notebooks import in_language
from gamecore.site import building
from gamecore.site.material import Material
from gamecore.site.pages import TEACHERS
from gamecore.site.serving import Server
from gamecore.words.terminal import tell
from gamecore.words.text import phrase


def site(options: Namespace) -> None:
    folder = files.as_path(options.folder).resolve()
    building.check_is_free(folder)
    own = Material(map(files.as_path, options.add), skipping=folder)
    front = in_language("", options.lang)
    if not options.serve:
        build(options, own, folder, front)
        return
    with closing(Server(options.ip, options.port)) as server:
        addresses = server.addresses(f"/{front}")
        build(options, own, folder, addresses[0])
        tell(phrase("site.serving", addresses=" ".join(addresses)))
        tell(phrase("cli.how-to-stop"))
        server.run(folder)


def build(options: Namespace, own: Material, folder: Path, front: str) -> None:
    """Then say what was published, at addresses that start with `front`, and what was not."""
    pyodide = files.as_path(options.pyodide) if options.pyodide else None
    building.publish(building.build(own, pyodide), folder)
    tell(phrase("site.built", folder=folder))
    for path, why in own.left_out:
        tell(phrase("site.left-out", path=path, why=why))
    for page in own.pages[options.lang]:
        tell(f"  {page.title}: {front}{quote(page.name)}.html")
    tell(f"  {phrase('site.for-teachers')}: {front}{TEACHERS}.html")
