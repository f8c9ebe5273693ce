"""Whole operations, and short messages: the fast core against the software."""

from collections.abc import Iterator, Sequence

from ...common.catalogue import ALGORITHMS, DEFAULT_ALGORITHM
from ...results.records import PAGE, SHORT_MESSAGES, SOFTWARE, WORKLOADS, CoreFigures, Operation
from ..table import Cells, Table, figure, on
from .speeds import fabric_cells

_PAGE_BYTES = 4096


def schemes(found: Sequence[Operation]) -> Table:
    rows = [
        {"Scheme": fast.workload, "Operation": fast.operation}
        | on("modelled", {**_whole(software, fast), **_hashing(software, fast)})
        for software, fast in _pairs(found)
        if fast.workload != SHORT_MESSAGES
    ]
    note = "Hashing is the time inside FIPS 202 calls, with the driver and its waiting."
    return _table("Post-quantum operations on bare metal", rows, found, note)


def speed_ups(found: Sequence[Operation]) -> Table:
    """One row a scheme, with the least and the most over its operations."""
    gains: dict[str, dict[str, list[float]]] = {}
    for row in schemes(found).rows:
        for column in ("Speed-up", "Hashing's speed-up"):
            gain = row[column]
            assert isinstance(gain, float)
            gains.setdefault(str(row["Scheme"]), {}).setdefault(column, []).append(gain)
    rows = [
        {"Scheme": name}
        | on("modelled", {c: f"{min(v):.1f} to {max(v):.1f}" for c, v in g.items()})
        for name, g in gains.items()
    ]
    return _table("", rows, found, "Each range is over the scheme's three operations.")


def short_messages(found: Sequence[Operation], cores: Sequence[CoreFigures]) -> Table:
    rows = [
        {"Hash": DEFAULT_ALGORITHM, "Messages": fast.operation}
        | on("modelled", {**_whole(sw, fast), "Of the core's rate, %": _share(fast, cores)})
        for sw, fast in _pairs(found)
        if fast.workload == SHORT_MESSAGES
    ]
    note = (
        "The data is dirty in the cache. Software takes the 200 in single calls. Each call follows "
        "one like it; a change of algorithm or of count costs the core one more register access."
    )
    return _table("Short messages on bare metal", rows, found, note)


def _pairs(found: Sequence[Operation]) -> Iterator[tuple[Operation, Operation]]:
    known = {(row.workload, row.operation, row.engine): row for row in found}
    for name, operations in WORKLOADS.items():
        for operation in operations:
            software, fast = (known.get((name, operation, e)) for e in (SOFTWARE, "fast"))
            if software and fast:
                yield software, fast


def _whole(software: Operation, fast: Operation) -> Cells:
    cycles = {"Cycles, sw": software.cpu_cycles, "Cycles, fast": fast.cpu_cycles}
    fabric = fabric_cells(fast) if fast.fabric_clock == "overclocked" else {}
    return {**fabric, **cycles, "Speed-up": software.cpu_cycles / fast.cpu_cycles}


def _hashing(software: Operation, fast: Operation) -> Cells:
    cycles = {"Hashing, sw": software.hashing_cycles, "Hashing, fast": fast.hashing_cycles}
    return {**cycles, "Hashing's speed-up": software.hashing_cycles / fast.hashing_cycles}


def _share(fast: Operation, cores: Sequence[CoreFigures]) -> float | None:
    algorithm = ALGORITHMS[DEFAULT_ALGORITHM]
    own = next((row for row in cores if row.core.top == algorithm.core("fast").top), None)
    if fast.operation != PAGE or not own:
        return None
    seconds = _PAGE_BYTES / algorithm.block_bytes * own.cycles.per_block / fast.fabric_hz
    return 100 * seconds * fast.cpu_hz / fast.cpu_cycles


def _table(title: str, rows: Sequence[Cells], found: Sequence[Operation], note: str) -> Table:
    clocks = sorted({figure(cell) for row in found for cell in fabric_cells(row).values() if cell})
    clock = f"The fabric's clock in MHz is {' or '.join(clocks)}."
    return Table(title, rows, sorted({row.origin for row in found}), f"{note} {clock}")
