"""Where the CPU's cycles go in one hash on bare metal, from a trace of the virtual board.

The firmware has no probes in it. Each instruction is placed by the source that it came from, and
each slow access by its register. What is left of the timer's count was spent asleep.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from systemrdl.node import RegNode

from ..common.catalogue import Algorithm
from ..errors import CheckError
from ..flows import board, firmware, model, soc
from ..results.records import PHASES, Phase, Split
from ..swref import Hash
from ..toolchain import progress, tools
from . import benchmark

SIZES = (8, 64, 576, 1536, 4096, 65536)

_PHASES_OF_SOURCES: Mapping[str, Phase] = {
    "cache.c": "cache",
    "transfer.c": "transfer",
    "stores.c": "transfer",
    "listing.c": "transfer",
}
_VECTORS = "start.S"
_L2 = "L2"
_MARK = "trace_mark"
_SETTINGS = board.Settings(acp=True, traced=True)
_CYCLES_AROUND_A_SLEEP = 128  # The firmware's own account of it takes in a reading of the timer.
_TIME_LIMIT = 600.0


class _Step(NamedTuple):
    """An instruction, or the stall of an access to a register."""

    cycles: int
    place: str  # An instruction's source file, a fabric register's name, or `_L2`.
    is_access: bool


def run(algorithms: Sequence[Algorithm], sizes: Sequence[int] = SIZES) -> list[Split]:
    """For each core of each algorithm, in the same SoC builds as the benchmark."""
    shares = benchmark.shares(algorithms, algorithms)
    return [split for share in shares for split in _run_once(share, sizes)]


def _run_once(algorithms: Sequence[Algorithm], sizes: Sequence[int]) -> Iterator[Split]:
    subjects = [(algorithm, profile) for algorithm in algorithms for profile in algorithm.profiles]
    rows = (f"{{{a.id},SHA3SOC_{profile.upper()},{a.digest_bytes}}}" for a, profile in subjects)
    defines = [f"TRACED_SUBJECTS={','.join(rows)}", f"TRACED_LENGTHS={','.join(map(str, sizes))}"]
    elf = firmware.build([firmware.PROGRAMS_DIR / "traced.c"], defines)
    cores = firmware.cores_for(algorithms)
    with (
        board.boot(elf, cores, time_limit=_TIME_LIMIT, settings=_SETTINGS) as running,
        progress.step("Tracing the hashes"),
    ):
        lines = list(firmware.console(running))
        traces = _hashes(running.trace(), elf)

    hashes = [(*subject, size) for subject in subjects for size in sizes]
    for (algorithm, profile, size), line, steps in zip(hashes, lines, traces, strict=True):
        total, idle, digest = line.split()
        name = f"{algorithm.name} of {size:,} bytes on the {profile} core"
        if bytes.fromhex(digest) != Hash(algorithm, bytes(size)).digest():
            raise CheckError(f"{name}: a wrong digest, so its cycles mean nothing")
        cycles = _share_out(steps)
        asleep = int(total) - sum(step.cycles for step in steps)
        armings = sum(step.place == "IRQ_ENABLE" for step in steps)
        if abs(asleep - int(idle)) > _CYCLES_AROUND_A_SLEEP * (1 + armings):
            raise CheckError(f"{name}: asleep for {asleep} cycles by the trace, and {idle} by time")
        cycles["core"] += asleep if int(idle) else 0
        by_phase = {phase: cycles[phase] for phase in PHASES}
        yield Split(algorithm.name, profile, size, by_phase, model.NAME)


def _hashes(trace: Sequence[tuple[str, int, int]], elf: Path) -> list[list[_Step]]:
    """The steps from each odd call of the mark to the next call."""
    places = _places(elf, sorted({at for kind, at, _ in trace if kind in ("run", "cycles")}))
    mark = min(address for address, place in places.items() if place == _MARK)
    registers = {
        register.absolute_address: register.inst_name
        for register in soc.register_map().children(unroll=True)
        if isinstance(register, RegNode)
    }
    stretches: list[list[_Step]] = [[]]
    for kind, address, count in trace:
        if kind == "run" and address == mark:
            stretches.append([])
        if len(stretches) % 2:
            continue
        steps = stretches[-1]
        if kind in ("run", "cycles"):  # A block with no cycles of its own may still be a vector's.
            steps.append(_Step(count * (kind == "cycles"), places[address], False))
        elif kind == "stall":
            steps[-1] = steps[-1]._replace(cycles=steps[-1].cycles + count)
        else:
            steps.append(_Step(0, registers[address] if kind == "fabric" else _L2, True))
    return stretches[1::2]


def _places(elf: Path, addresses: Sequence[int]) -> dict[int, str]:
    """Of the functions that are inlined at an address, the innermost with a phase decides."""

    def place(frames: Iterable[Mapping[str, str]]) -> str:
        names = [
            _MARK if frame["FunctionName"] == _MARK else Path(frame["FileName"]).name
            for frame in frames
        ]
        return next((n for n in names if n in (*_PHASES_OF_SOURCES, _MARK)), names[0])

    command = ["llvm-symbolizer", "--output-style=JSON", f"--obj={elf}", *map(hex, addresses)]
    found = json.loads(tools.LLVM.run(*command))
    return {at: place(entry["Symbol"]) for at, entry in zip(addresses, found, strict=True)}


def _share_out(steps: Sequence[_Step]) -> Counter[Phase]:
    cycles: Counter[Phase] = Counter()
    since_status: Counter[Phase] = Counter()
    only_polled = in_handler = False
    previous = ""
    for step in steps:
        if step.place == _VECTORS != previous:  # It holds a handler's first and last instructions.
            in_handler = not in_handler
        previous = step.place
        if step.place != _MARK:
            since_status[_phase(step, in_handler)] += step.cycles
        if step.place == "STATUS":
            # From one look at the status to the next, with no other access, the CPU only waited.
            cycles.update({"core": since_status.total()} if only_polled else since_status)
            since_status.clear()
        if step.is_access:
            only_polled = step.place == "STATUS"
    return cycles + since_status


def _phase(step: _Step, in_handler: bool) -> Phase:
    if step.place in ("IRQ_ENABLE", _VECTORS):
        return "interrupt"
    if step.is_access:
        return "cache" if step.place == _L2 else "transfer"
    return _PHASES_OF_SOURCES.get(step.place, "interrupt" if in_handler else "driver")
