"""Random memory behind cocotbext-axi's slave, on an AXI3 port whose rules are checked."""

import logging
import random

import cocotb
from cocotb.triggers import RisingEdge
from cocotbext.axi import AxiBus, AxiSlave, MemoryRegion
from cocotbext.axi.axi_channels import AxiARSink, AxiAWSink

from .handshakes import check_held_until_taken, pauses

AxiARSink._signal_widths.update(arlen=4, arlock=2)  # The library knows only AXI4's.
AxiAWSink._signal_widths.update(awlen=4, awlock=2)

SIZE = 0x10000  # Bursts beyond it are answered SLVERR.


class Memory:
    """The slave itself rejects a burst that crosses 4 KiB, and a WLAST in the wrong place."""

    def __init__(self, dut, idle):
        self.data = random.randbytes(SIZE)
        self.bursts = []
        self.in_flight = self.most_in_flight = 0
        self.strobes = []  # Of each burst written.
        self.unanswered = self.most_unanswered = 0
        self.now = bytearray(self.data)
        bus = AxiBus.from_prefix(dut, "m_axi")
        region = MemoryRegion(SIZE, mem=self.now)
        slave = AxiSlave(bus, dut.aclk, dut.aresetn, region, reset_active_level=False)
        self.reads, self.writes = slave.read_if, slave.write_if
        channels = [self.reads.ar_channel, self.reads.r_channel]
        channels += [self.writes.aw_channel, self.writes.w_channel, self.writes.b_channel]
        for half in (self.reads, self.writes):
            half.log.setLevel(logging.ERROR)
        self.reads.ar_channel.queue_occupancy_limit = 8
        self.writes.b_channel.queue_occupancy_limit = 16
        for channel in channels * idle:
            channel.set_pause_generator(pauses())

        for valid, ready, *payload in [
            (dut.m_axi_arvalid, dut.m_axi_arready, dut.m_axi_araddr, dut.m_axi_arlen),
            (dut.m_axi_awvalid, dut.m_axi_awready, dut.m_axi_awaddr, dut.m_axi_awlen),
            (dut.m_axi_wvalid, dut.m_axi_wready, dut.m_axi_wdata, dut.m_axi_wstrb, dut.m_axi_wlast),
        ]:
            cocotb.start_soon(
                check_held_until_taken(
                    dut.aclk, valid, ready, payload, lambda: not dut.aresetn.value
                )
            )
        cocotb.start_soon(self._watch(dut))
        cocotb.start_soon(self._watch_writes(dut))

    def words_read(self):
        return [at for start, beats in self.bursts for at in range(start, start + 8 * beats, 8)]

    async def _watch(self, dut):
        while True:
            await RisingEdge(dut.aclk)
            if dut.m_axi_arvalid.value and dut.m_axi_arready.value:
                assert (dut.m_axi_arsize.value, dut.m_axi_arburst.value) == (3, 1)
                self.bursts.append((int(dut.m_axi_araddr.value), int(dut.m_axi_arlen.value) + 1))
                self.in_flight += 1
                self.most_in_flight = max(self.most_in_flight, self.in_flight)
            assert dut.m_axi_rready.value, "the SoC could hold the memory port up"
            if dut.m_axi_rvalid.value:
                self.in_flight -= int(dut.m_axi_rlast.value)

    async def _watch_writes(self, dut):
        strobes = []
        while True:
            await RisingEdge(dut.aclk)
            if dut.m_axi_awvalid.value and dut.m_axi_awready.value:
                assert (dut.m_axi_awsize.value, dut.m_axi_awburst.value) == (3, 1)
                self.unanswered += 1
                self.most_unanswered = max(self.most_unanswered, self.unanswered)
            if dut.m_axi_bvalid.value:
                assert dut.m_axi_bready.value, "the SoC held the memory port up"
                self.unanswered -= 1
            if not dut.m_axi_wvalid.value:
                assert not (strobes and dut.aresetn.value), "the SoC paused in a burst"
                strobes = []
            elif dut.m_axi_wready.value:
                strobes.append(int(dut.m_axi_wstrb.value))
                if dut.m_axi_wlast.value:
                    assert len(strobes) == 1 or set(strobes) == {0xFF}, "this may corrupt the ACP"
                    self.strobes.append(strobes)
                    strobes = []
