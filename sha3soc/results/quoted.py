"""What others have published, for our results to stand beside."""

import csv
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from .records import Grade


class PaperCore(NamedTuple):
    """From tables 3 and 4 of Kaps et al. (Indocrypt 2011). The catalogue has their cycles."""

    area: int  # Slices, beside one block RAM; on a Cyclone II, logic elements.
    period_ns: float  # After routing, by the vendor's tools.
    long_mbit_per_s: float
    short_mbit_per_s: float  # For one block.


def _paper_core(row: Mapping[str, str], device: str) -> PaperCore:
    area, *figures = (row[f"{device} {field}"] for field in PaperCore._fields)
    return PaperCore(int(area), *map(float, figures))


# By algorithm and device. The paper left SIMD out, and has one form of Skein.
KAPS = {
    row["hash"]: {d: _paper_core(row, d) for d in ("spartan3", "spartan6", "virtex5", "cyclone2")}
    for row in csv.DictReader(Path(__file__).with_name("kaps.csv").read_text().splitlines())
}

# NIST's groups for long messages on an ARM with NEON.
NIST_GRADES: Mapping[str, Grade] = {
    **dict.fromkeys(("blake-256", "blake-512", "skein-256", "skein-512", "sha2-256"), "high"),
    **dict.fromkeys(("jh-256", "jh-512", "keccak-256"), "medium"),
    **dict.fromkeys(("groestl-256", "groestl-512", "keccak-512", "sha2-512"), "low"),
}

HANSER_SOURCE = (
    'Christian Hanser, "Performance of the SHA-3 Candidates in Java" (2012), table 2: '
    "64-bit OpenJDK 6 on a Core i5-2540M"
)
# Cycles a byte by the digest's bits and the family, fastest first.
HANSER = {
    256: {"skein": 17.2, "keccak": 21.7, "sha2": 29.6, "groestl": 44.4, "blake": 48.7, "jh": 85.0},
    512: {"skein": 17.2, "sha2": 19.0, "blake": 25.3, "keccak": 40.0, "groestl": 57.7, "jh": 85.0},
}

KNUTSEN_SOURCE = (
    'Mats Knutsen and Kim-André Martinsen, "Java Implementation and Performance Analysis of 14 '
    'SHA-3 Hash Functions on a Constrained Device" (2010), table 5.4: the Squawk VM on an ARM920T'
)
KNUTSEN_BYTES = 4096
# Median cycles a byte at that length, fastest first. They have no figure for Hamsi.
KNUTSEN = {
    "bmw-256": 7245,
    "shabal-256": 9295,
    "shavite3-256": 14704,
    "blake-256": 16049,
    "skein-256": 16400,
    "luffa-256": 47045,
    "keccak-256": 74633,
    "simd-256": 153402,
    "cubehash-256": 166768,
    "fugue-256": 213019,
    "echo-256": 261186,
    "groestl-256": 346572,
    "jh-256": 676689,
}
