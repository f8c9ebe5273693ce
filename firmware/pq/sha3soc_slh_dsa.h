/*
 * SLH-DSA-SHAKE-128f, of FIPS 205, on a core or in software.
 *
 * A call takes under 16 KiB of stack and no heap, and wipes its secrets, in DDR as well. It may
 * give any status of sha3soc_hash_many, or NULL_POINTER, and then leaves zeros in its outputs.
 */
#ifndef SHA3SOC_SLH_DSA_H
#define SHA3SOC_SLH_DSA_H

#include "sha3soc_pq.h"

#define SHA3SOC_SLH_DSA_SEEDS_BYTES 48 /* SK.seed, SK.prf and PK.seed */
#define SHA3SOC_SLH_DSA_PUBLIC_KEY_BYTES 32
#define SHA3SOC_SLH_DSA_SECRET_KEY_BYTES 64
#define SHA3SOC_SLH_DSA_RANDOM_BYTES 16
#define SHA3SOC_SLH_DSA_SIGNATURE_BYTES 17088
#define SHA3SOC_SLH_DSA_MAX_CONTEXT_BYTES 255

struct sha3soc_slh_dsa_message {
    const void *data;
    size_t size;
    const void *context; /* the context string, which may be empty; BAD_LENGTH if it is too long */
    size_t context_size;
    bool is_internal; /* `data` is all of M, as slh_sign_internal takes it, and has no context */
};

/* The seeds must come from an approved random generator. */
enum sha3soc_status sha3soc_slh_dsa_keygen(const struct sha3soc_hasher *hasher,
                                           uint8_t public_key[SHA3SOC_SLH_DSA_PUBLIC_KEY_BYTES],
                                           uint8_t secret_key[SHA3SOC_SLH_DSA_SECRET_KEY_BYTES],
                                           const uint8_t seeds[SHA3SOC_SLH_DSA_SEEDS_BYTES]);

/* With a null `random`, this is the deterministic variant. */
enum sha3soc_status sha3soc_slh_dsa_sign(const struct sha3soc_hasher *hasher,
                                         uint8_t signature[SHA3SOC_SLH_DSA_SIGNATURE_BYTES],
                                         const struct sha3soc_slh_dsa_message *message,
                                         const uint8_t secret_key[SHA3SOC_SLH_DSA_SECRET_KEY_BYTES],
                                         const uint8_t random[SHA3SOC_SLH_DSA_RANDOM_BYTES]);

/*
 * True only for a valid signature. `status`, unless null, tells a wrong signature, for which it is
 * OK, from one that could not be checked.
 */
bool sha3soc_slh_dsa_verify(const struct sha3soc_hasher *hasher, const uint8_t *signature,
                            size_t signature_size, const struct sha3soc_slh_dsa_message *message,
                            const uint8_t public_key[SHA3SOC_SLH_DSA_PUBLIC_KEY_BYTES],
                            enum sha3soc_status *status);

#endif
