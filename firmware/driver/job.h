/*
 * A job is one call's use of a core, from acquiring the SoC to releasing it. Its caller drives it
 * while it moves quickly, and then hands it to the interrupt handler and sleeps or returns.
 */
#ifndef SHA3SOC_DRIVER_JOB_H
#define SHA3SOC_DRIVER_JOB_H

#include "sha3soc.h"

enum sha3soc_job_kind {
    SHA3SOC_JOB_ABSORB,  /* no output */
    SHA3SOC_JOB_SQUEEZE, /* whole blocks of output, and the core keeps the state */
    SHA3SOC_JOB_FINAL,   /* the last output; the context is wiped */
};

/* The request must be valid. Once the message has had output, only its digest counts. */
enum sha3soc_status sha3soc_job_run(struct sha3soc_context *context, enum sha3soc_job_kind kind,
                                    const struct sha3soc_request *request);
enum sha3soc_status sha3soc_job_start(struct sha3soc_context *context, enum sha3soc_job_kind kind,
                                      const struct sha3soc_request *request);

/* Has a message on a fast core keep its state in its context. */
enum sha3soc_status sha3soc_job_park(struct sha3soc_context *context);

/* Sleeps while the context has a job, and returns its failure or OK. */
enum sha3soc_status sha3soc_job_wait(struct sha3soc_context *context,
                                     struct sha3soc_device *device);

/* In a turn: stops the context's job, if any, and wipes its state from the SoC and the context. */
enum sha3soc_status sha3soc_job_abort(struct sha3soc_context *context,
                                      struct sha3soc_device *device);

/* The handler of the interrupt and the alarm. */
void sha3soc_job_service(void *device);

#endif
