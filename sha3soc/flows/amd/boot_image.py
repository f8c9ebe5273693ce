"""BOOT.BIN: the boot loader, the bitstream and a program, joined by bootgen."""

import shutil
from pathlib import Path

from ...errors import Sha3socError
from ...toolchain import builds, outputs, process, progress, tools
from . import suite

NAME = "BOOT.BIN"

_ELF = b"\x7fELF\x01"
_BIT = bytes.fromhex("00090ff00ff00ff00ff000")


def write(folder: Path, program: Path | None, fsbl: Path | None, *, force: bool) -> None:
    """Into the folder of a bitstream, whose benchmark and .xsa are the defaults."""

    def product(name: str) -> Path:
        if not (folder / name).is_file():
            remedy = "`sha3soc bitstream --driver firmware` writes it"
            raise Sha3socError(f"{folder} has no {name}; {remedy}")
        return folder / name

    bitstream, program = product("sha3soc.bit"), program or product("benchmark.elf")
    if not fsbl and not (folder / "sha3soc.xsa").is_file():
        raise Sha3socError(
            f"{folder} has no sha3soc.xsa to build a boot loader from, since only Vivado writes "
            "one; name your board's boot loader with --fsbl"
        )
    parts = (fsbl or boot_loader(folder / "sha3soc.xsa"), bitstream, program)
    outputs.write(folder / NAME, build(*parts), inputs=parts, force=force)
    progress.note(f"Copy {folder / NAME} to an SD card with a FAT32 partition")


def boot_loader(platform: Path) -> Path:
    """AMD's FSBL, which sets up the clocks, DDR and pins as that .xsa describes them."""
    xsct = suite.XSCT.require()
    product = "fsbl/executable.elf"

    def make(folder: Path) -> None:
        shutil.copy(platform, folder / "sha3soc.xsa")
        shutil.copy(suite.SCRIPTS_DIR / "fsbl.tcl", folder)
        suite.XSCT.run_script(folder, "fsbl.tcl", [product])

    return suite.project("fsbl", [platform, str(xsct)], make, "Building the boot loader") / product


def build(fsbl: Path, bitstream: Path, program: Path) -> Path:
    _require_kind(fsbl, _ELF, "a 32-bit ELF file")
    _require_kind(bitstream, _BIT, "a bitstream")
    _require_kind(program, _ELF, "a 32-bit ELF file")
    bootgen = suite.BOOTGEN.find() or tools.BOOTGEN.prefix() / "usr" / "bin" / "bootgen"
    parts = {
        "boot.bif": suite.SCRIPTS_DIR / "boot.bif",
        "fsbl.elf": fsbl,
        "sha3soc.bit": bitstream,
        "program.elf": program,
    }

    def make(folder: Path) -> None:
        for name, path in parts.items():
            shutil.copy(path, folder / name)
        process.run(bootgen, "-arch", "zynq", "-image", "boot.bif", "-o", NAME, cwd=folder)

    return builds.cached("boot", [*parts.values(), str(bootgen)], make, "Running bootgen") / NAME


def _require_kind(path: Path, magic: bytes, kind: str) -> None:
    with path.open("rb") as file:
        if file.read(len(magic)) != magic:
            raise Sha3socError(f"{path} is not {kind}")
