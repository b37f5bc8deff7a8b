"""A server of our own, and requests to it."""

import http.client
import json
import signal
import subprocess
from contextlib import closing, contextmanager, suppress
from random import Random
from urllib.parse import urlsplit

import psutil

from tests.support import REJILLA

# Nothing settles on this text, so its search is still running when a test looks.
NOISE = "".join(Random(1).choices("etaoinshrdlu", k=10_000))


class Server:
    def __init__(self, process, address):
        self.process, self.address = process, address
        self.port = urlsplit(self.address).port

    @contextmanager
    def request(self, path, body=None, **headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)) as link:
            body = json.dumps(body) if isinstance(body, dict) else body
            names = {name.replace("_", "-"): value for name, value in headers.items()}
            link.request("GET" if body is None else "POST", path, body, names)
            with link.getresponse() as response:
                yield response

    def status(self, path, body=None, **headers):
        with self.request(path, body, **headers) as response:
            return response.status

    def ask(self, action, **fields):
        with self.request(f"/api/{action}", fields) as response:
            assert response.status == 200
            return json.load(response)

    def searches(self):
        return self.running("rejilla.web.searcher")

    def running(self, module):
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                found += [child] * (module in child.cmdline())
        return found


@contextmanager
def serving(port=0, command=REJILLA, options=()):
    """Run `rejilla web`, and hold it to a clean stop on Ctrl-C."""
    arguments = [*command, "web", "--no-browser", "--port", str(port), *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(arguments, **pipes) as process:
        try:
            yield Server(process, process.stdout.readline().strip())
        finally:
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=60)[1]
    assert errors.endswith("Ctrl-C stops it.\n"), errors
    assert process.returncode == 0
