"""Writes what a command makes for the user, without ever losing a file of theirs.

The cache remembers each content that we wrote and each place that we wrote to. That tells our own
output, which a rerun replaces, from a file that was edited since and from one that we never saw.
"""

import hashlib
import itertools
import os
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from ..errors import Sha3socError
from . import builds, files, paths, progress

Content = str | bytes | Path  # A path stands for a copy of that file or folder.
Inputs = Iterable[str | Path]


def check(target: Path, *, inputs: Inputs = (), force: bool = False) -> None:
    """Refuses now what `write` would refuse after a long run."""
    if target.is_dir() or not target.absolute().parent.is_dir():
        raise Sha3socError(f"{target}: the output must be a file, in a folder that exists")
    _refuse_inputs([target], inputs)
    if not force:
        _refuse_changed([target] if _is_users(target) and _was_written(target) else [])


def check_folder(folder: Path, names: Iterable[str], *, force: bool = False) -> None:
    """Refuses now what `write_folder` would refuse after a long run."""
    for path in filter(Path.exists, map(folder.joinpath, names)):
        check(path, force=True)
        _refuse_changed([path] if not force and _is_users(path) else [])


def write(target: Path, content: Content, *, inputs: Inputs = (), force: bool = False) -> None:
    """Writes the one file that the user named. One that we never saw is kept as NAME.~1~."""
    check(target, inputs=inputs, force=True)
    write_folder(target.parent, {target.name: content}, force=force, back_up=True)


def write_folder(
    folder: Path,
    contents: Mapping[str, Content],
    *,
    inputs: Inputs = (),
    force: bool = False,
    back_up: bool = False,
) -> None:
    """Writes all of `contents`, by their paths in the folder, or none. Other files there stay.

    A file in the way that we never saw may hold edits, and is refused unless `back_up` is set.
    """
    planned = dict(item for name, what in contents.items() for item in _plan(folder / name, what))
    _refuse_inputs(planned, inputs)
    users = [] if force else [path for path, new in planned.items() if _is_users(path, new)]
    _refuse_changed([path for path in users if _was_written(path) or not back_up])
    _replace(planned, kept=users)
    with suppress(OSError):  # Without these marks the files count as the user's, which is safe.
        (paths.CACHE / "written").mkdir(parents=True, exist_ok=True)
        for path in filter(files.is_replaceable, planned):
            _mark(path.read_bytes()).touch()
            _mark(b"\0" + bytes(path.resolve())).touch()


def write_copies(
    folder: Path, contents: Mapping[str, Path], *, inputs: Inputs = (), force: bool = False
) -> None:
    """As `write_folder`, for files that may be the user's own, and so never count as ours.

    Whatever differs in their way is kept as NAME.~1~.
    """
    planned = {folder / name: source for name, source in contents.items()}
    _refuse_inputs(planned, inputs)
    _replace(planned, kept=[] if force else [p for p, new in planned.items() if _loses(p, new)])


def _replace(planned: Mapping[Path, bytes | Path], kept: Iterable[Path]) -> None:
    backups = {_backup_name(path, planned): path for path in kept}
    files.replace_all({**{name: path.resolve() for name, path in backups.items()}, **planned})
    for name, path in backups.items():
        progress.note(f"Kept the earlier {path} as {name}")


def _plan(target: Path, content: Content) -> Iterator[tuple[Path, bytes | Path]]:
    if isinstance(content, Path) and content.is_dir():
        for child in sorted(content.iterdir()):
            if child.name != builds.STAMP:
                yield from _plan(target / child.name, child)
    else:
        yield (
            target,
            content.encode(errors="surrogateescape") if isinstance(content, str) else content,
        )


def _refuse_inputs(targets: Iterable[Path], inputs: Inputs) -> None:
    for target, name in itertools.product(filter(Path.is_file, targets), inputs):
        source = Path("/dev/stdin" if name == files.STDIN else name)
        if source.exists() and source.samefile(target):
            raise Sha3socError(f"{target}: the output would overwrite the input {name}")


def _refuse_changed(changed: list[Path]) -> None:
    if changed:
        names = "".join(f"\n  {path}" for path in changed)
        raise Sha3socError(
            "nothing was written, since these files may hold changes of yours; "
            f"move them away, or give --force to replace them:{names}"
        )


def _is_users(path: Path, new: bytes | Path = b"") -> bool:
    """Whether replacing the file with `new` would lose something that we did not make."""
    return _loses(path, new) and not _mark(path.read_bytes()).exists()


def _loses(path: Path, new: bytes | Path) -> bool:
    if not files.is_replaceable(path):
        return False
    return path.read_bytes() not in (b"", new.read_bytes() if isinstance(new, Path) else new)


def _was_written(path: Path) -> bool:
    return _mark(b"\0" + bytes(path.resolve())).exists()


def _mark(fact: bytes) -> Path:
    return paths.CACHE / "written" / hashlib.sha256(fact).hexdigest()


def _backup_name(path: Path, planned: Container[Path]) -> Path:
    names = (path.with_name(f"{path.name}.~{number}~") for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name) and name not in planned)
