// Cuts a reply into blocks, and each block into beats.
#pragma once

#include "fast_stream.h"
#include "keccak.h"

namespace keccak {

// The clocks of a step that come after its rounds.
constexpr int SNAPSHOT_CLOCK = ROUNDS, LOAD_CLOCK = ROUNDS + 1;

class Reply {
  public:
    struct Beat {
        bool exists, is_header, is_last;
        fast::Keep bytes; // of the snapshot's lane
    };

    void begin(ap_uint<24> length, LaneIndex rate) {
#pragma HLS INLINE
        due_words_ = length / fast::WORD_BYTES;
        odd_bytes_ = length % fast::WORD_BYTES;
        rate_ = rate;
        is_due = true;
    }

    // A step sends one beat a clock, from its second on, and may end with the next block's
    // snapshot.
    Beat beat_at(LaneIndex clock) {
#pragma HLS INLINE
        const bool sends = is_sending && has_begun_, ends_block = unsent_bytes_ <= fast::WORD_BYTES;
        const ap_uint<24> due_bytes = (due_words_, odd_bytes_);
        const ap_uint<8> block_bytes = fast::WORD_BYTES * rate_;
        const bool ends_step = clock == LOAD_CLOCK;
        const Beat beat = cut(sends, unsent_bytes_, ends_reply_, ends_step && owes_header,
                              ends_step && owes_error);
        if (ends_step)
            owes_header = owes_error = false;
        if (clock == SNAPSHOT_CLOCK && is_due) {
            unsent_bytes_ = is_one_block_ ? ap_uint<8>(due_bytes) : block_bytes;
            due_words_ -= rate_;
            ends_reply_ = is_one_block_;
            is_due = !is_one_block_;
            is_sending = true;
            has_begun_ = false;
        } else if (sends) {
            unsent_bytes_ -= fast::WORD_BYTES;
            is_sending = !ends_block;
        }
        has_begun_ |= clock == 0;
        is_one_block_ = due_bytes <= block_bytes; // A clock ahead, so that nothing waits for it.
        return beat;
    }

    bool is_due = false;     // Some of it has yet to be squeezed.
    bool is_sending = false; // A block of it has been squeezed, and is not all sent.
    bool owes_header = false, owes_error = false; // Either is a beat of its own, at a step's end.

  private:
    static Beat cut(bool sends, ap_uint<8> unsent_bytes, bool ends_reply, bool is_header,
                    bool is_error) {
#pragma HLS INLINE off
#pragma HLS LATENCY min = 1
        const bool is_last = sends && ends_reply && unsent_bytes <= fast::WORD_BYTES;
        Beat beat = {sends || is_header || is_error, is_header, is_last || is_error, 0};
        for (int i = 0; i < fast::WORD_BYTES; ++i) {
#pragma HLS UNROLL
            beat.bytes[i] = sends && (i == 0 || i < unsent_bytes);
        }
        return beat;
    }

    ap_uint<21> due_words_ = 0;
    ap_uint<3> odd_bytes_ = 0;
    LaneIndex rate_ = 0;
    ap_uint<8> unsent_bytes_ = 0; // of the block in the snapshot
    bool is_one_block_ = false, ends_reply_ = false, has_begun_ = false;
};

} // namespace keccak
