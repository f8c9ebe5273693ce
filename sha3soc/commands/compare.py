"""Times the cores against tuned software on the Zynq's ARM, and checks every digest."""

from argparse import ArgumentParser, Namespace

from ..common import catalogue
from ..errors import Sha3socError
from ..measure import comparison, log, native
from ..present.comparison import show
from ..results.records import HOSTS, USUAL_SIZES, WORKLOADS
from . import options
from .options import add


def configure(parser: ArgumentParser) -> None:
    options.add_algorithms(parser, f"all in software, {catalogue.DEFAULT_ALGORITHM} on its cores")
    add(parser, "--candidates", "add the 14 second-round candidates, at 256 bits")
    text = f"the messages' lengths (default: {' '.join(map(str, USUAL_SIZES))})"
    add(parser, "--bytes N...", text, type=options.number(0, log.MAX_MESSAGE_BYTES, "length"))
    text = "time squeezing this much; by default SHAKE128 after 34 bytes, which with 504 is ML-KEM"
    lengths = options.number(1, catalogue.MAX_OUTPUT_BYTES, "length")
    add(parser, "--out-bytes N...", text, type=lengths)
    text = "what runs on the ARM; or native, to time the software on this machine"
    add(parser, "--host", text, choices=(*HOSTS, native.HOST))
    add(parser, "--from LOG", "read a board's console log in place of running", dest="log")
    add(parser, "--calibration LOG", "first fit the model's costs to a real board's console log")
    text = f"time whole operations in place of hashes: {', '.join(WORKLOADS)}"
    add(parser, "--workload NAME...", text, type=str.lower, choices=WORKLOADS, dest="workloads")
    options.add_clock(parser)
    options.add_json(parser)


def run(arguments: Namespace) -> None:
    if arguments.workloads:
        _run_workloads(arguments)
        return
    candidates = map(catalogue.find, catalogue.CANDIDATES if arguments.candidates else ())
    algorithms = list(dict.fromkeys([*arguments.algorithms, *candidates]))
    sizes, outputs = sorted(set(arguments.bytes)), sorted(set(arguments.out_bytes))
    place = arguments.host, arguments.log, arguments.calibration, arguments.clock
    found = comparison.run(algorithms, sizes, outputs, *place)
    show(found, squeezing=bool(outputs), as_json=arguments.json)


def _run_workloads(arguments: Namespace) -> None:
    for option, is_given in (
        ("-a", arguments.algorithms),
        ("--candidates", arguments.candidates),
        ("--bytes", arguments.bytes),
        ("--out-bytes", arguments.out_bytes),
        (f"--host {arguments.host}", arguments.host not in (None, HOSTS[0])),
        ("--from", arguments.log is not None),
        ("--calibration", arguments.calibration is not None),
    ):
        if is_given:
            raise Sha3socError(
                f"--workload runs its own hashes on the virtual board's bare metal, "
                f"so not with {option}"
            )

    from ..measure import provenance, workloads  # Reading a log needs none of the build flows.
    from ..present.workloads import show

    cores = provenance.current().cores  # A store that will be refused is refused before the run.
    found = workloads.run(list(dict.fromkeys(arguments.workloads)), arguments.clock)
    show(found, cores, as_json=arguments.json)
