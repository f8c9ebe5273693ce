"""A SoC as all of a process's overlays share it, and one overlay's way to it."""

from __future__ import annotations

import itertools
import threading
import weakref
from collections.abc import Callable
from typing import Protocol

import pynq

from ..common.catalogue import ALGORITHMS
from . import directory, loaded
from .errors import BusyError
from .interrupts import Line
from .link import Link
from .scheduler import Scheduler

CLOSED = "operation on a closed overlay"
REPLACED = "operation on an overlay that a later download has replaced"

_TIMEOUT = 2.0
_VIRTUAL_TIMEOUT = 60.0  # A simulated core is a thousand times slower.
_ranks = itertools.count()


class _Secretive(Protocol):
    def _wipe(self) -> None: ...


class Soc:
    def __init__(self, mmio: pynq.MMIO, place: str, pin: str | None, timeout: float) -> None:
        self.address = mmio.base_addr
        self.scheduler = Scheduler(Link(mmio, place, timeout))
        self._device, self._pin, self._timeout = mmio.device, pin, timeout
        self.attach()

    def attach(self) -> None:
        """To the design that is in the FPGA now."""
        link, self.is_tested = self.scheduler.link, False
        link.is_loaded, link.timeout = loaded.watch(self._device), self._timeout
        self.scheduler.line = Line(self._pin) if self._pin else None
        link.open()

    def is_loaded(self) -> bool:
        return self.scheduler.link.is_loaded()


class Connection:
    """From when the SoC is checked until the overlay is closed or replaced."""

    def __init__(
        self,
        mmio: pynq.MMIO,
        place: str,
        pin: str | None,
        shared: Soc | None,
        disconnect: Callable[[Connection, str], None],
    ) -> None:
        self.rank = next(_ranks)
        self.timeout = _VIRTUAL_TIMEOUT if loaded.is_virtual(mmio.device) else _TIMEOUT
        self.threads = weakref.WeakSet([threading.current_thread()])
        self.hashes: weakref.WeakSet[_Secretive] = weakref.WeakSet()
        self.services = directory.discover(mmio.read, place)
        self.by_algorithm = {(ALGORITHMS[s.algorithm].id, s.profile): s for s in self.services}
        self.soc = shared or Soc(mmio, place, pin, self.timeout)
        self._disconnect = disconnect
        self._ended = ""

    def check_usable(self) -> None:
        with self.soc.scheduler.lock:
            if self._ended:
                raise ValueError(self._ended)
            if self.soc.scheduler.link.is_parents:
                raise BusyError("this overlay belongs to the process that this one was forked from")
            if not self.soc.is_loaded():
                raise ValueError(REPLACED)

    def close(self) -> None:
        self._disconnect(self, CLOSED)

    def end(self, reason: str) -> None:
        with self.soc.scheduler.lock:
            self._ended = reason
            self.soc.scheduler.abort(self, ValueError(reason))
            for state in self.hashes:
                state._wipe()
