// Appends the message's last bits, the suffix and pad10*1 where the packet's bytes end.
#pragma once

#include "modes.h"

namespace keccak {

class Padder {
  public:
    Padder() = default;
    Padder(const Command &command, const Mode &mode)
        : ending_(command.tail | ap_uint<12>(mode.suffix) << command.tail_bits) {}

    bool is_done() const { return is_done_; }

    Lane pad(Lane lane, fast::Keep keep, bool ends_block) {
#pragma HLS INLINE
        const ap_uint<10> kept = (keep, kept_before_);
        Lane padded;
        for (int i = 0; i < 8; ++i) {
#pragma HLS UNROLL
            const ap_uint<8> byte = kept[i + 2]   ? ap_uint<8>(lane(8 * i + 7, 8 * i))
                                    : kept[i + 1] ? ap_uint<8>(ending_)
                                    : kept[i]     ? ap_uint<8>(ending_ >> 8)
                                                  : ap_uint<8>(0);
            padded(8 * i + 7, 8 * i) = byte;
        }
        kept_before_ = keep >> 6;
        // An ending that reaches its byte's top bit needs one more byte for the final 1.
        is_done_ = !(ending_ >> 7 != 0 ? keep[6] : keep[7]);
        return padded | Lane(ends_block && is_done_) << (LANE_BITS - 1);
    }

  private:
    ap_uint<12> ending_ = 0;
    ap_uint<2> kept_before_ = 3; // whether the two bytes before this lane were the message's
    bool is_done_ = false;
};

} // namespace keccak
