"""A message on its way through a core, within one session of the link."""

from collections import deque
from collections.abc import Sequence
from types import ModuleType

from .. import _native
from ..common.catalogue import Algorithm
from . import plugins
from .buffers import NOTHING, Source
from .directory import Service
from .link import COPY_BYTES, Link, Steps
from .scheduler import ASIDE, HOLDING, HUNGRY

Tail = tuple[int, int]  # (bits, count): the message goes on for the low `count` of `bits`.
NO_TAIL = (0, 0)


class Transfer:
    def __init__(self, link: Link, framer: _native.Framer) -> None:
        self._link = link
        self.framer = framer

    def restore(self, saved: memoryview | None) -> Steps[None]:
        if saved:
            yield from self._link.send([[saved]])

    def save(self) -> Steps[memoryview]:
        return self._link.ask_for_state([[self.framer.save_command()]])

    def pause(self) -> Steps[memoryview | None]:
        """Saves a message that has not ended, unless the framer still holds all of it."""
        return (yield from self.save()) if self.framer.sent_bytes else None

    def update(self, *sources: Source) -> Steps[None]:
        for source in sources:
            for part in source.parts(COPY_BYTES):
                yield from self._link.send(self.framer.update_in_place(part.view), part)

    def finish(
        self, sources: Sequence[Source], length: int, tail: Tail = NO_TAIL, *, keep: bool = False
    ) -> Steps[memoryview]:
        *leading, last = [part for s in sources or [NOTHING] for part in s.parts(COPY_BYTES)]
        yield from self.update(*leading)
        packets = self.framer.finish_in_place(last.view, *tail, length, keep)
        return (yield from self._link.ask(packets, length, last))

    def squeeze(self, length: int) -> Steps[memoryview]:
        return self._link.ask([[self.framer.squeeze_command(length)]], length)


def extension_for(algorithm: Algorithm) -> ModuleType:
    return plugins.load("extension").serving(algorithm) if algorithm.added_software else _native


def new_framer(algorithm: Algorithm, service: Service) -> _native.Framer:
    framer: _native.Framer = extension_for(algorithm).Framer(
        algorithm.id, service.profile == "fast"
    )
    return framer


def whole_message(
    link: Link, service: Service, framer: _native.Framer, source: Source, length: int, tail: Tail
) -> Steps[bytes]:
    with link.session(service):
        return bytes((yield from Transfer(link, framer).finish([source], length, tail)))


def chunked_message(
    link: Link,
    service: Service,
    framer: _native.Framer,
    inbox: deque[Source | None],
    length: int,
    tail: Tail,
) -> Steps[bytes]:
    """For `Scheduler.feed`. None in the inbox ends the message."""
    transfer, saved = Transfer(link, framer), None
    while True:
        with link.session(service):
            yield from transfer.restore(saved)
            while inbox:
                if (chunk := inbox.popleft()) is None:
                    return bytes((yield from transfer.finish([], length, tail)))
                yield from transfer.update(chunk)
                if chunk.in_ddr is not None:  # The caller may fill it again for the next chunk.
                    yield from link.drain()
                yield HUNGRY if service.profile == "fast" else HOLDING
            saved = yield from transfer.pause()
        yield ASIDE
