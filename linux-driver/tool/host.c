// SPDX-License-Identifier: MIT
#include "host.h"

#include <err.h>
#include <sched.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "device.h"

#define CPU_CLOCK_PATH "/sys/kernel/debug/clk/cpu_6or4x/clk_rate"
#define FABRIC_CLOCK_PATH "/sys/class/misc/sha3/device/clock_hz"
#define GOVERNOR_PATH "/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor"

static FILE *held_log;
static double cycles_per_ns;

static uint32_t read_hz(const char *path) {
    FILE *file = fopen(path, "r");
    unsigned hz;
    if (!file || fscanf(file, "%u", &hz) != 1)
        err(EXIT_BAD_INPUT, "--bench needs root and a mounted debugfs: %s", path);
    fclose(file);
    return hz;
}

/* Times become cycles at one rate, so the CPU's clock must stay at it. */
static void require_steady_clock(void) {
    FILE *file = fopen(GOVERNOR_PATH, "r");
    char governor[32] = "";
    if (!file)
        return; /* The kernel does not scale the clock. */
    if (fscanf(file, "%31s", governor) != 1 ||
        (strcmp(governor, "performance") && strcmp(governor, "powersave") &&
         strcmp(governor, "userspace")))
        errx(EXIT_BAD_INPUT, "the governor '%s' changes the CPU's clock; write performance to %s",
             governor, GOVERNOR_PATH);
    fclose(file);
}

/* The first CPU takes the SoC's interrupt, and a move to the other would leave the caches cold. */
static void stay_on_first_cpu(void) {
    cpu_set_t first;
    CPU_ZERO(&first);
    CPU_SET(0, &first);
    if (sched_setaffinity(0, sizeof first, &first))
        err(EXIT_BAD_INPUT, "--bench must run on CPU 0");
}

/* Whoever reads the log would get the CPU while a hash sleeps, and keep it. So the log waits. */
static bool run_undisturbed(const struct benchmark_host *host, const struct benchmark_plan *plan) {
    char *text;
    size_t size;

    if (!(held_log = open_memstream(&text, &size)))
        err(EXIT_BAD_INPUT, "the log");
    usleep(300000); /* The kernel tidies up for a while after it has loaded the module. */
    const bool passed = benchmark_run(host, plan);
    if (fclose(held_log))
        err(EXIT_BAD_INPUT, "the log");
    fwrite(text, 1, size, stdout);
    free(text);
    return passed;
}

static void print(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(held_log, format, arguments);
    va_end(arguments);
}

static int64_t cycles_of(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)((1e9 * now.tv_sec + now.tv_nsec) * cycles_per_ns);
}

static uint64_t cycles(void) {
    return (uint64_t)cycles_of(CLOCK_MONOTONIC_RAW);
}

/* The time in which this thread did not run. The two clocks' rounding must not turn it back. */
static uint64_t free_cycles(void) {
    static int64_t most;
    const int64_t used = cycles_of(CLOCK_THREAD_CPUTIME_ID);
    const int64_t rest = cycles_of(CLOCK_MONOTONIC_RAW) - used;
    if (rest > most)
        most = rest;
    return (uint64_t)most;
}

int host_benchmark(struct benchmark_host host, const struct benchmark_plan *plan) {
    require_steady_clock();
    stay_on_first_cpu();
    host.name = "linux";
    host.cpu_hz = read_hz(CPU_CLOCK_PATH);
    host.fabric_hz = read_hz(FABRIC_CLOCK_PATH);
    host.print = print;
    host.cycles = cycles;
    host.free_cycles = free_cycles;
    cycles_per_ns = host.cpu_hz / 1e9;
    return run_undisturbed(&host, plan) ? EXIT_SUCCESS : EXIT_FAILURE;
}
