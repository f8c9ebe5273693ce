/* SLH-DSA itself and its hypertree: FIPS 205, sections 7, 9 and 10. */
#include "secrets.h"
#include "slh.h"

/* The frames below a public function's. The tests hold this against what is really used. */
#define WORK_STACK_BYTES (3072u + SHA3SOC_STACK_MARGIN)

/* A function that handles secrets is never inlined, so that its frame lies where the wipe goes. */
#define APART __attribute__((noinline))

_Static_assert(sizeof(struct signature) == SHA3SOC_SLH_DSA_SIGNATURE_BYTES, "it has no padding");

/* Figures 15 and 16. */
struct public_key {
    struct node seed, root;
};

struct secret_key {
    struct node seed, prf;
    struct public_key public;
};

/* H_msg's output, as algorithm 19 divides it. */
struct digest {
    uint8_t md[MD_BYTES], tree[8], leaf;
};

static enum sha3soc_status check_message(const struct sha3soc_slh_dsa_message *message) {
    if (!message || (!message->data && message->size) ||
        (!message->context && message->context_size))
        return SHA3SOC_NULL_POINTER;
    const size_t most = message->is_internal ? 0 : SHA3SOC_SLH_DSA_MAX_CONTEXT_BYTES;
    return message->context_size <= most ? SHA3SOC_OK : SHA3SOC_BAD_LENGTH;
}

static void begin(struct slh *slh, const struct sha3soc_hasher *hasher) {
    slh->hasher = *hasher;
    slh->status = SHA3SOC_OK;
    slh->message_count = slh->chain_count = 0;
}

static inline __attribute__((always_inline)) enum sha3soc_status forget(struct slh *slh) {
    const enum sha3soc_status status = slh->status;
    sha3soc_forget(slh, sizeof *slh);
    sha3soc_sw_wipe_stack(WORK_STACK_BYTES);
    sha3soc_forget_stack(0, SIZE_MAX, WORK_STACK_BYTES);
    return status;
}

static void erase(void *output, size_t size) {
    if (output)
        sha3soc_forget(output, size);
}

/* Gives the digest, and the address of the key pair that it picks in the bottom layer. */
static struct adrs hash_message(struct slh *slh, const struct node *r,
                                const struct sha3soc_slh_dsa_message *message,
                                struct digest *digest) {
    uint64_t tree = 0;

    *digest = (struct digest){0};
    sha3soc_slh_hash_message(slh, (const struct node *[]){r, &slh->pk_seed, &slh->pk_root}, 3,
                             message, (uint8_t *)digest, sizeof *digest);
    for (size_t i = 0; i < sizeof digest->tree; i++)
        tree = tree << 8 | digest->tree[i];
    return (struct adrs){.tree = tree % (1ull << (D - 1) * XMSS_HEIGHT),
                         .key_pair = digest->leaf % (1u << XMSS_HEIGHT)};
}

/* The key pair that signs the root of this one's tree. */
static struct adrs parent(const struct adrs *key) {
    return (struct adrs){.layer = key->layer + 1,
                         .tree = key->tree >> XMSS_HEIGHT,
                         .key_pair = key->tree % (1u << XMSS_HEIGHT)};
}

/* Algorithm 18. */
static APART void keygen(struct slh *slh, struct public_key *public, struct secret_key *secret,
                         const struct node seeds[3]) {
    slh->sk_seed = seeds[0];
    slh->sk_prf = seeds[1];
    slh->pk_seed = seeds[2];
    *public = (struct public_key){slh->pk_seed,
                                  sha3soc_slh_xmss_root(slh, &(struct adrs){.layer = D - 1})};
    *secret = (struct secret_key){slh->sk_seed, slh->sk_prf, *public};
}

/* Algorithms 19 and 12. */
static APART void sign(struct slh *slh, struct signature *signature,
                       const struct sha3soc_slh_dsa_message *message,
                       const struct secret_key *secret, const struct node *random) {
    struct node r = {0};
    struct digest digest;

    slh->sk_seed = secret->seed;
    slh->sk_prf = secret->prf;
    slh->pk_seed = secret->public.seed;
    slh->pk_root = secret->public.root;
    sha3soc_slh_hash_message(slh,
                             (const struct node *[]){&slh->sk_prf, random ? random : &slh->pk_seed},
                             2, message, r.bytes, N);
    struct adrs key = hash_message(slh, &r, message, &digest);

    signature->r = r;
    struct node node = sha3soc_slh_fors_sign(slh, &key, digest.md, &signature->fors);
    for (; key.layer < D; key = parent(&key))
        node = sha3soc_slh_xmss_sign(slh, &key, &node, &signature->hypertree[key.layer]);
}

/* Algorithms 20 and 13. */
static bool verify(struct slh *slh, const struct signature *signature,
                   const struct sha3soc_slh_dsa_message *message, const struct public_key *public) {
    struct digest digest;
    uint8_t difference = 0;

    slh->pk_seed = public->seed;
    slh->pk_root = public->root;
    struct adrs key = hash_message(slh, &signature->r, message, &digest);

    struct node node = sha3soc_slh_fors_pk_from_sig(slh, &key, digest.md, &signature->fors);
    for (; key.layer < D; key = parent(&key))
        node = sha3soc_slh_xmss_pk_from_sig(slh, &key, &node, &signature->hypertree[key.layer]);
    for (size_t i = 0; i < N; i++)
        difference |= node.bytes[i] ^ slh->pk_root.bytes[i];
    return slh->status == SHA3SOC_OK && !difference;
}

APART enum sha3soc_status
sha3soc_slh_dsa_keygen(const struct sha3soc_hasher *hasher,
                       uint8_t public_key[SHA3SOC_SLH_DSA_PUBLIC_KEY_BYTES],
                       uint8_t secret_key[SHA3SOC_SLH_DSA_SECRET_KEY_BYTES],
                       const uint8_t seeds[SHA3SOC_SLH_DSA_SEEDS_BYTES]) {
    enum sha3soc_status status = SHA3SOC_NULL_POINTER;
    struct slh slh;

    if (hasher && public_key && secret_key && seeds) {
        begin(&slh, hasher);
        keygen(&slh, (struct public_key *)public_key, (struct secret_key *)secret_key,
               (const struct node *)seeds);
        status = forget(&slh);
    }
    if (status != SHA3SOC_OK) {
        erase(public_key, SHA3SOC_SLH_DSA_PUBLIC_KEY_BYTES);
        erase(secret_key, SHA3SOC_SLH_DSA_SECRET_KEY_BYTES);
    }
    return status;
}

APART enum sha3soc_status
sha3soc_slh_dsa_sign(const struct sha3soc_hasher *hasher,
                     uint8_t signature[SHA3SOC_SLH_DSA_SIGNATURE_BYTES],
                     const struct sha3soc_slh_dsa_message *message,
                     const uint8_t secret_key[SHA3SOC_SLH_DSA_SECRET_KEY_BYTES],
                     const uint8_t random[SHA3SOC_SLH_DSA_RANDOM_BYTES]) {
    enum sha3soc_status status =
        hasher && signature && secret_key ? check_message(message) : SHA3SOC_NULL_POINTER;
    struct slh slh;

    if (status == SHA3SOC_OK) {
        begin(&slh, hasher);
        sign(&slh, (struct signature *)signature, message, (const struct secret_key *)secret_key,
             (const struct node *)random);
        status = forget(&slh);
    }
    if (status != SHA3SOC_OK)
        erase(signature, SHA3SOC_SLH_DSA_SIGNATURE_BYTES);
    return status;
}

bool sha3soc_slh_dsa_verify(const struct sha3soc_hasher *hasher, const uint8_t *signature,
                            size_t signature_size, const struct sha3soc_slh_dsa_message *message,
                            const uint8_t public_key[SHA3SOC_SLH_DSA_PUBLIC_KEY_BYTES],
                            enum sha3soc_status *status) {
    bool is_valid = false;
    struct slh slh;

    slh.status = hasher && signature && public_key ? check_message(message) : SHA3SOC_NULL_POINTER;
    if (slh.status == SHA3SOC_OK && signature_size == sizeof(struct signature)) {
        begin(&slh, hasher);
        is_valid = verify(&slh, (const struct signature *)signature, message,
                          (const struct public_key *)public_key);
    }
    if (status)
        *status = slh.status;
    return is_valid;
}
