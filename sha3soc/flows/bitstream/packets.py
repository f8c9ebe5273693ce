"""From FASM to the packets that configure the chip (UG470, chapter 5), as a .bit and a .bin."""

import struct
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

from ...toolchain import builds, process, tools
from . import frames
from .products import BIN, BIT

_PREAMBLE_BYTES = 13
_SYNC = 0xAA99_5566
_CRC, _FDRI, _CMD = 0, 2, 4  # Registers.
_WRITE_CRC = 0x3000_0001
_RESET_CRC = 7  # A command.
_CASTAGNOLI = 0x82F6_3B78


def build(fasm: Path, part: str) -> Path:
    """A folder with `BIT` and `BIN`, for a part such as xc7z020clg400-1."""

    def make(folder: Path) -> None:
        with fasm.open(encoding="utf-8") as lines:
            content = frames.text(frames.assemble(chain(lines, frames.background())))
        (folder / "sha3soc").write_text(content, encoding="ascii")  # The header names it.
        process.run(
            *tools.XRAY.command("xc7frames2bit"),
            f"--part_file={frames.database() / part / 'part.yaml'}",
            f"--part_name={part.removeprefix('xc').partition('-')[0]}",  # As Vivado spells it.
            *("--frm_file=sha3soc", f"--output_file={BIT}"),
            cwd=folder,
        )
        (folder / "sha3soc").unlink()
        header, words = _split((folder / BIT).read_bytes())
        _add_checks(words)
        (folder / BIT).write_bytes(header + struct.pack(f">{len(words)}I", *words))
        # The Zynq's configuration port reads the words from memory, so they are little-endian.
        (folder / BIN).write_bytes(struct.pack(f"<{len(words)}I", *words))

    inputs = [fasm, part, Path(__file__), Path(frames.__file__), tools.XRAY]
    return builds.cached("bitstream", inputs, make, "Assembling the bitstream")


def renamed(bit: Path, design: str) -> bytes:
    """With another name for the design, which is the header's first text."""
    content, start = bit.read_bytes(), _PREAMBLE_BYTES + 1
    end = start + 2 + int.from_bytes(content[start : start + 2], "big")
    text = design.encode() + content[content.index(b";", start + 2, end) : end]
    return content[:start] + len(text).to_bytes(2, "big") + text + content[end:]


def _split(bit: bytes) -> tuple[bytes, list[int]]:
    """After the preamble come four texts with a letter and a length each, and the data's length."""
    end = _PREAMBLE_BYTES
    for _ in "abcd":
        end += 3 + int.from_bytes(bit[end + 1 : end + 3], "big")
    end += 5
    return bit[:end], list(struct.unpack(f">{(len(bit) - end) // 4}I", bit[end:]))


def _add_checks(words: list[int]) -> None:
    """xc7frames2bit only resets the CRC. As in Vivado's files, the chip is to check it there."""
    crc, has_frames = 0, False
    for register, start, end in _writes(words):
        if register == _CMD and words[start:end] == [_RESET_CRC]:
            if has_frames:
                words[start - 1 : end] = _WRITE_CRC, crc
            crc = 0
        else:
            crc = _extend(crc, register, words[start:end])
            has_frames |= register == _FDRI


def _writes(words: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """Each packet's register, and where its data start and end. A no-op has none."""
    at, register = words.index(_SYNC) + 1, _CRC
    while at < len(words):
        if words[at] >> 29 == 1:
            register, count = words[at] >> 13 & 0x1F, words[at] & 0x7FF
        else:  # Type 2 goes on with the register before it.
            count = words[at] & 0x7FF_FFFF
        yield register, at + 1, at + 1 + count
        at += 1 + count


def _extend(crc: int, register: int, data: Sequence[int]) -> int:
    """It takes in each word and then the register's five bits, the lowest bit first."""
    halves, address = _halves(), _shifted(register, 5)
    for word in data:
        crc ^= word
        crc = halves[crc & 0xFFFF] ^ crc >> 16
        crc = halves[crc & 0xFFFF] ^ crc >> 16
        crc = halves[(crc & 0x1F) << 11] ^ crc >> 5 ^ address
    return crc


@cache
def _halves() -> list[int]:
    return [_shifted(half, 16) for half in range(1 << 16)]


def _shifted(crc: int, bits: int) -> int:
    for _ in range(bits):
        crc = crc >> 1 ^ _CASTAGNOLI * (crc & 1)
    return crc
