/*
 * Has the SoC work through a list of whole messages by itself. No byte of a message or of a digest
 * passes through the CPU, so there is nothing to wipe, and on the ACP no cache to maintain.
 */
#ifndef SHA3SOC_DRIVER_LISTING_H
#define SHA3SOC_DRIVER_LISTING_H

#include "sha3soc.h"

/* Finds out whether the bitstream, its memory port and the system allow lists. */
void sha3soc_list_open(struct sha3soc_device *device);

/* Whether the DMA can read the one buffer and write the other. */
static inline bool sha3soc_list_reaches(const struct sha3soc_reach *reach,
                                        const struct sha3soc_message *message) {
    return (!message->size || sha3soc_lies_in(message->data, message->size, reach->readable)) &&
           sha3soc_lies_in(message->digest, message->digest_size, reach->writable);
}

/* The low half of the command that hashes a whole message. */
static inline uint32_t sha3soc_list_command(const struct sha3soc_algorithm *algorithm) {
    return (uint32_t)sha3soc_command(SHA3SOC_OP_FINISH, algorithm) | SHA3SOC_COMMAND_FIRST;
}

/* `list` has `count` valid messages or chains, at least one. A failure leaves the SoC wiped. */
enum sha3soc_status sha3soc_list_run(struct sha3soc_device *device, struct sha3soc_slot *slot,
                                     uint32_t command, const void *list, size_t count);

#endif
