// Cuts a reply into blocks, and each block into beats.
#pragma once

#include "fast_stream.h"
#include "keccak.h"

namespace keccak {

class Reply {
  public:
    struct Beat {
        fast::Keep keep; // 0 if there is none
        bool is_last;
    };

    void begin(ap_uint<24> length, LaneIndex rate) {
#pragma HLS INLINE
        due_bytes_ = length;
        block_bytes_ = 8 * rate;
        is_due = true;
    }

    // A step sends one beat a clock, from its second on, and may end with the next block's
    // snapshot.
    Beat beat_at(bool begins_step, bool takes_snapshot) {
#pragma HLS INLINE
        const bool sends = is_sending && has_begun_, ends_block = unsent_bytes_ <= fast::WORD_BYTES;
        const bool fits =
            due_bytes_ <= block_bytes_; // A clock ahead, so that nothing waits for it.
        const Beat beat = cut(sends, unsent_bytes_, ends_reply_);
        if (takes_snapshot && is_due) {
            unsent_bytes_ = is_one_block_ ? ap_uint<8>(due_bytes_) : block_bytes_;
            due_bytes_ -= block_bytes_;
            ends_reply_ = is_one_block_;
            is_due = !is_one_block_;
            is_sending = true;
            has_begun_ = false;
        } else if (sends) {
            unsent_bytes_ -= fast::WORD_BYTES;
            is_sending = !ends_block;
        }
        has_begun_ |= begins_step;
        is_one_block_ = fits;
        return beat;
    }

    bool is_due = false;     // Some of it has yet to be squeezed.
    bool is_sending = false; // A block of it has been squeezed, and is not all sent.

  private:
    static Beat cut(bool sends, ap_uint<8> unsent_bytes, bool ends_reply) {
#pragma HLS INLINE off
#pragma HLS LATENCY min = 1
        Beat beat = {0, ends_reply && unsent_bytes <= fast::WORD_BYTES};
        for (int i = 0; i < fast::WORD_BYTES; ++i) {
#pragma HLS UNROLL
            beat.keep[i] = sends && (i == 0 || i < unsent_bytes);
        }
        return beat;
    }

    ap_uint<24> due_bytes_ = 0;
    ap_uint<8> block_bytes_ = 0, unsent_bytes_ = 0;
    bool is_one_block_ = false, ends_reply_ = false, has_begun_ = false;
};

} // namespace keccak
