"""A stand-in for the PS7 cell, whose pins are the ports of a bench for cocotb."""

import json
import re

from sha3soc.toolchain import builds, tools

BENCH = "sha3soc_bench"

_PORTS = ("MAXIGP0", "SAXIHP0", "SAXIACP", "FCLK", "IRQF2P", "DDRARB", "EMIOGPIOI")
_LINT_OFF = "".join(
    f"/* verilator lint_off {rule} */\n"
    for rule in ("WIDTH", "PINMISSING", "UNOPTFLAT", "INITIALDLY", "COMBDLY", "MULTIDRIVEN")
)


def cell_library(name):
    return tools.YOSYS.prefix() / "share/yosys/xilinx" / name


def pins():
    """The direction and width of each, from Yosys's declaration of the cell."""
    (cell,) = re.findall(r"(?s)module PS7\b.*?endmodule", cell_library("cells_xtra.v").read_text())
    declared = re.findall(r"(input|output) (?:\[(\d+):0\] )?(\w+);", cell)
    return {
        name: (way, int(top or 0) + 1) for way, top, name in declared if name.startswith(_PORTS)
    }


def source(folder, top, *, acp=False, has_controller=False, parameters=None):
    """`top` has no port. GP0 becomes `gp_*`, and the DMA's port `m_axi_*`."""
    prefixes = {"MAXIGP0": "gp_", "SAXIACP" if acp else "SAXIHP0": "m_axi_"}
    names = {"FCLKCLK": "aclk", "FCLKRESETN": "aresetn", "IRQF2P": "irq"}
    ports, cell_ports, wires = ["output acp, has_controller, strays"], [], []
    for pin, (way, width) in pins().items():
        cell_ports.append(f"{way} [{width - 1}:0] {pin}")
        name = names.get(pin) or (pin[:7] in prefixes and prefixes[pin[:7]] + pin[7:].lower())
        if name:
            width = 3 if pin.endswith("SIZE") else 1 if pin.startswith("FCLK") else width
            bits = f"[{width - 1}:0] " * (width > 1)
            ports.append(f"{'input' if way == 'output' else 'output'} {bits}{name}")
            ends = (pin, f"{BENCH}.{name}")
            wires.append("assign {} = {};".format(*(ends if way == "output" else ends[::-1])))
    other = "SAXIHP0" if acp else "SAXIACP"
    settings = ", ".join(f".{name}({value})" for name, value in (parameters or {}).items())
    path = folder / "bench.sv"
    path.write_text(f"""{_LINT_OFF}
        module {BENCH} ({", ".join(ports)});
          assign {{acp, has_controller}} = 2'b{acp:d}{has_controller:d};
          {top} #({settings}) fabric ();
        endmodule
        module PS7 ({", ".join(cell_ports)});
          {" ".join(wires)}
          assign {BENCH}.strays = |{{{other}ARVALID, {other}AWVALID, {other}WVALID, DDRARB}};
        endmodule
        module BUFG (input I, output O);
          assign O = I;
        endmodule
        `verilator_config
        lint_off -rule PINMISSING -file "*/sha3soc_zynq.sv"
        `verilog
    """)
    return path


def verilog(folder, name, text):
    """Generated Verilog, whose style is of no interest."""
    (folder / name).write_text(_LINT_OFF + text)
    return folder / name


def flattened(design):
    """The text of a netlist for nextpnr, with Yosys's own models in place of its cells."""
    script = """
        read_verilog +/xilinx/cells_sim.v; read_verilog -lib +/xilinx/cells_xtra.v
        read_json design.json; blackbox BUFG; hierarchy -top harness
        proc; flatten -wb; opt_expr; opt_clean -purge; write_verilog -noattr flat.v
    """

    def make(folder):
        module = json.loads(design.read_bytes())["modules"]["harness"]
        module["netnames"] = {}
        (folder / "design.json").write_text(json.dumps({"modules": {"harness": module}}))
        tools.YOSYS.run("yosys", "-q", "-p", script, cwd=folder)

    folder = builds.cached("flat", [design, script, tools.YOSYS], make, "Flattening the netlist")
    return (folder / "flat.v").read_text()
