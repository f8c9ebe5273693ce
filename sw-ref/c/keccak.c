// SPDX-License-Identifier: MIT
/* SHA-3, SHAKE and Keccak: one sponge, since they differ only in rate and padding. */
#include "keccak.h"
#include "family.h"

_Static_assert(8 * KECCAK_LANES <= SHA3SOC_SW_STATE_BYTES, "the context must hold the state");

const uint64_t sha3soc_keccak_round_constants[KECCAK_ROUNDS] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

static void start(struct sha3soc_sw *hash) {
    __builtin_memset(hash->state.bytes, 0, 8 * KECCAK_LANES);
}

static size_t absorb(struct sha3soc_sw *hash, const uint8_t *data, size_t size) {
    return sha3soc_keccak_absorb(hash->state.bytes, data, size, hash->algorithm->block_bytes);
}

static void finish(struct sha3soc_sw *hash, const struct sha3soc_ending *ending, size_t size) {
    (void)ending;
    absorb(hash, hash->last, size);
}

/* A block of zeros leaves the permutation alone to act. */
static void squeeze(struct sha3soc_sw *hash) {
    __builtin_memset(hash->last, 0, hash->algorithm->block_bytes);
    absorb(hash, hash->last, hash->algorithm->block_bytes);
}

const struct sha3soc_sw_family sha3soc_sw_keccak = {
    .start = start,
    .absorb = absorb,
    .finish = finish,
    .squeeze = squeeze,
};

/* TurboSHAKE's is a family of its own, so that the others never stop to ask for their rounds. */

static size_t absorb_12(struct sha3soc_sw *hash, const uint8_t *data, size_t size) {
    return sha3soc_keccak_absorb_12(hash->state.bytes, data, size, hash->algorithm->block_bytes);
}

static void finish_12(struct sha3soc_sw *hash, const struct sha3soc_ending *ending, size_t size) {
    (void)ending;
    absorb_12(hash, hash->last, size);
}

static void squeeze_12(struct sha3soc_sw *hash) {
    __builtin_memset(hash->last, 0, hash->algorithm->block_bytes);
    absorb_12(hash, hash->last, hash->algorithm->block_bytes);
}

const struct sha3soc_sw_family sha3soc_sw_keccak_12_rounds = {
    .start = start,
    .absorb = absorb_12,
    .finish = finish_12,
    .squeeze = squeeze_12,
};
