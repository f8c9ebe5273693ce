"""Lists at the SoC's ports. A loop-back fixture answers each packet with its command and bytes."""

import itertools
import random
import struct

import cocotb

from . import loopback, memory
from .driver import Driver, leftovers
from .handshakes import bounded_test

LIST, TARGET = 0x8000, 0x9000
COMMAND, MORE = 0x12345678 & ~(1 << 19), 1 << 19
WIPE_CYCLES = 64


def test_sha3soc_lists(simulate):
    simulate("sha3soc", loopback.rtl())


def messages_of(sizes):
    return [
        (random.randrange(0x1000), size, TARGET + 0x140 * n + random.randrange(8), 8 + size)
        for n, size in enumerate(sizes)
    ]


async def run(driver, address, messages):
    await driver.start_list(address, messages, COMMAND | MORE)
    expected = driver.memory.now.copy()
    for left, (at, size, to, high) in enumerate(messages, 1 - len(messages)):
        command = struct.pack("<2I", COMMAND | MORE * bool(left), high)
        expected[to : to + 8 + size] = command + expected[at : at + size]
    await driver.until("stored")
    assert driver.memory.now == expected


async def recovers(driver):
    await driver.reset()
    assert leftovers(driver.dut) == []
    await run(driver, LIST + 4, messages_of([5, 9]))
    await driver.expect_reply(await driver.dma(0x777, 5))


@bounded_test
@cocotb.parametrize(idle=[False, True])
async def takes_any_lengths_and_alignments(dut, idle):
    driver = await Driver.start(dut, idle=idle)
    for offset, count in ((0, 1), (4, 1), (56, 2), (60, 4), (0, 8), (124, 21)):
        sizes = [random.choice([1, 8, random.randint(1, 200)]) for _ in range(count)]
        driver.memory.bursts.clear()
        await run(driver, LIST + offset, messages_of(sizes))
        fetched = [at - LIST for at in driver.memory.words_read() if at >= LIST]
        assert fetched == list(range(offset & ~7, offset + 16 * count, 8))
    await driver.wait(WIPE_CYCLES)
    assert leftovers(dut) == []


@bounded_test
async def waits_while_memory_takes_no_reply(dut):
    driver = await Driver.start(dut)
    driver.memory.writes.b_channel.pause = True
    running = cocotb.start_soon(run(driver, LIST, messages_of([1] * 50)))
    await driver.wait(400)
    beats = await driver.read_word("BEATS")
    await driver.wait(20)
    assert await driver.read_word("BEATS") == beats
    driver.memory.writes.b_channel.pause = False
    await running
    assert await driver.read_word("BEATS") > beats


@bounded_test
async def fetches_more_of_the_list_while_the_dma_is_full(dut):
    driver = await Driver.start(dut)
    writes = driver.memory.writes.w_channel
    writes.set_pause_generator(itertools.cycle([True] * 7 + [False]))
    messages = [(0x70 + 0x80 * n, 528, TARGET + 0x280 * n, 536) for n in range(14)]
    await run(driver, LIST, messages)


@bounded_test
@cocotb.parametrize(register=["PUSH[4]", "STORE_LENGTH", "LIST_ADDRESS"])
async def nothing_else_may_be_queued_meanwhile(dut, register):
    driver = await Driver.start(dut)
    await driver.start_list(LIST, messages_of([200] * 4), COMMAND)
    await driver.write(register, LIST)
    assert await driver.errors() == ["overflow"]
    await recovers(driver)


@bounded_test
async def a_list_must_not_be_empty_or_cut_into_a_packet(dut):
    driver = await Driver.start(dut)
    await driver.start_list(LIST, [], COMMAND)
    assert await driver.errors() == ["overflow"]
    await driver.reset()
    await driver.push(b"abc", last=False)
    await driver.until("drained")
    await driver.start_list(LIST, messages_of([1]), COMMAND)
    assert await driver.errors() == ["overflow"]
    await recovers(driver)


@bounded_test
@cocotb.parametrize(
    (
        ("message", "flag"),
        [
            ((memory.SIZE, 8, TARGET, 16), "bus"),
            ((0, 8, memory.SIZE, 16), "bus"),
            ((0, 2**31 + 8, TARGET, 16), "bad_length"),
            ((0, 8, TARGET, 0), "bad_length"),
        ],
    )
)
async def a_bad_message_stops_the_list(dut, message, flag):
    driver = await Driver.start(dut)
    await driver.start_list(LIST, [message, *messages_of([3] * 12)], COMMAND)
    await driver.until("error")
    assert await driver.errors() == [flag]
    await recovers(driver)


@bounded_test
async def a_list_outside_memory_writes_nothing(dut):
    driver = await Driver.start(dut)
    await driver.write_all([("LIST_COUNT", 3), ("LIST_ADDRESS", memory.SIZE)])
    await driver.until("error")
    assert (await driver.errors(), driver.memory.strobes) == (["bus"], [])
    await recovers(driver)


@bounded_test
async def a_soft_reset_ends_it_at_any_time(dut):
    driver = await Driver.start(dut, idle=True)
    for cycles in (0, 3, 11, 40):
        await driver.start_list(LIST, messages_of([40] * 20), COMMAND)
        await driver.wait(cycles + 1)
        await recovers(driver)
