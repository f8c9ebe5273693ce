"""The C of sw-ref, on this machine."""

from ..common.catalogue import Algorithm
from ..swref import Hash
from . import Backend, Message


class Software(Backend):
    def __init__(self, algorithm: Algorithm) -> None:
        self._algorithm = algorithm

    def digest(self, message: Message) -> bytes:
        state = Hash(message.function or self._algorithm, parameters=message.parameters)
        return message.digest_by(state)
