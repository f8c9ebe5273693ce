/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* An open /dev/sha3, as file.c and message.c share it. */
#ifndef SHA3SOC_FILE_H
#define SHA3SOC_FILE_H

#include <linux/fs.h>

#include "driver.h"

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

static inline const struct sha3soc_function *function_of(const struct sha3soc_file *file)
{
	return file->derived ? sha3soc_derived_function(file->derived) : NULL;
}

static inline enum sha3soc_patience patience(bool nonblock)
{
	return nonblock ? SHA3SOC_WAIT_NEVER : SHA3SOC_WAIT_UNTIL_SIGNAL;
}

/* message.c; no other call may be using the file */
u64 sha3soc_file_default_output(const struct sha3soc_file *file);
void sha3soc_file_restart(struct sha3soc_file *file);
void sha3soc_file_deselect(struct sha3soc_file *file);
void sha3soc_file_select(struct sha3soc_file *file, const struct sha3soc_service *service);
ssize_t sha3soc_file_write(struct sha3soc_file *file, struct iov_iter *from, bool nonblock);
ssize_t sha3soc_file_read(struct sha3soc_file *file, struct iov_iter *to, bool nonblock);
int sha3soc_file_copy(struct sha3soc_file *to, struct sha3soc_file *from);

#endif
