"""Loading, binding and refusing bitstreams, and faults of the hardware."""

import asyncio
import hashlib
import itertools
import json
import subprocess
import sys
from importlib.metadata import requires
from pathlib import Path
from types import SimpleNamespace

import pynq
import pytest
from packaging.requirements import Requirement

from sha3soc.flows import clocks, hwh
from sha3soc.pynq import (
    BitstreamError,
    HardwareError,
    Sha3Driver,
    Sha3Overlay,
    link,
    timing,
    virtual,
)
from sha3soc.pynq.registers import REGISTERS
from sha3soc.results import formats, records, store
from sha3soc.toolchain import paths, process

ABC = hashlib.sha3_256(b"abc").digest()
CLOCK = clocks.of_soc(clocks.DEFAULT_CORES)
BUILD_TOOLS = ["jinja2", "peakrdl_cheader", "peakrdl_regblock", "rattler", "systemrdl"]


@pytest.fixture
def bitstream(tmp_path):
    """Gives a virtual bitstream whose .hwh has had some text replaced."""
    virtual.activate()

    def edited(*replacements, **place):
        path = virtual.bitstream(path=tmp_path / "their design.bit", force=True, **place)
        text = path.with_suffix(".hwh").read_text()
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new)
        path.with_suffix(".hwh").write_text(text)
        return path

    return edited


def python(code, cwd=None):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=cwd)


def test_the_registers_are_as_the_systemrdl_compiler_gives_them():
    fresh = process.run(sys.executable, paths.ROOT / "soc/registers/python_view.py")
    remedy = "run: python soc/registers/python_view.py > soc/pynq/registers.py"
    assert (paths.ROOT / "soc/pynq/registers.py").read_text() == fresh, remedy


def test_the_driver_imports_only_the_catalogue_and_the_c_extension():
    code = "import sys, sha3soc.pynq; print(*(m for m in sys.modules if m.startswith('sha3soc.')))"
    assert {name.split(".")[1] for name in python(code).stdout.split()} == {
        *("pynq", "common", "_native")
    }


def test_a_virtual_bitstream_of_version_0_1_0_opens_whole():
    with Sha3Overlay(Path(__file__).parents[1] / "released" / "sha3soc.bit") as overlay:
        slots = {service.slot: service.core for service in overlay.services}
        assert slots == {0: "keccak_fast", 1: "keccak_compact"}
        driver = overlay.sha3soc_0
        assert (driver.mmio.base_addr, driver.irq.number) == (0x8002_0000, 1)
        assert asyncio.run(overlay.digest_async(b"abc", profile="compact")) == ABC


def test_without_a_board_the_overlay_is_virtual_and_says_so(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    overlay = Sha3Overlay("sha3soc.bit")
    assert isinstance(overlay, pynq.Overlay)
    assert overlay.is_virtual
    assert "virtual" in repr(overlay)
    assert "This overlay is virtual" in capsys.readouterr().err
    assert overlay.digest(b"abc") == ABC
    assert pynq.Clocks.fclk0_mhz == pytest.approx(CLOCK.mhz, abs=0.01)
    with pytest.raises(OSError, match=r"other\.bit does not exist"):
        Sha3Overlay("other.bit")


def test_on_a_board_nothing_falls_back_to_the_virtual_device(tmp_path):
    code = "import sha3soc.pynq.overlay as o; o.ON_BOARD = True; o.Sha3Overlay()"
    assert "RuntimeError: No Devices Found" in python(code, tmp_path).stderr


def test_another_address_and_interrupt(bitstream):
    overlay = Sha3Overlay(bitstream(address=0x8002_0000, line=5))
    assert (overlay.sha3soc_0.mmio.base_addr, overlay.sha3soc_0.irq.number) == (0x8002_0000, 5)
    message, before = bytes(20_000), overlay.device.interrupts_delivered
    assert asyncio.run(overlay.digest_async(message)) == hashlib.sha3_256(message).digest()
    assert overlay.device.interrupts_delivered > before
    with pytest.raises(HardwareError, match="nothing answers at 0x43c00000"):
        pynq.MMIO(0x43C0_0000).read()


def test_the_driver_binds_in_any_overlay(bitstream):
    path = bitstream(('FULLNAME="/sha3soc_0"', 'FULLNAME="/crypto/engine"'), address=0x4000_0000)
    driver = pynq.Overlay(str(path)).crypto.engine
    assert Sha3Driver.bindto == [hwh.VLNV]
    assert isinstance(driver, Sha3Driver)
    assert driver.sha3_256(b"abc").digest() == ABC
    assert asyncio.run(driver.digest_async(b"abc", profile="compact")) == ABC
    assert Sha3Overlay(path).digest(b"abc") == ABC


def test_pynq_finds_the_driver_with_no_import_of_ours():
    code = "import pynq; pynq.Overlay._register_drivers(None); print(*pynq.overlay._ip_drivers)"
    assert hwh.VLNV in python(code).stdout.split()


def test_without_an_interrupt_only_the_blocking_calls_work(bitstream):
    wire = '<CONNECTION INSTANCE="{}" PORT="{}"/>'.format
    overlay = Sha3Overlay(
        bitstream((wire("axi_intc_0", "intr"), ""), (wire("sha3soc_0", "irq"), ""))
    )
    assert overlay.digest(b"abc") == ABC
    with pytest.raises(BitstreamError, match="axi_intc"):
        asyncio.run(overlay.digest_async(b"abc"))


@pytest.mark.parametrize(
    ("vlnv", "cause"),
    [
        ("acme:ip:fir:1.0", "their design.bit has no sha3soc:ip:sha3soc:1.0; it holds axi_intc_0"),
        ("sha3soc:ip:sha3soc:2.0", "their design.bit holds sha3soc:ip:sha3soc:2.0"),
    ],
)
@pytest.mark.filterwarnings("ignore:IP sha3soc_0 is of type")
def test_a_bitstream_without_our_soc_is_refused_before_its_download(
    overlay, bitstream, vlnv, cause
):
    with pytest.raises(BitstreamError, match=cause):
        Sha3Overlay(bitstream((hwh.VLNV, vlnv), line=5))
    assert overlay.digest(b"abc") == ABC

    # PYNQ now has the refused design's interrupts in place of the loaded one's.
    message, before = bytes(20_000), overlay.device.interrupts_delivered
    overlay.timeout = 5
    assert asyncio.run(overlay.digest_async(message)) == hashlib.sha3_256(message).digest()
    assert overlay.device.interrupts_delivered > before


@pytest.mark.parametrize(
    ("register", "flip", "cause"),
    [
        ("ID", 1, "sha3soc_0 at 0x43c00000 is not a sha3soc: its ID register reads 0x53484132"),
        ("CONFIG", 0x40, r"has register version \d\d, and this driver needs \d"),
        ("DIRECTORY.SLOT", 0x40 << 16, r"has version \d\d of keccak_fast"),
    ],
)
def test_other_hardware_is_refused_by_name(overlay, monkeypatch, register, flip, cause):
    target = overlay.sha3soc_0.mmio.base_addr + REGISTERS[register].offset
    read = overlay.device.read_registers

    def altered(address, length):
        word = int.from_bytes(read(address, length), "little")
        return (word ^ flip * (address == target)).to_bytes(length, "little")

    monkeypatch.setattr(overlay.device, "read_registers", altered)
    with pytest.raises(BitstreamError, match=cause):
        overlay.download()


def test_files_that_the_virtual_device_cannot_load(bitstream):
    path = bitstream()
    good = json.loads(path.read_text())
    for content, cause in [
        (b"\x00\x09\x0f\xf0\x0f\xf0\xff", "not a virtual bitstream"),
        (b"", "not a virtual bitstream"),
        (json.dumps(good | {"version": 2}).encode(), "format version 2"),
        (json.dumps(good | {"cores": ["md5"]}).encode(), "unknown core 'md5'"),
        (json.dumps(good | {"cores": None}).encode(), "at least one core"),
    ]:
        path.write_bytes(content)
        with pytest.raises(BitstreamError, match=cause):
            Sha3Overlay(path)
    with pytest.raises(BitstreamError, match="damaged"):
        Sha3Overlay(bitstream(("</EDKSYSTEM>", "")))
    path.with_suffix(".hwh").unlink()
    with pytest.raises(BitstreamError, match=r"\.hwh is missing"):
        Sha3Overlay(path)


def test_a_place_that_cannot_be_is_refused():
    for place in ({"address": 0x1000}, {"address": hwh.CONTROLLER_ADDRESS}, {"line": 32}):
        with pytest.raises(ValueError, match=r"GP port|axi_intc_0"):
            virtual.bitstream(**place)


def test_a_closed_overlay_raises_value_error(overlay):
    state, driver = overlay.sha3_256(b"abc"), overlay.sha3soc_0
    overlay.close()
    overlay.close()
    for call in (
        overlay.new,
        driver.new,
        state.digest,
        state.copy,
        lambda: state.update(b"a"),
        lambda: overlay.digest(b""),
        lambda: asyncio.run(state.digest_async()),
    ):
        with pytest.raises(ValueError, match="closed overlay"):
            call()
    overlay.download()
    assert overlay.digest(b"abc") == overlay.sha3soc_0.digest(b"abc") == ABC


def test_a_replaced_overlay_leaves_the_hardware_alone(overlay, writes):
    state = overlay.sha3_256(b"abc")
    Sha3Overlay(virtual.bitstream(line=1))
    writes.clear()
    with pytest.raises(ValueError, match="later download"):
        state.digest()
    overlay.close()
    assert not writes


def test_an_overlay_joins_a_bitstream_that_is_loaded(overlay):
    stamp = overlay.device.timestamp
    assert Sha3Overlay(overlay.bitfile_name, download=False).digest(b"abc") == ABC
    assert overlay.device.timestamp == stamp


@pytest.mark.parametrize("waiting", ["polls", "sleeps"])
def test_a_core_that_never_answers_times_out(overlay, monkeypatch, waiting):
    end = overlay.sha3soc_0.mmio.base_addr + REGISTERS["PUSH_LAST"].offset + 4 * len(b"abc")
    write, state = overlay.device.write_registers, overlay.sha3_256(b"abc")
    overlay.timeout = 0.004
    with monkeypatch.context() as patch:
        patch.setattr(link, "time", SimpleNamespace(monotonic=itertools.count(0, 1e-4).__next__))
        patch.setattr(overlay.device, "write_registers", lambda a, d: a == end or write(a, d))
        with pytest.raises(
            HardwareError, match=r"keccak_fast in sha3soc_0 .* no progress in 0.004 s"
        ):
            state.digest() if waiting == "polls" else asyncio.run(state.digest_async())
    overlay.timeout = 60
    assert state.digest() == ABC


def test_error_flags_are_named_and_cleared(overlay, allocated):
    buffer = allocated(1000)
    state = overlay.sha3_256(buffer)
    buffer.device_address = 0x3000_0000
    with pytest.raises(HardwareError, match="DMA could not reach"):
        state.update(buffer)
    assert state.digest() == hashlib.sha3_256(buffer).digest()

    vars(state._state)["saved"] = memoryview(b"\xff" + state._state.saved[1:])
    with pytest.raises(HardwareError, match="core refused a packet"):
        state.digest()
    assert overlay.digest(b"abc") == ABC


def test_virtual_times_are_modelled_and_ignore_this_computers_clock(
    overlay, allocated, monkeypatch
):
    monkeypatch.delattr(timing, "time")
    buffer = allocated(1000 * 136)
    for profile, cycles in [("fast", 24), ("compact", 218)]:
        result = timing.on_core(overlay, buffer, profile=profile)
        assert (result.engine, result.basis) == (f"keccak_{profile}", "modelled")
        assert 1000 * cycles < result.seconds * CLOCK.mhz * 1e6 < 1030 * cycles


def test_the_arms_modelled_time_follows_the_published_results(overlay, tmp_path, monkeypatch):
    def published(blocks, cycles, engine="sw", host="bare-metal"):
        return records.Timing("sha3-256", engine, host, 136 * blocks - 1, "modelled", cycles, 1000)

    timings = [published(1, 50), published(11, 450), published(21, 9, "fast")]
    results = records.Results.of(timings, [published(31, 9, host="linux")])
    monkeypatch.setattr(store, "PUBLISHED", tmp_path / "results.json")
    store.PUBLISHED.write_text(formats.as_text(results))
    for size, seconds in [(0, 0.05), (135, 0.05), (136, 0.09), (1495, 0.45), (2991, 0.9)]:
        found = timing.in_software(overlay, bytes(size))
        assert (found.basis, found.seconds) == ("modelled", pytest.approx(seconds))
    with pytest.raises(ValueError, match="modelled for sha3-256, not sha3-224"):
        timing.in_software(overlay, b"", "sha3-224")


def test_a_boards_times_are_its_clocks(overlay, monkeypatch):
    monkeypatch.setattr(overlay.device, "is_virtual", False)
    monkeypatch.setattr(timing.time, "perf_counter", iter(range(0, 1000, 2)).__next__)
    assert timing.on_core(overlay, b"abc") == timing.Timing("keccak_fast", 3, 2, "measured")
    for name, engine in [("shake128", "hashlib"), ("keccak-256", "tuned software")]:
        assert timing.in_software(overlay, b"abc", name) == timing.Timing(engine, 3, 2, "measured")


def test_a_board_installs_and_imports_no_build_tool():
    board = {"platform_machine": "armv7l", "python_version": "3.10", "sys_platform": "linux"}
    wanted = {
        requirement.name
        for requirement in map(Requirement, requires("sha3soc"))
        if not requirement.marker or requirement.marker.evaluate(board | {"extra": "pynq"})
    }
    assert wanted == {"filelock", "platformdirs", "rich", "tabulate", "tomli"}
    code = f"import sys; sys.modules.update(dict.fromkeys({BUILD_TOOLS}))\n"
    code += "import sha3soc.backends.pynq, sha3soc.commands.notebooks, sha3soc.pynq.timing"
    assert python(code).returncode == 0
