"""What hash objects and calls leave behind, found by searching all of the process's memory."""

import ctypes
import hashlib
import os
from contextlib import suppress
from pathlib import Path

import pytest

from sha3soc.pynq import HardwareError, wiped
from sha3soc.pynq.link import COPY_BYTES, Link

NEEDLE_BYTES = 24
WINDOW_BYTES = 1 << 20


@pytest.fixture(autouse=True)
def _never_reused(monkeypatch):
    """Keeps what the driver lets go of, since its next user would hide a wipe that is missing."""
    kept, clear = [], wiped.clear
    monkeypatch.setattr(wiped, "clear", lambda memory: (clear(memory), kept.append(memory)))


def address(buffer):
    return ctypes.addressof(ctypes.c_char.from_buffer(buffer))


def copies(needle):
    """How often a bytearray's content lies elsewhere in memory that this process allocated."""
    window, found = bytearray(WINDOW_BYTES + len(needle) - 1), set()
    with Path("/proc/self/mem").open("rb", buffering=0) as memory:
        for line in Path("/proc/self/maps").read_text().splitlines():
            span, rights, _, _, _, *name = line.split()
            if rights != "rw-p" or name not in ([], ["[heap]"]):
                continue
            first, end = (int(edge, 16) for edge in span.split("-"))
            for start in range(first, end, WINDOW_BYTES):
                with suppress(OSError):  # Unmapped since.
                    size = os.preadv(memory.fileno(), [memoryview(window)[: end - start]], start)
                    at = -1
                    while (at := window.find(needle, at + 1, size)) >= 0:
                        found.add(start + at)
                ctypes.memset(address(window), 0, len(window))
    own = range(address(window), address(window) + len(window))
    assert address(needle) in found
    return len([place for place in found if place not in own]) - 1


def unique_bytes():
    """Made in place, so that there is no copy to begin with."""
    needle = bytearray(NEEDLE_BYTES)
    with Path("/dev/urandom").open("rb", buffering=0) as source:
        source.readinto(needle)
    return needle


def part_of(view, start):
    needle = bytearray(NEEDLE_BYTES)
    memoryview(needle)[:] = view[start : start + NEEDLE_BYTES]
    return needle


@pytest.mark.parametrize("profile", ["fast", "compact"])
def test_a_message_goes_with_its_hash_object(overlay, profile):
    secret, state = unique_bytes(), overlay.sha3_256(profile=profile)
    for _ in range(20):  # Outgrows its memory several times.
        state.update(secret)
    state.update(bytes(COPY_BYTES if profile == "fast" else 1))
    state.update(secret)
    state.copy().digest()
    assert copies(secret)
    del state
    assert not copies(secret)


@pytest.mark.parametrize("profile", ["fast", "compact"])
def test_a_call_leaves_none_of_its_message(overlay, profile):
    secret = unique_bytes()
    overlay.digest_chunks([secret] * 30, profile=profile)
    overlay.digest(secret, profile=profile)
    overlay.hash_many([secret] * 3, profile=profile)
    overlay.hash_many(iter([secret] * 3), profile=profile)
    assert not copies(secret)


def test_a_key_goes_with_its_call_or_its_hash_object(overlay):
    key = unique_bytes()
    overlay.digest(b"abc", "kmac128", key=key)
    overlay.digest_chunks([b"abc"], "kmac128", key=key)
    mac = overlay.new("kmac256", b"abc", key=key)
    mac.copy().digest()
    assert copies(key) == 1
    overlay.close()
    assert not copies(key)


def test_no_traceback_keeps_a_key(overlay, monkeypatch):
    def fail(*_, **__):
        raise HardwareError("in mid-message, and again in the reset")

    key, errors = unique_bytes(), []
    with monkeypatch.context() as patch:
        patch.setattr(Link, "_queue", fail)
        patch.setattr(Link, "reset", fail)
        for call in (
            lambda: overlay.digest(b"abc", "kmac128", key=key),
            lambda: overlay.digest("text", "kmac128", key=key),
            lambda: overlay.digest_chunks([b"abc", "text"], "kmac128", key=key),
            lambda: overlay.new("kmac128", bytes(COPY_BYTES), key=key),
        ):
            with pytest.raises((HardwareError, TypeError)) as caught:
                call()
            errors.append(caught.value)
    assert not copies(key)


def test_a_saved_state_goes_when_the_next_replaces_it(overlay, allocated):
    buffer = allocated(300)
    state = overlay.sha3_256(buffer)
    saved = part_of(state._state.saved, 100)
    assert copies(saved) == 1
    state.update(buffer)
    assert not copies(saved)
    assert state.digest() == hashlib.sha3_256(bytes(buffer) * 2).digest()


def test_closing_the_overlay_wipes_the_hash_objects_that_remain(overlay, monkeypatch):
    # The needle below then spans two stores: the simulated memory port frees each one unwiped.
    monkeypatch.setattr("sha3soc.pynq.link.STAGE_BYTES", 64)
    secret = unique_bytes()
    absorbing, squeezing = overlay.sha3_256(secret).copy(), overlay.shake_128(unique_bytes())
    squeezing.squeeze(1)
    unread = part_of(squeezing._state.unread, 50)
    assert (copies(secret), copies(unread) > 0) == (1, True)
    overlay.close()
    assert (copies(secret), copies(unread)) == (0, 0)
    with pytest.raises(ValueError, match="closed"):
        absorbing.digest()
