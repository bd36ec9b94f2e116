"""`gamecore teach` on this computer alone, and plain clients for its teacher and pupils."""

import http.client
import json
import secrets
import subprocess
import sys
import time

from tests.browser.driver import free_port

_WITHOUT_A_BUILD = """
import sys
from gamecore.cli import main
from gamecore.site import building
building.build = lambda *_: {"index.html": b"<html data-build=''><title></title>"}
sys.exit(main())
"""


class Class:
    """`program` is how Python is to run the command. By default, it builds no lessons."""

    def __init__(self, folder, *options, program=("-c", _WITHOUT_A_BUILD)):
        self.folder, self.port = folder, free_port()
        address = ["--ip=127.0.0.1", f"--port={self.port}", "--no-browser"]
        self._command = [sys.executable, *program, "teach", str(folder), *address, *options]

    def __enter__(self):
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        while True:
            assert self.process.poll() is None
            try:
                self.request("/")
                break
            except OSError:
                time.sleep(0.2)
        state = json.loads((self.folder / ".class/class.json").read_bytes())
        self.code, self.token = state["code"], state["token"]
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def request(self, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=600)
        try:
            headers = {"Content-Type": "application/json", **headers}
            method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
            connection.request(method, path, data, headers)
            reply = connection.getresponse()
            text = reply.read().decode(errors="replace")
            is_json = "json" in reply.getheader("Content-Type", "")
            return reply.status, json.loads(text) if is_json else text
        finally:
            connection.close()

    def teacher(self, path, body=None):
        status, reply = self.request(path, body, Cookie=f"gamecore-{self.code}={self.token}")
        assert status == 200, reply
        return reply

    def order(self, *order):
        self.teacher("/teach/order", order)

    def parts(self, page="stellarium/02_the_dice_gap"):
        """With no page, the projector's."""
        return self.teacher(f"/teach/parts?page={page}")

    def join(self, name, **more):
        return self.request("/live/join", {"code": self.code, "name": name, **more})[1]

    def sync(self, token, *attempts, **more):
        """It waits its turn, as the pupil's script does."""
        while True:
            sent = {"token": token, "attempts": attempts, "page": "", **more}
            status, reply = self.request("/live/sync", sent)
            if status != 429:
                return {"status": status, **reply}
            time.sleep(0.3)


def attempt(exercise, **fields):
    started = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    return {"id": secrets.token_hex(8), "started": started, "exercise": exercise, **fields}
