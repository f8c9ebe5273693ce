"""The two places where ACVP's answers depart from SP 800-185.

KMAC and ParallelHash are spelt out here over cSHAKE, apart from common/'s constructions, with the
one step that departs as an argument. A case counts as a departure only if the departing reading
gives the file's answer. The back end must then give what the same code gives for the standard's.
"""

from typing import NamedTuple

from ...backends import Message
from ...common.catalogue import FUNCTIONS, Function
from ...common.parameters import Parameters
from ...swref import Hash
from .chains import without_spare_bits

KEY_AS_WRITTEN = (
    "the file absorbs the last bits of a key that ends within a byte at the top of that byte, "
    "where SP 800-185 has them at the bottom"
)
BLOCK_DROPPED = (
    "the file counts ParallelHash's blocks from the message's whole bytes, and so drops last bits "
    "that SP 800-185 gives a block of their own"
)


class Departure(NamedTuple):
    cause: str
    standard: bytes


def explain(message: Message, answer: bytes) -> Departure | None:
    """None if the answer is the standard's, or if no departure gives it."""
    parameters = message.parameters
    if parameters.key_tail[1]:
        cause, departing, standard = KEY_AS_WRITTEN, kmac(message, as_written=True), kmac(message)
    elif (
        message.tail_bits
        and parameters.block_size
        and len(_data(message)) % parameters.block_size == 0
    ):
        cause, (departing, standard) = BLOCK_DROPPED, _parallelhash(message, parameters.block_size)
    else:
        return None
    return Departure(cause, standard) if departing == answer != standard else None


def kmac(message: Message, *, as_written: bool = False) -> bytes:
    rate, key = _function(message).block_bytes, bytes(message.parameters.key or b"")
    bits, count = message.parameters.key_tail
    last = bytes([bits << (8 - count) if as_written else bits] if count else [])
    start = _left_encode(rate) + _left_encode(8 * len(key) + count) + key + last
    body = start + bytes(-len(start) % rate) + _data(message)
    return _cshake(message, b"KMAC", body, (message.tail, message.tail_bits))


def _parallelhash(message: Message, size: int) -> tuple[bytes, bytes]:
    """Of whole blocks and then a tail: without the tail's block, and with it."""
    shake, data = _function(message).shake, _data(message)
    value_bytes = 200 - shake.block_bytes

    def root(values: list[bytes]) -> bytes:
        body = _left_encode(size) + b"".join(values) + _right_encode(len(values))
        return _cshake(message, b"ParallelHash", body, (0, 0))

    values = [
        Hash(shake, data[i : i + size]).digest(value_bytes) for i in range(0, len(data), size)
    ]
    last = Hash(shake).digest(value_bytes, (message.tail, message.tail_bits))
    return root(values), root([*values, last])


def _cshake(message: Message, name: bytes, body: bytes, tail: tuple[int, int]) -> bytes:
    """Of the body, its tail and the encoded length of the output."""
    function, spare_bits = _function(message), message.parameters.spare_bits
    length = _right_encode(0 if function.extendable else 8 * message.output_bytes - spare_bits)
    shifted = int.from_bytes(length, "little") << tail[1] | tail[0]
    ending = shifted.to_bytes(len(length) + 1, "little")
    names = Parameters(function_name=name, custom=message.parameters.custom)
    state = Hash(FUNCTIONS[f"c{function.shake.name}"], body + ending[:-1], names)
    return without_spare_bits(state.digest(message.output_bytes, (ending[-1], tail[1])), message)


def _function(message: Message) -> Function:
    assert message.function
    return message.function


def _data(message: Message) -> bytes:
    return b"".join(message.chunks)


def _big_endian(number: int) -> bytes:
    return number.to_bytes(max(1, -(-number.bit_length() // 8)), "big")


def _left_encode(number: int) -> bytes:
    return bytes([len(digits := _big_endian(number))]) + digits


def _right_encode(number: int) -> bytes:
    return (digits := _big_endian(number)) + bytes([len(digits)])
