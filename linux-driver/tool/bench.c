// SPDX-License-Identifier: MIT
/* The firmware's benchmark, with a batch of one on an open /dev/sha3 for each hash. */
#include "bench.h"

#include <err.h>
#include <errno.h>
#include <string.h>

#include "device.h"
#include "host.h"
#include "sha3soc_sw.h"

static int device;
static const struct sha3soc_algorithm *algorithm;
static size_t digest_bytes;
static bool in_software;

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

    device = device_open();
    return host_benchmark((struct benchmark_host){.choose = choose_engine, .hash = hash}, &plan);
}
