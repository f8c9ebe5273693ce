"""Routes a core or a whole SoC on the xc7z020, and records its clock."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median_low

from ..common.catalogue import DEVICES, Core
from ..errors import CheckError, Sha3socError
from ..flows import clocks, cores, fit, soc, synthesis
from ..flows.routing import harness, nextpnr, tracing, zynq
from ..results.records import SOC, CoreFigures, Route, SocFigures

_HEADLINE_SEEDS = 3  # For the default SoC and its cores. Every other design has one.


def of_core(core: Core, options: Sequence[str], seeds: int | None = None) -> Route:
    built = synthesis.synthesise(cores.core_verilog(core), core.top, DEVICES[0], options)
    seeds = seeds or (_HEADLINE_SEEDS if core in clocks.DEFAULT_CORES else 1)
    design = harness.wrap(built.folder / "netlist.json", core.top)
    # The cores that are held against peers are left to nextpnr alone, as those were.
    annealed = core.profile == "fast" and core not in clocks.DEFAULT_CORES
    return _route(design, core.top, {"": core}, clocks.core_rtl(core, options), seeds, annealed)


def of_soc(chosen: Sequence[Core], built: fit.Fit) -> Route:
    seeds = _HEADLINE_SEEDS if tuple(chosen) == clocks.DEFAULT_CORES else 1
    scopes = {f"datapath.cores.slot{slot}.": core for slot, core in enumerate(chosen)}
    design = harness.wrap(built.folder / "netlist.json", soc.TOP)
    return _route(design, SOC, scopes, clocks.soc_rtl(chosen), seeds, annealed=True)


def require(wanted_mhz: float | None, row: CoreFigures | SocFigures, route: Route | None) -> None:
    routed_mhz = None if row.is_stale else row.routed_mhz
    if wanted_mhz and not routed_mhz:
        raise Sha3socError("--fabric-mhz cannot be checked, since this design is not routed")
    if wanted_mhz and routed_mhz and routed_mhz < wanted_mhz:
        ends = (*route.path[:1], *route.path[-1:]) if route else ()
        way = "".join(
            f" {w} {h.signal} ({h.place})" for w, h in zip(("from", "to"), ends, strict=False)
        )
        raise CheckError(
            f"the design routes at {routed_mhz:g} MHz, and misses {wanted_mhz:g} MHz: "
            f"its path{way} takes {1000 / routed_mhz:.2f} ns"
        )


def _route(
    design: Path, name: str, scopes: Mapping[str, Core], rtl: str, seeds: int, annealed: bool
) -> Route:
    attempts = zynq.route(design, "the SoC" if name == SOC else name, seeds, annealed=annealed)
    speeds = tuple(attempt.mhz for attempt in attempts)
    segments = attempts[speeds.index(median_low(speeds))].critical_path
    signals = {scope: cores.core_signals(core) for scope, core in scopes.items()}
    wires_ns = sum(segment["delay"] for segment in segments if segment["type"] == "routing")
    tops = tuple(core.top for core in scopes.values())
    path = tracing.trace(design, segments, signals)
    router = nextpnr.router().version
    return Route(name, tops, rtl, router, speeds, round(wires_ns, 2), path, annealed=annealed)
