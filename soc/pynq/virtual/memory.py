"""The board's contiguous memory, behind a cache that never writes back by itself.

The CPU and the DMA each have a copy of every buffer, and only `flush` and `invalidate` move bytes
between the two. So if either is missing, a digest is always wrong here, and not once in a while.
"""

import ctypes
import mmap
import weakref
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Any

import numpy as np

import pynq
from pynq.buffer import PynqBuffer

from ...toolchain import builds, process, tools

_ADDRESSES = range(0x1800_0000, 0x2000_0000)
_PORT = Path(__file__).with_name("ddr.cpp")


# As in pyxrt, so that the driver maintains the cache here as it does on a board.
xclBOSyncDirection = Enum(  # noqa: N816
    "xclBOSyncDirection", ["XCL_BO_SYNC_BO_TO_DEVICE", "XCL_BO_SYNC_BO_FROM_DEVICE"]
)


@dataclass(frozen=True, eq=False)
class Block:
    """Stands for a `pyxrt.bo`, and lives for as long as any view of its buffer."""

    memory: "Memory"
    start: int  # Within the DDR's copy.
    cached: mmap.mmap

    def sync(self, direction: xclBOSyncDirection, size: int, offset: int) -> None:
        if direction is xclBOSyncDirection.XCL_BO_SYNC_BO_TO_DEVICE:
            self.memory.flush(self, offset, size)
        else:
            self.memory.invalidate(self, offset, size)

    def clip(self, offset: int, size: int) -> tuple[slice, slice]:
        """Those bytes in the CPU's copy and in the DDR's."""
        first, end = (min(max(edge, 0), len(self.cached)) for edge in (offset, offset + size))
        return slice(first, end), slice(self.start + first, self.start + end)


def _private(size: int) -> mmap.mmap:
    """A forked child has a fabric of its own, and so must not share its parent's DDR."""
    return mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)


class _Buffer(PynqBuffer):
    def freebuffer(self) -> None:
        self.freed = True


class Memory:
    def __init__(self) -> None:
        self._ddr = _private(len(_ADDRESSES))
        self._blocks: weakref.WeakSet[Block] = weakref.WeakSet()

    def allocate(self, shape: Any, dtype: Any, device: pynq.Device) -> PynqBuffer:
        size = int(np.prod(shape)) * np.dtype(dtype).itemsize
        pages = max(-(-size // mmap.PAGESIZE), 1) * mmap.PAGESIZE
        block = Block(self, self._first_gap(pages), _private(pages))
        self._blocks.add(block)
        self.flush(block, 0, pages)
        address = _ADDRESSES.start + block.start
        return _Buffer(
            shape, dtype, buffer=block.cached, bo=block, device=device, device_address=address
        )

    def flush(self, block: Block, offset: int, size: int) -> None:
        cached, in_ddr = block.clip(offset, size)
        self._ddr[in_ddr] = memoryview(block.cached)[cached]

    def invalidate(self, block: Block, offset: int, size: int) -> None:
        cached, in_ddr = block.clip(offset, size)
        block.cached[cached] = memoryview(self._ddr)[in_ddr]

    def dma_port(self) -> tuple[object, object]:
        """The native functions through which the fabric reads and writes the DDR."""

        def make(folder: Path) -> None:
            process.run(tools.CXX, "-O2", "-shared", "-fPIC", _PORT, "-o", folder / "ddr.so")

        inputs = [Path(__file__), _PORT, tools.CXX]
        folder = builds.cached("ddr", inputs, make, "Compiling the virtual device's memory")
        native = ctypes.PyDLL(str(folder / "ddr.so"))
        first_byte = ctypes.byref(ctypes.c_char.from_buffer(self._ddr))
        native.ddr_attach(first_byte, _ADDRESSES.start, len(_ADDRESSES))
        return native.ddr_read, native.ddr_write

    def _first_gap(self, size: int) -> int:
        start = 0
        for block in sorted(self._blocks, key=lambda block: block.start):
            if block.start - start >= size:
                break
            start = block.start + len(block.cached)
        if start + size > len(_ADDRESSES):
            raise RuntimeError(
                f"no {size} contiguous bytes are free in the device's {len(_ADDRESSES) >> 20} MiB"
            )
        return start
