"""Builds programs with ML-KEM, ML-DSA and SLH-DSA: firmware/pq, and the two libraries."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ..errors import SourceError, ToolError
from ..toolchain import builds, tools
from . import firmware

GLUE_DIR = firmware.FIRMWARE_DIR / "pq"
# The libraries' own options for hashing one message at a time, and none that they do not use.
ONE_AT_A_TIME = ("MLK_CONFIG_SERIAL_FIPS202_ONLY", "MLD_CONFIG_SERIAL_FIPS202_ONLY")

_UNITS = ("ml_kem/mlkem/mlkem_native_bcm.c", "ml_dsa/mldsa/mldsa_native_bcm.c")


def build(
    sources: Sequence[Path],
    defines: Iterable[str] = (),
    host: str = firmware.HOSTS[0],
    include_dirs: Iterable[Path] = (),
    stack: int = firmware.STACK_BYTES,
) -> Path:
    """As `firmware.build`. Macros whose names begin with MLK_ or MLD_ reach the libraries too."""
    defines, units = list(defines), [tools.PQ_LIBRARIES.prefix() / name for name in _UNITS]
    objects = _objects(units, [name for name in defines if name.startswith(("MLK_", "MLD_"))], host)
    folders = [*include_dirs, GLUE_DIR, *(unit.parent for unit in units)]
    return firmware.build([*sources, *objects], defines, host, folders, stack)


def _objects(units: Sequence[Path], defines: Sequence[str], host: str) -> list[Path]:
    options = [*firmware.library_options(host), f"-I{GLUE_DIR}", *(f"-D{name}" for name in defines)]

    def make(folder: Path) -> None:
        try:
            tools.LLVM.run("clang", *options, "-c", *units, *GLUE_DIR.glob("*.c"), cwd=folder)
        except ToolError as error:  # The libraries refuse options that do not go together.
            raise SourceError(str(error)) from None

    inputs = [Path(__file__), GLUE_DIR, options, repr(tools.PQ_LIBRARIES)]
    folder = builds.cached("post-quantum", inputs, make, "Compiling the post-quantum schemes")
    return sorted(folder.glob("*.o"))
