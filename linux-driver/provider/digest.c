// SPDX-License-Identifier: MIT
/* SHA-3 and SHAKE, with the names and the parameters of OpenSSL's own. */
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>

#include "message.h"

/* OpenSSL 3.3 brought it. Earlier versions pass over it, so one build serves them all. */
#ifndef OSSL_FUNC_DIGEST_SQUEEZE
#define OSSL_FUNC_DIGEST_SQUEEZE 14
#endif

struct digest {
    struct message message;
    size_t size;
    bool size_is_chosen;
};

/* OpenSSL 3.0 gives SHAKE's output half of its customary length. */
static size_t default_size(const struct sha3soc_algorithm *algorithm) {
    return algorithm->extendable ? algorithm->digest_bytes / 2 : algorithm->digest_bytes;
}

static void *create(const struct provider *provider, unsigned id) {
    struct digest *digest = OPENSSL_zalloc(sizeof *digest);
    if (!digest) {
        FAIL(provider, NO_MEMORY, "for a context");
        return NULL;
    }
    digest->message.provider = provider;
    digest->message.algorithm = sha3soc_algorithm_by_id(id);
    digest->message.step_algorithm = id;
    digest->size = default_size(digest->message.algorithm);
    return digest;
}

static void destroy(struct digest *digest) {
    if (digest)
        message_release(&digest->message);
    OPENSSL_free(digest);
}

static void *duplicate(const struct digest *digest) {
    struct digest *copy = OPENSSL_memdup(digest, sizeof *digest);
    if (copy && message_detach(&copy->message))
        return copy;
    FAIL(digest->message.provider, NO_MEMORY, "for a context");
    OPENSSL_free(copy);
    return NULL;
}

static int set_length(struct digest *digest, const OSSL_PARAM params[]) {
    const OSSL_PARAM *length = OSSL_PARAM_locate_const(params, OSSL_DIGEST_PARAM_XOFLEN);
    if (!length && !(length = OSSL_PARAM_locate_const(params, OSSL_DIGEST_PARAM_SIZE)))
        return true;
    if (!OSSL_PARAM_get_size_t(length, &digest->size))
        return FAIL(digest->message.provider, BAD_PARAMETER, "%s is not a size", length->key);
    digest->size_is_chosen = true;
    return true;
}

static int get_length(const struct digest *digest, OSSL_PARAM params[]) {
    return give_size(params, OSSL_DIGEST_PARAM_XOFLEN, digest->size) &&
           give_size(params, OSSL_DIGEST_PARAM_SIZE, digest->size);
}

static const OSSL_PARAM *length_params(void *digest, void *provider) {
    static const OSSL_PARAM params[] = {
        OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_XOFLEN, NULL),
        OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_SIZE, NULL),
        OSSL_PARAM_END,
    };
    (void)digest, (void)provider;
    return params;
}

/* It does not try the device: Python would answer a failure here with its own software. */
static int init(struct digest *digest, const OSSL_PARAM params[]) {
    message_begin(&digest->message);
    return !params || !digest->message.algorithm->extendable || set_length(digest, params);
}

static int update(struct digest *digest, const unsigned char *bytes, size_t size) {
    return message_add(&digest->message, bytes, size);
}

static int final(struct digest *digest, unsigned char *output, size_t *size, size_t room) {
    /* Before 3.4, OpenSSL takes the room to be the default size, whatever the caller chose. */
    if (room < digest->size && !digest->size_is_chosen)
        return FAIL(digest->message.provider, OUTPUT_TOO_SMALL, "it needs %zu bytes", digest->size);
    if (!message_output(&digest->message, output, digest->size, true))
        return false;
    *size = digest->size;
    return true;
}

static int squeeze(struct digest *digest, unsigned char *output, size_t *size, size_t wanted) {
    if (!message_output(&digest->message, output, wanted, false))
        return false;
    *size = wanted;
    return true;
}

static int describe(unsigned id, OSSL_PARAM params[]) {
    const struct sha3soc_algorithm *algorithm = sha3soc_algorithm_by_id(id);
    return give_size(params, OSSL_DIGEST_PARAM_BLOCK_SIZE, algorithm->block_bytes) &&
           give_size(params, OSSL_DIGEST_PARAM_SIZE, default_size(algorithm)) &&
           give_int(params, OSSL_DIGEST_PARAM_XOF, algorithm->extendable) &&
           give_int(params, OSSL_DIGEST_PARAM_ALGID_ABSENT, true);
}

static const OSSL_PARAM *described_params(void *provider) {
    static const OSSL_PARAM params[] = {
        OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_BLOCK_SIZE, NULL),
        OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_SIZE, NULL),
        OSSL_PARAM_int(OSSL_DIGEST_PARAM_XOF, NULL),
        OSSL_PARAM_int(OSSL_DIGEST_PARAM_ALGID_ABSENT, NULL),
        OSSL_PARAM_END,
    };
    (void)provider;
    return params;
}

/* OpenSSL does not tell these two functions which algorithm it means. */
#define DIGEST(name, id, ...)                                                                      \
    static void *create_##name(const struct provider *provider) {                                  \
        return create(provider, id);                                                               \
    }                                                                                              \
    static int describe_##name(OSSL_PARAM params[]) {                                              \
        return describe(id, params);                                                               \
    }                                                                                              \
    static const OSSL_DISPATCH name[] = {                                                          \
        OFFER(OSSL_FUNC_DIGEST_NEWCTX, create_##name),                                             \
        OFFER(OSSL_FUNC_DIGEST_GET_PARAMS, describe_##name),                                       \
        OFFER(OSSL_FUNC_DIGEST_GETTABLE_PARAMS, described_params),                                 \
        OFFER(OSSL_FUNC_DIGEST_FREECTX, destroy),                                                  \
        OFFER(OSSL_FUNC_DIGEST_DUPCTX, duplicate),                                                 \
        OFFER(OSSL_FUNC_DIGEST_INIT, init),                                                        \
        OFFER(OSSL_FUNC_DIGEST_UPDATE, update),                                                    \
        OFFER(OSSL_FUNC_DIGEST_FINAL, final),                                                      \
        __VA_ARGS__{0, NULL}}

#define EXTENDABLE                                                                                 \
    OFFER(OSSL_FUNC_DIGEST_SQUEEZE, squeeze), OFFER(OSSL_FUNC_DIGEST_SET_CTX_PARAMS, set_length),  \
        OFFER(OSSL_FUNC_DIGEST_GET_CTX_PARAMS, get_length),                                        \
        OFFER(OSSL_FUNC_DIGEST_SETTABLE_CTX_PARAMS, length_params),                                \
        OFFER(OSSL_FUNC_DIGEST_GETTABLE_CTX_PARAMS, length_params),

DIGEST(sha3_224, SHA3SOC_STEP_SHA3_224);
DIGEST(sha3_256, SHA3SOC_STEP_SHA3_256);
DIGEST(sha3_384, SHA3SOC_STEP_SHA3_384);
DIGEST(sha3_512, SHA3SOC_STEP_SHA3_512);
DIGEST(shake128, SHA3SOC_STEP_SHAKE128, EXTENDABLE);
DIGEST(shake256, SHA3SOC_STEP_SHAKE256, EXTENDABLE);

const OSSL_ALGORITHM digests[] = {
    {"SHA3-224:2.16.840.1.101.3.4.2.7", PROPERTIES, sha3_224, NULL},
    {"SHA3-256:2.16.840.1.101.3.4.2.8", PROPERTIES, sha3_256, NULL},
    {"SHA3-384:2.16.840.1.101.3.4.2.9", PROPERTIES, sha3_384, NULL},
    {"SHA3-512:2.16.840.1.101.3.4.2.10", PROPERTIES, sha3_512, NULL},
    {"SHAKE-128:SHAKE128:2.16.840.1.101.3.4.2.11", PROPERTIES, shake128, NULL},
    {"SHAKE-256:SHAKE256:2.16.840.1.101.3.4.2.12", PROPERTIES, shake256, NULL},
    {NULL, NULL, NULL, NULL},
};
