/*
 * The FIPS 202 hooks of mlkem-native and mldsa-native, single and fourfold. The libraries include
 * this file through their configurations; programs include sha3soc_pq.h.
 */
#ifndef SHA3SOC_FIPS202_H
#define SHA3SOC_FIPS202_H

#include "sha3soc_xof.h"

#define SHAKE128_RATE 168
#define SHAKE256_RATE 136

struct sha3soc_xof_x4 {
    struct sha3soc_xof lanes[SHA3SOC_XOF_LANES];
};

/* None of these returns after a failure: see sha3soc_pq_failed. */
void sha3soc_fips202_hash(unsigned algorithm, uint8_t *output, size_t output_size,
                          const uint8_t *input, size_t size);
void sha3soc_fips202_init(struct sha3soc_xof *xof, unsigned algorithm);
void sha3soc_fips202_absorb(struct sha3soc_xof *xof, const uint8_t *input, size_t size);
void sha3soc_fips202_squeeze(uint8_t *output, size_t size, struct sha3soc_xof *xof);
void sha3soc_fips202_release(struct sha3soc_xof *xof);

void sha3soc_fips202_hash_x4(unsigned algorithm, uint8_t *const outputs[], size_t output_size,
                             const uint8_t *const inputs[], size_t size);
void sha3soc_fips202_init_x4(struct sha3soc_xof_x4 *xofs, unsigned algorithm);
void sha3soc_fips202_absorb_x4(struct sha3soc_xof_x4 *xofs, const uint8_t *const inputs[],
                               size_t size);
void sha3soc_fips202_squeeze_x4(uint8_t *const outputs[], size_t size, struct sha3soc_xof_x4 *xofs);
void sha3soc_fips202_release_x4(struct sha3soc_xof_x4 *xofs);

#define SHA3SOC_HOOK(name, ...) SHA3SOC_PQ_TIMED(sha3soc_fips202_##name(__VA_ARGS__))
#define SHA3SOC_INPUTS(...) ((const uint8_t *const[]){__VA_ARGS__})
#define SHA3SOC_OUTPUTS(...) ((uint8_t *const[]){__VA_ARGS__})
#define SHA3SOC_ABSORB_X4(xofs, a, b, c, d, size)                                                  \
    SHA3SOC_HOOK(absorb_x4, xofs, SHA3SOC_INPUTS(a, b, c, d), size)
#define SHA3SOC_SQUEEZE_X4(rate, a, b, c, d, blocks, xofs)                                         \
    SHA3SOC_HOOK(squeeze_x4, SHA3SOC_OUTPUTS(a, b, c, d), (blocks) * (rate), xofs)

/* mlkem-native */
typedef struct sha3soc_xof mlk_shake128ctx;
typedef struct sha3soc_xof_x4 mlk_shake128x4ctx;

#define mlk_sha3_256(output, ...) SHA3SOC_HOOK(hash, SHA3SOC_SHA3_256, output, 32, __VA_ARGS__)
#define mlk_sha3_512(output, ...) SHA3SOC_HOOK(hash, SHA3SOC_SHA3_512, output, 64, __VA_ARGS__)
#define mlk_shake256(...) SHA3SOC_HOOK(hash, SHA3SOC_SHAKE256, __VA_ARGS__)
#define mlk_shake256x4(out0, out1, out2, out3, output_size, in0, in1, in2, in3, size)              \
    SHA3SOC_HOOK(hash_x4, SHA3SOC_SHAKE256, SHA3SOC_OUTPUTS(out0, out1, out2, out3), output_size,  \
                 SHA3SOC_INPUTS(in0, in1, in2, in3), size)

#define mlk_shake128_init(xof) SHA3SOC_HOOK(init, xof, SHA3SOC_SHAKE128)
#define mlk_shake128_absorb_once(...) SHA3SOC_HOOK(absorb, __VA_ARGS__)
#define mlk_shake128_squeezeblocks(output, blocks, xof)                                            \
    SHA3SOC_HOOK(squeeze, output, (blocks) * SHAKE128_RATE, xof)
#define mlk_shake128_release(xof) SHA3SOC_HOOK(release, xof)

#define mlk_shake128x4_init(xofs) SHA3SOC_HOOK(init_x4, xofs, SHA3SOC_SHAKE128)
#define mlk_shake128x4_absorb_once SHA3SOC_ABSORB_X4
#define mlk_shake128x4_squeezeblocks(...) SHA3SOC_SQUEEZE_X4(SHAKE128_RATE, __VA_ARGS__)
#define mlk_shake128x4_release(xofs) SHA3SOC_HOOK(release_x4, xofs)

/* mldsa-native. The first squeeze ends the input, so `finalize` has nothing to do. */
typedef struct sha3soc_xof mld_shake128ctx, mld_shake256ctx;
typedef struct sha3soc_xof_x4 mld_shake128x4ctx, mld_shake256x4ctx;

#define mld_shake256(...) SHA3SOC_HOOK(hash, SHA3SOC_SHAKE256, __VA_ARGS__)

#define mld_shake128_init(xof) SHA3SOC_HOOK(init, xof, SHA3SOC_SHAKE128)
#define mld_shake128_absorb(...) SHA3SOC_HOOK(absorb, __VA_ARGS__)
#define mld_shake128_finalize(xof) ((void)(xof))
#define mld_shake128_squeeze(...) SHA3SOC_HOOK(squeeze, __VA_ARGS__)
#define mld_shake128_release(xof) SHA3SOC_HOOK(release, xof)

#define mld_shake256_init(xof) SHA3SOC_HOOK(init, xof, SHA3SOC_SHAKE256)
#define mld_shake256_absorb(...) SHA3SOC_HOOK(absorb, __VA_ARGS__)
#define mld_shake256_finalize(xof) ((void)(xof))
#define mld_shake256_squeeze(...) SHA3SOC_HOOK(squeeze, __VA_ARGS__)
#define mld_shake256_release(xof) SHA3SOC_HOOK(release, xof)

#define mld_shake128x4_init(xofs) SHA3SOC_HOOK(init_x4, xofs, SHA3SOC_SHAKE128)
#define mld_shake128x4_absorb_once SHA3SOC_ABSORB_X4
#define mld_shake128x4_squeezeblocks(...) SHA3SOC_SQUEEZE_X4(SHAKE128_RATE, __VA_ARGS__)
#define mld_shake128x4_release(xofs) SHA3SOC_HOOK(release_x4, xofs)

#define mld_shake256x4_init(xofs) SHA3SOC_HOOK(init_x4, xofs, SHA3SOC_SHAKE256)
#define mld_shake256x4_absorb_once SHA3SOC_ABSORB_X4
#define mld_shake256x4_squeezeblocks(...) SHA3SOC_SQUEEZE_X4(SHAKE256_RATE, __VA_ARGS__)
#define mld_shake256x4_release(xofs) SHA3SOC_HOOK(release_x4, xofs)

#endif
