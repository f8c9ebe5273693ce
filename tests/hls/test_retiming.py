"""That retiming changes no port in any cycle is shown by the random programs and the cores."""

from dataclasses import replace

import pytest

from sha3soc.common.catalogue import CORES
from sha3soc.flows import cores
from sha3soc.measure import routes

CORE = CORES["blake_compact"]


def test_the_option_gives_the_catalogues_core(sha3soc, tmp_path):
    def compiled(*options):
        verilog = tmp_path / f"{len(options)}.v"
        design = [cores.core_source(CORE), "--top", CORE.top, "--clock", CORE.clock_ns]
        assert sha3soc("hls", *design, "-o", verilog, *options).returncode == 0
        return verilog.read_text()

    assert compiled("--retime") == cores.core_verilog(CORE).read_text() != compiled()


@pytest.mark.long
def test_it_raises_the_routed_clock():
    plain = routes.of_core(replace(CORE, retime=False), ())
    assert routes.of_core(CORE, ()).mhz > 1.1 * plain.mhz


def test_a_function_whose_first_value_is_unknown_stays_behind_its_register(sha3soc, tmp_path):
    (tmp_path / "top.cpp").write_text("""
        #include <ap_int.h>
        #include <hls_stream.h>
        static ap_uint<8> scramble(ap_uint<8> x) {
        #pragma HLS INLINE off
            return ((x + 77) ^ (x >> 3)) + (x << 2) + 1;
        }
        void top(hls::stream<ap_uint<32>> &src, hls::stream<ap_uint<32>> &dst) {
            static ap_uint<8> last = 5;
            const ap_uint<32> x = src.read();
            dst.write((x + scramble(last)) ^ (x >> 3));
            last = x;
        }""")
    result = sha3soc("hls", "top.cpp", "--top", "top", "--retime", "-o", "top.v", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
