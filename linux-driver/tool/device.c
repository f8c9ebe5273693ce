// SPDX-License-Identifier: MIT
#include "device.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

int device_open(void) {
    const int device = open(DEVICE_PATH, O_RDWR | O_CLOEXEC);
    if (device < 0 && errno == ENOENT)
        errx(EXIT_BAD_INPUT, "there is no " DEVICE_PATH "; dmesg tells if the driver is bound");
    if (device < 0)
        err(EXIT_BAD_INPUT, DEVICE_PATH);
    return device;
}

bool device_select(int device, const char *name, unsigned core) {
    struct sha3soc_ioc_select choice = {.core = core};
    snprintf(choice.name, sizeof choice.name, "%s", name);
    return ioctl(device, SHA3SOC_IOC_SELECT, &choice) == 0;
}

bool device_select_function(int device, const char *name, struct sha3soc_ioc_function parameters) {
    snprintf(parameters.name, sizeof parameters.name, "%s", name);
    return ioctl(device, SHA3SOC_IOC_SELECT_FUNCTION, &parameters) == 0;
}

bool device_write(int device, const void *data, size_t size) {
    size_t done = 0;
    do { /* at least once, since even an empty write begins a message */
        const ssize_t count = write(device, (const char *)data + done, size - done);
        if (count < 0)
            return false;
        done += (size_t)count;
    } while (done < size);
    return true;
}

bool device_read(int device, void *output, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = read(device, (char *)output + done, size - done);
        if (count == 0)
            errno = ENODATA;
        if (count <= 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

bool device_hash(int device, const void *data, size_t size, void *digest, size_t digest_size) {
    const struct sha3soc_ioc_message message = {.data = (uintptr_t)data,
                                                .size = size,
                                                .digest = (uintptr_t)digest,
                                                .digest_size = digest_size};
    struct sha3soc_ioc_batch batch = {.messages = (uintptr_t)&message, .count = 1};
    return ioctl(device, SHA3SOC_IOC_HASH_MANY, &batch) == 0;
}
