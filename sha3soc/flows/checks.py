"""The known answers of the drivers' self-test, as common/sha3soc_check.h defines them."""

from dataclasses import replace
from functools import reduce

from ..common.catalogue import ALGORITHMS, CHECK_MESSAGE, Algorithm
from ..swref import Hash


def folded(digest: bytes) -> int:
    return reduce(lambda state, byte: (state ^ byte) * 0x01000193 % 2**32, digest, 0x811C9DC5)


def algorithms() -> list[Algorithm]:
    """The whole catalogue. A hash that a user has added gets its answer from its software."""
    return [
        replace(a, check=folded(Hash(a, CHECK_MESSAGE).digest())) if a.added_software else a
        for a in ALGORITHMS.values()
    ]
