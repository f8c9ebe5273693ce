"""What `study`, `calibrate`, `java bench` and `firmware --profile-cycles` print."""

from collections import Counter
from collections.abc import Sequence

from ..common.catalogue import ALGORITHMS
from ..results.records import STUDY_LENGTHS, BoardJavaRun, JavaRun, Routine, Study
from . import output
from .table import Table, on
from .tables import model, software, verdicts


def show_study(rows: Sequence[Study], *, as_json: bool) -> None:
    def as_data(row: Study) -> dict[str, object]:
        speeds = [{"bytes": n, **vars(s)} for n, s in zip(STUDY_LENGTHS, row.speeds, strict=True)]
        head = {"algorithm": row.algorithm, "basis": "modelled", "model": row.model}
        return {**head, "speeds": speeds, **vars(row.memory), "area": row.memory.area}

    if as_json:
        output.print_json({"format": 1, "rows": list(map(as_data, rows))})
    else:
        by_size = sorted(rows, key=lambda row: ALGORITHMS[row.algorithm].digest_bits)
        speeds = software.study(by_size, graded=True)
        output.show(speeds, software.memory(rows), verdicts.basis_text(rows[0].model))


def show_java(run: JavaRun, *, as_json: bool) -> None:
    if as_json:
        rows = [
            {"algorithm": t.algorithm, "implementation": t.engine, "bytes": t.bytes}
            | {"quartiles_ns": t.quartiles_ns, "mb_per_s": round(t.mb_per_s, 3), "basis": t.basis}
            for t in run.timings
        ]
        names = ["commit", "jvm", "cpu", "samples", "class_bytes"]
        names += ["model", "cpu_hz"] if isinstance(run, BoardJavaRun) else []
        output.print_json({"format": 1, **{n: getattr(run, n) for n in names}, "rows": rows})
    else:
        sizes = sorted({timing.bytes for timing in run.timings})
        tables = [software.java_peers(run, size) for size in sizes]
        if isinstance(run, BoardJavaRun) and (ranking := software.java_board_ranking(run)).rows:
            tables.append(ranking)
        output.show(*tables)


def show_calibration(routines: Sequence[Routine], *, as_json: bool) -> None:
    if as_json:
        names = ("name", "hash", "unit", "cycles", "published", "source", "held_out", "model")
        rows = [{n: getattr(r, n) for n in names} | {"basis": "modelled"} for r in routines]
        output.print_json({"format": 1, "rows": rows})
    else:
        output.show(model.calibration(routines), model.errors(routines), model.peers(routines))


def show_profile(cycles: Counter[tuple[str, str]]) -> None:
    total = cycles.total()
    shown = [(names, count) for names, count in cycles.most_common() if count >= total / 1000]
    shown += [(("(others)", ""), total - sum(count for _, count in shown)), (("(all)", ""), total)]
    rows = [
        {"function": function, "inlined in": "" if outer == function else outer}
        | on("modelled", {"cycles": count, "%": 100 * count / total})
        for (function, outer), count in shown
    ]
    print("\n" + Table("", rows, note="Start-up is counted, and time asleep is not.").text())
