// SPDX-License-Identifier: MIT
/* The firmware's benchmark, with a batch of one on an open /dev/sha3 for each hash. */
#include "bench.h"

#include <err.h>
#include <errno.h>
#include <sched.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "device.h"
#include "sha3soc_sw.h"
#include "suite.h"

#define CPU_CLOCK_PATH "/sys/kernel/debug/clk/cpu_6or4x/clk_rate"
#define FABRIC_CLOCK_PATH "/sys/class/misc/sha3/device/clock_hz"
#define GOVERNOR_PATH "/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor"

static int device;
static FILE *held_log;
static double cycles_per_ns;
static const struct sha3soc_algorithm *algorithm;
static size_t digest_bytes;
static bool in_software;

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

static bool choose_engine(const struct benchmark_subject *subject, enum benchmark_engine engine) {
    algorithm = sha3soc_algorithm_by_id(subject->algorithm);
    digest_bytes = subject->digest_bytes;
    in_software = engine == BENCHMARK_SOFTWARE;
    return in_software ||
           device_select(device, algorithm->name,
                         engine == BENCHMARK_FAST ? SHA3SOC_CORE_FAST : SHA3SOC_CORE_COMPACT);
}

static const char *hash(const uint8_t *message, size_t size, uint8_t *digest) {
    if (in_software) {
        const enum sha3soc_status status =
            sha3soc_sw_hash(algorithm, message, size, digest, digest_bytes);
        return status == SHA3SOC_OK ? NULL : sha3soc_status_text(status);
    }
    return device_hash(device, message, size, digest, digest_bytes) ? NULL : strerror(errno);
}

int bench(const struct choice *choices, size_t count, char *const *lengths, size_t length_count) {
    static const size_t usual[] = {BENCHMARK_USUAL_LENGTHS};
    static _Alignas(4096) uint8_t message[BENCHMARK_MAX_MESSAGE_BYTES];
    static _Alignas(4096) uint8_t output[BENCHMARK_MAX_OUTPUT_BYTES];
    struct benchmark_subject subjects[count];
    size_t sizes[length_count + 1];
    struct benchmark_plan plan = {subjects, count, usual, sizeof usual / sizeof *usual,
                                  message,  output};

    for (size_t i = 0; i < count; i++) {
        if (choices[i].function)
            errx(EXIT_BAD_INPUT, "%s: the benchmark takes no derived function", choices[i].name);
        if (choices[i].digest_bytes > BENCHMARK_MAX_OUTPUT_BYTES)
            errx(EXIT_BAD_INPUT, "%s: the benchmark takes outputs of at most %u bits",
                 choices[i].name, 8 * BENCHMARK_MAX_OUTPUT_BYTES);
        subjects[i] = (struct benchmark_subject){choices[i].name, choices[i].algorithm->id,
                                                 choices[i].digest_bytes, false};
    }
    for (size_t i = 0; i < length_count; i++)
        if (!parse_size(lengths[i], sizeof message, &sizes[i]))
            errx(EXIT_BAD_INPUT, "'%s' is not a length from 0 to %zu", lengths[i], sizeof message);
    if (length_count) {
        plan.lengths = sizes;
        plan.length_count = length_count;
    }

    require_steady_clock();
    stay_on_first_cpu();
    device = device_open();
    const struct benchmark_host host = {
        .name = "linux",
        .cpu_hz = read_hz(CPU_CLOCK_PATH),
        .fabric_hz = read_hz(FABRIC_CLOCK_PATH),
        .print = print,
        .cycles = cycles,
        .free_cycles = free_cycles,
        .choose = choose_engine,
        .hash = hash,
    };
    cycles_per_ns = host.cpu_hz / 1e9;
    return run_undisturbed(&host, &plan) ? EXIT_SUCCESS : EXIT_FAILURE;
}
