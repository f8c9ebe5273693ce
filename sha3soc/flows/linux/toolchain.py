"""The cross compiler for the kernel, the module and the board's programs."""

import os
import platform
from collections.abc import Mapping
from pathlib import Path

from ...errors import ToolError
from ...toolchain import process, tools

_TRIPLET = "arm-linux-gnueabihf"
_LEAST_GLIBC = (2, 36)  # That of Debian 12, whose compiler this is.


def identity() -> str:
    """For the key of whatever it builds."""
    return gcc("--version")


def gcc(*arguments: str | Path) -> str:
    _, compiler, environment = _locate()
    return process.run(compiler, *arguments, env=environment)


def make(folder: Path, *arguments: str | Path, env: Mapping[str, str] | None = None) -> str:
    """Runs make with the cross compiler as CC."""
    _, compiler, environment = _locate()
    return process.run(
        *("make", "--silent", f"--jobs={len(os.sched_getaffinity(0))}", "-C", folder),
        *(f"CC={compiler}", *arguments),
        env={"MAKEFLAGS": "", **environment, **(env or {})},  # Not those of a make above this.
    )


def kbuild(source: Path, output: Path, *arguments: str | Path) -> str:
    """Runs the kernel's make."""
    prefix, _, _ = _locate()
    environment = {
        **tools.KBUILD.environment(),
        "M4": str(tools.KBUILD.program("m4")),
        "KBUILD_BUILD_USER": "sha3soc",
        "KBUILD_BUILD_HOST": "sha3soc",
    }
    return make(
        source, f"O={output}", "ARCH=arm", f"CROSS_COMPILE={prefix}", *arguments, env=environment
    )


def _locate() -> tuple[str, str, dict[str, str]]:
    """The tools' common prefix, the compiler, and the variables that they need."""
    if prefix := os.environ.get("CROSS_COMPILE"):
        return prefix, f"{prefix}gcc", {}
    _, glibc = platform.libc_ver()
    if glibc and tuple(map(int, glibc.split(".")[:2])) < _LEAST_GLIBC:
        raise ToolError(
            f"the cross compiler needs glibc 2.36, as in Debian 12 or Ubuntu 24.04, and this "
            f"system has {glibc}; name your own in CROSS_COMPILE, or use the Containerfile"
        )
    usr = tools.ARM_GCC.prefix() / "usr"
    prefix = f"{usr}/bin/{_TRIPLET}-"
    libraries = {"LD_LIBRARY_PATH": str(usr / "lib" / "x86_64-linux-gnu")}
    return prefix, f"{prefix}gcc-{tools.ARM_GCC.version}", libraries
