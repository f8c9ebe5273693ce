"""`--catalogue DIR`: a copy of examples/ascon outside the checkout, and folders at fault."""

import json
import random
import shutil
import struct
from contextlib import closing

import pytest
from Crypto.Hash import AsconHash256

from sha3soc.benches import Beat, RtlBench, Stalls
from sha3soc.common import additions
from sha3soc.common.catalogue import CatalogueError
from sha3soc.toolchain import paths

EXAMPLE = paths.ROOT / "examples" / "ascon"


def oracle(message):
    return AsconHash256.new(message).hexdigest()


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "my hash")


@pytest.fixture
def ascon(sha3soc, folder):
    def run(command, *arguments, **options):
        return sha3soc(command, "--catalogue", folder, "-a", "Ascon-256", *arguments, **options)

    return run


def test_it_is_listed_only_when_it_is_added(sha3soc, folder):
    own = json.loads(sha3soc("list", "--json").stdout)
    added = {
        "algorithm": "ascon-256",
        "block_bits": 64,
        "digest_bits": 256,
        "profiles": ["compact"],
    }
    before_the_command = sha3soc("--catalogue", folder.name, "list", "--json", cwd=folder.parent)
    assert json.loads(before_the_command.stdout) == [*own, added]


def test_sum(ascon):
    message = random.Random(1).randbytes(300_000)
    assert ascon("sum", stdin=message).stdout == f"{oracle(message)}  -\n"


@pytest.mark.parametrize("where", ["sw", "rtl", pytest.param("csim", marks=pytest.mark.long)])
def test_kat_reads_the_lightweight_format(ascon, tmp_path, where):
    messages = [bytes(range(size)) for size in range(70)]
    entries = [
        f"Count = {len(m) + 1}\nMsg = {m.hex().upper()}\nMD = {oracle(m).upper()}\n\n"
        for m in messages
    ]
    file = tmp_path / "LWC_HASH_KAT_256.txt"
    file.write_text("".join(entries) + entries[9].replace("Msg = 00", "Msg = 01"))
    result = ascon("kat", "--on", where, "--json", file)
    assert json.loads(result.stdout) == [{"file": str(file), "passed": 70, "failed": 1}]
    assert result.returncode == 1


@pytest.mark.parametrize("last", [0, 1])
@pytest.mark.parametrize(("words", "blocks"), [(0, 1), (1, 1), (3, 2)])
def test_the_core_refuses_a_header_that_is_not_whole_blocks(folder, words, blocks, last):
    (core,) = additions.read(folder)[0].values()
    abc = struct.pack("<2H", 2 << 1 | 1, 24) + b"abc\x01\0\0\0\0"
    with closing(RtlBench(core, Stalls(seed=1))) as bench:
        bench.send_packet(struct.pack("<H", words << 1 | last) + bytes(2 * last + 8 * blocks))
        assert bench.receive() == [Beat(0, 0, True)]
        bench.send_packet(abc)
        assert bench.receive_packet().hex() == oracle(b"abc")


def test_synth(ascon):
    figures = json.loads(ascon("synth", "--json").stdout)
    assert figures["cycles_per_block"] == 4 + 12 + 3
    assert figures["parts"]["datapath"]["ffs"] >= 320
    assert figures["luts"] <= 800


def test_compare(ascon):
    result = ascon("compare", "--bytes", 1000, "--json")
    assert result.returncode == 0, result.stderr
    rows = json.loads(result.stdout)["rows"]
    cycles = {row["engine"]: row["cpu_cycles"] for row in rows}
    assert 126 * 19 * 667 / rows[-1]["fabric_mhz"] < cycles["compact"] < cycles["sw"]


@pytest.mark.parametrize(
    ("where", "complaint"),
    [
        ("board", "SHA3SOC_BAD_DIGEST"),
        ("pynq", "ascon_compact gives a wrong digest in its self-test"),
        pytest.param("freertos", "SHA3SOC_BAD_DIGEST", marks=pytest.mark.long),
        pytest.param("linux", "ascon-256 fails its self-test", marks=pytest.mark.long),
    ],
)
def test_each_driver_refuses_a_core_with_one_wrong_bit(ascon, folder, where, complaint):
    core = folder / "core" / "compact.cpp"
    core.write_text(core.read_text().replace("0x9b1e5494e934d681", "0x9b1e5494e934d680"))
    result = ascon("sum", "--on", where, stdin=b"abc")
    assert (result.returncode != 0, result.stdout) == (True, "")
    assert complaint in result.stderr


@pytest.mark.long
def test_explore(ascon):
    sweep = json.loads(ascon("explore", "--json").stdout)
    assert not sweep["failures"]
    assert sweep["best"]["macros"] == {"ROUNDS_PER_CLOCK": 1}


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("#include", "# include what\n#include", "my hash/ascon.c:3"),
        ("sha3soc_sw_ascon", "sha3soc_sw_other", "must define sha3soc_sw_ascon"),
    ],
)
def test_software_that_does_not_build(ascon, folder, old, new, complaint):
    file = folder / "ascon.c"
    file.write_text(file.read_text().replace(old, new, 1))
    result = ascon("sum")
    assert (result.returncode, result.stdout) == (2, "")
    assert complaint in result.stderr


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("format = 1", "format = 2", "format must be 1"),
        ("format = 1", "", "format is missing"),
        ("id = 192", "id = 12", "id must be a whole number from 192 to 255"),
        ("id = 192", 'id = "192"', "id must be a whole number"),
        ("id = 192", "id 192", "line 5"),
        ("ascon-256]", "sha3-256]", "already has this name"),
        ("ascon-256]", "'a\"b']", "a name such as"),
        ('family = "ascon"', 'family = "keccak"', "sha3-224 already has the family"),
        ('family = "ascon"', 'family = "other"', "there is no file .*other.c"),
        ("block_bits = 64", "block_bits = 72", "a multiple of 32 from 32 to 1536"),
        ("block_bits", "block_size", "block_size is unknown; the keys here are id, "),
        ("digest_bits = 256", "digest_bits = 128", "256 bits and no other"),
        ("suffix-zeros", "pkcs7", "scheme must be one of sponge, "),
        (", suffix = 0x01", "", "needs a suffix"),
        ('["ascon_compact"]', '["keccak_compact"]', r"no \[cores.keccak_compact\]"),
        ('["ascon_compact"]', '["ascon_compact", "ascon_compact"]', "two cores of one profile"),
        ("[cores.ascon_compact]", "[cores.keccak_compact]", "already has a core named"),
        ("core/compact.cpp", "compact.cpp", "source: there is no file"),
        ("[1, 2]", "[]", "a list of 1 to 64"),
        ("version = 1", 'version = 1\nyosys_options = { xc7 = ["; stat"] }', "one word"),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(folder, old, new, complaint):
    file = folder / "catalogue.toml"
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(CatalogueError, match=f"catalogue.toml: .*{complaint}"):
        additions.read(folder)


def test_a_catalogue_in_utf16_is_named_as_such(folder):
    file = folder / "catalogue.toml"
    file.write_text(file.read_text(), encoding="utf-16")
    with pytest.raises(CatalogueError, match="is UTF-16; save it as UTF-8"):
        additions.read(folder)


def test_files_as_windows_saves_them(ascon, folder):
    for file in (folder / "catalogue.toml", folder / "ascon.c"):
        file.write_text(file.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert ascon("sum", stdin=b"abc").stdout.split()[0] == oracle(b"abc")
