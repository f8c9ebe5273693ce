// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Proves that each core gives a known digest, which it would not if it were
 * clocked too fast, and that the DMA reads what the CPU has just written.
 *
 * The ACP sees the L1 cache only if the kernel has turned on the snoop control
 * unit and maps memory as shared, which no driver can ask. Otherwise long
 * messages would get wrong digests. So one message takes both ways into a core.
 */

#include <linux/clk.h>
#include <linux/device.h>
#include <linux/slab.h>
#include <linux/string.h>

#include "driver.h"
#include "sha3soc_check.h"

#define MESSAGE_BYTES	1024

/* The first leaves the message in the L1 cache, where the second changes it. */
#define ROUNDS		2

static int digest(const struct sha3soc_service *service, u8 *message, size_t size, bool by_dma,
		  u8 *result)
{
	struct sha3soc_output output = {
		.bytes = result,
		.size = service->algorithm->digest_bytes,
	};
	size_t mapped = by_dma ? size : 0;
	struct scatterlist sg;
	struct sha3soc_cursor from = { .sg = &sg };
	struct sha3soc_hash hash;
	int err;

	sg_init_one(&sg, message, size);
	sha3soc_hash_init(&hash, service);
	err = sha3soc_hash_claim(&hash, SHA3SOC_WAIT_NEVER) ?:
	      sha3soc_hash_update(&hash, &from, mapped) ?:
	      sha3soc_hash_finish(&hash, message, size - mapped, SHA3SOC_NO_TAIL, &output);
	sha3soc_hash_wipe(&hash);
	return err;
}

static int test_cores(struct sha3soc *soc, u8 *message, u8 *result)
{
	const struct sha3soc_service *service;
	const struct sha3soc_slot *tested = NULL;
	int err;

	sha3soc_check_message(message);
	for (service = soc->services; service < soc->services + soc->nr_services; service++) {
		/* The directory lists each core's algorithms together. */
		if (service->slot == tested)
			continue;
		tested = service->slot;

		err = digest(service, message, SHA3SOC_CHECK_BYTES, false, result);
		if (err || !sha3soc_check_passes(service->algorithm, result))
			return dev_err_probe(soc->dev, err ?: -EIO,
					     "%s fails its self-test; is %lu Hz too fast a clock?\n",
					     service->algorithm->name, clk_get_rate(soc->clk));
	}
	return 0;
}

static int test_dma(struct sha3soc *soc, u8 *message, u8 *by_dma, u8 *by_registers)
{
	const struct sha3soc_service *service = soc->services;
	unsigned int round;
	int err;

	for (round = 0; round < ROUNDS; round++) {
		memset(message, round + 1, MESSAGE_BYTES);
		err = digest(service, message, MESSAGE_BYTES, true, by_dma) ?:
		      digest(service, message, MESSAGE_BYTES, false, by_registers);
		if (err)
			return err;
		if (memcmp(by_dma, by_registers, service->algorithm->digest_bytes))
			return dev_err_probe(soc->dev, -EIO,
					     "the DMA reads stale data; the ACP needs CONFIG_SMP\n");
	}
	return 0;
}

int sha3soc_selftest(struct sha3soc *soc)
{
	u8 *message, *results;
	unsigned int i;
	int err;

	if (!soc->nr_services)
		return 0;

	message = kmalloc(MESSAGE_BYTES + 2 * SHA3SOC_MAX_DIGEST_BYTES, GFP_KERNEL);
	if (!message)
		return -ENOMEM;
	results = message + MESSAGE_BYTES;

	err = test_cores(soc, message, results) ?:
	      test_dma(soc, message, results, results + SHA3SOC_MAX_DIGEST_BYTES);
	kfree(message);

	for (i = 0; i < ARRAY_SIZE(soc->counters); i++)
		atomic64_set(&soc->counters[i], 0);
	return err;
}
