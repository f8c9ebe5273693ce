"""The points of a sweep, and what can come of building one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path

from ...common.catalogue import DEVICES, Algorithm, Core
from ...flows import cores, synthesis
from ...flows.routing import nextpnr
from ...results.records import CoreFigures
from ...toolchain import builds, paths, tools

_PACKAGE = Path(__file__).parents[2]
_METHOD = [
    *(_PACKAGE / name for name in ("benches", "measure", "flows")),
    *(paths.ROOT / "common" / f"sha3soc_{name}.c" for name in ("frame", "padding")),
    tools.VERILATOR,
    tools.YOSYS,
]


@dataclass(frozen=True)
class Point:
    algorithm: Algorithm
    core: Core  # With `macros` among its defines.
    device: str
    macros: Mapping[str, int] = field(hash=False)
    options: tuple[str, ...]
    is_routed: bool

    @property
    def label(self) -> str:
        macros = (f"{name}={value}" for name, value in self.macros.items())
        return " ".join([*macros, *self.options]) or "no macros or options"

    def key(self) -> str:
        """Stands for all that its result depends on, and is the same on every machine."""
        a = self.algorithm
        hash_itself = [a.name, a.block_bits, a.digest_bits, a.padding, a.mode, a.added_software]
        choices = [self.core.profile, self.device, self.options]
        choices += [nextpnr.router().version] if self.is_routed else []
        return builds.key([*cores.verilog_inputs(self.core), *hash_itself, *choices, *_METHOD])


@dataclass(frozen=True)
class Failure:
    reason: str
    is_wrong: bool = False  # It was built, but its answers are wrong.


Outcome = CoreFigures | Failure  # Figures are given only with the right digests.


def sweep(algorithm: Algorithm, core: Core, device: str, *, route: bool) -> list[Point]:
    """Macros vary fastest, so that points which start together do not wait for one build."""
    searched = [*synthesis.option_sets(device), tuple(core.yosys_options.get(device, ()))]
    fixed = [d for d in core.on(device).defines if d.partition("=")[0] not in core.sweep]
    points = []
    for options, values in dict.fromkeys(product(searched, product(*core.sweep.values()))):
        macros = dict(zip(core.sweep, values, strict=True))
        defines = (*fixed, *(f"{name}={value}" for name, value in macros.items()))
        built, is_routed = replace(core, defines=defines), route and device == DEVICES[0]
        points.append(Point(algorithm, built, device, macros, options, is_routed))
    return points
