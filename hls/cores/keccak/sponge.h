// The fast core's three wide registers, and what one clock can do to them.
#pragma once

#include "modes.h"
#include "register_array.h"

namespace keccak {

// The start of a hash's output, which a chain puts into its next message.
struct Link {
    Lane lanes[LINK_LANES];
};

// The next block. Shifting it costs no logic.
class Queue {
  public:
    // A block enters so that its first lane arrives for the last round. A whole state takes longer.
    void shift(Lane lane, bool is_whole_state) {
#pragma HLS INLINE
#pragma HLS ARRAY_PARTITION variable = lanes complete
        shift_in(lanes, is_whole_state ? lane : Lane(0));
        if (!is_whole_state)
            lanes[ROUNDS - 2] = lane;
    }

    // Makes the block a chain's next message: its value is `output`, and its counter is one higher.
    void link(const Link &output) {
#pragma HLS INLINE
        for (int lane = 0; lane < LINK_LANES; ++lane) {
#pragma HLS UNROLL
            lanes[LINK_LANE + lane] = output.lanes[lane];
        }
        lanes[COUNTER_LANE](63, 56) = lanes[COUNTER_LANE](63, 56) + 1;
    }

    Lane lanes[LANES] = {};
};

class State {
  public:
    // With an `iota` of 0, a round leaves a state of zeros as it is. So this also loads one.
    void advance(Lane iota, const Queue &queue, bool absorbs) {
#pragma HLS INLINE
#pragma HLS ARRAY_PARTITION variable = lanes complete
        Lane parity[5];
#pragma HLS ARRAY_PARTITION variable = parity complete
        column_parities(lanes, parity);
        theta(lanes, parity, parity);
        for (int lane = 0; lane < LANES; ++lane) {
#pragma HLS UNROLL
            const int by = CONSTANTS.rho[lane];
            lanes[lane] = lanes[lane] << by | lanes[lane] >> (LANE_BITS - by) % LANE_BITS;
        }
        pi_chi_iota(lanes, iota, lanes);
        for (int lane = 0; lane < LANES; ++lane) {
#pragma HLS UNROLL
            lanes[lane] ^= absorbs ? queue.lanes[lane] : Lane(0);
        }
    }

    Link link() const { return {{lanes[0], lanes[1]}}; }

    Lane lanes[LANES] = {};
};

// A copy of the state, which is sent while the state moves on.
class Snapshot {
  public:
    void take(const State &state) {
#pragma HLS INLINE
#pragma HLS ARRAY_PARTITION variable = lanes_ complete
        for (int lane = 0; lane < LANES; ++lane) {
#pragma HLS UNROLL
            lanes_[lane] = state.lanes[lane];
        }
    }

    // Choosing a lane takes two clocks. The first takes one of each group, which is a LUT a bit.
    void choose(LaneIndex lane) {
#pragma HLS INLINE
#pragma HLS ARRAY_PARTITION variable = shortlist_ complete
        for (int group = 0; group < GROUPS - 1; ++group) {
#pragma HLS UNROLL
            shortlist_[group] = lanes_[GROUP_LANES * group + lane % GROUP_LANES];
        }
        shortlist_[GROUPS - 1] = lanes_[LANES - 1];
        group_ = lane / GROUP_LANES;
    }

    Lane chosen() const { return shortlist_[group_]; }

  private:
    static constexpr int GROUP_LANES = 4, GROUPS = (LANES + GROUP_LANES - 1) / GROUP_LANES;

    Lane lanes_[LANES] = {}, shortlist_[GROUPS] = {};
    ap_uint<3> group_ = 0;
};

} // namespace keccak
