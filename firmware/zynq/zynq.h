/*
 * The Zynq-7000's processing system, for programs that run on CPU 0, bare or under FreeRTOS.
 *
 * Start-up turns on the MMU, both caches, NEON, the timer and interrupts, runs any constructors,
 * and calls main().
 * Addresses are mapped one to one. Register names follow the Zynq-7000 TRM (UG585).
 */
#ifndef ZYNQ_H
#define ZYNQ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Marks a large buffer that start-up need not clear. */
#define ZYNQ_NOINIT __attribute__((section(".noinit")))

#define ZYNQ_DDR_END 0x20000000u

/* Where the program begins, and where its code and constants end. */
extern uint8_t zynq_vectors[], zynq_writable[];

/* Runs main() once the Zynq is ready. Each system in ports/ has its own. */
_Noreturn void zynq_launch(int (*program)(void));

/* Prints "exit STATUS" and halts, as returning from main() does. */
_Noreturn void zynq_exit(int status);

/* Prints "fault: " and the cause, formatted as by console_print, and exits with status 1. */
__attribute__((format(printf, 1, 2))) _Noreturn void zynq_stop(const char *format, ...);

/* What main() returns to. A C library's glue replaces it, to call exit(). */
_Noreturn void zynq_finish(int status);

/* Below each stack lie this many bytes that are not mapped. Reaching them stops the program. */
#define ZYNQ_GUARD_BYTES (256u * 1024)
size_t zynq_main_stack_bytes(void);

/*
 * Stacks for a kernel, whose tasks run in system mode. `allocate` gives the lowest address, or null
 * if there is no room. `free` wipes. `start_thread` sets up the thread-local variables, which lie
 * above the top. `switch` says whose turn it is.
 */
struct zynq_stack {
    const void *bottom, *top;
    const char *task;
};
void *zynq_stack_allocate(size_t size);
void zynq_stack_free(void *bottom);
void zynq_stack_start_thread(void *top);
void zynq_stack_switch(struct zynq_stack next);

/* Reads a register. False if nothing is mapped there or the bus answers with an error. */
bool zynq_probe(uintptr_t address, uint32_t *value);

/* Clocks, as the boot loader set them. */
uint32_t zynq_cpu_hz(void);
uint32_t zynq_fabric_hz(void); /* FCLK_CLK0 */

/* CPU cycles since start-up, in steps of two. Unlike the PMU's counter, it runs during WFI. */
uint64_t zynq_cycles(void);

/* Raises ZYNQ_ALARM_IRQ once, when zynq_cycles() reaches `cycles`. Replaces an earlier alarm. */
#define ZYNQ_ALARM_IRQ 27u
void zynq_alarm_set(uint64_t cycles);
void zynq_alarm_cancel(void);

/* Raises ZYNQ_TICK_IRQ `hz` times a second. Its handler must clear it. */
#define ZYNQ_TICK_IRQ 29u
void zynq_tick_start(uint32_t hz);
void zynq_tick_clear(void);

/* Level-sensitive interrupts, by their number in the GIC. */
#define ZYNQ_FIRST_SHARED_IRQ 32u /* those below belong to one CPU */
#define ZYNQ_IRQ_COUNT 96u
void zynq_irq_attach(unsigned irq, void (*handler)(void));
void zynq_irq_detach(unsigned irq);

/* Calls the handler, for a kernel that acknowledges and ends interrupts itself. */
void zynq_irq_handle(uint32_t acknowledged);

/* How many interrupts have been handled, modulo 2^32. */
uint32_t zynq_irq_count(void);

/* Masks interrupts and returns what zynq_irq_restore() needs to undo that. */
static inline uint32_t zynq_irq_mask(void) {
    uint32_t cpsr;
    __asm__ volatile("mrs %0, cpsr\n cpsid i" : "=r"(cpsr)::"memory");
    return cpsr;
}

static inline void zynq_irq_restore(uint32_t cpsr) {
    __asm__ volatile("msr cpsr_c, %0" ::"r"(cpsr) : "memory");
}

/* With interrupts masked: sleeps until one is pending, lets its handler run and masks again. */
void zynq_irq_wait(void);

/* Those of zynq_cycles() that the CPU has slept through in there. */
uint64_t zynq_idle_cycles(void);

#define ZYNQ_CACHE_LINE_BYTES 32u

/* Write dirty lines back to DDR, where a bus master in the fabric can see them. */
void zynq_cache_clean(const void *start, size_t size);
void zynq_cache_clean_all(void);

/* The same in two stages: all of L1 once, and then any ranges of L2. */
void zynq_cache_clean_l1(void);
void zynq_cache_clean_l2(const void *start, size_t size);

/* Drops whole lines, with any changes to them, so that the CPU sees what a DMA has written. */
void zynq_cache_invalidate(void *start, size_t size);

/* Cleans, and drops the lines too, so that the CPU sees what a debugger or a DMA writes to DDR. */
void zynq_cache_flush_all(void);

/* Sends uncached writes on to DDR. A DSB alone takes them only as far as L2's store buffer. */
void zynq_cache_drain(void);

/* A section of DDR that no cache holds. It belongs to the driver's port. */
extern uint8_t zynq_uncached[];

/* The console: whichever UART the boot loader enabled, at the baud rate that it set. */
unsigned zynq_uart_number(void);
void zynq_uart_put(char byte);
char zynq_uart_get(void);

#endif
