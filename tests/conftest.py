import os
import shutil
import signal
import tempfile

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support", "tests.systems.jobs")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the commands that the tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure(config):
    """Keep the tests out of the user's cache, and in English."""
    folder = os.environ["REJILLA_CACHE"] = tempfile.mkdtemp(prefix="rejilla-tests-")
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_PAPER"):
        os.environ.pop(name, None)
    os.environ["LANG"] = "C.UTF-8"
    config.add_cleanup(lambda: shutil.rmtree(folder))


@pytest.fixture(autouse=True)
def _work_in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
