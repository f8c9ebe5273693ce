"""The example, the benchmark and the server on the board, through the commands that run them."""

import hashlib
import json
import lzma
import random
import shutil
import sys
from contextlib import closing

import pytest

from sha3soc.backends import Message
from sha3soc.backends.simulated import SimulatedCore
from sha3soc.benches import RtlBench
from sha3soc.commands import cli
from sha3soc.common.catalogue import ALGORITHMS, CORES
from sha3soc.flows import cores, firmware

from ..common import rates

MIB = 2**20


def test_a_copy_of_the_example(sha3soc, tmp_path):
    source, elf = tmp_path / "my program.c", tmp_path / "mine.elf"
    shutil.copy(firmware.PROGRAMS_DIR / "example.c", source)
    result = sha3soc("firmware", source, "--run", "-o", elf)
    assert result.returncode == 0, result.stderr
    *lines, count = result.stdout.splitlines()
    assert lines == [
        "CPU at 666666660 Hz, console on UART1",
        f"sha3-256 of abc: {hashlib.sha3_256(b'abc').hexdigest()}",
        f"shake128 of abc: {hashlib.shake_128(b'abc').hexdigest(48)}",
        f"sha3-256 of 65536 zeros: {hashlib.sha3_256(bytes(65536)).hexdigest()}",
    ]
    assert int(count.split()[-1]) > 100_000  # The CPU was free while the core worked.
    assert elf.read_bytes().startswith(b"\x7fELF")


def test_a_program_that_does_not_compile(sha3soc, tmp_path):
    source = tmp_path / "bad.c"
    source.write_text("int main(void) {\n    return missing;\n}\n")
    result = sha3soc("firmware", source, "--run")
    assert result.returncode == 2
    assert "bad.c:2" in result.stderr


def test_a_program_is_rebuilt_when_its_own_header_changes(tmp_path):
    source = tmp_path / "main.c"
    source.write_text('#include "status.h"\nint main(void) { return STATUS; }\n')
    images = set()
    for status in (3, 4):
        (tmp_path / "status.h").write_text(f"#define STATUS {status}\n")
        images.add(firmware.build([source]).read_bytes())
    assert len(images) == 2


def test_compare_meets_the_targets(sha3soc):
    result = sha3soc("compare", "--fabric-mhz", 100, "--json")
    assert result.returncode == 0, result.stderr
    rows = json.loads(result.stdout)["rows"]
    assert {(row["host"], row["basis"]) for row in rows} == {("bare-metal", "modelled")}
    assert {row["algorithm"] for row in rows if row["engine"] == "sw"} == set(ALGORITHMS)
    row = {(row["engine"], row["bytes"]): row for row in rows if row["algorithm"] == "sha3-256"}
    sizes = [8, 64, 576, 1536, 4096, MIB]
    assert list(row) == [(engine, size) for engine in ("sw", "compact", "fast") for size in sizes]

    assert all(r["cycles_range"][0] < r["cpu_cycles"] < r["cycles_range"][1] for r in rows)
    fast_core_mb_per_s = 136 / 24 * 100
    assert 0.99 <= rates.mb_per_s(row["fast", MIB]) / fast_core_mb_per_s <= 1
    assert row["sw", MIB]["cpu_free"] == 0
    assert 0.95 < row["compact", MIB]["cpu_free"] < 1
    assert row["compact", MIB]["cpu_cycles"] / MIB < 25.2
    assert row["sw", MIB]["cpu_cycles"] / MIB <= 25.2
    assert all(row["fast", size]["cpu_cycles"] < row["sw", size]["cpu_cycles"] for size in sizes)


def test_squeezing_meets_the_targets(sha3soc):
    result = sha3soc("compare", "--out-bytes", 504, MIB, "--fabric-mhz", 100, "--json")
    assert result.returncode == 0, result.stderr
    rows = json.loads(result.stdout)["rows"]
    assert {(row["bytes"], row["basis"]) for row in rows} == {(34, "modelled")}
    row = {(row["engine"], row["out_bytes"]): row for row in rows}

    with closing(RtlBench(CORES["keccak_fast"])) as bench:
        SimulatedCore(ALGORITHMS["shake128"], bench).digest(Message([bytes(34)], MIB))
        core_mb_per_s = MIB / bench.cycles * 100
    assert core_mb_per_s == pytest.approx(168 / 25 * 100, rel=0.001)  # As documented.
    # The rest goes on writing back the lines that the output pushes out of L2.
    assert 0.68 <= rates.mb_per_s(row["fast", MIB]) / core_mb_per_s <= 1
    assert row["fast", MIB]["cpu_free"] > 0.68
    assert 4 * row["fast", 504]["cpu_cycles"] < row["sw", 504]["cpu_cycles"]
    assert row["sw", MIB]["cpu_cycles"] / MIB <= 25.2 * 136 / 168  # OpenSSL's cost of a block.


def test_a_broken_round_constant_fails_compare(monkeypatch, capsys, tmp_path):
    original = cores.core_source
    folder = original(CORES["keccak_fast"]).parent
    copy = shutil.copytree(folder, tmp_path / folder.name)
    text = (copy / "keccak.h").read_text()
    assert "0x71" in text  # The polynomial of the round constants' LFSR.
    (copy / "keccak.h").write_text(text.replace("0x71", "0x73"))

    monkeypatch.setattr(cores, "core_source", lambda core: copy / original(core).name)
    monkeypatch.setattr(sys, "argv", ["sha3soc", "compare", "-a", "sha3-256", "--bytes", "8"])
    assert cli.main() == 1
    output = capsys.readouterr()
    assert output.out == ""
    assert "a core failed its self-test" in output.err


@pytest.mark.parametrize("profile", ["fast", "compact"])
def test_sum_of_several_files_in_one_boot(sha3soc, tmp_path, profile):
    contents = {"big": random.Random(0).randbytes(3_000_001), "empty": b"", "small": b"abc"}
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    place = ["--on", "board", "--profile", profile]
    result = sha3soc("sum", *place, "big", "missing", "empty", "small", cwd=tmp_path)
    assert result.stdout.splitlines() == [
        f"{hashlib.sha3_256(content).hexdigest()}  {name}" for name, content in contents.items()
    ]
    assert result.returncode != 0
    assert "missing: No such file" in result.stderr
    assert result.stderr.count("Starting the virtual board") == 1


@pytest.mark.parametrize(
    ("name", "profile", "files"),
    [
        ("sha3-256", "compact", ["fips202/bit/SHA3_256ShortMsg.rsp"]),
        (
            "shake128",
            "fast",
            ["fips202/bit/SHAKE128ShortMsg.rsp", "fips202/byte/SHAKE128VariableOut.rsp"],
        ),
    ],
)
@pytest.mark.parametrize(
    "on", ["board", *(pytest.param(on, marks=pytest.mark.long) for on in ("freertos", "linux"))]
)
def test_a_sample_of_the_published_vectors(sha3soc, kat_dir, tmp_path, name, profile, files, on):
    samples, counts = [], []
    for file in files:
        parts = lzma.decompress((kat_dir / f"{file}.xz").read_bytes()).split(b"\r\n\r\n")
        entries = [part for part in parts if b"Msg = " in part][
            ::7
        ]  # Meets every bit length mod 8.
        headers = [part for part in parts if b"Msg = " not in part]
        samples.append(tmp_path / file.rpartition("/")[2])
        samples[-1].write_bytes(b"\r\n\r\n".join(headers + entries))
        counts.append(len(entries))
    result = sha3soc("kat", "-a", name, "--on", on, "--profile", profile, "--json", *samples)
    assert result.returncode == 0, result.stderr
    assert [row["passed"] for row in json.loads(result.stdout)] == counts
    assert min(counts) > 100
