"""From FASM to configuration frames: a look-up in Project X-Ray's database of the xc7z020."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import ToolError
from ...toolchain import tools
from ..routing import zynq

FRAME_WORDS = 101

# The database lists the die's required features under this package alone.
_PART_WITH_REQUIREMENTS = f"{zynq.CHIP}clg400-1"
_BUSES = {"CLB_IO_CLK": "", "BLOCK_RAM": ".block_ram"}  # With the endings of their files.
# As much of FASM as nextpnr writes.
_LINE = re.compile(r"(\w+)\.([\w.]+)(?:\[(\d+)(?::(\d+))?\])?(?: *= *\d+'b([01]+))?")


class _Feature(NamedTuple):
    bus: str
    bits: list[tuple[int, int, bool]]  # A frame of its tile, a bit in that, and the bit's value.


def database() -> Path:
    return tools.XRAY.prefix() / "usr" / "share" / "prjxray" / "database" / "zynq7"


def background() -> Iterator[str]:
    """The FASM that every design needs, and nextpnr does not write."""
    yield from _lines(database() / _PART_WITH_REQUIREMENTS / "required_features.fasm")
    # No pin is used. As in sha3soc.xdc, none pulls on what is plugged into the board.
    for name, tile in _tiles().items():
        if "IOB33" in tile["type"]:
            alias = tile["bits"]["CLB_IO_CLK"].get("alias")  # Half a tile, with one pin.
            sites = [0 if alias["start_offset"] else 1] if alias else [0, 1]
            yield from (f"{name}.IOB_Y{site}.PULLTYPE.NONE" for site in sites)


def assemble(fasm: Iterable[str]) -> dict[int, int]:
    """Each frame that has a bit set, by its address, with word 0 in the lowest bits."""
    ones: dict[int, int] = defaultdict(int)
    zeros: dict[int, int] = defaultdict(int)
    for line in filter(None, (line.partition("#")[0].strip() for line in fasm)):
        for frame, bit, is_set in _bits(line):
            wanted, opposed = (ones, zeros) if is_set else (zeros, ones)
            if opposed.get(frame, 0) >> bit & 1:
                raise ToolError(f"the FASM's {line} contradicts an earlier feature")
            wanted[frame] |= 1 << bit
    return dict(ones)


def text(frames: Mapping[int, int]) -> str:
    """As xc7frames2bit reads them. It fills in the other frames, and each one's ECC."""

    def words(frame: int) -> str:
        return ",".join(f"{frame >> 32 * word & 0xFFFF_FFFF:#x}" for word in range(FRAME_WORDS))

    return "".join(f"{address:#010x} {words(frames[address])}\n" for address in sorted(frames))


def _bits(line: str) -> Iterator[tuple[int, int, bool]]:
    if not (parts := _LINE.fullmatch(line)):
        raise ToolError(f"this line of the FASM cannot be read: {line}")
    place, name, high, low, digits = parts.groups()
    indices, value = range(int(low or high or 0), int(high or 0) + 1), int(digits or "1", 2)
    if value >> len(indices):
        raise ToolError(f"this line of the FASM has more bits than its feature: {line}")
    missing = f"Project X-Ray's database does not have the FASM's {line}"
    if not (tile := _tiles().get(place)):
        raise ToolError(missing)
    alias = tile["bits"].get("CLB_IO_CLK", {}).get("alias", {})
    features = _features(alias.get("type", tile["type"]))

    for position, index in enumerate(indices):
        if not (feature := features.get((name, index))):
            raise ToolError(missing)
        if feature.bits and value >> position & 1:
            if not (block := tile["bits"].get(feature.bus)):
                raise ToolError(missing)
            first_frame = int(block["baseaddr"], 16)
            for frame, bit, is_set in feature.bits:
                own = bit - 32 * alias.get("start_offset", 0)
                if frame >= block["frames"] or own not in range(32 * block["words"]):
                    raise ToolError(f"the FASM's {line} has a bit outside its tile")
                yield first_frame + frame, 32 * block["offset"] + own, is_set


@cache
def _tiles() -> dict[str, Any]:
    tiles: dict[str, Any] = json.loads((database() / zynq.CHIP / "tilegrid.json").read_bytes())
    return tiles


@cache
def _features(kind: str) -> dict[tuple[str, int], _Feature]:
    """Of one kind of tile, by name and index. A connection that is always there has no bits."""

    def key(entry: str) -> tuple[str, int]:
        name, _, index = entry.partition(".")[2].partition("[")
        return name, int(index.rstrip("]") or 0)

    def bit(word: str) -> tuple[int, int, bool]:
        frame, position = map(int, word.lstrip("!").split("_"))
        return frame, position, not word.startswith("!")

    features = {}
    for bus, ending in _BUSES.items():
        for name, *bits in map(
            str.split, _lines(database() / f"segbits_{kind.lower()}{ending}.db")
        ):
            features[key(name)] = _Feature(bus, list(map(bit, bits)))
    for name, _ in map(str.split, _lines(database() / f"ppips_{kind.lower()}.db")):
        features.setdefault(key(name), _Feature("", []))
    return features


def _lines(path: Path) -> list[str]:
    """A kind of tile has only the files that it needs."""
    return path.read_text(encoding="ascii").splitlines() if path.exists() else []
