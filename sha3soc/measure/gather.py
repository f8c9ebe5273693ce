"""What a whole report needs: finds what is missing, and measures what is asked for."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..common import catalogue
from ..common.catalogue import ALGORITHMS, CANDIDATES, CORES, DEFAULT_ALGORITHM, DEVICES, Algorithm
from ..flows import clocks, firmware, fit
from ..flows.routing import zynq
from ..results import formats, store
from ..results.clock import Clock
from ..results.records import (
    HOSTS,
    SOC,
    SOFTWARE,
    SPHLIB,
    USUAL_SIZES,
    WORKLOADS,
    Origin,
    Results,
    Route,
    Timing,
)
from ..results.runs import HOST_TITLES
from ..toolchain import files, paths, progress
from . import (
    benchmark,
    calibration,
    comparison,
    evp,
    figures,
    java,
    log,
    phases,
    provenance,
    routes,
    sphlib,
    study,
    workloads,
)

_OUTPUT_SIZES = (504, 1 << 20)  # ML-KEM's pattern, and a long output from the same seed.


class Missing(NamedTuple):
    what: str
    command: str


def hashes() -> list[Algorithm]:
    """One for each core, and the default."""
    served = (subject.algorithm for subject in figures.plan())
    return list(dict.fromkeys([ALGORITHMS[DEFAULT_ALGORITHM], *served]))


def for_report(
    algorithms: Sequence[Algorithm], hosts: Sequence[str], given: Path | None, logs: Sequence[str]
) -> Results:
    """The given file's results, or else the stored ones with all of these hashes; and the logs'."""
    logged = [timing for name in logs for timing in _labelled(name)]
    if given:
        return Results.of(_read_checked(given), logged)
    if algorithms:
        measure(algorithms, hosts)
    return Results.of(provenance.current(), logged)


def measure(
    algorithms: Sequence[Algorithm], hosts: Sequence[str], into: store.Store = store.LOCAL
) -> None:
    """Each step keeps its results, so an interrupted run goes on from where it stopped."""
    cores = {core.top for a in algorithms for core in a.cores or [a.core()]}  # That refuses it.
    have = provenance.current(into)
    for host in hosts:
        for share in _shares(f"Timing on {host}", _untimed(have, algorithms, host)):
            provenance.keep(benchmark.run(host, share, USUAL_SIZES, share).timings, into)
    if set(hashes()) <= set(algorithms):
        _squeeze(have, HOSTS[0], into)
        if wanted := _unworked(have):
            workloads.run(wanted, into=into)
    for share in _shares("Splitting the cycles", _untraced(have, algorithms)):
        provenance.keep(phases.run(share), into)
    if ALGORITHMS.keys() - {row.algorithm for row in have.study}:
        progress.note("Running the software study")
        study.run(into)
    for subject in (each for each in _unmeasured(have) if each.core.top in cores):
        progress.note(f"Measuring {subject.core.top} on {subject.device}")
        provenance.keep([figures.measure(subject)], into)
    _fit(have, _built_by_vivado(have), into)


def publish() -> None:
    """Measures all that the docs show into results.json, except what is there and still counts."""
    draft = store.Store(paths.BUILD / "publishing")  # Apart from whatever else was timed here.
    default = ALGORITHMS[DEFAULT_ALGORITHM]
    routed = _route_all()  # First, since the times are taken at those clocks.
    measure(hashes(), HOSTS[:1], draft)
    measure([default], HOSTS[1:], draft)
    have = provenance.current(draft)
    _squeeze(have, "linux", draft)
    if {timing.fabric_mhz for timing in have.openssl} != {_usual_clock(have, default)}:
        provenance.keep(evp.run(), draft)
    fast = tuple(ALGORITHMS[name].core("fast").top for name in catalogue.FINALISTS)
    _fit(have, [tuple(core.top for core in default.cores), fast], draft)
    if not any(routine.published for routine in have.routines):
        calibration.run(draft)
    if not any(routine.name == SPHLIB for routine in have.routines):
        sphlib.run(draft)
    if not have.java:
        provenance.keep([java.run()], draft)
    if not have.java_on_board:
        provenance.keep([java.run_on_board()], draft)
    provenance.keep(routed, draft)
    found = provenance.current(draft)
    today = tuple(route for route in found.routes if route.rtl in {each.rtl for each in routed})
    files.write_whole(store.PUBLISHED, formats.as_text(replace(found, routes=today)))


def missing(have: Results) -> Iterator[Missing]:
    every = hashes()

    def lacking(what: str, algorithms: Sequence[Algorithm], option: str = "") -> Iterator[Missing]:
        names = [algorithm.name for algorithm in dict.fromkeys(algorithms)]
        choice = "--all" if len(names) > len(every) / 2 else f"-a {' '.join(names)}"
        if names:
            subject = "every hash" if len(names) == len(every) else ", ".join(names)
            yield Missing(f"{what}: {subject}", f"sha3soc report {choice}{option}")

    yield from lacking("Area and cycles", [subject.algorithm for subject in _unmeasured(have)])
    on_zynq = (row for row in have.cores if row.device == DEVICES[0])
    if unrouted := [row for row in on_zynq if row.is_stale or not row.routed_mhz]:
        first, others = unrouted[0], f" and {len(unrouted) - 1} more" * (len(unrouted) > 1)
        command = f"sha3soc synth -a {first.algorithm} --profile {first.profile} --route"
        yield Missing(f"The routed clock: {first.core.top}{others}", command)
    for host, title in HOST_TITLES.items():
        option = "" if host == HOSTS[0] else f" --host {host}"
        yield from lacking(f"Times on {title}", _untimed(have, every, host), option)
    yield from lacking("Where the cycles go", _untraced(have, every))
    if names := _unworked(have):
        yield Missing("Times of real work", f"sha3soc compare --workload {' '.join(names)}")
    squeeze = f"sha3soc compare --out-bytes {' '.join(map(str, _OUTPUT_SIZES))}"
    on_a_board = any(row.basis == "measured" for row in have.timings)
    by_vivado = any(row.tool == "vivado" for row in have.vendor)
    beside_vivado = _built_by_vivado(have) <= {row.cores for row in have.socs}
    for is_there, what, command in (
        (not _unsqueezed(have, HOSTS[0]), "Times of long outputs", squeeze),
        (have.study, "The software study", "sha3soc study"),
        (have.java, "The Java benchmark", "make java-bench"),
        (on_a_board, "Times from a real board", "sha3soc report --from LOG"),
        (by_vivado, "Area and clock from Vivado", "sha3soc bitstream"),
        (beside_vivado, "Yosys's area for the SoC that Vivado built", "sha3soc report"),
    ):
        if not is_there:
            yield Missing(what, command)
    yield from _unmodelled(have)


def _labelled(name: str) -> Iterator[Timing]:
    label = os.fsencode(name).decode(errors="replace")
    origin = Origin("", f"the log {label}")
    return (replace(timing, log=label, origin=origin) for timing in log.read(name).timings)


def _read_checked(path: Path) -> Results:
    """The catalogue must have each hash and core."""
    found = formats.read(path)
    try:
        for row in found.cores:
            catalogue.find(row.algorithm).core(row.profile)
        for name in {getattr(record, "algorithm", DEFAULT_ALGORITHM) for record in found}:
            catalogue.find(name)
    except catalogue.CatalogueError as error:
        raise formats.ResultsError(f"{path}: {error}") from None
    return found


def _unmodelled(have: Results) -> Iterator[Missing]:
    """For each log, the run on the virtual board that would give all its times a counterpart."""
    known = {(r.host, r.algorithm, r.engine, r.bytes) for r in have.timings if r.log is None}
    alone: dict[tuple[str, str], list[Timing]] = {}
    for r in have.timings:
        if r.log and r.asked_for and (r.host, r.algorithm, r.engine, r.bytes) not in known:
            alone.setdefault((r.log, r.host), []).append(r)
    for (label, host), rows in alone.items():
        names = dict.fromkeys(row.algorithm for row in rows)
        on_cores = {row.algorithm for row in rows if row.engine != SOFTWARE}
        sizes = sorted({row.bytes for row in rows})
        command = ["sha3soc compare"]
        if host != HOSTS[0] or on_cores - {DEFAULT_ALGORITHM} or names.keys() - ALGORITHMS:
            command += ["--host", host, "-a", *names]
        if not set(sizes) <= set(USUAL_SIZES):
            command += ["--bytes", *map(str, sizes)]
        yield Missing(f"The model's times for {len(rows)} of those in {label}", " ".join(command))


def _squeeze(have: Results, host: str, into: store.Store) -> None:
    if wanted := _unsqueezed(have, host):
        progress.note(f"Timing long outputs on {host}")
        provenance.keep(benchmark.run(host, wanted, [comparison.SEED_BYTES], wanted).timings, into)


def _fit(have: Results, socs: Iterable[Sequence[str]], into: store.Store) -> None:
    for tops in socs:
        if all((row.cores, row.chip) != (tops, zynq.CHIP) for row in have.socs):
            found = figures.measure_soc([CORES[top] for top in tops], zynq.CHIP, route=False)
            provenance.keep([found.figures], into)


def _route_all() -> list[Route]:
    """Every core and the default SoC, unless its clock is of today's RTL, router and placer."""
    known = {route.rtl: route for route in provenance.current().routes if routes.is_as_today(route)}
    wanted: dict[str, Callable[[], Route]] = {
        clocks.core_rtl(core): partial(routes.of_core, core, core.yosys_options.get(DEVICES[0], ()))
        for core in CORES.values()
    }
    usual = clocks.DEFAULT_CORES
    wanted[clocks.soc_rtl(usual)] = lambda: routes.of_soc(usual, fit.synthesise(usual, zynq.CHIP))
    for rtl in (rtl for rtl in wanted if rtl not in known):
        known[rtl] = wanted[rtl]()
        provenance.keep([known[rtl]])
    return [known[rtl] for rtl in wanted]


def _shares(title: str, wanted: Sequence[Algorithm]) -> Iterator[list[Algorithm]]:
    """The candidates stay among themselves, for the SoC builds of `compare --candidates`."""
    usual = [a for a in wanted if a.name in (DEFAULT_ALGORITHM, *CANDIDATES)]
    parts = (usual, [a for a in wanted if a not in usual])
    shares = [share for part in parts if part for share in benchmark.shares(part, part)]
    for number, share in enumerate(shares, start=1):
        progress.note(f"{title}, {number} of {len(shares)}: {', '.join(a.name for a in share)}")
        yield share


def _unmeasured(have: Results) -> list[figures.Subject]:
    known = {(row.algorithm, row.profile, row.device) for row in have.cores}
    return [s for s in figures.plan() if (s.algorithm.name, s.core.profile, s.device) not in known]


def _untimed(
    have: Results, algorithms: Sequence[Algorithm], host: str, sizes: Sequence[int] = USUAL_SIZES
) -> list[Algorithm]:
    modelled = (t for t in have.timings if (t.host, t.log) == (host, None) and t.asked_for)
    clock = {a.name: _usual_clock(have, a) for a in algorithms}
    known = {
        (t.algorithm, t.engine, t.bytes)
        for t in modelled
        if t.engine == SOFTWARE or clock.get(t.algorithm) == t.fabric_mhz
    }
    return [
        a
        for a in algorithms
        if {(a.name, engine, size) for engine in (SOFTWARE, *a.profiles) for size in sizes} - known
    ]


def _usual_clock(have: Results, algorithm: Algorithm) -> float:
    return Clock.at_most(clocks.highest_mhz(have.routes, firmware.cores_for([algorithm]))).mhz


def _unsqueezed(have: Results, host: str) -> list[Algorithm]:
    return _untimed(have, comparison.with_outputs([], _OUTPUT_SIZES), host, [comparison.SEED_BYTES])


def _unworked(have: Results) -> list[str]:
    mhz = _usual_clock(have, ALGORITHMS[DEFAULT_ALGORITHM])
    known = {row.workload for row in have.operations if row.fabric_mhz == mhz}
    return [name for name in WORKLOADS if name not in known]


def _untraced(have: Results, algorithms: Sequence[Algorithm]) -> list[Algorithm]:
    """A split names no clock, so it is as old as the timings beside it."""
    known = {row.algorithm for row in have.splits}
    known -= {algorithm.name for algorithm in _untimed(have, algorithms, HOSTS[0])}
    return [algorithm for algorithm in algorithms if algorithm.name not in known]


def _built_by_vivado(have: Results) -> set[tuple[str, ...]]:
    return {v.cores for v in have.vendor if v.design == SOC and set(v.cores) <= CORES.keys()}
