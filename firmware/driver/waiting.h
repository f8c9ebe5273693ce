/* What a job and a list have in common while the SoC works on them. */
#ifndef SHA3SOC_DRIVER_WAITING_H
#define SHA3SOC_DRIVER_WAITING_H

#include "registers.h"
#include "sha3soc_port.h"

/* Over 10 us: enough for a compact core's last block, and far more than an interrupt costs. */
#define POLLS_BEFORE_SLEEP 80u

/* Under the lock. The service clears IRQ_ENABLE, whether the SoC or the alarm has called it. */
static inline void sleep_until(struct sha3soc_device *device, uint32_t interrupts,
                               uint64_t deadline) {
    sha3soc_port_set_alarm(deadline);
    REGISTER(device, IRQ_ENABLE) = interrupts;
    while (REGISTER(device, IRQ_ENABLE))
        sha3soc_port_sleep();
    sha3soc_port_cancel_alarm();
}

/* For a STATUS that has ERROR set. */
static inline enum sha3soc_status cause_of_error(uint32_t status) {
    return status & BIT(STATUS__BUS) ? SHA3SOC_BUS_ERROR : SHA3SOC_BAD_REPLY;
}

#endif
