"""A booted Linux with the kernel's checks on, and the guest's own checks in its image."""

import io
import os
import re
from contextlib import contextmanager
from pathlib import Path

from sha3soc.common import catalogue
from sha3soc.flows import board, firmware, soc
from sha3soc.flows.linux import layer, machine, programs, shell

SOURCES = sorted(Path(__file__).with_name("guest").glob("*.c"))
CHECKS = [name for path in SOURCES for name in re.findall(r"^CHECK\((\w+)", path.read_text(), re.M)]

ON_THE_ACP = board.Settings(acp=True)

_OUT_OF_TREE = 1 << 12
_TIME_LIMIT = 3600
_ALARMS = re.compile(r"WARNING|\bBUG|Oops|DMA-API: .*sha3soc|alg: .*fail|possible .*lock")


class Guest:
    def __init__(self, running):
        self._shell = running
        self.board = running.board

    def outcome(self, command):
        """Its status, its standard output and its standard error."""
        out, err = io.BytesIO(), io.BytesIO()
        status = self._shell.run(command.encode(), out, err, _TIME_LIMIT)
        return status, os.fsdecode(out.getvalue()), os.fsdecode(err.getvalue())

    def run(self, command, status=0):
        """Its standard output and then its standard error."""
        got, out, err = self.outcome(command)
        assert got == status, out + err
        return out + err

    def expect_silence(self):
        """Lockdep and DMA-API debugging are still on, and neither they nor KASAN have spoken."""
        state, _, log = self.run(
            "grep debug_locks: /proc/lockdep_stats; cd /sys/kernel/debug/dma-api;"
            "cat disabled error_count /proc/sys/kernel/tainted; echo ===; dmesg -c"
        ).partition("===")
        assert not _ALARMS.search(log), log
        assert state.split() == ["debug_locks:", "1", "N", "0", str(_OUT_OF_TREE)], log


@contextmanager
def booted(variant, *, place=ON_THE_ACP, files=None, cores=(), packages=()):
    """The crypto self-tests are off until a test wants them, since each binding runs them."""
    setup = machine.Setup(
        cores or firmware.cores_for([catalogue.find("sha3-256")]),
        acp=place.acp,
        address=place.address,
        interrupt=place.interrupt,
        variant=variant,
        kernel_arguments="cryptomgr.notests=1",
        files={"bin/checks": _checks(place.address), **(files or {})},
        packages=packages,
    )
    with shell.connect(setup) as running:
        yield Guest(running)


def _checks(address):
    library = layer.tool_sources() / "lib"
    oracle = [path for path in sorted(library.glob("*.[cS]")) if path.name not in programs.TABLES]
    options = [f"-I{soc.register_header().parent}", f"-DSOC_ADDRESS={address:#x}"]
    return programs.program([*SOURCES, *oracle], options)
