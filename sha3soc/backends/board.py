"""The core's Verilog in the SoC, driven by the firmware on the virtual board."""

import struct
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ..common.catalogue import Algorithm, Core, Function
from ..common.parameters import Parameters
from ..flows import board, firmware
from . import Backend, Message

# The other side of these is firmware/programs/server.c.
_BATCH = struct.Struct("<III")  # algorithm, engine, count
_RECORD = struct.Struct("<IIBBBB")  # size, digest_bytes, tail, tail_bits, first, kind
_CALL = struct.Struct("<5I4B")  # function, three sizes, block_size, domain, key_tail, spare_bits
_BYTES, _FUNCTION, _ELEMENT = range(3)
_ENGINES = {"compact": 0, "fast": 1}

# A batch closes when it reaches either limit, after a few seconds' work. It overshoots by at most
# one record, which the firmware's buffers allow for.
_BATCH_BYTES = 2**18
_BATCH_RECORDS = 1024
_TIME_LIMIT = 900.0  # For the longest output; a core that hangs is timed out by the firmware.


@dataclass(frozen=True)
class _Record:
    """A part of a message. Only the last asks for output."""

    data: bytes = field(repr=False)  # It may hold a key.
    first: bool
    output_bytes: int = 0
    tail: int = 0
    tail_bits: int = 0
    kind: int = _BYTES

    def packed(self) -> bytes:
        head = _RECORD.pack(
            len(self.data), self.output_bytes, self.tail, self.tail_bits, self.first, self.kind
        )
        return head + self.data + bytes(-len(self.data) % 4)


class Server(Backend):
    """The host's side of a booted program that takes batches, as server.c does."""

    def __init__(
        self, running: board.Board, console: Iterator[str], algorithm: Algorithm, core: Core
    ) -> None:
        self._board = running
        self._console = console
        self._choice = (algorithm.id, _ENGINES[core.profile])
        self._batch_address, self._digests_address = self._run_until_ready()

    def digest(self, message: Message) -> bytes:
        (digest,) = self.digests([message])
        return digest

    def digests(self, messages: Iterable[Message]) -> Iterator[bytes]:
        for batch in _batches(record for message in messages for record in _records(message)):
            yield from self._exchange(batch)

    def _exchange(self, batch: list[_Record]) -> list[bytes]:
        request = _BATCH.pack(*self._choice, len(batch)) + b"".join(r.packed() for r in batch)
        self._board.write(self._batch_address, request)
        self._board.send(b"\n")
        self._run_until_ready()
        sizes = [record.output_bytes for record in batch if record.output_bytes]
        replies = self._board.read(self._digests_address, sum(sizes))
        return list(struct.unpack("".join(f"{size}s" for size in sizes), replies))

    def _run_until_ready(self) -> list[int]:
        ready = next(line for line in self._console if line.startswith("ready "))
        return [int(address, 16) for address in ready.split()[1:]]


@contextmanager
def connect(algorithm: Algorithm, core: Core, where: str) -> Iterator[Backend]:
    host = where if where in firmware.HOSTS else firmware.HOSTS[0]
    program = firmware.build([firmware.PROGRAMS_DIR / "server.c"], host=host)
    cores = firmware.cores_for([algorithm])
    with board.boot(program, cores, time_limit=_TIME_LIMIT, settings=board.ON_ACP) as running:
        yield Server(running, firmware.console(running), algorithm, core)


def _records(message: Message) -> Iterator[_Record]:
    first = not message.function
    if message.function:
        yield _Record(_call(message.function, message.parameters), True, kind=_FUNCTION)
    for part in message.parts():
        if isinstance(part, int):
            yield _Record(part.to_bytes(8, "little"), False, kind=_ELEMENT)
            continue
        for start in range(0, len(part), _BATCH_BYTES):
            yield _Record(part[start : start + _BATCH_BYTES], first)
            first = False
    yield _Record(b"", first, message.output_bytes, message.tail, message.tail_bits)


def _call(function: Function, parameters: Parameters) -> bytes:
    parameters.check(function)
    p = parameters
    strings = [p.key or b"", p.custom or b"", p.function_name or b""]
    numbers = p.block_size or 0, p.domain or 0, *p.key_tail, p.spare_bits
    return b"".join([_CALL.pack(function.id, *map(len, strings), *numbers), *strings])


def _batches(records: Iterable[_Record]) -> Iterator[list[_Record]]:
    batch: list[_Record] = []
    size = 0
    for record in records:
        batch.append(record)
        size += len(record.data) + record.output_bytes
        if size >= _BATCH_BYTES or len(batch) == _BATCH_RECORDS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
