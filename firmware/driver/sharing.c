#include "sharing.h"

#include "registers.h"
#include "secrets.h"
#include "sha3soc_port.h"
#include "stores.h"
#include "transfer.h"

/* The message in a core. A holder that was abandoned, and its memory reused, has none there. */
static struct sha3soc_context *tenant(const struct sha3soc_slot *slot) {
    struct sha3soc_context *holder = slot->holder;
    return holder && holder->slot == slot && holder->place == SHA3SOC_IN_CORE ? holder : NULL;
}

static bool can_save(const struct sha3soc_context *context) {
    return context->framer.profile == SHA3SOC_FAST;
}

static bool is_free_for(const struct sha3soc_context *context) {
    const struct sha3soc_device *device = context->device;
    if (device->job.context || device->job.is_list)
        return false;
    if (can_save(context) || context->place == SHA3SOC_IN_CORE || !tenant(context->slot))
        return true;
    return sha3soc_port_now() >= context->slot->idle_since + device->idle_ticks;
}

enum sha3soc_status sha3soc_acquire(struct sha3soc_context *context, bool may_wait) {
    struct sha3soc_device *device = context->device;
    const uint32_t key = sha3soc_port_lock();
    bool free;

    while (!(free = is_free_for(context)) && may_wait) {
        if (!device->job.context) /* else the alarm is the job's, whose end will wake us */
            sha3soc_port_set_alarm(context->slot->idle_since + device->idle_ticks);
        sha3soc_port_stand_aside();
    }
    enum sha3soc_status status = free ? SHA3SOC_OK : SHA3SOC_BUSY;
    if (!device->address) /* another task closed it while this one waited */
        status = SHA3SOC_NOT_OPEN;
    if (status == SHA3SOC_OK)
        device->job.context = context;
    sha3soc_port_unlock(key);
    return status;
}

void sha3soc_release(struct sha3soc_device *device) {
    if (sha3soc_stores_begun(device))
        sha3soc_stores_end(device);
    if (device->job.has_tail)
        sha3soc_forget(&device->transfer.packet, sizeof device->transfer.packet);
    else
        sha3soc_wipe_memory(&device->transfer.packet, sizeof device->transfer.packet);
    const uint32_t key = sha3soc_port_lock();
    device->job = (struct sha3soc_job){0};
    sha3soc_port_unlock(key);
}

static void select_slot(struct sha3soc_device *device, struct sha3soc_slot *slot) {
    if (device->selected != slot)
        REGISTER(device, SELECT) = (uint32_t)(slot - device->slots);
    device->selected = slot;
}

static enum sha3soc_status save(struct sha3soc_context *context) {
    struct sha3soc_device *device = context->device;
    sha3soc_transfer_command(device, sha3soc_command(SHA3SOC_OP_SAVE, context->algorithm),
                             context->saved, sizeof context->saved);
    const enum sha3soc_status status = sha3soc_transfer_poll(device);
    if (status == SHA3SOC_OK) {
        context->saved_bytes = sizeof context->saved - device->transfer.reply_room;
        context->place = SHA3SOC_SAVED;
    }
    return status;
}

static enum sha3soc_status restore(struct sha3soc_context *context) {
    sha3soc_transfer_packet(context->device, context->saved, context->saved_bytes);
    return sha3soc_transfer_poll(context->device);
}

/* Saves or wipes what is in the core. The lock keeps its own task from reusing that context. */
static __attribute__((noinline)) enum sha3soc_status vacate(struct sha3soc_device *device,
                                                            const struct sha3soc_slot *slot) {
    const uint32_t key = sha3soc_port_lock();
    struct sha3soc_context *other = tenant(slot);
    const enum sha3soc_status status = other && can_save(other)
                                           ? save(other)
                                           : sha3soc_transfer_reset(device, BIT(RESET__SELECTED));
    sha3soc_port_unlock(key);
    return status;
}

enum sha3soc_status sha3soc_enter_core(struct sha3soc_context *context) {
    struct sha3soc_slot *slot = context->slot;

    select_slot(context->device, slot);
    if (context->place == SHA3SOC_IN_CORE)
        return tenant(slot) == context ? SHA3SOC_OK : SHA3SOC_EVICTED;

    enum sha3soc_status status = slot->holder ? vacate(context->device, slot) : SHA3SOC_OK;
    slot->holder = context;
    if (status == SHA3SOC_OK && context->place == SHA3SOC_SAVED)
        status = restore(context);
    return status;
}

enum sha3soc_status sha3soc_leave_core(struct sha3soc_context *context) {
    struct sha3soc_device *device = context->device;
    if (context->slot->holder != context)
        return SHA3SOC_OK;

    select_slot(device, context->slot);
    return sha3soc_wipe_selected(device);
}

enum sha3soc_status sha3soc_wipe_selected(struct sha3soc_device *device) {
    device->selected->holder = NULL;
    if (REGISTER(device, STATUS) & BIT(STATUS__BAD_SELECT)) /* then the SoC resets every core */
        for (size_t i = 0; i < SHA3SOC_MAX_SLOTS; i++)
            device->slots[i].holder = NULL;
    return sha3soc_transfer_reset(device, BIT(RESET__SELECTED));
}

enum sha3soc_status sha3soc_park(struct sha3soc_context *context) {
    select_slot(context->device, context->slot);
    if (tenant(context->slot) != context)
        return SHA3SOC_EVICTED;
    const enum sha3soc_status status = vacate(context->device, context->slot);
    if (status == SHA3SOC_OK)
        context->slot->holder = NULL;
    return status;
}

/* A saved state passes through the CPU's registers. */
static __attribute__((noinline)) enum sha3soc_status make_room(struct sha3soc_device *device,
                                                               struct sha3soc_slot *slot) {
    const uint32_t mark = sha3soc_call_begins();
    const enum sha3soc_status status = vacate(device, slot);
    sha3soc_call_ends(mark, 0, SHA3SOC_JOB_STACK_BYTES);
    slot->holder = NULL;
    if (status != SHA3SOC_OK) {
        sha3soc_wipe_selected(device);
        sha3soc_give_back(device);
    }
    return status;
}

enum sha3soc_status sha3soc_borrow(struct sha3soc_device *device, struct sha3soc_slot *slot) {
    const uint32_t key = sha3soc_port_lock();
    while (device->job.context)
        sha3soc_port_stand_aside();
    const enum sha3soc_status status = !device->address      ? SHA3SOC_NOT_OPEN
                                       : device->job.is_list ? SHA3SOC_BUSY
                                                             : SHA3SOC_OK;
    device->job.is_list |= status == SHA3SOC_OK;
    sha3soc_port_unlock(key);
    if (status != SHA3SOC_OK)
        return status;
    select_slot(device, slot);
    return slot->holder ? make_room(device, slot) : SHA3SOC_OK;
}

void sha3soc_give_back(struct sha3soc_device *device) {
    device->job.is_list = false;
}
