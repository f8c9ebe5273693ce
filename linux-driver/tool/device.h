/* SPDX-License-Identifier: MIT */
/* /dev/sha3 for a program. Calls that return a bool leave the cause of a failure in errno. */
#ifndef DEVICE_H
#define DEVICE_H

#include <stdbool.h>
#include <stddef.h>

#include "sha3soc_ioctl.h"

#define DEVICE_PATH "/dev/sha3"
#define EXIT_BAD_INPUT 2

/* Exits with a message if the device cannot be opened. */
int device_open(void);

/* `name` has no output length in it, and `core` is one of SHA3SOC_CORE_*. */
bool device_select(int device, const char *name, unsigned core);

/* Fills in the name of `parameters`. */
bool device_select_function(int device, const char *name, struct sha3soc_ioc_function parameters);

/* These go on after a short count. */
bool device_write(int device, const void *data, size_t size);
bool device_read(int device, void *output, size_t size);

/* One whole message in one system call. The file's own message stays as it is. */
bool device_hash(int device, const void *data, size_t size, void *digest, size_t digest_size);

#endif
