/* What the checks of /dev/sha3 share. They run on the board, with the software hashes as oracle. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "device.h"
#include "sha3soc_sw.h"

#define CPUS 2
#define DATA_BYTES (1 << 20)
#define SHA3 "sha3-256"
#define FAST SHA3SOC_CORE_FAST
#define COMPACT SHA3SOC_CORE_COMPACT

#define EXPECT(condition)                                                                          \
    ((condition) ? (void)0 : err(1, "%s:%d: not %s; errno", __FILE_NAME__, __LINE__, #condition))
#define EXPECT_ERROR(call, error) EXPECT((call) == -1 && errno == (error))

/* Defines a check, which the program runs when it is given that name. */
#define CHECK(name)                                                                                \
    static void check_##name(void);                                                                \
    __attribute__((constructor)) static void add_##name(void) {                                    \
        add_check(#name, check_##name);                                                            \
    }                                                                                              \
    static void check_##name(void)

/* The same, for what only prepares a check that the host makes. */
#define SCENE CHECK

/* Runs the statements in a new process, and gives its id. */
#define SPAWN(...)                                                                                 \
    ({                                                                                             \
        const pid_t spawned = fork();                                                              \
        EXPECT(spawned >= 0);                                                                      \
        if (!spawned) {                                                                            \
            __VA_ARGS__;                                                                           \
            exit(0);                                                                               \
        }                                                                                          \
        spawned;                                                                                   \
    })

extern uint8_t data[DATA_BYTES]; /* seeded noise, from a page boundary */

void add_check(const char *name, void (*check)(void));

int open_hash(const char *name, unsigned core);

/* An AF_ALG socket, or -1 if the kernel has no such hash. `key` may be null. */
int open_socket(const char *name, const void *key, size_t key_size);

/* Whether `size` more bytes from `file` are the output for this message. */
bool gives(int file, const char *name, const void *message, size_t length, size_t size);

/* Whether the message, written in one call, gives its SHA3-256. */
bool hashes(int file, const void *message, size_t length);

void stay_on_cpu(unsigned number);
void *shared(size_t size); /* zeros, which children share */

bool succeeds(pid_t child);
bool is_running(pid_t child);
void kill_and_reap(pid_t child); /* which must not have ended by itself */
short poll_now(int file);

/* Raises SIGALRM after that long, for a handler that does nothing but interrupt. */
void interrupt_after(unsigned microseconds);

void tell_driver(const char *action); /* "bind" or "unbind" */
long counter(const char *name);
void set_parameter(const char *name, const char *value);

/* Goes behind the driver's back: queues one word, or a packet's last, for the selected core. */
void push_stray(uint32_t word, unsigned bytes, bool last);

/* Asks the fast core for its state in the same way, and resets it. It must be the one selected. */
bool core_holds_state(void);

#endif
