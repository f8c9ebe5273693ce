"""The derived functions on the back ends, and through `sha3soc sum`."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from sha3soc import backends
from sha3soc.backends.sw import Software
from sha3soc.common.catalogue import FUNCTIONS, find_any
from sha3soc.common.parameters import Parameters
from sha3soc.measure import summing
from sha3soc.toolchain import files

from ..common import derived

KEY = b"\xef\xbb\xbfa secret that ends with its newline\r\n"
DATA = random.Random(0).randbytes(300_000)
KEYED = ("--key-file", "key")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("key").write_bytes(KEY)
    Path("data").write_bytes(DATA)


def expected(name, **parameters):
    function = find_any(name)
    return derived.digest(function, Parameters(**parameters), [DATA], function.digest_bytes).hex()


@pytest.mark.parametrize(
    "where", ["csim", "rtl", "board", "linux", pytest.param("freertos", marks=pytest.mark.long)]
)
def test_every_function_on_a_core(where):
    rng = random.Random(where)
    cases = [derived.draw(rng, f, size) for f in FUNCTIONS.values() for size in (0, 1100)]
    cases += (derived.draw(rng, FUNCTIONS[name], 40_000) for name in ("kt128", "kt256"))
    for name in ("cshake128", "kmac256", "parallelhash128"):  # The oracle takes no partial byte.
        message, _ = derived.draw(rng, FUNCTIONS[name], 1000)
        message = replace(message, tail=0b1011001, tail_bits=7)
        if message.parameters.key is not None:
            message = replace(message, parameters=message.parameters._replace(key_tail=(5, 3)))
        cases.append((message, Software(FUNCTIONS[name]).digest(message)))
    with backends.connect(where, FUNCTIONS["kt128"]) as backend:
        assert list(backend.digests(message for message, _ in cases)) == [d for _, d in cases]


@pytest.mark.parametrize(
    ("name", "options", "parameters"),
    [
        ("cshake128-1600", ["--custom", "Grüße"], {"custom": "Grüße".encode()}),
        ("KMAC256-512", [*KEYED, "--custom", "x", "--on", "rtl"], {"key": KEY, "custom": b"x"}),
        ("turboshake128-256", [], {}),
        ("turboshake256", ["--domain", "0x0b"], {"domain": 11}),
        ("kt128-256", [], {}),
        ("tuplehash256", [], {}),
        ("parallelhashxof128-8", ["--block-size", "5000"], {"block_size": 5000}),
    ],
)
def test_sum_of_a_file_and_of_a_pipe(sha3soc, name, options, parameters):
    result = sha3soc("sum", "-a", name, *options, "data", "-", stdin=DATA)
    digest = expected(name, **parameters)
    assert (result.returncode, result.stdout) == (0, f"{digest}  data\n{digest}  -\n")


@pytest.mark.parametrize("change", [-1, 1])
def test_an_element_that_changes_its_size_has_no_digest(monkeypatch, capsys, change):
    monkeypatch.setattr(files, "measured_chunks", lambda _: (3 + change, iter([b"abc"])))
    function = FUNCTIONS["tuplehash128"]
    status = summing.print_digests(
        ["data"], function, Parameters(), lambda f: backends.connect("sw", f)
    )
    assert (status, *capsys.readouterr()) == (
        2,
        "",
        "sha3soc: data: the file changed its size while it was read\n",
    )


def test_check(sha3soc):
    line = f"KMAC256 (data) = {expected('kmac256-256', key=KEY)}\n".encode()
    assert sha3soc("sum", "-c", *KEYED, stdin=line).stdout == "data: OK\n"
    assert sha3soc("sum", "-c", *KEYED, "--custom", "x", stdin=line).returncode == 1
    result = sha3soc("sum", "-c", stdin=line)
    assert (result.returncode, result.stdout) == (2, "")
    assert "--key-file is needed for kmac256-256" in result.stderr


@pytest.mark.parametrize(
    ("name", "parameters", "status", "cause"),
    [("kt128", {}, 2, "is meaningless"), ("kmac128-8", {"key": KEY}, 1, "a MAC this short")],
)
def test_a_list_cannot_choose_a_weaker_check(sha3soc, name, parameters, status, cause):
    line = f"{name} (data) = {expected(name, **parameters)}\n".encode()
    result = sha3soc("sum", "-c", *KEYED, stdin=line)
    assert (result.returncode, result.stdout) == (status, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("sum -a kmac128", "--key-file is needed for kmac128"),
        ("sum -c -a kmac128", "--key-file is needed for kmac128"),
        ("sum --key-file key", "--key-file is meaningless with sha3-256"),
        ("sum -a turboshake128 --custom x", "--custom is meaningless with turboshake128"),
        ("sum -a kt128 --block-size 8", "--block-size is meaningless"),
        ("sum -a turboshake128 --domain 80", "from 01 to 7F"),
        ("sum -a kmac128 --key-file secret", "--key-file: No such file"),
        ("sum -a kmac128 --key-file /dev/zero", "limit of 128 KiB"),
        ("sum -a kmac128 --key-file /dev/stdin", "the data and the key"),
        ("sum -a kmac128 --key-file /dev/stdin /dev/stdin", "the data and the key"),
        ("sum -a kt128 --custom \udcff", "not valid UTF-8"),
        ("sum -a kmac", "kmac comes as kmac128, kmac256"),
        ("sum -a kt128 --on rtl --profile compact", "kt128 has no compact core"),
        ("synth -a kmac128-256", "kmac128-256 is a derived function"),
    ],
)
def test_bad_usage(sha3soc, arguments, cause):
    result = sha3soc(*arguments.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert "secret" not in result.stderr


def test_no_repr_shows_a_key():
    assert "secret" not in repr(backends.Message([], 1, parameters=Parameters(key=KEY)))


def test_list(sha3soc):
    rows = {
        row["algorithm"]: row["profiles"]
        for row in json.loads(sha3soc("list", "--functions", "--json").stdout)
    }
    assert {name: rows[name] for name in FUNCTIONS} == {name: ["fast"] for name in FUNCTIONS}
