"""The post-quantum schemes on the virtual board, called from Python through calls.c."""

import struct
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from sha3soc.flows import board, clocks, post_quantum

from ..remote import ENGINES

SLH_SIGNATURE_BYTES = 17088

_BUFFERS = 0x1000_0000
_STACK_BYTES = 128 * 1024
_PAINT = b"\xcc"


class HookError(Exception):
    """The glue has called sha3soc_pq_failed. The text is the status's name."""


class Out(NamedTuple):
    """An argument that the call fills."""

    size: int


class Guest:
    def __init__(self, running):
        self.board, self._free = running, _BUFFERS
        lines = map(str.split, iter(running.read_line, ""))
        self.symbols = {name: int(value, 16) for name, value in lines}
        self.hasher = self.symbols["hasher_address"]

    def choose(self, engine, failing_hook=0):
        self._free = _BUFFERS
        assert self.call("choose", ENGINES[engine], failing_hook) == 0

    def put(self, data):
        """Each buffer begins where the last one ended, and so at any alignment."""
        address, self._free = self._free + 1, self._free + 1 + len(data)
        self.board.write(address, data)
        return address

    def put_aligned(self, data):
        self._free |= 31
        return self.put(data)

    def put_words(self, *words):
        return self.put_aligned(struct.pack(f"<{len(words)}I", *words))

    def call(self, function, *arguments):
        """Bytes are passed by their address. Gives the result, and then any `Out` arguments."""
        filled = [_PAINT * each.size if isinstance(each, Out) else each for each in arguments]
        words = [self.put(each) if isinstance(each, bytes) else each for each in filled]
        request = struct.pack(f"<{1 + len(words)}I", self.symbols[function], *words)
        self.board.write(self.symbols["mailbox_address"], request)
        self.board.send(b"\n")
        line = self.board.read_line()
        assert line, self.board.read_line()  # A fault starts with an empty line.
        outcome, result = line.split()
        if outcome == "failed":
            raise HookError(self.status_name(int(result)))
        pairs = zip(words, arguments, strict=True)
        outputs = [self.board.read(at, each.size) for at, each in pairs if isinstance(each, Out)]
        return (int(result), *outputs) if outputs else int(result)

    def status_name(self, status):
        text = self.board.read(self.call("sha3soc_status_name", status), 64)
        return text.partition(b"\0")[0].decode().removeprefix("SHA3SOC_")

    def paint_stack(self):
        """All but its top, where calls.c itself runs."""
        self.board.write(self._stack_bottom, _PAINT * (_STACK_BYTES - 1024))

    def used_stack(self):
        return self.board.read(self._stack_bottom, _STACK_BYTES - 1024).lstrip(_PAINT)

    @property
    def _stack_bottom(self):
        return self.symbols["zynq_main_stack"] - _STACK_BYTES

    def slh_keygen(self, seeds):
        status, *keys = self.call("sha3soc_slh_dsa_keygen", self.hasher, Out(32), Out(64), seeds)
        return self.status_name(status), *keys

    def slh_sign(self, secret, message, context=None, random=None):
        """Without a context, it is the internal function."""
        arguments = Out(SLH_SIGNATURE_BYTES), self._message(message, context), secret, random or 0
        status, signature = self.call("sha3soc_slh_dsa_sign", self.hasher, *arguments)
        return self.status_name(status), signature

    def slh_verify(self, public, signature, message, context=None):
        status = self.put_words(0xFFFF)
        arguments = signature, len(signature), self._message(message, context), public, status
        is_valid = self.call("sha3soc_slh_dsa_verify", self.hasher, *arguments)
        return self.status_name(*struct.unpack("<I", self.board.read(status, 4))), bool(is_valid)

    def _message(self, data, context):
        string = context or b""
        return self.put_words(
            self.put(data), len(data), self.put(string), len(string), context is None
        )


@contextmanager
def boot():
    elf = post_quantum.build([Path(__file__).with_suffix(".c")])
    with board.boot(elf, clocks.DEFAULT_CORES, settings=board.ON_ACP) as running:
        yield Guest(running)
