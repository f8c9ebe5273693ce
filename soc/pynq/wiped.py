"""Memory for messages and states, which is overwritten with zeros when its last view goes.

Python frees `bytes`, and a `bytearray` that grows, with their content still in them.
"""

import traceback
from collections.abc import Sequence

from .errors import HardwareError


class _Wiped(bytearray):
    def __del__(self) -> None:
        clear(self)


def clear(memory: bytearray) -> None:
    memoryview(memory)[:] = bytes(len(memory))


def allocate(size: int) -> memoryview:
    return memoryview(_Wiped(size))


def copy(data: memoryview, room: int = 0) -> memoryview:
    """With memory behind it to grow to `room` bytes."""
    view = allocate(max(len(data), room))[: len(data)]
    view[:] = data
    return view


def joined(parts: Sequence[memoryview]) -> memoryview:
    view, start = allocate(sum(map(len, parts))), 0
    for part in parts:
        view[start : start + len(part)] = part
        start += len(part)
    return view


def extended(view: memoryview, data: memoryview) -> memoryview:
    """A view that is longer by `data`. Only one holder of `view` may extend it."""
    size = len(view) + len(data)
    if size > memoryview(view.obj).nbytes:
        view = copy(view, room=max(size, 2 * len(view)))
    longer = memoryview(view.obj)[:size]
    longer[len(view) :] = data
    return longer


def release_frames(error: BaseException) -> None:
    """A traceback would keep the variables of the calls that failed, and so their memory."""
    traceback.clear_frames(error.__traceback__)
    if isinstance(error.__context__, HardwareError):  # The reset after it has failed too.
        release_frames(error.__context__)
