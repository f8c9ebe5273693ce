/* SPDX-License-Identifier: MIT */
/* /dev/sha3, for any number of threads. It takes no lock, so a fork can come at any moment. */
#ifndef DEVICE_H
#define DEVICE_H

#include "sha3soc_ioctl.h"

#define DEVICE_PATH "/dev/sha3"

/* For a program that then gives up its rights or its root. A failure shows in the first step. */
void device_open_early(void);

/* On any outcome but the first, errno has the cause. */
enum device_outcome { DEVICE_DONE, DEVICE_ABSENT, DEVICE_REFUSED };

enum device_outcome device_step(const struct sha3soc_ioc_step *step);

#endif
