// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Moves packets into the selected core, and its replies out.
 *
 * The caller holds the SoC's lock. No wait here can be interrupted, since the
 * DMA may be reading the caller's pages, but each has a time-out. After any
 * error the SoC needs sha3soc_hw_reset().
 */

#include <linux/bitfield.h>
#include <linux/dma-mapping.h>
#include <linux/io.h>
#include <linux/iopoll.h>
#include <linux/jiffies.h>
#include <linux/moduleparam.h>

#include "driver.h"

/* These take about as long as it does to sleep and wake. */
#define POLLS_BEFORE_SLEEP	120

/* More than this, in and out together, outlasts those polls. */
#define POLLED_BYTES		8192
#define POLLED_BYTES_COMPACT	1024

/* A reset takes about 70 cycles of the fabric, once the DMA's bursts are in. */
#define RESET_TIMEOUT_US	10000

static unsigned int timeout_ms = 1000;
module_param(timeout_ms, uint, 0644);
MODULE_PARM_DESC(timeout_ms, "Time after which a core that does not answer is reset");

irqreturn_t sha3soc_hw_interrupt(int irq, void *data)
{
	struct sha3soc *soc = data;

	/*
	 * Read back, so that the line is low before the handler returns. And not
	 * relaxed, or this 0 could land after the other CPU's next sleep_on().
	 */
	writel_relaxed(0, soc->regs + SHA3SOC_REG_IRQ_ENABLE);
	readl(soc->regs + SHA3SOC_REG_IRQ_ENABLE);
	sha3soc_count(soc, SHA3SOC_COUNT_INTERRUPTS, 1);
	complete(&soc->interrupt);
	return IRQ_HANDLED;
}

static u32 read_status(struct sha3soc *soc)
{
	u32 status = readl_relaxed(soc->regs + SHA3SOC_REG_STATUS);

	soc->room = FIELD_GET(SHA3SOC_STATUS_FREE, status);
	return status;
}

/* IRQ_ENABLE has the layout of STATUS. Returns the jiffies left, or 0. */
static unsigned long sleep_on(struct sha3soc *soc, u32 events, unsigned long timeout)
{
	reinit_completion(&soc->interrupt);
	writel(events, soc->regs + SHA3SOC_REG_IRQ_ENABLE);
	timeout = wait_for_completion_timeout(&soc->interrupt, timeout);
	if (!timeout)
		writel_relaxed(0, soc->regs + SHA3SOC_REG_IRQ_ENABLE);
	return timeout;
}

static bool is_worth_polling(const struct sha3soc *soc)
{
	return soc->mapped_bytes + soc->store.size <=
	       (soc->selected->profile == SHA3SOC_FAST ? POLLED_BYTES : POLLED_BYTES_COMPACT);
}

static int await(struct sha3soc *soc, u32 events, u32 *status)
{
	unsigned long timeout = msecs_to_jiffies(READ_ONCE(timeout_ms));
	unsigned int polls = is_worth_polling(soc) ? POLLS_BEFORE_SLEEP : 0;

	events |= SHA3SOC_STATUS_ERROR;
	while (!((*status = read_status(soc)) & events)) {
		if (polls) {
			polls--;
		} else if (timeout) {
			timeout = sleep_on(soc, events, timeout);
		} else {
			sha3soc_count(soc, SHA3SOC_COUNT_TIMEOUTS, 1);
			dev_err_ratelimited(soc->dev, "the core does not answer (status %#x)\n",
					    *status);
			return -EIO;
		}
	}
	if (*status & SHA3SOC_STATUS_ERROR) {
		dev_err_ratelimited(soc->dev, "%s (status %#x)\n",
				    *status & SHA3SOC_STATUS_BUS ? "the DMA cannot reach memory" :
				    "the core refused its input", *status);
		return -EIO;
	}
	return 0;
}

static int take_entry(struct sha3soc *soc)
{
	u32 status;
	int err;

	if (!soc->room) {
		err = await(soc, SHA3SOC_STATUS_HALF_FREE, &status);
		if (err)
			return err;
	}
	soc->room--;
	return 0;
}

static void unmap_all(struct sha3soc *soc)
{
	while (soc->nr_mappings) {
		unsigned int i = --soc->nr_mappings;

		dma_unmap_page(soc->dev, soc->mappings[i].address, soc->mappings[i].size,
			       soc->mappings[i].direction);
	}
	soc->mapped_bytes = 0;
}

/* There must be room for one more mapping. */
static int map_input(struct sha3soc *soc, struct page *page, size_t offset, size_t size,
		     dma_addr_t *address)
{
	*address = dma_map_page(soc->dev, page, offset, size, DMA_TO_DEVICE);
	if (dma_mapping_error(soc->dev, *address))
		return -EIO;
	soc->mappings[soc->nr_mappings++] =
		(struct sha3soc_mapping){ *address, size, DMA_TO_DEVICE };
	soc->mapped_bytes += size;
	return 0;
}

static int map_store(struct sha3soc *soc, u8 *bytes, size_t size, enum dma_data_direction direction)
{
	dma_addr_t address = dma_map_single(soc->dev, bytes, size, direction);

	if (dma_mapping_error(soc->dev, address))
		return -EIO;
	soc->store = (struct sha3soc_mapping){ address, size, direction };
	return 0;
}

static void unmap_store(struct sha3soc *soc)
{
	if (soc->store.size)
		dma_unmap_single(soc->dev, soc->store.address, soc->store.size,
				 soc->store.direction);
	soc->store.size = 0;
}

/**
 * sha3soc_hw_reset() - stop the DMA, and wipe the FIFOs and some cores
 * @soc: the device
 * @which: SHA3SOC_RESET_SELECTED or SHA3SOC_RESET_EVERY
 *
 * Return: 0, or -ETIMEDOUT if the memory port is stuck.
 */
int sha3soc_hw_reset(struct sha3soc *soc, u32 which)
{
	u32 status;
	int err;

	writel(which, soc->regs + SHA3SOC_REG_RESET);
	err = read_poll_timeout(read_status, status, status & SHA3SOC_STATUS_DRAINED, 0,
				RESET_TIMEOUT_US, false, soc);
	if (err)
		dev_err_ratelimited(soc->dev, "the reset does not end (status %#x)\n", status);
	unmap_all(soc);
	unmap_store(soc);
	return err;
}

/* Brings the SoC to a known state, and proves that its interrupt arrives. */
int sha3soc_hw_start(struct sha3soc *soc)
{
	int err = sha3soc_hw_reset(soc, SHA3SOC_RESET_EVERY);

	if (err)
		return err;
	if (!sleep_on(soc, SHA3SOC_STATUS_DRAINED, HZ))
		return dev_err_probe(soc->dev, -ENXIO, "the SoC does not raise this interrupt\n");
	return 0;
}

/* Input may have gone to the wrong core, so the next reset takes all of them. */
bool sha3soc_hw_misrouted(struct sha3soc *soc)
{
	return read_status(soc) & SHA3SOC_STATUS_BAD_SELECT;
}

void sha3soc_hw_select(struct sha3soc_slot *slot)
{
	struct sha3soc *soc = slot->soc;

	lockdep_assert_held(&soc->lock);

	if (soc->selected != slot)
		writel_relaxed(slot - soc->slots, soc->regs + SHA3SOC_REG_SELECT);
	soc->selected = slot;
}

/* A copy of constant size is a load and a store, and one of any size is a call. */
static void copy_word(void *to, const void *from, size_t count)
{
	if (count == sizeof(u32))
		memcpy(to, from, sizeof(u32));
	else
		memcpy(to, from, count);
}

/* Queues bytes through the registers. With @last, the last of them ends the packet. */
int sha3soc_hw_push(struct sha3soc *soc, const u8 *bytes, size_t size, bool last)
{
	while (size) {
		size_t count = min(size, sizeof(u32));
		__le32 word = 0;
		int err;

		err = take_entry(soc);
		if (err)
			return err;

		copy_word(&word, bytes, count);
		bytes += count;
		size -= count;
		writel_relaxed(le32_to_cpu(word),
			       soc->regs + (last && !size ? SHA3SOC_REG_PUSH_LAST(count) :
							    SHA3SOC_REG_PUSH(count)));
	}
	return 0;
}

/*
 * Queues bytes for the DMA; they must stay until a reply or sha3soc_hw_drain().
 * Each piece is mapped only now, so that cleaning it overlaps hashing the last.
 */
int sha3soc_hw_dma(struct sha3soc *soc, struct page *page, size_t offset, size_t size, bool last)
{
	dma_addr_t address;
	int err = 0;

	if (soc->nr_mappings == ARRAY_SIZE(soc->mappings))
		err = sha3soc_hw_drain(soc);
	if (!err)
		err = take_entry(soc) ?: map_input(soc, page, offset, size, &address);
	if (err)
		return err;

	writel_relaxed(address, soc->regs + SHA3SOC_REG_DMA_ADDRESS);
	writel(size | (last ? SHA3SOC_DMA_LENGTH_LAST : 0), soc->regs + SHA3SOC_REG_DMA_LENGTH);
	sha3soc_count(soc, SHA3SOC_COUNT_DMA_BYTES, size);
	return 0;
}

/* A reply that nobody asked for must not pass for the next user's digest. */
static int check_silence(struct sha3soc *soc, u32 status)
{
	if (!(status & SHA3SOC_STATUS_WORDS))
		return 0;
	dev_err_ratelimited(soc->dev, "the core spoke unasked (status %#x)\n", status);
	return -EIO;
}

int sha3soc_hw_expect_silence(struct sha3soc *soc)
{
	return check_silence(soc, read_status(soc));
}

/* Waits until the core has taken all that was queued. */
int sha3soc_hw_drain(struct sha3soc *soc)
{
	u32 status;
	int err = await(soc, SHA3SOC_STATUS_DRAINED, &status);

	if (!err)
		unmap_all(soc);
	return err;
}

/**
 * sha3soc_hw_receive() - read one whole reply
 * @soc: the device
 * @bytes: where to
 * @size: the room there
 *
 * Return: the reply's size, in whole words but at most @size, or -EIO.
 */
ssize_t sha3soc_hw_receive(struct sha3soc *soc, u8 *bytes, size_t size)
{
	size_t done = 0;
	u32 status, words;
	int err;

	do {
		err = await(soc, SHA3SOC_STATUS_REPLY | SHA3SOC_STATUS_HALF_FULL, &status);
		if (err)
			return err;

		words = FIELD_GET(SHA3SOC_STATUS_WORDS, status);
		if (words > DIV_ROUND_UP(size - done, sizeof(u32)))
			return -EIO;
		while (words--) {
			__le32 word = cpu_to_le32(readl_relaxed(soc->regs + SHA3SOC_REG_POP));
			size_t count = min(size - done, sizeof(word));

			copy_word(bytes + done, &word, count);
			done += count;
		}
	} while (!(status & SHA3SOC_STATUS_REPLY));

	unmap_all(soc);
	return done;
}

/* Has the DMA write the next reply, of exactly @size bytes. Call it before the core is asked. */
int sha3soc_hw_store(struct sha3soc *soc, u8 *bytes, size_t size)
{
	int err = map_store(soc, bytes, size, DMA_FROM_DEVICE);

	if (err)
		return err;

	writel_relaxed(soc->store.address, soc->regs + SHA3SOC_REG_STORE_ADDRESS);
	writel(size | SHA3SOC_STORE_LENGTH_LAST, soc->regs + SHA3SOC_REG_STORE_LENGTH);
	return 0;
}

/* Waits until all replies are in memory, and gives the buffers back to the CPU. */
static int await_stores(struct sha3soc *soc)
{
	u32 status;
	int err = await(soc, SHA3SOC_STATUS_STORED, &status) ?: check_silence(soc, status);

	if (err)
		return err;

	rmb(); /* STATUS was read relaxed, and the buffer must not be read before it */
	unmap_all(soc);
	unmap_store(soc);
	return 0;
}

int sha3soc_hw_await_store(struct sha3soc *soc)
{
	size_t size = soc->store.size;
	int err = await_stores(soc);

	if (!err)
		sha3soc_count(soc, SHA3SOC_COUNT_STORED_BYTES, size);
	return err;
}

/* An access takes about 100 cycles, so a register that is right is left alone. */
static void set_register(struct sha3soc *soc, unsigned int offset, u32 *known, u32 value)
{
	if (*known != value)
		writel_relaxed(value, soc->regs + offset);
	*known = value;
}

/* Runs a list on the selected core, which must be idle. @command is the low half of each one's. */
int sha3soc_hw_run_list(struct sha3soc *soc, u32 command, const struct sha3soc_list *list)
{
	dma_addr_t address;
	unsigned int i;
	int err;

	err = map_store(soc, list->buffer, list->bytes, DMA_BIDIRECTIONAL);
	if (err)
		return err;
	for (i = 0; i < list->count; i++) {
		list->entries[i].data += soc->store.address;
		list->entries[i].reply += soc->store.address;
	}
	err = map_input(soc, virt_to_page(list->entries), offset_in_page(list->entries),
			list->count * sizeof(*list->entries), &address);
	if (err)
		return err;

	set_register(soc, SHA3SOC_REG_LIST_COMMAND, &soc->list_command, command);
	set_register(soc, SHA3SOC_REG_LIST_COUNT, &soc->list_count, list->count);
	writel(address, soc->regs + SHA3SOC_REG_LIST_ADDRESS);
	return await_stores(soc);
}
