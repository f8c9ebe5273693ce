// SPDX-License-Identifier: MIT OR GPL-2.0-only
#include "sha3soc_algorithm.h"

const struct sha3soc_algorithm sha3soc_algorithms[] = {SHA3SOC_ALGORITHM_ROWS};

const struct sha3soc_algorithm *sha3soc_algorithm_by_id(unsigned id) {
    /* Most ids follow the table's order, and a search would show in a short message's time. */
    if (id - 1 < SHA3SOC_ALGORITHM_COUNT && sha3soc_algorithms[id - 1].id == id)
        return &sha3soc_algorithms[id - 1];
    for (size_t i = 0; i < SHA3SOC_ALGORITHM_COUNT; i++)
        if (sha3soc_algorithms[i].id == id)
            return &sha3soc_algorithms[i];
    return NULL;
}

static int to_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool sha3soc_algorithm_is_named(const struct sha3soc_algorithm *algorithm, const char *name) {
    for (size_t i = 0; to_lower(name[i]) == algorithm->name[i]; i++)
        if (name[i] == '\0')
            return true;
    return false;
}

const struct sha3soc_algorithm *sha3soc_algorithm_by_name(const char *name) {
    for (size_t i = 0; name && i < SHA3SOC_ALGORITHM_COUNT; i++)
        if (sha3soc_algorithm_is_named(&sha3soc_algorithms[i], name))
            return &sha3soc_algorithms[i];
    return NULL;
}
