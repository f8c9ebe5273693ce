// The time of a program, from the blocks of straight code that an emulator says it runs.
//
// The pipeline forgets quickly, so a block meets it in few different states. Each block is timed
// once for each, and from then on looked up. Misses and mispredictions stop the whole pipeline.
#pragma once

#include <map>
#include <set>
#include <tuple>

#include "accesses.h"
#include "branches.h"
#include "caches.h"
#include "mmu.h"
#include "pipeline.h"

namespace a9 {

enum class Device { Private, Peripheral, L2, Fabric };

// What the instruction at one address has cost so far. sha3soc/flows/model.py reads these.
struct Cost {
    uint64_t address, encoding, runs, unknown;
    uint64_t waits[3]; // by `Wait`
    uint64_t stalls;
};

class Cpu {
  public:
    // The second CPU is given the first.
    Cpu(const Assumptions &, const Guest &, Cpu *first = nullptr);

    // The block before is over, and the program goes on at `next`.
    void leave(uint32_t next);

    // This block starts. It is as long as either limit allows.
    void enter(uint32_t address, unsigned instructions, unsigned bytes = UINT16_MAX);

    // If this block's code has changed since it was last met here, gives its physical address.
    std::optional<uint32_t> rewritten(uint32_t address, unsigned instructions);

    void take_exception();

    // Within a block, brings the clock up to the instruction that is running.
    void catch_up();

    void access_device(Device, uint32_t offset, bool writes, uint32_t value);

    std::vector<Cost> profile();

    const Guest guest;
    Ledger ledger;
    Caches caches;

  private:
    // A block's way through the pipeline from one state.
    struct Passage {
        const Pipeline *from, *to;
        unsigned cycles = 0;
        uint64_t runs = 0;
        std::vector<Delay> delays = {};
    };

    struct Block {
        uint32_t address = 0, limits = 0, page = 0;
        bool thumb = false;
        uint64_t mapped_at = 0, read_at = 0; // by `remappings_` and `rewritings_`
        uint64_t in_l1_at = 0;               // by `Caches::code_changes`
        Passage *last = nullptr;
        std::vector<Access> accesses;
        std::vector<Instruction> code;
        std::vector<uint16_t> halfwords;
        std::unordered_map<const Pipeline *, Passage> passages;
    };

    Block &recall(uint32_t address, uint32_t limits);
    Block &find(uint32_t address, uint32_t limits, Block *guess);
    uint16_t halfword(uint32_t address);
    void decode(Block &, unsigned instructions, unsigned bytes, bool thumb);
    void fetch(Block &);
    Passage &pass(Block &);
    void settle(unsigned end, bool ended);
    void finish();
    void perform(const Access &);
    void remap();
    void forget_code(bool all_lines);
    void touch(const Access &);
    void maintain(const Access &, Maintenance);
    void access_l2(uint32_t offset, bool writes, uint32_t value);
    void access_fabric(uint32_t offset, bool writes, uint32_t value);
    uint64_t answer(uint32_t question);
    void retire(Block &);

    static constexpr unsigned kRecentBlocks = 1 << 15;

    Mmu code_mmu_{guest, ledger}, data_mmu_{guest, ledger};
    Predictor predictor_;
    std::set<Pipeline> states_{Pipeline{}};
    const Pipeline *state_ = &*states_.begin();
    uint64_t remappings_ = 1, rewritings_ = 1;
    std::optional<uint32_t> rewritten_;
    Cpu *peer_;

    std::map<std::tuple<uint32_t, uint32_t, uint32_t, bool>, Block> blocks_;
    Block *recent_[kRecentBlocks] = {};
    std::map<uint32_t, Cost> retired_;

    Block *running_ = nullptr;
    unsigned settled_instructions_ = 0, settled_accesses_ = 0;
    uint32_t terms_[kTermCount] = {};

    struct Poll {
        uint32_t instruction, offset, value;
        double clock;
        Ledger::Counts counts;
    };
    std::optional<Poll> poll_;
    Ledger::Counts counts_at_start_ = {};
    std::vector<double> tally_;
};

} // namespace a9
