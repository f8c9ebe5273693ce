"""The SoC at its ports, with both Keccak cores."""

import hashlib
import random

import cocotb

from sha3soc.common.catalogue import ALGORITHMS
from sha3soc.flows import soc

from .driver import Driver
from .handshakes import bounded_test
from .packets import BLOCK, COMPACT, CORES, FAST, command, compact_message, framed


def test_sha3soc_with_cores(simulate):
    simulate("sha3soc", soc.rtl_sources(CORES))


def sha3(message):
    return hashlib.sha3_256(message).digest()


@bounded_test
async def lists_each_algorithm_of_each_core(dut):
    driver = await Driver.start(dut)
    listed = []
    while (service := await driver.read(f"DIRECTORY.SERVICE[{len(listed)}]")).valid:
        listed.append((service.algorithm, CORES[service.slot]))
    served = [(a.id, core) for core in CORES for a in ALGORITHMS.values() if core in a.cores]
    assert listed == served


@bounded_test
async def the_first_byte_is_the_lowest(dut):
    driver = await Driver.start(dut)
    await driver.write_all([("PUSH[4]", 0x010102), ("PUSH[4]", 32), ("PUSH_LAST[3]", 0x636261)])
    await driver.until("reply")
    assert await driver.read_word("POP") == 0xA75D983A  # SHA3-256 of "abc" is 3a985da7...


@bounded_test
@cocotb.parametrize(stalls=[False, True])
async def hashes_message_after_message(dut, stalls):
    driver = await Driver.start(dut, idle=stalls, backpressure=stalls)
    for length in (0, 1, BLOCK - 1, BLOCK, 2 * BLOCK + 1):
        await driver.push(command(), last=False)
        await driver.expect_reply(sha3(await driver.dma(0xFF0 + random.randrange(8), length)))
    await driver.write("SELECT", COMPACT)
    for length in (0, BLOCK - 1):
        await driver.push(compact_message(message := random.randbytes(length)))
        await driver.expect_reply(sha3(message))


@bounded_test
@cocotb.parametrize(stalls=[False, True])
async def hashes_a_list(dut, stalls):
    driver = await Driver.start(dut, idle=stalls)
    assert (await driver.read(f"DIRECTORY.SLOT[{FAST}]")).overlaps
    assert not (await driver.read(f"DIRECTORY.SLOT[{COMPACT}]")).overlaps
    sizes = [(64, 32), (0, 1), (200, 400), (7, 64), (168, 65), (1, 16)]
    messages = [(n, size, 0x9001 + 0x200 * n, out) for n, (size, out) in enumerate(sizes)]
    first_and_more = 0x090402
    await driver.start_list(0x8000, messages, first_and_more)
    await driver.until("stored")
    for at, size, to, out in messages:
        expected = hashlib.shake_128(driver.memory.data[at : at + size]).digest(out)
        assert driver.memory.now[to : to + out] == expected


@bounded_test
async def a_last_beat_without_bytes_ends_the_message(dut):
    driver = await Driver.start(dut)
    for slot in (FAST, COMPACT):
        await driver.write("SELECT", slot)
        await driver.push(framed(slot, b"8 bytes!"), last=False)
        await driver.push(b"")
        await driver.expect_reply(sha3(b"8 bytes!"))


@bounded_test
async def a_reply_may_be_longer_than_the_fifo(dut):
    driver = await Driver.start(dut)
    await driver.push(command(algorithm="shake128", length=601) + b"seed")
    await driver.until("half_full")
    await driver.wait(200)
    await driver.expect_reply(hashlib.shake_128(b"seed").digest(601))


@bounded_test
@cocotb.parametrize(
    (("slot", "packet"), [(FAST, command(op=0x7F) + b"data"), (COMPACT, bytes(2 + BLOCK))])
)
async def a_bad_packet_sets_framing(dut, slot, packet):
    driver = await Driver.start(dut, slot)
    await driver.push(packet)
    assert not (await driver.until("error")).words
    assert await driver.errors() == ["framing"]
    await driver.reset("selected")
    await driver.push(framed(slot, b"abc"))
    await driver.expect_reply(sha3(b"abc"))


@bounded_test
@cocotb.parametrize(reset=["selected", "every"])
async def only_a_reset_of_every_core_ends_another_slots_message(dut, reset):
    driver = await Driver.start(dut, COMPACT)
    packet = compact_message(b"left open")
    await driver.push(packet[:50])
    await driver.until("drained")

    await driver.write("SELECT", FAST)
    await driver.push(command() + b"abandoned", last=False)
    await driver.reset(reset)
    await driver.push(command() + b"abc")
    await driver.expect_reply(sha3(b"abc"))

    await driver.write("SELECT", COMPACT)
    await driver.push(packet[50:] if reset == "selected" else packet)
    await driver.expect_reply(sha3(b"left open"))
