"""sha3soc-sum on the board, beside `sha3soc sum`, whose own tests hold it against sha256sum."""

import hashlib
import random
import re
import shlex
import shutil
import tarfile
from importlib.metadata import version
from pathlib import Path

import pytest

from sha3soc.common.catalogue import FUNCTIONS, find_any
from sha3soc.common.parameters import Parameters

from ..common import derived
from ..sha3soc.test_lists import ABC, ABC_64, READABLE, SHA2, TITLES, UNREADABLE
from .board import booted

FAULTS = Path(__file__).resolve().parents[3] / "shared" / "faults" / "lists"

NUMBERS = "".join(f"{number}\n" for number in range(1, 30_001)).encode()
KEY = "\ufeffa key that ends with its newline, which counts\r\n"
ON_KECCAK = [line for line in READABLE if not re.match("SHA(2|512)", line)]


def slips():
    """Good lines and titles, each with one character changed, dropped or added."""
    rng = random.Random(1)
    for line in rng.choices([*ON_KECCAK, *TITLES, f"SHA3-256 (abc) = {ABC_64}"], k=400):
        at = rng.randrange(len(line))
        yield line[:at] + rng.choice(["", *"x0 ?\t=()*\\#-"]) + line[at + rng.randrange(2) :]


def mac(bits):
    function = find_any(f"kmac256-{bits}")
    return derived.digest(function, Parameters(key=KEY.encode()), [b"abc"], bits // 8).hex()


FILES = {
    **dict.fromkeys(("abc", "-b", "new\nline", "back\\slash"), "abc"),
    "numbers": NUMBERS.decode(),
    "empty": "",
    "forms": "\r\n".join(["# a comment", "", *ON_KECCAK]),
    "old-mac": f"{ABC}  abc\r{ABC}  empty\r",
    "titled": "\n".join([*TITLES, f"{ABC}  abc"]),
    "broken": "\n".join([*UNREADABLE, f"{ABC}  abc"]),
    "slips": "\n".join(slips()),
    "no-core": f"SHA256 (abc) = {SHA2}\n{ABC}  abc\n",
    "wrong": f"{ABC}  abc\n{ABC}  empty\n",
    "strays": f"{ABC}  abc \n{ABC}  abc\ufeff{ABC}  empty\n{ABC}  abc\n",
    "absent": f"{ABC}  gone\n",
    "partly": f"{ABC}  gone\n{ABC}  abc\n",
    "blocked": f"{ABC}  abc/x\n{ABC}  .\n{ABC}  abc\n",
    "key": KEY,
    "macs": f"KMAC-256 (abc) = {mac(256)}\nkmac256-512 (abc) = {mac(512)}\n",
    "short-mac": f"KMAC256-64 (abc) = {mac(64)}\n",
    "piped": f"{ABC}  -\n",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    for name, text in FILES.items():
        (folder / name).write_bytes(text.encode())
    for encoding in ("utf-16", "utf-16-be", "utf-16-le"):
        (folder / encoding).write_bytes(f"{ABC}  abc\n".encode(encoding))
    if FAULTS.is_dir():
        shutil.copytree(FAULTS, folder / "faults", copy_function=shutil.copyfile)
    return folder


@pytest.fixture(scope="module")
def guest(folder, tmp_path_factory):
    archive = tmp_path_factory.mktemp("image") / "files.tar"
    with tarfile.open(archive, "w", format=tarfile.GNU_FORMAT) as tar:
        tar.add(folder, ".")
    with booted("plain", files={"lib/files.tar": archive}) as running:
        running.run("tar -xf /lib/files.tar")
        yield running


def unchecked_lines(err):
    return [int(number) for number in re.findall(r"line (\d+): not checked", err)]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (r"abc empty back\\slash 'new" "\n" "line' -- -b", 0),
        (r"abc -b back\\slash", 0),
        ("-b abc -t", 0),
        (r"-z abc back\\slash", 0),
        (r"--tag -a shake_128-320 abc back\\slash", 0),
        ("abc gone . empty", 2),
        ("-c --strict forms", 0),
        ("-c old-mac", 1),
        ("-c titled", 0),
        ("-c titled -w", 0),
        ("-c titled --strict", 1),
        ("-c broken --ignore-missing", 1),
        ("-c slips", 1),
        ("-c wrong", 1),
        ("-c wrong --quiet", 1),
        ("-c wrong --status", 1),
        ("-c partly", 1),
        ("-c partly --ignore-missing", 0),
        ("-c strays --ignore-missing", 1),
        ("-c absent --ignore-missing", 1),
        ("-c blocked --ignore-missing", 1),
        ("-c abc empty gone forms", 2),
        ("--tag -a KMAC-128-136 --key-file key abc empty", 0),
        ("-c macs --key-file key", 0),
        ("-c macs --key-file empty", 1),
        ("-c macs", 2),
        ("-c wrong --key-file key", 2),
        ("-c short-mac --key-file key", 1),
        ("-c short-mac --key-file key -a kmac256-64", 0),
    ],
)
def test_it_does_as_sha3soc_sum_does(guest, sha3soc, folder, arguments, status):
    theirs = sha3soc("sum", *shlex.split(arguments), cwd=folder)
    got, out, err = guest.outcome(f"sha3soc-sum {arguments}")
    assert (got, theirs.returncode, out) == (status, status, theirs.stdout)
    assert unchecked_lines(err) == unchecked_lines(theirs.stderr)
    remarks = re.compile("WARNING.*|[0-9]+: improperly formatted|no file was verified")
    assert remarks.findall(err) == remarks.findall(theirs.stderr)


def test_every_form_is_checked(guest):
    assert guest.run("sha3soc-sum -c forms") == "abc: OK\n" * len(ON_KECCAK)
    _, out, _ = guest.outcome("cp forms /tmp; cd /tmp; echo >abc; sha3soc-sum -c forms")
    assert out == "abc: FAILED\n" * len(ON_KECCAK)


@pytest.mark.skipif(not FAULTS.is_dir(), reason=f"no lists in {FAULTS}")
@pytest.mark.parametrize(
    ("name", "status", "printed"),
    [
        ("joined", 1, "good.txt: OK\nchanged.txt: FAILED\n"),
        ("base64", 1, "changed.txt: FAILED\ngood.txt: OK\n"),
        ("tab", 0, "good.txt: OK\n"),
    ],
)
def test_the_lists_that_once_misled_it(guest, name, status, printed):
    assert guest.outcome(f"cd faults; sha3soc-sum -c {name}.sums")[:2] == (status, printed)


def test_a_tag_with_no_core_fails_its_line_alone(guest):
    status, out, err = guest.outcome("sha3soc-sum -c no-core")
    assert (status, out) == (1, "abc: OK\n")
    assert "no-core: line 1: not checked: the bitstream has no core for sha2-256" in err


def test_it_checks_its_own_lists(guest):
    printed = guest.run("(sha3soc-sum new* back*; sha3soc-sum --tag new*) | sha3soc-sum -c")
    assert printed.splitlines() == [r"\new\nline: OK", r"\back\\slash: OK", r"\new\nline: OK"]


def test_a_file_a_pipe_and_a_device_give_their_digests(guest):
    printed = guest.run(
        "sha3soc-sum numbers; cat numbers | sha3soc-sum --profile compact;"
        "sha3soc-sum /dev/null /proc/self/comm"
    )
    messages = (NUMBERS, NUMBERS, b"", b"sha3soc-sum\n")
    assert printed.split()[::2] == [hashlib.sha3_256(message).hexdigest() for message in messages]


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
def test_a_derived_function(guest, function):
    choices = {
        "key": ("--key-file key", KEY.encode()),
        "custom": ("--custom Grüße", "Grüße".encode()),
        "domain": ("--domain 0b", 11),
        "block_size": ("--block-size 3000", 3000),
    }
    taken = {name: choices[name] for name in choices if name in function.takes}
    options = " ".join(option for option, _ in taken.values())
    parameters = Parameters(**{name: value for name, (_, value) in taken.items()})
    printed = guest.run(f"sha3soc-sum -a {function.name} {options} numbers empty")
    assert printed.split()[::2] == [
        derived.digest(function, parameters, [message], function.digest_bytes).hex()
        for message in (NUMBERS, b"")
    ]


def test_a_pipe_is_neither_an_element_nor_both_key_and_data(guest):
    assert "needs a regular file" in guest.run("echo | sha3soc-sum -a tuplehash128", status=2)
    twice = "echo | sha3soc-sum -a kmac128 --key-file /proc/self/fd/0"
    assert "both the data and the key" in guest.run(twice, status=2)


def test_version(guest):
    assert guest.run("sha3soc-sum --version") == f"sha3soc-sum {version('sha3soc')}\n"


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("/missing", 2, "/missing: No such file"),
        ("/tmp", 2, "/tmp: Is a directory"),
        ("/dev/sha3", 2, "/dev/sha3: Bad file descriptor"),
        ("<&-", 2, "-: Bad file descriptor"),
        ("abc >&-", 2, "standard output"),
        ("-a md5", 2, "unknown algorithm 'md5'"),
        ("-a shake128-7", 2, "a multiple of 8 bits"),
        ("-a sha3-512 --profile compact", 2, "has no compact core for sha3-512"),
        ("--tag -t", 2, "--tag does not support --text"),
        ("-c -z", 2, "--zero is meaningless with --check"),
        ("--status", 2, "--status is meaningful only with --check"),
        ("-c /init", 2, "no properly formatted checksum lines"),
        ("-c <piped", 1, "standard input is the list itself"),
        *((f"-c utf-16{order}", 2, "is UTF-16") for order in ("", "-be", "-le")),
        ("-a kmac128 abc", 2, "--key-file is needed for kmac128"),
        ("--key-file key abc", 2, "--key-file is meaningless with sha3-256"),
        ("-a turboshake128 --custom x abc", 2, "--custom is meaningless with turboshake128"),
        ("-a kmac128 --key-file secret abc", 2, "sha3soc-sum: --key-file: No such file"),
        ("-a kmac128 --key-file /dev/zero abc", 2, "limit of 128 KiB"),
        ("-a turboshake128 --domain 80 abc", 2, "from 01 to 7F"),
        ("-a parallelhash128 --block-size 0 abc", 2, "--block-size must be from 1"),
        ("-a tuplehash128 /proc/self/comm", 2, "keeps its size"),
        ("-a kt128 --profile compact abc", 2, "has no compact core for kt128"),
        ("--bench -a kt128", 2, "takes no derived function"),
        ("--bench 1e3", 2, "'1e3' is not a length"),
    ],
)
def test_it_names_the_cause(guest, arguments, status, cause):
    got, out, err = guest.outcome(f"sha3soc-sum {arguments}")
    assert (got, out) == (status, "")
    assert cause in err


def test_the_benchmark_refuses_a_clock_that_changes(guest):
    cpu = "/sys/devices/system/cpu/cpu0"
    guest.run(f"mount -t tmpfs none {cpu}; mkdir {cpu}/cpufreq")
    bench = f"echo {{}} >{cpu}/cpufreq/scaling_governor; sha3soc-sum --bench 8"
    assert "'ondemand' changes the CPU's clock" in guest.run(bench.format("ondemand"), status=2)
    guest.run(f"{bench.format('performance')} && umount {cpu}")
