// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * SHA3SOC_IOC_STEP: a message whose state lies in the caller's memory.
 *
 * A step restores that state, works, and saves it again, so the driver keeps
 * nothing between two calls. Any 200 bytes are a state of Keccak. The command
 * that restores them is made here, so the caller cannot give the core another.
 */

#include <linux/sched/signal.h>
#include <linux/slab.h>
#include <linux/uaccess.h>
#include <linux/uio.h>

#include "driver.h"
#include "sha3soc_function.h"
#include "uapi/sha3soc_ioctl.h"

#define RESTORE_VERSION		BIT(24)
#define RESTORE_SQUEEZING	BIT(18)

#define LANES_BYTES	sizeof_field(struct sha3soc_ioc_sponge, lanes)
#define HELD_BYTES	sizeof_field(struct sha3soc_ioc_sponge, held)

static_assert(SHA3SOC_COMMAND_BYTES + LANES_BYTES == SHA3SOC_MAX_SAVED_BYTES);

/* Programs get the uapi header without the catalogue, so it has to repeat these. */
static_assert(SHA3SOC_STEP_SHA3_224 == SHA3SOC_SHA3_224);
static_assert(SHA3SOC_STEP_SHA3_256 == SHA3SOC_SHA3_256);
static_assert(SHA3SOC_STEP_SHA3_384 == SHA3SOC_SHA3_384);
static_assert(SHA3SOC_STEP_SHA3_512 == SHA3SOC_SHA3_512);
static_assert(SHA3SOC_STEP_SHAKE128 == SHA3SOC_SHAKE128);
static_assert(SHA3SOC_STEP_SHAKE256 == SHA3SOC_SHAKE256);
static_assert(SHA3SOC_STEP_CSHAKE128 == SHA3SOC_DERIVED_CSHAKE128);
static_assert(SHA3SOC_STEP_CSHAKE256 == SHA3SOC_DERIVED_CSHAKE256);

/**
 * struct sha3soc_stepper - what one file's steps work with
 * @batch: for whole messages
 * @staging: the bytes of any other
 * @hash: that message, for the time of its step
 */
struct sha3soc_stepper {
	struct sha3soc_batch *batch;
	struct sha3soc_staging staging;
	struct sha3soc_hash hash;
};

struct sha3soc_stepper *sha3soc_stepper_alloc(void)
{
	struct sha3soc_stepper *stepper = kzalloc(sizeof(*stepper), GFP_KERNEL_ACCOUNT);

	if (!stepper)
		return NULL;
	stepper->batch = sha3soc_batch_alloc();
	if (stepper->batch && !sha3soc_staging_init(&stepper->staging))
		return stepper;
	sha3soc_stepper_free(stepper);
	return NULL;
}

/* Takes NULL too. */
void sha3soc_stepper_free(struct sha3soc_stepper *stepper)
{
	if (!stepper)
		return;
	sha3soc_batch_free(stepper->batch);
	sha3soc_staging_free(&stepper->staging);
	kfree_sensitive(stepper);
}

static int find_service(struct sha3soc *soc, u32 id, struct sha3soc_service *service)
{
	const struct sha3soc_algorithm *sponge, *algorithm;
	const struct sha3soc_service *found;

	if (id == SHA3SOC_STEP_CSHAKE128 || id == SHA3SOC_STEP_CSHAKE256)
		sponge = &sha3soc_function_by_id(id)->sponge;
	else if (id >= SHA3SOC_STEP_SHA3_224 && id <= SHA3SOC_STEP_SHAKE256)
		sponge = sha3soc_algorithm_by_id(id);
	else
		return -EINVAL;

	algorithm = sha3soc_algorithm_by_id(sponge->id);
	found = sha3soc_find(soc, algorithm, SHA3SOC_FAST) ?:
		sha3soc_find(soc, algorithm, SHA3SOC_COMPACT);
	if (!found || (sponge != algorithm && !found->slot->derives))
		return -ENOENT;
	*service = (struct sha3soc_service){ sponge, found->slot };
	return 0;
}

static bool is_address(u64 address)
{
	return address == (unsigned long)address;
}

static int check(const struct sha3soc_ioc_step *step, const struct sha3soc_algorithm *algorithm)
{
	u32 size = step->output_size;

	if (step->flags & ~SHA3SOC_STEP_MORE)
		return -EINVAL;
	if (step->flags && (!step->sponge || !algorithm->extendable || !size ||
			    size % algorithm->block_bytes))
		return -EINVAL;
	if (size && !algorithm->extendable && size != algorithm->digest_bytes)
		return -EINVAL;
	if (size > SHA3SOC_BATCH_MAX_OUTPUT)
		return -E2BIG;
	return is_address(step->sponge) && is_address(step->data) && is_address(step->output) ?
		0 : -EFAULT;
}

/* Makes the empty message the caller's. Returns its phase. */
static noinline int load(struct sha3soc_stepper *stepper, const struct sha3soc_ioc_step *step)
{
	const struct sha3soc_ioc_sponge __user *sponge = u64_to_user_ptr(step->sponge);
	struct sha3soc_state *state = &stepper->hash.state;
	const struct sha3soc_algorithm *algorithm = state->framer.algorithm;
	u32 phase, held_size;
	__le64 command;

	if (get_user(phase, &sponge->phase) || get_user(held_size, &sponge->held_size))
		return -EFAULT;
	if (phase > SHA3SOC_SPONGE_SQUEEZING || held_size > algorithm->block_bytes)
		return -EINVAL;
	if (phase == SHA3SOC_SPONGE_SQUEEZING &&
	    (!algorithm->extendable || held_size || step->size || !step->output_size))
		return -EINVAL;

	sha3soc_staging_use(&stepper->staging, held_size);
	if (copy_from_user(stepper->staging.buffer, sponge->held, held_size))
		return -EFAULT;
	sha3soc_hash_prefix(&stepper->hash, stepper->staging.buffer, held_size);
	if (phase == SHA3SOC_SPONGE_EMPTY)
		return phase;

	command = cpu_to_le64(sha3soc_command(SHA3SOC_OP_RESTORE, algorithm) | RESTORE_VERSION |
			      (phase == SHA3SOC_SPONGE_SQUEEZING ? RESTORE_SQUEEZING : 0));
	memcpy(state->saved, &command, sizeof(command));
	state->saved_bytes = sizeof(command) + LANES_BYTES;
	state->framer.sent_bytes = algorithm->block_bytes; /* Keccak only asks if there were any */
	return copy_from_user(state->saved + sizeof(command), sponge->lanes, LANES_BYTES) ?
		-EFAULT : phase;
}

static noinline int store(struct sha3soc_stepper *stepper, const struct sha3soc_ioc_step *step)
{
	struct sha3soc_ioc_sponge __user *sponge = u64_to_user_ptr(step->sponge);
	const struct sha3soc_state *state = &stepper->hash.state;
	u32 held_size = step->output_size ? 0 : state->framer.held_bytes;
	u32 phase = step->output_size ? SHA3SOC_SPONGE_SQUEEZING : SHA3SOC_SPONGE_ABSORBING;
	int err = sha3soc_hash_park(&stepper->hash);

	if (err)
		return err;
	if (!state->saved_bytes)
		phase = SHA3SOC_SPONGE_EMPTY;
	else if (copy_to_user(sponge->lanes, state->saved + SHA3SOC_COMMAND_BYTES, LANES_BYTES))
		return -EFAULT;

	if (copy_to_user(sponge->held, state->framer.held, held_size) ||
	    clear_user(sponge->held + held_size, HELD_BYTES - held_size) ||
	    put_user(held_size, &sponge->held_size) || put_user(phase, &sponge->phase))
		return -EFAULT;
	return 0;
}

static int give_way(void)
{
	cond_resched();
	return fatal_signal_pending(current) ? -EINTR : 0;
}

static noinline int absorb(struct sha3soc_stepper *stepper, const struct sha3soc_ioc_step *step)
{
	void __user *data = u64_to_user_ptr(step->data);
	struct iov_iter from;
	int err = 0;

	if (step->size && !access_ok(data, step->size))
		return -EFAULT;
	iov_iter_ubuf(&from, WRITE, data, step->size);
	while (!err && iov_iter_count(&from)) {
		ssize_t size = sha3soc_staging_feed(&stepper->staging, &stepper->hash, NULL, &from);

		err = size < 0 ? size : give_way();
	}
	return err;
}

static noinline int squeeze(struct sha3soc_stepper *stepper, const struct sha3soc_ioc_step *step,
			    bool ended)
{
	struct sha3soc_hash *hash = &stepper->hash;
	size_t most = rounddown(SHA3SOC_BUFFER_BYTES, hash->state.framer.algorithm->block_bytes);
	struct sha3soc_output output = { .bytes = stepper->staging.buffer, .dma_safe = true };
	u8 __user *bytes = u64_to_user_ptr(step->output);
	size_t done;
	int err = 0;

	for (done = 0; !err && done < step->output_size; done += output.size) {
		output.size = min_t(size_t, most, step->output_size - done);
		output.more = step->flags & SHA3SOC_STEP_MORE ||
			      done + output.size < step->output_size;
		sha3soc_staging_use(&stepper->staging, output.size);
		if (ended || done)
			err = give_way() ?: sha3soc_hash_squeeze(hash, &output);
		else
			err = sha3soc_hash_finish(hash, NULL, 0, SHA3SOC_NO_TAIL, &output);
		if (!err && copy_to_user(bytes + done, output.bytes, output.size))
			err = -EFAULT;
	}
	return err;
}

static int advance(struct sha3soc_stepper *stepper, const struct sha3soc_service *service,
		   const struct sha3soc_ioc_step *step)
{
	int phase, err;

	if (service->slot->profile != SHA3SOC_FAST)
		return -EOPNOTSUPP;

	sha3soc_hash_init(&stepper->hash, service);
	phase = load(stepper, step);
	err = phase < 0 ? phase : absorb(stepper, step);
	if (!err)
		err = squeeze(stepper, step, phase == SHA3SOC_SPONGE_SQUEEZING);
	if (!err && (!step->output_size || step->flags & SHA3SOC_STEP_MORE))
		err = store(stepper, step);

	sha3soc_hash_wipe(&stepper->hash);
	sha3soc_staging_wipe(&stepper->staging);
	sha3soc_wipe_stack();
	return err;
}

static int hash_whole(struct sha3soc_stepper *stepper, const struct sha3soc_service *service,
		      const struct sha3soc_hash *own, enum sha3soc_patience patience,
		      const struct sha3soc_ioc_step *step)
{
	const struct sha3soc_ioc_message message = {
		.data = step->data,
		.digest = step->output,
		.size = step->size,
		.digest_size = step->output_size,
	};

	/* It would wait until it could evict the caller's own message. */
	if (service->slot->profile == SHA3SOC_COMPACT && READ_ONCE(service->slot->holder) == own)
		return -EBUSY;
	return sha3soc_batch_run_one(stepper->batch, service, patience, &message);
}

/**
 * sha3soc_step() - check and take a caller's step
 * @stepper: used by no other call
 * @soc: the device
 * @own: the file's own message
 * @patience: how to wait for a compact core
 * @argp: the request
 *
 * Return: the size of a block, or an error that uapi/sha3soc_ioctl.h lists.
 */
int sha3soc_step(struct sha3soc_stepper *stepper, struct sha3soc *soc,
		 const struct sha3soc_hash *own, enum sha3soc_patience patience,
		 const struct sha3soc_ioc_step __user *argp)
{
	struct sha3soc_service service;
	struct sha3soc_ioc_step step;
	int err;

	if (copy_from_user(&step, argp, sizeof(step)))
		return -EFAULT;
	err = find_service(soc, step.algorithm, &service) ?: check(&step, service.algorithm);
	if (err)
		return err;

	err = step.sponge ? advance(stepper, &service, &step) :
			    hash_whole(stepper, &service, own, patience, &step);
	return err ?: service.algorithm->block_bytes;
}
