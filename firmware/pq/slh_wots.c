/* WOTS+, of FIPS 205, section 5. The values of a key's chains are in `slh->nodes`. */
#include "slh.h"

static const uint8_t starts[LEN] = {0}, ends[LEN] = {[0 ... LEN - 1] = W - 1};

/* The message in base w, and then its checksum. */
static void to_digits(const struct node *message, uint8_t digits[LEN]) {
    unsigned checksum = 0;

    for (unsigned i = 0; i < LEN1; i++) {
        digits[i] = base_2b(message->bytes, LG_W, i);
        checksum += W - 1 - digits[i];
    }
    for (unsigned i = LEN; i-- > LEN1; checksum /= W)
        digits[i] = checksum % W;
}

static void make_secrets(struct slh *slh, const struct adrs *key) {
    struct adrs adrs = of_type(key, WOTS_PRF);

    for (adrs.chain = 0; adrs.chain < LEN; adrs.chain++)
        sha3soc_slh_add_prf(slh, &adrs, &slh->nodes[adrs.chain]);
    sha3soc_slh_run(slh);
}

static void walk_chains(struct slh *slh, const struct adrs *key, const uint8_t from[LEN],
                        const uint8_t to[LEN]) {
    struct adrs adrs = of_type(key, WOTS_HASH);

    for (unsigned i = 0; i < LEN; i++) {
        adrs.chain = i;
        adrs.hash = from[i];
        sha3soc_slh_add_chain(slh, &adrs, &slh->nodes[i], to[i] - from[i]);
    }
    sha3soc_slh_run(slh);
}

static struct node compress(struct slh *slh, const struct adrs *key) {
    const struct adrs adrs = of_type(key, WOTS_PK);
    return sha3soc_slh_t(slh, &adrs, slh->nodes, LEN);
}

/* Algorithm 6. */
struct node sha3soc_slh_wots_pk_gen(struct slh *slh, const struct adrs *key) {
    make_secrets(slh, key);
    walk_chains(slh, key, starts, ends);
    return compress(slh, key);
}

/* Algorithm 7. */
void sha3soc_slh_wots_sign(struct slh *slh, const struct adrs *key, const struct node *message,
                           struct node signature[LEN]) {
    uint8_t digits[LEN];

    to_digits(message, digits);
    make_secrets(slh, key);
    walk_chains(slh, key, starts, digits);
    if (slh->status == SHA3SOC_OK) /* else the nodes may still be the secrets */
        __builtin_memcpy(signature, slh->nodes, LEN * N);
}

/* Algorithm 8. */
struct node sha3soc_slh_wots_pk_from_sig(struct slh *slh, const struct adrs *key,
                                         const struct node *message,
                                         const struct node signature[LEN]) {
    uint8_t digits[LEN];

    to_digits(message, digits);
    __builtin_memcpy(slh->nodes, signature, LEN * N);
    walk_chains(slh, key, digits, ends);
    return compress(slh, key);
}
