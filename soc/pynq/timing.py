"""How long a hash takes on the board: measured on a real one, and modelled on the virtual device.

The virtual device never uses this computer's clock. Its models leave Python out, on both sides.
"""

from __future__ import annotations

import hashlib
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np

from .. import framing, swref
from ..common.catalogue import DEFAULT_ALGORITHM, Algorithm
from .hashing import Hashing
from .names import algorithm_named, hashlib_name

if TYPE_CHECKING:
    from typing_extensions import Buffer

_SAMPLES = 9


@dataclass(frozen=True)
class Timing:
    engine: str
    size: int
    seconds: float
    basis: Literal["measured", "modelled"]

    @property
    def mb_per_s(self) -> float:
        return self.size / self.seconds / 1e6


def on_core(
    soc: Hashing, data: Buffer, name: str = DEFAULT_ALGORITHM, *, profile: str | None = None
) -> Timing:
    """One call of `soc.digest`. The model counts the fabric's cycles, with register accesses."""
    _, service = soc._choose(algorithm_named(name), profile)
    size = memoryview(data).nbytes

    def call() -> bytes:
        return soc.digest(data, name, profile=profile)

    if not soc.is_virtual:
        return Timing(service.core, size, _median_seconds(call), "measured")
    start = soc.device.simulated_seconds
    call()
    return Timing(service.core, size, soc.device.simulated_seconds - start, "modelled")


def in_software(soc: Hashing, data: Buffer, name: str = DEFAULT_ALGORITHM) -> Timing:
    """On the board's ARM: hashlib, or our own software for what it lacks.

    The model is the project's tuned software on the virtual board, from the published results.
    """
    algorithm = algorithm_named(name)
    size = memoryview(data).nbytes
    if soc.is_virtual:
        return Timing("tuned software", size, _published_seconds(algorithm, size), "modelled")

    theirs = hashlib_name(algorithm.name)
    if theirs in hashlib.algorithms_guaranteed:
        new, length = getattr(hashlib, theirs), [algorithm.digest_bytes] * algorithm.extendable
        seconds = _median_seconds(lambda: new(data).digest(*length))
        return Timing("hashlib", size, seconds, "measured")
    seconds = _median_seconds(lambda: swref.Hash(algorithm, data).digest())
    return Timing("tuned software", size, seconds, "measured")


def _published_seconds(algorithm: Algorithm, size: int) -> float:
    """Between the published lengths, and beyond the last, each block takes the same time."""
    from ..results import formats, records, store  # A board has not got their library.

    known: dict[str, dict[int, float]] = {}
    for t in formats.read(store.PUBLISHED).timings:
        if (t.engine, t.host, t.basis) == (records.SOFTWARE, "bare-metal", "modelled"):
            known.setdefault(t.algorithm, {})[t.bytes] = t.seconds
    if algorithm.name not in known:
        raise ValueError(f"the ARM's time is modelled for {', '.join(known)}, not {algorithm.name}")
    points = sorted(known[algorithm.name].items())
    seconds = {framing.padded_blocks(algorithm, length): taken for length, taken in points}
    blocks = framing.padded_blocks(algorithm, size)
    between = np.interp(blocks, list(seconds), list(seconds.values()))
    return float(between) * max(1, blocks / max(seconds))


def _median_seconds(call: Callable[[], object]) -> float:
    samples = []
    for _ in range(_SAMPLES):
        start = time.perf_counter()
        call()
        samples.append(time.perf_counter() - start)
    return statistics.median(samples)
