/* SPDX-License-Identifier: MIT */
/* The functions that keccak_plain.c and keccak_neon.S each provide. */
#ifndef SHA3SOC_SW_KECCAK_H
#define SHA3SOC_SW_KECCAK_H

#include "sha3soc_types.h"

#define KECCAK_LANES 25
#define KECCAK_ROUNDS 24

extern const uint64_t sha3soc_keccak_round_constants[KECCAK_ROUNDS];

/*
 * For each whole block of `rate` bytes in `data`, adds it to the state and applies
 * Keccak-f[1600]. Returns the bytes taken. The state is the string S of FIPS 202, aligned to 8
 * bytes. The rate is 72, 104, 136, 144 or 168, and `size` is no less.
 */
size_t sha3soc_keccak_absorb(uint8_t *state, const uint8_t *data, size_t size, size_t rate);

/* The same with only the last 12 rounds, for TurboSHAKE. */
size_t sha3soc_keccak_absorb_12(uint8_t *state, const uint8_t *data, size_t size, size_t rate);

#endif
