"""`compare --calibration`. No board is here, so the model with other costs plays one."""

import json
import re
from dataclasses import replace

import pytest

from sha3soc.common.catalogue import find
from sha3soc.flows import board, firmware, model
from sha3soc.measure import benchmark, fitting
from sha3soc.present.tables.model import fitted as table_of
from sha3soc.results.clock import Clock
from sha3soc.results.records import Timing

from ...firmware.test_log import MODEL, log, modelled_log

SHA3 = find("sha3-256")
TRUTH = {"fabric_read": 130, "fabric_write": 40, "l2_register": 80, "l2_walk": 5}


def test_costs_are_found_again_and_the_pipelines_error_is_not_blamed_on_them():
    costs = {name: model.COSTS[name] for name in (*TRUTH, "ddr_miss")}

    def row(engine, pipeline_error, **paid):
        counts = dict.fromkeys(model.COSTS, 0) | paid
        cycles = {name: n * model.COSTS[name].unit_cycles(Clock()) for name, n in counts.items()}
        assumed = {name: cost.value for name, cost in model.COSTS.items()}
        real = assumed | TRUTH | {"pipeline": 1 + pipeline_error}
        ours, theirs = (sum(cycles[n] * values[n] for n in cycles) for values in (assumed, real))
        return (
            Timing("sha3-256", engine, "bare-metal", 0, "modelled", round(ours), 1),
            counts,
            theirs,
        )

    rows = [row("sw", 0.1, pipeline=10_000 * n, ddr_miss=n) for n in range(1, 9)]
    for n in range(1, 9):
        rows += [
            row("fast", -0.05, pipeline=900, fabric_read=10, fabric_write=5 * n),
            row("fast", -0.05, pipeline=900, fabric_read=5 * n, fabric_write=4, l2_register=20 * n),
            row("fast", -0.05, pipeline=900, fabric_read=12 * n, l2_walk=16384 * (n % 2)),
        ]
    fitted = fitting.improved(costs, rows)
    assert {n: c.value for n, c in fitted.items()} == pytest.approx(
        TRUTH | {"ddr_miss": 110}, rel=0.06
    )
    assert fitted["fabric_read"].range == (60, fitted["fabric_read"].value)
    text = table_of(fitting.Fit("a.log", model.COSTS, fitted, 32, 0.25, 0.01)).text()
    assert re.search(r"l2_walk +cycles +2\.00 +5\.00", text)
    assert "goes from 25.0% to 1.0%" in " ".join(text.split())


@pytest.mark.parametrize(
    ("text", "arguments", "complaint"),
    [
        (modelled_log(), [], "board.log: this log comes from a model (the Cortex-A9 model"),
        (log(MODEL), [], "board.log: this log comes from a model (the instruction count)"),
        (log()[:-60], [], "board.log:17: the log is cut off"),
        (log().replace("=100000000", "=5000000"), [], "board.log: its fabric ran at 5 MHz"),
        (log(), ["--host", "native"], "is for the virtual board"),
        (log(), ["--from", "board.log"], "is for the virtual board"),
    ],
    ids=["model", "count", "cut", "clock", "native", "from"],
)
def test_a_log_that_cannot_calibrate_is_refused(sha3soc, tmp_path, text, arguments, complaint):
    (tmp_path / "board.log").write_text(text)
    result = sha3soc("compare", "--calibration", "board.log", *arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert complaint in result.stderr


@pytest.mark.long
@pytest.mark.parametrize("acp", [False, True], ids=["hp", "acp"])
def test_a_fit_to_one_hash_predicts_another(sha3soc, tmp_path, acp):
    costs = {name: model.COSTS[name].at(value) for name, value in TRUTH.items()}
    settings = board.Settings(acp=acp, assumptions=costs)
    # It takes two long messages to tell the walk through L2 from the lines that it writes back.
    elf = benchmark.program("bare-metal", [SHA3], [8, 576, 4096, 2**16, 2**18], [SHA3])
    with board.boot(elf, firmware.cores_for([SHA3]), time_limit=600, settings=settings) as running:
        text = "\n".join(firmware.console(running))
    path = tmp_path / "board.log"
    path.write_text(re.sub(r"tally=\S+ ", "", text).replace(f"model={model.VERSION}", "model=0"))

    other, sizes = find("sha3-512"), [64, 2000, 30_000]
    result = sha3soc(
        "compare", "-a", other.name, "--bytes", *sizes, "--calibration", path, "--json"
    )
    assert result.returncode == 0, result.stderr
    found = json.loads(result.stdout)
    walk = model.COSTS["l2_walk"].value if acp else TRUTH["l2_walk"]  # The ACP needs no cleaning.
    assert found["fitted"]["l2_walk"] == pytest.approx(walk, rel=0.2)
    truth = benchmark.run(
        "bare-metal", [other], sizes, [other], replace(settings, acp=True)
    ).timings
    assert {(r["engine"], r["bytes"]): r["cpu_cycles"] for r in found["rows"]} == pytest.approx(
        {(t.engine, t.bytes): t.cycles for t in truth if t.asked_for}, rel=0.08
    )
    assert {(r["basis"], r["model"]) for r in found["rows"]} == {
        ("modelled", f"{model.NAME}, fitted to {path}")
    }
