/* Calls any exported function for the host, so that the tests themselves can be Python. */
#include "cache_model.h"
#include "console.h"
#include "internal.h"
#include "sha3soc.h"
#include "zynq.h"

typedef uint32_t (*function)(uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t);

static volatile struct {
    function callee;
    uint32_t arguments[7];
} mailbox;

/* What a completion callback saw, and what it is to do. */
struct completion {
    uint32_t calls;
    uint32_t status;
    uint32_t in_interrupt;
    uint32_t blocking_status; /* of a sha3soc_final on `next`, if that is set */
    struct sha3soc_context *next;
    const struct sha3soc_request *next_request;
};

extern uint8_t zynq_irq_stack[];
static uint32_t mode_of_main;

static uint32_t processor_mode(void) {
    uint32_t cpsr;
    __asm__ volatile("mrs %0, cpsr" : "=r"(cpsr));
    return cpsr & 0x1f;
}

static void on_completion(enum sha3soc_status status, void *argument) {
    struct completion *completion = argument;
    uint8_t digest[32];

    completion->calls++;
    completion->status = status;
    completion->in_interrupt = processor_mode() != mode_of_main;
    if (completion->next) {
        completion->blocking_status = sha3soc_final(completion->next, digest, sizeof digest);
        sha3soc_start(completion->next, completion->next_request);
    }
}

static uint32_t peek(const volatile uint32_t *address) {
    return *address;
}

static void poke(volatile uint32_t *address, uint32_t value) {
    *address = value;
}

static void pause_for(uint32_t cycles) {
    for (const uint64_t end = zynq_cycles() + cycles; zynq_cycles() < end;) {
    }
}

/* Leaves the device as opening does with a bitstream or a port that cannot store. */
static void forget_uncached(struct sha3soc_device *device) {
    device->uncached = NULL;
}

/* The same, with cores that have none of the newer commands and modes. */
static void forget_features(struct sha3soc_device *device) {
    for (size_t i = 0; i < SHA3SOC_MAX_SLOTS; i++)
        device->slots[i].features = 0;
}

/* What the firmware would find on a board whose SLCR read like the section at `image`. */
static void survey_board(uintptr_t image, uint32_t *found) {
    const uintptr_t slcr = (uintptr_t)&SLCR(0);
    remap(slcr, image);
    zynq_uart_init();
    found[0] = zynq_cpu_hz();
    found[1] = zynq_fabric_hz();
    found[2] = zynq_uart_number();
    remap(slcr, slcr);
    zynq_uart_init();
}

/* Makes a call with its stack elsewhere. `call` is a function and its seven arguments. */
static __attribute__((naked)) uint32_t call_on_stack(const uint32_t *call, void *top) {
    __asm__("push {r4-r8, lr}\n mov r8, sp\n mov sp, r1\n"
            "ldr r12, [r0], #4\n ldm r0, {r0-r6}\n push {r4-r7}\n blx r12\n"
            "mov sp, r8\n pop {r4-r8, pc}");
}

#define EXPORT(name) console_print("%s %x\n", #name, (uintptr_t)name)

int main(void) {
    const size_t device_bytes = sizeof(struct sha3soc_device);
    const size_t context_bytes = sizeof(struct sha3soc_context);
    const size_t derived_bytes = sizeof(struct sha3soc_derived);
    const volatile void *mailbox_address = &mailbox;

    mode_of_main = processor_mode();
    EXPORT(sha3soc_open), EXPORT(sha3soc_close), EXPORT(sha3soc_init), EXPORT(sha3soc_update);
    EXPORT(sha3soc_end), EXPORT(sha3soc_squeeze), EXPORT(sha3soc_final), EXPORT(sha3soc_abort);
    EXPORT(sha3soc_hash), EXPORT(sha3soc_start), EXPORT(sha3soc_wait), EXPORT(sha3soc_status_name);
    EXPORT(sha3soc_hash_many), EXPORT(sha3soc_hash_chains), EXPORT(sha3soc_copy);
    EXPORT(on_completion), EXPORT(peek), EXPORT(poke), EXPORT(pause_for), EXPORT(cache_model_reset);
    EXPORT(survey_board), EXPORT(device_bytes), EXPORT(context_bytes), EXPORT(mailbox_address);
    EXPORT(zynq_uncached), EXPORT(forget_uncached), EXPORT(cache_model_buffer_wipe);
    EXPORT(zynq_cache_clean_all), EXPORT(call_on_stack), EXPORT(zynq_irq_stack);
    EXPORT(sha3soc_derived_init), EXPORT(sha3soc_derived_update), EXPORT(sha3soc_derived_squeeze);
    EXPORT(sha3soc_derived_final), EXPORT(sha3soc_derived_abort), EXPORT(derived_bytes);
    EXPORT(forget_features);
    console_print("\n");

    for (;;) {
        zynq_uart_get();
        const volatile uint32_t *a = mailbox.arguments;
        const uint64_t start = zynq_cycles();
        const uint32_t result = mailbox.callee(a[0], a[1], a[2], a[3], a[4], a[5], a[6]);
        console_print("%u %llu\n", result, zynq_cycles() - start);
    }
}
