"""The driver's own DMA memory, where bytes stop on their way to a core or back."""

import pynq

from . import cache

Piece = memoryview | range  # A range is of physical addresses.

STAGE_BYTES = 128 << 10


class Stage:
    """Outside a session it holds zeros, and none of its cache lines is dirty."""

    def __init__(self, device: pynq.Device) -> None:
        self._buffer = pynq.allocate((STAGE_BYTES,), "u1", target=device, cacheable=True)
        self._view = memoryview(self._buffer)
        self.address = int(self._buffer.physical_address)
        self.used = 0  # The most that it has held since it was wiped.
        cache.flush(self._buffer, STAGE_BYTES)  # Or a dirty line could land on a reply.

    def take(self, size: int) -> memoryview:
        """Its first bytes, for the CPU or the DMA to write. `wipe` will cover them."""
        self.used = max(self.used, size)
        return self._view[:size]

    def fill(self, pieces: list[Piece]) -> list[Piece]:
        """The same bytes, with those that were not in DDR copied here and flushed."""
        spans: list[range] = []
        size = 0
        for piece in pieces:
            if not isinstance(piece, range):
                start, size = size, size + len(piece)
                self.take(size)[start:] = piece
                piece = range(self.address + start, self.address + size)
            if spans and spans[-1].stop == piece.start:
                piece = range(spans.pop().start, piece.stop)
            spans.append(piece)
        self.flush(size)
        return list(spans)

    def flush(self, size: int) -> None:
        cache.flush(self._buffer, size)

    def invalidate(self, size: int) -> None:
        cache.invalidate(self._buffer, size)

    def wipe(self) -> None:
        if self.used:
            self._view[: self.used] = bytes(self.used)
            self.flush(self.used)
            self.used = 0
