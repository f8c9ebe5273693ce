/*
 * Hashing on the sha3soc cores, or in software, from a Zynq's ARM.
 *
 *     sha3soc_open                     once
 *         sha3soc_hash                 a whole message in one call; or
 *         sha3soc_hash_many            many of them, or sha3soc_hash_chains; or
 *         sha3soc_init                 or sha3soc_copy
 *             sha3soc_update           any number of times
 *             sha3soc_end              only if the message ends within a byte
 *             sha3soc_squeeze          any number of times, for SHAKE
 *         sha3soc_final                or sha3soc_abort
 *     sha3soc_close
 *
 * sha3soc_start is an update, or an update and a final, that returns at once. The calls for cSHAKE,
 * KMAC and the other derived functions are at the end, and follow the same order and rules.
 *
 * All memory is the caller's, of any alignment, and may be cached. A context must stay where it
 * is from init until final or abort: the driver may save a core's state into it.
 *
 * Any number of contexts may be open. They take turns on a fast core by saving its state. A compact
 * core cannot save, so a message of more than a block holds it until its digest. Another message
 * waits until the holder has been idle for `idle_us` and then takes the core; the holder gets
 * EVICTED.
 *
 * Wherever a context is said to be wiped, that includes DDR. Each call also wipes the stack and the
 * registers that it used.
 *
 * Statuses are named below without their prefix SHA3SOC_. There are two kinds of error.
 *
 * A refusal changes nothing. Beside those listed for it, any call may give
 *     NULL_POINTER   for a null context or device, or a null buffer whose size is not 0;
 *     BAD_ORDER      for a context that is finished, aborted or all zero;
 *     NOT_OPEN       for a device that is closed or all zero;
 *     BUSY           for a context whose sha3soc_start has not completed, or in a callback.
 *
 * A failure ends the message. The context, its core and the FIFOs are wiped, every later call on
 * the context returns the same status, and other contexts go on. Any call that reaches a core may
 * fail with
 *     TIMEOUT        nothing moved for `timeout_us`;
 *     EVICTED        see above;
 *     BUS_ERROR      the DMA cannot read the data, which must lie in DDR or the on-chip RAM;
 *     BAD_REPLY      the core refused its input, or gave more or less than was due.
 * The output buffer of a call that fails or is aborted may hold anything.
 */
#ifndef SHA3SOC_H
#define SHA3SOC_H

#include "sha3soc_private.h" /* the contents of the two structs, which are not for programs */

struct sha3soc_device;
struct sha3soc_context;

/* Who computes a hash. If that engine cannot, the call is refused: no other steps in. */
enum sha3soc_engine {
    SHA3SOC_ENGINE_COMPACT = SHA3SOC_COMPACT,
    SHA3SOC_ENGINE_FAST = SHA3SOC_FAST,
    SHA3SOC_ENGINE_SOFTWARE,
};

struct sha3soc_config {
    uintptr_t address;   /* of the SoC's registers */
    unsigned interrupt;  /* its number in the GIC */
    uint32_t timeout_us; /* must exceed the slowest core's time for 64 KiB */
    uint32_t idle_us;    /* how long a message may leave a compact core idle while another waits */
};

#ifndef SHA3SOC_ADDRESS
#define SHA3SOC_ADDRESS 0x43c00000
#endif
#ifndef SHA3SOC_INTERRUPT
#define SHA3SOC_INTERRUPT 61
#endif

#define SHA3SOC_DEFAULT_CONFIG                                                                     \
    ((struct sha3soc_config){.address = SHA3SOC_ADDRESS,                                           \
                             .interrupt = SHA3SOC_INTERRUPT,                                       \
                             .timeout_us = 200000,                                                 \
                             .idle_us = 100000})

/*
 * Finds the SoC's cores, resets them, and hashes a known message on each. The bitstream must be
 * loaded, because a read from an empty fabric never returns. One device can be open at a time.
 *
 * NO_SOC, BAD_VERSION, BAD_INTERRUPT, BAD_DIGEST, BUS_ERROR, TIMEOUT; BUSY if a device is open.
 */
enum sha3soc_status sha3soc_open(struct sha3soc_device *device, struct sha3soc_config config);

/* Stops any work, without its callback, and wipes every core. Abort the open contexts first. */
enum sha3soc_status sha3soc_close(struct sha3soc_device *device);

/*
 * Begins a message. `algorithm` is an id such as SHA3SOC_SHA3_256 or SHA3SOC_SHAKE128. Software
 * needs no device, which may then be null.
 *
 * UNKNOWN_ALGORITHM; NO_CORE if the bitstream has no such core for it.
 */
enum sha3soc_status sha3soc_init(struct sha3soc_context *context, struct sha3soc_device *device,
                                 enum sha3soc_engine engine, unsigned algorithm);

/*
 * Begins `copy` as a second message that has had all that `context` has. Each then goes its own
 * way.
 *
 * CANNOT_COPY once a compact core holds a part of the message.
 */
enum sha3soc_status sha3soc_copy(struct sha3soc_context *copy, struct sha3soc_context *context);

/* Adds bytes, and has finished with them when it returns. BAD_ORDER once the message has ended. */
enum sha3soc_status sha3soc_update(struct sha3soc_context *context, const void *data, size_t size);

/*
 * Ends the message with 0 to 7 more bits, which lie in the LOW end of `tail.bits`, as in FIPS 202.
 *
 * BAD_TAIL; BAD_ORDER if it has ended.
 */
enum sha3soc_status sha3soc_end(struct sha3soc_context *context, struct sha3soc_tail tail);

/* Ends the message if need be, and gives the next `size` bytes of output. NOT_EXTENDABLE. */
enum sha3soc_status sha3soc_squeeze(struct sha3soc_context *context, void *output, size_t size);

/*
 * Ends the message if need be, gives the digest, and wipes the context and the core.
 *
 * BAD_LENGTH unless `size` is the digest's. SHAKE gives its next 1 to 16,777,215 bytes.
 */
enum sha3soc_status sha3soc_final(struct sha3soc_context *context, void *digest, size_t size);

/*
 * Abandons the message, and wipes the context, the core and the FIFOs. Work begun by sha3soc_start
 * stops without its callback. A context that is finished, failed or all zero may be aborted too.
 */
enum sha3soc_status sha3soc_abort(struct sha3soc_context *context);

/* Init, update and final in one call, with their errors. The quickest way for a short message. */
enum sha3soc_status sha3soc_hash(struct sha3soc_device *device, enum sha3soc_engine engine,
                                 unsigned algorithm, const void *data, size_t size, void *digest,
                                 size_t digest_size);

struct sha3soc_message {
    const void *data;
    size_t size;
    void *digest;
    size_t digest_size;
};

/*
 * Hashes each message as sha3soc_hash does. On the ACP a fast core's SoC reads the array itself,
 * and takes in one message while it computes another. So a digest may overlap its own message, but
 * no other. A failure leaves zeros in all the digests.
 *
 * All entries are checked before any is hashed: the errors of sha3soc_hash, and BAD_BATCH for a
 * digest that overlaps the array, or for memory that such a SoC must not use.
 */
enum sha3soc_status sha3soc_hash_many(struct sha3soc_device *device, enum sha3soc_engine engine,
                                      unsigned algorithm, const struct sha3soc_message *messages,
                                      size_t count);

/* sha3soc_command.h has the layout of a link. */
struct sha3soc_chain {
    const void *data; /* the first link, which stays as it is */
    size_t size;      /* SHA3SOC_LINK_BYTES */
    void *digest;
    unsigned digest_size : 24; /* SHA3SOC_LINK_VALUE_BYTES */
    unsigned repeats : 8;
};

/*
 * Hashes each chain's first link. Then, `repeats` times, it makes the digest the link's value, adds
 * 1 to its counter, modulo 256, and hashes it again. The last digest is the chain's.
 *
 * Otherwise as sha3soc_hash_many; NOT_EXTENDABLE; BAD_LENGTH for other sizes than those above.
 */
enum sha3soc_status sha3soc_hash_chains(struct sha3soc_device *device, enum sha3soc_engine engine,
                                        unsigned algorithm, const struct sha3soc_chain *chains,
                                        size_t count);

struct sha3soc_request {
    const void *data;
    size_t size;
    void *digest; /* null leaves the message open, as update does */
    size_t digest_size;
    struct sha3soc_tail tail;                                 /* only with a digest */
    void (*done)(enum sha3soc_status status, void *argument); /* may be null */
    void *argument;
};

/*
 * Starts the work and returns. The buffers belong to the driver until it completes.
 *
 * If the result is OK, `done` is called once, with OK or a failure, from the interrupt handler. It
 * may call sha3soc_start, and nothing else that reaches a core. The software engine does all the
 * work and calls `done` before it returns.
 *
 * The errors of update, end and final; BUSY while the SoC works, or another message holds the core.
 */
enum sha3soc_status sha3soc_start(struct sha3soc_context *context,
                                  const struct sha3soc_request *request);

/* Sleeps until the context's work, if any, completes. Returns OK or the context's failure. */
enum sha3soc_status sha3soc_wait(struct sha3soc_context *context);

/*
 * The context of a derived function (docs/derived.md). Its fields are not for programs.
 * sha3soc_construction.h lists the refusals that these calls add to those of their namesakes.
 */
struct sha3soc_derived {
    struct sha3soc_construction construction;
    struct sha3soc_device *device; /* null for software */
    enum sha3soc_status failure;
    const uint8_t *data;
    struct sha3soc_context nodes[SHA3SOC_LEAF + 1];
    struct sha3soc_message list[SHA3SOC_LISTED_LEAVES];
    uint8_t values[SHA3SOC_LISTED_LEAVES * SHA3SOC_MAX_VALUE_BYTES];
};

/*
 * `function` is an id such as SHA3SOC_DERIVED_KMAC256. `parameters` may be null, and only KT's
 * customisation is still needed after this call.
 *
 * NO_CORE unless the engine is the software, or a fast Keccak core that has these functions' modes.
 */
enum sha3soc_status sha3soc_derived_init(struct sha3soc_derived *hash,
                                         struct sha3soc_device *device, enum sha3soc_engine engine,
                                         unsigned function,
                                         const struct sha3soc_parameters *parameters);

/* Begins a TupleHash's next element, whose `bits` then come by update and end. */
enum sha3soc_status sha3soc_derived_element(struct sha3soc_derived *hash, uint64_t bits);

enum sha3soc_status sha3soc_derived_update(struct sha3soc_derived *hash, const void *data,
                                           size_t size);

enum sha3soc_status sha3soc_derived_end(struct sha3soc_derived *hash, struct sha3soc_tail tail);

/* NOT_EXTENDABLE for KMAC, TupleHash and ParallelHash, except in their XOF forms. */
enum sha3soc_status sha3soc_derived_squeeze(struct sha3soc_derived *hash, void *output,
                                            size_t size);

/* Gives 1 to 16,777,215 bytes, which for those three is the L of SP 800-185. */
enum sha3soc_status sha3soc_derived_final(struct sha3soc_derived *hash, void *digest, size_t size);

enum sha3soc_status sha3soc_derived_abort(struct sha3soc_derived *hash);

/* Init, update and final in one call, with a context on the stack. A tuple has one element. */
enum sha3soc_status sha3soc_derive(struct sha3soc_device *device, enum sha3soc_engine engine,
                                   unsigned function, const struct sha3soc_parameters *parameters,
                                   const void *data, size_t size, void *digest, size_t digest_size);

#endif
