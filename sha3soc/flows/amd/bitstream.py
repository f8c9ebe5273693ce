"""The SoC in a block design, through Vivado to a bitstream that meets its timing."""

import shutil
from pathlib import Path

from ...errors import CheckError
from ...results.records import SOC, VendorFigures
from ...toolchain import outputs, progress, revision
from .. import fit, hwh
from ..bitstream import products
from ..bitstream.design import Design
from ..board import DDR_BYTES, DEFAULT_SETTINGS
from . import ip, reports, results, suite

_FROM_SCRIPT = [name for name in products.OF_VIVADO if name != products.PYNQ_PLATFORM]
_CLOCK = "clk_fpga_0"


def write(folder: Path, design: Design, *, force: bool) -> tuple[list[VendorFigures], list[str]]:
    """Its products, and what the driver needs. Gives Vivado's figures and Vitis's misses."""
    design.check_folder(folder, products.OF_VIVADO, force=force)
    project, misses = _implement(design)
    timing = reports.timing(project / "timing.rpt", _CLOCK)
    found = _results(design, timing, project)
    for result in found:
        results.save(result)
    if faults := timing.faults(design.clock.period_ns):
        raise CheckError(
            f"the design does not meet timing at {design.clock.mhz:g} MHz: {', '.join(faults)}; "
            f"see {project / 'timing.rpt'}"
        )

    contents: dict[str, outputs.Content] = {name: project / name for name in _FROM_SCRIPT}
    if design.driver == "pynq":
        contents[products.PYNQ_PLATFORM] = contents.pop(products.PLATFORM)
    outputs.write_folder(folder, contents | design.driver_files(), force=force)
    progress.note(f"The bitstream is in {folder}, and Vivado's project in {project / 'project'}")
    return found, misses


def _implement(design: Design) -> tuple[Path, list[str]]:
    board = suite.BOARDS[design.board]
    vivado = suite.VIVADO.require()
    if design.compiler == "vitis":
        suite.VITIS_HLS.require()
    fit.synthesise(design.cores, board.chip)

    repository, misses = ip.package(
        design.cores, design.compiler, board.part, design.clock, acp=design.acp
    )
    instances = [hwh.INSTANCE, *(f"slot{slot}" for slot in range(len(design.cores)))]
    settings = {
        "part": board.part,
        "clock_mhz": f"{design.clock.hz / 1e6:.9g}",
        "ddr_bytes": f"{DDR_BYTES:#010x}",
        "dma_port": "ACP" if design.acp else "HP0",
        "instances": " ".join(instances),
        "soc_vlnv": hwh.VLNV,
        "soc_address": f"{DEFAULT_SETTINGS.address:#010x}",
        "controller_address": f"{hwh.CONTROLLER_ADDRESS:#010x}" if design.has_controller else "",
    }
    areas = [f"{instance}.rpt" for instance in instances]

    def make(folder: Path) -> None:
        shutil.copytree(repository, folder / "ip_repo")
        shutil.copy(suite.SCRIPTS_DIR / "boards" / f"{design.board}.tcl", folder / "board.tcl")
        for name in ("bitstream.tcl", "block_design.tcl", "sha3soc.xdc"):
            shutil.copy(suite.SCRIPTS_DIR / name, folder)
        suite.write_settings(folder, settings)
        suite.VIVADO.run_script(folder, "bitstream.tcl", [*_FROM_SCRIPT, *areas])

    inputs = [repository, design.board, settings, str(vivado)]
    return suite.project(f"vivado-{design.board}", inputs, make, "Running Vivado"), misses


def _results(design: Design, timing: reports.Timing, project: Path) -> list[VendorFigures]:
    commit = revision.current()

    def result(
        name: str, instance: str, tops: tuple[str, ...], period: float | None
    ) -> VendorFigures:
        part, area = suite.BOARDS[design.board].part, reports.area(project / f"{instance}.rpt")
        return VendorFigures(
            "vivado", timing.version, design.compiler, part, name, tops, area, period, commit
        )

    tops = tuple(core.top for core in design.cores)
    shortest = round(timing.period_ns - timing.slacks_ns["setup"], 3)
    return [
        *(result(top, f"slot{slot}", (top,), None) for slot, top in enumerate(tops)),
        result(SOC, hwh.INSTANCE, tops, shortest),
    ]
