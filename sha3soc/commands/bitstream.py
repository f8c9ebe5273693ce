"""Builds the SoC into a bitstream for a board, with the open tools or with AMD's Vivado.

Exits 1 if the design does not route or meet its clock, and 2 if the cores do not fit the chip.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..flows import clocks
from ..flows.amd import bitstream as vivado
from ..flows.amd import suite
from ..flows.bitstream import open_tools
from ..flows.bitstream.design import Design
from ..present import hardware
from ..toolchain import progress
from . import options
from .options import add

_TOOLS = {"open": "the open tools: Yosys, nextpnr and Project X-Ray", "vivado": "AMD's Vivado"}


def configure(parser: ArgumentParser) -> None:
    text = "what places and routes (default: vivado if it is installed, and otherwise open)"
    add(parser, "--tool", text, type=str.lower, choices=_TOOLS)
    options.add_cores(parser)
    options.add_board(parser)
    options.add_clock(parser)
    text = "what will drive the SoC (default: pynq on a PYNQ-Z2, and otherwise firmware)"
    add(parser, "--driver", text, type=str.lower, choices=["firmware", "linux", "pynq"])
    options.add_compiler(parser)
    options.add_output(parser, "FOLDER", "(default: dist/BOARD-DRIVER)")
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    driver = arguments.driver or ("pynq" if arguments.board == "pynq-z2" else "firmware")
    folder = arguments.output or Path("dist", f"{arguments.board}-{driver}")
    tool = arguments.tool
    tool = tool or ("vivado" if arguments.compiler == "vitis" or suite.VIVADO.find() else "open")
    reason = "Vivado is not installed. " if tool == "open" and not arguments.tool else ""
    progress.note(f"{reason}Building with {_TOOLS[tool]}")

    cores = options.chosen_cores(arguments)
    clock = arguments.clock or clocks.of_soc(cores)
    design = Design(arguments.board, driver, cores, arguments.compiler, clock)
    faults: list[str] = []
    if tool == "vivado":
        found, faults = vivado.write(folder, design, force=arguments.force)
        hardware.show_vendor(found, as_json=arguments.json)
    else:
        may_slow = not arguments.clock and clock.standing == "assumed"
        built = open_tools.write(folder, design, may_slow=may_slow, force=arguments.force)
        hardware.show_bitstream(built, as_json=arguments.json)
        clock = built.design.clock
    progress.note(f"For {clock.mhz:g} MHz, FPGA0_CLK_CTRL is 0x{clock.control_word:08X}")
    progress.note("No bitstream of sha3soc has yet run on a board: docs/board.md says how to try")
    return 1 if faults else 0
