"""The queue of searches. Each is a process, so none can hold up the server."""

import asyncio
import json
import time
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Mapping

from rejilla.base.errors import RejillaError
from rejilla.base.messages import say
from rejilla.web.form import FieldError
from rejilla.web.processes import kill, started
from rejilla.web.wording import to_json

MOST_SEARCHES, MOST_WAITING = 2, 100
TURN_SECONDS = 30  # While others wait, a search gives its best after this long.
LOOK_SECONDS = 0.1


class Searches:
    """Searches in order of arrival, each under the name that its page gave it."""

    def __init__(self) -> None:
        self._queue: dict[str, Process | None] = {}
        self._stopped: set[str] = set()
        self._closing = False

    async def events(self, fields: Mapping[str, object]) -> AsyncIterator[bytes]:
        """Lines of JSON from a new search, which is killed when nobody reads them any more."""
        name = str(fields.get("name"))
        if len(self._queue) >= MOST_SEARCHES + MOST_WAITING or name in self._queue:
            busy = RejillaError(say("too many searches are waiting; try again in a minute"))
            yield to_json(FieldError("cipher", busy).as_json())
            return
        process = self._queue[name] = None
        try:
            while (place := list(self._queue).index(name) - MOST_SEARCHES + 1) > 0:
                yield to_json({"place": place})  # Sending is also how a leaver is noticed.
                await asyncio.sleep(LOOK_SECONDS * min(place, 5))
                if self._closing or name in self._stopped:
                    return
            process = self._queue[name] = await started("rejilla.web.searcher")
            assert process.stdin
            assert process.stdout
            process.stdin.write(json.dumps(fields).encode() + b"\n")
            began = time.monotonic()
            while piece := await process.stdout.read(1 << 16):
                yield piece
                waited_for = len(self._queue) > MOST_SEARCHES
                if name in self._stopped or (
                    waited_for and time.monotonic() - began > TURN_SECONDS
                ):
                    process.stdin.close()
        finally:
            del self._queue[name]
            self._stopped.discard(name)
            kill(process)

    def stop(self, name: str) -> None:
        """Have a search report its best, and end."""
        if name in self._queue:
            self._stopped.add(name)
        process = self._queue.get(name)
        if process and process.stdin:
            process.stdin.close()

    def kill_all(self) -> None:
        self._closing = True
        for process in self._queue.values():
            kill(process)
