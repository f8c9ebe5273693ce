// The step mappings of Keccak-f[1600] (FIPS 202, section 3.2), on whole lanes or on a few slices.
#pragma once

#include <ap_int.h>
#include <stdint.h>

namespace keccak {

constexpr int ROUNDS = 24;
constexpr int LANES = 25;
constexpr int LANE_BITS = 64;

using Lane = ap_uint<LANE_BITS>;
using LaneIndex = ap_uint<5>;

constexpr int at(int x, int y) {
    return x % 5 + 5 * (y % 5);
}

// Where pi moves a lane.
constexpr int pi(int lane) {
    return at(lane / 5, 2 * (lane % 5) + 3 * (lane / 5));
}

struct Constants {
    int rho[LANES];
    uint64_t iota[ROUNDS];
};

constexpr Constants make_constants() {
    Constants constants{};
    for (int t = 0, lane = at(1, 0); t < LANES - 1; ++t, lane = pi(lane))
        constants.rho[lane] = (t + 1) * (t + 2) / 2 % LANE_BITS;
    uint8_t lfsr = 1;
    for (int round = 0; round < ROUNDS; ++round)
        for (int j = 0; j < 7; ++j) {
            constants.iota[round] |= uint64_t(lfsr & 1) << ((1 << j) - 1);
            lfsr = uint8_t(lfsr << 1 ^ (lfsr & 0x80 ? 0x71 : 0));
        }
    return constants;
}

constexpr Constants CONSTANTS = make_constants();

template <int W> void column_parities(const ap_uint<W> a[LANES], ap_uint<W> parity[5]) {
#pragma HLS INLINE
    for (int x = 0; x < 5; ++x) {
#pragma HLS UNROLL
        parity[x] = a[at(x, 0)] ^ a[at(x, 1)] ^ a[at(x, 2)] ^ a[at(x, 3)] ^ a[at(x, 4)];
    }
}

// `before` holds the parities of the slices before these; only the last of them counts.
template <int W>
void theta(ap_uint<W> a[LANES], const ap_uint<W> parity[5], const ap_uint<W> before[5]) {
#pragma HLS INLINE
    for (int lane = 0; lane < LANES; ++lane) {
#pragma HLS UNROLL
        const int left = (lane + 4) % 5, right = (lane + 1) % 5;
        const ap_uint<W> rotated = parity[right] << 1 | before[right] >> (W - 1);
        // Both orders give the same value. For each width, this one maps to the fewer LUTs.
        const ap_uint<W> half_way = a[lane] ^ parity[left];
        a[lane] = W == LANE_BITS ? half_way ^ rotated : a[lane] ^ (parity[left] ^ rotated);
    }
}

template <int W>
void pi_chi_iota(const ap_uint<W> a[LANES], ap_uint<W> iota, ap_uint<W> next[LANES]) {
#pragma HLS INLINE
    ap_uint<W> b[LANES];
#pragma HLS ARRAY_PARTITION variable = b complete
    for (int lane = 0; lane < LANES; ++lane) {
#pragma HLS UNROLL
        b[pi(lane)] = a[lane];
    }
    for (int lane = 0; lane < LANES; ++lane) {
#pragma HLS UNROLL
        const int x = lane % 5, y = lane / 5;
        next[lane] = b[lane] ^ (~b[at(x + 1, y)] & b[at(x + 2, y)]);
    }
    next[0] ^= iota;
}

} // namespace keccak
