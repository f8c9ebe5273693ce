/*
 * Leaves nothing of a message in memory. A wipe by itself reaches only the cache, and DDR would
 * keep whatever had been written back before it, so the lines that can be in that state are cleaned
 * too.
 */
#ifndef SHA3SOC_DRIVER_SECRETS_H
#define SHA3SOC_DRIVER_SECRETS_H

#include "sha3soc.h"
#include "sha3soc_port.h"

#ifndef SHA3SOC_STACK_MARGIN
#define SHA3SOC_STACK_MARGIN 0
#endif

/* What the work on a job can use. Words of the message and the digest pass through registers. */
#define SHA3SOC_JOB_STACK_BYTES (256u + SHA3SOC_STACK_MARGIN)

/* Wipes memory, in DDR as well. */
void sha3soc_forget(void *memory, size_t size);

/* The same for a context, of which only the parts that were used cost a clean. */
void sha3soc_forget_context(struct sha3soc_context *context);

/* Marks the start of a call, for sha3soc_forget_stack. */
static inline uint32_t sha3soc_call_begins(void) {
    return sha3soc_port_interrupts ? sha3soc_port_interrupts() : 0;
}

/*
 * After a call that took in or gave out `traffic` bytes, and wiped `depth` bytes of stack: cleans
 * them if the call was long or was interrupted. A short one keeps its stack in the cache.
 */
void sha3soc_forget_stack(uint32_t mark, size_t traffic, size_t depth);

/* Wipes that stack first. It is inlined, or its own frame would lie where the secrets do. */
static inline __attribute__((always_inline)) void sha3soc_call_ends(uint32_t mark, size_t traffic,
                                                                    size_t depth) {
    sha3soc_sw_wipe_stack(depth);
    sha3soc_forget_stack(mark, traffic, depth);
}

#endif
