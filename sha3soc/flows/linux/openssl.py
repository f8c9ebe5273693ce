"""Cross-compiles the OpenSSL provider, and programs that use Debian's libcrypto."""

import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from ...toolchain import builds, tools
from . import layer, toolchain
from .kernel import BOARD_DIR
from .programs import FLAGS

LIBRARY = "libssl3"  # Debian's package. An image that has it gets the provider too.

_MULTIARCH = "arm-linux-gnueabihf"


def provider_files() -> dict[str, Path]:
    """By their paths on the board, as the Makefile that the layer's recipe uses installs them."""
    sources = layer.provider_sources()

    def make(folder: Path) -> None:
        compiling, linking = _options()
        toolchain.make(
            shutil.copytree(sources, folder / "build"),
            *("install", "DESTDIR=../root", f"modulesdir=/usr/lib/{_MULTIARCH}/ossl-modules"),
            *(f"CFLAGS={shlex.join(compiling)}", f"LDFLAGS={shlex.join(linking)}"),
        )

    inputs = [Path(__file__), sources, FLAGS, tools.OPENSSL, toolchain.identity()]
    root = builds.cached("provider", inputs, make, "Compiling the OpenSSL provider") / "root"
    return {str(path.relative_to(root)): path for path in root.rglob("*") if path.is_file()}


def program(sources: Sequence[Path]) -> Path:
    """Named after its first source, with the tool's headers. It needs an image with `LIBRARY`."""
    tool_dir, name = layer.tool_sources(), sources[0].stem
    compiling, linking = _options()
    flags = [*compiling, "-D_GNU_SOURCE", f"-I{tool_dir}", f"-I{tool_dir / 'lib'}"]

    def make(folder: Path) -> None:
        toolchain.gcc(*flags, *sources, *linking, "-lcrypto", "-o", folder / name)

    inputs = [Path(__file__), *sources, tool_dir, FLAGS, tools.OPENSSL, toolchain.identity()]
    return builds.cached(f"linux-{name}", inputs, make, f"Compiling {sources[0].name}") / name


def benchmark() -> Path:
    """It prints the log of `sha3soc-sum --bench`, with OpenSSL's own code as the software."""
    tool_dir = layer.tool_sources()
    parts = ("host.c", "lib/suite.c", "lib/tally.c", "lib/sha3soc_algorithm.c")
    return program([BOARD_DIR / "evp-bench.c", *(tool_dir / part for part in parts)])


def _options() -> tuple[list[str], list[str]]:
    """For compiling, and for linking. The cross compiler's own C library is only static."""
    root = tools.OPENSSL.prefix()
    include = root / "usr" / "include"
    headers = [f"-idirafter{folder}" for folder in (include, include / _MULTIARCH)]
    libraries = [f"{root / folder / _MULTIARCH}" for folder in ("usr/lib", "lib")]
    linking = [f"-Wl,--sysroot={root}", f"-L{libraries[0]}", f"-Wl,-rpath-link={libraries[1]}"]
    return [*FLAGS, *headers], [*linking, "-static-libgcc", "-s"]
