"""Builds a core and measures it: area by Yosys, cycles in simulation, and its clock by nextpnr."""

from argparse import ArgumentParser, Namespace

from ..measure import figures, routes
from ..present import hardware
from . import options


def configure(parser: ArgumentParser) -> None:
    options.add_algorithm(parser)
    options.add_profile(parser)
    options.add_device(parser)
    search = "try Yosys's options and keep the fewest LUTs, in place of the catalogue's choice"
    options.add(parser, "--search", search)
    options.add(parser, "--route", "route it on an xc7z020, and show its critical path")
    options.add_needed_clock(parser)
    options.add_json(parser)


def run(arguments: Namespace) -> None:
    algorithm, device = arguments.algorithm, arguments.device
    subject = figures.Subject(algorithm, algorithm.core(arguments.profile).on(device), device)
    route = arguments.route or bool(arguments.fabric_mhz)
    found = figures.synth(subject, search=arguments.search, route=route)
    hardware.show_core(found, as_json=arguments.json)
    routes.require(arguments.fabric_mhz, found.figures, found.route.path if found.route else ())
