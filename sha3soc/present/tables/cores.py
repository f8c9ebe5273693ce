"""The cores' area and cycles, beside those of Kaps et al. and of AMD's tools."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple
from statistics import geometric_mean

from ...common.catalogue import CANDIDATES, FINALISTS
from ...results import records
from ...results.clock import ASSUMED_MHZ
from ...results.quoted import KAPS
from ...results.records import RESOURCES, SOC, Area, CoreFigures, Origin, Results, Route
from ...results.runs import order
from ..table import Cells, Detailed, Table, figure, on

AT_THE_CLOCK = "Mbit/s are the simulated cycles at that clock, which unless marked is nextpnr's."
VENDOR_BASES = {"vitis": "modelled", "vivado": "measured"}

_IN_PAPER = [name for name in CANDIDATES if name in KAPS]
_GROUPS = {
    "The finalists": FINALISTS,
    "The others in the paper": [name for name in _IN_PAPER if name not in FINALISTS],
    "All in the paper": _IN_PAPER,
}


def beside_the_paper(rows: Sequence[CoreFigures]) -> dict[str, Table]:
    """By the name of their place in docs/cores.md."""

    def chosen(profile: str, device: str) -> list[CoreFigures]:
        found = (row for row in rows if (row.profile, row.device) == (profile, device))
        return sorted(found, key=lambda row: order(row.algorithm))

    def table(title: str, cells: Iterator[Cells]) -> Table:
        return Table(title, list(cells), [row.origin for row in rows])

    compact = chosen("compact", "xc7")
    return {
        "ranking": table("Compact cores by throughput per area", _ranking(compact)),
        "cycles": table("Cycles of the compact cores", map(_cycles, compact)),
        "means": table("Mean speed-up over the paper's cores", _means(compact)),
        "xc7": table("Compact cores on a 7-series", map(_xc7, compact)),
        "xc3s": table("Compact cores on a Spartan-3", map(_xc3s, chosen("compact", "xc3s"))),
        "cycloneiv": table(
            "Compact cores on a Cyclone IV", map(_cyclone, chosen("compact", "cycloneiv"))
        ),
        "fast": table("Fast cores on a 7-series", map(_summary, chosen("fast", "xc7"))),
    }


def _summary(row: CoreFigures) -> Cells:
    return _area(row) | on("simulated", {"Cycles for N blocks": _formula(row)}) | _speeds(row)


def one_core(title: str, row: CoreFigures) -> Table:
    """All that is known of it, one figure a line."""
    cells = _area(row)
    cells |= on("measured", {"Flip-flops in the datapath": row.parts and row.parts.datapath.ffs})
    cells |= on("simulated", {"Cycles for N blocks": _formula(row)}) | _speeds(row)
    cells |= on("modelled", {"Mbit/s a LUT, one block": row.short_mbit_per_s / row.area.luts})
    if paper := row.core.published:
        cells |= on("quoted", {"Kaps et al.: cycles a block": paper.cycles_per_block})
        cells |= on("quoted", {"Kaps et al.: cycles for one block": paper.one_block_cycles})
        cells |= on("simulated", {f"{n}, over theirs": g for n, g in gains_over_paper(row).items()})
    bases = Table("", [cells]).bases
    lines = [{"Figure": name, "Value": cells[name], "Basis": bases[name]} for name in bases]
    return Table(title, lines, note=f"{AT_THE_CLOCK} The logic delay has no routing in it.")


def area_cells(area: Area) -> dict[str, object]:
    return on("measured", _counts(area))


def clock_cell(row: CoreFigures | records.SocFigures) -> float:
    cell = Detailed(row.routed_mhz or ASSUMED_MHZ)
    cell.text = (
        figure(float(cell)) + " (stale)" * row.is_stale + " (assumed)" * (not row.routed_mhz)
    )
    return cell


def critical_path(route: Route) -> Table:
    rows = [
        {"Signal": hop.signal, "From": hop.place}
        | on("modelled", {"Arrives, ns": hop.ns})
        | on("measured", {"Fan-out": hop.fan_out})
        for hop in route.path
    ]
    seeds = ", ".join(f"{mhz:g}" for mhz in route.seeds_mhz)
    note = (
        f"Placed by {_placer(route)} and routed by {route.router} on an xc7z020-1, "
        f"{f'the median of {seeds}' if ',' in seeds else seeds} MHz. "
        f"Wires take {route.wires_ns:g} ns. A signal with no time was merged into a LUT."
    )
    return Table("The critical path", rows, note=note)


def _placer(route: Route) -> str:
    return "the annealer" if route.annealed else "nextpnr"


def clocks(results: Results) -> Table:
    """Those of the designs as they are now. The other tables mark a stale one."""
    today = {row.rtl for row in results.cores} | {row.rtl for row in results.socs}
    routes = [route for route in results.routes if route.rtl in today]

    def line(route: Route) -> Cells:
        name = f"The SoC with {', '.join(route.cores)}" if route.design == SOC else route.design
        wires = round(route.wires_ns * route.mhz / 10)
        places = [hop.place for hop in route.path if hop.place] or [""]
        ends = {"Its critical path starts at": places[0], "It ends at": places[-1]}
        figures = on("modelled", {"MHz": route.mhz, "In wires, %": wires})
        return {"Design": name, "Placed by": _placer(route), **figures, **ends}

    routers = ", ".join(dict.fromkeys(route.router for route in routes))
    ranked = sorted(routes, key=lambda route: -route.mhz)
    origins = [route.origin for route in routes]
    return Table("Routed clocks", list(map(line, ranked)), origins, f"The router is {routers}.")


def socs(rows: Sequence[records.SocFigures]) -> Table:
    cells = [
        {"The SoC with": ", ".join(row.cores), "Chip": row.chip, **area_cells(row.area)}
        | on("modelled", {"Routed clock, MHz": row.routed_mhz and clock_cell(row)})
        for row in rows
    ]
    return Table("Whole SoCs", cells, [row.origin for row in rows])


def vendor(rows: Sequence[records.VendorFigures]) -> Table:
    cells = [
        {"Design": row.design, **_counts(row.area), "Period, ns": row.period_ns}
        | {"Basis": f"{VENDOR_BASES[row.tool]} by {row.tool} {row.version} on {row.part}"}
        | {"Compiler": row.compiler}
        for row in rows
    ]
    return Table("", cells)


def vendor_against_yosys(results: Results) -> Iterator[Table]:
    ours: dict[tuple[str, ...], CoreFigures | records.SocFigures] = {
        **{(SOC, *row.cores): row for row in results.socs if row.chip.startswith("xc7")},
        **{(row.core.top,) * 2: row for row in results.cores if row.device == "xc7"},
    }
    for found in results.vendor:
        own, tool = ours.get((found.design, *found.cores)), found.tool.title()
        counts = vars(own.area) if own else {}
        pairs = [
            (title, "measured", "Yosys", counts.get(name), getattr(found.area, name))
            for name, title in RESOURCES.items()
        ]
        if found.period_ns:
            period = 1e3 / own.routed_mhz if own and own.routed_mhz and not own.is_stale else None
            pairs += [("Clock period, ns", "modelled", "nextpnr", period, found.period_ns)]
        rows = [
            {"Resource": name, **on(basis, {column: our})}
            | on(VENDOR_BASES[found.tool], {tool: their, "Difference, %": percent(their, our)})
            for name, basis, column, our, their in pairs
        ]
        design = f"The SoC with {', '.join(found.cores)}" if found.design == SOC else found.design
        title = f"{design}: {tool} on {found.part}, from the {found.compiler} compiler's Verilog"
        theirs = Origin(found.commit, f"{found.tool} {found.version}")
        yield Table(title, rows, [theirs, own.origin if own else theirs])


def percent(value: float, reference: float | None) -> float | None:
    return 100 * (value / reference - 1) if reference else None


def ranks(scores: Mapping[str, float]) -> dict[str, int]:
    best_first = sorted(scores, key=scores.__getitem__, reverse=True)
    return {name: rank for rank, name in enumerate(best_first, start=1)}


def gains_over_paper(row: CoreFigures) -> dict[str, float]:
    """The paper's cycles divided by ours."""
    if not (paper := row.core.published):
        return {}
    return {
        "Speed-up, long": paper.cycles_per_block / row.cycles.per_block,
        "Speed-up, one block": paper.one_block_cycles / row.cycles.one_block,
    }


def _cycles(row: CoreFigures) -> Cells:
    paper = row.core.published
    return {
        "Hash": row.algorithm,
        **on("simulated", {"Cycles for N blocks": _formula(row)}),
        **on("quoted", {"Paper: a block": paper and paper.cycles_per_block}),
        **on("simulated", {"One block": round(row.cycles.one_block)}),
        **on("quoted", {"Paper: one block": paper and paper.one_block_cycles}),
        **on("simulated", gains_over_paper(row)),
    }


def _means(rows: Sequence[CoreFigures]) -> Iterator[Cells]:
    for title, names in _GROUPS.items():
        if group := [g for row in rows if row.algorithm in names and (g := gains_over_paper(row))]:
            means = {column: geometric_mean(g[column] for g in group) for column in group[0]}
            count = {"Cores": f"{len(group)} of {len(names)}"}
            yield {"Geometric mean over": title, **on("simulated", count | means)}


def _xc7(row: CoreFigures) -> Cells:
    paper = KAPS[row.algorithm]["virtex5"].area if row.algorithm in KAPS else None
    return _area(row) | on("quoted", {"Paper: Virtex-5 slices": paper})


def _cyclone(row: CoreFigures) -> Cells:
    paper = KAPS[row.algorithm]["cyclone2"].area if row.algorithm in KAPS else None
    own = {"Hash": row.algorithm, **area_cells(row.area)}
    return own | on("quoted", {"Paper: Cyclone II logic elements": paper})


def _xc3s(row: CoreFigures) -> Cells:
    slices = KAPS[row.algorithm]["spartan3"].area if row.algorithm in KAPS else None
    paper = {"Paper: Spartan-3 slices": slices, "LUTs in those": slices and 2 * slices}
    return _area(row) | on("quoted", paper)


def _ranking(rows: Sequence[CoreFigures]) -> Iterator[Cells]:
    def paper_ranks(device: str) -> dict[str, int]:
        cores = {name: KAPS[name][device] for name in _IN_PAPER}
        return ranks({name: core.long_mbit_per_s / core.area for name, core in cores.items()})

    theirs = {"Virtex-5": paper_ranks("virtex5"), "Spartan-3": paper_ranks("spartan3")}
    ours = {row.algorithm: row for row in rows if row.algorithm in CANDIDATES}
    for name, rank in ranks({n: row.long_mbit_per_s_per_lut for n, row in ours.items()}).items():
        paper = {f"Paper's rank: {title}": each.get(name) for title, each in theirs.items()}
        own = {**on("modelled", {"Rank": rank}), "Hash": name, **_speeds(ours[name])}
        if core := KAPS.get(name, {}).get("virtex5"):
            own |= on("quoted", {"Paper: MHz": 1000 / core.period_ns})
            own |= on("quoted", {"Paper: Mbit/s, long": core.long_mbit_per_s})
        yield own | on("quoted", paper)


def _counts(area: Area) -> dict[str, object]:
    return dict(zip(RESOURCES.values(), astuple(area), strict=True))


def _area(row: CoreFigures) -> dict[str, object]:
    parts = row.parts and " + ".join(figure(part.luts) for part in vars(row.parts).values())
    split = on("measured", {"LUTs": row.area.luts, "Datapath + memory + control": parts})
    logic = on("modelled", {"Logic, ns": row.logic_ns})
    return {"Hash": row.algorithm, **split, **area_cells(row.area), **logic}


def _speeds(row: CoreFigures) -> dict[str, object]:
    speeds = {"long": row.long_mbit_per_s, "one block": row.short_mbit_per_s}
    cells = {"Clock, MHz": clock_cell(row)}
    cells |= {f"Mbit/s, {length}": speed for length, speed in speeds.items()}
    return on("modelled", cells | {"Mbit/s a LUT, long": row.long_mbit_per_s_per_lut})


def _formula(row: CoreFigures) -> str:
    fit, sign = row.cycles, "\N{MINUS SIGN}" if row.cycles.end < 0 else "+"
    return f"{fit.start} + {figure(fit.per_block)} N {sign} {abs(fit.end):,}"
