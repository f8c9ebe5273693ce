#include "transfer.h"

#include "min.h"
#include "registers.h"
#include "sha3soc_port.h"
#include "stores.h"
#include "waiting.h"

/*
 * PUSH costs an access a word, and the DMA about five in all, with its cleaning. The driver's own
 * bytes cost more by DMA: the next packet waits for them, and their wipe must reach DDR.
 */
#define DMA_FROM_BYTES 24u
#define OWN_BYTES_BY_DMA_FROM 40u

/* An entry leaving the queue is the only sign of life, so entries are kept short. */
#define MAX_DMA_BYTES (64u * 1024)

/* Leading the DMA: for which messages, in what steps, and until it is how many steps behind. */
#define LEAD_FROM_BYTES (48u * 1024)
#define MIN_LEAD_STEP_BYTES (2u * 1024)
#define MAX_LEAD_STEP_BYTES (16u * 1024)
#define AMPLE_LEAD_STEPS 8u

#define WORD_BYTES 4u
#define BEAT_BYTES 8u /* the SoC holds bytes back until they fill one */

static void prepare(struct sha3soc_device *device, struct sha3soc_framer *framer, void *reply,
                    size_t reply_size) {
    struct sha3soc_transfer *transfer = &device->transfer;
    transfer->framer = framer;
    transfer->packet.count = 0;
    transfer->piece = 0;
    transfer->pinned = false;
    transfer->room = device->queue_entries; /* every transfer leaves the queue empty */
    transfer->reply = reply;
    transfer->reply_room = reply_size;
}

static void set_only_piece(struct sha3soc_packet *packet, const void *bytes, size_t size) {
    packet->pieces[0] = (struct sha3soc_piece){bytes, size, .borrowed = false};
    packet->count = 1;
}

void sha3soc_transfer_message(struct sha3soc_device *device, struct sha3soc_framer *framer,
                              void *reply, size_t reply_size) {
    prepare(device, framer, reply, reply_size);
    device->transfer.clean_end = NULL;
    device->transfer.lead = sha3soc_port_clean_outer ? SHA3SOC_MAY_LEAD : SHA3SOC_LED;
    /* A compact core takes longer over its first block than the CPU does to clean the next ones. */
    device->transfer.clean_limit =
        framer->profile == SHA3SOC_COMPACT ? framer->algorithm->block_bytes + BEAT_BYTES : SIZE_MAX;
}

void sha3soc_transfer_command(struct sha3soc_device *device, uint64_t command, void *reply,
                              size_t reply_size) {
    struct sha3soc_packet *packet = &device->transfer.packet;
    prepare(device, NULL, reply, reply_size);
    __builtin_memcpy(packet->header, &command, sizeof command); /* the ARM is little-endian too */
    set_only_piece(packet, packet->header, sizeof command);
}

void sha3soc_transfer_packet(struct sha3soc_device *device, const void *packet, size_t size) {
    prepare(device, NULL, NULL, 0);
    set_only_piece(&device->transfer.packet, packet, size);
}

void sha3soc_transfer_offer_to_dma(struct sha3soc_device *device) {
    struct sha3soc_transfer *transfer = &device->transfer;
    if (sha3soc_stores_begin(device, transfer->reply, transfer->reply_room))
        transfer->reply_room = 0;
}

/* Queues as much of a short piece as there is room for, and returns how much that was. */
static size_t queue_by_push(struct sha3soc_device *device, const struct sha3soc_piece *piece,
                            bool ends_packet) {
    const size_t size = min(piece->size, WORD_BYTES * device->transfer.room);
    const uint8_t *bytes = piece->bytes;
    size_t left = size;
    uint32_t word = 0;

    device->transfer.room -= (size + WORD_BYTES - 1) / WORD_BYTES;
    for (; left > WORD_BYTES; left -= WORD_BYTES, bytes += WORD_BYTES) {
        __builtin_memcpy(&word, bytes, WORD_BYTES);
        REGISTER(device, PUSH[WORD_BYTES]) = word;
    }
    for (size_t i = left; i--;)
        word = word << 8 | bytes[i];
    if (ends_packet && size == piece->size)
        (&REGISTER(device, PUSH_LAST))[left] = word;
    else
        (&REGISTER(device, PUSH))[left] = word;
    return size;
}

/*
 * Cleans the start of the caller's data, and returns how much that was. A caller that waits anyway
 * leads the DMA through a long message, step by step. Cleaning all the rest at once costs less CPU
 * time but holds up the core, so that is left until the core has plenty to do meanwhile.
 */
static size_t clean_data(struct sha3soc_device *device, const uint8_t *data, size_t size) {
    struct sha3soc_transfer *transfer = &device->transfer;
    if (device->job.on_interrupt)
        transfer->lead = SHA3SOC_LED;
    if (transfer->lead == SHA3SOC_MAY_LEAD && size >= LEAD_FROM_BYTES) {
        sha3soc_port_clean_inner();
        transfer->lead = SHA3SOC_LEADING;
    }
    if (transfer->lead != SHA3SOC_LEADING)
        return sha3soc_port_clean(data, size);

    /* The steps shrink towards the end, since nothing overlaps the hashing of the last. */
    size = min(size, min(MIN_LEAD_STEP_BYTES + size / 4, MAX_LEAD_STEP_BYTES));
    if (!sha3soc_port_clean_outer(data, size) ||
        FIELD(REGISTER(device, STATUS), STATUS__FREE) + AMPLE_LEAD_STEPS <= device->queue_entries)
        transfer->lead = SHA3SOC_LED;
    return size;
}

/* Returns how much of a piece the DMA can see, after cleaning its start if need be. */
static size_t clean(struct sha3soc_device *device, const struct sha3soc_piece *piece) {
    struct sha3soc_transfer *transfer = &device->transfer;
    if (sha3soc_lies_in(piece->bytes, piece->size, device->reach.readable)) {
        sha3soc_port_barrier();
        return piece->size;
    }
    if (!piece->borrowed)
        return sha3soc_port_clean(piece->bytes, piece->size);
    if ((uintptr_t)piece->bytes >= (uintptr_t)transfer->clean_end) {
        /* The data of later packets follows on, so one clean of the whole cache serves them all. */
        const size_t ahead = piece->size + (transfer->framer ? transfer->framer->size : 0);
        const size_t size = min(ahead, transfer->clean_limit);
        transfer->clean_end = piece->bytes + clean_data(device, piece->bytes, size);
        transfer->clean_limit = SIZE_MAX;
    }
    return min(piece->size, (size_t)(transfer->clean_end - piece->bytes));
}

/* Queues the start of a long piece as one entry, and returns how much that was. */
static size_t queue_by_dma(struct sha3soc_device *device, const struct sha3soc_piece *piece,
                           bool ends_packet) {
    struct sha3soc_transfer *transfer = &device->transfer;
    const size_t size = min(clean(device, piece), MAX_DMA_BYTES);
    const bool last = ends_packet && size == piece->size;

    REGISTER(device, DMA_ADDRESS) = (uintptr_t)piece->bytes;
    REGISTER(device, DMA_LENGTH) = size | (last ? BIT(DMA_LENGTH__LAST) : 0);
    transfer->room--;
    transfer->pinned |= !piece->borrowed;
    return size;
}

/* Whether a piece is ready to be queued, after fetching the next packet if need be. */
static bool next_piece(struct sha3soc_transfer *transfer) {
    struct sha3soc_framer *framer = transfer->framer;
    if (transfer->piece < transfer->packet.count)
        return true;
    if (!framer || transfer->pinned)
        return false;

    const bool fetched = sha3soc_frame_next(framer, &transfer->packet);
    if (fetched)
        transfer->piece = 0;
    if (!fetched || framer->phase == SHA3SOC_FRAME_ENDED)
        transfer->framer = NULL;
    return fetched;
}

static bool all_queued(const struct sha3soc_transfer *transfer) {
    return !transfer->framer && transfer->piece == transfer->packet.count;
}

/* Fills the input queue. False if nothing could be queued. */
static bool send(struct sha3soc_device *device) {
    struct sha3soc_transfer *transfer = &device->transfer;
    const unsigned room_before = transfer->room;

    while (transfer->room && next_piece(transfer)) {
        struct sha3soc_piece *piece = &transfer->packet.pieces[transfer->piece];
        const bool ends_packet = transfer->piece + 1 == transfer->packet.count;
        const size_t dma_from = piece->borrowed ? DMA_FROM_BYTES : OWN_BYTES_BY_DMA_FROM;
        const size_t queued = piece->size < dma_from ? queue_by_push(device, piece, ends_packet)
                                                     : queue_by_dma(device, piece, ends_packet);
        piece->bytes += queued;
        piece->size -= queued;
        if (!piece->size)
            transfer->piece++;
    }
    return transfer->room != room_before;
}

/* Takes `words` from the output FIFO. False if that is more than the reply may hold. */
static bool receive(struct sha3soc_device *device, size_t words) {
    struct sha3soc_transfer *transfer = &device->transfer;
    if (WORD_BYTES * words >= transfer->reply_room + WORD_BYTES)
        return false;

    size_t left = min(WORD_BYTES * words, transfer->reply_room);
    uint8_t *bytes = transfer->reply;
    transfer->reply += left;
    transfer->reply_room -= left;
    for (; left >= WORD_BYTES; left -= WORD_BYTES, bytes += WORD_BYTES) {
        const uint32_t word = REGISTER(device, POP);
        __builtin_memcpy(bytes, &word, WORD_BYTES);
    }
    for (uint32_t word = left ? REGISTER(device, POP) : 0; left; left--, word >>= 8)
        *bytes++ = (uint8_t)word;
    return true;
}

static enum sha3soc_step done(struct sha3soc_transfer *transfer, enum sha3soc_status result) {
    transfer->result = result;
    return SHA3SOC_DONE;
}

enum sha3soc_step sha3soc_transfer_step(struct sha3soc_device *device) {
    struct sha3soc_transfer *transfer = &device->transfer;
    bool moved = !all_queued(transfer) && send(device);
    const uint32_t status = REGISTER(device, STATUS);

    if (status & BIT(STATUS__ERROR))
        return done(transfer, cause_of_error(status));
    if (status & (BIT(STATUS__REPLY) | BIT(STATUS__HALF_FULL))) {
        if (!all_queued(transfer) || !receive(device, FIELD(status, STATUS__WORDS)))
            return done(transfer, SHA3SOC_BAD_REPLY);
        if (status & BIT(STATUS__REPLY))
            return done(transfer, SHA3SOC_OK);
        moved = true;
    }
    if (sha3soc_stores_begun(device) && status & BIT(STATUS__STORED)) {
        if (!all_queued(transfer))
            return done(transfer, SHA3SOC_BAD_REPLY);
        if (!sha3soc_stores_next(device))
            return done(transfer, SHA3SOC_OK);
        moved = true;
    }
    if (status & BIT(STATUS__DRAINED)) {
        if (!transfer->reply && all_queued(transfer))
            return done(transfer, SHA3SOC_OK);
        transfer->pinned = false;
    }
    moved |= status != transfer->last_status;
    transfer->last_status = status;
    transfer->room = FIELD(status, STATUS__FREE);
    return moved ? SHA3SOC_MOVED : SHA3SOC_STALLED;
}

uint32_t sha3soc_transfer_interrupts(const struct sha3soc_device *device) {
    const struct sha3soc_transfer *transfer = &device->transfer;
    const uint32_t output = BIT(IRQ_ENABLE__REPLY) | BIT(IRQ_ENABLE__HALF_FULL) |
                            BIT(IRQ_ENABLE__ERROR) |
                            (sha3soc_stores_begun(device) ? BIT(IRQ_ENABLE__STORED) : 0);

    if (all_queued(transfer))
        return transfer->reply ? output : output | BIT(IRQ_ENABLE__DRAINED);
    if (transfer->pinned && transfer->piece == transfer->packet.count)
        return output | BIT(IRQ_ENABLE__DRAINED);
    return output | BIT(IRQ_ENABLE__HALF_FREE);
}

enum sha3soc_status sha3soc_transfer_poll(struct sha3soc_device *device) {
    const uint64_t deadline = sha3soc_port_now() + device->timeout_ticks;
    for (;;) {
        /* The time first: being held up between the two must not look like a dead core. */
        const bool late = sha3soc_port_now() >= deadline;
        if (sha3soc_transfer_step(device) == SHA3SOC_DONE)
            return device->transfer.result;
        if (late)
            return SHA3SOC_TIMEOUT;
    }
}

enum sha3soc_status sha3soc_transfer_reset(struct sha3soc_device *device, uint32_t which) {
    const uint64_t deadline = sha3soc_port_now() + device->timeout_ticks;
    REGISTER(device, RESET) = which;
    while (sha3soc_port_now() < deadline && !(REGISTER(device, STATUS) & BIT(STATUS__DRAINED))) {
    }
    return REGISTER(device, STATUS) & BIT(STATUS__DRAINED) ? SHA3SOC_OK : SHA3SOC_TIMEOUT;
}
