"""What `compare --workload` prints."""

from collections.abc import Sequence

from ..results.records import SHORT_MESSAGES, CoreFigures, Operation
from . import output
from .comparison import JSON_FORMAT
from .tables import workloads

_ROW = ("workload", "operation", "engine", "cpu_cycles", "hashing_cycles")


def show(found: Sequence[Operation], cores: Sequence[CoreFigures], *, as_json: bool) -> None:
    first = found[0]
    if as_json:
        names = (*_ROW, "fabric_clock") if first.fabric_clock == "overclocked" else _ROW
        rows = [{name: getattr(row, name) for name in names} for row in found]
        basis = {"basis": "modelled", "model": first.model}
        clock = {"fabric_mhz": first.fabric_mhz, "fabric_clock": first.fabric_clock}
        output.print_json({"format": JSON_FORMAT, "rows": rows, **basis, **clock})
        return
    oracle = "hashlib" if all(r.workload == SHORT_MESSAGES for r in found) else "a known answer"
    checked = f"Every output of both engines is confirmed by {oracle}."
    tables = workloads.schemes(found), workloads.short_messages(found, cores)
    output.show(
        *tables, f"{checked} Modelled on the virtual board, not measured, by the {first.model}."
    )
