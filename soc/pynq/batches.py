"""The arguments of `hash_many` and `hash_chains`, all checked before any message is hashed."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from ..common.catalogue import MAX_OUTPUT_BYTES, Algorithm
from . import buffers, wiped

if TYPE_CHECKING:
    from typing_extensions import Buffer

Entry = tuple[bytes | memoryview, int, int]  # A message, its output's bytes, and its repeats.
Numbers = int | Iterable[int]  # One for all entries, or one for each.

# A link of a chain ends with a counter of one byte and then a value.
LINK_BYTES, VALUE_BYTES = 64, 16
_REPEATS = range(256)


def of_messages(
    messages: Iterable[Buffer], algorithm: Algorithm, length: Numbers | None
) -> list[Entry]:
    views, usual = _views(messages, "message"), algorithm.digest_bytes
    allowed = range(1, MAX_OUTPUT_BYTES + 1) if algorithm.extendable else range(usual, usual + 1)
    sizes = _each(usual if length is None else length, len(views), "length", allowed)
    return [(view, size, 0) for view, size in zip(views, sizes, strict=True)]


def of_chains(links: Iterable[Buffer], algorithm: Algorithm, repeats: Numbers) -> list[Entry]:
    if not algorithm.extendable:
        raise ValueError(f"a chain needs a SHAKE, not {algorithm.name}")
    views = _views(links, "link")
    for index, view in enumerate(views):
        if len(view) != LINK_BYTES:
            raise ValueError(f"link {index} has {len(view)} bytes, not {LINK_BYTES}")
    counts = _each(repeats, len(views), "repeats", _REPEATS)
    return [(view, VALUE_BYTES, count) for view, count in zip(views, counts, strict=True)]


def _views(items: Iterable[Buffer], noun: str) -> list[bytes | memoryview]:
    if isinstance(items, str | bytes | bytearray | memoryview) or (
        isinstance(items, np.ndarray) and items.ndim < 2 and items.dtype != object
    ):
        raise TypeError(f"a batch is an iterable of {noun}s, not a single {type(items).__name__}")
    may_refill = not isinstance(items, Sequence | np.ndarray)  # One buffer, again and again.
    views: list[bytes | memoryview] = []
    for item in items:
        if type(item) is bytes:
            views.append(item)
            continue
        try:
            view = buffers.view_of(item)
        except (TypeError, ValueError, BufferError) as error:
            raise type(error)(f"{noun} {len(views)}: {error}") from None
        views.append(wiped.copy(view) if may_refill else view)
    return views


def _each(numbers: Numbers, count: int, name: str, allowed: range) -> list[int]:
    def checked(number: int, index: int | None = None) -> int:
        try:
            if (value := operator.index(number)) in allowed:
                return value
            kind: type[Exception] = ValueError
            fault = f"{_in_words(allowed)}, not {value}"
        except TypeError:
            kind, fault = TypeError, f"an integer, not {type(number).__name__}"
        raise kind(f"{name}{'' if index is None else [index]} must be {fault}")

    if not isinstance(numbers, Iterable):
        return [checked(numbers)] * count
    values = [checked(number, index) for index, number in enumerate(islice(numbers, count + 1))]
    if len(values) != count:
        found = "more" if len(values) > count else len(values)
        raise ValueError(f"the batch has {count} entries, but {name} has {found}")
    return values


def _in_words(allowed: range) -> str:
    return f"from {allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else str(allowed[0])
