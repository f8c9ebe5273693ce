"""Debian's armhf packages for the board, with the links that their scripts would have made."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...errors import Sha3socError, ToolError
from ...toolchain import builds, debian, paths, process, tools
from .image import MOST_BYTES

# The static BusyBox would run its own commands in place of the packages' programs.
_ALWAYS = "busybox"
_FORMAT = 1  # Of a folder in the cache.
_DOCUMENTATION = ("doc", "doc-base", "info", "lintian", "locale", "man")
_ALTERNATIVE = re.compile(r"--(?:install|slave)\s+(/[\w./+-]+)\s+[\w.+-]+\s+(/[\w./+-]+)\s+(\d*)")


@dataclass(frozen=True)
class Installation:
    folder: Path

    @property
    def root(self) -> Path:
        """The files, where their packages put them: /lib and /usr/lib are still apart."""
        return self.folder / "root"

    @property
    def names(self) -> list[str]:
        """Of all its packages, dependencies too."""
        return sorted(path.name for path in (self.folder / "scripts").iterdir())

    def alternatives(self) -> Iterator[tuple[str, str]]:
        """Links such as `cc` and `java` with their targets, the most preferred first."""
        found = []
        for script in sorted(self.folder.glob("scripts/*/postinst")):
            priority = 0
            text = script.read_text(errors="replace").replace("\\\n", " ").replace('"', "")
            for link, target, own_priority in _ALTERNATIVE.findall(text):
                priority = int(own_priority or priority)
                found.append((-priority, link, target))
        yield from ((link, target) for _, link, target in sorted(found))
        for program in sorted(self.root.glob("usr/lib/jvm/*/bin/*")):  # Its script computes them.
            yield f"/usr/bin/{program.name}", f"/{program.relative_to(self.root)}"


def install(packages: Sequence[str]) -> Installation:
    """Unpacks them with their dependencies into the cache, unless that was done before."""
    wanted = sorted(set(map(_checked, packages)))

    def make(folder: Path) -> None:
        tools.check_platform()
        archive = debian.archive("armhf")
        try:
            names = archive.with_dependencies([*wanted, _ALWAYS])
        except ToolError as error:
            raise Sha3socError(_explained(str(error))) from None
        if (size := archive.download_bytes(names)) > MOST_BYTES:
            raise Sha3socError(
                f"{', '.join(wanted)}: {size >> 20} MiB even when packed, which is too large for "
                f"the board's RAM; the image may have {MOST_BYTES >> 20} MiB"
            )
        root, scripts = folder / "root", folder / "scripts"
        root.mkdir()
        scripts.mkdir()
        debian.extract(archive, names, root, scripts)
        for name in _DOCUMENTATION:
            shutil.rmtree(root / "usr" / "share" / name, ignore_errors=True)
        _compile_python(root)

    title = f"Fetching Debian's {', '.join(wanted)} for the board"
    inputs = [_FORMAT, debian.RELEASE, wanted]
    return Installation(
        builds.cached("packages", inputs, make, title, parent=paths.CACHE / "armhf")
    )


def _checked(package: str) -> str:
    """apt would take other text for an option, a pattern or a package to remove."""
    name = package.strip().lower().removesuffix(":armhf")
    if not re.fullmatch(r"[a-z0-9][a-z0-9+.-]{0,200}[a-z0-9+]", name):
        raise Sha3socError(f"{package!r} is not the name of a Debian package")
    return name


def _explained(complaint: str) -> str:
    if unknown := re.findall(r"Unable to locate package (\S+)", complaint):
        return f"Debian {debian.RELEASE} has no package {' or '.join(unknown)} for armhf"
    return f"the packages cannot be installed, since {complaint}"


def _compile_python(root: Path) -> None:
    """The board would compile each module at each boot. Only the same version can do it here."""
    for library in root.glob("usr/lib/python3.*"):
        is_ours = library.name == f"python3.{sys.version_info.minor}"
        if python := sys.executable if is_ours else shutil.which(library.name):
            folders = (library, *root.glob("usr/lib/python3/dist-packages"))
            options = ("-q", "-s", root, "-p", os.sep, "-e", root)
            with suppress(ToolError):  # A file that does not compile is left to the board.
                process.run(python, "-I", "-m", "compileall", *options, *folders)
