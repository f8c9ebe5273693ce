/* SPDX-License-Identifier: MIT OR GPL-2.0-only */
/* The catalogue's derived functions (docs/derived.md), as a table, and their parameters. */
#ifndef SHA3SOC_FUNCTION_H
#define SHA3SOC_FUNCTION_H

#include "sha3soc_algorithm.h"
#include "sha3soc_status.h"

#define SHA3SOC_DEFAULT_DOMAIN 0x1f
#define SHA3SOC_DEFAULT_BLOCK_SIZE 8192

enum sha3soc_takes {
    SHA3SOC_TAKES_KEY = 1 << 0,
    SHA3SOC_TAKES_CUSTOM = 1 << 1,
    SHA3SOC_TAKES_FUNCTION_NAME = 1 << 2,
    SHA3SOC_TAKES_DOMAIN = 1 << 3,
    SHA3SOC_TAKES_BLOCK_SIZE = 1 << 4,
};

struct sha3soc_function {
    const char *name;
    uint16_t id;          /* such as SHA3SOC_DERIVED_KMAC256 */
    uint8_t construction; /* enum sha3soc_construction_kind */
    uint8_t takes;        /* enum sha3soc_takes */
    bool extendable;      /* if not, the length of the output is one of its inputs */
    /*
     * What sha3soc_sw_init and the framer take for its sponge. This is no row of
     * sha3soc_algorithms. Its id and its sizes are those of the SHAKE whose core runs it.
     */
    struct sha3soc_algorithm sponge;
};

extern const struct sha3soc_function sha3soc_functions[SHA3SOC_FUNCTION_COUNT];

/* Both return null if there is none. A name is taken in any letter case, and has no length. */
const struct sha3soc_function *sha3soc_function_by_id(unsigned id);
const struct sha3soc_function *sha3soc_function_by_name(const char *name);

/* Leave at zero what the function does not take, or what is to have its default. */
struct sha3soc_parameters {
    const void *key; /* KMAC's; not null, even if it is empty */
    size_t key_size;
    const void *custom; /* KT hashes it last, so there it must stay until the first output */
    size_t custom_size;
    const void *function_name; /* cSHAKE's, which is for functions that NIST defines */
    size_t function_name_size;
    size_t block_size;            /* ParallelHash's, in bytes */
    uint8_t domain;               /* TurboSHAKE's, from 0x01 to 0x7f */
    struct sha3soc_tail key_tail; /* for a key that ends within a byte */
    uint8_t spare_bits; /* for an output that does: ignore so many top bits of its last byte */
};

/* Null parameters stand for none. UNKNOWN_ALGORITHM, NULL_POINTER, BAD_TAIL, BAD_PARAMETER. */
enum sha3soc_status sha3soc_function_check(const struct sha3soc_function *function,
                                           const struct sha3soc_parameters *parameters);

#endif
