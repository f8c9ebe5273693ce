/* XMSS and FORS, the two kinds of Merkle tree in FIPS 205, sections 6 and 8. */
#include "slh.h"

enum { XMSS_LEAVES = 1 << XMSS_HEIGHT, FORS_LEAVES = 1 << FORS_HEIGHT };

/*
 * Algorithms 9 and 15, a level at a time: hashes the leaves in `nodes` up to their root, and notes
 * the authentication path of `leaf`. FORS numbers its leaves through all its trees.
 */
static struct node build_tree(struct slh *slh, struct adrs adrs, struct node *nodes,
                              unsigned height, uint32_t leaf, struct node *auth) {
    for (unsigned z = 1; z <= height; z++) {
        const uint32_t count = 1u << (height - z), first = (leaf >> height) * count;

        auth[z - 1] = nodes[((leaf >> (z - 1)) ^ 1) & (2 * count - 1)];
        adrs.tree_height = z;
        for (uint32_t i = 0; i < count; i++) {
            adrs.tree_index = first + i;
            sha3soc_slh_add_h(slh, &adrs, &nodes[2 * i], &nodes[2 * i + 1], &nodes[i]);
        }
        sha3soc_slh_run(slh);
    }
    return nodes[0];
}

/* One turn of the loops of algorithms 11 and 17: `node`, above `leaf`, rises to height z. */
static void add_climb(struct slh *slh, struct adrs adrs, uint32_t leaf, unsigned z,
                      const struct node *auth, struct node *node) {
    const bool is_right = leaf >> (z - 1) & 1;
    const struct node *sibling = &auth[z - 1];

    adrs.tree_height = z;
    adrs.tree_index = leaf >> z;
    sha3soc_slh_add_h(slh, &adrs, is_right ? sibling : node, is_right ? node : sibling, node);
}

static struct adrs xmss_tree(const struct adrs *key) {
    return (struct adrs){.layer = key->layer, .tree = key->tree, .type = TREE};
}

/* The tree around the leaf of `key`, which is given. */
static struct node build_xmss(struct slh *slh, const struct adrs *key, struct node leaf,
                              struct node auth[XMSS_HEIGHT]) {
    struct node leaves[XMSS_LEAVES];
    struct adrs each = *key;

    for (each.key_pair = 0; each.key_pair < XMSS_LEAVES; each.key_pair++)
        leaves[each.key_pair] =
            each.key_pair == key->key_pair ? leaf : sha3soc_slh_wots_pk_gen(slh, &each);
    return build_tree(slh, xmss_tree(key), leaves, XMSS_HEIGHT, key->key_pair, auth);
}

struct node sha3soc_slh_xmss_root(struct slh *slh, const struct adrs *key) {
    struct node auth[XMSS_HEIGHT];
    return build_xmss(slh, key, sha3soc_slh_wots_pk_gen(slh, key), auth);
}

/* Algorithm 10. The signing key's leaf comes from its signature, so no link is hashed twice. */
struct node sha3soc_slh_xmss_sign(struct slh *slh, const struct adrs *key,
                                  const struct node *message, struct xmss_signature *signature) {
    sha3soc_slh_wots_sign(slh, key, message, signature->wots);
    const struct node leaf = sha3soc_slh_wots_pk_from_sig(slh, key, message, signature->wots);
    return build_xmss(slh, key, leaf, signature->auth);
}

/* Algorithm 11. */
struct node sha3soc_slh_xmss_pk_from_sig(struct slh *slh, const struct adrs *key,
                                         const struct node *message,
                                         const struct xmss_signature *signature) {
    struct node node = sha3soc_slh_wots_pk_from_sig(slh, key, message, signature->wots);

    for (unsigned z = 1; z <= XMSS_HEIGHT; z++) {
        add_climb(slh, xmss_tree(key), key->key_pair, z, signature->auth, &node);
        sha3soc_slh_run(slh);
    }
    return node;
}

static uint32_t fors_leaf(const uint8_t md[MD_BYTES], unsigned tree) {
    return tree * FORS_LEAVES + base_2b(md, FORS_HEIGHT, tree);
}

static struct node fors_public_key(struct slh *slh, const struct adrs *key,
                                   const struct node roots[K]) {
    const struct adrs adrs = of_type(key, FORS_ROOTS);
    return sha3soc_slh_t(slh, &adrs, roots, K);
}

/* Algorithms 14 to 16. */
struct node sha3soc_slh_fors_sign(struct slh *slh, const struct adrs *key,
                                  const uint8_t md[MD_BYTES], struct fors_signature *signature) {
    struct adrs secret = of_type(key, FORS_PRF), tree = of_type(key, FORS_TREE);
    struct node roots[K] = {0};

    for (unsigned i = 0; i < K; i++) {
        const uint32_t leaf = fors_leaf(md, i);

        for (uint32_t j = 0; j < FORS_LEAVES; j++) {
            secret.tree_index = i * FORS_LEAVES + j;
            sha3soc_slh_add_prf(slh, &secret, &slh->nodes[j]);
        }
        sha3soc_slh_run(slh);
        signature->trees[i].secret = slh->nodes[leaf % FORS_LEAVES];
        for (uint32_t j = 0; j < FORS_LEAVES; j++) {
            tree.tree_index = i * FORS_LEAVES + j;
            sha3soc_slh_add_f(slh, &tree, &slh->nodes[j], &slh->nodes[j]);
        }
        sha3soc_slh_run(slh);
        if (slh->status != SHA3SOC_OK) /* the nodes may still be the secrets */
            break;
        roots[i] = build_tree(slh, tree, slh->nodes, FORS_HEIGHT, leaf, signature->trees[i].auth);
    }
    return fors_public_key(slh, key, roots);
}

/* Algorithm 17, in all the trees at once. */
struct node sha3soc_slh_fors_pk_from_sig(struct slh *slh, const struct adrs *key,
                                         const uint8_t md[MD_BYTES],
                                         const struct fors_signature *signature) {
    struct adrs tree = of_type(key, FORS_TREE);

    for (unsigned i = 0; i < K; i++) {
        tree.tree_index = fors_leaf(md, i);
        sha3soc_slh_add_f(slh, &tree, &signature->trees[i].secret, &slh->nodes[i]);
    }
    sha3soc_slh_run(slh);
    for (unsigned z = 1; z <= FORS_HEIGHT; z++) {
        for (unsigned i = 0; i < K; i++)
            add_climb(slh, tree, fors_leaf(md, i), z, signature->trees[i].auth, &slh->nodes[i]);
        sha3soc_slh_run(slh);
    }
    return fors_public_key(slh, key, slh->nodes);
}
