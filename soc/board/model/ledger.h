// The CPU's clock, and the account of what it went on: by cause, by address, and in order.
#pragma once

#include <array>
#include <cstdio>
#include <unordered_map>
#include <utility>

#include "assumptions.h"
#include "instruction.h"

namespace a9 {

class Ledger {
  public:
    using Counts = std::array<double, kCostCount>;

    explicit Ledger(const Assumptions &values) : assumptions(values) {}

    // It stands still while the CPU sleeps.
    double clock() const { return clock_; }

    // The pipeline's cycles are many, so their account by address is kept with the code.
    void run(unsigned cycles) {
        counts[kPipeline] += cycles;
        pass(cycles * assumptions[kPipeline]);
    }

    void charge(Assumption cause, unsigned times = 1) {
        stall(cause, times, times * assumptions[cause]);
    }

    // For a cost of which other work has hidden a part.
    void stall(Assumption cause, unsigned times, double cycles) {
        counts[cause] += times;
        Stall &recent = recent_stalls_[(instruction >> 1) % recent_stalls_.size()];
        if (recent.address != instruction)
            file(std::exchange(recent, Stall{instruction, 0}));
        recent.cycles += cycles;
        pass(cycles);
    }

    // By address, since the last call.
    std::unordered_map<uint32_t, double> take_stalls() {
        for (Stall &recent : recent_stalls_)
            file(std::exchange(recent, Stall{}));
        return std::exchange(stalls_, {});
    }

    void note(const char *kind, uint32_t address, uint64_t count) const {
        if (trace && count)
            std::fprintf(trace, "%s %u %lu\n", kind, address, count);
    }

    const Assumptions assumptions;
    Counts counts = {};
    uint32_t instruction = 0; // the address of the one that pays
    bool at_register = false;
    std::FILE *trace = nullptr;

  private:
    struct Stall {
        uint32_t address = 0;
        double cycles = 0;
    };

    void file(const Stall &stall) {
        if (stall.cycles)
            stalls_[stall.address] += stall.cycles;
    }

    void pass(double cycles) {
        if (trace)
            note(at_register ? "stall" : "cycles", instruction,
                 uint64_t(clock_ + cycles) - uint64_t(clock_));
        clock_ += cycles;
    }

    double clock_ = 0;
    std::unordered_map<uint32_t, double> stalls_;
    std::array<Stall, 1 << 15> recent_stalls_; // in front of the map, which is slow
};

} // namespace a9
