// SPDX-License-Identifier: MIT
#include "sha3soc_sw_derived.h"

/* The sponges wipe their own stack. Above it lie the construction's frames, with a tail in them. */
#ifdef __OPTIMIZE__
#define CONSTRUCTION_STACK_BYTES 384
#else
#define CONSTRUCTION_STACK_BYTES 2048
#endif

static struct sha3soc_sw_derived *owner(struct sha3soc_construction *construction) {
    return (struct sha3soc_sw_derived *)construction;
}

static enum sha3soc_status begin(struct sha3soc_construction *c, enum sha3soc_node node,
                                 const struct sha3soc_algorithm *sponge) {
    return sha3soc_sw_init(&owner(c)->nodes[node], sponge);
}

static enum sha3soc_status absorb(struct sha3soc_construction *c, enum sha3soc_node node,
                                  const uint8_t *bytes, size_t size) {
    return sha3soc_sw_update(&owner(c)->nodes[node], bytes, size);
}

static enum sha3soc_status pass_on(struct sha3soc_construction *c, enum sha3soc_node node,
                                   size_t size) {
    const uint8_t *bytes = owner(c)->data;

    owner(c)->data += size;
    return absorb(c, node, bytes, size);
}

static enum sha3soc_status finish_leaf(struct sha3soc_construction *c, struct sha3soc_tail tail,
                                       uint8_t *value, size_t size) {
    struct sha3soc_sw *leaf = &owner(c)->nodes[SHA3SOC_LEAF];
    enum sha3soc_status status = sha3soc_sw_end(leaf, tail);

    return status == SHA3SOC_OK ? sha3soc_sw_final(leaf, value, size) : status;
}

static const struct sha3soc_sponge_ops ops = {begin, absorb, pass_on, finish_leaf, NULL};

static inline enum sha3soc_status tidy(enum sha3soc_status status) {
    sha3soc_sw_wipe_stack(CONSTRUCTION_STACK_BYTES);
    return status;
}

enum sha3soc_status sha3soc_sw_derived_init(struct sha3soc_sw_derived *hash,
                                            const struct sha3soc_function *function,
                                            const struct sha3soc_parameters *parameters) {
    if (!hash)
        return SHA3SOC_NULL_POINTER;
    return tidy(sha3soc_construction_init(&hash->construction, &ops, function, parameters));
}

enum sha3soc_status sha3soc_sw_derived_element(struct sha3soc_sw_derived *hash, uint64_t bits) {
    return hash ? sha3soc_construction_element(&hash->construction, bits) : SHA3SOC_NULL_POINTER;
}

enum sha3soc_status sha3soc_sw_derived_update(struct sha3soc_sw_derived *hash, const void *data,
                                              size_t size) {
    if (!hash || (!data && size))
        return SHA3SOC_NULL_POINTER;
    hash->data = data;
    return sha3soc_construction_update(&hash->construction, size);
}

enum sha3soc_status sha3soc_sw_derived_end(struct sha3soc_sw_derived *hash,
                                           struct sha3soc_tail tail) {
    return hash ? tidy(sha3soc_construction_end(&hash->construction, tail)) : SHA3SOC_NULL_POINTER;
}

static __attribute__((noinline)) enum sha3soc_status end_root(struct sha3soc_sw_derived *hash,
                                                              size_t size) {
    struct sha3soc_tail tail;
    enum sha3soc_status status = sha3soc_construction_finish(&hash->construction, size, &tail);

    return status == SHA3SOC_OK ? sha3soc_sw_end(&hash->nodes[SHA3SOC_ROOT], tail) : status;
}

static enum sha3soc_status give_output(struct sha3soc_sw_derived *hash, void *output, size_t size) {
    enum sha3soc_status status;

    if (!hash || (!output && size))
        return SHA3SOC_NULL_POINTER;
    status = hash->construction.finished ? SHA3SOC_OK : tidy(end_root(hash, size));
    if (status != SHA3SOC_OK)
        return status;
    return sha3soc_sw_squeeze(&hash->nodes[SHA3SOC_ROOT], output, size);
}

enum sha3soc_status sha3soc_sw_derived_squeeze(struct sha3soc_sw_derived *hash, void *output,
                                               size_t size) {
    if (hash && hash->construction.function && !hash->construction.function->extendable)
        return SHA3SOC_NOT_EXTENDABLE;
    return give_output(hash, output, size);
}

enum sha3soc_status sha3soc_sw_derived_final(struct sha3soc_sw_derived *hash, void *digest,
                                             size_t size) {
    enum sha3soc_status status = give_output(hash, digest, size);

    if (status == SHA3SOC_OK)
        sha3soc_sw_derived_wipe(hash);
    return status;
}

void sha3soc_sw_derived_wipe(struct sha3soc_sw_derived *hash) {
    if (hash)
        sha3soc_wipe_memory(hash, sizeof *hash);
}

enum sha3soc_status sha3soc_sw_derive(const struct sha3soc_function *function,
                                      const struct sha3soc_parameters *parameters, const void *data,
                                      size_t size, void *digest, size_t digest_size) {
    struct sha3soc_sw_derived hash;
    enum sha3soc_status status = sha3soc_sw_derived_init(&hash, function, parameters);

    if (status == SHA3SOC_OK && function->construction == SHA3SOC_CONSTRUCTION_TUPLEHASH)
        status = sha3soc_sw_derived_element(&hash, 8 * (uint64_t)size);
    if (status == SHA3SOC_OK)
        status = sha3soc_sw_derived_update(&hash, data, size);
    if (status == SHA3SOC_OK)
        status = give_output(&hash, digest, digest_size);
    sha3soc_sw_derived_wipe(&hash);
    return status;
}
