"""What the hashes should give: other people's libraries for bytes, and FIPS 202 for bits."""

import hashlib
from functools import reduce
from operator import xor

from Crypto.Hash import keccak
from hypothesis import strategies as st

from sha3soc.backends import Message
from sha3soc.common.catalogue import ALGORITHMS, Algorithm

from . import saphir
from .versions import Version

DOMAIN_BITS = {"sha3": "01", "shake128": "1111", "shake256": "1111", "keccak": ""}
SPONGES = {name: a for name, a in ALGORITHMS.items() if a.family == "keccak"}

tails = st.integers(0, 7).flatmap(lambda n: st.tuples(st.integers(0, 2**n - 1), st.just(n)))


def digest(algorithm: Algorithm, message: bytes, length: int | None = None) -> bytes:
    """No library has the round-2 forms, so there our plain C stands in."""
    if "-r2-" in algorithm.name:
        return Version("plain", algorithm).digest(Message([message], algorithm.digest_bytes))
    if algorithm.name.startswith("keccak"):
        return keccak.new(digest_bits=algorithm.digest_bits, data=message).digest()
    if not algorithm.version.startswith("FIPS"):
        return saphir.digest(algorithm, message)
    peer = hashlib.new(algorithm.name.replace("sha2-", "sha"), message)
    return peer.digest(length or algorithm.digest_bytes) if algorithm.extendable else peer.digest()


def edge_lengths(algorithm: Algorithm) -> list[int]:
    """0, 1, and all within 17 bytes of one and of two blocks."""
    near = {n * algorithm.block_bytes + off for n in (1, 2) for off in range(-17, 18)}
    return sorted({0, 1, *(size for size in near if size >= 0)})


def padded(algorithm: Algorithm, message: bytes, tail: tuple[int, int]) -> bytes:
    """The message, its tail, the domain bits and pad10*1, worked out as a string of bits."""
    tail_bits, count = tail
    bits = f"{tail_bits:08b}"[::-1][:count] + DOMAIN_BITS[algorithm.name.split("-")[0]]
    bits += "1" + "0" * (-(8 * len(message) + len(bits) + 2) % algorithm.block_bits) + "1"
    return message + int(bits[::-1], 2).to_bytes(len(bits) // 8, "little")


def digest_of_bits(algorithm: Algorithm, message: bytes, tail: tuple[int, int]) -> bytes:
    """A slow sponge, since neither library takes a partial byte."""
    state = b"".join(lane.to_bytes(8, "little") for lane in final_lanes(algorithm, message, tail))
    return state[: algorithm.digest_bytes]


def final_lanes(algorithm: Algorithm, message: bytes, tail: tuple[int, int]) -> list[int]:
    blocks, rate = padded(algorithm, message, tail), algorithm.block_bytes
    lanes = {(x, y): 0 for y in range(5) for x in range(5)}
    for start in range(0, len(blocks), rate):
        for at, offset in zip(lanes, range(start, start + rate, 8), strict=False):
            lanes[at] ^= int.from_bytes(blocks[offset : offset + 8], "little")
        _permute(lanes)
    return list(lanes.values())


def _rotate(lane: int, bits: int) -> int:
    return (lane << bits % 64 | lane >> -bits % 64) % 2**64


def _permute(a: dict[tuple[int, int], int]) -> None:
    """It computes its offsets and round constants, so that it shares no table with the C."""
    lfsr = 1
    for _ in range(24):
        c = [reduce(xor, (a[x, y] for y in range(5))) for x in range(5)]
        for x, y in a:
            a[x, y] ^= c[x - 1] ^ _rotate(c[(x + 1) % 5], 1)
        b, x, y = {(0, 0): a[0, 0]}, 1, 0
        for t in range(24):
            b[y, (2 * x + 3 * y) % 5] = _rotate(a[x, y], (t + 1) * (t + 2) // 2)
            x, y = y, (2 * x + 3 * y) % 5
        for x, y in a:
            a[x, y] = b[x, y] ^ ~b[(x + 1) % 5, y] & b[(x + 2) % 5, y]
        for j in range(7):
            a[0, 0] ^= (lfsr & 1) << 2**j - 1
            lfsr = lfsr << 1 ^ (lfsr >> 7) * 0x171


def chain(link, repeats, name="shake_256"):
    """The last value of a chain, as docs/streams.md defines it."""
    for _ in range(repeats + 1):
        value = hashlib.new(name, link).digest(16)
        link = link[:47] + bytes([(link[47] + 1) % 256]) + value + link[64:]
    return value
