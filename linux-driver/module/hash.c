// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Messages, and how they share the cores.
 *
 * Each call here is one turn at the SoC, which finds its queue empty. Between
 * turns a message stays in its core until another needs that. A fast core's
 * state is then saved. A compact core's cannot be, so the other waits for the
 * digest, or until the holder has been idle for so long that it is evicted.
 */

#include <linux/highmem.h>
#include <linux/jiffies.h>
#include <linux/moduleparam.h>
#include <linux/sched/task_stack.h>
#include <linux/string.h>

#include "driver.h"

/* Fewer bytes are pushed through the registers sooner than they are mapped. */
#define DMA_MIN_BYTES		64
#define DMA_MIN_BYTES_COHERENT	16

/* The same for output, so digests come through the FIFO. */
#define STORE_MIN_BYTES	128

static unsigned int idle_ms = 5000;
module_param(idle_ms, uint, 0644);
MODULE_PARM_DESC(idle_ms, "Time after which an idle message may lose a compact core to another");

static void lease_expired(struct timer_list *timer)
{
	struct sha3soc_slot *slot = container_of(timer, struct sha3soc_slot, lease);

	wake_up(&slot->soc->vacancy);
}

void sha3soc_slot_init(struct sha3soc *soc, struct sha3soc_slot *slot)
{
	slot->soc = soc;
	timer_setup(&slot->lease, lease_expired, 0);
	mutex_init(&slot->turnstile);
}

static void occupy(struct sha3soc_hash *hash)
{
	struct sha3soc_slot *slot = hash->slot;

	WRITE_ONCE(slot->holder, hash);
	if (slot->profile == SHA3SOC_COMPACT)
		mod_timer(&slot->lease, jiffies + msecs_to_jiffies(READ_ONCE(idle_ms)));
}

static void vacate(struct sha3soc_slot *slot)
{
	WRITE_ONCE(slot->holder, NULL);
	if (slot->profile == SHA3SOC_COMPACT)
		wake_up(&slot->soc->vacancy);
}

static void lose_holder(struct sha3soc_slot *slot, int error)
{
	if (!slot->holder)
		return;
	WRITE_ONCE(slot->holder->state.error, error);
	vacate(slot);
}

/* Wipes the selected core. The message in it, if any, reports @error from now on. */
static void reset_core(struct sha3soc_slot *slot, int error)
{
	struct sha3soc *soc = slot->soc;
	unsigned int i;

	lose_holder(slot, error);
	if (sha3soc_hw_misrouted(soc)) {
		for (i = 0; i < ARRAY_SIZE(soc->slots); i++)
			lose_holder(&soc->slots[i], -EIO);
	}
	/* If this fails, then so does the next turn. */
	sha3soc_hw_reset(soc, SHA3SOC_RESET_SELECTED);
}

static void recover(struct sha3soc_slot *slot)
{
	sha3soc_count(slot->soc, SHA3SOC_COUNT_ERRORS, 1);
	reset_core(slot, -EIO);
}

static int send_command(struct sha3soc *soc, u64 command)
{
	__le64 packet = cpu_to_le64(command);

	return sha3soc_hw_push(soc, (u8 *)&packet, sizeof(packet), true);
}

/* Moves the holder out of the selected fast core. A failure is the holder's. */
static void save_holder(struct sha3soc_slot *slot)
{
	struct sha3soc_state *state = &slot->holder->state;
	struct sha3soc *soc = slot->soc;
	ssize_t size;

	size = send_command(soc, sha3soc_command(SHA3SOC_OP_SAVE, state->framer.algorithm)) ?:
	       sha3soc_hw_receive(soc, state->saved, sizeof(state->saved));
	if (size <= 0) {
		sha3soc_wipe(state->saved, sizeof(state->saved));
		recover(slot);
		return;
	}
	state->saved_bytes = size;
	sha3soc_count(soc, SHA3SOC_COUNT_SAVES, 1);
	vacate(slot);
}

/* A failure of what the last turn left in the queue is that message's. */
static void lock_soc(struct sha3soc *soc)
{
	mutex_lock(&soc->lock);
	if (soc->unfinished && !soc->gone && sha3soc_hw_drain(soc))
		recover(soc->selected);
	soc->unfinished = false;
}

/* Takes the SoC's lock if it returns 0. */
static int begin_turn(struct sha3soc_hash *hash)
{
	struct sha3soc *soc = hash->slot->soc;
	int err;

	lock_soc(soc);
	err = soc->gone ? -ENODEV : hash->state.error;
	if (err)
		mutex_unlock(&soc->lock);
	return err;
}

static int end_turn(struct sha3soc_hash *hash, int err)
{
	struct sha3soc_slot *slot = hash->slot;

	if (err) {
		recover(slot);
		WRITE_ONCE(hash->state.error, -EIO); /* also if it had not yet entered the core */
	} else if (slot->holder == hash) {
		occupy(hash);
	}
	mutex_unlock(&slot->soc->lock);
	return err;
}

/* Makes the core continue this message. A compact core must have been claimed. */
static int enter_core(struct sha3soc_hash *hash)
{
	struct sha3soc_state *state = &hash->state;
	struct sha3soc_slot *slot = hash->slot;
	int err;

	sha3soc_hw_select(slot);
	err = sha3soc_hw_expect_silence(slot->soc);
	if (err || slot->holder == hash)
		return err;
	if (slot->holder)
		save_holder(slot);

	occupy(hash);
	err = sha3soc_hw_push(slot->soc, state->saved, state->saved_bytes, true);
	sha3soc_wipe(state->saved, state->saved_bytes);
	state->saved_bytes = 0;
	return err;
}

static bool is_worth_mapping(const struct sha3soc *soc, size_t size)
{
	return size >= (soc->coherent ? DMA_MIN_BYTES_COHERENT : DMA_MIN_BYTES);
}

/* Not on an HP port, which would put them in DDR, where an abandoned request leaves them. */
static bool are_held_bytes_for_dma(const struct sha3soc_hash *hash,
				   const struct sha3soc_piece *piece)
{
	const struct sha3soc *soc = hash->slot->soc;

	return piece->bytes == hash->state.framer.held && soc->coherent && !soc->unfinished &&
	       is_worth_mapping(soc, piece->size) && !object_is_on_stack(hash) &&
	       virt_addr_valid(hash);
}

/* The framer's held bytes must then stay until the core has taken them. */
static int send_pieces(const struct sha3soc_hash *hash, bool last)
{
	struct sha3soc *soc = hash->slot->soc;
	const struct sha3soc_packet *packet = &soc->packet;
	size_t i;
	int err = 0;

	for (i = 0; i < packet->count && !err; i++) {
		const struct sha3soc_piece *piece = &packet->pieces[i];
		bool ends = last && i == packet->count - 1;

		if (are_held_bytes_for_dma(hash, piece))
			err = sha3soc_hw_dma(soc, virt_to_page(piece->bytes),
					     offset_in_page(piece->bytes), piece->size, ends);
		else
			err = sha3soc_hw_push(soc, piece->bytes, piece->size, ends);
	}
	return err;
}

/* Steps over at most @limit bytes within one page, and returns how many. */
static size_t advance(struct sha3soc_cursor *from, size_t limit, struct page **page,
		      size_t *offset)
{
	size_t start, size;

	while (from->offset == from->sg->length) {
		from->sg = sg_next(from->sg);
		from->offset = 0;
	}
	start = from->sg->offset + from->offset;
	*page = pfn_to_page(page_to_pfn(sg_page(from->sg)) + PFN_DOWN(start));
	*offset = offset_in_page(start);
	size = min3(limit, from->sg->length - from->offset, (size_t)PAGE_SIZE - *offset);
	from->offset += size;
	return size;
}

/* Sends the end of a packet straight from the caller's pages. */
static int send_span(struct sha3soc *soc, struct sha3soc_cursor *from, size_t left)
{
	int err = 0;

	while (left && !err) {
		struct page *page;
		size_t offset;
		size_t size = advance(from, left, &page, &offset);
		u8 *bytes;

		left -= size;
		if (is_worth_mapping(soc, size)) {
			err = sha3soc_hw_dma(soc, page, offset, size, !left);
		} else {
			bytes = kmap_local_page(page);
			err = sha3soc_hw_push(soc, bytes + offset, size, !left);
			kunmap_local(bytes);
		}
	}
	return err;
}

static void hold_rest(struct sha3soc_hash *hash, struct sha3soc_cursor *from, size_t left)
{
	while (left) {
		struct page *page;
		size_t offset;
		size_t size = advance(from, left, &page, &offset);
		u8 *bytes = kmap_local_page(page);

		sha3soc_hash_prefix(hash, bytes + offset, size);
		kunmap_local(bytes);
		left -= size;
	}
}

static bool is_stored(const struct sha3soc *soc, const struct sha3soc_output *output)
{
	return soc->can_store && output->dma_safe && output->size >= STORE_MIN_BYTES;
}

/* After enter_core(), whose saving of another message needs the FIFO. */
static int expect_output(struct sha3soc *soc, const struct sha3soc_output *output)
{
	return is_stored(soc, output) ? sha3soc_hw_store(soc, output->bytes, output->size) : 0;
}

/* A core wipes itself after its last output. */
static int receive_output(struct sha3soc_hash *hash, const struct sha3soc_output *output)
{
	struct sha3soc *soc = hash->slot->soc;

	if (is_stored(soc, output) ? sha3soc_hw_await_store(soc) :
	    sha3soc_hw_receive(soc, output->bytes, output->size) != output->size)
		return -EIO;
	if (!output->more)
		vacate(hash->slot);
	return 0;
}

/* Begins a message in memory that holds no core. Does not sleep. */
void sha3soc_hash_init(struct sha3soc_hash *hash, const struct sha3soc_service *service)
{
	hash->state.error = 0;
	hash->state.saved_bytes = 0;
	WRITE_ONCE(hash->slot, service->slot);
	sha3soc_frame_init(&hash->state.framer, service->algorithm, service->slot->profile);
}

/* Adds bytes that at most fill the current block, so need no turn. Does not sleep. */
void sha3soc_hash_prefix(struct sha3soc_hash *hash, const u8 *bytes, size_t size)
{
	struct sha3soc_framer *framer = &hash->state.framer;

	if (WARN_ON_ONCE(size > framer->algorithm->block_bytes - framer->held_bytes))
		return;
	sha3soc_frame_update(framer, bytes, size);
	sha3soc_frame_next(framer, &hash->slot->soc->packet); /* which stays as it is */
}

static bool needs_claim(const struct sha3soc_hash *hash)
{
	const struct sha3soc_slot *slot = hash->slot;

	return slot->profile == SHA3SOC_COMPACT && READ_ONCE(slot->holder) != hash &&
	       !READ_ONCE(hash->state.error) && !READ_ONCE(slot->soc->gone);
}

/* Whether no other message is in the way. Only a hint without the SoC's lock. */
bool sha3soc_hash_ready(const struct sha3soc_hash *hash)
{
	const struct sha3soc_slot *slot = hash->slot;

	return !needs_claim(hash) || !READ_ONCE(slot->holder) || !timer_pending(&slot->lease);
}

static int try_claim(struct sha3soc_hash *hash)
{
	struct sha3soc_slot *slot = hash->slot;
	int err = begin_turn(hash);

	if (err)
		return err;

	if (!sha3soc_hash_ready(hash)) {
		err = -EAGAIN;
	} else if (slot->holder != hash) {
		if (slot->holder) {
			sha3soc_count(slot->soc, SHA3SOC_COUNT_EVICTIONS, 1);
			sha3soc_hw_select(slot);
			reset_core(slot, -ETIMEDOUT);
		}
		occupy(hash);
	}
	mutex_unlock(&slot->soc->lock);
	return err;
}

/**
 * sha3soc_hash_claim() - wait until the message may use its core
 * @hash: the message
 * @patience: how long to wait
 *
 * Call this before each update and before finishing. A fast core is always
 * there for the asking. If a compact one is lost again before the next call,
 * that call fails.
 *
 * Return: 0, -EAGAIN, -ERESTARTSYS, -ENODEV, or why the message was lost.
 */
int sha3soc_hash_claim(struct sha3soc_hash *hash, enum sha3soc_patience patience)
{
	bool killable = patience == SHA3SOC_WAIT_UNTIL_KILLED;
	struct sha3soc_slot *slot = hash->slot;
	int err;

	if (!needs_claim(hash))
		return 0;
	if (patience == SHA3SOC_WAIT_NEVER)
		return try_claim(hash);

	/* Or else whoever gives the core up could take it again before others wake. */
	if (killable ? mutex_lock_killable(&slot->turnstile) :
		       mutex_lock_interruptible(&slot->turnstile))
		return -ERESTARTSYS;
	do {
		if (killable)
			err = wait_event_killable(slot->soc->vacancy, sha3soc_hash_ready(hash));
		else
			err = wait_event_interruptible(slot->soc->vacancy,
						       sha3soc_hash_ready(hash));
		err = err ?: try_claim(hash);
	} while (err == -EAGAIN);
	mutex_unlock(&slot->turnstile);
	return err;
}

static int update(struct sha3soc_hash *hash, struct sha3soc_cursor *from, size_t size, bool wait)
{
	struct sha3soc_framer *framer = &hash->state.framer;
	struct sha3soc *soc = hash->slot->soc;
	bool sent = false;
	size_t span;
	int err;

	err = begin_turn(hash);
	if (err)
		return err;

	sha3soc_count(soc, SHA3SOC_COUNT_BYTES, size);
	while (!err && sha3soc_frame_scattered(framer, size, &soc->packet, &span)) {
		soc->unfinished = !wait;
		err = enter_core(hash) ?: send_pieces(hash, !span) ?: send_span(soc, from, span);
		size -= span;
		sent = true;
	}
	if (err)
		soc->unfinished = false;
	else if (sent && wait)
		err = sha3soc_hw_drain(soc);
	if (!err)
		hold_rest(hash, from, size);
	return end_turn(hash, err);
}

/**
 * sha3soc_hash_update() - add bytes to a message
 * @hash: the message
 * @from: where they start; is moved past them
 * @size: how many; at most SHA3SOC_TURN_BYTES, in fairness to others
 *
 * Return: 0, -ENODEV, or why the message was lost.
 */
int sha3soc_hash_update(struct sha3soc_hash *hash, struct sha3soc_cursor *from, size_t size)
{
	return update(hash, from, size, true);
}

/* The same, but the bytes must stay until the message's next turn, which reports their fate. */
int sha3soc_hash_start(struct sha3soc_hash *hash, struct sha3soc_cursor *from, size_t size)
{
	return update(hash, from, size, false);
}

/* An update with bytes that lie anywhere. The registers take them, so DDR gets no copy. */
int sha3soc_hash_push(struct sha3soc_hash *hash, const u8 *bytes, size_t size)
{
	struct sha3soc_framer *framer = &hash->state.framer;
	struct sha3soc *soc = hash->slot->soc;
	int err = begin_turn(hash);

	if (err)
		return err;

	sha3soc_frame_update(framer, bytes, size);
	while (!err && sha3soc_frame_next(framer, &soc->packet))
		err = enter_core(hash) ?: send_pieces(hash, true) ?: sha3soc_hw_drain(soc);
	return end_turn(hash, err);
}

/* A wipe costs time by the line, and a short message has filled only a part of the block. */
static size_t used_bytes(const struct sha3soc_framer *framer)
{
	return offsetof(struct sha3soc_framer, held) +
	       min_t(u64, framer->sent_bytes + framer->held_bytes, framer->algorithm->block_bytes);
}

/**
 * sha3soc_hash_finish() - end a message, and get its first output
 * @hash: the message
 * @bytes: its last bytes, which go through the registers
 * @size: how many; may be 0
 * @tail: the bits after them
 * @output: a size that the algorithm can give; may overlap @bytes unless dma_safe
 *
 * Return: 0, -EINVAL, -ENODEV, or why the message was lost.
 */
int sha3soc_hash_finish(struct sha3soc_hash *hash, const u8 *bytes, size_t size,
			struct sha3soc_tail tail, const struct sha3soc_output *output)
{
	struct sha3soc_framer *framer = &hash->state.framer;
	const struct sha3soc_algorithm *algorithm = framer->algorithm;
	struct sha3soc *soc = hash->slot->soc;
	int err;

	err = begin_turn(hash);
	if (err)
		return err;
	if (sha3soc_frame_finish(framer, bytes, size, tail, output->size, output->more)) {
		mutex_unlock(&soc->lock);
		return -EINVAL;
	}

	err = enter_core(hash) ?: expect_output(soc, output);
	while (!err && sha3soc_frame_next(framer, &soc->packet))
		err = send_pieces(hash, true);
	if (!err)
		err = receive_output(hash, output);
	if (!err)
		sha3soc_count(soc, SHA3SOC_COUNT_MESSAGES, 1);

	/* The tail is all of a message that a packet itself holds. */
	if (tail.count)
		sha3soc_wipe(&soc->packet, sizeof(soc->packet));
	sha3soc_wipe(framer, used_bytes(framer));
	framer->algorithm = algorithm;
	return end_turn(hash, err);
}

/* Gets further output, after a call that asked for more. */
int sha3soc_hash_squeeze(struct sha3soc_hash *hash, const struct sha3soc_output *output)
{
	u64 command = sha3soc_command(SHA3SOC_OP_SQUEEZE, hash->state.framer.algorithm) |
		      sha3soc_command_length(output->size) |
		      (output->more ? SHA3SOC_COMMAND_KEEP : 0);
	struct sha3soc *soc = hash->slot->soc;
	int err = begin_turn(hash);

	if (err)
		return err;

	err = enter_core(hash) ?: expect_output(soc, output) ?: send_command(soc, command) ?:
	      receive_output(hash, output);
	return end_turn(hash, err);
}

/**
 * sha3soc_hash_list() - hash whole messages in one turn
 * @service: their algorithm, on a core that can have such a list
 * @list: the messages; its buffer has their replies afterwards
 *
 * Return: 0, -ENODEV or -EIO. In each case the SoC keeps nothing of them.
 */
int sha3soc_hash_list(const struct sha3soc_service *service, const struct sha3soc_list *list)
{
	struct sha3soc_slot *slot = service->slot;
	struct sha3soc *soc = slot->soc;
	u32 command = sha3soc_command(SHA3SOC_OP_FINISH, service->algorithm) |
		      SHA3SOC_COMMAND_FIRST | (slot->overlaps ? SHA3SOC_COMMAND_MORE : 0);
	int err = -ENODEV;

	lock_soc(soc);
	if (!soc->gone) {
		sha3soc_hw_select(slot);
		err = slot->holder ? sha3soc_hw_expect_silence(soc) : 0;
		if (!err && slot->holder)
			save_holder(slot);
		err = err ?: sha3soc_hw_run_list(soc, command, list);
		if (err)
			recover(slot);
	}
	mutex_unlock(&soc->lock);
	return err;
}

/* Takes a message out of its fast core. The driver then keeps no pointer to it. */
int sha3soc_hash_park(struct sha3soc_hash *hash)
{
	struct sha3soc_slot *slot = hash->slot;
	struct sha3soc *soc = slot->soc;

	lock_soc(soc);
	if (slot->holder == hash && soc->gone) {
		lose_holder(slot, -ENODEV);
	} else if (slot->holder == hash) {
		sha3soc_hw_select(slot);
		save_holder(slot);
	}
	mutex_unlock(&soc->lock);
	return hash->state.error;
}

/* Leaves nothing of a message, in the core or in memory. Going on with it fails. */
void sha3soc_hash_wipe(struct sha3soc_hash *hash)
{
	struct sha3soc_state *state = &hash->state;
	struct sha3soc_slot *slot = hash->slot;
	struct sha3soc *soc = slot->soc;

	lock_soc(soc);
	if (slot->holder == hash) {
		vacate(slot);
		if (!soc->gone) {
			sha3soc_hw_select(slot);
			reset_core(slot, 0);
		}
	}
	mutex_unlock(&soc->lock);

	/* Finishing and restoring have wiped theirs, and a wipe costs time by the line. */
	if (state->framer.phase != SHA3SOC_FRAME_ENDED)
		sha3soc_wipe(&state->framer, sizeof(state->framer));
	sha3soc_wipe(state->saved, state->saved_bytes);
	state->saved_bytes = 0;
	state->error = SHA3SOC_WIPED;
}
