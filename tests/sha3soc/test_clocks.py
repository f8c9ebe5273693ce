"""Routing on the Zynq, and which clock a SoC is then run at."""

import json
import re
import shutil
import subprocess
import uuid
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sha3soc.common.catalogue import CORES
from sha3soc.flows import board, clocks
from sha3soc.flows.linux import layer
from sha3soc.measure import provenance
from sha3soc.results import formats, store
from sha3soc.results.clock import Clock
from sha3soc.results.records import SOC, Route

from . import made_up

TOY = Path(__file__).with_name("mocks") / "toy"
FAST, COMPACT = clocks.DEFAULT_CORES
OTHER = CORES["blake_compact"]


def route(design, cores, mhz, rtl="old"):
    return Route(design, tuple(core.top for core in cores), rtl, "a router", (mhz,), 1.0, ())


@pytest.mark.parametrize(
    ("routed", "mhz"),
    [
        (106, 100),
        (111.1, 100),
        (111.11, 111.11),
        (142.86, 142.86),
        (175, 166.67),
        (400, 250),
        (14.8, 14.71),
    ],
)
def test_the_highest_clock_of_the_pll(routed, mhz):
    assert Clock.at_most(routed).mhz == mhz


@settings(derandomize=True, deadline=None)
@given(st.floats(1, 250))
def test_a_clock_is_never_above_its_limit_and_fits_the_register(mhz):
    clock = Clock.at_most(mhz)
    first, second = clock.factors
    assert clock.mhz <= mhz
    assert (first * second, max(first, second) < 64) == (clock.divisor, True)


def test_a_soc_with_no_clock_of_its_own_takes_the_lowest_around_it():
    routes = [route(SOC, [FAST, COMPACT], 130), route(OTHER.top, [OTHER], 95)]
    routes += [route(FAST.top, [FAST], 120), route(COMPACT.top, [COMPACT], 180)]
    assert clocks.highest_mhz(routes, [FAST, COMPACT]) == 130
    assert clocks.highest_mhz(routes, [COMPACT, FAST]) == 120
    assert clocks.highest_mhz(routes, [COMPACT]) == 130
    assert clocks.highest_mhz(routes, [COMPACT, OTHER]) == 95
    assert clocks.highest_mhz([], [OTHER]) == 100


def test_of_two_clocks_that_of_todays_rtl_counts():
    own = route(COMPACT.top, [COMPACT], 90, clocks.core_rtl(COMPACT))
    assert clocks.highest_mhz([own, route(COMPACT.top, [COMPACT], 50)], [COMPACT]) == 90


def test_only_a_route_of_this_very_soc_makes_its_clock_routed(monkeypatch, tmp_path):
    cores = [COMPACT, FAST]
    monkeypatch.setattr(store, "LOCAL", store.Store(tmp_path))
    store.LOCAL.add([route(SOC, cores, 130)])
    assert clocks.of_soc(cores) == Clock(8, "assumed")
    store.LOCAL.add([route(SOC, cores, 112, clocks.soc_rtl(cores))])
    assert clocks.of_soc(cores) == Clock(9, "routed")
    assert clocks.of_soc(cores, Clock(10)) == Clock(10, "routed")
    assert clocks.of_soc(cores, Clock(8)) == Clock(8, "overclocked")


def test_a_clock_of_other_rtl_is_stale_and_one_of_another_device_is_none():
    row = next(r for r in made_up.results().cores if (r.core, r.device) == (OTHER, "xc7"))
    row, routes = replace(row, rtl="new", routed_mhz=None), [route(OTHER.top, [OTHER], 150)]
    stale = provenance.clocked(row, routes)
    assert (stale.routed_mhz, stale.is_stale) == (150, True)
    assert stale.long_mbit_per_s == pytest.approx(1.5 * row.long_mbit_per_s)
    assert not provenance.clocked(replace(row, rtl="old"), routes).is_stale
    assert provenance.clocked(replace(row, device="xc3s"), routes).routed_mhz is None


def test_the_published_clocks_are_those_of_todays_rtl():
    published = formats.read(store.PUBLISHED).routes
    assert {each.design for each in published} == {*CORES, SOC}
    for each in published:
        cores = [CORES[top] for top in each.cores]
        today = clocks.soc_rtl(cores) if each.design == SOC else clocks.core_rtl(*cores)
        assert each.rtl == today, "run `make results`"
        assert any(hop.place for hop in each.path), each.design


def test_linux_is_told_the_clock():
    tree = layer.device_tree(board.Settings(clock=Clock(7)))
    assert "assigned-clock-rates = <142857143>;" in tree
    assert "assigned" not in layer.device_tree(board.Settings())


def test_a_core_is_routed_traced_held_to_a_clock_and_goes_stale(sha3soc, tmp_path):
    """One story, because each step needs the costly one before it."""
    toy = shutil.copytree(TOY, tmp_path / "toy")
    synth = ["synth", "-a", "toy-256", "--catalogue", toy]
    routed = json.loads(sha3soc(*synth, "--route", "--json").stdout)
    mhz, path = routed["routed_mhz"], routed["critical_path"]
    assert 100 < mhz == routed["clock_mhz"] < 400
    assert routed["long_mbit_per_s"] == 32 * mhz / routed["cycles_per_block"]
    assert path[-1]["ns"] == pytest.approx(1000 / mhz, abs=0.02)
    assert all(re.fullmatch(r"\w+/\w+\.(cpp|h):\d+", hop["place"]) for hop in path)

    recorded = json.loads(sha3soc(*synth, "--json").stdout)
    assert (recorded["routed_mhz"], recorded["stale"], recorded["router"]) == (mhz, False, None)
    assert sha3soc(*synth, "--fabric-mhz", 100).returncode == 0

    # Slower, and unlike any RTL that an earlier run of this test has routed.
    source, word = toy / "core" / "compact.cpp", uuid.uuid4().int
    mixed = f"sum = ((sum + {word % 2**16}) ^ {word % 65521}) + (sum << 3 | sum >> 13);"
    source.write_text(source.read_text().replace("sum += sum << 3 | sum >> 13;", mixed))
    software = toy / "toy.c"
    software.write_text(re.sub(r"sum \+= .*;", mixed, software.read_text()))
    before = store.LOCAL.read().routes
    with subprocess.Popen([sha3soc.path, *synth, "--route"], stderr=subprocess.PIPE) as routing:
        assert any(line.startswith(b"Routing") for line in routing.stderr)
        routing.terminate()
        assert b"Traceback" not in routing.stderr.read()
    assert (routing.returncode, store.LOCAL.read().routes) == (130, before)
    assert json.loads(sha3soc(*synth, "--json").stdout)["stale"]

    missed = sha3soc(*synth, "--fabric-mhz", 250)
    assert missed.returncode == 1
    assert re.search(r"misses 250 MHz: its path from \w+ \(.+:\d+\) to \w+ \(", missed.stderr)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["compare", "--fabric-mhz", "251"], "not a clock from 10 to 250 MHz"),
        (["compare", "--fabric-mhz", "nan"], "not a clock"),
        (["compare", "--fabric-mhz", "100", "--host", "native"], "is for the virtual board"),
        (["synth", "--route", "--device", "xc3s"], "routed on xc7 alone"),
        (["fit", "--no-route", "--fabric-mhz", "100"], "not allowed with"),
    ],
)
def test_bad_usage(sha3soc, arguments, complaint):
    result = sha3soc(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert complaint in result.stderr


@pytest.mark.parametrize(
    ("banner", "failure", "status", "complaint"),
    [
        ("0.7", "", 2, "0.11 or later"),
        ("0.12", "ERROR: giving up at overused=1200", 1, "1,200 wires are still wanted"),
        (
            "0.12",
            "ERROR: no BELs remaining for RAMB18E1",
            1,
            "does not route on the xc7z020: no BELs",
        ),
    ],
)
def test_a_router_of_the_users(sha3soc, tmp_path, banner, failure, status, complaint):
    own = tmp_path / "nextpnr"
    own.write_text(
        f'#!/bin/sh\necho "(Version {banner})"\n[ $1 = --version ] || ! echo {failure}\n'
    )
    own.chmod(0o755)
    arguments = ["synth", "-a", "toy-256", "--catalogue", TOY, "--route"]
    result = sha3soc(*arguments, env={"SHA3SOC_NEXTPNR": str(own)})
    assert (result.returncode, result.stdout) == (status, "")
    assert complaint in result.stderr


def test_compare_marks_a_clock_above_the_routed_one_and_the_core_keeps_pace_with_it(sha3soc):
    def compact(*clock):
        result = sha3soc("compare", "-a", "sha3-256", "--bytes", 1 << 17, "--json", *clock)
        rows = json.loads(result.stdout)["rows"]
        assert len({(row["fabric_mhz"], row["fabric_clock"]) for row in rows}) == 1
        return next(row for row in rows if row["engine"] == "compact")

    usual, double = compact(), compact("--fabric-mhz", "220")
    own = clocks.of_soc([FAST, COMPACT])
    assert (usual["fabric_mhz"], usual["fabric_clock"]) == (own.mhz, own.standing)
    assert (double["fabric_mhz"], double["fabric_clock"]) == (200, "overclocked")
    assert double["mb_per_s"] / usual["mb_per_s"] == pytest.approx(
        200 / usual["fabric_mhz"], rel=0.03
    )
