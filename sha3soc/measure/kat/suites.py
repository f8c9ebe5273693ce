"""Tells each file's format from its content, and reads it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...common.catalogue import Algorithm, Function
from . import acvp, acvp_files, rfc9861
from .entries import KatFileError, read_text
from .vectors import Vector, read_messages, read_vectors


class Suite(NamedTuple):
    """A file's vectors, and an algorithm whose back end serves them all."""

    path: Path
    algorithm: Algorithm
    vectors: list[Vector]
    is_acvp: bool = False


def read_suites(
    paths: Sequence[Path], algorithm: Algorithm | None, messages_file: Path | None = None
) -> list[Suite]:
    """In the order given. A prompt and its results make one suite, in the prompt's place."""
    return list(_suites(paths, algorithm, read_messages(messages_file) if messages_file else None))


def _suites(
    paths: Sequence[Path], algorithm: Algorithm | None, messages: dict[int, bytes] | None
) -> Iterator[Suite]:
    texts = {path: read_text(path) for path in dict.fromkeys(paths)}
    sets = acvp_files.join({p: text for p, text in texts.items() if acvp_files.is_json(text)})
    for path in paths:
        text = texts[path]
        if path in sets:
            yield Suite(path, *acvp.read_vectors(sets[path], algorithm), is_acvp=True)
        elif rfc9861.is_table(text):
            yield Suite(path, *rfc9861.read_vectors(path, text, algorithm))
        elif not acvp_files.is_json(text):
            if not algorithm:
                raise KatFileError(f"{path}: this file does not name its algorithm; give -a")
            if isinstance(algorithm, Function):
                raise KatFileError(
                    f"{path}: {algorithm.name} needs ACVP's JSON or RFC 9861's table"
                )
            yield Suite(path, algorithm, read_vectors(path, algorithm, messages, text))
