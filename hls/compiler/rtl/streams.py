"""Where processes meet streams, and the ports of those that leave the design.

An input has no register. An output whose consumer may wait for its valid signal has one, which
keeps that signal from ever waiting for ready and holds the data still. It is zero when empty, so no
old data lingers. A spare register may stand before it, to catch the word that a stall comes too
late for.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..ir import ops
from ..ir.node import Node
from ..ir.program import Stream
from ..ir.rewrite import Rewriter
from .netlist import Netlist, Register

_WIDE = 32  # From so many bits on, an output's register lies too far apart for a late TREADY.


class Access(NamedTuple):
    advances: Node  # its cycle's
    when: Node
    data: Node | None


@dataclass
class Tap:
    """`moves` and `data` are signals that `finish` drives from all the accesses."""

    is_ready: Node
    beat: Node | None = None
    moves: Node | None = None
    data: Node | None = None
    accesses: list[Access] = field(default_factory=list)

    @property
    def is_drained(self) -> Node:
        """Of an output: nothing is left in it after this cycle."""
        return self.is_ready

    def finish(self, netlist: Netlist) -> None:
        moves = [ops.and_(access.advances, access.when) for access in self.accesses]
        if self.moves:
            netlist.wires[self.moves] = ops.any_of(moves)
        if self.data:
            netlist.wires[self.data] = self._written(moves, 0, self.data.width)

    def _written(self, moves: list[Node], low: int, width: int) -> Node:
        value = ops.undefined(width)
        for move, access in zip(moves, self.accesses, strict=True):
            assert access.data
            value = ops.mux(move, ops.bits(access.data, low, width), value)
        return value


Taps = dict[Stream, Tap]


def reading(taps: Taps, stream: Stream, is_ready: Node, beat: Node) -> Node:
    """Returns whether a word is taken."""
    taps[stream] = Tap(is_ready, beat, moves := ops.leaf(1, f"{stream.name}_pop"))
    return moves


def writing(taps: Taps, stream: Stream, is_ready: Node) -> tuple[Node, Node]:
    """Returns whether a word is given, and the word."""
    moves, data = ops.leaf(1, f"{stream.name}_push"), ops.leaf(stream.width, f"{stream.name}_word")
    taps[stream] = Tap(is_ready, None, moves, data)
    return moves, data


class Pins(NamedTuple):
    data: tuple[str, ...]
    valid: str | None = None
    ready: str | None = None


class RegisteredPorts(Tap):
    """AXI-Stream, and outputs under `ap_hs`."""

    def __init__(self, stream: Stream, netlist: Netlist, pins: Pins) -> None:
        assert pins.valid
        assert pins.ready
        self._stream = stream
        self._signals = list(map(ops.leaf, stream.signals.values(), pins.data))
        self._valid, self._ready = ops.leaf(1, pins.valid), ops.leaf(1, pins.ready)
        netlist.ports += [self._signals[0], self._valid, self._ready, *self._signals[1:]]
        self._is_full = ops.leaf(1, f"{stream.name}_full")
        beat = ops.concat(self._signals)
        self._has_room = ops.or_(ops.not_(self._is_full), self._ready)
        self._has_room.name = f"{stream.name}_has_room"
        is_ready = self._has_room if stream.is_output else self._valid
        if stream.has_spare:
            is_ready = ops.leaf(1, f"{stream.name}_spare_is_free")
        super().__init__(is_ready, beat)

    @property
    def is_drained(self) -> Node:
        return ops.and_(self._has_room, self.is_ready)

    def finish(self, netlist: Netlist) -> None:
        moves = [ops.and_(access.advances, access.when) for access in self.accesses]
        wanted = (ops.and_(netlist.wires[a.advances], a.when) for a in self.accesses)
        if not self._stream.is_output:
            # Only a valid beat moves, so TREADY can assume one and need not wait for it.
            netlist.wires[self._ready] = Rewriter({self._valid: ops.true()})(ops.any_of(wanted))
            return
        has_spare = self._stream.has_spare
        if has_spare:
            moves = list(map(Rewriter({self.is_ready: ops.true()}), wanted))
        elif netlist.for_speed and self._stream.width >= _WIDE:
            # Likewise the register is written only when it has room.
            moves = list(map(Rewriter({self._ready: ops.true()}), wanted))
        comes = ops.any_of(moves)
        if has_spare:
            comes = ops.or_(comes, ops.not_(self.is_ready))
            netlist.drive(self.is_ready, ops.or_(self._has_room, ops.not_(comes)), first=1)
        netlist.registers[self._is_full] = Register(self._has_room, comes, 0, True)
        netlist.wires[self._valid] = self._is_full
        low = 0
        for signal in self._signals:
            value, zero = self._written(moves, low, signal.width), ops.const(signal.width, 0)
            if has_spare:
                caught = ops.mux(ops.any_of(moves), value, zero)
                spare = netlist.held(signal.name.lower() + "_spare", self.is_ready, caught)
                value = ops.mux(self.is_ready, value, spare)
            value = ops.mux(comes, value, zero)  # Last, so that the registers' reset does it.
            name = signal.name.lower() + "_held"
            netlist.wires[signal] = netlist.held(name, self._has_room, value)
            low += signal.width


def pins_of(stream: Stream, name: str, protocol: str) -> Pins:
    """As Vitis names them."""
    if protocol == "axis":
        return Pins(
            tuple(f"{name}_{s}" for s in stream.signals), f"{name}_TVALID", f"{name}_TREADY"
        )
    if protocol == "ap_fifo" and stream.is_output:
        return Pins((f"{name}_din",), f"{name}_write", f"{name}_full_n")
    if protocol == "ap_fifo":
        return Pins((f"{name}_dout",), f"{name}_empty_n", f"{name}_read")
    valid = f"{name}_ap_vld" if protocol in ("ap_vld", "ap_hs") else None
    return Pins((name,), valid, f"{name}_ap_ack" if protocol in ("ap_ack", "ap_hs") else None)


def connect_input(
    netlist: Netlist, taps: Taps, stream: Stream, pins: Pins, expires: Node | None
) -> None:
    """With `expires`, a word that nothing acknowledges is kept until it is read or that holds."""
    word = netlist.input(pins.data[0], stream.width)
    is_there = valid = netlist.input(pins.valid) if pins.valid else ops.true()
    is_kept = ops.leaf(1, f"{stream.name}_kept")
    if keeps := pins.valid and not pins.ready and expires:
        is_there = ops.or_(valid, is_kept)
        word = ops.mux(valid, word, netlist.held(f"{stream.name}_last", valid, word))
    moves = reading(taps, stream, is_there, word)
    if keeps:
        netlist.drive(is_kept, ops.and_(is_there, ops.not_(ops.or_(moves, keeps))))
    if pins.ready:
        netlist.output(pins.ready, moves)


def connect_output(netlist: Netlist, taps: Taps, stream: Stream, pins: Pins) -> None:
    if pins.valid:  # ap_fifo, or ap_vld
        ready = ops.leaf(1, pins.ready) if pins.ready else ops.true()
        moves, word = writing(taps, stream, ready)
        netlist.output(pins.data[0], word)
        netlist.ports += [ready] if pins.ready else []
        netlist.output(pins.valid, moves)
        return
    is_unread = ops.leaf(1, f"{stream.name}_unread")
    acknowledged = netlist.input(pins.ready) if pins.ready else ops.true()
    moves, word = writing(taps, stream, ops.or_(ops.not_(is_unread), acknowledged))
    netlist.flag(is_unread, moves, acknowledged)
    netlist.output(pins.data[0], netlist.held(f"{stream.name}_held", moves, word))
