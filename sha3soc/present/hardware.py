"""What `synth`, `explore`, `fit`, `bitstream` and the commands for AMD's tools print."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict, astuple
from pathlib import Path

from ..common.catalogue import find
from ..flows import cores as core_flow
from ..flows import fit
from ..flows.bitstream.open_tools import Built
from ..measure.exploration.points import Point
from ..measure.exploration.sweep import Sweep
from ..measure.figures import Fitted, Synthesised
from ..results.clock import ASSUMED_MHZ
from ..results.records import RESOURCES, SOC, CoreFigures, Route, VendorFigures
from ..toolchain import outputs, paths, progress, revision
from . import output
from .plots import area, drawing
from .table import Table, on
from .tables import cores


def show_core(found: Synthesised, *, as_json: bool) -> None:
    row, core = found.figures, found.figures.core
    verilog = core_flow.core_verilog(core)
    if not as_json:
        flags = " ".join(found.options) or "no extra options"
        title = f"{core.top} as {row.algorithm}, on {row.device} with {flags}\n{verilog}"
        path = [cores.critical_path(found.route)] if found.route else []
        output.show(cores.one_core(title, row), *path, cores.vendor(found.vendor))
        return
    output.print_json(
        {"source": str(core_flow.core_source(core)), "verilog": str(verilog), "top": core.top}
        | {"tool": "yosys", "yosys_options": found.options, **_figures(row)}
        | {"block_bits": find(row.algorithm).block_bits, "parts": row.parts and asdict(row.parts)}
        | {
            **_route(found.route),
            "stale": row.is_stale,
            "long_mbit_per_s_per_lut": row.long_mbit_per_s_per_lut,
        }
        | {"short_mbit_per_s_per_lut": row.short_mbit_per_s / row.area.luts}
        | {"vendor": list(map(_vendor, found.vendor))}
    )


def show_sweep(sweep: Sweep, *, as_json: bool) -> None:
    def settings(point: Point) -> dict[str, object]:
        return {"macros": point.macros, "yosys_options": point.options}

    if as_json:
        rows = {row: settings(point) | _figures(row) for row, point in sweep.built.items()}
        output.print_json(
            {"format": 1, "algorithm": sweep.algorithm.name, "top": sweep.core.top}
            | {"device": sweep.device, "clock_mhz": ASSUMED_MHZ}
            | {"front": [rows[row] for row in sweep.front], "best": sweep.best and rows[sweep.best]}
            | {"points": list(rows.values())}
            | {"failures": [settings(p) | {"reason": f.reason} for p, f in sweep.failures.items()]}
        )
        return
    if sweep.front:
        lines = [
            {"Point": sweep.built[row].label, **cores.area_cells(row.area)}
            | on("simulated", {"Cycles a block": row.cycles.per_block})
            | on("modelled", {"Logic, ns": row.logic_ns, "Clock, MHz": cores.clock_cell(row)})
            | on("modelled", {"Mbit/s": row.long_mbit_per_s})
            | on("modelled", {"Mbit/s a LUT": row.long_mbit_per_s_per_lut})
            for row in sweep.front
        ]
        title = f"{sweep.title}: the front of {len(sweep.built) + len(sweep.failures)} points"
        rule = f"The fastest within {sweep.budget}" if sweep.budget else "The most for each LUT"
        best = sweep.built[sweep.best].label if sweep.best else "none fits"
        output.show(Table(title, lines, note=cores.AT_THE_CLOCK), f"{rule}: {best}")
    # Points that differ only in Yosys's options mostly fail alike.
    for reason in dict.fromkeys(failure.reason for failure in sweep.failures.values()):
        labels = (p.label for p, failure in sweep.failures.items() if failure.reason == reason)
        print(f"\nFailed: {'; '.join(labels)}\n{textwrap.indent(reason, '    ')}")


def draw_sweep(sweep: Sweep, target: Path | None, *, force: bool) -> None:
    if sweep.built:
        path = target or paths.BUILD / f"explore-{sweep.core.top}-{sweep.device}.svg"
        outputs.write(
            path, drawing.picture(area.sweep_plot(sweep), path.suffix.lower()), force=force
        )
        progress.note(f"The plot is {path}")


def show_soc(found: Fitted, *, as_json: bool) -> None:
    soc, built, route, _ = found
    room = fit.CHIPS[soc.chip].room
    if as_json:
        alone = {top: asdict(each) for top, each in built.cores.items()}
        whole = {"device": soc.chip, **asdict(soc.area), "routed_mhz": soc.routed_mhz}
        whole |= {"stale": soc.is_stale, **_route(route)}
        output.print_json({**whole, "available": asdict(room), "cores": alone})
        return
    areas = {**{f"{top} alone": each for top, each in built.cores.items()}, "the SoC": soc.area}
    rows = [{"Design": name, **cores.area_cells(each)} for name, each in areas.items()]
    shares = (f"{a / b:.1%}" for a, b in zip(astuple(soc.area), astuple(room), strict=True))
    share = dict(zip(RESOURCES.values(), shares, strict=True))
    clock = (
        f"Routed clock: {soc.routed_mhz} MHz{' (stale)' * soc.is_stale}, by nextpnr's timing model."
    )
    table = Table("", [*rows, {"Design": f"share of the {soc.chip}", **share}])
    output.show(
        table, clock * bool(soc.routed_mhz), *([cores.critical_path(route)] if route else [])
    )


def show_bitstream(built: Built, *, as_json: bool) -> None:
    """The JSON has the form of Vivado's row for the SoC, and the two clocks."""
    design, (tool, _, version) = built.design, built.router.partition(" ")
    if as_json:
        row = {"tool": tool, "version": version, "compiler": design.compiler, "part": built.part}
        output.print_json(
            [
                {**row, "design": SOC, "cores": [core.top for core in design.cores]}
                | {"area": asdict(built.area), "period_ns": round(1000 / built.routed_mhz, 3)}
                | {"commit": revision.current(), "routed_mhz": built.routed_mhz}
                | {"fabric_mhz": design.clock.mhz}
            ]
        )
        return
    cells = (
        {"Design": "the SoC and its bridges", **cores.area_cells(built.area)}
        | on("modelled", {"Routed, MHz": built.routed_mhz})
        | {"Clock, MHz": f"{design.clock.mhz:g}"}
    )
    warning = (
        f"Your boot loader sets FCLK_CLK0, and must keep it at {design.clock.mhz:g} MHz or less."
    )
    output.show(
        Table("", [cells], note=f"By Yosys and {built.router}, on an {built.part}."),
        warning * (design.driver == "firmware"),
    )


def show_vendor(found: Sequence[VendorFigures], *, as_json: bool) -> None:
    output.show_rows(list(map(_vendor, found)), as_json=as_json, shown=cores.vendor(found).rows)


def _vendor(row: VendorFigures) -> dict[str, object]:
    return {name: value for name, value in asdict(row).items() if name != "sources"}


def _route(route: Route | None) -> dict[str, object]:
    if not route:
        return dict.fromkeys(("router", "seeds_mhz", "critical_path"))
    path = list(map(asdict, route.path))
    return {"router": route.router, "seeds_mhz": route.seeds_mhz, "critical_path": path}


def _figures(row: CoreFigures) -> dict[str, object]:
    names = ("start_cycles", "cycles_per_block", "end_cycles")
    speeds = {"long_mbit_per_s": row.long_mbit_per_s, "short_mbit_per_s": row.short_mbit_per_s}
    cycles = dict(zip(names, astuple(row.cycles), strict=True))
    clocks = {"logic_ns": row.logic_ns, "routed_mhz": row.routed_mhz, "clock_mhz": row.clock_mhz}
    return {**asdict(row.area), **clocks, **cycles, **speeds}
