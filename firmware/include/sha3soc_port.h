/* What the driver needs from the system around it. ports/ has a folder for each system. */
#ifndef SHA3SOC_PORT_H
#define SHA3SOC_PORT_H

#include "sha3soc_status.h"
#include "sha3soc_types.h"

/* Reads a register. False if the bus refuses. */
bool sha3soc_port_probe(uintptr_t address, uint32_t *value);

/*
 * Has `service` called, never nested, while the interrupt is high and when the alarm goes off.
 * BAD_INTERRUPT if there is no such line; BUSY if a service is attached.
 */
enum sha3soc_status sha3soc_port_attach(unsigned interrupt, void (*service)(void *argument),
                                        void *argument);
void sha3soc_port_detach(void);

/* Keeps out the service and other tasks. Pairs nest, and the service may use them. */
uint32_t sha3soc_port_lock(void);
void sha3soc_port_unlock(uint32_t key);

/*
 * Tasks use the SoC in turns, each for one call. Turns nest, and begin and end without the lock.
 * It is always the service's turn.
 */
void sha3soc_port_take_turn(void);
bool sha3soc_port_try_turn(void);
void sha3soc_port_end_turn(void);

/* With the lock held: gives it up until the service has run or a turn has ended, or less long. */
void sha3soc_port_sleep(void);

/* The same in a turn, which it gives up too. */
void sha3soc_port_stand_aside(void);

/* Time is in ticks of any length, and does not wrap. */
uint64_t sha3soc_port_now(void);
uint64_t sha3soc_port_ticks(uint32_t microseconds);

/* There is one alarm. It goes off once, and at once if its time has passed. */
void sha3soc_port_set_alarm(uint64_t time);
void sha3soc_port_cancel_alarm(void);

/*
 * Makes the first bytes of a buffer visible to the DMA, at the address that the CPU uses, and
 * returns how many: 1 to `size`. The driver starts them on their way before it asks for more.
 */
size_t sha3soc_port_clean(const void *start, size_t size);

#define SHA3SOC_OPTIONAL __attribute__((weak))

/* Counts all interrupts. Without it, each call has to clean the stack that it has wiped. */
SHA3SOC_OPTIONAL uint32_t sha3soc_port_interrupts(void);

/*
 * Both or neither, for a system whose CPU would only sleep during a call. They clean a long message
 * just ahead of the DMA: `inner` is called once, and `outer` then for each piece. `outer` is false
 * if the rest had better go to sha3soc_port_clean.
 */
SHA3SOC_OPTIONAL void sha3soc_port_clean_inner(void);
SHA3SOC_OPTIONAL bool sha3soc_port_clean_outer(const void *start, size_t size);

/* Both or neither, for a SoC on the ACP. Without them it is driven as one on an HP port. */

struct sha3soc_span {
    uintptr_t start;
    size_t size;
};

static inline bool sha3soc_lies_in(const void *start, size_t size, struct sha3soc_span span) {
    const uintptr_t offset = (uintptr_t)start - span.start;
    return offset <= span.size && size <= span.size - offset;
}

/* The memory that is coherent with the DMA, at the address that the CPU uses. Under 2 GiB. */
struct sha3soc_reach {
    struct sha3soc_span readable, writable;
};
SHA3SOC_OPTIONAL struct sha3soc_reach sha3soc_port_reach(void);

/* Completes the CPU's accesses, to memory and to registers, before any that follow. */
SHA3SOC_OPTIONAL void sha3soc_port_barrier(void);

/* The rest is for the write DMA on an HP port. Without it, output is popped. All or none. */

/* Memory for the driver alone, which the DMA reaches at the address that the CPU uses. */
struct sha3soc_uncached {
    uint8_t *bytes;
    size_t size;       /* at least two cache lines */
    size_t line_bytes; /* of the caches; a power of two */
};
SHA3SOC_OPTIONAL const struct sha3soc_uncached *sha3soc_port_uncached(void);

/* Waits until the CPU's writes to that memory have left every buffer on their way to it. */
SHA3SOC_OPTIONAL void sha3soc_port_write_barrier(void);

/* Completes the CPU's reads of registers before any of memory that follow. */
SHA3SOC_OPTIONAL void sha3soc_port_read_barrier(void);

/*
 * `lend` readies whole cache lines for the DMA to write, and is false if it cannot reach them.
 * `reclaim` then has the CPU see what was written. The service may call either.
 */
SHA3SOC_OPTIONAL bool sha3soc_port_lend(void *start, size_t size);
SHA3SOC_OPTIONAL void sha3soc_port_reclaim(void *start, size_t size);

#endif
