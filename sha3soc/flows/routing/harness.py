"""Puts a netlist of `synth_xilinx`, as it is, between registers."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ...errors import Sha3socError
from ...toolchain import builds, paths, tools
from .. import soc

TOP = "harness"
INSTANCE = "routed"  # What the harness calls the design.

_HARNESS = paths.ROOT / "soc" / "routing" / "harness.v.j2"
_CLOCKS = ("ap_clk", "aclk")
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
