"""Rough delays of the packed cells, in ns, from which the annealer tells what paths matter.

They are near nextpnr's own. No reported clock comes from them.
"""

from math import log2

from .survey import BLOCK_RAMS, CARRY, LUT, MUX, REGISTER, SYSTEM, Cell, Pin

_WIRE, _WIRE_PER_DOUBLED_FAN_OUT = 0.35, 0.04
# nextpnr does not time the processing system's pins, but on silicon they must keep the clock too.
_LAUNCH = {REGISTER: 0.35, SYSTEM: 1.5} | dict.fromkeys(BLOCK_RAMS, 2.45)
_SET_UP = {REGISTER: 0.1, SYSTEM: 1.0, LUT: 0.5} | dict.fromkeys(BLOCK_RAMS, 0.65)
_THROUGH = {LUT: 0.13, MUX: 0.27, CARRY: 0.45}
_ALONG_CHAIN = 0.12


def launch(cell: Cell) -> float:
    """From the clock's edge to its outputs."""
    return _LAUNCH.get(cell.type, 0.0)


def ends_path(sink: Pin) -> bool:
    is_write = sink.cell.is_memory and not sink.name.startswith("A")
    return is_write or sink.cell.type not in _THROUGH


def of_arc(source: Pin, sink: Pin, fan_out: int, shares_piece: bool) -> float:
    """From one cell's output to the next one's, or to its clock, at no distance."""
    if sink.name == "CIN":
        return _ALONG_CHAIN
    is_direct = shares_piece and sink.cell.type != LUT and source.cell.type != REGISTER
    wire = 0.0 if is_direct else _WIRE + _WIRE_PER_DOUBLED_FAN_OUT * log2(fan_out)
    return wire + (_SET_UP if ends_path(sink) else _THROUGH)[sink.cell.type]
