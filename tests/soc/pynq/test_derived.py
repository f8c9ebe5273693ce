"""cSHAKE, KMAC and their relatives on the overlay, beside PyCryptodome."""

import asyncio
import hashlib
import random

import pytest

from sha3soc import swref
from sha3soc.common.catalogue import FUNCTIONS
from sha3soc.common.parameters import Parameters
from sha3soc.pynq import HardwareError, constructions
from sha3soc.pynq.link import COPY_BYTES, Link

from ...common import derived
from .test_sharing import started

KEY = b"a secret of thirty-two bytes, ok"


def expected(name, parts, size=32, **parameters):
    return derived.digest(FUNCTIONS[name], Parameters(**parameters), list(map(bytes, parts)), size)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_call_with_other_hashes_between(overlay, allocated, dirty_stages, name):
    rng, function = random.Random(name), FUNCTIONS[name]
    is_tuple, other, between = (
        function.construction == "tuplehash",
        overlay.sha3_512(),
        allocated(99),
    )
    for most in (0, 300, 9000):
        parameters, size = (
            derived.draw_parameters(rng, function)._asdict(),
            rng.choice([1, 32, 400]),
        )
        parts = [rng.randbytes(rng.randint(0, most)), allocated(most + 1)[1:], bytes(most // 3)]
        digest = expected(name, parts, size, **parameters)
        state = overlay.new(name, **parameters)
        for part in parts:
            state.add_element(part) if is_tuple else state.update(part)
            other.update(between)
        assert state.digest(size) == digest
        if function.extendable:
            assert state.squeeze(size // 2) + state.squeeze(size - size // 2) == digest
        whole = parts if is_tuple else b"".join(parts)
        assert overlay.digest(whole, name, length=size, **parameters) == digest
        if not is_tuple:
            assert overlay.digest_chunks(parts, name, length=size, **parameters) == digest
    assert other.digest() == hashlib.sha3_512(bytes(between) * 9).digest()
    assert not dirty_stages()


@pytest.mark.parametrize("size", [8190, 8191, 8192, 16383, 16384])
def test_the_edges_of_kts_chunks(overlay, noise, size):
    data = noise(size)
    for custom in (b"", noise(9000)):
        assert overlay.digest(data, "kt128", custom=custom) == expected(
            "kt128", [data], custom=custom
        )


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("kmac256", {"key": bytes(2**17)}),
        ("kt256", {}),
        ("parallelhash128", {"block_size": 20_000}),  # Too long for a list.
    ],
)
def test_a_long_message_in_place_and_in_stretches(
    overlay, allocated, monkeypatch, name, parameters
):
    monkeypatch.setattr(constructions, "_RECORDED_LEAVES", 3)
    buffer = allocated(70_000)
    state = overlay.new(name, buffer[:30_001], **parameters)
    state.update(buffer[30_001:])
    digest = expected(name, [buffer], **parameters)
    assert state.digest(32) == overlay.digest(buffer, name, length=32, **parameters) == digest


def test_a_root_and_a_leaf_that_are_both_saved(overlay, noise):
    parameters = {"block_size": 2 * COPY_BYTES, "custom": noise(COPY_BYTES)}
    parts = [noise(COPY_BYTES), noise(COPY_BYTES + 5)]
    state = overlay.new("parallelhash128", parts[0], **parameters)
    assert state._state.saved
    assert state._state.leaf.saved
    state.update(parts[1])
    assert state.digest() == expected("parallelhash128", parts, **parameters)


@pytest.mark.parametrize(("name", "parameters"), [("kt128", {}), ("kmac128", {"key": KEY})])
def test_a_copy_goes_its_own_way(overlay, noise, name, parameters):
    start = [noise(9000), b"grows"]
    state = overlay.new(name, start[0], **parameters)
    state.update(start[1])
    fork = state.copy()
    state.update(b"one")
    fork.digest()
    fork.update(b"two")
    assert state.digest() == expected(name, [*start, b"one"], **parameters)
    assert fork.digest() == expected(name, [*start, b"two"], **parameters)


def test_tails(overlay, noise):
    """The oracle takes no partial byte, but NIST's vectors have checked our software."""
    tail, data = (0b10110, 5), noise(200)
    for name, parameters in [
        ("kmac128", {"key": KEY}),
        ("parallelhash256", {"block_size": 100}),
        ("parallelhash256", {"block_size": 150}),
    ]:
        digest = swref.new(name, data, **parameters).digest(tail=tail)
        assert overlay.digest(data, name, tail=tail, **parameters) == digest
    pair = swref.new("tuplehash128")
    pair.add_element(b"")
    pair.begin_element(8 * len(data) + 5)
    pair.update(data)
    assert overlay.digest([b"", data], "tuplehash128", tail=tail) == pair.digest(tail=tail)


def test_coroutines(overlay, noise):
    data, before = noise(20_000), overlay.device.interrupts_delivered

    async def in_parts(name, add):
        state = overlay.new(name)
        await getattr(state, add)(data)
        return await state.digest_async()

    async def together():
        return await asyncio.gather(
            in_parts("kt128", "update_async"),
            overlay.digest_async(data),
            in_parts("tuplehash128", "add_element_async"),
            overlay.digest_async(data, "kmac128", key=KEY),
        )

    assert asyncio.run(together()) == [
        expected("kt128", [data]),
        hashlib.sha3_256(data).digest(),
        expected("tuplehash128", [data]),
        expected("kmac128", [data], key=KEY),
    ]
    assert overlay.device.interrupts_delivered >= before + 4


def test_a_call_that_breaks_off_leaves_the_hash_as_it_was(
    overlay, noise, writes, dirty_stages, monkeypatch
):
    start, more = noise(9000), noise(30_000)
    state = overlay.new("kt128", start)

    async def cancel():
        task = await started(state.update_async(more), writes)
        task.cancel()
        await task

    def fail(*_):
        raise HardwareError("after the first leaf")

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(cancel())
    with monkeypatch.context() as patch:
        patch.setattr(Link, "run_list", fail)
        with pytest.raises(HardwareError):
            state.update(more)
    assert not dirty_stages()
    state.update(b"end")
    assert state.digest() == expected("kt128", [start, b"end"])


def test_a_released_bitstream_has_none_of_them(overlay, as_released):
    as_released()
    with pytest.raises(ValueError, match="no core for cshake128; it has sha3-224:fast"):
        overlay.digest(b"", "cshake128")


def test_bad_arguments_name_their_cause_and_no_key(overlay):
    mac, squeezed = overlay.new("KMAC128-128", key=KEY), overlay.new("kmacxof128", key=KEY)
    squeezed.squeeze(1)
    assert (repr(mac), mac.digest_size) == ("<kmac128-128 on keccak_fast>", 16)
    for call, error, cause in [
        (lambda: overlay.new("kmac128"), ValueError, "key is needed for kmac128"),
        (lambda: overlay.sha3_256(key=KEY), ValueError, "key is meaningless with sha3-256"),
        (lambda: overlay.digest(b"", key=KEY), ValueError, "key is meaningless"),
        (lambda: overlay.digest_chunks([], "kt128", key=KEY), ValueError, "key is meaningless"),
        (lambda: overlay.new("kmac128", key=KEY.decode()), TypeError, "not 'str'"),
        (lambda: overlay.new("kmac128", keys=KEY), TypeError, "keyword argument 'keys'"),
        (lambda: overlay.new("turboshake128", domain=128), ValueError, "from 0x01 to 0x7f"),
        (lambda: overlay.new("kt128", profile="compact"), ValueError, "no compact core for kt128"),
        (lambda: overlay.hash_many([b""], "kt128"), ValueError, "calls on one message"),
        (lambda: overlay.digest(b"ab", "tuplehash128"), TypeError, "list or tuple of elements"),
        (lambda: overlay.digest_chunks([], "tuplehash128"), ValueError, "elements, not chunks"),
        (lambda: overlay.new("tuplehash128", b"ab"), ValueError, "element"),
        (lambda: mac.add_element(b"ab"), ValueError, "parameter"),
        (lambda: mac.squeeze(1), TypeError, "cannot be squeezed"),
        (lambda: mac.digest(0), ValueError, "length"),
        (lambda: squeezed.update(b"ab"), ValueError, "first squeezed"),
        (lambda: squeezed.digest(1, (1, 1)), ValueError, "first squeezed"),
    ]:
        with pytest.raises(error, match=cause) as caught:
            call()
        assert "secret" not in str(caught.value)
    assert mac.digest() == expected("kmac128", [], 16, key=KEY)
