/* SPDX-License-Identifier: MIT */
/* Memory that the kernel leaves alone, and the host reads and writes. The build places it. */
#ifndef MAILBOX_H
#define MAILBOX_H

#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#define RECORD "sha3soc-board: " /* starts each console line that is meant for the host */

static inline void must(int succeeded, const char *what) {
    if (!succeeded)
        err(EXIT_FAILURE, "%s", what);
}

static inline void *mailbox_map(void) {
    void *mailbox = mmap(NULL, MAILBOX_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED,
                         open("/dev/mem", O_RDWR | O_CLOEXEC), MAILBOX_ADDRESS);
    if (mailbox == MAP_FAILED)
        err(EXIT_FAILURE, "/dev/mem");
    return mailbox;
}

/* The host answers a line on the console with one of its own, once it has filled the mailbox. */
static inline void mailbox_await(void) {
    fflush(stdout);
    if (getchar() != '\n')
        errx(EXIT_FAILURE, "stray input on the console");
}

#endif
