"""The router for the xc7z020: where it is, and what its log says when it fails."""

import os
import re
import shutil
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...errors import ToolError
from ...toolchain import process, tools

CHIP = "xc7z020"

_PROGRAM = "nextpnr-himbaechel-xilinx"
_LEAST_VERSION = (0, 11)


class Router(NamedTuple):
    command: Sequence[str | Path]
    environment: dict[str, str]
    version: str


@cache
def router() -> Router:
    """The user's own if SHA3SOC_NEXTPNR names one, which must then find its chip database."""
    command: list[str | Path]
    if own := os.environ.get("SHA3SOC_NEXTPNR"):
        if not (found := shutil.which(own)):
            raise ToolError(f"SHA3SOC_NEXTPNR is {own}, which is not a program")
        command, environment = [Path(found).absolute()], {}
    else:
        root = tools.ROUTER.prefix() / "usr"
        database = root / "share" / "nextpnr" / "himbaechel" / "xilinx" / f"chipdb-{CHIP}.bin"
        command = [*tools.ROUTER.command(_PROGRAM), "--chipdb", database]
        environment = {"PYTHONHOME": str(root)}
    banner = process.run(*command, "--version", env=environment)
    version = re.search(r"Version (?:nextpnr-)?((\d+)\.(\d+)[^)]*)\)", banner)
    if not version or (int(version[2]), int(version[3])) < _LEAST_VERSION:
        least = ".".join(map(str, _LEAST_VERSION))
        raise ToolError(f"routing needs {_PROGRAM} {least} or later, and this is: {banner.strip()}")
    return Router(command, environment, f"nextpnr {version[1]}")


def error(log: str) -> str | None:
    found = re.search(r"^ERROR: (.*)", log, re.MULTILINE)
    return found[1] if found else None


def with_congestion(cause: str, log: str) -> str:
    wires = int((re.findall(r"overused=(\d+)", log) or [0])[-1])
    return f"{cause}, and {wires:,} wires are still wanted by several nets" if wires else cause
