// SPDX-License-Identifier: MIT
#include "sum.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "device.h"

#define LENT_BYTES (1 << 18)
#define COPIED_BYTES 2048 /* of a longer write, the driver may clean our own pages into DDR */

const char *const core_names[] = {
    [SHA3SOC_CORE_COMPACT] = "compact",
    [SHA3SOC_CORE_FAST] = "fast",
};

static bool select_function(struct hasher hasher, const struct choice *choice) {
    struct sha3soc_ioc_function values = hasher.parameters->values;

    values.core = hasher.core;
    return device_select_function(hasher.device, choice->function->name, values) &&
           ioctl(hasher.device, SHA3SOC_IOC_SET_OUTPUT, &(__u64){choice->digest_bytes}) == 0;
}

const char *sum_select(struct hasher hasher, const struct choice *choice) {
    if (choice->function ? select_function(hasher, choice)
                         : device_select(hasher.device, choice->algorithm->name, hasher.core))
        return NULL;
    if (errno != ENOENT)
        err(EXIT_BAD_INPUT, DEVICE_PATH);
    return because("the bitstream has no %s%score for %s; see --list",
                   hasher.core ? core_names[hasher.core] : "", hasher.core ? " " : "",
                   choice->name);
}

int sum_open(const char *name) {
    return strcmp(name, "-") ? open(name, O_RDONLY) : dup(STDIN_FILENO);
}

static ssize_t copy(int device, int file) {
    char chunk[COPIED_BYTES];
    ssize_t size;

    while ((size = read(file, chunk, sizeof chunk)) > 0 &&
           device_write(device, chunk, (size_t)size)) {
    }
    explicit_bzero(chunk, sizeof chunk);
    return size;
}

/* A file or a pipe lends its pages, so its bytes never enter this process. A terminal cannot. */
static bool feed(int device, int file) {
    ssize_t size;

    while ((size = sendfile(device, file, NULL, LENT_BYTES)) > 0) {
    }
    if (size < 0 && errno == EINVAL)
        while ((size = splice(file, NULL, device, NULL, LENT_BYTES, 0)) > 0) {
        }
    if (size < 0 && errno == EINVAL)
        size = copy(device, file);
    return size == 0;
}

/* For TupleHash, the rest of the file is the only element. */
static bool announce(int device, int file) {
    const off_t start = lseek(file, 0, SEEK_CUR);
    struct stat status;

    if (start < 0 || fstat(file, &status))
        return false;
    const __u64 bits = status.st_size > start ? 8 * (__u64)(status.st_size - start) : 0;
    return ioctl(device, SHA3SOC_IOC_ELEMENT, &bits) == 0;
}

uint8_t *sum_digest(struct hasher hasher, int file, const char *name, const struct choice *choice) {
    const bool is_tuple =
        choice->function && choice->function->construction == SHA3SOC_CONSTRUCTION_TUPLEHASH;
    const size_t size = choice->digest_bytes;
    uint8_t *digest = malloc(size);

    if (!digest || (is_tuple && !announce(hasher.device, file)) || !feed(hasher.device, file) ||
        !device_read(hasher.device, digest, size)) {
        if (errno == ETIMEDOUT)
            warnx("%s: the input paused for so long that another user took the core", name);
        else if (is_tuple && (errno == ESPIPE || errno == EMSGSIZE))
            warnx("%s: TupleHash needs a regular file that keeps its size", name);
        else
            warn("%s", name);
        sum_release(digest, size);
        digest = NULL;
    }
    close(file);
    return digest;
}

void sum_release(uint8_t *digest, size_t size) {
    if (digest)
        explicit_bzero(digest, size);
    free(digest);
}

int sum_print(struct hasher hasher, const struct choice *choice, const char *name,
              struct line_style style) {
    const char *cause = sum_select(hasher, choice);
    if (cause)
        errx(EXIT_BAD_INPUT, "%s", cause);

    const int file = sum_open(name);
    if (file < 0)
        warn("%s", name);
    uint8_t *digest = file < 0 ? NULL : sum_digest(hasher, file, name, choice);
    if (!digest)
        return EXIT_BAD_INPUT;
    line_print(&(struct checksum){*choice, name, digest}, style);
    sum_release(digest, choice->digest_bytes);
    return EXIT_SUCCESS;
}
