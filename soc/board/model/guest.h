// What the model needs of the emulator that runs the program.
#pragma once

#include <cstdint>

namespace a9 {

struct Guest {
    uint32_t *registers;                 // r0 to r15; without them, all data is taken to be in L1
    uint32_t (*read)(uint64_t physical); // an aligned word
    uint64_t (*system_register)(const char *name, bool log);
    uint32_t (*in_thumb)();
    void (*flush_tlb)(bool running) = nullptr; // the emulator's own, if there are two CPUs
};

} // namespace a9
