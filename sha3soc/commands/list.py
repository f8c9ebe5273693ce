"""Shows every algorithm, or every derived function, with the profiles that it has a core for."""

from argparse import ArgumentParser, Namespace

from ..common.catalogue import ALGORITHMS, FUNCTIONS
from ..present import output
from . import options


def configure(parser: ArgumentParser) -> None:
    options.add(parser, "--functions", "show cSHAKE, KMAC and their kin", action="store_true")
    options.add_json(parser)


def run(arguments: Namespace) -> None:
    fields = ("block_bits", "digest_bits", "profiles")
    entries = (FUNCTIONS if arguments.functions else ALGORITHMS).items()
    data = [{"algorithm": n} | {f: getattr(a, f) for f in fields} for n, a in entries]
    rows = [
        {"algorithm": name, "version": a.version, "block bits": a.block_bits}
        | {"digest bits": a.digest_bits, "cores": ", ".join(a.profiles)}
        for name, a in entries
    ]
    output.show_rows(data, as_json=arguments.json, shown=rows)
