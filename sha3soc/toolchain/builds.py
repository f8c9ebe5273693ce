"""Builds keyed by content, safe to interrupt or to run twice at once."""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from threading import Event

from . import paths, progress

STAMP = ".complete"

_QUIET_SECONDS = 10  # Of waiting for another run, before that is said.


def cached(
    name: str,
    inputs: Iterable[object],
    make: Callable[[Path], object],
    title: str,
    *,
    parent: Path | None = None,
    given_up: Event | None = None,
) -> Path:
    """The folder that `make` fills for these inputs, built now unless it was before.

    A `Path` among the inputs stands for its content, a folder's included, and anything else for
    its `repr`. List the tools, and the module that holds the recipe, beside the sources.
    `parent` is for what is too costly to lose with the other builds, or to read whole at each use.
    `given_up` ends a wait for another run, in a thread that Ctrl-C does not reach.
    """

    def announced(folder: Path) -> None:
        with progress.step(title):
            make(folder)

    folder = (parent or paths.BUILD) / f"{name}-{key(inputs)}"
    return fill_once(folder, announced, sealed=not parent, given_up=given_up)


def key(inputs: Iterable[object]) -> str:
    """Stands for inputs such as `cached` takes."""
    digest = hashlib.sha256()
    for item in inputs:
        for part in _content(item) if isinstance(item, Path) else [repr(item).encode()]:
            digest.update(hashlib.sha256(part).digest())
    return digest.hexdigest()[:16]


def fill_once(
    folder: Path,
    fill: Callable[[Path], object],
    *,
    sealed: bool = True,
    given_up: Event | None = None,
) -> Path:
    """Has `fill` make the folder's content, from empty, unless an earlier call ran to its end.

    The folder is filled in place and then stamped, not renamed into place, because conda
    environments and generated scripts hold their own path. A `sealed` folder has its files'
    digests noted beside it, and is filled again if one of them is found changed or missing.
    """
    if is_complete(folder):
        return folder

    folder.parent.mkdir(parents=True, exist_ok=True)
    with _locked(folder, given_up):
        if not is_complete(folder):
            if folder.is_dir():
                shutil.rmtree(folder)
            folder.unlink(missing_ok=True)
            folder.mkdir()
            fill(folder)
            if sealed:
                made = [str(p.relative_to(folder)) for p in folder.rglob("*") if p.is_file()]
                _seal(folder).write_text(json.dumps({name: key([folder / name]) for name in made}))
            (folder / STAMP).touch()
    return folder


def is_complete(folder: Path) -> bool:
    if not (stamped := (folder / STAMP).exists()) or not _seal(folder).exists():
        return stamped
    try:
        digests = json.loads(_seal(folder).read_bytes())
        return all(key([folder / name]) == digest for name, digest in digests.items())
    except (OSError, ValueError, AttributeError):
        return False


@contextmanager
def _locked(folder: Path, given_up: Event | None) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(folder.with_name(f"{folder.name}.lock"))
    for seconds in count(1):
        try:
            lock.acquire(timeout=1)
            break
        except Timeout:
            if given_up and given_up.is_set():
                raise KeyboardInterrupt from None
            if seconds == _QUIET_SECONDS:
                progress.note(f"Waiting for another run, which is making {folder}...")
    try:
        yield
    finally:
        lock.release()


def _seal(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}.seal")


def _content(path: Path) -> Iterator[bytes]:
    if not path.is_dir():
        yield path.read_bytes()
        return
    for child in sorted(path.iterdir()):
        if child.name != "__pycache__":
            yield child.name.encode()
            yield from _content(child)
