"""Runs a test module's cocotb tests in Verilator."""

from importlib.metadata import version
from pathlib import Path

import pytest
from cocotb_tools import config
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

from sha3soc.flows import soc, verilator
from sha3soc.toolchain import builds, paths, process, tools

HERE = Path(__file__).parent


def vpi_object():
    def make(folder):
        include = tools.VERILATOR.prefix() / "share/verilator/include"
        flags = ("-std=c++17", "-O1", "-fPIC", "-I", include / "vltstd")
        process.run(tools.CXX, *flags, "-c", include / "verilated_vpi.cpp", cwd=folder)

    folder = builds.cached("verilated-vpi", verilator.RECIPE, make, "Compiling Verilator's VPI")
    return folder / "verilated_vpi.o"


def build_simulator(top, rtl):
    """Links as the product does, since Verilator's makefiles refuse paths with spaces."""
    sources = [soc.LINT_WAIVERS, HERE / "public.vlt", *rtl]

    def make(folder):
        main = config.share_dir / "lib/verilator/verilator.cpp"
        options = ["--vpi", "--prefix", "Vtop", "--timescale", "1ns/1ns"]
        model = verilator.shared_library(folder, top, [*sources, main], options, ["-O0"])
        cocotb = [f"-L{config.libs_dir}", f"-Wl,-rpath,{config.libs_dir}", "-lcocotbvpi_verilator"]
        process.run(
            tools.CXX, "-Wl,--no-as-needed", model, vpi_object(), *cocotb, "-o", folder / top
        )

    inputs = [Path(__file__), top, *sources, version("cocotb"), *verilator.RECIPE]
    return builds.cached(f"cocotb-{top}", inputs, make, f"Verilating {top}")


@pytest.fixture
def simulate(request, tmp_path, monkeypatch):
    """`simulate(top, rtl)`; by default the SoC's own modules, under the caller's `tests`."""
    monkeypatch.syspath_prepend(paths.ROOT)

    def run(top, rtl=None, tests=request.module):
        results = get_runner("verilator").test(
            test_module=tests.__name__,
            hdl_toplevel=top,
            hdl_toplevel_lang="verilog",
            build_dir=build_simulator(top, rtl or soc.glue_sources()),
            test_dir=tmp_path,
            seed=1,
            extra_env={"COCOTB_LOG_LEVEL": "WARNING", "PYTHONWARNINGS": "ignore:Use `"},
        )
        ran, failed = get_results(results)
        assert ran
        assert not failed

    return run
