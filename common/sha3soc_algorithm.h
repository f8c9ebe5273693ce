/* SPDX-License-Identifier: MIT OR GPL-2.0-only */
/* The catalogue's algorithms, as a table. */
#ifndef SHA3SOC_ALGORITHM_H
#define SHA3SOC_ALGORITHM_H

#include "sha3soc_catalogue.h" /* generated: SHA3SOC_SHA3_256 and the other ids, and the limits */
#include "sha3soc_types.h"

enum sha3soc_profile { SHA3SOC_COMPACT, SHA3SOC_FAST };

enum sha3soc_scheme {
    SHA3SOC_SCHEME_SPONGE,
    SHA3SOC_SCHEME_ONE_ZEROS,
    SHA3SOC_SCHEME_ONE_ZEROS_BIT,
    SHA3SOC_SCHEME_ZEROS,
    SHA3SOC_SCHEME_UBI,
    SHA3SOC_SCHEME_SUFFIX_ZEROS,
};

enum sha3soc_field {
    SHA3SOC_FIELD_NONE,
    SHA3SOC_FIELD_BITS_BE64,
    SHA3SOC_FIELD_BITS_LE64,
    SHA3SOC_FIELD_BITS_BE128,
    SHA3SOC_FIELD_BITS_LE128,
    SHA3SOC_FIELD_BLOCKS_BE64,
    SHA3SOC_FIELD_DIGEST_LE16,
    SHA3SOC_FIELD_BITS_LE512,
};

/* catalogue.toml says what these mean. */
struct sha3soc_padding {
    uint8_t scheme; /* enum sha3soc_scheme */
    uint8_t suffix;
    uint8_t least_bytes;
    uint8_t trailer[2]; /* enum sha3soc_field */
};

struct sha3soc_algorithm {
    const char *name;
    uint16_t id;
    uint16_t block_bytes;
    uint16_t digest_bytes; /* if extendable, only the default */
    bool extendable;
    uint8_t family;   /* enum sha3soc_family: which software computes it */
    uint8_t profiles; /* a bit for each enum sha3soc_profile that has a core */
    uint8_t mode;     /* the fast core's number for it */
    struct sha3soc_padding padding;
};

extern const struct sha3soc_algorithm sha3soc_algorithms[SHA3SOC_ALGORITHM_COUNT];

/* Both return null if there is none. Names are taken in any letter case. */
const struct sha3soc_algorithm *sha3soc_algorithm_by_id(unsigned id);
const struct sha3soc_algorithm *sha3soc_algorithm_by_name(const char *name);
bool sha3soc_algorithm_is_named(const struct sha3soc_algorithm *algorithm, const char *name);

static inline bool sha3soc_has_profile(const struct sha3soc_algorithm *algorithm,
                                       enum sha3soc_profile profile) {
    return (unsigned)profile <= SHA3SOC_FAST && (algorithm->profiles >> profile & 1);
}

#endif
