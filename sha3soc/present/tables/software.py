"""The software alone: the study on the Cortex-A9, and the clock's samples in C and in Java."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import geometric_mean

from ...results import quoted, records
from ...results.records import (
    SPHLIB,
    USUAL_SIZES,
    BoardJavaRun,
    JavaRun,
    Origin,
    Routine,
    Study,
    Timing,
)
from ..table import Cells, Detailed, Table, figure, length_text, on
from .cores import ranks

STUDY_LEGEND = (
    "Long is the cost of each further byte between 4,096 and 65,536. SHA-2 is SHA-256 for digests "
    "of up to 256 bits, and SHA-512 above. High, medium and low are about the speed, half the "
    "speed, and a quarter or less, of the fastest finalist or SHA-2 at that length."
)

_OURS, *_PEERS, _JDK = _ENGINES = records.JAVA_ENGINES
_LONG = USUAL_SIZES[-1]
_LENGTH_TITLES = [length_text(n) if isinstance(n, int) else "Long" for n in records.STUDY_LENGTHS]


def study(found: Sequence[Study], *, graded: bool = False) -> Table:
    """With `graded`, every length has its ratio to SHA-2 and its grade, and not only the last."""

    def line(row: Study) -> Cells:
        costs: Iterable[object] = (
            f"{s.cycles_per_byte:.0f} ({s.times_sha2:.1f}) {s.grade[0].upper()}"
            if graded
            else s.cycles_per_byte
            for s in row.speeds
        )
        cells = dict(zip(_LENGTH_TITLES, costs, strict=True))
        if not graded:
            cells["Long, times SHA-2's"] = row.speeds[-1].times_sha2
            cells["Grade, long"] = row.speeds[-1].grade
        nist = on("quoted", {"NIST's grade": quoted.NIST_GRADES.get(row.algorithm)})
        return {"Hash": row.algorithm, **on("modelled", cells), **nist}

    title = "Cycles a byte in software" + " (times SHA-2's), and grade" * graded
    return Table(title, list(map(line, found)), [row.origin for row in found], STUDY_LEGEND)


def peers(found: Sequence[Study], routines: Sequence[Routine]) -> Table:
    """Ours on long messages, beside the fastest code of OpenSSL or sphlib for each hash."""
    theirs = (r for r in routines if r.name != "sha3soc")
    fastest = {r.hash: r for r in sorted(theirs, key=lambda r: -r.cycles)}
    pairs = [
        (s.speeds[-1].cycles_per_byte, fastest[s.algorithm])
        for s in found
        if s.algorithm in fastest
    ]
    ratio = "Times the peer's speed"
    rows = [
        {"Hash": peer.hash, "Peer": SPHLIB if peer.name == SPHLIB else "OpenSSL"}
        | on("modelled", {"Ours": ours, "The peer's": peer.cycles, ratio: peer.cycles / ours})
        for ours, peer in pairs
    ]
    if gains := [peer.cycles / ours for ours, peer in pairs if peer.name == SPHLIB]:
        mean = on("modelled", {ratio: geometric_mean(gains)})
        rows.append({"Hash": f"Geometric mean of {len(gains)}", "Peer": SPHLIB, **mean})
    origins = [*(s.origin for s in found), *(peer.origin for _, peer in pairs)]
    return Table("Cycles a byte on long messages", rows, origins)


def memory(found: Sequence[Study]) -> Table:
    def line(row: Study) -> Cells:
        sizes = (*vars(row.memory).values(), row.memory.area)
        titles = ("Code", "Tables", "Context", "Stack", "4 RAM + ROM")
        return {"Hash": row.algorithm, **on("measured", dict(zip(titles, sizes, strict=True)))}

    return Table("Bytes of memory in software", list(map(line, found)), [r.origin for r in found])


def sampled(timings: Sequence[Timing], title: str, origin: Origin, *, by_output: bool) -> Table:
    def line(t: Timing) -> Cells:
        rate = {"MB/s of output": t.out_mb_per_s} if by_output else {"MB/s": t.mb_per_s}
        titles = ("Lower quartile, ns", "Median, ns", "Upper quartile, ns")
        times = dict(zip(titles, t.quartiles_ns or (), strict=True))
        names = {"Hash": t.algorithm, "From": t.engine, "Bytes": t.bytes}
        return names | on("measured", rate | times)

    return Table(title, list(map(line, timings)), [origin])


def java_gains(run: JavaRun, size: int = _LONG) -> dict[str, float]:
    """Our speed over the faster peer's, by algorithm."""
    gains = {}
    for name, engines in _at(run, size).items():
        if _OURS in engines and (peers := [engines[p].mb_per_s for p in _PEERS if p in engines]):
            gains[name] = engines[_OURS].mb_per_s / max(peers)
    return gains


def java_peers(run: JavaRun, size: int = _LONG) -> Table:
    gains, ratio = java_gains(run, size), "Times the faster peer"
    rows = [
        {"Hash": name}
        | on(run.basis, {f"{e}, MB/s": _spread(by[e]) if e in by else None for e in _ENGINES})
        | on(run.basis, {ratio: gains.get(name)})
        | on("measured", {"Our classes, bytes": run.class_bytes.get(name)})
        for name, by in _at(run, size).items()
    ]
    if gains:
        mean = on(run.basis, {ratio: geometric_mean(gains.values())})
        rows.append({"Hash": "Geometric mean", **mean})
    place, method = ("", "JMH")
    if isinstance(run, BoardJavaRun):
        place, method = " on the board", f"the {run.model},"
    note = (
        f"On messages of {length_text(size)}: the median and the quartiles of {run.samples} "
        f"samples, by {method} on {run.jvm} and {run.cpu}."
    )
    return Table(f"Java{place} beside its peers", rows, [java_origin(run)], note)


def java_by_length(run: JavaRun) -> Table:
    """Ours and the JDK's, and our mean gain over the faster peer."""
    rows: dict[str, dict[str, object]] = {}
    for t in (t for t in run.timings if t.engine in (_OURS, _JDK)):
        name = t.algorithm + ", JDK" * (t.engine == _JDK)
        rows.setdefault(name, {"Hash": name}).update(
            on("measured", {length_text(t.bytes): t.mb_per_s})
        )
    sizes = sorted({t.bytes for t in run.timings})
    means = {length_text(n): geometric_mean(g.values()) for n in sizes if (g := java_gains(run, n))}
    last = {"Hash": "All, times the faster peer", **on("measured", means)}
    return Table("Median MB/s in Java", [*rows.values(), last], [java_origin(run)])


def java_rankings(run: JavaRun) -> Iterator[Table]:
    """Ours, and the JDK's SHA-2, on long messages."""
    known = {n: t for n, by in _at(run, _LONG).items() if (t := by.get(_OURS) or by.get(_JDK))}
    for bits, by_family in quoted.HANSER.items():
        his = {f"{family}-{bits}": cycles for family, cycles in by_family.items()}
        rows = [
            {"Hash": name, **on("measured", {"Rank": rank, **_rates(known[name])})}
            | on("quoted", {"Hanser's rank": list(his).index(name) + 1})
            | on("quoted", {"Hanser's cycles a byte": his[name]})
            for name, rank in ranks({n: known[n].mb_per_s for n in his if n in known}).items()
        ]
        yield Table(f"Java at {bits} bits, beside Hanser's ranking", rows, [java_origin(run)])


def java_board_ranking(run: BoardJavaRun) -> Table:
    """Ours, in the order of the length at which Knutsen and Martinsen are quoted."""
    cycles: dict[str, dict[str, float]] = {}
    for t in (t for t in run.timings if t.engine == _OURS):
        cycles.setdefault(t.algorithm, {})[length_text(t.bytes)] = t.seconds * run.cpu_hz / t.bytes
    at_theirs = _at(run, quoted.KNUTSEN_BYTES).items()
    speeds = {name: by[_OURS].mb_per_s for name, by in at_theirs if _OURS in by}
    their_ranks = {name: rank for rank, name in enumerate(quoted.KNUTSEN, start=1)}
    theirs = f"Theirs, {length_text(quoted.KNUTSEN_BYTES)}"
    rows = [
        {"Hash": name, **on("modelled", {**cycles[name], "Rank": rank})}
        | on("quoted", {"Their rank": their_ranks.get(name), theirs: quoted.KNUTSEN.get(name)})
        for name, rank in ranks(speeds).items()
    ]
    title = "Cycles a byte in Java on the board, beside Knutsen and Martinsen's"
    note = (
        f"Theirs are from {quoted.KNUTSEN_SOURCE}. They leave out Hamsi, and predate the "
        "finalists' third-round versions, which are ours."
    )
    return Table(title, rows, [java_origin(run)], note)


def java_board(run: BoardJavaRun) -> list[Table]:
    """The ranking, and the peers on the longest message."""
    longest = max((timing.bytes for timing in run.timings), default=0)
    return [java_board_ranking(run), java_peers(run, longest)]


def java_origin(run: JavaRun) -> Origin:
    return Origin(run.commit, f"{run.jvm} on {run.cpu}")


def _at(run: JavaRun, size: int) -> dict[str, dict[str, Timing]]:
    found: dict[str, dict[str, Timing]] = {}
    for timing in (t for t in run.timings if t.bytes == size):
        found.setdefault(timing.algorithm, {})[timing.engine] = timing
    return found


def _rates(timing: Timing) -> dict[str, float]:
    fastest, median, slowest = (1e3 * timing.bytes / ns for ns in timing.quartiles_ns or ())
    return {"MB/s": median, "Lower quartile": slowest, "Upper quartile": fastest}


def _spread(timing: Timing) -> Detailed:
    median = Detailed(timing.mb_per_s)
    median.text = "{} ({} to {})".format(*map(figure, _rates(timing).values()))
    return median
