"""Builds a user's C program for Linux on the ARM, and runs it on the virtual board."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ... import hls
from ...errors import Sha3socError, SourceError, ToolError
from ...toolchain import progress, tools
from ..firmware import ProgramError
from . import layer, machine, shell, toolchain

_SUFFIXES = (".c", ".S", ".s", ".i", ".o", ".a")
_FLAGS = (
    *("-O2", "-g", "-Wall", "-Werror=implicit-function-declaration", "-fmax-errors=4"),
    *("-mcpu=cortex-a9", "-mfpu=neon", "-pthread", "-D_FILE_OFFSET_BITS=64"),
    f"-I{layer.DRIVER_DIR / 'module' / 'uapi'}",
)
_PLACE = "usr/local/bin/program"
_MAY_SWALLOW_A_LINE = re.compile(rb"[\x80-\xff]\\[ \t\r]*\n")


def build(
    sources: Sequence[Path], defines: Sequence[str], folders: Sequence[Path], elf: Path
) -> list[Path]:
    """Links it statically, so that it suits any image. Returns every file that went into it."""
    for source in sources:
        if source.suffix not in _SUFFIXES:
            raise Sha3socError(f"{source}: a program is made of .c, .S, .o and .a files")
        source.open("rb").close()
    files = [source.absolute() for source in sources]  # So that no name reads as an option.
    options = [*(f"-D{name}" for name in defines), *(f"-I{d.absolute()}" for d in folders), *_FLAGS]
    toolchain.identity()  # A compiler that cannot be fetched is no fault of the source.
    rule, texts = elf.with_name("rule"), []
    for file in files:
        if file.suffix in (".c", ".S"):
            _gcc(*options, "-MM", "-MT", "all", "-MF", rule, file)
            texts += hls.read_dependencies(rule)
    _check_comments(texts)
    if warnings := _gcc(*options, *files, "-static", "-lm", "-o", elf):
        progress.note(warnings.rstrip())
    return [*files, *texts]


def run(elf: Path, setup: machine.Setup, time_limit: float) -> None:
    """Its two outputs become ours. It fails as a program on any other host does."""
    try:
        status = shell.run_once(replace(setup, files={_PLACE: elf}), f"/{_PLACE}", time_limit)
    except shell.TimeLimitError:
        limit = f"its time limit of {time_limit} s"
        raise ProgramError(f"the program was still running at {limit}") from None
    if status:
        raise ProgramError(f"the program exited with status {status}")


def _check_comments(files: Sequence[Path]) -> None:
    """Only a file that may be at fault is worth fetching clang for."""
    if suspects := [file for file in files if _MAY_SWALLOW_A_LINE.search(file.read_bytes())]:
        try:
            hls.check_comments(suspects, tools.LLVM.program("clang"))
        except hls.HlsError as error:
            raise SourceError(str(error)) from None


def _gcc(*arguments: str | Path) -> str:
    try:
        return toolchain.gcc(*arguments)
    except ToolError as error:
        raise SourceError(str(error).partition("\n")[2] or str(error)) from None
