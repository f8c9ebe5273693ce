#include "stores.h"

#include "min.h"
#include "registers.h"
#include "sha3soc_port.h"

/* POP costs an access a word, and a store about ten. The margin keeps digests out of DDR. */
#define MAX_POPPED_BYTES 64u

/* On the ACP a store costs about four accesses, and ends in L2. */
#define MAX_POPPED_BYTES_ON_ACP 16u

/* The end of a store is the only sign of life, so stores are kept short. */
#define MAX_STORE_BYTES (64u * 1024)

#define PARTS 3u /* head, body and tail */

void sha3soc_stores_open(struct sha3soc_device *device) {
    if (FIELD(REGISTER(device, STORES), STORES__ENTRIES) < PARTS)
        device->reach.writable.size = 0;
    else if (sha3soc_port_uncached && !(REGISTER(device, PORT) & BIT(PORT__COHERENT)))
        device->uncached = sha3soc_port_uncached();
}

bool sha3soc_stores_begin(struct sha3soc_device *device, uint8_t *reply, size_t size) {
    const struct sha3soc_uncached *uncached = device->uncached;
    size_t head = size, body = 0;
    if (size > MAX_POPPED_BYTES_ON_ACP && sha3soc_lies_in(reply, size, device->reach.writable)) {
        sha3soc_port_barrier();
        head = 0;
        body = size;
    } else if (size <= MAX_POPPED_BYTES || !uncached) {
        return false;
    } else if (size > uncached->size) {
        const size_t within_line = uncached->line_bytes - 1;
        head = -(uintptr_t)reply & within_line;
        body = (size - head) & ~within_line;
        if (!sha3soc_port_lend(reply + head, body))
            return false;
    }
    device->stores = (struct sha3soc_stores){reply, size, head, body, .queued = 0};
    return sha3soc_stores_next(device);
}

/* Queues one store, and returns its length. */
static size_t queue_store(struct sha3soc_device *device) {
    struct sha3soc_stores *stores = &device->stores;
    const size_t start = stores->queued, body_end = stores->head + stores->body;
    const uint8_t *place;
    size_t end;

    if (start < stores->head) {
        place = device->uncached->bytes + start;
        end = stores->head;
    } else if (start < body_end) {
        place = stores->reply + start;
        end = body_end;
    } else {
        place = device->uncached->bytes + stores->head;
        end = stores->size;
    }
    stores->queued = min(end, start + MAX_STORE_BYTES);
    REGISTER(device, STORE_ADDRESS) = (uintptr_t)place;
    REGISTER(device, STORE_LENGTH) =
        (stores->queued - start) | (stores->queued == stores->size ? BIT(STORE_LENGTH__LAST) : 0);
    return stores->queued - start;
}

bool sha3soc_stores_next(struct sha3soc_device *device) {
    const struct sha3soc_stores *stores = &device->stores;
    if (stores->queued == stores->size)
        return false;
    while (queue_store(device) < MAX_STORE_BYTES && stores->queued < stores->size) {
    }
    return true;
}

/* Each read of uncached memory goes to DDR, and memcpy reads some bytes twice, or one by one. */
static void copy_uncached(uint8_t *to, const uint8_t *from, size_t size) {
    typedef uint8_t beat __attribute__((vector_size(8), aligned(1), may_alias));
    for (; size >= sizeof(beat); size -= sizeof(beat), to += sizeof(beat), from += sizeof(beat))
        *(beat *)to = *(const volatile beat *)from;
    if (size)
        __builtin_memcpy(to, from, size);
}

void sha3soc_stores_end(struct sha3soc_device *device) {
    const struct sha3soc_stores stores = device->stores;
    const size_t tail = stores.size - stores.head - stores.body;
    device->stores.size = 0;
    if (!device->uncached) {
        sha3soc_port_barrier();
        return;
    }

    uint8_t *ends = device->uncached->bytes;
    sha3soc_port_read_barrier();
    if (stores.body)
        sha3soc_port_reclaim(stores.reply + stores.head, stores.body);
    copy_uncached(stores.reply, ends, stores.head);
    copy_uncached(stores.reply + stores.size - tail, ends + stores.head, tail);
    sha3soc_wipe_memory(ends, stores.head + tail);
    sha3soc_port_write_barrier(); /* or the wipe could also land on what the DMA writes next */
}
