"""Compiles a program for the ARM against sha3soc.h, or for Linux against sha3soc_ioctl.h.

One ELF suits a real board and the virtual.
"""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import Sha3socError
from ..flows import clocks, firmware, post_quantum, program
from ..flows.linux import application, machine
from ..present import software
from ..results.records import HOSTS
from ..toolchain import outputs
from . import options
from .options import add

_LINUX_SECONDS = 300


def configure(parser: ArgumentParser) -> None:
    add(parser, "sources FILE...", ".c, .S, .o and .a files", type=Path)
    options.add_preprocessor(parser)
    add(parser, "--host", "what it runs on", choices=HOSTS, default=HOSTS[0])
    add(parser, "--post-quantum", "link ML-KEM-768, ML-DSA-65 and SLH-DSA-SHAKE-128f")
    add(parser, "--stack SIZE", "main's (default: 1M)", type=_stack)
    options.add_output(parser, "OUT.elf", "write the ELF")
    add(parser, "--run", "on the virtual board; prints its console", dest="boot")
    add(parser, "--profile-cycles", "run it, then print the cycles by function")
    options.add_cores(parser)
    options.add_clock(parser)
    text = "for the run, in this computer's time (default: 120 for each line that it prints, "
    text += f"or {_LINUX_SECONDS} in all on Linux)"
    add(parser, "--time-limit SECONDS", text, type=options.seconds)


def run(arguments: Namespace) -> None:
    target, boots = arguments.output, arguments.boot or arguments.profile_cycles
    if not (target or boots):
        raise Sha3socError("nothing to do: give -o, --run or both")
    if arguments.host == "linux":
        _on_linux(arguments)
        return
    stack = arguments.stack or firmware.STACK_BYTES
    settings = arguments.defines, arguments.host, arguments.folders, stack
    build = post_quantum.build if arguments.post_quantum else firmware.build
    elf = build(arguments.sources, *settings)
    if target:
        outputs.write(target, elf.read_bytes(), inputs=program.inputs(elf), force=arguments.force)
    if boots:
        cores = options.chosen_cores(arguments)
        costs = firmware.run(elf, cores, arguments.time_limit, arguments.clock)
        if arguments.profile_cycles:
            software.show_profile(program.cycles_by_function(elf, costs))


def _on_linux(arguments: Namespace) -> None:
    for option in ("post_quantum", "stack", "profile_cycles"):
        if getattr(arguments, option):
            raise Sha3socError(f"--{option.replace('_', '-')} does not go with --host linux")
    with TemporaryDirectory() as scratch:
        elf = Path(scratch, "program")
        inputs = application.build(arguments.sources, arguments.defines, arguments.folders, elf)
        if arguments.output:
            outputs.write(arguments.output, elf, inputs=inputs, force=arguments.force)
        if arguments.boot:
            cores = options.chosen_cores(arguments)
            setup = machine.Setup(cores, clock=clocks.announced(cores, arguments.clock))
            application.run(elf, setup, arguments.time_limit or _LINUX_SECONDS)


def _stack(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,10})(?:([KM])(?:I?B)?)?", text.upper())
    size = int(found[1]) * {"K": 2**10, "M": 2**20, None: 1}[found[2]] if found else 0
    if not 2**12 <= size <= 2**27:
        raise ArgumentTypeError(f"{text!r} is not a size from 4K to 128M")
    return size
