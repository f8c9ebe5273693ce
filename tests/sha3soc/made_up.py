"""Invented results for every core in the catalogue, from a formula that the tests can check."""

import random
from dataclasses import replace
from functools import cache

from sha3soc.common.catalogue import CORES
from sha3soc.measure import figures, gather, phases, study
from sha3soc.results import formats
from sha3soc.results.quoted import HANSER
from sha3soc.results.records import (
    HOSTS,
    SOFTWARE,
    USUAL_SIZES,
    WORKLOADS,
    Area,
    CoreFigures,
    Cycles,
    JavaRun,
    Memory,
    Operation,
    Origin,
    Results,
    SocFigures,
    Speed,
    Split,
    Study,
    Timing,
    VendorFigures,
)

ORIGIN = Origin("c0ffee1", "made-up 1.0")
MODEL = "made-up model"
CPU_HZ = 666_666_667
CALL_CYCLES = {"bare-metal": 2000, "freertos": 2600, "linux": 14000}
SEARCHED = [128 << n for n in range(10)]


def luts(core):
    draw = random.Random(core.top)
    return draw.randrange(620, 800) if core.profile == "compact" else draw.randrange(3500, 14000)


def cycles_per_block(algorithm, core):
    draw = random.Random(core.top)
    per_byte = 1.2 * 10 ** draw.random() if core.profile == "compact" else draw.uniform(0.2, 1.4)
    return round(per_byte * algorithm.block_bytes + 0.5)


def cpu_cycles(algorithm, engine, host, size):
    if engine == SOFTWARE:
        return round((size + 128) * random.Random(algorithm.family).uniform(14, 80))
    per_byte = cycles_per_block(algorithm, algorithm.core(engine)) / algorithm.block_bytes
    return round(CALL_CYCLES[host] + (size + 128) * per_byte * 20 / 3)


def timing(name, engine, size, cycles, host=HOSTS[0], **more):
    more = {"model": MODEL, "origin": ORIGIN, **more}
    return Timing(name, engine, host, size, "modelled", cycles, CPU_HZ, **more)


def java_timing(name, engine, ns):
    quartiles = 0.9 * ns, ns, 1.25 * ns
    return Timing(name, engine, "java", 1 << 20, "measured", quartiles_ns=quartiles)


def write(found, path):
    path.write_text(formats.as_text(found))
    return path


@cache
def results():
    return Results(
        cores=tuple(_core(*subject) for subject in figures.plan()),
        timings=tuple(
            timing(a.name, e, n, cpu_cycles(a, e, host, n), host, asked_for=n in USUAL_SIZES)
            for host in HOSTS
            for a in gather.hashes()
            for e in (SOFTWARE, *a.profiles)
            for n in sorted({*USUAL_SIZES, *SEARCHED})
        ),
        splits=tuple(
            _split(a, profile, size)
            for a in gather.hashes()
            for profile in a.profiles
            for size in phases.SIZES
        ),
        study=tuple(map(_study, gather.hashes())),
        java=(_java(),),
        operations=tuple(
            Operation(name, operation, engine, 6000 + hashing, hashing, *place, MODEL, ORIGIN)
            for name, operations in WORKLOADS.items()
            for operation in operations
            for engine, hashing in ((SOFTWARE, 18000), ("fast", 2000))
            for place in [(CPU_HZ, 10**8, "assumed")]
        ),
    )


def with_vivado():
    """For the fast Keccak core, and a SoC around it."""
    tops, vivado = ("keccak_fast",), ("vivado", "2024.1", "open", "xc7z020clg400-1")
    core = Area(2 * luts(CORES["keccak_fast"]), 450, 1, 0)
    return replace(
        results(),
        socs=(SocFigures(tops, Area(5000, 4000, 2, 0), ORIGIN, routed_mhz=100.0),),
        vendor=(
            VendorFigures(*vivado, "keccak_fast", tops, core, None),
            VendorFigures(*vivado, "soc", tops, Area(4500, 4000, 2, 0), 8.0),
        ),
    )


def _core(algorithm, core, device):
    fit, area = Cycles(2, cycles_per_block(algorithm, core), 30), Area(luts(core), 500, 1, 0)
    return CoreFigures(
        algorithm.name, core.profile, device, area, None, 3.5, fit, ORIGIN, routed_mhz=100.0
    )


def _split(algorithm, profile, size):
    parts = {"driver": 400, "cache": min(2 * size, 3000), "transfer": 1200, "interrupt": 0}
    wait = cpu_cycles(algorithm, profile, "bare-metal", size) - 1600
    return Split(algorithm.name, profile, size, {**parts, "core": wait}, MODEL, ORIGIN)


def _study(algorithm):
    costs = [cpu_cycles(algorithm, SOFTWARE, None, size) / size for size in USUAL_SIZES]
    speeds = tuple(Speed(cost, cost / 23, study.grade(cost / 14)) for cost in costs)
    return Study(algorithm.name, speeds, Memory(3000, 200, 608, 150), MODEL, ORIGIN)


def _java():
    """The reverse of Hanser's ranking."""
    timings = tuple(
        java_timing(f"{family}-{bits}", "jdk" if family == "sha2" else engine, ns)
        for bits, ranking in HANSER.items()
        for family, cycles in ranking.items()
        for engine, ns in (("bouncy-castle", 1.5e8 / cycles), ("sha3soc", 1e8 / cycles))
    )
    return JavaRun("a JVM", "a CPU", 9, timings, {"skein-256": 5000}, ORIGIN.commit)
