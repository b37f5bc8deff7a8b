import pytest

from tests.systems.wine import Windows


@pytest.fixture(scope="session")
def windows():
    return Windows()
