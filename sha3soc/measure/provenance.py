"""What each record came from. A stored one counts while all that stays the same, and no longer."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from ..common import catalogue
from ..common.catalogue import ALGORITHMS, CORES, DEFAULT_ALGORITHM, DEVICES, CatalogueError, Core
from ..flows import cores, java, java_board
from ..flows.routing import zynq
from ..results import formats, records, store
from ..results.records import SOC, SPHLIB, CoreFigures, Origin, Record, Results, Route, SocFigures
from ..toolchain import builds, paths, revision, tools

_CORE_TOOLS = (tools.LLVM, tools.VERILATOR, tools.YOSYS)
_BOARD_TOOLS = (tools.LLVM, tools.VERILATOR, tools.RENODE)
_HOST_TOOLS = {"freertos": (tools.FREERTOS,), "linux": (tools.LINUX, tools.ARM_GCC)}

# Patterns below the sources' root, and then modules of this package.
_SYNTHESIS = "", "flows/cells flows/parts flows/synthesis measure/cycles"
_FIT = "soc/rtl soc/registers/*.rdl", "flows/cells flows/fit flows/routing/ecp5"
_BOARD = (
    "common/*.[ch] sw-ref/c firmware soc/rtl soc/board soc/registers/*.rdl",
    "flows/board flows/firmware flows/model measure/benchmark measure/phases measure/study",
)
_LINUX = "linux-driver", "flows/linux/*"

_Design = TypeVar("_Design", CoreFigures, SocFigures)


def keep(found: Iterable[Record], into: store.Store = store.LOCAL) -> None:
    into.add(map(_stamped, found))


def current(local: store.Store = store.LOCAL) -> Results:
    """The project's published results and the user's own, as far as they are of today's sources."""
    found = Results.of(*(filter(_counts, s) for s in (formats.read(store.PUBLISHED), local.read())))
    designs = (*found.cores, *found.socs)
    return Results.of(found, (clocked(row, found.routes) for row in designs))  # type: ignore[type-var]


def clocked(row: _Design, routes: Iterable[Route]) -> _Design:
    """With the clock of its RTL. Failing that, the design's latest stands in, marked as stale."""
    if isinstance(row, CoreFigures):
        subject = (row.core.top, (row.core.top,)) if row.device == DEVICES[0] else None
    else:
        subject = (SOC, row.cores) if row.chip == zynq.CHIP else None
    own = [route for route in routes if (route.design, route.cores) == subject]
    best = [route for route in own if route.rtl == row.rtl] or own
    return replace(row, routed_mhz=best[-1].mhz, is_stale=best[-1].rtl != row.rtl) if best else row


def _stamped(record: Record) -> Record:
    used, inputs = _dependencies(record)
    origin = Origin(revision.current(), ", ".join(f"{t.name} {t.version}" for t in used))
    stamp = {"origin": origin} if used else {}
    return replace(record, sources=builds.key([*used, *inputs]), **stamp)


def _counts(record: Record) -> bool:
    if isinstance(record, records.JavaRun) and not record.sources:  # Format 1 did not say.
        return True
    if isinstance(record, Route):  # It outlives its sources, to be shown as stale.
        return set(record.cores) <= CORES.keys()
    with suppress(CatalogueError, KeyError):  # It was of a hash from `--catalogue`.
        used, inputs = _dependencies(record)
        return record.sources == builds.key([*used, *inputs])
    return False


def _dependencies(record: Record) -> tuple[tuple[tools.Tool, ...], list[object]]:
    match record:
        case records.CoreFigures(core=core, point=""):
            padding = catalogue.find(record.algorithm).padding
            return _CORE_TOOLS, [_core_key(core), core.yosys_options, padding, _key(*_SYNTHESIS)]
        case records.Route():
            return (tools.YOSYS,), []
        case records.SocFigures(cores=tops):
            used = (tools.LLVM, tools.YOSYS, *[tools.NEXTPNR] * record.chip.startswith("lfe5"))
            return used, [_key(*_FIT), *(_core_key(CORES[top]) for top in tops)]
        case records.EvpTiming():
            used = (*_BOARD_TOOLS, *_HOST_TOOLS["linux"], tools.OPENSSL)
            soc = map(_core_key, ALGORITHMS[DEFAULT_ALGORITHM].cores)
            return used, [_key(*_BOARD), _key(*_LINUX), _key("", "measure/evp"), *soc]
        case records.Timing() | records.Split():
            a, host = catalogue.find(record.algorithm), getattr(record, "host", "")
            board = [_key(*_BOARD), host == "linux" and _key(*_LINUX), *map(_core_key, a.cores)]
            inputs = [*board, a.block_bits, a.padding, a.added_software]
            return (*_BOARD_TOOLS, *_HOST_TOOLS.get(host, ())), inputs
        case records.Operation():
            own = _key("", "flows/post_quantum measure/workloads")
            soc = map(_core_key, ALGORITHMS[DEFAULT_ALGORITHM].cores)
            return (*_BOARD_TOOLS, tools.PQ_LIBRARIES), [_key(*_BOARD), own, *soc]
        case records.Study(algorithm=name):
            return (tools.LLVM, tools.RENODE), [_key(*_BOARD), ALGORITHMS[name].added_software]
        case records.Routine(name=name) if name == SPHLIB:
            used = (tools.LLVM, tools.RENODE, tools.SPHLIB)
            return used, [_key(*_BOARD), _key("", "measure/sphlib")]
        case records.Routine():
            used = (tools.LLVM, tools.RENODE, tools.ARMHF_LIBRARIES)
            return used, [_key(*_BOARD), _key("", "measure/calibration")]
        case records.VendorFigures(cores=tops):
            return (), [item for top in tops for item in cores.core_inputs(CORES[top])]
        case records.BoardJavaRun():  # It takes minutes, so it outlives the model that it names.
            return (), [java.SOURCES / "src", java_board.SOURCES]
        case records.JavaRun():
            return (), [java.SOURCES / "src", tools.JAVA]
    raise KeyError(record)


@cache
def _core_key(core: Core) -> str:
    return builds.key(cores.verilog_inputs(core))


@cache
def _key(sources: str, modules: str) -> str:
    patterns = [(paths.ROOT, each) for each in sources.split()]
    patterns += ((Path(__file__).parents[1], f"{each}.py") for each in modules.split())
    return builds.key(path for root, pattern in patterns for path in sorted(root.glob(pattern)))
