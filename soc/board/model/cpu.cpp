#include "cpu.h"

#include <cmath>
#include <utility>

namespace a9 {
namespace {

constexpr Maintenance kClean{true, false}, kInvalidate{false, true}, kFlush{true, true};
constexpr uint32_t kPageBytes = 4096;
constexpr double kLongestPoll = 1000; // cycles from one look to the next

// As firmware/benchmark/tally.c asks them.
enum Question { kAskVersion, kStartTally, kStopTally, kAskFirstValue };

} // namespace

Cpu::Cpu(const Assumptions &assumptions, const Guest &emulator, Cpu *first)
    : guest(emulator), ledger(assumptions), caches(ledger, first ? &first->caches : nullptr),
      peer_(first) {
    if (first)
        first->peer_ = this;
}

uint16_t Cpu::halfword(uint32_t address) {
    return guest.read(code_mmu_.page_of(address).locate(address & ~3u)) >> (address & 2) * 8;
}

void Cpu::decode(Block &block, unsigned instructions, unsigned bytes, bool thumb) {
    Decoder decoder(block.address, thumb);
    while (block.code.size() < instructions && decoder.address() - block.address < bytes) {
        const uint16_t first = block.halfwords.emplace_back(halfword(decoder.address()));
        if (decoder.is_wide(first))
            block.halfwords.push_back(halfword(decoder.address() + 2));
        block.code.push_back(decoder.next(first, block.halfwords.back()));
    }
    block.accesses = accesses_of(block.code);
}

Cpu::Block &Cpu::find(uint32_t address, uint32_t limits, Block *guess) {
    const bool thumb = guest.in_thumb() & 1;
    const uint32_t page = code_mmu_.page_of(address).physical;
    Block &block = guess && guess->page == page && guess->thumb == thumb
                       ? *guess
                       : blocks_[{address, page, limits, thumb}];
    if (block.mapped_at == remappings_)
        return block;
    const bool leaves_page = address % kPageBytes + 2 * block.halfwords.size() > kPageBytes;
    if (block.read_at != rewritings_ || leaves_page)
        for (unsigned i = 0; i < block.halfwords.size(); ++i)
            if (block.halfwords[i] != halfword(address + 2 * i)) {
                rewritten_ = page + address % kPageBytes;
                retire(block);
                block = {};
            }
    block.mapped_at = remappings_;
    block.read_at = rewritings_;
    if (block.code.empty()) {
        std::tie(block.address, block.page, block.limits, block.thumb) =
            std::tie(address, page, limits, thumb);
        decode(block, limits >> 16, limits & UINT16_MAX, thumb);
    }
    return block;
}

inline Cpu::Block &Cpu::recall(uint32_t address, uint32_t limits) {
    Block *&block = recent_[(address >> 1) % kRecentBlocks];
    const bool fits = block && block->address == address && block->limits == limits;
    if (!fits || block->mapped_at != remappings_)
        block = &find(address, limits, fits ? block : nullptr);
    return *block;
}

std::optional<uint32_t> Cpu::rewritten(uint32_t address, unsigned instructions) {
    recall(address, instructions << 16 | UINT16_MAX);
    return std::exchange(rewritten_, std::nullopt);
}

void Cpu::fetch(Block &block) {
    ledger.instruction = block.address;
    const uint32_t last = block.address + 2 * block.halfwords.size() - 1;
    for (uint32_t line = block.address / kLineBytes; line <= last / kLineBytes; ++line)
        if (const uint32_t at = code_mmu_.page_of(line * kLineBytes).locate(line * kLineBytes);
            at < kDdrBytes)
            caches.execute(at / kLineBytes);
    block.in_l1_at = caches.code_changes();
}

Cpu::Passage &Cpu::pass(Block &block) {
    const auto [place, is_new] = block.passages.try_emplace(state_, Passage{state_, nullptr});
    Passage &passage = place->second;
    if (is_new) {
        Pipeline pipeline = *state_;
        for (const Instruction &instruction : block.code)
            passage.cycles +=
                passage.delays.emplace_back(pipeline.issue(instruction, ledger.assumptions)).cycles;
        passage.to = &*states_.insert(pipeline).first;
    }
    return passage;
}

void Cpu::enter(uint32_t address, unsigned instructions, unsigned bytes) {
    Block *const block = &recall(address, instructions << 16 | bytes);
    if (block->in_l1_at != caches.code_changes())
        fetch(*block);
    if (!block->last || block->last->from != state_)
        block->last = &pass(*block);
    ++block->last->runs;
    state_ = block->last->to;

    running_ = block;
    settled_instructions_ = settled_accesses_ = 0;
    if (!guest.registers || block->accesses.empty())
        return;
    std::memcpy(terms_ + kAtStart, guest.registers, 16 * sizeof *terms_);
    if (const Access &first = block->accesses[0];
        first.effect == Effect::Query && !first.instruction) {
        const uint64_t value = answer(guest.registers[0]);
        guest.registers[2] = value;
        guest.registers[3] = value >> 32;
    }
}

// Charges for the running block's instructions before `end`, one by one.
void Cpu::settle(unsigned end, bool ended) {
    const Block &block = *running_;
    const auto perform_through = [&](unsigned index) {
        for (; settled_accesses_ < block.accesses.size(); ++settled_accesses_) {
            const Access &access = block.accesses[settled_accesses_];
            if (access.instruction > index || (access.needs_end() && !ended))
                return;
            perform(access);
        }
    };
    for (unsigned &index = settled_instructions_; index < end; ++index) {
        ledger.instruction = block.code[index].address;
        ledger.run(block.last->delays[index].cycles);
        perform_through(index);
    }
    if (ended)
        perform_through(end);
}

void Cpu::catch_up() {
    if (!running_)
        return;
    unsigned end = settled_instructions_;
    while (end < running_->code.size() && running_->code[end].address <= guest.registers[kPc])
        ++end;
    settle(end, false);
    ledger.instruction = guest.registers[kPc];
}

void Cpu::finish() {
    const Block &block = *running_;
    if (guest.registers && !block.accesses.empty())
        std::memcpy(terms_ + kAtEnd, guest.registers, 16 * sizeof *terms_);
    if (settled_instructions_ || ledger.trace) {
        settle(block.code.size(), true);
        ledger.note("run", block.address, block.code.size());
    } else {
        ledger.run(block.last->cycles);
        for (const Access &access : block.accesses)
            perform(access);
    }
    running_ = nullptr;
}

void Cpu::leave(uint32_t next) {
    if (!running_)
        return;
    const Instruction &last = running_->code.back();
    finish();
    if (last.flow != Flow::Next && last.effect != Effect::Refetch &&
        !predictor_.foresaw(last, next)) {
        ledger.instruction = last.address;
        ledger.charge(kMisprediction);
    }
}

void Cpu::take_exception() {
    if (running_) {
        // After a fault in mid-block, the registers are not those of its end.
        if (guest.registers[kPc] - running_->address < 2 * running_->halfwords.size() &&
            running_->code.back().flow == Flow::Next) {
            catch_up();
            running_ = nullptr;
        }
        leave(guest.registers[kPc]);
    }
    ledger.charge(kException);
}

void Cpu::touch(const Access &access) {
    if (!access.bytes || !guest.registers)
        return;
    const uint32_t start = access.address(terms_), last = start + access.bytes - 1;
    const bool preloads = access.effect == Effect::Preload;
    for (uint32_t line = start / kLineBytes; line <= last / kLineBytes; ++line) {
        const Mmu::Page &page = data_mmu_.page_of(line * kLineBytes);
        if (!page.mapped || page.physical >= kDdrBytes) // A device charges for itself.
            return;
        if (!page.cached)
            return ledger.charge(access.writes ? kUncachedWrite : kUncachedRead,
                                 preloads ? 0 : access.beats);
        caches.use(page.locate(line * kLineBytes) / kLineBytes, access.writes,
                   !access.writes && !preloads);
    }
}

void Cpu::maintain(const Access &access, Maintenance operation) {
    const uint32_t address = access.address(terms_);
    const Mmu::Page &page = data_mmu_.page_of(address);
    if (access.bytes && page.mapped && page.physical < kDdrBytes)
        caches.maintain_l1(page.locate(address) / kLineBytes, operation);
    else
        ledger.charge(kL1Operation);
}

void Cpu::remap() {
    ++remappings_;
    code_mmu_.forget();
    data_mmu_.forget();
}

void Cpu::forget_code(bool all_lines) {
    if (all_lines)
        caches.invalidate_code();
    ++rewritings_;
    remap();
}

void Cpu::perform(const Access &access) {
    ledger.instruction = running_->address + access.offset;
    if (access.effect == Effect::None)
        return touch(access);
    switch (access.effect) {
    case Effect::None:
    case Effect::Query:
        return;
    case Effect::Preload:
        return touch(access);
    case Effect::Unknown:
        return ledger.charge(kUnknownInstruction);
    case Effect::Barrier:
        return ledger.charge(kBarrier);
    case Effect::Refetch:
        return ledger.charge(kMisprediction);
    case Effect::InvalidateCode:
    case Effect::InvalidateCodeLine:
        if (peer_)
            peer_->forget_code(access.effect == Effect::InvalidateCode);
        return forget_code(access.effect == Effect::InvalidateCode);
    case Effect::RemapAll:
        if (peer_) {
            // Renode tells the other CPU nothing, and drops only a quarter of a page in this one.
            guest.flush_tlb(true);
            peer_->guest.flush_tlb(false);
            peer_->remap();
        }
        [[fallthrough]];
    case Effect::Remap:
        return remap();
    case Effect::CleanLine:
        return maintain(access, kClean);
    case Effect::InvalidateLine:
        return maintain(access, kInvalidate);
    case Effect::FlushLine:
        return maintain(access, kFlush);
    case Effect::CleanSetWay:
        return caches.maintain_next_of_l1(kClean);
    case Effect::InvalidateSetWay:
        return caches.maintain_next_of_l1(kInvalidate);
    case Effect::FlushSetWay:
        return caches.maintain_next_of_l1(kFlush);
    }
}

void Cpu::access_device(Device device, uint32_t offset, bool writes, uint32_t value) {
    catch_up();
    if (device == Device::Private || device == Device::Peripheral)
        return ledger.charge(device == Device::Private ? kPrivateRegister : kPeripheralRegister);
    ledger.note(device == Device::L2 ? "l2" : "fabric", offset, 1);
    ledger.at_register = true;
    device == Device::L2 ? access_l2(offset, writes, value) : access_fabric(offset, writes, value);
    ledger.at_register = false;
}

// The PL310 has registers to invalidate, clean, and do both: first by address, and last by way.
void Cpu::access_l2(uint32_t offset, bool writes, uint32_t value) {
    constexpr uint32_t kInvalidating = 0x770, kCleaning = 0x7B0, kFlushing = 0x7F0, kByWay = 0xC;
    const uint32_t group = offset & ~0xFu;
    ledger.charge(kL2Register);
    if (!writes || (group != kInvalidating && group != kCleaning && group != kFlushing))
        return;
    const Maintenance operation{group != kInvalidating, group != kCleaning};
    if (offset == group + kByWay)
        caches.maintain_all_of_l2(operation);
    else if (offset == group && value < kDdrBytes)
        caches.maintain_l2(value / kLineBytes, operation);
}

void Cpu::access_fabric(uint32_t offset, bool writes, uint32_t value) {
    ledger.charge(writes ? kFabricWrite : kFabricRead);
    ledger.charge(kFabricHandshake);
    // A loop that waits for the fabric lasts as long as the fabric takes, whatever its own speed.
    // So its turns do not count towards a time's range.
    if (!writes && poll_ && poll_->instruction == ledger.instruction && poll_->offset == offset &&
        poll_->value == value && ledger.clock() - poll_->clock < kLongestPoll)
        ledger.counts = poll_->counts;
    poll_.reset();
    if (!writes)
        poll_ = Poll{ledger.instruction, offset, value, ledger.clock(), ledger.counts};
}

// A program asks with `DBG #13` at the start of a block, which silicon takes for a NOP. The
// question is in r0, and the answer goes to r2 and r3.
uint64_t Cpu::answer(uint32_t question) {
    poll_.reset();
    if (question == kAskVersion)
        return kVersion;
    if (question == kStartTally) {
        counts_at_start_ = ledger.counts;
        return 0;
    }
    if (question != kStopTally)
        return question - kAskFirstValue < tally_.size()
                   ? std::llround(tally_[question - kAskFirstValue])
                   : 0;

    // The cycles fewer and more at the ends of all ranges, and then the count of each cost.
    tally_ = {0, 0};
    for (unsigned cost = 0; cost < kCostCount; ++cost) {
        const auto &row = ledger.assumptions.rows[cost];
        const double count = ledger.counts[cost] - counts_at_start_[cost];
        tally_[0] += count * (row.value - row.low);
        tally_[1] += count * (row.high - row.value);
        tally_.push_back(count);
    }
    return tally_.size();
}

// Moves a block's counts to the account by address.
void Cpu::retire(Block &block) {
    for (auto &[from, passage] : block.passages) {
        for (unsigned i = 0; passage.runs && i < block.code.size(); ++i) {
            const Instruction &instruction = block.code[i];
            Cost &cost = retired_[instruction.address];
            cost.address = instruction.address;
            cost.encoding = instruction.encoding;
            cost.runs += passage.runs;
            cost.unknown += instruction.kind == Kind::Unknown ? passage.runs : 0;
            cost.waits[static_cast<int>(passage.delays[i].cause)] +=
                passage.runs * passage.delays[i].cycles;
        }
        passage.runs = 0;
    }
}

// Since the last call.
std::vector<Cost> Cpu::profile() {
    for (auto &[key, block] : blocks_)
        retire(block);
    for (const auto &[address, cycles] : ledger.take_stalls()) {
        retired_[address].address = address;
        retired_[address].stalls = std::llround(cycles);
    }
    std::vector<Cost> costs;
    for (const auto &[address, cost] : retired_)
        costs.push_back(cost);
    retired_.clear();
    return costs;
}

} // namespace a9
