/*
 * Takes a long reply by the write DMA, with at most one long store queued at a time.
 *
 * On the ACP it goes straight to its place. On an HP port the DMA must not share a cache line with
 * the CPU. So it writes a buffer's whole lines in place, and the bytes before and after them to the
 * port's uncached memory, from where they are copied. A reply that fits there goes that way
 * altogether, and needs no cache maintenance.
 */
#ifndef SHA3SOC_DRIVER_STORES_H
#define SHA3SOC_DRIVER_STORES_H

#include "sha3soc.h"

/* Finds out whether the bitstream and the port can store. */
void sha3soc_stores_open(struct sha3soc_device *device);

/* Queues the first stores, before the core is asked. False if the reply is left to the FIFO. */
bool sha3soc_stores_begin(struct sha3soc_device *device, uint8_t *reply, size_t size);

static inline bool sha3soc_stores_begun(const struct sha3soc_device *device) {
    return device->stores.size;
}

/* Once STATUS.stored is set: queues the next stores. False if there are none. */
bool sha3soc_stores_next(struct sha3soc_device *device);

/* Once the DMA has finished or was reset: hands over the buffer, and leaves no copy of it. */
void sha3soc_stores_end(struct sha3soc_device *device);

#endif
