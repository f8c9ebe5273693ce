"""Places a surveyed design with the annealer, whose problem.h describes the text that it reads."""

import json
from collections.abc import Iterator, Sequence
from graphlib import TopologicalSorter
from pathlib import Path

from ...toolchain import builds, paths, process, tools
from . import delays
from .pieces import QUARTERS, Kind, Piece, group
from .survey import REGISTER, SYSTEM, Cell, Pin, Site, Survey

_ANNEALER = paths.ROOT / "soc" / "routing" / "annealer"
# A fused multiply-add rounds differently, and would give another placement.
_OPTIONS = ("-std=c++17", "-O2", "-ffp-contract=off", "-Wall", "-Wextra", "-Werror")
_MODULES = ("delays", "pieces", "placement", "survey")
RECIPE = (_ANNEALER, *(Path(__file__).with_name(f"{name}.py") for name in _MODULES))

Row = tuple[float, ...]


def annealer() -> Path:
    def make(folder: Path) -> None:
        process.run(tools.CXX, *_OPTIONS, _ANNEALER / "main.cpp", "-o", folder / "annealer")

    inputs = [_ANNEALER, tools.CXX, _OPTIONS]
    return builds.cached("annealer", inputs, make, "Compiling the annealer") / "annealer"


class Problem:
    def __init__(self, design: Survey) -> None:
        self._design = design
        self._pieces = group(design)
        self._owners = {cell: i for i, piece in enumerate(self._pieces) for cell in piece.bels}
        self._pins: dict[str, int] = {}
        for pin, (x, y) in design.system_pins.items():
            self._pins[pin] = len(self._pieces)
            self._pieces.append(Piece(Kind.FIXED, at=(x, y)))

    def text(self) -> str:
        nets = list(self._nets())
        spans = [sorted({self._piece(pin) for pin in net}) for net in nets]
        tables = (
            list(_site_rows(self._design.sites)),
            list(self._piece_rows()),
            [(len(span), *span) for span in spans if len(span) > 1],
            *self._timing_rows(nets),
        )
        lines = (row for table in tables for row in ([len(table)], *table))
        return "".join(" ".join(f"{number:g}" for number in line) + "\n" for line in lines)

    def placement(self, solution: Path) -> str:
        """What nextpnr/finish.py reads."""
        bels: dict[str, str] = {}
        late: set[Cell] = set()
        for piece, line in zip(self._pieces, solution.read_text().splitlines(), strict=True):
            site, quarter = map(int, line.split())
            for cell, bel in piece.bels.items():
                bels[cell.name] = self._design.sites[site].prefix + bel.format(QUARTERS[quarter])
            if any(cell.is_ram for cell in piece.bels):
                late.update(piece.bels)
        # nextpnr checks a slice after each cell that it is given, and half a RAM is not valid. So
        # it first places those itself, with the registers that it has tied to them.
        late.update(
            [r for r in self._design.of_type(REGISTER) if self._design.driver(r, "D") in late]
        )
        return json.dumps({"bels": bels, "late": sorted(cell.name for cell in late)})

    def _piece(self, pin: Pin) -> int:
        return self._pins[pin.name] if pin.cell.type == SYSTEM else self._owners[pin.cell]

    def _is_placed(self, pin: Pin) -> bool:
        return pin.name in self._pins if pin.cell.type == SYSTEM else pin.cell in self._owners

    def _nets(self) -> Iterator[list[Pin]]:
        """Each with its source first, but for clocks and constants, which reach every site."""
        for net, source in self._design.drivers.items():
            sinks = list(filter(self._is_placed, self._design.users[net]))
            if sinks and self._is_placed(source):
                yield [source, *sinks]

    def _piece_rows(self) -> Iterator[Row]:
        numbers = {piece: i for i, piece in enumerate(self._pieces)}
        controls: dict[object, int] = {}
        for piece in self._pieces:
            control = [controls.setdefault(each, len(controls)) for each in piece.controls]
            above = numbers[piece.above] if piece.above else -1
            yield (piece.kind, *(control or [-1]), above, *piece.at)

    def _timing_rows(self, nets: Sequence[Sequence[Pin]]) -> tuple[list[Row], list[Row]]:
        order: TopologicalSorter[Cell] = TopologicalSorter(dict.fromkeys(self._design.cells, ()))
        for source, *sinks in nets:
            for sink in sinks:
                if not delays.ends_path(sink):
                    order.add(sink.cell, source.cell)
        rank = {cell: i for i, cell in enumerate(order.static_order())}
        arcs: list[Row] = []
        for source, *sinks in nets:
            for sink in sinks:
                ends = self._piece(source), self._piece(sink)
                delay = delays.of_arc(source, sink, len(sinks), ends[0] == ends[1])
                onward = -1 if delays.ends_path(sink) else rank[sink.cell]
                arcs.append((rank[source.cell], onward, *ends, round(delay, 3)))
        return [(delays.launch(cell),) for cell in rank], sorted(set(arcs))


def _site_rows(sites: Sequence[Site]) -> Iterator[Row]:
    def lane(site: Site) -> tuple[int, str]:
        return site.x, site.prefix.partition("/")[2]  # A tile has two slices, side by side.

    columns = {each: i for i, each in enumerate(sorted(set(map(lane, sites))))}
    rows = {y: i for i, y in enumerate(sorted({site.y for site in sites}, reverse=True))}
    for site in sites:
        yield Kind[site.kind.upper()], site.x, site.y, columns[lane(site)], rows[site.y]
