"""Hash objects of the functions that are derived from Keccak. See docs/derived.md."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypedDict, cast

import pynq

from ..common.catalogue import Function
from ..common.parameters import Parameters
from . import buffers, constructions
from .buffers import Source
from .connection import Connection
from .constructions import Deriver, Part, Progress
from .directory import Service
from .hashes import SQUEEZED, Hash
from .link import Steps
from .sponges import State
from .transfers import NO_TAIL, Tail

if TYPE_CHECKING:
    from typing_extensions import Buffer


class Keywords(TypedDict, total=False):
    """The fields of `Parameters`, as a call takes them."""

    key: bytes | bytearray | memoryview | None
    custom: bytes | None
    function_name: bytes | None
    domain: int | None
    block_size: int | None
    key_tail: Tail
    spare_bits: int


class DerivedHash(Hash):
    def __init__(
        self,
        device: pynq.Device,
        connection: Connection,
        function: Function,
        service: Service,
        parameters: Parameters,
    ) -> None:
        super().__init__(
            device, connection, function, service, constructions.begin(function, parameters)
        )
        self._is_tuple = function.construction == "tuplehash"
        self._deriver = Deriver(device, self._sponge, parameters.block_size)

    def add_element(self, data: Buffer, /) -> None:
        """Adds a whole element to a TupleHash."""
        self._run(self._add(_elements([data])))

    async def add_element_async(self, data: Buffer, /) -> None:
        await self._run_async(self._add(_elements([data])))

    def begin_element(self, bits: int, /) -> None:
        """Begins an element of a TupleHash, which then comes in parts, by `update`."""
        self._run(self._add([operator.index(bits)]))

    def digest(self, length: int | None = None, tail: Tail = NO_TAIL) -> bytes:
        """The digest if the message ended here, or after `tail`. It can go on."""
        return self._run(self._digest_after([], self._output_bytes(length), tail))

    async def digest_async(self, length: int | None = None, tail: Tail = NO_TAIL) -> bytes:
        return await self._run_async(self._digest_after([], self._output_bytes(length), tail))

    def squeeze(self, length: int) -> bytes:
        if not self._extendable:
            raise TypeError(
                f"{self.name} hashes the length of its output, so it cannot be squeezed"
            )
        return super().squeeze(length)

    def _whole(
        self, data: Buffer | Sequence[Buffer], length: int | None, tail: Tail
    ) -> Steps[bytes]:
        if self._is_tuple and isinstance(data, list | tuple):
            parts = _elements(data, tail_bits=tail[1])
        elif self._is_tuple:
            raise TypeError(f"{self.name} takes a list or tuple of elements")
        else:
            parts = [buffers.view_of(cast("Buffer", data))]
        return self._digest_after(parts, self._output_bytes(length), tail)

    def _digest_chunks(self, chunks: Iterable[Buffer], length: int | None, tail: Tail) -> bytes:
        if self._is_tuple:
            raise ValueError(f"{self.name} takes elements, not chunks: use `new` or `digest`")
        size = self._output_bytes(length)
        for chunk in chunks:
            self.update(chunk)
        return self.digest(size, tail)

    # The rest runs as jobs.

    def _update(self, source: Source) -> Steps[None]:
        return self._add([source.view])

    def _add(self, parts: Sequence[Part]) -> Steps[None]:
        if not isinstance(self._state, Progress):
            raise ValueError(SQUEEZED)
        self._state = yield from self._deriver.add(self._state, parts)

    def _digest_after(self, parts: Sequence[Part], length: int, tail: Tail) -> Steps[bytes]:
        root = yield from self._root(parts, length, tail)
        return (yield from self._sponge.digest(root, length))

    def _take_output(self, length: int) -> Steps[bytes]:
        root = yield from self._root([], length, NO_TAIL)
        output, self._state = yield from self._sponge.squeeze(root, length)
        return output

    def _root(self, parts: Sequence[Part], length: int, tail: Tail) -> Steps[State]:
        if isinstance(self._state, Progress):
            return (yield from self._deriver.end(self._state, parts, (tail, length)))
        if tail != NO_TAIL:
            raise ValueError(SQUEEZED)
        return self._state


def _elements(items: Sequence[Buffer], tail_bits: int = 0) -> list[Part]:
    """The tail belongs to the last."""
    parts: list[Part] = []
    for number, view in enumerate(map(buffers.view_of, items), start=1):
        parts += 8 * len(view) + (tail_bits if number == len(items) else 0), view
    return parts
