"""Cache maintenance for some of a buffer's bytes, which an HP port needs around the DMA.

PYNQ 3.0 does that for a slice. PYNQ 3.1 takes the whole buffer for any slice of it, so there we ask
the `pyxrt.bo` behind the buffer, which takes a range.
"""

import sys

from pynq.buffer import PynqBuffer


def flush(buffer: PynqBuffer, size: int) -> None:
    """Lets the DMA see the first `size` bytes of a buffer of bytes."""
    if hasattr(buffer.bo, "sync"):
        _sync(buffer, "XCL_BO_SYNC_BO_TO_DEVICE", size)
    else:
        buffer[:size].flush()


def invalidate(buffer: PynqBuffer, size: int) -> None:
    """Lets the CPU see what the DMA wrote to them."""
    if hasattr(buffer.bo, "sync"):
        _sync(buffer, "XCL_BO_SYNC_BO_FROM_DEVICE", size)
    else:
        buffer[:size].invalidate()


def _sync(buffer: PynqBuffer, direction: str, size: int) -> None:
    if not buffer.coherent:
        xrt = sys.modules[type(buffer.bo).__module__]  # pyxrt, which only a board has.
        buffer.bo.sync(getattr(xrt.xclBOSyncDirection, direction), size, buffer.offset)
