import random
from contextlib import ExitStack
from functools import cache

import pytest

from . import remote


@pytest.fixture(scope="package")
def boot():
    """Gives the guest of a host, which is booted when a test first needs it."""
    with ExitStack() as stack:
        yield cache(lambda host, acp: stack.enter_context(remote.boot(host, acp=acp)))


@pytest.fixture
def host():
    return "bare-metal"


@pytest.fixture
def acp():
    return False


@pytest.fixture
def booted(boot, host, acp):
    return boot(host, acp)


@pytest.fixture
def closed(booted):
    """A device that is not open, in fresh memory. It is closed again whatever the test did."""
    booted.reset_memory()
    device = remote.Device(booted)
    yield device
    booted.call("sha3soc_close", device.pointer)


@pytest.fixture
def device(closed):
    closed.open()
    return closed


@pytest.fixture
def rng(request):
    return random.Random(request.node.name)
