"""Runs inside nextpnr. Writes the packed design's cells and the chip's sites to survey.json."""

import json
from pathlib import Path
from typing import Any

from nextpnrpy_himbaechel import PORT_IN, PORT_OUT

from __main__ import ctx


def nets(cell: Any, direction: Any) -> dict[str, str]:
    return {name: port.net.name for name, port in cell.ports if port.type == direction and port.net}


def place(bel: str) -> tuple[int, int]:
    at = ctx.getBelLocation(bel)
    return at.x, at.y


def pin_place(bel: str, pin: str, is_output: bool) -> tuple[int, int] | None:
    """The processing system is 100 rows high, so this follows a pin's wire to the fabric."""
    wire = ctx.getBelPinWire(bel, pin)
    onward = ctx.getPipsDownhill if is_output else ctx.getPipsUphill
    while pip := next(iter(onward(wire)), None):
        wire = ctx.getPipDstWire(pip) if is_output else ctx.getPipSrcWire(pip)
        if (at := ctx.getPipLocation(pip)).x != place(bel)[0]:
            return at.x, at.y
    return None


if not ctx.pack():
    raise SystemExit(1)

cells = {
    name: {"type": cell.type, "inputs": nets(cell, PORT_IN), "outputs": nets(cell, PORT_OUT)}
    for name, cell in ctx.cells
}
sites, pins = [], {}
for bel in ctx.getBels():
    if bel.endswith(".A6LUT"):
        kind = "memory_slice" if ctx.getBelPinWire(bel, "WE") else "slice"
        sites.append((bel.removesuffix("A6LUT"), kind, *place(bel)))
    elif bel.endswith("/RAMB18_X0Y0.RAMB18E1"):
        sites.append((bel.partition("RAMB")[0], "block_ram", *place(bel)))
    elif bel.endswith(".PS7"):
        (system,) = (cell for cell in cells.values() if cell["type"] == "PS7_PS7")
        for pin in (*system["inputs"], *system["outputs"]):
            if found := pin_place(bel, pin, pin in system["outputs"]):
                pins[pin] = found

Path("survey.json").write_text(json.dumps({"cells": cells, "sites": sites, "pins": pins}))
