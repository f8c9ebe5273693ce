/* The hash functions of FIPS 205, section 11.1, which are all SHAKE256. */
#include "hasher.h"
#include "slh.h"

_Static_assert(sizeof(struct tweak) + N == SHA3SOC_LINK_BYTES && N == SHA3SOC_LINK_VALUE_BYTES,
               "F's input is a link, whose counter is the last byte of ADRS");

static void set_tweak(struct tweak *tweak, const struct slh *slh, const struct adrs *adrs) {
    const uint32_t words[] = {adrs->layer,          0,          adrs->tree >> 32,
                              (uint32_t)adrs->tree, adrs->type, adrs->key_pair,
                              adrs->chain,          adrs->hash};
    tweak->pk_seed = slh->pk_seed;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        tweak->adrs[i] = __builtin_bswap32(words[i]);
}

static const void *add_input(struct slh *slh, const struct adrs *adrs, const struct node *first,
                             const struct node *second) {
    __auto_type input = &slh->inputs[slh->message_count + slh->chain_count];
    set_tweak(&input->tweak, slh, adrs);
    input->values[0] = *first;
    if (second)
        input->values[1] = *second;
    return input;
}

void sha3soc_slh_add_f(struct slh *slh, const struct adrs *adrs, const struct node *input,
                       struct node *output) {
    const void *data = add_input(slh, adrs, input, NULL);
    slh->messages[slh->message_count++] =
        (struct sha3soc_message){data, sizeof(struct tweak) + N, output, N};
}

void sha3soc_slh_add_prf(struct slh *slh, const struct adrs *adrs, struct node *output) {
    sha3soc_slh_add_f(slh, adrs, &slh->sk_seed, output);
}

void sha3soc_slh_add_h(struct slh *slh, const struct adrs *adrs, const struct node *left,
                       const struct node *right, struct node *output) {
    const void *data = add_input(slh, adrs, left, right);
    slh->messages[slh->message_count++] =
        (struct sha3soc_message){data, sizeof(struct tweak) + 2 * N, output, N};
}

/* Algorithm 5, from the step in `adrs->hash`. */
void sha3soc_slh_add_chain(struct slh *slh, const struct adrs *adrs, struct node *value,
                           unsigned steps) {
    if (!steps)
        return;
    const void *link = add_input(slh, adrs, value, NULL);
    slh->chains[slh->chain_count++] =
        (struct sha3soc_chain){link, SHA3SOC_LINK_BYTES, value, N, steps - 1};
}

static void run_messages(struct slh *slh, const struct sha3soc_message *messages, size_t count) {
    if (slh->status == SHA3SOC_OK && count)
        SHA3SOC_PQ_TIMED(slh->status = hash_many(&slh->hasher, SHA3SOC_SHAKE256, messages, count));
}

void sha3soc_slh_run(struct slh *slh) {
    run_messages(slh, slh->messages, slh->message_count);
    if (slh->status == SHA3SOC_OK && slh->chain_count)
        SHA3SOC_PQ_TIMED(slh->status = hash_chains(&slh->hasher, SHA3SOC_SHAKE256, slh->chains,
                                                   slh->chain_count));
    slh->message_count = slh->chain_count = 0;
}

struct node sha3soc_slh_t(struct slh *slh, const struct adrs *adrs, const struct node *nodes,
                          size_t count) {
    struct {
        struct tweak tweak;
        struct node values[LEN];
    } input;
    struct node output = {0};

    set_tweak(&input.tweak, slh, adrs);
    __builtin_memcpy(input.values, nodes, count * N);
    run_messages(slh, &(struct sha3soc_message){&input, sizeof input.tweak + count * N, &output, N},
                 1);
    return output;
}

static void absorb(struct slh *slh, const void *data, size_t size) {
    if (slh->status == SHA3SOC_OK)
        slh->status = sha3soc_xof_absorb(&slh->xof, data, size);
}

void sha3soc_slh_hash_message(struct slh *slh, const struct node *const nodes[], size_t count,
                              const struct sha3soc_slh_dsa_message *message, uint8_t *output,
                              size_t size) {
    sha3soc_pq_enter();
    sha3soc_xof_init(&slh->xof, &slh->hasher, SHA3SOC_SHAKE256);
    for (size_t i = 0; i < count; i++)
        absorb(slh, nodes[i], N);
    if (!message->is_internal) { /* M' of algorithms 22 and 24 */
        absorb(slh, (const uint8_t[]){0, (uint8_t)message->context_size}, 2);
        absorb(slh, message->context, message->context_size);
    }
    absorb(slh, message->data, message->size);
    if (slh->status == SHA3SOC_OK)
        slh->status = sha3soc_xof_squeeze(&slh->xof, output, size);
    const enum sha3soc_status released = sha3soc_xof_release(&slh->xof);
    if (slh->status == SHA3SOC_OK)
        slh->status = released;
    sha3soc_pq_leave();
}
