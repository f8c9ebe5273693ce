#include "keccak.h"
#include "min.h"
#include "sha3soc_sponge.h"

#define SMALLEST_RATE 72
#define LAST_PADDING_BIT 0x80

typedef uint8_t chunk __attribute__((vector_size(16), aligned(1), may_alias));

/* A block of zeros leaves the permutation alone to act, and the shortest costs least. */
static void permute(uint8_t *state) {
    static const uint8_t zeros[SMALLEST_RATE];
    sha3soc_keccak_absorb(state, zeros, sizeof zeros, sizeof zeros);
}

/* Written out, since a call of memset would take twice as long. */
static inline void clear(struct sha3soc_sponge *sponge) {
    __builtin_memset_inline(sponge->state, 0, sizeof sponge->state);
}

static inline void add(uint8_t *to, const uint8_t *from, size_t size) {
    for (; size >= sizeof(chunk); size -= sizeof(chunk), to += sizeof(chunk), from += sizeof(chunk))
        *(chunk *)to ^= *(const chunk *)from;
#pragma clang loop vectorize(disable) unroll(disable)
    while (size--)
        *to++ ^= *from++;
}

void sha3soc_sponge_init(struct sha3soc_sponge *sponge, const struct sha3soc_algorithm *algorithm) {
    clear(sponge);
    sponge->algorithm = algorithm;
    sponge->position = 0;
    sponge->is_squeezing = false;
}

void sha3soc_sponge_absorb(struct sha3soc_sponge *sponge, const uint8_t *data, size_t size) {
    const size_t rate = sponge->algorithm->block_bytes;

    for (size_t taken; size; data += taken, size -= taken) {
        if (!sponge->position && size >= rate) {
            taken = sha3soc_keccak_absorb(sponge->state, data, size, rate);
            continue;
        }
        taken = min(size, rate - sponge->position);
        add(sponge->state + sponge->position, data, taken);
        sponge->position += taken;
        if (sponge->position == rate) {
            permute(sponge->state);
            sponge->position = 0;
        }
    }
}

void sha3soc_sponge_squeeze(struct sha3soc_sponge *sponge, uint8_t *output, size_t size) {
    const size_t rate = sponge->algorithm->block_bytes;

    if (!sponge->is_squeezing) {
        sponge->state[sponge->position] ^= sponge->algorithm->padding.suffix;
        sponge->state[rate - 1] ^= LAST_PADDING_BIT;
        sponge->position = rate;
        sponge->is_squeezing = true;
    }
    for (size_t given; size; output += given, size -= given) {
        if (sponge->position == rate) {
            permute(sponge->state);
            sponge->position = 0;
        }
        given = min(size, rate - sponge->position);
        __builtin_memcpy(output, sponge->state + sponge->position, given);
        sponge->position += given;
    }
}

void sha3soc_sponge_wipe(struct sha3soc_sponge *sponge) {
    sha3soc_wipe_memory(sponge->state, sizeof sponge->state);
    sha3soc_sw_wipe_stack(sha3soc_sw_stack_bytes(sponge->algorithm));
}

__attribute__((flatten)) void sha3soc_sponge_hash_many(const struct sha3soc_algorithm *algorithm,
                                                       const struct sha3soc_message *messages,
                                                       size_t count) {
    struct sha3soc_sponge sponge;

    sponge.algorithm = algorithm;
    for (const struct sha3soc_message *each = messages; each < messages + count; each++) {
        sha3soc_sponge_init(&sponge, algorithm);
        sha3soc_sponge_absorb(&sponge, each->data, each->size);
        sha3soc_sponge_squeeze(&sponge, each->digest, each->digest_size);
    }
    sha3soc_sponge_wipe(&sponge);
}

/* Each link is laid straight into the state, with the value that the link before has left there. */
void sha3soc_sponge_hash_chains(const struct sha3soc_algorithm *algorithm,
                                const struct sha3soc_chain *chains, size_t count) {
    enum { VALUE = SHA3SOC_LINK_BYTES - SHA3SOC_LINK_VALUE_BYTES, COUNTER = VALUE - 1 };
    const size_t last = algorithm->block_bytes - 1u;
    const uint8_t suffix = algorithm->padding.suffix;
    struct sha3soc_sponge sponge;
    uint8_t *const state = sponge.state;

    sponge.algorithm = algorithm;
    for (const struct sha3soc_chain *chain = chains; chain < chains + count; chain++) {
        const uint8_t *link = chain->data;
        chunk value = *(const chunk *)(link + VALUE);

        for (unsigned step = 0; step <= chain->repeats; step++) {
            __builtin_memcpy_inline(state, link, VALUE);
            state[COUNTER] = (uint8_t)(link[COUNTER] + step);
            *(chunk *)(state + VALUE) = value;
            __builtin_memset_inline(state + SHA3SOC_LINK_BYTES, 0,
                                    sizeof sponge.state - SHA3SOC_LINK_BYTES);
            state[SHA3SOC_LINK_BYTES] = suffix;
            state[last] = LAST_PADDING_BIT;
            permute(state);
            value = *(const chunk *)state;
        }
        *(chunk *)chain->digest = value;
    }
    sha3soc_sponge_wipe(&sponge);
}
