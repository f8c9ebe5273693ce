"""The bus rules of soc/properties hold, and a module that breaks one is caught by its name."""

from dataclasses import replace

import pytest

from sha3soc.common.catalogue import CORES
from sha3soc.flows import cores, soc
from sha3soc.flows.bitstream import top as fabric

from .prover import BOUNDED, INDUCTION, REACHABILITY, Proof, prove

FEW = {"BURSTS": 2}
ALWAYS = {
    "fifo": (Proof("sha3soc_fifo", INDUCTION, parameters={"DEPTH": 64}), 5),
    "stage": (Proof("sha3soc_stage", INDUCTION), 3),
    "packer": (Proof("sha3soc_packer", INDUCTION), 3),
    "narrower": (Proof("sha3soc_narrower", INDUCTION), 3),
    "collector": (Proof("sha3soc_collector", INDUCTION), 3),
    "cutter": (Proof("sha3soc_cutter", INDUCTION), 3),
    "axi-lite": (Proof("sha3soc_control", REACHABILITY, ["rules"], cycles=10), 11),
    "reads": (Proof("sha3soc_dma", INDUCTION, ["requests", "chunk", "a_burst", "lemma"]), 13),
    "lists": (Proof("sha3soc_fetcher", REACHABILITY, ["requests", "a_burst", "idle"]), 6),
    "arbiter": (Proof("sha3soc_arbiter", INDUCTION), 3),
    "writes": (Proof("sha3soc_burster", INDUCTION, ["requests", "aligned", "never", "lemma"]), 8),
    "write-lines": (Proof("sha3soc_burster", REACHABILITY, ["idle", "line"], parameters=FEW), 2),
    "outlet": (Proof("sha3soc_outlet", REACHABILITY), 6),
    "full-outlet": (Proof("sha3soc_outlet", REACHABILITY, parameters={"FULL_RATE": 1}), 6),
    "gp": (Proof("sha3soc_gp_bridge", REACHABILITY, cycles=8), 21),
    "reset": (Proof("sha3soc_reset", REACHABILITY, cycles=24), 2),
    "intc": (Proof("sha3soc_intc", REACHABILITY), 3),
}
# These depend on what a FIFO holds, which neither of the other methods decides.
FROM_A_RESET = {
    "reads-end": (Proof("sha3soc_dma", BOUNDED, ["idle"], 16, FEW), 1),
    "write-beats": (
        Proof("sha3soc_burster", BOUNDED, ["gap", "announced", "w.valid", "w.nothing"], 10, FEW),
        4,
    ),
    "write-data": (Proof("sha3soc_burster", BOUNDED, ["w.payload"], 7, FEW), 1),
}
ROOM = Proof("sha3soc_dma", BOUNDED, ["never_waits"], 40, FEW), 1
PROOFS = ALWAYS | FROM_A_RESET


def glue():
    """Without the modules that need a set of cores."""
    tops = ("sha3soc", "sha3soc_datapath", fabric.TOP)
    return [path for path in (*soc.glue_sources(), *fabric.sources()) if path.stem not in tops]


def altered(sources, folder, name, old, new):
    (source,) = (path for path in sources if path.name == name)
    text = source.read_text()
    assert text.count(old) == 1
    (folder / name).write_text(text.replace(old, new))
    return [folder / name if path is source else path for path in sources]


@pytest.mark.parametrize(
    ("proof", "count"),
    [
        *(
            pytest.param(*each, id=name, marks=[pytest.mark.long] * (name == "gp"))
            for name, each in PROOFS.items()
        ),
        pytest.param(*ROOM, id="room", marks=pytest.mark.long),
    ],
)
def test_the_rules_hold(proof, count):
    verdict = prove(proof, glue())
    assert (verdict.holds, verdict.broken, len(verdict.rules)) == (True, None, count)


@pytest.mark.parametrize(
    "top",
    [pytest.param(top, marks=[] if top == "keccak_compact" else pytest.mark.long) for top in CORES],
)
def test_a_core_keeps_its_reply_on_offer(top):
    verdict = prove(Proof(top, INDUCTION, is_core=True), [cores.core_verilog(CORES[top])])
    assert (verdict.holds, len(verdict.rules)) == (True, 3)


@pytest.mark.parametrize(
    ("proof", "module", "old", "new", "rule"),
    [
        ("fifo", "fifo", "out_valid && out_ready;", "out_valid;", "stays_until_ready"),
        ("stage", "stage", "if (in_ready) out_data", "out_data", "payload_stays"),
        ("packer", "packer", ".out_ready(out_tready)", ".out_ready(1'b1)", "stays_until_ready"),
        ("narrower", "narrower", "if (!out_tvalid || out_tready)", "", "payload_stays"),
        ("narrower", "narrower", "if (rst)", "if (0)", "valid_after_a_reset"),
        ("narrower", "narrower", "if (rst)", "if (rst || !has_a_part)", "stays_until_ready"),
        ("collector", "collector", "out_tready && !has_second", "!has_second", "stays_until"),
        ("cutter", "cutter", "if (chunk_ready) begin", "begin", "valid_stays_until_ready"),
        ("axi-lite", "control", "rd_ack = pop;", "rd_ack = pop && has_word;", "answered_in_time"),
        ("reads", "splitter", "else if (m_axi_arready)", "else", "stays_until_ready"),
        ("reads", "splitter", ": ~next_byte.beat", ": 4'd15", "stays_in_its_line"),
        ("reads-end", "dma", " && in_flight == 0", "", "idle_means_that_no_burst_is_open"),
        (
            "lists",
            "fetcher",
            "4'd8 - 4'(next_beat[5:3])",
            "4'd9 - 4'(next_beat[5:3])",
            "in_its_line",
        ),
        ("arbiter", "arbiter", " && !first_waits", "", "payload_stays"),
        ("writes", "burster", "awaddr[2:0] = '0", "awaddr[2:0] = 4", "aligned"),
        ("write-lines", "burster", " || &index[3:0]", "", "a_burst_stays_in_its_line"),
        (
            "write-beats",
            "burster",
            "earlier_beats, earlier_beats}",
            "earlier_beats, 4'd0}",
            "announced",
        ),
        ("write-data", "burster", "(m_axi_wvalid && m_axi_wready),", "(m_axi_wvalid),", "payload"),
        ("outlet", "outlet", "? !out_ready :", "? 1'b0 :", "stays_until_ready"),
        ("full-outlet", "outlet", "in_ready ? in_data : spare", "in_data", "oldest_comes_first"),
        ("gp", "gp_bridge", "writing ? gp_wready :", "writing ? w_valid :", "its_last_word"),
        ("gp", "gp_bridge", "gp_rlast <= later_beats == 0", "gp_rlast <= 1", "has_the_beats"),
        ("gp", "intake", "rst || in_ready || out_valid", "rst || out_valid", "w.payload"),
        ("reset", "reset", "released <= cycles[4]", "released <= |cycles[4:3]", "lasts_16"),
        ("reset", "reset", "5'(!cycles[4])", "5'd1", "a_reset_then_ends"),
        ("intc", "intc", "IAR && wdata[0]", "IAR", "kept_until_acknowledged"),
        ("intc", "intc", "&master && status", "status", "masked_or_made_up"),
        ("intc", "intc", "&master && status", "&master && status && intr", "is_lost"),
    ],
)
def test_a_broken_module_fails_its_proof(tmp_path, proof, module, old, new, rule):
    sources = altered(glue(), tmp_path, f"sha3soc_{module}.sv", old, new)
    chosen, _ = PROOFS[proof]
    verdict = prove(replace(chosen, cycles=max(chosen.cycles, 7)), sources)
    assert not verdict.holds
    assert rule in verdict.broken


@pytest.mark.long
def test_a_dma_that_asks_for_more_than_it_has_room_for_fails_its_proof(tmp_path):
    sources = altered(glue(), tmp_path, "sha3soc_dma.sv", "= 16 * BURSTS", "= 8 * BURSTS")
    assert prove(ROOM[0], sources).broken == "rules.memory_never_waits_for_the_dma"
