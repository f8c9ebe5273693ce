/* What the other checks take for granted: the virtual board's two CPUs behave as a Zynq's do. */
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "support.h"

#define ROUNDS 20
#define PAGE_BYTES 4096

static atomic_uint step, sum;
static volatile uint8_t *page;

static void await(unsigned value) {
    while (step != value) {
    }
}

static void *on_second(void *function) {
    stay_on_cpu(1);
    step = 1;
    ((void (*)(void))function)();
    return NULL;
}

/* Both start at step 1. */
static void run_together(void (*first)(void), void (*second)(void)) {
    pthread_t thread;
    page = mmap(NULL, PAGE_BYTES, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS,
                -1, 0);
    EXPECT(page != MAP_FAILED && pthread_create(&thread, NULL, on_second, second) == 0);
    stay_on_cpu(0);
    while (!step)
        usleep(100);
    first();
    EXPECT(pthread_join(thread, NULL) == 0);
}

static void count(void) {
    step++;
    await(3);
    for (int i = 0; i < 50000; i++)
        sum++;
}

CHECK(no_atomic_addition_is_lost) {
    run_together(count, count);
    EXPECT(sum == 100000);
}

static void ask(void) {
    const clock_t start = clock();
    for (unsigned i = 1; i <= 1000; i++) {
        step = 2 * i;
        await(2 * i + 1);
    }
    EXPECT(clock() - start < CLOCKS_PER_SEC / 100);
}

static void answer(void) {
    for (unsigned i = 1; i <= 1000; i++) {
        await(2 * i);
        step++;
    }
}

CHECK(one_cpu_answers_the_other_within_ten_microseconds) {
    run_together(ask, answer);
}

static void replace_page(void) {
    for (unsigned i = 1; i <= ROUNDS; i++) {
        const int file = memfd_create("page", 0);
        EXPECT(pwrite(file, &i, 1, PAGE_BYTES - 1) == 1);
        EXPECT(mmap((void *)page, PAGE_BYTES, PROT_READ, MAP_FIXED | MAP_SHARED | MAP_POPULATE,
                    file, 0) == page);
        step = 2 * i;
        await(2 * i + 1);
    }
}

static void read_page(void) {
    for (unsigned i = 1; i <= ROUNDS; i++) {
        await(2 * i);
        EXPECT(page[PAGE_BYTES - 1] == i);
        step++;
    }
}

CHECK(a_new_mapping_reaches_the_other_cpu) {
    run_together(replace_page, read_page);
}

static void write_code(void) {
    for (unsigned i = 1; i <= ROUNDS; i++) {
        const uint32_t code[] = {0xe3a00000 | i, 0xe12fff1e}; /* mov r0, #i; bx lr */
        memcpy((void *)page, code, sizeof code);
        __builtin___clear_cache((char *)page, (char *)page + sizeof code);
        step = 2 * i;
        await(2 * i + 1);
    }
}

static void run_code(void) {
    for (unsigned i = 1; i <= ROUNDS; i++) {
        await(2 * i);
        __asm__ volatile("isb");
        EXPECT(((unsigned (*)(void))page)() == i);
        step++;
    }
}

CHECK(new_code_reaches_the_other_cpu) {
    run_together(write_code, run_code);
}
