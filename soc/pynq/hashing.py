"""The calls that the overlay and the IP's driver both offer."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partialmethod
from itertools import chain
from typing import TYPE_CHECKING, cast

import pynq

from ..common.catalogue import DEFAULT_ALGORITHM, PROFILES, Algorithm, Function, find_any
from ..common.parameters import Parameters
from . import batches, buffers, loaded
from .batches import Numbers
from .connection import Connection
from .derived import DerivedHash, Keywords
from .directory import Service
from .hashes import Hash
from .link import Steps, T
from .lists import Batch
from .names import algorithm_named
from .sponges import State
from .transfers import NO_TAIL, Tail, chunked_message, new_framer, whole_message

if TYPE_CHECKING:
    from typing_extensions import Buffer, Unpack

_CHAIN_ALGORITHM = "shake256"  # That of SLH-DSA.


class Hashing:
    """`name` is hashlib's or the catalogue's. `profile` is by default the fast core, if any.

    `parameters` are those of a derived function, such as KMAC's `key`.
    """

    device: pynq.Device

    def _connection(self) -> Connection:
        """An open one. PYNQ's metaclass for drivers keeps this from being an abstract method."""
        raise NotImplementedError

    @property
    def is_virtual(self) -> bool:
        """Whether the SoC is simulated. If so, the time that a call takes says nothing."""
        return loaded.is_virtual(self.device)

    @property
    def services(self) -> tuple[Service, ...]:
        """Each algorithm of each core in the bitstream."""
        return self._connection().services

    @property
    def algorithms_available(self) -> set[str]:
        return {service.algorithm for service in self.services}

    @property
    def timeout(self) -> float:
        """The seconds for which a core may show no progress."""
        return self._connection().timeout

    @timeout.setter
    def timeout(self, seconds: float) -> None:
        if not seconds > 0:
            raise ValueError(f"the time-out must be positive, not {seconds}")
        self._connection().timeout = seconds

    def new(
        self,
        name: str = DEFAULT_ALGORITHM,
        data: Buffer = b"",
        *,
        profile: str | None = None,
        usedforsecurity: bool = True,
        **parameters: Unpack[Keywords],
    ) -> Hash:
        """As `hashlib.new`."""
        state = self._new(_named(name, parameters), profile, parameters)
        try:
            if buffers.source(data, self.device):
                state.update(data)
        except BaseException:
            state._wipe()  # The traceback would keep it.
            raise
        return state

    sha3_224 = partialmethod(new, "sha3_224")
    sha3_256 = partialmethod(new, "sha3_256")
    sha3_384 = partialmethod(new, "sha3_384")
    sha3_512 = partialmethod(new, "sha3_512")
    shake_128 = partialmethod(new, "shake_128")
    shake_256 = partialmethod(new, "shake_256")

    def digest(
        self,
        data: Buffer | Sequence[Buffer],
        name: str = DEFAULT_ALGORITHM,
        *,
        profile: str | None = None,
        length: int | None = None,
        tail: Tail = NO_TAIL,
        **parameters: Unpack[Keywords],
    ) -> bytes:
        """A whole message in one call. On any core, a `pynq.allocate` buffer is not copied.

        For a TupleHash, `data` is a list of its elements.
        """
        with self._whole(data, name, profile, length, tail, parameters) as (user, steps):
            return user.soc.scheduler.run(user, steps)

    async def digest_async(
        self,
        data: Buffer | Sequence[Buffer],
        name: str = DEFAULT_ALGORITHM,
        *,
        profile: str | None = None,
        length: int | None = None,
        tail: Tail = NO_TAIL,
        **parameters: Unpack[Keywords],
    ) -> bytes:
        """As `digest`, waiting on the interrupt. Leave `data` unchanged until it returns."""
        with self._whole(data, name, profile, length, tail, parameters) as (user, steps):
            return await user.soc.scheduler.run_async(user, steps)

    def digest_chunks(
        self,
        chunks: Iterable[Buffer],
        name: str = DEFAULT_ALGORITHM,
        *,
        profile: str | None = None,
        length: int | None = None,
        tail: Tail = NO_TAIL,
        **parameters: Unpack[Keywords],
    ) -> bytes:
        """As `digest`, for a message too long to keep. A compact core holds the SoC meanwhile."""
        algorithm = _named(name, parameters)
        if isinstance(algorithm, Function):
            with self._for_one_call(algorithm, profile, parameters) as state:
                return state._digest_chunks(chunks, length, tail)
        user, service = self._choose(algorithm, profile)
        scheduler, framer = user.soc.scheduler, new_framer(algorithm, service)
        size = algorithm.digest_bytes if length is None else length
        inbox: deque[buffers.Source | None] = deque()
        steps = chunked_message(scheduler.link, service, framer, inbox, size, tail)
        sources = (buffers.source(chunk, self.device) for chunk in chunks)
        return scheduler.feed(user, steps, inbox, chain(sources, [None]))

    def hash_many(
        self,
        messages: Iterable[Buffer],
        name: str = DEFAULT_ALGORITHM,
        *,
        profile: str | None = None,
        length: Numbers | None = None,
    ) -> list[bytes]:
        """The digest of each message. `length` is one number for all of them, or one for each."""
        user, steps = self._batch(batches.of_messages, messages, name, profile, length)
        return user.soc.scheduler.run(user, steps)

    async def hash_many_async(
        self,
        messages: Iterable[Buffer],
        name: str = DEFAULT_ALGORITHM,
        *,
        profile: str | None = None,
        length: Numbers | None = None,
    ) -> list[bytes]:
        """As `hash_many`, waiting on the interrupt. Leave the data unchanged until it returns."""
        user, steps = self._batch(batches.of_messages, messages, name, profile, length)
        return await user.soc.scheduler.run_async(user, steps)

    def hash_chains(
        self,
        links: Iterable[Buffer],
        name: str = _CHAIN_ALGORITHM,
        *,
        repeats: Numbers,
        profile: str | None = None,
    ) -> list[bytes]:
        """The last 16-byte digest of each chain, given its first link of 64 bytes.

        The link is hashed. Then, `repeats` times, the digest replaces its last 16 bytes, 1 is added
        to the byte before them, and it is hashed again.
        """
        user, steps = self._batch(batches.of_chains, links, name, profile, repeats)
        return user.soc.scheduler.run(user, steps)

    async def hash_chains_async(
        self,
        links: Iterable[Buffer],
        name: str = _CHAIN_ALGORITHM,
        *,
        repeats: Numbers,
        profile: str | None = None,
    ) -> list[bytes]:
        """As `hash_chains`, waiting on the interrupt. Leave the data unchanged until it returns."""
        user, steps = self._batch(batches.of_chains, links, name, profile, repeats)
        return await user.soc.scheduler.run_async(user, steps)

    def _batch(
        self,
        check: Callable[[Iterable[Buffer], Algorithm, T], list[batches.Entry]],
        items: Iterable[Buffer],
        name: str,
        profile: str | None,
        numbers: T,
    ) -> tuple[Connection, Steps[list[bytes]]]:
        algorithm = algorithm_named(name)
        user, service = self._choose(algorithm, profile)
        batch = Batch(self.device, user.soc.scheduler.link, service, new_framer(algorithm, service))
        return user, batch.run(check(items, algorithm, numbers))

    @contextmanager
    def _whole(
        self,
        data: Buffer | Sequence[Buffer],
        name: str,
        profile: str | None,
        length: int | None,
        tail: Tail,
        parameters: Keywords,
    ) -> Iterator[tuple[Connection, Steps[bytes]]]:
        algorithm = _named(name, parameters)
        if isinstance(algorithm, Function):
            with self._for_one_call(algorithm, profile, parameters) as state:
                yield state._connection, state._whole(data, length, tail)
            return
        user, service = self._choose(algorithm, profile)
        framer = new_framer(algorithm, service)
        source = buffers.source(cast("Buffer", data), self.device)
        size = algorithm.digest_bytes if length is None else length
        yield user, whole_message(user.soc.scheduler.link, service, framer, source, size, tail)

    @contextmanager
    def _for_one_call(
        self, function: Function, profile: str | None, parameters: Keywords
    ) -> Iterator[DerivedHash]:
        state = cast("DerivedHash", self._new(function, profile, parameters))
        try:
            yield state
        finally:
            state._wipe()

    def _new(self, algorithm: Algorithm, profile: str | None, parameters: Keywords) -> Hash:
        user, service = self._choose(algorithm, profile)
        if isinstance(algorithm, Function):
            return DerivedHash(self.device, user, algorithm, service, Parameters(**parameters))
        return Hash(self.device, user, algorithm, service, State(new_framer(algorithm, service)))

    def _choose(self, algorithm: Algorithm, profile: str | None) -> tuple[Connection, Service]:
        if profile not in (None, *PROFILES):
            raise ValueError(f"the profile is {' or '.join(PROFILES)}, not {profile!r}")
        user = self._connection()
        listed = algorithm.shake if isinstance(algorithm, Function) else algorithm
        for choice in (profile,) if profile else PROFILES:
            service = user.by_algorithm.get((listed.id, choice))
            if service and (listed is algorithm or "derives" in service.features):
                return user, service
        offer = ", ".join(f"{s.algorithm}:{s.profile}" for s in self.services)
        core = f"{profile} core" if profile else "core"
        raise ValueError(f"this bitstream has no {core} for {algorithm.name}; it has {offer}")


def _named(name: str, parameters: Keywords) -> Algorithm:
    """A plain hash refuses a key, rather than give a digest that could pass for a MAC."""
    algorithm = algorithm_named(name, find_any)
    if parameters:
        Parameters(**parameters).check(algorithm)
    return algorithm
