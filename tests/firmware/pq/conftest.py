import pytest

from . import calls


@pytest.fixture(scope="package")
def booted_schemes():
    with calls.boot() as guest:
        yield guest


@pytest.fixture
def engine():
    return "fast"


@pytest.fixture
def guest(booted_schemes, engine):
    booted_schemes.choose(engine)
    return booted_schemes
