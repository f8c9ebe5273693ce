"""From the register description and a set of cores to the SoC's RTL, header and simulation."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

import jinja2
from peakrdl_cheader.c_standards import CStandard
from peakrdl_cheader.exporter import CHeaderExporter
from peakrdl_regblock import RegblockExporter
from peakrdl_regblock.cpuif.axi4lite import AXI4Lite_Cpuif_flattened
from peakrdl_regblock.udps import ALL_UDPS
from systemrdl.compiler import RDLCompiler
from systemrdl.node import AddrmapNode, RegNode

from ..common.catalogue import ALGORITHMS, FEATURES, Core
from ..errors import Sha3socError
from ..toolchain import builds, paths
from . import cores as core_flow
from . import verilator

TOP = "sha3soc"
RTL_DIR = paths.ROOT / "soc" / "rtl"
BOARD_DIR = paths.ROOT / "soc" / "board"
LINT_WAIVERS = RTL_DIR / "lint.vlt"

_DESCRIPTION = paths.ROOT / "soc" / "registers" / "sha3soc.rdl"
_PROFILE_CODES = {"compact": 1, "fast": 2}


def register_map() -> AddrmapNode:
    compiler = RDLCompiler()
    for udp in ALL_UDPS:
        compiler.register_udp(udp)
    compiler.compile_file(str(_DESCRIPTION))
    return compiler.elaborate().top


def register_header() -> Path:
    """sha3soc_regs.h, which includes nothing but stdint.h."""
    return _generated_registers() / "sha3soc_regs.h"


def glue_sources() -> list[Path]:
    """The RTL that is the same in every build, packages first."""
    generated = _generated_registers()
    return [
        generated / "sha3soc_regs_pkg.sv",
        generated / "sha3soc_regs.sv",
        *sorted(RTL_DIR.glob("*.sv")),
        RTL_DIR / f"{TOP}.v",
    ]


def slots_source(cores: Sequence[Core]) -> Path:
    """The module that puts each core into a slot, in the order given."""
    name = "sha3soc_slots.sv"
    template = RTL_DIR / f"{name}.j2"

    def make(folder: Path) -> None:
        text = render(template, cores=cores, directory=_directory(cores))
        (folder / name).write_text(text, encoding="utf-8")

    inputs = [Path(__file__), template, _DESCRIPTION, list(cores), _services(cores)]
    return builds.cached("slots", inputs, make, "Generating the SoC's slots") / name


def rtl_sources(cores: Sequence[Core]) -> list[Path]:
    """Everything that a simulator or a synthesis tool needs for `TOP` with these cores."""
    return [
        *glue_sources(),
        slots_source(cores),
        *map(core_flow.core_verilog, dict.fromkeys(cores)),
    ]


def fabric_library(rtl: Sequence[Path], *, acp: bool = False) -> Path:
    """That RTL, Verilated into the shared library that the virtual board loads."""
    sources = [LINT_WAIVERS, BOARD_DIR / "fabric.vlt", *rtl, BOARD_DIR / "fabric.cpp"]
    header = register_header()
    # A core's Verilog may come from another compiler, whose style is no reason to stop.
    options = ["-Wno-fatal", f"-GACP={acp:d}"]

    def make(folder: Path) -> None:
        verilator.shared_library(folder, TOP, sources, options, [f"-I{header.parent}"])

    inputs = [Path(__file__), *sources, BOARD_DIR / "hp_port.h", header, *verilator.RECIPE]
    return builds.cached("fabric", [*inputs, acp], make, "Verilating the SoC") / f"lib{TOP}.so"


def render(template: Path, **values: object) -> str:
    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    return environment.from_string(template.read_text(encoding="utf-8")).render(values)


def _generated_registers() -> Path:
    def make(folder: Path) -> None:
        registers = register_map()
        RegblockExporter().export(
            registers,
            str(folder),
            cpuif_cls=AXI4Lite_Cpuif_flattened,
            module_name="sha3soc_regs",
            package_name="sha3soc_regs_pkg",
            default_reset_activelow=True,
            retime_external_reg=True,
            retime_read_response=True,
        )
        # Later standards would bring in assert.h, which freestanding C lacks.
        CHeaderExporter().export(registers, str(folder / "sha3soc_regs.h"), std=CStandard.gnu99)

    inputs = [Path(__file__), _DESCRIPTION, version("peakrdl-regblock"), version("peakrdl-cheader")]
    return builds.cached("registers", inputs, make, "Generating the SoC's registers")


def _services(cores: Sequence[Core]) -> list[dict[str, int]]:
    return [
        {"algorithm": algorithm.id, "slot": slot, "valid": 1}
        for slot, core in enumerate(cores)
        for algorithm in ALGORITHMS.values()
        if core in algorithm.cores
    ]


def _directory(cores: Sequence[Core]) -> dict[int, int]:
    """The words of DIRECTORY by their offset in it."""
    if not cores:
        raise Sha3socError("the SoC needs at least one core")
    slots = [
        {"profile": _PROFILE_CODES[c.profile], "stream_bytes": c.beat_bytes, "version": c.version}
        | {feature: feature in c.features for feature in FEATURES}
        for c in cores
    ]
    return _table("SLOT", slots) | _table("SERVICE", _services(cores))


def _table(name: str, entries: Sequence[Mapping[str, int]]) -> dict[int, int]:
    array = register_map().find_by_path(f"DIRECTORY.{name}")
    assert isinstance(array, RegNode)
    if len(entries) > array.n_elements:
        raise Sha3socError(
            f"these cores need {len(entries)} {name} entries in the SoC's directory, "
            f"which has {array.n_elements}; build them into several SoCs"
        )
    fields = array.fields()
    return {
        array.raw_address_offset + index * array.size: sum(e[f.inst_name] << f.lsb for f in fields)
        for index, e in enumerate(entries)
    }
