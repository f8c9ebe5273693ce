// The streams of fast cores: a command and its data in, a digest or a saved state out.
#pragma once

#include "beat.h"

namespace fast {

constexpr int WORD_BITS = 64;
constexpr int WORD_BYTES = WORD_BITS / 8;
constexpr int FULL = 0xff;
using Word = ap_uint<WORD_BITS>;
using Keep = ap_uint<WORD_BYTES>;
using Stream = BeatStream<WORD_BITS>;

enum Operation { ABSORB = 1, FINISH, SQUEEZE, SAVE, RESTORE, WIPE };

struct Command {
    ap_uint<3> operation;
    ap_uint<4> mode;
    bool first, keep, squeezing;
    ap_uint<3> tail_bits;
    ap_uint<8> tail;
    ap_uint<24> length;
    bool has_stray_bits;

    explicit Command(Word word)
        : operation(word(2, 0)), mode(word(11, 8)), first(word[16]), keep(word[17]),
          squeezing(word[18]), tail_bits(word(22, 20)), tail(word(31, 24)), length(word(55, 32)),
          has_stray_bits((word & 0xff0000000088f0f8) != 0) {}

    bool is(Operation wanted) const { return operation == wanted; }
    bool has_output() const { return is(FINISH) || is(SQUEEZE); }
    bool replaces_state() const { return first || is(RESTORE) || is(WIPE); }

    // Whether each field is one that the operation has.
    bool is_well_formed(int state_version) const {
#pragma HLS INLINE
        const bool is_known = operation >= ABSORB && operation <= WIPE;
        const bool flags_fit = (!first || is(ABSORB) || is(FINISH)) &&
                               (!keep || has_output() || is(SAVE)) && (!squeezing || is(RESTORE));
        const bool tail_fits = (tail_bits == 0 || is(FINISH)) &&
                               (is(RESTORE) ? tail == state_version : tail >> tail_bits == 0);
        return is_known && !has_stray_bits && flags_fit && tail_fits &&
               (length != 0) == has_output() && (mode == 0 || !is(WIPE));
    }
};

// With zeros in the bytes that do not count.
inline Word masked(Word word, Keep keep) {
#pragma HLS INLINE
    for (int i = 0; i < WORD_BYTES; ++i) {
#pragma HLS UNROLL
        word(8 * i + 7, 8 * i) = keep[i] ? ap_uint<8>(word(8 * i + 7, 8 * i)) : ap_uint<8>(0);
    }
    return word;
}

// The message that a core holds between packets.
struct Held {
    bool exists, squeezing;
    ap_uint<4> mode;

    bool allows(const Command &command) const {
#pragma HLS INLINE
        const bool is_in_phase = command.is(SAVE) || squeezing == command.is(SQUEEZE);
        return command.replaces_state() || (exists && mode == command.mode && is_in_phase);
    }

    void follow(const Command &command, bool succeeded) {
#pragma HLS INLINE
        exists = succeeded && (command.keep || command.is(ABSORB) || command.is(RESTORE));
        squeezing = command.is(SAVE) ? squeezing : command.has_output() || command.squeezing;
        mode = command.mode;
    }

    // The first word of a saved state.
    Word restore_command(int state_version) const {
#pragma HLS INLINE
        return Word(RESTORE) | Word(mode) << 8 | Word(squeezing) << 18 | Word(state_version) << 24;
    }
};

// Reads a packet one beat ahead, so that the end of the data is known before another block begins.
class Packet {
  public:
    template <class Kind = Command> Kind open(Stream &src) {
#pragma HLS INLINE
        const Beat<WORD_BITS> beat = src.read();
        is_last_ = beat.last;
        is_faulty_ = beat.keep != FULL;
        advance(src);
        return Kind(beat.data);
    }

    // The current beat. Past the end of the packet it has no bytes.
    Word data() const { return data_; }
    Keep keep() const { return keep_; }
    bool is_exhausted() const { return is_last_ && !keep_[0]; }

    void advance(Stream &src) {
#pragma HLS INLINE
        if (is_last_) {
            data_ = 0;
            keep_ = 0;
            return;
        }
        const Beat<WORD_BITS> beat = src.read();
        const bool has_hole = (beat.keep >> 1 & ~beat.keep) != 0;
        is_faulty_ |= has_hole || (!beat.last && !beat.keep[WORD_BYTES - 1]);
        data_ = beat.data;
        keep_ = beat.keep;
        is_last_ = beat.last;
    }

    // Reads on to the end. Returns whether the packet was in order and had nothing left over.
    bool close(Stream &src) {
#pragma HLS INLINE
        const bool is_good = skip_rest(src);
        data_ = 0;
        return is_good;
    }

    // The same, for a core that wipes this object itself.
    bool skip_rest(Stream &src) {
#pragma HLS INLINE
        const bool is_good = is_exhausted() && !is_faulty_;
    drain:
        while (!is_last_) {
#pragma HLS PIPELINE
            advance(src);
        }
        return is_good;
    }

  private:
    Word data_;
    Keep keep_;
    bool is_last_, is_faulty_;
};

} // namespace fast
