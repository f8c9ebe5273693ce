"""The files that the board gets beyond its initramfs, and the pieces in which they travel.

The kernel would hold an initramfs twice while it unpacks it, so a large one would not fit. These go
through the mailbox to linux-driver/board/unpack.c instead.
"""

import io
import os
import posixpath
import stat
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...errors import Sha3socError

MOST_BYTES = 384 << 20  # Leaves some 45 MiB for programs to run in.
HOME = "/root"
FOLDERS = {
    **dict.fromkeys(("/dev", "/etc", "/proc", HOME, "/run", "/sys", "/var"), 0o755),
    **dict.fromkeys(("/usr", "/usr/bin", "/usr/lib", "/usr/sbin"), 0o755),
    **dict.fromkeys(("/tmp", "/var/tmp"), 0o1777),
}
MERGED = ("bin", "lib", "sbin")  # Links into /usr, as on Debian.

_MOUNTED = ("dev", "proc", "sys")
_PAGE_BYTES = 4096
_INODE_BYTES = 1024
_MOST_LINKS = 40
_MOST_NAME_BYTES, _MOST_PATH_BYTES = 255, 4095
_RECORD = struct.Struct("<5I")  # As in unpack.c.
_MORE, _END = 1, 2  # In place of a mode.
_SEED_BYTES = 32


@dataclass(frozen=True)
class _Entry:
    mode: int
    content: Path | bytes = b""  # A link's is its target.
    size: int = 0
    time: int = 0


class Image:
    """A later file takes the place of an earlier one. Paths follow the links that are in it."""

    def __init__(self) -> None:
        self._entries = {path: _Entry(stat.S_IFDIR | mode) for path, mode in FOLDERS.items()}
        self._entries |= {f"/{n}": _Entry(stat.S_IFLNK, f"usr/{n}".encode()) for n in MERGED}
        self._initramfs = set(self._entries)
        self._bytes = 0

    def __bool__(self) -> bool:
        return len(self._entries) > len(self._initramfs)

    def has(self, path: str) -> bool:
        return self._resolved(path) in self._entries

    def is_folder(self, path: str) -> bool:
        place = self._resolved(path)
        return place == "/" or (place in self._entries and stat.S_ISDIR(self._entries[place].mode))

    def add(self, source: Path, path: str, mode: int | None = None) -> None:
        """A file, or a folder with all that is in it. Links inside a folder stay links."""
        self._add(source, source.stat(), path, mode)

    def add_text(self, path: str, text: str) -> None:
        self._place(path, _Entry(stat.S_IFREG | 0o644, text.encode(), len(text)))

    def add_link(self, path: str, target: str) -> None:
        self._place(path, _Entry(stat.S_IFLNK, os.fsencode(target)))

    def pieces(self, most_bytes: int) -> Iterator[bytes]:
        """Each ends with a record that says whether more follow. A file may span several."""
        piece = bytearray()
        for record in self._records(most_bytes // 8):
            if len(piece) + len(record) + len(_record(_MORE)) > most_bytes:
                yield bytes(piece + _record(_MORE))
                piece.clear()
            piece += record
        yield bytes(piece)

    def _records(self, most_bytes: int) -> Iterator[bytes]:
        for path, entry in self._entries.items():
            if path in self._initramfs:
                continue
            source = entry.content
            with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
                yield _record(entry.mode, path, file.read(most_bytes), entry.time)
                while data := file.read(most_bytes):
                    yield _record(entry.mode, path, data, entry.time, is_rest=True)
        # The board has neither a clock nor noise. `make` wants no file to be from the future.
        now = min(max(entry.time for entry in self._entries.values()) + 1, 2**31 - 1)
        yield _record(_END, data=os.urandom(_SEED_BYTES), time=now)

    def _add(self, source: Path, status: os.stat_result, path: str, mode: int | None) -> None:
        time = min(max(int(status.st_mtime), 0), 2**31 - 1)
        if stat.S_ISDIR(status.st_mode):
            if not self.is_folder(path):
                self._place(path, _Entry(status.st_mode))
            for child in sorted(source.iterdir()):
                self._add(child, child.lstat(), posixpath.join(path, child.name), mode)
        elif stat.S_ISLNK(status.st_mode):
            # Some packages link /usr/bin/NAME and /bin/NAME, which are one place here.
            target = os.readlink(source)  # noqa: PTH115, as a Path would drop a last slash
            leads_to = posixpath.join(self._resolved(posixpath.dirname(path)), target)
            if self._located(leads_to) != self._located(path):
                self.add_link(path, target)
        elif stat.S_ISREG(status.st_mode):
            source.open("rb").close()
            mode = status.st_mode if mode is None else stat.S_IFREG | mode
            self._place(path, _Entry(mode, source, status.st_size, time))
        else:
            raise Sha3socError(f"{source} is neither a file nor a folder")

    def _place(self, path: str, entry: _Entry) -> None:
        place = self._located(path)
        name = os.fsencode(place)
        if len(name) > _MOST_PATH_BYTES or max(map(len, name.split(b"/"))) > _MOST_NAME_BYTES:
            raise Sha3socError(f"{path}: the name is too long for the board")
        if (top := place.split("/")[1]) in _MOUNTED:
            raise Sha3socError(f"{path}: the board's /{top} is the kernel's, and takes no files")
        if old := self._entries.get(place):
            if place in self._initramfs or stat.S_IFDIR in map(stat.S_IFMT, (old.mode, entry.mode)):
                if stat.S_ISLNK(entry.mode):
                    return  # As dpkg, which keeps a folder.
                raise Sha3socError(f"{path} would be both a file and a folder on the board")
            self._bytes -= _ram_bytes(old)
        elif not self.is_folder(parent := posixpath.dirname(place)):
            self._place(parent, _Entry(stat.S_IFDIR | 0o755))
        self._entries[place] = entry
        self._bytes += _ram_bytes(entry)
        if self._bytes > MOST_BYTES:
            raise Sha3socError(
                f"the image is too large for the board's RAM: it may have {MOST_BYTES >> 20} MiB, "
                f"and with {path} it has {-(-self._bytes >> 20)} MiB"
            )

    def _located(self, path: str) -> str:
        """Follows the links on the way to it, but not the path itself."""
        folder, name = posixpath.split(path)
        if name in ("", ".", ".."):
            return self._resolved(path)
        return posixpath.join(self._resolved(folder), name)

    def _resolved(self, path: str) -> str:
        place, left, links = "/", path.split("/"), 0
        while left:
            name = left.pop(0)
            step = posixpath.normpath(posixpath.join(place, name))
            entry = self._entries.get(step)
            if entry and stat.S_ISLNK(entry.mode) and (links := links + 1) <= _MOST_LINKS:
                target = os.fsdecode(entry.content)
                place, left = "/" if target.startswith("/") else place, target.split("/") + left
            else:
                place = step
        return place


def _ram_bytes(entry: _Entry) -> int:
    return _INODE_BYTES + entry.size + -entry.size % _PAGE_BYTES


def _record(
    mode: int, path: str = "", data: bytes = b"", time: int = 0, *, is_rest: bool = False
) -> bytes:
    """Both parts end with a zero, and are padded so that the board copies whole words."""
    name = os.fsencode(path)
    head = _RECORD.pack(mode, time, is_rest, len(name), len(data))
    return b"".join([head, name, bytes(4 - len(name) % 4), data, bytes(4 - len(data) % 4)])
