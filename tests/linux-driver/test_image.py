"""Packages, files and programs of the user's on the virtual board. One boot serves most tests."""

import hashlib
import io
import os
import random
import re
import stat
import tarfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from sha3soc.flows.linux import image, transfer
from sha3soc.toolchain import paths

MIB = 1 << 20
ODD = 'it\'s $(a) "b": é*'
LARGE = random.Random(19).randbytes(17 * MIB + 3)  # More than one piece, either way.
COMMAND = """
awk -W version 2>&1 | head -n 1; whoami; /usr/local/bin/first-byte; tree/run.sh; cat tree/link
stat -c %a tree/private; stat -c %Y /tmp/large
ln -s /etc/passwd tree/outside; mkfifo tree/pipe; ln tree/run.sh tree/twin; echo new >changed
"""


def documented_program(folder):
    text = (paths.ROOT / "docs" / "linux.md").read_text()
    (folder / "first byte.c").write_text(re.search(r"```c\n(#include.*?)```", text, re.S)[1])
    return folder / "first byte.c"


@pytest.fixture(scope="module")
def trip(sha3soc, tmp_path_factory):
    here = tmp_path_factory.mktemp("trip")
    built = sha3soc("firmware", "--host", "linux", documented_program(here), "-o", here / "elf")
    assert built.returncode == 0, built.stderr
    (here / "tree" / "empty").mkdir(parents=True)
    for name, content, mode in (
        ("large", LARGE, 0o644),
        (f"tree/{ODD}", b"odd\n", 0o644),
        ("tree/nothing", b"", 0o644),
        ("tree/private", b"key", 0o600),
        ("tree/run.sh", b"#!/bin/sh\necho ran\n", 0o755),
        ("kept", b"mine", 0o644),
        ("changed", b"old", 0o640),
    ):
        (here / name).write_bytes(content)
        (here / name).chmod(mode)
    os.utime(here / "large", (1, 1_234_567_890))
    (here / "tree" / "link").symlink_to(ODD)
    puts = ("large:/tmp", "tree:tree", "elf:/usr/local/bin/first-byte")
    gets = (
        *("/missing:kept", "/tmp/large:large.back", "tree:back", f"tree/{ODD}:./a:b"),
        *("changed:changed", "/dev/zero:zeros", "/sys/class/misc/sha3/device/statistics/bytes:."),
    )
    options = [*(f"--put={put}" for put in puts), *(f"--get={get}" for get in gets)]
    result = sha3soc("boot", "linux", "--package", "mawk", *options, "--run", COMMAND, cwd=here)
    return SimpleNamespace(here=here, lines=result.stdout.splitlines(), result=result)


def test_a_package_has_its_alternatives_and_comes_before_busybox(trip):
    assert trip.lines[0].startswith("mawk "), trip.result.stderr
    assert trip.lines[1] == "root"


def test_the_manuals_program_hashes_on_the_core(trip):
    assert trip.lines[2] == hashlib.shake_128(b"abc").hexdigest(1)
    assert (trip.here / "bytes").read_text() == "3\n"


def test_put_keeps_modes_links_and_times(trip):
    assert trip.lines[3:] == ["ran", "odd", "600", "1234567890"]


def test_files_come_back_as_they_went(trip):
    assert (trip.here / "large.back").read_bytes() == LARGE
    assert (trip.here / "a:b").read_bytes() == b"odd\n"
    back = {path.name: path for path in (trip.here / "back").iterdir()}
    assert back.keys() == {"empty", ODD, "nothing", "private", "run.sh", "twin"}
    assert back["twin"].read_bytes() == back["run.sh"].read_bytes() == b"#!/bin/sh\necho ran\n"
    assert stat.S_IMODE(back["private"].stat().st_mode) == 0o600
    assert os.access(back["run.sh"], os.X_OK)
    assert "Left out back/outside" in trip.result.stderr


def test_get_loses_no_file_and_names_what_it_cannot_bring(trip):
    assert trip.result.returncode == 2
    assert "--get /missing: the board has no such file" in trip.result.stderr
    assert "--get /dev/zero: it is a character special file" in trip.result.stderr
    files = [(trip.here / name).read_bytes() for name in ("kept", "changed", "changed.~1~")]
    assert files == [b"mine", b"new\n", b"old"]
    assert not (trip.here / "zeros").exists()


@pytest.mark.parametrize("name", ["../escaped", "link/escaped", "{}/escaped"])
def test_get_never_writes_outside_its_folder(tmp_path, capsys, name):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "link").symlink_to(tmp_path)
    with tarfile.open(fileobj=(archive := io.BytesIO()), mode="w") as members:
        for each in ("harmless", name.format(tmp_path)):
            members.addfile(tarfile.TarInfo(each), io.BytesIO())
    answers = iter([(0, b"755 directory\n"), (0, archive.getvalue())])
    gets = transfer.Gets([transfer.Copy(str(tmp_path / "in"), "/out")])
    assert gets.fetch(lambda _: next(answers)) == 2
    assert "leads out of" in capsys.readouterr().err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in"]
    assert [path.name for path in (tmp_path / "in").iterdir()] == ["link"]


@pytest.mark.parametrize(
    ("text", "host", "guest"),
    [
        ("a b:c", "a b", "/root/c"),
        ("12:00.log:/tmp/12:00", "12:00.log", "/tmp/12:00"),
        (r"a\:/b:c\:d", "a:/b", "/root/c:d"),
        ("~/a:~/b/", f"{Path.home()}/a", "/root/b/"),
    ],
)
def test_the_colon_that_divides(text, host, guest):
    assert transfer.Copy.parse(text, to_guest=True) == transfer.Copy(host, guest)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--put", "absent:/a", "--package", "mawk"), "absent: No such file"),
        (("--put", "file"), "is not HOST:GUEST"),
        (("--get", "a:b:c"), "is not GUEST:HOST"),
        (("--put", "/dev/zero:/a"), "neither a file nor a folder"),
        (("--put", "file:/tmp/../proc/a"), "/proc is the kernel's"),
        (("--put", "file:/a", "--put", "file:/a/b"), "both a file and a folder"),
        (("--put", "half:/a", "--put", "half:/b"), "too large for the board's RAM"),
        (("--get", "/a:absent/a"), "in a folder that exists"),
        (("--put", "file:/a", "--get", "/a:file"), "would overwrite the input"),
        (("--package", "no-such.package"), "has no package no-such.package for armhf"),
        (("--package=-oDir=/",), "not the name of a Debian package"),
        (("--package", "0ad-data"), "too large for the board's RAM"),
    ],
)
def test_bad_input_is_named_before_the_boot(sha3soc, tmp_path, arguments, cause):
    (tmp_path / "file").write_text("mine")
    with (tmp_path / "half").open("wb") as sparse:
        sparse.truncate(image.MOST_BYTES // 2)
    result = sha3soc("boot", "linux", *arguments, "--run", "true", cwd=tmp_path)
    assert result.returncode == 2
    assert cause in result.stderr
    assert "virtual board" not in result.stderr


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        (b"int main(void) {\n    return x;\n}\n", ("-o", "elf"), "a.c:2:12: error"),
        (b"int main(void) {\n// \x95\\\nreturn 1;\n}\n", ("-o", "elf"), "swallows the next line"),
        (b'#include "a.h"\nint main(void) {}\n', ("-o", "a.h"), "would overwrite the input"),
        (b"int main(void) {}\n", ("--profile-cycles",), "does not go with --host linux"),
    ],
)
def test_a_program_that_cannot_be_built(sha3soc, tmp_path, source, options, cause):
    (tmp_path / "a.c").write_bytes(source)
    (tmp_path / "a.h").write_text("/* mine */\n")
    result = sha3soc("firmware", "--host", "linux", "a.c", *options, cwd=tmp_path)
    assert result.returncode == 2
    assert cause in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.c", "a.h"]


@pytest.mark.long
def test_firmware_runs_a_program_and_reports_its_status(sha3soc, tmp_path):
    source = documented_program(tmp_path)
    source.write_text(source.read_text().rstrip().removesuffix("}") + "return STATUS; }\n")
    result = sha3soc("firmware", "--host", "linux", source, "-DSTATUS=3", "--run")
    assert result.stdout == hashlib.shake_128(b"abc").hexdigest(1) + "\n"
    assert "exited with status 3" in result.stderr
    assert result.returncode == 1


@pytest.mark.long
def test_the_largest_image_boots(sha3soc, tmp_path):
    with (tmp_path / "large").open("wb") as sparse:
        sparse.seek(image.MOST_BYTES - MIB)
        sparse.write(b"end")
    result = sha3soc("boot", "linux", "--put", "large:.", "--run", "tail -c 3 large", cwd=tmp_path)
    assert result.stdout == "end", result.stderr
