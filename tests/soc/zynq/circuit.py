"""The circuit that a bitstream's features make, as Verilog, from the PS7's inputs backwards.

The wires are those of Project X-Ray's database, and the slice is that of UG474. Nothing is taken
from nextpnr, so this shows a fault in its packing or in its FASM. Block RAM is not modelled.
"""

import json
import re
from collections import defaultdict
from functools import cache

from sha3soc.flows.bitstream.frames import database

from . import bench
from .configuration import grid, table

LOW, HIGH = "1'b0", "1'b1"

_SLICE_OUTPUT = re.compile(r"(CLBL[LM]_(?:LL|L|M))_([A-D](?:Q|MUX)?|COUT)")
_SITES = {
    "CLBLM_M": "SLICEM_X0",
    "CLBLM_L": "SLICEL_X1",
    "CLBLL_LL": "SLICEL_X0",
    "CLBLL_L": "SLICEL_X1",
}


def verilog(features):
    """A module `harness` with no port."""
    return _Circuit(features).text()


@cache
def _joints():
    joints = defaultdict(list)
    for rule in json.loads((database() / "xc7z020/tileconn.json").read_text()):
        (dx, dy), (near, far) = rule["grid_deltas"], rule["tile_types"]
        for here, there in rule["wire_pairs"]:
            joints[near, here].append((dx, dy, far, there))
            joints[far, there].append((-dx, -dy, near, here))
    return joints


@cache
def _places():
    return {(t["grid_x"], t["grid_y"], t["type"]): name for name, t in grid().items()}


@cache
def _fixed(kind):
    """The connections that need no bit, by the wire that they drive."""
    pips = (name.split(".") for name, (how,) in table(f"ppips_{kind}").items() if how == "always")
    known = dict(pips)
    if kind in ("INT_INTERFACE_L", "INT_INTERFACE_R"):  # The database leaves these out.
        stem = f"INT_INTERFACE_LOGIC_OUTS{'_L' * kind.endswith('L')}"
        known = {f"{stem}{n}": f"{stem}_B{n}" for n in range(24)} | known
    return known


def _node(place, wire):
    """One piece of metal has a name in each tile that it crosses."""
    node, frontier = {(place, wire)}, [(place, wire)]
    while frontier:
        place, wire = frontier.pop()
        tile = grid()[place]
        for dx, dy, kind, other in _joints().get((tile["type"], wire), ()):
            next_door = _places().get((tile["grid_x"] + dx, tile["grid_y"] + dy, kind))
            if next_door and (next_door, other) not in node:
                node.add((next_door, other))
                frontier.append((next_door, other))
    return node


class _Circuit:
    def __init__(self, features):
        self.features, self.pips, self.sources = features, {}, {}
        for place, *names in (feature.split(".") for feature in features):
            if len(names) == 2:
                self.pips.setdefault((place, names[0]), []).append(names[1])
        self.lines, self.named, self.wanted = [], set(), []
        self.pins = {
            f"PS7_{pin}{index if width > 1 else ''}": f"{pin}[{index}]"
            for pin, (way, width) in bench.pins().items()
            for index in range(width)
            if way == "output"
        }

    def text(self):
        (cpu,) = (name for name, tile in grid().items() if tile["type"] == "PSS2")
        pins = {pin: kind for pin, kind in bench.pins().items() if pin != "EMIOGPIOI"}
        for pin, (way, width) in pins.items():
            if way == "input":
                wires = (f"PS7_{pin}{index if width > 1 else ''}" for index in range(width))
                bits = ", ".join(reversed([self.source(cpu, wire) for wire in wires]))
                self.lines.append(f"assign {pin} = {{{bits}}};")
        while self.wanted:
            owner, name = self.wanted.pop()
            self.lines.append(owner.define(name))
        return "\n".join(
            [
                "module harness;",
                *(f"wire [{width - 1}:0] {pin};" for pin, (_, width) in pins.items()),
                *(f"logic {name};" for name in sorted(self.named)),
                f"PS7 cpu ({', '.join(f'.{pin}({pin})' for pin in pins)});",
                *self.lines,
                "endmodule\n",
            ]
        )

    def source(self, place, wire):
        """What drives it. An input that no switch drives is high."""
        if (place, wire) not in self.sources:
            node = _node(place, wire)
            drivers = {driver for each in sorted(node) for driver in self._drivers(*each)}
            assert len(drivers) <= 1, f"{place}.{wire} is driven by {drivers}"
            self.sources |= dict.fromkeys(node, next(iter(drivers), HIGH))
        return self.sources[place, wire]

    def _drivers(self, place, wire):
        def buffer(site, *needs):
            return all(f"{place}.{site}.{need}" in self.features for need in ("IN_USE", *needs))

        if wire == "GND_WIRE":
            return [LOW]
        if wire in self.pins:
            return [self.pins[wire]]
        if output := _SLICE_OUTPUT.fullmatch(wire):
            return [_Slice(self, place, output[1]).signal(output[2].replace("COUT", "DCY"))]
        if row := re.fullmatch(r"CLK_HROW_CK_HCLK_OUT_([LR])(\d+)", wire):
            is_on = buffer(f"BUFHCE.BUFHCE_X{'LR'.index(row[1])}Y{row[2]}", "ZINV_CE")
            sources = [wire.replace("HCLK_OUT", "MUX_OUT")] * is_on
        elif whole := re.fullmatch(r"CLK_BUFG_BUFGCTRL(\d+)_O", wire):
            is_on = buffer(f"BUFGCTRL.BUFGCTRL_X0Y{whole[1]}", "ZINV_CE0", "ZINV_S0")
            sources = [wire.removesuffix("O") + "I0"] * is_on
        else:
            fixed = _fixed(grid()[place]["type"])
            sources = self.pips.get((place, wire), [fixed[wire]] if wire in fixed else [])
        return [self.source(place, source) for source in sources]


class _Slice:
    """Its signals are named by a letter for the LUT, and then as in the FASM."""

    def __init__(self, circuit, place, prefix):
        self.circuit, self.place, self.prefix = circuit, place, prefix

    def has(self, feature):
        return f"{self.place}.{_SITES[self.prefix]}.{feature}" in self.circuit.features

    def pin(self, name):
        return self.circuit.source(self.place, f"{self.prefix}_{name}")

    def signal(self, name):
        full = f"{self.place}_{self.prefix}_{name}"
        if full not in self.circuit.named:
            self.circuit.named.add(full)
            self.circuit.wanted.append((self, name))
        return full

    def define(self, name):
        own, lut, kind = self.signal(name), name[0], name[1:]
        if kind in ("Q", "5Q"):
            return self._flip_flop(own, lut, kind.replace("Q", "FF"))
        return f"assign {own} = {self._logic(lut, kind)};"

    def _logic(self, lut, kind):
        signal = self.signal
        match kind:
            case "" | "O5" if self.has(f"{lut}LUT.RAM"):
                return f"{signal(lut + 'RAM')}_bits[{self._address(lut, kind)}]"
            case "" | "O5":
                return self._table(lut, kind)
            case "RAM":
                return self._ram(lut)
            case "MUX":
                return self._chosen(lut, "OUTMUX")
            case "F7":
                return f"{self.pin(lut + 'X')} ? {signal(lut)} : {signal(chr(ord(lut) + 1))}"
            case "F8":
                return f"{self.pin('BX')} ? {signal('AF7')} : {signal('CF7')}"
            case "XOR":
                return f"{signal(lut)} ^ {self._carry_into(lut)}"
            case "CY":
                made = signal(lut + "O5") if self.has(f"CARRY4.{lut}CY0") else self.pin(lut + "X")
                return f"{signal(lut)} ? {self._carry_into(lut)} : {made}"
        raise AssertionError(kind)

    def _chosen(self, lut, mux):
        choices = {"O6": "", f"{lut}5Q": "5Q"} | {n: n for n in ("O5", "CY", "XOR", "F7", "F8")}
        if self.has(f"{lut}{mux}.{lut}X"):
            return self.pin(lut + "X")
        (kind,) = (kind for name, kind in choices.items() if self.has(f"{lut}{mux}.{name}"))
        return self.signal(lut + kind)

    def _carry_into(self, lut):
        if lut != "A":
            return self.signal(f"{chr(ord(lut) - 1)}CY")
        pins = [self.pin(name) for name in ("CIN", "AX") if self.has(f"PRECYINIT.{name}")]
        return pins[0] if pins else HIGH if self.has("PRECYINIT.C1") else LOW

    def _inputs(self, lut, kind):
        return [*(self.pin(f"{lut}{n}") for n in range(1, 6)), LOW if kind else self.pin(lut + "6")]

    def _address(self, lut, kind):
        return f"{{{', '.join(self._inputs(lut, kind)[::-1])}}}"

    def _content(self, lut):
        assert not self.has(f"{lut}LUT.SRL")
        return [int(self.has(f"{lut}LUT.INIT[{index}]")) for index in range(64)]

    def _table(self, lut, kind):
        """Without the inputs that it ignores, which would make loops."""
        rows, used = self._content(lut), []
        for index, source in reversed(list(enumerate(self._inputs(lut, kind)))):
            low, high = ([x for at, x in enumerate(rows) if at >> index & 1 == v] for v in (0, 1))
            if source in (LOW, HIGH) or low == high:
                rows = high if source == HIGH else low
            else:
                used.append(source)
        return f"1'({_constant(rows)} >> {{{', '.join(used) or LOW}}})"

    def _ram(self, lut):
        assert not self.has("WA7USED")
        bits, data = f"{self.signal(lut + 'RAM')}_bits", self._written(lut)
        writes = f"{bits}[{self._address('D', '')}] <= {data};"
        if self.has(f"{lut}LUT.SMALL"):
            low = self._address("D", "O5")
            writes = f"{bits}[{low}] <= {data}; {bits}[{low} | 6'd32] <= {self.pin(lut + 'X')};"
        enable = self.pin("CE" if self.has("WEMUX.CE") else "WE")
        self.circuit.lines.insert(0, f"logic [63:0] {bits} = {_constant(self._content(lut))};")
        self.circuit.lines.append(f"always @({self._edge()}) if ({enable}) begin {writes} end")
        return LOW

    def _written(self, lut):
        if lut == "D" or self.has(f"{lut}LUT.DI1MUX.{lut}I"):
            return self.pin(lut + "I")
        return self._written("B" if lut == "A" else "D")

    def _edge(self):
        assert not self.has("CLKINV")
        assert self.pin("CLK") == "FCLKCLK[0]"
        return "posedge FCLKCLK[0]"

    def _flip_flop(self, own, lut, kind):
        assert (self.has("FFSYNC"), self.has("LATCH")) == (True, False)
        if kind == "FF":
            data = self._chosen(lut, "FFMUX")
        else:
            is_local = self.has(f"{lut}5FFMUX.IN_A")
            assert is_local != self.has(f"{lut}5FFMUX.IN_B")
            data = self.signal(lut + "O5") if is_local else self.pin(lut + "X")
        first, cleared = (LOW if self.has(f"{lut}{kind}.{z}") else HIGH for z in ("ZINI", "ZRST"))
        reset = self.pin("SR") if self.has("SRUSEDMUX") else LOW
        enable = self.pin("CE") if self.has("CEUSEDMUX") else HIGH
        return (
            f"initial {own} = {first}; always @({self._edge()}) "
            f"if ({reset}) {own} <= {cleared}; else if ({enable}) {own} <= {data};"
        )


def _constant(bits):
    return f"{len(bits)}'b{''.join(map(str, bits[::-1]))}"
