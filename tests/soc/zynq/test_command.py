"""`sha3soc bitstream --tool open`. The long tests route a SoC, and the others the sampler."""

import json
import re
import sys
from argparse import ArgumentParser
from dataclasses import replace
from importlib import import_module
from itertools import chain
from pathlib import Path
from xml.etree import ElementTree

import libfdt
import pytest

from sha3soc.errors import CheckError, Sha3socError
from sha3soc.flows import board, clocks, fit, hwh
from sha3soc.flows.bitstream import frames, products, top
from sha3soc.flows.routing import zynq
from sha3soc.results.clock import Clock
from sha3soc.results.records import Area
from sha3soc.toolchain import process, tools

from ..vivado.test_boot_image import TO_FABRIC, boot_loader, partitions
from . import bench, circuit, configuration, test_top

# As much of Linux's zynq-7000.dtsi as an overlay refers to.
BASE_TREE = """/dts-v1/;
/ {
    #address-cells = <1>; #size-cells = <1>;
    fpga_full: fpga-full { compatible = "fpga-region"; ranges; };
    intc: intc { interrupt-controller; #interrupt-cells = <3>; #address-cells = <0>; };
    clkc: clkc { #clock-cells = <1>; };
};
"""


class Desk:
    """A computer without Vivado, on which each seed routes at the speed that a test chooses."""

    def __init__(self, folder, capsys):
        self.output, self._capsys = folder / "out put", capsys
        self.speeds, self.tried, self.standing = [150], 0, "routed"
        self.early_seeds = 0  # The first ones, which miss a hold time.

    def run(self, name, *arguments):
        command, parser = import_module(f"sha3soc.commands.{name}"), ArgumentParser()
        command.configure(parser)
        assert not command.run(parser.parse_args(list(map(str, arguments))))
        return self._capsys.readouterr()

    def build(self, *arguments):
        return self.run("bitstream", "--core", "keccak_compact", *arguments, "-o", self.output)

    def files(self):
        return {path.name: path.read_bytes() for path in self.output.glob("*")}


@pytest.fixture
def desk(sampler, tmp_path, monkeypatch, capsys):
    desk, (routed,) = Desk(tmp_path, capsys), zynq.route(sampler / "design.json", "the sampler", 1)

    def attempts(_design, _title, seeds, **_):
        for seed in seeds:
            desk.tried, pin = seed, "ram.DI" * (seed <= desk.early_seeds)
            mhz = desk.speeds[seed - 1]
            yield routed._replace(mhz=mhz, too_early=pin) if mhz else CheckError("no route")

    monkeypatch.setattr(zynq, "attempts", attempts)
    monkeypatch.setattr(top, "netlist", lambda *_, **__: fit.Fit({}, Area(9, 8, 1, 0), sampler))
    monkeypatch.setattr(clocks, "of_soc", lambda _: Clock(7, desk.standing))
    monkeypatch.setattr("sha3soc.flows.amd.suite.Program.find", lambda _: None)
    return desk


def hwh_mhz(folder):
    parameters = ElementTree.parse(folder / "sha3soc.hwh").iter("PARAMETER")
    first, second = (int(p.get("VALUE")) for p in parameters if "FCLK0_PERI" in p.get("NAME"))
    return round(1000 / first / second, 2)


def applied(folder, scratch):
    """The FPGA's region, once the overlay is on the base tree."""
    programs, env = tools.DTC.prefix() / "usr/bin", tools.DTC.environment()
    (scratch / "base.dts").write_text(BASE_TREE)
    process.run(programs / "dtc", "-@", "-o", "base.dtb", "base.dts", cwd=scratch, env=env)
    source, blob = folder / "sha3soc-overlay.dts", folder / "sha3soc-overlay.dtbo"
    assert process.run(programs / "dtc", "-@", "-o", "again", source, cwd=scratch, env=env) == ""
    assert (scratch / "again").read_bytes() == blob.read_bytes()
    process.run(programs / "fdtoverlay", "-i", "base.dtb", "-o", "all", blob, cwd=scratch, env=env)
    tree = libfdt.Fdt((scratch / "all").read_bytes())
    region = tree.path_offset("/fpga-full")
    assert (folder / tree.getprop(region, "firmware-name").as_str()).is_file()
    return lambda name: tree.getprop(tree.first_subnode(region), name)


@pytest.mark.skipif(sys.version_info >= (3, 13), reason="PYNQ 3 needs Python 3.12 or older")
def test_pynq_reads_the_files(desk, tmp_path):
    from pynq.devicetree import get_dtbo_path
    from pynq.metadata.runtime_metadata_parser import RuntimeMetadataParser
    from pynq.pl_server.embedded_device import BitfileHandler, parse_bit_header
    from pynqmetadata.frontends import Metadata

    printed = desk.build()
    assert "Vivado is not installed. Building with the open tools" in printed.err
    assert "has yet run on a board" in printed.err
    assert re.search(r"150 +142.86", printed.out)
    files, bit = desk.files(), desk.output / "sha3soc.bit"
    assert files.keys() == set(products.OF_OPEN_TOOLS)
    header = parse_bit_header(files["sha3soc.bit"])
    assert (header["design"], header["part"]) == ("sha3soc_142.86MHz", "7z020clg400")
    assert BitfileHandler(bit).get_bin_data() == files["sha3soc.bin"]
    assert not Path(get_dtbo_path(str(bit))).exists()

    parser = RuntimeMetadataParser(Metadata(input=bit.with_suffix(".hwh")))
    assert parser.clock_dict[0] == {"enable": 1, "divisor0": 7, "divisor1": 1}
    wiring = top.parameters(acp=False, has_controller=True)
    assert parser.ip_dict[hwh.INSTANCE]["phys_addr"] == wiring["SOC_ADDRESS"]
    assert parser.ip_dict[hwh.CONTROLLER]["phys_addr"] == wiring["CONTROLLER_ADDRESS"]
    assert parser.interrupt_controllers[hwh.CONTROLLER]["raw_irq"] == 61
    assert applied(desk.output, tmp_path)("assigned-clock-rates").as_uint32() == 142_857_143

    desk.build("--driver", "linux")
    parser = RuntimeMetadataParser(Metadata(input=bit.with_suffix(".hwh")))
    assert (hwh.INSTANCE in parser.ip_dict, hwh.CONTROLLER in parser.ip_dict) == (True, False)


def test_the_hwh_marks_the_processor_for_pynqmetadata_0_1():
    modules = ElementTree.fromstring(hwh.render(Clock(), line=1)).iter("MODULE")
    marks = {module.get("MODTYPE"): module.get("IS_PL") for module in modules}
    assert (marks.pop("processing_system7"), set(marks.values())) == ("FALSE", {None})


def test_another_clock_gives_another_bit_file_and_its_register_s_word(desk):
    assert "FPGA0_CLK_CTRL is 0x00100700" in desk.build().err
    before = desk.files()
    assert "FPGA0_CLK_CTRL is 0x00203200" in desk.build("--fabric-mhz", "10").err
    same = {name for name, content in desk.files().items() if content == before[name]}
    assert same == {"sha3soc.bin"}


def test_the_overlay_gives_linux_the_node_and_the_clock(desk, tmp_path):
    printed = desk.build("--tool", "OPEN", "--driver", "linux", "--fabric-mhz", "125", "--json")
    (row,) = json.loads(printed.out)
    assert (row["tool"], row["routed_mhz"], row["fabric_mhz"]) == ("nextpnr", 150, 125)
    node = applied(desk.output, tmp_path)
    assert node("compatible").as_str() == "sha3soc,sha3soc-1.0"
    assert node("reg").as_uint32_list()[0] == board.DEFAULT_SETTINGS.address
    assert node("interrupts").as_uint32_list() == [0, 61 - 32, 4]
    assert (node("assigned-clock-rates").as_uint32(), node("dma-coherent")) == (125_000_000, b"")
    assert "S_AXI_ACP" in (desk.output / "sha3soc.hwh").read_text()
    assert (hwh_mhz(desk.output), "sha3soc.dtsi" in desk.files()) == (125, True)


def test_bootbin_takes_it_with_a_boot_loader_of_the_user_s(desk, tmp_path):
    assert "keep it at 142.86 MHz or less" in " ".join(
        desk.build("--driver", "firmware").out.split()
    )
    with pytest.raises(Sha3socError, match="name your board's boot loader with --fsbl"):
        desk.run("bootbin", desk.output)
    desk.run("bootbin", desk.output, "--fsbl", boot_loader(tmp_path))
    _, fabric, *_ = partitions(desk.files()["BOOT.BIN"])
    assert (fabric[0], fabric[3].startswith(desk.files()["sha3soc.bin"])) == (TO_FABRIC, True)


@pytest.mark.parametrize(
    ("standing", "speeds", "asked", "tried", "mhz"),
    [
        ("routed", [142.86], [], 1, 142.86),
        ("routed", [110, 143, 200], [], 2, 142.86),
        ("routed", [140, None, 143], [], 3, 142.86),
        ("routed", [140, 100, 100, 100, 100, 143], [], 6, 142.86),
        ("assumed", [140, 143], [], 1, 125),
        ("assumed", [140, 141, 143], ["--fabric-mhz", "142.86"], 3, 142.86),
    ],
)
def test_the_clock_is_one_that_the_design_meets(desk, standing, speeds, asked, tried, mhz):
    desk.standing, desk.speeds = standing, speeds
    notes = desk.build(*asked).err
    assert (desk.tried, hwh_mhz(desk.output)) == (tried, mhz)
    assert ("So the clock is 125 MHz" in notes) == (mhz == 125)
    assert f"For {mhz} MHz, FPGA0_CLK_CTRL" in notes


@pytest.mark.parametrize(
    ("asked", "tried", "best"), [([], 6, 141), (["--fabric-mhz", "200"], 1, 139)]
)
def test_a_missed_clock_gives_no_bitstream(desk, asked, tried, best):
    desk.speeds = [139, 141, 140, 130, 120, 140]
    with pytest.raises(CheckError, match=f"routes at {best} MHz, and misses .*--fabric-mhz 125"):
        desk.build(*asked)
    assert (desk.tried, desk.output.exists()) == (tried, False)


def test_a_design_that_does_not_route_gets_no_second_seed(desk):
    desk.speeds = [None]
    with pytest.raises(CheckError, match="no route"):
        desk.build()
    assert (desk.tried, desk.output.exists()) == (1, False)


@pytest.mark.parametrize(("mhz", "is_hinted"), [(140, True), (100, False)])
def test_more_seeds_are_offered_only_if_they_would_be_tried(desk, mhz, is_hinted):
    desk.standing, desk.speeds = "assumed", [mhz]
    assert ("would try more seeds" in desk.build().err) == is_hinted


def test_a_seed_that_misses_a_hold_time_is_never_used(desk):
    desk.standing, desk.speeds, desk.early_seeds = "assumed", [200, 130, *[200] * 4], 6
    with pytest.raises(CheckError, match=r"misses a hold time .* at ram\.DI"):
        desk.build()
    assert not desk.output.exists()
    desk.early_seeds = 1
    desk.build()
    assert (desk.tried, hwh_mhz(desk.output)) == (2, 125)


@pytest.mark.parametrize("name", ["sha3soc-overlay.dts", "sha3soc.dtsi"])
def test_a_changed_file_is_refused_before_the_route(desk, name):
    desk.build("--driver", "linux")
    (desk.output / name).write_text("mine")
    before, desk.tried = desk.files(), 0
    with pytest.raises(Sha3socError, match=f"(?s)--force.*{name}"):
        desk.build("--driver", "linux", "--fabric-mhz", "50")
    assert (desk.files(), desk.tried) == (before, 0)
    desk.build("--driver", "linux", "--fabric-mhz", "50", "--force")
    assert hwh_mhz(desk.output) == 50


def test_a_file_that_we_never_wrote_is_refused_before_the_route(desk):
    desk.output.mkdir()
    (desk.output / "sha3soc.bit").write_text("from elsewhere")
    with pytest.raises(Sha3socError, match=r"(?s)--force.*sha3soc\.bit"):
        desk.build()
    assert (desk.files(), desk.tried) == ({"sha3soc.bit": b"from elsewhere"}, 0)


@pytest.mark.parametrize(("tool", "name"), [("open", "sha3soc.xsa"), ("vivado", "sha3soc.bin")])
def test_a_file_of_the_other_tool_s_is_refused_before_the_route(desk, tool, name):
    desk.output.mkdir()
    (desk.output / name).write_text("earlier")
    with pytest.raises(Sha3socError, match=f"has the other tool's {name}.*-o"):
        desk.build("--tool", tool, "--driver", "firmware", "--force")
    assert (desk.files(), desk.tried) == ({name: b"earlier"}, 0)


def test_an_interrupted_run_leaves_the_earlier_files(desk, monkeypatch):
    def interrupt(_descriptor):
        if next(drafts) == 3:
            raise KeyboardInterrupt

    desk.build()
    before, drafts = desk.files(), iter(range(10))
    monkeypatch.setattr("os.fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        desk.build("--fabric-mhz", "50")
    assert desk.files() == before


def test_cores_that_do_not_fit_are_refused(tmp_path, monkeypatch, capsys):
    small = replace(fit.CHIPS["xc7z020"], room=Area(500, 106_400, 280, 220))
    monkeypatch.setitem(fit.CHIPS, "xc7z020", small)
    with pytest.raises(fit.NoRoomError, match="LUTs, and it has 500"):
        Desk(tmp_path, capsys).build("--tool", "open")
    assert not list(tmp_path.iterdir())


def built(sha3soc, tmp_path, *options):
    """The command's row, and the features that its bits spell, which are those of its FASM."""
    result = sha3soc("bitstream", "--tool", "open", *options, "--json", "-o", tmp_path / "out")
    assert result.returncode == 0, result.stderr
    (row,) = json.loads(result.stdout)
    assert row["routed_mhz"] >= row["fabric_mhz"] == hwh_mhz(tmp_path / "out")

    bits = configuration.set_bits(tmp_path / "out/sha3soc.bit", row["part"], tmp_path)
    features = configuration.decode(bits)
    fasm = Path(re.search("its FASM is (.*)", result.stderr)[1]).read_text().splitlines()
    assert features == configuration.setting_a_bit(chain(fasm, frames.background()))
    return row, features


@pytest.mark.long
@pytest.mark.parametrize(
    ("options", "wiring"),
    [
        pytest.param(["--core", "sha3-256:compact"], test_top.PYNQ, id="compact"),
        pytest.param([], test_top.PYNQ, id="default"),
        pytest.param(["--driver", "firmware"], test_top.LINUX, id="firmware"),
    ],
)
def test_a_whole_soc_hashes_from_its_bits(sha3soc, simulate, tmp_path, options, wiring):
    row, features = built(sha3soc, tmp_path, *options)
    assert "--core" in options or row["fabric_mhz"] == clocks.of_soc(clocks.DEFAULT_CORES).mhz
    pins = bench.source(tmp_path, "harness", **wiring)
    design = bench.verilog(tmp_path, "bits.sv", circuit.verilog(features))
    simulate(bench.BENCH, [pins, design], tests=test_top)


@pytest.mark.long
def test_cores_with_block_rams_and_filled_rams_get_every_feature(sha3soc, tmp_path):
    cores = ("--core", "blake-256:compact", "luffa-256:compact")
    row, features = built(sha3soc, tmp_path, *cores, "--board", "zedboard", "--driver", "linux")
    assert row["area"]["brams"] == sum(bool(re.search(r"RAMB18_Y..IN_USE", f)) for f in features)
    assert row["area"]["brams"]


@pytest.mark.long
def test_a_run_from_nothing_gives_the_same_bits(sha3soc, tmp_path):
    for name, env in {"usual": {}, "fresh": {"SHA3SOC_BUILD": str(tmp_path / "build")}}.items():
        wanted = ("--tool", "open", "--core", "sha3-256:compact", "-o", tmp_path / name)
        assert sha3soc("bitstream", *wanted, env=env).returncode == 0
    usual, fresh = ((tmp_path / name / "sha3soc.bin").read_bytes() for name in ("usual", "fresh"))
    assert usual == fresh
