"""`sha3soc kat` on ACVP's JSON and RFC 9861's table: the published files, and damaged ones."""

import json
import lzma
from contextlib import nullcontext

import pytest

from sha3soc.backends.sw import Software
from sha3soc.measure import kat
from sha3soc.measure.kat.entries import KatFileError

from .oracle import digest

# What the notes of the published files say: each ParallelHash file has so many departures.
DROPPED_BLOCKS = {"ParallelHash-128-1.0": 37, "ParallelHash-256-1.0": 36}
HEADER = {"vsId": 7, "algorithm": "SHA3-256", "revision": "2.0"}
QUESTION = {"tcId": 1, "msg": "616263", "len": 24}
ANSWER = {"tcId": 1, "md": digest("sha3-256", b"abc").hex()}
COLUMNS = "function\tmsg_pattern\tmsg_len\tdomain\tcustom_len\tout_len\tshown_from\tvalue\n"


def document(case, header=HEADER, **group):
    return json.dumps({**header, "testGroups": [{**group, "tests": [case]}]})


WHOLE = document(QUESTION | ANSWER, testType="AFT")
PROMPT, RESULTS = document(QUESTION, testType="AFT"), document(ANSWER)


@pytest.fixture
def tally(tmp_path):
    def tally(*texts, backend=Software):
        paths = [tmp_path / str(number) for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        suites = kat.read_suites(paths, None)
        (row,) = kat.run_suites(suites, lambda algorithm: nullcontext(backend(algorithm)))
        return row["passed"], row["failed"], row.get("departed", 0)

    return tally


@pytest.mark.parametrize(
    ("on", "max_bytes"),
    [
        ("sw", 10**5),
        ("rtl", 40),
        pytest.param("sw", 2**33, marks=pytest.mark.long),
        pytest.param("rtl", 10**6, marks=pytest.mark.long),
    ],
)
def test_the_published_files(sha3soc, kat_dir, on, max_bytes):
    paths = [*sorted(kat_dir.glob("acvp/*.xz")), kat_dir / "rfc9861" / "vectors.tsv.xz"]
    result = sha3soc("kat", "--json", "--on", on, "--max-bytes", max_bytes, *paths)
    rows = json.loads(result.stdout)
    assert (result.returncode, len(rows)) == (0, len(paths) - 1)  # One pair is one row.
    for row in rows:
        name = row["file"].rpartition("/")[2].partition(".internal")[0]
        if name in DROPPED_BLOCKS and max_bytes > 8192:
            assert row["departed"] == DROPPED_BLOCKS[name]
        assert row["passed"] or max_bytes < 8192
        assert not row.get("departed") or name.startswith(("KMAC", "ParallelHash"))


@pytest.mark.parametrize("name", ["cSHAKE-128", "TupleHash-256", "ParallelHash-256"])
def test_the_monte_carlo_chains(kat_dir, name):
    (suite,) = kat.read_suites([kat_dir / f"acvp/{name}-1.0.internalProjection.json.xz"], None)
    firsts = [vector for vector in suite.vectors if vector.place.endswith("entry 0")]
    assert firsts
    assert list(kat.mismatches(Software(suite.algorithm), firsts)) == []


class Wrong(Software):
    def digest(self, message):
        return bytes(byte ^ 1 for byte in super().digest(message))


def published_case(kat_dir, name, suits):
    text = lzma.decompress((kat_dir / f"acvp/{name}-1.0.internalProjection.json.xz").read_bytes())
    groups = json.loads(text)["testGroups"]
    case = next(g | case for g in groups for case in g["tests"] if suits(g | case))
    return {"algorithm": name}, case | {"tests": None}


@pytest.mark.parametrize(
    ("name", "answer", "departs"),
    [
        ("KMAC-128", "mac", lambda case: case["keyLen"] % 8 == 5),
        ("ParallelHash-128", "md", lambda case: 0 < case["len"] % (8 * case["blockSize"]) < 8),
    ],
)
def test_a_departure_excuses_no_wrong_digest(tally, kat_dir, name, answer, departs):
    header, case = published_case(kat_dir, name, departs)
    assert tally(document(case, header)) == (0, 0, 1)
    assert tally(document(case, header), backend=Wrong) == (0, 1, 0)
    case[answer] = f"{int(case[answer][0], 16) ^ 1:x}{case[answer][1:]}"
    assert tally(document(case, header)) == (0, 1, 0)


@pytest.mark.parametrize("verdict", [True, False])
def test_a_mac_is_verified(tally, kat_dir, verdict):
    def suits(case):
        return case.get("testPassed") is verdict and case["keyLen"] % 8 == 0

    header, case = published_case(kat_dir, "KMAC-256", suits)
    assert tally(document(case, header)) == (1, 0, 0)
    assert tally(document(case, header), backend=Wrong) == (0, 1, 0)
    assert tally(document(case | {"testPassed": not verdict}, header)) == (0, 1, 0)


def test_large_data(tally):
    large = {"content": "010203", "contentLength": 24, "fullLength": 8 * 300_001}
    md = digest("sha3-256", (b"\1\2\3" * 100_001)[:300_001]).hex()
    case = {"tcId": 1, "md": md, "largeMsg": large | {"expansionTechnique": "repeating"}}
    assert tally(document(case, testType="LDT")) == (1, 0, 0)


@pytest.mark.parametrize(
    "texts",
    [[PROMPT, RESULTS], [RESULTS, PROMPT], [f'\ufeff\r\n[{{"acvVersion": "1.0"}},\r\n{WHOLE}]']],
    ids=["pair", "results-first", "from-a-server"],
)
def test_other_forms(tally, texts):
    assert tally(*texts) == (1, 0, 0)


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ([PROMPT], "name its expectedResults file"),
        ([RESULTS], "name their prompt file"),
        ([PROMPT, RESULTS.replace('"tcId": 1', '"tcId": 2')], "tcId 1: .* has no result"),
        ([WHOLE[:-9]], "damaged JSON"),
        (['{"a": ' + "[" * 10**5], "damaged JSON"),
        (["{}"], "expected one set"),
        ([WHOLE.replace("SHA3-256", "ML-KEM")], "'ML-KEM' is no hash"),
        ([WHOLE.replace("AFT", "XYZ")], "no testType 'XYZ'"),
        ([WHOLE.replace('"len": 24', '"len": 32')], "tcId 1: len is 32 bits, but msg has 3"),
        ([WHOLE.replace('"len": 24', '"len": "24"')], "len is not a whole number"),
        ([WHOLE.replace("616263", "6162x3")], "msg is not whole bytes in hex"),
        ([WHOLE.replace("SHA3-256", "SHA3-512")], "md has 256 bits, but should have 512"),
        ([COLUMNS], "no test vectors"),
        ([COLUMNS + "KT128 ptn 1 1F 0 1 0 00"], ":2: domain is meaningless with kt128"),
        ([COLUMNS + "KT128 ptn 1 - 0 2 0 00"], ":2: value does not reach"),
        (["Len = 0\nMsg = 00\nMD = 00"], "does not name its algorithm; give -a"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused(tally, texts, cause):
    with pytest.raises(KatFileError, match=cause):
        tally(*texts)


def test_a_file_for_another_algorithm(sha3soc, tmp_path):
    (tmp_path / "file.json").write_text(WHOLE)
    result = sha3soc("kat", "-a", "kmac128", tmp_path / "file.json")
    assert (result.returncode, result.stdout) == (2, "")
    assert "are for sha3-256, not kmac128" in result.stderr
