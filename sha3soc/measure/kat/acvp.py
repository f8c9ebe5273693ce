"""What ACVP's cases mean, for FIPS 202 and SP 800-185. Their lengths count bits."""

from collections.abc import Iterator
from dataclasses import replace

from ...backends import Element, Message
from ...common import catalogue
from ...common.catalogue import FUNCTIONS, MAX_OUTPUT_BYTES, Algorithm, CatalogueError, Function
from ...common.parameters import BLOCK_SIZES, ParameterError, Parameters
from . import chains, departures
from .acvp_files import Fields, VectorSet
from .vectors import MAX_CHAIN_OUTPUT_BYTES, MAX_MESSAGE_BYTES, Vector, repeated

_MAX_BITS = 8 * MAX_MESSAGE_BYTES


def read_vectors(cases: VectorSet, wanted: Algorithm | None) -> tuple[Algorithm, list[Vector]]:
    """`wanted` must be the file's algorithm, or its XOF form, which leaves the other groups out."""
    algorithm = _algorithm(cases.header)
    # Only the first revision of SHAKE keeps a partial byte of output as FIPS 202 does.
    at_bottom = algorithm.version == "FIPS 202" and cases.header.values.get("revision") == "1.0"
    vectors: list[Vector] = []
    for case in cases.cases:
        form = _form(algorithm, case)
        if not wanted or wanted.id in (algorithm.id, form.id):
            vectors += _vectors(case, form, at_bottom)
    if wanted and not vectors:
        raise cases.header.error(f"these vectors are for {algorithm.name}, not {wanted.name}")
    return algorithm, vectors


def _algorithm(header: Fields) -> Algorithm:
    name = header.get("algorithm", str)
    try:
        algorithm = catalogue.find_any(name)
    except CatalogueError:
        algorithm = None
    if not algorithm or algorithm.version not in ("FIPS 202", "SP 800-185"):
        raise header.error(f"{name[:40]!r} is no hash of FIPS 202 or SP 800-185")
    return algorithm


def _form(algorithm: Algorithm, case: Fields) -> Algorithm:
    if isinstance(algorithm, Function) and case.get("xof", bool, False):
        relatives = (f for f in FUNCTIONS.values() if f.construction == algorithm.construction)
        return next(f for f in relatives if f.extendable and f.shake is algorithm.shake)
    return algorithm


def _vectors(case: Fields, algorithm: Algorithm, at_bottom: bool) -> Iterator[Vector]:
    kind = case.get("testType", str)
    if kind == "MCT":
        chain, size = _chain(case, algorithm), chains.entry_bytes(algorithm)
        if not (entries := case.objects("resultsArray")):
            raise case.error("resultsArray is empty")
        for number, entry in enumerate(entries):
            steps = chains.up_to_checkpoint(chain, _answer(entry, algorithm, at_bottom)[0])
            yield Vector(f"{case.place}, entry {number}", steps, size)
    elif kind == "LDT" and not isinstance(algorithm, Function):
        yield _large(case, algorithm, at_bottom)
    elif kind in ("AFT", "VOT") or (kind == "MVT" and _construction(algorithm) == "kmac"):
        yield _single(case, algorithm, at_bottom)
    else:
        raise case.error(f"{algorithm.name} has no testType {kind[:20]!r}")


def _construction(algorithm: Algorithm) -> str | None:
    return algorithm.construction if isinstance(algorithm, Function) else None


def _answer(case: Fields, algorithm: Algorithm, at_bottom: bool) -> tuple[bytes, int]:
    """With a partial last byte at the bottom, and how many bits that byte lacks."""
    key, length = ("mac", "macLen") if _construction(algorithm) == "kmac" else ("md", "outLen")
    answer = case.hex(key)
    bits = algorithm.digest_bits
    if catalogue.has_any_length(algorithm):
        bits = case.number(length, 1, 8 * MAX_OUTPUT_BYTES, 8 * len(answer))
    spare_bits = 8 * len(answer) - bits
    if not 0 <= spare_bits < 8:
        raise case.error(f"{key} has {8 * len(answer)} bits, but should have {bits}")
    return answer[:-1] + bytes([answer[-1] >> (0 if at_bottom else spare_bits)]), spare_bits


def _bits(case: Fields, key: str, length: str) -> tuple[bytes, tuple[int, int]]:
    """The whole bytes, and the tail, which the file has at the top of one more."""
    data = case.hex(key)
    bits = case.number(length, 0, _MAX_BITS, 8 * len(data))
    size, count = divmod(bits, 8)
    if len(data) != size + (count > 0) and (bits, data) != (0, b"\0"):
        raise case.error(f"{length} is {bits} bits, but {key} has {len(data)} bytes")
    return data[:size], (data[-1] >> (8 - count) if count else 0, count)


def _tuple(case: Fields) -> list[tuple[bytes, tuple[int, int]]]:
    texts, lengths = case.get("tuple", list), case.get("len", list)
    if len(texts) != len(lengths):
        raise case.error("tuple and len are lists of different lengths")
    elements = [
        _bits(replace(case, values={"tuple": text, "len": length}), "tuple", "len")
        for text, length in zip(texts, lengths, strict=True)
    ]
    if any(count for _, (_, count) in elements[:-1]):
        raise case.error("only a tuple's last element may end within a byte")
    return elements


def _text(case: Fields, key: str) -> bytes:
    text = case.get(key, str, "")
    if not text.isascii():
        raise case.error(f"{key} is not ASCII")
    return text.encode()


def _parameters(case: Fields, function: Function) -> Parameters:
    if case.get("hexCustomization", bool, False):
        custom = case.hex("customizationHex" if "customizationHex" in case else "customization")
    else:
        custom = _text(case, "customization")
    parameters = Parameters(custom=custom)
    if "function_name" in function.takes:
        parameters = parameters._replace(function_name=_text(case, "functionName"))
    if "block_size" in function.takes:
        parameters = parameters._replace(block_size=case.number("blockSize", 1, BLOCK_SIZES[-1]))
    if "key" in function.takes:
        key, key_tail = _bits(case, "key", "keyLen")
        parameters = parameters._replace(key=key, key_tail=key_tail)
    try:
        parameters.check(function)
    except ParameterError as error:
        raise case.error(str(error)) from None
    return parameters


def _single(case: Fields, algorithm: Algorithm, at_bottom: bool) -> Vector:
    answer, spare_bits = _answer(case, algorithm, at_bottom)
    function = algorithm if isinstance(algorithm, Function) else None
    parameters = _parameters(case, function) if function else Parameters()
    parameters = parameters._replace(spare_bits=spare_bits)
    construction = _construction(algorithm)
    if construction == "tuplehash":
        parts = _tuple(case)
        elements = [Element(8 * len(data) + count, [data]) for data, (_, count) in parts]
        tail = parts[-1][1] if parts else (0, 0)
        message = Message([], len(answer), *tail, function, parameters, elements)
        return Vector(case.place, [(message, answer)], sum(len(data) for data, _ in parts))

    data, tail = _bits(case, "msg", "msgLen" if construction == "kmac" else "len")
    message = Message([data], len(answer), *tail, function, parameters)
    vector = Vector(case.place, [(message, answer)], len(data))
    if case.get("testType", str) == "MVT" and not case.get("testPassed", bool):
        return replace(vector, steps=[(message, departures.kmac(message))], rejected=answer)
    if found := departures.explain(message, answer):
        return replace(vector, steps=[(message, found.standard)], departure=found.cause)
    return vector


def _large(case: Fields, algorithm: Algorithm, at_bottom: bool) -> Vector:
    answer, spare_bits = _answer(case, algorithm, at_bottom)
    large = replace(case, values=case.get("largeMsg", dict))
    content, (_, count) = _bits(large, "content", "contentLength")
    size, odd_bits = divmod(large.number("fullLength", 0, _MAX_BITS), 8)
    if large.get("expansionTechnique", str) != "repeating" or count or odd_bits or not content:
        raise case.error("largeMsg must be whole bytes, and `repeating`")
    parameters = Parameters(spare_bits=spare_bits)
    message = Message(repeated(content, size), len(answer), parameters=parameters)
    return Vector(case.place, [(message, answer)], size)


def _chain(case: Fields, algorithm: Algorithm) -> chains.Chain:
    construction = _construction(algorithm)
    if case.get("mctVersion", str, "standard") != "standard" or construction == "kmac":
        raise case.error("only the standard Monte Carlo test of a hash or an XOF is known")
    seeds = _tuple(case) if construction == "tuplehash" else [_bits(case, "msg", "len")]
    if len(seeds) != 1 or seeds[0][1][1]:
        raise case.error("a Monte Carlo test begins with one string of whole bytes")
    seed = seeds[0][0]
    if not catalogue.has_any_length(algorithm):
        return chains.feedback_chain(algorithm, seed)

    least = case.number("minOutLen", 16, 8 * MAX_CHAIN_OUTPUT_BYTES)
    most = case.number("maxOutLen", least, 8 * MAX_CHAIN_OUTPUT_BYTES)
    if not isinstance(algorithm, Function):
        if not (sizes := range(-(-least // 8), most // 8 + 1)):
            raise case.error("no whole number of bytes lies between minOutLen and maxOutLen")
        return chains.shake_chain(algorithm, seed, sizes)
    block_sizes = None
    if construction == "parallelhash":
        smallest = case.number("minBlockSize", 1, BLOCK_SIZES[-1])
        block_sizes = range(smallest, case.number("maxBlockSize", smallest, BLOCK_SIZES[-1]) + 1)
    lengths = range(least, most + 1, case.number("outLenIncrement", 1, most, 1))
    return chains.derived_chain(algorithm, seed, lengths, block_sizes)
