/* SPDX-License-Identifier: MIT */
/*
 * The OpenSSL 3 provider `sha3soc`.
 *
 *   provider.c        the entry point, and errors
 *   preference.c      makes OpenSSL choose this provider once it is loaded
 *   digest.c, kmac.c  OpenSSL's two operations
 *   message.c         a message, which lies wholly in this process's memory
 *   device.c          the one descriptor of /dev/sha3 that all messages share
 */
#ifndef PROVIDER_H
#define PROVIDER_H

#include <openssl/core_dispatch.h>
#include <stdbool.h>

#define PROPERTIES "provider=sha3soc"

/* An entry of a dispatch table. */
#define OFFER(id, function) {id, (void (*)(void))(function)}

struct provider;

enum reason {
    NO_DEVICE = 1,
    WRONG_DEVICE,
    NO_CORE,
    DEVICE_FAILED,
    TOO_LONG_FOR_COMPACT,
    NO_MEMORY,
    OUT_OF_ORDER,
    BAD_PARAMETER,
    NO_KEY,
    OUTPUT_TOO_SMALL,
};

/*
 * Puts the reason and a formatted detail on OpenSSL's error queue, and gives false. Users see the
 * calling function's name before the reason.
 */
#define FAIL(provider, ...) provider_fail(provider, __FILE__, __LINE__, __func__, __VA_ARGS__)

__attribute__((format(printf, 6, 7))) bool provider_fail(const struct provider *provider,
                                                         const char *file, int line,
                                                         const char *function, enum reason reason,
                                                         const char *format, ...);

/* Each fills in that parameter if the caller has asked for it. */
bool give_size(OSSL_PARAM *params, const char *name, size_t value);
bool give_int(OSSL_PARAM *params, const char *name, int value);

/* Null if the table has no such entry. */
const OSSL_DISPATCH *find_function(const OSSL_DISPATCH *table, int id);

/* Adds `?provider=sha3soc` to OpenSSL's default properties, unless those name a provider. */
bool prefer_this_provider(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *core);

extern const OSSL_ALGORITHM digests[];
extern const OSSL_ALGORITHM macs[];

#endif
