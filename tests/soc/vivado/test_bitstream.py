"""`sha3soc bitstream` against a stand-in for Vivado, and what it reads from the reports."""

import json
import re
import shutil
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from sha3soc.errors import CheckError, Sha3socError, ToolError
from sha3soc.flows import board, fit, hwh
from sha3soc.flows.amd import suite
from sha3soc.results import store
from sha3soc.results.clock import Clock
from sha3soc.results.records import Area
from sha3soc.toolchain import paths, process

PLACE = board.DEFAULT_SETTINGS
FIRST_FABRIC_INTERRUPT = 61  # IRQ_F2P[0], by the Zynq-7000's manual.


class BlockDesign:
    """As the stand-in recorded it."""

    def __init__(self, calls):
        def bare(name):
            return name.partition(":")[2]

        self.cells, self.drivers, self.windows, self.settings = {}, {}, {}, {}
        for name, *words in calls:
            options = dict(zip(words[::2], words[1::2], strict=False))
            if name == "create_bd_cell":
                self.cells[words[-1]] = options["-vlnv"]
            elif name == "connect_bd_net":
                self.drivers[bare(words[1])] = bare(words[0])
            elif name == "assign_bd_address":
                self.windows[bare(words[-1])] = [int(options[o], 0) for o in ("-offset", "-range")]
            elif name == "set_properties":
                self.settings |= dict(re.findall(r"CONFIG\.(\w+) (\S+)", options["-dict"]))


def design(bench, *arguments):
    bench.build("bitstream", *arguments)
    return BlockDesign(bench.calls("vivado"))


@pytest.mark.usefixtures("unmeasured")
class TestWithRoom:
    def test_the_pynq_design_agrees_with_the_hwh_and_the_virtual_board(self, bench):
        built = design(bench, "--board", "PYNQ-Z2")
        handoff = ElementTree.fromstring(hwh.render(Clock()))
        windows = {}
        for window in handoff.iter("MEMRANGE"):
            cell, bus, block = map(window.get, ("INSTANCE", "SLAVEBUSINTERFACE", "ADDRESSBLOCK"))
            base, high = (int(window.get(name), 0) for name in ("BASEVALUE", "HIGHVALUE"))
            vlnv = handoff.find(f".//MODULE[@INSTANCE='{cell}']").get("VLNV")
            windows[vlnv, f"{bus}/{block}".lower()] = [base, high - base + 1]
        assert windows == {
            (built.cells[path.split("/")[0]], path.partition("/")[2].lower()): window
            for path, window in built.windows.items()
        }
        assert built.windows[f"{hwh.INSTANCE}/s_axil/reg0"][0] == PLACE.address

        def driver(cell, port):
            path = f".//MODULE[@{cell}]//PORT[@NAME='{port}']//CONNECTION"
            return "/".join(map(handoff.find(path).get, ("INSTANCE", "PORT")))

        assert built.drivers["ps7_0/IRQ_F2P"] == driver("MODTYPE='processing_system7'", "IRQ_F2P")
        assert built.drivers[f"{hwh.CONTROLLER}/intr"] == driver("MODTYPE='axi_intc'", "intr")

    @pytest.mark.skipif(sys.version_info >= (3, 13), reason="PYNQ 3 needs Python 3.12 or older")
    def test_pynq_takes_the_hwh_beside_the_bitstream(self, bench):
        """It would pass that over for an .xsa of the same name, and then fail to read the .bit."""
        from pynq.pl_server.embedded_device import BitfileHandler

        bench.build("bitstream", "--board", "pynq-z2")
        products = {"sha3soc.bit", "sha3soc.hwh", "platform.xsa", "utilization.rpt", "timing.rpt"}
        assert {path.name for path in bench.output.iterdir()} == products
        handler = BitfileHandler(bench.output / "sha3soc.bit")
        assert handler.get_hwh_data() is not None
        assert not handler.is_xsa()

    def test_the_linux_design_agrees_with_the_device_tree_and_the_virtual_board(self, bench):
        built = design(bench, "--board", "zedboard", "--driver", "linux")
        tree = (bench.output / "sha3soc.dtsi").read_text()
        address = int(re.search(r"reg = <(\w+)", tree)[1], 0)
        assert built.windows["sha3soc_0/s_axil/reg0"][0] == address == PLACE.address
        assert built.drivers["ps7_0/IRQ_F2P"] == "sha3soc_0/irq"
        assert built.settings["PCW_IRQ_F2P_MODE"] == "DIRECT"
        shared_interrupt = int(re.search(r"interrupts = <0 (\d+) 4>", tree)[1])
        assert FIRST_FABRIC_INTERRUPT == 32 + shared_interrupt == PLACE.interrupt
        assert built.drivers["sha3soc_0/aclk"] == "ps7_0/FCLK_CLK0"
        assert "<&clkc 15>" in tree
        assert (built.settings["ACP"], built.settings["PCW_USE_S_AXI_ACP"]) == ("1", "1")
        assert "dma-coherent" in tree

    def test_the_firmware_design_agrees_with_the_firmware(self, bench):
        built = design(bench, "--board", "zedboard")
        header = (paths.ROOT / "firmware/include/sha3soc.h").read_text()
        macros = dict(re.findall(r"#define SHA3SOC_(ADDRESS|INTERRUPT) (\w+)", header))
        assert built.windows["sha3soc_0/s_axil/reg0"][0] == int(macros["ADDRESS"], 0)
        assert built.drivers["ps7_0/IRQ_F2P"] == "sha3soc_0/irq"
        assert int(macros["INTERRUPT"]) == FIRST_FABRIC_INTERRUPT
        assert (built.settings["ACP"], built.settings["PCW_USE_S_AXI_ACP"]) == ("1", "1")
        assert b"sha3-256\0" in (bench.output / "benchmark.elf").read_bytes()

    def test_the_results_are_kept_by_tool_and_shown_beside_yosys_s(self, bench):
        wanted = ("--core", "sha3-256:compact,shake128", "--fabric-mhz", "100")
        shown = json.loads(bench.build("bitstream", *wanted, "--json"))
        assert [row["design"] for row in shown] == ["keccak_compact", "keccak_fast", "soc"]
        assert {r.design: (r.tool, r.area, r.period_ns) for r in store.LOCAL.read().vendor} == {
            "keccak_compact": ("vivado", Area(1000, 100, 5, 0), None),
            "keccak_fast": ("vivado", Area(2000, 200, 0, 0), None),
            "soc": ("vivado", Area(8000, 6000, 5, 0), 8.75),
        }
        core = ("-a", "sha3-256", "--profile", "compact")
        figures = json.loads(bench.run("synth", *core, "--json"))
        assert (figures["tool"], figures["vendor"]) == ("yosys", shown[:1])
        assert re.search(r"keccak_compact +1,000 .*vivado 2024.1", bench.run("synth", *core))

    @pytest.mark.parametrize(
        ("timing", "complaint"),
        [
            ("-0.001 0.020 10.000", "setup slack is -0.001 ns"),
            ("0.500 -0.030 10.000", "hold slack is -0.03 ns"),
            ("9.000 0.020 20.000", "constrained to 20.0 ns"),
        ],
    )
    def test_a_design_that_misses_timing_is_not_handed_out(
        self, bench, monkeypatch, timing, complaint
    ):
        monkeypatch.setenv("STAND_IN_TIMING", timing)
        with pytest.raises(CheckError, match=complaint):
            bench.build("bitstream")
        assert not bench.output.exists()

    def test_an_edited_product_is_kept_and_nothing_else_is_written(self, bench):
        bench.build("bitstream", "--driver", "linux")
        tree, bit = bench.output / "sha3soc.dtsi", bench.output / "sha3soc.bit"
        tree.write_text("mine")
        bit.unlink()
        with pytest.raises(Sha3socError, match=r"(?s)--force.*sha3soc\.dtsi"):
            bench.build("bitstream", "--driver", "linux")
        assert (tree.read_text(), bit.exists()) == ("mine", False)
        bench.build("bitstream", "--driver", "linux", "--force")
        assert ("dma-coherent" in tree.read_text(), bit.exists()) == (True, True)

        with pytest.raises(Sha3socError, match=r"PYNQ cannot load a \.bit beside .*sha3soc\.xsa"):
            bench.build("bitstream", "--driver", "pynq")
        assert (bench.output / "sha3soc.xsa").exists()

    def test_a_run_that_stops_early_is_tried_again(self, bench, monkeypatch):
        monkeypatch.setenv("STAND_IN_PROGRESS", "40%")
        with pytest.raises(ToolError, match="the run stopped early"):
            bench.build("bitstream")
        monkeypatch.delenv("STAND_IN_PROGRESS")
        assert "vivado 2024.1" in bench.build("bitstream").lower()

    def test_the_stand_in_refuses_mistakes(self, bench):
        bench.build("bitstream")
        for number, (right, wrong, complaint) in enumerate(
            [
                ("save_bd_design", "store_bd_design", "invalid command name"),
                ("-type ip", "-kind ip", "unknown option -kind"),
                ("axi_intc:4.1", "axi_intc:4.0", "4.0 is not one of"),
                ("PCW_IRQ_F2P_MODE", "PCW_IRQ_MODE", "no parameter PCW_IRQ_MODE"),
                ("sha3soc_0/irq", "sha3soc_0/interrupt", "no input or output sha3soc_0/interrupt"),
                (" peripherals/S00_ACLK", "", "S00_ACLK is left open"),
                ("[list [file normalize ip_repo]]", "[file normalize ip_repo]", "brace|no file"),
            ]
        ):
            copy = shutil.copytree(bench.project("vivado"), bench.folder / str(number))
            for script in copy.glob("*.tcl"):
                script.write_text(script.read_text().replace(right, wrong))
            with pytest.raises(ToolError, match=complaint):
                suite.VIVADO.run_script(copy, "bitstream.tcl", [])


def test_cores_that_do_not_fit_are_refused_before_vivado_starts(bench, monkeypatch):
    small = replace(fit.CHIPS["xc7z020"], room=Area(500, 106_400, 280, 220))
    monkeypatch.setitem(fit.CHIPS, "xc7z020", small)
    with pytest.raises(
        fit.NoRoomError, match=r"need (\d+) LUTs, and it has 500 \(keccak_compact \1"
    ):
        bench.build("bitstream", "--core", "sha3-256:compact")
    assert not suite.PROJECTS_DIR.exists()


@pytest.mark.parametrize(
    ("arguments", "variables", "complaint"),
    [
        (
            ["bitstream", "--tool", "vivado"],
            {},
            "vivado is not on the PATH.*2024.1.*settings64.sh.*set VIVADO",
        ),
        (["bitstream", "--compiler", "vitis"], {}, "vivado is not on the PATH"),
        (["bitstream", "--tool", "open", "--compiler", "vitis"], {}, "use --tool vivado"),
        (["bitstream", "--tool", "ise"], {}, "open.*vivado"),
        (["bitstream", "-o", "/dev/null/out"], {}, "/dev/null is not a folder"),
        (["vitis"], {}, "vitis_hls is not on the PATH.*set VITIS_HLS"),
        (["ip", "--compiler", "vitis"], {}, "vitis_hls is not on the PATH"),
        (["bitstream"], {"VIVADO": "/no/vivado"}, "VIVADO is /no/vivado, which is not a program"),
        (["bitstream", "--board", "zybo"], {}, "pynq-z2.*zedboard"),
        (["bitstream", "--core", "sha3-256:tiny"], {}, "fast or compact"),
        (["bitstream", "--core", "sha2-256"], {}, "has no fast core; these have one"),
        (["ip", "--address", "43c00000"], {}, "hex starts with 0x"),
        (["ip", "--address", "0x1000"], {}, "64 KiB boundary on a GP port"),
        (["ip", "--interrupt", "29"], {}, "61 to 68"),
        (["bootbin", "."], {}, "has no sha3soc.bit"),
    ],
)
def test_bad_input(sha3soc, tmp_path, arguments, variables, complaint):
    without_amd = {"PATH": str(tmp_path), "VIVADO": "", "VITIS_HLS": "", **variables}
    result = sha3soc(*arguments, env=without_amd, cwd=tmp_path)
    assert (result.returncode, result.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert re.search(complaint, result.stderr)


def test_make_passes_its_settings_on_as_text(tmp_path):
    (tmp_path / "sha3soc").write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    (tmp_path / "sha3soc").chmod(0o755)

    def make(*words):
        quiet = ("make", "-s", "--no-print-directory", "INSTALLED=", f"BIN={tmp_path}")
        return process.run(*quiet, *words, cwd=paths.ROOT, env={"MAKEFLAGS": ""}).splitlines()

    odd = """a b $HOME $(error no) [x] `exit` "'"""
    assert make(
        "bitstream", "BOARD=zedboard", "CORES=sha3-256 keccak-256:compact", f"OUT={odd}"
    ) == [*("bitstream", "--core=sha3-256 keccak-256:compact", f"-o={odd}", "--board=zedboard")]
    assert make("bitstream", "TOOL=open") == ["bitstream", "--tool=open"]
    assert make("bootbin")[:3] == ["bitstream", "--tool=vivado", "--driver=firmware"]
    assert make("bootbin", "TOOL=open")[:3] == ["bitstream", "--tool=open", "--driver=firmware"]
    assert make("ip", "COMPILER=vitis") == ["ip", "--compiler=vitis"]
    assert make("bootbin", "BOARD=zedboard", f"FSBL={odd}") == [
        *("bitstream", "--board=zedboard", "--driver=firmware", "-o=dist/zedboard-firmware"),
        *("bootbin", f"--fsbl={odd}", "--", "dist/zedboard-firmware"),
    ]
