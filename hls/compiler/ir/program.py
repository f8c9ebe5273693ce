"""A program is a graph of segments, each a stretch of code without branches.

Entering a segment, every variable holds a value. The segment's effects happen in order, each only
`when` its condition holds. Then exactly one exit is taken, which assigns variables all at once; the
variables that it does not name keep their values.
"""

import enum
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, field

from ..diagnostics import Location
from .node import Node, Op, cone, current_place

COUNT_WIDTH = 32  # of the number of words in a request to a bus


class Moment(enum.Enum):
    """When in its segment a stream is accessed."""

    ANY = enum.auto()
    FIRST = enum.auto()  # It lets a call begin.
    AFTER_MEMORY = enum.auto()  # It says that the arrays outside are no longer needed.
    LAST = enum.auto()  # It says that a call is over.
    DRAINED = enum.auto()  # That too, and must see what the call left in buffers.


@dataclass(eq=False)
class Stream:
    """One end of anything that moves words with a handshake."""

    name: str
    signals: dict[str, int]  # TDATA and its side channels with their widths, lowest bits first
    is_output: bool | None = None
    _: KW_ONLY
    moment: Moment = Moment.ANY
    channel: object = None  # what it shares with its other end, if that is in the design too
    is_sampled: bool = False  # It has no handshake, so nobody can tell whether it is read.
    is_buffered: bool = False  # What is written takes some cycles to leave the design.
    has_spare: bool = False  # A second register, so that its consumer's stall comes a cycle late.
    outlasts_start: bool = False  # It relies on an argument, which the caller must still hold.
    delay: float = 0.0  # from the clock to a word that is read, in ns

    @property
    def width(self) -> int:
        return sum(self.signals.values())


@dataclass(frozen=True)
class MemoryPort:
    reads: bool
    writes: bool


class Home(enum.Enum):
    """Where a memory's words are."""

    OWN = enum.auto()  # in a RAM that one process has to itself
    SHARED = enum.auto()  # in a RAM that processes take turns on
    PORT = enum.auto()  # in a RAM behind the top function's ports
    QUEUE = enum.auto()  # nowhere: they pass through a stream, in order
    BUS = enum.auto()  # behind an AXI master


@dataclass(eq=False)
class Memory:
    name: str
    array: str  # what a memory is a bank of, as DEPENDENCE names it
    depth: int
    width: int
    ports: tuple[MemoryPort, ...]
    block: bool  # block RAM answers a clock later, distributed RAM at once
    contents: list[int] | None
    _: KW_ONLY
    home: Home = Home.OWN
    is_aggregate: bool = False  # A word holds a struct, whose members are accessed one by one.
    is_volatile: bool = False  # Every access counts.
    has_one_address: bool = False  # Its two ports are built as one.
    ends: tuple[Stream, Stream] | None = None  # of a queue: for loads, and for stores
    # Of a queue inside the design: how many elements each reader, and each writer, may pass.
    totals: dict["Kind", list[set[int]]] = field(default_factory=dict)

    @property
    def is_inner_queue(self) -> bool:
        return bool(self.ends and self.ends[0].channel)

    @property
    def address_width(self) -> int:
        return max(1, (self.depth - 1).bit_length())


@dataclass(eq=False)
class Master:
    """The streams through which one process reaches one memory on a bus.

    A request is a first address, a count of words, and whether they are read and are written.
    """

    memory: Memory
    requests: Stream
    loads: Stream
    stores: Stream
    may_burst: bool = True
    follows: list["Master"] = field(default_factory=list)  # whose stores must have landed first
    landed: Stream | None = None  # Reading this takes nothing, and waits for its own stores.


class Kind(enum.Enum):
    READ = enum.auto()
    WRITE = enum.auto()
    POLL = enum.auto()  # whether a read or write would go through now
    LOAD = enum.auto()
    STORE = enum.auto()


@dataclass(eq=False)
class Effect:
    kind: Kind
    target: Stream | Memory
    when: Node
    address: Node | None = None
    data: Node | None = None
    result: Node | None = None
    place: Location | None = field(default_factory=current_place)

    @property
    def operands(self) -> list[Node]:
        return [node for node in (self.when, self.address, self.data) if node]

    @property
    def is_observation(self) -> bool:
        """Such an effect changes nothing, so it may be dropped or done needlessly."""
        is_sampled = isinstance(self.target, Stream) and self.target.is_sampled
        return is_sampled or self.kind in (Kind.LOAD, Kind.POLL)

    @property
    def may_wait(self) -> bool:
        return isinstance(self.target, Stream) and not self.is_observation

    def rewrite(self, change: Callable[[Node], Node]) -> None:
        self.when = change(self.when)
        self.address = self.address and change(self.address)
        self.data = self.data and change(self.data)


@dataclass(eq=False)
class Exit:
    when: Node
    target: "Segment"
    values: dict[Node, Node]
    repeats: bool = False  # the back edge of the loop that the segment heads


@dataclass(frozen=True)
class Independence:
    """A DEPENDENCE pragma: accesses to `array` do not collide within `distance` iterations."""

    array: str
    across_iterations: bool
    hazard: str | None  # RAW, WAR, WAW, or all of them
    distance: int | None


@dataclass(frozen=True)
class Latency:
    """A LATENCY pragma, in cycles of its segment."""

    least: int
    most: int | None
    pragma: Location


@dataclass(frozen=True)
class Operator:
    """A BIND_OP pragma."""

    in_fabric: bool
    latency: int


@dataclass(eq=False)
class Loop:
    name: str
    location: Location
    _: KW_ONLY
    label: str = ""  # in the source
    pipelined: bool = False
    may_flatten: bool = True  # whether the code after it may join its last iteration
    wanted_ii: int | None = None  # None unless a pragma asks
    pragma: Location | None = None
    waits_for: str = ""  # what sets its pace, if that lies in other processes
    merges: Location | None = None  # the LOOP_MERGE that it falls under
    segments: list["Segment"] = field(default_factory=list)  # the header first


@dataclass(eq=False)
class Segment:
    name: str
    location: Location
    loop: Loop | None = None  # the loop that this segment heads
    effects: list[Effect] = field(default_factory=list)
    exits: list[Exit] = field(default_factory=list)
    limits: dict[str, int] = field(default_factory=dict)  # instances of an operator or function
    independences: list[Independence] = field(default_factory=list)
    latency: Latency | None = None

    def roots(self) -> Iterator[Node]:
        for effect in self.effects:
            yield from effect.operands
        for exit in self.exits:
            yield exit.when
            yield from exit.values.values()

    def results(self) -> dict[Node, Effect]:
        return {effect.result: effect for effect in self.effects if effect.result}

    def rewrite(self, change: Callable[[Node], Node]) -> None:
        for effect in self.effects:
            effect.rewrite(change)
        for exit in self.exits:
            exit.when = change(exit.when)
            exit.values = {variable: change(value) for variable, value in exit.values.items()}

    def __str__(self) -> str:
        lines = [f"{self.name}:"]
        for node in cone(self.roots()):
            if node.args:
                lines.append(f"  {node} = {node.op.name.lower()}{node.width} {list(node.args)}")
        for e in self.effects:
            result = f"{e.result} = " if e.result else ""
            lines.append(f"  {result}{e.kind.name.lower()} {e.target.name} {e.operands}")
        lines += [f"  when {e.when} goto {e.target.name} {e.values}" for e in self.exits]
        return "\n".join(lines)


@dataclass(eq=False)
class Program:
    name: str = ""
    segments: list[Segment] = field(default_factory=list)  # a reset leads to the first
    inputs: list[Node] = field(default_factory=list)  # ports that hold still
    # Each variable with what identifies the source's variable behind it, if that is known.
    variables: dict[Node, str] = field(default_factory=dict)
    # Statics, with their values at power-on. A reset may come at any time, so all stay live.
    persistent: dict[Node, int] = field(default_factory=dict)
    # Variables that are the output registers of block ROMs. They are assigned only tables.
    rom_registers: dict[Node, Memory] = field(default_factory=dict)
    loops: list[Loop] = field(default_factory=list)
    masters: dict[Memory, Master] = field(default_factory=dict)
    operators: dict[tuple[Location | None, Op], Operator] = field(default_factory=dict)

    def effects(self) -> Iterator[Effect]:
        return (effect for segment in self.segments for effect in segment.effects)

    def rewrite(self, change: Callable[[Node], Node]) -> None:
        for segment in self.segments:
            segment.rewrite(change)

    def entries(self, target: Segment) -> list[tuple[Segment, Exit]]:
        return [(s, exit) for s in self.segments for exit in s.exits if exit.target is target]

    def __str__(self) -> str:
        return "\n".join([f"process {self.name}", *map(str, self.segments)])
