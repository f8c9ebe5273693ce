/* One whole message, by way of a context, where no list can take it. */
#ifndef SHA3SOC_DRIVER_WHOLE_H
#define SHA3SOC_DRIVER_WHOLE_H

#include "sha3soc.h"

/* The message must be valid. */
enum sha3soc_status sha3soc_hash_whole(struct sha3soc_device *device, enum sha3soc_engine engine,
                                       const struct sha3soc_algorithm *algorithm,
                                       const struct sha3soc_message *message);

#endif
