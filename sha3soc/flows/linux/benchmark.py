"""Runs `sha3soc-sum --bench`, and its counterpart for OpenSSL, on the virtual board."""

import io
import shlex
from collections.abc import Iterator, Sequence

from ...common.catalogue import Algorithm, Core
from ...errors import CheckError, Sha3socError
from ...toolchain import progress
from .. import board, firmware
from . import machine, openssl, shell

_TIME_LIMIT = 4 * 3600.0  # For many long messages; a core that hangs is timed out by the driver.


def console(
    algorithms: Sequence[Algorithm],
    sizes: Sequence[int],
    settings: board.Settings,
) -> Iterator[str]:
    """The benchmark's log. With no sizes, the program times its usual ones."""
    choices = (f"--algorithm={algorithm.name}" for algorithm in algorithms)
    command = shlex.join(["sha3soc-sum", "--bench", *choices, *map(str, sizes)])
    cores = firmware.cores_for(algorithms)
    setup = machine.Setup(cores, assumptions=settings.assumptions, clock=settings.clock)
    return _log(setup, command)


def evp_console(cores: Sequence[Core]) -> Iterator[str]:
    files = {"bin/evp-bench": openssl.benchmark()}
    return _log(machine.Setup(cores, files=files, packages=[openssl.LIBRARY]), "evp-bench")


def _log(setup: machine.Setup, command: str) -> Iterator[str]:
    log, complaint = io.BytesIO(), io.BytesIO()
    with shell.connect(setup) as guest, progress.step("Timing software and hardware"):
        status = guest.run(command.encode(), log, complaint, _TIME_LIMIT)
    if status not in (0, CheckError.exit_status):  # A failed run says why in its log.
        raise Sha3socError(complaint.getvalue().decode().strip())
    yield from log.getvalue().decode().splitlines()
