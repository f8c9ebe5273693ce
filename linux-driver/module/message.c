// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The message of an open /dev/sha3, from its first byte to the end of its output. */

#include <linux/sched/signal.h>
#include <linux/string.h>
#include <linux/uio.h>

#include "file.h"
#include "sha3soc_function.h"

#define ENDLESS		U64_MAX

u64 sha3soc_file_default_output(const struct sha3soc_file *file)
{
	const struct sha3soc_algorithm *algorithm = file->service->algorithm;
	const struct sha3soc_function *function = function_of(file);

	if (function && !function->extendable)
		return function->sponge.digest_bytes;
	return algorithm->extendable ? ENDLESS : algorithm->digest_bytes;
}

static void wipe_buffer(struct sha3soc_file *file)
{
	sha3soc_staging_wipe(&file->staging);
	if (file->tail.count)
		sha3soc_wipe(&file->tail, sizeof(file->tail));
}

static void wipe_message(struct sha3soc_file *file)
{
	if (file->service)
		sha3soc_hash_wipe(&file->hash);
	wipe_buffer(file);
	WRITE_ONCE(file->reader, NULL);
	file->nr_unread = 0;
	file->ended = false;
}

/* Drops the message, and begins an empty one. */
void sha3soc_file_restart(struct sha3soc_file *file)
{
	wipe_message(file);
	if (file->derived)
		sha3soc_derived_restart(file->derived);
	else
		sha3soc_hash_init(&file->hash, file->service);
}

static void wipe_message_and_key(struct sha3soc_file *file)
{
	wipe_message(file);
	sha3soc_derived_free(file->derived);
	file->derived = NULL;
}

/* Leaves the file with no message, no key and no algorithm. */
void sha3soc_file_deselect(struct sha3soc_file *file)
{
	wipe_message_and_key(file);
	WRITE_ONCE(file->service, NULL);
}

void sha3soc_file_select(struct sha3soc_file *file, const struct sha3soc_service *service)
{
	/* A poll() must not find it without an algorithm in between. */
	wipe_message_and_key(file);
	sha3soc_hash_init(&file->hash, service);
	WRITE_ONCE(file->service, service);
	file->output_bytes = sha3soc_file_default_output(file);
}

ssize_t sha3soc_file_write(struct sha3soc_file *file, struct iov_iter *from, bool nonblock)
{
	size_t done = 0;
	ssize_t size;

	if (file->ended)
		sha3soc_file_restart(file);

	size = sha3soc_hash_claim(&file->hash, patience(nonblock));
	while (size >= 0 && iov_iter_count(from)) {
		size = sha3soc_staging_feed(&file->staging, &file->hash, file->derived, from);
		if (size > 0)
			done += size;
		if (signal_pending(current))
			break;
		cond_resched();
	}
	/* The bytes before a refusal count. Any other error has lost them. */
	return size >= 0 || ((size == -EFAULT || size == -EMSGSIZE) && done) ? done : size;
}

/* Has the core give about @wanted bytes more. Ends the message if need be. */
static int fetch_output(struct sha3soc_file *file, size_t wanted, bool nonblock)
{
	size_t block = file->service->algorithm->block_bytes;
	struct sha3soc_output output = { .bytes = file->staging.buffer, .dma_safe = true };
	int err;

	if (!file->ended) {
		err = sha3soc_hash_claim(&file->hash, patience(nonblock));
		if (err == -EAGAIN || err == -ERESTARTSYS)
			return err;
		if (file->derived) {
			err = sha3soc_derived_finish(file->derived, &file->tail,
						     file->output_bytes);
			/* A refusal. A lost message is ended below, and reports its error there. */
			if (err && !READ_ONCE(file->hash.state.error))
				return err;
		}
		file->to_squeeze = file->output_bytes;
	}

	wanted = min(wanted, SHA3SOC_BUFFER_BYTES - block);
	output.size = min_t(u64, roundup(wanted, block), file->to_squeeze);
	if (!file->service->algorithm->extendable)
		output.size = file->to_squeeze;
	output.more = output.size < file->to_squeeze;
	sha3soc_staging_use(&file->staging, output.size);

	if (file->ended)
		err = sha3soc_hash_squeeze(&file->hash, &output);
	else
		err = sha3soc_hash_finish(&file->hash, NULL, 0, file->tail, &output);
	file->ended = true;
	if (err) {
		if (file->derived)
			sha3soc_derived_lose(file->derived, err);
		wipe_buffer(file);
		return err;
	}

	file->to_squeeze -= output.size;
	file->unread = output.bytes;
	file->nr_unread = output.size;
	return 0;
}

/*
 * Copying an empty file makes no write(), so a read() must be able to begin a
 * message too. It does once the last output's reader wants no end of file.
 */
ssize_t sha3soc_file_read(struct sha3soc_file *file, struct iov_iter *to, bool nonblock)
{
	fl_owner_t reader = READ_ONCE(file->reader);
	size_t done = 0;
	int err = 0;

	if (!iov_iter_count(to))
		return 0;
	if (reader == READER_DONE) {
		sha3soc_file_restart(file);
	} else if (reader) {
		WRITE_ONCE(file->reader, READER_DONE);
		return 0;
	}

	while (iov_iter_count(to) && !(done && signal_pending(current))) {
		size_t size;

		if (!file->nr_unread) {
			err = fetch_output(file, iov_iter_count(to), nonblock);
			if (err)
				break;
		}

		size = copy_to_iter(file->unread, file->nr_unread, to);
		if (!size) {
			err = -EFAULT;
			break;
		}
		memzero_explicit(file->unread, size);
		file->unread += size;
		file->nr_unread -= size;
		done += size;
		if (!file->nr_unread && !file->to_squeeze) {
			wipe_buffer(file);
			WRITE_ONCE(file->reader, current->files);
			break;
		}
		cond_resched();
	}
	return done ? (ssize_t)done : err;
}

int sha3soc_file_copy(struct sha3soc_file *to, struct sha3soc_file *from)
{
	struct sha3soc_derived *derived = NULL;
	int err;

	if (!from->service)
		return READ_ONCE(from->soc->gone) ? -ENODEV : -ENOENT;
	if (from->service->slot->profile != SHA3SOC_FAST)
		return -EOPNOTSUPP;
	if (from->derived)
		derived = sha3soc_derived_copy(from->derived, &to->hash);
	err = derived ? PTR_ERR_OR_ZERO(derived) : sha3soc_hash_park(&from->hash);
	if (err)
		return err;

	sha3soc_file_select(to, from->service);
	to->derived = derived;
	to->output_bytes = from->output_bytes;
	to->hash.state = from->hash.state;
	to->tail = from->tail;
	to->ended = from->ended;
	to->to_squeeze = from->to_squeeze;
	to->unread = to->staging.buffer;
	to->nr_unread = from->nr_unread;
	sha3soc_staging_use(&to->staging, to->nr_unread);
	if (to->nr_unread)
		memcpy(to->unread, from->unread, to->nr_unread);
	WRITE_ONCE(to->reader, READ_ONCE(from->reader));
	return 0;
}
