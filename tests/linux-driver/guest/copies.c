/* SHA3SOC_IOC_COPY_TO. */
#include "support.h"

static int copy_to(int from, int to) {
    return ioctl(from, SHA3SOC_IOC_COPY_TO, &to);
}

CHECK(a_copy_goes_its_own_way) {
    static const size_t prefixes[] = {0, 50, 72, 1000};
    const int file = open_hash("sha3-512", FAST), copy = open_hash(SHA3, COMPACT);
    uint8_t message[1100];
    EXPECT(write(copy, data, 300) == 300);

    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        const size_t prefix = prefixes[i];
        memcpy(message, data, prefix);
        memcpy(message + prefix, data + 5000, 100);
        EXPECT(device_write(file, data, prefix) && copy_to(file, copy) == 0);
        EXPECT(device_write(copy, message + prefix, 100) && device_write(file, data + prefix, 7));
        EXPECT(gives(file, "sha3-512", data, prefix + 7, 64));
        EXPECT(gives(copy, "sha3-512", message, prefix + 100, 64));
    }
    EXPECT(hashes(open_hash(SHA3, COMPACT), data, 3)); /* which the copy no longer holds */
}

CHECK(a_copy_goes_on_with_the_output) {
    const int file = open_hash("shake128", FAST), copy = device_open();
    uint8_t expected[600], got[700];
    sha3soc_sw_hash(sha3soc_algorithm_by_name("shake128"), data, 34, expected, sizeof expected);

    EXPECT(ioctl(file, SHA3SOC_IOC_SET_OUTPUT, &(__u64){600}) == 0 && write(file, data, 34) == 34);
    EXPECT(read(file, got, 100) == 100 && copy_to(file, copy) == 0);
    EXPECT(read(file, got, sizeof got) == 500 && !memcmp(got, expected + 100, 500));
    EXPECT(close(file) == 0);
    EXPECT(read(copy, got, sizeof got) == 500 && !memcmp(got, expected + 100, 500));
}

CHECK(a_copy_that_is_refused_changes_nothing) {
    const int file = device_open(), other = device_open(), lost = device_open();
    EXPECT(write(lost, data, 500) == 500);
    push_stray(0xff, 4, false);
    EXPECT(write(file, data, 500) == 500 && write(other, data, 300) == 300);

    EXPECT_ERROR(copy_to(lost, other), EIO);
    EXPECT_ERROR(copy_to(open_hash(SHA3, COMPACT), other), EOPNOTSUPP);
    EXPECT_ERROR(copy_to(open(DEVICE_PATH, O_WRONLY), other), EBADF);
    EXPECT_ERROR(copy_to(file, open(DEVICE_PATH, O_RDONLY)), EBADF);
    EXPECT_ERROR(copy_to(file, -1), EBADF);
    EXPECT_ERROR(copy_to(file, dup(file)), EINVAL);
    EXPECT_ERROR(copy_to(file, open("/dev/null", O_RDWR)), EINVAL);
    EXPECT_ERROR(ioctl(file, SHA3SOC_IOC_COPY_TO, NULL), EFAULT);
    EXPECT(gives(file, SHA3, data, 500, 32) && gives(other, SHA3, data, 300, 32));
}

CHECK(copies_in_both_directions_at_once) {
    const int one = device_open(), two = device_open();
    EXPECT(write(one, data, 500) == 500 && write(two, data, 500) == 500);
    const pid_t child = SPAWN(for (int i = 0; i < 30; i++) EXPECT(copy_to(one, two) == 0));
    for (int i = 0; i < 30; i++)
        EXPECT(copy_to(two, one) == 0);
    EXPECT(succeeds(child) && gives(one, SHA3, data, 500, 32) && gives(two, SHA3, data, 500, 32));
}
