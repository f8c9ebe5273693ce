"""The catalogue's names, and hashlib's for the algorithms that it has."""

import re
from collections.abc import Callable

from ..common.catalogue import Algorithm, CatalogueError, find

_SPELLINGS = {r"sha3-(\d+)": r"sha3_\1", r"shake(\d+)": r"shake_\1", r"sha2-(\d+)": r"sha\1"}


def hashlib_name(name: str) -> str:
    for ours, theirs in _SPELLINGS.items():
        if match := re.fullmatch(ours, name):
            return match.expand(theirs)
    return name


def algorithm_named(name: str, look_up: Callable[[str], Algorithm] = find) -> Algorithm:
    """In either spelling, and any letter case. Raises what `hashlib.new` would."""
    if not isinstance(name, str):
        raise TypeError("name must be a string")
    try:
        return look_up(name)
    except CatalogueError as error:
        raise ValueError(error) from None
