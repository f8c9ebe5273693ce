/*
 * Agrees on a secret with ML-KEM, and signs its ciphertext with ML-DSA and with SLH-DSA.
 *
 *     sha3soc firmware --post-quantum post_quantum_example.c --run
 */
#include "console.h"
#include "mldsa_native.h"
#include "mlkem_native.h"
#include "sha3soc_slh_dsa.h"

/* The libraries call this. It counts, so its keys are NOT secret: use a true random generator. */
int randombytes(uint8_t *output, size_t size) {
    static uint8_t next;
    while (size--)
        *output++ = next++;
    return 0;
}

static struct sha3soc_device soc;
static const struct sha3soc_hasher hasher = {&soc, SHA3SOC_ENGINE_FAST};
static uint8_t ciphertext[MLKEM768_CIPHERTEXTBYTES];

static bool agree(void) {
    uint8_t public_key[MLKEM768_PUBLICKEYBYTES], secret_key[MLKEM768_SECRETKEYBYTES];
    uint8_t sent[MLKEM_BYTES], received[MLKEM_BYTES];

    if (mlkem_keypair(public_key, secret_key) || mlkem_enc(ciphertext, sent, public_key) ||
        mlkem_dec(received, ciphertext, secret_key))
        return false;
    console_print("sent     ");
    console_print_hex(sent, sizeof sent);
    console_print("\nreceived ");
    console_print_hex(received, sizeof received);
    console_print("\n");
    return true;
}

static bool sign_with_ml_dsa(void) {
    uint8_t public_key[MLDSA65_PUBLICKEYBYTES], secret_key[MLDSA65_SECRETKEYBYTES];
    uint8_t signature[MLDSA65_BYTES];

    return !mldsa_keypair(public_key, secret_key) &&
           !mldsa_signature(signature, ciphertext, sizeof ciphertext, NULL, 0, secret_key) &&
           !mldsa_verify(signature, ciphertext, sizeof ciphertext, NULL, 0, public_key);
}

static bool sign_with_slh_dsa(void) {
    uint8_t seeds[SHA3SOC_SLH_DSA_SEEDS_BYTES], signature[SHA3SOC_SLH_DSA_SIGNATURE_BYTES];
    uint8_t public_key[SHA3SOC_SLH_DSA_PUBLIC_KEY_BYTES];
    uint8_t secret_key[SHA3SOC_SLH_DSA_SECRET_KEY_BYTES];
    const struct sha3soc_slh_dsa_message message = {.data = ciphertext, .size = sizeof ciphertext};

    randombytes(seeds, sizeof seeds);
    return sha3soc_slh_dsa_keygen(&hasher, public_key, secret_key, seeds) == SHA3SOC_OK &&
           sha3soc_slh_dsa_sign(&hasher, signature, &message, secret_key, NULL) == SHA3SOC_OK &&
           sha3soc_slh_dsa_verify(&hasher, signature, sizeof signature, &message, public_key, NULL);
}

int main(void) {
    const enum sha3soc_status status = sha3soc_open(&soc, SHA3SOC_DEFAULT_CONFIG);
    if (status != SHA3SOC_OK) {
        console_print("%s\n", sha3soc_status_text(status));
        return 1;
    }
    sha3soc_pq_use(&hasher);
    if (!agree() || !sign_with_ml_dsa() || !sign_with_slh_dsa())
        return 1;
    console_print("both signatures verify\n");
    return 0;
}
