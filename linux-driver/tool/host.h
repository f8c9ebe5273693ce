/* SPDX-License-Identifier: MIT */
/* Linux as the benchmark's host: its clocks, its CPUs and its log. */
#ifndef HOST_H
#define HOST_H

#include "suite.h"

/* `host` needs only `choose` and `hash`. Gives the program's exit status. */
int host_benchmark(struct benchmark_host host, const struct benchmark_plan *plan);

#endif
