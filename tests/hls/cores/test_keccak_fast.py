"""What the fast Keccak core adds to the common format, on its Verilog and on its C++."""

import hashlib
import random
from contextlib import closing

import pytest
from Crypto.Hash import TurboSHAKE128, TurboSHAKE256, cSHAKE128, cSHAKE256

from sha3soc.benches import CsimBench, RtlBench, Stalls, beats
from sha3soc.common.catalogue import CORES

from ...common.oracle import chain
from .packets import (
    ABSORB,
    DATA,
    ERROR,
    FINISH,
    FIRST,
    KEEP,
    MORE,
    RESTORE,
    SAVE,
    SQUEEZE,
    SQUEEZING,
    WIPE,
    ask,
    command,
)

CORE = CORES["keccak_fast"]
SHAKE128, SHAKE256, CSHAKE128, CSHAKE256, TURBO128, TURBO256 = 4, 5, 12, 13, 14, 15


@pytest.fixture(scope="module", params=["verilog", "stalled", "amd-headers"])
def bench(request):
    stalls = [Stalls(seed=7)] if request.param == "stalled" else []
    is_cpp = request.param == "amd-headers"
    with closing(CsimBench(CORE, amd_headers=True) if is_cpp else RtlBench(CORE, *stalls)) as bench:
        yield bench


def test_saved_state_is_the_sponge_before_its_permutation(bench):
    bench.send_packet(command(ABSORB, flags=FIRST) + DATA[:136])
    expected = command(RESTORE, tail=1) + DATA[:136] + bytes(64)
    assert ask(bench, command(SAVE, flags=KEEP)) == expected
    assert ask(bench, command(FINISH, length=32)) == hashlib.sha3_256(DATA[:136]).digest()


def test_squeezing_goes_on_across_packets_and_a_saved_state(bench):
    output = ask(bench, command(FINISH, SHAKE128, FIRST | KEEP, 168) + b"abc")
    output += ask(bench, command(SQUEEZE, SHAKE128, KEEP, 336))
    saved = ask(bench, command(SAVE, SHAKE128))
    assert saved[:8] == command(RESTORE, SHAKE128, SQUEEZING, tail=1)
    bench.send_packet(saved)
    output += ask(bench, command(SQUEEZE, SHAKE128, length=173))
    assert output == hashlib.shake_128(b"abc").digest(677)


def test_a_squeeze_starts_at_the_next_block(bench):
    ask(bench, command(FINISH, SHAKE128, FIRST | KEEP, 5))
    assert ask(bench, command(SQUEEZE, SHAKE128, length=9)) == hashlib.shake_128().digest(177)[168:]


def turbo(mode, data, length, domain=0x1F):
    kind = TurboSHAKE128 if mode == TURBO128 else TurboSHAKE256
    return kind.new(domain=domain, data=data).read(length)


@pytest.mark.parametrize("mode", [TURBO128, TURBO256])
def test_turboshake_takes_its_domain_byte_as_a_tail(bench, mode):
    for size, domain in ((0, 1), (135, 0x7F), (167, 0x40), (168, 0x1F), (500, 0x0B)):
        bits = domain.bit_length() - 1
        opening = command(FINISH, mode, FIRST, 400, domain - (1 << bits), bits)
        assert ask(bench, opening + DATA[:size]) == turbo(mode, DATA[:size], 400, domain)


def test_a_restored_state_keeps_its_number_of_rounds(bench):
    bench.send_packet(command(ABSORB, TURBO128, FIRST) + DATA[:168])
    saved = ask(bench, command(SAVE, TURBO128))
    ask(bench, command(FINISH, flags=FIRST, length=32))
    bench.send_packet(saved)
    assert ask(bench, command(FINISH, TURBO128, length=9)) == turbo(TURBO128, DATA[:168], 9, 1)


@pytest.mark.parametrize(
    ("mode", "kind", "rate"), [(CSHAKE128, cSHAKE128, 168), (CSHAKE256, cSHAKE256, 136)]
)
def test_cshake_follows_its_first_block(bench, mode, kind, rate):
    first_block = bytes([1, rate, 1, 0, 1, 8, *b"S"]).ljust(rate, b"\0")
    output = ask(bench, command(FINISH, mode, FIRST, 200) + first_block + b"abc")
    assert output == kind.new(b"abc", custom=b"S").read(200)


def random_packet(rng, flags):
    """With its reply."""
    data = rng.randbytes(rng.choice([0, 1, 64, 135, 136, 168, 300]))
    length = rng.choice([1, 8, 64, 65, 136, 168, 169, 504])
    link, repeats = rng.randbytes(rng.choice([64, 65, 135])), rng.choice([1, 2, 15, 255])
    return rng.choice(
        [
            (command(FINISH, 1, flags, 32) + data, hashlib.sha3_256(data).digest()),
            (command(FINISH, 3, flags, 64) + data, hashlib.sha3_512(data).digest()),
            (command(FINISH, 4, flags, length) + data, hashlib.shake_128(data).digest(length)),
            (command(FINISH, TURBO256, flags, length) + data, turbo(TURBO256, data, length, 1)),
            (command(FINISH, SHAKE256, flags, 16, repeats=repeats) + link, chain(link, repeats)),
        ]
    )


def test_packets_that_follow_each_other_get_their_replies_in_order(bench):
    rng = random.Random(3)
    for count in (2, 3, 60):
        made = [random_packet(rng, FIRST | MORE) for _ in range(count - 1)]
        packets, replies = zip(*made, random_packet(rng, FIRST), strict=True)
        for packet in packets:
            bench.send_packet(packet)
        assert tuple(bench.receive_packet() for _ in replies) == replies


@pytest.mark.parametrize("length", [32, 200])
def test_any_packet_brings_out_the_reply_before_it(bench, length):
    followers = {
        command(WIPE, 0): None,
        command(ABSORB, flags=FIRST) + DATA[:136]: None,
        command(RESTORE, tail=1) + DATA[:200]: None,
        command(SAVE): ERROR,
        command(ABSORB, flags=FIRST) + DATA[:135]: ERROR,
        command(FINISH, 6, FIRST | MORE, 32): ERROR,
    }
    for packet, reply in followers.items():
        bench.send_packet(command(FINISH, SHAKE128, FIRST | MORE, length) + b"abc")
        bench.send_packet(packet)
        assert bench.receive_packet() == hashlib.shake_128(b"abc").digest(length)
        assert not reply or bench.receive() == reply


def test_a_chain_needs_one_block_that_holds_its_value(bench):
    for flags, length, size in ((FIRST, 16, 63), (FIRST, 16, 136), (FIRST, 17, 64), (0, 16, 64)):
        bench.send_packet(command(ABSORB, SHAKE256, FIRST) + DATA[:136])
        bench.send_packet(command(FINISH, SHAKE256, flags, length, repeats=1) + DATA[:size])
        assert bench.receive() == ERROR


def cycles(*packets):
    with closing(RtlBench(CORE)) as bench:
        bench.idle(50)
        start = bench.cycles
        bench.send([b for p in packets for b in beats.unpack(beats.from_packet(p, 8))])
        for _ in packets:
            bench.receive()
        return bench.cycles - start


def test_cycles_of_a_squeezed_block_a_link_and_a_message_among_many():
    def squeezed(blocks):
        return cycles(command(FINISH, SHAKE128, FIRST, 168 * blocks))

    def linked(repeats):
        return cycles(command(FINISH, SHAKE256, FIRST, 16, repeats=repeats) + DATA[:64])

    alone, followed = (command(FINISH, 1, f, 32) + DATA[:64] for f in (FIRST, FIRST | MORE))
    assert squeezed(4) - squeezed(3) == 25
    assert linked(3) - linked(2) == 26
    assert cycles(followed, followed, alone) - cycles(followed, alone) == 32
