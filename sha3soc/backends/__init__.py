"""The places where a message can be hashed, behind one interface.

Each place but `sw` has a module here, whose context manager `connect(algorithm, core, where)`
gives a `Backend`. Whatever is slow to start, such as a build or a boot, happens once in there.
For a derived function it is given the SHAKE beneath, and each `Message` names the function.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from importlib import import_module
from typing import NamedTuple, Protocol

from ..common.catalogue import Algorithm, Function
from ..common.parameters import NO_PARAMETERS, Parameters

_MODULES = {"csim": "simulated", "rtl": "simulated", "board": "board", "freertos": "board"}
NAMES = ("sw", *_MODULES, "linux", "pynq")


class Element(NamedTuple):
    """One string of a TupleHash. The last one may end with the message's tail."""

    bits: int
    chunks: Iterable[bytes]


class HashObject(Protocol):
    """What those of `swref` and of the overlay have in common."""

    def begin_element(self, bits: int, /) -> None: ...
    def update(self, data: bytes, /) -> None: ...
    def digest(self, length: int, tail: tuple[int, int], /) -> bytes: ...


@dataclass(frozen=True)
class Message:
    """A message of any length, and how much output is wanted for it.

    `chunks` is read once, and may hold more than fits in memory. After its last byte the message
    goes on for `tail_bits` bits, which are the low bits of `tail`. A TupleHash has `elements`
    in place of `chunks`.
    """

    chunks: Iterable[bytes]
    output_bytes: int
    tail: int = 0
    tail_bits: int = 0
    function: Function | None = None
    parameters: Parameters = NO_PARAMETERS
    elements: Sequence[Element] = ()

    def parts(self) -> Iterator[bytes | int]:
        """All chunks, with each element's length in bits before its own."""
        for element in self.elements:
            yield element.bits
            yield from element.chunks
        yield from self.chunks

    def digest_by(self, state: HashObject) -> bytes:
        for part in self.parts():
            if isinstance(part, int):
                state.begin_element(part)
            else:
                state.update(part)
        return state.digest(self.output_bytes, (self.tail, self.tail_bits))


class Backend(ABC):
    """Hashes message after message with one algorithm. Raises `CheckError` if its core fails."""

    @abstractmethod
    def digest(self, message: Message) -> bytes: ...

    def digests(self, messages: Iterable[Message]) -> Iterator[bytes]:
        """The digests in order. A back end with slow round trips overrides this to read ahead."""
        return map(self.digest, messages)


Connect = Callable[[Algorithm], AbstractContextManager[Backend]]


def session_of(algorithm: Algorithm) -> int:
    """Equal where one back end serves both, as it does for all the derived functions."""
    return 0 if isinstance(algorithm, Function) else algorithm.id


def connect(
    where: str, algorithm: Algorithm, profile: str | None = None
) -> AbstractContextManager[Backend]:
    """Starts the back end of that name. Software has no profiles."""
    if where == "sw":
        from .sw import Software

        return nullcontext(Software(algorithm))
    core = algorithm.core(profile)
    if isinstance(algorithm, Function):
        algorithm = algorithm.shake
    module = import_module(f".{_MODULES.get(where, where)}", __name__)
    session: AbstractContextManager[Backend] = module.connect(algorithm, core, where)
    return session
