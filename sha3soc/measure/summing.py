"""What sha256sum does, on any back end: prints files' digests, or checks lists of them."""

import errno
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..backends import Backend, Connect, Element, Message, session_of
from ..common.catalogue import MAX_OUTPUT_BYTES, Algorithm, CatalogueError, Function
from ..common.parameters import ParameterError, Parameters
from ..errors import CheckError, Sha3socError
from ..toolchain import files, progress
from . import checksums

_MAX_LINE = 2 * MAX_OUTPUT_BYTES + 2**16
_BOM = "\ufeff"
_LEAST_TAGGED_MAC_BYTES = 16  # Whoever can edit a list could guess a shorter one.

# What can become of a line in a list. The first three are printed.
_OK, _WRONG, _UNREADABLE = "OK", "FAILED", "FAILED open or read"
_TITLE, _UNCHECKED, _MISSING, _MISUSED = "title", "unchecked", "missing", "misused"
_WARNINGS = {
    _TITLE: ("line is", "lines are", "improperly formatted"),
    _UNCHECKED: ("checksum", "checksums", "could NOT be checked"),
    _MISUSED: ("checksum does", "checksums do", "NOT suit the options"),
    _UNREADABLE: ("listed file", "listed files", "could not be read"),
    _WRONG: ("computed checksum", "computed checksums", "did NOT match"),
}


class Rules(NamedTuple):
    """sha256sum's options for checking. `voice` is the last of --status, --quiet and --warn."""

    voice: str | None
    strict: bool
    ignore_missing: bool


def misuse(error: ParameterError) -> str:
    """The error, in terms of the command's options."""
    option = "key-file" if error.parameter == "key" else error.parameter.replace("_", "-")
    return f"--{option} {error.complaint}"


def print_digests(
    names: Iterable[str],
    algorithm: Algorithm,
    parameters: Parameters,
    connect: Connect,
    **style: bool,
) -> int:
    """Returns the exit status. `style` is that of `Checksum.line`."""
    status = 0
    with _Hasher(connect, parameters) as hasher:
        for name in names:
            if isinstance(digest := hasher.digest(algorithm, name), OSError):
                status = _report(name, digest)
            else:
                print(checksums.Checksum(algorithm, name, digest).line(**style), end="", flush=True)
    return status


def check_lists(
    names: Iterable[str],
    untagged: Algorithm,
    parameters: Parameters,
    connect: Connect,
    rules: Rules,
) -> int:
    """Returns the exit status, which is 0 only if no line that stands for a file was passed by."""
    status = 0
    with _Hasher(connect, parameters) as hasher:
        for name in names:
            outcomes: Counter[str] = Counter()
            try:
                for number, line in _lines(name):
                    outcomes[_check(line, name, number, untagged, hasher, rules)] += 1
                status = max(status, _sum_up(name, outcomes, rules))
            except files.UnreadableError as error:
                progress.complain(error)
                status = error.exit_status
    return status


class _Hasher(ExitStack):
    """Starts a back end when an algorithm is first needed, and keeps it for all later files."""

    def __init__(self, connect: Connect, parameters: Parameters) -> None:
        super().__init__()
        self._connect = connect
        self._parameters = parameters
        self._backends: dict[int, Backend] = {}

    def digest(self, algorithm: Algorithm, name: str) -> bytes | OSError:
        """The file's own error is returned, to tell it from any that the back end raises."""
        self._parameters.check(algorithm)
        function = algorithm if isinstance(algorithm, Function) else None
        message = Message(
            (), algorithm.digest_bytes, function=function, parameters=self._parameters
        )
        failures: list[OSError] = []
        with ExitStack() as stack:
            try:
                file = stack.enter_context(files.open_input(name))
                if function and function.construction == "tuplehash":
                    size, chunks = files.measured_chunks(file)
                    chunks = _of_size(size, _until_failure(chunks, failures), failures)
                    message = replace(message, elements=[Element(8 * size, chunks)])
                else:
                    message = replace(message, chunks=_until_failure(files.chunks(file), failures))
            except OSError as error:
                return error
            if (session := session_of(algorithm)) not in self._backends:
                self._backends[session] = self.enter_context(self._connect(algorithm))
            digest = self._backends[session].digest(message)
        return failures[0] if failures else digest


def _until_failure(chunks: Iterator[bytes], failures: list[OSError]) -> Iterator[bytes]:
    """A failed read ends the message in good order, which leaves the core ready for the next."""
    try:
        yield from chunks
    except OSError as error:
        failures.append(error)


def _of_size(size: int, chunks: Iterator[bytes], failures: list[OSError]) -> Iterator[bytes]:
    """So does a file that grows or shrinks after its size has been hashed."""
    for chunk in chunks:
        yield chunk[:size]
        if (size := size - len(chunk)) < 0:
            break
    if size:
        failures.append(OSError(errno.EIO, "the file changed its size while it was read"))
    for left in range(size, 0, -(2**16)):
        yield bytes(min(left, 2**16))


def _report(name: str, error: OSError) -> int:
    progress.complain(f"{name}: {error.strerror}")
    return Sha3socError.exit_status


def _lines(name: str) -> Iterator[tuple[int, str]]:
    """The numbered lines of a list, without blank ones and comments."""
    try:
        with io.TextIOWrapper(files.open_text_input(name), "utf-8", "surrogateescape") as text:
            for number, line in enumerate(iter(lambda: text.readline(_MAX_LINE), ""), start=1):
                if len(line) == _MAX_LINE:  # It may never end, so neither can the next be found.
                    kind = files.UnreadableError if "\0" in line else CheckError
                    raise kind(f"{name}: line {number} is too long for a list of checksums")
                # A mark after a comment starts a list that was joined to one with no last newline.
                content = line.removesuffix("\n").lstrip().lstrip(_BOM).lstrip()
                while content.startswith("#"):
                    content = content.partition(_BOM)[2]
                if content:
                    yield number, content
    except OSError as error:
        raise files.UnreadableError(f"{name}: {error.strerror}") from None


def _check(
    line: str, source: str, number: int, untagged: Algorithm, hasher: _Hasher, rules: Rules
) -> str:
    try:
        checksum = checksums.parse(line, untagged)
        if checksum and checksum.name == source == files.STDIN:
            raise ValueError("standard input is the list itself")
        if checksum:
            _refuse_short_mac(checksum.algorithm, untagged)
        digest = hasher.digest(checksum.algorithm, checksum.name) if checksum else None
        if checksum and isinstance(digest, FileNotFoundError):
            _refuse_stray_characters(checksum.name)
    except ParameterError as error:  # A line that takes no key must not pass for one that does.
        progress.complain(f"{source}: line {number}: not checked: {misuse(error)}")
        return _MISUSED
    except (ValueError, CatalogueError) as error:  # The second if the back end has no such core.
        if rules.voice != "status":
            progress.complain(f"{source}: line {number}: not checked: {error}")
        return _UNCHECKED
    if not checksum:
        if rules.voice == "warn":
            progress.complain(f"{source}: {number}: improperly formatted checksum line")
        return _TITLE
    if isinstance(digest, FileNotFoundError) and rules.ignore_missing:
        return _MISSING
    outcome = _OK if digest == checksum.digest else _WRONG
    if isinstance(digest, OSError):
        _report(checksum.name, digest)
        outcome = _UNREADABLE
    if rules.voice != "status" and (outcome != _OK or rules.voice != "quiet"):
        print("".join(checksums.escape(checksum.name)), outcome, sep=": ", flush=True)
    return outcome


def _refuse_short_mac(algorithm: Algorithm, named: Algorithm) -> None:
    is_mac = isinstance(algorithm, Function) and "key" in algorithm.takes
    if is_mac and algorithm.digest_bytes < _LEAST_TAGGED_MAC_BYTES and algorithm != named:
        raise ValueError(f"a MAC this short is checked only with -a {algorithm.name}")


def _refuse_stray_characters(name: str) -> None:
    """The file may well be there, so --ignore-missing must not pass it by."""
    meant = name.partition(_BOM)[0].strip()
    if meant != name and Path(meant).is_file():
        raise ValueError(f"there is a file {meant!r}, but the line names {name!r}")


def _sum_up(name: str, outcomes: Counter[str], rules: Rules) -> int:
    if outcomes.total() == outcomes[_TITLE]:
        raise files.UnreadableError(f"{name}: no properly formatted checksum lines found")
    if rules.voice != "status":
        for outcome, (one, many, verdict) in _WARNINGS.items():
            if count := outcomes[outcome]:
                progress.complain(f"WARNING: {count} {one if count == 1 else many} {verdict}")
        if rules.ignore_missing and not outcomes[_OK]:
            progress.complain(f"{name}: no file was verified")
    if outcomes[_MISUSED]:
        return Sha3socError.exit_status
    harmless = {_OK, _MISSING} if rules.strict else {_OK, _MISSING, _TITLE}
    return 0 if outcomes[_OK] and outcomes.keys() <= harmless else 1
