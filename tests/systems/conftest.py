from subprocess import DEVNULL, PIPE, Popen

import pytest

from tests.systems.wine import Windows


@pytest.fixture(scope="session")
def windows():
    """A prompt keeps Wine on. If a test started it, its services would hold that test's pipes."""
    computer = Windows()
    with Popen([computer.wine, "cmd"], stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as prompt:
        assert prompt.stdout.readline()
        yield computer
        prompt.kill()
