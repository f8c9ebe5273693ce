"""Routes a core or a whole SoC on the xc7z020, and records its clock."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median_low

from ..common.catalogue import CORES, DEVICES, Core
from ..errors import CheckError, Sha3socError
from ..flows import clocks, cores, fit, soc, synthesis
from ..flows.routing import harness, nextpnr, tracing, zynq
from ..results.records import SOC, CoreFigures, Hop, Route, SocFigures
from ..toolchain import progress

_HEADLINE_SEEDS = 3  # For the default SoC and its cores. Every other design has one.


def is_annealed(core: Core) -> bool:
    """The cores that are held against peers are left to nextpnr alone, as those were."""
    return core.profile == "fast" and core not in clocks.DEFAULT_CORES


def is_as_today(route: Route) -> bool:
    annealed = route.design == SOC or is_annealed(CORES[route.design])
    return (route.router, route.annealed) == (nextpnr.router().version, annealed)


def of_core(core: Core, options: Sequence[str], seeds: int | None = None) -> Route:
    built = synthesis.synthesise(cores.core_verilog(core), core.top, DEVICES[0], options)
    seeds = seeds or (_HEADLINE_SEEDS if core in clocks.DEFAULT_CORES else 1)
    design = harness.wrap(built.folder / "netlist.json", core.top)
    annealed = is_annealed(core)
    return _route(design, core.top, {"": core}, clocks.core_rtl(core, options), seeds, annealed)


def of_soc(chosen: Sequence[Core], built: fit.Fit) -> Route:
    seeds = _HEADLINE_SEEDS if tuple(chosen) == clocks.DEFAULT_CORES else 1
    scopes = {f"datapath.cores.slot{slot}.": core for slot, core in enumerate(chosen)}
    design = harness.wrap(built.folder / "netlist.json", soc.TOP)
    return _route(design, SOC, scopes, clocks.soc_rtl(chosen), seeds, annealed=True)


def require(wanted_mhz: float | None, row: CoreFigures | SocFigures, path: Sequence[Hop]) -> None:
    routed_mhz = None if row.is_stale else row.routed_mhz
    if wanted_mhz and not routed_mhz:
        raise Sha3socError("--fabric-mhz cannot be checked, since this design is not routed")
    if wanted_mhz and routed_mhz and routed_mhz < wanted_mhz:
        ends = (*path[:1], *path[-1:])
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
    if pin := next((attempt.too_early for attempt in attempts if attempt.too_early), ""):
        progress.note(f"A hold time is missed at {pin}. `sha3soc bitstream` uses no such route")
    speeds = tuple(attempt.mhz for attempt in attempts)
    segments = attempts[speeds.index(median_low(speeds))].critical_path
    signals = {scope: cores.core_signals(core) for scope, core in scopes.items()}
    wires_ns = sum(segment["delay"] for segment in segments if segment["type"] == "routing")
    tops = tuple(core.top for core in scopes.values())
    path = tracing.trace(design, segments, signals)
    router = nextpnr.router().version
    return Route(name, tops, rtl, router, speeds, round(wires_ns, 2), path, annealed=annealed)
