"""Packets to a core and replies from it, through the SoC's registers and its DMA.

Whatever has to wait is a generator of `Steps`, so that one protocol serves polling and interrupts.
"""

import ctypes
import struct
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import pynq

from . import cache, wiped
from .buffers import NOTHING, Source
from .directory import Service
from .errors import HardwareError
from .fields import WORD_BYTES
from .registers import REGISTERS
from .stages import STAGE_BYTES, Piece, Stage

T = TypeVar("T")
Steps = Generator[int, None, T]  # Yields the bits of STATUS that it waits for, or 0 to give way.
Packet = Sequence[bytes | bytearray | memoryview | slice]  # A slice is of the packet's `Source`.

_WORD = struct.Struct("<I")
COPY_BYTES = STAGE_BYTES - 4096  # Of a message in one packet; the rest is for its framing.
_REGISTER_BYTES = 16  # Beyond this, a stage and its cache take fewer calls than one for each word.
_MAX_SAVED_BYTES = 4096  # Only to stop a reply that never ends: a state's size is the core's.
# An entry leaving the queue is the only sign of life, so each is kept short for its core.
_ENTRY_BYTES = {"fast": 256 << 10, "compact": 16 << 10}

_STATUS = REGISTERS["STATUS"]
_REPLY, _HALF_FULL, _HALF_FREE, _DRAINED, _STORED, _ERROR = (
    _STATUS[name].mask for name in ("reply", "half_full", "half_free", "drained", "stored", "error")
)
_IRQ_ENABLE, _RESET, _SELECT, _POP = (
    REGISTERS[name].offset for name in ("IRQ_ENABLE", "RESET", "SELECT", "POP")
)
_DMA_ADDRESS, _DMA_LENGTH, _PUSH, _PUSH_LAST = (
    REGISTERS[name].offset for name in ("DMA_ADDRESS", "DMA_LENGTH", "PUSH", "PUSH_LAST")
)
_STORE_ADDRESS, _STORE_LENGTH, _BEATS = (
    REGISTERS[name].offset for name in ("STORE_ADDRESS", "STORE_LENGTH", "BEATS")
)
_LIST_COMMAND, _LIST_COUNT, _LIST_ADDRESS = (
    REGISTERS[name].offset for name in ("LIST_COMMAND", "LIST_COUNT", "LIST_ADDRESS")
)
_FAULTS = {
    "overflow": "the input queue overflowed",
    "underflow": "the output FIFO was read while empty",
    "framing": "the core refused a packet",
    "bus": "the DMA could not reach its buffer",
    "bad_select": "the slot was changed in mid-packet",
    "bad_length": "a reply did not end with its last store",
}


class Link:
    def __init__(self, mmio: pynq.MMIO, place: str, timeout: float) -> None:
        self.timeout = timeout
        self.is_loaded: Callable[[], bool] = lambda: False  # If not, an access may hang the board.
        self.is_parents = False  # In a forked child.
        self._mmio = mmio
        self._place = place
        self._subject = place
        self._entry_bytes = self._room = self._slot = 0
        self._saved_bytes: dict[int, int] = {}  # By slot, once its core has saved a state.
        self._needs_reset = self._is_coherent = False
        self.most_listed = 0  # Messages in one list, or 0 if the bitstream takes none.
        # One of the first two is filled while the DMA reads the other. The last is for replies.
        self._stages = [Stage(mmio.device) for _ in range(3)]

    @property
    def replies(self) -> Stage:
        return self._stages[-1]

    def open(self) -> None:
        """For the design that is in the FPGA now."""
        self.reset()
        lists, port = REGISTERS["LISTS"], REGISTERS["PORT"]
        self._is_coherent = bool(port["coherent"].of(self._mmio.read(port.offset)))
        self.most_listed = lists["most"].of(self._mmio.read(lists.offset))

    @contextmanager
    def session(self, service: Service) -> Iterator[None]:
        """However it ends, the DMA has stopped, and the cores, FIFOs and stages are wiped.

        A fast core wipes itself after its last reply, and so does an empty FIFO. That leaves a
        reset for a failure, a compact core, an enabled interrupt, and bytes that went through the
        register port, which keeps its last words.
        """
        self._subject = f"{service.core} in {self._place}"
        self._entry_bytes, self._slot = _ENTRY_BYTES[service.profile], service.slot
        self._needs_reset, is_clean = service.profile != "fast", False
        try:
            self._mmio.write(_STORE_ADDRESS, self.replies.address)
            self._mmio.write(_SELECT, service.slot)
            yield
            self._check_not_reset()
            is_clean = not self._needs_reset
        finally:
            try:
                if not is_clean and not self.is_parents and self.is_loaded():
                    self.reset()
            finally:
                for stage in self._stages:
                    stage.wipe()

    def reset(self) -> None:
        self.interrupt_on(0)
        self._mmio.write(_RESET, REGISTERS["RESET"]["every"].mask)
        for _ in self._wait(_DRAINED, faults=0):
            pass

    def free(self) -> None:
        """Gives the stages back to the board's scarce contiguous memory."""
        self._stages.clear()

    def leave_to_parent(self) -> None:
        """The stages are memory that both share, and freeing them would free the parent's."""
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._stages))
        self._stages, self.is_parents = [], True

    def interrupt_on(self, causes: int) -> None:
        self._needs_reset = True
        self._mmio.write(_IRQ_ENABLE, causes)

    def has_any(self, causes: int) -> bool:
        return bool(self._mmio.read(_STATUS.offset) & causes)

    def send(self, packets: Sequence[Packet], source: Source = NOTHING) -> Steps[None]:
        """Queues the packets, and wipes their bytearrays, in which the framer hands bytes over.

        The DMA may read a source that is in DDR until `drain`.
        """
        try:
            memory: memoryview | range = source.view
            if source.in_ddr is not None:
                cache.flush(source.in_ddr, len(source))
                address = int(source.in_ddr.physical_address)
                memory = range(address, address + len(source))
            for packet in packets:
                pieces = [memory[p] if isinstance(p, slice) else memoryview(p) for p in packet]
                yield from self._send_packet(pieces)
                yield 0
        finally:
            _wipe_pieces(packets)

    def drain(self) -> Steps[None]:
        yield from self._wait(_DRAINED)

    def ask(
        self, packets: Sequence[Packet], size: int, source: Source = NOTHING
    ) -> Steps[memoryview]:
        """As `send`, and gives their reply of `size` bytes in wiped memory."""
        if size <= _REGISTER_BYTES:
            yield from self.send(packets, source)
            return (yield from self._pop(size, size))
        try:
            reply = wiped.allocate(size)
            for start in range(0, size, STAGE_BYTES):
                part = min(size - start, STAGE_BYTES)
                stored = self._queue_store(part, last=start + part == size)
                if not start:
                    yield from self.send(packets, source)
                yield from self._await_stores(part)
                reply[start : start + part] = stored
            return reply
        finally:
            _wipe_pieces(packets)

    def ask_for_state(self, packets: Sequence[Packet]) -> Steps[memoryview]:
        """A store needs the reply's size, so each core's first state is read word by word."""
        if size := self._saved_bytes.get(self._slot):
            return (yield from self.ask(packets, size))
        yield from self.send(packets)
        state = wiped.copy((yield from self._pop(1, _MAX_SAVED_BYTES)))
        self._saved_bytes[self._slot] = len(state)
        return state

    def next_stage(self) -> Stage:
        """The one for packets that was not filled last."""
        self._stages[:2] = self._stages[1::-1]
        return self._stages[0]

    def run_list(self, command: int, address: int, count: int, size: int) -> Steps[memoryview]:
        """Gives the first `size` bytes of `replies`, where the list must have its replies go."""
        stored = self.replies.take(size)
        self._mmio.write(_LIST_COMMAND, command)
        self._mmio.write(_LIST_COUNT, count)
        self._mmio.write(_LIST_ADDRESS, address)
        yield from self._await_stores(size)
        return wiped.copy(stored)

    def _check_not_reset(self) -> None:
        """STORE_ADDRESS keeps its value unless the FPGA is programmed or reset."""
        if self._mmio.read(_STORE_ADDRESS) != self.replies.address:
            raise HardwareError(f"{self._subject} was reset in mid-message, by another program")

    def _queue_store(self, size: int, last: bool) -> memoryview:
        self._check_not_reset()  # Or the DMA would write to address 0.
        stored = self.replies.take(size)
        self._mmio.write(_STORE_LENGTH, size | last << REGISTERS["STORE_LENGTH"]["last"].lsb)
        return stored

    def _await_stores(self, size: int) -> Steps[None]:
        yield from self._wait(_STORED)
        if not self._is_coherent:  # The ACP leaves the reply in L2, where this would discard it.
            self.replies.invalidate(size)

    def _pop(self, least: int, most: int) -> Steps[memoryview]:
        """A reply of that many bytes, in wiped memory. One that ends in a word is cut to `most`."""
        self._needs_reset = True
        reply = wiped.allocate(most + WORD_BYTES - 1)
        status = size = 0
        while not status & _REPLY:
            status = yield from self._wait(_REPLY | _HALF_FULL)
            start, size = size, size + WORD_BYTES * _STATUS["words"].of(status)
            if size > len(reply):
                break
            for offset in range(start, size, WORD_BYTES):
                _WORD.pack_into(reply, offset, self._mmio.read(_POP))
            yield 0
        if not least <= size <= len(reply):
            raise HardwareError(f"{self._subject} gave a reply of the wrong length")
        return reply[: min(size, most)]

    def _send_packet(self, pieces: list[Piece]) -> Steps[None]:
        if sum(len(piece) for piece in pieces if not isinstance(piece, range)) > _REGISTER_BYTES:
            pieces = self.next_stage().fill(pieces)
            if self._stages[1].used:
                yield from self.drain()  # Frees the other stage for the next packet.
        entries: list[Piece] = []
        for piece in pieces:
            size = self._entry_bytes if isinstance(piece, range) else WORD_BYTES
            entries += (piece[start : start + size] for start in range(0, len(piece), size))
        for number, entry in enumerate(entries, start=1):
            if not self._room:
                yield from self._wait(_HALF_FREE)
            self._queue(entry, last=number == len(entries))

    def _queue(self, entry: Piece, last: bool) -> None:
        self._room -= 1
        if isinstance(entry, range):
            self._mmio.write(_DMA_ADDRESS, entry.start)
            self._mmio.write(_DMA_LENGTH, len(entry) | last << REGISTERS["DMA_LENGTH"]["last"].lsb)
        else:
            self._needs_reset = True
            register = (_PUSH_LAST if last else _PUSH) + WORD_BYTES * len(entry)
            self._mmio.write(register, int.from_bytes(entry, "little"))

    def _wait(self, causes: int, faults: int = _ERROR) -> Steps[int]:
        previous, deadline, beats = None, 0.0, 0
        while True:
            now = time.monotonic()  # First: being held up after it must not look like a dead core.
            status: int = self._mmio.read(_STATUS.offset)
            if status & faults:
                flagged = (text for flag, text in _FAULTS.items() if _STATUS[flag].of(status))
                raise HardwareError(f"{self._subject}: {', '.join(flagged) or 'an unknown error'}")
            if status & causes:
                self._room = _STATUS["free"].of(status)
                return status
            if status != previous:
                previous, deadline = status, time.monotonic() + self.timeout
            elif now >= deadline:
                # STATUS stands still while a list runs or a reply is stored.
                earlier, beats = beats, self._mmio.read(_BEATS) if causes & _STORED else 0
                if beats == earlier:
                    raise HardwareError(
                        f"{self._subject} made no progress in {self.timeout:g} s "
                        f"(STATUS is {status:#010x})"
                    )
                deadline = time.monotonic() + self.timeout
            yield causes | faults


def _wipe_pieces(packets: Sequence[Packet]) -> None:
    for packet in packets:
        for piece in packet:
            if isinstance(piece, bytearray):
                wiped.clear(piece)
