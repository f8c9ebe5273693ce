/* Bad input, and hardware that fails or goes away. */
#include <sys/uio.h>

#include "sha3soc_command.h"
#include "support.h"

CHECK(bad_pointers) {
    static const unsigned long requests[] = {SHA3SOC_IOC_LIST, SHA3SOC_IOC_SELECT,
                                             SHA3SOC_IOC_SET_OUTPUT, SHA3SOC_IOC_SET_TAIL};
    const int file = device_open();
    uint8_t *hole = data + 8192;
    EXPECT(mprotect(hole, 8192, PROT_NONE) == 0);

    EXPECT_ERROR(write(file, hole, 1), EFAULT);
    EXPECT_ERROR(write(file, hole, 8192), EFAULT);
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++)
        EXPECT_ERROR(ioctl(file, requests[i], hole), EFAULT);
    EXPECT(write(file, data + 1, 12000) == 8191);
    EXPECT_ERROR(read(file, hole, 32), EFAULT);
    EXPECT(gives(file, SHA3, data + 1, 8191, 32));
}

CHECK(bad_ioctls_change_nothing) {
    const int file = device_open();
    struct sha3soc_ioc_select endless = {0};
    memset(endless.name, 'a', sizeof endless.name);

    EXPECT(write(file, data, 300) == 300);
    EXPECT_ERROR(ioctl(file, _IO(SHA3SOC_IOC_MAGIC, 99)), ENOTTY);
    EXPECT(!isatty(file) && errno == ENOTTY);
    EXPECT(!device_select(file, "md5", SHA3SOC_CORE_ANY) && errno == ENOENT);
    EXPECT(!device_select(file, "sha3-512", COMPACT) && errno == ENOENT);
    EXPECT(!device_select(file, SHA3, 3) && errno == EINVAL);
    EXPECT_ERROR(ioctl(file, SHA3SOC_IOC_SELECT, &endless), EINVAL);
    EXPECT_ERROR(ioctl(file, SHA3SOC_IOC_SET_OUTPUT, &(__u64){31}), EINVAL);
    EXPECT_ERROR(ioctl(file, SHA3SOC_IOC_SET_TAIL, &(struct sha3soc_ioc_tail){0, 8}), EINVAL);
    EXPECT_ERROR(ioctl(file, SHA3SOC_IOC_SET_TAIL, &(struct sha3soc_ioc_tail){4, 2}), EINVAL);
    EXPECT(gives(file, SHA3, data, 300, 32));
}

CHECK(a_signal_reports_the_bytes_taken) {
    const int file = device_open();
    interrupt_after(600);
    const ssize_t taken = write(file, data, DATA_BYTES);
    EXPECT(taken > 0 && taken < DATA_BYTES);
    EXPECT(device_write(file, data + taken, 1000) && gives(file, SHA3, data, taken + 1000, 32));
}

static void expect_lost_until_read(int file) {
    uint8_t digest[32];
    EXPECT(poll_now(file) & POLLERR);
    EXPECT_ERROR(write(file, data, 1), EIO);
    EXPECT_ERROR(read(file, digest, 32), EIO);
    EXPECT_ERROR(read(file, digest, 32), EIO);
    EXPECT(hashes(file, data, 1000));
}

CHECK(a_core_that_never_answers) {
    const int file = open_hash(SHA3, COMPACT), bystander = device_open();
    const long before = counter("timeouts");
    uint8_t digest[32];
    set_parameter("timeout_ms", "50");

    EXPECT(write(bystander, data, 500) == 500 && hashes(file, data, 3));
    push_stray(100 * 136 / 4 << 1, 2, true); /* a segment that swallows the next message whole */
    EXPECT(write(file, data, 3) == 3);
    EXPECT_ERROR(read(file, digest, 32), EIO);
    EXPECT_ERROR(read(file, digest, 32), EIO);
    EXPECT(counter("timeouts") == before + 1);
    EXPECT(hashes(file, data, 1000) && gives(bystander, SHA3, data, 500, 32));
    set_parameter("timeout_ms", "1000");
}

CHECK(a_core_that_refuses_its_input) {
    const int file = device_open(), other = device_open();

    /* The core objects a few cycles after it has taken the packet, so by the second turn. */
    const struct iovec turns[] = {{data, 20000}, {data, 20000}};
    EXPECT(write(file, data, 500) == 500);
    push_stray(0xff, 4, false);
    EXPECT_ERROR(writev(file, turns, 2), EIO);
    expect_lost_until_read(file);

    /* The fault strikes while the core is being handed over, so it is the first user's. */
    EXPECT(write(file, data, 500) == 500);
    push_stray(0xff, 4, false);
    EXPECT(hashes(other, data, 500));
    expect_lost_until_read(file);
}

CHECK(a_core_that_refuses_to_squeeze) {
    const int file = open_hash("shake128", FAST);
    uint8_t output[3 * 168];

    EXPECT(read(file, output, sizeof output) == sizeof output);
    push_stray(0xff, 4, false);
    EXPECT_ERROR(read(file, output, sizeof output), EIO);
    EXPECT(write(file, data, 34) == 34 && gives(file, "shake128", data, 34, 32));
}

CHECK(a_reply_that_nobody_asked_for_is_no_digest) {
    const int file = device_open();
    uint8_t digest[32];

    EXPECT(hashes(file, data, 3));
    push_stray(sha3soc_command(SHA3SOC_OP_FINISH, sha3soc_algorithm_by_name(SHA3)) |
                   SHA3SOC_COMMAND_FIRST,
               4, false);
    push_stray(sizeof digest, 4, true);
    usleep(100);
    EXPECT(write(file, data, 3) == 3);
    EXPECT_ERROR(read(file, digest, sizeof digest), EIO);
    EXPECT(hashes(file, data, 1000));
}

CHECK(nothing_is_left_for_the_next_user) {
    int file = device_open();
    uint8_t bytes[200] = {0}, zeros[200] = {0};

    EXPECT(write(file, data, 500) == 500 && core_holds_state()); /* so the probe can see one */
    EXPECT(ioctl(file, SHA3SOC_IOC_RESET) == 0);
    EXPECT(write(file, data, 500) == 500 && close(file) == 0 && !core_holds_state());

    file = device_open();
    EXPECT(write(file, data, 500) == 500 && read(file, bytes, 1) == 1 && !core_holds_state());
    EXPECT(close(file) == 0);

    file = device_open();
    EXPECT(read(file, bytes, sizeof bytes) == 32 && memcmp(bytes + 32, zeros, 168) == 0);
    EXPECT(gives(device_open(), SHA3, "", 0, 32));

    file = open_hash(SHA3, COMPACT);
    EXPECT(write(file, data, 500) == 500 && close(file) == 0);
    EXPECT(gives(open_hash(SHA3, COMPACT), SHA3, "", 0, 32));
}
