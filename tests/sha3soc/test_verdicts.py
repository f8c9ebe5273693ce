"""Speed-ups, their ranges, and what is said of them."""

from dataclasses import replace

import pytest

from sha3soc.present.tables import speeds, verdicts
from sha3soc.results.records import Area, CoreFigures, Cycles, Results, SocFigures
from sha3soc.results.runs import Run

from .made_up import timing


def contest(name, cycles, size=64):
    """Software takes 900 to 1,100 cycles, and the core within 10% of those given."""
    spread = round(0.9 * cycles), round(1.1 * cycles)
    software = timing(name, "sw", size, 1000, cycles_range=(900, 1100))
    return [software, timing(name, "compact", size, cycles, cycles_range=spread)]


def test_a_range_sets_the_slowest_core_against_the_fastest_software():
    software, core = contest("jh-256", 500)
    assert Run([software, core]).speed_up(core) == pytest.approx((2, 900 / 550, 1100 / 450))


def test_a_range_that_includes_1_is_too_close_to_call():
    run = Run([*contest("jh-256", 500), *contest("bmw-256", 900), *contest("simd-256", 2000)])
    entrants = verdicts.contenders(run, Results())
    assert [each.winner for each in entrants] == ["compact core", "too close to call", "software"]
    assert verdicts.sentence(entrants) == (
        "At 64 B, 1 of 3 cores clearly beat their software. Software wins against simd-256 "
        "(compact). Too close to call: bmw-256 (compact)."
    )
    assert verdicts.sentence(entrants[1:2]).endswith("software, which is too close to call.")
    rows = verdicts.against_software(run, entrants, "").rows
    assert [(row["Its range"], row["Verdict"]) for row in rows[1::2]] == [
        ("1.64 to 2.44", "wins at every length timed"),
        ("0.909 to 1.36", "too close to call"),
        ("0.409 to 0.611", "still loses at 64 B"),
    ]


def held_back(core_mhz, soc_mhz, standing="assumed"):
    """100 blocks of 100 cycles at 50 MHz take 200 us, and software 150."""
    area, clock = Area(600, 0, 0, 0), {"fabric_hz": 49_999_999, "fabric_clock": standing}
    core = CoreFigures("jh-256", "compact", "xc7", area, None, None, Cycles(0, 100, 0))
    soc = SocFigures(("keccak_fast", "keccak_compact"), area, routed_mhz=soc_mhz)
    stored = Results(cores=(replace(core, routed_mhz=core_mhz),), socs=(soc,))
    times = (
        timing("jh-256", "sw", 6400, 100_000),
        timing("jh-256", "compact", 6400, 140_000, **clock),
    )
    run = Run([*times, *contest("bmw-256", 2000, 6400)])
    return run, verdicts.contenders(run, stored)


@pytest.mark.parametrize(("core_mhz", "soc_mhz"), [(105, 170), (170, 105)])
def test_a_core_is_not_blamed_for_the_clock_of_a_slower_one_in_its_soc(core_mhz, soc_mhz):
    run, entrants = held_back(core_mhz, soc_mhz)
    assert (
        verdicts.against_software(run, entrants, "").rows[1]["Alone in a SoC"] == "1.36 at 100 MHz"
    )
    assert verdicts.sentence(entrants).endswith(
        "Software wins against bmw-256 (compact). The SoC's clock holds back jh-256 (compact): "
        "alone, at 100 MHz, it would be 1.36 times as fast as its software."
    )


@pytest.mark.parametrize("case", [(51, 170), (None, 170), (170, None), (170, 170, None)])
def test_no_other_clock_is_offered_unless_it_is_known_to_be_higher(case):
    _, entrants = held_back(*case)
    assert "Software wins against jh-256 (compact), bmw-256" in verdicts.sentence(entrants)
    assert entrants[0].alone is None


@pytest.mark.parametrize(
    ("cycles", "verdict"),
    [
        ((2000, 950, 500), "wins from 128 B, clearly from 192 B"),
        ((950, 500, 500), "wins at every length timed, clearly from 128 B"),
        ((2000, 1050, 500), "wins from 192 B"),
        ((2000, 2000, 1050), "too close to call"),
        ((1050, 2000, 2000), "still loses at 192 B"),
    ],
)
def test_every_length_that_is_too_close_to_call_says_so(cycles, verdict):
    run = Run(t for n, each in enumerate(cycles, 1) for t in contest("jh-256", each, 64 * n))
    assert speeds.break_evens([run]).rows[0]["On bare metal"] == verdict
    for table in (
        speeds.by_length(run, run.timings),
        speeds.by_host([run], "jh-256", [64, 128, 192]),
    ):
        close = [row["CPU cycles"] for row in table.rows if row["Verdict"] == "too close to call"]
        assert close == [each for each in cycles if 900 < each < 1100]
