/* SPDX-License-Identifier: MIT OR GPL-2.0-only */
/* The message that a driver hashes on each core when it opens the SoC, and its known answers. */
#ifndef SHA3SOC_CHECK_H
#define SHA3SOC_CHECK_H

#include "sha3soc_algorithm.h"

#define SHA3SOC_CHECK_BYTES 256

static inline void sha3soc_check_message(uint8_t message[SHA3SOC_CHECK_BYTES]) {
    for (size_t i = 0; i < SHA3SOC_CHECK_BYTES; i++)
        message[i] = (uint8_t)i;
}

/* The catalogue has the digest's FNV-1a. In a plain sum, a bad wire's errors could cancel. */
static inline bool sha3soc_check_passes(const struct sha3soc_algorithm *algorithm,
                                        const uint8_t *digest) {
    static const uint32_t known[SHA3SOC_ALGORITHM_COUNT] = {SHA3SOC_ALGORITHM_CHECKS};
    uint32_t folded = 0x811c9dc5;

    for (size_t i = 0; i < algorithm->digest_bytes; i++)
        folded = (folded ^ digest[i]) * 0x01000193;
    return folded == known[algorithm - sha3soc_algorithms];
}

#endif
