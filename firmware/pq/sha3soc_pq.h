/* What the post-quantum schemes share: who hashes for them, and a way to time that. */
#ifndef SHA3SOC_PQ_H
#define SHA3SOC_PQ_H

#include "sha3soc.h"

struct sha3soc_hasher {
    struct sha3soc_device *device; /* open; or null, for software */
    enum sha3soc_engine engine;
};

/* Chooses the hasher of mlkem-native and mldsa-native, for all tasks. There is no default. */
void sha3soc_pq_use(const struct sha3soc_hasher *hasher);

/*
 * Those libraries cannot be told that a hash has failed, and would go on to make a key or a
 * signature from wrong bytes. So the call into the library never returns: the glue wipes what it
 * holds, calls this function if the program defines it, and then stops the program. The function
 * may leave by longjmp, or end its task.
 */
void sha3soc_pq_failed(enum sha3soc_status status);

/* A program that defines these has them called before and after every FIPS 202 call. */
void sha3soc_pq_enter(void);
void sha3soc_pq_leave(void);

#define SHA3SOC_PQ_TIMED(call) (sha3soc_pq_enter(), (void)(call), sha3soc_pq_leave())

#endif
