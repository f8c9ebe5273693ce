"""Most of these tests share one build of the SoC: the virtual board's, with both Keccak cores."""

import random
import sys

import pytest


class _Unsupported(pytest.File):
    def collect(self):
        pytest.skip("PYNQ 3 needs NumPy 1, and so Python 3.12 or older")


def pytest_pycollect_makemodule(module_path, parent):
    if sys.version_info >= (3, 13):
        return _Unsupported.from_parent(parent, path=module_path)
    return None


@pytest.fixture
def overlay():
    from sha3soc.pynq import Sha3Overlay, virtual

    with Sha3Overlay(virtual.bitstream(), device=virtual.activate()) as loaded:
        yield loaded


@pytest.fixture
def noise():
    return random.Random(4).randbytes


@pytest.fixture
def allocated(overlay, noise):
    """Gives a buffer of PYNQ's with that many bytes, all still in the CPU's cache."""
    import pynq

    def allocate(size):
        buffer = pynq.allocate(size, "u1")
        memoryview(buffer)[:] = noise(size)
        return buffer

    return allocate


@pytest.fixture
def writes(overlay, monkeypatch):
    """Every (register, value) that is written to the SoC from now on."""
    from sha3soc.pynq.registers import REGISTERS

    base = overlay.sha3soc_0.mmio.base_addr
    names = {base + register.offset: name for name, register in REGISTERS.items()}
    log, write = [], overlay.device.write_registers

    def logged(address, data):
        log.append((names.get(address), int.from_bytes(data, "little")))
        write(address, data)

    monkeypatch.setattr(overlay.device, "write_registers", logged)
    return log


@pytest.fixture
def as_released(overlay, monkeypatch):
    """A released bitstream reads 0 in the lists' registers, and in the flags of its slots."""
    from sha3soc.pynq.registers import REGISTERS

    base, read = overlay.sha3soc_0.mmio.base_addr, overlay.device.read_registers
    slots = REGISTERS["DIRECTORY.SLOT"]
    masks = {REGISTERS[name].offset: 0 for name in ("LISTS", "BEATS")}
    masks |= {slots.offset + 4 * slot: 0xFF_FFFF for slot in range(slots.count)}

    def read_as_released(address, length):
        word = int.from_bytes(read(address, length), "little")
        return (word & masks.get(address - base, -1)).to_bytes(length, "little")

    def load():
        monkeypatch.setattr(overlay.device, "read_registers", read_as_released)
        overlay.download()

    return load


@pytest.fixture
def dirty_stages(overlay):
    """Gives those of the driver's DMA buffers that are not all zero, in the cache or in DDR."""

    def find():
        stages = overlay.sha3soc_0._connection().soc.scheduler.link._stages
        buffers = [stage._buffer for stage in stages]
        cached = [bytes(buffer) for buffer in buffers]
        for buffer in buffers:
            buffer.invalidate()
        return [copy for copy in (*cached, *map(bytes, buffers)) if copy.strip(b"\0")]

    return find
