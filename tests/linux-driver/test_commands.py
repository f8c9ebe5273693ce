"""The commands that boot Linux, as a user runs them."""

import hashlib
import json
import os
import pty
import subprocess

import pytest

ABC = hashlib.sha3_256(b"abc").hexdigest()
MIB = 1 << 20
SHORT = (64, 136, 200, 700, 1500, 1792, 1793, 4096, 8192, 21504, 33600)


def test_run_passes_the_command_its_output_and_its_status_through(sha3soc):
    command = (
        "exec 3<>/dev/sha3; printf abc >&3; xxd -p -c 32 <&3\n"
        r"""printf '%s|' "it's" '"$HOME"' \`a\\ é; printf '\0\377\r\n'; seq 3 | head -n 1;"""
        "dd if=/dev/zero bs=4k count=99 >&3 2>/dev/null; xxd -p -c 32 <&3;"
        "sleep 1000 & sha3soc-sum --profile compact; exit 42"
    )
    result = sha3soc("boot", "linux", "--run", command)
    zeros = hashlib.sha3_256(bytes(99 * 4096)).hexdigest()
    assert result.stdout == f"""{ABC}\nit's|"$HOME"|`a\\|é|\0\udcff\r\n1\n{zeros}\n"""
    assert "the bitstream has no compact core for sha3-256" in result.stderr
    assert result.returncode == 42


def test_run_has_a_time_limit(sha3soc):
    result = sha3soc("boot", "linux", "--time-limit", 1, "--run", "while :; do :; done")
    assert result.returncode == 124
    assert "did not end within 1 s" in result.stderr


def test_the_console_is_a_shell_whose_files_can_be_got(sha3soc, tmp_path):
    ours, theirs = pty.openpty()
    command = [sha3soc.path, "boot", "linux", "--get", f"sum:{tmp_path}"]
    with subprocess.Popen(command, stdin=theirs, stdout=subprocess.PIPE) as console:
        shown = b""
        while not shown.endswith(b"# "):
            character = console.stdout.read(1)
            assert character, shown
            shown += character
        os.write(ours, b"\x1dyes >/dev/null & printf abc | sha3soc-sum | tee sum; exit\rmore\r")
        assert ABC.encode() in console.stdout.read()
    assert console.returncode == 0
    assert (tmp_path / "sum").read_text() == f"{ABC}  -\n"
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "the console needs a terminal"),
        (("--core", "sha3-512:compact"), "sha3-512 has no compact core"),
        (("--core", "sha3-256:tiny"), "the profile is fast or compact"),
        (("--time-limit", "0"), "not a number of seconds"),
    ],
)
def test_bad_usage_is_named(sha3soc, arguments, cause):
    result = sha3soc("boot", "linux", *arguments)
    assert result.returncode == 2
    assert cause in result.stderr


def test_sum_hashes_several_files_in_one_boot(sha3soc, tmp_path):
    messages = {"empty": b"", "short": b"abc", "long": bytes(range(251)) * 1200}
    for name, message in messages.items():
        (tmp_path / name).write_bytes(message)
    result = sha3soc("sum", "--on", "linux", "-a", "shake256-4000", *messages, cwd=tmp_path)
    assert result.stdout.splitlines() == [
        f"{hashlib.shake_256(message).hexdigest(500)}  {name}" for name, message in messages.items()
    ]


def test_kat_runs_the_short_vectors_of_the_derived_functions(sha3soc, kat_dir):
    names = ("cSHAKE-128", "TupleHash-256")
    paths = [kat_dir / "acvp" / f"{name}-1.0.internalProjection.json.xz" for name in names]
    paths.append(kat_dir / "rfc9861" / "vectors.tsv.xz")
    result = sha3soc("kat", "--json", "--on", "linux", "--max-bytes", 1000, *paths)
    assert result.returncode == 0, result.stdout + result.stderr
    assert [row["passed"] > 0 for row in json.loads(result.stdout)] == [True] * len(paths)


def compare(sha3soc, host, *sizes):
    """In modelled cycles, which do not depend on this computer."""
    result = sha3soc("compare", "--host", host, "--bytes", *sizes, "--json")
    assert result.returncode == 0, result.stderr
    return {(row["engine"], row["bytes"]): row for row in json.loads(result.stdout)["rows"]}


@pytest.fixture(scope="module")
def linux(sha3soc):
    return compare(sha3soc, "linux", *SHORT, MIB)


def test_a_short_message_is_cheap_and_a_longer_one_costs_more(linux):
    cycles = [linux["fast", size]["cpu_cycles"] for size in SHORT]
    assert cycles[0] < 5000
    assert cycles == sorted(cycles)


def test_a_long_message_reaches_80_percent_of_bare_metal_and_frees_the_cpu(sha3soc, linux):
    fast, bare_metal = linux["fast", MIB], compare(sha3soc, "bare-metal", MIB)["fast", MIB]
    assert (fast["host"], fast["basis"]) == ("linux", "modelled")
    assert fast["mb_per_s"] >= 0.8 * bare_metal["mb_per_s"]
    assert linux["sw", MIB]["cpu_free"] < 0.01 < 0.4 < fast["cpu_free"]
