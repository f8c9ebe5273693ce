"""The core in the PYNQ overlay: on a board its bitstream, and elsewhere the SoC's RTL."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from ..common.catalogue import Algorithm, Core, Function
from ..errors import CheckError, Sha3socError
from ..pynq import DerivedHash, HardwareError, Sha3Overlay
from ..pynq.overlay import DEFAULT_BITSTREAM, default_device
from . import Backend, Message


class OnOverlay(Backend):
    def __init__(self, bitstream: str, algorithm: Algorithm, core: Core) -> None:
        self._bitstream = bitstream
        self._algorithm = algorithm
        self._core = core

    def digest(self, message: Message) -> bytes:
        with _reported():
            if message.function:
                return self._derive(message.function, message)
            return _load(self._bitstream).digest_chunks(
                message.chunks,
                self._algorithm.name,
                profile=self._core.profile,
                length=message.output_bytes,
                tail=(message.tail, message.tail_bits),
            )

    def _derive(self, function: Function, message: Message) -> bytes:
        state = _load(self._bitstream).new(
            function.name, profile=self._core.profile, **message.parameters._asdict()
        )
        assert isinstance(state, DerivedHash)
        try:
            return message.digest_by(state)
        finally:
            state._wipe()  # A traceback would keep it.


@contextmanager
def connect(algorithm: Algorithm, core: Core, _: str) -> Iterator[Backend]:
    with _reported():
        bitstream = os.environ.get("SHA3SOC_BITSTREAM") or _default_bitstream(algorithm)
        _load(bitstream).new(algorithm.name, profile=core.profile)  # Refuses a missing core now.
    yield OnOverlay(bitstream, algorithm, core)


def _default_bitstream(algorithm: Algorithm) -> str:
    if not getattr(default_device(), "is_virtual", False):
        return DEFAULT_BITSTREAM
    from ..flows import firmware
    from ..pynq import virtual

    return str(virtual.bitstream([core.top for core in firmware.cores_for([algorithm])]))


@lru_cache(maxsize=1)  # The fabric holds one bitstream, and `sum -c` may go back and forth.
def _load(bitstream: str) -> Sha3Overlay:
    return Sha3Overlay(bitstream)


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except HardwareError as error:
        raise CheckError(error) from None
    except (RuntimeError, ValueError) as error:  # A refused bitstream, ours or PYNQ's verdict.
        raise Sha3socError(error) from None
