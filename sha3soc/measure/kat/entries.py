"""The syntax that the formats before ACVP share: `Key = value` lines, grouped into entries."""

import io
import lzma
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ...errors import Sha3socError
from ...toolchain import files

MAX_FILE_CHARACTERS = 2**26

_ANSWER_KEYS = ("md", "output", "squeezed")
_KEYS = (*_ANSWER_KEYS, "count", "j", "len", "msg", "outputlen", "repeat", "seed", "text")


class KatFileError(Sha3socError):
    """A file that is malformed, holds no vectors, or is for another algorithm."""


class _Field(NamedTuple):
    key: str  # As the file spells it.
    value: str
    line: int


@dataclass
class Entry:
    """The lines up to an answer, and the `[Key = value]` headers in force. Keys ignore case."""

    path: Path
    headers: dict[str, _Field]
    fields: dict[str, _Field] = field(default_factory=dict)

    @property
    def keys(self) -> list[str]:
        """Its own keys in lower case, in the file's order. The last is the answer's."""
        return list(self.fields)

    @property
    def line(self) -> int:
        """The line of its answer."""
        return self.fields[self.keys[-1]].line

    def __contains__(self, key: str) -> bool:
        return key.lower() in self.fields or key.lower() in self.headers

    def text(self, key: str) -> str:
        return self._field(key).value

    def number(self, key: str) -> int:
        if not re.fullmatch(r"[0-9]{1,20}", self.text(key)):
            raise self.error(key, "is not a whole number")
        return int(self.text(key))

    def hex(self, key: str) -> bytes:
        try:
            return bytes.fromhex(self.text(key))
        except ValueError:
            raise self.error(key, "is not whole bytes in hex") from None

    def error(self, key: str, complaint: str) -> KatFileError:
        found = self._field(key)
        return KatFileError(f"{self.path}:{found.line}: {found.key} {complaint}")

    def _field(self, key: str) -> _Field:
        if key not in self:
            raise KatFileError(f"{self.path}:{self.line}: the entry that ends here has no {key}")
        return self.fields.get(key.lower()) or self.headers[key.lower()]


def read_entries(path: Path, text: str | None = None) -> Iterator[Entry]:
    """Text before the first field is a title. After it, a line that makes no sense is an error."""
    headers: dict[str, _Field] = {}
    entry = Entry(path, headers)
    in_title = True
    lines = (read_text(path) if text is None else text).split("\n")
    for number, raw_line in enumerate(lines, start=1):
        line = raw_line.partition("#")[0].strip()
        if not line:
            continue
        key, _, value = (part.strip() for part in line.strip("[]").partition("="))
        name = key.lower()
        if line.startswith("["):
            headers = entry.headers = {**headers, name: _Field(key, value, number)}
        elif name in _KEYS and "=" in line:
            in_title = False
            if name in entry.fields:
                raise _unanswered(entry)
            entry.fields[name] = _Field(key, value, number)
            if name in _ANSWER_KEYS:
                yield entry
                entry = Entry(path, headers)
        elif not in_title:
            raise KatFileError(f"{path}:{number}: not a field of a test vector: {line[:40]!r}")
    if entry.fields:
        raise _unanswered(entry)


def _unanswered(entry: Entry) -> KatFileError:
    return entry.error(entry.keys[0], "begins an entry that has no MD or Output")


def read_text(path: Path) -> str:
    opener = lzma.open if path.suffix.lower() == ".xz" else open
    try:
        with opener(path, "rb") as file:
            files.refuse_utf16(path, file.peek(4))
            # Comments come in any encoding; everything that counts is ASCII.
            text = io.TextIOWrapper(file, "utf-8", "replace").read(MAX_FILE_CHARACTERS + 1)
    except (lzma.LZMAError, EOFError) as error:
        raise KatFileError(f"{path}: damaged .xz file: {error}") from None
    if len(text) > MAX_FILE_CHARACTERS:
        raise KatFileError(f"{path}: larger than the limit of {MAX_FILE_CHARACTERS >> 20} MiB")
    return text.replace("\ufeff", "")  # Files that were joined have a byte-order mark each.
