"""The results arranged as the report's sections, for the page and for the CSV alike."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...results.records import SOFTWARE, Results, Split
from ...results.runs import Run, order, runs
from ..table import Table, length_text
from ..tables import cores, software, speeds, verdicts, workloads
from ..tables.verdicts import Contender


class Contest(NamedTuple):
    software_mb_per_s: float
    cores: Sequence[Contender]  # The fastest first.


class Answer:
    """The top of the report: which engine wins each hash at one length."""

    def __init__(self, run: Run, size: int, results: Results) -> None:
        self.run, self.size = run, size
        self.entrants = verdicts.contenders(run, results, size)
        title = f"The winners at {length_text(size)} on {run.title}"
        self.table = verdicts.against_software(run, self.entrants, title)
        ranked = sorted(self.entrants, key=lambda each: -each.gain.value)
        self.contests = {
            name: Contest(
                run.by_size(name, SOFTWARE)[size].mb_per_s,
                [each for each in ranked if each.timing.algorithm == name],
            )
            for name in (each.timing.algorithm for each in ranked)
        }


class Contents:
    def __init__(self, results: Results) -> None:
        self.results, self.runs = results, runs(results.timings)
        self.answers = [
            Answer(run, size, results)
            for run in self.runs
            for size in sorted({timing.bytes for timing in run.contests})
        ]
        self.splits: dict[str, list[Split]] = {}
        for row in sorted(results.splits, key=lambda r: (order(r.algorithm), r.profile, r.bytes)):
            self.splits.setdefault(row.algorithm, []).append(row)
        self.tables = {name: [t for t in group if t.rows] for name, group in self._sections()}

    @property
    def every_table(self) -> Iterator[Table]:
        yield from (each.table for each in self.answers)
        yield from (table for group in self.tables.values() for table in group)

    def _sections(self) -> Iterator[tuple[str, Iterable[Table]]]:
        """By the name of their place in the page."""
        found, every = self.results, self.runs
        short = workloads.short_messages(found.operations, found.cores)
        yield "workloads", [workloads.schemes(found.operations), short]
        yield "break_evens", [speeds.break_evens(every)]
        yield "squeezes", (speeds.squeezes(run, run.timings) for run in every)
        hashed = ((run, [t for t in run.timings if not t.out_bytes]) for run in every)
        yield "timings", (speeds.by_length(*each) for each in hashed)
        yield "splits", (speeds.splits(*each) for each in self.splits.items())
        whole = cores.socs(found.socs), cores.clocks(found)
        yield "cores", [*cores.beside_the_paper(found.cores).values(), *whole]
        yield "study", [software.study(found.study), software.memory(found.study)]
        yield "java_rankings", (t for run in found.java for t in software.java_rankings(run))
        yield "java_peers", map(software.java_peers, found.java)
        lengths = ((r.timings, "Java at each length", software.java_origin(r)) for r in found.java)
        yield "java_lengths", (software.sampled(*each, by_output=False) for each in lengths)
        yield "java_on_board", (t for run in found.java_on_board for t in software.java_board(run))
        yield "boards", (speeds.board_against_model(run, every) for run in every if run.first.log)
        yield "vendor", cores.vendor_against_yosys(found)
