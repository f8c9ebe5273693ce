"""The programming model of docs/registers.md, on cocotbext-axi's AXI-Lite master."""

import struct

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp

from . import registers
from .handshakes import check_held_until_taken, pauses
from .memory import Memory

ERROR_FLAGS = ("overflow", "underflow", "framing", "bus", "bad_select", "bad_length")


class Driver:
    def __init__(self, dut, idle, backpressure):
        self.dut = dut
        self.memory = Memory(dut, idle)
        bus = AxiLiteBus.from_prefix(dut, "s_axil")
        self.cpu = AxiLiteMaster(bus, dut.aclk, dut.aresetn, reset_active_level=False)
        writes, reads = self.cpu.write_if, self.cpu.read_if
        requests = [writes.aw_channel, writes.w_channel, reads.ar_channel]
        responses = [writes.b_channel, reads.r_channel]
        for channel in requests * idle + responses * backpressure:
            channel.set_pause_generator(pauses())

        inner = dut.datapath
        for valid, ready, *payload in [
            (dut.s_axil_rvalid, dut.s_axil_rready, dut.s_axil_rdata, dut.s_axil_rresp),
            (dut.s_axil_bvalid, dut.s_axil_bready, dut.s_axil_bresp),
        ]:
            self._check(valid, ready, payload, lambda: not dut.aresetn.value)
        payload = inner.src_tdata, inner.src_tkeep, inner.src_tlast
        self._check(inner.src_tvalid, inner.src_tready, payload, lambda: dut.resetting.value)

    @classmethod
    async def start(cls, dut, slot=0, idle=False, backpressure=False):
        dut.aresetn.value = 0
        Clock(dut.aclk, 10, "ns").start()
        await ClockCycles(dut.aclk, 4)
        driver = cls(dut, idle, backpressure)
        await driver.hard_reset()
        await driver.write("SELECT", slot)
        return driver

    async def hard_reset(self):
        self.dut.aresetn.value = 0
        await self.wait(4)
        self.dut.aresetn.value = 1
        await self.until("drained")

    async def reset(self, cores="every"):
        await self.write("RESET", registers.encode("RESET", **{cores: 1}))
        await self.until("drained")

    async def wait(self, cycles):
        await ClockCycles(self.dut.aclk, cycles)

    async def read_word(self, register):
        response = await self.cpu.read(registers.offset(register), 4)
        assert response.resp == AxiResp.OKAY
        return int.from_bytes(response.data, "little")

    async def read(self, register):
        return registers.decode(register, await self.read_word(register))

    async def write(self, register, value):
        await self.write_all([(register, value)])

    async def write_all(self, writes):
        """Back to back, with no wait for each response."""
        pending = [
            cocotb.start_soon(self.cpu.write(registers.offset(name), value.to_bytes(4, "little")))
            for name, value in writes
        ]
        for write in pending:
            assert (await write).resp == AxiResp.OKAY

    async def push(self, data, last=True):
        await self.write_all(registers.pushes(data, last))

    async def dma(self, address, length, last=True):
        await self.write_all(registers.dma_entry(address, length, last))
        return self.memory.data[address : address + length]

    async def store(self, address, length, last=True):
        await self.write_all(registers.store(address, length, last))

    async def start_list(self, address, messages, command):
        """A message is its four words."""
        words = b"".join(struct.pack("<4I", *message) for message in messages)
        self.memory.now[address : address + len(words)] = words
        settings = {"LIST_COMMAND": command, "LIST_COUNT": len(messages), "LIST_ADDRESS": address}
        await self.write_all(settings.items())

    async def until(self, flag):
        while not getattr(status := await self.read("STATUS"), flag):
            pass
        return status

    async def errors(self):
        status = await self.read("STATUS")
        flags = [flag for flag in ERROR_FLAGS if getattr(status, flag)]
        assert status.error == bool(flags)
        assert not (status.error and (status.drained or status.stored))
        return flags

    async def expect_reply(self, expected):
        """The one reply that is due is this, with zeros up to the end of its last word."""
        reply, complete = b"", False
        while not complete:
            status = await self.read("STATUS")
            assert not status.error
            complete = status.reply
            reply += await self.pop(status.words)
        assert reply == expected + bytes(-len(expected) % 4)

    async def pop(self, words):
        return b"".join([(await self.read_word("POP")).to_bytes(4, "little") for _ in range(words)])

    def _check(self, *rule):
        cocotb.start_soon(check_held_until_taken(self.dut.aclk, *rule))


def leftovers(dut):
    """The memories and registers on a message's way that are not all zero."""
    control, path = dut.control, dut.datapath
    reader, writer = path.reader, path.writer
    fifos = [control.queue, control.output_fifo, reader.dma.pieces, reader.dma.beats, path.beats]
    fifos += [reader.fetcher.beats, reader.lister.commands, path.replies]
    fifos += [writer.queue, writer.burster.requests, writer.burster.beats]
    flip_flops = [
        reader.dma.splitter.next_byte,
        reader.dma.splitter.final_byte,
        reader.listed_address,
        reader.dma.entry_word,
        reader.chunk_data,
        reader.packer.held,
        path.src_tdata,
        path.collector.second_word,
        path.reply_tdata,
        writer.chunk_data,
        writer.packer.held,
    ]
    return [fifo._path for fifo in fifos if any(map(int, fifo.ram.value))] + [
        register._path for register in flip_flops if int(register.value)
    ]
