// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * SHA3SOC_IOC_HASH_MANY: many whole messages in one call.
 *
 * The caller's array is read once, and only that copy is checked and used.
 * Short messages are copied into our buffer, where the SoC works through a list
 * of them and writes each digest over its message. So no address in a list
 * comes from the caller. The other messages go to the core one by one.
 */

#include <linux/fs.h>
#include <linux/mm.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>
#include <linux/uaccess.h>
#include <linux/uio.h>

#include "driver.h"
#include "uapi/sha3soc_ioctl.h"

/* A longer message can cost more to copy and to wipe than a list saves, if the clock is fast. */
#define LISTED_BYTES	1792

/*
 * A list ends once it has reached one of these. The bytes weigh the cost of a
 * turn against that of wiping them, and the links are about one turn's worth.
 */
#define LIST_ENTRIES	128
#define LIST_BYTES	4096
#define LIST_LINKS	2048

/* The DMA reads whole words of this size, which two messages must not share. */
#define WORD_BYTES	8

/* So many entries need no memory of their own. */
#define FEW_MESSAGES	16

/* Programs get the uapi header without common/, so it has to repeat these. */
static_assert(SHA3SOC_LINK_SIZE == SHA3SOC_LINK_BYTES);
static_assert(SHA3SOC_LINK_VALUE_SIZE == SHA3SOC_LINK_VALUE_BYTES);

/**
 * struct sha3soc_batch - what one file's batches work with
 * @service: the algorithm of the batch under way
 * @patience: how it waits for a compact core
 * @begun: a part of it may have run, so a failure must clear its digests
 * @staging: its bytes
 * @hash: a message that is not listed
 * @entries: the list
 * @few: the copy of a short array
 */
struct sha3soc_batch {
	const struct sha3soc_service *service;
	enum sha3soc_patience patience;
	bool begun;
	struct sha3soc_staging staging;
	struct sha3soc_hash hash;
	struct sha3soc_list_entry entries[LIST_ENTRIES];
	struct sha3soc_ioc_message few[FEW_MESSAGES];
};

struct sha3soc_batch *sha3soc_batch_alloc(void)
{
	struct sha3soc_batch *batch = kzalloc(sizeof(*batch), GFP_KERNEL_ACCOUNT);

	if (batch && sha3soc_staging_init(&batch->staging)) {
		kfree(batch);
		return NULL;
	}
	return batch;
}

void sha3soc_batch_free(struct sha3soc_batch *batch)
{
	if (batch)
		sha3soc_staging_free(&batch->staging);
	kfree_sensitive(batch);
}

/* Comes between the steps of anything long. */
static int give_way(void)
{
	cond_resched();
	return fatal_signal_pending(current) ? -EINTR : 0;
}

/* Tries a byte in each page, and changes none. @tried is the page that passed last. */
static int try_access(u64 address, u32 size, bool write, unsigned long *tried)
{
	unsigned long at = address, end = at + size;
	u8 byte;

	if (size && (at != address || !access_ok(u64_to_user_ptr(address), size)))
		return -EFAULT;

	for (; at < end; at = *tried + PAGE_SIZE) {
		u8 __user *pointer = (u8 __user *)at;

		if ((at & PAGE_MASK) == *tried)
			continue;
		if (get_user(byte, pointer) || (write && put_user(byte, pointer)))
			return -EFAULT;
		if (give_way())
			return -EINTR;
		*tried = at & PAGE_MASK;
	}
	return 0;
}

static bool suits(const struct sha3soc_ioc_message *message,
		  const struct sha3soc_algorithm *algorithm)
{
	if (message->reserved)
		return false;
	if (!algorithm->extendable)
		return message->digest_size == algorithm->digest_bytes && !message->repeats;
	if (!message->repeats)
		return message->digest_size;
	return message->repeats <= SHA3SOC_MAX_REPEATS && message->size == SHA3SOC_LINK_SIZE &&
	       message->digest_size == SHA3SOC_LINK_VALUE_SIZE;
}

/* Returns 0, or why the entry at @index is refused. */
static int check(const struct sha3soc_algorithm *algorithm,
		 const struct sha3soc_ioc_message *messages, u32 count, u32 *index)
{
	unsigned long readable = ULONG_MAX, writable = ULONG_MAX;
	u32 i, room = SHA3SOC_BATCH_MAX_OUTPUT;

	for (i = 0; i < count; i++) {
		const struct sha3soc_ioc_message *message = &messages[i];
		int err;

		if (!suits(message, algorithm))
			err = -EINVAL;
		else if (message->digest_size > room)
			err = -E2BIG;
		else
			err = try_access(message->data, message->size, false, &readable) ?:
			      try_access(message->digest, message->digest_size, true, &writable);
		if (err) {
			*index = i;
			return err;
		}
		room -= message->digest_size;
	}
	return 0;
}

static bool is_listed(const struct sha3soc_slot *slot, const struct sha3soc_ioc_message *message)
{
	return slot->list_entries && (slot->chains || !message->repeats) &&
	       message->size <= LISTED_BYTES &&
	       message->digest_size <= SHA3SOC_BUFFER_BYTES - LIST_BYTES;
}

static size_t listed_bytes(const struct sha3soc_ioc_message *message)
{
	return ALIGN(max(message->size, message->digest_size), WORD_BYTES);
}

/* Hashes the first of @count messages, and those after it that fit. Returns how many. */
static int run_list(struct sha3soc_batch *batch, const struct sha3soc_ioc_message *messages,
		    u32 count)
{
	const struct sha3soc_slot *slot = batch->service->slot;
	struct sha3soc_list list = { .entries = batch->entries, .buffer = batch->staging.buffer };
	size_t links = 0, taken = 0, given = 0;
	const struct sha3soc_ioc_message *message;
	const u8 *digest = list.buffer;
	int err = 0;

	batch->begun = true;
	count = min_t(u32, count, min_t(u32, slot->list_entries, LIST_ENTRIES));
	for (message = messages; !err && list.count < count && list.bytes < LIST_BYTES &&
	     links < LIST_LINKS && is_listed(slot, message); message++) {
		list.entries[list.count++] = (struct sha3soc_list_entry){
			.data = list.bytes,
			.size = message->size,
			.reply = list.bytes,
			.command = upper_32_bits(sha3soc_command_length(message->digest_size) |
						 sha3soc_command_repeats(message->repeats)),
		};
		if (copy_from_user(list.buffer + list.bytes, u64_to_user_ptr(message->data),
				   message->size))
			err = -EFAULT;
		list.bytes += listed_bytes(message);
		links += 1 + message->repeats;
		taken += message->size;
		given += message->digest_size;
	}
	sha3soc_staging_use(&batch->staging, list.bytes);

	if (!err)
		err = sha3soc_hash_list(batch->service, &list);
	if (!err) {
		sha3soc_count(slot->soc, SHA3SOC_COUNT_MESSAGES, links);
		sha3soc_count(slot->soc, SHA3SOC_COUNT_BYTES, taken);
		sha3soc_count(slot->soc, SHA3SOC_COUNT_DMA_BYTES, taken);
		sha3soc_count(slot->soc, SHA3SOC_COUNT_STORED_BYTES, given);
	}

	for (message = messages; !err && message < messages + list.count; message++) {
		if (copy_to_user(u64_to_user_ptr(message->digest), digest, message->digest_size))
			err = -EFAULT;
		digest += listed_bytes(message);
	}
	sha3soc_wipe_stack_of_copies();
	return err ?: list.count;
}

static int begin_message(struct sha3soc_batch *batch)
{
	int err;

	sha3soc_hash_init(&batch->hash, batch->service);
	err = sha3soc_hash_claim(&batch->hash, batch->patience);
	if (err)
		return err;

	/* The call cannot be made again from here on, since a digest may replace its message. */
	batch->begun = true;
	batch->patience = SHA3SOC_WAIT_UNTIL_KILLED;
	return 0;
}

static noinline int feed_message(struct sha3soc_batch *batch,
				 const struct sha3soc_ioc_message *message)
{
	struct iov_iter from;
	int err = 0;

	iov_iter_ubuf(&from, WRITE, u64_to_user_ptr(message->data), message->size);
	while (!err && iov_iter_count(&from)) {
		ssize_t size = sha3soc_staging_feed(&batch->staging, &batch->hash, NULL, &from);

		err = size < 0 ? size : give_way();
	}
	return err;
}

static noinline int deliver_output(struct sha3soc_batch *batch,
				   const struct sha3soc_ioc_message *message)
{
	size_t most = rounddown(SHA3SOC_BUFFER_BYTES, batch->service->algorithm->block_bytes);
	struct sha3soc_output output = { .bytes = batch->staging.buffer, .dma_safe = true };
	u8 __user *digest = u64_to_user_ptr(message->digest);
	size_t done;
	int err = 0;

	for (done = 0; !err && done < message->digest_size; done += output.size) {
		output.size = min_t(size_t, most, message->digest_size - done);
		output.more = done + output.size < message->digest_size;
		sha3soc_staging_use(&batch->staging, output.size);
		if (done)
			err = give_way() ?: sha3soc_hash_squeeze(&batch->hash, &output);
		else
			err = sha3soc_hash_finish(&batch->hash, NULL, 0, SHA3SOC_NO_TAIL, &output);
		if (!err && copy_to_user(digest + done, output.bytes, output.size))
			err = -EFAULT;
	}
	return err;
}

/* For a bitstream that runs no chains itself. The first link's message has begun. */
static noinline int walk_chain(struct sha3soc_batch *batch,
			       const struct sha3soc_ioc_message *message)
{
	u8 *link = batch->staging.buffer;
	u8 *value = link + SHA3SOC_LINK_SIZE - SHA3SOC_LINK_VALUE_SIZE, *counter = value - 1;
	struct sha3soc_output output = { .bytes = value, .size = SHA3SOC_LINK_VALUE_SIZE };
	u32 i;
	int err;

	sha3soc_staging_use(&batch->staging, SHA3SOC_LINK_SIZE);
	if (copy_from_user(link, u64_to_user_ptr(message->data), SHA3SOC_LINK_SIZE))
		return -EFAULT;

	sha3soc_count(batch->hash.slot->soc, SHA3SOC_COUNT_BYTES, SHA3SOC_LINK_SIZE);
	for (i = 0; i <= message->repeats; i++, ++*counter) {
		err = (i ? begin_message(batch) : 0) ?:
		      sha3soc_hash_finish(&batch->hash, link, SHA3SOC_LINK_SIZE, SHA3SOC_NO_TAIL,
					  &output);
		if (err)
			return err;
	}
	return copy_to_user(u64_to_user_ptr(message->digest), value, output.size) ? -EFAULT : 0;
}

/* Returns 1, for the one message that it has hashed. */
static int run_alone(struct sha3soc_batch *batch, const struct sha3soc_ioc_message *message)
{
	int err = begin_message(batch);

	if (!err && message->repeats)
		err = walk_chain(batch, message);
	else if (!err)
		err = feed_message(batch, message) ?: deliver_output(batch, message);
	if (err)
		sha3soc_hash_wipe(&batch->hash);
	sha3soc_wipe_stack();
	return err ?: 1;
}

static void clear_digests(const struct sha3soc_ioc_message *messages, u32 count)
{
	const struct sha3soc_ioc_message *message;

	for (message = messages; message < messages + count; message++) {
		u8 __user *digest = u64_to_user_ptr(message->digest);
		size_t done, size;

		/* By the page, since the caller may have unmapped a part. */
		for (done = 0; done < message->digest_size; done += size) {
			size = min_t(size_t, message->digest_size - done,
				     PAGE_SIZE - offset_in_page(digest + done));
			if (!clear_user(digest + done, size))
				cond_resched();
		}
	}
}

static int run(struct sha3soc_batch *batch, const struct sha3soc_ioc_message *messages, u32 count)
{
	u32 done = 0;
	int ret = 0;

	batch->begun = false;
	while (ret >= 0 && done < count) {
		if (give_way())
			ret = -EINTR;
		else if (is_listed(batch->service->slot, &messages[done]))
			ret = run_list(batch, &messages[done], count - done);
		else
			ret = run_alone(batch, &messages[done]);
		done += max(ret, 0);
	}
	sha3soc_staging_wipe(&batch->staging);

	if (ret < 0 && batch->begun)
		clear_digests(messages, count);
	return min(ret, 0);
}

/**
 * sha3soc_batch_run() - check and hash a caller's batch
 * @batch: used by no other call
 * @service: the algorithm and its core
 * @patience: how to wait for a compact core, until the first message has it
 * @argp: the request
 *
 * Return: 0, or an error that uapi/sha3soc_ioctl.h lists.
 */
int sha3soc_batch_run(struct sha3soc_batch *batch, const struct sha3soc_service *service,
		      enum sha3soc_patience patience, struct sha3soc_ioc_batch __user *argp)
{
	struct sha3soc_ioc_message *messages = batch->few;
	struct sha3soc_ioc_batch request;
	u32 index;
	int err;

	if (copy_from_user(&request, argp, sizeof(request)))
		return -EFAULT;
	if (request.count > SHA3SOC_BATCH_MAX_COUNT)
		return -E2BIG;
	if (request.messages != (unsigned long)request.messages)
		return -EFAULT;
	if (request.count > FEW_MESSAGES)
		messages = kvmalloc_array(request.count, sizeof(*messages), GFP_KERNEL_ACCOUNT);
	if (!messages)
		return -ENOMEM;

	batch->service = service;
	batch->patience = patience;
	if (copy_from_user(messages, u64_to_user_ptr(request.messages),
			   request.count * sizeof(*messages))) {
		err = -EFAULT;
	} else {
		err = check(service->algorithm, messages, request.count, &index);
		if (err)
			put_user(index, &argp->bad_index); /* the refusal matters more than this */
		else
			err = run(batch, messages, request.count);
	}

	if (messages != batch->few)
		kvfree(messages);
	return err;
}
