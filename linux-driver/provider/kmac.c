// SPDX-License-Identifier: MIT
/* KMAC, with the names, the parameters and the limits of OpenSSL's own. common/ frames it. */
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>
#include <string.h>

#include "message.h"
#include "sha3soc_construction.h"

#define MIN_KEY_BYTES 4
#define MAX_STRING_BYTES 512
#define MAX_OUTPUT_BYTES (0xffffffu / 8)

struct string {
    size_t size;
    uint8_t bytes[MAX_STRING_BYTES];
};

struct variant {
    unsigned fixed, extendable; /* ids of functions */
    unsigned step_algorithm;
};

struct kmac {
    struct sha3soc_construction construction; /* first, so that it leads to the rest */
    const struct variant *variant;
    struct message message;
    struct string key, custom; /* for the next init */
    size_t size;
    int extendable;
};

static enum sha3soc_status begin(struct sha3soc_construction *construction, enum sha3soc_node node,
                                 const struct sha3soc_algorithm *sponge) {
    (void)node, (void)sponge;
    message_begin(&((struct kmac *)construction)->message);
    return SHA3SOC_OK;
}

static enum sha3soc_status absorb(struct sha3soc_construction *construction, enum sha3soc_node node,
                                  const uint8_t *bytes, size_t size) {
    (void)node;
    return message_add(&((struct kmac *)construction)->message, bytes, size) ? SHA3SOC_OK
                                                                             : SHA3SOC_BAD_REPLY;
}

/* KMAC has no leaves, and the message goes to its sponge as it is. */
static const struct sha3soc_sponge_ops ops = {.begin = begin, .absorb = absorb};

static void *create(const struct provider *provider, const struct variant *variant) {
    struct kmac *kmac = OPENSSL_zalloc(sizeof *kmac);
    if (!kmac) {
        FAIL(provider, NO_MEMORY, "for a context");
        return NULL;
    }
    kmac->variant = variant;
    kmac->message.provider = provider;
    kmac->message.algorithm = &sha3soc_function_by_id(variant->fixed)->sponge;
    kmac->message.step_algorithm = variant->step_algorithm;
    kmac->size = kmac->message.algorithm->digest_bytes;
    return kmac;
}

static void destroy(struct kmac *kmac) {
    if (kmac)
        message_release(&kmac->message);
    OPENSSL_clear_free(kmac, sizeof *kmac);
}

static void *duplicate(const struct kmac *kmac) {
    struct kmac *copy = OPENSSL_memdup(kmac, sizeof *kmac);
    if (copy && message_detach(&copy->message))
        return copy;
    FAIL(kmac->message.provider, NO_MEMORY, "for a context");
    OPENSSL_clear_free(copy, sizeof *copy);
    return NULL;
}

static bool set_string(const struct kmac *kmac, struct string *string, const void *bytes,
                       size_t size) {
    const bool is_key = string == &kmac->key;
    const size_t least = is_key ? MIN_KEY_BYTES : 0;

    sha3soc_wipe_memory(string, sizeof *string); /* a refused key must not leave the last in use */
    if (size < least || size > MAX_STRING_BYTES || (size && !bytes))
        return FAIL(kmac->message.provider, BAD_PARAMETER, "the %s must have %zu to %d bytes",
                    is_key ? "key" : "customisation", least, MAX_STRING_BYTES);
    if (size)
        memcpy(string->bytes, bytes, size);
    string->size = size;
    return true;
}

static int set_params(struct kmac *kmac, const OSSL_PARAM params[]) {
    const OSSL_PARAM *xof = OSSL_PARAM_locate_const(params, OSSL_MAC_PARAM_XOF);
    const OSSL_PARAM *size = OSSL_PARAM_locate_const(params, OSSL_MAC_PARAM_SIZE);
    const OSSL_PARAM *key = OSSL_PARAM_locate_const(params, OSSL_MAC_PARAM_KEY);
    const OSSL_PARAM *custom = OSSL_PARAM_locate_const(params, OSSL_MAC_PARAM_CUSTOM);
    size_t bytes = kmac->size;

    if (xof && !OSSL_PARAM_get_int(xof, &kmac->extendable))
        return FAIL(kmac->message.provider, BAD_PARAMETER, "xof must be 0 or 1");
    if (size && (!OSSL_PARAM_get_size_t(size, &bytes) || bytes > MAX_OUTPUT_BYTES))
        return FAIL(kmac->message.provider, BAD_PARAMETER, "the size must be at most %u",
                    MAX_OUTPUT_BYTES);
    kmac->size = bytes;
    return (!key || set_string(kmac, &kmac->key, key->data, key->data_size)) &&
           (!custom || set_string(kmac, &kmac->custom, custom->data, custom->data_size));
}

static const OSSL_PARAM *settable_params(void *kmac, void *provider) {
    static const OSSL_PARAM params[] = {
        OSSL_PARAM_int(OSSL_MAC_PARAM_XOF, NULL),
        OSSL_PARAM_size_t(OSSL_MAC_PARAM_SIZE, NULL),
        OSSL_PARAM_octet_string(OSSL_MAC_PARAM_KEY, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_MAC_PARAM_CUSTOM, NULL, 0),
        OSSL_PARAM_END,
    };
    (void)kmac, (void)provider;
    return params;
}

static int get_params(const struct kmac *kmac, OSSL_PARAM params[]) {
    return give_size(params, OSSL_MAC_PARAM_SIZE, kmac->size) &&
           give_size(params, OSSL_MAC_PARAM_BLOCK_SIZE, kmac->message.algorithm->block_bytes);
}

static const OSSL_PARAM *gettable_params(void *kmac, void *provider) {
    static const OSSL_PARAM params[] = {
        OSSL_PARAM_size_t(OSSL_MAC_PARAM_SIZE, NULL),
        OSSL_PARAM_size_t(OSSL_MAC_PARAM_BLOCK_SIZE, NULL),
        OSSL_PARAM_END,
    };
    (void)kmac, (void)provider;
    return params;
}

static int init(struct kmac *kmac, const unsigned char *key, size_t key_size,
                const OSSL_PARAM params[]) {
    message_end(&kmac->message); /* so that no MAC follows a refusal */
    if (!set_params(kmac, params) || (key && !set_string(kmac, &kmac->key, key, key_size)))
        return false;
    if (!kmac->key.size)
        return FAIL(kmac->message.provider, NO_KEY, "%s", kmac->message.algorithm->name);

    const struct sha3soc_parameters parameters = {.key = kmac->key.bytes,
                                                  .key_size = kmac->key.size,
                                                  .custom = kmac->custom.bytes,
                                                  .custom_size = kmac->custom.size};
    return sha3soc_construction_init(&kmac->construction, &ops,
                                     sha3soc_function_by_id(kmac->variant->fixed),
                                     &parameters) == SHA3SOC_OK;
}

static int update(struct kmac *kmac, const unsigned char *bytes, size_t size) {
    return message_add(&kmac->message, bytes, size);
}

/* The two forms differ only here, and OpenSSL lets its caller choose between them until now. */
static bool add_length(struct kmac *kmac) {
    struct sha3soc_tail none;

    if (kmac->extendable)
        kmac->construction.function = sha3soc_function_by_id(kmac->variant->extendable);
    return sha3soc_construction_finish(&kmac->construction, kmac->size, &none) == SHA3SOC_OK;
}

static int final(struct kmac *kmac, unsigned char *output, size_t *size, size_t room) {
    if (room < kmac->size)
        return FAIL(kmac->message.provider, OUTPUT_TOO_SMALL, "it needs %zu bytes", kmac->size);
    if (kmac->message.phase == ABSORBING && kmac->size && !add_length(kmac))
        return false;
    if (!message_output(&kmac->message, output, kmac->size, true))
        return false;
    *size = kmac->size;
    return true;
}

#define KMAC(bits)                                                                                 \
    static void *create_##bits(const struct provider *provider) {                                  \
        static const struct variant variant = {                                                    \
            SHA3SOC_DERIVED_KMAC##bits, SHA3SOC_DERIVED_KMACXOF##bits, SHA3SOC_STEP_CSHAKE##bits}; \
        return create(provider, &variant);                                                         \
    }                                                                                              \
    static const OSSL_DISPATCH kmac##bits[] = {                                                    \
        OFFER(OSSL_FUNC_MAC_NEWCTX, create_##bits),                                                \
        OFFER(OSSL_FUNC_MAC_FREECTX, destroy),                                                     \
        OFFER(OSSL_FUNC_MAC_DUPCTX, duplicate),                                                    \
        OFFER(OSSL_FUNC_MAC_INIT, init),                                                           \
        OFFER(OSSL_FUNC_MAC_UPDATE, update),                                                       \
        OFFER(OSSL_FUNC_MAC_FINAL, final),                                                         \
        OFFER(OSSL_FUNC_MAC_SET_CTX_PARAMS, set_params),                                           \
        OFFER(OSSL_FUNC_MAC_GET_CTX_PARAMS, get_params),                                           \
        OFFER(OSSL_FUNC_MAC_SETTABLE_CTX_PARAMS, settable_params),                                 \
        OFFER(OSSL_FUNC_MAC_GETTABLE_CTX_PARAMS, gettable_params),                                 \
        {0, NULL},                                                                                 \
    }

KMAC(128);
KMAC(256);

const OSSL_ALGORITHM macs[] = {
    {"KMAC-128:KMAC128:2.16.840.1.101.3.4.2.19", PROPERTIES, kmac128, NULL},
    {"KMAC-256:KMAC256:2.16.840.1.101.3.4.2.20", PROPERTIES, kmac256, NULL},
    {NULL, NULL, NULL, NULL},
};
