"""The options of `sum` that give a derived function its parameters."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ..common.catalogue import Algorithm
from ..common.parameters import BLOCK_SIZES, DOMAINS, MAX_STRING_BYTES, ParameterError, Parameters
from ..errors import Sha3socError
from ..measure.summing import misuse
from ..toolchain import files
from .options import add, number


def configure(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("for cSHAKE, KMAC and the other derived functions")
    add(group, "--key-file FILE", "KMAC's key: exactly the bytes of this file", type=Path)
    add(group, "--custom TEXT", "the customisation string, as UTF-8", type=_utf8)
    add(group, "--domain HEX", "TurboSHAKE's domain byte (default: 1F)", type=_domain)
    sizes = number(BLOCK_SIZES[0], BLOCK_SIZES[-1], "number of bytes")
    add(group, "--block-size BYTES", "ParallelHash's block size (default: 8192)", type=sizes)


@contextmanager
def given(arguments: Namespace, algorithm: Algorithm | None) -> Iterator[Parameters]:
    """They must suit the algorithm, if that is known yet. The key is wiped afterwards."""
    parameters = Parameters(
        key=b"" if arguments.key_file else None,
        custom=arguments.custom,
        domain=arguments.domain,
        block_size=arguments.block_size,
    )
    try:
        if algorithm:
            parameters.check(algorithm)
    except ParameterError as error:
        raise Sha3socError(misuse(error)) from None
    if not arguments.key_file:
        yield parameters
        return
    key = memoryview(bytearray(MAX_STRING_BYTES + 1))
    try:
        size = _read_key(arguments.key_file, key, arguments.files)
        yield parameters._replace(key=key[:size])
    finally:
        key[:] = bytes(len(key))


def _read_key(path: Path, key: memoryview, inputs: Sequence[str]) -> int:
    """Unbuffered, to leave no copy. No error has the name, which may be the key by mistake."""
    size = 0
    try:
        with path.open("rb", buffering=0) as file:
            if not file.seekable() and any(_is_same(file.fileno(), name) for name in inputs):
                raise Sha3socError("--key-file: one pipe cannot give the data and the key")
            while size < len(key) and (count := file.readinto(key[size:])):
                size += count
    except OSError as error:
        raise Sha3socError(f"--key-file: {error.strerror}") from None
    if size > MAX_STRING_BYTES:
        raise Sha3socError(f"--key-file: the key is over the limit of {MAX_STRING_BYTES >> 10} KiB")
    return size


def _is_same(descriptor: int, name: str) -> bool:
    with suppress(OSError):  # A file that is missing is named when its turn comes.
        other = os.fstat(0) if name == files.STDIN else Path(name).stat()
        return os.path.samestat(os.fstat(descriptor), other)
    return False


def _utf8(text: str) -> bytes:
    try:
        return text.encode(errors="surrogateescape").decode().encode()
    except UnicodeError:
        raise ArgumentTypeError("the text is not valid UTF-8") from None


def _domain(text: str) -> int:
    if not re.fullmatch("(0x)?[0-9a-f]{1,2}", text, re.I) or int(text, 16) not in DOMAINS:
        raise ArgumentTypeError(f"{text!r} is not a byte from 01 to 7F in hex")
    return int(text, 16)
