"""The SoC through Yosys, nextpnr and Project X-Ray, to a bitstream that meets its clock."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from ...errors import CheckError, Sha3socError
from ...results.clock import LEAST_MHZ, Clock
from ...results.records import Area
from ...toolchain import outputs, progress, tools
from .. import cores, hwh
from ..amd.suite import BOARDS
from ..routing import nextpnr, tracing, zynq
from . import overlay, packets, products, top
from .design import Design

_MOST_SEEDS = 6
_SEEDS_SPREAD = 1.3  # A design that misses its clock by more is not tried again.


@dataclass(frozen=True)
class Built:
    design: Design  # With the clock that its files set.
    part: str
    area: Area
    router: str
    routed_mhz: float


def write(folder: Path, design: Design, *, may_slow: bool, force: bool) -> Built:
    """The products, and what the driver needs. With `may_slow`, a missed clock is lowered."""
    if design.compiler != "open":
        raise Sha3socError("the open tools take only our compiler's Verilog; use --tool vivado")
    design.check_folder(folder, products.OF_OPEN_TOOLS, force=force)
    fabric = top.netlist(design.cores, acp=design.acp, has_controller=design.has_controller)
    tools.fetch([tools.XRAY, tools.DTC])  # Now, so that no route is spent on a failed download.

    netlist = fabric.folder / "design.json"
    routed = _route(netlist, 0 if may_slow else design.clock.mhz)
    if routed.mhz < design.clock.mhz:
        if not may_slow or routed.mhz < LEAST_MHZ:
            raise _missed(netlist, design, routed)
        slower = Clock.at_most(routed.mhz)
        is_near = design.clock.mhz <= routed.mhz * _SEEDS_SPREAD
        progress.note(
            f"These cores were assumed to meet {design.clock.mhz:g} MHz, and route at "
            f"{routed.mhz:g} MHz. So the clock is {slower.mhz:g} MHz"
            + f"; --fabric-mhz {design.clock.mhz:g} would try more seeds"
            * is_near
        )
        design = replace(design, clock=slower)

    part = BOARDS[design.board].part
    bits, tree = packets.build(routed.fasm, part), overlay.build(design)
    hand_off = hwh.render(design.clock, acp=design.acp, has_controller=design.has_controller)
    contents: dict[str, outputs.Content] = {
        # PYNQ keeps the .hwh that it has read, and so the clock, until the .bit changes.
        products.BIT: packets.renamed(bits / products.BIT, f"sha3soc_{design.clock.mhz:g}MHz"),
        products.BIN: bits / products.BIN,
        products.HAND_OFF: hand_off,
        **{name: tree / name for name in (products.OVERLAY_SOURCE, products.OVERLAY_BLOB)},
    }
    outputs.write_folder(folder, contents | design.driver_files(), force=force)
    progress.note(f"The bitstream is in {folder}, and its FASM is {routed.fasm}")
    return Built(design, part, fabric.soc, nextpnr.router().version, routed.mhz)


def _route(netlist: Path, wanted_mhz: float) -> zynq.Attempt:
    """The first seed that meets the clock, or else the fastest. It meets every hold time."""
    tried: list[zynq.Attempt] = []
    with closing(_attempts(netlist)) as attempts:
        for seed, attempt in enumerate(attempts, 1):
            if isinstance(attempt, CheckError):
                progress.note(f"With seed {seed}, {attempt}")
                continue
            tried.append(attempt)
            best = max(tried, key=lambda each: (not each.too_early, each.mhz))
            if not (best.too_early or best.mhz < wanted_mhz <= best.mhz * _SEEDS_SPREAD):
                break
            missed = "a hold time" if attempt.too_early else f"{wanted_mhz:g} MHz"
            progress.note(f"Seed {seed} routes at {attempt.mhz:g} MHz, and misses {missed}")
    if best.too_early:
        raise CheckError(
            f"the design misses a hold time with each of {len(tried)} seeds, as at "
            f"{best.too_early}, and no slower clock mends that. No bitstream was written; try the "
            "cores in another order, or --tool vivado"
        )
    return best


def _attempts(netlist: Path) -> Generator[zynq.Attempt | CheckError, None, None]:
    """Seed 1 has the computer to itself, since it is often the only one that is needed."""
    yield from zynq.route(netlist, "the SoC", 1)
    yield from zynq.attempts(netlist, "the SoC", range(2, _MOST_SEEDS + 1))


def _missed(netlist: Path, design: Design, routed: zynq.Attempt) -> CheckError:
    signals = {
        f"datapath.cores.slot{slot}.": cores.core_signals(core)
        for slot, core in enumerate(design.cores)
    }
    hops = [
        f"{hop.signal} ({hop.place})" if hop.place else hop.signal
        for hop in tracing.trace(netlist, routed.critical_path, signals)
    ]
    way = f" from {hops[0]} to {hops[-1]}" if hops else " in the bridges to the ARM"
    return CheckError(
        f"the design routes at {routed.mhz:g} MHz, and misses {design.clock.mhz:g} MHz: its path"
        f"{way} takes {1000 / routed.mhz:.2f} ns. No bitstream was written; --fabric-mhz "
        f"{Clock.at_most(routed.mhz).mhz:g} would write one without routing again"
    )
