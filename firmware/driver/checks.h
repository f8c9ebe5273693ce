/* The refusals that several calls share. */
#ifndef SHA3SOC_DRIVER_CHECKS_H
#define SHA3SOC_DRIVER_CHECKS_H

#include "sha3soc.h"

static inline enum sha3soc_status sha3soc_check_digest(const struct sha3soc_algorithm *algorithm,
                                                       const void *digest, size_t size) {
    if (algorithm->extendable ? !size || size > SHA3SOC_COMMAND_MAX_LENGTH
                              : size != algorithm->digest_bytes)
        return SHA3SOC_BAD_LENGTH;
    return digest ? SHA3SOC_OK : SHA3SOC_NULL_POINTER;
}

static inline enum sha3soc_status sha3soc_find_slot(struct sha3soc_device *device,
                                                    enum sha3soc_profile profile,
                                                    const struct sha3soc_algorithm *algorithm,
                                                    struct sha3soc_slot **slot) {
    if (!device)
        return SHA3SOC_NULL_POINTER;
    if (!device->address)
        return SHA3SOC_NOT_OPEN;
    if (!sha3soc_has_profile(algorithm, profile))
        return SHA3SOC_NO_CORE;
    *slot = device->slot_for[algorithm - sha3soc_algorithms][profile];
    return *slot ? SHA3SOC_OK : SHA3SOC_NO_CORE;
}

#endif
