"""A derived function on a core in a test bench: common/'s construction, and its two sponges."""

from .. import _native, framing
from ..benches import Bench
from ..common.catalogue import Function
from ..errors import CheckError
from . import Message

_ROOT, _LEAF = 0, 1


def derive(bench: Bench, function: Function, message: Message) -> bytes:
    sponges = _Sponges(bench)
    construction = _native.Construction(sponges, function.id, message.parameters.for_c(function))
    for part in message.parts():
        if isinstance(part, int):
            construction.element(sponges, part)
        else:
            sponges.unread = memoryview(part)
            construction.update(sponges, len(part))
    construction.end(message.tail, message.tail_bits)
    tail = construction.finish(sponges, message.output_bytes)
    return sponges.finish(_ROOT, tail, message.output_bytes)


def receive(bench: Bench, size: int) -> bytes:
    reply = bench.receive_packet()
    if len(reply) != size:
        answer = f"{len(reply)} bytes" if reply else "the error beat"
        raise CheckError(f"{bench.core.top} gave {answer} in place of {size} bytes")
    return reply


class _Sponges:
    """The root and a leaf take turns on the one core, by saving and restoring its state."""

    def __init__(self, bench: Bench) -> None:
        self.unread = memoryview(b"")
        self._bench = bench
        self._framers: dict[int, _native.Framer] = {}
        self._saved: dict[int, bytes] = {}
        self._in_core: int | None = None

    def begin(self, node: int, framer: _native.Framer) -> None:
        self._framers[node] = framer

    def absorb(self, node: int, data: bytearray | memoryview) -> None:
        self._send(node, framing.joined(self._framers[node].update_in_place(data), data))

    def pass_on(self, node: int, size: int) -> None:
        data, self.unread = self.unread[:size], self.unread[size:]
        self.absorb(node, data)

    def finish_leaf(self, tail: tuple[int, int], size: int) -> bytearray:
        return bytearray(self.finish(_LEAF, tail, size))

    def finish(self, node: int, tail: tuple[int, int], size: int) -> bytes:
        packets = self._framers.pop(node).finish_in_place(b"", *tail, size, False)
        self._send(node, framing.joined(packets, b""))
        self._in_core = None
        return receive(self._bench, size)

    def _send(self, node: int, packets: list[bytes]) -> None:
        if packets and self._in_core != node:
            self._take_core(node)
        for packet in packets:
            self._bench.send_packet(packet)

    def _take_core(self, node: int) -> None:
        if self._in_core is not None:
            self._bench.send_packet(self._framers[self._in_core].save_command())
            self._saved[self._in_core] = self._bench.receive_packet()
        if node in self._saved:
            self._bench.send_packet(self._saved.pop(node))
        self._in_core = node
