"""Hashing on a core in a test bench, with the drivers' own padding and framing."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from .. import framing
from ..benches import Bench, CsimBench, RtlBench
from ..common.catalogue import Algorithm, Core
from . import Backend, Message, sponges


class SimulatedCore(Backend):
    def __init__(self, algorithm: Algorithm, bench: Bench) -> None:
        self._algorithm = algorithm
        self._bench = bench

    def digest(self, message: Message) -> bytes:
        if message.function:
            return sponges.derive(self._bench, message.function, message)
        for packet in framing.frame(
            self._algorithm,
            self._bench.core.profile,
            message.chunks,
            tail=(message.tail, message.tail_bits),
            length=message.output_bytes,
        ):
            self._bench.send_packet(packet)
        return sponges.receive(self._bench, message.output_bytes)


@contextmanager
def connect(algorithm: Algorithm, core: Core, where: str) -> Iterator[Backend]:
    with closing(RtlBench(core) if where == "rtl" else CsimBench(core)) as bench:
        yield SimulatedCore(algorithm, bench)
