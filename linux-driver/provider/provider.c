// SPDX-License-Identifier: MIT
/*
 * The provider loads, and offers every algorithm, whatever the device can do. If it held one back,
 * OpenSSL would take that from its own software without a word.
 */
#include "provider.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>

#include "device.h"
#include "version.h"

struct provider {
    const OSSL_CORE_HANDLE *handle;
    OSSL_FUNC_core_new_error_fn *new_error;
    OSSL_FUNC_core_set_error_debug_fn *set_error_place;
    OSSL_FUNC_core_vset_error_fn *set_error;
};

bool provider_fail(const struct provider *provider, const char *file, int line,
                   const char *function, enum reason reason, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    provider->new_error(provider->handle);
    provider->set_error_place(provider->handle, file, line, function);
    provider->set_error(provider->handle, reason, format, arguments);
    va_end(arguments);
    return false;
}

const OSSL_DISPATCH *find_function(const OSSL_DISPATCH *table, int id) {
    for (; table->function_id; table++)
        if (table->function_id == id)
            return table;
    return NULL;
}

bool give_size(OSSL_PARAM *params, const char *name, size_t value) {
    OSSL_PARAM *param = OSSL_PARAM_locate(params, name);
    return !param || OSSL_PARAM_set_size_t(param, value);
}

bool give_int(OSSL_PARAM *params, const char *name, int value) {
    OSSL_PARAM *param = OSSL_PARAM_locate(params, name);
    return !param || OSSL_PARAM_set_int(param, value);
}

static bool give_text(OSSL_PARAM *params, const char *name, const char *value) {
    OSSL_PARAM *param = OSSL_PARAM_locate(params, name);
    return !param || OSSL_PARAM_set_utf8_ptr(param, value);
}

static const OSSL_ITEM *reason_strings(void *provider) {
    static const OSSL_ITEM strings[] = {
        {NO_DEVICE, "cannot open " DEVICE_PATH},
        {WRONG_DEVICE, DEVICE_PATH " is not from a driver as new as this provider"},
        {NO_CORE, "the bitstream has no core for the algorithm"},
        {DEVICE_FAILED, DEVICE_PATH " failed"},
        {TOO_LONG_FOR_COMPACT, "the message is too long for a compact core"},
        {NO_MEMORY, "out of memory"},
        {OUT_OF_ORDER, "the message has ended or not begun"},
        {BAD_PARAMETER, "a parameter is out of range"},
        {NO_KEY, "no key is set"},
        {OUTPUT_TOO_SMALL, "the output buffer is too small"},
        {0, NULL},
    };
    (void)provider;
    return strings;
}

static const OSSL_PARAM *gettable_params(void *provider) {
    static const OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
        OSSL_PARAM_END,
    };
    (void)provider;
    return params;
}

static int get_params(void *provider, OSSL_PARAM params[]) {
    (void)provider;
    return give_text(params, OSSL_PROV_PARAM_NAME, "sha3soc: SHA-3 on " DEVICE_PATH) &&
           give_text(params, OSSL_PROV_PARAM_VERSION, VERSION) &&
           give_text(params, OSSL_PROV_PARAM_BUILDINFO, "for OpenSSL " OPENSSL_VERSION_STR) &&
           give_int(params, OSSL_PROV_PARAM_STATUS, 1);
}

static const OSSL_ALGORITHM *query_operation(void *provider, int operation, int *no_cache) {
    (void)provider;
    *no_cache = 0;
    return operation == OSSL_OP_DIGEST ? digests : operation == OSSL_OP_MAC ? macs : NULL;
}

static void teardown(void *provider) {
    OPENSSL_free(provider);
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out,
                                                              void **context) {
    static const OSSL_DISPATCH functions[] = {
        OFFER(OSSL_FUNC_PROVIDER_TEARDOWN, teardown),
        OFFER(OSSL_FUNC_PROVIDER_GETTABLE_PARAMS, gettable_params),
        OFFER(OSSL_FUNC_PROVIDER_GET_PARAMS, get_params),
        OFFER(OSSL_FUNC_PROVIDER_QUERY_OPERATION, query_operation),
        OFFER(OSSL_FUNC_PROVIDER_GET_REASON_STRINGS, reason_strings),
        {0, NULL},
    };
    const OSSL_DISPATCH *new_error = find_function(in, OSSL_FUNC_CORE_NEW_ERROR);
    const OSSL_DISPATCH *set_place = find_function(in, OSSL_FUNC_CORE_SET_ERROR_DEBUG);
    const OSSL_DISPATCH *set_error = find_function(in, OSSL_FUNC_CORE_VSET_ERROR);
    if (!new_error || !set_place || !set_error || !prefer_this_provider(handle, in))
        return 0;

    const struct provider provider = {handle, OSSL_FUNC_core_new_error(new_error),
                                      OSSL_FUNC_core_set_error_debug(set_place),
                                      OSSL_FUNC_core_vset_error(set_error)};
    if (!(*context = OPENSSL_memdup(&provider, sizeof provider)))
        return 0;

    device_open_early();
    *out = functions;
    return 1;
}
