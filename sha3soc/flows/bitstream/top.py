"""The SoC around the PS7 cell, synthesised into the netlist that nextpnr routes."""

import json
import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ...common.catalogue import Core
from ...toolchain import builds, paths, tools
from .. import board, fit, hwh, soc, synthesis
from .. import cores as core_flow
from ..routing import harness, zynq
from . import primitives

TOP = "sha3soc_zynq"
RTL_DIR = paths.ROOT / "soc" / "zynq"

# nextpnr times no path through a DSP block, and loses a shift register's first content.
_SYNTHESIS = f"{synthesis.DEVICES['xc7'].command} -nodsp -nosrl"
# The module gets the name of the router's harness, whose place it takes.
_SCRIPT = """
read_verilog -lib +/xilinx/cells_xtra.v +/xilinx/cells_sim.v
delete =* =PS7 =BUFG %u %d
{read}
{synthesis} -top {top}
check -assert
delete t:$scopeinfo
rename {top} {harness}
hierarchy -top {harness} -purge_lib
write_json design.json
delete t:PS7 t:BUFG
tee -o cells.json stat -json
"""


def sources() -> list[Path]:
    return sorted(RTL_DIR.glob("*.sv"))


def parameters(*, acp: bool, has_controller: bool) -> dict[str, int]:
    return {
        "ACP": int(acp),
        "SOC_ADDRESS": board.DEFAULT_SETTINGS.address,
        "CONTROLLER_ADDRESS": hwh.CONTROLLER_ADDRESS if has_controller else 0,
    }


def netlist(cores: Sequence[Core], *, acp: bool, has_controller: bool) -> fit.Fit:
    """Its folder has design.json, for `zynq.route`. Raises `NoRoomError` as `fit` does."""
    settings = parameters(acp=acp, has_controller=has_controller)
    return fit.synthesise(cores, zynq.CHIP, partial(_with_cores, cores, settings))


def synthesise(top: str, read: str, files: Sequence[Path]) -> Path:
    """Any design around a PS7. `read` is Yosys's commands, which name the files without folders."""
    script = _SCRIPT.format(read=read, synthesis=_SYNTHESIS, top=top, harness=harness.TOP)

    def make(folder: Path) -> None:
        for source in files:
            shutil.copy(source, folder)
        tools.YOSYS.run("yosys", "-q", "-p", script, cwd=folder)
        design = json.loads((folder / "design.json").read_bytes())
        module = design["modules"][harness.TOP]
        harness.widen_single_ports(module["cells"].values())
        module["cells"] = primitives.faithful(module)
        (folder / "design.json").write_text(json.dumps(design), encoding="utf-8")

    inputs = [*files, script, Path(primitives.__file__), tools.YOSYS]
    return builds.cached(f"top-{top}", inputs, make, "Synthesising the whole fabric")


def _with_cores(cores: Sequence[Core], settings: dict[str, int]) -> Path:
    """They go through the same front end as when they are measured alone."""
    verilog = [core_flow.core_verilog(core) for core in cores]
    glue = [*soc.glue_sources(), soc.slots_source(cores), *sources()]
    options = (f"-G{name}={value}" for name, value in settings.items())
    read = (
        f"read_verilog {' '.join(path.name for path in verilog)}\n"
        f"read_slang --top {TOP} {' '.join([*options, *(path.name for path in glue)])}"
    )
    return synthesise(TOP, read, [*verilog, *glue])
