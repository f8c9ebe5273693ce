/* The half of the driver's port that all systems on a Zynq share. Time is in CPU cycles. */
#include "zynq_port.h"

#include "sha3soc_port.h"
#include "zynq.h"

/*
 * In the timing model a dirty line costs about 60 cycles by its address, and cleaning everything
 * 38,000 and 26 a dirty line. They meet near 35 KiB, but only the first lets the core work
 * meanwhile.
 */
#define CLEAN_ALL_FROM_BYTES (48u * 1024)

/*
 * A step costs about 400 cycles beyond its lines, and nothing overlaps the hashing of the last. So
 * each takes a quarter of what is left, within these limits.
 */
#define MIN_CLEAN_STEP_BYTES 1024u
#define MAX_CLEAN_STEP_BYTES 4096u

/* Reading uncached memory costs about 9 cycles a byte, and output in place 3, and 1,200 more. */
#define MAX_UNCACHED_BYTES 192u

/* From here on, two walks over the whole cache cost less than two operations on each line. */
#define LEND_ALL_FROM_BYTES (32u * 1024)

static struct {
    void (*service)(void *argument);
    void *argument;
    unsigned interrupt;
} attached;

static void on_interrupt(void) {
    attached.service(attached.argument);
    sha3soc_port_wake_from_interrupt();
}

static void on_alarm(void) {
    zynq_alarm_cancel();
    on_interrupt();
}

bool sha3soc_port_probe(uintptr_t address, uint32_t *value) {
    return zynq_probe(address, value);
}

enum sha3soc_status sha3soc_port_attach(unsigned interrupt, void (*service)(void *argument),
                                        void *argument) {
    if (attached.service)
        return SHA3SOC_BUSY;
    if (interrupt < ZYNQ_FIRST_SHARED_IRQ || interrupt >= ZYNQ_IRQ_COUNT)
        return SHA3SOC_BAD_INTERRUPT;
    attached.service = service;
    attached.argument = argument;
    attached.interrupt = interrupt;
    zynq_irq_attach(interrupt, on_interrupt);
    zynq_irq_attach(ZYNQ_ALARM_IRQ, on_alarm);
    return SHA3SOC_OK;
}

void sha3soc_port_detach(void) {
    zynq_irq_detach(attached.interrupt);
    zynq_irq_detach(ZYNQ_ALARM_IRQ);
    zynq_alarm_cancel();
    attached.service = NULL;
}

uint64_t sha3soc_port_now(void) {
    return zynq_cycles();
}

uint64_t sha3soc_port_ticks(uint32_t microseconds) {
    return (uint64_t)microseconds * zynq_cpu_hz() / 1000000;
}

void sha3soc_port_set_alarm(uint64_t time) {
    zynq_alarm_set(time);
}

void sha3soc_port_cancel_alarm(void) {
    zynq_alarm_cancel();
}

size_t sha3soc_port_clean(const void *start, size_t size) {
    if (size >= CLEAN_ALL_FROM_BYTES) {
        zynq_cache_clean_all();
        return size;
    }
    size_t step = size / 4 < MAX_CLEAN_STEP_BYTES ? size / 4 : MAX_CLEAN_STEP_BYTES;
    if (step < MIN_CLEAN_STEP_BYTES)
        step = MIN_CLEAN_STEP_BYTES;
    if (size > step + MIN_CLEAN_STEP_BYTES / 4) /* less is not worth a step of its own */
        size = step - ((uintptr_t)start + step) % ZYNQ_CACHE_LINE_BYTES;
    zynq_cache_clean(start, size);
    return size;
}

uint32_t sha3soc_port_interrupts(void) {
    return zynq_irq_count();
}

struct sha3soc_reach sha3soc_port_reach(void) {
    const uintptr_t code = (uintptr_t)zynq_vectors, data = (uintptr_t)zynq_writable;
    return (struct sha3soc_reach){{code, ZYNQ_DDR_END - code}, {data, ZYNQ_DDR_END - data}};
}

void sha3soc_port_barrier(void) {
    __asm__ volatile("dsb" ::: "memory");
}

const struct sha3soc_uncached *sha3soc_port_uncached(void) {
    static const struct sha3soc_uncached uncached = {zynq_uncached, MAX_UNCACHED_BYTES,
                                                     ZYNQ_CACHE_LINE_BYTES};
    return &uncached;
}

void sha3soc_port_write_barrier(void) {
    zynq_cache_drain();
}

void sha3soc_port_read_barrier(void) {
    sha3soc_port_barrier();
}

bool sha3soc_port_lend(void *start, size_t size) {
    if ((uintptr_t)start >= ZYNQ_DDR_END || size > ZYNQ_DDR_END - (uintptr_t)start)
        return false;
    if (size < LEND_ALL_FROM_BYTES) /* a dirty line could land on top of what the DMA wrote */
        zynq_cache_clean(start, size);
    else
        zynq_cache_clean_all();
    return true;
}

/* Only now, since the CPU may fetch any line at any time. */
void sha3soc_port_reclaim(void *start, size_t size) {
    if (size < LEND_ALL_FROM_BYTES)
        zynq_cache_invalidate(start, size);
    else
        zynq_cache_flush_all();
}
