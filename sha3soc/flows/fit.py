"""The whole SoC under Yosys, held against what a chip has room for."""

import json
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, astuple, dataclass
from pathlib import Path

from ..common.catalogue import Core
from ..errors import Sha3socError
from ..results.records import RESOURCES, Area
from ..toolchain import builds, tools
from . import cores as core_flow
from . import soc, synthesis
from .cells import area


@dataclass(frozen=True)
class Chip:
    family: str  # One of `synthesis.DEVICES`.
    room: Area
    nextpnr_size: str | None = None


CHIPS = {
    "xc7z007s": Chip("xc7", Area(14_400, 28_800, 100, 66)),
    "xc7z010": Chip("xc7", Area(17_600, 35_200, 120, 80)),
    "xc7z020": Chip("xc7", Area(53_200, 106_400, 280, 220)),
    "lfe5u-25f": Chip("ecp5", Area(24_288, 24_288, 56, 28), "25k"),
    "lfe5u-45f": Chip("ecp5", Area(43_848, 43_848, 108, 72), "45k"),
    "lfe5u-85f": Chip("ecp5", Area(83_640, 83_640, 208, 156), "85k"),
}
USUAL_CHIPS = {"xc7": "xc7z020", "ecp5": "lfe5u-85f"}

# The cores go through the same front end as when they are measured alone.
_SCRIPT = """
read_verilog {cores}
read_slang --top {top} {glue}
{command} -top {top}
check -assert
delete t:$scopeinfo
tee -o cells.json stat -json
{export}
"""


class NoRoomError(Sha3socError):
    """The design is larger than the chip."""


@dataclass(frozen=True)
class Fit:
    cores: Mapping[str, Area]  # Each alone, by its top.
    soc: Area
    folder: Path


def synthesise(cores: Sequence[Core], chip: str, top: Callable[[], Path] | None = None) -> Fit:
    """Raises `NoRoomError`, before the long run if the cores alone are too large.

    `top` synthesises a design around the SoC in its place, and gives the folder of its cells.json.
    """
    family = CHIPS[chip].family
    soc.slots_source(cores)  # Refuses more cores than there are slots.
    alone = {core.top: _core_area(core, family) for core in cores}
    together = Area(*map(sum, zip(*map(astuple, alone.values()), strict=True)))
    _require_room("these cores alone need", together, chip, alone)

    folder = top() if top else _synthesise_soc(cores, family)
    counts = json.loads((folder / "cells.json").read_text())["design"]["num_cells_by_type"]
    whole = area(counts, synthesis.DEVICES[family].costs)
    _require_room("the SoC with these cores needs", whole, chip, alone)
    return Fit(alone, whole, folder)


def _core_area(core: Core, family: str) -> Area:
    options = core.yosys_options.get(family, ())
    return synthesis.synthesise(core_flow.core_verilog(core), core.top, family, options).area


def _synthesise_soc(cores: Sequence[Core], family: str) -> Path:
    glue = [*soc.glue_sources(), soc.slots_source(cores)]
    verilog = [core_flow.core_verilog(core) for core in cores]
    script = _SCRIPT.format(
        cores=" ".join(path.name for path in verilog),
        glue=" ".join(path.name for path in glue),
        top=soc.TOP,
        command=synthesis.DEVICES[family].command,
        export="write_json netlist.json" if family == "ecp5" else f"json -o netlist.json {soc.TOP}",
    )

    def make(folder: Path) -> None:
        for source in (*glue, *verilog):
            shutil.copy(source, folder)
        tools.YOSYS.run("yosys", "-q", "-p", script, cwd=folder)

    inputs = [*glue, *verilog, script, tools.YOSYS]
    return builds.cached(f"fit-{family}", inputs, make, f"Synthesising the whole SoC for {family}")


def _require_room(subject: str, needed: Area, chip: str, alone: Mapping[str, Area]) -> None:
    room = asdict(CHIPS[chip].room)
    short = {name: count for name, count in asdict(needed).items() if count > room[name]}
    if not short:
        return
    lines = [f"no room in the {chip}, by Yosys's count:"]
    for name, count in short.items():
        shares = ", ".join(f"{top} {asdict(each)[name]:,}" for top, each in alone.items())
        lines.append(f"{subject} {count:,} {RESOURCES[name]}, and it has {room[name]:,} ({shares})")
    raise NoRoomError("\n  ".join([*lines, "leave some cores out, or build several SoCs"]))
