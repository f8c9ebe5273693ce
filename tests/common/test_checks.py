"""The known answers of the drivers' self-test."""

import pytest

from sha3soc.common.catalogue import ALGORITHMS, CHECK_MESSAGE
from sha3soc.flows import checks

from . import oracle


@pytest.mark.parametrize("name", [name for name, a in ALGORITHMS.items() if a.cores])
def test_the_catalogue_has_the_oracles_answer(name):
    algorithm = ALGORITHMS[name]
    assert algorithm.check == checks.folded(oracle.digest(algorithm, CHECK_MESSAGE))


def test_the_fold_has_the_published_value_of_fnv_1a():
    assert checks.folded(b"foobar") == 0xBF9CF968


def test_a_wire_that_spoils_each_word_alike_is_noticed():
    digest = oracle.digest(ALGORITHMS["sha3-256"], CHECK_MESSAGE)
    for bit in range(32):
        wire = (1 << bit).to_bytes(4, "little") * 8
        spoiled = bytes(a ^ b for a, b in zip(digest, wire, strict=True))
        assert checks.folded(spoiled) != checks.folded(digest)
