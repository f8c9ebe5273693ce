"""A batch on its way through a core: in lists that the SoC works through, or else one by one."""

import struct
from collections.abc import Iterator

import pynq

from .. import _native
from . import buffers, wiped
from .batches import VALUE_BYTES, Entry
from .directory import Service
from .link import Link, Steps
from .stages import STAGE_BYTES
from .transfers import NO_TAIL, Tail, Transfer

_LISTED = struct.Struct("<4I")  # See LIST_ADDRESS in docs/registers.md.
_MORE, _REPEATS_LSB = 1 << 19, 24  # In the low half of a command, and in its high half.
# A longer message or output gains little from a list, and alone it may need no copy.
_LONGEST_LISTED = 16 << 10
# Nothing stops a list when its process is killed, so it must end before Linux frees its memory.
_MOST_REPEATS = 1024


class Batch:
    def __init__(
        self,
        device: pynq.Device,
        link: Link,
        service: Service,
        framer: _native.Framer,
        tail: Tail = NO_TAIL,
    ) -> None:
        self._device = device
        self._link = link
        self._service = service
        self._framer = framer  # Stays at the start of a message.
        self._tail = tail  # Of every message.
        self._most = link.most_listed if service.profile == "fast" else 0

    def run(self, entries: list[Entry]) -> Steps[list[bytes]]:
        """Outputs stay in wiped memory until all are there, so a failure leaves none behind."""
        return [output.tobytes() for output in (yield from self.outputs(entries))]

    def outputs(self, entries: list[Entry]) -> Steps[list[memoryview]]:
        replies: list[memoryview] = []
        with self._link.session(self._service):
            for part, is_list in self._parts(entries):
                replies.append((yield from self._list(part) if is_list else self._one(*part)))
                yield 0
        return list(_cut(replies, entries))

    def _parts(self, entries: list[Entry]) -> Iterator[tuple[list[Entry], bool]]:
        """In order: lists that fit the stages, and each entry that cannot be listed."""
        can_chain = "chains" in self._service.features
        part: list[Entry] = []
        sent = received = repeated = 0
        for entry in entries:
            message, size, repeats = entry
            fits = len(message) <= _LONGEST_LISTED and size <= _LONGEST_LISTED
            is_listed = self._most and fits and (can_chain or not repeats)
            room = _LISTED.size + len(message)
            is_full = sent + room > STAGE_BYTES or received + size > STAGE_BYTES
            is_full |= repeated + repeats > _MOST_REPEATS
            if part and (not is_listed or is_full or len(part) == self._most):
                yield part, True
                part, sent, received, repeated = [], 0, 0, 0
            if is_listed:
                part.append(entry)
                sent, received, repeated = sent + room, received + size, repeated + repeats
            else:
                yield [entry], False
        if part:
            yield part, True

    def _list(self, part: list[Entry]) -> Steps[memoryview]:
        stage, first_reply = self._link.next_stage(), self._link.replies.address
        start, received = _LISTED.size * len(part), 0
        view = stage.take(start + sum(len(entry[0]) for entry in part))
        for index, (message, size, repeats) in enumerate(part):
            end = start + len(message)
            view[start:end] = message
            high = size | repeats << _REPEATS_LSB
            words = stage.address + start, end - start, first_reply + received, high
            _LISTED.pack_into(view, _LISTED.size * index, *words)
            start, received = end, received + size
        stage.flush(len(view))
        command = self._command(part[0][1])
        return (yield from self._link.run_list(command, stage.address, len(part), received))

    def _command(self, size: int) -> int:
        """The low half of the one that the framer gives a whole message."""
        ((header,),) = self._framer.copy().finish_in_place(b"", *self._tail, size, False)
        assert isinstance(header, bytearray)
        more = _MORE if "overlaps" in self._service.features else 0
        return int.from_bytes(header[:4], "little") | more

    def _one(self, entry: Entry) -> Steps[memoryview]:
        message, size, repeats = entry
        output = yield from self._hash(message, size)
        if repeats:
            link = wiped.copy(memoryview(message))
            for _ in range(repeats):
                link[-VALUE_BYTES - 1] = (link[-VALUE_BYTES - 1] + 1) % 256
                link[-VALUE_BYTES:] = output
                output = yield from self._hash(link, size)
        return output

    def _hash(self, message: bytes | memoryview, size: int) -> Steps[memoryview]:
        source = buffers.source(message, self._device)
        return Transfer(self._link, self._framer.copy()).finish([source], size, self._tail)


def _cut(replies: list[memoryview], entries: list[Entry]) -> Iterator[memoryview]:
    """Each reply holds the outputs of one or more entries."""
    sizes = (size for _, size, _ in entries)
    for reply in replies:
        start = 0
        while start < len(reply):
            end = start + next(sizes)
            yield reply[start:end]
            start = end
