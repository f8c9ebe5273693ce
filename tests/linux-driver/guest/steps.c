/* SHA3SOC_IOC_STEP. */
#include "support.h"

#define SHAKE_BLOCK 168

static int step(int file, unsigned algorithm, struct sha3soc_ioc_sponge *sponge, const void *bytes,
                size_t size, void *output, size_t output_size, unsigned flags) {
    const struct sha3soc_ioc_step request = {
        (uintptr_t)sponge, (uintptr_t)bytes, (uintptr_t)output, size, output_size, algorithm, flags,
    };
    return ioctl(file, SHA3SOC_IOC_STEP, &request);
}

static bool is_output(unsigned algorithm, size_t length, const uint8_t *output, size_t size) {
    uint8_t expected[size];
    EXPECT(sha3soc_sw_hash(sha3soc_algorithm_by_id(algorithm), data, length, expected, size) == 0);
    return memcmp(output, expected, size) == 0;
}

CHECK(steps_leave_a_message_with_its_caller) {
    static const size_t parts[] = {0, 5, 67, 0, 1, 71, 300, 5000};
    const unsigned hash = SHA3SOC_STEP_SHA3_512, shake = SHA3SOC_STEP_SHAKE128;
    const int files[] = {device_open(), device_open()};
    struct sha3soc_ioc_sponge sponge = {0};
    static uint8_t output[101 * SHAKE_BLOCK + 7];
    size_t length = 0;
    EXPECT(write(files[0], data, 500) == 500);

    for (size_t i = 0; i < sizeof parts / sizeof *parts; length += parts[i++]) {
        struct sha3soc_ioc_sponge copy = sponge;
        EXPECT(step(files[i % 2], hash, &sponge, data + length, parts[i], NULL, 0, 0) == 72);
        EXPECT(step(files[0], hash, &copy, data + length, 3, output, 64, 0) == 72);
        EXPECT(is_output(hash, length + 3, output, 64));
    }
    EXPECT(step(files[0], hash, &sponge, NULL, 0, NULL, 0, 0) > 0 && !core_holds_state());
    EXPECT(step(files[0], hash, NULL, data, 200, output, 64, 0) > 0);
    EXPECT(is_output(hash, 200, output, 64) && gives(files[0], SHA3, data, 500, 32));

    uint8_t *last = output + sizeof output - 7;
    sponge = (struct sha3soc_ioc_sponge){0};
    EXPECT(step(files[0], shake, &sponge, data, 34, output, SHAKE_BLOCK, SHA3SOC_STEP_MORE) > 0);
    EXPECT(step(files[1], shake, &sponge, NULL, 0, output + SHAKE_BLOCK, 100 * SHAKE_BLOCK,
                SHA3SOC_STEP_MORE) > 0);
    EXPECT(step(files[0], shake, &sponge, NULL, 0, last, 7, 0) > 0 && !core_holds_state());
    EXPECT(is_output(shake, 34, output, sizeof output));
}

CHECK(a_step_that_fails_leaves_its_sponge_as_it_was) {
    const unsigned hash = SHA3SOC_STEP_SHA3_256, shake = SHA3SOC_STEP_SHAKE128;
    const int file = device_open();
    struct sha3soc_ioc_sponge sponge = {0}, ended = {.phase = SHA3SOC_SPONGE_SQUEEZING};
    struct sha3soc_ioc_sponge overfull = {.held_size = 137}, unknown = {.phase = 3};
    uint8_t output[SHAKE_BLOCK];
    uint8_t *page = mmap(NULL, 8192, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(munmap(page + 4096, 4096) == 0 && step(file, hash, &sponge, data, 500, NULL, 0, 0) > 0);

    EXPECT_ERROR(step(file, 0, &sponge, data, 1, NULL, 0, 0), EINVAL);
    EXPECT_ERROR(step(file, 7, &sponge, data, 1, NULL, 0, 0), EINVAL);
    EXPECT_ERROR(step(file, hash, &sponge, data, 1, NULL, 0, 2), EINVAL);
    EXPECT_ERROR(step(file, hash, &sponge, data, 1, output, 31, 0), EINVAL);
    EXPECT_ERROR(step(file, hash, &sponge, data, 1, output, 136, SHA3SOC_STEP_MORE), EINVAL);
    EXPECT_ERROR(step(file, shake, &sponge, data, 1, output, 100, SHA3SOC_STEP_MORE), EINVAL);
    EXPECT_ERROR(step(file, shake, NULL, data, 1, output, SHAKE_BLOCK, SHA3SOC_STEP_MORE), EINVAL);
    EXPECT_ERROR(step(file, shake, NULL, data, 1, NULL, 0, 0), EINVAL);
    EXPECT_ERROR(step(file, shake, &ended, data, 1, output, 1, 0), EINVAL);
    EXPECT_ERROR(step(file, hash, &ended, NULL, 0, output, 32, 0), EINVAL);
    EXPECT_ERROR(step(file, hash, &overfull, data, 1, NULL, 0, 0), EINVAL);
    EXPECT_ERROR(step(file, hash, &unknown, data, 1, NULL, 0, 0), EINVAL);
    EXPECT_ERROR(step(file, shake, &sponge, data, 1, output, SHA3SOC_BATCH_MAX_OUTPUT + 1, 0),
                 E2BIG);
    EXPECT_ERROR(step(open(DEVICE_PATH, O_WRONLY), hash, &sponge, data, 1, NULL, 0, 0), EBADF);
    EXPECT_ERROR(ioctl(file, SHA3SOC_IOC_STEP, NULL), EFAULT);
    EXPECT_ERROR(step(file, hash, (void *)page, data, 500, NULL, 0, 0), EFAULT);
    EXPECT_ERROR(step(file, hash, &sponge, data, 1, page, 32, 0), EFAULT);
    EXPECT_ERROR(step(file, hash, &sponge, page, 8192, NULL, 0, 0), EFAULT);
    EXPECT(!core_holds_state());
    push_stray(0xff, 4, false);
    EXPECT_ERROR(step(file, hash, &sponge, data + 500, 500, NULL, 0, 0), EIO);

    EXPECT(step(file, hash, &sponge, data + 500, 500, output, 32, 0) > 0);
    EXPECT(is_output(hash, 1000, output, 32));
}
