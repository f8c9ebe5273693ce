// SPDX-License-Identifier: MIT
#include "message.h"

#include <errno.h>
#include <openssl/crypto.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "device.h"

/* A message of up to this size takes one system call. */
#define BUFFER_BYTES 2048

/* malloc is far quicker with so few, and most messages are short. */
#define FIRST_BUFFER_BYTES 256

/* The most for one step, during which the other threads wait. */
#define STEP_BYTES (1u << 20)

/* A compact core cannot give up its state, so it gets each message whole, at its end. */
#define MAX_COMPACT_BYTES (64u << 20)

static size_t least(size_t one, size_t other) {
    return one < other ? one : other;
}

static void empty_buffer(struct message *message) {
    if (message->filled)
        sha3soc_wipe_memory(message->buffer, message->filled);
    message->filled = 0;
}

static void wipe(struct message *message, enum message_phase next) {
    empty_buffer(message);
    if (message->has_sponge)
        sha3soc_wipe_memory(&message->sponge, sizeof message->sponge);
    message->has_sponge = false;
    message->phase = next;
}

/* Wipes the message, keeps the reason for its output, and gives false. */
__attribute__((format(printf, 3, 4))) static bool lose(struct message *message, enum reason reason,
                                                       const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message->failure_text, sizeof message->failure_text, format, arguments);
    va_end(arguments);
    message->failure = reason;
    wipe(message, LOST);
    return false;
}

static bool reserve(struct message *message, size_t size) {
    size_t capacity = size <= FIRST_BUFFER_BYTES ? FIRST_BUFFER_BYTES : BUFFER_BYTES;
    if (size <= message->capacity)
        return true;
    while (capacity < size)
        capacity *= 2;

    uint8_t *buffer = OPENSSL_malloc(capacity); /* realloc would leave a copy behind */
    if (!buffer)
        return lose(message, NO_MEMORY, "for %zu bytes", capacity);
    if (message->filled)
        memcpy(buffer, message->buffer, message->filled);
    OPENSSL_clear_free(message->buffer, message->filled);
    message->buffer = buffer;
    message->capacity = capacity;
    return true;
}

static bool append(struct message *message, const uint8_t *bytes, size_t size) {
    if (!size)
        return true;
    if (!reserve(message, message->filled + size))
        return false;
    memcpy(message->buffer + message->filled, bytes, size);
    message->filled += size;
    return true;
}

static bool succeeded(struct message *message, enum device_outcome outcome) {
    const char *name = message->algorithm->name;

    if (outcome == DEVICE_DONE)
        return true;
    if (outcome == DEVICE_ABSENT)
        return lose(message, NO_DEVICE, "%s", strerror(errno));
    if (errno == ENOTTY)
        return lose(message, WRONG_DEVICE, "it has no SHA3SOC_IOC_STEP");
    if (errno == ENOENT)
        return lose(message, NO_CORE, "%s", name);
    return lose(message, DEVICE_FAILED, "%s: %s", name, strerror(errno));
}

static enum device_outcome absorb(struct message *message, const uint8_t *bytes, size_t size) {
    struct sha3soc_ioc_step step = {.sponge = (uintptr_t)&message->sponge,
                                    .algorithm = message->step_algorithm};

    for (size_t done = 0; done < size; done += step.size) {
        step.data = (uintptr_t)(bytes + done);
        step.size = least(size - done, STEP_BYTES);
        const enum device_outcome outcome = device_step(&step);
        if (outcome != DEVICE_DONE)
            return outcome;
        message->has_sponge = true;
    }
    return DEVICE_DONE;
}

static bool keep_for_compact_core(struct message *message, const uint8_t *bytes, size_t size) {
    if (size > MAX_COMPACT_BYTES - message->filled)
        return lose(message, TOO_LONG_FOR_COMPACT, "the limit is %u MiB", MAX_COMPACT_BYTES >> 20);
    return append(message, bytes, size);
}

static bool add(struct message *message, const uint8_t *bytes, size_t size) {
    const size_t room = message->capacity > BUFFER_BYTES ? message->capacity : BUFFER_BYTES;
    if (size <= room - message->filled)
        return append(message, bytes, size);

    enum device_outcome outcome = absorb(message, message->buffer, message->filled);
    if (outcome == DEVICE_DONE) {
        empty_buffer(message);
        if (size <= BUFFER_BYTES)
            return append(message, bytes, size);
        outcome = absorb(message, bytes, size);
    }
    if (outcome == DEVICE_REFUSED && errno == EOPNOTSUPP && !message->has_sponge)
        return keep_for_compact_core(message, bytes, size);
    return succeeded(message, outcome);
}

/* One step, which takes along any input in the buffer and leaves that empty. */
static bool squeeze(struct message *message, uint8_t *bytes, size_t size, bool more) {
    message->has_sponge |= more;
    const struct sha3soc_ioc_step step = {
        .sponge = message->has_sponge ? (uintptr_t)&message->sponge : 0,
        .data = (uintptr_t)message->buffer,
        .output = (uintptr_t)bytes,
        .size = message->filled,
        .output_size = size,
        .algorithm = message->step_algorithm,
        .flags = more ? SHA3SOC_STEP_MORE : 0,
    };
    if (!succeeded(message, device_step(&step)))
        return false;
    empty_buffer(message);
    message->phase = SQUEEZING;
    return true;
}

/* The core goes on only after whole blocks, so the rest of this one waits in the buffer. */
static bool squeeze_part_of_block(struct message *message, uint8_t *bytes, size_t size) {
    const size_t block_bytes = message->algorithm->block_bytes;
    uint8_t block[SHA3SOC_MAX_BLOCK_BYTES];
    const bool done = squeeze(message, block, block_bytes, true) &&
                      append(message, block + size, block_bytes - size);
    if (done)
        memcpy(bytes, block, size);
    sha3soc_wipe_memory(block, sizeof block);
    return done;
}

static size_t take_waiting_output(struct message *message, uint8_t *bytes, size_t wanted) {
    const size_t size = message->phase == SQUEEZING ? least(wanted, message->filled) : 0;
    if (size) {
        memcpy(bytes, message->buffer, size);
        message->filled -= size;
        memmove(message->buffer, message->buffer + size, message->filled);
        sha3soc_wipe_memory(message->buffer + message->filled, size);
    }
    return size;
}

static bool output(struct message *message, uint8_t *bytes, size_t size, bool last) {
    const size_t block_bytes = message->algorithm->block_bytes;

    for (size_t done = take_waiting_output(message, bytes, size), part; done < size; done += part) {
        part = least(size - done, STEP_BYTES);
        if (last && done + part == size)
            return squeeze(message, bytes + done, part, false);
        if (part < block_bytes)
            return squeeze_part_of_block(message, bytes + done, part);
        part -= part % block_bytes;
        if (!squeeze(message, bytes + done, part, true))
            return false;
    }
    return true;
}

void message_begin(struct message *message) {
    wipe(message, ABSORBING);
}

void message_end(struct message *message) {
    wipe(message, ENDED);
}

bool message_add(struct message *message, const uint8_t *bytes, size_t size) {
    if (message->phase == ABSORBING)
        add(message, bytes, size);
    if (message->phase == ABSORBING || message->phase == LOST)
        return true;
    message_end(message);
    return FAIL(message->provider, OUT_OF_ORDER, "%s", message->algorithm->name);
}

bool message_output(struct message *message, uint8_t *bytes, size_t size, bool last) {
    const bool is_open = message->phase == ABSORBING || message->phase == SQUEEZING;

    if (is_open && output(message, bytes, size, last)) {
        if (last)
            message_end(message);
        return true;
    }
    if (size)
        memset(bytes, 0, size);
    if (message->phase == LOST)
        return FAIL(message->provider, message->failure, "%s", message->failure_text);
    return FAIL(message->provider, OUT_OF_ORDER, "%s", message->algorithm->name);
}

bool message_detach(struct message *copy) {
    const uint8_t *theirs = copy->buffer;
    const size_t size = copy->filled;

    copy->buffer = NULL;
    copy->capacity = copy->filled = 0;
    return append(copy, theirs, size);
}

void message_release(struct message *message) {
    message_end(message);
    OPENSSL_free(message->buffer);
}
