"""A message between two calls, and the steps that take it further on a core.

A core holds nothing between calls. A fast core hands its state over after each, and a compact
core, which cannot, gets the whole message at its end. So any number of hashes can share a core.
Each step gives a new state, so a call that fails or is cancelled leaves its hash as it was.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .. import _native
from ..common.catalogue import MAX_OUTPUT_BYTES
from . import wiped
from .buffers import Source
from .directory import Service
from .link import COPY_BYTES, Link, Steps
from .transfers import NO_TAIL, Tail, Transfer


@dataclass(frozen=True)
class State:
    """Each part wipes itself when the last state that has it goes."""

    framer: _native.Framer
    unsent: tuple[Source, ...] = ()  # Only the last can grow, so that no long one is moved.
    saved: memoryview | None = None  # The core's state after all that was sent.
    unread: memoryview | None = None  # Once squeezing, what is left of the last block of output.
    tail: Tail = NO_TAIL

    def copy(self) -> State:
        last = (Source(wiped.copy(part.view)) for part in self.unsent[-1:])
        return replace(self, unsent=(*self.unsent[:-1], *last))

    def can_gather(self, sources: Sequence[Source]) -> bool:
        size = sum(map(len, (*self.unsent, *sources)))
        return size < COPY_BYTES and all(source.in_ddr is None for source in sources)

    def keeping(self, sources: Sequence[Source]) -> State:
        unsent = list(self.unsent)
        for source in sources:
            if unsent and len(unsent[-1]) + len(source) <= COPY_BYTES:
                unsent[-1] = Source(wiped.extended(unsent[-1].view, source.view))
            else:
                unsent.append(Source(wiped.copy(source.view)))
        return State(self.framer, tuple(unsent), self.saved)

    def ending(self, sources: Sequence[Source], tail: Tail) -> State:
        """Only for the output of the same call, since it may borrow the sources."""
        gathers = self.can_gather(sources)
        unsent = self.keeping(sources).unsent if gathers else (*self.unsent, *sources)
        return State(self.framer, unsent, self.saved, tail=tail)


@dataclass(frozen=True)
class Sponge:
    link: Link
    service: Service
    block_bytes: int

    def update(self, state: State, sources: Sequence[Source]) -> Steps[State]:
        if self.service.profile == "compact" or state.can_gather(sources):
            return state.keeping(sources)
        with self.link.session(self.service):
            transfer = yield from self._resume(state)
            yield from transfer.update(*state.unsent, *sources)
            return State(transfer.framer, saved=(yield from transfer.pause()))

    def finish(self, state: State, length: int) -> Steps[memoryview]:
        """As much output as one command can ask for."""
        with self.link.session(self.service):
            transfer = yield from self._resume(state)
            return (yield from transfer.finish(state.unsent, length, state.tail))

    def digest(self, state: State, length: int) -> Steps[bytes]:
        if state.unread is None and 0 < length <= MAX_OUTPUT_BYTES:
            return bytes((yield from self.finish(state, length)))
        output, _ = yield from self.squeeze(state, length)
        return output

    def squeeze(self, state: State, length: int) -> Steps[tuple[bytes, State]]:
        """A core squeezes whole blocks, so the state keeps what is not wanted of the last."""
        output = state.unread
        if output is None or len(output) < length:
            with self.link.session(self.service):
                transfer = yield from self._resume(state)
                if output is None:
                    size = self._whole_blocks(length)
                    output = yield from transfer.finish(state.unsent, size, state.tail, keep=True)
                while len(output) < length:
                    more = yield from transfer.squeeze(self._whole_blocks(length - len(output)))
                    output = wiped.extended(wiped.copy(output, len(output) + len(more)), more)
                state = State(transfer.framer, saved=(yield from transfer.save()))
        return bytes(output[:length]), replace(state, unread=wiped.copy(output[length:]))

    def _whole_blocks(self, length: int) -> int:
        """Enough for `length`, or as much as one command can ask for."""
        blocks = min(-(-length // self.block_bytes), MAX_OUTPUT_BYTES // self.block_bytes)
        return self.block_bytes * max(blocks, 1)

    def _resume(self, state: State) -> Steps[Transfer]:
        transfer = Transfer(self.link, state.framer.copy())
        yield from transfer.restore(state.saved)
        return transfer
