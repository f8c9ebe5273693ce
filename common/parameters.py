"""What a derived function takes beside its message, as `struct sha3soc_parameters` has it in C."""

from operator import index
from typing import NamedTuple

from .catalogue import Algorithm, Function

MAX_STRING_BYTES = 2**17  # Of a key, a customisation or a function name.
DOMAINS = range(0x01, 0x80)
BLOCK_SIZES = range(1, 2**31)

_STRINGS = ("key", "custom", "function_name")


class ParameterError(ValueError):
    """A parameter is missing, needless or out of range. The message never holds its value."""

    def __init__(self, parameter: str, complaint: str) -> None:
        super().__init__(f"{parameter} {complaint}")
        self.parameter, self.complaint = parameter, complaint


class Parameters(NamedTuple):
    """None leaves a parameter out, or at its default."""

    key: bytes | bytearray | memoryview | None = None
    custom: bytes | None = None
    function_name: bytes | None = None
    domain: int | None = None
    block_size: int | None = None
    key_tail: tuple[int, int] = (0, 0)  # (bits, count), after the key's last whole byte.
    spare_bits: int = 0  # The output is shorter by so many, at the top of its last byte.

    def __repr__(self) -> str:
        return "Parameters(...)"  # So that no log or traceback shows a key.

    def check(self, algorithm: Algorithm) -> None:
        takes = algorithm.takes if isinstance(algorithm, Function) else ()
        if "key" in takes and self.key is None:
            raise ParameterError("key", f"is needed for {algorithm.name}")
        for name in (*_STRINGS, "domain", "block_size"):
            if (value := getattr(self, name)) is None:
                continue
            if name not in takes:
                raise ParameterError(name, f"is meaningless with {algorithm.name}")
            if name in _STRINGS and memoryview(value).nbytes > MAX_STRING_BYTES:
                raise ParameterError(name, f"is over the limit of {MAX_STRING_BYTES >> 10} KiB")
        if self.domain is not None and index(self.domain) not in DOMAINS:
            raise ParameterError("domain", f"must be from 0x01 to {DOMAINS[-1]:#x}")
        if self.block_size is not None and index(self.block_size) not in BLOCK_SIZES:
            raise ParameterError("block_size", f"must be from 1 to {BLOCK_SIZES[-1]} bytes")

    def for_c(self, function: Function) -> tuple[object, ...]:
        """Checked, and as the C extension takes them."""
        self.check(function)
        strings = bytes(self.custom or b""), bytes(self.function_name or b"")
        numbers = self.domain or 0, self.block_size or 0, *self.key_tail, self.spare_bits
        return self.key, *strings, *numbers


NO_PARAMETERS = Parameters()
