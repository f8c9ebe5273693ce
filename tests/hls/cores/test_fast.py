"""Every fast core's packets, as docs/streams.md gives them, on its Verilog."""

from contextlib import closing

import pytest

from sha3soc.backends import Backend, Message
from sha3soc.benches import Beat, RtlBench, Stalls
from sha3soc.measure import kat

from ...common import oracle, published
from .catalogued import every_core, every_mode_of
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
    split,
)

GOOD = command(FINISH, length=32) + DATA[:24]


@pytest.fixture
def bench(core):
    with closing(RtlBench(core, Stalls(seed=7))) as bench:
        yield bench


def begin(bench, algorithm):
    bench.send_packet(command(ABSORB, flags=FIRST) + DATA[: algorithm.block_bytes])


def assert_ready_for_a_message(bench, algorithm):
    digest = ask(bench, command(FINISH, flags=FIRST, length=32) + b"abc")
    assert digest == oracle.digest(algorithm, b"abc")


class Interrupted(Backend):
    """Saves the state after each block, lets another message use the core, and restores it."""

    def __init__(self, algorithm, bench):
        self._algorithm, self._bench = algorithm, bench

    def digest(self, message):
        bench, mode, block = self._bench, self._algorithm.mode, self._algorithm.block_bytes
        data, flags = b"".join(message.chunks), FIRST
        while len(data) > block:
            bench.send_packet(command(ABSORB, mode, flags) + data[:block])
            saved = ask(bench, command(SAVE, mode))
            bench.send_packet(command(ABSORB, flags=FIRST, mode=mode) + DATA[:block])
            bench.send_packet(saved)
            data, flags = data[block:], 0
        ending = message.output_bytes, message.tail, message.tail_bits
        return ask(bench, command(FINISH, mode, flags, *ending) + data)


@every_mode_of("fast")
def test_a_message_survives_saving_at_every_block(bench, algorithm):
    for size in (len(DATA), *oracle.edge_lengths(algorithm)):
        digest = Interrupted(algorithm, bench).digest(
            Message([DATA[:size]], algorithm.digest_bytes)
        )
        assert digest == oracle.digest(algorithm, DATA[:size]), size


@pytest.mark.long
@every_mode_of("fast")
def test_the_published_vectors_with_saving_at_every_block(bench, algorithm, kat_dir):
    for file in published.files(kat_dir, algorithm, "Short", "Long"):
        vectors = kat.read_vectors(file, algorithm)
        assert list(kat.mismatches(Interrupted(algorithm, bench), vectors)) == []


@every_core("fast")
def test_a_kept_state_goes_on_after_saving(bench, algorithm):
    begin(bench, algorithm)
    assert ask(bench, command(SAVE, flags=KEEP)) == ask(bench, command(SAVE, flags=KEEP))
    digest = ask(bench, command(FINISH, length=32) + b"more")
    assert digest == oracle.digest(algorithm, DATA[: algorithm.block_bytes] + b"more")


def with_empty_last_beat(packet):
    return [*(beat._replace(last=False) for beat in split(packet)), Beat(0xBAD, 0, True)]


@every_core("fast")
def test_a_last_beat_without_bytes_ends_any_packet(bench, algorithm):
    block = algorithm.block_bytes
    bench.send(with_empty_last_beat(command(ABSORB, flags=FIRST) + DATA[: 2 * block]))
    bench.send(with_empty_last_beat(command(SAVE)))
    bench.send(with_empty_last_beat(bench.receive_packet()))
    bench.send(with_empty_last_beat(command(FINISH, length=32) + DATA[2 * block : 3 * block]))
    assert bench.receive_packet() == oracle.digest(algorithm, DATA[: 3 * block])


@every_core("fast")
def test_bytes_outside_tkeep_are_ignored(bench, algorithm):
    opening = split(command(FINISH, flags=FIRST, length=32) + b"x")[0]
    bench.send([opening, Beat(2**64 - 1, 1, True)])
    assert bench.receive_packet() == oracle.digest(algorithm, b"\xff")


def holed(packet, position, keep):
    stream = split(packet)
    stream[position] = stream[position]._replace(keep=keep)
    return stream


def bad_packets(block, state):
    return {
        "operation 0": split(command(0)),
        "operation 7": split(command(7) + DATA[:300]),
        "unknown mode": split(command(FINISH, 6, FIRST, 32)),
        "another mode": split(command(FINISH, 0, length=28)),
        "wrong digest size": split(command(FINISH, length=31)),
        "more after absorbing": split(command(ABSORB, flags=MORE) + DATA[:block]),
        "no length": split(command(FINISH)),
        "a length to absorb": split(command(ABSORB, length=1) + DATA[:block]),
        "keeping a finished hash": split(command(FINISH, flags=KEEP, length=32)),
        "tail above its bits": split(command(FINISH, length=32, tail=4, tail_bits=2)),
        "a tail to absorb": split(command(ABSORB, tail_bits=1) + DATA[:block]),
        "absorbing nothing": split(command(ABSORB)),
        "absorbing a short block": split(command(ABSORB) + DATA[: 2 * block - 1]),
        "squeezing too soon": split(command(SQUEEZE, length=8)),
        "data to save": split(command(SAVE) + DATA[:9]),
        "first on save": split(command(SAVE, flags=FIRST)),
        "a mode to wipe": split(command(WIPE)),
        "newer state": split(command(RESTORE, tail=2) + DATA[:state]),
        "short state": split(command(RESTORE, tail=1) + DATA[: state - 1]),
        "long state": split(command(RESTORE, tail=1) + DATA[: state + 1]),
        "a hash that squeezes": split(command(RESTORE, flags=SQUEEZING, tail=1) + DATA[:state]),
        "short command": holed(GOOD, 0, 0x7F),
        "short beat in the middle": holed(GOOD, 1, 0x0F),
        "empty beat in the middle": holed(GOOD, 2, 0),
        "hole in the last beat": holed(GOOD, 3, 0xF7),
        "last beat without its first byte": holed(GOOD, 3, 0x02),
        **{
            f"reserved bit {bit}": split(
                (int.from_bytes(GOOD, "little") | 1 << bit).to_bytes(len(GOOD), "little")
            )
            for bit in (3, 7, 12, 15, 23, 56, 63)
        },
    }


@every_core("fast")
def test_a_bad_packet_is_refused_and_ends_the_message(bench, algorithm):
    begin(bench, algorithm)
    state_bytes = len(ask(bench, command(SAVE))) - 8
    for fault, packet in bad_packets(algorithm.block_bytes, state_bytes).items():
        begin(bench, algorithm)
        bench.send(packet)
        assert bench.receive() == ERROR, fault
        bench.send_packet(GOOD)
        assert bench.receive() == ERROR, fault
        assert_ready_for_a_message(bench, algorithm)


@every_core("fast")
def test_an_ended_message_cannot_be_saved(bench, algorithm):
    for ending in (GOOD, command(SAVE), command(WIPE, 0)):
        begin(bench, algorithm)
        bench.send_packet(ending)
        if ending[0] != WIPE:
            assert bench.receive_packet()
        bench.send_packet(command(SAVE))
        assert bench.receive() == ERROR


@every_core("fast")
def test_a_reset_in_mid_message_leaves_nothing(bench, algorithm):
    for sent in (1, 2, 9, 17, 19, 40, 64):
        begin(bench, algorithm)
        bench.send(split(command(FINISH, length=32) + DATA[:504])[:sent])
        bench.reset()
        bench.send_packet(command(SAVE))
        assert bench.receive() == ERROR
        assert_ready_for_a_message(bench, algorithm)


@every_core("fast")
def test_timing_depends_on_lengths_alone(core, algorithm):
    times = set()
    with closing(RtlBench(core)) as bench:
        for message in (bytes(500), b"\xff" * 500, DATA[:500]):
            bench.idle(50)
            start = bench.cycles
            digest = ask(bench, command(FINISH, flags=FIRST, length=32) + message)
            times.add(bench.cycles - start)
            assert digest == oracle.digest(algorithm, message)
    assert len(times) == 1
