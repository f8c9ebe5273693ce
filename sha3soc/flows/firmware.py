"""From C to an ELF for bare metal or FreeRTOS, and on to its console on the virtual board."""

import os
import re
import shutil
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..common import c_header
from ..common.catalogue import ALGORITHMS, Algorithm, Core
from ..errors import CheckError
from ..results.clock import Clock
from ..toolchain import builds, paths, tools
from . import checks, clocks, freertos, model, program, soc
from .board import Board, Settings, SilenceError, boot

FIRMWARE_DIR = paths.ROOT / "firmware"
PROGRAMS_DIR = FIRMWARE_DIR / "programs"
HOSTS = ("bare-metal", "freertos")
STACK_BYTES = 2**20

_LINKER_SCRIPT = FIRMWARE_DIR / "zynq" / "zynq.ld"
_KERNEL_LIBC = FIRMWARE_DIR / "ports" / "freertos" / "libc"
_HASHES_DIR = paths.ROOT / "sw-ref" / "c"
_LIBRARY_DIRS = [
    paths.ROOT / "common",
    _HASHES_DIR,
    *(FIRMWARE_DIR / name for name in ("include", "driver", "ports", "zynq", "benchmark")),
]
_OPTIONS = [
    *("--target=armv7a-none-eabihf", "-mcpu=cortex-a9", "-mfpu=neon", "-munaligned-access"),
    *("-ffreestanding", "-nostdlib", "-std=gnu11", "-O2", "-flto", "-g"),
    *("-Wall", "-Wextra", "-Werror"),
]
# The hashes become machine code once, and not again at each program's link.
_HASH_OPTIONS = ["-fno-lto", "-meabi", "gnu", "-ffunction-sections", "-fdata-sections"]
_LINK_OPTIONS = [
    *("-fuse-ld=lld", "-Wl,--gc-sections", "-T", str(_LINKER_SCRIPT)),
    "-Wl,-mllvm,-meabi=gnu",  # Call plain memcpy and memset, and not their many __aeabi_ forms.
]
_EXIT_LINE = re.compile(r"exit (-?\d+)")
_HALTED = "\x04"  # The line that follows it, in zynq/boot.c.
_MAP_LINE = re.compile(r"(\w+) +\d+ \.(text|rodata)$", re.MULTILINE)  # Size, alignment, section.


class ProgramError(CheckError):
    """A program on the board ended with a status other than 0."""


@dataclass(frozen=True)
class _System:
    """All that lies below a program on one host."""

    host: str
    sources: tuple[Path, ...]
    include_dirs: tuple[Path, ...]

    def options(self, generated: Path) -> list[str]:
        includes = (f"-I{folder}" for folder in (generated, *self.include_dirs))
        # A switch of tasks puts all registers on the stack, below whatever the hash is using.
        margin = f"-DSHA3SOC_STACK_MARGIN={448 if self.host == 'freertos' else 0}"
        return [*_OPTIONS, f'-DSHA3SOC_HOST="{self.host}"', margin, *includes]


def build(
    sources: Sequence[Path],
    defines: Iterable[str] = (),
    host: str = HOSTS[0],
    include_dirs: Iterable[Path] = (),
    stack: int = STACK_BYTES,
) -> Path:
    """Links a program with the driver, the software hashes, the start-up code and any kernel."""
    system = _system(host)
    library = _library(system)
    options = [*(f"-D{name}" for name in defines), *(f"-I{d.absolute()}" for d in include_dirs)]
    options += system.options(library.parent)
    link_options = [f"-Wl,--defsym=zynq_stack_bytes={stack}", str(library), *_LINK_OPTIONS]
    return program.build(sources, options, link_options, depends=[library, _LINKER_SCRIPT])


def library_options(host: str) -> list[str]:
    """For compiling more code as the driver is compiled, with no C library."""
    system = _system(host)
    return [*system.options(_library(system).parent), f"-I{_KERNEL_LIBC}"]


def standalone_sources(place: Settings) -> Path:
    """The bare-metal firmware with the generated headers and a Makefile, for a SoC placed so."""
    system = _system(HOSTS[0])
    folders = [folder.relative_to(paths.ROOT) for folder in system.include_dirs]
    registers = soc.register_header()
    makefile = soc.render(
        FIRMWARE_DIR / "Makefile.j2",
        folders=folders,
        options=_OPTIONS,
        hash_options=_HASH_OPTIONS,
        program_options=[*program.SWEEP_ARRAYS, program.CHECK_FRAMES],
        link_options=[option.removeprefix(f"{paths.ROOT}/") for option in _LINK_OPTIONS],
    )

    def make(folder: Path) -> None:
        root = folder / "software"
        not_c = shutil.ignore_patterns("*.py", "*.toml", "__pycache__", "freertos*")
        for part in (*folders, PROGRAMS_DIR.relative_to(paths.ROOT)):
            shutil.copytree(paths.ROOT / part, root / part, ignore=not_c, dirs_exist_ok=True)
        shutil.copy(
            registers, c_header.write_header(root / "generated", checks.algorithms()).parent
        )
        (root / "Makefile").write_text(makefile, encoding="utf-8")
        header = root / "firmware" / "include" / "sha3soc.h"
        text = header.read_text(encoding="utf-8")
        for name, value in (("ADDRESS", hex(place.address)), ("INTERRUPT", str(place.interrupt))):
            text = re.sub(rf"(?<=#define SHA3SOC_{name} ).*", value, text)
        header.write_text(text, encoding="utf-8")

    inputs = [Path(__file__), *system.include_dirs, PROGRAMS_DIR, registers, makefile, place]
    inputs += c_header.inputs()
    return builds.cached("software", inputs, make, "Gathering the firmware") / "software"


def run(
    elf: Path, cores: Sequence[Core], time_limit: float | None, clock: Clock | None
) -> list[model.Cost]:
    """Runs a program to its end, printing each line, and gives what each instruction took."""
    settings = Settings(acp=True, clock=clocks.announced(cores, clock))
    with boot(elf, cores, settings=settings) as board:
        for line in console(board, time_limit):
            print(line, flush=True)
        board.set_time_limit(60)
        costs = board.profile()
    model.report_unknown(sum(cost.unknown for cost in costs))
    return costs


def console(board: Board, time_limit: float | None = None) -> Iterator[str]:
    """The lines that the program prints, until it exits. The limit is on all, in host seconds."""
    lines, last = _lines(board, time_limit), ""
    for line in lines:
        while ending := _EXIT_LINE.fullmatch(line):
            if (line := next(lines)) != _HALTED:  # The program itself printed those words.
                yield ending[0]
            elif int(ending[1]):
                raise ProgramError(f"the firmware exited with status {ending[1]}: {last}")
            else:
                return
        yield (last := line)


def _lines(board: Board, time_limit: float | None) -> Iterator[str]:
    while time_limit is None:
        yield board.read_line()
    deadline = time.monotonic() + time_limit
    with suppress(SilenceError):
        while (left := deadline - time.monotonic()) > 0:
            board.set_time_limit(left)
            yield board.read_line()
    raise ProgramError(f"the program was still running at its time limit of {time_limit} s")


def cores_for(algorithms: Iterable[Algorithm]) -> list[Core]:
    """All cores of the algorithms' families, so that related commands share one SoC build."""
    families = {algorithm.family for algorithm in algorithms}
    relatives = (a for a in ALGORITHMS.values() if a.family in families)
    return list(dict.fromkeys(core for algorithm in relatives for core in algorithm.cores))


def rom_bytes(algorithm: Algorithm) -> tuple[int, int]:
    """The code and the tables of its family's software, without what all the hashes share."""
    folder = _library(_system(HOSTS[0])).parent
    objects = [folder / f"{path.stem}.o" for path in _HASHES_DIR.glob("*.[cS]")]
    objects += folder.glob("added_*.o")
    only_family = ["--gc-sections", "--entry=0", f"--undefined=sha3soc_sw_{algorithm.family}"]
    only_family += ["--unresolved-symbols=ignore-all", "--Map=-", "-o", os.devnull]
    sections = _MAP_LINE.findall(tools.LLVM.run("ld.lld", *only_family, *sorted(objects)))
    sizes = {name: int(size, 16) for size, name in sections}
    return sizes["text"], sizes["rodata"]


def _system(host: str) -> _System:
    port = FIRMWARE_DIR / "ports" / host
    folders = (*_LIBRARY_DIRS, port)
    sources = tuple(sorted(path for folder in folders for path in folder.glob("*.[cS]")))
    if host != "freertos":
        return _System(host, sources, folders)
    kernel = freertos.kernel()
    return _System(host, sources + kernel.sources, (*folders, *kernel.include_dirs))


def _library(system: _System) -> Path:
    """An archive, so that a program takes only what it needs. The generated headers lie by it."""
    name = "libsha3soc.a"
    registers = soc.register_header()

    def make(folder: Path) -> None:
        c_header.write_header(folder, checks.algorithms())
        (folder / registers.name).write_bytes(registers.read_bytes())
        hashes = [path for path in system.sources if path.parent == _HASHES_DIR]
        others = [path for path in system.sources if path not in hashes]
        hashes += c_header.copy_added_software(folder)
        for sources, extra in ((hashes, _HASH_OPTIONS), (others, [f"-I{_KERNEL_LIBC}"])):
            tools.LLVM.run("clang", *system.options(folder), *extra, "-c", *sources, cwd=folder)
        tools.LLVM.run("llvm-ar", "rc", name, *sorted(folder.glob("*.o")), cwd=folder)

    inputs = [
        Path(__file__),
        system.host,
        *system.sources,
        *system.include_dirs,
        *c_header.inputs(),
        registers,
        tools.LLVM,
    ]
    return builds.cached("firmware", inputs, make, "Compiling the firmware") / name
