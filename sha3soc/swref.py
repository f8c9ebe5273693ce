"""The software hashes of sw-ref/c, as objects that behave like hashlib's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .common.catalogue import ALGORITHMS, FUNCTIONS, Algorithm, CatalogueError, Function, find_any
from .common.parameters import NO_PARAMETERS, Parameters
from .toolchain import extension

if TYPE_CHECKING:
    from typing_extensions import Buffer

    from . import _native

algorithms_available = frozenset(ALGORITHMS)
functions_available = frozenset(FUNCTIONS)


def new(
    name: str,
    data: Buffer = b"",
    *,
    usedforsecurity: bool = True,
    key: bytes | bytearray | memoryview | None = None,
    custom: bytes | None = None,
    function_name: bytes | None = None,
    domain: int | None = None,
    block_size: int | None = None,
) -> Hash:
    """As `hashlib.new`, with its names or the catalogue's, and a derived function's parameters.

    An unknown name, and a parameter that is missing or needless, raise a ValueError.
    """
    del usedforsecurity  # It lifts OpenSSL's FIPS restrictions, and there are none here.
    try:
        algorithm = find_any(name)
    except CatalogueError as error:
        raise ValueError(error) from None
    parameters = Parameters(key, custom, function_name, domain, block_size)
    parameters.check(algorithm)
    return Hash(algorithm, data, parameters)


class Hash:
    """One message. Threads may share it, long updates release the GIL, and freeing wipes it.

    Misuse raises a ValueError that names the C library's status.
    """

    def __init__(
        self, algorithm: Algorithm, data: Buffer = b"", parameters: Parameters = NO_PARAMETERS
    ) -> None:
        self.name = algorithm.name
        self.block_size = algorithm.block_bytes
        self.digest_size = algorithm.digest_bytes
        derived = [parameters.for_c(algorithm)] if isinstance(algorithm, Function) else []
        self._context: _native.Hash = extension.serving(algorithm).Hash(algorithm.id, *derived)
        self._context.update(data)

    def update(self, data: Buffer) -> None:
        self._context.update(data)

    def add_element(self, data: Buffer) -> None:
        """Adds a whole element to a TupleHash."""
        self.begin_element(8 * memoryview(data).nbytes)
        self.update(data)

    def begin_element(self, bits: int) -> None:
        """Begins an element of a TupleHash, which then comes in parts, by `update`."""
        self._context.element(bits)

    def end(self, tail: tuple[int, int]) -> None:
        """Ends the message with (bits, count): the low `count` of `bits`, 0 to 7 of them."""
        self._context.end(*tail)

    def digest(self, length: int | None = None, tail: tuple[int, int] | None = None) -> bytes:
        """The digest if the message ended here, or after `tail`. The hash can go on.

        Only a SHAKE or a derived function has a choice of `length`.
        """
        context = self._context.copy()
        if tail is not None:
            context.end(*tail)
        return context.final(self.digest_size if length is None else length)

    def hexdigest(self, length: int | None = None) -> str:
        return self.digest(length).hex()

    def squeeze(self, length: int) -> bytes:
        """Ends the message of an extendable hash, and takes the next bytes of its output."""
        return self._context.squeeze(length)

    def copy(self) -> Hash:
        fork = object.__new__(type(self))
        vars(fork).update(vars(self), _context=self._context.copy())
        return fork

    __copy__ = copy

    def __deepcopy__(self, _memo: object) -> Hash:
        return self.copy()
