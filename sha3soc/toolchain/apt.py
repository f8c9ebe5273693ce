"""Runs apt-get on a state of its own, so that the system's lists and packages stay untouched."""

import shutil
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import ToolError
from . import builds, paths, process

_FRESH_SECONDS = 24 * 3600
# Proxies and the like are the system's. Its hooks, its other indexes and its pins are not for us.
_CONFIGURATION = """\
#clear APT::Update;
#clear APT::Default-Release;
#clear Acquire::IndexTargets::deb::DEP-11;
#clear Acquire::IndexTargets::deb::DEP-11-icons;
#clear Acquire::IndexTargets::deb::DEP-11-icons-small;
#clear Acquire::IndexTargets::deb::CNF;
#clear Acquire::IndexTargets::deb::Contents-deb;
Acquire::Languages "none";
Acquire::AllowInsecureRepositories "false";
Acquire::AllowWeakRepositories "false";
Acquire::AllowReleaseInfoChange "true";
APT::Get::AllowUnauthenticated "false";
APT::Cmd::Pattern-Only "true";
APT::Install-Recommends "false";
APT::Install-Suggests "false";
Dir::Cache::pkgcache "pkgcache.bin";
Dir::Cache::srcpkgcache "";
Dir::Etc::Preferences "/dev/null";
Dir::Etc::PreferencesParts "-";
"""


@dataclass(frozen=True)
class Archive:
    """The packages of one architecture. Their lists are kept in the cache for a day."""

    architecture: str
    sources: str = ""  # As in sources.list. By default the system's own, with its own keys.
    keyring: Path | None = None  # The only keys that `sources` are trusted with.

    @property
    def is_fresh(self) -> bool:
        stamp = self._state / builds.STAMP
        return stamp.exists() and time.time() - stamp.stat().st_mtime < _FRESH_SECONDS

    def update(self) -> None:
        from filelock import FileLock

        self._state.mkdir(0o700, parents=True, exist_ok=True)  # An address may hold a password.
        with FileLock(self._state / "update.lock"):
            if self.is_fresh:
                return
            (self._state / "lists" / "partial").mkdir(parents=True, exist_ok=True)
            (self._state / "status").touch()
            (self._state / "apt.conf").write_text(_CONFIGURATION)
            (self._state / "sources.list").write_text(self.sources)
            if self.keyring:  # `signed-by` cannot name a path that has a space.
                (keys := self._state / "keys").mkdir(exist_ok=True)
                is_text = self.keyring.read_bytes().lstrip().startswith(b"-----")
                shutil.copyfile(self.keyring, keys / ("given.asc" if is_text else "given.gpg"))
            try:
                self._apt_get("update", "--option=APT::Update::Error-Mode=any")
            except ToolError:
                if self.sources:  # One broken source of the system's leaves the others.
                    raise
            (self._state / builds.STAMP).touch()

    def with_dependencies(self, packages: Sequence[str]) -> list[str]:
        """All that an empty system would install for them."""
        plan = self._apt_get("install", "--simulate", "--", *packages).splitlines()
        return [line.split()[1] for line in plan if line.startswith("Inst ")]

    def download_bytes(self, packages: Sequence[str]) -> int:
        lines = self._apt_get("download", "--print-uris", "--", *packages, cwd=self._state)
        return sum(int(line.split()[2]) for line in lines.splitlines() if line.startswith("'"))

    def download(self, packages: Sequence[str], folder: Path) -> list[Path]:
        try:
            self._apt_get("download", "--", *packages, cwd=folder)
        except ToolError:  # A mirror drops a version as soon as it has a newer one.
            (self._state / builds.STAMP).unlink(missing_ok=True)
            self.update()
            self._apt_get("download", "--", *packages, cwd=folder)
        return sorted(folder.glob("*.deb"))

    @property
    def _state(self) -> Path:
        return paths.CACHE / "downloads" / f"apt-{builds.key([self, _CONFIGURATION])}"

    def _apt_get(self, *arguments: str, cwd: Path | None = None) -> str:
        state = self._state
        settings = [
            *(f"Dir::State={state}", f"Dir::State::status={state}/status", f"Dir::Cache={state}"),
            *(f"APT::{name}={self.architecture}" for name in ("Architecture", "Architectures")),
        ]
        if self.sources:
            settings += [f"Dir::Etc::SourceList={state}/sources.list", "Dir::Etc::SourceParts=-"]
            settings += [f"Dir::Etc::TrustedParts={state}/keys", f"Dir::Etc::Trusted={state}/none"]
        options = (f"--option={setting}" for setting in settings)
        return _run("--config-file", state / "apt.conf", "-qq", *options, *arguments, cwd=cwd)


def system_sources() -> list[tuple[str, str]]:
    """The address and the suite of each source of the system's that has a component `main`."""
    query = ("--no-release-info", "--format=$(REPO_URI) $(RELEASE)", "Component: main")
    lines = dict.fromkeys(_run("indextargets", *query, "Created-By: Packages").splitlines())
    return [(words[0], words[1]) for words in map(str.split, lines) if len(words) == 2]


def _run(*arguments: str | Path, cwd: Path | None = None) -> str:
    if not shutil.which("apt-get"):
        raise ToolError(
            "Debian's packages need apt-get, which this system lacks; use the project's "
            "Containerfile, or name your own copies as docs/virtual-linux.md says"
        )
    return process.run("apt-get", *arguments, cwd=cwd, env={"LC_ALL": "C"})
