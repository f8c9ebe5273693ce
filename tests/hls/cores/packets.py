"""The fast cores' packets, written from docs/streams.md and not by the drivers' framer."""

import random
import struct

from sha3soc.benches import Beat, beats

ABSORB, FINISH, SQUEEZE, SAVE, RESTORE, WIPE = range(1, 7)
FIRST, KEEP, SQUEEZING, MORE = 1, 2, 4, 8
BITS_256 = 1  # the mode of every core's 256-bit hash
ERROR = [Beat(0, 0, True)]
DATA = random.Random(1).randbytes(1000)


def command(op, mode=BITS_256, flags=0, length=0, tail=0, tail_bits=0, repeats=0):
    return struct.pack("<4BI", op, mode, flags | tail_bits << 4, tail, length | repeats << 24)


def split(packet):
    return beats.unpack(beats.from_packet(packet, 8))


def ask(bench, packet):
    bench.send_packet(packet)
    return bench.receive_packet()
