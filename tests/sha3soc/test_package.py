"""The package as users install it: in a new environment, away from the checkout."""

import hashlib
import io
import json
import os
import random
import shutil
import subprocess
import sys
import tarfile
import zipfile
from importlib.metadata import requires
from pathlib import Path

import pytest
from Crypto.Hash import KMAC256
from packaging.requirements import Requirement

from sha3soc import swref
from sha3soc.common import c_header
from sha3soc.common.catalogue import ALGORITHMS
from sha3soc.flows import clocks, soc
from sha3soc.flows import wheel as board_wheel
from sha3soc.flows.linux import machine, shell, transfer
from sha3soc.toolchain import paths, process

from . import swref_user

DATA, KEY = random.Random(0).randbytes(20_001), bytes(range(32))
MESSAGE = b"abc"
LINE = f"{hashlib.sha3_256(MESSAGE).hexdigest()}  -\n"


class Installation:
    """It shares the fetched tools, and starts with no builds."""

    def __init__(self, folder, requirement):
        self.folder, self.cache = folder, folder / "cache"
        process.run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
        pip = (sys.executable, "-m", "pip", "--python", folder / "venv/bin/python")
        process.run(*pip, "install", "--no-compile", requirement, cwd=folder)
        self.cache.mkdir()
        (paths.CACHE / "tools").mkdir(parents=True, exist_ok=True)
        (self.cache / "tools").symlink_to(paths.CACHE / "tools")

    def __call__(self, *arguments):
        result = subprocess.run(
            [self.folder / "venv/bin/sha3soc", *arguments],
            input=MESSAGE,
            cwd=self.folder,
            env={**os.environ, "SHA3SOC_CACHE": str(self.cache), "SHA3SOC_BUILD": ""},
            capture_output=True,
        )
        assert result.returncode == 0, result.stderr.decode()
        return result.stdout.decode()

    def check_compare(self):
        rows = json.loads(self("compare", "-a", "sha3-256", "--bytes", "4096", "--json"))["rows"]
        cycles = {row["engine"]: row["cpu_cycles"] for row in rows}
        assert cycles["fast"] < cycles["compact"] < cycles["sw"]


def sources():
    listed = process.run("git", "ls-files", "-co", "--exclude-standard", "-z", cwd=paths.ROOT)
    return [
        Path(name) for name in listed.split("\0") if name and os.path.lexists(paths.ROOT / name)
    ]


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The working tree as git sees it, so that no leftover of an earlier build can help."""
    folder = tmp_path_factory.mktemp("clone")
    for path in sources():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(paths.ROOT / path, folder / path, follow_symlinks=False)
    return folder


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    """`build` makes the sdist, and the wheel from that."""
    folder = tmp_path_factory.mktemp("dist")
    process.run(sys.executable, "-m", "build", "--outdir", folder, clone)
    (built,) = folder.glob("*.whl")
    return built


def test_the_sdist_carries_the_generated_headers(wheel, tmp_path):
    (sdist,) = wheel.parent.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        for header in (soc.register_header(), c_header.write_header(tmp_path)):
            name = f"{sdist.name.removesuffix('.tar.gz')}/generated/{header.name}"
            assert archive.extractfile(name).read() == header.read_bytes()


def test_the_wheel_has_every_source_and_hashes_in_software_and_on_the_rtl(wheel, tmp_path):
    names = set(zipfile.ZipFile(wheel).namelist())
    assert "sha3soc/sources/results.json" in names
    for path in (path for path in sources() if (paths.ROOT / path).is_file()):
        if len(path.parts) > 1 and path.parts[0] not in ("tests", "docs", ".ci"):
            homes = {str(path), f"sha3soc/sources/{path}", f"sha3soc/{path}"}
            homes.add(str(path).replace("hls/compiler", "sha3soc/hls"))
            assert homes & names, path

    sha3soc = Installation(tmp_path, wheel)
    assert sha3soc("sum") == LINE
    assert not (sha3soc.cache / "build").exists()
    assert sha3soc("sum", "--on", "rtl", "--profile", "compact") == LINE
    assert list(sha3soc.cache.glob("build/hls-*/keccak_compact.v"))


@pytest.mark.long
def test_the_wheel_compares_and_packages_the_ip(wheel, tmp_path):
    sha3soc = Installation(tmp_path, wheel)
    sha3soc.check_compare()
    sha3soc("ip")
    assert (tmp_path / "dist/ip/ip_repo/sha3soc/component.xml").exists()


@pytest.mark.long
def test_an_install_from_a_git_url_does_the_same(clone, tmp_path):
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in (["init"], ["add", "."], [*author, "commit", "--message", "Test"]):
        process.run("git", *command, cwd=clone)
    sha3soc = Installation(tmp_path, f"git+{clone.as_uri()}")
    assert sha3soc("sum") == sha3soc("sum", "--on", "rtl") == LINE
    sha3soc.check_compare()


def unpack_the_boards_dependencies(folder):
    """Here, to spare the board minutes. pip would judge their markers by this computer."""
    board = {"platform_machine": "armv7l", "python_version": "3.11", "extra": ""}
    wanted = [
        f"{each.name}{each.specifier}"
        for each in map(Requirement, requires("sha3soc"))
        if not each.marker or each.marker.evaluate(board)
    ]
    target = ("--platform=linux_armv7l", "--python-version=3.11", "--only-binary=:all:")
    process.run(sys.executable, "-m", "pip", "install", *target, "--target", folder, *wanted)


@pytest.fixture(scope="module")
def on_board(clone, tmp_path_factory):
    """Runs commands in the guest, after its pip has put the wheel into a venv like PYNQ's."""
    folder = tmp_path_factory.mktemp("board")
    built = board_wheel.build(clone, folder / "wheels")
    assert built.name.endswith("-cp310-abi3-linux_armv7l.whl")
    unpack_the_boards_dependencies(dependencies := tmp_path_factory.mktemp("dependencies"))
    (folder / "data").write_bytes(DATA)
    (folder / "key").write_bytes(KEY)
    lines = (f"{n.upper()} (data) = {swref.new(n, DATA).hexdigest()}\n" for n in ALGORITHMS)
    (folder / "list").write_text("".join(lines))
    shutil.copy(Path(__file__).with_name("swref_user.py"), folder)
    places = {folder: "/root", dependencies: "/usr/local/lib/python3.11/dist-packages"}
    puts = [transfer.Copy(str(source), place) for source, place in places.items()]
    setup = machine.Setup(clocks.DEFAULT_CORES, packages=["python3-pip"], puts=puts)

    with shell.connect(setup) as guest:

        def run(command):
            printed = io.BytesIO()
            line = f"PATH=/root/env/bin:$PATH; {command}".encode()
            assert guest.run(line, printed, printed, 3600) == 0, printed.getvalue().decode()
            return printed.getvalue().decode()

        run("python3 -m venv --without-pip --system-site-packages env")
        run("python -m pip install --quiet --no-compile --no-index --find-links wheels sha3soc")
        yield run


@pytest.mark.long
def test_the_wheel_for_a_zynq_installs_and_hashes_on_the_virtual_board(on_board):
    """One test, since each worker would boot and install again."""
    assert on_board("sha3soc sum data") == f"{hashlib.sha3_256(DATA).hexdigest()}  data\n"
    assert on_board("sha3soc sum --check list") == "data: OK\n" * len(ALGORITHMS)
    mac = KMAC256.new(key=KEY, data=DATA, mac_len=32, custom=b"Zynq").hexdigest()
    assert (
        on_board("sha3soc sum -a kmac256-256 --key-file key --custom Zynq <data") == f"{mac}  -\n"
    )

    found = json.loads(on_board("python swref_user.py data"))
    assert (found["machine"], found["digests"]) == ("armv7l", swref_user.digests(DATA))
    # The times are the model's. Our portable C would lose to OpenSSL's assembly code.
    assert found["swref_seconds"] < found["hashlib_seconds"]
