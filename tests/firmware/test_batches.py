"""sha3soc_hash_many and sha3soc_hash_chains: by lists on the ACP, and one by one elsewhere."""

import hashlib
import struct

import pytest

from sha3soc.common.catalogue import ALGORITHMS

from ..common import oracle
from .remote import ENGINES, Context, Request, every_setting, gives

SHA3_256, SHAKE128, SHAKE256 = (ALGORITHMS[n] for n in ("sha3-256", "shake128", "shake256"))
UNTOUCHED = b"\xee"

each_engine = pytest.mark.parametrize("engine", ENGINES)
by_lists = pytest.mark.parametrize("acp", [True])


class Batch:
    """The digests lie three bytes apart, so they share words and cache lines."""

    def __init__(self, device, messages, sizes, repeats=None):
        self.device, self.guest, self.sizes = device, device.guest, sizes
        self.area_bytes = sum(sizes) + 3 * len(sizes)
        self.area = at = self.guest.put(UNTOUCHED * self.area_bytes, 1)
        self.call = "hash_chains" if repeats else "hash_many"
        self.entries = []
        for n, (message, size) in enumerate(zip(messages, sizes, strict=True)):
            data = self.guest.put(message, n % 11) if message else 0
            self.entries.append(
                [data, len(message), at, size | (repeats[n] << 24 if repeats else 0)]
            )
            at += size + 3
        self.pointer = self.guest.put(bytes(16 * len(sizes)), 4 * (len(sizes) % 2))

    def run(self, engine, algorithm):
        words = b"".join(struct.pack("<4I", *entry) for entry in self.entries)
        self.guest.overwrite(self.pointer, words)
        choice = (self.device.pointer, ENGINES[engine], algorithm.id)
        self.guest.api(self.call, *choice, self.pointer, len(self.entries))

    def holds(self, digests):
        expected = b"".join(digest + 3 * UNTOUCHED for digest in digests)
        return self.guest.get(self.area, self.area_bytes) == expected


@every_setting
@each_engine
def test_any_lengths_and_alignments(device, rng, engine):
    for count in (0, 1, 30):
        sizes = [rng.choice([0, 64, 135, 136, rng.randrange(900)]) for _ in range(count)]
        messages = list(map(rng.randbytes, sizes))
        batch = Batch(device, messages, [32] * count)
        batch.run(engine, SHA3_256)
        assert batch.holds(oracle.digest(SHA3_256, message) for message in messages)


@every_setting
@pytest.mark.parametrize("engine", ["sw", "fast"])
def test_each_message_has_its_own_length_of_output(device, rng, engine):
    sizes = [rng.choice([1, 64, 65, 168, 169, rng.randint(1, 3000)]) for _ in range(24)]
    messages = [rng.randbytes(rng.choice([34, 528])) for _ in sizes]
    batch = Batch(device, messages, sizes)
    batch.run(engine, SHAKE128)
    assert batch.holds(map(oracle.digest, [SHAKE128] * len(sizes), messages, sizes))


@every_setting
@pytest.mark.parametrize("engine", ["sw", "fast"])
def test_chains(device, rng, engine):
    repeats = [0, 1, 14, 255, 3]
    links = [rng.randbytes(64) for _ in repeats]
    batch = Batch(device, links, [16] * len(links), repeats)
    batch.run(engine, SHAKE256)
    assert batch.holds(map(oracle.chain, links, repeats))
    with gives("NOT_EXTENDABLE"):
        batch.run(engine, SHA3_256)
    batch.entries[-1][1] = 63
    with gives("BAD_LENGTH"):
        batch.run(engine, SHAKE256)


@every_setting
@each_engine
def test_a_digest_may_replace_its_message(device, rng, engine):
    messages = [rng.randbytes(200) for _ in range(9)]
    batch = Batch(device, messages, [32] * 9)
    for entry in batch.entries:
        entry[2] = entry[0] + 5
    batch.run(engine, SHA3_256)
    digests = [device.guest.get(entry[2], 32) for entry in batch.entries]
    assert digests == [oracle.digest(SHA3_256, message) for message in messages]


def assert_refused(device, engine, word, value, status):
    batch = Batch(device, [b"abc"] * 3, [32] * 3)
    batch.entries[-1][word] = batch.pointer - 31 if value == "the list" else value
    with gives(status):
        batch.run(engine, SHA3_256)
    assert batch.holds([32 * UNTOUCHED] * 3)


@every_setting
@each_engine
def test_a_bad_entry_is_refused_before_any_runs(device, engine):
    assert_refused(device, engine, 0, 0, "NULL_POINTER")
    assert_refused(device, engine, 2, 0, "NULL_POINTER")
    assert_refused(device, engine, 2, "the list", "BAD_BATCH")
    assert_refused(device, engine, 3, 31, "BAD_LENGTH")
    assert_refused(device, engine, 3, 32 + (1 << 24), "BAD_LENGTH")
    with gives("BAD_BATCH"):
        device.guest.api("hash_many", device.pointer, ENGINES[engine], SHA3_256.id, 4, 1 << 28)


@by_lists
def test_the_dma_stays_in_ddr_and_off_the_code(device):
    assert_refused(device, "fast", 0, 0x5000_0000, "BAD_BATCH")
    assert_refused(device, "fast", 1, 2**32 - 1, "BAD_BATCH")
    assert_refused(device, "fast", 2, 0x2000_0000 - 31, "BAD_BATCH")
    assert_refused(device, "fast", 2, device.guest.symbols["sha3soc_hash"], "BAD_BATCH")


@every_setting
def test_a_batch_waits_for_other_work_and_spares_an_open_message(device, rng):
    message, waiting = rng.randbytes(5000), Context(device, "fast", SHA3_256)
    waiting.update(message[:500])
    batch, request = Batch(device, [b"abc"], [32]), Request(device.guest, message, 32)
    Context(device, "compact", SHA3_256).start(request)
    batch.run("fast", SHA3_256)
    waiting.update(message[500:])
    assert batch.holds([oracle.digest(SHA3_256, b"abc")])
    assert waiting.final() == request.digest() == oracle.digest(SHA3_256, message)


def test_a_failure_leaves_zeros_and_no_digest(device):
    batch = Batch(device, [bytes(100)] * 3, [32] * 3)
    batch.entries[-1][0] = 0x5000_0000
    with gives("BUS_ERROR"):
        batch.run("fast", SHA3_256)
    assert batch.holds([bytes(32)] * 3)


@by_lists
@pytest.mark.parametrize("status", ["TIMEOUT", "BAD_REPLY"])
def test_a_list_that_fails_leaves_zeros_and_a_working_soc(closed, status):
    closed.open(timeout_us=100)
    batch = Batch(closed, [bytes(100)] * 3, [32] * 3)
    batch.run("fast", SHA3_256)
    # Behind the driver's back. A compact core takes the command for the header of a long segment.
    closed.write_register("LIST_COMMAND", 100 * SHA3_256.block_bytes // 4 << 1)
    closed.write_register("SELECT", status == "TIMEOUT")
    with gives(status):
        batch.run("fast", SHA3_256)
    assert batch.holds([bytes(32)] * 3)
    closed.write_register("SELECT", 0)
    assert closed.hash("fast", SHAKE128, b"abc") == oracle.digest(SHAKE128, b"abc")


@pytest.mark.long
@by_lists
def test_more_messages_than_one_list_takes(device):
    guest, count = device.guest, 2**16 + 2
    data, digests, entries = guest.put(bytes(range(256))), 0x1900_0000, 0x1A00_0000
    words = (struct.pack("<4I", data + n % 251, 1, digests + n, 1) for n in range(count))
    guest.overwrite(entries, b"".join(words))
    guest.api("hash_many", device.pointer, ENGINES["fast"], SHAKE128.id, entries, count)
    expected = b"".join(hashlib.shake_128(bytes([n % 251])).digest(1) for n in range(count))
    assert guest.get(digests, count) == expected
