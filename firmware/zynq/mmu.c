/*
 * A flat map. The data cache works only with the MMU on.
 *
 * The program and its stacks are in 4 KiB pages, so that code can be read-only and each stack can
 * have a hole below it. The rest is in 1 MiB sections.
 */
#include "internal.h"
#include "zynq.h"

#define SECTION_SHIFT 20
#define SECTION_READ_WRITE (2u | 3u << 10)
#define WRITE_BACK_SHARED (1u << 16 | 1u << 12 | 1u << 3 | 1u << 2) /* S, TEX 001, C, B */
#define UNCACHED_NO_EXECUTE (1u << 12 | 1u << 4)                    /* TEX 001, XN */
#define DEVICE_NO_EXECUTE (1u << 4 | 1u << 2)                       /* XN, B */

#define TABLE_OF_PAGES 1u
#define PAGE_WRITE_BACK_SHARED (2u | 1u << 10 | 1u << 6 | 3u << 4 | 1u << 3 | 1u << 2)
#define PAGE_READ_ONLY (1u << 9)

/* The walks go through both caches, with the attributes of the memory that holds the tables. */
#define TTBR_WRITE_BACK_SHARED (1u << 6 | 1u << 3 | 1u << 1)
#define DACR_DOMAIN0_CLIENT 1u

#define SCTLR_MMU (1u << 0)
#define SCTLR_DATA_CACHE (1u << 2)
#define SCTLR_BRANCH_PREDICTION (1u << 11)
#define SCTLR_INSTRUCTION_CACHE (1u << 12)

extern uint8_t zynq_stacks[];
extern uint32_t zynq_pages[];

static _Alignas(16384) uint32_t sections[4096];

static void map_sections(uint32_t first, uint32_t last, uint32_t attributes) {
    for (uint32_t i = first >> SECTION_SHIFT; i <= last >> SECTION_SHIFT; i++)
        sections[i] = i << SECTION_SHIFT | attributes | SECTION_READ_WRITE;
}

static void map_pages(uintptr_t start, uintptr_t end, uint32_t attributes) {
    for (uintptr_t page = start; page < end; page += PAGE_BYTES)
        zynq_pages[page / PAGE_BYTES] = page | attributes;
    __asm__ volatile("dsb\n mcr p15, 0, %0, c8, c7, 0\n dsb\n isb" ::"r"(0) : "memory"); /* TLBs */
}

void zynq_map(uintptr_t start, uintptr_t end) {
    map_pages(start, end, PAGE_WRITE_BACK_SHARED);
}

void zynq_mmu_init(void) {
    const uintptr_t paged_end = (uintptr_t)zynq_stacks_end;
    for (uintptr_t start = 0; start < paged_end; start += 1u << SECTION_SHIFT)
        sections[start >> SECTION_SHIFT] =
            (uintptr_t)&zynq_pages[start / PAGE_BYTES] | TABLE_OF_PAGES;
    map_pages((uintptr_t)zynq_vectors, (uintptr_t)zynq_writable,
              PAGE_WRITE_BACK_SHARED | PAGE_READ_ONLY);
    zynq_map((uintptr_t)zynq_writable, (uintptr_t)zynq_stacks);

    map_sections(paged_end, ZYNQ_DDR_END - 1, WRITE_BACK_SHARED);
    map_sections((uintptr_t)zynq_uncached, (uintptr_t)zynq_uncached, UNCACHED_NO_EXECUTE);
    map_sections(0x40000000, 0xbfffffff, DEVICE_NO_EXECUTE); /* the fabric, by M_AXI_GP0 and 1 */
    map_sections(0xe0000000, 0xe02fffff, DEVICE_NO_EXECUTE); /* I/O peripherals */
    map_sections(0xf8000000, 0xf8ffffff, DEVICE_NO_EXECUTE); /* SLCR, GIC, timers, L2 controller */

    uint32_t sctlr;
    __asm__ volatile("mrc p15, 0, %0, c1, c0, 0" : "=r"(sctlr));
    sctlr |= SCTLR_MMU | SCTLR_DATA_CACHE | SCTLR_BRANCH_PREDICTION | SCTLR_INSTRUCTION_CACHE;

    __asm__ volatile("mcr p15, 0, %[zero], c2, c0, 2\n"  /* TTBCR: one table */
                     "mcr p15, 0, %[table], c2, c0, 0\n" /* TTBR0 */
                     "mcr p15, 0, %[dacr], c3, c0, 0\n"
                     "mcr p15, 0, %[zero], c8, c7, 0\n" /* invalidate the TLBs, */
                     "mcr p15, 0, %[zero], c7, c5, 0\n" /* the instruction cache */
                     "mcr p15, 0, %[zero], c7, c5, 6\n" /* and the branch predictor */
                     "dsb\n isb\n"
                     "mcr p15, 0, %[sctlr], c1, c0, 0\n"
                     "isb"
                     :
                     : [zero] "r"(0), [table] "r"((uintptr_t)sections | TTBR_WRITE_BACK_SHARED),
                       [dacr] "r"(DACR_DOMAIN0_CLIENT), [sctlr] "r"(sctlr)
                     : "memory");
}
