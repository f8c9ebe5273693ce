/* Configures mlkem-native, which includes this file by its name. Its functions are mlkem_*. */
#ifndef SHA3SOC_MLKEM_NATIVE_CONFIG_H
#define SHA3SOC_MLKEM_NATIVE_CONFIG_H

#define MLK_CONFIG_PARAMETER_SET 768
#define MLK_CONFIG_NAMESPACE_PREFIX mlkem
#define MLK_CONFIG_FIPS202_CUSTOM_HEADER "sha3soc_fips202.h"
#define MLK_CONFIG_FIPS202X4_CUSTOM_HEADER "sha3soc_fips202.h"

/* So that it needs no C library. */
#include <stddef.h>
#define MLK_CONFIG_CUSTOM_MEMCPY
#define MLK_CONFIG_CUSTOM_MEMSET
#define mlk_memcpy __builtin_memcpy
#define mlk_memset __builtin_memset

#endif
