"""Measures one core on one device, or a whole SoC on one chip."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..common.catalogue import ALGORITHMS, CANDIDATES, DEVICES, FINALISTS, Algorithm, Core
from ..errors import Sha3socError
from ..flows import clocks, cores, fit, parts, synthesis
from ..flows.routing import ecp5, zynq
from ..results.quoted import KAPS
from ..results.records import CoreFigures, Hop, Route, SocFigures, VendorFigures
from ..toolchain import progress
from . import cycles, provenance, routes


class Subject(NamedTuple):
    algorithm: Algorithm
    core: Core
    device: str


class Synthesised(NamedTuple):
    figures: CoreFigures
    options: Sequence[str]  # Those that Yosys had.
    vendor: Sequence[VendorFigures]  # What AMD's tools have found for the same core.
    route: Route | None  # Only if it was asked for.


class Fitted(NamedTuple):
    figures: SocFigures
    built: fit.Fit
    route: Route | None
    path: Sequence[Hop] = ()  # The critical one, on an ECP5 too.


def plan() -> list[Subject]:
    """Each core on xc7, as a 256-bit hash if it is one, and on the paper's other families."""
    others = sorted(ALGORITHMS.values(), key=lambda algorithm: algorithm.digest_bits != 256)
    served: dict[Core, Algorithm] = {}
    for algorithm in [*(ALGORITHMS[name] for name in CANDIDATES), *others]:
        for core in algorithm.cores:
            served.setdefault(core, algorithm)
    return [
        Subject(algorithm, core.on(device), device)
        for core, algorithm in served.items()
        for device, names in {"xc7": ALGORITHMS, "xc3s": FINALISTS, "cycloneiv": KAPS}.items()
        if algorithm.name in names and (device == "xc7" or core.profile == "compact")
    ]


def measure(subject: Subject, options: Sequence[str] | None = None) -> CoreFigures:
    """Builds the core as it is given. Yosys's options default to the catalogue's for the device."""
    algorithm, core, device = subject
    timing, netlist = cycles.count(algorithm, core), _synthesise(subject, options)
    split = parts.split(netlist.folder / "netlist.json", core.top, synthesis.DEVICES[device].costs)
    figures = (netlist.area, split, netlist.logic_ns, timing)
    rtl = clocks.core_rtl(core, netlist.options)
    return CoreFigures(algorithm.name, core.profile, device, *figures, rtl=rtl)


def synth(subject: Subject, *, search: bool, route: bool) -> Synthesised:
    """Measures a core, and keeps its figures if they are the ones that the report shows."""
    algorithm, core, device = subject
    if route and device != DEVICES[0]:
        raise Sha3socError(f"a core is routed on {DEVICES[0]} alone, and not on {device}")
    stored = provenance.current()
    netlist = _synthesise(subject)
    if search:
        tried = [_synthesise(subject, options) for options in synthesis.option_sets(device)]
        for each in tried:
            progress.note(f"{each.area.luts:6,} LUTs with {' '.join(each.options) or 'no options'}")
        netlist = min(tried, key=lambda each: each.area.luts)
    progress.note(f"Yosys's netlist and reports are in {netlist.folder}")
    found = measure(subject, netlist.options)
    if found.parts is None:
        progress.note("The area is not split: the message passes through the handshakes' logic")
    routed = [routes.of_core(core, netlist.options)] if route else []
    if netlist.options == tuple(core.yosys_options.get(device, ())):
        shape = algorithm.block_bits, algorithm.digest_bits, core, device
        alike = (a.name for a, *rest in plan() if (a.block_bits, a.digest_bits, *rest) == shape)
        provenance.keep([*routed, *(replace(found, algorithm=name) for name in alike)])
    theirs = [v for v in stored.vendor if v.design == core.top and v.part.startswith(device)]
    found = provenance.clocked(found, [*stored.routes, *routed])
    return Synthesised(found, netlist.options, theirs, next(iter(routed), None))


def measure_soc(chosen: Sequence[Core], chip: str, *, route: bool) -> Fitted:
    """An ECP5's clock is in the figures alone. Of the Zynqs only one chip is routed."""
    stored, built = provenance.current().routes, fit.synthesise(chosen, chip)
    tops = tuple(core.top for core in chosen)
    found = SocFigures(tops, built.soc, chip=chip, rtl=clocks.soc_rtl(chosen))
    if route and (size := fit.CHIPS[chip].nextpnr_size):
        mhz, path = ecp5.route(built.folder / "netlist.json", size)
        return Fitted(replace(found, routed_mhz=mhz), built, None, path)
    routed = []
    if route and chip == zynq.CHIP and built.soc.dsps:
        progress.note("The SoC is not routed: nextpnr times no path through a DSP block")
    elif route and chip == zynq.CHIP:
        routed = [routes.of_soc(chosen, built)]
        provenance.keep([found, *routed])
    found, own = provenance.clocked(found, [*stored, *routed]), next(iter(routed), None)
    return Fitted(found, built, own, own.path if own else ())


def _synthesise(subject: Subject, options: Sequence[str] | None = None) -> synthesis.Synthesis:
    _, core, device = subject
    flags = core.yosys_options.get(device, ()) if options is None else options
    return synthesis.synthesise(cores.core_verilog(core), core.top, device, flags)
