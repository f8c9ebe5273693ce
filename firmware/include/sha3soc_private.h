/* The driver's state. It is declared here only so that programs can allocate it. */
#ifndef SHA3SOC_PRIVATE_H
#define SHA3SOC_PRIVATE_H

#include "sha3soc_construction.h"
#include "sha3soc_frame.h"
#include "sha3soc_port.h"
#include "sha3soc_sw.h"

#define SHA3SOC_MAX_SLOTS 32
#define SHA3SOC_LISTED_LEAVES 16

/* One core of the SoC. */
struct sha3soc_slot {
    struct sha3soc_context *holder; /* whose state is in the core */
    uint64_t idle_since;
    uint32_t features; /* its word of the directory */
};

/* Packets on their way to the selected core, and its reply. */
struct sha3soc_transfer {
    struct sha3soc_framer *framer; /* gives more packets; null after the last */
    struct sha3soc_packet packet;
    size_t piece;             /* the next of the packet's pieces to queue */
    bool pinned;              /* the DMA reads memory that the next packet would overwrite */
    const uint8_t *clean_end; /* the caller's data is out of the caches up to here */
    size_t clean_limit;       /* how much of it to clean, at most, before queuing any */
    enum { SHA3SOC_MAY_LEAD, SHA3SOC_LEADING, SHA3SOC_LED } lead; /* see transfer.c */
    unsigned room;     /* at least this many entries of the input queue are free */
    uint8_t *reply;    /* where its next byte goes; null if none is due */
    size_t reply_room; /* for bytes from the output FIFO */
    uint32_t last_status;
    enum sha3soc_status result;
};

/* A reply on its way to memory. The bytes before and after its body go to uncached memory. */
struct sha3soc_stores {
    uint8_t *reply;
    size_t size; /* 0 while there is no such reply */
    size_t head;
    size_t body;
    size_t queued;
};

/* The call that the SoC is working for. */
struct sha3soc_job {
    struct sha3soc_context *context; /* null while the SoC is free, or runs a list */
    bool is_list;
    bool closes;       /* the context ends with this job */
    bool has_tail;     /* its packet holds the message's last bits */
    bool on_interrupt; /* the handler drives the job, and no longer its caller */
    uint64_t deadline;
    void (*done)(enum sha3soc_status status, void *argument);
    void *argument;
};

/* How long a list may be, which is 0 if there are none, and what its registers hold. */
struct sha3soc_list {
    size_t most;
    uint32_t command, count;
};

struct sha3soc_device {
    uintptr_t address; /* 0 while closed */
    uint64_t timeout_ticks;
    uint64_t idle_ticks;
    uint64_t answered_at; /* when the service saw the interrupt that open tries */
    unsigned queue_entries;
    bool in_callback;
    struct sha3soc_reach reach; /* empty unless the DMA is coherent */
    struct sha3soc_list list;
    struct sha3soc_job job;
    struct sha3soc_transfer transfer;
    struct sha3soc_stores stores;
    const struct sha3soc_uncached *uncached; /* null unless the bitstream and the port can store */
    struct sha3soc_slot *selected;
    struct sha3soc_slot slots[SHA3SOC_MAX_SLOTS];
    struct sha3soc_slot *slot_for[SHA3SOC_ALGORITHM_COUNT][SHA3SOC_FAST + 1];
};

/* Where the state of a hardware message is. */
enum sha3soc_place { SHA3SOC_NOT_BEGUN, SHA3SOC_IN_CORE, SHA3SOC_SAVED };

struct sha3soc_context {
    const struct sha3soc_algorithm *algorithm; /* null unless the context is open */
    struct sha3soc_device *device;             /* null for software */
    struct sha3soc_slot *slot;
    enum sha3soc_place place;
    enum sha3soc_status failure;
    bool ended;
    bool whole_message; /* it is sha3soc_hash's own, and no byte is ever copied into it */
    struct sha3soc_tail tail;
    union {
        struct sha3soc_sw software;
        struct {
            struct sha3soc_framer framer;
            size_t saved_bytes;
            uint8_t saved[SHA3SOC_MAX_SAVED_BYTES];
            size_t unread_bytes; /* at the end of the block that was squeezed last */
            uint8_t squeezed[SHA3SOC_MAX_BLOCK_BYTES];
        };
    };
};

#endif
