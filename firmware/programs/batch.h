/* What a host asks a server on the board to hash. sha3soc/backends/board.py is the host. */
#ifndef BATCH_H
#define BATCH_H

#include "sha3soc_function.h"

#define BATCH_DIGEST_BYTES (32u << 20) /* of all the output that one batch asks for */

#define BATCH_STRING_BYTES (128u << 10) /* of a key, a customisation or a function name */

/* What a record's data is. */
enum record_kind {
    RECORD_BYTES,    /* of the message */
    RECORD_FUNCTION, /* a struct call, which begins a message of a derived function */
    RECORD_ELEMENT,  /* 64 bits, with the length in bits of a tuple's next element */
};

struct call {
    uint32_t function;
    uint32_t key_size, custom_size, function_name_size;
    uint32_t block_size;
    uint8_t domain;
    struct sha3soc_tail key_tail;
    uint8_t spare_bits;
    uint8_t strings[]; /* in the order of their sizes */
};

/* A part of a message. */
struct record {
    uint32_t size;
    uint32_t digest_bytes; /* 0 if more parts follow */
    struct sha3soc_tail tail;
    uint8_t first;
    uint8_t kind; /* enum record_kind */
    uint8_t data[];
};

struct batch {
    uint32_t algorithm;
    uint32_t engine;
    uint32_t count;
    uint8_t records[1u << 20];
};

/* The strings stay where they are, in the batch. */
static inline struct sha3soc_parameters batch_parameters(const struct call *call) {
    const bool is_keyed = sha3soc_function_by_id(call->function)->takes & SHA3SOC_TAKES_KEY;

    return (struct sha3soc_parameters){
        .key = is_keyed ? call->strings : NULL,
        .key_size = call->key_size,
        .custom = call->strings + call->key_size,
        .custom_size = call->custom_size,
        .function_name = call->strings + call->key_size + call->custom_size,
        .function_name_size = call->function_name_size,
        .block_size = call->block_size,
        .domain = call->domain,
        .key_tail = call->key_tail,
        .spare_bits = call->spare_bits,
    };
}

/* Calls `serve` on each record, with the place for its digest. Records start on whole words. */
static inline void batch_serve(const struct batch *batch, uint8_t *digests,
                               void (*serve)(const struct record *, uint8_t *digest)) {
    const uint8_t *next = batch->records;

    for (uint32_t i = 0; i < batch->count; i++) {
        const struct record *record = (const struct record *)next;
        serve(record, digests);
        digests += record->digest_bytes;
        next = record->data + (record->size + 3) / 4 * 4;
    }
}

#endif
