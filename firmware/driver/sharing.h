/* Who may use the SoC, and whose state is in each core. */
#ifndef SHA3SOC_DRIVER_SHARING_H
#define SHA3SOC_DRIVER_SHARING_H

#include "sha3soc.h"

/*
 * In a turn: makes the SoC's job this context's, once no other runs and no other message has a
 * right to its core. BUSY if that needs a wait and `may_wait` is false.
 */
enum sha3soc_status sha3soc_acquire(struct sha3soc_context *context, bool may_wait);

/* Wipes the last packet, which holds bits of the message, and frees the SoC. */
void sha3soc_release(struct sha3soc_device *device);

/* In a turn: takes the SoC and an emptied fast core for a list, until it is given back. */
enum sha3soc_status sha3soc_borrow(struct sha3soc_device *device, struct sha3soc_slot *slot);
void sha3soc_give_back(struct sha3soc_device *device);

/* With the SoC acquired or borrowed: wipes the FIFOs and the selected core. */
enum sha3soc_status sha3soc_wipe_selected(struct sha3soc_device *device);

/* With the SoC acquired: moves the context's state from its fast core into the context. */
enum sha3soc_status sha3soc_park(struct sha3soc_context *context);

/* With the SoC acquired: selects the context's core, and puts the context's state into it. */
enum sha3soc_status sha3soc_enter_core(struct sha3soc_context *context);

/* With the SoC acquired: wipes the FIFOs and the context's core, unless that is another's now. */
enum sha3soc_status sha3soc_leave_core(struct sha3soc_context *context);

#endif
