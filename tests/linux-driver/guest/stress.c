/* Users on both CPUs at once, while some are killed and the driver comes and goes. */
#include <stdatomic.h>

#include "support.h"

#define USERS 16
#define MESSAGES 7
#define KILLS 3 /* in each binding */
#define TURN_BYTES (256 << 10)

enum way { STEPPED, WRITTEN, ON_COMPACT, IN_A_BATCH, COPIED, BY_SOCKET, WAYS };

/* On each side of the lengths at which the driver changes its way of sending or waiting. */
static const size_t lengths[MESSAGES] = {0, 137, 300, 2049, 5000, 20000, 2 * TURN_BYTES + 9};
static uint8_t digests[MESSAGES][32];

static struct {
    atomic_uint right[CPUS][WAYS], refused;
} *tally;

static int inherited; /* all steps go through this one descriptor */

static bool step_in_two(const uint8_t *message, size_t length, uint8_t *digest) {
    struct sha3soc_ioc_sponge sponge = {0};
    struct sha3soc_ioc_step step = {.sponge = (uintptr_t)&sponge,
                                    .data = (uintptr_t)message,
                                    .output = (uintptr_t)digest,
                                    .size = rand() % (length + 1),
                                    .algorithm = SHA3SOC_STEP_SHA3_256};
    if (ioctl(inherited, SHA3SOC_IOC_STEP, &step) < 0)
        return false;
    step.data += step.size;
    step.size = length - step.size;
    step.output_size = 32;
    return ioctl(inherited, SHA3SOC_IOC_STEP, &step) > 0;
}

static bool write_in_two(int file, const uint8_t *message, size_t length) {
    const size_t part = rand() % (length + 1);
    return device_write(file, message, part) && device_write(file, message + part, length - part);
}

static bool hash_by_socket(const uint8_t *message, size_t length, uint8_t *digest, int *request) {
    *request = open_socket("sha3-256-sha3soc", NULL, 0);
    return *request >= 0 && write(*request, message, length) == (ssize_t)length &&
           device_read(*request, digest, 32);
}

/* The caller closes the files. */
static bool hash(enum way way, const uint8_t *message, size_t length, uint8_t *digest,
                 int files[2]) {
    if (way == STEPPED)
        return step_in_two(message, length, digest);
    if (way == BY_SOCKET)
        return hash_by_socket(message, length, digest, files);
    if ((files[0] = open(DEVICE_PATH, O_RDWR)) < 0 ||
        !device_select(files[0], SHA3, way == ON_COMPACT ? COMPACT : FAST))
        return false;
    if (way == IN_A_BATCH)
        return device_hash(files[0], message, length, digest, 32);
    if (!write_in_two(files[0], message, length))
        return false;
    if (way != COPIED)
        return device_read(files[0], digest, 32);
    return (files[1] = open(DEVICE_PATH, O_RDWR)) >= 0 &&
           ioctl(files[0], SHA3SOC_IOC_COPY_TO, &files[1]) == 0 &&
           device_read(files[1], digest, 32);
}

static enum way way_of(unsigned user) {
    return user / CPUS % WAYS;
}

/* The last takes long, so it is rare. */
static unsigned choose_message(enum way way) {
    const bool takes_turns = way == STEPPED || way == WRITTEN;
    return takes_turns && rand() % 8 == 0 ? MESSAGES - 1 : rand() % (MESSAGES - 1);
}

static void use(unsigned number, unsigned seed) {
    const unsigned cpu = number % CPUS, way = way_of(number);
    stay_on_cpu(cpu);
    for (srand(seed);;) {
        const unsigned which = choose_message(way);
        int files[] = {-1, -1};
        uint8_t digest[32];

        if (hash(way, data + which, lengths[which], digest, files)) {
            EXPECT(memcmp(digest, digests[which], sizeof digest) == 0);
            tally->right[cpu][way]++;
        } else {
            EXPECT(errno == ENODEV || errno == ENOENT);
            tally->refused++;
            usleep(2000);
        }
        close(files[0]);
        close(files[1]);
    }
}

/* Until each way has given another digest on each CPU. */
static void await_progress(const pid_t *users) {
    memset(tally->right, 0, sizeof tally->right);
    for (unsigned i = 0; i < CPUS * WAYS; i++)
        for (int patience = 2000; !tally->right[i % CPUS][i / CPUS]; usleep(5000)) {
            EXPECT(patience--);
            for (unsigned user = 0; user < USERS; user++)
                EXPECT(is_running(users[user]));
        }
}

static void replace(pid_t *users, unsigned victim, unsigned seed) {
    kill_and_reap(users[victim]);
    users[victim] = SPAWN(use(victim, seed));
}

/* The pages are new, so the driver spends most of its time in finding them. */
static void kill_in_a_long_message(enum way way) {
    const size_t length = 256 * TURN_BYTES;
    uint8_t *message = shared(length), digest[32], is_found = 0;
    const pid_t victim = SPAWN({
        stay_on_cpu(way % CPUS);
        hash(way, message, length, digest, (int[2]){0});
    });

    for (; !(is_found & 1); usleep(200))
        EXPECT(is_running(victim) && mincore(message + TURN_BYTES, 1, &is_found) == 0);
    kill_and_reap(victim);
    EXPECT(munmap(message, length) == 0);
}

/* The host sees to it that both CPUs ran the driver. */
SCENE(sixteen_users_with_kills_and_unbinding) {
    const unsigned bindings = atoi(getenv("BINDINGS"));
    pid_t users[USERS];
    unsigned seed = 0;

    tally = shared(sizeof *tally);
    inherited = device_open();
    for (unsigned i = 0; i < MESSAGES; i++)
        sha3soc_sw_hash(sha3soc_algorithm_by_name(SHA3), data + i, lengths[i], digests[i], 32);
    for (unsigned i = 0; i < USERS; i++, seed++)
        users[i] = SPAWN(use(i, seed));

    for (unsigned binding = 0; binding < bindings; binding++) {
        await_progress(users);
        for (unsigned i = 0; i < KILLS; i++)
            replace(users, rand() % USERS, seed++);
        kill_in_a_long_message(binding % 2 ? STEPPED : WRITTEN);
        EXPECT(!binding || counter("errors") == 0); /* the first has other checks' errors */
        tell_driver("unbind");
        tell_driver("bind");

        close(inherited); /* which stays with the old binding */
        inherited = device_open();
        for (unsigned i = 0; i < USERS; i++)
            if (way_of(i) == STEPPED)
                replace(users, i, seed++);
    }
    await_progress(users);
    for (unsigned i = 0; i < USERS; i++)
        kill_and_reap(users[i]);
    EXPECT(tally->refused >= bindings && counter("errors") == 0);
}

/* Such a write leaves each turn's end to whoever comes next. */
CHECK(a_write_of_several_turns_among_short_ones_and_up_to_a_bad_page) {
    const size_t length = 80 * 4096 - 3; /* where its second turn ends */
    const int file = device_open();
    const long saves = counter("saves");
    const pid_t other = SPAWN({
        stay_on_cpu(1);
        for (const int own = device_open();;)
            EXPECT(hashes(own, data, 200));
    });

    stay_on_cpu(0);
    EXPECT(mprotect(data + 3 + length, 4096, PROT_NONE) == 0 && usleep(2000) == 0);
    EXPECT(write(file, data + 3, 2 * length) == (ssize_t)length);
    kill_and_reap(other);
    EXPECT(counter("saves") > saves && gives(file, SHA3, data + 3, length, 32));
}

CHECK(unbinding_between_the_turns_of_a_write) {
    const size_t length = 64 << 20;
    const void *zeros = mmap(NULL, length, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    const long before = counter("bytes");
    const pid_t writer = SPAWN({
        stay_on_cpu(1);
        EXPECT_ERROR(write(device_open(), zeros, length), ENODEV);
    });

    while (counter("bytes") == before)
        usleep(200);
    tell_driver("unbind");
    tell_driver("bind");
    EXPECT(succeeds(writer) && hashes(device_open(), data, 5000));
}

CHECK(a_poll_sees_no_error_while_the_other_cpu_begins_a_message) {
    const int file = device_open();
    const pid_t user = SPAWN({
        stay_on_cpu(1);
        for (int i = 0; i < 300; i++)
            EXPECT(i % 2 ? device_select(file, SHA3, FAST) : ioctl(file, SHA3SOC_IOC_RESET) == 0);
    });
    struct pollfd watched[64];

    for (size_t i = 0; i < sizeof watched / sizeof *watched; i++)
        watched[i] = (struct pollfd){.fd = file}; /* which asks for errors alone */
    stay_on_cpu(0);
    for (siginfo_t end = {0}; !end.si_pid; waitid(P_PID, user, &end, WEXITED | WNOHANG | WNOWAIT))
        EXPECT(poll(watched, sizeof watched / sizeof *watched, 0) == 0);
    EXPECT(succeeds(user));
}
