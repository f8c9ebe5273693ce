#include "listing.h"

#include "min.h"
#include "registers.h"
#include "sha3soc_port.h"
#include "sharing.h"
#include "transfer.h"
#include "waiting.h"

#define ENDS_A_LIST (BIT(STATUS__STORED) | BIT(STATUS__ERROR))

void sha3soc_list_open(struct sha3soc_device *device) {
    if (device->reach.writable.size)
        device->list.most = FIELD(REGISTER(device, LISTS), LISTS__MOST);
}

/* Returns the last STATUS, once the list has ended or has stood still for the time-out. */
static __attribute__((noinline)) uint32_t sleep_to_end(struct sha3soc_device *device) {
    for (;;) {
        const uint32_t beats = REGISTER(device, BEATS);
        const uint64_t deadline = sha3soc_port_now() + device->timeout_ticks;
        const uint32_t key = sha3soc_port_lock();
        sleep_until(device, BIT(IRQ_ENABLE__STORED) | BIT(IRQ_ENABLE__ERROR), deadline);
        sha3soc_port_unlock(key);
        const bool late = sha3soc_port_now() >= deadline;
        const uint32_t status = REGISTER(device, STATUS);
        if (status & ENDS_A_LIST || (late && REGISTER(device, BEATS) == beats))
            return status;
    }
}

static uint32_t await_end(struct sha3soc_device *device) {
    for (unsigned polls = 0; polls < POLLS_BEFORE_SLEEP; polls++) {
        const uint32_t status = REGISTER(device, STATUS);
        if (status & ENDS_A_LIST)
            return status;
    }
    return sleep_to_end(device);
}

/* An access costs as much as the rest of a short call, so a register that is right is left alone.
 */
static void start(struct sha3soc_device *device, uint32_t command, uintptr_t list, size_t count) {
    if (device->list.command != command)
        REGISTER(device, LIST_COMMAND) = device->list.command = command;
    if (device->list.count != count)
        REGISTER(device, LIST_COUNT) = device->list.count = count;
    REGISTER(device, LIST_ADDRESS) = list;
}

static enum sha3soc_status run_parts(struct sha3soc_device *device, uint32_t command,
                                     uintptr_t list, size_t count) {
    for (size_t part; count; count -= part, list += part * sizeof(struct sha3soc_message)) {
        part = min(count, device->list.most);
        start(device, command, list, part);
        const uint32_t status = await_end(device);
        if (!(status & BIT(STATUS__STORED)))
            return status & BIT(STATUS__ERROR) ? cause_of_error(status) : SHA3SOC_TIMEOUT;
    }
    return SHA3SOC_OK;
}

enum sha3soc_status sha3soc_list_run(struct sha3soc_device *device, struct sha3soc_slot *slot,
                                     uint32_t command, const void *list, size_t count) {
    if (device->in_callback)
        return SHA3SOC_BUSY;
    sha3soc_port_take_turn();
    enum sha3soc_status status = sha3soc_borrow(device, slot);
    if (status == SHA3SOC_OK) {
        if (slot->features & BIT(DIRECTORY__SLOT__OVERLAPS))
            command |= SHA3SOC_COMMAND_MORE;
        sha3soc_port_barrier();
        status = run_parts(device, command, (uintptr_t)list, count);
        if (status != SHA3SOC_OK)
            sha3soc_wipe_selected(device);
        sha3soc_port_barrier();
        sha3soc_give_back(device);
    }
    sha3soc_port_end_turn();
    return status;
}
