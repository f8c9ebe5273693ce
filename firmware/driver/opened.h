#ifndef SHA3SOC_DRIVER_OPENED_H
#define SHA3SOC_DRIVER_OPENED_H

#include "sha3soc.h"

/* The one SoC that is open, or null. */
extern struct sha3soc_device *sha3soc_opened;

/* A context may come to init uninitialised, so only that device can say what it still holds. */
enum sha3soc_status sha3soc_drop_unfinished(struct sha3soc_context *context);

#endif
