#include "caches.h"

#include <algorithm>

namespace a9 {

Caches::Caches(Ledger &ledger, Caches *first)
    : ledger_(ledger), peer_(first), shared_(first ? first->shared_ : std::make_shared<Shared>()),
      l1_(32 << 10, 4, first ? 32 : 4, first ? 64 : 8), code_(32 << 10, 4, first ? 128 : 16, 0) {
    if (first)
        first->peer_ = this;
}

// Returns the line that had to go if it was dirty, and otherwise kNoLine.
uint32_t Caches::insert(Level &level, uint32_t line) {
    const unsigned set = line & (level.turns.size() - 1);
    uint32_t &tag = level.tags[set * level.ways + (level.turns[set]++ & (level.ways - 1))];
    const uint32_t victim = clean(level, tag) ? tag : kNoLine;
    lines_[tag] &= ~level.held;
    lines_[tag = line] |= level.held;
    return victim;
}

void Caches::remove(Level &level, uint32_t line) {
    const auto set = level.tags.begin() + (line & (level.turns.size() - 1)) * level.ways;
    std::replace(set, set + level.ways, line, kNoLine);
    lines_[line] &= ~(level.held | level.dirty);
}

// Returns whether it was dirty.
bool Caches::clean(Level &level, uint32_t line) {
    const bool dirty = lines_[line] & level.dirty;
    lines_[line] &= ~level.dirty;
    return dirty;
}

void Caches::keep_in_l2(uint32_t line, bool dirty) {
    // What it displaces is written in the background, and delays only later lines.
    if (!(lines_[line] & l2_.held) && insert(l2_, line) != kNoLine)
        ddr_free_ = std::max(ddr_free_, ledger_.clock()) + ledger_.assumptions[kL2WriteBack];
    lines_[line] |= dirty ? l2_.dirty : 0;
}

void Caches::fetch(uint32_t line, bool foreseen) {
    if (lines_[line] & l2_.held)
        return ledger_.charge(foreseen ? kL2Stream : kL2Hit);
    ledger_.charge(foreseen ? kDdrStream : kDdrMiss);
    if (ledger_.clock() < ddr_free_)
        ledger_.stall(kDdrPace, 1, ddr_free_ - ledger_.clock());
    ddr_free_ = ledger_.clock() + ledger_.assumptions[kDdrPace];
    keep_in_l2(line, false);
}

void Caches::fill_l1(uint32_t line, bool waits) {
    // The prefetcher follows the last two runs of misses, upwards or downwards.
    const auto continues = [=](uint32_t last) { return line == last + 1 || line + 1 == last; };
    const bool foreseen = !waits || continues(streams_[0]) || continues(streams_[1]);
    if (!continues(streams_[0]))
        streams_[1] = streams_[0];
    streams_[0] = line;

    // The snoop control unit passes a line from the other L1 about as fast as L2 would.
    if (is_in_peer(line))
        keep_in_l2(line, clean(peer_->l1_, line));
    fetch(line, foreseen);
    if (const uint32_t victim = insert(l1_, line); victim != kNoLine)
        keep_in_l2(victim, true);
}

// Before a store, the other CPU has to give the line up.
void Caches::own(uint32_t line) {
    if (is_in_peer(line)) {
        ledger_.charge(kL2Stream);
        remove(peer_->l1_, line);
    }
    lines_[line] |= l1_.dirty;
}

void Caches::execute(uint32_t line) {
    if (lines_[line] & code_.held)
        return;
    fetch(line, line == last_code_ + 1);
    insert(code_, last_code_ = line);
    ++code_changes_;
}

void Caches::invalidate_code() {
    for (const uint32_t line : code_.tags)
        remove(code_, line);
    ++code_changes_;
}

void Caches::maintain(Level &l1, uint32_t line, Maintenance operation) {
    if (operation.cleans && clean(l1, line)) {
        ledger_.charge(kL1WriteBack);
        keep_in_l2(line, true);
    }
    if (operation.invalidates)
        remove(l1, line);
}

void Caches::maintain_l1(uint32_t line, Maintenance operation) {
    ledger_.charge(kL1Operation);
    maintain(l1_, line, operation);
    if (is_in_peer(line))
        maintain(peer_->l1_, line, operation);
}

// Operations by set and way are of use only in a walk over all lines, where the order is no matter.
void Caches::maintain_next_of_l1(Maintenance operation) {
    ledger_.charge(kL1Operation);
    maintain(l1_, l1_.tags[next_of_l1_++ % l1_.tags.size()], operation);
}

void Caches::maintain_l2(uint32_t line, Maintenance operation) {
    if (operation.cleans && clean(l2_, line))
        ledger_.charge(kL2WriteBack);
    if (operation.invalidates)
        remove(l2_, line);
}

void Caches::maintain_all_of_l2(Maintenance operation) {
    ledger_.charge(kL2Walk, l2_.tags.size());
    for (const uint32_t line : l2_.tags)
        maintain_l2(line, operation);
}

void Caches::write_through_acp(uint32_t line) {
    remove(l1_, line);
    if (is_in_peer(line))
        remove(peer_->l1_, line);
    keep_in_l2(line, true);
}

} // namespace a9
