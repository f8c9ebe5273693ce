"""What the tools say about the SoC's sources, and what is generated from them."""

import json
from dataclasses import replace

import pytest
from peakrdl_markdown import MarkdownExporter

from sha3soc.errors import Sha3socError
from sha3soc.flows import cells, soc, synthesis
from sha3soc.toolchain import builds, paths, process, tools

from . import loopback, packets, registers

WIDE, NARROW = loopback.CORES


@pytest.mark.parametrize("cores", [[WIDE], [NARROW], [NARROW, WIDE] * 16], ids=["w", "n", "32"])
def test_verilator_has_no_warning(cores):
    lint = ("verilator", "--lint-only", "-Wall", "--top-module", soc.TOP, soc.LINT_WAIVERS)
    assert "Warning" not in tools.VERILATOR.run(*lint, *loopback.rtl(cores))


def test_yosys_synthesises_it_in_the_usual_area():
    device = synthesis.DEVICES["xc7"]
    rtl = loopback.rtl()
    script = f"""
        read_slang --top {soc.TOP} {" ".join(source.name for source in rtl)}
        {device.command}
        check -assert
        tee -o cells.json stat -json
    """

    def make(folder):
        for source in rtl:
            (folder / source.name).symlink_to(source)
        tools.YOSYS.run("yosys", "-q", "-p", script, cwd=folder)

    folder = builds.cached("synth-soc", [*rtl, script, tools.YOSYS], make, "Synthesising the SoC")
    counts = json.loads((folder / "cells.json").read_text())["design"]["num_cells_by_type"]
    area = cells.area(counts, device.costs)
    assert (area.luts, area.ffs) == pytest.approx((3630, 2080), rel=0.05)
    assert (area.brams, area.dsps) == (0, 0)


def test_the_register_page_is_current(tmp_path):
    fresh = tmp_path / "registers.md"
    MarkdownExporter().export(soc.register_map(), str(fresh))
    page = (paths.ROOT / "docs/registers.md").read_text()
    remedy = "run: peakrdl markdown soc/registers/sha3soc.rdl -o docs/registers.md"
    assert page.partition("-->")[2] == fresh.read_text().partition("-->")[2], remedy


def test_the_header_is_freestanding_c_with_the_right_offsets(tmp_path):
    names = ("STATUS", "DMA_LENGTH", "PUSH[4]", "PUSH_LAST[0]", "DIRECTORY.SERVICE[95]")
    source = tmp_path / "offsets.c"
    check = '_Static_assert(__builtin_offsetof(sha3soc_t, {}) == {}, "");'
    source.write_text("\n".join(check.format(name, registers.offset(name)) for name in names))
    freestanding = ("--target=armv7a-none-eabi", "-ffreestanding", "-fsyntax-only")
    process.run(
        tools.LLVM.program("clang"), *freestanding, "-include", soc.register_header(), source
    )


@pytest.mark.parametrize(
    ("cores", "cause"),
    [
        ([], "at least one core"),
        ([replace(WIDE, top=f"core{n}") for n in range(33)], "33 SLOT entries"),
        (packets.CORES * 9, "SERVICE entries"),
    ],
)
def test_a_set_of_cores_that_cannot_be_built_is_refused(cores, cause):
    with pytest.raises(Sha3socError, match=cause):
        soc.slots_source(cores)
