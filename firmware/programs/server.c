/*
 * Hashes what a host puts into memory, for `sum` and `kat` with `--on board`.
 *
 * It prints "ready" and the addresses of `batch` and `digests`. The host fills the one and sends a
 * character; the next "ready" says that the other is filled. sha3soc/backends/board.py is the host.
 */
#include "batch.h"
#include "console.h"
#include "sha3soc.h"
#include "zynq.h"

static ZYNQ_NOINIT struct batch batch;
static ZYNQ_NOINIT uint8_t digests[BATCH_DIGEST_BYTES];

static struct sha3soc_device soc;
static struct sha3soc_context context;
static struct sha3soc_derived derived;
static bool is_derived;

static void check(enum sha3soc_status status) {
    if (status != SHA3SOC_OK) {
        console_print("%s (%s)\n", sha3soc_status_text(status), sha3soc_status_name(status));
        zynq_exit(1);
    }
}

static void serve_algorithm(const struct record *record, uint8_t *digest) {
    if (record->first)
        check(sha3soc_init(&context, &soc, batch.engine, batch.algorithm));
    check(sha3soc_update(&context, record->data, record->size));
    if (record->digest_bytes) {
        check(sha3soc_end(&context, record->tail));
        check(sha3soc_final(&context, digest, record->digest_bytes));
    }
}

static void begin_function(struct call *call) {
    static ZYNQ_NOINIT uint8_t custom[BATCH_STRING_BYTES]; /* KT needs it in a later batch */
    struct sha3soc_parameters parameters = batch_parameters(call);

    parameters.custom = __builtin_memcpy(custom, parameters.custom, parameters.custom_size);
    check(sha3soc_derived_init(&derived, &soc, batch.engine, call->function, &parameters));
    sha3soc_wipe_memory(call->strings, call->key_size);
}

static void serve_function(const struct record *record, uint8_t *digest) {
    if (record->kind == RECORD_FUNCTION) {
        begin_function((struct call *)record->data);
    } else if (record->kind == RECORD_ELEMENT) {
        uint64_t bits;
        __builtin_memcpy(&bits, record->data, sizeof bits);
        check(sha3soc_derived_element(&derived, bits));
    } else {
        check(sha3soc_derived_update(&derived, record->data, record->size));
    }
    if (record->digest_bytes) {
        check(sha3soc_derived_end(&derived, record->tail));
        check(sha3soc_derived_final(&derived, digest, record->digest_bytes));
    }
}

static void serve(const struct record *record, uint8_t *digest) {
    if (record->first) { /* the host may have given up on the message before */
        check(is_derived ? sha3soc_derived_abort(&derived) : sha3soc_abort(&context));
        is_derived = record->kind == RECORD_FUNCTION;
    }
    (is_derived ? serve_function : serve_algorithm)(record, digest);
}

int main(void) {
    check(sha3soc_open(&soc, SHA3SOC_DEFAULT_CONFIG));
    for (;;) {
        zynq_cache_flush_all(); /* the host reaches DDR, and not the caches */
        console_print("ready %x %x\n", (uintptr_t)&batch, (uintptr_t)digests);
        zynq_uart_get();
        zynq_cache_flush_all();
        batch_serve(&batch, digests, serve);
    }
}
