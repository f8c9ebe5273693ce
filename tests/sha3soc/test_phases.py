"""The split of one hash's cycles, against the benchmark's timer and the model's own constants."""

import pytest

from sha3soc.common.catalogue import find
from sha3soc.flows import clocks
from sha3soc.measure import benchmark, cycles, phases
from sha3soc.results.runs import Run

SHA3 = find("sha3-256")
LONG = 65536
CPU_CYCLES_A_FABRIC_CYCLE = 2000 / 3 / clocks.of_soc(SHA3.cores).mhz
ACCESS = 103
POLL = 150  # Another program may see the same reply a poll sooner or later.


@pytest.fixture(scope="module")
def splits():
    return {(s.profile, s.bytes): s.cycles for s in phases.run([SHA3], [8, 576, 4096, LONG])}


def test_no_message_is_cleaned_from_the_caches(splits):
    assert {parts["cache"] for (profile, _), parts in splits.items() if profile == "fast"} == {0}
    assert splits["compact", LONG]["cache"] < 2000  # Only what was wiped.


def test_a_short_message_takes_one_write_and_is_polled(splits):
    short = splits["fast", 8]
    assert short["interrupt"] == 0
    assert ACCESS < short["transfer"] < 4 * ACCESS
    assert 0 < short["driver"] < short["core"]


@pytest.mark.parametrize("profile", SHA3.profiles)
def test_a_long_message_is_waited_for_asleep(splits, profile):
    blocks = LONG / SHA3.block_bytes
    busy = blocks * cycles.count(SHA3, SHA3.core(profile)).per_block * CPU_CYCLES_A_FABRIC_CYCLE
    parts = splits[profile, LONG]
    assert parts["core"] / busy == pytest.approx(1, abs=0.02)
    assert 0 < parts["interrupt"] < 2000


@pytest.mark.long
def test_the_parts_add_up_to_what_the_benchmark_times(splits):
    timed = benchmark.run("bare-metal", [SHA3], [8, 576, 4096, LONG], [SHA3]).timings
    for (profile, size), parts in splits.items():
        total = Run(timed).by_size(SHA3.name, profile)[size].cycles
        assert sum(parts.values()) == pytest.approx(total, abs=2 * POLL, rel=0.02)
