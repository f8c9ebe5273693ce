"""The derived functions in software: from Python, and as C on the emulated Cortex-A9."""

import random
import struct
from functools import cache

import pytest

from sha3soc import swref
from sha3soc.backends.sw import Software
from sha3soc.common.catalogue import ALGORITHMS, FUNCTIONS
from sha3soc.common.parameters import Parameters

from ..common import derived
from ..common.a9 import A9

SIZES = [0, 1, 135, 136, 167, 168, 1000, 8190, 8191, 8192, 8193, 16383, 16384, 16385, 50_000]
PARAMETERS, OUTPUT, STRINGS, DATA = (A9.SCRATCH + 1024 * place for place in (0, 1, 2, 4))
DEPTH = 8192

each_function = pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
processor = cache(lambda *flags: A9(*flags, counting=False))


def test_no_function_has_an_algorithms_id():
    ids = [each.id for each in (ALGORITHMS | FUNCTIONS).values()]
    assert len(set(ids)) == len(ids)


@each_function
def test_against_the_oracle(function):
    rng = random.Random(function.id)
    for size in SIZES * 3:
        message, expected = derived.draw(rng, function, size)
        assert Software(function).digest(message) == expected, size


def test_cshake_without_names_is_shake():
    assert (
        swref.new("cshake256", b"abc", custom=b"").digest()
        == swref.new("shake256", b"abc").digest()
    )


def test_a_copy_outlives_its_original_and_is_squeezed_in_parts():
    custom, data = bytes(range(200)) * 50, bytes(9000)
    fork = swref.new("KT-128", data, custom=bytearray(custom)).copy()
    expected = derived.digest(FUNCTIONS["kt128"], Parameters(custom=custom), [data], 300)
    assert fork.squeeze(7) + fork.squeeze(293) == expected


def test_a_refusal_changes_nothing():
    state = swref.new("tuplehash128")
    for misuse in (lambda: state.update(b"a"), lambda: state.end((1, 1))):
        with pytest.raises(ValueError, match="BAD_ELEMENT"):
            misuse()
    state.begin_element(16)
    state.update(b"a")
    for misuse in (state.digest, lambda: state.update(b"bc"), lambda: state.add_element(b"")):
        with pytest.raises(ValueError, match="BAD_ELEMENT"):
            misuse()
    state.update(b"b")
    state.add_element(b"")
    assert state.digest() == derived.digest(
        FUNCTIONS["tuplehash128"], Parameters(), [b"ab", b""], 32
    )


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda: swref.new("kmac128"), "key is needed"),
        (lambda: swref.new("sha3-256", key=b"secret"), "key is meaningless"),
        (lambda: swref.new("turboshake128", custom=b""), "custom is meaningless"),
        (lambda: swref.new("turboshake128", domain=0x80), "domain must be"),
        (lambda: swref.new("parallelhash128", block_size=0), "block_size must be"),
        (lambda: swref.new("kmac128", key=bytes(2**17 + 1)), "limit of 128 KiB"),
        (lambda: swref.new("kmac128", key=b"").squeeze(1), "NOT_EXTENDABLE"),
        (lambda: swref.new("kmac128", key=b"").digest(0), "BAD_LENGTH"),
        (lambda: swref.new("kt128").end((1, 1)), "BAD_PARAMETER"),
        (lambda: swref.new("cshake128").add_element(b""), "BAD_PARAMETER"),
    ],
)
def test_misuse(misuse, cause):
    with pytest.raises(ValueError, match=cause):
        misuse()


def test_a_block_size_is_a_whole_number():
    with pytest.raises(TypeError, match="integer"):
        swref.new("parallelhash128", block_size="8192")


def derive_on_a9(cpu, function, p, data):
    strings = [p.key or b"", p.custom or b""]
    key = (STRINGS if p.key is not None else 0, len(strings[0]))
    custom = (STRINGS + len(strings[0]), len(strings[1]))
    numbers = (p.block_size or 0, p.domain or 0, *p.key_tail, 0)
    cpu.write(PARAMETERS, struct.pack("<4I8xI4B", *key, *custom, *numbers))
    cpu.write(STRINGS, b"".join(strings))
    cpu.write(DATA, data)
    entry = cpu.call("sha3soc_function_by_id", function.id)
    cpu.write(A9.SCRATCH - 64 - DEPTH, b"\xcc" * DEPTH)
    assert cpu.call("sha3soc_sw_derive", entry, PARAMETERS, DATA, len(data), OUTPUT, 200) == 0
    return cpu.read(OUTPUT, 200)


@pytest.mark.parametrize("flags", [(), ("-DSHA3SOC_SW_PLAIN",)], ids=["neon", "plain"])
@each_function
def test_on_the_a9(function, flags):
    rng = random.Random(function.id)
    parameters = derived.draw_parameters(rng, function)._replace(function_name=None)
    data = rng.randbytes(8500 if function.construction == "kt" else 1100)
    expected = derived.digest(function, parameters, [data], 200)
    assert derive_on_a9(processor(*flags), function, parameters, data) == expected


@pytest.mark.parametrize("name", ["kmac256", "parallelhash128", "turboshake128", "kt256"])
def test_the_stack_and_the_registers_are_the_same_whatever_the_secrets(name):
    def leftovers(seed):
        rng, cpu = random.Random(seed), processor()
        keyed = Parameters(key=rng.randbytes(200), key_tail=(seed, 7))
        parameters = keyed if name == "kmac256" else Parameters()
        derive_on_a9(cpu, FUNCTIONS[name], parameters, rng.randbytes(8500))
        return cpu.read(A9.SCRATCH - 64 - DEPTH, DEPTH), cpu.neon_registers()

    assert leftovers(0x15) == leftovers(0x6A)
