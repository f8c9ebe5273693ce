import random

from cocotb.clock import Clock
from cocotb.triggers import ClockCycles

from .handshakes import bounded_test

SLOTS = 2
FROM_SLOTS = {"src_tready": 1, "dst_tdata": 64, "dst_tkeep": 8, "dst_tlast": 1}
TO_SLOTS = ("src_tvalid", "src_has_next", "dst_has_room")


def test_switch(simulate):
    simulate("sha3soc_switch")


@bounded_test
async def joins_the_selected_slot_and_no_other(dut):
    Clock(dut.clk, 10, "ns").start()
    everyone = (1 << SLOTS) - 1
    for _ in range(200):
        dut.select.value = slot = random.choice([*range(SLOTS + 1), 128, 255])
        for name in (
            *(f"slot_{n}" for n in FROM_SLOTS),
            *TO_SLOTS,
            "slot_dst_tvalid",
            "reset_selected",
            "reset_every",
        ):
            dut[name].value = random.getrandbits(len(dut[name]))
        await ClockCycles(dut.clk, 4)

        for name, bits in FROM_SLOTS.items():
            shown = 0 if slot >= SLOTS and name.startswith("dst") else slot
            assert dut[name].value == int(dut[f"slot_{name}"].value) >> shown * bits & 2**bits - 1
        moves = int(dut.slot_dst_tvalid.value) >> slot & int(dut.dst_has_room.value)
        assert dut.dst_moves.value == moves
        assert dut.slot_dst_tready.value == int(dut.dst_has_room.value) << slot & everyone
        if dut.reset_selected.value or not dut.src_tvalid.value or dut.src_tready.value:
            offered = int(dut.src_has_next.value) & ~int(dut.reset_selected.value)
            assert dut.slot_src_tvalid.value == offered << slot & everyone
        in_reset = everyone if dut.reset_every.value else int(dut.reset_selected.value) << slot
        assert dut.slot_rst_n.value == everyone & ~in_reset
