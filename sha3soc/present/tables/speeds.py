"""Times on the Zynq: each core against its software, by length, by host and beside a board."""

from collections.abc import Iterable, Sequence

from ...results.records import PHASES, SOFTWARE, Operation, Split, Timing
from ...results.runs import BreakEven, Run, SpeedUp, order
from ..table import Cells, Detailed, Table, figure, length_text, on
from .cores import percent

TOO_CLOSE = "too close to call"
PHASE_TITLES = dict(
    zip(PHASES, ("Driver", "Cache maintenance", "Transfer", "Core", "Interrupt"), strict=True)
)

_CLOCK_MARKS = {"assumed": " (assumed)", "overclocked": " (above its routed clock)"}


def timed(run: Run, title: str, rows: Iterable[Cells]) -> Table:
    return Table(title, list(rows), sorted({timing.origin for timing in run.timings}))


def gain_cells(gain: SpeedUp | None) -> dict[str, object]:
    verdict = TOO_CLOSE if gain and gain.is_too_close else None
    return {"Speed-up": gain and gain.value, "Its range": range_text(gain), "Verdict": verdict}


def range_text(gain: SpeedUp | None) -> str | None:
    return f"{figure(gain.low)} to {figure(gain.high)}" if gain and gain.low < gain.high else None


def fabric_cells(t: Timing | Operation) -> dict[str, object]:
    cell = Detailed(t.fabric_mhz)
    cell.text = f"{t.fabric_mhz:g}{_CLOCK_MARKS.get(t.fabric_clock or '', '')}"
    return {"Fabric, MHz": None if t.engine == SOFTWARE else cell}


def _figures(run: Run, t: Timing, rates: Cells) -> dict[str, object]:
    free = {"CPU free, %": None if t.cpu_free is None else 100.0 * t.cpu_free}
    fabric = fabric_cells(t) if t.fabric_clock in _CLOCK_MARKS else {}
    return on(
        run.basis,
        {**fabric, "CPU cycles": t.cycles, **rates, **gain_cells(run.speed_up(t)), **free},
    )


def break_even_text(lengths: BreakEven) -> str:
    if lengths.last_loss is None:
        return "wins at every length timed"
    if lengths.wins_from is None:
        return f"still loses at {length_text(lengths.last_loss)}"
    return f"wins from {length_text(lengths.wins_from)}"


def verdict_text(run: Run, name: str, engine: str) -> str:
    """The break-even length, with how much of it holds over the whole range of each speed-up."""
    gains = {t.bytes: gain for t in run.by_size(name, engine).values() if (gain := run.speed_up(t))}
    if gains[max(gains)].is_too_close:
        return TOO_CLOSE
    lengths = run.break_even(name, engine)
    close = [size for size, gain in gains.items() if gain.is_too_close]
    if lengths.wins_from is None or max(close, default=-1) < lengths.wins_from:
        return break_even_text(lengths)
    clear = min(size for size in gains if size > max(close))
    return f"{break_even_text(lengths)}, clearly from {length_text(clear)}"


def by_length(run: Run, timings: Sequence[Timing]) -> Table:
    def line(t: Timing) -> Cells:
        rates = {"Cycles a byte": t.cycles / t.bytes if t.bytes else None, "MB/s": t.mb_per_s}
        return {"Hash": t.algorithm, "Engine": t.engine, "Bytes": t.bytes} | _figures(run, t, rates)

    in_order = sorted(timings, key=lambda t: (order(t.algorithm), t.bytes))
    return timed(run, f"Times on {run.title}", map(line, in_order))


def in_software(run: Run, timings: Sequence[Timing]) -> Table:
    rows: dict[str, dict[str, object]] = {t.algorithm: {"Hash": t.algorithm} for t in timings}
    for t in sorted(timings, key=lambda t: t.bytes):
        rows[t.algorithm] |= on(run.basis, {length_text(t.bytes): t.cycles / max(t.bytes, 1)})
    for t in sorted(timings, key=lambda t: t.bytes):
        rows[t.algorithm] |= on(run.basis, {"MB/s, longest": t.mb_per_s})
    return timed(run, f"Cycles a byte in software on {run.title}", rows.values())


def squeezes(run: Run, timings: Sequence[Timing]) -> Table:
    def line(t: Timing) -> Cells:
        names = {"Hash": t.algorithm.rpartition("-")[0], "Engine": t.engine}
        lengths = {"Bytes in": t.bytes, "Bytes out": t.out_bytes}
        return names | lengths | _figures(run, t, {"MB/s of output": t.out_mb_per_s})

    in_order = sorted((t for t in timings if t.out_bytes), key=lambda t: (t.bytes, t.out_bytes))
    return timed(run, f"Long output on {run.title}", map(line, in_order))


def break_evens(runs: Sequence[Run]) -> Table:
    rows: dict[tuple[str, str], dict[str, object]] = {}
    for run in runs:
        for name, engine in dict.fromkeys((t.algorithm, t.engine) for t in run.contests):
            cell = {f"On {run.title}": verdict_text(run, name, engine)}
            rows.setdefault((name, engine), {"Hash": name, "Core": engine})
            rows[name, engine] |= on(run.basis, cell)
    return Table(
        "Break-even lengths",
        [rows[key] for key in sorted(rows, key=lambda key: (key[1] != "fast", order(key[0])))],
        [timing.origin for run in runs for timing in run.contests],
        "From that length the core beat its software at every longer one that was timed.",
    )


def by_host(runs: Sequence[Run], name: str, sizes: Sequence[int]) -> Table:
    rows = [
        {"Length": length_text(size), "Host": run.title, "Engine": t.engine}
        | _figures(run, t, {"MB/s": t.mb_per_s})
        for size in sizes
        for run in runs
        for t in run.timings
        if (t.algorithm, t.bytes) == (name, size)
    ]
    return Table(f"{name} on each host", rows)


def splits(name: str, found: Sequence[Split]) -> Table:
    def line(row: Split) -> Cells:
        cycles = {f"{title}, cycles": row.cycles[phase] for phase, title in PHASE_TITLES.items()}
        cycles["All, cycles"] = sum(row.cycles.values())
        return {"Core": row.profile, "Bytes": row.bytes, **on("modelled", cycles)}

    return Table(f"CPU cycles of one {name}", list(map(line, found)), [r.origin for r in found])


def board_against_model(board: Run, runs: Sequence[Run]) -> Table:
    """A log beside the virtual board's run on the same host."""
    model = next((r for r in runs if (r.first.host, r.first.log) == (board.first.host, None)), None)

    def line(t: Timing) -> Cells:
        own = model.by_size(t.algorithm, t.engine).get(t.bytes) if model else None
        difference = {"Difference, %": percent(t.cycles, own.cycles if own else None)}
        return (
            {"Hash": t.algorithm, "Engine": t.engine, "Bytes": t.bytes}
            | on("modelled", {"Model, cycles": own and own.cycles})
            | on(board.basis, {"Log, cycles": t.cycles})
            | on(f"{board.basis} against modelled", difference)
            | on("modelled", {"Model, MB/s": own and own.mb_per_s})
            | on(board.basis, {"Log, MB/s": t.mb_per_s})
        )

    note = "A positive difference means more cycles than modelled."
    note += f" The log's CPU ran at {(board.first.cpu_hz or 0) / 1e6:.0f} MHz."
    note += " It is from the virtual board, and not from silicon." * (board.basis != "measured")
    origins = {t.origin for run in (board, model or board) for t in run.timings}
    title = f"{board.first.log} beside the model"
    return Table(title, list(map(line, board.timings)), sorted(origins), note)
