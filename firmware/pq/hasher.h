/* Whole messages on a hasher: by the driver on a core, and by the lean sponge in software. */
#ifndef SHA3SOC_PQ_HASHER_H
#define SHA3SOC_PQ_HASHER_H

#include "sha3soc_pq.h"
#include "sha3soc_sponge.h"

static inline bool is_software(const struct sha3soc_hasher *hasher) {
    return hasher->engine == SHA3SOC_ENGINE_SOFTWARE;
}

static inline enum sha3soc_status hash_many(const struct sha3soc_hasher *hasher, unsigned algorithm,
                                            const struct sha3soc_message *messages, size_t count) {
    if (is_software(hasher)) {
        sha3soc_sponge_hash_many(sha3soc_algorithm_by_id(algorithm), messages, count);
        return SHA3SOC_OK;
    }
    if (count == 1)
        return sha3soc_hash(hasher->device, hasher->engine, algorithm, messages->data,
                            messages->size, messages->digest, messages->digest_size);
    return sha3soc_hash_many(hasher->device, hasher->engine, algorithm, messages, count);
}

static inline enum sha3soc_status hash_chains(const struct sha3soc_hasher *hasher,
                                              unsigned algorithm,
                                              const struct sha3soc_chain *chains, size_t count) {
    if (!is_software(hasher))
        return sha3soc_hash_chains(hasher->device, hasher->engine, algorithm, chains, count);
    sha3soc_sponge_hash_chains(sha3soc_algorithm_by_id(algorithm), chains, count);
    return SHA3SOC_OK;
}

#endif
