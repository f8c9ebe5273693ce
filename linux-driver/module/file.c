// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* /dev/sha3. Its behaviour is described in uapi/sha3soc_ioctl.h. */

#include <linux/file.h>
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/nospec.h>
#include <linux/poll.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>
#include <linux/uaccess.h>
#include <linux/uio.h>

#include "driver.h"
#include "sha3soc_function.h"
#include "uapi/sha3soc_ioctl.h"

#define ENDLESS		U64_MAX

/* In place of a reader that has met end of file or closed its descriptor. */
#define READER_DONE	((fl_owner_t)-1)

/**
 * struct sha3soc_file - an open file
 * @soc: the device
 * @node: in its list of files
 * @reader: who took the last byte of the output, or READER_DONE; NULL until then
 * @lock: lets threads share the file
 * @service: the algorithm; NULL if the file has none
 * @derived: NULL, or a function; @service is then the SHAKE beneath, and @hash its root
 * @output_bytes: the output of each message, or ENDLESS
 * @hash: the message
 * @tail: the bits that follow its last byte
 * @ended: read() has ended it
 * @to_squeeze: output that the core has yet to give
 * @unread: output that waits in the buffer of @staging
 * @nr_unread: how many bytes of it
 * @staging: the message's bytes on their way in, and its output on its way out
 * @batch: NULL until the first batch
 */
struct sha3soc_file {
	struct sha3soc *soc;
	struct list_head node;
	fl_owner_t reader;

	struct mutex lock;	/* for all that follows */
	const struct sha3soc_service *service;
	struct sha3soc_derived *derived;
	u64 output_bytes;
	struct sha3soc_hash hash;
	struct sha3soc_tail tail;
	bool ended;
	u64 to_squeeze;
	u8 *unread;
	size_t nr_unread;
	struct sha3soc_staging staging;
	struct sha3soc_batch *batch;
};

static const struct sha3soc_service *find_service(struct sha3soc *soc, const char *name, u32 core)
{
	const struct sha3soc_algorithm *algorithm = sha3soc_algorithm_by_name(name);
	const struct sha3soc_service *service = NULL;

	if (core != SHA3SOC_CORE_COMPACT)
		service = sha3soc_find(soc, algorithm, SHA3SOC_FAST);
	if (core != SHA3SOC_CORE_FAST && !service)
		service = sha3soc_find(soc, algorithm, SHA3SOC_COMPACT);
	return service;
}

static const struct sha3soc_function *function_of(const struct sha3soc_file *file)
{
	return file->derived ? sha3soc_derived_function(file->derived) : NULL;
}

static u64 default_output(const struct sha3soc_file *file)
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
static void restart(struct sha3soc_file *file)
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
static void deselect(struct sha3soc_file *file)
{
	wipe_message_and_key(file);
	WRITE_ONCE(file->service, NULL);
}

static void select_service(struct sha3soc_file *file, const struct sha3soc_service *service)
{
	/* A poll() must not find it without an algorithm in between. */
	wipe_message_and_key(file);
	sha3soc_hash_init(&file->hash, service);
	WRITE_ONCE(file->service, service);
	file->output_bytes = default_output(file);
}

/* Whoever has the lock instead will come here in turn. */
static void try_deselect(struct sha3soc_file *file)
{
	if (mutex_trylock(&file->lock)) {
		deselect(file);
		mutex_unlock(&file->lock);
	}
}

/* On unbinding, which must not wait for a call that is stuck in a page fault. */
void sha3soc_wipe_files(struct sha3soc *soc)
{
	struct sha3soc_file *file;

	smp_mb(); /* either we find a file unlocked, or unlock_file() finds the SoC gone */
	mutex_lock(&soc->files_lock);
	list_for_each_entry(file, &soc->files, node)
		try_deselect(file);
	mutex_unlock(&soc->files_lock);
}

static void unlock_file(struct sha3soc_file *file)
{
	mutex_unlock(&file->lock);
	smp_mb(); /* pairs with sha3soc_wipe_files() */
	if (READ_ONCE(file->soc->gone))
		try_deselect(file);
}

/* Takes the file's lock if it returns 0. */
static int lock_file(struct sha3soc_file *file, bool nonblock)
{
	if (READ_ONCE(file->soc->gone))
		return -ENODEV;
	if (nonblock && !mutex_trylock(&file->lock))
		return -EAGAIN;
	if (!nonblock && mutex_lock_interruptible(&file->lock))
		return -ERESTARTSYS;
	if (!READ_ONCE(file->soc->gone))
		return 0;
	unlock_file(file);
	return -ENODEV;
}

static enum sha3soc_patience patience(bool nonblock)
{
	return nonblock ? SHA3SOC_WAIT_NEVER : SHA3SOC_WAIT_UNTIL_SIGNAL;
}

static ssize_t write_message(struct sha3soc_file *file, struct iov_iter *from, bool nonblock)
{
	size_t done = 0;
	ssize_t size;

	if (file->ended)
		restart(file);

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
static ssize_t read_output(struct sha3soc_file *file, struct iov_iter *to, bool nonblock)
{
	fl_owner_t reader = READ_ONCE(file->reader);
	size_t done = 0;
	int err = 0;

	if (!iov_iter_count(to))
		return 0;
	if (reader == READER_DONE) {
		restart(file);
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

static ssize_t transfer(struct kiocb *iocb, struct iov_iter *iter,
			ssize_t (*move)(struct sha3soc_file *, struct iov_iter *, bool))
{
	struct sha3soc_file *file = iocb->ki_filp->private_data;
	bool nonblock = iocb->ki_filp->f_flags & O_NONBLOCK;
	ssize_t ret = lock_file(file, nonblock);

	if (ret)
		return ret;

	ret = file->service ? move(file, iter, nonblock) : -ENOENT;
	unlock_file(file);
	sha3soc_wipe_stack();
	return ret;
}

static ssize_t sha3soc_write_iter(struct kiocb *iocb, struct iov_iter *from)
{
	return transfer(iocb, from, write_message);
}

static ssize_t sha3soc_read_iter(struct kiocb *iocb, struct iov_iter *to)
{
	/* It could only give the empty message's digest, to be taken for another file's. */
	if (!(iocb->ki_filp->f_mode & FMODE_WRITE))
		return -EBADF;
	return transfer(iocb, to, read_output);
}

/* On each close(). Another process's, such as a child's at its exit, is not the reader's. */
static int sha3soc_flush(struct file *filp, fl_owner_t owner)
{
	struct sha3soc_file *file = filp->private_data;

	/* Without the file's lock, for which close() must not wait. */
	if (owner)
		cmpxchg(&file->reader, owner, READER_DONE);
	return 0;
}

static __poll_t sha3soc_poll(struct file *filp, poll_table *wait)
{
	struct sha3soc_file *file = filp->private_data;
	__poll_t events = 0;
	int error;

	poll_wait(filp, &file->soc->vacancy, wait);

	/*
	 * Without the file's lock, which a thread that waits for the core holds.
	 * Every slot lives as long as the file, so a stale one only misleads.
	 */
	if (READ_ONCE(file->soc->gone))
		return EPOLLERR | EPOLLHUP;
	if (!READ_ONCE(file->service) || !READ_ONCE(file->hash.slot))
		return EPOLLERR;

	/* A wiped message is about to be replaced, by the call that has the lock. */
	error = READ_ONCE(file->hash.state.error);
	if (error && error != SHA3SOC_WIPED)
		events |= EPOLLERR;
	if (READ_ONCE(file->ended) && READ_ONCE(file->reader) != READER_DONE)
		events |= EPOLLIN | EPOLLRDNORM;
	if (sha3soc_hash_ready(&file->hash))
		events |= EPOLLIN | EPOLLRDNORM | EPOLLOUT | EPOLLWRNORM;
	return events;
}

static int ioctl_list(struct sha3soc *soc, struct sha3soc_ioc_service __user *argp)
{
	struct sha3soc_ioc_service entry = {};
	const struct sha3soc_service *service;

	if (get_user(entry.index, &argp->index))
		return -EFAULT;
	if (entry.index >= soc->nr_services)
		return -ENOENT;

	service = &soc->services[array_index_nospec(entry.index, soc->nr_services)];
	entry.core = service->slot->profile == SHA3SOC_FAST ? SHA3SOC_CORE_FAST :
							      SHA3SOC_CORE_COMPACT;
	entry.flags = service->algorithm->extendable ? SHA3SOC_FLAG_EXTENDABLE : 0;
	entry.block_bytes = service->algorithm->block_bytes;
	entry.digest_bytes = service->algorithm->digest_bytes;
	strscpy(entry.name, service->algorithm->name, sizeof(entry.name));
	return copy_to_user(argp, &entry, sizeof(entry)) ? -EFAULT : 0;
}

static int ioctl_select(struct sha3soc_file *file, struct sha3soc_ioc_select __user *argp)
{
	const struct sha3soc_service *service;
	struct sha3soc_ioc_select choice;

	if (copy_from_user(&choice, argp, sizeof(choice)))
		return -EFAULT;
	if (choice.core > SHA3SOC_CORE_FAST || !memchr(choice.name, 0, sizeof(choice.name)))
		return -EINVAL;

	service = find_service(file->soc, choice.name, choice.core);
	if (!service)
		return -ENOENT;
	select_service(file, service);
	return 0;
}

static noinline int ioctl_select_function(struct sha3soc_file *file,
					  struct sha3soc_ioc_function __user *argp)
{
	const struct sha3soc_function *function;
	const struct sha3soc_service *service;
	struct sha3soc_ioc_function request;
	struct sha3soc_derived *derived;

	/* Even if this fails: what the file gave before must not pass for the new MAC. */
	deselect(file);
	if (copy_from_user(&request, argp, sizeof(request)))
		return -EFAULT;
	if (request.core > SHA3SOC_CORE_FAST || !memchr(request.name, 0, sizeof(request.name)))
		return -EINVAL;

	function = sha3soc_function_by_name(request.name);
	if (!function || request.core == SHA3SOC_CORE_COMPACT)
		return -ENOENT;
	service = sha3soc_find(file->soc, sha3soc_algorithm_by_id(function->sponge.id),
			       SHA3SOC_FAST);
	if (!service || !service->slot->derives)
		return -ENOENT;

	select_service(file, service);
	derived = sha3soc_derived_alloc(function, &request, &file->hash);
	if (IS_ERR(derived)) {
		deselect(file);
		return PTR_ERR(derived);
	}
	file->derived = derived;
	file->output_bytes = default_output(file);
	return 0;
}

static int ioctl_element(struct sha3soc_file *file, u64 __user *argp)
{
	const struct sha3soc_function *function = function_of(file);
	u64 bits;

	if (copy_from_user(&bits, argp, sizeof(bits)))
		return -EFAULT;
	if (!file->service)
		return -ENOENT;
	if (!function || function->construction != SHA3SOC_CONSTRUCTION_TUPLEHASH)
		return -EINVAL;

	if (file->ended)
		restart(file);
	return sha3soc_derived_element(file->derived, bits);
}

static int ioctl_set_output(struct sha3soc_file *file, u64 __user *argp)
{
	const struct sha3soc_function *function = function_of(file);
	const struct sha3soc_algorithm *algorithm;
	u64 bytes;

	if (copy_from_user(&bytes, argp, sizeof(bytes)))
		return -EFAULT;
	if (!file->service)
		return -ENOENT;

	algorithm = file->service->algorithm;
	if (bytes && !algorithm->extendable && bytes != algorithm->digest_bytes)
		return -EINVAL;
	if (function && !function->extendable && bytes > U32_MAX)
		return -EINVAL;
	file->output_bytes = bytes ?: default_output(file);
	return 0;
}

static bool takes_whole_bytes(const struct sha3soc_function *function)
{
	return function && (function->construction == SHA3SOC_CONSTRUCTION_TURBOSHAKE ||
			    function->construction == SHA3SOC_CONSTRUCTION_KT);
}

static noinline int ioctl_set_tail(struct sha3soc_file *file, struct sha3soc_ioc_tail __user *argp)
{
	struct sha3soc_ioc_tail given;
	struct sha3soc_tail tail;

	if (copy_from_user(&given, argp, sizeof(given)))
		return -EFAULT;
	tail = (struct sha3soc_tail){ .bits = given.bits, .count = given.count };
	if (!sha3soc_tail_is_valid(tail) || (tail.count && takes_whole_bytes(function_of(file))))
		return -EINVAL;
	if (!file->service)
		return -ENOENT;

	if (file->ended)
		restart(file);
	file->tail = tail;
	return 0;
}

static bool is_read_write(const struct file *filp)
{
	return (filp->f_mode & FMODE_READ) && (filp->f_mode & FMODE_WRITE);
}

static int ioctl_hash_many(struct file *filp, struct sha3soc_ioc_batch __user *argp)
{
	struct sha3soc_file *file = filp->private_data;
	const struct sha3soc_service *service = file->service;

	if (!is_read_write(filp))
		return -EBADF;
	if (!service)
		return -ENOENT;
	if (file->derived)
		return -EOPNOTSUPP;
	/* The batch would wait until it could evict the caller's own message. */
	if (service->slot->profile == SHA3SOC_COMPACT &&
	    READ_ONCE(service->slot->holder) == &file->hash)
		return -EBUSY;

	if (!file->batch)
		file->batch = sha3soc_batch_alloc();
	if (!file->batch)
		return -ENOMEM;
	return sha3soc_batch_run(file->batch, service, patience(filp->f_flags & O_NONBLOCK), argp);
}

static noinline int copy_message(struct sha3soc_file *to, struct sha3soc_file *from)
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

	select_service(to, from->service);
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

static int copy_file(struct sha3soc_file *to, struct sha3soc_file *from)
{
	struct sha3soc_file *first = min(to, from), *second = max(to, from);
	int err;

	/* One of them is from before an unbinding. */
	if (to->soc != from->soc)
		return -ENODEV;
	err = lock_file(first, false);
	if (err)
		return err;

	if (mutex_lock_interruptible_nested(&second->lock, SINGLE_DEPTH_NESTING)) {
		err = -ERESTARTSYS;
	} else {
		err = copy_message(to, from);
		unlock_file(second);
	}
	unlock_file(first);
	sha3soc_wipe_stack();
	return err;
}

static int ioctl_copy_to(struct file *filp, s32 __user *argp)
{
	struct file *other;
	s32 descriptor;
	int err;

	if (get_user(descriptor, argp))
		return -EFAULT;
	other = fget(descriptor);
	if (!other)
		return -EBADF;

	if (other == filp || other->f_op != filp->f_op)
		err = -EINVAL;
	else if (!is_read_write(filp) || !is_read_write(other))
		err = -EBADF;
	else
		err = copy_file(other->private_data, filp->private_data);
	fput(other);
	return err;
}

static long sha3soc_ioctl(struct file *filp, unsigned int cmd, unsigned long arg)
{
	struct sha3soc_file *file = filp->private_data;
	void __user *argp = (void __user *)arg;
	int err;

	/* It has two files to lock. */
	if (cmd == SHA3SOC_IOC_COPY_TO)
		return ioctl_copy_to(filp, argp);

	err = lock_file(file, false);
	if (err)
		return err;

	switch (cmd) {
	case SHA3SOC_IOC_LIST:
		err = ioctl_list(file->soc, argp);
		break;
	case SHA3SOC_IOC_SELECT:
		err = ioctl_select(file, argp);
		break;
	case SHA3SOC_IOC_SET_OUTPUT:
		err = ioctl_set_output(file, argp);
		break;
	case SHA3SOC_IOC_SET_TAIL:
		err = ioctl_set_tail(file, argp);
		sha3soc_wipe_stack();
		break;
	case SHA3SOC_IOC_RESET:
		if (file->service)
			restart(file);
		break;
	case SHA3SOC_IOC_HASH_MANY:
		err = ioctl_hash_many(filp, argp);
		break;
	case SHA3SOC_IOC_SELECT_FUNCTION:
		err = ioctl_select_function(file, argp);
		sha3soc_wipe_stack();
		break;
	case SHA3SOC_IOC_ELEMENT:
		err = ioctl_element(file, argp);
		break;
	default:
		err = -ENOTTY;
	}
	unlock_file(file);
	return err;
}

static int sha3soc_open(struct inode *inode, struct file *filp)
{
	const struct sha3soc_service *service;
	struct sha3soc_file *file;
	int err = -ENOMEM;

	file = kzalloc(sizeof(*file), GFP_KERNEL_ACCOUNT);
	if (!file)
		return err;

	if (sha3soc_staging_init(&file->staging))
		goto free;

	err = -ENODEV;
	file->soc = sha3soc_get();
	if (!file->soc)
		goto free;

	mutex_init(&file->lock);
	service = find_service(file->soc, "sha3-256", SHA3SOC_CORE_ANY);
	if (service)
		select_service(file, service);
	mutex_lock(&file->soc->files_lock);
	list_add(&file->node, &file->soc->files);
	mutex_unlock(&file->soc->files_lock);
	filp->private_data = file;
	return stream_open(inode, filp);

free:
	sha3soc_staging_free(&file->staging);
	kfree(file);
	return err;
}

static int sha3soc_release(struct inode *inode, struct file *filp)
{
	struct sha3soc_file *file = filp->private_data;

	mutex_lock(&file->soc->files_lock);
	list_del(&file->node);
	mutex_unlock(&file->soc->files_lock);
	deselect(file);
	sha3soc_put(file->soc);
	mutex_destroy(&file->lock);
	sha3soc_batch_free(file->batch);
	sha3soc_staging_free(&file->staging);
	kfree_sensitive(file);
	return 0;
}

static const struct file_operations sha3soc_fops = {
	.owner		= THIS_MODULE,
	.open		= sha3soc_open,
	.flush		= sha3soc_flush,
	.release	= sha3soc_release,
	.read_iter	= sha3soc_read_iter,
	.write_iter	= sha3soc_write_iter,
	.splice_write	= iter_file_splice_write,
	.poll		= sha3soc_poll,
	.unlocked_ioctl	= sha3soc_ioctl,
	.compat_ioctl	= compat_ptr_ioctl,
};

struct miscdevice sha3soc_miscdev = {
	.minor	= MISC_DYNAMIC_MINOR,
	.name	= "sha3",
	.fops	= &sha3soc_fops,
};
