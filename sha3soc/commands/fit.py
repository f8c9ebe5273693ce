"""Synthesises the SoC with a set of cores, and refuses it if the chip is too small.

On an xc7z020 or an ECP5 it is also placed and routed, which gives its clock.
"""

from argparse import ArgumentParser, Namespace

from ..flows import fit
from ..measure import figures, routes
from ..present import hardware
from . import options
from .options import add


def configure(parser: ArgumentParser) -> None:
    options.add_cores(parser)
    text = ", ".join(f"{family} means {chip}" for family, chip in fit.USUAL_CHIPS.items())
    chips = [*fit.USUAL_CHIPS, *fit.CHIPS]
    add(parser, "--device", text, type=str.lower, choices=chips, default="xc7")
    routing = parser.add_mutually_exclusive_group()
    add(routing, "--no-route", "give the area alone, and any clock that is recorded")
    options.add_needed_clock(routing)
    options.add_json(parser)


def run(arguments: Namespace) -> None:
    chip = fit.USUAL_CHIPS.get(arguments.device, arguments.device)
    found = figures.measure_soc(options.chosen_cores(arguments), chip, route=not arguments.no_route)
    hardware.show_soc(found, as_json=arguments.json)
    routes.require(arguments.fabric_mhz, found.figures, found.path)
