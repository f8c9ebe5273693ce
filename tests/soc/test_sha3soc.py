"""The SoC at its ports, with loop-back fixtures in the slots, so that every byte can be seen."""

import random

import cocotb
from cocotbext.axi import AxiResp

from . import loopback, memory, registers
from .driver import Driver, leftovers
from .handshakes import bounded_test, under_stalls
from .loopback import NARROW, WIDE

DEPTH = 64
in_each_slot = cocotb.parametrize(slot=[WIDE, NARROW])


def test_sha3soc(simulate):
    simulate("sha3soc", loopback.rtl())


async def still_works(driver):
    await driver.push(b"again", last=False)
    await driver.expect_reply(b"again" + await driver.dma(0x777, 41))


async def block_the_core(driver):
    """Fills the output FIFO and all before it, up to the queue."""
    await driver.dma(0, 0x1000, last=False)
    await driver.push(b"next", last=False)
    await driver.wait(400)


@bounded_test
async def describes_itself(dut):
    driver = await Driver.start(dut)
    assert (await driver.read_word("ID")).to_bytes(4, "big") == b"SHA3"
    assert list(vars(await driver.read("CONFIG")).values()) == [1, 2, DEPTH, DEPTH]
    slots = [await driver.read(f"DIRECTORY.SLOT[{slot}]") for slot in range(3)]
    described = [(slot.profile, slot.stream_bytes, slot.version) for slot in slots]
    assert described == [(2, 8, 3), (1, 2, 5), (0, 0, 0)]


@bounded_test
async def counts_cycles(dut):
    driver = await Driver.start(dut)
    first, second = [await driver.read_word("CYCLES") for _ in range(2)]
    await driver.wait(100)
    assert await driver.read_word("CYCLES") - second == second - first + 100


@bounded_test
@under_stalls
@in_each_slot
async def packs_pushes_and_dma_entries_in_order(dut, idle, backpressure, slot):
    driver = await Driver.start(dut, slot, idle, backpressure)
    for _ in range(4):
        packet, words = b"", []
        driver.memory.bursts.clear()
        for _ in range(5):
            await driver.push(pushed := random.randbytes(random.randrange(8)), last=False)
            address = 0x1000 - random.randrange(40)
            length = random.choice([0, 1, random.randrange(9), random.randrange(150)])
            packet += pushed + await driver.dma(address, length, last=False)
            words += range(address & ~7, address + length, 8) if length else []
        await driver.push(b"end")
        await driver.expect_reply(packet + b"end")
        assert driver.memory.words_read() == words
    await driver.wait(DEPTH)
    assert leftovers(dut) == []


@bounded_test
async def takes_every_alignment_at_both_ends(dut):
    driver = await Driver.start(dut)
    for address in range(0x1FF8, 0x2000):
        for length in range(1, 10):
            await driver.expect_reply(await driver.dma(address, length))


@bounded_test
async def an_empty_entry_ends_the_packet(dut):
    driver = await Driver.start(dut)
    for end in (lambda: driver.push(b""), lambda: driver.dma(0xFFFF_FFF1, 0)):
        await driver.push(b"abc", last=False)
        await driver.until("drained")
        await end()
        await driver.expect_reply(b"abc")
    assert driver.memory.bursts == []


@bounded_test
async def keeps_several_bursts_in_flight(dut):
    driver = await Driver.start(dut)
    await driver.expect_reply(await driver.dma(0xF03, 1000))
    assert driver.memory.most_in_flight == 4


@bounded_test
async def reply_is_set_while_any_reply_is_left(dut):
    driver = await Driver.start(dut)
    await driver.push(b"first")
    await driver.push(b"2nd")
    await driver.wait(30)
    for word, replies_left in [(b"firs", 1), (b"t\0\0\0", 1), (b"2nd\0", 0)]:
        assert await driver.pop(1) == word
        assert (await driver.read("STATUS")).reply == replies_left


@bounded_test
async def each_cause_interrupts_while_its_status_bit_is_set(dut):
    driver = await Driver.start(dut)

    async def expect(*causes):
        await driver.wait(30)
        status = await driver.read("STATUS")
        for cause in vars(await driver.read("IRQ_ENABLE")):
            await driver.write("IRQ_ENABLE", registers.encode("IRQ_ENABLE", **{cause: 1}))
            await driver.wait(2)
            assert dut.irq.value == getattr(status, cause) == (cause in causes), cause

    assert not dut.irq.value
    await expect("half_free", "drained")
    await driver.push(b"x")
    await expect("half_free", "drained", "reply")
    await driver.pop(1)
    await block_the_core(driver)
    await driver.push(bytes(4 * DEPTH // 2), last=False)
    await expect("half_free", "half_full")
    await driver.push(b"x", last=False)
    await expect("half_full")
    await driver.reset()
    await driver.store(0, 1)
    await expect("half_free", "drained")
    await driver.push(b"x")
    await driver.until("stored")
    await expect("half_free", "drained", "stored")
    await driver.pop(1)
    await expect("half_free", "error")


@bounded_test
async def overflow_gives_no_reply(dut):
    driver = await Driver.start(dut)
    await block_the_core(driver)
    await driver.push(bytes(4 * DEPTH), last=False)
    assert (await driver.read("STATUS")).free == 0
    assert await driver.errors() == []
    await driver.push(b"lost", last=False)
    assert await driver.errors() == ["overflow"]
    await driver.push(b"end")
    while (status := await driver.read("STATUS")).words:
        assert not status.reply
        await driver.pop(status.words)
    await driver.reset()
    await still_works(driver)


@bounded_test
@cocotb.parametrize(writes_between=[0, 1, 5])
async def a_push_during_a_reset_is_an_overflow(dut, writes_between):
    driver = await Driver.start(dut)
    reset = ("RESET", registers.encode("RESET", every=1))
    await driver.write_all([reset, *[("DMA_ADDRESS", 0)] * writes_between, ("PUSH[1]", 0)])
    await driver.wait(2 * DEPTH)
    assert await driver.errors() == ["overflow"]


@bounded_test
async def underflow_reads_zero(dut):
    driver = await Driver.start(dut)
    await driver.expect_reply(await driver.dma(0, 4 * DEPTH))
    assert await driver.pop(1) == bytes(4)
    assert await driver.errors() == ["underflow"]


@bounded_test
async def the_error_beat_sets_framing(dut):
    driver = await Driver.start(dut)
    await driver.push(b"")
    status = await driver.until("error")
    assert (await driver.errors(), status.reply, status.words) == (["framing"], 0, 0)
    await driver.reset("selected")
    await still_works(driver)


@bounded_test
@cocotb.parametrize(idle=[False, True], beyond=[1, 1000])
async def a_bus_error_gives_no_reply(dut, idle, beyond):
    driver = await Driver.start(dut, idle=idle)
    await driver.dma(memory.SIZE - 20, 20 + beyond)
    await driver.until("error")
    await driver.wait(50)
    assert await driver.errors() == ["bus"]
    assert not (await driver.read("STATUS")).reply
    await driver.reset()
    await still_works(driver)


@bounded_test
async def bad_select_is_flagged(dut):
    driver = await Driver.start(dut)
    await driver.push(b"waiting", last=False)
    await driver.until("drained")
    await driver.write("SELECT", WIDE)
    assert await driver.errors() == []
    await driver.write("SELECT", NARROW)
    assert await driver.errors() == ["bad_select"]

    await driver.reset()
    await driver.write("SELECT", len(loopback.CORES))
    await driver.push(b"nobody")
    assert await driver.errors() == ["bad_select"]
    await driver.reset()
    await driver.write("SELECT", NARROW)
    await still_works(driver)


@bounded_test
@under_stalls
@in_each_slot
async def a_soft_reset_in_mid_packet_drains_and_wipes(dut, idle, backpressure, slot):
    driver = await Driver.start(dut, slot, idle, backpressure)
    for delay in (0, random.randrange(8), random.randrange(100)):
        await driver.push(b"key", last=False)
        await driver.dma(0x105, 3000, last=False)
        await driver.push(b"more of the key")
        await driver.wait(delay)
        await driver.reset(random.choice(["every", "selected"]))
        assert driver.memory.in_flight == 0
        assert leftovers(dut) == []
        await still_works(driver)


@bounded_test
async def a_hard_reset_in_mid_packet_wipes(dut):
    driver = await Driver.start(dut)
    await driver.dma(0x105, 3000, last=False)
    await driver.push(b"key")
    await driver.wait(50)
    assert leftovers(dut) != []
    await driver.hard_reset()
    assert leftovers(dut) == []
    await still_works(driver)


@bounded_test
async def registers_answer_while_memory_does_not(dut):
    driver = await Driver.start(dut)
    driver.memory.reads.r_channel.pause = True
    await driver.dma(0, 3000)
    await driver.wait(20)
    await driver.write("RESET", registers.encode("RESET", every=1))
    await driver.wait(4 * DEPTH)
    assert (await driver.read("STATUS")).resetting
    driver.memory.reads.r_channel.pause = False
    await driver.until("drained")
    await still_works(driver)


@bounded_test
async def every_address_answers_reads_and_writes_at_once(dut):
    driver = await Driver.start(dut, idle=True, backpressure=True)
    await block_the_core(driver)
    addresses = range(0, 1 << len(dut.s_axil_araddr), 4)
    accesses = [driver.cpu.read(address, 4) for address in addresses]
    accesses += [driver.cpu.write(address, bytes(4)) for address in reversed(addresses)]
    for access in [cocotb.start_soon(access) for access in accesses]:
        assert (await access).resp == AxiResp.OKAY
    await driver.reset()
    await still_works(driver)
