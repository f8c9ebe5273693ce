"""`compare --workload`, and the speed-ups that it must show."""

import json
import re

import pytest

from sha3soc.errors import CheckError
from sha3soc.measure import provenance, workloads
from sha3soc.results.clock import Clock
from sha3soc.results.records import WORKLOADS

from . import oracles

ROW = ["workload", "operation", "engine", "cpu_cycles", "hashing_cycles"]
LEAST_GAINS = {  # At the SoC's own clock.
    "ml-kem-768": ("hashing_cycles", [5, 5, 5]),
    "ml-dsa-65": ("hashing_cycles", [5, 5, 5]),
    "slh-dsa-shake-128f": ("cpu_cycles", [10, 10, 10]),
    "short-messages": ("cpu_cycles", [3, 15, 15]),
}


@pytest.mark.parametrize("name", workloads.KNOWN_OUTPUTS)
def test_a_known_answer_is_the_oracles(name):
    assert workloads.KNOWN_OUTPUTS[name] == oracles.workload_digest(name)


@pytest.mark.parametrize(
    "names",
    [
        ("ml-kem-768", "short-messages"),
        pytest.param(("ml-dsa-65", "slh-dsa-shake-128f"), marks=pytest.mark.long),
    ],
    ids=" ".join,
)
def test_the_rows_reach_their_targets_and_are_kept(sha3soc, names):
    result = sha3soc("compare", "--workload", *map(str.upper, names), "--json")
    assert result.returncode == 0, result.stderr
    found = json.loads(result.stdout)
    assert found["basis"] == "modelled"
    assert all(list(row) == ROW for row in found["rows"])
    assert all(0 < row["hashing_cycles"] <= row["cpu_cycles"] for row in found["rows"])
    rows = {(row["workload"], row["operation"], row["engine"]): row for row in found["rows"]}
    assert list(rows) == [(n, o, e) for n in names for o in WORKLOADS[n] for e in ("sw", "fast")]
    for name in names:
        figure, gains = LEAST_GAINS[name]
        for operation, gain in zip(WORKLOADS[name], gains, strict=True):
            assert (
                rows[name, operation, "sw"][figure] >= gain * rows[name, operation, "fast"][figure]
            )
    kept = [{name: getattr(row, name) for name in ROW} for row in provenance.current().operations]
    assert all(row in kept for row in found["rows"])


@pytest.mark.long
def test_another_clock_changes_only_the_cores_times_and_is_not_kept(sha3soc):
    def keygen(*options):
        result = sha3soc("compare", "--workload", "ml-kem-768", *options)
        assert result.returncode == 0, result.stderr
        assert "(modelled)" in result.stdout
        cells = re.search(r"keygen +(\S+) +(\S+)", result.stdout).groups()
        return [int(cell.replace(",", "")) for cell in cells]

    software, fast = keygen()
    kept = provenance.current().operations
    slow_software, slow = keygen("--fabric-mhz", 50)
    assert slow_software == software
    assert slow > fast + 10_000
    assert provenance.current().operations == kept


@pytest.mark.long
def test_other_outputs_give_no_times(monkeypatch):
    monkeypatch.setitem(workloads.KNOWN_OUTPUTS, "ml-kem-768", "0" * 64)
    with pytest.raises(CheckError, match="ml-kem-768 on sw: the outputs differ"):
        workloads.run(["ml-kem-768"], Clock())


@pytest.mark.parametrize(
    "options",
    [
        *("-a sha3-256", "--candidates", "--bytes 0", "--out-bytes 504"),
        *("--host linux", "--host native", "--from log", "--calibration log"),
    ],
)
def test_options_for_hashes_are_refused(sha3soc, options):
    result = sha3soc("compare", "--workload", "ml-dsa-65", *options.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert f"so not with {options.split()[0]}" in result.stderr
