"""Groups the packed cells into pieces: what must stay together when the annealer moves it.

A slice has four quarters, A to D, each with a LUT and a register. Its second LUTs and registers
stay free, except where a carry chain or a RAM needs them: they are slower, and crowd the wires.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from .survey import BLOCK_RAMS, CARRY, LUT, MUX, REGISTER, Cell, Survey

QUARTERS = "ABCD"
_MUXES = {"A": "F7AMUX", "B": "F8MUX", "C": "F7BMUX"}  # By the quarter whose output each uses.
_BLOCK_RAM_BELS = ("RAMB18_X0Y0.RAMB18E1", "RAMB36_X0Y0.RAMB36E1")


class Kind(IntEnum):
    """As in annealer/problem.h."""

    LUT = 0
    REGISTER = 1
    PAIR = 2  # A LUT and the register that it feeds.
    SLICE = 3
    MEMORY_SLICE = 4
    BLOCK_RAM = 5
    FIXED = 6


@dataclass(eq=False)
class Piece:
    kind: Kind
    bels: dict[Cell, str] = field(default_factory=dict)  # `{}` stands for the quarter.
    above: "Piece | None" = None  # Where its carry chain goes on.
    at: tuple[int, int] = (0, 0)  # If it is fixed.

    @property
    def controls(self) -> set[tuple[str | None, ...]]:
        return {_control(cell) for cell in self.bels if cell.type == REGISTER}


def group(design: Survey) -> list[Piece]:
    pieces = [*_carry_slices(design), *_ram_slices(design), *_shift_slices(design)]
    _add_muxes(design, pieces)
    held = {cell for piece in pieces for cell in piece.bels}
    pieces += [Piece(Kind.LUT, {lut: "{}6LUT"}) for lut in design.of_type(LUT) if lut not in held]
    _add_registers(design, pieces)
    for kind, bel in zip(BLOCK_RAMS, _BLOCK_RAM_BELS, strict=True):
        pieces += [Piece(Kind.BLOCK_RAM, {ram: bel}) for ram in design.of_type(kind)]
    return pieces


def _control(register: Cell) -> tuple[str | None, ...]:
    """What all registers of a slice share."""
    return tuple(map(register.inputs.get, ("CK", "CE", "SR")))


def _carry_slices(design: Survey) -> list[Piece]:
    slices = {carry: Piece(Kind.SLICE, {carry: "CARRY4"}) for carry in design.of_type(CARRY)}
    for carry, piece in slices.items():
        for bit, quarter in enumerate(QUARTERS):
            for pin, bel in ((f"S{bit}", f"{quarter}6LUT"), (f"DI{bit}", f"{quarter}5LUT")):
                if lut := design.driver(carry, pin):
                    piece.bels[lut] = bel
        if (below := design.driver(carry, "CIN")) in slices:
            slices[below].above = piece
    return list(slices.values())


def _by_write_port(cells: list[Cell]) -> list[list[Cell]]:
    groups = defaultdict(list)
    for cell in cells:
        port = (pin for pin in sorted(cell.inputs) if pin.startswith(("W", "CLK")))
        groups[tuple(cell.inputs[pin] for pin in port)].append(cell)
    return list(groups.values())


def _shift_slices(design: Survey) -> Iterator[Piece]:
    shifters = [cell for cell in design.cells if cell.is_memory and not cell.is_ram]
    for alike in _by_write_port(shifters):
        for start in range(0, len(alike), len(QUARTERS)):
            bels = (f"{quarter}6LUT" for quarter in QUARTERS)
            yield Piece(Kind.MEMORY_SLICE, dict(zip(alike[start:], bels, strict=False)))


def _ram_slices(design: Survey) -> Iterator[Piece]:
    """nextpnr splits a RAM into LUTs, and names each after the RAM and its part in it."""
    for alike in _by_write_port([cell for cell in design.cells if cell.is_ram]):
        slices: dict[str, Piece] = defaultdict(lambda: Piece(Kind.MEMORY_SLICE))
        readers = []
        for lut in alike:
            ram, _, part = lut.name.rpartition("/")
            if part in ("SP", "DP"):
                readers.append(lut)
            else:
                slices[ram].bels[lut] = _ram_bel(part, is_deep="WA7" in lut.inputs)
        # RAMs of one bit share the slices, in each of which D takes the write address.
        shared = [piece for piece in slices.values() if len(piece.bels) == 1]
        free = [(piece, quarter) for piece in shared for quarter in "CBA"]
        for lut, (piece, quarter) in zip(readers, free[: len(readers)], strict=True):
            piece.bels[lut] = f"{quarter}6LUT"
        yield from slices.values()


def _ram_bel(part: str, is_deep: bool) -> str:
    role, index, *half = re.findall(r"[A-Z]+|\d", f"{part}0" if part == "ADDR" else part)
    quarters = "DCBA" if role == "ADDR" else "BA" if is_deep else QUARTERS
    return quarters[int(index)] + ("5LUT" if half == ["0"] else "6LUT")


def _add_muxes(design: Survey, pieces: list[Piece]) -> None:
    """A tree of wide multiplexers joins the slice of its RAM, or has one of its own."""
    owners = {cell: piece for piece in pieces for cell in piece.bels}
    muxes = design.of_type(MUX)
    inner = {design.driver(mux, pin) for mux in muxes for pin in "01"}

    def lay_out(cell: Cell | None, first: int) -> dict[Cell, str]:
        if not cell or cell.type != MUX:
            return {cell: f"{QUARTERS[first]}6LUT"} if cell and cell.type == LUT else {}
        one, zero = design.driver(cell, "1"), design.driver(cell, "0")
        span = 2 if any(each and each.type == MUX for each in (one, zero)) else 1
        own = _MUXES[QUARTERS[first + span - 1]]
        return {cell: own, **lay_out(one, first), **lay_out(zero, first + span)}

    for root in (mux for mux in muxes if mux not in inner):
        tree = lay_out(root, 0)
        if rams := [cell for cell in tree if cell in owners]:
            piece = owners[rams[0]]
            piece.bels |= lay_out(root, QUARTERS.index(min(piece.bels[ram][0] for ram in rams)))
        else:
            pieces.append(Piece(Kind.SLICE, tree))


def _add_registers(design: Survey, pieces: list[Piece]) -> None:
    """A register goes right behind what feeds it, where it can."""
    owners = {cell: piece for piece in pieces for cell in piece.bels}
    for register in design.of_type(REGISTER):
        source = design.drivers.get(register.inputs.get("D", ""))
        piece = owners.get(source.cell) if source else None
        if source and piece and piece.controls <= {_control(register)}:
            bel = f"{_quarter_behind(piece, source.cell, source.name)}FF"
            if bel != "FF" and bel not in piece.bels.values():
                piece.bels[register] = bel
                piece.kind = max(piece.kind, Kind.PAIR)
                continue
        pieces.append(Piece(Kind.REGISTER, {register: "{}FF"}))


def _quarter_behind(piece: Piece, cell: Cell, pin: str) -> str:
    """The quarter whose register this output reaches within the slice, if any."""
    bel = piece.bels[cell]
    if cell.type == CARRY:
        return QUARTERS[int(pin[1])] if pin.startswith("O") else ""
    if cell.type == MUX:
        return next(quarter for quarter, mux in _MUXES.items() if mux == bel)
    is_last = all(other.type not in (CARRY, MUX) for other in piece.bels)
    return bel[:-4] if cell.type == LUT and is_last else ""
