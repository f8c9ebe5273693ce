// SPDX-License-Identifier: MIT
/* Makes the files that the host puts into the mailbox. sha3soc/flows/linux/image.py is the host. */
#include <linux/random.h>
#include <stdint.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "mailbox.h"

enum { MORE = 1, END = 2 }; /* in place of a mode */

/* The path and the data follow, each with 1 to 4 zeros that end it on a word. */
struct record {
    uint32_t mode, time, is_rest, path_size, data_size;
};

static const char *after(const char *part, size_t size) {
    return part + (size | 3) + 1;
}

static void write_file(const struct record *record, const char *path, const char *data) {
    const struct timespec times[2] = {{.tv_sec = record->time}, {.tv_sec = record->time}};
    const int file = open(path, O_WRONLY | O_CREAT | O_APPEND, record->mode & ALLPERMS);

    must(file >= 0, path);
    for (ssize_t left = record->data_size, size; left; left -= size, data += size)
        must((size = write(file, data, left)) > 0, path);
    must(futimens(file, times) == 0 && close(file) == 0, path);
}

static void make(const struct record *record, const char *path, const char *data) {
    if (!record->is_rest)
        unlink(path); /* the initramfs may have one */
    if (S_ISDIR(record->mode))
        must(mkdir(path, record->mode & ALLPERMS) == 0, path);
    else if (S_ISLNK(record->mode))
        must(symlink(data, path) == 0, path);
    else
        write_file(record, path, data);
}

/* Without a seed, a program that wants random bytes would wait for noise. */
static void set_clock_and_seed(const struct record *record, const char *seed) {
    struct rand_pool_info *pool = malloc(sizeof *pool + record->data_size);

    must(pool != NULL, "malloc");
    pool->entropy_count = 8 * record->data_size;
    pool->buf_size = record->data_size;
    memcpy(pool->buf, seed, record->data_size);
    must(ioctl(open("/dev/random", O_WRONLY), RNDADDENTROPY, pool) == 0, "/dev/random");
    must(clock_settime(CLOCK_REALTIME, &(struct timespec){.tv_sec = record->time}) == 0, "clock");
}

int main(void) {
    const char *const mailbox = mailbox_map();

    umask(0);
    for (;;) {
        puts(RECORD "piece");
        mailbox_await();
        for (const struct record *record = (const void *)mailbox; record->mode != MORE;) {
            const char *path = (const char *)(record + 1), *data = after(path, record->path_size);

            if (record->mode == END) {
                set_clock_and_seed(record, data);
                return EXIT_SUCCESS;
            }
            make(record, path, data);
            record = (const void *)after(data, record->data_size);
        }
    }
}
