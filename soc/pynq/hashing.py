"""The calls that the overlay and the IP's driver both offer."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from functools import partialmethod
from itertools import chain
from typing import TYPE_CHECKING

import pynq

from ..common.catalogue import DEFAULT_ALGORITHM, PROFILES, Algorithm
from . import batches, buffers, loaded
from .batches import Numbers
from .connection import Connection
from .directory import Service
from .hashes import Hash
from .link import Steps, T
from .lists import Batch
from .names import algorithm_named
from .transfers import NO_TAIL, Tail, chunked_message, new_framer, whole_message

if TYPE_CHECKING:
    from typing_extensions import Buffer

_CHAIN_ALGORITHM = "shake256"  # That of SLH-DSA.


class Hashing:
    """`name` is hashlib's or the catalogue's. `profile` is by default the fast core, if any."""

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
    ) -> Hash:
        """As `hashlib.new`."""
        state = Hash(self.device, *self._choose(name, profile))
        if buffers.source(data, self.device):
            state.update(data)
        return state

    sha3_224 = partialmethod(new, "sha3_224")
    sha3_256 = partialmethod(new, "sha3_256")
    sha3_384 = partialmethod(new, "sha3_384")
    sha3_512 = partialmethod(new, "sha3_512")
    shake_128 = partialmethod(new, "shake_128")
    shake_256 = partialmethod(new, "shake_256")

    def digest(
        self,
        data: Buffer,
        name: str = DEFAULT_ALGORITHM,
        *,
        profile: str | None = None,
        length: int | None = None,
        tail: Tail = NO_TAIL,
    ) -> bytes:
        """A whole message in one call. On any core, a `pynq.allocate` buffer is not copied."""
        user, steps = self._whole(data, name, profile, length, tail)
        return user.soc.scheduler.run(user, steps)

    async def digest_async(
        self,
        data: Buffer,
        name: str = DEFAULT_ALGORITHM,
        *,
        profile: str | None = None,
        length: int | None = None,
        tail: Tail = NO_TAIL,
    ) -> bytes:
        """As `digest`, waiting on the interrupt. Leave `data` unchanged until it returns."""
        user, steps = self._whole(data, name, profile, length, tail)
        return await user.soc.scheduler.run_async(user, steps)

    def digest_chunks(
        self,
        chunks: Iterable[Buffer],
        name: str = DEFAULT_ALGORITHM,
        *,
        profile: str | None = None,
        length: int | None = None,
        tail: Tail = NO_TAIL,
    ) -> bytes:
        """As `digest`, for a message too long to keep. A compact core holds the SoC meanwhile."""
        user, algorithm, service = self._choose(name, profile)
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
        user, algorithm, service = self._choose(name, profile)
        batch = Batch(self.device, user.soc.scheduler.link, service, new_framer(algorithm, service))
        return user, batch.run(check(items, algorithm, numbers))

    def _whole(
        self, data: Buffer, name: str, profile: str | None, length: int | None, tail: Tail
    ) -> tuple[Connection, Steps[bytes]]:
        user, algorithm, service = self._choose(name, profile)
        framer, source = new_framer(algorithm, service), buffers.source(data, self.device)
        size = algorithm.digest_bytes if length is None else length
        return user, whole_message(user.soc.scheduler.link, service, framer, source, size, tail)

    def _choose(self, name: str, profile: str | None) -> tuple[Connection, Algorithm, Service]:
        algorithm = algorithm_named(name)
        if profile not in (None, *PROFILES):
            raise ValueError(f"the profile is {' or '.join(PROFILES)}, not {profile!r}")
        user = self._connection()
        served = user.by_algorithm
        for choice in PROFILES:
            if profile in (None, choice) and (service := served.get((algorithm.id, choice))):
                return user, algorithm, service
        offer = ", ".join(f"{s.algorithm}:{s.profile}" for s in self.services)
        core = f"{profile} core" if profile else "core"
        raise ValueError(f"this bitstream has no {core} for {algorithm.name}; it has {offer}")
