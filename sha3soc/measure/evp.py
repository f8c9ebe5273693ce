"""Times `EVP_Digest` on the virtual board, with the provider and with OpenSSL's own code."""

from collections.abc import Iterable
from dataclasses import replace

from ..common.catalogue import ALGORITHMS, DEFAULT_ALGORITHM
from ..flows import clocks
from ..flows.linux import benchmark
from ..results.records import EvpTiming
from . import log

_CORES = ALGORITHMS[DEFAULT_ALGORITHM].cores


def run() -> list[EvpTiming]:
    return parse(benchmark.evp_console(_CORES))


def parse(lines: Iterable[str]) -> list[EvpTiming]:
    """The log of a run at the default SoC's usual clock. Its digests are checked."""
    standing = clocks.of_soc(_CORES).standing
    timings = log.parse(lines, "the board's console").timings
    return [replace(EvpTiming(**vars(timing)), fabric_clock=standing) for timing in timings]
