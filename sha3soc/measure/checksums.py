"""The lines of checksum lists: `DIGEST  NAME`, or tagged, `ALG (NAME) = DIGEST`.

A line may hold 32 MiB of SHAKE's output, so no pattern here repeats a group or backtracks far.
"""

import base64
import re
from contextlib import suppress
from typing import NamedTuple

from ..common import catalogue
from ..common.catalogue import Algorithm, CatalogueError

_MAX_NAME = 2**14
_LEAST_UNSIZED_BYTES = 16  # What OpenSSL gives for a SHAKE whose tag names no length.

_PLAIN = re.compile(r"(?P<digest>[A-Za-z0-9+/]+={0,2})[ \t][ *]?(?P<name>.+)")
_TAGGED = re.compile(r"(?P<tag>[\w/-]{1,40})[ \t]*\((?P<name>.*)\)[ \t]*=(?P<digest>.*)")
# What tells a line that stands for a file from a title, whichever tool wrote it.
_SIGNS = (
    r"\0",
    r"^[0-9a-f]{8,}(  | \*|\t)|^[0-9a-f]{16}",
    r"(?<![0-9a-f])(?![0-9a-f]{40}\b)[0-9a-f]{32}",  # With 40 digits it is a title's commit.
    r"^(?=[a-z+/]*[0-9])[a-z0-9+/]{32}.*\s\S|^.{30,90}[a-z0-9+/]==?(  | \*|\t)",
    r"\)\s*=\s*[a-z0-9+/]{16}",
    r"[\s:-][a-z0-9+/]{32,}==?(\s|$)",
)

# A line whose name holds one of these starts with a backslash, and has them escaped.
_ESCAPES = {"\\": r"\\", "\n": r"\n", "\r": r"\r"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}


class Checksum(NamedTuple):
    algorithm: Algorithm
    name: str
    digest: bytes

    def line(self, *, tagged: bool = False, binary: bool = False, zero: bool = False) -> str:
        marker, name = ("", self.name) if zero else escape(self.name)
        end = "\0" if zero else "\n"
        if tagged:
            return f"{marker}{self.algorithm.name.upper()} ({name}) = {self.digest.hex()}{end}"
        return f"{marker}{self.digest.hex()} {'*' if binary else ' '}{name}{end}"


def escape(name: str) -> tuple[str, str]:
    """What the line must start with, and the name as it stands in the line."""
    escaped = name.translate(str.maketrans(_ESCAPES))
    return ("" if escaped == name else "\\"), escaped


def parse(line: str, untagged: Algorithm) -> Checksum | None:
    """None for a title. A line that looks like a checksum and is none raises a ValueError."""
    body = line.removeprefix("\\")
    try:
        algorithm, name, digest = _fields(body, untagged)
    except (ValueError, CatalogueError) as error:
        tagged = _TAGGED.fullmatch(body)
        if (tagged and _is_known(tagged["tag"])) or re.search("|".join(_SIGNS), body, re.I):
            raise ValueError(error) from None
        return None
    if body != line:
        name = re.sub(r"\\.?", lambda found: _UNESCAPES.get(found[0], "\0"), name)
    if "\0" in name or not 0 < len(name) < _MAX_NAME:
        raise ValueError("no file can have this name, or it is wrongly escaped")
    return Checksum(algorithm, name, digest)


def _fields(body: str, algorithm: Algorithm) -> tuple[Algorithm, str, bytes]:
    match = _TAGGED.fullmatch(body) or _PLAIN.fullmatch(body)
    if not match:
        raise ValueError("the line is neither `DIGEST  NAME` nor `ALG (NAME) = DIGEST`")
    digest = _decode(match["digest"].strip())
    if match.re is _TAGGED:
        algorithm = catalogue.find_any(match["tag"])
        unsized = catalogue.has_any_length(algorithm) and (
            algorithm.name in catalogue.ALGORITHMS or algorithm.name in catalogue.FUNCTIONS
        )
        if unsized and len(digest) >= _LEAST_UNSIZED_BYTES:
            algorithm = catalogue.find_any(f"{algorithm.name}-{8 * len(digest)}")
    if len(digest) != algorithm.digest_bytes:
        sizes = f"{8 * len(digest)} bits, but {algorithm.name} has {algorithm.digest_bits}"
        raise ValueError(f"the digest has {sizes}")
    return algorithm, match["name"], digest


def _decode(text: str) -> bytes:
    with suppress(ValueError):
        if re.fullmatch("[0-9a-fA-F]*", text):
            return bytes.fromhex(text)
        return base64.b64decode(text + "=" * (-len(text) % 4), validate=True)
    raise ValueError("the digest is not whole bytes in hex or base64")


def _is_known(tag: str) -> bool:
    with suppress(CatalogueError):
        return bool(catalogue.find_any(tag))
    return False
