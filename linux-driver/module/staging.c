// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Brings a caller's bytes to a core: from the pages where they lie, or through a buffer. */

#include <linux/mm.h>
#include <linux/sched/signal.h>
#include <linux/sizes.h>
#include <linux/slab.h>
#include <linux/uio.h>

#include "driver.h"

/*
 * Up to these sizes, copying and wiping cost less than finding the pages. An HP
 * port would also have a key cleaned into DDR, where its owner cannot wipe it.
 */
#define COPIED_BYTES		2048
#define COPIED_BYTES_COHERENT	256

/* Of several turns: enough to keep the core busy while the next one's pages are found. */
#define FIRST_TURN_BYTES	(SHA3SOC_TURN_BYTES / 4)

/* A feed ends once it has taken this much, so that its count cannot overflow. */
#define FED_BYTES		SZ_1G

int sha3soc_staging_init(struct sha3soc_staging *staging)
{
	/* Apart from the rest, so that the DMA shares no cache line with it. */
	staging->buffer = kmalloc(SHA3SOC_BUFFER_BYTES, GFP_KERNEL_ACCOUNT);
	staging->used_bytes = 0;
	return staging->buffer ? 0 : -ENOMEM;
}

void sha3soc_staging_wipe(struct sha3soc_staging *staging)
{
	sha3soc_wipe(staging->buffer, staging->used_bytes);
	staging->used_bytes = 0;
}

void sha3soc_staging_free(struct sha3soc_staging *staging)
{
	sha3soc_staging_wipe(staging);
	kfree(staging->buffer);
}

static int hash_sg(struct sha3soc_staging *staging, struct sha3soc_hash *hash,
		   struct sha3soc_derived *derived, size_t size)
{
	struct sha3soc_cursor from = { .sg = staging->sg };

	return derived ? sha3soc_derived_update(derived, &from, size) :
			 sha3soc_hash_update(hash, &from, size);
}

static ssize_t feed_copied(struct sha3soc_staging *staging, struct sha3soc_hash *hash,
			   struct sha3soc_derived *derived, struct iov_iter *from)
{
	size_t size = copy_from_iter(staging->buffer, COPIED_BYTES, from);
	int err;

	if (!size)
		return -EFAULT;

	sha3soc_staging_use(staging, size);
	sg_init_one(staging->sg, staging->buffer, size);
	err = hash_sg(staging, hash, derived, size);
	memzero_explicit(staging->buffer, size);
	return err ?: size;
}

static bool is_long(const struct sha3soc_hash *hash, const struct iov_iter *from)
{
	return iov_iter_count(from) && iov_iter_single_seg_count(from) >
	       (hash->slot->soc->coherent ? COPIED_BYTES_COHERENT : COPIED_BYTES);
}

/* Takes the pages of at most @most bytes, lists them in @sg, and returns how many bytes. */
static size_t take_pages(struct iov_iter *from, size_t most, struct page **pages,
			 struct scatterlist *sg, unsigned int *nr_pages)
{
	size_t offset, left, length;
	ssize_t size = iov_iter_get_pages2(from, pages, most, SHA3SOC_TURN_PAGES, &offset);
	unsigned int i;

	*nr_pages = 0;
	if (size <= 0)
		return 0;

	*nr_pages = DIV_ROUND_UP(offset + size, PAGE_SIZE);
	sg_init_table(sg, *nr_pages);
	for (i = 0, left = size; i < *nr_pages; i++, left -= length, offset = 0) {
		length = min_t(size_t, left, PAGE_SIZE - offset);
		sg_set_page(&sg[i], pages[i], length, offset);
	}
	return size;
}

static void put_pages(struct page **pages, unsigned int nr_pages)
{
	while (nr_pages--)
		put_page(pages[nr_pages]);
}

/*
 * Finding a turn's pages takes about a quarter as long as hashing them, so it
 * is done while the core works on the turn before. Returns 0 if there are no
 * pages to be had, as of a device's mapping.
 */
static ssize_t feed_in_place(struct sha3soc_staging *staging, struct sha3soc_hash *hash,
			     struct sha3soc_derived *derived, struct iov_iter *from)
{
	size_t most = derived ? sha3soc_derived_turn_bytes(derived) : SHA3SOC_TURN_BYTES;
	struct page **pages = staging->pages[0], **earlier = staging->pages[1];
	unsigned int nr_pages, nr_earlier = 0;
	size_t size, done = 0;
	bool more;
	int err;

	do {
		struct sha3soc_cursor cursor = { .sg = staging->sg };
		bool opens = !derived && !done && iov_iter_count(from) > SHA3SOC_TURN_BYTES;

		size = take_pages(from, opens ? FIRST_TURN_BYTES : most, pages, staging->sg,
				  &nr_pages);
		done += size;
		if (!done)
			return 0;

		more = size && !derived && done < FED_BYTES && is_long(hash, from) &&
		       !signal_pending(current);
		err = more ? sha3soc_hash_start(hash, &cursor, size) :
			     hash_sg(staging, hash, derived, size);
		put_pages(earlier, nr_earlier);
		swap(pages, earlier);
		nr_earlier = nr_pages;
		cond_resched();
	} while (more && !err);

	put_pages(earlier, nr_earlier);
	return err ?: done;
}

/**
 * sha3soc_staging_feed() - add a caller's next bytes to a message
 * @staging: its buffer is overwritten
 * @hash: the message, which has claimed its core
 * @derived: the function whose root that is, or NULL
 * @from: at least one byte; is moved past those taken
 *
 * Return: how many bytes were taken, -EFAULT, or an error of the update.
 */
ssize_t sha3soc_staging_feed(struct sha3soc_staging *staging, struct sha3soc_hash *hash,
			     struct sha3soc_derived *derived, struct iov_iter *from)
{
	ssize_t size = 0;

	if (is_long(hash, from))
		size = feed_in_place(staging, hash, derived, from);
	return size ?: feed_copied(staging, hash, derived, from);
}
