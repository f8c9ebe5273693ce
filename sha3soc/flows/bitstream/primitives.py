"""Keeps from nextpnr 0.11 the cells that it routes without a word, and then configures wrongly.

A module and its cells are as in Yosys's JSON.
"""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from ...errors import Sha3socError

Cell = Mapping[str, Any]

_WIDTHS = [f"{way}_WIDTH_{port}" for way in ("READ", "WRITE") for port in "AB"]
_PORTS = "ABCD"


def faithful(module: Mapping[str, Any]) -> dict[str, Cell]:
    """The same circuit, in cells that reach the bitstream as they are."""
    cells: Mapping[str, Cell] = module["cells"]
    for name, cell in cells.items():
        if fault := _fault(cell):
            raise Sha3socError(
                f"nextpnr would configure the {cell['type']} {name} wrongly, since {fault}; "
                "change the core, or use --tool vivado"
            )
    read = {bit for cell in cells.values() for bit in _inputs(cell)}
    result: dict[str, Cell] = {}
    for name, cell in cells.items():
        if cell["type"] in ("RAM32M", "RAM64M") and _has_ones(cell, *map("INIT_".__add__, _PORTS)):
            result |= {f"{name}.{part}": ram for part, ram in _single_bits(cell, read)}
        else:
            result[name] = cell
    nets = (bit for net in module["netnames"].values() for bit in net["bits"])
    return result | _hold_buffers(result, count(1 + max(b for b in nets if isinstance(b, int))))


def _hold_buffers(cells: Mapping[str, Cell], unused: Iterator[int]) -> dict[str, Cell]:
    """A LUT between a register and a block RAM's data, whose hold time a short wire misses."""
    stored = {c["connections"]["Q"][0] for c in cells.values() if c["type"].startswith("FD")}
    changed: dict[str, Cell] = {}
    for name, ram in cells.items():
        if ram["type"].startswith("RAMB"):
            pins = {pin: list(bits) for pin, bits in ram["connections"].items()}
            for pin in (pin for pin in pins if pin.startswith("DI")):
                for index, bit in enumerate(pins[pin]):
                    if bit in stored:
                        pins[pin][index] = next(unused)
                        changed[f"{name}.{pin}{index}.hold"] = _buffer(bit, pins[pin][index])
            changed[name] = {**ram, "connections": pins}
    return changed


def _buffer(source: object, output: object) -> Cell:
    return {
        "type": "LUT1",
        "parameters": {"INIT": "10"},
        "attributes": {},
        "port_directions": {"I0": "input", "O": "output"},
        "connections": {"I0": [source], "O": [output]},
    }


def _single_bits(cell: Cell, read: set[object]) -> Iterator[tuple[str, Cell]]:
    """nextpnr drops the first content of a RAM that fills a slice, and keeps a RAM64X1D's."""
    pins, parameters = cell["connections"], cell["parameters"]

    def address(prefix: str, port: str) -> dict[str, list[object]]:
        bits = [*pins[f"ADDR{port}"], "0"][:6]
        return {f"{prefix}{index}": [bit] for index, bit in enumerate(bits)}

    for port in _PORTS:
        outputs = pins.get(f"DO{port}", [])
        content = parameters.get(f"INIT_{port}", "").rjust(64, "0")[::-1]
        for lane, output in enumerate(outputs):
            if output in read:
                inputs = {"WCLK": pins["WCLK"], "WE": pins["WE"], "D": [pins[f"DI{port}"][lane]]}
                inputs |= address("A", "D") | address("DPRA", port)
                ram = {
                    **cell,
                    "type": "RAM64X1D",
                    "parameters": {"INIT": content[lane :: len(outputs)][::-1].rjust(64, "0")},
                    "connections": {**inputs, "DPO": [output]},
                    "port_directions": {**dict.fromkeys(inputs, "input"), "DPO": "output"},
                }
                yield f"{port}{lane}", ram


def _fault(cell: Cell) -> str:
    kind, parameters = cell["type"], cell["parameters"]
    if kind.startswith("RAMB") and _has_ones(cell, "INIT_A", "INIT_B", "SRVAL_A", "SRVAL_B"):
        return "its output would start from zero, and be reset to zero"
    if kind == "RAMB36E1" and {int(parameters.get(name, "0"), 2) for name in _WIDTHS} & {1, 9}:
        return "it leaves out the setting for a port of 1 or 9 bits"
    if kind.startswith("LUT") and len(set(_inputs(cell))) < len(_inputs(cell)):
        return "two of its inputs are one net, which can spoil its table"
    return ""


def _has_ones(cell: Cell, *parameters: str) -> bool:
    return any("1" in cell["parameters"].get(name, "") for name in parameters)


def _inputs(cell: Cell) -> list[object]:
    pins, directions = cell["connections"], cell["port_directions"]
    return [bit for pin, bits in pins.items() if directions[pin] == "input" for bit in bits]
