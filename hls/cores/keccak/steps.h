// The fast core works in steps, and each does three things at once. It permutes the state; it pads
// and queues the next block, one lane a clock; and it sends the block that was squeezed before.
#pragma once

#include "padder.h"
#include "reply.h"
#include "sponge.h"

namespace keccak {

enum Step {
    ABSORB,  // 24 clocks: permutes the state, and adds the queue to it in the last round
    SQUEEZE, // 25 clocks: permutes the state, and then takes its snapshot
    REPLACE, // 26 clocks: the same, and then the queue becomes the state
    LINK,    // 26 clocks: the same, but the queue keeps its block and takes in the output
    HOLD,    // 26 clocks: only takes the snapshot
    WIPE,    // 26 clocks: clears the input, the queue, the state and the snapshot
};

inline LaneIndex last_clock(Step step) {
    return step == ABSORB ? ROUNDS - 1 : step == SQUEEZE ? SNAPSHOT_CLOCK : LOAD_CLOCK;
}

// What one clock does to the wide registers.
struct Moves {
    bool advances, absorbs, clears, shifts, fills_whole, links, takes_snapshot;
    Lane iota;
    LaneIndex chosen_lane;
};

// A stage, so that each signal leaves for its 1,600 flip-flops straight from a register.
inline Moves moves_at(Step step, LaneIndex clock, bool is_turbo) {
#pragma HLS INLINE off
#pragma HLS LATENCY min = 1
    const bool replaces = step == REPLACE || step == LINK;
    const bool loads = replaces && clock == LOAD_CLOCK;
    const bool permutes = step != HOLD && clock < ROUNDS && (!is_turbo || clock >= ROUNDS / 2);
    Moves moves;
    moves.takes_snapshot = clock == SNAPSHOT_CLOCK;
    moves.clears = step == WIPE || (replaces && moves.takes_snapshot);
    moves.advances = permutes || loads || moves.clears;
    moves.absorbs = loads || (step == ABSORB && clock == ROUNDS - 1);
    moves.shifts = step != LINK && clock != LOAD_CLOCK;
    moves.fills_whole = step == REPLACE;
    moves.links = step == LINK && moves.takes_snapshot;
    moves.iota = clock < ROUNDS ? CONSTANTS.iota[clock] : 0;
    moves.chosen_lane = clock;
    return moves;
}

// A packet on its way into the queue.
struct Input {
    fast::Packet packet;
    Padder padder;
    LaneIndex rate; // LANES for a saved state, which is one block
    ap_uint<8> repeats;
    bool is_turbo, finishes, can_link;

    bool has_block() const {
        return finishes ? !padder.is_done() : rate != LANES && !packet.is_exhausted();
    }

    Lane next_lane(fast::Stream &src, bool ends_block) {
#pragma HLS INLINE
        const Lane lane = padder.pad(packet.data(), packet.keep(), ends_block);
        packet.advance(src);
        return lane;
    }
};

class Sponge {
  public:
    // Goes on while the packet has blocks, the chain has links, or the reply is due.
    void run(Step step, Input &input, Reply &reply, const fast::Held &held, fast::Stream &src,
             fast::Stream &dst) {
#pragma HLS INLINE off
        bool goes_on;
    steps:
        do {
#pragma HLS PIPELINE off
#pragma HLS LOOP_FLATTEN off
            const bool takes_block = step == ABSORB || step == REPLACE;
            LaneIndex clock = 0, lanes_left = input.rate;
            bool takes_lane = takes_block;
        clocks:
            do {
#pragma HLS PIPELINE II = 1
                Lane lane = 0;
                if (takes_lane) {
                    if (clock == LINK_LANE + LINK_LANES - 1)
                        input.can_link = step == REPLACE && input.packet.keep()[7];
                    takes_lane = lanes_left-- != 1;
                    lane = input.next_lane(src, !takes_lane);
                } else if (step == WIPE) {
                    input.packet = {};
                    input.padder = {};
                }
                emit(reply.beat_at(clock), held.restore_command(STATE_VERSION), dst);
                move(moves_at(step, clock, is_turbo_), lane);
            } while (clock++ != last_clock(step));
            goes_on = takes_block    ? input.has_block()
                      : step == LINK ? input.repeats-- != 1
                                     : step == SQUEEZE && reply.is_due;
            if (step == REPLACE) {
                is_turbo_ = input.is_turbo;
                step = ABSORB;
            }
        } while (goes_on);
    }

  private:
    void emit(Reply::Beat beat, fast::Word header, fast::Stream &dst) const {
#pragma HLS INLINE
        const fast::Word word = fast::masked(snapshot_.chosen(), beat.bytes);
        if (beat.exists)
            send<LANE_BITS>(dst, beat.is_header ? word | header : word,
                            beat.is_header ? fast::Keep(fast::FULL) : beat.bytes, beat.is_last);
    }

    void move(const Moves &moves, Lane lane) {
#pragma HLS INLINE
        snapshot_.choose(moves.chosen_lane);
        if (moves.takes_snapshot)
            snapshot_.take(state_);

        const Link output = state_.link();
        if (moves.advances) {
            state_.advance(moves.iota, queue_, moves.absorbs);
            if (moves.clears)
                clear(state_.lanes);
        }
        if (moves.links)
            queue_.link(output);
        else if (moves.shifts)
            queue_.shift(lane, moves.fills_whole);
    }

    Queue queue_;
    State state_;
    Snapshot snapshot_;
    bool is_turbo_ = false; // of the permutation that the state awaits
};

} // namespace keccak
