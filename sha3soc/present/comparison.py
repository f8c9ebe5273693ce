"""What `compare` prints: the answer first, and then the times behind it."""

import platform
from collections.abc import Iterator

from ..common import catalogue
from ..measure import native, oracle
from ..measure.comparison import Comparison
from ..results.records import SOFTWARE, Origin, Timing
from ..results.runs import Run
from . import output
from .table import Table
from .tables import model, software, speeds, verdicts

JSON_FORMAT = 1

_MORE = "`sha3soc compare --candidates` shows all 14 candidates, and `sha3soc report` plots it all."
_SCOPE = (
    "Each time is from the API call to its return, with padding, cache maintenance, DMA and the "
    "interrupt inside. MB is 1,000,000 bytes."
)


def show(found: Comparison, *, squeezing: bool, as_json: bool) -> None:
    is_native = found.rows[0].host == native.HOST
    if as_json:
        run = None if is_native else Run(found.every)
        rows = [_json(timing, run, squeezing=squeezing) for timing in found.rows]
        fitted = found.fit and {"fitted": {name: c.value for name, c in found.fit.costs.items()}}
        output.print_json({"format": JSON_FORMAT, "rows": rows, **(fitted or {})})
    elif is_native:
        title = f"Our software on this {platform.machine()}: {native.SAMPLES} samples of one call"
        output.show(software.sampled(found.rows, title, Origin(), by_output=squeezing))
    else:
        output.show(*_blocks(found, squeezing=squeezing))


def _blocks(found: Comparison, *, squeezing: bool) -> Iterator[Table | str]:
    run, asked = Run(found.every), Run(found.rows)
    first, on_cores = run.first, {t.algorithm for t in found.rows if t.engine != SOFTWARE}
    if entrants := verdicts.contenders(asked, found.stored):
        title = f"On {run.title}, with the CPU at {(first.cpu_hz or 0) / 1e6:.0f} MHz ({run.basis})"
        yield verdicts.against_software(run, entrants, title)
        yield verdicts.sentence(entrants)
        yield _MORE
    if squeezing:
        yield speeds.squeezes(run, asked.timings)
    else:
        yield speeds.by_length(run, [t for t in asked.timings if t.algorithm in on_cores])
        yield speeds.in_software(run, [t for t in asked.timings if t.algorithm not in on_cores])
    if found.fit:
        yield model.fitted(found.fit)
    oracles = dict.fromkeys(oracle.name(catalogue.find(t.algorithm)) for t in found.rows)
    confirmed = f"Every digest is confirmed by {' or '.join(oracles)}."
    yield f"{confirmed} {_SCOPE} {verdicts.basis_text(first.model)}"


def _json(t: Timing, run: Run | None, *, squeezing: bool) -> dict[str, object]:
    row: dict[str, object] = {
        name: getattr(t, name) for name in ("algorithm", "engine", "host", "bytes", "cpu_cycles")
    }
    row |= {"mb_per_s": round(t.mb_per_s, 3), "basis": t.basis}
    if run:
        gain = run.speed_up(t)
        row |= {"cpu_free": t.cpu_free and round(t.cpu_free, 4), "model": t.model}
        row |= {"fabric_mhz": t.fabric_mhz, "fabric_clock": t.fabric_clock}
        row |= {"cycles_range": t.cycles_range, "speed_up": gain and round(gain.value, 3)}
        row["speed_up_range"] = gain and [round(gain.low, 3), round(gain.high, 3)]
    else:
        row["quartiles_ns"] = t.quartiles_ns
    if squeezing:
        row |= {"out_bytes": catalogue.find(t.algorithm).digest_bytes}
        row |= {"out_mb_per_s": round(t.out_mb_per_s, 3)}
    return row
