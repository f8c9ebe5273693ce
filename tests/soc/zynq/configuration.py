"""Reads a .bit back: its packets by UG470, and its features with Project X-Ray's `bitread`.

It shares no code with the product's way there.
"""

import json
import re
import struct
from collections import defaultdict
from functools import cache

from sha3soc.flows.bitstream.frames import database
from sha3soc.toolchain import process, tools

CRC, FAR, FDRI, CMD, IDCODE = 0, 1, 2, 4, 12
WCFG, START, RCRC, DESYNC = 1, 5, 7, 13


def writes(bit):
    """(register, words) for each packet that writes."""
    body = bit[bit.index(bytes.fromhex("aa995566")) + 4 :]
    words, at = struct.unpack(f">{len(body) // 4}I", body), 0
    while at < len(words):
        header = words[at]
        assert header >> 29 in (1, 2)
        if header >> 29 == 1:
            register = header >> 13 & 0x3FFF
        count = header % 2 ** (11 if header >> 29 == 1 else 27)
        if count:
            assert header >> 27 & 3 == 2
            yield register, words[at + 1 : at + 1 + count]
        at += 1 + count


def crc_after(crc, register, words):
    """CRC-32C over 37 bits a word. Each step is linear, so it is tabulated a byte at a time."""
    low, second, third, high = (_crc_table(8 * byte) for byte in range(4))
    address = _crc_step(register << 32)
    for word in words:
        x = crc ^ word
        crc = low[x & 255] ^ second[x >> 8 & 255] ^ third[x >> 16 & 255] ^ high[x >> 24] ^ address
    return crc


@cache
def _crc_table(shift):
    return [_crc_step(byte << shift) for byte in range(256)]


def _crc_step(value):
    crc = 0
    for index in range(37):
        crc = crc >> 1 ^ (0x82F63B78 if (crc ^ value >> index) & 1 else 0)
    return crc


def frame_addresses(part):
    """In the order in which the chip counts, with None for the two frames that pad each row."""
    halves = json.loads((database() / part / "part.json").read_text())["global_clock_regions"]
    for block, bus in enumerate(["CLB_IO_CLK", "BLOCK_RAM"]):
        for bottom, half in enumerate(["top", "bottom"]):
            for row in range(len(rows := halves[half]["rows"])):
                columns = rows[str(row)]["configuration_buses"][bus]["configuration_columns"]
                for column in range(len(columns)):
                    for minor in range(columns[str(column)]["frame_count"]):
                        yield block << 23 | bottom << 22 | row << 17 | column << 7 | minor
                yield from (None, None)


def set_bits(bit, part, folder):
    """(frame, word, bit) of each, but for the frames' ECC."""
    process.run(
        *tools.XRAY.command("bitread"),
        *(f"--part_file={database() / part / 'part.yaml'}", "-y", "-z", "-o", folder / "bits", bit),
    )
    found = re.findall(r"bit_(\w+)_(\d+)_(\d+)", (folder / "bits").read_text())
    return {(int(frame, 16), int(word), int(index)) for frame, word, index in found}


@cache
def grid():
    return json.loads((database() / "xc7z020/tilegrid.json").read_text())


def table(name):
    """The rows of one of the database's files, without their kind of tile."""
    path = database() / f"{name.lower()}.db"
    rows = map(str.split, path.read_text().splitlines() if path.exists() else [])
    return {re.sub(r"\[0*(\d+)]", r"[\1]", row[0].partition(".")[2]): row[1:] for row in rows}


@cache
def _patterns(kind, bus):
    """The features that set a bit, each under the first of those."""
    patterns = defaultdict(list)
    for name, bits in table(f"segbits_{kind}" + ".block_ram" * (bus == "BLOCK_RAM")).items():
        ones, zeros = (
            {tuple(map(int, b.lstrip("!").split("_"))) for b in bits if (b[0] == "!") == clear}
            for clear in (False, True)
        )
        if ones:
            patterns[min(ones)].append((name, ones, zeros))
    return patterns


@cache
def _setting(kind):
    found = (_patterns(kind, bus).values() for bus in ("CLB_IO_CLK", "BLOCK_RAM"))
    return {name for lists in found for each in lists for name, _, _ in each}


def decode(bits):
    """Every feature that they spell. Each bit must belong to one."""
    by_word, features, explained = defaultdict(lambda: defaultdict(list)), set(), set()
    for frame, word, index in bits:
        by_word[frame & ~0x7F][word].append((frame, index))
    for place, tile in grid().items():
        for bus, block in tile["bits"].items():
            base, alias = int(block["baseaddr"], 16), block.get("alias", {})
            origin = block["offset"] - alias.get("start_offset", 0)
            own = {
                (frame - base, 32 * (word - origin) + index): (frame, word, index)
                for word in range(block["offset"], block["offset"] + block["words"])
                for frame, index in by_word[base & ~0x7F][word]
            }
            patterns = _patterns(alias.get("type", tile["type"]), bus) if own else {}
            for name, ones, zeros in (each for bit in own for each in patterns.get(bit, ())):
                if ones <= own.keys() and own.keys().isdisjoint(zeros):
                    features.add(f"{place}.{name}")
                    explained.update(map(own.get, ones))
    assert explained == bits
    return features


def setting_a_bit(fasm):
    """Those of its features, with a vector's bits one by one."""
    features = set()
    for line in filter(None, (line.partition("#")[0].strip() for line in fasm)):
        if vector := re.fullmatch(r"(.*)\[\d+:0] = \d+'b([01]+)", line):
            ones = (index for index, digit in enumerate(vector[2][::-1]) if digit == "1")
            features.update(f"{vector[1]}[{index}]" for index in ones)
        else:
            place, _, name = line.partition(".")
            if name in _setting(grid()[place]["type"].removesuffix("_SING")):
                features.add(line)
    return features
