// The model's entry points: for Renode's translation library, and for any other emulator.
#include <dlfcn.h>

#include <stdexcept>

#include "cpu.h"

using namespace a9;

namespace {

// One of Renode's CPUs, each of which has its own copy of the translation library.
struct Emulated {
    std::optional<Cpu> cpu;
    uint64_t deadline;
    std::optional<uint32_t> outdated; // the physical address of a translation to drop
    void (*drop_translations)(const uintptr_t *ranges, uint64_t count);
    uint64_t exclusive_monitor[1024];
} renode[2];

// The hooks carry no pointer to their CPU.
template <unsigned Number> uint32_t on_block(uint64_t address, uint32_t instructions) {
    Emulated &self = renode[Number];
    self.cpu->leave(address);
    // Renode sees a CPU overwrite only the code which that same CPU has run.
    if (renode[1].cpu && (self.outdated = self.cpu->rewritten(address, instructions)))
        return 0;
    if (self.cpu->ledger.clock() >= self.deadline)
        return 0; // The block does not run, and Renode gets to serve its timers.
    self.cpu->enter(address, instructions);
    return 1;
}

template <unsigned Number> void on_exception(uint64_t) {
    renode[Number].cpu->take_exception();
}

template <typename Function> Function *symbol(void *library, const char *name) {
    void *const address = dlsym(library, name);
    if (!address)
        throw std::runtime_error(dlerror());
    return reinterpret_cast<Function *>(address);
}

// The emulator of `alone_run`.
const uint32_t *memory;
bool thumb;

} // namespace

extern "C" {

// The hooks go straight into the translation library, since Renode's own take ten times as long.
void renode_attach(unsigned number, const char *tlib_path, const Assumptions *assumptions,
                   const char *trace) {
    void *const tlib = dlopen(tlib_path, RTLD_NOW | RTLD_NOLOAD);
    Emulated &self = renode[number];
    self.cpu.emplace(*assumptions,
                     Guest{symbol<uint32_t *(int)>(tlib, "get_reg_pointer_32")(0),
                           symbol<uint32_t(uint64_t)>(tlib, "ldl_phys"),
                           symbol<uint64_t(const char *, bool)>(tlib, "tlib_get_system_register"),
                           symbol<uint32_t()>(tlib, "tlib_get_current_tb_disas_flags"),
                           symbol<void(bool)>(tlib, "tlib_flush_tlb")},
                     number ? &*renode[0].cpu : nullptr);
    self.cpu->ledger.trace = trace ? std::fopen(trace, "w") : nullptr;
    self.drop_translations =
        symbol<void(const uintptr_t *, uint64_t)>(tlib, "tlib_invalidate_translation_blocks");
    // CPUs that take turns need none of the locks that Renode puts around a shared monitor. Either
    // way, a STREX fails if the word has changed since its LDREX.
    symbol<int32_t(void *, int32_t)>(tlib, "tlib_atomic_memory_state_init")(self.exclusive_monitor,
                                                                            -1);
    symbol<void(decltype(&on_block<0>))>(
        tlib, "renode_external_attach__FuncUInt32UInt64UInt32__OnBlockBegin")(number ? on_block<1>
                                                                                     : on_block<0>);
    symbol<void(decltype(&on_exception<0>))>(
        tlib, "renode_external_attach__ActionUInt64__OnInterruptBegin")(number ? on_exception<1>
                                                                               : on_exception<0>);
    symbol<void(uint32_t)>(tlib, "tlib_set_block_begin_hook_present")(1);
    symbol<void(uint32_t)>(tlib, "tlib_set_interrupt_begin_hook_present")(1);
}

Cpu *renode_cpu(unsigned number) {
    return &*renode[number].cpu;
}

void renode_run_until(unsigned number, uint64_t cycle) {
    renode[number].deadline = cycle;
}

uint64_t renode_pause(unsigned number) {
    Emulated &self = renode[number];
    if (self.outdated) {
        const uintptr_t range[] = {*self.outdated, *self.outdated + 2};
        self.drop_translations(range, 1);
        self.outdated.reset();
    }
    self.cpu->leave(self.cpu->guest.registers[kPc]);
    return self.cpu->ledger.clock();
}

uint64_t renode_now(unsigned number) {
    renode_cpu(number)->catch_up();
    return renode_cpu(number)->ledger.clock();
}

uint64_t renode_access(unsigned number, Device device, uint32_t offset, int writes,
                       uint32_t value) {
    renode_cpu(number)->access_device(device, offset, writes, value);
    return renode_cpu(number)->ledger.clock();
}

// The DMA counts towards the first CPU, which is where a benchmark runs.
void renode_dma_started(int coherent) {
    ++renode_cpu(0)->ledger.counts[coherent ? kAcpLatency : kHpLatency];
}

void renode_acp_wrote(uint32_t address, uint32_t bytes) {
    for (uint32_t line = address / kLineBytes; line * kLineBytes < address + bytes; ++line)
        renode_cpu(0)->caches.write_through_acp(line);
}

void renode_flush_trace() {
    std::fflush(renode_cpu(0)->ledger.trace);
}

// For code in a flat memory that starts at address 0, with all its data in L1.
Cpu *alone_create(const Assumptions *assumptions) {
    return new Cpu(*assumptions, {nullptr, [](uint64_t address) { return memory[address / 4]; },
                                  [](const char *, bool) { return uint64_t{0}; },
                                  [] { return uint32_t{thumb}; }});
}

void alone_destroy(Cpu *cpu) {
    delete cpu;
}

// Takes pairs of a block's address, plus 1 in Thumb code, and its bytes. Returns their cycles.
uint64_t alone_run(Cpu *cpu, const uint32_t *code, const uint32_t *blocks, size_t count,
                   uint32_t next) {
    const double start = cpu->ledger.clock();
    memory = code;
    for (const uint32_t *block = blocks; block < blocks + 2 * count; block += 2) {
        thumb = block[0] & 1;
        cpu->leave(block[0] - thumb);
        cpu->enter(block[0] - thumb, UINT16_MAX, block[1]);
    }
    cpu->leave(next);
    return cpu->ledger.clock() - start + 0.5;
}

// The costs by address since the last call. They stay where they are until the next.
const Cost *cpu_profile(Cpu *cpu, size_t *bytes) {
    static std::vector<Cost> costs;
    costs = cpu->profile();
    *bytes = costs.size() * sizeof(Cost);
    return costs.data();
}
}
