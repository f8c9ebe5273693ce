// An instruction, reduced to what decides its time: its kind, and the registers and memory it uses.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace a9 {

constexpr unsigned kSp = 13, kLr = 14, kPc = 15, kFlags = 16, kNone = 17;

// A set of core registers and the flags, or of NEON's 32 D registers.
using Registers = uint32_t;

enum class Kind : uint8_t {
    Unknown,
    Nop,
    Alu,
    Shifted, // an ALU operation with an operand that a constant shifts
    RegisterShifted,
    RegisterShift, // the shift alone
    Media,         // bit fields, packing, saturation and the 32-bit SIMD operations
    Multiply,
    LongMultiply,
    Load,
    Store,
    Branch,
    Vector, // NEON or VFP
    VectorLoad,
    VectorStore,
    System,
};

enum class Flow : uint8_t { Next, Jump, Call, Return };

// What a system instruction does besides, as far as it takes time.
enum class Effect : uint8_t {
    None,
    Unknown,
    Barrier,
    Refetch,
    Remap,    // the page tables may have changed
    RemapAll, // the same, for both CPUs
    InvalidateCode,
    InvalidateCodeLine,
    Preload,
    CleanLine,
    InvalidateLine,
    FlushLine,
    CleanSetWay,
    InvalidateSetWay,
    FlushSetWay,
    Query, // see Cpu::answer
};

// first + (second << shift) + constant, over registers as they are before the instruction.
struct Sum {
    unsigned first = kNone, second = kNone, shift = 0;
    uint32_t constant = 0;
};

// NEON reads an operand in stage 1, 2 or 3 of its pipeline, and has a result after a later one.
struct VectorUse {
    Registers read_in[3] = {};
    Registers writes = 0;
    unsigned cycles = 1, result_stage = 0;
    bool multiplies = false;
};

struct Instruction {
    uint32_t address = 0, encoding = 0;
    unsigned size = 4;
    Kind kind = Kind::Unknown;
    Flow flow = Flow::Next;
    Effect effect = Effect::None;
    bool conditional = false;
    bool adds = false; // or subtracts, with no shift

    Registers reads = 0, writes = 0;
    Registers late_reads = 0; // an accumulator, or the data of a store
    unsigned high_half = kNone;
    VectorUse vector;

    unsigned bytes = 0; // moved to or from memory
    bool slow_index = false;
    std::optional<Sum> location;
    unsigned written_back = kNone;

    // The new value of `summed`, where it is a sum. Addresses are followed through these.
    unsigned summed = kNone;
    Sum sum;
};

constexpr Registers bit(unsigned reg) {
    return reg == kPc || reg == kNone ? 0 : 1u << reg;
}

// Decodes code that runs from its first instruction to its last, one instruction at a time.
class Decoder {
  public:
    Decoder(uint32_t address, bool thumb) : address_(address), thumb_(thumb) {}

    uint32_t address() const { return address_; }

    // Whether the instruction that starts with this halfword has a second.
    bool is_wide(uint16_t first) const { return !thumb_ || first >= 0xE800; }

    Instruction next(uint16_t first, uint16_t second);

  private:
    uint32_t address_;
    bool thumb_;
    unsigned left_in_it_block_ = 0;
};

} // namespace a9
