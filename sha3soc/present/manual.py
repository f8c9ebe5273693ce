"""Renders every figure of the README and the docs from results.json.

A page marks a place with `<!-- results: NAME -->` and `<!-- end -->`. Run as a module, it rewrites
the pages and the README's plot; with `--measure`, it first measures what is out of date.
"""

import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean

from ..common.catalogue import ALGORITHMS, CANDIDATES, DEFAULT_ALGORITHM
from ..errors import Sha3socError
from ..flows.model import COSTS, SHAPE
from ..measure import gather
from ..results import formats, store
from ..results.records import USUAL_SIZES, Results
from ..results.runs import runs
from ..toolchain import files, paths
from .plots import area, drawing
from .table import Table, figure, wrap
from .tables import cores, evp, model, software, speeds, verdicts, workloads

PLOT = paths.ROOT / "docs" / "area.svg"

_PLACE = re.compile(r"(<!-- results: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


def pages() -> list[Path]:
    return [paths.ROOT / "README.md", *sorted(paths.ROOT.glob("docs/*.md"))]


def fill(page: str, places: Mapping[str, str]) -> str:
    """Replaces what lies between each pair of marks, and nothing else."""
    for match in _PLACE.finditer(page):
        if match[2] not in places or "<!-- results:" in match[0][1:]:
            raise Sha3socError(f"the place {match[2]!r} is unknown, or its end is not marked")
    return _PLACE.sub(lambda m: f"{m[1]}{places[m[2]]}\n{m[3]}", page)


def render(found: Results) -> dict[str, str]:
    """The Markdown for each place, by its name."""
    return {name: wrap(x) if isinstance(x, str) else x.markdown() for name, x in _places(found)}


def _places(found: Results) -> Iterator[tuple[str, Table | str]]:
    yield from cores.beside_the_paper(found.cores).items()
    yield "socs", cores.socs(found.socs)
    yield "clocks", cores.clocks(found)

    yield "costs", model.assumptions(COSTS)
    yield "pipeline-shape", model.assumptions(SHAPE)
    yield "calibration", replace(model.calibration(found.routines, with_sources=True), title="")
    yield "calibration-errors", model.errors(found.routines)
    yield "openssl", replace(model.peers(found.routines), title="")

    hosts = runs(found.timings)
    bare = hosts[0]
    every = verdicts.contenders(bare, found, USUAL_SIZES[-1])
    default = [each for each in every if each.timing.algorithm == DEFAULT_ALGORITHM]
    candidates = [each for each in every if each.timing.algorithm in CANDIDATES]
    yield "headline", verdicts.against_software(bare, default, "")
    yield "candidates", verdicts.against_software(bare, candidates, "")
    yield "verdict", verdicts.sentence(candidates)
    own = [timing for timing in bare.timings if timing.algorithm == DEFAULT_ALGORITHM]
    yield "by-length", speeds.by_length(bare, own)
    yield "by-host", speeds.by_host(hosts, DEFAULT_ALGORITHM, (64, USUAL_SIZES[-1]))
    squeezes = ((run.first.host, speeds.squeezes(run, run.timings)) for run in hosts)
    yield from ((f"squeezing-{host}", table) for host, table in squeezes if table.rows)
    yield "split", speeds.splits("", [s for s in found.splits if s.algorithm == DEFAULT_ALGORITHM])

    for provided in runs(found.openssl):
        yield "provider", evp.by_length(provided)
        yield "provider-verdict", evp.sentence(provided, bare)

    yield "schemes", workloads.schemes(found.operations)
    yield "schemes-in-brief", workloads.speed_ups(found.operations)
    yield "short-messages", workloads.short_messages(found.operations, found.cores)

    by_size = sorted(found.study, key=lambda row: ALGORITHMS[row.algorithm].digest_bits)
    yield "study", software.study(by_size, graded=True)
    yield "software-peers", software.peers(found.study, found.routines)
    yield "memory", software.memory(found.study)

    compact = (r for r in found.cores if r.algorithm in CANDIDATES and r.device == "xc7")
    gains = [g["Speed-up, long"] for row in compact if (g := cores.gains_over_paper(row))]
    cycles = f"take {figure(geometric_mean(gains))} times the cycles of ours"
    basis = "(geometric mean; ours simulated, theirs quoted)"
    yield "paper", f"The {len(gains)} cores that Kaps et al. wrote by hand {cycles} {basis}."
    for run in found.java:
        yield "java-peers", software.java_peers(run)
        yield "java-lengths", software.java_by_length(run)
        yield from zip(("java-256", "java-512"), software.java_rankings(run), strict=True)
        mean = figure(geometric_mean(software.java_gains(run).values()))
        peers = "the faster of Bouncy Castle and Saphir (measured; geometric mean at 1 MiB)"
        yield "java", f"On x86-64, the Java provider is {mean} times as fast as {peers}."
    for on_board in found.java_on_board:
        names = ("java-board-ranking", "java-board-peers")
        yield from zip(names, software.java_board(on_board), strict=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["--measure"]:
        gather.publish()
    published = formats.read(store.PUBLISHED)
    rendered = render(published)
    for path in pages():
        files.write_whole(path, fill(path.read_text(encoding="utf-8"), rendered))
    files.write_whole(PLOT, drawing.picture(area.plot(published, drawing.WIDE), ".svg").decode())
