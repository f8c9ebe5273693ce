// SplitMix64. The standard library's distributions differ between its makers, and so would clocks.
#pragma once

#include <cstdint>

class Random {
  public:
    explicit Random(uint64_t seed) : state_(seed) {}

    int below(int limit) { return int(uint64_t(next()) * uint64_t(limit) >> 32); }
    int within(int reach) { return below(2 * reach + 1) - reach; }
    float fraction() { return float(next()) * 0x1p-32f; }

  private:
    uint32_t next() {
        uint64_t z = state_ += 0x9E3779B97F4A7C15;
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
        z = (z ^ z >> 27) * 0x94D049BB133111EB;
        return uint32_t(z >> 32);
    }

    uint64_t state_;
};
