// SPDX-License-Identifier: MIT
/* Hashes the host's batches through /dev/sha3, for `sum` and `kat` with `--on linux`. */
#include <stddef.h>
#include <string.h>
#include <sys/ioctl.h>

#include "batch.h"
#include "device.h"
#include "mailbox.h"
#include "sha3soc_algorithm.h"

struct mailbox {
    struct batch batch;
    uint8_t digests[BATCH_DIGEST_BYTES];
};

_Static_assert(sizeof(struct mailbox) <= MAILBOX_BYTES, "the mailbox holds a batch");

static struct batch batch; /* a copy in ordinary pages, as any program's data would be */
static struct mailbox *mailbox;
static int device;

static void check(bool succeeded) {
    if (!succeeded)
        err(EXIT_FAILURE, DEVICE_PATH);
}

/* In the copy and in the mailbox, whose mapping may refuse the unaligned stores of memset. */
static void wipe_key(const struct call *call) {
    const size_t start = (size_t)(call->strings - batch.records);
    volatile uint8_t *original = mailbox->batch.records + start;

    sha3soc_wipe_memory(batch.records + start, call->key_size);
    for (size_t i = 0; i < call->key_size; i++)
        original[i] = 0;
}

static void select_function(const struct call *call, unsigned core) {
    const struct sha3soc_parameters p = batch_parameters(call);
    const struct sha3soc_ioc_function parameters = {
        .key = (uintptr_t)p.key,
        .custom = (uintptr_t)p.custom,
        .function_name = (uintptr_t)p.function_name,
        .key_size = p.key_size,
        .custom_size = p.custom_size,
        .function_name_size = p.function_name_size,
        .block_size = p.block_size,
        .core = core,
        .domain = p.domain,
        .key_tail = {p.key_tail.bits, p.key_tail.count},
        .spare_bits = p.spare_bits,
    };

    check(device_select_function(device, sha3soc_function_by_id(call->function)->name, parameters));
    wipe_key(call);
}

static void serve(const struct record *record, uint8_t *digest) {
    const struct sha3soc_ioc_tail tail = {record->tail.bits, record->tail.count};
    const unsigned core = batch.engine == SHA3SOC_FAST ? SHA3SOC_CORE_FAST : SHA3SOC_CORE_COMPACT;

    if (record->kind == RECORD_FUNCTION) {
        select_function((const struct call *)record->data, core);
    } else if (record->kind == RECORD_ELEMENT) {
        check(ioctl(device, SHA3SOC_IOC_ELEMENT, record->data) == 0);
    } else {
        if (record->first)
            check(device_select(device, sha3soc_algorithm_by_id(batch.algorithm)->name, core));
        check(device_write(device, record->data, record->size));
    }
    if (record->digest_bytes) {
        check(ioctl(device, SHA3SOC_IOC_SET_OUTPUT, &(__u64){record->digest_bytes}) == 0);
        check(ioctl(device, SHA3SOC_IOC_SET_TAIL, &tail) == 0);
        check(device_read(device, digest, record->digest_bytes));
    }
}

int main(void) {
    mailbox = mailbox_map();
    device = device_open();
    for (;;) {
        printf("ready %x %x\n", MAILBOX_ADDRESS,
               MAILBOX_ADDRESS + offsetof(struct mailbox, digests));
        mailbox_await();
        memcpy(&batch, &mailbox->batch, sizeof batch);
        batch_serve(&batch, mailbox->digests, serve);
    }
}
