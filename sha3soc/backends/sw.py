"""The C of sw-ref, on this machine."""

from ..common.catalogue import Algorithm
from ..swref import Hash
from . import Backend, Message


class Software(Backend):
    def __init__(self, algorithm: Algorithm) -> None:
        self._algorithm = algorithm

    def digest(self, message: Message) -> bytes:
        state = Hash(message.function or self._algorithm, parameters=message.parameters)
        for part in message.parts():
            if isinstance(part, int):
                state.begin_element(part)
            else:
                state.update(part)
        return state.digest(message.output_bytes, (message.tail, message.tail_bits))
