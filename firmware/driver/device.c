/* Opening and closing: is our SoC there, and which cores does it hold? */
#include "job.h"
#include "listing.h"
#include "opened.h"
#include "registers.h"
#include "self_test.h"
#include "sha3soc_port.h"
#include "stores.h"
#include "transfer.h"
#include "waiting.h"

#define DIRECTORY_ENTRIES(table) (sizeof((sha3soc_t *)0)->DIRECTORY.table / sizeof(uint32_t))
#define DIRECTORY_PROFILE_COMPACT 1u
#define DIRECTORY_PROFILE_FAST 2u
#define STREAM_FORMAT_VERSION 1u

_Static_assert(DIRECTORY_ENTRIES(SLOT) == SHA3SOC_MAX_SLOTS, "a slot for each directory entry");

struct sha3soc_device *sha3soc_opened;

static enum sha3soc_status identify(struct sha3soc_device *device) {
    uint32_t id;
    if (device->address % sizeof id || !sha3soc_port_probe((uintptr_t)&REGISTER(device, ID), &id) ||
        id != SHA3SOC__ID__MAGIC_reset)
        return SHA3SOC_NO_SOC;

    const uint32_t config = REGISTER(device, CONFIG);
    if (FIELD(config, CONFIG__VERSION) != SHA3SOC__CONFIG__VERSION_reset)
        return SHA3SOC_BAD_VERSION;
    device->queue_entries = FIELD(config, CONFIG__QUEUE_ENTRIES);
    if (sha3soc_port_reach && REGISTER(device, PORT) & BIT(PORT__COHERENT))
        device->reach = sha3soc_port_reach();
    sha3soc_stores_open(device);
    sha3soc_list_open(device);
    return SHA3SOC_OK;
}

static enum sha3soc_status read_directory(struct sha3soc_device *device) {
    for (size_t i = 0; i < DIRECTORY_ENTRIES(SERVICE); i++) {
        const uint32_t service = (&REGISTER(device, DIRECTORY.SERVICE))[i];
        if (!(service & BIT(DIRECTORY__SERVICE__VALID)))
            break;

        const unsigned slot = FIELD(service, DIRECTORY__SERVICE__SLOT) % SHA3SOC_MAX_SLOTS;
        const uint32_t core = (&REGISTER(device, DIRECTORY.SLOT))[slot];
        if (FIELD(core, DIRECTORY__SLOT__VERSION) != STREAM_FORMAT_VERSION)
            return SHA3SOC_BAD_VERSION;
        device->slots[slot].features = core;

        /* A newer bitstream may serve algorithms or profiles that this program cannot ask for. */
        const struct sha3soc_algorithm *algorithm =
            sha3soc_algorithm_by_id(FIELD(service, DIRECTORY__SERVICE__ALGORITHM));
        const unsigned profile = FIELD(core, DIRECTORY__SLOT__PROFILE);
        if (algorithm && profile == DIRECTORY_PROFILE_COMPACT)
            device->slot_for[algorithm - sha3soc_algorithms][SHA3SOC_COMPACT] =
                &device->slots[slot];
        if (algorithm && profile == DIRECTORY_PROFILE_FAST)
            device->slot_for[algorithm - sha3soc_algorithms][SHA3SOC_FAST] = &device->slots[slot];
    }
    return SHA3SOC_OK;
}

/* With the wrong interrupt, every long message would crawl from one time-out to the next. */
static enum sha3soc_status try_interrupt(struct sha3soc_device *device) {
    const uint64_t deadline = sha3soc_port_now() + device->timeout_ticks;
    sleep_until(device, BIT(IRQ_ENABLE__DRAINED), deadline);
    return device->answered_at < deadline ? SHA3SOC_OK : SHA3SOC_BAD_INTERRUPT;
}

static enum sha3soc_status bring_up(struct sha3soc_device *device, struct sha3soc_config config) {
    sha3soc_wipe_memory(device, sizeof *device);
    sha3soc_opened = device;
    device->address = config.address;
    device->timeout_ticks = sha3soc_port_ticks(config.timeout_us);
    device->idle_ticks = sha3soc_port_ticks(config.idle_us);

    enum sha3soc_status status = identify(device);
    if (status == SHA3SOC_OK)
        status = read_directory(device);
    if (status == SHA3SOC_OK)
        status = sha3soc_transfer_reset(device, BIT(RESET__EVERY));
    if (status == SHA3SOC_OK)
        status = try_interrupt(device);
    return status;
}

static void shut_down(struct sha3soc_device *device) {
    sha3soc_port_detach();
    sha3soc_opened = NULL;
    sha3soc_wipe_memory(device, sizeof *device);
}

enum sha3soc_status sha3soc_open(struct sha3soc_device *device, struct sha3soc_config config) {
    if (!device)
        return SHA3SOC_NULL_POINTER;

    sha3soc_port_take_turn(); /* so that no other task meets a core before its test */
    const uint32_t key = sha3soc_port_lock();
    enum sha3soc_status status = sha3soc_port_attach(config.interrupt, sha3soc_job_service, device);
    if (status == SHA3SOC_OK && (status = bring_up(device, config)) != SHA3SOC_OK)
        shut_down(device);
    sha3soc_port_unlock(key);
    if (status == SHA3SOC_OK && (status = sha3soc_self_test(device)) != SHA3SOC_OK)
        sha3soc_close(device);
    sha3soc_port_end_turn();
    return status;
}

static enum sha3soc_status stop(struct sha3soc_device *device) {
    if (device->job.context)
        sha3soc_job_abort(device->job.context, device);
    const enum sha3soc_status status = sha3soc_transfer_reset(device, BIT(RESET__EVERY));
    shut_down(device);
    return status;
}

enum sha3soc_status sha3soc_close(struct sha3soc_device *device) {
    if (!device)
        return SHA3SOC_NULL_POINTER;

    sha3soc_port_take_turn();
    const uint32_t key = sha3soc_port_lock();
    const enum sha3soc_status status = device->address ? stop(device) : SHA3SOC_NOT_OPEN;
    sha3soc_port_unlock(key);
    sha3soc_port_end_turn();
    return status;
}
