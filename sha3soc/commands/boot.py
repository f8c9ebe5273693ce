"""Boots Linux on the virtual board with the driver loaded, for a console or for one command.

With --run, the output and the exit status are the command's; 124 means that its time ran out.
"""

from argparse import ArgumentParser, Namespace

from ..flows import clocks
from ..flows.linux import machine, shell, terminal, transfer
from . import options
from .options import add


def configure(parser: ArgumentParser) -> None:
    add(parser, "system", choices=["linux"])
    options.add_cores(parser, "the fast core")
    options.add_clock(parser)
    text = "where the DMA sits: on the coherent port, or on one that needs cleaning"
    add(parser, "--port", text, choices=["acp", "hp"], default="acp")
    add(parser, "--run COMMAND", "for the board's sh -c", dest="command")
    text = "for COMMAND, in this computer's time"
    add(parser, "--time-limit SECONDS", text, type=options.seconds, default=300)
    parser.set_defaults(packages=[], puts=[], gets=[])
    for usage, dest, text in (
        ("--package NAME", "packages", "add Debian's armhf package, with its dependencies"),
        ("--put HOST:GUEST", "puts", "copy a file or a folder to the board before it starts"),
        ("--get GUEST:HOST", "gets", "copy a file or a folder from the board at the end"),
    ):
        add(parser, usage, f"{text}; can be repeated", dest=dest, action="append")
    options.add_force(parser)


def run(arguments: Namespace) -> int:
    puts = [transfer.Copy.parse(text, to_guest=True) for text in arguments.puts]
    copies = [transfer.Copy.parse(text, to_guest=False) for text in arguments.gets]
    gets = transfer.Gets(copies, [copy.host for copy in puts], arguments.force)
    gets.check()
    cores = options.chosen_cores(arguments)  # By default all, whose clock is that of `compare`.
    fast = [core for core in cores if arguments.cores or core.profile == "fast"]
    clock = clocks.announced(cores, arguments.clock)
    setup = machine.Setup(
        fast, acp=arguments.port == "acp", clock=clock, packages=arguments.packages, puts=puts
    )
    if arguments.command is None:
        return terminal.interact(setup, gets)
    return shell.run_once(setup, arguments.command, arguments.time_limit, gets)
