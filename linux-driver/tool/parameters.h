/* SPDX-License-Identifier: MIT */
/* The options that give a derived function its parameters. Each exits if its value is bad. */
#ifndef PARAMETERS_H
#define PARAMETERS_H

#include "choice.h"
#include "sha3soc_ioctl.h"

struct parameters {
    unsigned given; /* enum sha3soc_takes */
    struct sha3soc_ioc_function values;
};

/* The key is wiped at exit. `inputs` are the names of the data, which cannot be the key too. */
void parameters_read_key(struct parameters *parameters, const char *name, char *const *inputs);

void parameters_set_custom(struct parameters *parameters, const char *text);
void parameters_set_domain(struct parameters *parameters, const char *text);
void parameters_set_block_size(struct parameters *parameters, const char *text);

/* Returns null, or which option is missing or needless. */
const char *parameters_misuse(const struct parameters *parameters, const struct choice *choice);

#endif
