"""sha3soc.h on the virtual board, called from Python through remote.c.

On an HP port every buffer, context and device lies in the window of cache_model.c, so each test
also checks that the driver cleans whatever it gives to the DMA.
"""

import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import IntFlag, auto
from functools import cache
from pathlib import Path

import pytest

from sha3soc.common.catalogue import ALGORITHMS, Algorithm, Core
from sha3soc.flows import board, firmware, soc

ENGINES = {"compact": 0, "fast": 1, "sw": 2}
every_setting = pytest.mark.parametrize(
    ("host", "acp"),
    [("bare-metal", False), ("bare-metal", True), ("freertos", True)],
    ids=["bare-metal-hp", "bare-metal-acp", "freertos-acp"],
)
SETTINGS = board.Settings(address=0x8123_0000, interrupt=84)  # Not the defaults, on purpose.

_WINDOW = 0x1000_0000
_COHERENT_WINDOW = 0x1800_0000
_WINDOW_BYTES = 512 * 1024
_WINDOW_TO_L1 = 0x10_0000


class CacheOperation(IntFlag):
    """As `enum operation` in cache_model.c."""

    L1_LINE = auto()
    L1_SET_WAY = auto()
    L1_SYNC = auto()
    L2_LINE = auto()
    L2_ALL = auto()
    L2_SYNC = auto()
    L1_FLUSH = auto()
    L2_FLUSH = auto()
    L1_INVALIDATE = auto()
    L2_INVALIDATE = auto()


FLUSHES = (CacheOperation.L1_FLUSH, CacheOperation.L2_FLUSH)
INVALIDATIONS = (CacheOperation.L1_INVALIDATE, CacheOperation.L2_INVALIDATE)
CLEANS = tuple(each for each in CacheOperation if each not in FLUSHES + INVALIDATIONS)


class StatusError(Exception):
    """A call returned a status other than OK. The text is its name without the prefix."""


def gives(status: str):
    return pytest.raises(StatusError, match=f"^{status}$")


class Guest:
    def __init__(self, running: board.Board, acp: bool) -> None:
        self.board = running
        self._window, self._to_l1 = (_COHERENT_WINDOW, 0) if acp else (_WINDOW, _WINDOW_TO_L1)
        self._free = self._window
        self.symbols = {
            name: int(value, 16) for name, value in map(str.split, iter(running.read_line, ""))
        }
        self.cycles = 0  # Of the last call.

    def reset_memory(self, omitted: int = 0) -> None:
        self.call("cache_model_reset", omitted)
        self._free = self._window

    def put(self, data: bytes, offset: int = 0) -> int:
        """Places the bytes, dirty, at `offset` from a fresh cache line, and gives their address."""
        address = self._free + offset
        self._free = (address + len(data) + 31) // 32 * 32
        assert self._free <= self._window + _WINDOW_BYTES
        self.overwrite(address, data)
        return address

    def overwrite(self, address: int, data: bytes) -> None:
        self.board.write(address + self._to_l1, data)

    def get(self, address: int, size: int) -> bytes:
        return self.board.read(address + self._to_l1, size)

    def call(self, function: str, *arguments: int) -> int:
        """Each argument is one word: a struct passed by value is its words in order."""
        words = struct.pack(f"<{1 + len(arguments)}I", self.symbols[function], *arguments)
        self.board.write(self.symbols["mailbox_address"], words)
        self.board.send(b"\n")
        line = self.board.read_line()
        assert line, self.board.read_line()  # A fault starts with an empty line.
        result, self.cycles = map(int, line.split())
        return result

    def api(self, function: str, *arguments: int) -> None:
        if status := self.call(f"sha3soc_{function}", *arguments):
            raise StatusError(self.status_name(status))

    def status_name(self, status: int) -> str:
        text = self.board.read(self.call("sha3soc_status_name", status), 64)
        return text.partition(b"\0")[0].decode().removeprefix("SHA3SOC_")

    def pause(self, microseconds: int) -> None:
        self.call("pause_for", 667 * microseconds)


class Device:
    def __init__(self, guest: Guest) -> None:
        self.guest = guest
        self.pointer = guest.put(bytes(guest.symbols["device_bytes"]))

    def open(
        self,
        address: int = SETTINGS.address,
        interrupt: int = SETTINGS.interrupt,
        timeout_us: int = 5000,
        idle_us: int = 300,
    ) -> None:
        self.guest.api("open", self.pointer, address, interrupt, timeout_us, idle_us)

    def close(self) -> None:
        self.guest.api("close", self.pointer)

    def memory(self) -> bytes:
        return self.guest.get(self.pointer, self.guest.symbols["device_bytes"])

    def hash(self, engine: str, algorithm: Algorithm, message: bytes, offset: int = 0) -> bytes:
        data, size = self.guest.put(message, offset), algorithm.digest_bytes
        digest = self.guest.put(bytes(size), offset % 4)
        choice = (ENGINES[engine], algorithm.id)
        self.guest.api("hash", self.pointer, *choice, data, len(message), digest, size)
        return self.guest.get(digest, size)

    def squeeze(self, algorithm: Algorithm, message: bytes, output: int, size: int) -> None:
        """One call on the fast core, with the output at that address."""
        data = (self.guest.put(message), len(message))
        self.guest.api("hash", self.pointer, ENGINES["fast"], algorithm.id, *data, output, size)

    def read_register(self, name: str) -> int:
        return self.guest.call("peek", SETTINGS.address + register_offset(name))

    def write_register(self, name: str, value: int) -> None:
        """Goes behind the driver's back."""
        self.guest.call("poke", SETTINGS.address + register_offset(name), value)


@dataclass(frozen=True)
class Completion:
    calls: int
    status: str
    in_interrupt: bool
    blocking_status: str


class Request:
    """A sha3soc_request. Its callback may try `sha3soc_final` on a context, and then start it."""

    def __init__(
        self,
        guest: Guest,
        message: bytes,
        digest_bytes: int = 0,
        tail: tuple[int, int] = (0, 0),
        then: "tuple[Context, Request] | None" = None,
    ) -> None:
        self._guest = guest
        self._digest = (guest.put(bytes(digest_bytes)) if digest_bytes else 0, digest_bytes)
        follow_up = [item.pointer for item in then] if then else [0, 0]
        self._completion = guest.put(struct.pack("<16x2I", *follow_up))
        data = (guest.put(message, 1), len(message))
        callback = (guest.symbols["on_completion"], self._completion)
        self.pointer = guest.put(struct.pack("<4I2B2x2I", *data, *self._digest, *tail, *callback))

    def digest(self) -> bytes:
        return self._guest.get(*self._digest)

    def completion(self) -> Completion:
        fields = struct.unpack("<4I", self._guest.get(self._completion, 16))
        calls, status, in_interrupt, blocking_status = fields
        name = self._guest.status_name
        return Completion(calls, name(status), bool(in_interrupt), name(blocking_status))


class Context:
    def __init__(self, device: Device, engine: str, algorithm: Algorithm) -> None:
        self._guest = device.guest
        self._device = device
        self._algorithm = algorithm
        self.pointer = self._guest.put(b"\xa5" * self._guest.symbols["context_bytes"])
        self.init(engine)

    def init(self, engine: str) -> None:
        self._api("init", self._device.pointer, ENGINES[engine], self._algorithm.id)

    def copy(self) -> "Context":
        other = Context(self._device, "sw", self._algorithm)
        other._api("copy", self.pointer)
        return other

    def update(self, data: bytes) -> None:
        self._api("update", self._guest.put(data, len(data) % 7), len(data))

    def end(self, tail: tuple[int, int]) -> None:
        self._api("end", int.from_bytes(bytes(tail), "little"))

    def squeeze(self, size: int) -> bytes:
        return self._output("squeeze", size)

    def final(self, size: int | None = None) -> bytes:
        return self._output("final", self._algorithm.digest_bytes if size is None else size)

    def start(self, request: Request) -> None:
        self._api("start", request.pointer)

    def wait(self) -> None:
        self._api("wait")

    def abort(self) -> None:
        self._api("abort")

    def memory(self) -> bytes:
        return self._guest.get(self.pointer, self._guest.symbols["context_bytes"])

    def _output(self, function: str, size: int) -> bytes:
        guard = b"\xee" * 8
        output = self._guest.put(bytes(size) + guard, size % 3)
        self._api(function, output, size)
        assert self._guest.get(output + size, len(guard)) == guard
        return self._guest.get(output, size)

    def _api(self, function: str, *arguments: int) -> None:
        self._guest.api(function, self.pointer, *arguments)


@cache
def register_offset(name: str) -> int:
    return soc.register_map().find_by_path(name).absolute_address


@contextmanager
def boot(host: str, cores: Sequence[Core] = (), *, acp: bool = False) -> Iterator[Guest]:
    here = Path(__file__).parent
    program = firmware.build([here / "remote.c", here / "cache_model.c"], host=host)
    cores = cores or firmware.cores_for([ALGORITHMS["sha3-256"]])
    with board.boot(program, cores, settings=replace(SETTINGS, acp=acp)) as running:
        yield Guest(running, acp)
