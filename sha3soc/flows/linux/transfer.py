"""The user's files, on their way to the board with --put and back from it with --get."""

import os
import posixpath
import re
import shlex
import tarfile
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from ...errors import Sha3socError
from ...toolchain import outputs, progress
from ..board import BoardError
from .image import HOME, Image

Capture = Callable[[str], tuple[int, bytes]]  # Runs a command, and gives its status and its output.


@dataclass(frozen=True)
class Copy:
    """A place that ends with a slash is a folder, which takes the copy under the source's name."""

    host: str
    guest: str

    @classmethod
    def parse(cls, text: str, *, to_guest: bool) -> "Copy":
        """Of several colons, the one before `/`, `./` or `~/` divides. `\\:` never does."""
        colons = [found.start() for found in re.finditer(r"(?<!\\):", text)]
        if len(colons) > 1:
            colons = [at for at in colons if re.match(r":(\.\.?|~)?/", text[at:])]
        if len(colons) != 1 or colons[0] in (0, len(text) - 1):
            form = "HOST:GUEST" if to_guest else "GUEST:HOST"
            raise Sha3socError(f"{text!r} is not {form}; write a colon inside a name as \\:")
        sides = [side.replace("\\:", ":") for side in (text[: colons[0]], text[colons[0] + 1 :])]
        host, guest = sides if to_guest else reversed(sides)
        if host.startswith("~/"):  # No shell expands it after a colon.
            host = f"{Path.home()}{host[1:]}"
        return cls(host, posixpath.join(HOME, guest.removeprefix("~/")))


def put(copy: Copy, image: Image) -> None:
    source, place = Path(copy.host), copy.guest
    if place.endswith("/") or (image.is_folder(place) and not source.is_dir()):
        place = posixpath.join(place, source.name)
    image.add(source, place)


@dataclass(frozen=True)
class Gets:
    """What to bring back. It is written by the rules for any output, so no file is lost."""

    copies: Sequence[Copy] = ()
    inputs: Sequence[str] = ()
    force: bool = False

    def check(self) -> None:
        """Refuses before the boot what can be known by then."""
        for copy in self.copies:
            if not (target := Path(copy.host)).is_dir():
                outputs.check(target, inputs=self.inputs, force=self.force)
            folder = target if target.is_dir() else target.parent
            if not (os.access(folder, os.W_OK) or target.is_char_device() or target.is_fifo()):
                raise Sha3socError(f"{copy.host}: you may not write to the folder {folder}")

    def fetch(self, capture: Capture) -> int:
        """Brings all that it can. The status is 0 if that was all."""
        status = 0
        for copy in self.copies:
            try:
                with tempfile.TemporaryDirectory() as scratch:
                    self._fetch(copy, capture, Path(scratch))
            except BoardError:
                raise
            except (Sha3socError, OSError, tarfile.TarError) as error:
                progress.complain(f"--get {copy.guest}: {error}")
                status = Sha3socError.exit_status
        return status

    def _fetch(self, copy: Copy, capture: Capture, scratch: Path) -> None:
        quoted, target = shlex.quote(copy.guest), Path(copy.host)
        missing, description = capture(f"busybox stat -L -c '%a %F' {quoted}")
        if missing:
            raise Sha3socError("the board has no such file")
        mode, _, kind = description.decode().strip().partition(" ")
        is_folder = kind == "directory"
        if not (is_folder or kind.startswith("regular")):
            raise Sha3socError(f"it is a {kind}, and neither a file nor a folder")
        if copy.host.endswith("/") or (target.is_dir() and not is_folder):
            name = posixpath.basename(posixpath.normpath(copy.guest))
            target = _inside(target, name)
        # `cat`, since the files of /proc and /sys do not know their sizes.
        failed, data = capture(
            f"busybox tar -cf - -C {quoted} ." if is_folder else f"busybox cat {quoted}"
        )
        if failed:
            raise Sha3socError("the board could not read it")
        if is_folder:
            self._write_folder(data, target, scratch)
        else:
            draft = _draft(scratch / "file", data, int(mode, 8))
            self._write(target.parent, {target.name: draft})

    def _write_folder(self, archive: bytes, target: Path, scratch: Path) -> None:
        folders, drafts = [target], {}
        with tarfile.open(fileobj=BytesIO(archive), mode="r:") as members:
            for number, member in enumerate(members):
                if member.isdir():
                    folders.append(_inside(target, member.name))
                elif (member.isfile() or member.islnk()) and (file := members.extractfile(member)):
                    _inside(target, member.name)
                    drafts[member.name] = _draft(scratch / str(number), file.read(), member.mode)
                else:
                    progress.note(f"Left out {target / member.name}, a link or a special file")
        for folder in folders:
            if folder.exists() and not folder.is_dir():
                raise Sha3socError(f"{folder} is a file here, and a folder on the board")
        self._write(target, drafts)
        for folder in folders:
            folder.mkdir(parents=True, exist_ok=True)

    def _write(self, folder: Path, drafts: dict[str, Path]) -> None:
        outputs.write_folder(folder, drafts, inputs=self.inputs, force=self.force, back_up=True)


NO_GETS = Gets()


def _inside(folder: Path, name: str) -> Path:
    """Neither the board's names nor a link that lies in the folder may lead out of it."""
    if not Path(os.path.realpath(folder / name)).is_relative_to(os.path.realpath(folder)):
        raise Sha3socError(f"{folder / name} leads out of {folder}, so nothing was written")
    return folder / name


def _draft(path: Path, data: bytes, mode: int) -> Path:
    path.write_bytes(data)
    path.chmod(mode & 0o777 | 0o600)
    return path
