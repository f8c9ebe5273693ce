"""Unpacks Debian's packages without root, on any system with apt.

The mirror is the user's, the system's or python-apt's, and must have Debian's signature.
"""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ..errors import ToolError
from . import apt, builds, paths, process, progress

RELEASE = "bookworm"

_MIRROR = "SHA3SOC_DEBIAN_MIRROR"
_KEYRING = "usr/share/keyrings/debian-archive-keyring.gpg"
_DEFAULT_MIRRORS = "usr/share/python-apt/templates/Debian.info"
_SYSTEM = Path("/")
_HOST = "amd64"
# Other makers' repositories use such names too, above all the last.
_SUITES = (RELEASE, "trixie", "forky", "duke", "bullseye", "sid", "testing", "unstable", "stable")


def unpack(
    folder: Path, packages: Sequence[str], *, with_dependencies: bool = False, suite: str = RELEASE
) -> None:
    """NAME:armhf is a package for the board.

    Dependencies are taken whether or not the system has them. The C library must match the loader,
    so it is taken only from another suite, whose programs then start through that suite's loader.
    """
    groups: dict[str, list[str]] = {}
    for package in packages:
        name, _, architecture = package.partition(":")
        groups.setdefault(architecture or _HOST, []).append(name)
    for architecture, names in groups.items():
        source = archive(architecture, suite)
        if with_dependencies:
            names = [n for n in source.with_dependencies(names) if suite != RELEASE or n != "libc6"]
        extract(source, names, folder)


def extract(
    source: apt.Archive, packages: Sequence[str], folder: Path, scripts: Path | None = None
) -> None:
    """Each package's maintainer scripts go into a folder of its name in `scripts`."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        for file in source.download(packages, Path(scratch)):
            process.run("dpkg-deb", "--extract", file, folder)
            if scripts:
                process.run("dpkg-deb", "--control", file, scripts / file.name.partition("_")[0])


def archive(architecture: str, suite: str = RELEASE) -> apt.Archive:
    """From the first mirror that answers with Debian's signature, and with its security updates."""
    keyring, options = _keyring(suite), f"[arch={architecture} target=Packages]"
    failures = [f"no mirror gave Debian {suite} with Debian's signature; name one in {_MIRROR}"]
    for mirror, security in _mirrors(failures):
        main = f"deb {options} {mirror} {suite} main\n"
        plain = apt.Archive(architecture, main, keyring)
        if security and suite == RELEASE and not plain.is_fresh:
            updates = f"deb {options} {security} {suite}-security main\n"
            with suppress(ToolError):
                (updated := apt.Archive(architecture, main + updates, keyring)).update()
                return updated
        try:
            plain.update()
        except ToolError as error:
            failures.append(str(error))
            continue
        if suite == RELEASE:
            progress.note(f"The mirror has no security updates; {_MIRROR} can name a second URL")
        return plain
    raise ToolError("\n".join(failures))


def _mirrors(failures: list[str]) -> Iterator[tuple[str, str]]:
    """Addresses of the archive, each with that of its security updates if one is known."""
    if given := os.environ.get(_MIRROR, "").split():
        if len(given) > 2 or not all(re.fullmatch(r"[a-z+]+:/[^\"#]+", url) for url in given):
            raise ToolError(f"{_MIRROR} must be a mirror's URL, and may add that of its updates")
        yield given[0], given[1] if given[1:] else _beside(given[0])
        return
    sources = apt.system_sources()
    mirrors = {url: suite for suite in _SUITES for url, name in sources if name == suite}
    for mirror, suite in mirrors.items():
        updates = (url for url, name in sources if name == f"{suite}-security")
        yield mirror, next(updates, _beside(mirror))
    try:
        template = _system_file("python-apt-common", _DEFAULT_MIRRORS).read_text(encoding="utf-8")
    except ToolError as error:
        failures.append(str(error))
        return
    if default := re.search(r"^BaseURI: *(\S+)", template, re.MULTILINE):
        yield default[1], _beside(default[1])


def _beside(mirror: str) -> str:
    """Where a mirror that has the security updates keeps them."""
    base = mirror.rstrip("/")
    return f"{base}-security" if base.endswith("/debian") else ""


def _keyring(suite: str) -> Path:
    if given := os.environ.get("SHA3SOC_DEBIAN_KEYRING"):
        Path(given).open("rb").close()
        return Path(given).resolve()
    if suite == RELEASE:
        return _system_file("debian-archive-keyring", _KEYRING)

    # Another system's copy may be older than the keys of a newer suite.
    def fetch(folder: Path) -> None:
        unpack(folder, ["debian-archive-keyring"])

    return builds.fill_once(paths.CACHE / "tools" / f"keyring-{RELEASE}", fetch) / _KEYRING


def _system_file(package: str, file: str) -> Path:
    """The installed one, or else from the system's own sources, which its own keys vouch for."""
    if (_SYSTEM / file).is_file():
        return _SYSTEM / file

    def fetch(folder: Path) -> None:
        try:
            (source := apt.Archive(_HOST)).update()
            extract(source, [package], folder)
        except ToolError as error:
            remedy = "install it, or see docs/virtual-linux.md"
            raise ToolError(f"{package} could not be fetched; {remedy}\n{error}") from None

    return builds.fill_once(paths.CACHE / "tools" / package, fetch) / file
