"""Keeps from nextpnr 0.11 the cells that it routes without a word, and then configures wrongly.

The cells are those of a module in Yosys's JSON.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from ...errors import Sha3socError

Cell = Mapping[str, Any]

_WIDTHS = [f"{way}_WIDTH_{port}" for way in ("READ", "WRITE") for port in "AB"]
_PORTS = "ABCD"


def faithful(cells: Mapping[str, Cell]) -> dict[str, Cell]:
    """The same circuit, in cells that reach the bitstream as they are."""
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
    return result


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
