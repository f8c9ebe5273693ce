"""`sha3soc kat` on small files of each format, written here from oracles."""

import json
import lzma
from itertools import count

import pytest

from sha3soc.backends.sw import Software
from sha3soc.common.catalogue import ALGORITHMS
from sha3soc.measure import kat

from .oracle import digest

ABC = digest("sha3-256", b"abc").hex()
SHORT = f"""\
#  CAVS 19.0

[L = 256]

Len = 0
Msg = 00
MD = {digest("sha3-256", b"").hex()}

Len = 24
Msg = 616263
MD = {ABC}
"""

# NIST's five-bit example for FIPS 202, and the two-bit entry of the Keccak submission.
BOTTOM_ALIGNED = """Len = 5\nMsg = 13
MD = 7B0047CF5A456882363CBF0FB05322CF65F4B7059A46365E830132E3B5D957AF"""
TOP_ALIGNED = """Len = 2\nMsg = C0
MD = 3A1108D4A90A31B85A10BDCE77F4BFBDCC5B1D70DD405686F8BBDE834AA1A410"""


def monte_carlo(name, seed, counter):
    text, message = f"Seed = {seed.hex()}\n", seed
    for entry in range(2):
        for _ in range(1000):
            answer = digest(name, message)
            message = answer + message[: len(seed) - len(answer)]
        text += f"{counter} = {entry}\nMD = {answer.hex()}\n"
    return text


def shake_monte_carlo():
    value, size = bytes(range(16)), 40
    text = "[Minimum Output Length (bits) = 16]\n[Maximum Output Length (bits) = 320]\n"
    text += f"Msg = {value.hex()}\n"
    for entry in range(2):
        for _ in range(1000):
            value = digest("shake128", (value + bytes(16))[:16], size)
            size = 2 + int.from_bytes(value[-2:], "big") % 39
        text += f"COUNT = {entry}\nOutputlen = {8 * len(value)}\nOutput = {value.hex()}\n"
    return text


def variable_output():
    first, second, third = digest("shake256", b"abc", 3)
    return (
        f"COUNT = 0\nOutputlen = 20\nMsg = 616263\nOutput = {first:02x}{second:02x}0{third & 15:x}"
    )


def repeated():
    return f"Repeat = 50001\nText = abcdefg\nMD = {digest('keccak-256', b'abcdefg' * 50001).hex()}"


FORMATS = {
    "short": ("sha3-256", SHORT, 2),
    "bottom-aligned": ("sha3-256", BOTTOM_ALIGNED, 1),
    "top-aligned": ("keccak-256", TOP_ALIGNED, 1),
    "cavp-monte": ("sha3-256", monte_carlo("sha3-256", bytes(32), "COUNT"), 2),
    "competition-monte": ("keccak-224", monte_carlo("keccak-224", bytes(range(128)), "j"), 2),
    "shake-monte": ("shake128", shake_monte_carlo(), 2),
    "variable-output": ("shake256", variable_output(), 1),
    "repeated": ("keccak-256", repeated(), 1),
}


@pytest.fixture
def run(sha3soc, tmp_path):
    def run(content, *arguments, algorithm="sha3-256", name="file.rsp"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return sha3soc("kat", "-a", algorithm, "--json", *arguments, name, cwd=tmp_path)

    return run


def outcome(result):
    (row,) = json.loads(result.stdout)
    return result.returncode, row["passed"], row["failed"]


@pytest.mark.parametrize("on", ["sw", "rtl"])
@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_passes(run, kind, on):
    algorithm, text, entries = FORMATS[kind]
    assert outcome(run(text, "--on", on, algorithm=algorithm)) == (0, entries, 0)


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_fails_on_a_wrong_answer(run, kind):
    algorithm, text, entries = FORMATS[kind]
    text = text.strip()
    result = run(f"{text[:-1]}{int(text[-1], 16) ^ 1:x}", algorithm=algorithm)
    assert outcome(result) == (1, entries - 1, 1)
    assert f"file.rsp:{len(text.splitlines())}: expected" in result.stderr


@pytest.mark.parametrize(
    "content",
    [
        SHORT.replace("\n", "\r\n"),
        SHORT.upper(),
        SHORT.replace(" = ", "=").replace("\n\n", "\n"),
        "\ufeffVectors of our core, n = 256\n" + SHORT,
        b"# Micha\xebl\n" + SHORT.encode(),
        SHORT.replace("Len", "\ufeffLen"),
    ],
    ids=["crlf", "upper-case", "tight", "title", "latin-1", "joined"],
)
def test_other_spellings(run, content):
    assert outcome(run(content)) == (0, 2, 0)


def test_a_wrong_step_inside_a_chain_fails_its_entry(tmp_path):
    name, text, _ = FORMATS["cavp-monte"]
    (tmp_path / "file").write_text(text)
    algorithm, steps = ALGORITHMS[name], count()

    class WrongOnce(Software):
        def digest(self, message):
            return bytes(32) if next(steps) == 1500 else super().digest(message)

    vectors = kat.read_vectors(tmp_path / "file", algorithm)
    assert [wrong.vector.place for wrong in kat.mismatches(WrongOnce(algorithm), vectors)] == [5]


def test_xz(run):
    packed = lzma.compress(SHORT.encode())
    assert outcome(run(packed, name="file.xz")) == (0, 2, 0)
    assert "file.xz: damaged" in run(packed[:-30], name="file.xz").stderr


def test_messages_from_another_file(run, tmp_path):
    (tmp_path / "messages").write_text(SHORT)
    assert outcome(run(f"Len = 24\nMD = {ABC}", "--messages", "messages")) == (0, 1, 0)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", ": no test vectors"),
        (SHORT.encode("utf-16"), ": the file is UTF-16"),
        ("# only a comment\n[L = 256]\n", ": no test vectors"),
        (SHORT.replace("616263", "6162x3"), ":10: Msg is not whole bytes in hex"),
        (SHORT.replace("Len = 24", "Len = -24"), ":9: Len is not a whole number"),
        (SHORT.replace("Len = 24", "Len = 32"), ":9: Len is 32 bits, but Msg has 3 bytes"),
        (SHORT.replace("Len = 24", "Lne = 24"), ":9: not a field"),
        (SHORT.replace("Len = 24", ""), ":11: the entry that ends here has no Len"),
        (SHORT.replace("Msg = 616263", ""), ":9: Len has no Msg"),
        (SHORT.replace("MD", "#", 1), ":5: Len begins an entry that has no MD"),
        (SHORT.partition(f"MD = {ABC}")[0], ":9: Len begins an entry that has no MD"),
        (SHORT.replace(ABC, ABC[:56]), ":11: MD has 224 bits, but sha3-256 has 256"),
        (f"Repeat = {10**15}\nText = abc\nMD = {ABC}", ":1: Repeat makes more than the limit"),
    ],
    ids=lambda value: value if value[:1] == ":" else "",
)
def test_a_bad_file_is_refused_by_line(run, content, complaint):
    result = run(content)
    assert (result.returncode, result.stdout) == (2, "")
    assert f"sha3soc: file.rsp{complaint}" in result.stderr


def test_an_endless_file_is_refused(sha3soc):
    result = sha3soc("kat", "-a", "sha3-256", "/dev/zero")
    assert result.returncode == 2
    assert "limit of 64 MiB" in result.stderr
