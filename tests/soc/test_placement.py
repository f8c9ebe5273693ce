"""The annealer: on made-up chips whose best placement is known, and with nextpnr as the judge."""

import json
import subprocess
from collections import Counter, defaultdict
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

from sha3soc.flows import synthesis
from sha3soc.flows.routing import harness, placement, zynq
from sha3soc.flows.routing.pieces import Kind

SIDE = 12
SITES = [
    (Kind.BLOCK_RAM if x == 5 else Kind.MEMORY_SLICE if x % 4 == 0 else Kind.SLICE, x, y, x, y)
    for x, y in product(range(SIDE), repeat=2)
    if (x, y) != (2, 6)
]
SLOTS = {Kind.LUT: "L", Kind.REGISTER: "R", Kind.PAIR: "LR"}


class Piece(NamedTuple):
    kind: Kind
    control: int = -1
    above: int = -1
    x: int = 0
    y: int = 0


def run(folder, pieces, nets, arcs=(), seed=1):
    launches = [(0,)] * len(pieces)
    tables = (SITES, pieces, [(len(net), *net) for net in nets], launches, arcs)
    numbers = (n for table in tables for row in ([len(table)], *table) for n in row)
    (folder / "problem").write_text(" ".join(f"{number:g}" for number in numbers))
    command = [placement.annealer(), str(seed), "problem", "solution"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def anneal(folder, *problem, **options):
    """Each piece's site and quarter."""
    assert run(folder, *problem, **options).returncode == 0
    lines = (folder / "solution").read_text().splitlines()
    return [(SITES[int(site)], int(quarter)) for site, quarter in map(str.split, lines)]


@st.composite
def designs(draw):
    pieces = []
    for height in draw(st.lists(st.integers(1, 5), max_size=6)):
        aboves = [*range(len(pieces) + 1, len(pieces) + height), -1]
        pieces += [Piece(Kind.SLICE, above=above) for above in aboves]
    kinds = st.sampled_from([*SLOTS] * 6 + [Kind.MEMORY_SLICE, Kind.BLOCK_RAM])
    for kind in draw(st.lists(kinds, min_size=2, max_size=60).filter(has_few_block_rams)):
        pieces.append(Piece(kind, draw(st.integers(0, 3)) if "R" in SLOTS.get(kind, "") else -1))
    nets = st.lists(st.integers(0, len(pieces) - 1), min_size=2, max_size=5, unique=True)
    return pieces, draw(st.lists(nets, min_size=10, max_size=60))


def has_few_block_rams(kinds):
    return kinds.count(Kind.BLOCK_RAM) <= SIDE


@settings(derandomize=True, deadline=None, max_examples=15)
@given(designs())
def test_every_placement_is_legal(tmp_path_factory, design):
    pieces, nets = design
    places = anneal(tmp_path_factory.mktemp("legal"), pieces, nets)
    taken, controls = Counter(), defaultdict(set)
    for piece, (site, quarter) in zip(pieces, places, strict=True):
        if piece.kind in SLOTS:
            taken.update((site, quarter, slot) for slot in SLOTS[piece.kind])
        else:
            taken.update((site, *slot) for slot in product(range(4), "LR"))
        controls[site] |= {piece.control} - {-1}
        is_choosy = piece.kind in (Kind.MEMORY_SLICE, Kind.BLOCK_RAM)
        assert site[0] == piece.kind if is_choosy else site[0] != Kind.BLOCK_RAM
        if piece.above >= 0:
            assert places[piece.above][0][3:] == (site[3], site[4] + 1)
    assert set(taken.values()) == {1}
    assert max(map(len, controls.values())) <= 1


def test_a_string_between_two_pins_is_pulled_straight_and_the_seed_decides_how(tmp_path):
    pieces = [Piece(Kind.FIXED, x=7), *[Piece(Kind.LUT)] * 24, Piece(Kind.FIXED, x=7, y=SIDE - 1)]
    nets = list(pairwise(range(len(pieces))))
    first, again, other = (anneal(tmp_path, pieces, nets, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    rows = [0, *(site[2] for site, _ in first[1:-1]), SIDE - 1]
    assert sum(abs(a - b) for a, b in pairwise(rows)) <= SIDE - 1 + 6  # At random, about 100.


def test_a_slow_path_outweighs_wires_that_have_time(tmp_path):
    pieces = [Piece(Kind.FIXED, x=7), Piece(Kind.LUT), Piece(Kind.FIXED, x=7, y=SIDE - 1)]
    nets = [(0, 1), *[(1, 2)] * 6]
    (_, _, unhurried, *_), _ = anneal(tmp_path, pieces, nets)[1]
    (_, _, hurried, *_), _ = anneal(tmp_path, pieces, nets, [(0, -1, 0, 1, 5)])[1]
    assert hurried <= 2 < SIDE - 2 <= unhurried


def test_a_design_that_the_chip_has_no_room_for(tmp_path):
    result = run(tmp_path, [Piece(Kind.BLOCK_RAM)] * (SIDE + 1), [])
    assert (result.returncode, (tmp_path / "solution").exists()) == (1, False)
    assert result.stdout == "ERROR: the chip has no room for the design's block RAMs\n"


def test_nextpnr_takes_and_routes_every_kind_of_piece():
    netlist = synthesis.synthesise(Path(__file__).with_name("tiles.v"), "tiles", "xc7", ()).folder
    kinds = json.loads((netlist / "cells.json").read_bytes())["design"]["num_cells_by_type"]
    assert kinds.keys() >= {
        *("RAM32M", "RAM64M", "RAM64X1S", "RAM128X1D", "RAM256X1S", "SRLC32E"),
        *("RAMB18E1", "RAMB36E1", "CARRY4", "MUXF7", "MUXF8"),
    }
    (routed,) = zynq.route(harness.wrap(netlist / "netlist.json", "tiles"), "the tiles", 1)
    assert routed.mhz > 200
