"""The derived functions from PyCryptodome. Those that it lacks are spelt out over its sponges."""

import random

from Crypto.Hash import (
    KMAC128,
    KMAC256,
    SHAKE128,
    SHAKE256,
    KangarooTwelve,
    TupleHash128,
    TupleHash256,
    TurboSHAKE128,
    TurboSHAKE256,
    cSHAKE128,
    cSHAKE256,
)

from sha3soc.backends import Element, Message
from sha3soc.common.catalogue import Function
from sha3soc.common.parameters import Parameters

_STRENGTHS = {
    168: (SHAKE128, cSHAKE128, KMAC128, TupleHash128, TurboSHAKE128),
    136: (SHAKE256, cSHAKE256, KMAC256, TupleHash256, TurboSHAKE256),
}


def digest(function: Function, p: Parameters, parts: list[bytes], size: int) -> bytes:
    """For TupleHash each part is an element."""
    rate, data, custom = function.block_bytes, b"".join(parts), p.custom or b""
    shake, cshake, kmac, tuplehash, turbo = _STRENGTHS[rate]

    def named(name: bytes, body: bytes) -> bytes:
        length = _right(0 if function.extendable else 8 * size)
        return cshake._new(body + length, custom, name).read(size)

    match function.construction:
        case "cshake":
            return cshake._new(data, custom, p.function_name or b"").read(size)
        case "kmac" if not function.extendable and len(p.key) >= 32 and size >= 8:
            return kmac.new(key=p.key, data=data, mac_len=size, custom=custom).digest()
        case "kmac":
            start = _left(rate) + _left(8 * len(p.key)) + p.key
            return named(b"KMAC", start + bytes(-len(start) % rate) + data)
        case "tuplehash" if not function.extendable and size >= 8:
            return tuplehash.new(digest_bytes=size, custom=custom).update(*parts).digest()
        case "tuplehash":
            return named(b"TupleHash", b"".join(_left(8 * len(part)) + part for part in parts))
        case "parallelhash":
            block = p.block_size or 8192
            values = [shake.new(leaf).read(200 - rate) for leaf in _cut(data, block)]
            return named(b"ParallelHash", _left(block) + b"".join(values) + _right(len(values)))
        case "turboshake":
            return turbo.new(data=data, domain=p.domain or 0x1F).read(size)
    if function.shake.name == "shake128":
        return KangarooTwelve.new(data, custom).read(size)
    first, *leaves = _cut(data + custom + _right(len(custom), least=0), 8192)
    if not leaves:
        return turbo.new(data=first, domain=0x07).read(size)
    values = b"".join(turbo.new(data=leaf, domain=0x0B).read(64) for leaf in leaves)
    root = first + b"\3" + bytes(7) + values + _right(len(leaves), least=0) + b"\xff\xff"
    return turbo.new(data=root, domain=0x06).read(size)


def draw_parameters(rng: random.Random, function: Function) -> Parameters:
    """Strings are often empty, or end near where bytepad's block does."""

    def string() -> bytes:
        return rng.randbytes(rng.choice([0, 5, 40, function.block_bytes - rng.randrange(20), 400]))

    drawn = {
        "key": string(),
        "custom": string(),
        "function_name": string(),
        "domain": rng.choice([None, rng.randrange(1, 128)]),
        "block_size": rng.choice([None, 100, function.block_bytes, 1000]),
    }
    return Parameters(**{name: drawn[name] for name in function.takes})


def draw(rng: random.Random, function: Function, size: int) -> tuple[Message, bytes]:
    """A message of that size in three parts, and its digest."""
    data, (a, b) = rng.randbytes(size), sorted(rng.randint(0, size) for _ in range(2))
    parts, parameters = [data[:a], data[a:b], data[b:]], draw_parameters(rng, function)
    output_bytes = rng.choice([1, 32, 64, 400])
    elements = [Element(8 * len(part), [part[:9], part[9:]]) for part in parts]
    chunks, elements = ([], elements) if function.construction == "tuplehash" else (parts, [])
    message = Message(chunks, output_bytes, 0, 0, function, parameters, elements)
    return message, digest(function, parameters, parts, output_bytes)


def _cut(data: bytes, size: int) -> list[bytes]:
    return [data[start : start + size] for start in range(0, len(data), size)]


def _right(number: int, least: int = 1) -> bytes:
    size = max(least, (number.bit_length() + 7) // 8)
    return number.to_bytes(size, "big") + bytes([size])


def _left(number: int) -> bytes:
    return _right(number)[-1:] + _right(number)[:-1]
