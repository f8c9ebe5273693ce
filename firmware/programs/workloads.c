/*
 * Times whole operations on one engine, for `sha3soc compare --workload`.
 *
 * After each "ready" it takes the number of a workload from the console, or any other character to
 * exit. It prints the mean cycles of each operation, and a digest of all outputs.
 * sha3soc/measure/workloads.py is the host.
 */
#include "console.h"
#include "mldsa_native.h"
#include "mlkem_native.h"
#include "sha3soc_slh_dsa.h"
#include "zynq.h"

#ifndef WORKLOAD_ENGINE
#define WORKLOAD_ENGINE SHA3SOC_ENGINE_FAST
#endif

#define OPERATIONS 3
#define DIGEST_BYTES 32
#define MESSAGE_BYTES 32 /* that are signed */
#define SHORT_BYTES 64
#define SHORT_MESSAGES 200
#define PAGE_BYTES 4096

#define COUNT(array) (sizeof(array) / sizeof *(array))

static struct sha3soc_device soc;
static const struct sha3soc_hasher hasher = {&soc, WORKLOAD_ENGINE};
static struct sha3soc_sw outputs;

/* Seeds and randomness in the first 64 bytes, and then a message. */
static _Alignas(ZYNQ_CACHE_LINE_BYTES) uint8_t input[SHORT_MESSAGES * SHORT_BYTES];
static uint8_t *const message = input + 64;

struct cycles {
    uint64_t all, hashing;
};

static struct cycles totals[OPERATIONS];
static struct cycles timer, hook; /* what the readings add to an operation, and to each hook */
static uint64_t began, entered, hashing;
static unsigned hooks;

__attribute__((noinline)) void sha3soc_pq_enter(void) {
    hooks++;
    entered = zynq_cycles();
    __asm__ volatile("" ::: "memory");
}

__attribute__((noinline)) void sha3soc_pq_leave(void) {
    __asm__ volatile("" ::: "memory");
    hashing += zynq_cycles() - entered;
}

static __attribute__((noinline)) void start(void) {
    hashing = hooks = 0;
    began = zynq_cycles();
    __asm__ volatile("" ::: "memory");
}

/* An operation that has called no hook is itself a hash. */
static __attribute__((noinline)) void stop(struct cycles *total) {
    __asm__ volatile("" ::: "memory");
    const uint64_t all = zynq_cycles() - began - timer.all - hooks * hook.all;
    total->all += all;
    total->hashing += hooks ? hashing - hooks * hook.hashing : all;
}

/* The last pass counts, since by then the caches and the branch predictor are warm. */
static void time_the_timer(void) {
    struct cycles nothing, empty_hook;

    for (volatile unsigned pass = 0; pass < 8; pass++) {
        nothing = empty_hook = (struct cycles){0};
        start();
        stop(&nothing);
        start();
        SHA3SOC_PQ_TIMED(0);
        stop(&empty_hook);
    }
    timer = nothing;
    hook = (struct cycles){empty_hook.all - nothing.all, empty_hook.hashing};
}

static void require(bool condition, const char *claim) {
    if (!condition)
        zynq_stop("it is not so that %s", claim);
}

#define REQUIRE(condition) require(condition, #condition)
#define TIME(operation, success)                                                                   \
    do {                                                                                           \
        start();                                                                                   \
        const bool succeeded = (success);                                                          \
        stop(&totals[operation]);                                                                  \
        require(succeeded, #success);                                                              \
    } while (0)

static void write_input(unsigned round, size_t size) {
    for (size_t i = 0; i < size; i++)
        input[i] = (uint8_t)((i + 97 * round) % 251);
}

static void note(const void *output, size_t size) {
    sha3soc_sw_update(&outputs, output, size);
}

static bool are_equal(const uint8_t *a, const uint8_t *b, size_t size) {
    while (size && a[size - 1] == b[size - 1])
        size--;
    return !size;
}

static void ml_kem(unsigned round) {
    static uint8_t public[MLKEM768_PUBLICKEYBYTES], secret[MLKEM768_SECRETKEYBYTES];
    static uint8_t ciphertext[MLKEM768_CIPHERTEXTBYTES], sent[MLKEM_BYTES], received[MLKEM_BYTES];

    write_input(round, 64 + MESSAGE_BYTES);
    TIME(0, mlkem_keypair_derand(public, secret, input) == 0);
    TIME(1, mlkem_enc_derand(ciphertext, sent, public, message) == 0);
    TIME(2, mlkem_dec(received, ciphertext, secret) == 0);
    REQUIRE(are_equal(sent, received, MLKEM_BYTES));
    note(public, sizeof public);
    note(secret, sizeof secret);
    note(ciphertext, sizeof ciphertext);
    note(sent, sizeof sent);

    ciphertext[round] ^= 1; /* which gives the secret of implicit rejection */
    REQUIRE(mlkem_dec(received, ciphertext, secret) == 0);
    note(received, sizeof received);
}

static void ml_dsa(unsigned round) {
    static uint8_t public[MLDSA65_PUBLICKEYBYTES], secret[MLDSA65_SECRETKEYBYTES];
    static uint8_t signature[MLDSA65_BYTES];
    static const uint8_t empty_context[2] = {0};

    write_input(round, 64 + MESSAGE_BYTES);
    TIME(0, mldsa_keypair_internal(public, secret, input) == 0);
    TIME(1,
         mldsa_signature_internal(signature, message, MESSAGE_BYTES, empty_context,
                                  sizeof empty_context, input + MLDSA_SEEDBYTES, secret, 0) == 0);
    TIME(2, mldsa_verify(signature, message, MESSAGE_BYTES, NULL, 0, public) == 0);
    note(public, sizeof public);
    note(secret, sizeof secret);
    note(signature, sizeof signature);

    signature[round] ^= 1;
    REQUIRE(mldsa_verify(signature, message, MESSAGE_BYTES, NULL, 0, public) ==
            MLD_ERR_INVALID_SIGNATURE);
}

static void slh_dsa(unsigned round) {
    static uint8_t public[SHA3SOC_SLH_DSA_PUBLIC_KEY_BYTES];
    static uint8_t secret[SHA3SOC_SLH_DSA_SECRET_KEY_BYTES];
    static uint8_t signature[SHA3SOC_SLH_DSA_SIGNATURE_BYTES];
    const struct sha3soc_slh_dsa_message text = {.data = message, .size = MESSAGE_BYTES};
    const uint8_t *random = input + SHA3SOC_SLH_DSA_SEEDS_BYTES;
    enum sha3soc_status status;

    write_input(round, 64 + MESSAGE_BYTES);
    TIME(0, sha3soc_slh_dsa_keygen(&hasher, public, secret, input) == SHA3SOC_OK);
    TIME(1, sha3soc_slh_dsa_sign(&hasher, signature, &text, secret, random) == SHA3SOC_OK);
    TIME(2, sha3soc_slh_dsa_verify(&hasher, signature, sizeof signature, &text, public, NULL));
    note(public, sizeof public);
    note(secret, sizeof secret);
    note(signature, sizeof signature);

    signature[sizeof signature / 2] ^= 1;
    REQUIRE(!sha3soc_slh_dsa_verify(&hasher, signature, sizeof signature, &text, public, &status));
    REQUIRE(status == SHA3SOC_OK);
}

static bool hash_one(const struct sha3soc_message *m) {
    return sha3soc_hash(&soc, WORKLOAD_ENGINE, SHA3SOC_SHA3_256, m->data, m->size, m->digest,
                        m->digest_size) == SHA3SOC_OK;
}

/* Software takes them in single calls, and a core in one. */
static bool hash_all(const struct sha3soc_message *messages, size_t count) {
    if (count > 1 && WORKLOAD_ENGINE != SHA3SOC_ENGINE_SOFTWARE)
        return sha3soc_hash_many(&soc, WORKLOAD_ENGINE, SHA3SOC_SHA3_256, messages, count) ==
               SHA3SOC_OK;
    while (count && hash_one(messages++))
        count--;
    return !count;
}

/* The call is made twice, as in a loop, and each time on data that is dirty in the cache. */
static void time_messages(unsigned operation, unsigned round, size_t count, size_t size) {
    static struct sha3soc_message messages[SHORT_MESSAGES];
    static _Alignas(ZYNQ_CACHE_LINE_BYTES) uint8_t digests[SHORT_MESSAGES][DIGEST_BYTES];
    const struct cycles before = totals[operation];

    for (volatile unsigned pass = 0; pass < 2; pass++) {
        totals[operation] = before;
        write_input(round, count * size);
        sha3soc_wipe_memory(digests, count * DIGEST_BYTES);
        for (size_t i = 0; i < count; i++)
            messages[i] =
                (struct sha3soc_message){input + i * size, size, digests[i], DIGEST_BYTES};
        TIME(operation, hash_all(messages, count));
    }
    note(digests, count * DIGEST_BYTES);
}

static void short_messages(unsigned round) {
    time_messages(0, round, 1, SHORT_BYTES);
    time_messages(1, round, SHORT_MESSAGES, SHORT_BYTES);
    time_messages(2, round, 1, PAGE_BYTES);
}

/* Each round has other inputs. Round 0 only warms the caches, unless it is the only one. */
static const struct workload {
    void (*run)(unsigned round);
    unsigned rounds;
} workloads[] = {{ml_kem, 9}, {ml_dsa, 5}, {slh_dsa, 1}, {short_messages, 3}};

static void run(const struct workload *workload) {
    const unsigned timed = workload->rounds > 1 ? workload->rounds - 1 : 1;
    uint8_t digest[DIGEST_BYTES];

    sha3soc_sw_init(&outputs, sha3soc_algorithm_by_id(SHA3SOC_SHA3_256));
    for (unsigned round = 0; round < workload->rounds; round++) {
        if (round <= 1)
            sha3soc_wipe_memory(totals, sizeof totals);
        workload->run(round);
    }
    for (size_t i = 0; i < OPERATIONS; i++)
        console_print("cycles %llu %llu\n", totals[i].all / timed, totals[i].hashing / timed);
    sha3soc_sw_final(&outputs, digest, sizeof digest);
    console_print("outputs ");
    console_print_hex(digest, sizeof digest);
    console_print("\n");
}

int main(void) {
    if (WORKLOAD_ENGINE != SHA3SOC_ENGINE_SOFTWARE) {
        const enum sha3soc_status status = sha3soc_open(&soc, SHA3SOC_DEFAULT_CONFIG);
        if (status != SHA3SOC_OK)
            zynq_stop("%s", sha3soc_status_text(status));
    }
    sha3soc_pq_use(&hasher);
    time_the_timer();
    for (;;) {
        console_print("ready %u\n", (unsigned)zynq_cpu_hz());
        const unsigned number = (unsigned)(zynq_uart_get() - '0');
        if (number >= COUNT(workloads))
            return 0;
        run(&workloads[number]);
    }
}
