// SPDX-License-Identifier: MIT
/*
 * Of two providers with one algorithm, OpenSSL takes the one that it met first. That is often its
 * own, which any lookup loads, even one that `openssl dgst` makes before it reads its options. So
 * this provider asks to be preferred, or a program that loads it could still hash in software.
 */
#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "provider.h"

static int pass_over(const OSSL_CORE_HANDLE *other, void *properties) {
    (void)other, (void)properties;
    return true;
}

static int extend(const char *present, void *properties) {
    const bool names_a_provider = strstr(present, "provider");
    const char *addition = names_a_provider ? "" : *present ? ",?" PROPERTIES : "?" PROPERTIES;

    free(*(char **)properties);
    if (asprintf(properties, "%s%s", present, addition) < 0)
        *(char **)properties = NULL;
    return true;
}

bool prefer_this_provider(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *core) {
    const OSSL_DISPATCH *get_library = find_function(core, OSSL_FUNC_CORE_GET_LIBCTX);
    const OSSL_DISPATCH *listen = find_function(core, OSSL_FUNC_PROVIDER_REGISTER_CHILD_CB);
    const OSSL_DISPATCH *stop = find_function(core, OSSL_FUNC_PROVIDER_DEREGISTER_CHILD_CB);
    char *properties = NULL;
    if (!get_library || !listen || !stop)
        return false;

    /* Any other context may be of another copy of libcrypto than the one that we can call. */
    OSSL_LIB_CTX *library = (OSSL_LIB_CTX *)OSSL_FUNC_core_get_libctx(get_library)(handle);
    if (library && library != OSSL_LIB_CTX_get0_global_default())
        return true;

    /* Before OpenSSL 3.5, only a listener is told the present default properties. */
    if (OSSL_FUNC_provider_register_child_cb(listen)(handle, pass_over, pass_over, extend,
                                                     &properties))
        OSSL_FUNC_provider_deregister_child_cb(stop)(handle);
    const bool done = properties && EVP_set_default_properties(library, properties);
    free(properties);
    return done;
}
