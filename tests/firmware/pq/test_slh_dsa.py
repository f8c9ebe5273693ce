"""SLH-DSA against an independent implementation, with bad input, failures and its wiping."""

import pytest

from . import oracles
from .calls import SLH_SIGNATURE_BYTES

SEEDS, MESSAGE, CONTEXT = bytes(range(100, 148)), bytes(range(250)) * 9, b"c" * 255
NOTHING = bytes(SLH_SIGNATURE_BYTES)


@pytest.fixture(scope="module")
def keys():
    return oracles.slh_keygen(SEEDS)


@pytest.fixture(scope="module")
def signature(keys):
    return oracles.slh_sign(keys[1], oracles.with_context(MESSAGE, CONTEXT))


def assert_wiped(stack):
    """Only memset went deeper than the wipe. Little is left but return addresses."""
    assert 8 * 1024 < len(stack) < 16 * 1024
    assert not any(stack[32:2048])
    assert sum(map(bool, stack)) < 250
    assert not any(SEEDS[at : at + 4] in stack for at in range(32))


@pytest.mark.parametrize("engine", ["sw", "fast"])
def test_keys_are_the_oracles_and_leave_nothing_on_the_stack(guest, keys):
    guest.paint_stack()
    assert guest.slh_keygen(SEEDS) == ("OK", *keys)
    assert_wiped(guest.used_stack())


@pytest.mark.parametrize("engine", [pytest.param("sw", marks=pytest.mark.long), "fast"])
def test_a_signature_is_the_oracles_and_leaves_nothing_on_the_stack(guest, keys, signature):
    guest.paint_stack()
    assert guest.slh_sign(keys[1], MESSAGE, CONTEXT) == ("OK", signature)
    assert_wiped(guest.used_stack())


@pytest.mark.parametrize("engine", ["sw", "fast"])
def test_the_oracles_signature_verifies(guest, keys, signature):
    assert guest.slh_verify(keys[0], signature, MESSAGE, CONTEXT) == ("OK", True)


def test_nothing_else_verifies(guest, keys, signature, rng):
    at = rng.randrange(len(signature))
    changed = signature[:at] + bytes([signature[at] ^ 1]) + signature[at + 1 :]
    for arguments in (
        (changed, MESSAGE, CONTEXT),
        (signature[:-1], MESSAGE, CONTEXT),
        (signature + b"\0", MESSAGE, CONTEXT),
        (signature, MESSAGE[:-1], CONTEXT),
        (signature, CONTEXT[-1:] + MESSAGE, CONTEXT[:-1]),
    ):
        assert guest.slh_verify(keys[0], *arguments) == ("OK", False)


def test_bad_input_is_refused(guest, keys, signature):
    assert guest.slh_sign(keys[1], MESSAGE, bytes(256)) == ("BAD_LENGTH", NOTHING)
    assert guest.slh_verify(keys[0], signature, MESSAGE, bytes(256)) == ("BAD_LENGTH", False)
    assert guest.slh_sign(0, MESSAGE) == ("NULL_POINTER", NOTHING)
    assert guest.slh_keygen(0) == ("NULL_POINTER", bytes(32), bytes(64))
    assert guest.slh_verify(0, signature, MESSAGE) == ("NULL_POINTER", False)


@pytest.mark.parametrize("hook", [1, 4, 269])  # In PRF_msg, in FORS, and in a WOTS+ signature.
def test_a_failure_leaves_zeros(guest, keys, hook):
    guest.choose("fast", failing_hook=hook)
    guest.paint_stack()
    assert guest.slh_sign(keys[1], b"") == ("NOT_OPEN", NOTHING)
    assert_wiped(guest.used_stack())


def test_a_failure_makes_no_key_and_accepts_no_signature(guest):
    guest.choose("fast", failing_hook=2)
    assert guest.slh_keygen(SEEDS) == ("NOT_OPEN", bytes(32), bytes(64))
    guest.choose("fast", failing_hook=1)  # Every hash then gives zeros, which is this key's root.
    assert guest.slh_verify(bytes(32), NOTHING, b"") == ("NOT_OPEN", False)
