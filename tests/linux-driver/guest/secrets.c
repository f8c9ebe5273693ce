/* Hashes a secret in every way and wipes its own copies, for the host to search the memory. */
#include <sys/socket.h>

#include "support.h"

/* As in test_hp_port.py. It is made a byte at a time, so neither code nor register holds it. */
#define SECRET_BYTE(i) (uint8_t)(0xc7 + 0x5b * ((i) % 4))
#define SECRET_BYTES 1000

static uint8_t secret[SECRET_BYTES], output[504];

static void give(int file) {
    EXPECT(write(file, secret, sizeof secret) == sizeof secret);
}

static void take(int file, size_t size) {
    EXPECT(read(file, output, size) == (ssize_t)size);
}

/* Each has a file of its own, so that one's wipe does not hide what another left. */
static void hash_in_batches(void) {
    const int failing = device_open();

    EXPECT(device_hash(open_hash(SHA3, COMPACT), secret, sizeof secret, output, 32));
    EXPECT(device_hash(open_hash("shake128", FAST), secret, sizeof secret, output, sizeof output));
    push_stray(0xff, 4, false);
    EXPECT(!device_hash(failing, secret, sizeof secret, output, 32) && errno == EIO);
    EXPECT(device_hash(device_open(), secret, sizeof secret, output, 32));
}

static int open_keyed(void) {
    const struct sha3soc_ioc_function keyed = {.key = (uintptr_t)secret, .key_size = 32};
    const int file = device_open();

    EXPECT(device_select_function(file, "kmac256", keyed));
    return file;
}

/* Each key goes in another way. Unbinding wipes every file, so it comes before all else. */
static void use_keys(void) {
    open_keyed();
    tell_driver("unbind");
    tell_driver("bind");

    const int failing = open_keyed(), replaced = open_keyed(), closed = open_keyed();
    const int tree = device_open();
    EXPECT(device_select_function(tree, "parallelhash128", (struct sha3soc_ioc_function){0}));
    give(tree);
    take(tree, 32);
    give(failing);
    push_stray(0xff, 4, false);
    EXPECT_ERROR(read(failing, output, 64), EIO);
    give(closed);
    take(closed, 64);
    EXPECT(device_select(replaced, SHA3, FAST) && close(closed) == 0);
}

static void hash_in_every_way(void) {
    const int compact = open_hash(SHA3, COMPACT), shake = open_hash("shake128", FAST);
    const int closed = device_open(), file = device_open(), copy = device_open();
    const int keyed = open_socket("hmac-sha3-256-sha3soc", secret, 32);

    EXPECT(send(keyed, "", 0, MSG_MORE) == 0);
    take(keyed, 32);
    EXPECT(close(keyed) == 0);

    give(compact);
    EXPECT(ioctl(compact, SHA3SOC_IOC_RESET) == 0);
    give(closed);
    give(file); /* which has the other's state saved */
    EXPECT(close(closed) == 0);
    EXPECT(ioctl(file, SHA3SOC_IOC_COPY_TO, &copy) == 0);
    take(copy, 32);
    hash_in_batches();

    EXPECT(ioctl(shake, SHA3SOC_IOC_SET_OUTPUT, &(__u64){sizeof output}) == 0);
    give(shake);
    take(shake, sizeof output);
    take(file, 32);
}

/* The child stays, with its files open and its kernel stack as the driver left it. */
SCENE(hash_a_secret) {
    volatile bool *done = shared(sizeof *done);
    const pid_t child = SPAWN({
        *done = false; /* a page fault now, and none after the hashing */
        memset(output, 0, sizeof output);
        for (size_t i = 0; i < sizeof secret; i++)
            ((volatile uint8_t *)secret)[i] = SECRET_BYTE(i);
        use_keys();
        hash_in_every_way();
        explicit_bzero(secret, sizeof secret);
        explicit_bzero(output, sizeof output);
        *done = true;
        pause();
    });
    while (!*done)
        EXPECT(usleep(1000) == 0 && is_running(child));
    printf("%d\n", child);
}
