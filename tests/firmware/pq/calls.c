/* Calls the post-quantum functions for the host, so that the tests themselves can be Python. */
#include "console.h"
#include "mldsa_native.h"
#include "mlkem_native.h"
#include "sha3soc_fips202.h"
#include "sha3soc_slh_dsa.h"
#include "zynq.h"

typedef uint32_t word;

static volatile struct {
    word (*callee)(word, word, word, word, word, word, word, word);
    word arguments[8];
} mailbox;

static struct sha3soc_device soc;
static struct sha3soc_hasher hasher;
static const uint8_t *randomness;
static unsigned hooks_to_failure;
static void *escape[5];
static volatile enum sha3soc_status failure;

int randombytes(uint8_t *output, size_t size) {
    while (size--)
        *output++ = *randomness++;
    return 0;
}

static void set_randomness(const uint8_t *bytes) {
    randomness = bytes;
}

/* With `hooks` other than 0, the device is closed just before that FIPS 202 call from now. */
static enum sha3soc_status choose(enum sha3soc_engine engine, unsigned hooks) {
    hasher = (struct sha3soc_hasher){&soc, engine};
    hooks_to_failure = hooks;
    sha3soc_pq_use(&hasher);
    return soc.address ? SHA3SOC_OK : sha3soc_open(&soc, SHA3SOC_DEFAULT_CONFIG);
}

void sha3soc_pq_enter(void) {
    if (hooks_to_failure && !--hooks_to_failure)
        sha3soc_close(&soc);
}

void sha3soc_pq_failed(enum sha3soc_status status) {
    failure = status;
    __builtin_longjmp(escape, 1);
}

/* Its frame keeps the printing away from the stack that the call has left. */
static __attribute__((noinline)) word call(void) {
    volatile word gap[256];
    const volatile word *a = mailbox.arguments;
    gap[0] = mailbox.callee(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
    __asm__ volatile("" : : "r"(gap));
    return gap[0];
}

#define EXPORT(name) console_print("%s %x\n", #name, (uintptr_t)name)

int main(void) {
    extern uint8_t zynq_main_stack[];
    const volatile void *mailbox_address = &mailbox, *hasher_address = &hasher;
    const size_t xof_bytes = sizeof(struct sha3soc_xof);

    EXPORT(mailbox_address), EXPORT(hasher_address), EXPORT(xof_bytes), EXPORT(zynq_main_stack);
    EXPORT(choose), EXPORT(set_randomness), EXPORT(sha3soc_status_name);
    EXPORT(mlkem_keypair), EXPORT(mlkem_keypair_derand), EXPORT(mlkem_enc);
    EXPORT(mlkem_enc_derand), EXPORT(mlkem_dec), EXPORT(mlkem_check_pk), EXPORT(mlkem_check_sk);
    EXPORT(mldsa_keypair), EXPORT(mldsa_keypair_internal), EXPORT(mldsa_pk_from_sk);
    EXPORT(mldsa_signature), EXPORT(mldsa_signature_internal), EXPORT(mldsa_signature_extmu);
    EXPORT(mldsa_signature_pre_hash_internal), EXPORT(mldsa_signature_pre_hash_shake256);
    EXPORT(mldsa_verify), EXPORT(mldsa_verify_internal), EXPORT(mldsa_verify_extmu);
    EXPORT(mldsa_verify_pre_hash_internal), EXPORT(mldsa_verify_pre_hash_shake256);
    EXPORT(sha3soc_slh_dsa_keygen), EXPORT(sha3soc_slh_dsa_sign), EXPORT(sha3soc_slh_dsa_verify);
    EXPORT(sha3soc_fips202_init), EXPORT(sha3soc_fips202_absorb), EXPORT(sha3soc_fips202_squeeze);
    EXPORT(sha3soc_fips202_release), EXPORT(sha3soc_fips202_init_x4);
    EXPORT(sha3soc_fips202_absorb_x4), EXPORT(sha3soc_fips202_squeeze_x4);
    EXPORT(sha3soc_fips202_release_x4);
    console_print("\n");

    for (;;) {
        zynq_uart_get();
        if (__builtin_setjmp(escape))
            console_print("failed %u\n", failure);
        else
            console_print("returned %d\n", (int)call());
    }
}
