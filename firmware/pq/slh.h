/*
 * The parts of SLH-DSA-SHAKE-128f. Names and the numbers of algorithms are those of FIPS 205.
 *
 * Where the standard walks one chain or one branch at a time, this code takes all the chains of a
 * key, or a whole level of a tree, as one batch.
 */
#ifndef SHA3SOC_PQ_SLH_H
#define SHA3SOC_PQ_SLH_H

#include "sha3soc_slh_dsa.h"
#include "sha3soc_xof.h"

/* Table 2, and section 5. */
enum {
    N = 16,          /* bytes of a node */
    D = 22,          /* layers of the hypertree */
    XMSS_HEIGHT = 3, /* h' */
    FORS_HEIGHT = 6, /* a */
    K = 33,          /* trees of FORS */
    LG_W = 4,        /* bits of a WOTS+ digit */
    W = 1 << LG_W,   /* values in a chain */
    LEN1 = 8 * N / LG_W,
    LEN2 = 3,
    LEN = LEN1 + LEN2, /* chains of a WOTS+ key */
    MD_BYTES = (K * FORS_HEIGHT + 7) / 8,
    MAX_BATCH = 1 << FORS_HEIGHT,
};

struct node {
    uint8_t bytes[N];
};

/* Section 4.2. An initializer clears the fields that it leaves out, as setTypeAndClear does. */
struct adrs {
    uint32_t layer;
    uint64_t tree;
    enum { WOTS_HASH, WOTS_PK, TREE, FORS_TREE, FORS_ROOTS, WOTS_PRF, FORS_PRF } type;
    uint32_t key_pair;
    union {
        uint32_t chain, tree_height;
    };
    union {
        uint32_t hash, tree_index;
    };
};

static inline struct adrs of_type(const struct adrs *key, unsigned type) {
    return (struct adrs){
        .layer = key->layer, .tree = key->tree, .type = type, .key_pair = key->key_pair};
}

/* Figures 10, 14 and 17. */
struct xmss_signature {
    struct node wots[LEN], auth[XMSS_HEIGHT];
};

struct fors_signature {
    struct {
        struct node secret, auth[FORS_HEIGHT];
    } trees[K];
};

struct signature {
    struct node r;
    struct fors_signature fors;
    struct xmss_signature hypertree[D];
};

/* How every input of PRF, F, H and T begins. */
struct tweak {
    struct node pk_seed;
    uint32_t adrs[8];
};

/* One operation. All its secrets lie in here, so that one wipe reaches them. */
struct slh {
    struct sha3soc_hasher hasher;
    enum sha3soc_status status; /* after a failure nothing more is hashed */
    struct node sk_seed, sk_prf, pk_seed, pk_root;
    struct node nodes[MAX_BATCH]; /* the chains of a WOTS+ key, or a level of a FORS tree */
    size_t message_count, chain_count;
    struct sha3soc_message messages[MAX_BATCH];
    struct sha3soc_chain chains[LEN];
    struct {
        struct tweak tweak;
        struct node values[2];
    } inputs[MAX_BATCH];
    struct sha3soc_xof xof;
};

/* slh_hashes.c. These four copy their input into the batch, and sha3soc_slh_run writes their
 * outputs. */
void sha3soc_slh_add_prf(struct slh *slh, const struct adrs *adrs, struct node *output);
void sha3soc_slh_add_f(struct slh *slh, const struct adrs *adrs, const struct node *input,
                       struct node *output);
void sha3soc_slh_add_h(struct slh *slh, const struct adrs *adrs, const struct node *left,
                       const struct node *right, struct node *output);
void sha3soc_slh_add_chain(struct slh *slh, const struct adrs *adrs, struct node *value,
                           unsigned steps);
void sha3soc_slh_run(struct slh *slh);

struct node sha3soc_slh_t(struct slh *slh, const struct adrs *adrs, const struct node *nodes,
                          size_t count);

/* PRF_msg and H_msg: SHAKE256 of some nodes and the message. */
void sha3soc_slh_hash_message(struct slh *slh, const struct node *const nodes[], size_t count,
                              const struct sha3soc_slh_dsa_message *message, uint8_t *output,
                              size_t size);

/* Algorithm 4: the digit of `bits` bits, at most 8, that has this place in the string. */
static inline unsigned base_2b(const uint8_t *string, unsigned bits, unsigned place) {
    const unsigned first = bits * place, last = first + bits - 1;
    return (string[first / 8] << 8 | string[last / 8]) >> (7 - last % 8) & ((1u << bits) - 1);
}

/* slh_wots.c. `key` has the layer, the tree and the key pair. */
struct node sha3soc_slh_wots_pk_gen(struct slh *slh, const struct adrs *key);
void sha3soc_slh_wots_sign(struct slh *slh, const struct adrs *key, const struct node *message,
                           struct node signature[LEN]);
struct node sha3soc_slh_wots_pk_from_sig(struct slh *slh, const struct adrs *key,
                                         const struct node *message,
                                         const struct node signature[LEN]);

/* slh_trees.c. Signing builds the whole tree, so it returns the root or the public key too. */
struct node sha3soc_slh_xmss_root(struct slh *slh, const struct adrs *key);
struct node sha3soc_slh_xmss_sign(struct slh *slh, const struct adrs *key,
                                  const struct node *message, struct xmss_signature *signature);
struct node sha3soc_slh_xmss_pk_from_sig(struct slh *slh, const struct adrs *key,
                                         const struct node *message,
                                         const struct xmss_signature *signature);
struct node sha3soc_slh_fors_sign(struct slh *slh, const struct adrs *key,
                                  const uint8_t md[MD_BYTES], struct fors_signature *signature);
struct node sha3soc_slh_fors_pk_from_sig(struct slh *slh, const struct adrs *key,
                                         const uint8_t md[MD_BYTES],
                                         const struct fors_signature *signature);

#endif
