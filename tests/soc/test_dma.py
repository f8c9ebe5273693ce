import random

import cocotb
from cocotb.triggers import ClockCycles

from .handshakes import CHUNK, ENTRY, Sink, Source, bounded_test, start, under_stalls

BURSTS = 4
MEMORY = random.Random(1).randbytes(0x2000)


def test_dma(simulate):
    simulate("sha3soc_dma")


class Bench:
    def __init__(self, dut, idle, backpressure):
        self.entries = Source(dut, "entry", ENTRY, idle=idle)
        self.chunks = Sink(
            dut, "chunk", CHUNK, backpressure=backpressure, excuse=lambda: dut.flush.value
        )
        self.requests = Sink(dut, "m_axi", ("araddr", "arlen"), ("arvalid", "arready"))
        self.beats = Source(dut, "m_axi", ("rdata", "rlast"), ("rvalid", "rready"), idle=idle)
        self.bursts = 0
        cocotb.start_soon(self._answer())

    async def _answer(self):
        while True:
            address, last = await self.requests.receive()
            self.bursts += 1
            words = (MEMORY[address + 8 * beat :][:8] for beat in range(last + 1))
            self.beats.send((int.from_bytes(w, "little"), n == last) for n, w in enumerate(words))

    async def packet(self):
        packet, last = b"", False
        while not last:
            data, first, count, last = await self.chunks.receive()
            packet += data.to_bytes(8, "little")[first : first + count]
        return packet


async def connect(dut, idle=False, backpressure=False):
    await start(dut, flush=0, entry_valid=0, m_axi_rvalid=0)
    return Bench(dut, idle, backpressure)


@bounded_test
@under_stalls
async def keeps_the_order_of_words_and_bursts(dut, idle, backpressure):
    bench = await connect(dut, idle, backpressure)
    for _ in range(25):
        address, length = random.randrange(0x1000), random.choice([0, 1, 8, random.randrange(400)])
        word, count = random.randbytes(4), random.randint(0, 4)
        bench.entries.send([(address, length, 1, 0), (int.from_bytes(word, "little"), count, 0, 1)])
        assert await bench.packet() == MEMORY[address : address + length] + word[:count]


@bounded_test
async def asks_for_no_more_than_it_can_hold(dut):
    bench = await connect(dut)
    bench.chunks.end.pause = True
    bench.entries.send([(0, 0x1000, 1, 1)])
    await ClockCycles(dut.clk, 200)
    assert bench.bursts == BURSTS
    assert dut.bus_idle.value
    bench.chunks.end.pause = False
    assert await bench.packet() == MEMORY[:0x1000]


@bounded_test
async def flush_discards_bursts_in_flight(dut):
    bench = await connect(dut)
    bench.beats.end.pause = True
    bench.entries.send([(0, 0x1000, 1, 1)])
    await ClockCycles(dut.clk, 30)
    dut.flush.value = 1
    await ClockCycles(dut.clk, 30)
    assert not dut.bus_idle.value
    bench.beats.end.pause = False
    await dut.bus_idle.rising_edge
    assert bench.beats.end.empty()
    dut.flush.value = 0
    bench.entries.send([(0x1001, 20, 1, 1)])
    assert await bench.packet() == MEMORY[0x1001:0x1015]
