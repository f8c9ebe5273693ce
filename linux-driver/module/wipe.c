// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Wipes that reach DDR.
 *
 * memzero_explicit() clears the caches' copy, and DDR keeps the old bytes until
 * those lines happen to be evicted. The DMA API would clean them on an HP port
 * but not on the ACP, so this asks the ARM's two levels of cache directly.
 */

#include <linux/cacheflush.h>
#include <linux/mm.h>
#include <linux/string.h>
#include <asm/outercache.h>

#include "driver.h"

/* The calls below an entry point that handle data, and an exception taken in the deepest. */
#define STACK_BYTES	512

/* The same, if the only such calls are copy_from_user() and copy_to_user(). */
#define COPY_STACK_BYTES	320

/* The same, with the frames of a derived function's construction above them. */
#define CONSTRUCTION_STACK_BYTES	(STACK_BYTES + 256)

static void write_back(void *memory, size_t left)
{
	while (left) {
		size_t size = min_t(size_t, left, PAGE_SIZE - offset_in_page(memory));
		phys_addr_t start = is_vmalloc_addr(memory) ?
			PFN_PHYS(vmalloc_to_pfn(memory)) + offset_in_page(memory) : __pa(memory);

		__cpuc_flush_dcache_area(memory, size);
		outer_clean_range(start, start + size);
		memory += size;
		left -= size;
	}
}

/* For memory from kvmalloc() or on a stack. Does not sleep. */
void sha3soc_wipe(void *memory, size_t size)
{
	memzero_explicit(memory, size);
	write_back(memory, size);
}

/* Wipes what the caller's earlier calls left behind: their variables, and saved registers. */
noinline void sha3soc_wipe_stack(void)
{
	u8 below[STACK_BYTES];

	sha3soc_wipe(below, sizeof(below));
}

/* For a caller that made those two calls itself, and let no other function read the data. */
noinline void sha3soc_wipe_stack_of_copies(void)
{
	u8 frames[COPY_STACK_BYTES];

	sha3soc_wipe(frames, sizeof(frames));
}

noinline void sha3soc_wipe_stack_of_construction(void)
{
	u8 frames[CONSTRUCTION_STACK_BYTES];

	sha3soc_wipe(frames, sizeof(frames));
}
