/* SPDX-License-Identifier: MIT */
/*
 * One message. The driver keeps nothing of it, so it is copied as memory is, also by a fork.
 *
 * A call that gives false has put its reason on OpenSSL's error queue. It has also wiped the
 * message, and later calls fail until the next begin, so a part's digest cannot pass for the
 * whole's.
 */
#ifndef MESSAGE_H
#define MESSAGE_H

#include <stdint.h>

#include "provider.h"
#include "sha3soc_algorithm.h"
#include "sha3soc_ioctl.h"

enum message_phase { ENDED, ABSORBING, SQUEEZING, LOST };

/* Set the first three fields, and zero the rest. */
struct message {
    const struct provider *provider;
    const struct sha3soc_algorithm *algorithm;
    unsigned step_algorithm; /* SHA3SOC_STEP_* */

    enum message_phase phase;
    bool has_sponge; /* `sponge` holds a part of the message */
    struct sha3soc_ioc_sponge sponge;
    uint8_t *buffer; /* input that the core has yet to see, or output that the caller has */
    size_t capacity;
    size_t filled;
};

/* Both wipe what the message held. */
void message_begin(struct message *message);
void message_end(struct message *message);

bool message_add(struct message *message, const uint8_t *bytes, size_t size);

/* Gives the next output. After the last, nothing of the message is left. */
bool message_output(struct message *message, uint8_t *bytes, size_t size, bool last);

/* Gives a copy of the struct a buffer of its own. After a failure, the copy needs no release. */
bool message_detach(struct message *copy);

void message_release(struct message *message);

#endif
