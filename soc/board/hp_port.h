// A Zynq HP port or the ACP as the DMA sees it. Each direction moves one beat a clock, in order.
// A read's first beat comes a fixed time after its request at the earliest, and a write's response
// the same time after its last beat.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "Vsha3soc.h"

// Fetches the aligned word at `address`, through the caches if the burst asks to be coherent.
// Returns 0 where there is no memory.
using ReadMemory = int (*)(uint32_t address, int coherent, uint64_t *word);

// Stores bytes where `ReadMemory` has found memory.
using WriteMemory = void (*)(uint32_t address, int coherent, const uint8_t *bytes, uint32_t count);

namespace axi {

constexpr uint8_t kOkay = 0, kDecodeError = 3;

struct Burst {
    uint32_t address;
    unsigned beats;
    uint64_t due;
    bool coherent;
    uint8_t id;
};

inline bool is_coherent(uint8_t user, uint8_t cache) {
    return (user & 1) && (cache & 2);
}

} // namespace axi

// In both halves, `drive` sets the SoC's inputs for the clock edge that ends this cycle, and
// `sample` takes note of the transfers that this edge makes.
class ReadChannels {
  public:
    ReadChannels(ReadMemory read, unsigned latency) : read_(read), latency_(latency) {}

    bool idle() const { return bursts_.empty(); }

    void drive(Vsha3soc &soc, uint64_t cycle) const {
        soc.m_axi_arready = 1;
        soc.m_axi_rvalid = !idle() && bursts_.front().due <= cycle;
        if (!soc.m_axi_rvalid)
            return;
        uint64_t word = 0;
        const axi::Burst &burst = bursts_.front();
        const bool exists = read_(burst.address, burst.coherent, &word);
        soc.m_axi_rresp = exists ? axi::kOkay : axi::kDecodeError;
        soc.m_axi_rid = burst.id;
        soc.m_axi_rdata = word;
        soc.m_axi_rlast = burst.beats == 1;
    }

    void sample(const Vsha3soc &soc, uint64_t cycle) {
        if (soc.m_axi_rvalid && soc.m_axi_rready) {
            bursts_.front().address += sizeof(uint64_t);
            if (--bursts_.front().beats == 0)
                bursts_.pop_front();
        }
        if (soc.m_axi_arvalid)
            bursts_.push_back({soc.m_axi_araddr, soc.m_axi_arlen + 1u, cycle + latency_,
                               axi::is_coherent(soc.m_axi_aruser, soc.m_axi_arcache),
                               soc.m_axi_arid});
    }

  private:
    ReadMemory read_;
    unsigned latency_;
    std::deque<axi::Burst> bursts_;
};

// A burst's bytes reach memory no sooner than its response, and only by `commit`, since cycles that
// were run ahead may yet be undone.
class WriteChannels {
  public:
    WriteChannels(ReadMemory read, WriteMemory write, unsigned latency)
        : read_(read), write_(write), latency_(latency) {}

    bool idle() const { return filling_.empty() && filled_.empty(); }

    void drive(Vsha3soc &soc, uint64_t cycle) const {
        soc.m_axi_awready = 1;
        soc.m_axi_wready = !filling_.empty();
        soc.m_axi_bvalid = !filled_.empty() && filled_.front().due <= cycle;
        if (soc.m_axi_bvalid)
            soc.m_axi_bresp = exists(filled_.front()) ? axi::kOkay : axi::kDecodeError;
    }

    void sample(const Vsha3soc &soc, uint64_t cycle) {
        if (soc.m_axi_bvalid && soc.m_axi_bready)
            answer(soc.m_axi_bresp == axi::kOkay);
        if (soc.m_axi_wvalid && soc.m_axi_wready) {
            beats_.push_back({soc.m_axi_wdata, soc.m_axi_wstrb});
            if (soc.m_axi_wlast) {
                filled_.push_back(filling_.front());
                filled_.back().due = cycle + latency_;
                filling_.pop_front();
            }
        }
        if (soc.m_axi_awvalid)
            filling_.push_back({soc.m_axi_awaddr, soc.m_axi_awlen + 1u, 0,
                                axi::is_coherent(soc.m_axi_awuser, soc.m_axi_awcache),
                                soc.m_axi_awid});
    }

    void commit() {
        for (const Run &run : answered_)
            write_(run.address, run.coherent, run.bytes.data(), run.bytes.size());
        answered_.clear();
    }

  private:
    struct Beat {
        uint64_t data;
        uint8_t strobes;
    };

    struct Run {
        uint32_t address;
        bool coherent;
        std::vector<uint8_t> bytes;
    };

    // Memory ends at a multiple of 4 KiB, which no burst crosses.
    bool exists(const axi::Burst &burst) const {
        uint64_t word;
        return read_(burst.address, burst.coherent, &word);
    }

    void answer(bool okay) {
        const axi::Burst burst = filled_.front();
        filled_.pop_front();
        for (unsigned beat = 0; beat < burst.beats; ++beat, beats_.pop_front())
            for (unsigned lane = 0; lane < 8; ++lane)
                if (okay && beats_.front().strobes >> lane & 1)
                    keep(burst.address + 8 * beat + lane, burst.coherent,
                         beats_.front().data >> 8 * lane);
    }

    void keep(uint32_t address, bool coherent, uint8_t byte) {
        if (answered_.empty() ||
            answered_.back().address + answered_.back().bytes.size() != address)
            answered_.push_back({address, coherent, {}});
        answered_.back().bytes.push_back(byte);
    }

    ReadMemory read_;
    WriteMemory write_;
    unsigned latency_;
    std::deque<axi::Burst> filling_, filled_;
    std::deque<Beat> beats_;
    std::vector<Run> answered_;
};

class HpPort {
  public:
    HpPort(ReadMemory read, WriteMemory write, unsigned latency)
        : reads_(read, latency), writes_(read, write, latency) {}

    bool idle() const { return reads_.idle() && writes_.idle(); }

    void drive(Vsha3soc &soc, uint64_t cycle) const {
        reads_.drive(soc, cycle);
        writes_.drive(soc, cycle);
    }

    void sample(const Vsha3soc &soc, uint64_t cycle) {
        reads_.sample(soc, cycle);
        writes_.sample(soc, cycle);
    }

    void commit() { writes_.commit(); }

  private:
    ReadChannels reads_;
    WriteChannels writes_;
};
