"""What is read from a seed's route, and how seeds share the CPUs."""

import shutil
import threading
from contextlib import closing

import pytest

from sha3soc.errors import CheckError
from sha3soc.flows.routing import zynq

# As nextpnr 0.11 printed it, for a block RAM with no LUT before its data.
VIOLATION = """Info: 1 Hold/min time violations (showing 10 worst paths):

Warning: Hold/min time violation for clock 'posedge clk':
Info:       type curr  total name
Info:   clk-to-q  0.30  0.30 Source $auto$ff.cc:337:slice$6214.Q
Info:    routing  0.32  0.62 Net inputs[13] (54,25) -> (59,25)
Info:                          Sink routed.half.0.0.DIADI3
Info:                          Defined in:
Info:                               design.v:4.23-4.24
Info:       hold -0.67 -0.05 Source routed.half.0.0.DIADI3
Info: -0.37 ns logic, 0.32 ns routing
"""


@pytest.fixture
def routed(sampler, monkeypatch):
    """The folder of a real route, which the test's own seeds can stand on."""
    (attempt,) = zynq.route(sampler / "design.json", "the sampler", 1)
    monkeypatch.setattr(zynq._Job, "surveyed", lambda _: None)
    return attempt.fasm.parent


@pytest.mark.parametrize(
    ("before", "after", "pin"),
    [("", "", ""), (VIOLATION, "", ""), ("", VIOLATION, "routed.half.0.0.DIADI3")],
    ids=["none", "estimated", "routed"],
)
def test_a_hold_violation_counts_once_it_is_routed(routed, tmp_path, before, after, pin):
    shutil.copy(routed / "report.json", tmp_path)
    (tmp_path / "log").write_text(before + (routed / "log").read_text() + after)
    assert zynq._result(tmp_path).too_early == pin


def test_later_seeds_neither_hold_up_nor_fail_an_earlier_one(routed, monkeypatch):
    def annealed(job, _surveyed, seed):
        if seed == 1:
            assert third_has_begun.wait(60)
            return routed
        if seed == 3:
            third_has_begun.set()
        if seed > 2:
            ended[seed] = job.given_up.wait(60)
        raise CheckError("it does not route")

    third_has_begun, ended = threading.Event(), {}
    monkeypatch.setattr(zynq._Job, "annealed", annealed)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0, 1})
    with closing(zynq.attempts(routed, "the sampler", range(1, 7))) as attempts:
        assert next(attempts).fasm.parent == routed
        assert isinstance(next(attempts), CheckError)
    assert ended in ({3: True}, {3: True, 4: True})
