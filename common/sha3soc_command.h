/* SPDX-License-Identifier: MIT OR GPL-2.0-only */
/* The fast cores' command word, which travels lowest byte first. See docs/streams.md. */
#ifndef SHA3SOC_COMMAND_H
#define SHA3SOC_COMMAND_H

#include "sha3soc_algorithm.h"

enum sha3soc_op {
    SHA3SOC_OP_ABSORB = 1,
    SHA3SOC_OP_FINISH,
    SHA3SOC_OP_SQUEEZE,
    SHA3SOC_OP_SAVE,
    SHA3SOC_OP_RESTORE,
    SHA3SOC_OP_WIPE,
};

#define SHA3SOC_COMMAND_BYTES 8
#define SHA3SOC_COMMAND_FIRST (1u << 16)
#define SHA3SOC_COMMAND_KEEP (1u << 17)
#define SHA3SOC_COMMAND_MORE (1u << 19)
#define SHA3SOC_COMMAND_MAX_LENGTH 0xffffffu
#define SHA3SOC_MAX_SAVED_BYTES 208 /* the longest reply to SAVE */

/* A link of a chain ends with a counter of one byte and then a value, as in SLH-DSA-SHAKE-128. */
#define SHA3SOC_LINK_BYTES 64
#define SHA3SOC_LINK_VALUE_BYTES 16

/* A command is this, or-ed with the flags and fields that its operation takes. WIPE has no mode. */
static inline uint64_t sha3soc_command(enum sha3soc_op op,
                                       const struct sha3soc_algorithm *algorithm) {
    return (uint32_t)op | (uint32_t)algorithm->mode << 8;
}

static inline uint64_t sha3soc_command_tail(struct sha3soc_tail tail) {
    return (uint32_t)tail.count << 20 | (uint32_t)tail.bits << 24;
}

static inline uint64_t sha3soc_command_length(uint32_t output_bytes) {
    return (uint64_t)output_bytes << 32;
}

static inline uint64_t sha3soc_command_repeats(uint8_t repeats) {
    return (uint64_t)repeats << 56;
}

#endif
