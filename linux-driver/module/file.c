// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The system calls on /dev/sha3, which uapi/sha3soc_ioctl.h describes, and their locking. */

#include <linux/file.h>
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/nospec.h>
#include <linux/poll.h>
#include <linux/slab.h>
#include <linux/uaccess.h>
#include <linux/uio.h>

#include "file.h"
#include "sha3soc_function.h"
#include "uapi/sha3soc_ioctl.h"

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

/* Whoever has the lock instead will come here in turn. */
static void try_deselect(struct sha3soc_file *file)
{
	if (mutex_trylock(&file->lock)) {
		sha3soc_file_deselect(file);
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
	return transfer(iocb, from, sha3soc_file_write);
}

static ssize_t sha3soc_read_iter(struct kiocb *iocb, struct iov_iter *to)
{
	/* It could only give the empty message's digest, to be taken for another file's. */
	if (!(iocb->ki_filp->f_mode & FMODE_WRITE))
		return -EBADF;
	return transfer(iocb, to, sha3soc_file_read);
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
	sha3soc_file_select(file, service);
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
	sha3soc_file_deselect(file);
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

	sha3soc_file_select(file, service);
	derived = sha3soc_derived_alloc(function, &request, &file->hash);
	if (IS_ERR(derived)) {
		sha3soc_file_deselect(file);
		return PTR_ERR(derived);
	}
	file->derived = derived;
	file->output_bytes = sha3soc_file_default_output(file);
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
		sha3soc_file_restart(file);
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
	file->output_bytes = bytes ?: sha3soc_file_default_output(file);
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
		sha3soc_file_restart(file);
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
		err = sha3soc_file_copy(to, from);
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
			sha3soc_file_restart(file);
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
		sha3soc_file_select(file, service);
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
	sha3soc_file_deselect(file);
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
