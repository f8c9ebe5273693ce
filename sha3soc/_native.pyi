"""The C of common/ and sw-ref/c, call for call. Any status but OK raises ValueError."""

from typing import Protocol, final

from typing_extensions import Buffer

def hash_repeatedly(algorithm_id: int, data: bytes, digest_size: int, calls: int, /) -> bytes:
    """Calls sha3soc_sw_hash again and again, for timing it without Python's overhead."""

def padding_size(algorithm_id: int, message_bytes: int, /) -> int:
    """What sha3soc_pad returns for a message of whole bytes."""

@final
class Hash:
    """See sw-ref/c/sha3soc_sw.h or, with what `Parameters.for_c` gives, sha3soc_sw_derived.h."""

    def __new__(cls, id: int, parameters: tuple[object, ...] = ..., /) -> Hash: ...
    def element(self, bits: int, /) -> None: ...
    def copy(self) -> Hash: ...
    def update(self, data: Buffer, /) -> None: ...
    def end(self, tail: int, tail_bits: int, /) -> None: ...
    def squeeze(self, size: int, /) -> bytes: ...
    def final(self, size: int, /) -> bytes: ...

@final
class Framer:
    """See common/sha3soc_frame.h. Packets come in pieces, of which a slice is that of `data`."""

    def __new__(cls, algorithm_id: int, fast: bool, /) -> Framer: ...
    def update_in_place(self, data: Buffer, /) -> list[list[bytearray | slice]]: ...
    def finish_in_place(
        self, data: Buffer, tail: int, tail_bits: int, output_bytes: int, keep: bool, /
    ) -> list[list[bytearray | slice]]: ...
    def copy(self) -> Framer: ...
    def save_command(self) -> bytes:
        """The packet that has a fast core hand its state over, and wipe it."""

    def squeeze_command(self, output_bytes: int, /) -> bytes:
        """The packet that asks a fast core for more output, and has it keep its state."""

    @property
    def sent_bytes(self) -> int: ...

class _Sponges(Protocol):
    """The operations of common/sha3soc_construction.h. Node 0 is the root, and 1 the leaf."""

    def begin(self, node: int, framer: Framer, /) -> None: ...
    def absorb(self, node: int, data: bytearray, /) -> None:
        """`data` is wiped when this returns."""

    def pass_on(self, node: int, size: int, /) -> None: ...
    def finish_leaf(self, tail: tuple[int, int], size: int, /) -> bytearray:
        """The result is wiped once it is read."""

@final
class Construction:
    """See common/sha3soc_construction.h. An exception of the sponges passes through and ends it."""

    def __new__(
        cls, sponges: _Sponges, function_id: int, parameters: tuple[object, ...], /
    ) -> Construction: ...
    def copy(self) -> Construction: ...
    def element(self, sponges: _Sponges, bits: int, /) -> None: ...
    def update(self, sponges: _Sponges, size: int, /) -> None: ...
    def end(self, tail: int, tail_bits: int, /) -> None: ...
    def finish(self, sponges: _Sponges, output_bytes: int, /) -> tuple[int, int]:
        """Gives the tail to end the root with."""
