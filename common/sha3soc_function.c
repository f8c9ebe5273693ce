// SPDX-License-Identifier: MIT OR GPL-2.0-only
#include "sha3soc_function.h"

const struct sha3soc_function sha3soc_functions[] = {SHA3SOC_FUNCTION_ROWS};

const struct sha3soc_function *sha3soc_function_by_id(unsigned id) {
    for (size_t i = 0; i < SHA3SOC_FUNCTION_COUNT; i++)
        if (sha3soc_functions[i].id == id)
            return &sha3soc_functions[i];
    return NULL;
}

const struct sha3soc_function *sha3soc_function_by_name(const char *name) {
    for (size_t i = 0; name && i < SHA3SOC_FUNCTION_COUNT; i++)
        if (sha3soc_algorithm_is_named(&sha3soc_functions[i].sponge, name))
            return &sha3soc_functions[i];
    return NULL;
}

static unsigned given(const struct sha3soc_parameters *p) {
    return (p->key || p->key_tail.count ? SHA3SOC_TAKES_KEY : 0) |
           (p->custom_size ? SHA3SOC_TAKES_CUSTOM : 0) |
           (p->function_name_size ? SHA3SOC_TAKES_FUNCTION_NAME : 0) |
           (p->domain ? SHA3SOC_TAKES_DOMAIN : 0) | (p->block_size ? SHA3SOC_TAKES_BLOCK_SIZE : 0);
}

enum sha3soc_status sha3soc_function_check(const struct sha3soc_function *function,
                                           const struct sha3soc_parameters *p) {
    if (!function)
        return SHA3SOC_UNKNOWN_ALGORITHM;
    if (!p)
        return function->takes & SHA3SOC_TAKES_KEY ? SHA3SOC_BAD_PARAMETER : SHA3SOC_OK;
    if ((!p->key && p->key_size) || (!p->custom && p->custom_size) ||
        (!p->function_name && p->function_name_size))
        return SHA3SOC_NULL_POINTER;
    if (!sha3soc_tail_is_valid(p->key_tail))
        return SHA3SOC_BAD_TAIL;
    if (given(p) & ~function->takes || (function->takes & SHA3SOC_TAKES_KEY && !p->key) ||
        p->domain > 0x7f || p->spare_bits > 7)
        return SHA3SOC_BAD_PARAMETER;
    return SHA3SOC_OK;
}
