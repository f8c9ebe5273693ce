"""Gathers what a segment's exits do to each variable into one write of its register."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..ir import ops
from ..ir.logic import Prover, telling_apart
from ..ir.node import Node, Op, cone
from ..ir.program import Exit, Segment

_MUX_DEPTH = 4
_WIDE = 64


@dataclass(eq=False)
class Update:
    variable: Node
    enable: Node
    cases: list[tuple[Node, Node]]  # Once enabled, exactly one's condition holds; then its value.
    exits: set[Exit]  # those that change the variable

    @property
    def operands(self) -> list[Node]:
        return [self.enable, *(node for case in self.cases for node in case)]


def updates_of(segment: Segment, live: dict[Segment, set[Node]], prover: Prover) -> list[Update]:
    variables = dict.fromkeys(variable for exit in segment.exits for variable in exit.values)
    updates = (_update(segment, variable, live, prover) for variable in variables)
    return [update for update in updates if update]


def _is_free(value: Node, variable: Node, depth: int) -> bool:
    """A register keeps its value, or takes a constant, without a mux."""
    if value is variable or (value.is_const and value.width > 1):
        return True
    arms = value.args[1:] if value.op is Op.MUX and depth else ()
    return any(_is_free(arm, variable, depth - 1) for arm in arms)


def _cases(when: Node, value: Node, variable: Node, depth: int) -> Iterator[tuple[Node, Node]]:
    if value.op is Op.MUX and _is_free(value, variable, depth):
        test, then, otherwise = value.args
        yield from _cases(ops.and_(when, test), then, variable, depth - 1)
        yield from _cases(ops.and_(when, ops.not_(test)), otherwise, variable, depth - 1)
    elif not ops.is_undefined(value):
        yield when, value


def _update(
    segment: Segment, variable: Node, live: dict[Segment, set[Node]], prover: Prover
) -> Update | None:
    conditions: dict[Node, Node] = {}
    exits = [exit for exit in segment.exits if variable in live[exit.target]]
    ways = [(exit.when, exit.values.get(variable, variable)) for exit in exits]
    # The conditions of two exits cancel by themselves. Those of more would delay a wide enable.
    is_alike = len(exits) == len(segment.exits) > 2 and len({value for _, value in ways}) == 1
    if is_alike and variable.width >= _WIDE:
        ways = [(ops.true(), ways[0][1])]
    for leaves, result in ways:
        for when, value in _cases(leaves, result, variable, _MUX_DEPTH):
            if not prover.never(when):
                conditions[value] = prover.simplest(
                    ops.or_(conditions.get(value, ops.false()), when)
                )
    keeps = conditions.pop(variable, ops.false())
    if not conditions:
        return None
    # Where the variable is dead it may be written or not, so take the shorter condition.
    writes = prover.simplest(ops.any_of(conditions.values()))
    enable = min(ops.not_(keeps), writes, key=lambda node: len(cone([node])))
    values = sorted(conditions, key=lambda value: not value.is_const)
    cases, undecided = [], ops.true()
    for position, value in enumerate(values):
        rest = prover.simplest(ops.any_of(conditions[v] for v in values[position + 1 :]))
        test = ops.true() if rest.equals(0) else telling_apart(conditions[value], rest)
        cases.append((ops.and_(undecided, test), value))
        undecided = ops.and_(undecided, ops.not_(test))
    return Update(variable, enable, cases, {exit for exit in exits if variable in exit.values})
