/* SPDX-License-Identifier: MIT */
#ifndef CHOICE_H
#define CHOICE_H

#include "sha3soc_function.h"

/* An algorithm with its output's length, under its own name, such as "shake128-1024". */
struct choice {
    char name[64];
    const struct sha3soc_algorithm *algorithm;
    const struct sha3soc_function *function; /* if not null, `algorithm` is its sponge */
    size_t digest_bytes;
    bool is_sized; /* the name gives the length */
};

/* Takes the spellings of hashlib, OpenSSL and sha256sum too. Returns null, or what is wrong. */
const char *choose(const char *name, struct choice *choice);

/* Reads a decimal number of at most `most`. */
bool parse_size(const char *text, size_t most, size_t *size);

/* Formats a cause, which lasts until the next call. */
__attribute__((format(printf, 1, 2))) const char *because(const char *format, ...);

#endif
