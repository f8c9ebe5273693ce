"""The constructions of common/, on a fast core.

A construction calls its sponges and cannot wait, while every step of the driver may. So it runs on
a record of what it asks for, which is then carried out in few transfers. If it has asked for the
values of leaves, those are hashed first, as lists, and it runs once more with their true values.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

import pynq

from .. import _native
from ..common.catalogue import Function
from ..common.parameters import Parameters
from . import buffers, wiped
from .batches import Entry
from .buffers import NOTHING, Source
from .link import Steps
from .lists import Batch
from .sponges import Sponge, State
from .transfers import NO_TAIL, Tail

Part = memoryview | int  # Bytes of the message, or the bits of the tuple's element that follows.
Ending = tuple[Tail, int]  # The message's tail, and the bytes of output.

_ROOT = 0
_JOINED_BYTES = 16 << 10  # To copy so many costs less than a packet of their own.
_RECORDED_LEAVES = 512  # At a time, so that a record does not grow with the message.
_USUAL_LEAF_BYTES = 8192


@dataclass(frozen=True, kw_only=True)
class Progress(State):
    """The root's state, with all else of a message that has not ended."""

    construction: _native.Construction  # Never changes: each call runs a copy.
    leaf: State | None = None

    def copy(self) -> Progress:
        leaf = self.leaf.copy() if self.leaf else None
        return replace(self, unsent=super().copy().unsent, leaf=leaf)


@dataclass
class _Leaf:
    state: State  # Before the record began.
    is_new: bool
    views: list[memoryview] = field(default_factory=list)
    tail: Tail = NO_TAIL
    value_bytes: int = 0


class _Record:
    """The sponges of `_native.Construction`. Where it lacks a leaf's value, it gives zeros."""

    root_framer: _native.Framer

    def __init__(self, leaf: State | None = None, values: Iterable[memoryview] = ()) -> None:
        self.root: list[memoryview] = []
        self.root_tail = NO_TAIL
        self.leaves = [_Leaf(leaf, is_new=False)] if leaf else []
        self.finished = 0  # Of the leaves: all, or all but the last.
        self._values = iter(values)
        self._unread = NOTHING.view

    def run(
        self, progress: Progress, parts: Sequence[Part], ending: Ending | None
    ) -> _native.Construction:
        construction = progress.construction.copy()
        for part in parts:
            if isinstance(part, memoryview):
                self._unread = part
                construction.update(self, len(part))
            else:
                construction.element(self, part)
        if ending:
            tail, length = ending
            construction.end(*tail)
            self.root_tail = construction.finish(self, length)
        return construction

    def begin(self, node: int, framer: _native.Framer) -> None:
        if node == _ROOT:
            self.root_framer = framer
        else:
            self.leaves.append(_Leaf(State(framer), is_new=True))

    def absorb(self, node: int, data: bytearray) -> None:
        self._views(node).append(wiped.copy(memoryview(data)))

    def pass_on(self, node: int, size: int) -> None:
        self._views(node).append(self._unread[:size])
        self._unread = self._unread[size:]

    def finish_leaf(self, tail: Tail, size: int) -> bytearray:
        self.leaves[-1].tail, self.leaves[-1].value_bytes = tail, size
        self.finished += 1
        return bytearray(next(self._values, bytes(size)))

    def _views(self, node: int) -> list[memoryview]:
        return self.root if node == _ROOT else self.leaves[-1].views


def begin(function: Function, parameters: Parameters) -> Progress:
    """The key and the names wait in the root's state, to travel with the message."""
    record = _Record()
    construction = _native.Construction(record, function.id, parameters.for_c(function))
    root = State(record.root_framer).keeping([Source(view) for view in record.root])
    return Progress(root.framer, root.unsent, construction=construction)


class Deriver:
    def __init__(self, device: pynq.Device, sponge: Sponge, block_size: int | None) -> None:
        self._device = device
        self._sponge = sponge
        self._stretch_bytes = _RECORDED_LEAVES * (block_size or _USUAL_LEAF_BYTES)

    def add(self, progress: Progress, parts: Sequence[Part]) -> Steps[Progress]:
        for stretch in self._stretches(parts):
            record, construction = yield from self._record(progress, stretch, None)
            leaf = None
            for unfinished in record.leaves[record.finished :]:
                sources = self._sources(unfinished.views)
                leaf = yield from self._sponge.update(unfinished.state, sources)
            root = yield from self._sponge.update(progress, self._sources(record.root))
            progress = Progress(
                root.framer, root.unsent, root.saved, construction=construction, leaf=leaf
            )
        return progress

    def end(self, progress: Progress, parts: Sequence[Part], ending: Ending) -> Steps[State]:
        """Gives the root, as `State.ending` does."""
        *leading, last = self._stretches(parts)
        for stretch in leading:
            progress = yield from self.add(progress, stretch)
        record, _ = yield from self._record(progress, last, ending)
        return progress.ending(self._sources(record.root), record.root_tail)

    def _stretches(self, parts: Sequence[Part]) -> Iterator[list[Part]]:
        stretch: list[Part] = []
        for part in parts:
            rest = part
            while isinstance(rest, memoryview) and len(rest) > self._stretch_bytes:
                yield [*stretch, rest[: self._stretch_bytes]]
                stretch, rest = [], rest[self._stretch_bytes :]
            stretch.append(rest)
        yield stretch

    def _record(
        self, progress: Progress, parts: Sequence[Part], ending: Ending | None
    ) -> Steps[tuple[_Record, _native.Construction]]:
        record = _Record(progress.leaf)
        construction = record.run(progress, parts, ending)
        if record.finished:
            values = yield from self._values(record.leaves[: record.finished])
            record = _Record(progress.leaf, values)
            construction = record.run(progress, parts, ending)
        return record, construction

    def _values(self, leaves: list[_Leaf]) -> Steps[list[memoryview]]:
        values: list[memoryview] = []
        for (is_new, tail), group in groupby(leaves, lambda leaf: (leaf.is_new, leaf.tail)):
            alike = list(group)
            first = alike[0]
            if is_new:
                sponge = self._sponge
                batch = Batch(self._device, sponge.link, sponge.service, first.state.framer, tail)
                entries: list[Entry] = [(_whole(leaf.views), leaf.value_bytes, 0) for leaf in alike]
                values += yield from batch.outputs(entries)
            else:  # The one that an earlier call began.
                state = first.state.ending(self._sources(first.views), tail)
                values.append((yield from self._sponge.finish(state, first.value_bytes)))
        return values

    def _sources(self, views: list[memoryview]) -> list[Source]:
        sources: list[Source] = []
        for is_short, group in groupby(views, lambda view: len(view) <= _JOINED_BYTES):
            if is_short:
                sources.append(Source(wiped.joined(list(group))))
            else:
                sources += (buffers.source(view, self._device) for view in group)
        return sources


def _whole(views: list[memoryview]) -> memoryview:
    return views[0] if len(views) == 1 else wiped.joined(views)
