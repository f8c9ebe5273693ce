"""Times the Java provider beside its peers: with JMH on this computer, or on the virtual board."""

import random
import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .. import swref
from ..common.catalogue import ALGORITHMS, Algorithm
from ..errors import CheckError, Sha3socError
from ..flows import java, java_board, model
from ..results.records import USUAL_SIZES, Basis, BoardJavaRun, JavaRun, Timing
from ..toolchain import progress, revision, tools
from . import provenance

SAMPLES, BOARD_SAMPLES = 15, 5
BOARD_SIZES = USUAL_SIZES[:-1]  # Those of Knutsen and Martinsen.
MOST_BOARD_BYTES = 1 << 16
PROVIDED = tuple(
    a for a in ALGORITHMS.values() if a.version.startswith("Round") and "-r2" not in a.name
)
KNOWN = (*PROVIDED, *(ALGORITHMS[n] for n in ("sha2-256", "sha2-512", "sha3-256", "sha3-512")))
ON_BOARD = tuple(a for a in KNOWN if a.digest_bits == 256)


def bench(
    algorithms: Sequence[Algorithm], sizes: Sequence[int], samples: int | None, *, on_board: bool
) -> JavaRun:
    """Without a choice of algorithms or sizes it times the usual ones, and keeps that."""
    if unknown := [algorithm.name for algorithm in algorithms if algorithm not in KNOWN]:
        names = ", ".join(algorithm.name for algorithm in KNOWN)
        raise Sha3socError(f"the Java benchmark has no {unknown[0]}; it has {names}")
    if on_board and max(sizes, default=0) > MOST_BOARD_BYTES:
        raise Sha3socError(f"on the board, a message may have up to {MOST_BOARD_BYTES} bytes")
    is_kept = not (algorithms or sizes)
    if is_kept:
        provenance.current()  # A store that will be refused is refused before the long run.
    found = (
        run_on_board(algorithms or ON_BOARD, sizes or BOARD_SIZES, samples or BOARD_SAMPLES)
        if on_board
        else run(algorithms or KNOWN, sizes or USUAL_SIZES, samples or SAMPLES)
    )
    if is_kept:
        provenance.keep([found])
        progress.note("Kept for `sha3soc report`")
    return found


def run(
    algorithms: Sequence[Algorithm] = KNOWN,
    sizes: Sequence[int] = USUAL_SIZES,
    samples: int = SAMPLES,
) -> JavaRun:
    build = java.build()
    names = {java.standard_name(algorithm): algorithm.name for algorithm in algorithms}
    with tempfile.TemporaryDirectory() as scratch, progress.step("Timing the hashes with JMH"):
        record = Path(scratch, "samples")
        tools.JAVA.run(
            "java",
            f"-Djava.io.tmpdir={scratch}",
            *("-cp", build.test_class_path, "sha3soc.jca.benchmark.Main"),
            *(str(record), str(samples), ",".join(map(str, sizes)), *names),
        )
        jvm, *lines = record.read_text().splitlines()
    timings = tuple(
        _timing(names[name], engine, int(size), times, "measured")
        for name, engine, size, *times in map(str.split, lines)
    )
    return JavaRun(jvm, _cpu(), samples, timings, _class_bytes(algorithms), revision.current())


def run_on_board(
    algorithms: Sequence[Algorithm] = ON_BOARD,
    sizes: Sequence[int] = BOARD_SIZES,
    samples: int = BOARD_SAMPLES,
) -> BoardJavaRun:
    """Each digest comes from the code that was timed, and is checked against our C."""
    names = {java.standard_name(algorithm): algorithm.name for algorithm in algorithms}
    data = random.Random(0).randbytes(max(sizes))
    jvm, *lines = java_board.console(list(names), sizes, samples, data)
    timings = []
    for name, engine, size, digest, *times in map(str.split, lines):
        if digest != swref.new(names[name], data[: int(size)]).hexdigest():
            raise CheckError(f"{engine} gave a wrong {names[name]} of {size} bytes on the board")
        timings.append(_timing(names[name], engine, int(size), times, "modelled"))
    cpu = f"a Cortex-A9 at {model.CPU_MHZ:.0f} MHz"
    common = jvm, cpu, samples, tuple(timings), _class_bytes(algorithms), revision.current()
    return BoardJavaRun(*common, model=model.NAME, cpu_hz=round(model.CPU_MHZ * 1e6))


def _timing(algorithm: str, engine: str, size: int, times: Sequence[str], basis: Basis) -> Timing:
    lower, median, upper = statistics.quantiles(map(float, times), method="inclusive")
    quartiles = round(lower, 1), round(median, 1), round(upper, 1)
    return Timing(algorithm, engine, "java", size, basis, quartiles_ns=quartiles)


def _class_bytes(algorithms: Sequence[Algorithm]) -> dict[str, int]:
    build = java.build()
    return {a.name: build.class_bytes(a) for a in algorithms if a in PROVIDED}


def _cpu() -> str:
    fields = (line.partition(":") for line in Path("/proc/cpuinfo").read_text().splitlines())
    return next((name.strip() for key, _, name in fields if key.strip() == "model name"), "x86-64")
