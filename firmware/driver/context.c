/* The calls on a context. They check their arguments, and go to the software or to a job. */
#include "checks.h"
#include "job.h"
#include "min.h"
#include "opened.h"
#include "secrets.h"
#include "sha3soc_port.h"
#include "whole.h"

/* Keeps one SQUEEZE command within its length field. */
#define MAX_SQUEEZE_BLOCKS (SHA3SOC_COMMAND_MAX_LENGTH / SHA3SOC_MAX_BLOCK_BYTES)

static enum sha3soc_status check_context(const struct sha3soc_context *context) {
    if (!context)
        return SHA3SOC_NULL_POINTER;

    const uint32_t key = sha3soc_port_lock(); /* a job that completes now would wipe the context */
    const struct sha3soc_device *device = context->device;
    enum sha3soc_status status = SHA3SOC_OK;
    if (!context->algorithm)
        status = context->failure != SHA3SOC_OK ? context->failure : SHA3SOC_BAD_ORDER;
    else if (device && !device->address)
        status = SHA3SOC_NOT_OPEN;
    else if (device && device->job.context == context)
        status = SHA3SOC_BUSY;
    sha3soc_port_unlock(key);
    return status;
}

static enum sha3soc_status check_input(const struct sha3soc_context *context, const void *data,
                                       size_t size, struct sha3soc_tail tail) {
    const enum sha3soc_status status = check_context(context);
    if (status != SHA3SOC_OK)
        return status;
    if (context->ended)
        return SHA3SOC_BAD_ORDER;
    if (!data && size)
        return SHA3SOC_NULL_POINTER;
    return sha3soc_tail_is_valid(tail) ? SHA3SOC_OK : SHA3SOC_BAD_TAIL;
}

static enum sha3soc_status init_hardware(struct sha3soc_context *context,
                                         struct sha3soc_device *device,
                                         enum sha3soc_profile profile,
                                         const struct sha3soc_algorithm *algorithm) {
    struct sha3soc_slot *slot;
    const enum sha3soc_status status = sha3soc_find_slot(device, profile, algorithm, &slot);
    if (status != SHA3SOC_OK)
        return status;

    context->device = device;
    context->slot = slot;
    context->saved_bytes = 0;
    context->unread_bytes = 0;
    context->framer.keep = false;
    return sha3soc_frame_init(&context->framer, algorithm, profile);
}

static enum sha3soc_status init_software(struct sha3soc_context *context,
                                         const struct sha3soc_algorithm *algorithm) {
    context->device = NULL;
    context->slot = NULL;
    return sha3soc_sw_init(&context->software, algorithm);
}

static enum sha3soc_status init_unused(struct sha3soc_context *context,
                                       struct sha3soc_device *device, enum sha3soc_engine engine,
                                       const struct sha3soc_algorithm *algorithm) {
    const uint32_t key = sha3soc_port_lock(); /* a slot may still name a context that was here */
    const enum sha3soc_status status =
        engine == SHA3SOC_ENGINE_SOFTWARE
            ? init_software(context, algorithm)
            : init_hardware(context, device, (enum sha3soc_profile)engine, algorithm);
    if (status == SHA3SOC_OK) {
        context->algorithm = algorithm;
        context->place = SHA3SOC_NOT_BEGUN;
        context->failure = SHA3SOC_OK;
        context->ended = false;
        context->whole_message = false;
        context->tail = SHA3SOC_NO_TAIL;
    }
    sha3soc_port_unlock(key);
    return status;
}

enum sha3soc_status sha3soc_drop_unfinished(struct sha3soc_context *context) {
    struct sha3soc_device *device = sha3soc_opened;
    if (device && device->job.context == context)
        return SHA3SOC_BUSY;
    for (size_t i = 0; device && i < SHA3SOC_MAX_SLOTS; i++)
        if (device->slots[i].holder == context) {
            context->device = device;
            context->slot = &device->slots[i];
            context->place = SHA3SOC_IN_CORE;
            return sha3soc_abort(context);
        }
    return SHA3SOC_OK;
}

enum sha3soc_status sha3soc_init(struct sha3soc_context *context, struct sha3soc_device *device,
                                 enum sha3soc_engine engine, unsigned id) {
    const struct sha3soc_algorithm *algorithm = sha3soc_algorithm_by_id(id);
    if (!context)
        return SHA3SOC_NULL_POINTER;
    if (!algorithm)
        return SHA3SOC_UNKNOWN_ALGORITHM;
    const enum sha3soc_status status = sha3soc_drop_unfinished(context);
    return status == SHA3SOC_OK ? init_unused(context, device, engine, algorithm) : status;
}

enum sha3soc_status sha3soc_copy(struct sha3soc_context *copy, struct sha3soc_context *context) {
    enum sha3soc_status status = copy ? check_context(context) : SHA3SOC_NULL_POINTER;
    if (status != SHA3SOC_OK || copy == context)
        return status;
    if (context->place == SHA3SOC_IN_CORE && context->framer.profile == SHA3SOC_COMPACT)
        return SHA3SOC_CANNOT_COPY;
    status = sha3soc_drop_unfinished(copy);
    if (status == SHA3SOC_OK && context->place == SHA3SOC_IN_CORE)
        status = sha3soc_job_park(context);
    if (status != SHA3SOC_OK)
        return status;
    *copy = *context;
    sha3soc_sw_wipe_stack(0);
    return SHA3SOC_OK;
}

/* Bytes that do not go past the framer's block need no core, so they neither wait nor evict. */
static enum sha3soc_status hold(struct sha3soc_context *context, const void *data, size_t size) {
    struct sha3soc_packet none;
    const enum sha3soc_status status = sha3soc_frame_update(&context->framer, data, size);
    sha3soc_frame_next(&context->framer, &none);
    sha3soc_sw_wipe_stack(0);

    const uint32_t key = sha3soc_port_lock();
    if (context->slot->holder == context) /* it is not idle, though the core sees nothing */
        context->slot->idle_since = sha3soc_port_now();
    sha3soc_port_unlock(key);
    return status;
}

/* The software wipes its own stack, but knows nothing of DDR. */
static inline enum sha3soc_status after_software(enum sha3soc_status status, uint32_t mark,
                                                 const struct sha3soc_algorithm *algorithm,
                                                 size_t traffic) {
    sha3soc_forget_stack(mark, traffic, sha3soc_sw_stack_bytes(algorithm));
    return status;
}

enum sha3soc_status sha3soc_update(struct sha3soc_context *context, const void *data, size_t size) {
    const enum sha3soc_status status = check_input(context, data, size, SHA3SOC_NO_TAIL);
    if (status != SHA3SOC_OK)
        return status;
    if (!context->device) {
        const uint32_t mark = sha3soc_call_begins();
        return after_software(sha3soc_sw_update(&context->software, data, size), mark,
                              context->algorithm, size);
    }
    if (size <= context->algorithm->block_bytes - context->framer.held_bytes)
        return hold(context, data, size);
    return sha3soc_job_run(context, SHA3SOC_JOB_ABSORB,
                           &(struct sha3soc_request){.data = data, .size = size});
}

enum sha3soc_status sha3soc_end(struct sha3soc_context *context, struct sha3soc_tail tail) {
    const enum sha3soc_status status = check_input(context, NULL, 0, tail);
    if (status != SHA3SOC_OK)
        return status;
    context->ended = true;
    context->tail = tail; /* a core gets it with the first request for output */
    if (context->device)
        return SHA3SOC_OK;
    const uint32_t mark = sha3soc_call_begins();
    return after_software(sha3soc_sw_end(&context->software, tail), mark, context->algorithm, 0);
}

static enum sha3soc_status output_from_core(struct sha3soc_context *context,
                                            enum sha3soc_job_kind kind, void *output, size_t size) {
    const struct sha3soc_request request = {
        .digest = output, .digest_size = size, .tail = context->tail};
    return sha3soc_job_run(context, kind, &request);
}

/* Hands out what is left of the last block squeezed, and returns how much that was. */
static size_t take_unread(struct sha3soc_context *context, uint8_t *output, size_t size) {
    const size_t offset = context->algorithm->block_bytes - context->unread_bytes;
    size = min(size, context->unread_bytes);
    if (!size)
        return 0;
    __builtin_memcpy(output, context->squeezed + offset, size);
    sha3soc_sw_wipe_stack(0);
    context->unread_bytes -= size;
    return size;
}

/* A core squeezes whole blocks, so the last goes to the context, which keeps what is not wanted. */
static enum sha3soc_status squeeze_core(struct sha3soc_context *context, uint8_t *output,
                                        size_t size) {
    const size_t block = context->algorithm->block_bytes;
    enum sha3soc_status status = SHA3SOC_OK;

    for (size_t given; size && status == SHA3SOC_OK; output += given, size -= given) {
        if (context->unread_bytes) {
            given = take_unread(context, output, size);
        } else if (size >= block) {
            given = block * min(size / block, MAX_SQUEEZE_BLOCKS);
            status = output_from_core(context, SHA3SOC_JOB_SQUEEZE, output, given);
        } else {
            given = 0;
            context->unread_bytes = block; /* a failure wipes this too */
            status = output_from_core(context, SHA3SOC_JOB_SQUEEZE, context->squeezed, block);
        }
    }
    return status;
}

/* Output changes the context before it reaches a core, so a callback is turned away beforehand. */
static enum sha3soc_status check_output(const struct sha3soc_context *context) {
    const enum sha3soc_status status = check_context(context);
    if (status == SHA3SOC_OK && context->device && context->device->in_callback)
        return SHA3SOC_BUSY;
    return status;
}

enum sha3soc_status sha3soc_squeeze(struct sha3soc_context *context, void *output, size_t size) {
    const enum sha3soc_status status = check_output(context);
    if (status != SHA3SOC_OK)
        return status;
    if (!output && size)
        return SHA3SOC_NULL_POINTER;
    if (!context->algorithm->extendable)
        return SHA3SOC_NOT_EXTENDABLE;
    context->ended = true;
    if (context->device)
        return squeeze_core(context, output, size);
    const uint32_t mark = sha3soc_call_begins();
    return after_software(sha3soc_sw_squeeze(&context->software, output, size), mark,
                          context->algorithm, size);
}

static enum sha3soc_status final_software(struct sha3soc_context *context, void *digest,
                                          size_t size) {
    const uint32_t mark = sha3soc_call_begins();
    const enum sha3soc_status status = after_software(
        sha3soc_sw_final(&context->software, digest, size), mark, context->algorithm, size);
    sha3soc_forget_context(context);
    return status;
}

enum sha3soc_status sha3soc_final(struct sha3soc_context *context, void *digest, size_t size) {
    enum sha3soc_status status = check_output(context);
    if (status == SHA3SOC_OK)
        status = sha3soc_check_digest(context->algorithm, digest, size);
    if (status != SHA3SOC_OK)
        return status;
    if (!context->device)
        return final_software(context, digest, size);

    const size_t given = take_unread(context, digest, size);
    if (given == size)
        return sha3soc_abort(context);
    return output_from_core(context, SHA3SOC_JOB_FINAL, (uint8_t *)digest + given, size - given);
}

enum sha3soc_status sha3soc_abort(struct sha3soc_context *context) {
    if (!context)
        return SHA3SOC_NULL_POINTER;
    struct sha3soc_device *device = context->device;
    if (!device || !device->address) {
        sha3soc_forget_context(context);
        return SHA3SOC_OK;
    }
    sha3soc_port_take_turn();
    const enum sha3soc_status status = sha3soc_job_abort(context, device);
    sha3soc_port_end_turn();
    return status;
}

/* Apart, so that its context is not on the stack of a hash in software. */
static __attribute__((noinline)) enum sha3soc_status
hash_on_core(struct sha3soc_device *device, enum sha3soc_engine engine,
             const struct sha3soc_algorithm *algorithm, const struct sha3soc_request *request) {
    struct sha3soc_context context;
    const enum sha3soc_status status = init_unused(&context, device, engine, algorithm);
    context.whole_message = true;
    return status == SHA3SOC_OK ? sha3soc_job_run(&context, SHA3SOC_JOB_FINAL, request) : status;
}

enum sha3soc_status sha3soc_hash_whole(struct sha3soc_device *device, enum sha3soc_engine engine,
                                       const struct sha3soc_algorithm *algorithm,
                                       const struct sha3soc_message *message) {
    const struct sha3soc_message m = *message;
    if (engine != SHA3SOC_ENGINE_SOFTWARE) {
        const struct sha3soc_request request = {
            .data = m.data, .size = m.size, .digest = m.digest, .digest_size = m.digest_size};
        return hash_on_core(device, engine, algorithm, &request);
    }
    const uint32_t mark = sha3soc_call_begins();
    const enum sha3soc_status status =
        sha3soc_sw_hash(algorithm, m.data, m.size, m.digest, m.digest_size);
    sha3soc_forget_stack(mark, m.size + m.digest_size,
                         sizeof(struct sha3soc_sw) + sha3soc_sw_stack_bytes(algorithm));
    return status;
}

static enum sha3soc_status start_software(struct sha3soc_context *context,
                                          const struct sha3soc_request *request) {
    enum sha3soc_status status = sha3soc_update(context, request->data, request->size);
    if (status == SHA3SOC_OK && request->digest)
        status = sha3soc_end(context, request->tail);
    if (status == SHA3SOC_OK && request->digest)
        status = final_software(context, request->digest, request->digest_size);
    if (request->done)
        request->done(status, request->argument);
    return SHA3SOC_OK;
}

enum sha3soc_status sha3soc_start(struct sha3soc_context *context,
                                  const struct sha3soc_request *request) {
    if (!request)
        return SHA3SOC_NULL_POINTER;
    const bool closes = request->digest || request->digest_size || request->tail.count;
    enum sha3soc_status status = check_input(context, request->data, request->size, request->tail);
    if (status == SHA3SOC_OK && closes)
        status = sha3soc_check_digest(context->algorithm, request->digest, request->digest_size);
    if (status != SHA3SOC_OK)
        return status;
    if (!context->device)
        return start_software(context, request);
    return sha3soc_job_start(context, closes ? SHA3SOC_JOB_FINAL : SHA3SOC_JOB_ABSORB, request);
}

enum sha3soc_status sha3soc_wait(struct sha3soc_context *context) {
    if (!context)
        return SHA3SOC_NULL_POINTER;
    const uint32_t key = sha3soc_port_lock(); /* the job's end wipes `device` and sets `failure` */
    const enum sha3soc_status status =
        context->device ? sha3soc_job_wait(context, context->device) : context->failure;
    sha3soc_port_unlock(key);
    return status;
}
