"""The user's files: read in flat memory, and written whole or not at all."""

import errno
import os
import re
import shutil
import signal
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from io import BufferedReader
from pathlib import Path

from ..errors import Sha3socError
from . import progress

STDIN = "-"

_STDOUT = 1
_CHUNK_BYTES = 2**18
_MAX_HELD_BYTES = 2**28


class UnreadableError(Sha3socError):
    """One of the user's files is of no use, and the others may be."""


def open_input(name: str) -> BufferedReader:
    return open(0 if name == STDIN else name, "rb", closefd=name != STDIN)


def open_text_input(name: str) -> BufferedReader:
    """As `open_input`, for a file that is about to be read as UTF-8."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(open_input(name))
        refuse_utf16(name, file.peek(4))
        on_failure.pop_all()
    return file


def refuse_utf16(name: str | Path, start: bytes) -> None:
    """Windows PowerShell's `>` and Notepad's "Unicode" write it. `start` is 4 bytes or more."""
    if re.match(rb"\xff\xfe|\xfe\xff|([^\0]\0){2}|(\0[^\0]){2}", start):
        raise UnreadableError(f"{name}: the file is UTF-16; save it as UTF-8")


def chunks(file: BufferedReader) -> Iterator[bytes]:
    """The rest of the file, under a progress bar if there is much of it."""
    size = os.fstat(file.fileno()).st_size
    with progress.bar(str(file.name), size, shown=size > _CHUNK_BYTES) as advance:
        while chunk := _read_chunk(file):
            yield chunk
            advance(len(chunk))


def measured_chunks(file: BufferedReader) -> tuple[int, Iterator[bytes]]:
    """As `chunks`, with their size beforehand. A pipe is read into memory for that.

    So is a short file, since those of /proc and /sys do not know their sizes.
    """
    with suppress(OSError):
        start = file.tell()
        size = file.seek(0, os.SEEK_END) - start
        file.seek(start)
        if size > _CHUNK_BYTES:
            return size, chunks(file)
    held, size = [], 0
    for chunk in chunks(file):
        held.append(chunk)
        if (size := size + len(chunk)) > _MAX_HELD_BYTES:
            limit = f"over the limit of {_MAX_HELD_BYTES >> 20} MiB"
            raise OSError(errno.EFBIG, f"{limit} for a stream whose size is needed; give a file")
    return size, iter(held)


def _read_chunk(file: BufferedReader) -> bytes:
    """`file.read` would go back to sleep on a pipe, if Ctrl-C came between two of its reads."""
    chunk = b""
    while len(chunk) < _CHUNK_BYTES and (part := file.read1(_CHUNK_BYTES - len(chunk))):
        chunk += part
    return chunk


def write_whole(path: Path, text: str) -> None:
    """For the project's own files. If this fails or is interrupted, the file stays as it was."""
    replace_all({path: text.encode(errors="surrogateescape")})


def replace_all(contents: Mapping[Path, bytes | Path]) -> None:
    """Drafts every file beside its place, and only then renames them all, with signals held.

    A path stands for a copy of that file, or of that link if it points to a neighbour.
    """
    drafts: dict[Path, Path] = {}
    with ExitStack() as undo:
        for path, content in contents.items():
            try:
                if path.exists() and not is_replaceable(path):
                    _pour(path, content.read_bytes() if isinstance(content, Path) else content)
                else:
                    target = path if _is_alias(content) else Path(os.path.realpath(path))
                    drafts[_draft(target, content, undo)] = target
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(path)) from None
        held = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
        undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, held)
        for draft, target in drafts.items():
            draft.replace(target)


def is_replaceable(path: Path) -> bool:
    """A device, a pipe and the file behind standard output are written into instead."""
    return path.is_file() and not _is_stdout(path)


def _is_stdout(path: Path) -> bool:
    return os.path.samestat(path.stat(), os.fstat(_STDOUT))


def _is_alias(content: bytes | Path) -> bool:
    return isinstance(content, Path) and content.is_symlink() and len(content.readlink().parts) == 1


def _pour(path: Path, data: bytes) -> None:
    with os.fdopen(os.dup(_STDOUT), "wb") if _is_stdout(path) else path.open("wb") as stream:
        stream.write(data)


def _draft(target: Path, content: bytes | Path, undo: ExitStack) -> Path:
    for folder in reversed([folder for folder in target.parents if not folder.exists()]):
        folder.mkdir(exist_ok=True)
        undo.callback(_remove_if_empty, folder)
    draft = target.with_name(f".sha3soc-{os.urandom(8).hex()}")
    undo.callback(draft.unlink, missing_ok=True)
    if isinstance(content, Path) and _is_alias(content):
        draft.symlink_to(content.readlink())
        return draft
    mode = content.stat().st_mode | 0o200 if isinstance(content, Path) else 0o666
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode & 0o777)
    with os.fdopen(descriptor, "wb") as file:
        if target.exists():
            with suppress(PermissionError):  # Only root may give a file away.
                os.chown(draft, target.stat().st_uid, target.stat().st_gid)
            shutil.copymode(target, draft)
        file.write(content.read_bytes() if isinstance(content, Path) else content)
        file.flush()
        os.fsync(file.fileno())
    return draft


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
