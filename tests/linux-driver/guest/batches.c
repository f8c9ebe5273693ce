/* SHA3SOC_IOC_HASH_MANY. */
#include <sys/time.h>

#include "support.h"

#define MOST 300
#define UNTOUCHED 0xa5
#define SHAKE "shake256"

typedef struct sha3soc_ioc_message entry;

_Static_assert(sizeof(entry) == 32 && sizeof(struct sha3soc_ioc_batch) == 16, "as on 64 bits");

static entry entries[MOST];
static size_t count;
static _Alignas(4096) uint8_t output[1 << 16];
static size_t output_used;

static void begin(void) {
    count = output_used = 0;
    memset(output, UNTOUCHED, sizeof output);
}

/* Leaves a gap of up to 3 bytes before the digest, so that all alignments occur. */
static entry *add(size_t size, size_t digest_size) {
    output_used += rand() % 4;
    entries[count] = (entry){.data = (uintptr_t)data + rand() % 100000,
                             .size = size,
                             .digest = (uintptr_t)output + output_used,
                             .digest_size = digest_size};
    output_used += digest_size;
    EXPECT(count < MOST && output_used <= sizeof output);
    return &entries[count++];
}

static int submit(int file, const entry *first, size_t how_many) {
    struct sha3soc_ioc_batch batch = {.messages = (uintptr_t)first, .count = how_many};
    return ioctl(file, SHA3SOC_IOC_HASH_MANY, &batch);
}

static void hash_in_software(const char *name, const entry *message, uint8_t *digest) {
    const struct sha3soc_algorithm *algorithm = sha3soc_algorithm_by_name(name);
    const void *bytes = (const void *)(uintptr_t)message->data;
    uint8_t link[64];

    EXPECT(sha3soc_sw_hash(algorithm, bytes, message->size, digest, message->digest_size) == 0);
    for (unsigned i = 1; i <= message->repeats; i++) {
        memcpy(link, bytes, 48);
        link[47] += i;
        memcpy(link + 48, digest, 16);
        EXPECT(sha3soc_sw_hash(algorithm, link, sizeof link, digest, 16) == 0);
    }
}

/* Whether each digest is that of `name`, or zeros if that is null, and no other byte changed. */
static bool output_is(const char *name) {
    static uint8_t expected[sizeof output];
    memset(expected, UNTOUCHED, sizeof expected);
    for (const entry *message = entries; message < entries + count; message++) {
        uint8_t *digest = expected + (message->digest - (uintptr_t)output);
        memset(digest, 0, message->digest_size);
        if (name)
            hash_in_software(name, message, digest);
    }
    return memcmp(output, expected, sizeof output) == 0;
}

static bool batch_gives(int file, const char *name) {
    return submit(file, entries, count) == 0 && output_is(name);
}

static bool is_filled(const uint8_t *bytes, size_t size, uint8_t value) {
    return bytes[0] == value && memcmp(bytes, bytes + 1, size - 1) == 0;
}

CHECK(a_batch_of_any_lengths_and_alignments) {
    static const size_t sizes[] = {0, 1, 7, 8, 135, 136, 137, 1792, 1793, 0, 9000, 33};
    for (unsigned core = COMPACT; core <= FAST; core++) {
        const int file = open_hash(SHA3, core);
        begin();
        EXPECT(submit(file, NULL, 0) == 0);
        for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
            add(sizes[i], 32);
        for (int i = 0; i < 30; i++)
            add(rand() % (1 << rand() % 10), 32);
        add(0, 32)->data = 0;
        EXPECT(batch_gives(file, SHA3));
    }
}

CHECK(a_batch_of_any_lengths_of_output) {
    static const size_t sizes[] = {1, 167, 168, 169, 12288, 3, 12289, 17000, 64, 65};
    begin();
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        add(rand() % 200, sizes[i]);
    for (int i = 0; i < 150; i++) /* more than a list holds, in fewer bytes than it does */
        add(rand() % 9, 1 + rand() % 8);
    EXPECT(batch_gives(open_hash("shake128", FAST), "shake128"));
}

CHECK(a_batch_of_every_listed_algorithm) {
    const int file = device_open();
    struct sha3soc_ioc_service service = {0};
    for (; ioctl(file, SHA3SOC_IOC_LIST, &service) == 0; service.index++) {
        begin();
        add(service.block_bytes - 1, service.digest_bytes);
        add(service.block_bytes, service.digest_bytes);
        EXPECT(device_select(file, service.name, service.core) && batch_gives(file, service.name));
    }
    EXPECT(service.index == 12);
}

CHECK(a_batch_runs_as_lists_and_is_counted) {
    const long messages = counter("messages"), bytes = counter("bytes");
    const long fetched = counter("dma_bytes"), stored = counter("stored_bytes");
    begin();
    for (int i = 0; i < 200; i++)
        add(64, 32);
    EXPECT(batch_gives(device_open(), SHA3) && !core_holds_state());
    EXPECT(counter("messages") == messages + 200 && counter("bytes") == bytes + 200 * 64);
    EXPECT(counter("dma_bytes") == fetched + 200 * 64);
    EXPECT(counter("stored_bytes") == stored + 200 * 32);
}

CHECK(chains_among_plain_messages) {
    static const unsigned repeats[] = {1, 0, 15, 255, 2};
    const long before = counter("messages");
    begin();
    for (size_t i = 0; i < sizeof repeats / sizeof *repeats; i++) {
        add(64, 16)->repeats = repeats[i];
        add(rand() % 300, 1 + rand() % 300);
    }
    EXPECT(batch_gives(open_hash(SHAKE, FAST), SHAKE));
    EXPECT(counter("messages") == before + 10 + 1 + 15 + 255 + 2);
}

CHECK(a_digest_may_replace_its_message_or_the_array) {
    for (unsigned core = COMPACT; core <= FAST; core++) {
        const int file = open_hash(SHA3, core);
        uint8_t in_place[32], over_array[32], last[32];
        begin();
        hash_in_software(SHA3, add(100, 32), in_place);
        hash_in_software(SHA3, add(3000, 32), over_array);
        hash_in_software(SHA3, add(50, 32), last);
        uint8_t *replaced = (uint8_t *)(uintptr_t)(entries[0].digest = entries[0].data + 1);
        const uint8_t *last_digest = (uint8_t *)(uintptr_t)entries[2].digest;
        entries[1].digest = (uintptr_t)&entries[2]; /* which a second fetch would then follow */

        EXPECT(submit(file, entries, 3) == 0 && !memcmp(replaced, in_place, 32));
        EXPECT(!memcmp(&entries[2], over_array, 32) && !memcmp(last_digest, last, 32));
    }
}

static void expect_refusal(int file, entry bad, int error) {
    struct sha3soc_ioc_batch batch = {.messages = (uintptr_t)entries, .count = count + 1};
    entries[count] = bad;
    EXPECT_ERROR(ioctl(file, SHA3SOC_IOC_HASH_MANY, &batch), error);
    EXPECT(batch.bad_index == count && is_filled(output, output_used, UNTOUCHED));
}

#define CHANGED(...)                                                                               \
    ({                                                                                             \
        entry e = entries[0];                                                                      \
        __VA_ARGS__;                                                                               \
        e;                                                                                         \
    })

CHECK(a_bad_entry_refuses_the_whole_batch) {
    const int file = device_open(), shake = open_hash(SHAKE, FAST);
    const uintptr_t read_only = (uintptr_t)data + 200 * 4096, hole = read_only + 4096;
    const long before = counter("messages");
    EXPECT(mprotect((void *)read_only, 4096, PROT_READ) == 0);
    EXPECT(mprotect((void *)hole, 4096, PROT_NONE) == 0);
    begin();
    for (int i = 0; i < 100; i++) /* so the bad one would be in a later list */
        add(64, 32);

    expect_refusal(file, CHANGED(e.reserved = 1), EINVAL);
    expect_refusal(file, CHANGED(e.digest_size = 31), EINVAL);
    expect_refusal(file, CHANGED(e.repeats = 1), EINVAL);
    expect_refusal(shake, CHANGED(e.digest_size = 0), EINVAL);
    expect_refusal(shake, CHANGED(e.repeats = 1), EINVAL);
    expect_refusal(shake, CHANGED(e.repeats = 1, e.digest_size = 16, e.size = 63), EINVAL);
    expect_refusal(shake, CHANGED(e.repeats = 256, e.digest_size = 16), EINVAL);
    expect_refusal(shake, CHANGED(e.digest_size = SHA3SOC_BATCH_MAX_OUTPUT - 3199), E2BIG);
    expect_refusal(file, CHANGED(e.data = 0), EFAULT);
    expect_refusal(file, CHANGED(e.data = hole - 63), EFAULT);
    expect_refusal(file, CHANGED(e.data = hole - 9000, e.size = 20000), EFAULT);
    expect_refusal(file, CHANGED(e.size = UINT32_MAX), EFAULT);
    expect_refusal(file, CHANGED(e.data += 1ull << 32), EFAULT);
    expect_refusal(file, CHANGED(e.data = 0xc0008000), EFAULT); /* the kernel */
    expect_refusal(file, CHANGED(e.digest = 0xc0008000), EFAULT);
    expect_refusal(file, CHANGED(e.digest = read_only - 31), EFAULT);

    EXPECT_ERROR(submit(file, entries, SHA3SOC_BATCH_MAX_COUNT + 1), E2BIG);
    EXPECT_ERROR(submit(file, (entry *)hole - 1, 2), EFAULT);
    EXPECT_ERROR(ioctl(file, SHA3SOC_IOC_HASH_MANY, hole), EFAULT);
    EXPECT_ERROR(submit(open(DEVICE_PATH, O_RDONLY), entries, 1), EBADF);
    EXPECT_ERROR(submit(open(DEVICE_PATH, O_WRONLY), entries, 1), EBADF);
    EXPECT(counter("messages") == before && batch_gives(file, SHA3));
}

CHECK(a_batch_leaves_other_messages_as_they_are) {
    const int file = device_open(), holder = open_hash(SHA3, COMPACT);
    const int second = open_hash(SHA3, COMPACT);
    begin();
    add(64, 32);
    add(3000, 32);
    EXPECT(write(file, data, 500) == 500 && batch_gives(file, SHA3));
    EXPECT(gives(file, SHA3, data, 500, 32));

    memset(output, UNTOUCHED, output_used);
    EXPECT(write(holder, data, 300) == 300 && fcntl(second, F_SETFL, O_NONBLOCK) == 0);
    EXPECT_ERROR(submit(holder, entries, count), EBUSY);
    EXPECT_ERROR(submit(second, entries, count), EAGAIN);
    EXPECT(fcntl(second, F_SETFL, 0) == 0);
    interrupt_after(5000);
    EXPECT_ERROR(submit(second, entries, count), EINTR);
    EXPECT(is_filled(output, output_used, UNTOUCHED));
    EXPECT(gives(holder, SHA3, data, 300, 32) && batch_gives(second, SHA3));
}

CHECK(a_batch_that_fails_leaves_zeros) {
    const int fast = device_open(), compact = open_hash(SHA3, COMPACT);
    const long errors = counter("errors"), timeouts = counter("timeouts");
    begin();
    add(3, 32);
    add(3000, 32);

    EXPECT(batch_gives(fast, SHA3));
    push_stray(0xff, 4, false);
    EXPECT_ERROR(submit(fast, entries, count), EIO);
    EXPECT(output_is(NULL) && !core_holds_state() && batch_gives(fast, SHA3));

    set_parameter("timeout_ms", "50");
    EXPECT(batch_gives(compact, SHA3));
    push_stray(100 * 136 / 4 << 1, 2, true); /* a segment that swallows the next message whole */
    EXPECT_ERROR(submit(compact, entries, count), EIO);
    set_parameter("timeout_ms", "1000");
    EXPECT(output_is(NULL) && batch_gives(compact, SHA3));
    EXPECT(counter("errors") == errors + 2 && counter("timeouts") == timeouts + 1);
}

CHECK(a_signal_that_is_handled_lets_a_batch_end) {
    const int file = open_hash(SHA3, COMPACT);
    begin();
    for (int i = 0; i < 60; i++)
        add(100, 32);
    EXPECT(submit(file, entries, 1) == 0);
    struct itimerval left;
    interrupt_after(500);
    EXPECT(submit(file, entries, count) == 0 && getitimer(ITIMER_REAL, &left) == 0);
    EXPECT(!timerisset(&left.it_value) && output_is(SHA3));
}

static void kill_a_long_batch(const char *name, unsigned core, entry each) {
    enum { LONG = 4000 };
    static entry many[LONG];
    const size_t size = LONG * each.digest_size;
    uint8_t *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const int other = open_hash(SHA3, core);
    memset(shared, UNTOUCHED, size);
    each.digest = (uintptr_t)shared;
    for (size_t i = 0; i < LONG; i++, each.digest += each.digest_size)
        many[i] = each;

    /* It is nice, or else it would keep the one CPU for milliseconds, which are slow to simulate.
     */
    const pid_t victim = SPAWN(EXPECT(nice(19) == 19); submit(open_hash(name, core), many, LONG));
    while (is_filled(shared, each.digest_size, UNTOUCHED))
        usleep(200);
    EXPECT(hashes(other, data, 300));
    EXPECT(is_filled(shared + size / 2, size / 2, UNTOUCHED));
    kill_and_reap(victim);
    EXPECT(is_filled(shared, size, 0));
    EXPECT((core == COMPACT || !core_holds_state()) && hashes(other, data, 300));
}

CHECK(a_long_batch_gives_turns_and_leaves_zeros_when_killed) {
    const uintptr_t from = (uintptr_t)data;
    kill_a_long_batch(SHAKE, FAST, (entry){from, .size = 64, .digest_size = 16, .repeats = 255});
    kill_a_long_batch(SHA3, FAST, (entry){from, .size = 20000, .digest_size = 32});
    kill_a_long_batch(SHA3, COMPACT, (entry){from, .size = 1000, .digest_size = 32});
}
