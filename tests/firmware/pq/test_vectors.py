"""NIST's ACVP vectors for the three parameter sets, through every interface, on the fast core."""

import hashlib
import json
import lzma
from functools import cache

import pytest

from .calls import Out

SETS = ("ML-KEM-768", "ML-DSA-65", "SLH-DSA-SHAKE-128f")
PRE_HASHES = {  # In the order of MLD_PREHASH_*, from 1.
    **{f"SHA2-{bits}": f"sha{bits}" for bits in (224, 256, 384, 512)},
    **{f"SHA2-512/{bits}": f"sha512_{bits}" for bits in (224, 256)},
    **{f"SHA3-{bits}": f"sha3_{bits}" for bits in (224, 256, 384, 512)},
    **{f"SHAKE-{bits}": f"shake_{bits}" for bits in (128, 256)},
}
KEM_INVALID_PK, KEM_INVALID_SK, DSA_INVALID_SIGNATURE = -4, -5, -6


class Case(dict):
    """A test with its group's fields. As an attribute, a field is bytes."""

    def __getattr__(self, name):
        return bytes.fromhex(self[name])


@cache
def groups(folder, name):
    """Those of our parameter sets, each a list of cases, with the answers of any second file."""
    merged = {}
    for path in folder.glob(f"{name}-*.json.xz"):
        for group in json.loads(lzma.decompress(path.read_bytes()))["testGroups"]:
            for test in group.pop("tests"):
                cases = merged.setdefault(group["tgId"], {})
                cases.setdefault(test["tcId"], Case()).update(group | test)
    every = (list(cases.values()) for cases in merged.values())
    return [cases for cases in every if cases[0]["parameterSet"] in SETS]


def ml_kem_keygen(guest, case):
    outputs, expected = (Out(1184), Out(2400)), (0, case.ek, case.dk)
    assert guest.call("mlkem_keypair_derand", *outputs, case.d + case.z) == expected
    guest.call("set_randomness", case.d + case.z)
    assert guest.call("mlkem_keypair", *outputs) == expected


def ml_kem_encap_decap(guest, case):
    match case["function"]:
        case "encapsulation":
            arguments, expected = (Out(1088), Out(32), case.ek), (0, case.c, case.k)
            assert guest.call("mlkem_enc_derand", *arguments, case.m) == expected
            guest.call("set_randomness", case.m)
            assert guest.call("mlkem_enc", *arguments) == expected
        case "decapsulation":
            assert guest.call("mlkem_dec", Out(32), case.c, case.dk) == (0, case.k)
        case "encapsulationKeyCheck":
            expected = 0 if case["testPassed"] else KEM_INVALID_PK
            assert guest.call("mlkem_check_pk", case.ek) == expected
        case function:
            assert function == "decapsulationKeyCheck"
            expected = 0 if case["testPassed"] else KEM_INVALID_SK
            assert guest.call("mlkem_check_sk", case.dk) == expected


def ml_dsa_keygen(guest, case):
    outputs, expected = (Out(1952), Out(4032)), (0, case.pk, case.sk)
    assert guest.call("mldsa_keypair_internal", *outputs, case.seed) == expected
    guest.call("set_randomness", case.seed)
    assert guest.call("mldsa_keypair", *outputs) == expected
    assert guest.call("mldsa_pk_from_sk", Out(1952), case.sk) == (0, case.pk)


def ml_dsa_interfaces(case):
    """Each that can take the case: its name's end, and the arguments before and after the key."""
    if case.get("externalMu"):
        return [("_internal", (case.mu, 64, 0, 0), (1,)), ("_extmu", (case.mu,), ())]
    message = case.message, len(case.message)
    if case["signatureInterface"] == "internal":
        return [("_internal", (*message, 0, 0), (0,))]
    context = case.context, len(case.context)
    if case["preHash"] == "pure":
        return [("", (*message, *context), ())]
    name = case["hashAlg"]
    length = [int(name[-3:]) // 4] if name.startswith("SHAKE") else []
    digest = hashlib.new(PRE_HASHES[name], case.message).digest(*length)
    number = list(PRE_HASHES).index(name) + 1
    hashed = [("_pre_hash_internal", (digest, len(digest), *context), (number,))]
    return hashed + [("_pre_hash_shake256", (*message, *context), ())] * (name == "SHAKE-256")


def ml_dsa_sign(guest, case):
    random = bytes(32) if case["deterministic"] else case.rnd
    for ending, before, after in ml_dsa_interfaces(case):
        guest.call("set_randomness", random)
        given = [] if ending in ("", "_extmu") else [random]
        signed = guest.call(f"mldsa_signature{ending}", Out(3309), *before, *given, case.sk, *after)
        assert signed == (0, case.signature), ending


def ml_dsa_verify(guest, case):
    expected = 0 if case["testPassed"] else DSA_INVALID_SIGNATURE
    for ending, before, after in ml_dsa_interfaces(case):
        result = guest.call(f"mldsa_verify{ending}", case.signature, *before, case.pk, *after)
        assert result == expected, ending


def slh_dsa_keygen(guest, case):
    assert guest.slh_keygen(case.skSeed + case.skPrf + case.pkSeed) == ("OK", case.pk, case.sk)


def slh_dsa_verify(guest, case):
    assert guest.slh_verify(case.pk, case.signature, case.message) == ("OK", case["testPassed"])


FILES = {  # With the number of their cases.
    "ML-KEM-keyGen": (ml_kem_keygen, 25),
    "ML-KEM-encapDecap": (ml_kem_encap_decap, 55),
    "ML-DSA-keyGen": (ml_dsa_keygen, 25),
    "ML-DSA-sigGen": (ml_dsa_sign, 120),
    "ML-DSA-sigVer": (ml_dsa_verify, 60),
    "SLH-DSA-keyGen": (slh_dsa_keygen, 10),
    "SLH-DSA-sigVer": (slh_dsa_verify, 9),
}


@pytest.mark.parametrize("name", FILES)
def test_the_first_case_of_each_group(guest, kat_dir, name):
    check, _ = FILES[name]
    found = groups(kat_dir / "pq", name)
    assert found
    for first, *_ in found:
        check(guest, first)


@pytest.mark.long
@pytest.mark.parametrize("name", FILES)
def test_every_case(guest, kat_dir, name):
    check, count = FILES[name]
    cases = [case for group in groups(kat_dir / "pq", name) for case in group]
    assert len(cases) == count
    for case in cases:
        check(guest, case)


@pytest.mark.long
def test_slh_dsa_makes_the_valid_signatures_again(guest, kat_dir):
    (cases,) = groups(kat_dir / "pq", "SLH-DSA-sigVer")
    valid = [case for case in cases if case["testPassed"]]
    assert len(valid) == 3
    for case in valid:
        signed = guest.slh_sign(case.sk, case.message, random=case.additionalRandomness)
        assert signed == ("OK", case.signature)
