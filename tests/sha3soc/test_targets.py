"""The published figures reach the project's targets for clock, area and speed."""

import pytest

from sha3soc.flows import clocks
from sha3soc.results import formats, store
from sha3soc.results.records import PAGE, SOC
from sha3soc.results.runs import runs

PUBLISHED = formats.read(store.PUBLISHED)
FAST, COMPACT = clocks.DEFAULT_CORES


@pytest.mark.parametrize(("design", "mhz"), [(FAST.top, 175), (COMPACT.top, 175), (SOC, 142.86)])
def test_the_median_of_three_seeds(design, mhz):
    (route,) = (each for each in PUBLISHED.routes if each.design == design)
    assert len(route.seeds_mhz) == 3
    assert route.mhz >= mhz


def test_the_fast_cores_rate_for_its_area():
    (row,) = (r for r in PUBLISHED.cores if (r.core.top, r.device) == (FAST.top, "xc7"))
    assert row.cycles.per_block == 24
    assert row.area.luts <= 5000
    assert row.long_mbit_per_s_per_lut >= 1.6


def test_a_long_message_through_the_soc():
    timing = runs(PUBLISHED.timings)[0].by_size("sha3-256", "fast")[1 << 20]
    assert (timing.host, timing.fabric_clock) == ("bare-metal", "routed")
    assert timing.mb_per_s >= 770


def test_a_page_reaches_70_percent_of_the_cores_own_rate():
    (page,) = (r for r in PUBLISHED.operations if (r.operation, r.engine) == (PAGE, "fast"))
    cores_seconds = 4096 / 136 * 24 / page.fabric_hz
    assert cores_seconds >= 0.7 * page.cpu_cycles / page.cpu_hz
