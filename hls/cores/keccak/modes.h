// What the fast Keccak core can be asked for: its modes, and the fields that only its commands
// have.
#pragma once

#include "fast_stream.h"
#include "keccak.h"

namespace keccak {

constexpr int STATE_VERSION = 1;

struct Mode {
    uint8_t rate;         // in lanes; 0 if there is no such mode
    uint8_t suffix;       // the bits after the message, up to the first 1 of the padding
    uint8_t digest_bytes; // 0 if any length will do
    bool is_turbo;        // only the last 12 rounds
};

constexpr uint8_t rate_at(int bits) {
    return LANES - 2 * bits / LANE_BITS;
}
constexpr Mode sha3(int bits) {
    return {rate_at(bits), 0x06, uint8_t(bits / 8), false};
}
constexpr Mode original(int bits) {
    return {rate_at(bits), 0x01, uint8_t(bits / 8), false};
}
constexpr Mode shake(int bits) {
    return {rate_at(bits), 0x1f, 0, false};
}
constexpr Mode cshake(int bits) {
    return {rate_at(bits), 0x04, 0, false};
}
constexpr Mode turbo(int bits) {
    return {rate_at(bits), 0x01, 0, true}; // The domain byte comes as the message's tail.
}

constexpr Mode MODES[16] = {
    sha3(224),
    sha3(256),
    sha3(384),
    sha3(512), //
    shake(128),
    shake(256),
    {},
    {}, //
    original(224),
    original(256),
    original(384),
    original(512), //
    cshake(128),
    cshake(256),
    turbo(128),
    turbo(256),
};

// Where a chain's value and its counter lie in the message, as in SLH-DSA at 128 bits.
constexpr int LINK_LANE = 6, LINK_LANES = 2, COUNTER_LANE = 5;

constexpr int SHORT_REPLY_BYTES = 64; // One block at any rate.

struct Command : fast::Command {
    bool more, is_short;
    ap_uint<8> repeats;

    explicit Command(fast::Word word)
        : fast::Command(word & ~0xff00000000080000), more(word[19]),
          is_short(length <= SHORT_REPLY_BYTES), repeats(word(63, 56)) {}

    bool suits(const Mode &mode) const {
#pragma HLS INLINE
        const bool finishes = is(fast::FINISH);
        const bool is_one_digest = length == mode.digest_bytes && !keep;
        const bool fits_a_hash = !squeezing && (!finishes || is_one_digest);
        const bool fits_a_chain = finishes && length == 8 * LINK_LANES;
        return mode.rate != 0 && (mode.digest_bytes == 0 || fits_a_hash) &&
               (!more || (finishes && !keep)) && (repeats == 0 || fits_a_chain);
    }
};

} // namespace keccak
