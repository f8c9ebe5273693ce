"""Hash objects like hashlib's."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING

import pynq

from ..common.catalogue import Algorithm, has_any_length
from . import buffers
from .buffers import Source
from .connection import Connection
from .directory import Service
from .link import Steps, T
from .names import hashlib_name
from .sponges import Sponge, State

if TYPE_CHECKING:
    from typing_extensions import Buffer

SQUEEZED = "the message ended when it was first squeezed"


class Hash:
    """One message, as an object of hashlib's. Threads and coroutines may share it."""

    def __init__(
        self,
        device: pynq.Device,
        connection: Connection,
        algorithm: Algorithm,
        service: Service,
        state: State,
    ) -> None:
        sized = not algorithm.extendable or algorithm.name != service.algorithm
        self.name = hashlib_name(algorithm.name)
        self.block_size = algorithm.block_bytes
        self.digest_size = algorithm.digest_bytes if sized else 0
        self.profile = service.profile
        self._connection = connection
        self._sponge = Sponge(connection.soc.scheduler.link, service, algorithm.block_bytes)
        self._device = device
        self._extendable = algorithm.extendable
        self._has_any_length = has_any_length(algorithm)
        self._state = state
        with connection.soc.scheduler.lock:
            connection.hashes.add(self)

    def __repr__(self) -> str:
        return f"<{self.name} on {self._sponge.service.core}>"

    def update(self, data: Buffer, /) -> None:
        self._run(self._update(buffers.source(data, self._device)))

    async def update_async(self, data: Buffer, /) -> None:
        """As `update`, waiting on the interrupt. Leave `data` unchanged until it returns."""
        await self._run_async(self._update(buffers.source(data, self._device)))

    def digest(self, length: int | None = None) -> bytes:
        """The digest if the message ended here; it can go on. Only SHAKE takes a `length`."""
        return self._run(self._digest(self._output_bytes(length)))

    async def digest_async(self, length: int | None = None) -> bytes:
        return await self._run_async(self._digest(self._output_bytes(length)))

    def hexdigest(self, length: int | None = None) -> str:
        return self.digest(length).hex()

    def squeeze(self, length: int) -> bytes:
        """Ends a SHAKE's message, and takes the next bytes of its output."""
        return self._run(self._take_output(self._output_bytes(length)))

    def copy(self) -> Hash:
        return self._run(self._copy())

    __copy__ = copy

    def __deepcopy__(self, _memo: object) -> Hash:
        return self.copy()

    def _wipe(self) -> None:
        """For when it can be used no more: its overlay is closed, or its only call has ended."""
        vars(self).pop("_state", None)

    def _run(self, steps: Steps[T]) -> T:
        return self._connection.soc.scheduler.run(self._connection, steps)

    async def _run_async(self, steps: Steps[T]) -> T:
        return await self._connection.soc.scheduler.run_async(self._connection, steps)

    def _output_bytes(self, length: int | None) -> int:
        if length is None:
            if not self.digest_size:
                raise TypeError(f"{self.name} needs the length of its output")
            return self.digest_size
        if not self._has_any_length:
            raise TypeError(f"{self.name} has a digest of one length")
        if operator.index(length) < 0:
            raise ValueError("the length of the output cannot be negative")
        return operator.index(length)

    # The rest runs as jobs, one at a time, so that no lock is needed for the state.

    def _copy(self) -> Steps[Hash]:
        yield from ()
        fork = object.__new__(type(self))
        vars(fork).update(vars(self), _state=self._state.copy())
        self._connection.hashes.add(fork)
        return fork

    def _update(self, source: Source) -> Steps[None]:
        if self._state.unread is not None:
            raise ValueError(SQUEEZED)
        self._state = yield from self._sponge.update(self._state, [source])

    def _digest(self, length: int) -> Steps[bytes]:
        return (yield from self._sponge.digest(self._state, length))

    def _take_output(self, length: int) -> Steps[bytes]:
        output, self._state = yield from self._sponge.squeeze(self._state, length)
        return output
