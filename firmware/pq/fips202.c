/* Runs the libraries' hooks on the chosen hasher, and lets no failure return to them. */
#include "hasher.h"
#include "sha3soc_fips202.h"
#include "zynq.h"

#define LANES SHA3SOC_XOF_LANES

static struct sha3soc_hasher chosen; /* at first a core of no device, which the driver refuses */

__attribute__((weak)) void sha3soc_pq_enter(void) {}

__attribute__((weak)) void sha3soc_pq_leave(void) {}

__attribute__((weak)) void sha3soc_pq_failed(enum sha3soc_status status) {
    (void)status;
}

void sha3soc_pq_use(const struct sha3soc_hasher *hasher) {
    chosen = *hasher;
}

static __attribute__((cold)) _Noreturn void fail(enum sha3soc_status status,
                                                 struct sha3soc_xof *xofs, size_t count) {
    for (size_t i = 0; i < count; i++)
        sha3soc_xof_release(&xofs[i]);
    sha3soc_pq_failed(status);
    zynq_stop("a hash of ML-KEM or ML-DSA failed: %s",
              chosen.device ? sha3soc_status_text(status) : "sha3soc_pq_use has given no device");
}

static void check(enum sha3soc_status status, struct sha3soc_xof *xofs, size_t count) {
    if (status != SHA3SOC_OK)
        fail(status, xofs, count);
}

void sha3soc_fips202_hash(unsigned algorithm, uint8_t *output, size_t output_size,
                          const uint8_t *input, size_t size) {
    const struct sha3soc_message message = {input, size, output, output_size};
    check(hash_many(&chosen, algorithm, &message, 1), NULL, 0);
}

void sha3soc_fips202_init(struct sha3soc_xof *xof, unsigned algorithm) {
    sha3soc_xof_init(xof, &chosen, algorithm);
}

void sha3soc_fips202_absorb(struct sha3soc_xof *xof, const uint8_t *input, size_t size) {
    check(sha3soc_xof_absorb(xof, input, size), xof, 1);
}

void sha3soc_fips202_squeeze(uint8_t *output, size_t size, struct sha3soc_xof *xof) {
    check(sha3soc_xof_squeeze(xof, output, size), xof, 1);
}

void sha3soc_fips202_release(struct sha3soc_xof *xof) {
    check(sha3soc_xof_release(xof), NULL, 0);
}

void sha3soc_fips202_hash_x4(unsigned algorithm, uint8_t *const outputs[], size_t output_size,
                             const uint8_t *const inputs[], size_t size) {
    struct sha3soc_message messages[LANES];
    for (size_t i = 0; i < LANES; i++)
        messages[i] = (struct sha3soc_message){inputs[i], size, outputs[i], output_size};
    check(hash_many(&chosen, algorithm, messages, LANES), NULL, 0);
}

void sha3soc_fips202_init_x4(struct sha3soc_xof_x4 *xofs, unsigned algorithm) {
    for (size_t i = 0; i < LANES; i++)
        sha3soc_xof_init(&xofs->lanes[i], &chosen, algorithm);
}

void sha3soc_fips202_absorb_x4(struct sha3soc_xof_x4 *xofs, const uint8_t *const inputs[],
                               size_t size) {
    for (size_t i = 0; i < LANES; i++)
        check(sha3soc_xof_absorb(&xofs->lanes[i], inputs[i], size), xofs->lanes, LANES);
}

void sha3soc_fips202_squeeze_x4(uint8_t *const outputs[], size_t size,
                                struct sha3soc_xof_x4 *xofs) {
    check(sha3soc_xof_squeeze_lanes(xofs->lanes, outputs, size), xofs->lanes, LANES);
}

void sha3soc_fips202_release_x4(struct sha3soc_xof_x4 *xofs) {
    for (size_t i = 0; i < LANES; i++)
        check(sha3soc_xof_release(&xofs->lanes[i]), xofs->lanes, LANES);
}
