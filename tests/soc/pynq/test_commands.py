"""`--on pynq`, `notebooks`, and the notebooks themselves."""

import hashlib
import json
import signal
import subprocess
import sys

import nbformat
import pytest
from Crypto.Hash import KMAC256, AsconHash256
from nbclient import NotebookClient

from sha3soc.present.notebooks import FOLDER as NOTEBOOKS_DIR
from sha3soc.pynq import virtual
from sha3soc.toolchain import paths

NOTEBOOKS = ["1-getting-started", "2-hardware-against-software", "3-comparing-cores"]


@pytest.mark.parametrize("profile", ["fast", "compact"])
def test_sum(sha3soc, noise, tmp_path, profile):
    contents = {"empty": b"", "long": noise(300_000)}
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    result = sha3soc("sum", "--on", "pynq", "--profile", profile, *contents, cwd=tmp_path)
    lines = [f"{hashlib.sha3_256(data).hexdigest()}  {name}\n" for name, data in contents.items()]
    assert (result.returncode, result.stdout) == (0, "".join(lines))
    assert result.stderr.count("This overlay is virtual") == 1


def test_a_list_may_go_back_and_forth_between_algorithms(sha3soc, tmp_path):
    (tmp_path / "file").write_bytes(b"abc")
    lines = [
        f"SHA3-{bits} (file) = {hashlib.new(f'sha3_{bits}', b'abc').hexdigest()}\n"
        for bits in (256, 512, 256)
    ]
    result = sha3soc("sum", "--on", "pynq", "-c", stdin="".join(lines).encode(), cwd=tmp_path)
    assert (result.returncode, result.stdout) == (0, "file: OK\n" * 3)


@pytest.mark.parametrize(
    ("name", "profile", "file", "entries"),
    [
        ("sha3-256", "compact", "SHA3_256ShortMsg", 1089),
        ("shake128", "fast", "SHAKE128VariableOut", 937),
    ],
)
def test_kat_with_bit_lengths(sha3soc, kat_dir, name, profile, file, entries):
    (path,) = (kat_dir / "fips202" / "bit").glob(f"{file}.rsp*")
    result = sha3soc("kat", "-a", name, "--on", "pynq", "--profile", profile, "--json", path)
    assert json.loads(result.stdout) == [{"file": str(path), "passed": entries, "failed": 0}]


def test_sum_with_a_key(sha3soc, noise, tmp_path):
    key, data = noise(32), noise(1000)
    (tmp_path / "key").write_bytes(key)
    options = ("-a", "kmac256-512", "--key-file", tmp_path / "key", "--custom", "x")
    result = sha3soc("sum", "--on", "pynq", *options, stdin=data)
    assert result.stdout == f"{KMAC256.new(key=key, data=data, custom=b'x').hexdigest()}  -\n"


def test_kat_of_the_derived_functions(sha3soc, kat_dir):
    names = ("cSHAKE-128", "KMAC-256", "TupleHash-128", "ParallelHash-256")
    files = [kat_dir / "acvp" / f"{name}-1.0.internalProjection.json.xz" for name in names]
    options = ("--json", "--max-bytes", 300, *files, kat_dir / "rfc9861" / "vectors.tsv.xz")
    result = sha3soc("kat", "--on", "pynq", *options)
    assert (result.returncode, result.stdout) == (0, sha3soc("kat", *options).stdout)
    assert all(row["passed"] for row in json.loads(result.stdout))


def test_a_hash_that_is_added_from_a_folder(sha3soc):
    ascon = ("--catalogue", paths.ROOT / "examples" / "ascon", "-a", "ascon-256")
    result = sha3soc("sum", *ascon, "--on", "pynq", stdin=b"abc" * 99)
    assert result.stdout == f"{AsconHash256.new(b'abc' * 99).hexdigest()}  -\n"


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "does not exist"), (b"\x00\x09", "not a virtual bitstream")]
)
def test_a_bad_bitstream_is_named(sha3soc, tmp_path, content, cause):
    path = tmp_path / "mine.bit"
    if content:
        path.write_bytes(content)
    result = sha3soc("sum", "--on", "pynq", env={"SHA3SOC_BITSTREAM": str(path)})
    assert (result.returncode, result.stdout) == (2, "")
    assert f"{path} " in result.stderr
    assert cause in result.stderr


def test_an_interruption_ends_it_quietly(sha3soc):
    command = [sha3soc.path, "sum", "--on", "pynq", "--profile", "compact"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, bufsize=0, **pipes) as process:
        process.stdin.write(bytes(600_000))  # More than a pipe holds, so the core is at work.
        process.terminate()
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == 128 + signal.SIGINT


@pytest.mark.parametrize(
    ("version", "advice"), [((3, 12), "install sha3soc[pynq]"), ((3, 13), "Python 3.12 or older")]
)
def test_a_missing_pynq_says_what_to_do(version, advice):
    code = f"""
import collections, sys, sha3soc.commands.cli, sha3soc.commands.sum
sys.modules["pynq"] = None
sys.version_info = collections.namedtuple("Version", "major minor")(*{version})
sys.exit(sha3soc.commands.cli.main())
"""
    command = [sys.executable, "-c", code, "sum", "--on", "pynq"]
    result = subprocess.run(command, input="", capture_output=True, text=True)
    assert result.returncode == 2
    assert advice in result.stderr


def test_notebooks_keeps_what_the_user_has(sha3soc, tmp_path):
    edited = tmp_path / f"{NOTEBOOKS[0]}.ipynb"
    edited.write_text("mine")
    order = ["sha3-256:fast", "sha3-256:compact"]
    assert sha3soc("notebooks", tmp_path, "--no-open", "--core", *order).returncode == 0
    assert sorted(path.stem for path in tmp_path.glob("*.ipynb")) == NOTEBOOKS
    assert edited.read_text() == "mine"
    cores = virtual.bitstreams.cores_of(tmp_path / "sha3soc.bit")
    assert [core.top for core in cores] == ["keccak_fast", "keccak_compact"]

    hand_off = tmp_path / "sha3soc.hwh"
    original = hand_off.read_text()
    hand_off.write_text(original + "<!-- mine -->")
    result = sha3soc("notebooks", tmp_path, "--no-open")
    assert (result.returncode, str(hand_off) in result.stderr) == (2, True)
    assert hand_off.read_text().endswith("<!-- mine -->")
    assert sha3soc("notebooks", tmp_path, "--no-open", "--force").returncode == 0
    assert hand_off.read_text() == original
    assert edited.read_text() == (NOTEBOOKS_DIR / edited.name).read_text()
    assert len(list(tmp_path.iterdir())) == len(NOTEBOOKS) + 2

    (tmp_path / "sha3soc.bit").write_bytes(b"an hour of Vivado")
    result = sha3soc("notebooks", tmp_path, "--no-open", "--force")
    assert result.returncode == 2
    assert (tmp_path / "sha3soc.bit").read_bytes() == b"an hour of Vivado"


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_runs_from_top_to_bottom(name, tmp_path, monkeypatch):
    notebook = nbformat.read(NOTEBOOKS_DIR / f"{name}.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)
    assert any("assert" in cell.source and "hashlib." in cell.source for cell in cells)

    virtual.bitstream(path=tmp_path / "sha3soc.bit")
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))  # So that the kernel is this Python's.
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    NotebookClient(
        notebook, startup_timeout=300, resources={"metadata": {"path": tmp_path}}
    ).execute()

    outputs = [output for cell in cells for output in cell.outputs]
    text = "".join(output.get("text", "") for output in outputs)
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 1
    assert "This overlay is virtual" in text
    assert "measured" not in text
    assert "Warning" not in text
