"""Runs vectors on a back end."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, tee
from typing import Any

from ...backends import Backend, Connect, session_of
from ...toolchain import progress
from .chains import without_spare_bits
from .entries import KatFileError
from .suites import Suite
from .vectors import Vector

_SHOWN_MISMATCHES = 3


@dataclass(frozen=True)
class Mismatch:
    vector: Vector
    complaint: str


def run_suites(
    suites: Sequence[Suite], connect: Connect, max_bytes: int | None = None
) -> list[dict[str, Any]]:
    """Each suite's tally. Vectors that hash more than `max_bytes` are skipped."""
    if not any(_within(suite, max_bytes) for suite in suites):
        raise KatFileError(f"every vector is longer than {max_bytes} bytes")
    tallies: list[dict[str, Any]] = []
    for _, group in groupby(suites, lambda suite: session_of(suite.algorithm)):
        together = list(group)
        with connect(together[0].algorithm) as backend:
            tallies += (_tally(backend, suite, max_bytes) for suite in together)
    return tallies


def _within(suite: Suite, max_bytes: int | None) -> list[Vector]:
    return [v for v in suite.vectors if max_bytes is None or v.message_bytes <= max_bytes]


def _tally(backend: Backend, suite: Suite, max_bytes: int | None) -> dict[str, Any]:
    def tracked() -> Iterator[Vector]:
        for vector in vectors:
            yield vector
            advance(1)

    path, vectors = suite.path, _within(suite, max_bytes)
    with progress.bar(path.name, len(vectors)) as advance:
        wrong = list(mismatches(backend, tracked()))
    for one in wrong[:_SHOWN_MISMATCHES]:
        gap = " " * isinstance(one.vector.place, str)
        progress.note(f"{path}:{gap}{one.vector.place}: {one.complaint}")

    failed = {one.vector for one in wrong}
    departures: dict[str, list[int | str]] = {}
    for vector in vectors:
        if vector.departure and vector not in failed:
            departures.setdefault(vector.departure, []).append(vector.place)
    departed = sum(map(len, departures.values()))
    passed = len(vectors) - len(wrong) - departed
    tally: dict[str, Any] = {"file": str(path), "passed": passed, "failed": len(wrong)}
    if max_bytes is not None:
        tally["skipped"] = len(suite.vectors) - len(vectors)
    if suite.is_acvp:
        tally |= {"departed": departed, "departures": departures}
    return tally


def mismatches(backend: Backend, vectors: Iterable[Vector]) -> Iterator[Mismatch]:
    """The first wrong step of each vector that has one."""
    to_hash, to_check = tee((vector, *step) for vector in vectors for step in vector.steps)
    digests = backend.digests(message for _, message, _ in to_hash)
    last_failed = None
    for (vector, message, expected), digest in zip(to_check, digests, strict=True):
        got = without_spare_bits(digest, message)[vector.shown_from :]
        if got == vector.rejected:
            yield Mismatch(vector, "the MAC is right, but the file says that it is wrong")
        elif got != expected and vector is not last_failed:
            last_failed = vector
            yield Mismatch(vector, f"expected {expected.hex()}, got {got.hex()}")
