"""The answer itself: which engine wins, by how much and at what area, as tables and sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from ...common import catalogue
from ...results.clock import Clock
from ...results.records import (
    INSTRUCTION_COUNT,
    SOFTWARE,
    CoreFigures,
    Results,
    Timing,
    timing_model,
)
from ...results.runs import Run, SpeedUp
from ..table import Table, figure, length_text, on
from . import speeds
from .speeds import TOO_CLOSE

_MODELS = {
    INSTRUCTION_COUNT: "one instruction counts as one cycle, caches take no time, and an access "
    "to a register takes 100 ns. Against published measurements that count is off by up to 75%",
    timing_model(1): "it has the CPU's pipeline, its caches and the costs of registers. A range "
    "follows from the ranges of its assumptions, and `sha3soc calibrate` shows its error",
}


class Alone(NamedTuple):
    """A core with no slower one beside it to lower its clock."""

    mhz: float
    gain: float


class Contender(NamedTuple):
    timing: Timing
    gain: SpeedUp
    figures: CoreFigures | None  # None until the core is synthesised.
    alone: Alone | None  # None if it was timed at that clock.

    @property
    def luts(self) -> int | None:
        return self.figures.area.luts if self.figures else None

    @property
    def winner(self) -> str:
        if self.gain.is_too_close:
            return TOO_CLOSE
        return f"{self.timing.engine} core" if self.gain.value > 1 else "software"


def contenders(run: Run, stored: Results, size: int | None = None) -> list[Contender]:
    """Each core at that length, or else at the longest that it was timed at."""
    areas = {row.core.top: row for row in stored.cores if row.device == "xc7"}
    found = {}
    for t in run.contests:
        if size in (None, t.bytes) and (gain := run.speed_up(t)):
            tops = (c.top for c in catalogue.find(t.algorithm).cores if c.profile == t.engine)
            figures = areas.get(next(tops, ""))
            alone = _alone(t, gain, figures, stored) if figures else None
            found[t.algorithm, t.engine] = Contender(t, gain, figures, alone)
    return list(found.values())


def _alone(t: Timing, gain: SpeedUp, core: CoreFigures, stored: Results) -> Alone | None:
    """Only the time of the core's own blocks is scaled, so the gain errs low."""
    usual = tuple(each.top for each in catalogue.find(catalogue.DEFAULT_ALGORITHM).cores)
    soc_mhz = next(
        (r.routed_mhz for r in stored.socs if (r.cores, r.chip) == (usual, "xc7z020")), 0
    )
    if not (soc_mhz and core.routed_mhz and t.fabric_clock == "assumed"):
        return None
    clock = Clock.at_most(min(soc_mhz, core.routed_mhz))
    if clock.mhz <= t.fabric_mhz:
        return None
    cycles = t.bytes // catalogue.find(t.algorithm).block_bytes * core.cycles.per_block
    seconds = t.seconds - cycles * (1 / t.fabric_hz - 1 / clock.hz)
    return Alone(clock.mhz, gain.value * t.seconds / seconds)


def against_software(run: Run, entrants: Sequence[Contender], title: str) -> Table:
    """Each hash's software, and then its cores."""
    rows: dict[tuple[str, str], dict[str, object]] = {}
    differ = len({each.timing.bytes for each in entrants}) > 1
    for entrant in entrants:
        own = entrant.timing
        for t in (run.by_size(own.algorithm, SOFTWARE)[own.bytes], own):
            names: dict[str, object] = {
                "Hash": t.algorithm,
                "Engine": t.engine if t is own else "software",
            }
            names["Length"] = length_text(t.bytes) if differ else None
            figures = {**speeds.fabric_cells(t), "MB/s": t.mb_per_s}
            figures |= speeds.gain_cells(run.speed_up(t))
            if t is own and not entrant.gain.is_too_close:
                figures["Verdict"] = speeds.verdict_text(run, t.algorithm, t.engine)
            if t is own and entrant.alone:
                mhz, gain = entrant.alone
                figures["Alone in a SoC"] = f"{figure(gain)} at {mhz:g} MHz"
            luts = on("measured", {"LUTs": entrant.luts if t is own else None})
            rows[t.algorithm, t.engine] = names | luts | on(run.basis, figures)
    origins = [row.origin for each in entrants for row in (each.timing, each.figures) if row]
    return Table(title, list(rows.values()), origins)


def sentence(entrants: Sequence[Contender]) -> str:
    """For one hash, each core's speed-up. For several, the cores that do not clearly win."""
    length = " or ".join(dict.fromkeys(length_text(each.timing.bytes) for each in entrants))
    if len({each.timing.algorithm for each in entrants}) == 1:
        clauses = (
            f"the {each.timing.engine} core is {figure(each.gain.value)} times as fast"
            + " as the tuned software" * (each is entrants[-1])
            + f", which is {TOO_CLOSE}" * each.gain.is_too_close
            for each in reversed(entrants)
        )
        return f"At {length} {', and '.join(clauses)}." + "".join(map(_held_back, entrants))
    wins = sum(each.winner.endswith("core") for each in entrants)
    text = f"At {length}, {wins} of {len(entrants)} cores clearly beat their software."
    for winner, lead in (("software", "Software wins against"), (TOO_CLOSE, "Too close to call:")):
        names = [_name(e) for e in entrants if e.winner == winner and not _held_back(e)]
        text += f" {lead} {', '.join(names)}." * bool(names)
    return text + "".join(map(_held_back, entrants))


def _name(entrant: Contender) -> str:
    return f"{entrant.timing.algorithm} ({entrant.timing.engine})"


def _held_back(entrant: Contender) -> str:
    """Empty unless the SoC's clock, and not the core, is why software wins."""
    if not (entrant.alone and entrant.gain.value < 1 < entrant.alone.gain):
        return ""
    return (
        f" The SoC's clock holds back {_name(entrant)}: alone, at {entrant.alone.mhz:g} MHz, "
        f"it would be {figure(entrant.alone.gain)} times as fast as its software."
    )


def basis_text(model: str | None) -> str:
    if model is None:
        return "Measured on a board, with the CPU's global timer."
    account = f": {_MODELS[model]}" if model in _MODELS else ""
    return f"Modelled on the virtual board, not measured, by the {model}{account}."
