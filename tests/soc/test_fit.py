"""The whole SoC under Yosys and nextpnr."""

import json
import re
from dataclasses import replace

import pytest

from sha3soc.common.catalogue import CORES, FINALISTS
from sha3soc.flows import fit
from sha3soc.results import formats, store


@pytest.mark.long
def test_it_fits_as_published(sha3soc):
    result = json.loads(sha3soc("fit", "--no-route", "--json").stdout)
    published = formats.read(store.PUBLISHED)
    (soc,) = (row for row in published.socs if row.cores == tuple(result["cores"]))
    assert [result["luts"], result["ffs"]] == [soc.area.luts, soc.area.ffs]


@pytest.mark.long
def test_it_routes_on_an_ecp5(sha3soc):
    result = sha3soc("fit", "--core", "keccak_compact", "--device", "ecp5", "--json")
    assert 50 < json.loads(result.stdout)["routed_mhz"] < 200
    missed = sha3soc("fit", "--core", "keccak_compact", "--device", "ecp5", "--fabric-mhz", 200)
    assert missed.returncode == 1
    assert re.search(r"misses 200 MHz: its path from \S+ \(.*\) to \S+ \(", missed.stderr)


@pytest.mark.long
def test_the_glue_counts_too(monkeypatch):
    cores = [CORES["keccak_compact"]]
    chip = fit.CHIPS["xc7z020"]
    monkeypatch.setitem(fit.CHIPS, "small", replace(chip, room=replace(chip.room, luts=1000)))
    with pytest.raises(fit.NoRoomError, match=r"the SoC with these cores needs \d,\d+ LUTs"):
        fit.synthesise(cores, "small")


@pytest.mark.long
def test_the_five_fast_cores_leave_room_on_a_z7020(sha3soc):
    result = sha3soc(
        "fit", "--core", *(f"{name}:fast" for name in FINALISTS), "--no-route", "--json"
    )
    figures = json.loads(result.stdout)
    assert len(figures["cores"]) == 5
    assert figures["luts"] <= 0.7 * 53_200
