"""Places and routes a design around a PS7 cell, with one seed or several."""

import json
import os
import re
import shutil
import subprocess
import threading
import time
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import CheckError, ToolError
from ...toolchain import builds, paths
from . import harness, nextpnr, placement
from .survey import Survey

CHIP = nextpnr.CHIP

_SCRIPTS = paths.ROOT / "soc" / "routing" / "nextpnr"
# nextpnr's placer may put a shift register and a RAM with different enables into one slice, which
# cannot be routed. That is no fault of the design's, so a later seed stands in.
_NEXT_TRY, _MOST_TRIES = 100, 5
_MOST_HOURS = 3  # For one step. nextpnr itself gives up only after a thousand passes.
_DEVICE = ("--device", f"{CHIP}clg400-1")
# The aim is the same for every design, so that a clock does not depend on the one that was asked.
_OPTIONS = (
    *(*_DEVICE, "--freq", "200", "--timing-allow-fail"),
    *("--router", "router2", "--report", "report.json", "-o", "fasm=design.fasm"),
)
_SEARCH = {
    # Its guess of the way ahead is too low across the chip, where it would try every wire.
    "router2/estimateWeight": "2.0",
    # A wire to the PS7 passes a switch up to 11 rows from its pin, outside the usual bounds.
    "router2/bbMargin/y": "12",
}


class Attempt(NamedTuple):
    """What came of one seed."""

    mhz: float
    critical_path: Sequence[dict[str, Any]]  # The segments, as in nextpnr's report.
    fasm: Path  # The routed design, as the features that it sets.
    too_early: str  # A pin whose hold time is missed, if any. No slower clock mends that.


def route(design: Path, title: str, seeds: int, *, annealed: bool = True) -> list[Attempt]:
    """With the seeds from 1 on, side by side. If it is not `annealed`, nextpnr places it too."""
    routed = []
    with closing(attempts(design, title, range(1, seeds + 1), annealed=annealed)) as outcomes:
        for outcome in outcomes:
            if isinstance(outcome, CheckError):
                raise outcome
            routed.append(outcome)
    return routed


def attempts(
    design: Path, title: str, seeds: Iterable[int], *, annealed: bool = True
) -> Generator[Attempt | CheckError, None, None]:
    """In the seeds' order, with one under way on each CPU. Closing it ends those.

    A seed that does not route gives the error that says so.
    """

    def outcome(seed: int) -> Attempt | CheckError:
        try:
            return _result(attempt(seed))
        except CheckError as error:
            return error

    nextpnr.router()  # Fetches it once, and not in each thread.
    job = _Job(design, title)
    attempt = partial(job.annealed, job.surveyed()) if annealed else job.plain
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        try:
            yield from pool.map(outcome, seeds)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            job.given_up.set()  # Or an interrupted run would wait for the other seeds.


@dataclass(frozen=True)
class _Job:
    """Each step gives the folder that it has filled."""

    design: Path
    title: str
    given_up: threading.Event = field(default_factory=threading.Event)

    def plain(self, seed: int) -> Path:
        def make(folder: Path) -> None:
            try:
                self._nextpnr(folder, *_OPTIONS, "--seed", str(seed), "--json", self.design)
            except CheckError as error:
                if "WEMUX_OUT" not in str(error) or seed >= _MOST_TRIES * _NEXT_TRY:
                    raise

        inputs = [self.design, _OPTIONS, seed, nextpnr.router().version]
        folder = self._cached("route", inputs, make, f"Routing {self.title} with seed {seed}")
        return folder if (folder / "report.json").exists() else self.plain(seed + _NEXT_TRY)

    def surveyed(self) -> Path:
        def make(folder: Path) -> None:
            design = json.loads(self.design.read_bytes())
            design["modules"][harness.TOP]["settings"] = _SEARCH
            (folder / "design.json").write_text(json.dumps(design), encoding="utf-8")
            self._nextpnr(folder, *_DEVICE, "--json", "design.json", "--run", script)

        script = _SCRIPTS / "survey.py"
        inputs = [self.design, _SEARCH, script, nextpnr.router().version]
        return self._cached("survey", inputs, make, f"Packing {self.title}")

    def annealed(self, surveyed: Path, seed: int) -> Path:
        def place(folder: Path) -> None:
            problem = placement.Problem(Survey(surveyed / "survey.json"))
            (folder / "problem").write_text(problem.text())
            self._run(folder, [placement.annealer(), str(seed), "problem", "solution"], {})
            (folder / "placement.json").write_text(problem.placement(folder / "solution"))

        def finish(folder: Path) -> None:
            shutil.copy(placed / "placement.json", folder)
            design = ("--json", surveyed / "design.json")
            self._nextpnr(folder, *_OPTIONS, "--seed", str(seed), *design, "--run", script)

        script, subject = _SCRIPTS / "finish.py", f"{self.title} with seed {seed}"
        inputs = [surveyed.name, *placement.RECIPE, seed]
        placed = self._cached("placement", inputs, place, f"Placing {subject}")
        inputs = [surveyed.name, placed / "placement.json", _OPTIONS, script, seed]
        return self._cached("route", inputs, finish, f"Routing {subject}")

    def _cached(
        self, name: str, inputs: Iterable[object], make: Callable[[Path], None], title: str
    ) -> Path:
        return builds.cached(name, inputs, make, title, given_up=self.given_up)

    def _nextpnr(self, folder: Path, *arguments: str | Path) -> None:
        command, environment, _ = nextpnr.router()
        self._run(folder, [*command, *arguments], environment)

    def _run(self, folder: Path, command: Sequence[str | Path], env: Mapping[str, str]) -> None:
        log = folder / "log"
        with (
            log.open("wb") as output,
            subprocess.Popen(
                command,
                cwd=folder,
                env={**os.environ, **env},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            ) as program,
        ):
            deadline, is_late = time.monotonic() + 3600 * _MOST_HOURS, False
            try:
                while program.poll() is None and not self.given_up.wait(0.1) and not is_late:
                    is_late = time.monotonic() > deadline
            finally:
                program.kill()
        text = log.read_text(errors="replace")
        if cause := f"it is not done after {_MOST_HOURS} hours" if is_late else nextpnr.error(text):
            cause = nextpnr.with_congestion(cause, text)
            raise CheckError(f"{self.title} does not route on the {CHIP}: {cause}; see {log}")
        if program.returncode:
            raise ToolError(f"routing failed with status {program.returncode}; see {log}")


def _result(folder: Path) -> Attempt:
    report = json.loads((folder / "report.json").read_bytes())
    paths = [p["path"] for p in report["critical_paths"] if p["from"] == p["to"] != "<async>"]
    if len(paths) != 1:
        raise ToolError(f"nextpnr timed {len(paths)} clocks, not one; see {folder / 'log'}")
    (clock,) = report["fmax"].values()
    log = (folder / "log").read_text(errors="replace").rpartition("Running router2")[2]
    early = re.search(r"(?s)Hold/min time violation for.*? hold .*?Source (\S+)", log)
    fasm = folder / "design.fasm"
    return Attempt(round(clock["achieved"], 2), paths[0], fasm, early[1] if early else "")
