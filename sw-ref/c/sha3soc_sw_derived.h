/* SPDX-License-Identifier: MIT */
/*
 * cSHAKE, KMAC, TupleHash, ParallelHash, TurboSHAKE and KT in software (docs/derived.md).
 *
 * The calls follow those of sha3soc_sw.h, in their order, their errors and their wiping.
 * sha3soc_construction.h lists the errors that these functions add.
 */
#ifndef SHA3SOC_SW_DERIVED_H
#define SHA3SOC_SW_DERIVED_H

#include "sha3soc_construction.h"
#include "sha3soc_sw.h"

/* The fields are private. Copying a context forks the hash. */
struct sha3soc_sw_derived {
    struct sha3soc_construction construction;
    struct sha3soc_sw nodes[SHA3SOC_LEAF + 1];
    const uint8_t *data;
};

/* `parameters` may be null. Only KT's customisation is still needed after this call. */
enum sha3soc_status sha3soc_sw_derived_init(struct sha3soc_sw_derived *hash,
                                            const struct sha3soc_function *function,
                                            const struct sha3soc_parameters *parameters);

/* Begins a TupleHash's next element, whose `bits` then come by update and end. */
enum sha3soc_status sha3soc_sw_derived_element(struct sha3soc_sw_derived *hash, uint64_t bits);

enum sha3soc_status sha3soc_sw_derived_update(struct sha3soc_sw_derived *hash, const void *data,
                                              size_t size);

enum sha3soc_status sha3soc_sw_derived_end(struct sha3soc_sw_derived *hash,
                                           struct sha3soc_tail tail);

/* NOT_EXTENDABLE for KMAC, TupleHash and ParallelHash, except in their XOF forms. */
enum sha3soc_status sha3soc_sw_derived_squeeze(struct sha3soc_sw_derived *hash, void *output,
                                               size_t size);

/* Gives `size` bytes, which for those three is the L of SP 800-185, and wipes the context. */
enum sha3soc_status sha3soc_sw_derived_final(struct sha3soc_sw_derived *hash, void *digest,
                                             size_t size);

void sha3soc_sw_derived_wipe(struct sha3soc_sw_derived *hash);

/* Init, update and final in one call. For TupleHash the data is the only element. */
enum sha3soc_status sha3soc_sw_derive(const struct sha3soc_function *function,
                                      const struct sha3soc_parameters *parameters, const void *data,
                                      size_t size, void *digest, size_t digest_size);

#endif
