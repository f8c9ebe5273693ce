"""Runs known-answer tests: NIST's competition, CAVP or ACVP files, or RFC 9861's; plain or .xz."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from ..measure import kat
from ..present import output
from ..present.table import Table
from . import options
from .options import add


def configure(parser: ArgumentParser) -> None:
    add(parser, "files FILE...", type=Path)
    options.add_algorithm_or_function(parser, "the one that each file names")
    options.add_backend(parser)
    add(parser, "--messages FILE", "gives each entry with no Msg that of the same Len", type=Path)
    sizes = options.number(0, 2**63, "number of bytes")
    add(parser, "--max-bytes N", "skip the vectors that hash more than this", type=sizes)
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    suites = kat.read_suites(arguments.files, arguments.algorithm, arguments.messages)
    tallies = kat.run_suites(suites, partial(options.connect, arguments), arguments.max_bytes)
    if arguments.json:
        output.print_json(tallies)
    else:
        columns = ["file", "passed", "failed"]
        columns += (name for name in ("departed", "skipped") if any(t.get(name) for t in tallies))
        causes = (
            f"{tally['file']}: {len(cases)} departed from the standard: {cause}."
            for tally in tallies
            for cause, cases in tally.get("departures", {}).items()
        )
        output.show(
            Table("", [{c: tally.get(c, 0) for c in columns} for tally in tallies]), *causes
        )
    return 1 if any(tally["failed"] for tally in tallies) else 0
