"""The Monte Carlo procedures, as endless chains of (message, digest) from software.

Each step depends on the one before, which would cost a back end 100,000 round trips. With the
chain known beforehand its steps are ordinary vectors. A back end that agrees on every step would
have made the same chain itself, and its own digests are the ones compared with the file.
"""

from collections.abc import Iterator
from itertools import islice

from ...backends import Element, Message
from ...backends.sw import Software
from ...common.catalogue import Algorithm, Function
from ...common.parameters import Parameters

Chain = Iterator[tuple[Message, bytes]]

STEPS_PER_ENTRY = 1000


def entry_bytes(algorithm: Algorithm) -> int:
    """What an entry counts as, among messages of all sizes."""
    return STEPS_PER_ENTRY * algorithm.block_bytes


def up_to_checkpoint(chain: Chain, answer: bytes) -> Chain:
    yield from islice(chain, STEPS_PER_ENTRY - 1)
    message, _ = next(chain)
    yield message, answer


def without_spare_bits(digest: bytes, message: Message) -> bytes:
    return digest[:-1] + bytes(last & 0xFF >> message.parameters.spare_bits for last in digest[-1:])


def feedback_chain(algorithm: Algorithm, seed: bytes) -> Chain:
    """The digest goes in front of the message, which is cut back to the seed's size.

    The competition's seeds have 128 bytes. CAVP's for SHA-3 have the size of the digest, so there
    each digest is the next message.
    """
    software, value = Software(algorithm), seed
    while True:
        message = Message([value], algorithm.digest_bytes)
        digest = software.digest(message)
        yield message, digest
        value = (digest + value)[: len(seed)]


def shake_chain(algorithm: Algorithm, seed: bytes, lengths: range) -> Chain:
    """An output's first 16 bytes are the next message, and its last two pick the next length."""
    software, value, length = Software(algorithm), seed, lengths[-1]
    while True:
        message = Message([value[:16].ljust(16, b"\0")], length)
        value = software.digest(message)
        yield message, value
        length = lengths[int.from_bytes(value[-2:], "big") % len(lengths)]


def derived_chain(function: Function, seed: bytes, lengths: range, blocks: range | None) -> Chain:
    """ACVP's for SP 800-185, with `lengths` in bits.

    An output's start is the next message. Its last 16 bits pick the next length and block size,
    and go into the next customisation.
    """
    software, value, bits, custom, choice = Software(function), seed, lengths.stop - 1, b"", 0
    while True:
        size, spare_bits = -(-bits // 8), -bits % 8
        block_size = blocks[choice % 256 % len(blocks)] if blocks else None
        parameters = Parameters(custom=custom, block_size=block_size, spare_bits=spare_bits)
        if function.construction == "tuplehash":
            parts = _cut_into_tuple(value)
            elements = [Element(8 * len(part), [part]) for part in parts]
            message = Message([], size, 0, 0, function, parameters, elements)
        else:
            parts = [value[:16].ljust(16, b"\0")]
            message = Message(parts, size, 0, 0, function, parameters)
        digest = without_spare_bits(software.digest(message), message)
        yield message, digest
        value = digest[:-1] + bytes([digest[-1] << spare_bits])  # As the files write it.
        choice = int.from_bytes(value[-3:], "big") >> spare_bits & 0xFFFF
        bits = lengths[choice % (lengths.stop - lengths.start) // lengths.step]
        custom = bytes(ord("A") + byte % 26 for byte in parts[0] + choice.to_bytes(2, "big"))


def _cut_into_tuple(value: bytes) -> list[bytes]:
    data = value[:36].ljust(36, b"\0")
    size = len(data) // ((data[0] >> 5) % 4 + 1)
    return [data[start : start + size] for start in range(0, len(data), size)]
