#include <sched.h>
#include <sys/time.h>

#include "sha3soc_command.h"
#include "sha3soc_regs.h"
#include "support.h"

#define REGISTER(name) (registers() + offsetof(sha3soc_t, name) / sizeof(uint32_t))

_Alignas(4096) uint8_t data[DATA_BYTES];

static struct {
    const char *name;
    void (*run)(void);
} checks[128];
static size_t check_count;

void add_check(const char *name, void (*check)(void)) {
    checks[check_count].name = name;
    checks[check_count++].run = check;
}

int open_hash(const char *name, unsigned core) {
    const int file = device_open();
    EXPECT(device_select(file, name, core));
    return file;
}

bool gives(int file, const char *name, const void *message, size_t length, size_t size) {
    uint8_t expected[size], got[size];
    EXPECT(sha3soc_sw_hash(sha3soc_algorithm_by_name(name), message, length, expected, size) == 0);
    return device_read(file, got, size) && memcmp(got, expected, size) == 0;
}

bool hashes(int file, const void *message, size_t length) {
    return write(file, message, length) == (ssize_t)length &&
           gives(file, SHA3, message, length, 32);
}

void stay_on_cpu(unsigned number) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(number, &only);
    EXPECT(sched_setaffinity(0, sizeof only, &only) == 0 && sched_getcpu() == (int)number);
}

void *shared(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    EXPECT(memory != MAP_FAILED);
    return memory;
}

bool succeeds(pid_t child) {
    int status;
    return waitpid(child, &status, 0) == child && status == 0;
}

bool is_running(pid_t child) {
    return waitpid(child, NULL, WNOHANG) == 0;
}

void kill_and_reap(pid_t child) {
    int status;
    EXPECT(kill(child, SIGKILL) == 0 && waitpid(child, &status, 0) == child);
    EXPECT(WIFSIGNALED(status));
}

short poll_now(int file) {
    struct pollfd watched = {file, POLLIN | POLLOUT, 0};
    EXPECT(poll(&watched, 1, 0) >= 0);
    return watched.revents;
}

static void ignore(int number) {
    (void)number;
}

void interrupt_after(unsigned microseconds) {
    EXPECT(sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, NULL) == 0);
    EXPECT(setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = microseconds}, 0) == 0);
}

static FILE *open_in(const char *folder, const char *name, const char *mode) {
    char path[128];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, mode);
    EXPECT(file);
    return file;
}

void tell_driver(const char *action) {
    FILE *file = open_in("/sys/bus/platform/drivers/sha3soc", action, "w");
    EXPECT(fprintf(file, "%x.crypto", SOC_ADDRESS) > 0 && fclose(file) == 0);
}

long counter(const char *name) {
    FILE *file = open_in("/sys/class/misc/sha3/device/statistics", name, "r");
    long value;
    EXPECT(fscanf(file, "%ld", &value) == 1 && fclose(file) == 0);
    return value;
}

void set_parameter(const char *name, const char *value) {
    FILE *file = open_in("/sys/module/sha3soc/parameters", name, "w");
    EXPECT(fputs(value, file) >= 0 && fclose(file) == 0);
}

static volatile uint32_t *registers(void) {
    static void *mapped;
    if (!mapped)
        mapped = mmap(NULL, sizeof(sha3soc_t), PROT_READ | PROT_WRITE, MAP_SHARED,
                      open("/dev/mem", O_RDWR | O_SYNC), SOC_ADDRESS);
    EXPECT(mapped != MAP_FAILED);
    return mapped;
}

void push_stray(uint32_t word, unsigned bytes, bool last) {
    (last ? REGISTER(PUSH_LAST) : REGISTER(PUSH))[bytes] = word;
}

bool core_holds_state(void) {
    EXPECT(!(*REGISTER(STATUS) & SHA3SOC__STATUS__WORDS_bm));
    push_stray(sha3soc_command(SHA3SOC_OP_SAVE, sha3soc_algorithm_by_name(SHA3)), 4, false);
    push_stray(0, 4, true);
    usleep(100);
    const bool refused = *REGISTER(STATUS) & SHA3SOC__STATUS__FRAMING_bm;
    *REGISTER(RESET) = SHA3SOC__RESET__SELECTED_bm;
    usleep(100);
    return !refused;
}

int main(int argc, char **argv) {
    uint32_t noise = 1;
    for (size_t i = 0; i < DATA_BYTES; i += sizeof noise) {
        noise = noise * 1664525 + 1013904223;
        memcpy(data + i, &noise, sizeof noise);
    }
    for (size_t i = 0; argc == 2 && i < check_count; i++)
        if (strcmp(argv[1], checks[i].name) == 0) {
            errno = 0;
            checks[i].run();
            return 0;
        }
    errx(2, "name one check");
}
