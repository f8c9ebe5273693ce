"""What the entries of each format mean: messages to hash, and the answers to expect."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ...backends import Message
from ...common.catalogue import MAX_OUTPUT_BYTES, Algorithm
from ...common.parameters import Parameters
from . import chains
from .entries import Entry, KatFileError, read_entries

MAX_MESSAGE_BYTES = 2**36
MAX_CHAIN_OUTPUT_BYTES = 2**16

_CHUNK_BYTES = 2**18
_MIN_OUTPUT = "Minimum Output Length (bits)"
_MAX_OUTPUT = "Maximum Output Length (bits)"


@dataclass(frozen=True, eq=False)
class Vector:
    """One entry of a file. Vectors are used up by running them, and run in the file's order."""

    place: int | str  # The line of its answer, or ACVP's name for it.
    steps: Iterable[tuple[Message, bytes]]  # One, or for a Monte Carlo entry a thousand.
    message_bytes: int
    shown_from: int = 0  # The answer leaves out so many bytes at the output's start.
    rejected: bytes | None = None  # What the output must not be.
    departure: str | None = None  # Why the file's answer is not the one in `steps`.


def read_vectors(
    path: Path,
    algorithm: Algorithm,
    messages: Mapping[int, bytes] | None = None,
    text: str | None = None,
) -> list[Vector]:
    """Checks the whole file. `messages` supplies, by `Len`, the `Msg` of entries that lack one."""
    vectors = []
    chain = None
    for entry in read_entries(path, text):
        answer, spare_bits = _answer(entry, algorithm)
        chain = _new_chain(entry, algorithm) or chain
        steps: Iterable[tuple[Message, bytes]]
        if chain and _is_checkpoint(entry):
            steps, size = chains.up_to_checkpoint(chain, answer), chains.entry_bytes(algorithm)
        else:
            message, size = _message(entry, algorithm, len(answer), messages or {})
            steps = [(replace(message, parameters=Parameters(spare_bits=spare_bits)), answer)]
        vectors.append(Vector(entry.line, steps, size))
    if not vectors:
        raise KatFileError(f"{path}: no test vectors; expected lines such as `Len = 8`")
    return vectors


def read_messages(path: Path) -> dict[int, bytes]:
    return {entry.number("Len"): entry.hex("Msg") for entry in read_entries(path)}


def repeated(pattern: bytes, size: int) -> Iterator[bytes]:
    """The first `size` bytes of the pattern, over and over."""
    chunk = pattern * -(-min(size, _CHUNK_BYTES) // len(pattern))
    for done in range(0, size, len(chunk) or 1):
        yield chunk[: size - done]


def _answer(entry: Entry, algorithm: Algorithm) -> tuple[bytes, int]:
    key = entry.keys[-1]
    answer = entry.hex(key)
    bits = 8 * len(answer)
    if not algorithm.extendable and bits != algorithm.digest_bits:
        raise entry.error(key, f"has {bits} bits, but {algorithm.name} has {algorithm.digest_bits}")
    if not 0 < len(answer) <= MAX_OUTPUT_BYTES:
        raise entry.error(key, f"must have from 1 to {MAX_OUTPUT_BYTES} bytes")
    stated_bits = entry.number("Outputlen") if "Outputlen" in entry else bits
    if not 0 <= bits - stated_bits < 8:
        raise entry.error(key, f"has {bits} bits, but Outputlen is {stated_bits}")
    return answer, bits - stated_bits


def _message(
    entry: Entry, algorithm: Algorithm, output_bytes: int, messages: Mapping[int, bytes]
) -> tuple[Message, int]:
    """With its size in whole bytes."""
    if "Repeat" in entry:
        text, size = _repeated_text(entry)
        return Message(repeated(text, size), output_bytes), size
    # CAVP's VariableOut files and the lightweight-cryptography files have whole bytes and no Len.
    if {"outputlen", "count"} & set(entry.keys) and "len" not in entry.keys:
        return Message([data := entry.hex("Msg")], output_bytes), len(data)

    bits = entry.number("Len")
    if "Msg" not in entry and bits not in messages:
        raise entry.error("Len", "has no Msg; if messages are in another file, give --messages")
    data = entry.hex("Msg") if "Msg" in entry else messages[bits]
    whole_bytes, tail_bits = divmod(bits, 8)
    if len(data) != whole_bytes + (tail_bits > 0) and (bits, data) != (0, b"\0"):
        raise entry.error("Len", f"is {bits} bits, but Msg has {len(data)} bytes")

    tail = 0
    if tail_bits:
        # NIST's standards keep a partial byte's bits at its bottom, and the competition at its top.
        at_bottom = algorithm.version == "FIPS 202" or algorithm.padding.scheme == "suffix-zeros"
        tail = data[-1] % 2**tail_bits if at_bottom else data[-1] >> (8 - tail_bits)
    return Message([data[:whole_bytes]], output_bytes, tail, tail_bits), whole_bytes


def _repeated_text(entry: Entry) -> tuple[bytes, int]:
    text, count = entry.text("Text").encode(), entry.number("Repeat")
    if not text:
        raise entry.error("Text", "is empty")
    if len(text) * count > MAX_MESSAGE_BYTES:
        raise entry.error("Repeat", f"makes more than the limit of {MAX_MESSAGE_BYTES >> 30} GiB")
    return text, len(text) * count


def _new_chain(entry: Entry, algorithm: Algorithm) -> chains.Chain | None:
    """The chain that this entry's seed starts, if it has one."""
    if "Seed" in entry:
        return chains.feedback_chain(algorithm, entry.hex("Seed"))
    # Only the order tells SHAKE's Monte Carlo files from its VariableOut files.
    if entry.keys[:2] != ["msg", "count"]:
        return None
    if not algorithm.extendable:
        raise entry.error("Msg", f"starts a SHAKE chain, and {algorithm.name} has a fixed size")
    lengths = range(-(-entry.number(_MIN_OUTPUT) // 8), entry.number(_MAX_OUTPUT) // 8 + 1)
    if not lengths or lengths[0] < 2 or lengths[-1] > MAX_CHAIN_OUTPUT_BYTES:
        raise entry.error(
            _MAX_OUTPUT, f"and the minimum must be in order, in 16 to {8 * MAX_CHAIN_OUTPUT_BYTES}"
        )
    return chains.shake_chain(algorithm, entry.hex("Msg"), lengths)


def _is_checkpoint(entry: Entry) -> bool:
    """Whether it is numbered, with no message of its own after the number."""
    for counter in ("count", "j"):
        if counter in entry.keys:
            return "msg" not in entry.keys[entry.keys.index(counter) :]
    return False
