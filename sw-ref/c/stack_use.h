/* SPDX-License-Identifier: MIT */
/* How much stack each family's work may leave its words on, and so how much is wiped after it. */
#ifndef SHA3SOC_SW_STACK_USE_H
#define SHA3SOC_SW_STACK_USE_H

#include "tuning.h"

/* For a system whose interrupts or task switches put registers on the running code's stack. */
#ifndef SHA3SOC_STACK_MARGIN
#define SHA3SOC_STACK_MARGIN 0
#endif

/*
 * Bytes, for the NEON code as clang builds it, where a needless wipe would show in the comparison
 * with the cores. tests/sw-ref/test_wiping.py holds them against what is really used.
 */
#define STACK_OF_keccak , 192
#define STACK_OF_keccak_12_rounds , 192
#define STACK_OF_blake256 , 192
#define STACK_OF_blake512 , 320
#define STACK_OF_groestl256 , 192
#define STACK_OF_groestl512 , 192
#define STACK_OF_jh , 192
#define STACK_OF_skein , 224
#define STACK_OF_blake_r2 , 192
#define STACK_OF_groestl_r2 , 192
#define STACK_OF_jh_r2 , 192
#define STACK_OF_skein_r2 , 224
#define STACK_OF_sha256 , 256
#define STACK_OF_sha512 , 192
#define STACK_OF_bmw , 384
#define STACK_OF_cubehash , 192
#define STACK_OF_echo , 832
#define STACK_OF_fugue , 768
#define STACK_OF_hamsi , 192
#define STACK_OF_luffa , 192
#define STACK_OF_shabal , 256
#define STACK_OF_shavite3 , 832
#define STACK_OF_simd , 832

/* A family that is not listed, such as a user's, gets the second argument. */
#define STACK_SECOND(first, second, ...) second
#define STACK_EXPANDED(...) STACK_SECOND(__VA_ARGS__)
#define STACK_LISTED(family) STACK_EXPANDED(STACK_OF_##family, 2048, )

#if !defined(__OPTIMIZE__)
#define STACK_BYTES(family) 32768
#elif !SHA3SOC_SW_NEON
#define STACK_BYTES(family) 4096
#elif defined(__clang__)
#define STACK_BYTES(family) STACK_LISTED(family)
#else
#define STACK_BYTES(family) (2 * STACK_LISTED(family) + 512)
#endif

#endif
