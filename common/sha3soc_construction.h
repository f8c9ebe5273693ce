/* SPDX-License-Identifier: MIT OR GPL-2.0-only */
/*
 * The constructions of SP 800-185 and RFC 9861, over sponges that a driver provides.
 *
 *     sha3soc_construction_init       begins the root sponge, and gives it the key and the names
 *     sha3soc_construction_element    before each element of a TupleHash
 *     sha3soc_construction_update     any number of times
 *     sha3soc_construction_end        only if the message ends within a byte
 *     sha3soc_construction_finish     once; the driver then takes the root's output as a SHAKE's
 *
 * A construction never sees the message. It only says how many of the next bytes go to which
 * sponge, so they may lie anywhere, such as in scattered pages. It has no pointer into itself:
 * embed it in the driver's context, and copy it with that. Wipe it after use.
 *
 * A refusal changes nothing, and any call gives BAD_ORDER out of this order. If one of the driver's
 * operations fails, the call returns that status and wipes the construction, so that `function` is
 * null. The driver must then drop both sponges.
 */
#ifndef SHA3SOC_CONSTRUCTION_H
#define SHA3SOC_CONSTRUCTION_H

#include "sha3soc_function.h"

#define SHA3SOC_MAX_VALUE_BYTES 64

/* The root gives the output. ParallelHash and KT also hash leaves, one by one, into values. */
enum sha3soc_node { SHA3SOC_ROOT, SHA3SOC_LEAF };

/* How a whole leaf is hashed. */
struct sha3soc_leaves {
    const struct sha3soc_algorithm *sponge; /* null if the function has no leaves */
    size_t size;
    size_t value_size;
    struct sha3soc_tail tail;
};

struct sha3soc_construction;

/* No size is ever 0. */
struct sha3soc_sponge_ops {
    /* Begins a message, on a SHAKE or on the function's sponge. */
    enum sha3soc_status (*begin)(struct sha3soc_construction *construction, enum sha3soc_node node,
                                 const struct sha3soc_algorithm *sponge);

    /* Adds bytes of the construction's own, or of a parameter. They last for this call only. */
    enum sha3soc_status (*absorb)(struct sha3soc_construction *construction, enum sha3soc_node node,
                                  const uint8_t *bytes, size_t size);

    /* Adds the next `size` bytes of the message. */
    enum sha3soc_status (*pass_on)(struct sha3soc_construction *construction,
                                   enum sha3soc_node node, size_t size);

    /* Ends the leaf with `tail`, gives its first `size` bytes of output, and wipes it. */
    enum sha3soc_status (*finish_leaf)(struct sha3soc_construction *construction,
                                       struct sha3soc_tail tail, uint8_t *value, size_t size);

    /*
     * May be null. Hashes as many whole leaves as it likes from the next `size` bytes of the
     * message, as `construction->leaves` says, adds their values to the root, and sets `count`.
     */
    enum sha3soc_status (*hash_leaves)(struct sha3soc_construction *construction, size_t size,
                                       size_t *count);
};

/* Drivers may read the first five fields. */
struct sha3soc_construction {
    const struct sha3soc_function *function;
    const struct sha3soc_sponge_ops *ops;
    struct sha3soc_leaves leaves;
    bool ended;
    bool finished;

    bool branched; /* the message goes to leaves from here on */
    uint8_t domain;
    uint8_t spare_bits;
    uint8_t element_tail_bits;
    struct sha3soc_tail tail;
    enum sha3soc_status failure;
    const uint8_t *custom;
    size_t custom_size;
    size_t filled; /* bytes in the open leaf, in KT's first chunk, or in a block of bytepad */
    uint64_t leaf_count;
    uint64_t element_left;                    /* in whole bytes */
    uint8_t scratch[SHA3SOC_MAX_VALUE_BYTES]; /* keeps secrets off the stack */
};

/* Null parameters stand for none. The errors of sha3soc_function_check. */
enum sha3soc_status sha3soc_construction_init(struct sha3soc_construction *construction,
                                              const struct sha3soc_sponge_ops *ops,
                                              const struct sha3soc_function *function,
                                              const struct sha3soc_parameters *parameters);

/*
 * Begins a tuple's next element, whose length comes first in the hash. Only the last element may
 * end within a byte. BAD_PARAMETER for another function; BAD_ELEMENT if the one before is not
 * whole.
 */
enum sha3soc_status sha3soc_construction_element(struct sha3soc_construction *construction,
                                                 uint64_t bits);

/* Has the next `size` bytes of the message hashed. BAD_ELEMENT beyond the element's length. */
enum sha3soc_status sha3soc_construction_update(struct sha3soc_construction *construction,
                                                size_t size);

/* BAD_TAIL; BAD_ELEMENT; BAD_PARAMETER for a tail on RFC 9861's functions, which take only bytes.
 */
enum sha3soc_status sha3soc_construction_end(struct sha3soc_construction *construction,
                                             struct sha3soc_tail tail);

/*
 * Ends the message if need be, and gives the root all that follows it, except for `root_tail`: the
 * driver ends the root with that. A function that is not extendable must then give exactly
 * `output_bytes`, which the others ignore. BAD_LENGTH if that is 0; BAD_ELEMENT.
 */
enum sha3soc_status sha3soc_construction_finish(struct sha3soc_construction *construction,
                                                size_t output_bytes,
                                                struct sha3soc_tail *root_tail);

#endif
