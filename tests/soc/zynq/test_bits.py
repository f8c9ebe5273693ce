"""From FASM to a .bit and back, for a small design on the PS7."""

import random
from itertools import chain

import pytest
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge, RisingEdge

from sha3soc.errors import Sha3socError, ToolError
from sha3soc.flows.bitstream import frames, packets, primitives, products
from sha3soc.flows.routing import zynq
from sha3soc.toolchain import paths

from ..handshakes import bounded_test
from . import bench, circuit, configuration
from .configuration import CMD, CRC, DESYNC, FAR, FDRI, IDCODE, RCRC, START, WCFG

PART = "xc7z020clg400-1"
LUT = "CLBLM_L_X2Y0.SLICEM_X0"


@pytest.fixture(scope="module")
def fasm(sampler):
    return zynq.route(sampler / "design.json", "the sampler", 1)[0].fasm


@pytest.fixture(scope="module")
def bit(fasm):
    return packets.build(fasm, PART) / products.BIT


@pytest.fixture(scope="module")
def bits(bit, tmp_path_factory):
    return configuration.set_bits(bit, PART, tmp_path_factory.mktemp("bits"))


@pytest.fixture(scope="module")
def features(bits):
    return configuration.decode(bits)


def test_the_bits_spell_the_features_of_the_fasm(fasm, features):
    lines = chain(fasm.read_text().splitlines(), frames.background())
    assert features == configuration.setting_a_bit(lines)
    assert any("RAMB18" in name and ".INIT_" in name for name in features)


def test_the_zynq_has_its_required_bits_and_no_pin_is_pulled(features):
    assert sum("ALWAYS_ON_PROP" in name for name in features) == 3
    pins = [name for name in features if "IOB33" in name]
    assert (len(pins), {name.rpartition(".")[2] for name in pins}) == (200, {"NONE"})


def test_the_packets_are_those_of_ug470(bit, bits):
    written = list(configuration.writes(bit.read_bytes()))
    single = [(register, words[0]) for register, words in written]
    assert (IDCODE, 0x0372_7093) in single
    (at,) = (index for index, (register, _) in enumerate(written) if register == FDRI)
    assert single[at - 2 : at] == [(FAR, 0), (CMD, WCFG)]
    assert single.index((IDCODE, 0x0372_7093)) < at < single.index((CMD, START))
    assert single[-1] == (CMD, DESYNC)

    crc, checks = 0, []
    for register, words in written:
        if register == CRC:
            checks.append((words[0], crc))
        crc = configuration.crc_after(crc, register, words)
        crc = 0 if (register, words) == (CMD, (RCRC,)) else crc
    assert [claimed for claimed, _ in checks] == [found for _, found in checks]
    assert checks[1][0] == 0xE3AD_7EA5  # The start-up commands' CRC in Vivado's own bitstreams.

    addresses, data = list(configuration.frame_addresses(PART)), written[at][1]
    assert len(data) == 101 * len(addresses) == 1_010_808
    found = set()
    for number, address in enumerate(addresses):
        frame = data[101 * number : 101 * (number + 1)]
        ones = {(w, b) for w, word in enumerate(frame) if word for b in range(32) if word >> b & 1}
        content = {(w, b) for w, b in ones if w != 50 or b > 12}
        assert frame[50] & 0x1FFF == ecc(content)
        found |= {(address, *place) for place in content}
    assert found == bits


def ecc(ones):
    """A Hamming code, whose positions pass over the powers of two, with a bit of parity."""
    code = 0
    for word, bit in ones:
        code ^= 0x1320 + 32 * (word + (word > 6) + (word > 37)) + bit
    return code ^ (code & 0xFFF).bit_count() % 2 << 12


def test_a_second_run_gives_the_same_bits(fasm, bit, tmp_path, monkeypatch):
    """On a ZedBoard too, which has the same die in another package."""
    monkeypatch.setattr(paths, "BUILD", tmp_path)
    again = packets.build(fasm, "xc7z020clg484-1")
    assert b"7z020clg484\0" in (again / products.BIT).read_bytes()[:100]
    assert (again / products.BIN).read_bytes() == bit.with_name(products.BIN).read_bytes()


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ([f"{LUT}.AFFMUX.O7"], "does not have the FASM's .*AFFMUX.O7"),
        (["CLBLM_L_X999Y0.SLICEM_X0.FFSYNC"], "does not have"),
        (["PSS2_X32Y105.PS7_FCLKCLK0.NOWHERE"], "does not have"),
        ([f"{LUT}.ALUT.INIT[64:0] = 65'b0"], "does not have"),
        ([f"{LUT}.ALUT.INIT[1:0] = 3'b100"], "more bits"),
        ([f"{LUT}.ALUT.INIT[3:0] = 4'hF"], "cannot be read"),
        ([f"{LUT}.AFFMUX.O5", f"{LUT}.AFFMUX.O6"], "AFFMUX.O6 contradicts"),
        ([f"{LUT}.NOCLKINV", f"{LUT}.CLKINV"], "contradicts"),
        (["LIOB33_SING_X0Y0.IOB_Y1.PULLTYPE.NONE"], "outside its tile"),
    ],
)
def test_no_feature_is_dropped(lines, complaint):
    with pytest.raises(ToolError, match=complaint):
        frames.assemble(lines)


@pytest.mark.parametrize(
    ("kind", "parameters", "complaint"),
    [
        ("RAMB18E1", {"SRVAL_A": "0010"}, "reset to zero"),
        ("RAMB36E1", {"READ_WIDTH_A": "1001"}, "1 or 9 bits"),
        ("LUT2", {}, "one net"),
    ],
)
def test_a_cell_that_nextpnr_would_get_wrong_is_refused(kind, parameters, complaint):
    with pytest.raises(Sha3socError, match=f"{kind} mine .*{complaint}"):
        primitives.faithful({"cells": {"mine": cell(kind, parameters, I0=[2], I1=[2])}})


def test_a_lut_delays_what_a_register_gives_to_a_block_ram():
    ram = cell("RAMB18E1", {}, DIADI=[3, 2, "0"], ADDRARDADDR=[2])
    module = {"cells": {"ff": cell("FDRE", {}, Q=[2]), "ram": ram}}
    cells = primitives.faithful(module | {"netnames": {"wires": {"bits": [2, 3, "0", 4]}}})
    assert cells.pop("ram")["connections"] == {"DIADI": [3, 5, "0"], "ADDRARDADDR": [2]}
    (lut,) = (each for each in cells.values() if each["type"] == "LUT1")
    assert (lut["connections"], int(lut["parameters"]["INIT"], 2)) == ({"I0": [2], "O": [5]}, 0b10)


def cell(kind, parameters, **pins):
    ways = {pin: "output" if pin == "Q" else "input" for pin in pins}
    return {"type": kind, "parameters": parameters, "connections": pins, "port_directions": ways}


def test_the_bits_make_the_circuit_that_was_asked_for(features, simulate, tmp_path):
    design = bench.verilog(tmp_path, "bits.sv", circuit.verilog(features))
    simulate(bench.BENCH, [bench.source(tmp_path, "harness"), design])


@bounded_test
async def computes_what_the_sampler_says(dut):
    def field(high, low):
        return x >> low & (1 << high - low + 1) - 1

    shallow, deep = [(7 * i + 3) % 32 for i in range(32)], [i * i // 5 % 8 for i in range(64)]
    blank, single = [0] * 32, [i // 3 % 4 for i in range(64)]
    x, total, word = 0, 0x8001, 0
    dut.gp_wdata.value = word
    Clock(dut.aclk, 10, "ns").start(start_high=False)
    await RisingEdge(dut.aclk)
    for _ in range(2000):
        await FallingEdge(dut.aclk)
        picked = field(8, 6) != 0 if field(9, 9) else field(5, 0).bit_count() % 2
        results = (field(7, 0) < field(15, 8)) << 15 | picked << 14 | single[field(5, 0)] << 12
        results |= blank[field(10, 6)] << 8 | deep[field(11, 6)] << 5 | shallow[field(10, 6)]
        total = 0xFF if field(31, 28) == 15 else (total + field(27, 27) * field(15, 0)) % 2**16
        if field(26, 24) == 7:
            shallow[field(4, 0)], deep[field(5, 0)] = field(16, 12), field(19, 17)
            blank[field(4, 0)], single[field(5, 0)] = field(23, 20), field(13, 12)
        assert int(dut.gp_rdata.value) == results << 16 | total
        x, word = word, random.getrandbits(32)
        dut.gp_wdata.value = word
