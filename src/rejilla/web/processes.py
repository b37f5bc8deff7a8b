"""Starting and killing the processes that do the page's slow work."""

import asyncio
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

import psutil


async def started(module: str) -> Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module),
        stdin=PIPE,
        stdout=PIPE,
        # Ctrl-C is for the server, which then ends this.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def kill(process: Process | None) -> None:
    if process and process.returncode is None:
        # `process.kill` may reap one that has just ended, which asyncio then warns of.
        with suppress(psutil.Error):
            psutil.Process(process.pid).kill()
