"""Runs firmware/programs/benchmark.c for a choice of hashes on the virtual board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..common.catalogue import Algorithm
from ..flows import board, clocks, firmware, model
from ..flows.benchmark import program
from ..flows.linux import benchmark as linux_benchmark
from ..results.clock import Clock
from ..toolchain import progress
from . import log

_TIME_LIMIT = 1800.0  # For the longest message; a core that hangs is timed out by the firmware.
# Every core of a SoC is simulated in every cycle, idle or not. The finalists have ten.
_MOST_CORES = 10


def run(
    host: str,
    algorithms: Sequence[Algorithm],
    sizes: Sequence[int],
    on_cores: Sequence[Algorithm],
    settings: board.Settings = board.ON_ACP,
) -> log.Log:
    """Times all the algorithms in software, and those of `on_cores` on their cores too."""
    runs = [_run_once(host, s, sizes, on_cores, settings) for s in shares(algorithms, on_cores)]
    names = [algorithm.name for algorithm in algorithms]
    timings = (timing for each in runs for timing in each.timings)
    ram = {algorithm: ram for each in runs for algorithm, ram in each.ram.items()}
    counts = {timing: paid for each in runs for timing, paid in each.counts.items()}
    model.report_unknown(
        sum(paid[list(model.COSTS).index(model.UNKNOWN)] for paid in counts.values())
    )
    return log.Log(tuple(sorted(timings, key=lambda t: names.index(t.algorithm))), ram, counts)


def shares(algorithms: Sequence[Algorithm], on_cores: Sequence[Algorithm]) -> list[list[Algorithm]]:
    """The algorithms that each SoC build times. Those with no need of a core go with the first.

    Only cores whose clocks have one rate and one standing share a SoC, so that no row depends on
    what else was asked for.
    """
    groups: list[tuple[Clock, list[Algorithm]]] = []
    for algorithm in on_cores:
        clock = clocks.of_soc(firmware.cores_for([algorithm]))
        for own, group in groups:
            shared = firmware.cores_for([*group, algorithm])
            if len(shared) <= _MOST_CORES and own == clock == clocks.of_soc(shared):
                group.append(algorithm)
                break
        else:
            groups.append((clock, [algorithm]))
    first, *others = [group for _, group in groups] or [[]]
    return [[*first, *(a for a in algorithms if a not in on_cores)], *others]


def _run_once(
    host: str,
    algorithms: Sequence[Algorithm],
    sizes: Sequence[int],
    on_cores: Sequence[Algorithm],
    settings: board.Settings,
) -> log.Log:
    on_cores = [algorithm for algorithm in on_cores if algorithm in algorithms]
    clock = clocks.of_soc(firmware.cores_for(on_cores), settings.clock)
    lines = _console(host, algorithms, sizes, on_cores, replace(settings, clock=clock))
    found = log.parse(lines, "the board's console")
    marked = {t: replace(t, fabric_clock=clock.standing) for t in found.timings}
    counts = {marked[timing]: paid for timing, paid in found.counts.items()}
    return log.Log(tuple(marked[t] for t in found.timings), found.ram, counts)


def _console(
    host: str,
    algorithms: Sequence[Algorithm],
    sizes: Sequence[int],
    on_cores: Sequence[Algorithm],
    settings: board.Settings,
) -> Iterator[str]:
    if host == "linux":
        yield from linux_benchmark.console(algorithms, sizes, settings)
        return
    elf = program(host, algorithms, sizes, on_cores)
    with (
        board.boot(
            elf, firmware.cores_for(on_cores), time_limit=_TIME_LIMIT, settings=settings
        ) as running,
        progress.step("Timing the hashes"),
    ):
        yield from firmware.console(running)
