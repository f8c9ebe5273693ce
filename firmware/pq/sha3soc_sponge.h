/*
 * SHA-3 and SHAKE in software, for thousands of short messages. It calls the same permutation as
 * sha3soc_sw_hash, but checks nothing, pads in the state, and wipes once for a whole batch.
 */
#ifndef SHA3SOC_SPONGE_H
#define SHA3SOC_SPONGE_H

#include "sha3soc.h"

struct sha3soc_sponge {
    _Alignas(16) uint8_t state[200];
    const struct sha3soc_algorithm *algorithm;
    size_t position; /* in the block */
    bool is_squeezing;
};

void sha3soc_sponge_init(struct sha3soc_sponge *sponge, const struct sha3soc_algorithm *algorithm);
void sha3soc_sponge_absorb(struct sha3soc_sponge *sponge, const uint8_t *data, size_t size);
void sha3soc_sponge_squeeze(struct sha3soc_sponge *sponge, uint8_t *output, size_t size);

/* Wipes the sponge, and the stack and the registers that its calls have used. */
void sha3soc_sponge_wipe(struct sha3soc_sponge *sponge);

/* As sha3soc_hash_many and sha3soc_hash_chains, for valid entries. */
void sha3soc_sponge_hash_many(const struct sha3soc_algorithm *algorithm,
                              const struct sha3soc_message *messages, size_t count);
void sha3soc_sponge_hash_chains(const struct sha3soc_algorithm *algorithm,
                                const struct sha3soc_chain *chains, size_t count);

#endif
