/* SPDX-License-Identifier: MIT OR GPL-2.0-only */
/* What every call returns, in software and in the drivers alike. */
#ifndef SHA3SOC_STATUS_H
#define SHA3SOC_STATUS_H

/* Add at the end: logs and programs hold the numbers. */
#define SHA3SOC_STATUSES(X)                                                                        \
    X(OK, "success")                                                                               \
    X(NULL_POINTER, "a pointer that the call needs is null")                                       \
    X(UNKNOWN_ALGORITHM, "no such algorithm")                                                      \
    X(NO_CORE, "no core of this profile serves the algorithm")                                     \
    X(BAD_TAIL, "a tail is 0 to 7 bits in the low end of a byte, the rest zero")                   \
    X(BAD_LENGTH, "the algorithm cannot give this length of output")                               \
    X(NOT_EXTENDABLE, "the algorithm has a fixed digest and cannot be squeezed")                   \
    X(BAD_ORDER, "the message has ended, or has not begun")                                        \
    X(NO_SOC, "no sha3soc answers at this address")                                                \
    X(BAD_VERSION, "the SoC's registers or cores are of another version than this driver")         \
    X(BAD_INTERRUPT, "the SoC does not raise this interrupt")                                      \
    X(NOT_OPEN, "the device is not open")                                                          \
    X(BUSY, "the SoC is in use, and this call cannot wait")                                        \
    X(TIMEOUT, "the core did not answer in time")                                                  \
    X(EVICTED, "the message lost its core, which it had left idle")                                \
    X(BUS_ERROR, "the DMA cannot read the data's address")                                         \
    X(BAD_REPLY, "the core refused its input, or gave a reply of the wrong length")                \
    X(BAD_DIGEST, "a core failed its self-test: it is faulty, or is clocked too fast")             \
    X(CANNOT_COPY, "a compact core cannot give up the state of its message")                       \
    X(BAD_BATCH, "a buffer of the batch overlaps its list, or is out of the DMA's reach")          \
    X(BAD_PARAMETER, "the function lacks its key, or does not take this parameter or tail")        \
    X(BAD_ELEMENT, "the tuple's element is not as long as was announced")

enum sha3soc_status {
#define SHA3SOC_ENUMERATE(name, text) SHA3SOC_##name,
    SHA3SOC_STATUSES(SHA3SOC_ENUMERATE)
#undef SHA3SOC_ENUMERATE
};

/* The identifier, such as "SHA3SOC_BAD_TAIL". Never null. */
const char *sha3soc_status_name(enum sha3soc_status status);

/* A phrase that names the cause. Never null. */
const char *sha3soc_status_text(enum sha3soc_status status);

#endif
