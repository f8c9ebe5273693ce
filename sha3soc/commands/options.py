"""Options that several commands share, and the one way to declare any option."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from .. import backends
from ..common import catalogue
from ..common.catalogue import DEFAULT_ALGORITHM, Algorithm, Core
from ..results.clock import LEAST_MHZ, MOST_MHZ, Clock
from ..toolchain import progress


def add(parser: _ActionsContainer, usage: str, text: str = "", **settings: Any) -> None:
    """`usage` is the names and then the value, as in `-o OUT`. `N...` is any number of values."""
    names = usage.split()
    value = names.pop() if names[-1][0].isupper() else ""
    if value:
        settings["metavar"] = value.removesuffix("...")
    elif not settings.keys() & {"choices", "action"}:
        settings["action"] = "store_true"
    if "default" in settings and "default" not in text:
        text += " (default: %(default)s)"
    if value.endswith("..."):
        repeatable = {"action": "extend", "default": []} if usage.startswith("-") else {}
        settings = {"nargs": "+", **repeatable, **settings}
    parser.add_argument(*names, help=text.strip(), **settings)


def number(least: int, most: int, noun: str = "number") -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise ArgumentTypeError(f"{text!r} is not a {noun} from {least} to {most}")
        return int(text)

    return parse


seconds = number(1, 10**6, "number of seconds")


def megahertz(text: str) -> float:
    if not (
        re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,20})?", text) and LEAST_MHZ <= float(text) <= MOST_MHZ
    ):
        raise ArgumentTypeError(f"{text!r} is not a clock from {LEAST_MHZ} to {MOST_MHZ} MHz")
    return float(text)


def add_clock(parser: ArgumentParser) -> None:
    text = "the fabric's clock (default: the highest that the SoC routes at)"
    add(parser, "--fabric-mhz MHZ", text, type=_pll_clock, dest="clock")


def _pll_clock(text: str) -> Clock:
    """166 and 142.8 stand for 166.67 and 142.86. Anything between two clocks gets the lower."""
    mhz = megahertz(text)
    clock = Clock.at_most(mhz * 1.007)
    if clock.mhz < mhz * 0.993:
        progress.note(f"A Zynq's PLL cannot give {text} MHz, so the clock is {clock.mhz:g} MHz")
    return clock


def add_needed_clock(parser: _ActionsContainer) -> None:
    add(parser, "--fabric-mhz MHZ", "route, and exit with 1 below this clock", type=megahertz)


def add_algorithm(parser: ArgumentParser) -> None:
    text = "a name from `sha3soc list`"
    add(parser, "-a --algorithm ALG", text, type=catalogue.find, default=DEFAULT_ALGORITHM)


def add_algorithm_or_function(parser: ArgumentParser, default: str) -> None:
    """Left out, it is None."""
    text = f"a name from `sha3soc list` (default: {default})"
    add(parser, "-a --algorithm ALG", text, type=catalogue.find_any)


def add_algorithms(parser: _ActionsContainer, default: str) -> None:
    text = f"names from `sha3soc list` (default: {default})"
    add(parser, "-a --algorithm ALG...", text, dest="algorithms", type=catalogue.find)


def add_device(parser: ArgumentParser) -> None:
    add(parser, "--device", choices=catalogue.DEVICES, default=catalogue.DEVICES[0])


def add_profile(parser: ArgumentParser, default: str = "fast") -> None:
    text = f"which core (default: {default}, where the algorithm has one)"
    add(parser, "--profile", text, choices=catalogue.PROFILES)


def add_cores(parser: ArgumentParser, default: str = "every core") -> None:
    text = f"apart by spaces or commas (default: {default} of {DEFAULT_ALGORITHM})"
    add(parser, "--core ALG[:PROFILE]...", text, dest="cores", type=_cores)


def chosen_cores(arguments: Namespace) -> list[Core]:
    """Those of `add_cores`, each once, in the order given."""
    named = [core for cores in arguments.cores for core in cores]
    return list(dict.fromkeys(named or catalogue.find(DEFAULT_ALGORITHM).cores))


def _cores(text: str) -> list[Core]:
    return [_core(name) for name in text.replace(",", " ").split()]


def _core(text: str) -> Core:
    """By ALG, ALG:PROFILE or the name of its top function."""
    name, _, profile = text.lower().partition(":")
    if profile and profile not in catalogue.PROFILES:
        raise ArgumentTypeError(f"{text!r}: the profile is {' or '.join(catalogue.PROFILES)}")
    return catalogue.CORES.get(text.lower()) or catalogue.find(name).core(profile)


def add_backend(parser: ArgumentParser) -> None:
    places = "software, the core's C++, its Verilog, the virtual board on each host, or the overlay"
    add(parser, "--on", places, choices=backends.NAMES, default="sw")
    add_profile(parser)


def connect(arguments: Namespace, algorithm: Algorithm) -> AbstractContextManager[backends.Backend]:
    """The back end that the options of `add_backend` ask for."""
    if arguments.profile and arguments.on == "sw":
        progress.note("Hashing in software: --profile takes effect with --on csim, rtl or board")
    return backends.connect(arguments.on, algorithm, arguments.profile)


def add_preprocessor(parser: ArgumentParser) -> None:
    parser.set_defaults(defines=[], folders=[])
    add(parser, "-D NAME[=VALUE]", "define a macro", dest="defines", action="append")
    add(parser, "-I DIR", "search it for headers", dest="folders", action="append", type=Path)


def add_board(parser: ArgumentParser) -> None:
    from ..flows.amd.suite import BOARDS  # Not above, where it would slow the start of `sum`.

    add(parser, "--board", type=str.lower, choices=BOARDS, default="pynq-z2")


def add_compiler(parser: ArgumentParser) -> None:
    text = "whose Verilog the cores are: this project's compiler's, or Vitis HLS's"
    add(parser, "--compiler", text, type=str.lower, choices=["open", "vitis"], default="open")


def add_output(parser: ArgumentParser, value: str, text: str = "", **settings: Any) -> None:
    add(parser, f"-o --output {value}", text, type=Path, **settings)
    add_force(parser)


def add_force(parser: ArgumentParser) -> None:
    add(parser, "--force", "replace files that you have changed")


def add_json(parser: ArgumentParser) -> None:
    add(parser, "--json", "print JSON in place of the table")
