"""Refuses the cells that nextpnr 0.11 routes without a word, and then configures wrongly."""

from collections.abc import Mapping
from typing import Any

from ...errors import Sha3socError

_WIDTHS = [f"{way}_WIDTH_{port}" for way in ("READ", "WRITE") for port in "AB"]


def require_faithful(cells: Mapping[str, Any]) -> None:
    """The cells are those of a module in Yosys's JSON."""
    for name, cell in cells.items():
        if fault := _fault(cell["type"], cell["parameters"], cell["connections"]):
            raise Sha3socError(
                f"nextpnr would configure the {cell['type']} {name} wrongly, since {fault}; "
                "change the core, or use --tool vivado"
            )


def _fault(kind: str, parameters: Mapping[str, str], pins: Mapping[str, list[object]]) -> str:
    def has_ones(*names: str) -> bool:
        return any("1" in parameters.get(name, "") for name in names)

    if kind in ("RAM32M", "RAM64M") and has_ones(*(f"INIT_{port}" for port in "ABCD")):
        return "it would start as all zeros"
    if kind.startswith("RAMB") and has_ones("INIT_A", "INIT_B", "SRVAL_A", "SRVAL_B"):
        return "its output would start from zero, and be reset to zero"
    if kind == "RAMB36E1" and {int(parameters.get(name, "0"), 2) for name in _WIDTHS} & {1, 9}:
        return "a port of 1 or 9 bits would lose a bit"
    if kind.startswith("LUT"):
        inputs = [bit for pin, (bit,) in pins.items() if pin != "O"]
        if len(set(inputs)) < len(inputs):
            return "two of its inputs are one net, which can spoil its table"
    return ""
