"""Moves logic from behind registers to in front of them, where that shortens the longest paths.

Logic that depends only on registers can be worked out from their next values, and kept in a
register of its own. So an address or a condition is ready at the clock's edge. No signal changes in
any cycle.
"""

from collections.abc import Callable, Iterable, Sequence

from ..ir import ops
from ..ir.node import Node, Op, leaves, set_place
from ..ir.rewrite import Rewriter, rebuild
from ..ir.timing import FREE, LUT, Estimate
from ..passes.tabulate import tabulated
from .netlist import Netlist, Register
from .paths import Paths

_CRITICAL = 0.7  # Routing reorders paths that are this close to the longest.
_MANY_LOADS = 1024  # At 768, a register for the enable lowered a routed clock.
_QUICK_COUNTER = 5  # Up to so many bits, it fits one LUT a bit with the choice after it.
_WIDEST = 12  # Wider logic is data, whose registers the scheduler has placed.


def retime(netlist: Netlist) -> None:
    _register_wide_controls(netlist)
    paths = Paths(netlist)
    ahead = {node: _register_for(netlist, node) for node in _worth_moving(netlist, paths)}
    _substitute(netlist, Rewriter(ahead))
    _substitute(netlist, Rewriter(rule=_without_short_carry_chains))


def _register_wide_controls(netlist: Netlist) -> None:
    """The way to so many flip-flops takes most of a cycle, however short the other paths are."""
    paths, expanded, ahead = Paths(netlist), Rewriter(), {}
    for node in paths.order:
        if node in netlist.wires:
            expanded.replace(node, expanded(netlist.wires[node]))
    for node in paths.order:
        is_wide = node.width == 1 and paths.loads[node] >= _MANY_LOADS and node.op not in FREE
        if is_wide and node not in netlist.wires:
            logic = expanded(node)
            is_known = logic.args and netlist.registers.keys() >= set(leaves([logic]))
            if is_known and _first_value(netlist, logic).is_const:
                ahead[node] = _register_for(netlist, logic)
    _substitute(netlist, Rewriter(ahead))


def _worth_moving(netlist: Netlist, paths: Paths) -> list[Node]:
    """On each long path, the last logic whose inputs would still be in time a cycle earlier."""
    known = set(netlist.registers)  # from the registers alone
    logic, early = Estimate(), set[Node]()
    for node in paths.order:
        if node.args and all(arg in known or arg.is_const for arg in node.args):
            known.add(node)
            if node.width <= _WIDEST and logic(node):
                ready = _next_values_ready(netlist, paths, node)
                early |= {node} if ready + logic(node) <= paths.through(node) - LUT else set()

    def is_needed_late(node: Node) -> bool:
        users = paths.users[node]
        return not users or any(
            is_needed_late(user) if user.op in FREE else user not in early for user in users
        )

    critical = _CRITICAL * paths.longest
    return [
        node
        for node in paths.order
        if node in early and node.op not in FREE and paths.through(node) >= critical
        if paths.rest[node] + paths.arrival[node].time - logic(node) >= LUT and is_needed_late(node)
        if _first_value(netlist, node).is_const
    ]


def _common_enable(registers: Iterable[Register]) -> Node | None:
    """Without one, each register's own enable and reset become logic before the new register."""
    enables = {None if register.resets else register.enable for register in registers}
    return enables.pop() if len(enables) == 1 else None


def _next_values_ready(netlist: Netlist, paths: Paths, node: Node) -> float:
    registers = [netlist.registers[x] for x in leaves([node])]
    if _common_enable(registers):
        return max(paths.arrival[register.value].time for register in registers)
    return LUT + max(paths.arrival[x].time for r in registers for x in (r.value, r.enable))


def _first_value(netlist: Netlist, node: Node) -> Node:
    """A register with no first value is not read before it is written, so any will do for it."""
    firsts = {x: ops.const(x.width, netlist.registers[x].first or 0) for x in leaves([node])}
    return Rewriter(firsts)(node)


def _register_for(netlist: Netlist, node: Node) -> Node:
    set_place(node.place)
    sources = {x: netlist.registers[x] for x in leaves([node])}
    enable, values = _common_enable(sources.values()), {}
    for x, register in sources.items():
        value = register.value if enable else ops.mux(register.enable, register.value, x)
        values[x] = (
            ops.mux(netlist.running, value, _first_value(netlist, x)) if register.resets else value
        )
    signal = ops.leaf(node.width, f"{node.name or node.op.name.lower()}_ahead")
    value, first = Rewriter(values, _folded)(node), _first_value(netlist, node).attr
    netlist.registers[signal] = Register(enable or ops.true(), value, first)
    return signal


def _folded(old: Node, args: Sequence[Node]) -> Node:
    """A counter's start stays a constant, and its step joins the logic after it in one table."""
    for choice in args:
        if choice.op is Op.MUX and any(arm.is_const for arm in choice.args[1:]):
            test = choice.args[0]
            if all(x.is_const or (x.op is Op.MUX and x.args[0] is test) for x in args):
                arms = ([x if x.is_const else x.args[arm] for x in args] for arm in (1, 2))
                return ops.mux(test, *(_folded(old, each) for each in arms))
    node = rebuild(old, args)
    return tabulated(node) or node


def _without_short_carry_chains(old: Node, args: Sequence[Node]) -> Node:
    node = rebuild(old, args)
    return tabulated(node, _QUICK_COUNTER) or node


def _substitute(netlist: Netlist, change: Callable[[Node], Node]) -> None:
    netlist.wires = {wire: change(value) for wire, value in netlist.wires.items()}
    for register in netlist.registers.values():
        register.enable, register.value = change(register.enable), change(register.value)
    for port in netlist.ram_ports:
        port.address, port.read, port.write = map(change, (port.address, port.read, port.write))
        port.data = port.data and change(port.data)
