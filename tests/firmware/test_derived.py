"""The derived functions through sha3soc.h, on an HP port. `sum --on board` has them on the ACP."""

import struct

import pytest

from sha3soc.common.catalogue import ALGORITHMS, FUNCTIONS
from sha3soc.common.parameters import NO_PARAMETERS, Parameters

from ..common import derived, oracle
from .remote import ENGINES, StatusError


class Derived:
    def __init__(self, device, engine, name, p=NO_PARAMETERS):
        guest = self._guest = device.guest
        self._size = guest.symbols["derived_bytes"]
        self._pointer = guest.put(b"\xa5" * self._size)
        strings = [(guest.put(s), len(s)) if s is not None else (0, 0) for s in (p.key, p.custom)]
        fields = struct.pack(
            "<4I8xIB3x", *strings[0], *strings[1], p.block_size or 0, p.domain or 0
        )
        self.call("init", device.pointer, ENGINES[engine], FUNCTIONS[name].id, guest.put(fields))

    def call(self, function, *arguments):
        self._guest.api(f"derived_{function}", self._pointer, *arguments)

    def update(self, data):
        self.call("update", self._guest.put(data, 1), len(data))

    def output(self, function, size):
        self.call(function, place := self._guest.put(bytes(size)), size)
        return self._guest.get(place, size)

    def holds_any_of(self, secret):
        memory = self._guest.get(self._pointer, self._size)
        return any(secret[start : start + 8] in memory for start in range(0, len(secret) - 7, 8))


@pytest.mark.parametrize("engine", ["fast", "sw"])
@pytest.mark.parametrize("name", ["kmacxof256", "parallelhashxof128", "turboshake256", "kt128"])
def test_in_parts_with_another_message_between(device, rng, engine, name):
    function, sha3 = FUNCTIONS[name], ALGORITHMS["sha3-256"]
    parameters = derived.draw_parameters(rng, function)
    parts = [rng.randbytes(8400 if name == "kt128" else 700), rng.randbytes(500)]
    state = Derived(device, engine, name, parameters)
    for part in parts:
        state.update(part)
        assert device.hash("fast", sha3, b"abc") == oracle.digest(sha3, b"abc")
    output = state.output("squeeze", 200) + state.output("final", 200)
    assert output == derived.digest(function, parameters, parts, 400)


@pytest.mark.parametrize("engine", ["fast", "sw"])
@pytest.mark.parametrize("ending", ["final", "abort"])
@pytest.mark.parametrize("name", ["kmac128", "parallelhash256"])
def test_secrets_are_wiped(device, rng, engine, ending, name):
    secret, is_keyed = rng.randbytes(64), name == "kmac128"
    state = Derived(device, engine, name, Parameters(key=secret if is_keyed else None))
    state.update(b"" if is_keyed else secret)
    assert state.holds_any_of(secret)
    state.output("final", 32) if ending == "final" else state.call("abort")
    assert not state.holds_any_of(secret)
    with pytest.raises(StatusError, match="BAD_ORDER"):
        state.update(b"more")


def test_refusals(device):
    with pytest.raises(StatusError, match="NO_CORE"):
        Derived(device, "compact", "kt128")
    with pytest.raises(StatusError, match="BAD_PARAMETER"):
        Derived(device, "fast", "kmac128")
    with pytest.raises(StatusError, match="BAD_PARAMETER"):
        Derived(device, "fast", "kt128", Parameters(key=b"key"))
    device.guest.call("forget_features", device.pointer)
    with pytest.raises(StatusError, match="NO_CORE"):
        Derived(device, "fast", "cshake128")


def test_a_failure_in_a_leaf_ends_the_message(device, rng):
    secret = rng.randbytes(64)
    state = Derived(device, "fast", "parallelhash128", Parameters(custom=secret))
    with pytest.raises(StatusError, match="BUS_ERROR"):
        state.call("update", 0x5000_0000, 4096)
    assert not state.holds_any_of(secret)
    with pytest.raises(StatusError, match="BUS_ERROR"):
        state.output("final", 32)
    assert Derived(device, "fast", "kt256").output("final", 8) == derived.digest(
        FUNCTIONS["kt256"], NO_PARAMETERS, [], 8
    )
