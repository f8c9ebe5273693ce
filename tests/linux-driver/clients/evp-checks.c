/* The provider through OpenSSL's C API, with OpenSSL's own code as the oracle. */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <pthread.h>
#include <stdbool.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define OURS "provider=sha3soc"
#define THEIRS "provider=default"
#define DRIVER "/sys/bus/platform/drivers/sha3soc/"
#define SQUEEZE 14 /* OSSL_FUNC_DIGEST_SQUEEZE, which OpenSSL 3.0 lacks */

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define EXPECT(condition) ((condition) ? (void)0 : fail(__LINE__, #condition))

static const char *const names[] = {"SHA3-224", "SHA3-256", "SHA3-384",
                                    "SHA3-512", "SHAKE128", "SHAKE256"};
static const char secret[] = "No freed memory may hold this key.";
static unsigned char data[(1 << 20) + 5000];
static OSSL_PROVIDER *provider;
static EVP_MD *sha3, *their_sha3;
static bool is_watching_memory, saw_secret, is_out_of_memory;

static void fail(int line, const char *condition) {
    ERR_print_errors_fp(stderr);
    errx(1, "line %d: not %s", line, condition);
}

static bool fails_for(int result, const char *reason) {
    const char *given = ERR_reason_error_string(ERR_peek_error());
    if (result || !given || !strstr(given, reason))
        return false;
    ERR_clear_error();
    return true;
}

static long bytes_on_the_core(void) {
    FILE *file = fopen("/sys/class/misc/sha3/device/statistics/bytes", "r");
    long count;
    EXPECT(file && fscanf(file, "%ld", &count) == 1 && fclose(file) == 0);
    return count;
}

static bool succeeds(pid_t child) {
    int status;
    return waitpid(child, &status, 0) == child && status == 0;
}

static EVP_MD_CTX *begun(const EVP_MD *digest, const void *bytes, size_t size) {
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    EXPECT(EVP_DigestInit_ex(context, digest, NULL) && EVP_DigestUpdate(context, bytes, size));
    return context;
}

/* Whether it ends with the SHA3-256 of these two parts. Frees the context. */
static bool gives(EVP_MD_CTX *context, size_t first, const void *second, size_t size) {
    EVP_MD_CTX *oracle = begun(their_sha3, data, first);
    unsigned char got[32], expected[32];
    EXPECT(EVP_DigestUpdate(oracle, second, size) && EVP_DigestFinal_ex(oracle, expected, NULL));
    EXPECT(EVP_DigestFinal_ex(context, got, NULL));
    EVP_MD_CTX_free(oracle);
    EVP_MD_CTX_free(context);
    return memcmp(got, expected, sizeof got) == 0;
}

static bool goes_on(EVP_MD_CTX *context, size_t first, const void *second, size_t size) {
    return EVP_DigestUpdate(context, second, size) && gives(context, first, second, size);
}

static void is_a_name(const char *name, void *digest) {
    EXPECT(EVP_MD_is_a(digest, name));
}

static void digests_are_as_openssls_own(void) {
    unsigned seed = 1;

    for (size_t i = 0; i < COUNT(names); i++) {
        EVP_MD *ours = EVP_MD_fetch(NULL, names[i], OURS);
        EVP_MD *theirs = EVP_MD_fetch(NULL, names[i], THEIRS);
        EXPECT(ours && EVP_MD_get_type(ours) == EVP_MD_get_type(theirs));
        EXPECT(EVP_MD_names_do_all(theirs, is_a_name, ours));
        const size_t block = EVP_MD_get_block_size(theirs);
        const size_t sizes[] = {0, 1, block - 1, block, 2048, 2049, 30 * block, 30 * block + 1};
        EXPECT(EVP_MD_get_block_size(ours) == (int)block);
        EXPECT((EVP_MD_get_flags(ours) & EVP_MD_FLAG_XOF) ==
               (EVP_MD_get_flags(theirs) & EVP_MD_FLAG_XOF));
        EVP_MD_CTX *context = EVP_MD_CTX_new();

        for (size_t j = 0; j < COUNT(sizes); j++) {
            unsigned char got[64] = {0}, whole[64] = {0}, expected[64] = {0};
            const long before = bytes_on_the_core();
            unsigned got_size, size;

            EXPECT(EVP_DigestInit_ex(context, ours, NULL));
            for (size_t done = 0, part; done < sizes[j]; done += part) {
                part = rand_r(&seed) % (rand_r(&seed) % 2 ? 200 : 3000) % (sizes[j] - done + 1);
                EXPECT(EVP_DigestUpdate(context, data + done, part));
            }
            EXPECT(EVP_DigestFinal_ex(context, got, &got_size));
            EXPECT(EVP_Digest(data, sizes[j], whole, NULL, ours, NULL));
            EXPECT(EVP_Digest(data, sizes[j], expected, &size, theirs, NULL) && size == got_size);
            EXPECT(!memcmp(got, expected, 64) && !memcmp(whole, expected, 64));
            EXPECT(bytes_on_the_core() - before == 2 * (long)sizes[j]);
        }
    }
}

static bool is_preferred(const char *query) {
    const EVP_MD *digest = EVP_MD_fetch(NULL, "SHA3-384", query);
    EXPECT(digest);
    return EVP_MD_get0_provider(digest) == provider;
}

/* OpenSSL's own was loaded first. A second name makes it load the provider again. */
static void it_is_preferred_unless_another_is_named(void) {
    EXPECT(is_preferred(NULL) && !is_preferred(THEIRS) && EVP_MD_fetch(NULL, "SHA256", NULL));

    EXPECT(EVP_set_default_properties(NULL, "?" THEIRS));
    EXPECT(OSSL_PROVIDER_load(NULL, "./sha3soc.so") && !is_preferred(NULL));
    EXPECT(EVP_set_default_properties(NULL, "fips=yes") &&
           OSSL_PROVIDER_load(NULL, "././sha3soc.so"));
    EXPECT(EVP_default_properties_is_fips_enabled(NULL));
}

static void (*function(const OSSL_DISPATCH *table, int id))(void) {
    while (table->function_id != id)
        EXPECT(table++->function_id);
    return table->function;
}

/* Gives the provider's own table, since OpenSSL has EVP_DigestSqueeze only from 3.3. */
static const OSSL_DISPATCH *begin_shake(void **context) {
    int no_cache;
    const OSSL_ALGORITHM *shake =
        OSSL_PROVIDER_query_operation(provider, OSSL_OP_DIGEST, &no_cache);
    while (!strstr(shake->algorithm_names, "SHAKE128"))
        shake++;
    const OSSL_DISPATCH *table = shake->implementation;
    *context = ((OSSL_FUNC_digest_newctx_fn *)function(table, OSSL_FUNC_DIGEST_NEWCTX))(
        OSSL_PROVIDER_get0_provider_ctx(provider));
    EXPECT(((OSSL_FUNC_digest_init_fn *)function(table, OSSL_FUNC_DIGEST_INIT))(*context, NULL));
    return table;
}

static void shake_is_squeezed_in_any_parts(void) {
    static const size_t parts[] = {1, 0, 100, 67, 168, 5, 700, 168 * 3};
    static unsigned char got[3000], expected[sizeof got];
    void *context;
    const OSSL_DISPATCH *table = begin_shake(&context);
    OSSL_FUNC_digest_update_fn *update = (void *)function(table, OSSL_FUNC_DIGEST_UPDATE);
    OSSL_FUNC_digest_final_fn *squeeze = (void *)function(table, SQUEEZE);
    OSSL_FUNC_digest_dupctx_fn *duplicate = (void *)function(table, OSSL_FUNC_DIGEST_DUPCTX);
    size_t done = 0, size;

    EXPECT(EVP_DigestFinalXOF(begun(EVP_MD_fetch(NULL, "SHAKE128", THEIRS), data, 34), expected,
                              sizeof expected));
    EXPECT(update(context, data, 34));
    for (size_t i = 0; i < COUNT(parts); done += parts[i++]) {
        EXPECT(squeeze(context, got + done, &size, parts[i]) && size == parts[i]);
        context = duplicate(context);
    }
    EXPECT(!memcmp(got, expected, done) && fails_for(update(context, data, 1), "has ended"));

    EXPECT(EVP_DigestFinalXOF(begun(EVP_MD_fetch(NULL, "SHAKE128", OURS), data, 34), got, 3000));
    EXPECT(!memcmp(got, expected, sizeof got));
}

static EVP_MAC_CTX *new_mac(const char *name, const char *query) {
    EVP_MAC_CTX *context = EVP_MAC_CTX_new(EVP_MAC_fetch(NULL, name, query));
    EXPECT(context);
    return context;
}

/* A second message with the same key, ended in a copy, with its form chosen last. */
static size_t kmac(const char *name, const char *query, size_t round, unsigned char *output) {
    static const size_t keys[] = {4, 163, 512}, customs[] = {0, 21, 512}, lengths[] = {0, 99, 5000};
    size_t size = 200 * round;
    int xof = round == 1;
    const OSSL_PARAM first[] = {
        OSSL_PARAM_octet_string(OSSL_MAC_PARAM_CUSTOM, data + 7000, customs[round]),
        OSSL_PARAM_END};
    const OSSL_PARAM last[] = {OSSL_PARAM_size_t(OSSL_MAC_PARAM_SIZE, &size),
                               OSSL_PARAM_int(OSSL_MAC_PARAM_XOF, &xof), OSSL_PARAM_END};
    EVP_MAC_CTX *context = new_mac(name, query), *copy;

    EXPECT(EVP_MAC_init(context, data + 6000, keys[round], first));
    EXPECT(EVP_MAC_update(context, data, 9) && EVP_MAC_init(context, NULL, 0, NULL));
    EXPECT(EVP_MAC_update(context, data, lengths[round]) && (copy = EVP_MAC_CTX_dup(context)));
    EVP_MAC_CTX_free(context);
    EXPECT(!round || EVP_MAC_CTX_set_params(copy, last));
    EXPECT(EVP_MAC_final(copy, output, &size, 400));
    return size;
}

static void kmac_is_as_openssls_own(void) {
    unsigned char got[400], expected[400];

    for (size_t i = 0; i < 6; i++) {
        const char *name = i % 2 ? "KMAC128" : "KMAC256";
        const size_t size = kmac(name, THEIRS, i / 2, expected);
        const long before = bytes_on_the_core();
        EXPECT(kmac(name, OURS, i / 2, got) == size && !memcmp(got, expected, size));
        EXPECT(bytes_on_the_core() > before);
    }

    EVP_MAC_CTX *context = new_mac("KMAC256", OURS);
    size_t size;
    EXPECT(fails_for(EVP_MAC_init(context, NULL, 0, NULL), "no key"));
    EXPECT(EVP_MAC_init(context, data, 32, NULL));
    EXPECT(fails_for(EVP_MAC_init(context, data, 513, NULL), "out of range"));
    EXPECT(fails_for(EVP_MAC_final(context, got, &size, sizeof got), "not begun"));
    EXPECT(fails_for(EVP_MAC_init(context, NULL, 0, NULL), "no key"));
}

static const size_t prefixes[] = {0, 100, 3000};

static void a_copy_goes_its_own_way(void) {
    for (size_t i = 0; i < COUNT(prefixes); i++) {
        EVP_MD_CTX *context = begun(sha3, data, prefixes[i]), *copy = EVP_MD_CTX_new();
        EXPECT(EVP_MD_CTX_copy_ex(copy, context));
        EXPECT(goes_on(context, prefixes[i], data + 1, 2500));
        EXPECT(goes_on(copy, prefixes[i], data + 2, 50));
    }
}

static void parent_and_child_go_their_own_ways(void) {
    EVP_MD_CTX *contexts[COUNT(prefixes)];
    for (size_t i = 0; i < COUNT(prefixes); i++)
        contexts[i] = begun(sha3, data, prefixes[i]);

    const pid_t child = fork();
    for (size_t i = 0; i < COUNT(prefixes); i++)
        EXPECT(goes_on(contexts[i], prefixes[i], data + 1 + !child, 2500));
    if (!child)
        _exit(0);
    EXPECT(succeeds(child));
}

static void *hash_beside_others(void *start) {
    for (size_t i = 0; i < 2 * COUNT(prefixes); i++)
        EXPECT(goes_on(begun(sha3, data, prefixes[i / 2]), prefixes[i / 2], start, 1100 * (i % 3)));
    return NULL;
}

static void threads_share_the_device(void) {
    pthread_t threads[4];
    close_range(3, ~0u, 0); /* so that they race to open it too */
    for (size_t i = 0; i < COUNT(threads); i++)
        EXPECT(pthread_create(&threads[i], NULL, hash_beside_others, data + i) == 0);
    for (size_t i = 0; i < COUNT(threads); i++)
        EXPECT(pthread_join(threads[i], NULL) == 0);
}

static void contexts_need_no_descriptors(void) {
    static EVP_MD_CTX *contexts[2000];
    EXPECT(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0}) == 0);

    contexts[0] = begun(sha3, data, 3000);
    for (size_t i = 1; i < COUNT(contexts); i++)
        EXPECT(EVP_MD_CTX_copy_ex(contexts[i] = EVP_MD_CTX_new(), contexts[i - 1]));
    for (size_t i = 0; i < COUNT(contexts); i += 999)
        EXPECT(goes_on(contexts[i], 3000, data + i, 10));
}

static void a_program_may_close_every_descriptor(void) {
    static const char *const others[] = {"/dev/null", "/dev/urandom", "/dev/sha3"};
    EXPECT(fcntl(3, F_GETFD) == FD_CLOEXEC);

    for (size_t i = 0; i < COUNT(others); i++) {
        EVP_MD_CTX *context = begun(sha3, data, 3000);
        EXPECT(close_range(3, ~0u, 0) == 0 && open(others[i], O_WRONLY) == 3);
        EXPECT(goes_on(context, 3000, data, 1) && fcntl(3, F_GETFD) == 0);
    }
    EXPECT(close_range(3, ~0u, 0) == 0 && close(0) == 0 && gives(begun(sha3, data, 3), 3, "", 0));
    EXPECT(open("/dev/null", O_RDONLY) == 0 && fcntl(3, F_GETFD) == FD_CLOEXEC);
}

static void tell_driver(const char *path) {
    const int file = open(path, O_WRONLY);
    EXPECT(dprintf(file, "43c00000.crypto") > 0 && close(file) == 0);
}

/* Python neither survives an update's failure nor reports it. It ends a message in a copy. */
static void without_the_device_there_is_a_reason_and_no_digest(void) {
    static const char reason[] = "cannot open /dev/sha3";
    EVP_MD_CTX *waiting = begun(sha3, data, 3000), *lost = begun(sha3, data, 3000);
    EVP_MD_CTX *copy = EVP_MD_CTX_new();
    EVP_MAC_CTX *mac = new_mac("KMAC128", OURS);
    void *shake;
    const OSSL_DISPATCH *table = begin_shake(&shake);
    OSSL_FUNC_digest_update_fn *update = (void *)function(table, OSSL_FUNC_DIGEST_UPDATE);
    OSSL_FUNC_digest_final_fn *squeeze = (void *)function(table, SQUEEZE);
    unsigned char output[32], zeros[32] = {0};
    const char *text;
    size_t size;

    tell_driver(DRIVER "unbind");
    memset(output, 1, sizeof output);
    const bool failed = fails_for(EVP_Digest("abc", 3, output, NULL, sha3, NULL), reason);
    const bool accepted = EVP_DigestUpdate(lost, data, 5000) &&
                          EVP_DigestUpdate(lost, data, 5000) && update(shake, data, 5000) &&
                          EVP_MAC_init(mac, data, 32, NULL) && EVP_MAC_update(mac, data, 5000);
    tell_driver(DRIVER "bind");
    EXPECT(failed && !memcmp(output, zeros, sizeof output));

    EXPECT(accepted && EVP_DigestUpdate(lost, data, 5000) && !ERR_peek_error());
    EXPECT(EVP_MD_CTX_copy_ex(copy, lost) && !EVP_DigestFinal_ex(copy, output, NULL));
    EXPECT(ERR_get_error_all(NULL, NULL, NULL, &text, NULL) && !strcmp(text, strerror(ENOENT)));
    EXPECT(fails_for(EVP_DigestFinal_ex(lost, output, NULL), reason));
    EXPECT(fails_for(squeeze(shake, output, &size, 1), reason));
    EXPECT(fails_for(squeeze(shake, output, &size, 1), reason));
    EXPECT(fails_for(EVP_MAC_final(mac, output, &size, sizeof output), reason));

    EXPECT(EVP_DigestInit_ex(lost, sha3, NULL) && goes_on(lost, 0, data, 3000));
    EXPECT(goes_on(waiting, 3000, data, 3000));
}

static void a_lack_of_memory_shows_at_the_end(void) {
    EVP_MD_CTX *context = begun(sha3, data, 1);
    unsigned char output[32];

    is_out_of_memory = true;
    EXPECT(EVP_DigestUpdate(context, data, 2000));
    is_out_of_memory = false;
    EXPECT(fails_for(EVP_DigestFinal_ex(context, output, NULL), "out of memory"));
}

static void *allocate(size_t size, const char *file, int line) {
    (void)file, (void)line;
    return is_out_of_memory ? NULL : malloc(size);
}

static void *reallocate(void *memory, size_t size, const char *file, int line) {
    (void)file, (void)line;
    return realloc(memory, size);
}

static void release(void *memory, const char *file, int line) {
    (void)file, (void)line;
    if (is_watching_memory && memory && memmem(memory, malloc_usable_size(memory), secret, 16))
        saw_secret = true;
    free(memory);
}

static void freed_contexts_hold_no_secret(void) {
    EVP_MAC_CTX *mac = new_mac("KMAC256", OURS);
    const size_t blocks = 30 * EVP_MD_get_block_size(sha3);
    is_watching_memory = true;

    EVP_MD_CTX_free(begun(sha3, secret, sizeof secret));
    memcpy(data + blocks, secret, sizeof secret); /* the sponge holds what follows whole blocks */
    EVP_MD_CTX_free(begun(sha3, data, blocks + sizeof secret));
    EXPECT(EVP_MAC_init(mac, (const void *)secret, sizeof secret, NULL));
    EVP_MAC_CTX_free(EVP_MAC_CTX_dup(mac));
    EVP_MAC_CTX_free(mac);
    EXPECT(!saw_secret);

    OPENSSL_free(OPENSSL_strdup(secret));
    EXPECT(saw_secret);
}

/* Each takes more than one step. */
static void long_messages_and_outputs(void) {
    static unsigned char got[sizeof data], expected[sizeof data];
    EXPECT(gives(begun(sha3, data, sizeof data), sizeof data, "", 0));
    EXPECT(
        EVP_DigestFinalXOF(begun(EVP_MD_fetch(NULL, "SHAKE256", OURS), data, 9), got, sizeof got));
    EXPECT(EVP_DigestFinalXOF(begun(EVP_MD_fetch(NULL, "SHAKE256", THEIRS), data, 9), expected,
                              sizeof expected));
    EXPECT(!memcmp(got, expected, sizeof got));
}

static void a_compact_core_has_limits(void) {
    const size_t too_many = (64 << 20) + 1;
    EVP_MD_CTX *context = begun(sha3, "", 0);
    unsigned char output[64];

    EXPECT(EVP_DigestUpdate(context, calloc(too_many, 1), too_many));
    EXPECT(fails_for(EVP_DigestFinal_ex(context, output, NULL), "too long"));
    context = begun(EVP_MD_fetch(NULL, "SHA3-512", OURS), data, 5000);
    EXPECT(fails_for(EVP_DigestFinal_ex(context, output, NULL), "has no core"));
}

#define CHECK(name) {#name, name}

static const struct {
    const char *name;
    void (*run)(void);
} checks[] = {
    CHECK(digests_are_as_openssls_own),
    CHECK(it_is_preferred_unless_another_is_named),
    CHECK(shake_is_squeezed_in_any_parts),
    CHECK(kmac_is_as_openssls_own),
    CHECK(a_copy_goes_its_own_way),
    CHECK(parent_and_child_go_their_own_ways),
    CHECK(threads_share_the_device),
    CHECK(contexts_need_no_descriptors),
    CHECK(a_program_may_close_every_descriptor),
    CHECK(without_the_device_there_is_a_reason_and_no_digest),
    CHECK(a_lack_of_memory_shows_at_the_end),
    CHECK(freed_contexts_hold_no_secret),
    CHECK(long_messages_and_outputs),
    CHECK(a_compact_core_has_limits),
};

/* OpenSSL is slow to start, so one run takes any checks, each in a child. It names those passed. */
int main(int argc, char **argv) {
    unsigned noise = 1;
    for (size_t i = 0; i < sizeof data; i += sizeof noise) {
        noise = noise * 1664525 + 1013904223;
        memcpy(data + i, &noise, sizeof noise);
    }
    close_range(3, ~0u, 0);
    EXPECT(CRYPTO_set_mem_functions(allocate, reallocate, release));
    EXPECT(OSSL_PROVIDER_load(NULL, "default") && (provider = OSSL_PROVIDER_load(NULL, "sha3soc")));
    sha3 = EVP_MD_fetch(NULL, "SHA3-256", OURS);
    their_sha3 = EVP_MD_fetch(NULL, "SHA3-256", THEIRS);
    EXPECT(sha3 && their_sha3);

    for (int given = 1; given < argc; given++) {
        for (size_t i = 0; i < COUNT(checks); i++) {
            if (strcmp(argv[given], checks[i].name))
                continue;
            const pid_t child = fork();
            if (!child) {
                checks[i].run();
                _exit(0);
            }
            if (succeeds(child))
                dprintf(STDOUT_FILENO, "%s\n", checks[i].name);
        }
    }
}
