// SPDX-License-Identifier: MIT
/*
 * A program may close our descriptor, and then open something else under its number. No message
 * depends on the descriptor, so a step that meets another file opens the device again.
 */
#include "device.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* O_APPEND means nothing to the device. It tells our descriptor from one of the program's. */
#define MODE (O_RDWR | O_APPEND)

/* Threads that open the device anew at the same time may close each other's descriptor. */
#define TRIES 8

static atomic_int shared = -1;
static atomic_uint device_number;

static bool is_ours(int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) == 0 && S_ISCHR(status.st_mode) &&
           (unsigned)status.st_rdev == device_number &&
           (fcntl(descriptor, F_GETFL) & (O_ACCMODE | O_APPEND)) == MODE;
}

/* Not as a standard stream that the program has closed, and will print to or open again. */
static int open_device(void) {
    const int first = open(DEVICE_PATH, MODE | O_CLOEXEC);
    if (first < 0 || first > STDERR_FILENO)
        return first;

    const int moved = fcntl(first, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), cause = errno;
    close(first);
    errno = cause;
    return moved;
}

static int acquire(void) {
    int current = shared;
    if (current >= 0)
        return current;

    const int opened = open_device();
    struct stat status;
    if (opened < 0)
        return -1;
    if (fstat(opened, &status) == 0)
        device_number = (unsigned)status.st_rdev;
    if (atomic_compare_exchange_strong(&shared, &current, opened))
        return opened;
    close(opened);
    return current;
}

/* True for only one of the threads that try it. */
static bool forget(int descriptor) {
    return atomic_compare_exchange_strong(&shared, &descriptor, -1);
}

void device_open_early(void) {
    acquire();
}

__attribute__((destructor)) static void device_close(void) {
    const int descriptor = shared;
    if (forget(descriptor) && is_ours(descriptor))
        close(descriptor);
}

enum device_outcome device_step(const struct sha3soc_ioc_step *step) {
    int cause = 0;

    for (int tries = 0; tries < TRIES; tries++) {
        const int descriptor = acquire();
        if (descriptor < 0)
            return DEVICE_ABSENT;

        int result;
        do
            result = ioctl(descriptor, SHA3SOC_IOC_STEP, step);
        while (result < 0 && errno == EINTR);
        if (result > 0)
            return DEVICE_DONE;

        cause = result ? errno : ENOTTY; /* only another driver returns 0 */
        const bool ours = cause != EBADF && is_ours(descriptor);
        if (ours && cause != ENOTTY && cause != ENODEV)
            break;
        if (forget(descriptor) && ours)
            close(descriptor);
    }
    errno = cause;
    return DEVICE_REFUSED;
}
