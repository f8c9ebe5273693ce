"""The hash objects, beside hashlib's."""

import copy
import hashlib
import hmac
import io
import random
import sys
from array import array

import numpy as np
import pynq
import pytest

from sha3soc.backends import Message
from sha3soc.backends.sw import Software
from sha3soc.common.catalogue import ALGORITHMS
from sha3soc.pynq import Sha3Overlay, sponges, virtual
from sha3soc.pynq.link import COPY_BYTES
from sha3soc.pynq.stages import STAGE_BYTES

from ...common import oracle, socs

HASHLIB_NAMES = ["sha3_224", "sha3_256", "sha3_384", "sha3_512", "shake_128", "shake_256"]
both_cores = pytest.mark.parametrize("profile", ["fast", "compact"])


def check_every_service(overlay, noise):
    for service in overlay.services:
        algorithm, choice = ALGORITHMS[service.algorithm], {"profile": service.profile}
        for size in oracle.edge_lengths(algorithm)[:: 1 if algorithm.digest_bits == 256 else 9]:
            message = noise(size)
            got = overlay.digest(message, algorithm.name, **choice)
            assert got == oracle.digest(algorithm, message), (service, size)

        batch = [noise(size) for size in (0, 1, algorithm.block_bytes, 300)]
        expected = [oracle.digest(algorithm, message) for message in batch]
        assert overlay.hash_many(batch, algorithm.name, **choice) == expected, service

        # The libraries take whole bytes only, and our C is held against the published bit vectors.
        message, tail = noise(algorithm.block_bytes), (0b10110, 5)
        expected = Software(algorithm).digest(Message([message], algorithm.digest_bytes, *tail))
        assert overlay.digest(message, algorithm.name, tail=tail, **choice) == expected, service

        # A buffer of PYNQ's goes to a fast core at once, so its state is saved and restored.
        buffer = pynq.allocate(9000, "u1")
        memoryview(buffer)[:] = noise(9000)
        state = overlay.new(algorithm.name, buffer[:700], **choice)
        state.update(buffer[700:])
        got = state.digest(algorithm.digest_bytes) if algorithm.extendable else state.digest()
        assert got == oracle.digest(algorithm, bytes(buffer)), service


def test_every_algorithm_of_each_core(overlay, noise):
    served = {(a.name, c.top) for a in oracle.SPONGES.values() for c in a.cores}
    assert {(s.algorithm, s.core) for s in overlay.services} == served
    check_every_service(overlay, noise)


@socs.every_soc
def test_every_core_of_the_catalogue(cores, noise):
    with Sha3Overlay(virtual.bitstream([core.top for core in cores])) as overlay:
        served = {(algorithm.name, profile) for algorithm, profile in socs.services(cores)}
        assert {(s.algorithm, s.profile) for s in overlay.services} == served
        check_every_service(overlay, noise)


def test_attributes_are_hashlibs(overlay):
    for name in HASHLIB_NAMES:
        theirs = hashlib.new(name)
        for ours in (overlay.new(name), overlay.new(name.upper()), getattr(overlay, name)()):
            for attribute in ("name", "digest_size", "block_size"):
                assert getattr(ours, attribute) == getattr(theirs, attribute)
    assert overlay.new("SHA3-256").name == "sha3_256"
    assert overlay.new("keccak-256").name == "keccak-256"
    assert overlay.new("shake128-80", b"a").digest() == hashlib.shake_128(b"a").digest(10)


@both_cores
def test_interleaved_updates_copies_and_digests(overlay, allocated, noise, profile):
    choose = random.Random(profile)
    buffer = allocated(600)
    pairs = [(overlay.sha3_256(profile=profile), hashlib.sha3_256())]
    for _ in range(120):
        ours, theirs = choose.choice(pairs)
        start, size = choose.randrange(200), choose.choice([0, 1, 135, 136, 137, 272, 400])
        data = choose.choice([noise(size), buffer[start : start + size]])
        ours.update(data)
        theirs.update(data)
        if choose.random() < 0.1:
            pairs.append((ours.copy(), theirs.copy()))
        if choose.random() < 0.3:
            assert ours.hexdigest() == theirs.hexdigest()
    assert [ours.digest() for ours, _ in pairs] == [theirs.digest() for _, theirs in pairs]


@both_cores
@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_shares_nothing(overlay, allocated, duplicate, profile):
    head = allocated(300)
    original = overlay.sha3_256(head, profile=profile)
    for _ in range(3):  # Leaves room behind the bytes that it keeps.
        original.update(b"abc")
    states = {b"1": original, b"2": duplicate(original)}
    for last, state in states.items():
        state.update(last)
    for last, state in states.items():
        assert state.digest() == hashlib.sha3_256(bytes(head) + b"abc" * 3 + last).digest()


def test_a_compact_core_gets_a_long_message_that_was_kept_in_parts(overlay, noise):
    ours, theirs = overlay.sha3_256(profile="compact"), hashlib.sha3_256()
    for size in (COPY_BYTES - 5, 5, 0, 1, COPY_BYTES + 1, 0, 7):
        ours.update(data := noise(size))
        theirs.update(data)
    assert ours.digest() == theirs.digest()


def test_usedforsecurity_is_taken_as_by_hashlib(overlay):
    for state in (
        overlay.new("sha3_256", data=b"abc", usedforsecurity=False),
        overlay.sha3_256(b"abc", usedforsecurity=True),
    ):
        assert state.digest() == hashlib.sha3_256(b"abc").digest()


@pytest.mark.parametrize("size", [COPY_BYTES - 1, COPY_BYTES, 3 * COPY_BYTES + 1])
def test_ordinary_memory_is_copied_in_parts(overlay, noise, size):
    message = noise(size)
    state = overlay.sha3_256(b"head")
    state.update(message)
    state.update(b"tail")
    assert state.digest() == hashlib.sha3_256(b"head" + message + b"tail").digest()
    assert overlay.digest(message) == hashlib.sha3_256(message).digest()


@both_cores
def test_an_update_is_done_with_its_data(overlay, allocated, profile):
    for data in (allocated(1000), bytearray(b"x" * 1000)):
        state, expected = overlay.sha3_256(data, profile=profile), hashlib.sha3_256(data).digest()
        memoryview(data)[:] = bytes(1000)
        assert state.digest() == expected


@both_cores
def test_hmac(overlay, noise, profile):
    def new(data=b""):
        return overlay.sha3_256(data, profile=profile)

    for key, message in [(b"", b""), (b"key", noise(500)), (noise(200), b"long key")]:
        expected = hmac.digest(key, message, "sha3_256")
        assert hmac.new(key, message, new).digest() == expected
        assert hmac.digest(key, message, new) == expected


@pytest.mark.skipif(sys.version_info < (3, 11), reason="hashlib.file_digest is new in Python 3.11")
def test_file_digest(overlay, noise, tmp_path):
    content = noise(600_000)  # Three fillings of its one buffer.
    (tmp_path / "file").write_bytes(content)
    with (tmp_path / "file").open("rb") as file:
        for source in (file, io.BytesIO(content)):
            got = hashlib.file_digest(source, overlay.sha3_256)
            assert got.digest() == hashlib.sha3_256(content).digest()


def test_shake_gives_any_length(overlay):
    ours, theirs = overlay.shake_128(b"seed"), hashlib.shake_128(b"seed")
    for length in (0, 1, 3, 127, 128, 129, 168, 256, 257, 2001):
        assert ours.hexdigest(length) == theirs.hexdigest(length)


def test_shake_is_squeezed_again_and_again(overlay, allocated):
    seed = allocated(500)
    stream, expected = overlay.shake_256(seed), io.BytesIO(hashlib.shake_256(seed).digest(3000))
    for length in (0, 1, 135, 136, 5, 1000, 0, 131):
        overlay.digest(b"someone else uses the core")
        upcoming = stream.digest(length)
        assert stream.copy().squeeze(length) == upcoming
        assert stream.squeeze(length) == upcoming == expected.read(length)
    with pytest.raises(ValueError, match="squeezed"):
        stream.update(b"more")


def test_output_longer_than_the_drivers_dma_memory(overlay, dirty_stages):
    for length in (STAGE_BYTES, 2 * STAGE_BYTES + 1):
        assert overlay.shake_128(b"a").digest(length) == hashlib.shake_128(b"a").digest(length)
    assert not dirty_stages()


def test_output_longer_than_one_command_can_ask_for(overlay, monkeypatch):
    monkeypatch.setattr(sponges, "MAX_OUTPUT_BYTES", 400)
    assert overlay.shake_128(b"a").digest(1500) == hashlib.shake_128(b"a").digest(1500)


def test_any_contiguous_buffer_is_its_bytes(overlay):
    grid = np.arange(60, dtype=">u4").reshape(6, 10)
    for data in (grid, grid[:0], array("d", [1.5, 2]), memoryview(b"abcdef")[1:4], np.float32(1)):
        assert overlay.sha3_256(data).digest() == hashlib.sha3_256(data).digest()


def test_bad_data_raises_what_hashlib_raises(overlay, allocated):
    state = overlay.sha3_256(b"kept")
    strided = [memoryview(b"abcdef")[::2], np.zeros((4, 4))[:, 0], allocated(16)[::2]]
    for data in ("text", "", None, 5, [1], np.zeros((2, 3)).T, *strided):
        with pytest.raises((TypeError, ValueError, BufferError)) as theirs:
            hashlib.sha3_256().update(data)
        for call in (state.update, overlay.sha3_256, overlay.digest):
            with pytest.raises(theirs.type):
                call(data)
    assert state.digest() == hashlib.sha3_256(b"kept").digest()


def test_bad_arguments_name_their_cause(overlay):
    for call, error, cause in [
        (lambda: overlay.sha3_256("text"), TypeError, "must be encoded"),
        (lambda: overlay.new("md5"), ValueError, "unknown algorithm 'md5'"),
        (lambda: overlay.new(b"sha3_256"), TypeError, "must be a string"),
        (lambda: overlay.new("sha256"), ValueError, "no core for sha2-256; it has sha3-224:fast"),
        (lambda: overlay.sha3_512(profile="compact"), ValueError, "no compact core for sha3-512"),
        (lambda: overlay.sha3_512(profile="tiny"), ValueError, "fast or compact"),
        (lambda: overlay.sha3_256().digest(32), TypeError, "one length"),
        (lambda: overlay.sha3_256().squeeze(32), TypeError, "one length"),
        (lambda: overlay.shake_128().digest(), TypeError, "needs the length"),
        (lambda: overlay.shake_128().digest(-1), ValueError, "negative"),
        (lambda: overlay.shake_128().digest(1.5), TypeError, "integer"),
        (lambda: overlay.digest(b"", length=5), ValueError, "LENGTH"),
        (lambda: overlay.digest(b"", tail=(0, 8)), ValueError, "TAIL"),
        (lambda: setattr(overlay, "timeout", 0), ValueError, "positive"),
    ]:
        with pytest.raises(error, match=cause):
            call()
    assert overlay.digest(b"") == hashlib.sha3_256().digest()
