// Which lines of DDR a CPU's two L1 caches and the shared L2 hold, and what it costs to move them.
// No data is here.
#pragma once

#include <cstdlib>
#include <memory>

#include "ledger.h"

namespace a9 {

constexpr uint32_t kLineBytes = 32, kDdrBytes = 512 << 20;

struct Maintenance {
    bool cleans, invalidates;
};

class Caches {
  public:
    // Those of the second CPU are given those of the first.
    Caches(Ledger &ledger, Caches *first);

    // A line is a physical address in DDR, divided by kLineBytes.
    void use(uint32_t line, bool writes, bool waits) {
        if (!(lines_[line] & l1_.held))
            fill_l1(line, waits);
        if (writes && !(lines_[line] & l1_.dirty))
            own(line);
    }

    void execute(uint32_t line);

    // While this stays the same, code that was in L1 still is.
    uint64_t code_changes() const { return code_changes_; }

    void invalidate_code();
    void maintain_l1(uint32_t line, Maintenance); // in both CPUs
    void maintain_next_of_l1(Maintenance);
    void maintain_l2(uint32_t line, Maintenance);
    void maintain_all_of_l2(Maintenance);
    void write_through_acp(uint32_t line);

  private:
    static constexpr uint32_t kNoLine = kDdrBytes / kLineBytes;

    // Each set replaces its ways in turn, so a hit changes nothing.
    struct Level {
        Level(unsigned bytes, unsigned way_count, uint8_t held_bit, uint8_t dirty_bit)
            : ways(way_count), held(held_bit), dirty(dirty_bit), tags(bytes / kLineBytes, kNoLine),
              turns(tags.size() / ways) {}

        const unsigned ways;
        const uint8_t held, dirty; // its bits in `lines_`
        std::vector<uint32_t> tags;
        std::vector<uint8_t> turns;
    };

    struct Shared {
        // From calloc, so that only the pages in use take memory.
        std::unique_ptr<uint8_t[], void (*)(void *)> lines{
            static_cast<uint8_t *>(std::calloc(kNoLine + 1, 1)), std::free};
        Level l2{512 << 10, 8, 1, 2};
    };

    uint32_t insert(Level &, uint32_t line);
    void remove(Level &, uint32_t line);
    bool clean(Level &, uint32_t line);
    bool is_in_peer(uint32_t line) const { return peer_ && lines_[line] & peer_->l1_.held; }
    void own(uint32_t line);
    void maintain(Level &l1, uint32_t line, Maintenance);
    void fill_l1(uint32_t line, bool waits);
    void fetch(uint32_t line, bool foreseen);
    void keep_in_l2(uint32_t line, bool dirty);

    Ledger &ledger_;
    Caches *peer_;
    const std::shared_ptr<Shared> shared_;
    uint8_t *const lines_ = shared_->lines.get();
    Level &l2_ = shared_->l2;
    Level l1_, code_;
    uint32_t streams_[2] = {}, last_code_ = 0, next_of_l1_ = 0;
    uint64_t code_changes_ = 1;
    double ddr_free_ = 0;
};

} // namespace a9
