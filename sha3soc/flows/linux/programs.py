"""Cross-compiles the module and the board's programs."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from ...toolchain import builds
from . import layer, toolchain
from .kernel import Kernel

FLAGS = ("-O2", "-Wall", "-Wextra", "-Werror", "-mcpu=cortex-a9", "-mfpu=neon")
_STATIC = ("-static", "-s")  # The image has no C library.
TABLES = ("sha3soc_algorithm.c", "sha3soc_function.c")  # Every program is linked with these.


def module(kernel: Kernel, sources: Path, target: str = "sha3soc.ko") -> Path:
    """Builds a folder like `layer.module_sources()`, with extra warnings and all as errors."""

    def make(folder: Path) -> None:
        shutil.copytree(sources, folder, dirs_exist_ok=True)
        # KASAN pads every local variable, so the limit on stack frames says nothing there.
        flags = "-Werror -Wno-frame-larger-than" if kernel.variant == "kasan" else "-Werror"
        kernel.make(f"M={folder}", "W=1", f"KCFLAGS={flags}", target)

    inputs = [Path(__file__), sources, kernel, target]
    return builds.cached("module", inputs, make, "Compiling the module") / target


def tool() -> Path:
    """sha3soc-sum, through the Makefile that the layer's recipe uses."""
    sources = layer.tool_sources()

    def make(folder: Path) -> None:
        shutil.copytree(sources, folder, dirs_exist_ok=True)
        toolchain.make(folder, f"CFLAGS={' '.join(FLAGS)}", f"LDFLAGS={' '.join(_STATIC)}")

    inputs = [Path(__file__), sources, toolchain.identity()]
    return builds.cached("tool", inputs, make, "Compiling sha3soc-sum") / "sha3soc-sum"


def program(sources: Sequence[Path], options: Sequence[str] = ()) -> Path:
    """A program named after its first source, with the tool's device.h and the catalogue."""
    tool_dir = layer.tool_sources()
    name = sources[0].stem
    flags = [*FLAGS, "-D_GNU_SOURCE", f"-I{tool_dir}", f"-I{tool_dir / 'lib'}", *options]
    library = (tool_dir / "device.c", *(tool_dir / "lib" / table for table in TABLES))

    def make(folder: Path) -> None:
        toolchain.gcc(*flags, *sources, *library, *_STATIC, "-o", folder / name)

    # The preprocessed text stands for the headers too.
    inputs = [Path(__file__), toolchain.gcc(*flags, "-E", *sources), *library, toolchain.identity()]
    return builds.cached(f"linux-{name}", inputs, make, f"Compiling {sources[0].name}") / name
