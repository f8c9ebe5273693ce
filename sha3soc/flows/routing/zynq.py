"""Routes a netlist of `synth_xilinx` on an xc7z020, as it is, between registers."""

import json
import os
import re
import shutil
import subprocess
import threading
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import CheckError, Sha3socError, ToolError
from ...toolchain import builds, paths, process, tools
from .. import soc

CHIP = "xc7z020"
INSTANCE = "routed"  # What the harness calls the design.

_HARNESS = paths.ROOT / "soc" / "routing" / "harness.v.j2"
_PROGRAM = "nextpnr-himbaechel-xilinx"
_LEAST_VERSION = (0, 11)
# The placer may put a shift register and a RAM with different enables into one slice, which cannot
# be routed. That is no fault of the design's, so a later seed stands in.
_NEXT_TRY, _MOST_TRIES = 100, 5
_MOST_HOURS = 3  # For one seed. nextpnr itself gives up only after a thousand passes.
_CLOCKS = ("ap_clk", "aclk")
# The aim is the same for every design, so that a clock does not depend on the one that was asked.
_OPTIONS = (
    *("--device", f"{CHIP}clg400-1", "--freq", "200", "--timing-allow-fail"),
    *("--router", "router2", "--report", "report.json", "-o", "fasm=design.fasm"),
)
# The design is a black box while the harness is synthesised, so none of its cells can change.
_WRAP = """
read_json netlist.json
blackbox {top}
read_verilog harness.v
synth_xilinx -family xc7 -noiopad -noclkbuf -nosrl -top harness
delete ={top}
read_json netlist.json
hierarchy -top harness -purge_lib
flatten
delete t:$scopeinfo
write_json design.json
"""


class Router(NamedTuple):
    command: Sequence[str | Path]
    environment: dict[str, str]
    version: str


class Attempt(NamedTuple):
    """What came of one seed."""

    mhz: float
    critical_path: Sequence[dict[str, Any]]  # The segments, as in nextpnr's report.
    fasm: Path  # The routed design, as the features that it sets.


@cache
def router() -> Router:
    """The user's own if SHA3SOC_NEXTPNR names one, which must then find its chip database."""
    command: list[str | Path]
    if own := os.environ.get("SHA3SOC_NEXTPNR"):
        if not (found := shutil.which(own)):
            raise ToolError(f"SHA3SOC_NEXTPNR is {own}, which is not a program")
        command, environment = [Path(found).absolute()], {}
    else:
        root = tools.ROUTER.prefix() / "usr"
        database = root / "share" / "nextpnr" / "himbaechel" / "xilinx" / f"chipdb-{CHIP}.bin"
        command = [*tools.ROUTER.command(_PROGRAM), "--chipdb", database]
        environment = {"PYTHONHOME": str(root)}
    banner = process.run(*command, "--version", env=environment)
    version = re.search(r"Version (?:nextpnr-)?((\d+)\.(\d+)[^)]*)\)", banner)
    if not version or (int(version[2]), int(version[3])) < _LEAST_VERSION:
        least = ".".join(map(str, _LEAST_VERSION))
        raise ToolError(f"routing needs {_PROGRAM} {least} or later, and this is: {banner.strip()}")
    return Router(command, environment, f"nextpnr {version[1]}")


def wrap(netlist: Path, top: str) -> Path:
    """The design in its harness, as nextpnr reads it."""
    script = _WRAP.format(top=top)

    def make(folder: Path) -> None:
        design = json.loads(netlist.read_bytes())
        module = design["modules"][top]
        if any(cell["type"].startswith("DSP") for cell in module["cells"].values()):
            raise Sha3socError(
                f"{top} has DSP blocks, and nextpnr times no path through one, so its clock would "
                "be too high; build its multipliers with `BIND_OP impl=fabric`"
            )
        (folder / "harness.v").write_text(_harness(top, module["ports"]), encoding="utf-8")
        widen_single_ports(module["cells"].values())
        (folder / "netlist.json").write_text(json.dumps(design), encoding="utf-8")
        tools.YOSYS.run("yosys", "-q", "-p", script, cwd=folder)
        (folder / "netlist.json").unlink()

    inputs = [netlist, _HARNESS, script, tools.YOSYS]
    return builds.cached(f"harness-{top}", inputs, make, f"Wrapping {top}") / "design.json"


def route(design: Path, title: str, seeds: int) -> list[Attempt]:
    """With the seeds from 1 on, side by side."""
    router()  # Fetches it once, and not in each thread.
    given_up = threading.Event()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        try:
            return list(pool.map(partial(_attempt, design, title, given_up), range(1, seeds + 1)))
        finally:
            given_up.set()  # Or an interrupted run would wait for the other seeds.


def widen_single_ports(cells: Iterable[dict[str, Any]]) -> None:
    """nextpnr 0.11 crashes on these. A dual port with one address has the same paths."""
    for cell in cells:
        if cell["type"] in ("RAM32X1S", "RAM64X1S"):
            cell["type"] = cell["type"].replace("X1S", "X1D")
            for ports in (cell["connections"], cell["port_directions"]):
                ports["DPO"] = ports.pop("O")
                ports |= {f"DPR{name}": ports[name] for name in ports if name.startswith("A")}


def _harness(top: str, ports: dict[str, Any]) -> str:
    (clock,) = ports.keys() & _CLOCKS
    used, connections = {"inputs": 0, "results": 0}, {}
    for name, port in ports.items():
        if name != clock:
            wires = "inputs" if port["direction"] == "input" else "results"
            connections[name] = f"{wires}[{used[wires]} +: {len(port['bits'])}]"
            used[wires] += len(port["bits"])
    widths = {"input_bits": used["inputs"], "output_bits": used["results"]}
    return soc.render(_HARNESS, top=top, clock=clock, connections=connections, **widths)


def _failure(log: str, is_late: bool) -> str | None:
    error = re.search(r"^ERROR: (.*)", log, re.MULTILINE)
    if not error and not is_late:
        return None
    cause = error[1] if error else f"it is not done after {_MOST_HOURS} hours"
    wires = int((re.findall(r"overused=(\d+)", log) or [0])[-1])
    return f"{cause}, and {wires:,} wires are still wanted by several nets" if wires else cause


def _attempt(design: Path, title: str, given_up: threading.Event, seed: int) -> Attempt:
    command, environment, version = router()

    def make(folder: Path) -> None:
        log = folder / "nextpnr.log"
        with (
            log.open("wb") as output,
            subprocess.Popen(
                [*command, *_OPTIONS, "--seed", str(seed), "--json", design],
                cwd=folder,
                env={**os.environ, **environment},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            ) as nextpnr,
        ):
            deadline, is_late = time.monotonic() + 3600 * _MOST_HOURS, False
            while nextpnr.poll() is None:
                if given_up.wait(0.1) or (is_late := time.monotonic() > deadline):
                    nextpnr.kill()
        if cause := _failure(log.read_text(errors="replace"), is_late):
            if "WEMUX_OUT" in cause and seed < _MOST_TRIES * _NEXT_TRY:
                return
            raise CheckError(f"{title} does not route on the {CHIP}: {cause}; see {log}")
        if nextpnr.returncode:
            raise ToolError(f"nextpnr failed with status {nextpnr.returncode}; see {log}")

    inputs = [design, _OPTIONS, seed, version]
    folder = builds.cached("route", inputs, make, f"Routing {title} with seed {seed}")
    if not (folder / "report.json").exists():
        return _attempt(design, title, given_up, seed + _NEXT_TRY)
    report = json.loads((folder / "report.json").read_bytes())
    paths = [p["path"] for p in report["critical_paths"] if p["from"] == p["to"] != "<async>"]
    if len(paths) != 1:
        raise ToolError(f"nextpnr timed {len(paths)} clocks, not one; see {folder / 'nextpnr.log'}")
    (clock,) = report["fmax"].values()
    return Attempt(round(clock["achieved"], 2), paths[0], folder / "design.fasm")
