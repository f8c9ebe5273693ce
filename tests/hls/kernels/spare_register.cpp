// An output with a register for TREADY, which several states write, also in cycles that follow on.
#include <hls_stream.h>
#include <stdint.h>

void spare_register(hls::stream<uint32_t> &src, hls::stream<uint32_t> &dst) {
#pragma HLS INTERFACE axis port = dst register_mode = both
    const uint32_t word = src.read();
    dst.write(word);
    for (uint32_t i = 0; i < word % 8; ++i)
        dst.write(word + i * i);
}
