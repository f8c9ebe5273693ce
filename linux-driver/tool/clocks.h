/* SPDX-License-Identifier: MIT */
#ifndef CLOCKS_H
#define CLOCKS_H

#include "suite.h"

/* Linux as the benchmark's host, but for `choose` and `hash`. Exits if the clocks do not suit. */
struct benchmark_host clocks_host(void);

#endif
