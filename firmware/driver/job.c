#include "job.h"

#include "registers.h"
#include "secrets.h"
#include "sha3soc_port.h"
#include "sharing.h"
#include "stores.h"
#include "transfer.h"
#include "waiting.h"

#define APART __attribute__((noinline))

/* Prepares the transfer that the request stands for. */
static enum sha3soc_status prepare(struct sha3soc_context *context, enum sha3soc_job_kind kind,
                                   const struct sha3soc_request *request) {
    struct sha3soc_framer *framer = &context->framer;
    const bool keep = kind == SHA3SOC_JOB_SQUEEZE;

    if (framer->phase == SHA3SOC_FRAME_ENDED) {
        const uint64_t command = sha3soc_command(SHA3SOC_OP_SQUEEZE, context->algorithm) |
                                 sha3soc_command_length(request->digest_size) |
                                 (keep ? SHA3SOC_COMMAND_KEEP : 0);
        sha3soc_transfer_command(context->device, command, request->digest, request->digest_size);
        sha3soc_transfer_offer_to_dma(context->device);
        return SHA3SOC_OK;
    }
    if (kind == SHA3SOC_JOB_ABSORB) {
        sha3soc_transfer_message(context->device, framer, NULL, 0);
        return sha3soc_frame_update(framer, request->data, request->size);
    }
    sha3soc_transfer_message(context->device, framer, request->digest, request->digest_size);
    sha3soc_transfer_offer_to_dma(context->device);
    return sha3soc_frame_finish(framer, request->data, request->size, request->tail,
                                request->digest_size, keep);
}

/* Leaves the context as its job's outcome demands, and the SoC free. */
static enum sha3soc_status settle(struct sha3soc_device *device, enum sha3soc_status status) {
    struct sha3soc_context *context = device->job.context;
    struct sha3soc_slot *slot = context->slot;

    if (status == SHA3SOC_OK && device->transfer.reply_room)
        status = SHA3SOC_BAD_REPLY;

    if (status != SHA3SOC_OK) {
        sha3soc_leave_core(context);
        if (sha3soc_stores_begun(device)) /* before the wipe: the reply may be in the context */
            sha3soc_stores_end(device);
        sha3soc_forget_context(context);
        context->failure = status;
    } else if (device->job.closes) {
        slot->holder = NULL; /* a core wipes itself after its last output */
        sha3soc_forget_context(context);
    } else if (context->framer.sent_bytes || context->framer.phase == SHA3SOC_FRAME_ENDED) {
        context->place = SHA3SOC_IN_CORE;
        slot->idle_since = sha3soc_port_now();
    } else {
        slot->holder = NULL; /* all of the message is still in the framer */
    }
    sha3soc_release(device);
    return status;
}

static APART enum sha3soc_status begin(struct sha3soc_context *context, enum sha3soc_job_kind kind,
                                       const struct sha3soc_request *request, bool may_wait) {
    struct sha3soc_device *device = context->device;
    enum sha3soc_status status = sha3soc_acquire(context, may_wait);
    if (status != SHA3SOC_OK)
        return status;

    device->job.closes = kind == SHA3SOC_JOB_FINAL;
    device->job.has_tail = request->tail.count;
    status = sha3soc_enter_core(context);
    if (status == SHA3SOC_OK)
        status = prepare(context, kind, request);
    return status == SHA3SOC_OK ? status : settle(device, status);
}

/* Asks for the interrupt that the transfer needs next. Progress puts off the time-out. */
static void arm(struct sha3soc_device *device, bool progressed) {
    if (progressed)
        device->job.deadline = sha3soc_port_now() + device->timeout_ticks;
    sha3soc_port_set_alarm(device->job.deadline);
    REGISTER(device, IRQ_ENABLE) = sha3soc_transfer_interrupts(device);
}

static void disarm(struct sha3soc_device *device) {
    REGISTER(device, IRQ_ENABLE) = 0;
    sha3soc_port_cancel_alarm();
    device->job.on_interrupt = false;
}

static void hand_to_interrupt(struct sha3soc_device *device) {
    const uint32_t key = sha3soc_port_lock();
    device->job.on_interrupt = true;
    arm(device, true);
    sha3soc_port_unlock(key);
}

static void complete(struct sha3soc_device *device, enum sha3soc_status status) {
    const struct sha3soc_job job = device->job; /* the callback may start the next */
    disarm(device);
    status = settle(device, status);
    if (job.done) {
        device->in_callback = true;
        job.done(status, job.argument);
        device->in_callback = false;
    }
}

void sha3soc_job_service(void *argument) {
    struct sha3soc_device *device = argument;
    if (!device->job.on_interrupt) {
        if (REGISTER(device, IRQ_ENABLE))
            device->answered_at = sha3soc_port_now(); /* the task that asked may resume far later */
        REGISTER(device, IRQ_ENABLE) = 0;
        return;
    }

    const bool late = sha3soc_port_now() >= device->job.deadline;
    const enum sha3soc_step step = sha3soc_transfer_step(device);
    if (step == SHA3SOC_DONE)
        complete(device, device->transfer.result);
    else if (step == SHA3SOC_STALLED && late)
        complete(device, SHA3SOC_TIMEOUT);
    else
        arm(device, step == SHA3SOC_MOVED);
}

static APART enum sha3soc_status run(struct sha3soc_context *context, enum sha3soc_job_kind kind,
                                     const struct sha3soc_request *request) {
    struct sha3soc_device *device = context->device;
    const enum sha3soc_status status = begin(context, kind, request, true);
    if (status != SHA3SOC_OK)
        return status;

    for (unsigned polls = 0; polls < POLLS_BEFORE_SLEEP; polls++) {
        const enum sha3soc_step step = sha3soc_transfer_step(device);
        if (step == SHA3SOC_DONE)
            return settle(device, device->transfer.result);
        if (step == SHA3SOC_MOVED)
            polls = 0;
    }
    hand_to_interrupt(device);
    return sha3soc_job_wait(context, device);
}

enum sha3soc_status sha3soc_job_run(struct sha3soc_context *context, enum sha3soc_job_kind kind,
                                    const struct sha3soc_request *request) {
    if (context->device->in_callback)
        return SHA3SOC_BUSY;
    sha3soc_port_take_turn();
    const uint32_t mark = sha3soc_call_begins();
    const enum sha3soc_status status = run(context, kind, request);
    sha3soc_call_ends(mark, request->size + request->digest_size, SHA3SOC_JOB_STACK_BYTES);
    sha3soc_port_end_turn();
    return status;
}

enum sha3soc_status sha3soc_job_start(struct sha3soc_context *context, enum sha3soc_job_kind kind,
                                      const struct sha3soc_request *request) {
    struct sha3soc_device *device = context->device;
    if (!sha3soc_port_try_turn())
        return SHA3SOC_BUSY;

    const uint32_t mark = sha3soc_call_begins();
    const enum sha3soc_status status = begin(context, kind, request, false);
    sha3soc_call_ends(mark, 0, SHA3SOC_JOB_STACK_BYTES);
    if (status == SHA3SOC_OK) {
        device->job.done = request->done;
        device->job.argument = request->argument;
        hand_to_interrupt(device); /* the queue is empty, so the handler fills it at once */
    }
    sha3soc_port_end_turn();
    return status;
}

static APART enum sha3soc_status park(struct sha3soc_context *context) {
    struct sha3soc_device *device = context->device;
    enum sha3soc_status status = sha3soc_acquire(context, true);
    if (status != SHA3SOC_OK)
        return status;
    if (context->place == SHA3SOC_IN_CORE && (status = sha3soc_park(context)) != SHA3SOC_OK)
        return settle(device, status);
    sha3soc_release(device);
    return SHA3SOC_OK;
}

enum sha3soc_status sha3soc_job_park(struct sha3soc_context *context) {
    if (context->device->in_callback)
        return SHA3SOC_BUSY;
    sha3soc_port_take_turn();
    const uint32_t mark = sha3soc_call_begins();
    const enum sha3soc_status status = park(context);
    sha3soc_call_ends(mark, 0, SHA3SOC_JOB_STACK_BYTES);
    sha3soc_port_end_turn();
    return status;
}

enum sha3soc_status sha3soc_job_wait(struct sha3soc_context *context,
                                     struct sha3soc_device *device) {
    const uint32_t key = sha3soc_port_lock();
    while (device->job.context == context && !device->in_callback)
        sha3soc_port_sleep();
    const bool running = device->job.context == context;
    sha3soc_port_unlock(key);
    return running ? SHA3SOC_BUSY : context->failure;
}

enum sha3soc_status sha3soc_job_abort(struct sha3soc_context *context,
                                      struct sha3soc_device *device) {
    enum sha3soc_status status = SHA3SOC_OK;
    const uint32_t key = sha3soc_port_lock();

    if (device->job.context == context)
        disarm(device);
    else if (context->place == SHA3SOC_IN_CORE)
        status = sha3soc_acquire(context, !device->in_callback);
    const bool acquired = device->job.context == context;
    sha3soc_port_unlock(key);
    if (status != SHA3SOC_OK)
        return status;

    if (acquired) {
        status = sha3soc_leave_core(context);
        sha3soc_release(device);
    }
    sha3soc_forget_context(context);
    return status;
}
