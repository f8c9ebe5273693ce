"""Runs firmware/programs/workloads.c: whole operations, in software and on the fast core."""

import hashlib
from collections.abc import Iterator, Sequence

from ..common.catalogue import ALGORITHMS, DEFAULT_ALGORITHM
from ..errors import CheckError
from ..flows import board, clocks, firmware, model, post_quantum
from ..results import store
from ..results.clock import Clock
from ..results.records import SHORT_MESSAGES, SOFTWARE, WORKLOADS, Operation
from ..toolchain import progress
from . import provenance

# SHA3-256 of all the keys, ciphertexts, secrets and signatures that a run makes. The tests derive
# each from an independent implementation.
KNOWN_OUTPUTS = {
    "ml-kem-768": "5c07c799b260b74122a3c09968354919be1749423ed1a41b914b7ce3ae4f6caa",
    "ml-dsa-65": "ace9cd25c3554e6feaf019595a45ac8acb2e69e8a40df1da63bc42abae85a16e",
    "slh-dsa-shake-128f": "30573b54d33ae2e83328365f4c1a79172f1f107e793443c2b48c8c70b3297fc8",
}

_TIME_LIMIT = 1800.0  # For one workload; a core that hangs is timed out by the firmware.
_DEFINES = {
    SOFTWARE: ["WORKLOAD_ENGINE=SHA3SOC_ENGINE_SOFTWARE", *post_quantum.ONE_AT_A_TIME],
    "fast": ["WORKLOAD_ENGINE=SHA3SOC_ENGINE_FAST"],
}


def run(
    names: Sequence[str], asked: Clock | None = None, into: store.Store = store.LOCAL
) -> list[Operation]:
    """By workload, operation and engine. The store is for the clock as it comes."""
    clock = clocks.of_soc(ALGORITHMS[DEFAULT_ALGORITHM].cores, asked)
    by_engine = [list(_on_engine(engine, names, clock)) for engine in _DEFINES]
    found = [row for pair in zip(*by_engine, strict=True) for row in pair]
    if not asked:
        provenance.keep(found, into)
    return found


def round_input(number: int, size: int) -> bytes:
    """What the firmware takes its seeds and messages from in that round."""
    return bytes((i + 97 * number) % 251 for i in range(size))


def _on_engine(engine: str, names: Sequence[str], clock: Clock) -> Iterator[Operation]:
    elf = post_quantum.build([firmware.PROGRAMS_DIR / "workloads.c"], _DEFINES[engine])
    cores = () if engine == SOFTWARE else ALGORITHMS[DEFAULT_ALGORITHM].cores
    settings = board.Settings(acp=True, clock=clock)
    with board.boot(elf, cores, time_limit=_TIME_LIMIT, settings=settings) as running:
        console = firmware.console(running)

        def fields(kind: str) -> list[str]:
            return next(words for line in console if (words := line.split())[:1] == [kind])[1:]

        for name in names:
            cpu_hz = int(*fields("ready"))
            running.send(b"%d" % list(WORKLOADS).index(name))
            with progress.step(f"Timing {name} on {engine}"):
                times = [list(map(int, fields("cycles"))) for _ in WORKLOADS[name]]
            if fields("outputs") != [_expected(name)]:
                raise CheckError(f"{name} on {engine}: the outputs differ from the known answer")
            place = cpu_hz, clock.hz, clock.standing, model.NAME
            for operation, (cycles, hashing) in zip(WORKLOADS[name], times, strict=True):
                yield Operation(name, operation, engine, cycles, hashing, *place)
        model.report_unknown(sum(cost.unknown for cost in running.profile()))


def _expected(name: str) -> str:
    if name != SHORT_MESSAGES:
        return KNOWN_OUTPUTS[name]
    digests = (
        hashlib.sha3_256(data[at : at + size]).digest()
        for number in range(3)
        for count, size in ((1, 64), (200, 64), (1, 4096))
        for data in [round_input(number, count * size)]
        for at in range(0, len(data), size)
    )
    return hashlib.sha3_256(b"".join(digests)).hexdigest()
