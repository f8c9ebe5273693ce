"""The three schemes by independent implementations, with their randomness given."""

import hashlib
from unittest import mock

from dilithium_py.ml_dsa import ML_DSA_65
from kyber_py.ml_kem import ML_KEM_768
from slhdsa.lowlevel import parameters, slhdsa

from sha3soc.measure.workloads import round_input

_SLH = parameters.shake_128f


def parts(data, size=16):
    return tuple(data[at : at + size] for at in range(0, len(data), size))


def with_context(message, context=b""):
    return bytes([0, len(context)]) + context + message


def slh_keygen(seeds):
    with mock.patch.object(slhdsa, "token_bytes", side_effect=parts(seeds)):
        secret, public = slhdsa.keygen(_SLH)
    return b"".join(public), b"".join(secret)


def slh_sign(secret, message, random=None):
    with mock.patch.object(slhdsa, "token_bytes", return_value=random):
        return slhdsa.sign(message, parts(secret), _SLH, randomize=bool(random))


def _ml_kem_outputs():
    for number in range(9):
        d, z, m = parts(round_input(number, 96), 32)
        public, secret = ML_KEM_768.key_derive(d + z)
        shared, ciphertext = ML_KEM_768._encaps_internal(public, m)
        changed = bytearray(ciphertext)
        changed[number] ^= 1
        yield from (public, secret, ciphertext, shared, ML_KEM_768.decaps(secret, bytes(changed)))


def _ml_dsa_outputs():
    for number in range(5):
        seed, random, message = parts(round_input(number, 96), 32)
        public, secret = ML_DSA_65.key_derive(seed)
        yield from (public, secret, ML_DSA_65._sign_internal(secret, with_context(message), random))


def _slh_dsa_outputs():
    given = round_input(0, 96)
    public, secret = slh_keygen(given[:48])
    return public, secret, slh_sign(secret, with_context(given[64:]), given[48:64])


def workload_digest(name):
    """Of what firmware/programs/workloads.c must make."""
    outputs = {
        "ml-kem-768": _ml_kem_outputs,
        "ml-dsa-65": _ml_dsa_outputs,
        "slh-dsa-shake-128f": _slh_dsa_outputs,
    }
    return hashlib.sha3_256(b"".join(outputs[name]())).hexdigest()
