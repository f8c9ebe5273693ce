"""Leads the top function's arguments into a call, and its results out."""

from collections.abc import Sequence
from dataclasses import replace

from ..diagnostics import error
from ..frontend.shapes import POINTER, Scalar, Shape, holds_stream, width_of
from ..interface import Argument, Connection
from ..ir import ops
from ..ir.node import Node
from ..ir.program import Effect, Home, Kind, Memory, Moment, Stream
from ..ir.system import Handshake, System, Terminal
from .directives import BLOCK_MODES, SCALAR_MODES, ignore
from .fields import Field
from .frames import Frame
from .layouts import Layout, has_side_channels
from .machine import Machine
from .objects import Object
from .pointers import RESULT, Pointer, Value
from .protocols import expose, wishes_of
from .signature import Parameter, signature
from .source import Routine
from .streams import channel_at

_STILL = (None, "ap_none", "ap_stable")
_WITHOUT_VALID = ("ap_none", "ap_stable", "ap_ack")
_RETURN = "return"


class Ports:
    def __init__(self, machine: Machine, routine: Routine, system: System, is_paced: bool) -> None:
        assert routine.function.debug
        self._machine, self._function, self._system = machine, routine.function, system
        self._result, self._parameters = signature(machine.source.debug, routine.function.debug)
        own = [d for d in routine.directives if routine.owns(d)]
        self._wishes = wishes_of(self._parameters, own, machine.warnings)
        for directive in routine.directives:
            if directive.pragma.name == "interface" and directive not in own:
                ignore(machine.warnings, directive.pragma, "it is not in the top function")
        # Each register of an argument, with the read that fills it and the stream that empties it.
        self._cells: list[tuple[Field, tuple[int, ...], Effect, Stream]] = []
        system.is_plain = not self._result and all(
            parameter.is_stream or (parameter.is_value and not holds_stream(parameter.element))
            for parameter in self._parameters
        )
        self._returned = self._result and Layout(_RETURN, self._result, self._packing(_RETURN))
        self._done = Stream(
            "ap_done", self._returned.signals if self._returned else {"data": 1}, True
        )
        self._choose_handshake(is_paced)

    def _packing(self, name: str) -> str:
        return self._wishes[name].packing(self._wishes[name].mode)

    def _choose_handshake(self, is_paced: bool) -> None:
        system, wish = self._system, self._wishes[_RETURN]
        unasked = (
            "ap_ctrl_none" if system.is_plain and not (wish.register or is_paced) else "ap_ctrl_hs"
        )
        protocol = wish.mode if wish.mode in BLOCK_MODES else unasked
        if protocol != "ap_ctrl_none":
            assert protocol
            start = Stream("ap_start", {"data": 1}, False, moment=Moment.FIRST)
            ready = Stream("ap_ready", {"data": 1}, True, moment=Moment.LAST)
            self._done.moment = Moment.DRAINED
            system.handshake = Handshake(protocol, start, ready, self._done, wish.bundle)
        if self._returned:
            protocol = "s_axilite" if wish.register else "ap_none" if system.handshake else "ap_vld"
            system.result = Argument(
                _RETURN, self._returned.size, self._function.returns_in_memory, ()
            )
            self._add(_RETURN, "ap_return", protocol, self._returned, self._done)

    def _add(
        self,
        argument: str,
        name: str,
        protocol: str,
        layout: Layout,
        target: Stream | Memory | Node,
        offsets: Sequence[int] | None = (0,),
    ) -> Terminal:
        wish, lanes = self._wishes[argument], tuple(layout.lanes)
        asked = wish.register or wish.interface
        connection = Connection(
            name, protocol, False, False, layout.width, lanes, layout.size, offsets
        )
        place = asked.pragma.location if asked else self._system.location
        terminal = Terminal(argument, connection, target, place, wish.bundle)
        is_first = all(other.argument != argument for other in self._system.terminals)
        if wish.register and is_first and argument != _RETURN:
            terminal.address = wish.register.numbers.get("offset")
        if isinstance(target, Stream):
            target.is_buffered = protocol in ("axis", "ap_hs", "ap_ack", "ap_none", "ap_stable")
        self._system.terminals.append(terminal)
        return terminal

    def enter(self, frame: Frame) -> list[Value]:
        """The values of LLVM's parameters, of which the ABI makes one or two for each argument."""
        storage, values = self._machine.storage, list[Value]()
        if handshake := self._system.handshake:
            frame.effect(Kind.READ, handshake.start, ops.true(), result=ops.leaf(1, "started"))
        if self._result and self._function.returns_in_memory:
            storage.declare(Object(_RETURN, "result", self._result))
            storage.forget(frame, _RETURN)
            values.append(Pointer.to(_RETURN))
        for parameter in self._parameters:
            position = len(values)
            is_still = self._system.is_plain and self._wishes[parameter.name].mode in _STILL
            if parameter.passing == "value" or (parameter.is_value and is_still):
                values += self._value(parameter, frame, position)
            else:
                self._object(parameter, frame)
                values.append(Pointer.to(parameter.name))
            local, first = self._function.parameters[position]
            by_address = first == POINTER and local not in self._function.copied
            size = 0 if parameter.is_open else parameter.shape.size
            alignment = self._function.copied.get(local, 1)
            self._system.arguments.append(Argument(parameter.name, size, by_address, (), alignment))
        return values

    def _value(self, parameter: Parameter, frame: Frame, position: int) -> list[Value]:
        name, shape, mode = parameter.name, parameter.shape, self._wishes[parameter.name].mode
        is_plain = self._system.is_plain and mode in _STILL and not self._wishes[name].aggregate
        as_in_memory = is_plain and not isinstance(shape, Scalar)
        layout = Layout(name, shape, "none" if as_in_memory else self._packing(name))
        if mode in _STILL and not self._system.handshake:
            self._machine.flow.program.inputs.append(word := ops.leaf(layout.width, name))
            self._add(name, name, mode or "ap_none", layout, word)
        else:
            read = self._input(frame, name, mode, layout)
            self._add(name, name, _protocol(mode, "ap_none"), layout, read.target)
            assert read.result
            word = read.result
        memory = ops.resize(word, 8 * shape.size) if is_plain else layout.unpack(word)
        shapes = [shape for _, shape in self._function.parameters[position:]]
        if shapes[0] == POINTER:
            self._machine.storage.declare(Object(name, name, shape))
            self._machine.storage.store(frame, Pointer.to(name), memory)
            return [Pointer.to(name)]
        return _in_registers(memory, shapes)

    def _input(self, frame: Frame, name: str, mode: str | None, layout: Layout) -> Effect:
        is_sampled = mode in (*_STILL, "ap_ovld", "s_axilite", "ap_memory", "bram")
        stream = Stream(name, layout.signals, False, moment=Moment.FIRST, is_sampled=is_sampled)
        frame.effect(Kind.READ, stream, ops.true(), result=ops.leaf(layout.width, name))
        return frame.segment.effects[-1]

    def _object(self, parameter: Parameter, frame: Frame) -> None:
        machine, name = self._machine, parameter.name
        is_indexed = name in machine.flow.plan.far_reaching
        streams = "axis" if self._system.is_plain else "ap_fifo"
        object_ = expose(parameter, self._wishes[name], is_indexed, streams, machine.warnings)
        machine.storage.declare(object_)
        for field in machine.storage.fields(name).values():
            if field.scalar.carries:
                self._streams(field)
            elif field.is_ram:
                for bank, memory in field.memories().items():
                    self._array(parameter, field, bank, memory)
            else:
                for element in field.elements():
                    self._register(field, element, frame)

    def _streams(self, field: Field) -> None:
        assert field.exposure
        for element in field.elements():
            channel = channel_at(self._machine.flow.commons, field, element)
            stream, layout = channel.reader, channel.layout
            protocol = "axis" if has_side_channels(layout.shape) else field.exposure.stream_mode
            offsets = (field.position(element),)
            terminal = self._add(field.owner.key, stream.name, protocol, layout, stream, offsets)
            terminal.connection = replace(terminal.connection, is_stream=True)

    def _register(self, field: Field, element: tuple[int, ...], frame: Frame) -> None:
        assert field.layout
        assert field.exposure
        cell, mode = field.cell(element), field.exposure.mode
        read = self._input(frame, cell.name, mode, field.layout)
        assert read.result
        assert isinstance(read.target, Stream)
        frame.cells[cell] = ops.resize(read.result, cell.width)
        output = Stream(cell.name, field.layout.signals, True)
        self._cells.append((field, element, read, output))
        self._both_ways(field, (read.target, output), (field.position(element),))

    def _both_ways(
        self, field: Field, ends: tuple[Stream, Stream], offsets: Sequence[int] | None
    ) -> None:
        assert field.layout
        assert field.exposure
        mode, argument = field.exposure.mode, field.owner.key
        inward, outward = (
            self._add(argument, end.name, _protocol(mode, unasked), field.layout, end, offsets)
            for end, unasked in zip(ends, ("ap_none", "ap_vld"), strict=True)
        )
        inward.twin, outward.twin = outward, inward

    def _array(
        self, parameter: Parameter, field: Field, bank: tuple[int, ...], memory: Memory
    ) -> None:
        assert field.layout
        assert field.exposure
        wish, mode = self._wishes[parameter.name], field.exposure.mode
        offsets: Sequence[int] | None
        if memory.address_width < 32:
            offsets = field.positions(bank)
        else:
            declared = 0 if parameter.is_open else parameter.shape.size
            size = wish.depth * parameter.element.size if wish.depth else declared
            offsets = range(0, size, field.scalar.size) if size else None
        if memory.ends:
            self._both_ways(field, memory.ends, offsets)
            return
        if wish.interface and mode in SCALAR_MODES:
            ignore(self._machine.warnings, wish.interface.pragma, f"'{field.name}' is an array")
        protocol = mode if mode in ("bram", "s_axilite", "m_axi") else "ap_memory"
        assert protocol
        terminal = self._add(parameter.name, memory.name, protocol, field.layout, memory, offsets)
        if memory.home is Home.BUS:
            terminal.bus = wish.bus()
            if terminal.bus.offset == "slave":
                terminal.bundle = terminal.bundle or "control"

    def leave(self, machine: Machine, frame: Frame) -> None:
        """`machine` is that of the process which ends the call."""
        commons = machine.flow.commons
        for field, element, read, output in self._cells:
            if (field.key, element) in commons.written:
                own = machine.storage.fields(field.owner.key)[field.offset]
                word = frame.read(own.cell(element))
                when = ops.sign(word)
                if (field.key, element) not in commons.read:
                    read.when = ops.false()
                elif field.exposure and field.exposure.mode in _WITHOUT_VALID:
                    when = ops.true()  # Nothing could say that the old value still holds.
                frame.effect(Kind.WRITE, output, when, data=ops.resize(word, field.width))
        result = ops.false()
        if self._returned and self._function.returns_in_memory:
            stored = machine.storage.load(frame, Pointer.to(_RETURN), self._returned.size)
            result = self._returned.pack(stored)
        elif self._returned:
            value = frame.values[RESULT]
            assert isinstance(value, Node)
            result = self._returned.pack(ops.resize(value, 8 * self._returned.size))
        if self._returned or self._system.handshake:
            frame.effect(Kind.WRITE, self._done, ops.true(), data=result)

    def check_endless(self) -> None:
        """For a top function that never returns."""
        for field, element, _, _ in self._cells:
            if (field.key, element) in self._machine.flow.commons.written:
                raise error(
                    self._system.location,
                    f"the function never returns, so nobody would see what '{field.name}' is given",
                    "Make it volatile or a stream, or let the function return and be called again.",
                )

    def choose_registers(self) -> None:
        """Comes after the body, which tells inputs from outputs."""
        for terminal in self._system.terminals:
            asked, stream = self._wishes[terminal.argument].interface, terminal.target
            if not asked or terminal.twin:
                continue
            is_output = isinstance(stream, Stream) and stream.is_output and stream.is_buffered
            actual, pragma = "forward" if is_output else "off", asked.pragma
            wanted = pragma.word("register_mode", ("off", "forward", "reverse", "both"))
            wanted = wanted or ("both" if "register" in pragma.flags else actual)
            if wanted == "both" and is_output and terminal.connection.protocol == "axis":
                assert isinstance(stream, Stream)
                stream.has_spare = True
            elif wanted != actual:
                reason = f"'{terminal.argument}' has register_mode={actual}"
                ignore(self._machine.warnings, pragma, reason)


def _protocol(mode: str | None, unasked: str) -> str:
    return unasked if not mode or mode in ("ap_ovld", "ap_memory", "bram") else mode


def _in_registers(memory: Node, parameters: Sequence[Shape]) -> list[Value]:
    first = parameters[0]
    is_split = memory.width > 64 and isinstance(first, Scalar) and first.width <= 64
    return [
        ops.resize(
            ops.bits(memory, 64 * half, memory.width - 64 * half), width_of(parameters[half])
        )
        for half in range(1 + is_split)
    ]
