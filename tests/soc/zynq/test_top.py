"""The whole fabric, driven through the pins of the PS7: as RTL, as a netlist, and from its bits."""

import hashlib
import json
import random
import struct

import cocotb
import pytest
from cocotb.triggers import Edge, ReadOnly
from cocotbext.axi import AxiBurstType, AxiResp

from sha3soc.common.catalogue import CORES
from sha3soc.flows import hwh, soc
from sha3soc.flows.bitstream import top

from .. import registers
from ..handshakes import bounded_test
from ..packets import BLOCK, COMPACT, FAST, command, framed
from . import bench
from .host import SOC, Host

PYNQ, LINUX = {"acp": False, "has_controller": True}, {"acp": True, "has_controller": False}
ONE, BOTH = [CORES["keccak_compact"]], [CORES["keccak_fast"], CORES["keccak_compact"]]
ISR, IPR, IER, IAR, SIE, CIE, _, MER = range(hwh.CONTROLLER_ADDRESS, hwh.CONTROLLER_ADDRESS + 32, 4)


@pytest.mark.parametrize(
    ("cores", "wiring"),
    [(ONE, PYNQ), pytest.param(BOTH, LINUX, marks=pytest.mark.long)],
    ids=["pynq", "linux"],
)
def test_the_rtl(simulate, tmp_path, cores, wiring):
    pins = bench.source(tmp_path, top.TOP, parameters=top.parameters(**wiring), **wiring)
    simulate(bench.BENCH, [pins, *soc.rtl_sources(cores), *top.sources()])


@pytest.mark.long
@pytest.mark.parametrize(("cores", "wiring"), [(ONE, PYNQ), (BOTH, LINUX)], ids=["pynq", "linux"])
def test_the_netlist(simulate, tmp_path, cores, wiring):
    design = top.netlist(cores, **wiring).folder / "design.json"
    cells = json.loads(design.read_bytes())["modules"]["harness"]["cells"].values()
    assert unregistered_pins(cells) == {
        *("FCLKCLK", "MAXIGP0ACLK", "MAXIGP0BREADY", "MAXIGP0RREADY"),
        *(
            f"SAXI{'ACP' if wiring['acp'] else 'HP0'}{pin}"
            for pin in ("ACLK", "ARREADY", "AWREADY", "WREADY")
        ),
    }
    netlist = bench.verilog(tmp_path, "netlist.v", bench.flattened(design))
    simulate(bench.BENCH, [bench.source(tmp_path, "harness", **wiring), netlist])


def unregistered_pins(cells):
    (cpu,) = (cell for cell in cells if cell["type"] == "PS7")
    logic = {"input": set(), "output": set()}
    for cell in (cell for cell in cells if cell is not cpu):
        for pin, bits in cell["connections"].items():
            if not (cell["type"].startswith("FD") and pin in ("D", "Q")):
                logic[cell["port_directions"][pin]].update(bits)
    other = {"input": logic["output"], "output": logic["input"] - {"0", "1"}}
    pins = cpu["connections"].items()
    return {pin for pin, bits in pins if other[cpu["port_directions"][pin]] & set(bits)}


async def profiles(host):
    """The format of each slot's core."""
    count = (await host.read("CONFIG")).slots
    slots = [await host.read(f"DIRECTORY.SLOT[{slot}]") for slot in range(count)]
    return [FAST if slot.stream_bytes == 8 else COMPACT for slot in slots]


@bounded_test
async def clocks_both_ports(dut):
    await Host.start(dut)
    for _ in range(2):
        await Edge(dut.aclk)
        await ReadOnly()
        assert dut.gp_aclk.value == dut.m_axi_aclk.value == dut.aclk.value


@bounded_test
@cocotb.parametrize(stalls=[False, True])
async def hashes_from_memory_and_from_the_registers(dut, stalls):
    host = await Host.start(dut, stalls)
    assert (await host.read("PORT")).coherent == dut.acp.value
    for slot, profile in enumerate(await profiles(host)):
        await host.write("SELECT", slot)
        packet = framed(profile, message := random.randbytes(BLOCK + 9))
        host.memory.now[0xFF3 : 0xFF3 + len(packet)] = packet
        await host.store(0x2005, 32)
        await host.dma(0xFF3, len(packet))
        await host.until("stored")
        assert host.memory.now[0x2005:0x2025] == hashlib.sha3_256(message).digest()

        await host.push(framed(profile, b"abc"))
        await host.expect_reply(hashlib.sha3_256(b"abc").digest())
    assert await host.errors() == []


@bounded_test
@cocotb.parametrize(stalls=[False, True])
async def keeps_the_two_read_ids_apart_and_writes_whole_bursts(dut, stalls):
    host = await Host.start(dut, stalls)
    if (await profiles(host))[0] == FAST:  # Only that core takes a list.
        places = [(0x100 * n + n, 30 * n, 0x4000 + 0x200 * n, 300) for n in range(6)]
        (word,) = struct.unpack_from("<I", command(algorithm="shake128"))
        await host.start_list(0x3000, places, word)
        await host.until("stored")
        for source, length, target, size in places:
            digest = hashlib.shake_128(host.memory.data[source : source + length]).digest(size)
            assert host.memory.now[target : target + size] == digest
        assert max(map(len, host.memory.strobes)) == 16


@bounded_test
@cocotb.parametrize(stalls=[False, True])
async def takes_bursts_and_narrow_accesses(dut, stalls):
    host = await Host.start(dut, stalls)
    directory = SOC + registers.offset("DIRECTORY.SERVICE[0]")
    words = [(await host.gp.read(directory + 4 * n, 4)).data for n in range(16)]
    assert len(set(words[:4])) >= 3
    assert (await host.gp.read(directory, 64)).data == b"".join(words)
    assert (await host.gp.read(directory + 1, 7, size=0)).data == b"".join(words)[1:8]
    assert (await host.gp.read(directory, 12, burst=AxiBurstType.FIXED)).data == words[0] * 3
    wrapped = await host.gp.read(directory + 8, 16, burst=AxiBurstType.WRAP)
    assert wrapped.data == b"".join(words[2:4] + words[:2])

    packet = framed((await profiles(host))[0], b"burst" * 8)
    whole = len(packet) - len(packet) % 4 - 4
    push = SOC + registers.offset("PUSH[4]")
    writing = cocotb.start_soon(host.gp.write(push, packet[:whole], burst=AxiBurstType.FIXED))
    while not writing.done():  # Reads get their turn between the bursts.
        assert (await host.gp.read(directory, 8)).data == words[0] + words[1]
    await host.push(packet[whole:])
    await host.expect_reply(hashlib.sha3_256(b"burst" * 8).digest())


@bounded_test
async def answers_every_other_address_with_decerr(dut):
    host = await Host.start(dut, stalls=True)
    select = registers.offset("SELECT")
    windows = [0x4000_0000, SOC - 0x1_0000, SOC + 0x1_0000, 0x7FFF_0000]
    for window in windows + [ISR] * (not dut.has_controller.value):
        assert (await host.gp.write(window + select, b"\1" * 12)).resp == AxiResp.DECERR
        answer = await host.gp.read(window, 12)
        assert (answer.resp, answer.data) == (AxiResp.DECERR, bytes(12))
    assert await host.read_word("SELECT") == 0


@bounded_test
async def raises_interrupt_61_as_each_driver_expects(dut):
    host = await Host.start(dut)

    async def level():
        await host.wait(10)
        return int(dut.irq.value)

    await host.write("IRQ_ENABLE", registers.encode("IRQ_ENABLE", drained=1))
    if dut.has_controller.value:  # In the order of PYNQ's interrupt.py.
        for register, value, expected in [(IER, 0, 0), (SIE, 1, 0), (MER, 3, 1), (IAR, 1, 1)]:
            await host.gp.write_dword(register, value)
            assert await level() == expected
        assert await host.gp.read_dwords(ISR, 3) == [1, 1, 1]
        await host.gp.write_dword(CIE, 1)
        assert (await level(), await host.gp.read_dwords(ISR, 3)) == (0, [1, 0, 0])
        await host.gp.write_dword(SIE, 1)
    assert await level() == 1

    await host.write("IRQ_ENABLE", 0)
    if dut.has_controller.value:
        assert await level() == 1
        await host.gp.write_dword(IAR, 1)
    assert await level() == 0


@bounded_test
async def a_reset_of_one_cycle_resets_everything(dut):
    host = await Host.start(dut)
    await host.write("IRQ_ENABLE", registers.encode("IRQ_ENABLE", drained=1))
    await host.read_word("POP")
    assert await host.errors() == ["underflow"]
    dut.aresetn.value = 0
    await host.wait(1)
    dut.aresetn.value = 1
    await host.wait(4)
    assert (await host.errors(), await host.read_word("IRQ_ENABLE")) == ([], 0)
