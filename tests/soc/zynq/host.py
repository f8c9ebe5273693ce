"""The ARM's side of the PS7's pins: an AXI3 master on GP0, and memory on the DMA's port."""

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.axi import AxiBus, AxiMaster

from sha3soc.flows import board

from ..driver import Driver
from ..handshakes import check_held_until_taken, pauses
from ..memory import Memory

SOC = board.DEFAULT_SETTINGS.address


class Host(Driver):
    def __init__(self, dut, idle, backpressure):
        self.dut, self.memory, self.cpu = dut, Memory(dut, idle), Window(self)
        bus = AxiBus.from_prefix(dut, "gp")
        self.gp = AxiMaster(bus, dut.aclk, dut.aresetn, reset_active_level=False, max_burst_len=16)
        writes, reads = self.gp.write_if, self.gp.read_if
        requests = [writes.aw_channel, writes.w_channel, reads.ar_channel]
        for channel in requests * idle + [writes.b_channel, reads.r_channel] * backpressure:
            channel.set_pause_generator(pauses())
        for valid, ready, *payload in [
            (dut.gp_rvalid, dut.gp_rready, dut.gp_rid, dut.gp_rdata, dut.gp_rresp, dut.gp_rlast),
            (dut.gp_bvalid, dut.gp_bready, dut.gp_bid, dut.gp_bresp),
        ]:
            cocotb.start_soon(
                check_held_until_taken(dut.aclk, valid, ready, payload, lambda: False)
            )
        cocotb.start_soon(self._watch(dut))

    @classmethod
    async def start(cls, dut, stalls=False):
        dut.aresetn.value = 0
        Clock(dut.aclk, 10, "ns").start()
        await ClockCycles(dut.aclk, 8)
        host = cls(dut, stalls, stalls)
        await host.hard_reset()
        return host

    async def _watch(self, dut):
        """UG585: a request to the ACP is coherent if it has both AxUSER[0] and AxCACHE[1]."""
        while True:
            await RisingEdge(dut.aclk)
            assert not dut.strays.value
            assert int(dut.irq.value) <= 1
            for way in ("ar", "aw"):
                if dut[f"m_axi_{way}valid"].value:
                    assert int(dut[f"m_axi_{way}cache"].value) & 2
                    assert not dut.acp.value or dut[f"m_axi_{way}user"].value == 1


class Window:
    """The SoC's registers, by their offsets."""

    def __init__(self, host):
        self._host = host

    async def read(self, offset, length):
        return await self._host.gp.read(SOC + offset, length)

    async def write(self, offset, data):
        return await self._host.gp.write(SOC + offset, data)
