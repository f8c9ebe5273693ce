"""Prints or checks digests as sha256sum does. With no FILE, or with -, reads standard input."""

from argparse import ArgumentParser, Namespace
from functools import partial

from ..common.catalogue import ALGORITHMS, DEFAULT_ALGORITHM
from ..common.parameters import Parameters
from ..errors import Sha3socError
from ..measure import summing
from ..toolchain import files
from . import options, parameters


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="*", default=[files.STDIN])
    options.add_algorithm_or_function(parser, DEFAULT_ALGORITHM)
    options.add_backend(parser)
    parser.add_argument("-c", "--check", action="store_true", help="check the digests in each FILE")
    parameters.configure(parser)

    add = parser.add_argument_group("without --check").add_argument
    mode = partial(add, dest="modes", action="append_const", default=[])
    mode("--tag", const="tag", help="print `ALG (NAME) = DIGEST`")
    mode("-b", "--binary", const="binary", help="mark each name with *; the bytes are the same")
    mode("-t", "--text", const="text", help="mark each name with a space (default)")
    add("-z", "--zero", action="store_true", help="end lines with NUL, and escape no name")

    add = parser.add_argument_group("with --check").add_argument
    voice = partial(add, dest="voice", action="store_const")
    add("--ignore-missing", action="store_true", help="skip files that do not exist")
    add("--strict", action="store_true", help="fail on a title too")
    voice("--quiet", const="quiet", help="print only what fails")
    voice("--status", const="status", help="answer by the exit status alone")
    voice("-w", "--warn", const="warn", help="name each line that is taken for a title")


def run(arguments: Namespace) -> int:
    is_named_by_tags = arguments.check and not arguments.algorithm
    arguments.algorithm = arguments.algorithm or ALGORITHMS[DEFAULT_ALGORITHM]
    with parameters.given(arguments, None if is_named_by_tags else arguments.algorithm) as given:
        return _sum(arguments, given)


def _sum(arguments: Namespace, given: Parameters) -> int:
    rules = summing.Rules(arguments.voice, arguments.strict, arguments.ignore_missing)
    work = arguments.files, arguments.algorithm, given, partial(options.connect, arguments)
    modes = arguments.modes
    if arguments.check:
        if modes or arguments.zero:
            raise Sha3socError(f"--{(modes or ['zero'])[0]} is meaningless with --check")
        return summing.check_lists(*work, rules)
    if any(rules):
        option = rules.voice or ("strict" if rules.strict else "ignore-missing")
        raise Sha3socError(f"--{option} is meaningful only with --check")
    if "tag" in modes and modes[-1] == "text":
        raise Sha3socError("--tag does not support --text")
    binary = modes[-1:] == ["binary"]
    return summing.print_digests(*work, tagged="tag" in modes, binary=binary, zero=arguments.zero)
