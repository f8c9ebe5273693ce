"""The C compiler for this machine, which may be a Zynq."""

import os
import platform
import re
from pathlib import Path

_CPU_INFO = Path("/proc/cpuinfo")


def command() -> list[str]:
    """armhf's compilers leave NEON off, and with it its code and the wiping of its registers."""
    compiler = os.environ.get("CC", "cc")
    return [compiler, "-march=armv7-a", "-mfpu=neon"] if _has_neon() else [compiler]


def _has_neon() -> bool:
    if platform.machine() != "armv7l":
        return False
    return bool(re.search(r"(?m)^Features\s*:.*\bneon\b", _CPU_INFO.read_text()))
