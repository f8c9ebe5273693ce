"""The caller's data: checked as hashlib checks it, and found in DDR if PYNQ allocated it."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

import pynq
from pynq.buffer import PynqBuffer

if TYPE_CHECKING:
    from typing_extensions import Buffer


@dataclass(frozen=True)
class Source:
    view: memoryview
    in_ddr: PynqBuffer | None = None  # The same bytes, if the DMA can reach them where they are.

    def __len__(self) -> int:
        return len(self.view)

    def parts(self, limit: int) -> Iterator[Source]:
        """At least one. What has to be copied comes in parts of at most `limit` bytes."""
        if self.in_ddr is not None or len(self) <= limit:
            yield self
            return
        for start in range(0, len(self), limit):
            yield Source(self.view[start : start + limit])


NOTHING = Source(memoryview(b""))


def source(data: Buffer, device: pynq.Device) -> Source:
    view = view_of(data)
    owner = _allocation(view)
    if owner is None or getattr(owner, "device", None) is not device:
        return Source(view)
    start = np.frombuffer(view, "u1").ctypes.data - owner.virtual_address
    return Source(view, owner.reshape(-1).view("u1")[start : start + len(view)])


def view_of(data: Buffer) -> memoryview:
    if isinstance(data, str):
        raise TypeError("Strings must be encoded before hashing")
    # Asks for the buffer in the way that hashlib does, so that its owner raises the same errors.
    struct.unpack_from("", data)
    view = memoryview(data)
    if not view.nbytes:
        return NOTHING.view
    if getattr(_allocation(view), "freed", False):
        raise ValueError("the buffer has been freed")
    return view.cast("B")


def _allocation(view: memoryview) -> PynqBuffer | None:
    """Goes by who owns the memory: a PynqBuffer's copy has a physical address too, a false one."""
    owner: PynqBuffer = view.obj
    while isinstance(getattr(owner, "base", None), np.ndarray):
        owner = owner.base
    return owner if isinstance(owner, PynqBuffer) and owner.base is not None else None
