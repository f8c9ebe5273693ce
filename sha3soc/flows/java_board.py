"""Runs sw-ref/java/board under Debian's armhf JVM, on the virtual board."""

import io
import shlex
import zipfile
from collections.abc import Sequence
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory

from ..errors import CheckError
from ..toolchain import builds, progress, tools
from . import clocks, java
from .linux import machine, shell

SOURCES = java.SOURCES / "board"
MAIN = "sha3soc.jca.benchmark.ShortRuns"

_PACKAGE = "openjdk-17-jre-headless"
_PEERS = ("saphir-*.jar", "bcprov-*.jar")
_TIME_LIMIT = 4 * 3600.0


def console(names: Sequence[str], sizes: Sequence[int], samples: int, data: bytes) -> list[str]:
    """The lines that ShortRuns.java prints, for messages that are the start of `data`."""
    command = ["java", "@jvm.options", "-cp", "all.jar", MAIN, "data"]
    command += [str(samples), ",".join(map(str, sizes)), *names]
    printed, complaint = io.BytesIO(), io.BytesIO()
    with NamedTemporaryFile() as file:
        Path(file.name).write_bytes(data)
        files = {
            "root/all.jar": jar(),
            "root/jvm.options": SOURCES / "jvm.options",
            "root/data": Path(file.name),
        }
        # With one CPU the program stays with its caches.
        setup = machine.Setup(
            clocks.DEFAULT_CORES, kernel_arguments="maxcpus=1", files=files, packages=[_PACKAGE]
        )
        with shell.connect(setup) as guest, progress.step("Timing the hashes on the board"):
            status = guest.run(shlex.join(command).encode(), printed, complaint, _TIME_LIMIT)
    lines = printed.getvalue().decode(errors="replace").splitlines()
    if status:
        ending = [*lines[-20:], *complaint.getvalue().decode(errors="replace").splitlines()]
        raise CheckError("\n  ".join([f"the board's JVM ended with status {status}:", *ending]))
    return lines


def jar() -> Path:
    """All the classes, unsigned, which spares the board a check of Bouncy Castle's signature."""
    build, source = java.build(), SOURCES / "ShortRuns.java"

    def make(folder: Path) -> None:
        peers = [p for pattern in _PEERS for p in build.folder.glob(f"dependency/{pattern}")]
        with TemporaryDirectory() as own, zipfile.ZipFile(folder / "all.jar", "w") as every:
            options = ("--release", "11", "-proc:none", "-cp", build.test_class_path, "-d", own)
            tools.JAVA.run("javac", *options, source)
            for classes in (Path(own), build.folder / "test-classes"):
                for path in sorted(classes.rglob("*.class")):
                    every.write(path, path.relative_to(classes))
            for path in (build.jar, *peers):
                with zipfile.ZipFile(path) as part:
                    for name in part.namelist():
                        if name.startswith(("sha3soc/", "fr/", "org/")) and name.endswith(".class"):
                            every.writestr(name, part.read(name))

    inputs = [Path(__file__), source, build.folder.name]
    return builds.cached("java-board", inputs, make, "Building the board's benchmark") / "all.jar"
