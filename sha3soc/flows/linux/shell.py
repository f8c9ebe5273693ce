"""Runs shell commands in a booted Linux. The other side is linux-driver/board/runner.c."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from ...errors import Sha3socError
from ...toolchain import progress
from .. import board
from . import machine, transfer

_CAPTURE_SECONDS = 600.0  # For one piece.


class TimeLimitError(Sha3socError):
    """The command is still running, so its shell is of no more use."""

    exit_status = 124  # As timeout(1).


class Shell:
    def __init__(self, running: board.Board, title: str = "Booting Linux") -> None:
        self.board = running
        self._console = machine.console(running)
        with progress.step(title):
            while self._next_record()[0] != "ready":
                pass

    def run(self, command: bytes, stdout: BinaryIO, stderr: BinaryIO, time_limit: float) -> int:
        """Gives it to `sh -c` as it is, and returns its status. The limit is the host's seconds."""
        deadline = time.monotonic() + time_limit
        streams = {"out": stdout, "err": stderr}
        self._start(b"r" + command)
        try:
            while (left := deadline - time.monotonic()) > 0:
                self.board.set_time_limit(left)
                kind, text = self._next_record()
                if kind == "exit":
                    return int(text)
                if kind in streams:
                    streams[kind].write(bytes.fromhex(text))
                    streams[kind].flush()
        except board.SilenceError:
            pass
        raise TimeLimitError(f"the command did not end within {time_limit:g} s; see --time-limit")

    def capture(self, command: str) -> tuple[int, bytes]:
        """The status and the standard output of a command of ours. Much output is cheap here."""
        self.board.set_time_limit(_CAPTURE_SECONDS)
        self._start(b"c" + os.fsencode(f"exec </dev/null 2>/dev/null; {command}"))
        pieces = []
        while (record := self._next_record())[0] != "exit":
            if record[0] == "piece":
                pieces.append(self.board.read(machine.MAILBOX.start, int(record[1])))
                self.board.send(b"\n")
        return int(record[1]), b"".join(pieces)

    def _start(self, request: bytes) -> None:
        self.board.write(machine.MAILBOX.start, request + b"\0")
        self.board.send(b"\n")

    def _next_record(self) -> tuple[str, str]:
        """Its kind and its text. Any other line, as from a write to the console, has no kind."""
        kind, _, text = next(self._console).partition(machine.RECORD)[2].partition(" ")
        return kind, text


def run_once(
    setup: machine.Setup, command: str, time_limit: float, gets: transfer.Gets = transfer.NO_GETS
) -> int:
    """Boots for this one command, whose output and status become ours."""
    with connect(setup) as guest:
        status = guest.run(os.fsencode(command), sys.stdout.buffer, sys.stderr.buffer, time_limit)
        status_of_gets = gets.fetch(guest.capture)
    return status or status_of_gets


@contextmanager
def connect(setup: machine.Setup) -> Iterator[Shell]:
    with machine.boot(setup, machine.guest_program("runner")) as running:
        yield Shell(running)
