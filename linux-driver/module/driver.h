/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Driver for the sha3soc hash accelerator.
 *
 *   file.c, ahash.c  /dev/sha3 and the crypto API
 *   message.c        the message of one open file
 *   batch.c          many messages in one call on /dev/sha3
 *   derived.c        KMAC and the other derived functions on /dev/sha3
 *   staging.c        from a caller's memory to a message
 *   hash.c           messages, and how they share the cores
 *   hw.c             the input queue, the DMA and the interrupt
 *   core.c, sysfs.c  the platform device
 *   selftest.c       the proof, on binding, that the cores and the DMA work
 *   wipe.c           wipes that reach DDR
 *
 * Lock order: sha3soc.files_lock, sha3soc_file.lock, sha3soc_slot.turnstile,
 * sha3soc.lock. Two files are locked in the order of their addresses. User
 * memory is never touched under the last two locks.
 */
#ifndef SHA3SOC_DRIVER_H
#define SHA3SOC_DRIVER_H

#include <linux/atomic.h>
#include <linux/completion.h>
#include <linux/dma-direction.h>
#include <linux/interrupt.h>
#include <linux/kref.h>
#include <linux/mutex.h>
#include <linux/scatterlist.h>
#include <linux/timer.h>
#include <linux/wait.h>

#include "sha3soc_frame.h"
#include "sha3soc_regs.h"

/* The most that one message hashes while others wait for the SoC. */
#define SHA3SOC_TURN_PAGES	64
#define SHA3SOC_TURN_BYTES	(SHA3SOC_TURN_PAGES * PAGE_SIZE)

/* The most output of one turn, which then takes far longer than starting it. */
#define SHA3SOC_BUFFER_BYTES	16384

struct iov_iter;
struct sha3soc_batch;
struct sha3soc_derived;
struct sha3soc_function;
struct sha3soc_ioc_batch;
struct sha3soc_ioc_function;

/* How long to wait for a compact core. */
enum sha3soc_patience {
	SHA3SOC_WAIT_NEVER,
	SHA3SOC_WAIT_UNTIL_SIGNAL,
	SHA3SOC_WAIT_UNTIL_KILLED,
};

enum sha3soc_counter {
	SHA3SOC_COUNT_MESSAGES,
	SHA3SOC_COUNT_BYTES,
	SHA3SOC_COUNT_DMA_BYTES,
	SHA3SOC_COUNT_STORED_BYTES,
	SHA3SOC_COUNT_INTERRUPTS,
	SHA3SOC_COUNT_SAVES,
	SHA3SOC_COUNT_EVICTIONS,
	SHA3SOC_COUNT_ERRORS,
	SHA3SOC_COUNT_TIMEOUTS,
	SHA3SOC_COUNTERS
};

/**
 * struct sha3soc_slot - one core
 * @soc: the SoC that it is in
 * @profile: a fast core can save its state, and a compact one cannot
 * @list_entries: the most messages in a list for it; 0 if it cannot have lists
 * @overlaps: it takes in one listed message while it computes another
 * @chains: it runs a chain by itself
 * @derives: it has the sponges of the derived functions
 * @holder: the message whose state is in the core; written under @soc->lock
 * @lease: pending while the holder of a compact core may keep it
 * @turnstile: lines up those who wait for a compact core
 */
struct sha3soc_slot {
	struct sha3soc *soc;
	enum sha3soc_profile profile;
	unsigned int list_entries;
	bool overlaps;
	bool chains;
	bool derives;
	struct sha3soc_hash *holder;
	struct timer_list lease;
	struct mutex turnstile;	/* guards no data */
};

/* An algorithm that a core computes. */
struct sha3soc_service {
	const struct sha3soc_algorithm *algorithm;
	struct sha3soc_slot *slot;
};

/* Memory that is mapped for the DMA. */
struct sha3soc_mapping {
	dma_addr_t address;
	size_t size;
	enum dma_data_direction direction;
};

/**
 * struct sha3soc - the device, kept after unbinding until its last user leaves
 * @ref: held by the binding, each open file and each crypto transform
 * @dev: the platform device
 * @regs: the registers
 * @clk: the fabric's clock
 * @coherent: mapping memory for the DMA costs no work on the caches
 * @can_store: the DMA may write output to memory
 * @slots: the cores
 * @services: what they compute
 * @nr_services: entries of @services in use
 * @counters: shown in sysfs
 * @vacancy: woken when a compact core may have come free
 * @interrupt: completed by the interrupt handler
 * @files_lock: held to change or walk @files
 * @files: the open ones
 * @lock: held for one turn at the hardware
 * @gone: the driver was unbound, so @dev, @regs and @clk are no more
 * @unfinished: the last turn has left input in the queue, for the next to wait for
 * @selected: the slot that the queue leads to
 * @packet: the one being sent; here, so that there is less stack to wipe
 * @room: the input queue has at least this many free entries
 * @list_command: what LIST_COMMAND holds, or 0 if that is unknown
 * @list_count: the same for LIST_COUNT
 * @mappings: what the DMA may still be reading
 * @nr_mappings: entries of @mappings in use
 * @mapped_bytes: their sizes together
 * @store: what the DMA may still be writing; its size is 0 if nothing
 */
struct sha3soc {
	struct kref ref;
	struct device *dev;
	void __iomem *regs;
	struct clk *clk;
	bool coherent;
	bool can_store;
	struct sha3soc_slot slots[SHA3SOC_DIRECTORY_SLOT_COUNT];
	struct sha3soc_service services[SHA3SOC_DIRECTORY_SERVICE_COUNT];
	unsigned int nr_services;
	atomic64_t counters[SHA3SOC_COUNTERS];
	wait_queue_head_t vacancy;
	struct completion interrupt;
	struct mutex files_lock;	/* for the next */
	struct list_head files;

	struct mutex lock;	/* for the hardware, and all that follows */
	bool gone;
	bool unfinished;
	struct sha3soc_slot *selected;
	struct sha3soc_packet packet;
	unsigned int room;
	u32 list_command;
	u32 list_count;
	struct sha3soc_mapping mappings[SHA3SOC_TURN_PAGES];
	unsigned int nr_mappings;
	size_t mapped_bytes;
	struct sha3soc_mapping store;
};

/* The error of a message that was wiped, and not lost. */
#define SHA3SOC_WIPED	(-EINVAL)

/**
 * struct sha3soc_state - all of a message that is not in a core; may be copied
 * @framer: its position, and the bytes that do not yet make a packet
 * @error: if not 0, why it was lost
 * @saved_bytes: the size of @saved, or 0 if there is nothing to restore
 * @saved: a fast core's state, as the packet that restores it
 */
struct sha3soc_state {
	struct sha3soc_framer framer;
	int error;
	unsigned int saved_bytes;
	u8 saved[SHA3SOC_MAX_SAVED_BYTES];
};

/**
 * struct sha3soc_hash - one message
 * @slot: its core
 * @state: belongs to its user, and to anyone with the SoC's lock while it holds @slot
 */
struct sha3soc_hash {
	struct sha3soc_slot *slot;
	struct sha3soc_state state;
};

/* A position in a scatterlist. */
struct sha3soc_cursor {
	struct scatterlist *sg;
	size_t offset;
};

/**
 * struct sha3soc_output - where a core's output goes
 * @bytes: the buffer
 * @size: how many bytes; whole blocks if @more
 * @more: keep the state, to be squeezed again
 * @dma_safe: @bytes is from kmalloc(), and shares no cache line with other data
 */
struct sha3soc_output {
	u8 *bytes;
	size_t size;
	bool more;
	bool dma_safe;
};

/* A message of a list, as the SoC reads it. */
struct sha3soc_list_entry {
	u32 data;
	u32 size;
	u32 reply;
	u32 command;	/* its high half */
};

/**
 * struct sha3soc_list - whole messages, for the SoC to work through by itself
 * @entries: from kmalloc(); their addresses are offsets in @buffer until the list runs
 * @count: at least 1
 * @buffer: the messages and their replies; from kmalloc(), with cache lines of its own
 * @bytes: how much of it they take
 */
struct sha3soc_list {
	struct sha3soc_list_entry *entries;
	unsigned int count;
	u8 *buffer;
	size_t bytes;
};

/**
 * struct sha3soc_staging - what lies between a caller's memory and a core
 * @buffer: SHA3SOC_BUFFER_BYTES, for short input on its way in or output on its way out
 * @used_bytes: how much of it has held data, which DDR may hold still
 * @pages: the long input of this turn and of the last
 * @sg: this turn's pages, or @buffer
 */
struct sha3soc_staging {
	u8 *buffer;
	size_t used_bytes;
	struct page *pages[2][SHA3SOC_TURN_PAGES];
	struct scatterlist sg[SHA3SOC_TURN_PAGES];
};

static inline void sha3soc_staging_use(struct sha3soc_staging *staging, size_t bytes)
{
	staging->used_bytes = max(staging->used_bytes, bytes);
}

static inline void sha3soc_count(struct sha3soc *soc, enum sha3soc_counter counter, s64 amount)
{
	atomic64_add(amount, &soc->counters[counter]);
}

/* core.c */
struct sha3soc *sha3soc_get(void);
void sha3soc_put(struct sha3soc *soc);
const struct sha3soc_service *sha3soc_find(struct sha3soc *soc,
					   const struct sha3soc_algorithm *algorithm,
					   enum sha3soc_profile profile);

/* hw.c */
irqreturn_t sha3soc_hw_interrupt(int irq, void *data);
int sha3soc_hw_start(struct sha3soc *soc);
int sha3soc_hw_reset(struct sha3soc *soc, u32 which);
bool sha3soc_hw_misrouted(struct sha3soc *soc);
void sha3soc_hw_select(struct sha3soc_slot *slot);
int sha3soc_hw_push(struct sha3soc *soc, const u8 *bytes, size_t size, bool last);
int sha3soc_hw_dma(struct sha3soc *soc, struct page *page, size_t offset, size_t size, bool last);
int sha3soc_hw_expect_silence(struct sha3soc *soc);
int sha3soc_hw_drain(struct sha3soc *soc);
ssize_t sha3soc_hw_receive(struct sha3soc *soc, u8 *bytes, size_t size);
int sha3soc_hw_store(struct sha3soc *soc, u8 *bytes, size_t size);
int sha3soc_hw_await_store(struct sha3soc *soc);
int sha3soc_hw_run_list(struct sha3soc *soc, u32 command, const struct sha3soc_list *list);

/* hash.c */
void sha3soc_slot_init(struct sha3soc *soc, struct sha3soc_slot *slot);
void sha3soc_hash_init(struct sha3soc_hash *hash, const struct sha3soc_service *service);
void sha3soc_hash_prefix(struct sha3soc_hash *hash, const u8 *bytes, size_t size);
bool sha3soc_hash_ready(const struct sha3soc_hash *hash);
int sha3soc_hash_claim(struct sha3soc_hash *hash, enum sha3soc_patience patience);
int sha3soc_hash_update(struct sha3soc_hash *hash, struct sha3soc_cursor *from, size_t size);
int sha3soc_hash_start(struct sha3soc_hash *hash, struct sha3soc_cursor *from, size_t size);
int sha3soc_hash_push(struct sha3soc_hash *hash, const u8 *bytes, size_t size);
int sha3soc_hash_finish(struct sha3soc_hash *hash, const u8 *bytes, size_t size,
			struct sha3soc_tail tail, const struct sha3soc_output *output);
int sha3soc_hash_squeeze(struct sha3soc_hash *hash, const struct sha3soc_output *output);
int sha3soc_hash_park(struct sha3soc_hash *hash);
void sha3soc_hash_wipe(struct sha3soc_hash *hash);
int sha3soc_hash_list(const struct sha3soc_service *service, const struct sha3soc_list *list);

/* staging.c */
int sha3soc_staging_init(struct sha3soc_staging *staging);
void sha3soc_staging_wipe(struct sha3soc_staging *staging);
void sha3soc_staging_free(struct sha3soc_staging *staging);
ssize_t sha3soc_staging_feed(struct sha3soc_staging *staging, struct sha3soc_hash *hash,
			     struct sha3soc_derived *derived, struct iov_iter *from);

/* derived.c */
struct sha3soc_derived *sha3soc_derived_alloc(const struct sha3soc_function *function,
					      const struct sha3soc_ioc_function *request,
					      struct sha3soc_hash *root);
struct sha3soc_derived *sha3soc_derived_copy(struct sha3soc_derived *from,
					     struct sha3soc_hash *root);
void sha3soc_derived_free(struct sha3soc_derived *derived);
const struct sha3soc_function *sha3soc_derived_function(const struct sha3soc_derived *derived);
void sha3soc_derived_restart(struct sha3soc_derived *derived);
void sha3soc_derived_lose(struct sha3soc_derived *derived, int err);
size_t sha3soc_derived_turn_bytes(const struct sha3soc_derived *derived);
int sha3soc_derived_element(struct sha3soc_derived *derived, u64 bits);
int sha3soc_derived_update(struct sha3soc_derived *derived, struct sha3soc_cursor *from,
			   size_t size);
int sha3soc_derived_finish(struct sha3soc_derived *derived, struct sha3soc_tail *tail,
			   size_t output_bytes);

/* batch.c */
struct sha3soc_batch *sha3soc_batch_alloc(void);
void sha3soc_batch_free(struct sha3soc_batch *batch);
int sha3soc_batch_run(struct sha3soc_batch *batch, const struct sha3soc_service *service,
		      enum sha3soc_patience patience, struct sha3soc_ioc_batch __user *argp);

/* file.c */
extern struct miscdevice sha3soc_miscdev;
void sha3soc_wipe_files(struct sha3soc *soc);

/* ahash.c */
int sha3soc_ahash_module_init(void);
void sha3soc_ahash_module_exit(void);
int sha3soc_ahash_register(struct sha3soc *soc);

/* selftest.c */
int sha3soc_selftest(struct sha3soc *soc);

/* wipe.c */
void sha3soc_wipe(void *memory, size_t size);
void sha3soc_wipe_stack(void);
void sha3soc_wipe_stack_of_copies(void);
void sha3soc_wipe_stack_of_construction(void);

/* sysfs.c */
extern const struct attribute_group *sha3soc_groups[];

#endif
