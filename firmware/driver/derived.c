/* The derived functions: common/'s constructions, on a context for the root and one for a leaf. */
#include "checks.h"
#include "listing.h"
#include "opened.h"
#include "registers.h"
#include "secrets.h"

/* The contexts wipe their own stack. Above it lie the construction's frames, with a tail in them.
 */
#define CONSTRUCTION_STACK_BYTES (256u + SHA3SOC_STACK_MARGIN)

#define APART __attribute__((noinline))

static struct sha3soc_derived *owner(struct sha3soc_construction *construction) {
    return (struct sha3soc_derived *)construction;
}

/* The context is begun as the SHAKE's, which finds it the core, and then changes its sponge. */
static enum sha3soc_status begin(struct sha3soc_construction *c, enum sha3soc_node node,
                                 const struct sha3soc_algorithm *sponge) {
    struct sha3soc_derived *hash = owner(c);
    struct sha3soc_context *context = &hash->nodes[node];
    const enum sha3soc_engine engine = hash->device ? SHA3SOC_ENGINE_FAST : SHA3SOC_ENGINE_SOFTWARE;
    const enum sha3soc_status status = sha3soc_init(context, hash->device, engine, sponge->id);
    if (status != SHA3SOC_OK)
        return status;
    context->algorithm = sponge;
    return hash->device ? sha3soc_frame_init(&context->framer, sponge, SHA3SOC_FAST)
                        : sha3soc_sw_init(&context->software, sponge);
}

static enum sha3soc_status absorb(struct sha3soc_construction *c, enum sha3soc_node node,
                                  const uint8_t *bytes, size_t size) {
    return sha3soc_update(&owner(c)->nodes[node], bytes, size);
}

static enum sha3soc_status pass_on(struct sha3soc_construction *c, enum sha3soc_node node,
                                   size_t size) {
    const uint8_t *bytes = owner(c)->data;
    owner(c)->data += size;
    return absorb(c, node, bytes, size);
}

static enum sha3soc_status finish_leaf(struct sha3soc_construction *c, struct sha3soc_tail tail,
                                       uint8_t *value, size_t size) {
    struct sha3soc_context *leaf = &owner(c)->nodes[SHA3SOC_LEAF];
    const enum sha3soc_status status = sha3soc_end(leaf, tail);
    return status == SHA3SOC_OK ? sha3soc_final(leaf, value, size) : status;
}

/* Takes no leaf unless the SoC can run them as a list. */
static enum sha3soc_status hash_leaves(struct sha3soc_construction *c, size_t size, size_t *count) {
    struct sha3soc_derived *hash = owner(c);
    struct sha3soc_device *device = hash->device;
    const struct sha3soc_leaves *leaves = &c->leaves;
    if (!device || !device->list.most ||
        !sha3soc_lies_in(hash, sizeof *hash, device->reach.readable) ||
        !sha3soc_list_reaches(
            &device->reach,
            &(struct sha3soc_message){hash->data, size, hash->values, sizeof hash->values}))
        return SHA3SOC_OK;

    uint8_t *value = hash->values;
    for (; *count < SHA3SOC_LISTED_LEAVES && size >= leaves->size; size -= leaves->size) {
        hash->list[(*count)++] =
            (struct sha3soc_message){hash->data, leaves->size, value, leaves->value_size};
        hash->data += leaves->size;
        value += leaves->value_size;
    }
    const uint32_t command =
        sha3soc_list_command(leaves->sponge) | (uint32_t)sha3soc_command_tail(leaves->tail);
    const enum sha3soc_status status =
        sha3soc_list_run(device, hash->nodes[SHA3SOC_ROOT].slot, command, hash->list, *count);
    return status == SHA3SOC_OK ? absorb(c, SHA3SOC_ROOT, hash->values, value - hash->values)
                                : status;
}

static const struct sha3soc_sponge_ops ops = {begin, absorb, pass_on, finish_leaf, hash_leaves};

/* What would be refused in the middle of a call is refused here, before anything changes. */
static enum sha3soc_status check_call(const struct sha3soc_derived *hash, const void *buffer,
                                      size_t size) {
    if (!hash || (!buffer && size))
        return SHA3SOC_NULL_POINTER;
    if (!hash->construction.function)
        return hash->failure != SHA3SOC_OK ? hash->failure : SHA3SOC_BAD_ORDER;
    if (hash->device && !hash->device->address)
        return SHA3SOC_NOT_OPEN;
    return hash->device && hash->device->in_callback ? SHA3SOC_BUSY : SHA3SOC_OK;
}

static enum sha3soc_status drop(struct sha3soc_derived *hash, bool had_leaves) {
    enum sha3soc_status status = sha3soc_abort(&hash->nodes[SHA3SOC_ROOT]);
    if (had_leaves && status != SHA3SOC_BUSY) {
        const enum sha3soc_status of_leaf = sha3soc_abort(&hash->nodes[SHA3SOC_LEAF]);
        status = status == SHA3SOC_OK ? of_leaf : status;
        sha3soc_forget(hash->values, sizeof hash->values);
    }
    if (status != SHA3SOC_BUSY) {
        sha3soc_forget(&hash->construction, sizeof hash->construction);
        hash->failure = SHA3SOC_OK;
    }
    return status;
}

/* A failure has wiped the construction or the root, and takes the rest with it. */
static enum sha3soc_status settle(struct sha3soc_derived *hash, enum sha3soc_status status) {
    if (status != SHA3SOC_OK &&
        !(hash->construction.function && hash->nodes[SHA3SOC_ROOT].algorithm)) {
        drop(hash, true);
        hash->failure = status;
    }
    return status;
}

static enum sha3soc_status check_engine(struct sha3soc_device *device, enum sha3soc_engine engine,
                                        const struct sha3soc_function *function) {
    if (engine == SHA3SOC_ENGINE_SOFTWARE)
        return SHA3SOC_OK;
    struct sha3soc_slot *slot;
    const enum sha3soc_status status = sha3soc_find_slot(
        device, (enum sha3soc_profile)engine, sha3soc_algorithm_by_id(function->sponge.id), &slot);
    if (status != SHA3SOC_OK)
        return status;
    if (!(slot->features & BIT(DIRECTORY__SLOT__DERIVES)))
        return SHA3SOC_NO_CORE;
    return device->in_callback ? SHA3SOC_BUSY : SHA3SOC_OK;
}

/* The context may be uninitialised, or hold a message whose state is still in the core. */
static APART enum sha3soc_status start(struct sha3soc_derived *hash,
                                       const struct sha3soc_function *function,
                                       const struct sha3soc_parameters *parameters) {
    for (unsigned node = SHA3SOC_ROOT; node <= SHA3SOC_LEAF; node++) {
        const enum sha3soc_status status = sha3soc_drop_unfinished(&hash->nodes[node]);
        if (status != SHA3SOC_OK)
            return status;
        sha3soc_wipe_memory(&hash->nodes[node], sizeof hash->nodes[node]);
    }
    return settle(hash, sha3soc_construction_init(&hash->construction, &ops, function, parameters));
}

enum sha3soc_status sha3soc_derived_init(struct sha3soc_derived *hash,
                                         struct sha3soc_device *device, enum sha3soc_engine engine,
                                         unsigned id, const struct sha3soc_parameters *parameters) {
    const struct sha3soc_function *function = sha3soc_function_by_id(id);
    enum sha3soc_status status =
        hash ? sha3soc_function_check(function, parameters) : SHA3SOC_NULL_POINTER;
    if (status == SHA3SOC_OK)
        status = check_engine(device, engine, function);
    if (status != SHA3SOC_OK)
        return status;

    const uint32_t mark = sha3soc_call_begins();
    hash->device = engine == SHA3SOC_ENGINE_SOFTWARE ? NULL : device;
    hash->failure = SHA3SOC_OK;
    status = start(hash, function, parameters);
    sha3soc_call_ends(mark, parameters ? parameters->key_size : 0, CONSTRUCTION_STACK_BYTES);
    return status;
}

enum sha3soc_status sha3soc_derived_element(struct sha3soc_derived *hash, uint64_t bits) {
    const enum sha3soc_status status = check_call(hash, NULL, 0);
    if (status != SHA3SOC_OK)
        return status;
    return settle(hash, sha3soc_construction_element(&hash->construction, bits));
}

enum sha3soc_status sha3soc_derived_update(struct sha3soc_derived *hash, const void *data,
                                           size_t size) {
    const enum sha3soc_status status = check_call(hash, data, size);
    if (status != SHA3SOC_OK)
        return status;
    hash->data = data;
    return settle(hash, sha3soc_construction_update(&hash->construction, size));
}

enum sha3soc_status sha3soc_derived_end(struct sha3soc_derived *hash, struct sha3soc_tail tail) {
    const enum sha3soc_status status = check_call(hash, NULL, 0);
    return status == SHA3SOC_OK ? sha3soc_construction_end(&hash->construction, tail) : status;
}

static APART enum sha3soc_status end_root(struct sha3soc_derived *hash, size_t size) {
    struct sha3soc_tail tail;
    const enum sha3soc_status status =
        sha3soc_construction_finish(&hash->construction, size, &tail);
    return status == SHA3SOC_OK ? sha3soc_end(&hash->nodes[SHA3SOC_ROOT], tail) : status;
}

static enum sha3soc_status ready_output(struct sha3soc_derived *hash, size_t size) {
    if (hash->construction.finished)
        return SHA3SOC_OK;
    const uint32_t mark = sha3soc_call_begins();
    const size_t traffic = hash->construction.custom_size;
    const enum sha3soc_status status = end_root(hash, size);
    sha3soc_call_ends(mark, traffic, CONSTRUCTION_STACK_BYTES);
    return status;
}

enum sha3soc_status sha3soc_derived_squeeze(struct sha3soc_derived *hash, void *output,
                                            size_t size) {
    enum sha3soc_status status = check_call(hash, output, size);
    if (status != SHA3SOC_OK)
        return status;
    if (!hash->construction.function->extendable)
        return SHA3SOC_NOT_EXTENDABLE;
    status = ready_output(hash, size);
    if (status == SHA3SOC_OK)
        status = sha3soc_squeeze(&hash->nodes[SHA3SOC_ROOT], output, size);
    return settle(hash, status);
}

enum sha3soc_status sha3soc_derived_final(struct sha3soc_derived *hash, void *digest, size_t size) {
    enum sha3soc_status status = check_call(hash, digest, size);
    if (status == SHA3SOC_OK)
        status = sha3soc_check_digest(&hash->construction.function->sponge, digest, size);
    if (status != SHA3SOC_OK)
        return status;
    status = ready_output(hash, size);
    if (status == SHA3SOC_OK)
        status = sha3soc_final(&hash->nodes[SHA3SOC_ROOT], digest, size);
    return status == SHA3SOC_OK ? sha3soc_derived_abort(hash) : settle(hash, status);
}

enum sha3soc_status sha3soc_derived_abort(struct sha3soc_derived *hash) {
    return hash ? drop(hash, hash->construction.leaves.sponge) : SHA3SOC_NULL_POINTER;
}

enum sha3soc_status sha3soc_derive(struct sha3soc_device *device, enum sha3soc_engine engine,
                                   unsigned id, const struct sha3soc_parameters *parameters,
                                   const void *data, size_t size, void *digest,
                                   size_t digest_size) {
    struct sha3soc_derived hash;
    enum sha3soc_status status = sha3soc_derived_init(&hash, device, engine, id, parameters);
    if (status != SHA3SOC_OK)
        return status;
    if (hash.construction.function->construction == SHA3SOC_CONSTRUCTION_TUPLEHASH)
        status = sha3soc_derived_element(&hash, 8 * (uint64_t)size);
    if (status == SHA3SOC_OK)
        status = sha3soc_derived_update(&hash, data, size);
    if (status == SHA3SOC_OK)
        status = sha3soc_derived_final(&hash, digest, digest_size);
    if (status != SHA3SOC_OK)
        sha3soc_derived_abort(&hash);
    return status;
}
