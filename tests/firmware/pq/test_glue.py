"""The FIPS 202 hooks, and the libraries on them."""

import hashlib

import pytest

from sha3soc.common.catalogue import ALGORITHMS
from sha3soc.flows import firmware

from .calls import HookError, Out
from .oracles import ML_DSA_65, ML_KEM_768

each_engine = pytest.mark.parametrize("engine", ["sw", "fast"])

PIECES = [  # Of input and of output: either side of a block, and of what the glue keeps.
    ([], [1, 0, 400]),
    ([34], [504, 168, 168]),
    ([135, 1, 0, 32, 168], [135, 1, 33]),
    ([2048], [64, 64]),
    ([2000, 48, 1], [64, 300]),
    ([66], [1900, 82, 1, 200]),
    ([3], [4500, 7]),
    ([64, 2, 5000], [64]),
]


def shake(name, data, size):
    return hashlib.new(name.replace("shake", "shake_"), data).digest(size)


@each_engine
@pytest.mark.parametrize("name", ["shake128", "shake256"])
def test_input_and_output_in_any_pieces_and_nothing_is_kept(guest, rng, name):
    size = guest.symbols["xof_bytes"]
    for inputs, outputs in PIECES:
        xof, data = guest.put_aligned(bytes(size)), [rng.randbytes(n) for n in inputs]
        guest.call("sha3soc_fips202_init", xof, ALGORITHMS[name].id)
        for piece in data:
            guest.call("sha3soc_fips202_absorb", xof, piece, len(piece))
        output = b"".join(guest.call("sha3soc_fips202_squeeze", Out(n), n, xof)[1] for n in outputs)
        assert output == shake(name, b"".join(data), sum(outputs)), (inputs, outputs)
        guest.call("sha3soc_fips202_release", xof)
        assert sum(map(bool, guest.board.read(xof, size))) < 24  # Only pointers and counts.


@each_engine
@pytest.mark.parametrize(("size", "outputs"), [(34, [504, 168, 1680]), (2100, [168, 168])])
def test_four_at_once(guest, rng, size, outputs):
    xofs = guest.put_aligned(bytes(4 * guest.symbols["xof_bytes"]))
    inputs, given = [rng.randbytes(size) for _ in range(4)], [b""] * 4
    guest.call("sha3soc_fips202_init_x4", xofs, ALGORITHMS["shake128"].id)
    guest.call("sha3soc_fips202_absorb_x4", xofs, guest.put_words(*map(guest.put, inputs)), size)
    for wanted in outputs:
        places = [guest.put(bytes(wanted)) for _ in inputs]
        guest.call("sha3soc_fips202_squeeze_x4", guest.put_words(*places), wanted, xofs)
        given = [old + guest.board.read(at, wanted) for old, at in zip(given, places, strict=True)]
    guest.call("sha3soc_fips202_release_x4", xofs)
    assert given == [shake("shake128", data, sum(outputs)) for data in inputs]


@each_engine
def test_each_engine_makes_the_oracles_keys(guest, rng):
    seeds = rng.randbytes(64)
    made = guest.call("mlkem_keypair_derand", Out(1184), Out(2400), seeds)
    assert made == (0, *ML_KEM_768.key_derive(seeds))
    made = guest.call("mldsa_keypair_internal", Out(1952), Out(4032), seeds[:32])
    assert made == (0, *ML_DSA_65.key_derive(seeds[:32]))


def test_signing_stays_within_its_stack(guest):
    _, secret = ML_DSA_65.key_derive(bytes(32))
    guest.paint_stack()
    signed = guest.call("mldsa_signature_internal", Out(3309), b"m", 1, 0, 0, bytes(32), secret, 0)
    assert signed == (0, ML_DSA_65._sign_internal(secret, b"m", bytes(32)))
    assert 64 * 1024 < len(guest.used_stack()) < 111 * 1024


@pytest.mark.parametrize("engine", ["compact"])
def test_no_other_engine_steps_in(guest):
    with pytest.raises(HookError, match="NO_CORE"):
        guest.call("mlkem_keypair_derand", Out(1184), Out(2400), bytes(64))
    assert guest.slh_keygen(bytes(48))[0] == "NO_CORE"


@pytest.mark.parametrize("hook", [1, 2, 4, 7])
def test_a_failed_hash_never_returns_to_the_library(guest, rng, hook):
    guest.choose("fast", failing_hook=hook)
    with pytest.raises(HookError, match="NOT_OPEN"):
        guest.call("mlkem_keypair_derand", Out(1184), Out(2400), rng.randbytes(64))


def test_a_failed_hook_wipes_what_it_kept(guest, rng):
    size, secret = guest.symbols["xof_bytes"], rng.randbytes(66)
    guest.choose("fast", failing_hook=1)
    assert guest.slh_keygen(bytes(48))[0] == "NOT_OPEN"
    xof = guest.put_aligned(bytes(size))
    guest.call("sha3soc_fips202_init", xof, ALGORITHMS["shake256"].id)
    guest.call("sha3soc_fips202_absorb", xof, secret, len(secret))
    assert secret in guest.board.read(xof, size)
    with pytest.raises(HookError, match="NOT_OPEN"):
        guest.call("sha3soc_fips202_squeeze", Out(136), 136, xof)
    assert sum(map(bool, guest.board.read(xof, size))) < 24


@pytest.mark.long
def test_a_program_that_chooses_no_engine_is_stopped(sha3soc, tmp_path):
    source = tmp_path / "main.c"
    source.write_text(
        '#include "mlkem_native.h"\n'
        "uint8_t public[1184], secret[2400], seeds[64];\n"
        "int main(void) { return mlkem_keypair_derand(public, secret, seeds); }\n"
    )
    result = sha3soc("firmware", "--post-quantum", source, "--run")
    assert result.returncode == 1
    assert "sha3soc_pq_use has given no device" in result.stderr


@pytest.mark.long
@pytest.mark.parametrize("host", firmware.HOSTS)
def test_the_example(sha3soc, host):
    example = firmware.PROGRAMS_DIR / "post_quantum_example.c"
    result = sha3soc("firmware", "--post-quantum", example, "--host", host, "--run")
    assert result.returncode == 0, result.stderr
    public, _ = ML_KEM_768.key_derive(bytes(range(64)))
    secret = ML_KEM_768._encaps_internal(public, bytes(range(64, 96)))[0].hex()
    lines = [f"sent     {secret}", f"received {secret}", "both signatures verify"]
    assert result.stdout.splitlines() == lines
