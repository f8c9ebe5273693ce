"""Joins the user's terminal to the board's console."""

import os
import select
import sys
import termios
import tty
from collections.abc import Iterator
from contextlib import contextmanager

from ...errors import Sha3socError
from ...toolchain import progress
from .. import board
from . import machine, shell, transfer

_FAREWELL = f"{machine.RECORD}off\r\n".encode()
_PANIC = machine.PANIC.encode()
_CHUNK_BYTES = 4096
_WARNING = "\r\n--get copies when the shell exits. Press Ctrl-] again to leave without the files.\r"


def interact(setup: machine.Setup, gets: transfer.Gets) -> int:
    """Returns when the guest's shell ends, or at Ctrl-]."""
    if not os.isatty(0):
        raise Sha3socError("the console needs a terminal; give a script's commands to --run")
    with machine.boot(setup) as running:
        has_exited = _join(running, warns=bool(gets.copies))
        if not gets.copies:
            return 0
        if not has_exited:
            raise Sha3socError("--get copied nothing, since the shell did not exit")
        running.detach()
        return gets.fetch(shell.Shell(running, "Copying the files from the board").capture)


def _join(running: board.Board, *, warns: bool) -> bool:
    """Whether the guest's shell has ended. If it `warns`, leaving takes Ctrl-] twice."""
    with progress.step("Booting Linux"):
        greeting = next(line for line in machine.console(running) if line.startswith("Linux "))
    progress.note(greeting)

    link = running.attach()
    keyboard, screen = sys.stdin.fileno(), sys.stdout.buffer
    recent = b""
    with _raw(keyboard):
        while _FAREWELL not in recent:
            readable, _, _ = select.select([link.fileno(), keyboard], [], [])
            if keyboard in readable:
                typed = os.read(keyboard, _CHUNK_BYTES)
                if not typed or typed.count(board.DETACH) > warns:
                    break
                if board.DETACH in typed:
                    progress.note(_WARNING)
                    warns = False
                link.sendall(typed.replace(board.DETACH, b""))
            if link.fileno() in readable:
                shown = link.recv(_CHUNK_BYTES)
                screen.write(shown)
                screen.flush()
                recent = recent[-len(_PANIC) :] + shown
                if not shown or _PANIC in recent:
                    raise board.BoardError("Linux stopped on the virtual board")
    print(flush=True)
    return _FAREWELL in recent


@contextmanager
def _raw(terminal: int) -> Iterator[None]:
    """Leaves echo, line editing and Ctrl-C to the guest."""
    before = termios.tcgetattr(terminal)
    tty.setraw(terminal)
    try:
        yield
    finally:
        termios.tcsetattr(terminal, termios.TCSADRAIN, before)
