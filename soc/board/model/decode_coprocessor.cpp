// VFP, moves between the ARM's registers and NEON's, and the system's coprocessors.
#include "decoding.h"

namespace a9 {
namespace {

// The D registers that hold `words` words, from the one that four bits and a fifth name.
Registers holding(const Decoding &d, unsigned low, unsigned fifth, bool doubles, unsigned words) {
    const unsigned first =
        doubles ? d.flag(fifth) << 5 | d.reg(low) << 1 : d.reg(low) << 1 | d.flag(fifth);
    const unsigned count = (first % 2 + words + 1) / 2;
    return count > 32 ? 0 : static_cast<Registers>(((1ull << count) - 1) << first / 2);
}

Registers one(const Decoding &d, unsigned low, unsigned fifth, bool doubles) {
    return holding(d, low, fifth, doubles, 1 + doubles);
}

void set(Decoding &d, unsigned cycles, unsigned latency, Registers writes, Registers reads) {
    d.kind = Kind::Vector;
    d.vector = {{reads}, writes, cycles, latency};
}

// Cycles and latencies are those of LLVM's description of the Cortex-A9.
void arithmetic(Decoding &d) {
    const bool doubles = d.flag(8);
    const unsigned op = d.flag(23) << 2 | d.field(21, 20), other = d.reg(16);
    const Registers rd = one(d, 12, 22, doubles), n = one(d, 16, 7, doubles),
                    m = one(d, 0, 5, doubles);
    if (op < 2) // multiply and accumulate
        set(d, 1 + doubles, 8 + doubles, rd, rd | n | m);
    else if (op == 2)
        set(d, 1 + doubles, 5 + doubles, rd, n | m);
    else if (op == 3) // VADD, VSUB
        set(d, 1, 4, rd, n | m);
    else if (op == 4) // VDIV
        set(d, doubles ? 20 : 10, doubles ? 25 : 15, rd, n | m);
    else if (op != 7) // fused multiplication, which a Cortex-A9 lacks
        return;
    else if (!d.flag(6)) // a constant
        set(d, 1, 1, rd, 0);
    else if (other == 1 && d.flag(7)) // VSQRT
        set(d, doubles ? 28 : 13, doubles ? 32 : 17, rd, m);
    else if (other < 2) // VMOV, VABS, VNEG
        set(d, 1, 1, rd, m);
    else if (other >> 1 == 2) // VCMP
        set(d, 1, 1, 0, rd | (other == 4 ? m : 0));
    else // VCVT, whose two sides may differ in width
        set(d, 1, 4, one(d, 12, 22, other == 7 ? !doubles : doubles && other >> 1 != 6),
            (other & 10) == 10 ? rd : one(d, 0, 5, doubles && other != 8));
}

void move(Decoding &d, Registers vector, bool keeps_part, unsigned t, unsigned t2) {
    const bool to_arm = d.flag(20);
    const unsigned cycles = t2 == kNone ? 1 : 2;
    set(d, cycles, 2, to_arm ? 0 : vector, to_arm || keeps_part ? vector : 0);
    (to_arm ? d.writes : d.reads) |= bit(t == kPc ? kFlags : t) | bit(t2);
}

void move_word(Decoding &d) {
    const bool status = !d.flag(8) && d.field(23, 21) == 7;
    const bool duplicates = d.flag(8) && d.flag(23) && !d.flag(20);
    const Registers vector =
        duplicates ? holding(d, 16, 7, true, 2 << d.flag(21)) : one(d, 16, 7, d.flag(8));
    move(d, status ? 0 : vector, !duplicates, d.reg(12), kNone);
}

void transfer(Decoding &d) {
    const bool load = d.flag(20), single = d.flag(24) && !d.flag(21);
    const unsigned words = single ? 1 + d.flag(8) : d.field(7, 0), cycles = (words + 1) / 2;
    const Registers list = holding(d, 12, 22, d.flag(8), words);
    set(d, cycles, cycles, load ? list : 0, load ? 0 : list);
    d.kind = load ? Kind::VectorLoad : Kind::VectorStore;
    d.bytes = 4 * words;
    if (single)
        d.addressing(d.reg(16), constant(4 * d.field(7, 0)), {true, d.flag(23)});
    else
        d.block_addressing(d.reg(16), {d.flag(24), d.flag(23), d.flag(21)});
}

Effect cache_operation(unsigned crm, unsigned op2) {
    switch (crm << 4 | op2) {
    case 0x10:
    case 0x50:
        return Effect::InvalidateCode;
    case 0x51:
        return Effect::InvalidateCodeLine;
    case 0x54:
        return Effect::Refetch;
    case 0x61:
        return Effect::InvalidateLine;
    case 0x62:
        return Effect::InvalidateSetWay;
    case 0xA1:
    case 0xB1:
        return Effect::CleanLine;
    case 0xA2:
        return Effect::CleanSetWay;
    case 0xA4:
    case 0xA5:
        return Effect::Barrier;
    case 0xE1:
        return Effect::FlushLine;
    case 0xE2:
        return Effect::FlushSetWay;
    default:
        return Effect::None;
    }
}

void system_register(Decoding &d) {
    constexpr unsigned kControl = 1, kTables = 2, kCaches = 7, kTlbs = 8, kInnerShareable = 3;
    const unsigned crn = d.reg(16), t = d.reg(12);
    if (d.flag(20))
        return d.operation(Kind::System, t, {});
    d.operation(Kind::System, kNone, {t});
    d.location = Sum{t};
    if (d.reg(8) == 15 && crn == kCaches)
        d.effect = cache_operation(d.reg(0), d.field(7, 5));
    else if (d.reg(8) == 15 && crn == kTlbs && d.reg(0) == kInnerShareable)
        d.effect = Effect::RemapAll;
    else if (d.reg(8) == 15 && (crn == kControl || crn == kTables || crn == kTlbs))
        d.effect = Effect::Remap;
}

} // namespace

void decode_coprocessor(Decoding &d) {
    const bool is_vfp = d.field(11, 9) == 5, is_system = d.field(11, 9) == 7;
    if (is_system && d.flag(25) && d.flag(4))
        system_register(d);
    else if (!is_vfp)
        return;
    else if (d.flag(25))
        d.flag(4) ? move_word(d) : arithmetic(d);
    else if (d.field(24, 21) == 2)
        move(d, holding(d, 0, 5, d.flag(8), 2), false, d.reg(12), d.reg(16));
    else
        transfer(d);
}

} // namespace a9
