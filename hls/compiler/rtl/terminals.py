"""Gives the top function's arguments their ports, and describes them for a test bench."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from ..interface import Argument, Connection
from ..ir import ops
from ..ir.node import Node
from ..ir.program import Kind, Memory, Moment, Stream
from ..ir.system import System, Terminal
from . import addresses, memories, streams
from .axi import AxiMaster, Client
from .handshake import Control
from .identifiers import is_keyword
from .lite import Slave
from .netlist import Netlist
from .streams import RegisteredPorts, Tap, Taps

_NARROWEST_BUS = 32


class Terminals:
    def __init__(self, system: System, netlist: Netlist, taps: Taps, most_calls: int) -> None:
        self._system, self._netlist, self._taps = system, netlist, taps
        self._used = {(e.target, e.kind) for program in system.programs for e in program.effects()}
        self._terminals = [terminal for terminal in system.terminals if self._is_needed(terminal)]
        self._connections = {terminal: terminal.connection for terminal in self._terminals}
        self._drained: list[Node] = []
        handshake = system.handshake
        self.control = Control(netlist, taps, handshake, most_calls) if handshake else None
        if self.control and handshake and not handshake.bundle:
            self.control.connect_ports(netlist)
        self._places: dict[Terminal, int] = {}
        self._slaves: dict[str, Slave] = {}
        for terminal in self._terminals:
            if isinstance(terminal.target, Stream) and not terminal.bundle:
                self._connect_stream(terminal, terminal.target)
        for terminal in self._terminals:
            if isinstance(terminal.target, Node):
                terminal.target.name = self._name(terminal)
                netlist.ports.append(terminal.target)
                self._describe(terminal, reads=True, data=(terminal.target.name,))
        self._connect_slaves()
        self._connect_masters()
        if self.control:
            netlist.wires[self.control.is_drained] = ops.all_of(self._drained)

    def _is_used(self, terminal: Terminal) -> bool:
        return any((terminal.target, kind) in self._used for kind in Kind)

    def _is_needed(self, terminal: Terminal) -> bool:
        """A pointer that is used neither way is an input."""
        if not terminal.twin or self._is_used(terminal):
            return True
        assert isinstance(terminal.target, Stream)
        return not terminal.target.is_output and not self._is_used(terminal.twin)

    def _name(self, terminal: Terminal) -> str:
        name, argument = terminal.connection.name, terminal.argument
        if not self._system.is_plain and is_keyword(argument) and name.startswith(argument):
            name = f"{argument}_r{name.removeprefix(argument)}"
        if terminal.twin in self._connections:
            assert isinstance(terminal.target, Stream)
            name += "_o" if terminal.target.is_output else "_i"
        return name

    def _describe(self, terminal: Terminal, **details: Any) -> None:
        described = replace(self._connections[terminal], name=self._name(terminal), **details)
        self._connections[terminal] = described

    def _connect_stream(self, terminal: Terminal, stream: Stream) -> None:
        netlist, taps, protocol = self._netlist, self._taps, terminal.connection.protocol
        pins = streams.pins_of(stream, self._name(terminal), protocol)
        if self.control and self._system.handshake and stream is self._system.handshake.done:
            netlist.output(pins.data[0], self.control.result)
        elif protocol == "axis" or (protocol == "ap_hs" and stream.is_output):
            taps[stream] = RegisteredPorts(stream, netlist, pins)
        elif stream.is_output:
            streams.connect_output(netlist, taps, stream, pins)
        else:
            expires = None
            if stream.moment is Moment.FIRST:
                expires = self.control.ready if self.control else ops.false()
            streams.connect_input(netlist, taps, stream, pins, expires)
        if stream.is_output and stream.is_buffered and pins.ready:
            self._drained.append(taps[stream].is_drained)
        is_output = bool(stream.is_output)
        self._describe(terminal, reads=not is_output, writes=is_output, **pins._asdict())

    def _connect_slaves(self) -> None:
        handshake, bundles = self._system.handshake, defaultdict[str, list[Terminal]](list)
        if handshake and handshake.bundle:
            bundles[handshake.bundle] = []
        for terminal in self._terminals:
            if terminal.bundle:
                bundles[terminal.bundle].append(terminal)
        for bundle, terminals in bundles.items():
            places = addresses.allocate(terminals)
            size = max(
                [addresses.FIRST, *(at + addresses.extent_of(t) for t, at in places.items())]
            )
            arrays = [t.target for t in terminals if isinstance(t.target, Memory) and not t.bus]
            slave = self._slaves[bundle] = Slave(self._netlist, bundle, size, arrays)
            self._places |= places
            if self.control and handshake and handshake.bundle == bundle:
                slave.control(self.control)
            for terminal, address in places.items():
                self._describe(terminal, control=slave.name, register=address)
                if isinstance(terminal.target, Stream):
                    self._connect_register(slave, terminal, terminal.target)
                elif isinstance(terminal.target, Memory) and not terminal.bus:
                    slave.array(address, addresses.extent_of(terminal), terminal.target)

    def _connect_register(self, slave: Slave, terminal: Terminal, stream: Stream) -> None:
        name, address, handshake = (
            self._name(terminal),
            self._places[terminal],
            self._system.handshake,
        )
        if self.control and handshake and stream is handshake.done:
            slave.result(address, name, self.control.ends, self.control.result, has_status=False)
        elif stream.is_output:
            slave.result(
                address, name, *streams.writing(self._taps, stream, ops.true()), has_status=True
            )
        else:
            self._taps[stream] = Tap(ops.true(), slave.register(address, name, stream.width))
        self._describe(terminal, reads=not stream.is_output, writes=bool(stream.is_output))

    def _connect_masters(self) -> None:
        bundles: dict[str, list[Client]] = defaultdict(list)
        widths: dict[str, int] = defaultdict(lambda: _NARROWEST_BUS)
        for terminal in self._terminals:
            if not terminal.bus or not isinstance(memory := terminal.target, Memory):
                continue
            name, offset = f"m_axi_{terminal.bus.bundle}", self._offset(terminal)
            masters = [p.masters[memory] for p in self._system.programs if memory in p.masters]
            clients = [
                Client(
                    m,
                    terminal.bus,
                    offset,
                    (m.loads, Kind.READ) in self._used,
                    (m.stores, Kind.WRITE) in self._used,
                )
                for m in masters
            ]
            bundles[name] += clients
            widths[name] = max(widths[name], memory.width)
            self._drained += [client.has_landed for client in clients]
            reads, writes = any(c.loads for c in clients), any(c.stores for c in clients)
            self._describe(terminal, bus=name, reads=reads, writes=writes)
        for name, clients in bundles.items():
            AxiMaster(self._netlist, self._taps, name, widths[name], clients)

    def _offset(self, terminal: Terminal) -> Node:
        name, width = self._name(terminal), addresses.OFFSET_WIDTH
        if terminal.bundle:
            return self._slaves[terminal.bundle].register(self._places[terminal], name, width)
        if terminal.bus and terminal.bus.offset == "direct":
            self._describe(terminal, data=(name,))
            return self._netlist.input(name, width)
        return ops.const(width, 0)

    def finish(self, claims: dict[Memory, list[memories.Claim]]) -> None:
        """Takes the claims on the arrays among the arguments out of `claims`."""
        for slave in self._slaves.values():
            slave.finish()
        for terminal in self._terminals:
            if not isinstance(memory := terminal.target, Memory) or terminal.bus:
                continue
            reads, writes = ((memory, kind) in self._used for kind in (Kind.LOAD, Kind.STORE))
            self._describe(terminal, reads=reads, writes=writes)
            if not terminal.bundle:
                protocol, own = terminal.connection.protocol, claims.pop(memory, [])
                pins = memories.expose(self._netlist, memory, own, self._name(terminal), protocol)
                width = addresses.slot_of(memory.width) if protocol == "bram" else memory.width
                self._describe(terminal, memory_ports=pins, width=width)

    def described(self, argument: Argument) -> Argument:
        own: list[Connection] = [
            c for t, c in self._connections.items() if t.argument == argument.name
        ]
        return replace(argument, connections=tuple(own))
