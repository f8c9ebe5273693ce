"""From the cells on a routed path back to signals, and to the lines that made them.

Synthesis keeps the names of registers, and of few of the wires between them. The compiler's own
account of which signal reads which fills those gaps.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from graphlib import TopologicalSorter
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from ...hls import Signal
from ...results.records import Hop
from .harness import INSTANCE

Signals = Mapping[str, Signal]

_ROOT = f"{INSTANCE}."


class _Name(NamedTuple):
    scope: str  # The path of a core's instance, with its last dot.
    signal: str
    place: str
    is_compiled: bool


def trace(
    design: Path, segments: Sequence[Mapping[str, Any]], cores: Mapping[str, Signals]
) -> tuple[Hop, ...]:
    """`cores` has each core's signals, by its scope in the design."""
    netlist = _Netlist(design, cores)
    arrivals = list(accumulate(segment["delay"] for segment in segments))
    stops = [
        (netlist.net(segment["net"]), arrival)
        for segment, arrival in zip(segments, arrivals, strict=True)
        if segment["type"] == "routing"
    ]
    named = [(name, ns, netlist.loads[bit]) for bit, ns in stops if (name := netlist.name(bit))]
    if end := netlist.stored_by(segments[-1]["to"]["cell"]):
        named.append((end, arrivals[-1], 0))

    hops: list[Hop] = []
    before: _Name | None = None
    for name, ns, loads in named:
        if before and before.is_compiled and name.is_compiled and before.scope == name.scope:
            signals = cores[name.scope]
            for between in _longest_way(signals, before.signal, name.signal):
                if signals[between].place not in ("", hops[-1].place, name.place):
                    hops.append(Hop(name.scope + between, signals[between].place))
        hops.append(Hop(name.scope + name.signal, name.place, round(ns, 2), loads or None))
        before = name
    return tuple(hops)


def _longest_way(signals: Signals, start: str, end: str) -> list[str]:
    """Through logic alone, and without its ends."""
    logic = {name: signal.reads for name, signal in signals.items() if not signal.is_stored}
    ways: dict[str, list[str]] = {start: []}

    def ways_to(name: str) -> Iterator[list[str]]:
        return (ways[read] for read in signals[name].reads if read in ways)

    for name in TopologicalSorter(logic).static_order():
        if name in logic and name != start and (found := list(ways_to(name))):
            ways[name] = [*max(found, key=len), name]
    return max(ways_to(end), key=len, default=[])


class _Netlist:
    def __init__(self, design: Path, cores: Mapping[str, Signals]) -> None:
        module = json.loads(design.read_bytes())["modules"]["harness"]
        self._cells, self._cores = module["cells"], cores
        self._bits: dict[str, object] = {}
        self._names: dict[object, list[str]] = defaultdict(list)
        self._drivers = {bit: c for c in self._cells.values() for bit in _pins(c, "output")}
        for name, net in module["netnames"].items():
            for index, bit in enumerate(net["bits"], start=net.get("offset", 0)):
                self._bits[f"{name}[{index}]" if len(net["bits"]) > 1 else name] = bit
                self._names[bit].append(name)
        self.loads = Counter(bit for cell in self._cells.values() for bit in _pins(cell, "input"))

    def net(self, name: str) -> object:
        """None for one that the router has added."""
        return self._bits.get(name)

    def name(self, bit: object) -> _Name | None:
        """A core's register before its wires, and those before the names in the SoC around it."""

        def rank(name: _Name) -> tuple[bool, bool, int]:
            is_stored = name.is_compiled and self._cores[name.scope][name.signal].is_stored
            return is_stored, name.is_compiled, name.signal.count(".")

        known = (self._known(name, self._drivers.get(bit)) for name in self._names[bit])
        return max(filter(None, known), key=rank, default=None)

    def stored_by(self, packed: str) -> _Name | None:
        """The router names the parts of a cell after it, and Yosys those of a RAM after that."""
        whole = max((name for name in self._cells if packed.startswith(name)), key=len, default="")
        if ram := self._known(re.sub(r"(\.\d+)+(\.\w+)*$", "", whole), self._cells.get(whole)):
            return ram
        outputs = _pins(self._cells[whole], "output") if whole else ()
        return next(filter(None, map(self.name, outputs)), None)

    def _known(self, name: str, driver: Mapping[str, Any] | None) -> _Name | None:
        if not name.startswith(_ROOT) or "$" in name:
            return None
        path = name.removeprefix(_ROOT)
        for scope, signals in self._cores.items():
            if path.startswith(scope):
                own = path.removeprefix(scope)
                return _Name(scope, own, signals[own].place, True) if own in signals else None
        # Of the SoC's RTL only the cells keep their lines. The `.v` files there are Yosys's own.
        place = re.search(
            r"([^|/]+\.sv:\d+)", driver["attributes"].get("src", "") if driver else ""
        )
        return _Name("", path, place[1] if place else "", False)


def _pins(cell: Mapping[str, Any], direction: str) -> Iterator[object]:
    for port, bits in cell["connections"].items():
        if cell["port_directions"][port] == direction:
            yield from bits
