/* The calls on whole messages: one, many, and chains. */
#include "checks.h"
#include "listing.h"
#include "registers.h"
#include "secrets.h"
#include "whole.h"

_Static_assert(sizeof(struct sha3soc_message) == 16 && sizeof(struct sha3soc_chain) == 16,
               "the SoC reads both as they are");

/* The fast core, if a list can be run on it, or else null. */
static struct sha3soc_slot *listing_slot(struct sha3soc_device *device, enum sha3soc_engine engine,
                                         const struct sha3soc_algorithm *algorithm) {
    if (engine != SHA3SOC_ENGINE_FAST || !device || !device->list.most)
        return NULL;
    return device->slot_for[algorithm - sha3soc_algorithms][SHA3SOC_FAST];
}

static enum sha3soc_status check_message(const struct sha3soc_algorithm *algorithm,
                                         const struct sha3soc_message *message) {
    if (!message->data && message->size)
        return SHA3SOC_NULL_POINTER;
    return sha3soc_check_digest(algorithm, message->digest, message->digest_size);
}

enum sha3soc_status sha3soc_hash(struct sha3soc_device *device, enum sha3soc_engine engine,
                                 unsigned id, const void *data, size_t size, void *digest,
                                 size_t digest_size) {
    const struct sha3soc_algorithm *algorithm = sha3soc_algorithm_by_id(id);
    /* Aligned, so that the SoC fetches it in one burst. */
    _Alignas(16) const struct sha3soc_message message = {data, size, digest, digest_size};
    if (!algorithm)
        return SHA3SOC_UNKNOWN_ALGORITHM;
    const enum sha3soc_status status = check_message(algorithm, &message);
    if (status != SHA3SOC_OK)
        return status;

    struct sha3soc_slot *slot = listing_slot(device, engine, algorithm);
    if (slot && sha3soc_has_profile(algorithm, SHA3SOC_FAST) &&
        sha3soc_list_reaches(&device->reach, &message) &&
        sha3soc_lies_in(&message, sizeof message, device->reach.readable))
        return sha3soc_list_run(device, slot, sha3soc_list_command(algorithm), &message, 1);
    return sha3soc_hash_whole(device, engine, algorithm, &message);
}

/* What is the same for all entries of a batch. */
struct batch {
    struct sha3soc_device *device;
    enum sha3soc_engine engine;
    const struct sha3soc_algorithm *algorithm;
    struct sha3soc_slot *slot; /* null unless the SoC can run it as a list */
    struct sha3soc_span entries;
};

static enum sha3soc_status plan(struct batch *batch, struct sha3soc_device *device,
                                enum sha3soc_engine engine, unsigned id, const void *entries,
                                size_t count) {
    const struct sha3soc_algorithm *algorithm = sha3soc_algorithm_by_id(id);
    const size_t size = count * sizeof(struct sha3soc_message);
    if (!algorithm)
        return SHA3SOC_UNKNOWN_ALGORITHM;
    if (!entries && count)
        return SHA3SOC_NULL_POINTER;
    if (size / sizeof(struct sha3soc_message) != count)
        return SHA3SOC_BAD_BATCH;

    *batch = (struct batch){device, engine, algorithm, NULL, {(uintptr_t)entries, size}};
    if (engine == SHA3SOC_ENGINE_SOFTWARE)
        return SHA3SOC_OK;
    struct sha3soc_slot *slot;
    const enum sha3soc_status status =
        sha3soc_find_slot(device, (enum sha3soc_profile)engine, algorithm, &slot);
    if (status != SHA3SOC_OK)
        return status;
    if (count && (uintptr_t)entries % sizeof(uint32_t) == 0 &&
        sha3soc_lies_in(entries, size, device->reach.readable))
        batch->slot = listing_slot(device, engine, algorithm);
    return device->in_callback ? SHA3SOC_BUSY : SHA3SOC_OK;
}

static inline enum sha3soc_status check_entry(const struct batch *batch,
                                              const struct sha3soc_message *message) {
    const enum sha3soc_status status = check_message(batch->algorithm, message);
    if (status != SHA3SOC_OK)
        return status;
    const uintptr_t digest = (uintptr_t)message->digest;
    if (digest < batch->entries.start + batch->entries.size &&
        digest + message->digest_size > batch->entries.start)
        return SHA3SOC_BAD_BATCH;
    return !batch->slot || sha3soc_list_reaches(&batch->device->reach, message) ? SHA3SOC_OK
                                                                                : SHA3SOC_BAD_BATCH;
}

/* Waiting for the SoC may yet end in a refusal, which changes nothing if no entry has run. */
static bool has_failed(enum sha3soc_status status, size_t tried) {
    const bool is_refusal = status == SHA3SOC_BUSY || status == SHA3SOC_NOT_OPEN;
    return status != SHA3SOC_OK && (!is_refusal || tried > 1);
}

static enum sha3soc_status run_list(const struct batch *batch, size_t count) {
    return sha3soc_list_run(batch->device, batch->slot, sha3soc_list_command(batch->algorithm),
                            (const void *)batch->entries.start, count);
}

enum sha3soc_status sha3soc_hash_many(struct sha3soc_device *device, enum sha3soc_engine engine,
                                      unsigned id, const struct sha3soc_message *messages,
                                      size_t count) {
    struct batch batch;
    enum sha3soc_status status = plan(&batch, device, engine, id, messages, count);
    for (size_t i = 0; i < count && status == SHA3SOC_OK; i++)
        status = check_entry(&batch, &messages[i]);
    if (status != SHA3SOC_OK)
        return status;

    size_t tried = 0;
    if (batch.slot)
        status = run_list(&batch, count);
    while (!batch.slot && tried < count && status == SHA3SOC_OK)
        status = sha3soc_hash_whole(device, engine, batch.algorithm, &messages[tried++]);
    for (size_t i = 0; has_failed(status, tried) && i < count; i++)
        sha3soc_forget(messages[i].digest, messages[i].digest_size);
    return status;
}

static enum sha3soc_status check_chain(const struct batch *batch,
                                       const struct sha3soc_chain *chain) {
    if (chain->size != SHA3SOC_LINK_BYTES || chain->digest_size != SHA3SOC_LINK_VALUE_BYTES)
        return SHA3SOC_BAD_LENGTH;
    return check_entry(batch, &(struct sha3soc_message){chain->data, chain->size, chain->digest,
                                                        chain->digest_size});
}

static enum sha3soc_status walk_chain(const struct batch *batch,
                                      const struct sha3soc_chain *chain) {
    uint8_t link[SHA3SOC_LINK_BYTES];
    uint8_t *value = link + sizeof link - SHA3SOC_LINK_VALUE_BYTES, *counter = value - 1;
    const struct sha3soc_message message = {link, sizeof link, value, SHA3SOC_LINK_VALUE_BYTES};
    enum sha3soc_status status = SHA3SOC_OK;

    __builtin_memcpy(link, chain->data, sizeof link);
    for (unsigned i = 0; i <= chain->repeats && status == SHA3SOC_OK; i++, ++*counter)
        status = sha3soc_hash_whole(batch->device, batch->engine, batch->algorithm, &message);
    if (status == SHA3SOC_OK)
        __builtin_memcpy(chain->digest, value, SHA3SOC_LINK_VALUE_BYTES);
    sha3soc_forget(link, sizeof link);
    sha3soc_sw_wipe_stack(0);
    return status;
}

enum sha3soc_status sha3soc_hash_chains(struct sha3soc_device *device, enum sha3soc_engine engine,
                                        unsigned id, const struct sha3soc_chain *chains,
                                        size_t count) {
    struct batch batch;
    enum sha3soc_status status = plan(&batch, device, engine, id, chains, count);
    if (status == SHA3SOC_OK && !batch.algorithm->extendable)
        status = SHA3SOC_NOT_EXTENDABLE;
    for (size_t i = 0; i < count && status == SHA3SOC_OK; i++)
        status = check_chain(&batch, &chains[i]);
    if (status != SHA3SOC_OK)
        return status;

    const bool is_listed = batch.slot && batch.slot->features & BIT(DIRECTORY__SLOT__CHAINS);
    size_t tried = 0;
    if (is_listed)
        status = run_list(&batch, count);
    while (!is_listed && tried < count && status == SHA3SOC_OK)
        status = walk_chain(&batch, &chains[tried++]);
    for (size_t i = 0; has_failed(status, tried) && i < count; i++)
        sha3soc_forget(chains[i].digest, chains[i].digest_size);
    return status;
}
