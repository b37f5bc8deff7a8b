"""The processes that answer slow actions. One whose visitor has left is killed, and replaced."""

import asyncio
import json
import time
from asyncio.subprocess import Process
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from rejilla.base.messages import say
from rejilla.web.processes import kill, started
from rejilla.web.wording import to_json

MOST_WORKERS = 3
LONGEST_SECONDS = 60
# Whoever types leaves a request at each key. Most end within this, which saves a new process.
LOOK_SECONDS = 0.5

HasLeft = Callable[[], Awaitable[bool]]


class Workers:
    def __init__(self, longest: float = LONGEST_SECONDS) -> None:
        self._longest, self._turns = longest, asyncio.Semaphore(MOST_WORKERS)
        self._idle: list[Process] = []

    async def answer(
        self, action: str, fields: Mapping[str, object], has_left: HasLeft, *, is_large: bool
    ) -> bytes:
        """The reply, as JSON. The memory that a large request takes goes with its process."""
        async with self._turns:
            if await has_left():
                return b""
            self._idle = [each for each in self._idle if each.returncode is None]
            process = self._idle.pop() if self._idle else await started("rejilla.web.worker")
            reply = None
            try:
                reply = await self._watched(_asked(process, action, fields), has_left)
            finally:
                if reply and not is_large:
                    self._idle.append(process)
                else:
                    await _ended(process)
        return reply or _given_up()

    async def _watched(self, asking: Awaitable[bytes | None], has_left: HasLeft) -> bytes | None:
        task, deadline = asyncio.ensure_future(asking), time.monotonic() + self._longest
        try:
            while not (await asyncio.wait([task], timeout=LOOK_SECONDS))[0]:
                if await has_left() or time.monotonic() > deadline:
                    return None
            return task.result()
        finally:
            task.cancel()

    async def close(self) -> None:
        while self._idle:
            await _ended(self._idle.pop())


async def _asked(process: Process, action: str, fields: Mapping[str, object]) -> bytes | None:
    """None if the process dies, as it may for lack of memory."""
    assert process.stdin
    assert process.stdout
    with suppress(ConnectionError, EOFError, ValueError):
        process.stdin.write(json.dumps([action, fields]).encode() + b"\n")
        await process.stdin.drain()
        return await process.stdout.readexactly(int(await process.stdout.readline()))
    return None


async def _ended(process: Process) -> None:
    kill(process)
    await process.communicate()


def _given_up() -> bytes:
    message = say("The server could not finish that in time. The command has no such limit.")
    return to_json({"error": {"message": message, "passing": True}})
