"""A design as nextpnr has packed it, and the chip's sites: what nextpnr/survey.py writes."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

LUT, REGISTER, CARRY, MUX, SYSTEM = "SLICE_LUTX", "SLICE_FFX", "CARRY4", "SELMUX2_1", "PS7_PS7"
BLOCK_RAMS = ("RAMB18E1_RAMB18E1", "RAMB36E1_RAMB36E1")


@dataclass(frozen=True, eq=False)
class Cell:
    name: str
    type: str
    inputs: Mapping[str, str]  # Each pin's net.
    outputs: Mapping[str, str]

    @property
    def is_memory(self) -> bool:
        """A LUT that is a RAM or a shift register."""
        return self.type == LUT and "CLK" in self.inputs

    @property
    def is_ram(self) -> bool:
        return self.is_memory and "WA1" in self.inputs


class Pin(NamedTuple):
    cell: Cell
    name: str


class Site(NamedTuple):
    prefix: str  # Of the names of its BELs, which are nextpnr's places for single cells.
    kind: str
    x: int
    y: int  # Counts downwards.


class Survey:
    def __init__(self, path: Path) -> None:
        found = json.loads(path.read_bytes())
        self.cells = [Cell(name, **cell) for name, cell in sorted(found["cells"].items())]
        self.sites = sorted(Site(*site) for site in found["sites"])
        self.system_pins: dict[str, tuple[int, int]] = found["pins"]
        self.drivers: dict[str, Pin] = {}
        self.users: dict[str, list[Pin]] = defaultdict(list)
        for cell in self.cells:
            self.drivers |= {net: Pin(cell, pin) for pin, net in cell.outputs.items()}
            for pin, net in cell.inputs.items():
                self.users[net].append(Pin(cell, pin))

    def driver(self, cell: Cell, pin: str) -> Cell | None:
        found = self.drivers.get(cell.inputs.get(pin, ""))
        return found.cell if found else None

    def of_type(self, *types: str) -> list[Cell]:
        return [cell for cell in self.cells if cell.type in types]
