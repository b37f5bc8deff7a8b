"""Listening on this computer, or on its networks too, until Ctrl-C."""

import asyncio
import secrets
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvicorn

from rejilla.base.messages import say
from rejilla.web.app import make_app
from rejilla.web.networks import network_addresses
from rejilla.web.searches import Searches
from rejilla.web.workers import Workers

HOST = "127.0.0.1"


class _Server(uvicorn.Server):
    """Stops at once. Left to itself, it would wait for every search, upload and slow answer."""

    searches: Searches
    workers: Workers

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_exception_handler(_report)
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.searches.kill_all()
        for listening in self.servers:
            listening.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)
        await self.workers.close()


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, asyncio would print a traceback for each browser that hangs up."""
    if not isinstance(context.get("exception"), ConnectionError):
        loop.default_exception_handler(context)


def serve(port: int, note: Callable[[str], None], *, open_browser: bool, share: bool) -> None:
    """Serve the page on `port`, or on a free one if that is busy."""
    with _listen("0.0.0.0" if share else HOST, port) as listener:
        searches, workers, taken = Searches(), Workers(), listener.getsockname()[1]
        token = secrets.token_urlsafe(16) if share else None
        tail = f":{taken}/?token={token}" if token else f":{taken}/"
        if port not in (0, taken):
            note(say("Port {port} is not free.", port=port))
        hosts = network_addresses() if share else []
        print(*(f"http://{host}{tail}" for host in hosts or [HOST]), sep="\n", flush=True)
        if hosts:
            import segno

            segno.make(f"http://{hosts[0]}{tail}").terminal(sys.stderr, compact=True)
            note(say("Anyone on this network who has that address can use the page."))
        elif share:
            note(say("This computer is on no network, so no phone can reach it."))
        note(say("Rejilla is at that address. Ctrl-C stops it."))
        if open_browser:
            threading.Thread(
                target=webbrowser.open, args=[f"http://{HOST}{tail}"], daemon=True
            ).start()
        config = uvicorn.Config(
            make_app(taken, searches, workers, token),
            log_level="error",
            ws="none",
            lifespan="off",
            server_header=False,
        )
        server = _Server(config)
        server.searches, server.workers = searches, workers
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _listen(host: str, port: int) -> socket.socket:
    # With the protocol named, asyncio sends small answers at once.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if sys.platform == "win32":  # Or a second server could have the same port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:  # Lets a restart take the port that it has just left.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError:
        listener.bind((host, 0))
    listener.listen(512)
    return listener
