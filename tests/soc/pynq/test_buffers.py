"""Buffers from `pynq.allocate`: read where they lie, after a flush."""

import hashlib
import pickle

import numpy as np
import pynq
import pytest

from sha3soc.pynq.virtual.memory import Memory

from .. import registers
from ..packets import command

both_cores = pytest.mark.parametrize("profile", ["fast", "compact"])


def sha3(data):
    return hashlib.sha3_256(data).digest()


def bytes_read_from(buffer, writes):
    addresses = [value for name, value in writes if name == "DMA_ADDRESS"]
    lengths = [value & 0x7FFF_FFFF for name, value in writes if name == "DMA_LENGTH"]
    inside = range(buffer.physical_address, buffer.physical_address + buffer.nbytes)
    return sum(n for address, n in zip(addresses, lengths, strict=True) if address in inside)


@both_cores
def test_the_dma_reads_the_callers_buffer(overlay, allocated, writes, profile):
    buffer = allocated(140_000)
    for start, size in [
        (0, 0),
        (1, 16_383),
        (4093, 16_384),
        (7, 65_536),
        (0, 65_537),
        (3, 139_000),
    ]:
        writes.clear()
        part = buffer[start : start + size]
        part[:1], part[-1:] = size % 251, size % 241  # Dirty again, at both ends.
        assert overlay.digest(part, profile=profile) == sha3(part)
        assert bytes_read_from(buffer, writes) == size


def test_an_update_copies_only_its_last_block(overlay, allocated, writes):
    buffer = allocated(10 * 136 + 5)
    assert overlay.sha3_256(buffer).digest() == sha3(buffer)
    assert bytes_read_from(buffer, writes) == 10 * 136


def test_more_entries_than_the_queue_holds(overlay, allocated, monkeypatch, writes):
    monkeypatch.setattr("sha3soc.pynq.link._ENTRY_BYTES", {"compact": 101})
    buffer = allocated(20_000)
    assert overlay.digest(buffer, profile="compact") == sha3(buffer)
    assert sum(name == "DMA_LENGTH" for name, _ in writes) > 3 * 64


def test_every_view_of_a_buffer_is_read_in_place(overlay, writes):
    buffer = pynq.allocate((20, 30), "u4")
    buffer[:] = np.arange(600).reshape(20, 30)
    views = [buffer, buffer[3:9], buffer[5, 2:], np.asarray(buffer)[1:], buffer.view("u2")[4]]
    for view in [*views, memoryview(buffer).cast("B")[5:999]]:
        writes.clear()
        assert overlay.digest(view) == sha3(view)
        assert bytes_read_from(buffer, writes) == view.nbytes


def test_a_copy_of_a_buffer_is_ordinary_memory(overlay, allocated):
    """Though NumPy gives each the buffer's class, and a physical address that means nothing."""
    buffer = allocated(500)
    clone = pickle.loads(pickle.dumps(buffer))
    for derived in (buffer.copy(), buffer.copy()[9:], buffer + 1, buffer[buffer > 9], clone):
        assert overlay.digest(derived) == sha3(derived)


@both_cores
def test_chunks_may_share_one_buffer(overlay, allocated, noise, profile):
    buffer, parts = allocated(5000), [noise(5000) for _ in range(4)]

    def refilled():
        for part in parts:
            memoryview(buffer)[:] = part
            yield buffer

    assert overlay.digest_chunks(refilled(), profile=profile) == sha3(b"".join(parts))


def test_a_missing_flush_gives_a_wrong_digest(overlay, allocated, monkeypatch):
    """So the tests above fail for a driver that leaves it out."""
    buffer = allocated(1000)
    monkeypatch.setattr(Memory, "flush", lambda *_: None)
    assert overlay.digest(buffer) == sha3(bytes(1000)) != sha3(buffer)


def test_a_missing_invalidation_gives_a_wrong_digest(overlay, monkeypatch):
    monkeypatch.setattr(Memory, "invalidate", lambda *_: None)
    assert overlay.digest(b"abc") == overlay.hash_many([b"abc"])[0] == bytes(32)


def test_invalidating_drops_what_was_not_flushed(allocated):
    buffer = allocated(64)
    flushed = bytes(buffer[:32])
    buffer[:32].flush()
    buffer.invalidate()
    assert bytes(buffer) == flushed + bytes(32)


def test_a_freed_buffer_is_refused(overlay, allocated):
    with allocated(100) as buffer:
        part = buffer[10:]
    with pytest.raises(ValueError, match="freed"):
        overlay.digest(part)


def test_memory_is_limited_and_comes_back(overlay):
    with pytest.raises(RuntimeError, match="contiguous bytes"):
        pynq.allocate(129 << 20, "u1")
    assert len({pynq.allocate(1 << 20, "u1").physical_address for _ in range(3)}) == 1


def test_no_copy_of_a_message_or_its_digest_stays_in_ddr(overlay, noise, dirty_stages):
    secret, seen = noise(200), []

    def chunks():
        yield secret * 2
        seen.extend(secret in copy for copy in dirty_stages())

    assert overlay.digest_chunks(chunks()) == sha3(secret * 2)
    assert any(seen)
    assert not dirty_stages()


def test_a_store_reaches_a_buffer_once_it_is_invalidated(overlay, allocated):
    """A program of the user's may queue a store of its own between the driver's calls."""
    buffer, mmio = allocated(40), overlay.sha3soc_0.mmio
    assert overlay.new("sha3-256", b"abc").digest() == sha3(b"abc")  # Selects the fast core.
    before = buffer.tobytes()
    buffer.flush()
    packet = command(algorithm="sha3-256", length=32) + b"abc"
    store = registers.store(buffer.physical_address + 3, 32, last=True)
    for name, value in [*store, *registers.pushes(packet, last=True)]:
        mmio.write(registers.offset(name), value)
    assert any(
        registers.decode("STATUS", mmio.read(registers.offset("STATUS"))).stored for _ in range(50)
    )
    assert buffer.tobytes() == before
    buffer.invalidate()
    assert buffer.tobytes() == before[:3] + sha3(b"abc") + before[35:]
    mmio.write(registers.offset("SELECT"), 1)
    assert overlay.digest(before) == sha3(before)
    buffer.invalidate()
    assert buffer.tobytes() == before[:3] + sha3(b"abc") + before[35:]
