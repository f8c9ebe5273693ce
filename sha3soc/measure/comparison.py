"""The timings that `compare` asks for: from the virtual board, a board's log, or this machine."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ..common import catalogue
from ..common.catalogue import ALGORITHMS, DEFAULT_ALGORITHM, Algorithm
from ..errors import Sha3socError
from ..results.clock import Clock
from ..results.records import HOSTS, USUAL_SIZES, Results, Timing
from ..toolchain import progress
from . import log, native

if TYPE_CHECKING:
    from .fitting import Fit

# ML-KEM draws each polynomial of its matrix from SHAKE128 of a 32-byte seed and two indices.
SQUEEZED, SEED_BYTES = "shake128", 34


@dataclass(frozen=True)
class Comparison:
    rows: Sequence[Timing]  # Those that were asked for.
    every: Sequence[Timing]  # With those of the search for the break-even length.
    stored: Results = field(default_factory=Results)  # For the cores' areas and clocks.
    fit: "Fit | None" = None


def run(
    algorithms: Sequence[Algorithm],
    sizes: Sequence[int],
    output_sizes: Sequence[int],
    host: str | None,
    log_name: str | None,
    calibration: str | None = None,
    clock: Clock | None = None,
) -> Comparison:
    for option, value in (("--calibration", calibration), ("--fabric-mhz", clock)):
        if value is not None and (log_name is not None or host == native.HOST):
            raise Sha3socError(
                f"{option} is for the virtual board, so not with --from or --host native"
            )
    if output_sizes:
        algorithms, sizes = with_outputs(algorithms, output_sizes), sizes or [SEED_BYTES]
    if host == native.HOST:
        if log_name is not None:
            raise Sha3socError("--from reads a board's log, and --host native times this machine")
        with progress.step("Timing the software"):
            every = algorithms or list(ALGORITHMS.values())
            timings = [native.timing(a, size) for a in every for size in sizes or USUAL_SIZES]
        return Comparison(timings, timings)
    if log_name is None:
        return _on_virtual_board(host or HOSTS[0], algorithms, sizes, calibration, clock)

    logged = log.read(log_name).timings
    rows = _chosen(logged, algorithms, sizes)
    if host not in (None, rows[0].host):
        raise Sha3socError(f"the log is from {rows[0].host}, and not from {host}")
    return Comparison(rows, logged)


def with_outputs(algorithms: Sequence[Algorithm], sizes: Sequence[int]) -> list[Algorithm]:
    names = [algorithm.name for algorithm in algorithms] or [SQUEEZED]
    extendable = [name for name, each in ALGORITHMS.items() if each.extendable]
    if fixed := [name for name in names if name not in extendable]:
        raise Sha3socError(
            f"{fixed[0]} has a fixed length; --out-bytes takes {', '.join(extendable)}"
        )
    return [catalogue.find(f"{name}-{8 * size}") for name in names for size in sizes]


def _on_virtual_board(
    host: str,
    algorithms: Sequence[Algorithm],
    sizes: Sequence[int],
    calibration: str | None,
    clock: Clock | None,
) -> Comparison:
    from ..flows.board import Settings  # Reading a log needs none of the build flows' packages.
    from . import benchmark, fitting, provenance

    stored = provenance.current()  # A store that will be refused is refused before the run.
    chosen = algorithms or [ALGORITHMS[DEFAULT_ALGORITHM]]
    timed = list(ALGORITHMS.values()) if not algorithms and host == HOSTS[0] else chosen
    fit = None if calibration is None else fitting.fit(calibration)
    settings = Settings(acp=True, assumptions=fit.costs if fit else {}, clock=clock)
    on_cores = [algorithm for algorithm in chosen if algorithm.cores]
    timings = benchmark.run(host, timed, sizes or USUAL_SIZES, on_cores, settings).timings
    if fit:
        timings = tuple(replace(t, model=f"{t.model}, fitted to {calibration}") for t in timings)
    elif not clock:  # The store is for the model and the clock as they come.
        provenance.keep(timings)
    return Comparison(_chosen(timings, algorithms, sizes), timings, stored, fit)


def _chosen(
    timings: Sequence[Timing], algorithms: Sequence[Algorithm], sizes: Sequence[int]
) -> list[Timing]:
    names = [algorithm.name for algorithm in algorithms]
    rows = [t for t in timings if t.asked_for and (not names or t.algorithm in names)]
    rows = [t for t in rows if not sizes or t.bytes in sizes]
    absent = [name for name in names if all(row.algorithm != name for row in rows)]
    absent += [f"{size} bytes" for size in sizes if all(row.bytes != size for row in rows)]
    if absent or not rows:
        raise Sha3socError(f"the log has no timings for {', '.join(absent) or 'anything'}")
    return rows
