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
