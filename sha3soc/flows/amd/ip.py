"""The SoC as an IP for Vivado's catalogue. Packaging it takes none of AMD's tools."""

import json
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...common.catalogue import Core
from ...results.clock import Clock
from ...results.records import Compiler
from ...toolchain import builds, outputs, progress, tools
from .. import board, clocks, firmware, hwh, soc
from .. import cores as core_flow
from ..linux import layer
from . import suite, vitis

_TEMPLATES = suite.SCRIPTS_DIR / "ip"
# PeakRDL gives some members of one struct by `assign` and others by `<=`, which Verilator refuses.
_WAIVER = b"// verilator lint_off BLKANDNBLK\n"
_DIALOG = "sha3soc_v1_0.tcl"


@dataclass(frozen=True)
class _Port:
    name: str
    direction: str
    width: int


@dataclass(frozen=True)
class _Bus:
    name: str
    library: str
    kind: str
    role: str
    signals: Mapping[str, str]  # The ports, by their names in the bus's definition.
    parameters: Mapping[str, str]


def write(
    folder: Path, cores: Sequence[Core], compiler: Compiler, place: board.Settings, *, force: bool
) -> list[str]:
    """The IP, and a device-tree fragment and the firmware for that place. Gives Vitis's misses."""
    part, clock = suite.BOARDS["pynq-z2"].part, place.clock or clocks.of_soc(cores)
    repository, misses = package(cores, compiler, part, clock, acp=place.acp)
    contents = {"ip_repo": repository, "software": firmware.standalone_sources(place)}
    tree = layer.device_tree(place)
    outputs.write_folder(folder, {**contents, layer.DEVICE_TREE: tree}, force=force)
    progress.note(f"Add {folder / 'ip_repo'} to your project's IP repositories")
    return misses


def package(
    cores: Sequence[Core], compiler: Compiler, part: str, clock: Clock, *, acp: bool
) -> tuple[Path, list[str]]:
    """A folder for `ip_repo_paths`, and the pipelines that Vitis missed on that `part`."""
    *glue, top = soc.glue_sources()
    sources = [*glue, soc.slots_source(cores)]
    built = [vitis.build(core, part, clock) for core in cores if compiler == "vitis"]
    sources += [path for b in built for path in b.verilog] or map(core_flow.core_verilog, cores)
    sources.append(top)

    def make(folder: Path) -> None:
        root = folder / "ip_repo" / soc.TOP
        for subfolder, paths in (("hdl", sources), ("xgui", [_TEMPLATES / _DIALOG])):
            (root / subfolder).mkdir(parents=True)
            for path in paths:
                shutil.copy(path, root / subfolder)
        registers = root / "hdl" / "sha3soc_regs.sv"
        registers.write_bytes(_WAIVER + registers.read_bytes())
        ports = _ports(top)
        description = soc.render(
            _TEMPLATES / "component.xml.j2",
            identity=hwh.VLNV.split(":"),
            top=soc.TOP,
            cores=cores,
            ports=ports,
            buses=_buses(ports),
            files=sources,
            dialog=_DIALOG,
            acp=acp,
        )
        (root / "component.xml").write_text(description, encoding="utf-8")

    inputs = [Path(__file__), _TEMPLATES, *sources, acp]
    repository = builds.cached("ip", inputs, make, "Packaging the SoC") / "ip_repo"
    return repository, [miss for core in built for miss in core.misses]


def _ports(top: Path) -> list[_Port]:
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(top, Path(scratch, "top.v"))
        script = "read_verilog -lib top.v; write_json top.json"
        tools.YOSYS.run("yosys", "-q", "-p", script, cwd=Path(scratch))
        ports = json.loads(Path(scratch, "top.json").read_text())["modules"][soc.TOP]["ports"]
    return [
        _Port(name, port["direction"].removesuffix("put"), len(port["bits"]))
        for name, port in ports.items()
    ]


def _buses(ports: Sequence[_Port]) -> list[_Bus]:
    def axi(name: str, role: str, protocol: str) -> _Bus:
        own = (port.name for port in ports if port.name.startswith(f"{name}_"))
        signals = {port.removeprefix(f"{name}_").upper(): port for port in own}
        parameters = {"PROTOCOL": protocol, "READ_WRITE_MODE": "READ_WRITE"}
        return _Bus(name, "interface", "aximm", role, signals, parameters)

    def signal(port: str, kind: str, role: str, logical: str, **parameters: str) -> _Bus:
        return _Bus(port, "signal", kind, role, {logical: port}, parameters)

    clocked = {"ASSOCIATED_BUSIF": "s_axil:m_axi", "ASSOCIATED_RESET": "aresetn"}
    return [
        axi("s_axil", "slave", "AXI4LITE"),
        axi("m_axi", "master", "AXI3"),
        signal("aclk", "clock", "slave", "CLK", **clocked),
        signal("aresetn", "reset", "slave", "RST", POLARITY="ACTIVE_LOW"),
        signal("irq", "interrupt", "master", "INTERRUPT", SENSITIVITY="LEVEL_HIGH"),
    ]
