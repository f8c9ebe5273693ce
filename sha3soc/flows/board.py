"""The virtual board: boots an ELF on Renode's Zynq-7000, with the SoC's RTL in its fabric."""

import os
import socket
import struct
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from enum import IntEnum
from pathlib import Path

from ..common.catalogue import Core
from ..errors import CheckError, Sha3socError
from ..results.clock import Clock
from ..toolchain import progress, tools
from . import clocks, model, soc

DDR_BYTES = 512 << 20
DETACH = b"\x1d"  # Ctrl-], the one key that an attached console does not pass on.

_FABRIC_INTERRUPTS = (*range(61, 69), *range(84, 92))
_FABRIC_ADDRESSES = range(0x4000_0000, 0xC000_0000, 0x1_0000)
_SHORTEST_ACCESS_NS = 50  # The RTL's own answer takes this long to reach the interrupt.
_STOCK_PLATFORM = "share/renode-cli/platforms/cpus/zynq-7000.repl"
_MENDED_MODELS = {
    "CPU.ARMv7A": "Sha3soc.CortexA9",
    "Cache.PL310": "Sha3soc.L2Controller",
    "Miscellaneous.Zynq7000_SystemLevelControlRegisters": "Sha3soc.SystemControl",
    "Timers.ARM_GlobalTimer": "Sha3soc.GlobalTimer",
}
# Its test of divisions against additions would take the timing model for silicon.
_FIRST_BENCHMARK = b"sha3soc-benchmark: begin format=%u host=%s cpu_hz=%u fabric_hz=%u\n"
_START_LIMIT = 180.0
_LOG_LINES_SHOWN = 6


class BoardError(CheckError):
    """The board stopped, or its firmware fell silent."""


class SilenceError(BoardError):
    """No line came within the time limit."""


@dataclass(frozen=True)
class Settings:
    """Where the SoC sits, and what the model is to assume in place of its own table."""

    address: int = 0x43C0_0000
    interrupt: int = 61
    access_ns: int | None = None  # For any register of the fabric or of the L2 controller.
    read_latency: int | None = None  # Fabric cycles to a read's first beat, or a write's response.
    acp: bool = False  # The DMA is built for the coherent ACP, and not for an HP port.
    dirty_caches: bool = False  # An HP port sees only the lines that were cleaned by address.
    traced: bool = False  # `Board.trace` gives all that the first CPU has done.
    assumptions: Mapping[str, model.Assumption] = field(default_factory=dict, hash=False)
    clock: Clock | None = None  # The fabric's. By default, the highest that the SoC meets.
    both_cpus: bool = False  # The second is there too, in reset until the first releases it.

    def __post_init__(self) -> None:
        if self.address not in _FABRIC_ADDRESSES:
            raise Sha3socError(f"{self.address:#x} is not a 64 KiB boundary on a GP port")
        if self.interrupt not in _FABRIC_INTERRUPTS:
            raise Sha3socError(f"interrupt {self.interrupt} is not one of 61 to 68 and 84 to 91")
        if self.access_ns is not None and self.access_ns < _SHORTEST_ACCESS_NS:
            raise Sha3socError(f"a register access takes at least {_SHORTEST_ACCESS_NS} ns")
        if self.dma_latency < 1:
            raise Sha3socError("a DMA read takes at least one cycle")

    @property
    def table(self) -> dict[str, model.Assumption]:
        """The model's assumptions, with all changes."""
        fixed: dict[str, float] = {}
        if self.access_ns is not None:
            fixed = dict.fromkeys(("fabric_read", "fabric_write", "l2_register"), self.access_ns)
            fixed["fabric_handshake"] = 0
        if self.read_latency is not None:
            fixed |= dict.fromkeys(("hp_latency", "acp_latency"), self.read_latency)
        table = {**model.ASSUMPTIONS, **self.assumptions}
        return table | {name: table[name].at(value) for name, value in fixed.items()}

    @property
    def dma_latency(self) -> int:
        return round(self.table["acp_latency" if self.acp else "hp_latency"].value)


DEFAULT_SETTINGS = Settings()
ON_ACP = Settings(acp=True)  # As `bitstream` builds it for the firmware and for Linux.


class _Request(IntEnum):
    """As in soc/board/HostLink.cs."""

    RUN = 0
    READ = 1
    WRITE = 2
    SEND = 3
    ATTACH = 4
    PROFILE = 5
    TRACE = 6
    READ_BEHIND = 7


class Board:
    """A booted board. Its guest runs only inside `read_line`, so every exchange is repeatable."""

    def __init__(self, link: socket.socket, log: Path, time_limit: float) -> None:
        self._link = link
        self._log = log
        link.settimeout(_START_LIMIT)
        with self._explained():
            self._reply()
        self.set_time_limit(time_limit)

    def set_time_limit(self, seconds: float) -> None:
        """The host's time that each console line may take from now on."""
        self._link.settimeout(seconds)

    def read_line(self) -> str:
        """Runs the guest to the end of its next console line, and holds it there."""
        return self._ask(_Request.RUN).decode(errors="replace").rstrip("\r")

    def send(self, data: bytes) -> None:
        """Types on the console. As on a real board, this is lost unless the receiver is on."""
        self._ask(_Request.SEND, length=len(data), data=data)

    def write(self, address: int, data: bytes) -> None:
        _check_in_ddr(address, len(data))
        self._ask(_Request.WRITE, address, len(data), data)

    def read(self, address: int, length: int) -> bytes:
        _check_in_ddr(address, length)
        return self._ask(_Request.READ, address, length)

    def read_behind_caches(self) -> bytes:
        """With `dirty_caches`: the lines that have reached DDR, in no order."""
        return self._ask(_Request.READ_BEHIND)

    def trace(self) -> list[tuple[str, int, int]]:
        """A kind, an address, and how many of that kind. docs/soc.md lists the kinds."""
        lines = self._ask(_Request.TRACE).decode().splitlines()
        return [(kind, int(address), int(count)) for kind, address, count in map(str.split, lines)]

    def profile(self, cpu: int = 0) -> list[model.Cost]:
        """One CPU's cycles by instruction since the last call. Those spent asleep are in none."""
        return model.costs(self._ask(_Request.PROFILE, cpu))

    def attach(self) -> socket.socket:
        """Lets the guest run freely from now on, and gives its console as a plain byte stream."""
        self._ask(_Request.ATTACH)
        self._link.settimeout(None)
        return self._link

    def detach(self) -> None:
        """Ends `attach`. The guest must be silent until it reads Ctrl-], and then print a line."""
        self.set_time_limit(_START_LIMIT)
        with self._explained():
            self._link.sendall(DETACH)
            self._reply()

    def _ask(self, kind: _Request, address: int = 0, length: int = 0, data: bytes = b"") -> bytes:
        with self._explained():
            self._link.sendall(struct.pack("<BII", kind, address, length) + data)
            return self._reply()

    def _reply(self) -> bytes:
        return self._receive(int.from_bytes(self._receive(4), "little"))

    def _receive(self, length: int) -> bytes:
        data = bytearray()
        while len(data) < length:
            part = self._link.recv(length - len(data))
            if not part:
                raise ConnectionResetError
            data += part
        return bytes(data)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError:
            limit = self._link.gettimeout()
            raise SilenceError(f"the virtual board printed no line within {limit:g} s") from None
        except ConnectionError:
            log = self._log.read_text(encoding="utf-8", errors="replace").strip().splitlines()
            lines = ["the virtual board stopped; Renode's log ends:", *log[-_LOG_LINES_SHOWN:]]
            raise BoardError("\n  ".join(lines)) from None


@contextmanager
def boot(
    elf: Path,
    cores: Sequence[Core],
    *,
    time_limit: float = 120.0,
    settings: Settings = DEFAULT_SETTINGS,
) -> Iterator[Board]:
    """Loads `elf` and holds it before its first instruction. With no cores the fabric is empty.

    `time_limit` is the host's time, in seconds, that each console line may take.
    """
    library = soc.fabric_library(soc.rtl_sources(cores), acp=settings.acp) if cores else None
    clock = settings.clock or clocks.of_soc(cores)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="sha3soc-board-")))
        link, far_end = map(stack.enter_context, socket.socketpair())
        _prepare(folder, elf, library, replace(settings, clock=clock), far_end.fileno())
        log = folder / "renode.log"
        renode = stack.enter_context(_start_renode(folder, log, far_end.fileno()))
        stack.callback(renode.kill)
        far_end.close()
        with progress.step("Starting the virtual board"):
            board = Board(link, log, time_limit)
        yield board


def _prepare(folder: Path, elf: Path, library: Path | None, settings: Settings, link: int) -> None:
    """Gives each of Renode's inputs a fixed name, so that no path has to pass through a script."""
    image = elf.read_bytes()
    if not image.startswith(b"\x7fELF\x01"):
        raise Sha3socError(f"{elf} is not a 32-bit ELF file")
    if _FIRST_BENCHMARK in image:
        raise Sha3socError(f"{elf} is the benchmark of sha3soc 0.1; build it again to run it here")
    (folder / "model.so").symlink_to(model.library())
    assert settings.clock
    (folder / "assumptions").write_bytes(model.packed(settings.table, settings.clock))
    (folder / "firmware.elf").write_bytes(image)
    (folder / "boot.resc").symlink_to(soc.BOARD_DIR / "boot.resc")
    (folder / "zynq-7000.repl").write_text(_mended_platform(), encoding="utf-8")
    if library:
        (folder / "fabric.so").symlink_to(library)
    # As one file they take one run of Renode's compiler.
    sources = sorted(soc.BOARD_DIR.glob("*.cs"))
    (folder / "peripherals.cs").write_bytes(b"".join(map(Path.read_bytes, sources)))
    platform = soc.render(
        soc.BOARD_DIR / "zynq.repl.j2",
        settings=settings,
        ddr_bytes=DDR_BYTES,
        socket=link,
        has_soc=library is not None,
    )
    (folder / "zynq.repl").write_text(platform, encoding="utf-8")


def _mended_platform() -> str:
    """A description that uses another can change a peripheral's settings, but not its model."""
    platform = (tools.RENODE.prefix() / _STOCK_PLATFORM).read_text(encoding="utf-8")
    for stock, mended in _MENDED_MODELS.items():
        platform = platform.replace(stock, mended)
    return platform


def _start_renode(folder: Path, log: Path, link: int) -> subprocess.Popen[bytes]:
    private = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "TMPDIR"), str(folder))
    environment = {**os.environ, **tools.RENODE.environment(), **private}
    environment["DOTNET_EnableDiagnostics"] = "0"  # Otherwise .NET listens on a socket.
    environment["DOTNET_TieredPGO"] = "0"  # Profiling costs more than a short run gains by it.
    with log.open("wb") as output:
        renode = subprocess.Popen(
            [tools.RENODE.program("renode"), "--disable-gui", "--console", "--plain"],
            cwd=folder,
            env=environment,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.STDOUT,
            pass_fds=[link],
            start_new_session=True,  # Ctrl-C reaches this process alone, which then ends Renode.
        )
    # The script returns only if it fails. The pipe stays open, since Renode spins at end of file.
    assert renode.stdin
    renode.stdin.write(b"include @boot.resc\nquit\n")
    return renode


def _check_in_ddr(address: int, length: int) -> None:
    if not 0 <= address <= address + length <= DDR_BYTES:
        raise Sha3socError(f"{length} bytes at {address:#x} are not within the board's DDR")
