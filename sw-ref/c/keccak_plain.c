// SPDX-License-Identifier: MIT
/* Keccak-f[1600] in the terms of section 3.2 of FIPS 202. Lane (x, y) is a[y][x]. */
#include "keccak.h"
#include "tuning.h"
#include "words.h"

#if !SHA3SOC_SW_NEON

/* Unrolled, so that every index and rotation is a constant and the lanes can be in registers. */
#define FOR_EACH(i) _Pragma("GCC unroll 5") for (unsigned i = 0; i < 5; i++)

/*
 * One round, from `a` into `next`. Each row of the result is finished before the next is begun,
 * which keeps few lanes in flight.
 */
ALWAYS_INLINE void round_into(uint64_t next[5][5], uint64_t a[5][5], unsigned round) {
    static const uint8_t rho[5][5] = {
        {0, 1, 62, 28, 27},  {36, 44, 6, 55, 20}, {3, 10, 43, 25, 39},
        {41, 45, 15, 21, 8}, {18, 2, 61, 56, 14},
    };
    uint64_t b[5], c[5], d[5];

    FOR_EACH (x) /* theta's column parities */
        c[x] = a[0][x] ^ a[1][x] ^ a[2][x] ^ a[3][x] ^ a[4][x];
    FOR_EACH (x)
        d[x] = c[(x + 4) % 5] ^ rotl64(c[(x + 1) % 5], 1);
    FOR_EACH (y) {
        FOR_EACH (x) { /* theta and rho, on the lane that pi brings to (x, y) */
            unsigned from_x = (x + 3 * y) % 5, from_y = x;

            b[x] = rotl64(a[from_y][from_x] ^ d[from_x], rho[from_y][from_x]);
        }
        FOR_EACH (x) /* chi */
            next[y][x] = b[x] ^ (~b[(x + 1) % 5] & b[(x + 2) % 5]);
    }
    next[0][0] ^= sha3soc_keccak_round_constants[round]; /* iota */
}

ALWAYS_INLINE void permute(uint64_t a[5][5], uint64_t between[5][5], unsigned rounds) {
    for (unsigned round = KECCAK_ROUNDS - rounds; round < KECCAK_ROUNDS; round += 2) {
        round_into(between, a, round);
        round_into(a, between, round + 1);
    }
}

ALWAYS_INLINE size_t absorb(uint8_t *state, const uint8_t *data, size_t size, size_t rate,
                            unsigned rounds) {
    uint64_t a[5][5], between[5][5];
    size_t taken;

    FOR_EACH (y)
        FOR_EACH (x)
            a[y][x] = load_le64(state + 8 * (x + 5 * y));
    for (taken = 0; size - taken >= rate; taken += rate) {
        FOR_EACH (y)
            FOR_EACH (x)
                if (8 * (x + 5 * y) < rate)
                    a[y][x] ^= load_le64(data + taken + 8 * (x + 5 * y));
        permute(a, between, rounds);
    }
    FOR_EACH (y)
        FOR_EACH (x)
            store_le64(state + 8 * (x + 5 * y), a[y][x]);
    sha3soc_wipe_memory(a, sizeof a);
    sha3soc_wipe_memory(between, sizeof between);
    return taken;
}

/*
 * The same C once more, for the x86-64 processors that have BMI. Their ANDN and RORX save chi's
 * complements and the copies that two-operand instructions need. Only a hosted program can ask
 * the compiler's run-time library what it runs on.
 */
#if SHA3SOC_SW_TUNED && defined(__x86_64__) && __STDC_HOSTED__
#define WITH_BMI __attribute__((target("bmi,bmi2")))
#define HAS_BMI (__builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2"))
#else
#define WITH_BMI
#define HAS_BMI false
#endif

#define DEFINE_ABSORB(name, rounds)                                                                \
    WITH_BMI static size_t name##_with_bmi(uint8_t *state, const uint8_t *data, size_t size,       \
                                           size_t rate) {                                          \
        return absorb(state, data, size, rate, rounds);                                            \
    }                                                                                              \
    size_t name(uint8_t *state, const uint8_t *data, size_t size, size_t rate) {                   \
        return HAS_BMI ? name##_with_bmi(state, data, size, rate)                                  \
                       : absorb(state, data, size, rate, rounds);                                  \
    }

DEFINE_ABSORB(sha3soc_keccak_absorb, KECCAK_ROUNDS)
DEFINE_ABSORB(sha3soc_keccak_absorb_12, 12)

#endif
