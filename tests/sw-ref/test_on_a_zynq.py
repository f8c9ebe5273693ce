"""What a board compiles for itself. Debian's cross compiler has the defaults of the board's own."""

import pytest

from sha3soc.flows import library
from sha3soc.flows.linux import toolchain
from sha3soc.toolchain import host_compiler, process

ZYNQ = "half thumb fastmult vfp edsp neon vfpv3 tls vfpd32"
TEGRA_2 = "half thumb fastmult vfp edsp vfpv3 vfpv3d16 tls"


@pytest.fixture
def become(tmp_path, monkeypatch):
    compiler, environment = toolchain.compiler()

    def become(features):
        for name, value in {**environment, "CC": compiler}.items():
            monkeypatch.setenv(name, value)
        (tmp_path / "cpuinfo").write_text(f"processor\t: 0\nFeatures\t: {features} \n")
        monkeypatch.setattr(host_compiler, "_CPU_INFO", tmp_path / "cpuinfo")
        monkeypatch.setattr("platform.machine", lambda: "armv7l")

    return become


@pytest.mark.parametrize(("features", "has_neon"), [(ZYNQ, True), (TEGRA_2, False)])
def test_neon_is_on_where_the_cpu_has_it(become, features, has_neon):
    become(features)
    macros = process.run(*host_compiler.command(), "-dM", "-E", "-xc", "/dev/null")
    assert ("__ARM_NEON " in macros) == has_neon


def test_the_library_has_the_neon_code(become, monkeypatch):
    become(ZYNQ)
    monkeypatch.setenv("CFLAGS", "-static-libgcc -nolibc")  # As for the wheel.
    built = library.build() / "lib" / f"lib{library.NAME}.so"
    objdump = toolchain.gcc("-print-prog-name=objdump").strip()
    code = process.run(objdump, "--disassemble", built)
    assert "vmov.i8\tq15, #0" in code  # The wipe.
    assert code.count("\tveor\t") > 1000
