"""`hash_many` and `hash_chains`, beside hashlib."""

import asyncio
import hashlib
import itertools
import random
from array import array
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

from sha3soc.pynq import HardwareError, link
from sha3soc.pynq.registers import REGISTERS
from sha3soc.pynq.stages import STAGE_BYTES, Stage

from ...common.oracle import chain
from .test_sharing import started

SIZES = [0, 1, 7, 8, 9, 64, 71, 72, 135, 136, 137, 167, 168, 169, 500]
both_cores = pytest.mark.parametrize("profile", ["fast", "compact"])


def sha3(messages):
    return [hashlib.sha3_256(message).digest() for message in messages]


def lists_in(writes):
    return [count for name, count in writes if name == "LIST_COUNT"]


@pytest.fixture(params=["lists", "released"])
def has_lists(request, as_released):
    if request.param == "released":
        as_released()
    return request.param == "lists"


@both_cores
def test_random_batches(overlay, has_lists, allocated, writes, dirty_stages, profile):
    choose, buffer = random.Random(profile), allocated(600)
    kinds = [bytes, bytearray, lambda data: array("B", data), lambda data: buffer[3:][: len(data)]]
    for count in (0, 1, 2, 40):
        messages = [choose.randbytes(choose.choice(SIZES)) for _ in range(count)]
        messages = [choose.choice(kinds)(message) for message in messages]
        assert overlay.hash_many(messages, profile=profile) == sha3(messages)
    assert lists_in(writes) == ([1, 2, 40] if has_lists and profile == "fast" else [])
    assert not dirty_stages()


@pytest.mark.parametrize("name", ["shake_128", "shake_256"])
def test_each_shake_has_its_own_length(overlay, has_lists, name):
    choose = random.Random(name)
    messages = [choose.randbytes(choose.choice(SIZES)) for _ in range(60)]
    lengths = [choose.choice([*SIZES[1:], 16, 17, 65]) for _ in messages]
    expected = [hashlib.new(name, m).digest(n) for m, n in zip(messages, lengths, strict=True)]
    assert overlay.hash_many(messages, name, length=lengths) == expected
    assert overlay.hash_many(messages[:9], name, length=np.array(lengths[:9])) == expected[:9]
    expected = [hashlib.new(name, message).digest(10) for message in messages[:3]]
    assert overlay.hash_many(messages[:3], name, length=10) == expected
    assert overlay.hash_many(messages[:3], f"{name}-80") == expected


def test_a_large_batch_goes_in_parts(overlay, noise, allocated, writes, dirty_stages):
    fills_a_stage = [noise(STAGE_BYTES // 16 - 16) for _ in range(16)]
    messages = [*fills_a_stage, b"", noise(STAGE_BYTES + 1), b"a", allocated(20_000), b"b", b"c"]
    assert overlay.hash_many(messages) == sha3(messages)
    assert lists_in(writes) == [16, 1, 1, 2]

    writes.clear()
    lengths = [STAGE_BYTES // 8] * 8 + [1, STAGE_BYTES + 1, 5]
    expected = [hashlib.shake_128(bytes(n)).digest(size) for n, size in enumerate(lengths)]
    assert overlay.hash_many(map(bytes, range(11)), "shake128", length=lengths) == expected
    assert lists_in(writes) == [8, 1, 1]
    assert not dirty_stages()


def test_a_list_is_no_longer_than_the_soc_allows(overlay, noise, writes):
    overlay.sha3soc_0._connection().soc.scheduler.link.most_listed = 4
    messages = [noise(20) for _ in range(9)]
    assert overlay.hash_many(messages) == sha3(messages)
    assert lists_in(writes) == [4, 4, 1]


def test_any_iterable_of_buffers(overlay):
    rows, buffer = np.arange(60, dtype="u4").reshape(6, 10), bytearray(40)
    assert overlay.hash_many(rows) == sha3(rows)

    def refilled():
        for row in rows:
            buffer[:] = row.tobytes()
            yield buffer

    assert overlay.hash_many(refilled()) == sha3(rows)
    assert overlay.hash_many(overlay.digest(row) for row in rows) == sha3(sha3(rows))


@pytest.mark.parametrize("name", ["shake_128", "shake_256"])
def test_chains(overlay, has_lists, noise, writes, dirty_stages, name):
    links = [noise(64) for _ in range(5)] + [noise(47) + b"\xfe" + noise(16)]
    repeats = [0, 1, 255, 0, 14, 3]
    expected = [chain(*pair, name) for pair in zip(links, repeats, strict=True)]
    mutable = list(map(bytearray, links))
    assert overlay.hash_chains(mutable, name, repeats=repeats) == expected
    assert (mutable, lists_in(writes)) == (links, [6] * has_lists)
    assert asyncio.run(overlay.hash_chains_async(links[:2], repeats=2)) == [
        chain(first, 2) for first in links[:2]
    ]
    assert not dirty_stages()


def test_a_bad_entry_refuses_the_batch_before_any_access(overlay, allocated, writes):
    with allocated(10) as freed:
        pass
    many, chains, good = overlay.hash_many, overlay.hash_chains, [bytes(64)] * 2
    for call, error, cause in [
        (lambda: many([*good, "text"]), TypeError, "message 2: Strings must be encoded"),
        (lambda: many([*good, None]), TypeError, "message 2: a bytes-like object is required"),
        (lambda: many([*good, memoryview(b"abc")[::2]]), BufferError, "message 2: .*contiguous"),
        (lambda: many([*good, freed]), ValueError, "message 2: the buffer has been freed"),
        (lambda: many(b""), TypeError, "iterable of messages, not a single bytes"),
        (lambda: many(np.zeros(4, "u1")), TypeError, "not a single ndarray"),
        (lambda: many(good, length=[32, 31]), ValueError, r"length\[1\] must be 32, not 31"),
        (lambda: many(good, "shake128", length=0), ValueError, "length must be from 1 to"),
        (lambda: many(good, "shake128", length=[1, 1 << 24]), ValueError, "to 16777215, not"),
        (lambda: many(good, "shake128", length=[1, 2.0]), TypeError, "an integer, not float"),
        (lambda: many(good, "shake128", length=[1]), ValueError, "2 entries, but length has 1"),
        (lambda: many(good, length=itertools.repeat(32)), ValueError, "length has more"),
        (lambda: many(good, "sha3-512", profile="compact"), ValueError, "no compact core"),
        (lambda: chains([*good, b"abc"], repeats=1), ValueError, "link 2 has 3 bytes, not 64"),
        (lambda: chains(good, repeats=[0, 256]), ValueError, r"repeats\[1\] must be from 0 to 255"),
        (lambda: chains(good, "sha3-256", repeats=1), ValueError, "needs a SHAKE, not sha3-256"),
    ]:
        with pytest.raises(error, match=cause):
            call()
    assert not writes
    overlay.close()
    with pytest.raises(ValueError, match="closed overlay"):
        many([])


def test_batches_share_the_cores_with_threads_and_open_hashes(overlay, allocated, noise):
    head = allocated(500)
    state = overlay.sha3_256(head)  # Its state has been in the fast core.

    def work(number):
        messages, fork = [noise(number + size) for size in SIZES], state.copy()
        profile = ("fast", "compact")[number % 2]
        assert overlay.hash_many(messages, profile=profile) == sha3(messages)
        fork.update(head[number:])
        assert [fork.digest()] == sha3([bytes(head) + bytes(head[number:])])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(8)))
    chunks = (overlay.hash_many([b"a", b"b"])[1] if inner else head for inner in (0, 1, 0))
    assert [overlay.digest_chunks(chunks)] == sha3([bytes(head) + sha3([b"b"])[0] + bytes(head)])
    assert [state.digest()] == sha3([head])


def test_coroutines_sleep_until_their_lists_end(overlay, noise):
    batches = [[noise(size) for size in SIZES * 4], [noise(15_000) for _ in range(10)], []]
    before = overlay.device.interrupts_delivered

    async def together():
        return await asyncio.gather(*map(overlay.hash_many_async, batches))

    assert asyncio.run(together()) == list(map(sha3, batches))
    assert overlay.device.interrupts_delivered >= before + 3


class TestABatchThatBreaksOff:
    @pytest.fixture
    def messages(self, overlay, noise, writes, dirty_stages):
        """Afterwards the SoC must have been reset, and the stages must be and stay wiped."""
        messages = [noise(64) for _ in range(300)]
        yield messages
        names = [name for name, _ in writes if name in ("LIST_ADDRESS", "RESET")]
        assert names[-2:] == ["LIST_ADDRESS", "RESET"]
        for _ in range(50):  # Time for a DMA that was left running.
            overlay.sha3soc_0.mmio.read()
        assert not dirty_stages()
        assert overlay.hash_many(messages[:5]) == sha3(messages[:5])

    @staticmethod
    def after_polls(overlay, monkeypatch, polls, act):
        read, count = overlay.device.read_registers, itertools.count()

        def counted(address, length):
            if next(count) == polls:
                act()
            return read(address, length)

        monkeypatch.setattr(overlay.device, "read_registers", counted)

    def test_cancelled(self, overlay, messages, writes):
        async def cancel():
            task = await started(overlay.hash_many_async(messages), writes)
            for _ in range(4):
                await asyncio.sleep(0)
            task.cancel()
            await task

        with pytest.raises(asyncio.CancelledError):
            asyncio.run(cancel())

    def test_interrupted(self, overlay, messages, monkeypatch, dirty_stages):
        def interrupt():
            assert any(sha3(messages)[0] in copy for copy in dirty_stages())
            raise KeyboardInterrupt

        self.after_polls(overlay, monkeypatch, 100, interrupt)
        with pytest.raises(KeyboardInterrupt):
            overlay.hash_many(messages)

    def test_an_error_of_the_soc(self, overlay, messages, monkeypatch):
        def pop():
            overlay.sha3soc_0.mmio.read(REGISTERS["POP"].offset)

        self.after_polls(overlay, monkeypatch, 100, pop)
        with pytest.raises(HardwareError, match="read while empty"):
            overlay.hash_many(messages)

    def test_a_list_that_was_not_flushed(self, overlay, messages, monkeypatch):
        with monkeypatch.context() as patch:
            patch.setattr(Stage, "flush", lambda *_: None)
            with pytest.raises(HardwareError):
                overlay.hash_many(messages)

    def test_timed_out_but_not_while_it_moves(self, overlay, messages, monkeypatch):
        monkeypatch.setattr(link, "time", SimpleNamespace(monotonic=itertools.count().__next__))
        overlay.timeout = 40  # In polls, of which the batch takes over 500.
        assert overlay.hash_many(messages) == sha3(messages)

        def stall():
            """Only a reset ends it, as with a core that hangs."""
            mmio, fabric = overlay.sha3soc_0.mmio, overlay.device._fabric
            frozen = {o: fabric.read(o) for o in (REGISTERS[n].offset for n in ("STATUS", "BEATS"))}
            read, write = mmio.read, mmio.write

            def write_and_thaw(offset, value):
                if offset == REGISTERS["RESET"].offset:
                    frozen.clear()
                write(offset, value)

            monkeypatch.setattr(mmio, "read", lambda o=0: frozen[o] if o in frozen else read(o))
            monkeypatch.setattr(mmio, "write", write_and_thaw)

        self.after_polls(overlay, monkeypatch, 100, stall)
        with pytest.raises(HardwareError, match=r"keccak_fast in .* no progress in 40 s"):
            overlay.hash_many(messages)
