"""Builds the JCA provider of the 14 candidates, or times it beside its peers."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..flows.java import write_jar
from ..measure import java
from ..present import software
from . import options
from .options import add


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    jar = actions.add_parser("jar", help="write the provider's jar")
    add(jar, "target PATH", "the file, or its folder", type=Path)
    options.add_force(jar)
    bench = actions.add_parser("bench", help="time it; a run of everything is kept for the report")
    places = "this computer, or the virtual board's ARM"
    add(bench, "--on", places, type=str.lower, choices=["host", "board"], default="host")
    usual = "the provider's, and the JDK's SHA-2 and SHA-3; on the board, those of 256 bits"
    options.add_algorithms(bench, usual)
    add(bench, "--bytes N...", "the messages' lengths", type=options.number(1, 2**26, "length"))
    samples = f"a figure (default: {java.SAMPLES}, and {java.BOARD_SAMPLES} on the board)"
    add(bench, "--samples N", samples, type=options.number(2, 1000))
    options.add_json(bench)


def run(arguments: Namespace) -> None:
    if arguments.action == "jar":
        write_jar(arguments.target, force=arguments.force)
    else:
        algorithms, sizes = list(dict.fromkeys(arguments.algorithms)), sorted(set(arguments.bytes))
        found = java.bench(algorithms, sizes, arguments.samples, on_board=arguments.on == "board")
        software.show_java(found, as_json=arguments.json)
