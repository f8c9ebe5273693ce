"""The software hashes as a C library for this machine: static, shared, headers and pkg-config."""

import os
import shlex
import shutil
from importlib.metadata import version
from pathlib import Path

from ..common import c_header
from ..toolchain import builds, host_compiler, outputs, paths, process, progress

NAME = "sha3soc-sw"
SOURCE_DIRS = (paths.ROOT / "common", paths.ROOT / "sw-ref" / "c")

_EXPORTS = SOURCE_DIRS[1] / "exports.map"
_ABI = 0  # Raise it when a public function or structure changes.
_OPTIONS = ("-std=c11", "-O3", "-fPIC", "-fno-semantic-interposition")


def sources() -> list[Path]:
    return sorted(path for folder in SOURCE_DIRS for path in folder.glob("*.[cS]"))


def install(prefix: Path, *, plain: bool, force: bool) -> None:
    contents = {name: build(plain=plain) / name for name in ("include", "lib")}
    outputs.write_folder(prefix, contents, force=force, back_up=True)
    progress.note(f"Put {prefix / 'lib' / 'pkgconfig'} on PKG_CONFIG_PATH")


def build(*, plain: bool = False) -> Path:
    """A prefix with include/ and lib/. It can be copied anywhere."""
    compiler = [
        *host_compiler.command(),
        *_OPTIONS,
        *shlex.split(os.environ.get("CFLAGS", "")),
        *(["-DSHA3SOC_SW_PLAIN"] if plain else []),
    ]

    def make(prefix: Path) -> None:
        include, lib, objects = prefix / "include" / "sha3soc", prefix / "lib", prefix / "objects"
        _install_headers(include)
        (lib / "pkgconfig").mkdir(parents=True)
        (lib / "pkgconfig" / f"{NAME}.pc").write_text(_pkg_config())
        objects.mkdir()
        files = [*sources(), *c_header.copy_added_software(objects)]
        process.run(*compiler, f"-I{include}", f"-I{SOURCE_DIRS[1]}", "-c", *files, cwd=objects)
        _link(sorted(objects.glob("*.o")), compiler, lib)
        shutil.rmtree(objects)

    inputs = [Path(__file__), *SOURCE_DIRS, *c_header.inputs(), *compiler]
    return builds.cached("library", inputs, make, "Compiling the software hashes")


def _install_headers(folder: Path) -> None:
    c_header.write_header(folder)
    for place in SOURCE_DIRS:
        for header in place.glob("sha3soc_*.h"):
            shutil.copy(header, folder)


def _link(objects: list[Path], compiler: list[str], lib: Path) -> None:
    soname = f"lib{NAME}.so.{_ABI}"
    process.run("ar", "rcs", lib / f"lib{NAME}.a", *objects)
    shared = ["-shared", f"-Wl,-soname,{soname}", f"-Wl,--version-script={_EXPORTS}"]
    process.run(*compiler, *shared, *objects, "-o", lib / soname)
    (lib / f"lib{NAME}.so").symlink_to(soname)


def _pkg_config() -> str:
    return f"""\
prefix=${{pcfiledir}}/../..

Name: {NAME}
Description: SHA-3, the 14 second-round candidates and SHA-2, in freestanding C
Version: {version("sha3soc")}
Cflags: -I${{prefix}}/include/sha3soc
Libs: -L${{prefix}}/lib -l{NAME}
"""
