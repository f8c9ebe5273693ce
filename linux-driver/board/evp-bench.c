// SPDX-License-Identifier: MIT
/* The benchmark with one EVP_Digest for each hash: OpenSSL's own code, against the provider. */
#include <err.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>

#include "host.h"

#define LONGEST_BYTES (1u << 20)

static EVP_MD *own, *provided;
static const EVP_MD *chosen;

static EVP_MD *fetch(const char *provider, const char *query) {
    EVP_MD *digest = NULL;
    if (!OSSL_PROVIDER_load(NULL, provider) || !(digest = EVP_MD_fetch(NULL, "SHA3-256", query)))
        errx(2, "%s: %s", provider, ERR_error_string(ERR_get_error(), NULL));
    return digest;
}

static bool choose(const struct benchmark_subject *subject, enum benchmark_engine engine) {
    (void)subject;
    chosen = engine == BENCHMARK_SOFTWARE ? own : provided;
    return engine != BENCHMARK_COMPACT;
}

static const char *hash(const uint8_t *message, size_t size, uint8_t *digest) {
    return EVP_Digest(message, size, digest, NULL, chosen, NULL)
               ? NULL
               : ERR_error_string(ERR_get_error(), NULL);
}

int main(void) {
    static const size_t lengths[] = {BENCHMARK_USUAL_LENGTHS};
    static _Alignas(4096) uint8_t message[LONGEST_BYTES];
    static uint8_t output[32];
    const struct benchmark_subject subject = {"sha3-256", SHA3SOC_SHA3_256, sizeof output, false};
    const struct benchmark_plan plan = {&subject, 1,     lengths, sizeof lengths / sizeof *lengths,
                                        message,  output};

    own = fetch("default", "provider=default");
    provided = fetch("sha3soc", "provider=sha3soc");
    return host_benchmark((struct benchmark_host){.choose = choose, .hash = hash}, &plan);
}
