"""Unpacks Debian's packages without root, on any system with apt.

The mirror is the user's, the system's or python-apt's. Each is trusted only with Debian's signature.
"""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from ..errors import ToolError
from . import apt, builds, paths, process, progress

RELEASE = "bookworm"

_MIRROR = "SHA3SOC_DEBIAN_MIRROR"
_KEYRING = "usr/share/keyrings/debian-archive-keyring.gpg"
_DEFAULT_MIRRORS = "usr/share/python-apt/templates/Debian.info"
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
    failures = []
    keyring = quote(bytes(_keyring(suite)))
    options = f"[arch={architecture} target=Packages signed-by={keyring}]"
    for mirror, security in _mirrors():
        main = f"deb {options} {mirror} {suite} main\n"
        choices = [apt.Archive(architecture, main)]
        if security and suite == RELEASE:
            updates = f"deb {options} {security} {suite}-security main\n"
            choices.insert(0, apt.Archive(architecture, main + updates))
        for choice in choices:
            try:
                choice.update()
            except ToolError as error:
                failure = str(error)
                continue
            if choice is not choices[0]:
                progress.note(
                    f"Debian's security updates were not found; see {_MIRROR} in the docs"
                )
            return choice
        failures.append(failure)
    heading = f"no mirror gave Debian {suite} with Debian's signature; name one in {_MIRROR}"
    raise ToolError("\n".join([heading, *failures]))


def _mirrors() -> Iterator[tuple[str, str]]:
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
    if not mirrors.keys() - {url for url, suite in mirrors.items() if suite == "stable"}:
        template = _system_file("python-apt-common", _DEFAULT_MIRRORS).read_text(encoding="utf-8")
        for mirror in re.findall(r"^BaseURI: *(\S+)", template, re.MULTILINE)[:1]:
            yield mirror, _beside(mirror)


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
    if Path("/", file).is_file():
        return Path("/", file)

    def fetch(folder: Path) -> None:
        try:
            (source := apt.Archive(_HOST, None)).update()
            extract(source, [package], folder)
        except ToolError as error:
            remedy = "install it, or see docs/virtual-linux.md"
            raise ToolError(f"{package} could not be fetched; {remedy}\n{error}") from None

    return builds.fill_once(paths.CACHE / "tools" / package, fetch) / file
