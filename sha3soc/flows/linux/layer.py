"""Gathers the module, the tool and the provider into a layer, which builds outside the project."""

import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path

from systemrdl.node import RegNode

from ...common import c_header
from ...toolchain import builds, outputs, paths
from .. import board, checks, soc

NAME = "meta-sha3soc"
DEVICE_TREE = "sha3soc.dtsi"
DRIVER_DIR = paths.ROOT / "linux-driver"

_COMMON = paths.ROOT / "common"
_LOOSE_FILES = (DEVICE_TREE, "sha3soc,sha3soc.yaml", "60-sha3soc.rules")
_LIBRARIES = (_COMMON, DRIVER_DIR / "module" / "uapi")
_TOOL_LIBRARIES = (*_LIBRARIES, paths.ROOT / "sw-ref" / "c", paths.ROOT / "firmware" / "benchmark")


def write(folder: Path, *, force: bool = False) -> None:
    sources = [module_sources(), tool_sources(), provider_sources()]
    sources += (DRIVER_DIR / name for name in _LOOSE_FILES)
    contents = {".": DRIVER_DIR / NAME} | {f"sources/{path.name}": path for path in sources}
    outputs.write_folder(folder, contents, force=force)


def device_tree(place: board.Settings) -> str:
    """The fragment, for a SoC at that address and interrupt, on that port and at that clock."""
    text = (DRIVER_DIR / DEVICE_TREE).read_text(encoding="utf-8")
    text = text.replace(f"{board.DEFAULT_SETTINGS.address:x}", f"{place.address:x}")
    interrupts = f"<0 {place.interrupt - 32} 4>;\t/* {place.interrupt}; level high */"
    text = re.sub(r"(?<=interrupts = ).*", interrupts, text)
    if place.clock:
        rate = (
            f"\t\tassigned-clocks = <&clkc 15>;\n\t\tassigned-clock-rates = <{place.clock.hz}>;\n"
        )
        text = re.sub(r"(?<=FCLK_CLK0 \*/\n)", rate, text)
    return text if place.acp else re.sub(r".*dma-coherent.*\n", "", text)


def module_sources() -> Path:
    """A folder for kbuild's M=."""

    def gather(folder: Path) -> None:
        sources = shutil.copytree(DRIVER_DIR / "module", folder / "module")
        _copy_c(_COMMON, sources / "common")
        c_header.write_header(sources / "common", checks.algorithms())
        (sources / "sha3soc_regs.h").write_text("\n".join(_register_header()), encoding="utf-8")

    inputs: list[object] = [Path(__file__), DRIVER_DIR / "module", _COMMON, soc.register_header()]
    inputs += c_header.inputs()
    return builds.cached("module-sources", inputs, gather, "Gathering the module") / "module"


def tool_sources() -> Path:
    """A folder for make."""
    return _with_libraries("tool", _TOOL_LIBRARIES, c_header.copy_added_software)


def provider_sources() -> Path:
    """A folder for make. It holds no hash in software."""
    return _with_libraries("provider", _LIBRARIES)


def _with_libraries(name: str, libraries: Sequence[Path], *more: Callable[[Path], object]) -> Path:
    stamp = f'#define VERSION "{version("sha3soc")}"\n'

    def gather(folder: Path) -> None:
        sources = shutil.copytree(DRIVER_DIR / name, folder / name)
        for library in libraries:
            _copy_c(library, sources / "lib")
        for add in (c_header.write_header, *more):
            add(sources / "lib")
        (sources / "lib" / "version.h").write_text(stamp, encoding="utf-8")

    inputs = [Path(__file__), DRIVER_DIR / name, *libraries, *c_header.inputs(), stamp]
    return builds.cached(f"{name}-sources", inputs, gather, f"Gathering the {name}") / name


def _copy_c(source: Path, target: Path) -> None:
    target.mkdir(exist_ok=True)
    for path in source.glob("*.[chS]"):
        shutil.copy(path, target)


def _register_header() -> Iterator[str]:
    """Offsets and masks, as the kernel writes them. PeakRDL's header needs the C library."""
    registers = soc.register_map()
    yield "/* SPDX-License-Identifier: GPL-2.0-only OR MIT */"
    yield "/* Generated from sha3soc.rdl. */"
    yield "#ifndef SHA3SOC_REGS_H\n#define SHA3SOC_REGS_H\n\n#include <linux/bits.h>\n"
    yield f"#define SHA3SOC_REG_BYTES {registers.size:#x}"
    for register in registers.descendants():
        if isinstance(register, RegNode):
            yield ""
            yield from (f"#define SHA3SOC_{macro}" for macro in _macros(register))
    yield "\n#endif\n"


def _macros(register: RegNode) -> Iterator[str]:
    name = register.get_path(hier_separator="_", empty_array_suffix="").partition("_")[2]
    offset = f"{register.raw_absolute_address:#05x}"
    if register.is_array:
        yield f"REG_{name}(i) ({offset} + {register.array_stride} * (i))"
        yield f"{name}_COUNT {register.n_elements}"
    else:
        yield f"REG_{name} {offset}"
    for field in register.fields():
        macro = f"{name}_{field.inst_name.upper()}"
        yield f"{macro} GENMASK({field.high}, {field.low})"
        if field.get_property("reset"):
            yield f"{macro}_RESET {field.get_property('reset'):#x}"
