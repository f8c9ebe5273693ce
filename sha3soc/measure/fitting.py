"""Fits the model's costs of memory and registers to the log of a real board.

The model runs what the board ran, and counts how often each time paid each cost. So a time is
nearly linear in the costs, and the fit is least squares. A cost that the log says little about
stays near the table's value, since each is also drawn to that, by the width of its range.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import mean

from ..common import catalogue
from ..errors import Sha3socError
from ..flows import board, model
from ..results.clock import LEAST_MHZ, MOST_MHZ, Clock
from ..results.records import SOFTWARE, Timing
from . import benchmark, log

# Four are the CPU's own. One fabric clock cannot tell the fifth from the rest of an access.
_UNFITTED = ("pipeline", model.UNKNOWN, "misprediction", "exception", "fabric_handshake")
_LEAST = {"hp_latency": 1, "acp_latency": 1}
_NOISE = 0.02  # The share of a time that no choice of costs is expected to explain.
_ROUNDS = 2
_SWEEPS = 2000

Key = tuple[str, str, int]


@dataclass(frozen=True)
class Fit:
    log_name: str
    assumed: Mapping[str, model.Assumption]
    costs: Mapping[str, model.Assumption]
    timings: int
    error_before: float  # The mean, over those timings.
    error_after: float


def fit(log_name: str) -> Fit:
    measured = _read_measured(log_name)
    if not any(timing.asked_for for timing in measured):
        raise Sha3socError(f"{log_name}: the log has no timings")
    # A log does not say whether the DMA was on the ACP, which spares it the cleaning of caches.
    fits = (_fit_on_port(log_name, measured, acp) for acp in (True, False))
    return min(fits, key=lambda each: each.error_after)


def _fit_on_port(log_name: str, measured: Sequence[Timing], acp: bool) -> Fit:
    asked = [timing for timing in measured if timing.asked_for]
    # Software alone is nearly all pipeline, so it would say little and take long.
    on_cores = [catalogue.find(t.algorithm) for t in asked if t.engine != SOFTWARE]
    algorithms = list(dict.fromkeys(on_cores or (catalogue.find(t.algorithm) for t in asked)))
    sizes = sorted({timing.bytes for timing in asked})
    clock = Clock.nearest(asked[0].fabric_hz) if asked[0].fabric_hz else None
    by_key = {_key(timing): timing for timing in measured}

    costs = {name: cost for name, cost in model.COSTS.items() if name not in _UNFITTED}
    tried: list[tuple[float, dict[str, model.Assumption]]] = []
    for _ in range(_ROUNDS + 1):  # The last run only checks the last fit.
        settings = board.Settings(acp=acp, assumptions=costs, clock=clock)
        found = benchmark.run(
            asked[0].host, algorithms, sizes, algorithms * bool(on_cores), settings
        )
        rows = list({_key(t): t for t in found.timings if _key(t) in by_key}.values())
        counts = [dict(zip(model.COSTS, found.counts[t], strict=True)) for t in rows]
        wanted = [_at_models_clock(by_key[_key(t)], c) for t, c in zip(rows, counts, strict=True)]
        tried.append(
            (mean(abs(t.cycles / w - 1) for t, w in zip(rows, wanted, strict=True)), costs)
        )
        costs = improved(costs, zip(rows, counts, wanted, strict=True))
    error, costs = min(tried, key=lambda attempt: attempt[0])
    return Fit(log_name, model.COSTS, costs, len(rows), tried[0][0], error)


def improved(
    costs: Mapping[str, model.Assumption], rows: Iterable[tuple[Timing, Mapping[str, int], float]]
) -> dict[str, model.Assumption]:
    """From times that were modelled with these costs, their counts, and the cycles on the board."""
    table = model.COSTS
    equations: list[tuple[dict[Hashable, float], float]] = []
    for timing, counts, wanted in rows:
        # Each unknown is a distance from the table's value, in half widths of its range.
        clock = Clock.nearest(timing.fabric_hz)
        per_unit = {name: counts[name] * table[name].unit_cycles(clock) for name in costs}
        terms: dict[Hashable, float] = {n: x * _half_width(n) for n, x in per_unit.items() if x}
        # The pipeline's error differs by code. Left out, it would be blamed on memory.
        terms[timing.algorithm, timing.engine] = counts["pipeline"] * _half_width("pipeline")
        moved = sum(x * (costs[name].value - table[name].value) for name, x in per_unit.items())
        noise = _NOISE * wanted
        weighted = {unknown: x / noise for unknown, x in terms.items()}
        equations.append((weighted, (wanted - timing.cycles + moved) / noise))

    floors = {name: (_LEAST.get(name, 0) - table[name].value) / _half_width(name) for name in costs}
    distances = _solve(equations, floors)

    def fitted(name: str, cost: model.Assumption) -> model.Assumption:
        value = max(round(cost.value + distances.get(name, 0) * _half_width(name), 1), 0)
        return cost.at(value, (min(cost.range[0], value), max(cost.range[1], value)))

    return {name: fitted(name, table[name]) for name in costs}


def _solve(
    equations: Sequence[tuple[Mapping[Hashable, float], float]], floors: Mapping[str, float]
) -> dict[Hashable, float]:
    """Minimises the squares of the residuals and of the unknowns, one unknown at a time."""
    products: dict[Hashable, dict[Hashable, float]] = defaultdict(lambda: defaultdict(float))
    sums: dict[Hashable, float] = defaultdict(float)
    for terms, value in equations:
        for one, x in terms.items():
            sums[one] += x * value
            for other, y in terms.items():
                products[one][other] += x * y
    found = dict.fromkeys(sums, 0.0)
    for _ in range(_SWEEPS):
        for one, row in products.items():
            rest = sum(x * found[other] for other, x in row.items() if other != one)
            best = (sums[one] - rest) / (row[one] + 1)
            found[one] = max(best, floors[one]) if isinstance(one, str) else best
    return found


def _read_measured(name: str) -> Sequence[Timing]:
    timings = log.read(name).timings
    for first in timings[:1]:
        if first.model:
            raise Sha3socError(
                f"{name}: this log comes from a model (the {first.model}), "
                "and only a real board's can calibrate one"
            )
        if first.fabric_hz and not LEAST_MHZ <= first.fabric_mhz <= MOST_MHZ:
            raise Sha3socError(
                f"{name}: its fabric ran at {first.fabric_hz / 1e6:.0f} MHz, "
                f"and the virtual board's runs at {LEAST_MHZ} to {MOST_MHZ}"
            )
    return timings


def _at_models_clock(measured: Timing, counts: Mapping[str, int]) -> float:
    """The CPU's own work takes the same cycles at any clock, and the rest the same time."""
    own = sum(
        n * cost.value for name, n in counts.items() if (cost := model.COSTS[name]).unit == "cycles"
    )
    return own + (measured.cycles - own) * model.CPU_MHZ * 1e6 / (measured.cpu_hz or 1)


def _half_width(name: str) -> float:
    low, high = model.COSTS[name].range
    return (high - low) / 2


def _key(timing: Timing) -> Key:
    return timing.algorithm, timing.engine, timing.bytes
