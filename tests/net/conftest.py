import pytest

from tests.net.processes import Processes


@pytest.fixture
def processes():
    started = Processes()
    yield started
    started.close()
