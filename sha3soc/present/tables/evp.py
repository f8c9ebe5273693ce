"""`EVP_Digest` with the OpenSSL provider, against OpenSSL's own code and against bare metal."""

from ...results.records import SOFTWARE
from ...results.runs import Run
from ..table import Cells, Table, figure, length_text, on
from . import speeds

_ENGINE = "fast"


def by_length(run: Run) -> Table:
    def line(size: int, name: str) -> Cells:
        own, provided = (run.by_size(name, engine)[size] for engine in (SOFTWARE, _ENGINE))
        cycles = {"OpenSSL, cycles": own.cycles, "Provider, cycles": provided.cycles}
        rate = {"Provider, MB/s": provided.mb_per_s}
        gain = speeds.gain_cells(run.speed_up(provided))
        return {"Length": length_text(size)} | on(run.basis, {**cycles, **rate, **gain})

    return speeds.timed(run, "", (line(t.bytes, t.algorithm) for t in run.contests))


def sentence(run: Run, bare_metal: Run) -> str:
    longest = run.contests[-1]
    bare = bare_metal.by_size(longest.algorithm, _ENGINE)[longest.bytes]
    (clock,) = speeds.fabric_cells(longest).values()
    return (
        f"Against OpenSSL's own code, the provider "
        f"{speeds.verdict_text(run, longest.algorithm, _ENGINE)}. At {length_text(longest.bytes)} "
        f"it reaches {longest.mb_per_s / bare.mb_per_s:.0%} of the {figure(bare.mb_per_s)} MB/s "
        f"of bare metal. Both are {run.basis}, and the fabric's clock in MHz is {figure(clock)}."
    )
