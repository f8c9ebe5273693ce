/* SPDX-License-Identifier: MIT */
/* Files' digests. A name of "-" stands for standard input. */
#ifndef SUM_H
#define SUM_H

#include "line.h"
#include "parameters.h"

extern const char *const core_names[];

struct hasher {
    int device;
    unsigned core; /* SHA3SOC_CORE_* */
    const struct parameters *parameters;
};

/* Begins a message. Returns null, or that the bitstream has no such core. */
const char *sum_select(struct hasher hasher, const struct choice *choice);

/* Returns a descriptor, or -1 and errno. */
int sum_open(const char *name);

/* Hashes `file` and closes it. Returns the digest, or null after saying what went wrong. */
uint8_t *sum_digest(struct hasher hasher, int file, const char *name, const struct choice *choice);

/* Wipes a digest, which may be a key, and frees it. */
void sum_release(uint8_t *digest, size_t size);

/* Prints the file's line, and returns an exit status. */
int sum_print(struct hasher hasher, const struct choice *choice, const char *name,
              struct line_style style);

#endif
