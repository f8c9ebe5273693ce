/* SPDX-License-Identifier: (GPL-2.0-only WITH Linux-syscall-note) OR MIT */
/*
 * /dev/sha3: each open file is one hash, SHA3-256 until another is selected.
 *
 * write() adds to the message. read() ends it and returns the raw digest, in
 * any parts, and then end of file. The next write(), even of no bytes, begins a
 * new message. So does the next read(), of an empty one, once the process that
 * took the digest's last byte has met end of file or closed a descriptor of it.
 *
 * Errors:
 *   EBADF      read() on a file that is not open for writing too
 *   ENOENT     the bitstream has no core for the algorithm
 *   EAGAIN     O_NONBLOCK is set, and another message holds the compact core
 *   ETIMEDOUT  the message left a compact core idle, and lost it to another
 *   EIO        the core failed or hung, and was reset
 *   ENODEV     the driver was unbound
 *   EMSGSIZE   a tuple's element is not as long as was announced
 *   ENOKEY     a failure has wiped the key, so the function must be selected again
 *
 * After ETIMEDOUT or EIO the message is lost. Every call reports that until a
 * read() has, or until SHA3SOC_IOC_RESET; only then does write() begin anew.
 */
#ifndef _UAPI_SHA3SOC_IOCTL_H
#define _UAPI_SHA3SOC_IOCTL_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define SHA3SOC_NAME_SIZE	32

#define SHA3SOC_CORE_ANY	0	/* the fast core if there is one */
#define SHA3SOC_CORE_COMPACT	1	/* one message at a time */
#define SHA3SOC_CORE_FAST	2	/* any number, in turns */

#define SHA3SOC_FLAG_EXTENDABLE	0x1	/* the output has any length */

/**
 * struct sha3soc_ioc_service - one algorithm on one core
 * @index: which entry to get, from 0; the only input
 * @core: SHA3SOC_CORE_COMPACT or SHA3SOC_CORE_FAST
 * @flags: SHA3SOC_FLAG_*
 * @block_bytes: the size of a block
 * @digest_bytes: the size of the digest; only customary if extendable
 * @name: such as "sha3-256"
 */
struct sha3soc_ioc_service {
	__u32 index;
	__u32 core;
	__u32 flags;
	__u32 block_bytes;
	__u32 digest_bytes;
	char name[SHA3SOC_NAME_SIZE];
};

/**
 * struct sha3soc_ioc_select - a choice of algorithm
 * @core: SHA3SOC_CORE_*
 * @name: in any letter case, ended by a NUL
 */
struct sha3soc_ioc_select {
	__u32 core;
	char name[SHA3SOC_NAME_SIZE];
};

/**
 * struct sha3soc_ioc_tail - the bits after a message's last whole byte
 * @bits: in the low end of the byte, as in FIPS 202; the rest are zero
 * @count: 0 to 7
 */
struct sha3soc_ioc_tail {
	__u8 bits;
	__u8 count;
};

#define SHA3SOC_MAX_STRING_SIZE		0x20000

/**
 * struct sha3soc_ioc_function - a function of SP 800-185 or RFC 9861
 * @key: the address of KMAC's key; not 0, even if the key is empty
 * @custom: the address of the customisation
 * @function_name: the address of cSHAKE's, which is for functions that NIST defines
 * @key_size: in bytes, and like the next two at most SHA3SOC_MAX_STRING_SIZE
 * @custom_size: in bytes
 * @function_name_size: in bytes
 * @block_size: ParallelHash's, in bytes; 8192 by default
 * @core: SHA3SOC_CORE_*; only a fast core has these functions
 * @domain: TurboSHAKE's, from 0x01 to 0x7f; 0x1f by default
 * @key_tail: for a key that ends within a byte
 * @spare_bits: for an output that does: so many top bits of its last byte do not count
 * @name: such as "kmac256", with no length; in any letter case, ended by a NUL
 *
 * Leave at 0 what the function does not take, or what is to have its default.
 */
struct sha3soc_ioc_function {
	__aligned_u64 key;
	__aligned_u64 custom;
	__aligned_u64 function_name;
	__u32 key_size;
	__u32 custom_size;
	__u32 function_name_size;
	__u32 block_size;
	__u32 core;
	__u8 domain;
	struct sha3soc_ioc_tail key_tail;
	__u8 spare_bits;
	char name[SHA3SOC_NAME_SIZE];
};

#define SHA3SOC_BATCH_MAX_COUNT		65536
#define SHA3SOC_BATCH_MAX_OUTPUT	0x1000000	/* bytes, of all digests together */

/* A link of a chain ends with a counter of one byte and then a value, as in SLH-DSA-SHAKE-128. */
#define SHA3SOC_LINK_SIZE	64
#define SHA3SOC_LINK_VALUE_SIZE	16
#define SHA3SOC_MAX_REPEATS	255

/**
 * struct sha3soc_ioc_message - one whole message of a batch, or one chain
 * @data: the address of its bytes, of any alignment
 * @digest: the address for its digest; may overlap @data, but no other message
 * @size: how many bytes; may be 0
 * @digest_size: the algorithm's own or, if that is extendable, any but 0
 * @repeats: 0 for a plain hash. Otherwise @data is a link, @digest_size is that
 *	of its value, and the algorithm is extendable. So many times the digest
 *	becomes the value, the counter goes up by 1 modulo 256, and the link is
 *	hashed again. @data stays as it is.
 * @reserved: must be 0
 */
struct sha3soc_ioc_message {
	__aligned_u64 data;
	__aligned_u64 digest;
	__u32 size;
	__u32 digest_size;
	__u32 repeats;
	__u32 reserved;
};

/**
 * struct sha3soc_ioc_batch - messages to hash in one call
 * @messages: the address of an array of &struct sha3soc_ioc_message
 * @count: its length; may be 0
 * @bad_index: the only output, and written only if an entry is refused
 */
struct sha3soc_ioc_batch {
	__aligned_u64 messages;
	__u32 count;
	__u32 bad_index;
};

#define SHA3SOC_SPONGE_EMPTY		0	/* no block is absorbed yet */
#define SHA3SOC_SPONGE_ABSORBING	1
#define SHA3SOC_SPONGE_SQUEEZING	2

/**
 * struct sha3soc_ioc_sponge - a message between two steps; all zeros is an empty one
 * @phase: SHA3SOC_SPONGE_*
 * @held_size: how much of @held is in use
 * @lanes: the core's state
 * @held: the message's last bytes, which are not absorbed yet
 *
 * It may be copied and moved. It is as secret as the message, and yours to wipe.
 */
struct sha3soc_ioc_sponge {
	__u32 phase;
	__u32 held_size;
	__u8 lanes[200];
	__u8 held[168];
};

#define SHA3SOC_STEP_SHA3_224	1
#define SHA3SOC_STEP_SHA3_256	2
#define SHA3SOC_STEP_SHA3_384	3
#define SHA3SOC_STEP_SHA3_512	4
#define SHA3SOC_STEP_SHAKE128	5
#define SHA3SOC_STEP_SHAKE256	6
/* Only cSHAKE's sponge: begin the message with the encoded name and customisation. */
#define SHA3SOC_STEP_CSHAKE128	128
#define SHA3SOC_STEP_CSHAKE256	129

#define SHA3SOC_STEP_MORE	0x1	/* a later step wants more output */

/**
 * struct sha3soc_ioc_step - bytes to add to a message, and then output to take
 * @sponge: the address of its &struct sha3soc_ioc_sponge; 0 if @data is all of it
 * @data: the address of the bytes, of any alignment
 * @output: the address for the output
 * @size: how many bytes; must be 0 once the message has given output
 * @output_size: 0 lets the message go on. Otherwise the algorithm's own or, if
 *	that is extendable, any up to SHA3SOC_BATCH_MAX_OUTPUT.
 * @algorithm: SHA3SOC_STEP_SHA3_224 to SHA3SOC_STEP_CSHAKE256; the same in every step
 * @flags: 0, or SHA3SOC_STEP_MORE with a sponge and whole blocks of extendable output
 */
struct sha3soc_ioc_step {
	__aligned_u64 sponge;
	__aligned_u64 data;
	__aligned_u64 output;
	__u32 size;
	__u32 output_size;
	__u32 algorithm;
	__u32 flags;
};

#define SHA3SOC_IOC_MAGIC	0xBC

/* Describes what the bitstream serves. ENOENT follows the last entry. */
#define SHA3SOC_IOC_LIST	_IOWR(SHA3SOC_IOC_MAGIC, 0, struct sha3soc_ioc_service)

/* Drops the message and any key, and changes the algorithm. A failure changes nothing. */
#define SHA3SOC_IOC_SELECT	_IOW(SHA3SOC_IOC_MAGIC, 1, struct sha3soc_ioc_select)

/*
 * Sets how many bytes an extendable algorithm gives before end of file, for
 * each message that ends from now on. With 0, as after SELECT, there is no end.
 * Other algorithms take only 0 and the size of their digest.
 *
 * KMAC, TupleHash and ParallelHash hash this length too. They take any below
 * 4 GiB, and 0 stands for 32 bytes at strength 128 and 64 at strength 256.
 */
#define SHA3SOC_IOC_SET_OUTPUT	_IOW(SHA3SOC_IOC_MAGIC, 2, __u64)

/* Sets the tail of this message. Like write(), it may begin one. RFC 9861 has none. */
#define SHA3SOC_IOC_SET_TAIL	_IOW(SHA3SOC_IOC_MAGIC, 3, struct sha3soc_ioc_tail)

/* Wipes the message, its output and its error, and begins an empty one. A key stays. */
#define SHA3SOC_IOC_RESET	_IO(SHA3SOC_IOC_MAGIC, 4)

/*
 * Hashes a batch with the file's algorithm and core. The file's own message,
 * its tail and its length of output play no part, and stay as they are.
 *
 * These refuse the batch before any of it runs, and change no digest:
 *   EINVAL  an entry breaks the rules above
 *   EFAULT  the array or a message cannot be read, or a digest not be written
 *   E2BIG   the batch is past SHA3SOC_BATCH_MAX_COUNT or SHA3SOC_BATCH_MAX_OUTPUT
 *   EBUSY   the file's own message holds the compact core
 *   EBADF   the file is not open for both reading and writing
 *   EOPNOTSUPP  the file has a function, from SHA3SOC_IOC_SELECT_FUNCTION
 *   ENOMEM, ENOENT, EAGAIN, EINTR
 *
 * Once it runs, only a signal that kills interrupts it. That, EIO, ETIMEDOUT,
 * ENODEV, and EFAULT from memory that was unmapped meanwhile, leave zeros in
 * all of its digests.
 */
#define SHA3SOC_IOC_HASH_MANY	_IOWR(SHA3SOC_IOC_MAGIC, 5, struct sha3soc_ioc_batch)

/*
 * Drops the message of the file with the given descriptor, and makes that file
 * a copy of this one: its algorithm with any key, its length of output, its
 * message and its unread output. Each then goes its own way. A failure leaves
 * the other as it is.
 *   EOPNOTSUPP  the core is compact, and so cannot give up its state
 *   EBADF       one of the two is not open for both reading and writing
 *   EINVAL      the other is not another open file of this device
 */
#define SHA3SOC_IOC_COPY_TO	_IOW(SHA3SOC_IOC_MAGIC, 6, __s32)

/*
 * As SELECT, for a function with its parameters, which are copied. They hold
 * for every message until the next selection. After EIO a key is wiped, and
 * later messages give ENOKEY.
 *
 * A failure leaves the file with no algorithm, so that a plain digest cannot
 * pass for a MAC. It gives ENOENT until a selection succeeds.
 *   ENOENT  there is no such function, or the bitstream has no core for it
 *   ENOKEY  the function needs a key
 *   EINVAL  it does not take a parameter, or one is out of range
 *   E2BIG   a string is past SHA3SOC_MAX_STRING_SIZE
 *   EFAULT, ENOMEM, EIO
 */
#define SHA3SOC_IOC_SELECT_FUNCTION	_IOW(SHA3SOC_IOC_MAGIC, 7, struct sha3soc_ioc_function)

/*
 * Begins a TupleHash's next element, with its length in BITS. Like write(), it
 * may begin a message. Only the last element may have a tail.
 *   EINVAL    the file's function is another
 *   EMSGSIZE  the element before is not whole. read() says the same, and so
 *             does a write() past the element's end. The message is unharmed.
 */
#define SHA3SOC_IOC_ELEMENT	_IOW(SHA3SOC_IOC_MAGIC, 8, __u64)

/*
 * Takes one step of a message whose state is in the caller's memory, and returns
 * the size of the algorithm's block. The file's own algorithm and message play
 * no part, so one file serves any number of messages, threads and processes.
 *
 * The sponge is updated, unless the step takes the last output. A step that
 * fails leaves it as it was, if it could be written at all, and may be tried
 * again; its output is then not to be used. Once a step runs, only a signal
 * that kills interrupts it. With no sponge it is a batch of one message.
 *   EINVAL      the step or the sponge breaks the rules above
 *   ENOENT      the bitstream has no core for the algorithm
 *   EOPNOTSUPP  there is a sponge, and the only core is compact
 *   E2BIG, EBADF, EBUSY, EFAULT, ENOMEM, EAGAIN, EINTR, EIO, ENODEV, as for a batch
 */
#define SHA3SOC_IOC_STEP	_IOW(SHA3SOC_IOC_MAGIC, 9, struct sha3soc_ioc_step)

#endif
