/*
 * SHAKE in pieces, on a hasher. A call on a context costs a core several whole messages' time. So
 * the input is kept and hashed as a whole message, and hashed again if more output is wanted. Only
 * what outgrows `kept` goes on in a context.
 */
#ifndef SHA3SOC_XOF_H
#define SHA3SOC_XOF_H

#include "sha3soc_pq.h"
#include "sha3soc_sponge.h"

#define SHA3SOC_XOF_KEPT_BYTES 2048 /* enough for a public key of ML-DSA-65 */
#define SHA3SOC_XOF_LANES 4

struct sha3soc_xof {
    struct sha3soc_hasher hasher;
    unsigned algorithm;
    bool has_context;
    size_t input_bytes; /* at the start of `kept` */
    size_t given_bytes; /* of output, before there was a context */
    union {
        struct sha3soc_sponge sponge; /* in software */
        struct {
            uint8_t kept[SHA3SOC_XOF_KEPT_BYTES];
            struct sha3soc_context context;
        };
    };
};

/* All input comes before any output. Release it in the end, also after a failure. */
void sha3soc_xof_init(struct sha3soc_xof *xof, const struct sha3soc_hasher *hasher,
                      unsigned algorithm);
enum sha3soc_status sha3soc_xof_absorb(struct sha3soc_xof *xof, const void *data, size_t size);
enum sha3soc_status sha3soc_xof_squeeze(struct sha3soc_xof *xof, uint8_t *output, size_t size);
enum sha3soc_status sha3soc_xof_release(struct sha3soc_xof *xof);

/* For four that have had calls of the same sizes. A core takes them as one batch. */
enum sha3soc_status sha3soc_xof_squeeze_lanes(struct sha3soc_xof lanes[SHA3SOC_XOF_LANES],
                                              uint8_t *const outputs[SHA3SOC_XOF_LANES],
                                              size_t size);

#endif
