/* SHA3SOC_IOC_SELECT_FUNCTION and SHA3SOC_IOC_ELEMENT. */
#include <sys/time.h>

#include "sha3soc_sw_derived.h"
#include "support.h"

#define KEY (data + 70000)
#define CUSTOM (data + 80000)
#define KEYED .key = (uintptr_t)KEY, .key_size = 32
#define CUSTOMISED(size) .custom = (uintptr_t)CUSTOM, .custom_size = size
#define WITH(...) ((struct sha3soc_ioc_function){__VA_ARGS__})

static int open_function(const char *name, struct sha3soc_ioc_function parameters) {
    const int file = device_open();
    EXPECT(device_select_function(file, name, parameters));
    return file;
}

/* Whether the next `size` bytes are the output for the first `length` bytes of the data. */
static bool derives(int file, const char *name, struct sha3soc_ioc_function given, size_t length,
                    size_t size) {
    const struct sha3soc_parameters parameters = {.key = given.key ? KEY : NULL,
                                                  .key_size = given.key_size,
                                                  .custom = CUSTOM,
                                                  .custom_size = given.custom_size,
                                                  .block_size = given.block_size};
    uint8_t expected[size], got[size];

    EXPECT(sha3soc_sw_derive(sha3soc_function_by_name(name), &parameters, data, length, expected,
                             size) == SHA3SOC_OK);
    return device_read(file, got, 1) && device_read(file, got + 1, size - 1) &&
           memcmp(got, expected, size) == 0;
}

static bool gives_mac(int file, size_t length) {
    return derives(file, "kmac256", WITH(KEYED), length, 64);
}

static int element(int file, size_t size) {
    return ioctl(file, SHA3SOC_IOC_ELEMENT, &(__u64){8 * size});
}

CHECK(a_key_stays_until_the_next_selection) {
    const int file = open_function("KMAC256", WITH(KEYED));
    uint8_t byte;

    EXPECT(write(file, data, 500) == 500 && gives_mac(file, 500) && read(file, &byte, 1) == 0);
    EXPECT(gives_mac(file, 0));
    EXPECT(write(file, data, 3) == 3 && gives_mac(file, 3));
    EXPECT(write(file, data, 700) == 700 && ioctl(file, SHA3SOC_IOC_RESET) == 0);
    EXPECT(write(file, data, 9) == 9 && gives_mac(file, 9));

    EXPECT(ioctl(file, SHA3SOC_IOC_SET_OUTPUT, &(__u64){1000}) == 0 && write(file, data, 9) == 9);
    EXPECT(derives(file, "kmac256", WITH(KEYED), 9, 1000) && read(file, &byte, 1) == 0);
    EXPECT(device_select(file, SHA3, FAST) && hashes(file, data, 500));
}

CHECK(the_longest_parameters) {
    const struct sha3soc_ioc_function longest = {.key = (uintptr_t)KEY,
                                                 .key_size = SHA3SOC_MAX_STRING_SIZE};
    EXPECT(derives(open_function("kmac128", longest), "kmac128", longest, 0, 32));
}

CHECK(a_function_is_copied_with_its_parameters) {
    const struct {
        const char *name;
        struct sha3soc_ioc_function parameters;
    } cases[] = {
        {"kmacxof128", {KEYED, CUSTOMISED(5)}},
        {"parallelhashxof256", {.block_size = 1000}},
        {"kt128", {CUSTOMISED(9000)}},
    };
    const int copy = open_function("kmac256", WITH(KEYED)), bystander = device_open();

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *name = cases[i].name;
        const struct sha3soc_ioc_function parameters = cases[i].parameters;
        const int file = open_function(name, parameters);

        EXPECT(write(file, data, 8700) == 8700 && ioctl(file, SHA3SOC_IOC_COPY_TO, &copy) == 0);
        EXPECT(write(copy, data + 8700, 600) == 600 && hashes(bystander, data, 300));
        EXPECT(derives(file, name, parameters, 8700, 400) && close(file) == 0);
        EXPECT(derives(copy, name, parameters, 9300, 400));
        EXPECT(write(copy, data, 3) == 3 && derives(copy, name, parameters, 3, 32));
    }
    EXPECT(ioctl(bystander, SHA3SOC_IOC_COPY_TO, &copy) == 0 && hashes(copy, data, 300));
}

CHECK(signals_do_not_harm_a_tree) {
    const struct sha3soc_ioc_function parameters = {.block_size = 100};
    const int file = open_function("parallelhash128", parameters);
    const size_t length = 220000;

    interrupt_after(1000);
    EXPECT(setitimer(ITIMER_REAL, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL) == 0);
    const ssize_t taken = write(file, data, length);
    EXPECT(taken > 0 && (size_t)taken < length && device_write(file, data + taken, length - taken));
    EXPECT(derives(file, "parallelhash128", parameters, length, 32));
}

CHECK(an_element_must_have_its_length) {
    const int file = open_function("tuplehash128", WITH());
    uint8_t byte;

    EXPECT_ERROR(write(file, data, 1), EMSGSIZE);
    EXPECT(element(file, 600) == 0 && write(file, data, 500) == 500);
    EXPECT_ERROR(write(file, data + 500, 101), EMSGSIZE);
    EXPECT_ERROR(element(file, 1), EMSGSIZE);
    EXPECT_ERROR(read(file, &byte, 1), EMSGSIZE);
    EXPECT(write(file, data + 500, 100) == 100 && derives(file, "tuplehash128", WITH(), 600, 32));
    EXPECT(element(file, 0) == 0 && derives(file, "tuplehash128", WITH(), 0, 32));
}

CHECK(a_failed_selection_leaves_no_algorithm) {
    const struct {
        const char *name;
        struct sha3soc_ioc_function parameters;
        int error;
    } cases[] = {
        {"kmac256", {.key = 0}, ENOKEY},
        {"kmac256", {KEYED, .core = COMPACT}, ENOENT},
        {"kmac256", {KEYED, .core = 3}, EINVAL},
        {"kmac256", {KEYED, .key_tail = {4, 2}}, EINVAL},
        {"kmac256", {KEYED, CUSTOMISED(SHA3SOC_MAX_STRING_SIZE + 1)}, E2BIG},
        {"kmac256", {.key = 8, .key_size = 32}, EFAULT},
        {"kmac256", {.key = (uintptr_t)KEY + (1ull << 32), .key_size = 32}, EFAULT},
        {"kmac256-512", {KEYED}, ENOENT},
        {SHA3, {KEYED}, ENOENT},
        {"kt128", {KEYED}, EINVAL},
        {"turboshake128", {.domain = 0x80}, EINVAL},
    };
    const int file = device_open();
    uint8_t byte;

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        EXPECT(device_select(file, SHA3, FAST) && write(file, data, 300) == 300);
        EXPECT(!device_select_function(file, cases[i].name, cases[i].parameters));
        EXPECT(errno == cases[i].error && poll_now(file) == POLLERR);
        EXPECT_ERROR(write(file, data, 1), ENOENT);
        EXPECT_ERROR(read(file, &byte, 1), ENOENT);
    }
    EXPECT_ERROR(ioctl(file, SHA3SOC_IOC_SELECT_FUNCTION, NULL), EFAULT);
}

CHECK(bad_ioctls_leave_a_function_as_it_is) {
    const int file = open_function("kmac256", WITH(KEYED)), tree = open_function("kt256", WITH());
    uint8_t digest[64];

    EXPECT(write(file, data, 300) == 300);
    EXPECT(!device_hash(file, data, 3, digest, sizeof digest) && errno == EOPNOTSUPP);
    EXPECT(!device_select(file, "kmac256", FAST) && errno == ENOENT);
    EXPECT_ERROR(element(file, 1), EINVAL);
    EXPECT_ERROR(element(device_open(), 1), EINVAL);
    EXPECT_ERROR(ioctl(file, SHA3SOC_IOC_SET_OUTPUT, &(__u64){1ull << 32}), EINVAL);
    EXPECT_ERROR(ioctl(tree, SHA3SOC_IOC_SET_TAIL, &(struct sha3soc_ioc_tail){1, 1}), EINVAL);
    EXPECT(gives_mac(file, 300) && derives(tree, "kt256", WITH(), 0, 64));
}

CHECK(a_fault_takes_the_key_and_leaves_no_plain_hash) {
    const int file = open_function("kmac256", WITH(KEYED)), other = device_open();
    uint8_t byte;

    EXPECT(write(file, data, 500) == 500);
    push_stray(0xff, 4, false);
    EXPECT(hashes(other, data, 500));
    EXPECT_ERROR(write(file, data, 1), EIO);
    EXPECT_ERROR(read(file, &byte, 1), EIO);
    EXPECT_ERROR(read(file, &byte, 1), EIO);
    EXPECT_ERROR(write(file, data, 1), ENOKEY);
    EXPECT(ioctl(file, SHA3SOC_IOC_RESET) == 0);
    EXPECT_ERROR(read(file, &byte, 1), ENOKEY);
    EXPECT_ERROR(ioctl(file, SHA3SOC_IOC_COPY_TO, &other), ENOKEY);
    EXPECT(device_select_function(file, "kmac256", WITH(KEYED)) && gives_mac(file, 0));
}

CHECK(a_fault_in_a_leaf_loses_only_that_message) {
    const struct sha3soc_ioc_function parameters = {CUSTOMISED(5)};
    const int file = open_function("parallelhash256", parameters);
    uint8_t byte;

    EXPECT(write(file, data, 500) == 500);
    push_stray(0xff, 4, false);
    EXPECT(hashes(device_open(), data, 500));
    EXPECT_ERROR(read(file, &byte, 1), EIO);
    EXPECT(write(file, data, 500) == 500 && derives(file, "parallelhash256", parameters, 500, 64));
    EXPECT(write(file, data, 500) == 500 && close(file) == 0 && !core_holds_state());
}
