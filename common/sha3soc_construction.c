// SPDX-License-Identifier: MIT OR GPL-2.0-only
/* Once an operation has failed the helpers do nothing, so each call looks only once, at its end. */
#include "sha3soc_construction.h"

#define KT_CHUNK_BYTES 8192
#define KT_DOMAIN_SINGLE 0x07
#define KT_DOMAIN_LEAF 0x0b
#define KT_DOMAIN_ROOT 0x06

#define MAX_NUMBER_BYTES 9

static const struct sha3soc_parameters no_parameters = {0};

static bool is(const struct sha3soc_construction *c, enum sha3soc_construction_kind kind) {
    return c->function->construction == kind;
}

static bool is_turbo(const struct sha3soc_construction *c) {
    return is(c, SHA3SOC_CONSTRUCTION_TURBOSHAKE) || is(c, SHA3SOC_CONSTRUCTION_KT);
}

static enum sha3soc_status settle(struct sha3soc_construction *c) {
    enum sha3soc_status failure = c->failure;

    if (failure != SHA3SOC_OK)
        sha3soc_wipe_memory(c, sizeof *c);
    return failure;
}

static void begin(struct sha3soc_construction *c, enum sha3soc_node node,
                  const struct sha3soc_algorithm *sponge) {
    if (c->failure == SHA3SOC_OK)
        c->failure = c->ops->begin(c, node, sponge);
}

/* Null `bytes` stands for the message's next ones, here and in `add_to_tree`. */
static void add(struct sha3soc_construction *c, enum sha3soc_node node, const uint8_t *bytes,
                size_t size) {
    if (size && c->failure == SHA3SOC_OK)
        c->failure = bytes ? c->ops->absorb(c, node, bytes, size) : c->ops->pass_on(c, node, size);
}

/* Encodings. Each returns its size. */

static size_t big_endian(uint8_t *place, uint64_t value, size_t least_bytes) {
    size_t size = 0;

    for (uint64_t rest = value; rest || size < least_bytes; rest >>= 8)
        size++;
    for (size_t i = size; i; i--, value >>= 8)
        place[i - 1] = (uint8_t)value;
    return size;
}

static size_t left_encode(uint8_t *place, uint64_t value) {
    place[0] = (uint8_t)big_endian(place + 1, value, 1);
    return place[0] + 1u;
}

static size_t encode_before_size(uint8_t *place, uint64_t value, size_t least_bytes) {
    size_t size = big_endian(place, value, least_bytes);

    place[size] = (uint8_t)size;
    return size + 1;
}

static size_t right_encode(uint8_t *place, uint64_t value) {
    return encode_before_size(place, value, 1);
}

static size_t length_encode(uint8_t *place, uint64_t value) {
    return encode_before_size(place, value, 0);
}

/* A domain byte's top 1 begins the padding, and the bits below it end the message. */
static struct sha3soc_tail domain_tail(uint8_t domain) {
    uint8_t count = 0;

    while (domain >> (count + 1))
        count++;
    return (struct sha3soc_tail){(uint8_t)(domain ^ 1u << count), count};
}

/* SP 800-185's bytepad. */

static void add_padded(struct sha3soc_construction *c, const void *bytes, size_t size) {
    size_t rate = c->function->sponge.block_bytes;

    add(c, SHA3SOC_ROOT, bytes, size);
    for (c->filled += size; c->filled >= rate;)
        c->filled -= rate;
}

static void open_padding(struct sha3soc_construction *c) {
    add_padded(c, c->scratch, left_encode(c->scratch, c->function->sponge.block_bytes));
}

/* Only zeros may follow a tail, since they fill up its byte. */
static void add_string(struct sha3soc_construction *c, const void *bytes, size_t size,
                       struct sha3soc_tail tail) {
    add_padded(c, c->scratch, left_encode(c->scratch, 8 * (uint64_t)size + tail.count));
    add_padded(c, bytes, size);
    c->scratch[0] = tail.bits;
    add_padded(c, c->scratch, tail.count > 0);
}

static void close_padding(struct sha3soc_construction *c) {
    static const uint8_t zeros[SHA3SOC_MAX_BLOCK_BYTES] = {0};

    if (c->filled)
        add_padded(c, zeros, c->function->sponge.block_bytes - c->filled);
}

static void begin_cshake(struct sha3soc_construction *c, const void *name, size_t name_size,
                         const struct sha3soc_parameters *p) {
    if (!name_size && !p->custom_size) {
        begin(c, SHA3SOC_ROOT, sha3soc_algorithm_by_id(c->function->sponge.id));
        return;
    }
    begin(c, SHA3SOC_ROOT, &c->function->sponge);
    open_padding(c);
    add_string(c, name, name_size, SHA3SOC_NO_TAIL);
    add_string(c, p->custom, p->custom_size, SHA3SOC_NO_TAIL);
    close_padding(c);
}

#define NAMED(text) text, sizeof text - 1

static void begin_root(struct sha3soc_construction *c, const struct sha3soc_parameters *p) {
    const struct sha3soc_algorithm *sponge = &c->function->sponge;
    size_t capacity = 200 - sponge->block_bytes;

    switch ((enum sha3soc_construction_kind)c->function->construction) {
    case SHA3SOC_CONSTRUCTION_CSHAKE:
        begin_cshake(c, p->function_name, p->function_name_size, p);
        break;
    case SHA3SOC_CONSTRUCTION_KMAC:
        begin_cshake(c, NAMED("KMAC"), p);
        open_padding(c);
        add_string(c, p->key, p->key_size, p->key_tail);
        close_padding(c);
        break;
    case SHA3SOC_CONSTRUCTION_TUPLEHASH:
        begin_cshake(c, NAMED("TupleHash"), p);
        break;
    case SHA3SOC_CONSTRUCTION_PARALLELHASH:
        c->leaves.sponge = sha3soc_algorithm_by_id(sponge->id);
        c->leaves.size = p->block_size ? p->block_size : SHA3SOC_DEFAULT_BLOCK_SIZE;
        c->leaves.value_size = capacity;
        c->branched = true;
        begin_cshake(c, NAMED("ParallelHash"), p);
        add(c, SHA3SOC_ROOT, c->scratch, left_encode(c->scratch, c->leaves.size));
        break;
    case SHA3SOC_CONSTRUCTION_TURBOSHAKE:
        c->domain = p->domain ? p->domain : SHA3SOC_DEFAULT_DOMAIN;
        begin(c, SHA3SOC_ROOT, sponge);
        break;
    case SHA3SOC_CONSTRUCTION_KT:
        c->leaves =
            (struct sha3soc_leaves){sponge, KT_CHUNK_BYTES, capacity, domain_tail(KT_DOMAIN_LEAF)};
        c->custom = p->custom;
        c->custom_size = p->custom_size;
        begin(c, SHA3SOC_ROOT, sponge);
        break;
    }
}

enum sha3soc_status sha3soc_construction_init(struct sha3soc_construction *c,
                                              const struct sha3soc_sponge_ops *ops,
                                              const struct sha3soc_function *function,
                                              const struct sha3soc_parameters *parameters) {
    const struct sha3soc_parameters *p = parameters ? parameters : &no_parameters;
    enum sha3soc_status status = sha3soc_function_check(function, p);

    if (status != SHA3SOC_OK)
        return status;
    sha3soc_wipe_memory(c, sizeof *c);
    c->function = function;
    c->ops = ops;
    c->spare_bits = p->spare_bits;
    begin_root(c, p);
    return settle(c);
}

/* The trees of ParallelHash and KT. */

static void close_leaf(struct sha3soc_construction *c, struct sha3soc_tail tail) {
    if (c->failure == SHA3SOC_OK)
        c->failure = c->ops->finish_leaf(c, tail, c->scratch, c->leaves.value_size);
    add(c, SHA3SOC_ROOT, c->scratch, c->leaves.value_size);
    c->leaf_count++;
    c->filled = 0;
}

/* Both return how many bytes they took. */

static size_t offer_leaves(struct sha3soc_construction *c, size_t size) {
    size_t count = 0;

    if (c->ops->hash_leaves && c->branched && !c->filled && size >= c->leaves.size &&
        c->failure == SHA3SOC_OK)
        c->failure = c->ops->hash_leaves(c, size, &count);
    c->leaf_count += count;
    return count * c->leaves.size;
}

static size_t fill_chunk(struct sha3soc_construction *c, const uint8_t *bytes, size_t size) {
    size_t room = c->leaves.size - c->filled;
    size_t part = size < room ? size : room;

    if (c->branched && !c->filled)
        begin(c, SHA3SOC_LEAF, c->leaves.sponge);
    add(c, c->branched ? SHA3SOC_LEAF : SHA3SOC_ROOT, bytes, part);
    c->filled += part;
    if (c->branched && part == room)
        close_leaf(c, c->leaves.tail);
    return part;
}

/* KT's root takes the first chunk itself, and branches only if a byte follows. */
static void add_to_tree(struct sha3soc_construction *c, const uint8_t *bytes, size_t size) {
    static const uint8_t before_values[8] = {0x03};

    while (size && c->failure == SHA3SOC_OK) {
        size_t taken;

        if (!c->branched && c->filled == c->leaves.size) {
            add(c, SHA3SOC_ROOT, before_values, sizeof before_values);
            c->branched = true;
            c->filled = 0;
        }
        taken = bytes ? 0 : offer_leaves(c, size);
        if (!taken)
            taken = fill_chunk(c, bytes, size);
        if (bytes)
            bytes += taken;
        size -= taken;
    }
}

static bool is_open(const struct sha3soc_construction *c) {
    return c->function && !c->ended;
}

enum sha3soc_status sha3soc_construction_element(struct sha3soc_construction *c, uint64_t bits) {
    if (!is_open(c))
        return SHA3SOC_BAD_ORDER;
    if (!is(c, SHA3SOC_CONSTRUCTION_TUPLEHASH))
        return SHA3SOC_BAD_PARAMETER;
    if (c->element_left || c->element_tail_bits)
        return SHA3SOC_BAD_ELEMENT;
    c->element_left = bits >> 3;
    c->element_tail_bits = bits & 7;
    add(c, SHA3SOC_ROOT, c->scratch, left_encode(c->scratch, bits));
    return settle(c);
}

enum sha3soc_status sha3soc_construction_update(struct sha3soc_construction *c, size_t size) {
    if (!is_open(c))
        return SHA3SOC_BAD_ORDER;
    if (is(c, SHA3SOC_CONSTRUCTION_TUPLEHASH)) {
        if (size > c->element_left)
            return SHA3SOC_BAD_ELEMENT;
        c->element_left -= size;
    }
    if (c->leaves.sponge)
        add_to_tree(c, NULL, size);
    else
        add(c, SHA3SOC_ROOT, NULL, size);
    return settle(c);
}

enum sha3soc_status sha3soc_construction_end(struct sha3soc_construction *c,
                                             struct sha3soc_tail tail) {
    if (!is_open(c))
        return SHA3SOC_BAD_ORDER;
    if (!sha3soc_tail_is_valid(tail))
        return SHA3SOC_BAD_TAIL;
    if (tail.count && is_turbo(c))
        return SHA3SOC_BAD_PARAMETER;
    if (is(c, SHA3SOC_CONSTRUCTION_TUPLEHASH) &&
        (c->element_left || tail.count != c->element_tail_bits))
        return SHA3SOC_BAD_ELEMENT;
    c->tail = tail;
    c->ended = true;
    return SHA3SOC_OK;
}

/* Endings. Each leaves the root's last bits in `c->tail`. */

/* The number comes after the message's tail, so it is shifted by as many bits. */
static void add_after_tail(struct sha3soc_construction *c, uint64_t number) {
    size_t size = right_encode(c->scratch, number);

    for (size_t i = 0; i < size; i++) {
        unsigned bits = (unsigned)c->scratch[i] << c->tail.count | c->tail.bits;

        c->scratch[i] = (uint8_t)bits;
        c->tail.bits = (uint8_t)(bits >> 8);
    }
    add(c, SHA3SOC_ROOT, c->scratch, size);
}

static void finish_blocks(struct sha3soc_construction *c) {
    if (c->tail.count && !c->filled)
        begin(c, SHA3SOC_LEAF, c->leaves.sponge);
    if (c->tail.count || c->filled)
        close_leaf(c, c->tail);
    c->tail = SHA3SOC_NO_TAIL;
    add_after_tail(c, c->leaf_count);
}

static void finish_kt(struct sha3soc_construction *c) {
    static const uint8_t after_values[] = {0xff, 0xff};
    uint8_t number[MAX_NUMBER_BYTES]; /* not in `scratch`, which a leaf's value may need first */

    add_to_tree(c, c->custom, c->custom_size);
    add_to_tree(c, number, length_encode(number, c->custom_size));
    c->tail = domain_tail(c->branched ? KT_DOMAIN_ROOT : KT_DOMAIN_SINGLE);
    if (!c->branched)
        return;
    if (c->filled)
        close_leaf(c, c->leaves.tail);
    add(c, SHA3SOC_ROOT, number, length_encode(number, c->leaf_count));
    add(c, SHA3SOC_ROOT, after_values, sizeof after_values);
}

enum sha3soc_status sha3soc_construction_finish(struct sha3soc_construction *c, size_t output_bytes,
                                                struct sha3soc_tail *root_tail) {
    enum sha3soc_status status;

    if (!c->function || c->finished)
        return SHA3SOC_BAD_ORDER;
    if (!c->function->extendable && !output_bytes)
        return SHA3SOC_BAD_LENGTH;
    status = c->ended ? SHA3SOC_OK : sha3soc_construction_end(c, SHA3SOC_NO_TAIL);
    if (status != SHA3SOC_OK)
        return status;

    if (is(c, SHA3SOC_CONSTRUCTION_PARALLELHASH))
        finish_blocks(c);
    if (is(c, SHA3SOC_CONSTRUCTION_KT))
        finish_kt(c);
    else if (is(c, SHA3SOC_CONSTRUCTION_TURBOSHAKE))
        c->tail = domain_tail(c->domain);
    else if (!is(c, SHA3SOC_CONSTRUCTION_CSHAKE))
        add_after_tail(c, c->function->extendable ? 0 : 8 * (uint64_t)output_bytes - c->spare_bits);
    *root_tail = c->tail;
    c->finished = true;
    return settle(c);
}
