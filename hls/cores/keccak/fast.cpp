// Keccak at one round a clock: FIPS 202, cSHAKE, TurboSHAKE, and the Keccak of the competition.
//
// The state is 1,600 flip-flops, with a queue before it and a snapshot behind it. A block is added
// in the last round of the permutation before, so between steps the state always awaits one. That
// lets a message's last permutation share its step with the first block of the next message.
#include "steps.h"

using namespace keccak;

void keccak_fast(fast::Stream &src, fast::Stream &dst) {
#pragma HLS INTERFACE ap_ctrl_none port = return
#pragma HLS INTERFACE axis port = src register_mode = off
#pragma HLS INTERFACE axis port = dst register_mode = both
#pragma HLS ALLOCATION function instances = run limit = 1
    static Sponge sponge;
    static Input input;
    static Reply reply;
    static fast::Held held;
    static bool was_reset = true;
#pragma HLS RESET variable = reply.is_due
#pragma HLS RESET variable = reply.is_sending
#pragma HLS RESET variable = reply.owes_header
#pragma HLS RESET variable = reply.owes_error
#pragma HLS RESET variable = held
#pragma HLS RESET variable = was_reset

    if (was_reset)
        sponge.run(WIPE, input, reply, held, src, dst);
    was_reset = false;

    const auto command = input.packet.open<Command>(src);
    const Mode mode = MODES[command.mode];
    const bool saves = command.is(fast::SAVE), restores = command.is(fast::RESTORE);
    bool is_good =
        command.is_well_formed(STATE_VERSION) && command.suits(mode) && held.allows(command);
    input.padder = Padder(command, mode);
    input.rate = restores || saves ? LANES : mode.rate;
    input.repeats = command.repeats;
    input.is_turbo = mode.is_turbo;
    input.finishes = command.is(fast::FINISH);

    // This does not wait for the checks, since a bad packet ends in a wipe anyway.
    if (input.finishes || restores || command.is(fast::ABSORB)) {
        const bool continues = held.exists && !command.replaces_state();
        sponge.run(continues ? ABSORB : REPLACE, input, reply, held, src, dst);
        is_good &= input.finishes || !input.padder.is_done(); // Only a last block may be short.
    }
    is_good &= input.packet.skip_rest(src);
    if (input.repeats != 0) {
        is_good &= input.can_link;
        if (is_good)
            sponge.run(LINK, input, reply, held, src, dst);
    }

    reply.owes_error = !is_good;
    reply.owes_header = is_good && saves;
    if (is_good && (saves || command.has_output()))
        reply.begin(command.length | (saves ? LANES * LANE_BITS / 8 : 0), input.rate);
    held.follow(command, is_good);

    // The next packet's first step can do a short reply's permutation, and send any reply's end.
    const bool is_followed = is_good && command.more;
    if (reply.is_due && !(is_followed && command.is_short))
        sponge.run(is_good && saves ? HOLD : SQUEEZE, input, reply, held, src, dst);
    // Also if nothing is left to send, the snapshot must keep nothing of an earlier message.
    if (!is_followed && (reply.is_sending || !held.exists || command.replaces_state()))
        sponge.run(held.exists ? HOLD : WIPE, input, reply, held, src, dst);
}
