/* Configures mldsa-native, which includes this file by its name. Its functions are mldsa_*. */
#ifndef SHA3SOC_MLDSA_NATIVE_CONFIG_H
#define SHA3SOC_MLDSA_NATIVE_CONFIG_H

#define MLD_CONFIG_PARAMETER_SET 65
#define MLD_CONFIG_NAMESPACE_PREFIX mldsa
#define MLD_CONFIG_FIPS202_CUSTOM_HEADER "sha3soc_fips202.h"
#define MLD_CONFIG_FIPS202X4_CUSTOM_HEADER "sha3soc_fips202.h"

/* So that it needs no C library. */
#include <stddef.h>
#define MLD_CONFIG_CUSTOM_MEMCPY
#define MLD_CONFIG_CUSTOM_MEMSET
#define mld_memcpy __builtin_memcpy
#define mld_memset __builtin_memset

#endif
