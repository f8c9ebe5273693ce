/* SPDX-License-Identifier: MIT */
/*
 * One message. The driver keeps nothing of it, so it is copied as memory is, also by a fork.
 *
 * A failure of the device, or a limit, wipes the message. Its reason is kept, and every output
 * until the next begin fails with it, so a part's digest cannot pass for the whole's.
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

    enum reason failure; /* why the message is LOST */
    char failure_text[64];
};

/* Both wipe what the message held. */
void message_begin(struct message *message);
void message_end(struct message *message);

/*
 * It fails only out of order. Python 3.11 crashes if a long update fails, and `hashlib.new` answers
 * an update's error with its own software.
 */
bool message_add(struct message *message, const uint8_t *bytes, size_t size);

/* Gives the next output. After the last, nothing of the message is left. */
bool message_output(struct message *message, uint8_t *bytes, size_t size, bool last);

/* Gives a copy of the struct its own buffer. Without memory for that, it needs no release. */
bool message_detach(struct message *copy);

void message_release(struct message *message);

#endif
