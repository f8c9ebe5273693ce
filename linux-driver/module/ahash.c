// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * SHA-3 and its HMAC on the fast core, for the kernel's crypto API.
 *
 * Requests may come from softirq context and a turn at the SoC sleeps, so they
 * run on a workqueue. A request may also be abandoned at any point, so each one
 * ends with its whole state in its own context and nothing in the core.
 *
 * An algorithm must not be unregistered while anyone holds it or is looking it
 * up, and only the unloading of the module rules out both. So algorithms stay
 * registered when the SoC goes. Asked for a transform then, one retires: it
 * answers -EAGAIN, on which the API marks it as dying, passes over it from then
 * on, and gives this user the next best. A later binding registers a successor.
 */

#include <crypto/hmac.h>
#include <crypto/internal/hash.h>
#include <crypto/sha3.h>
#include <linux/delay.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/spinlock.h>
#include <linux/workqueue.h>

#include "driver.h"

#define PRIORITY	300

/**
 * struct sha3soc_alg - a registered algorithm
 * @base: what the crypto API knows of it
 * @id: its number in the catalogue
 * @retired: it has refused a transform; under retire_lock
 * @predecessor: the retired one whose place it took
 */
struct sha3soc_alg {
	struct ahash_alg base;
	enum sha3soc_id id;
	bool retired;
	struct sha3soc_alg *predecessor;
};

/**
 * struct sha3soc_tfm - a transform
 * @service: its algorithm; holds a reference to the SoC
 * @keyed: it is an HMAC
 * @ipad: the first block of the inner hash
 * @opad: the first block of the outer hash
 */
struct sha3soc_tfm {
	const struct sha3soc_service *service;
	bool keyed;
	u8 ipad[SHA3_224_BLOCK_SIZE];
	u8 opad[SHA3_224_BLOCK_SIZE];
};

/**
 * struct sha3soc_request - a request's context
 * @hash: the message; for an HMAC, the inner one
 * @work: runs the operation
 * @req: the request
 * @size: how much of @req->src the operation adds
 * @final: it also gives the digest
 */
struct sha3soc_request {
	struct sha3soc_hash hash;
	struct work_struct work;
	struct ahash_request *req;
	size_t size;
	bool final;
};

static struct workqueue_struct *workqueue;

/* A binding finds an algorithm retired, or else the algorithm finds that binding. */
static DEFINE_SPINLOCK(retire_lock);

static struct sha3soc_tfm *request_tfm(struct ahash_request *req)
{
	return crypto_ahash_ctx(crypto_ahash_reqtfm(req));
}

static int finish(const struct sha3soc_tfm *tfm, struct sha3soc_hash *hash,
		  const u8 *bytes, size_t size, u8 *digest)
{
	struct sha3soc_output output = {
		.bytes = digest,
		.size = tfm->service->algorithm->digest_bytes,
	};
	int err = sha3soc_hash_finish(hash, bytes, size, SHA3SOC_NO_TAIL, &output);

	if (err)
		memzero_explicit(digest, output.size);
	return err;
}

static int finish_request(struct ahash_request *req, struct sha3soc_hash *hash)
{
	const struct sha3soc_tfm *tfm = request_tfm(req);
	const struct sha3soc_algorithm *algorithm = tfm->service->algorithm;
	int err = finish(tfm, hash, NULL, 0, req->result);

	if (err || !tfm->keyed)
		return err;

	sha3soc_hash_init(hash, tfm->service);
	sha3soc_hash_prefix(hash, tfm->opad, algorithm->block_bytes);
	return finish(tfm, hash, req->result, algorithm->digest_bytes, req->result);
}

static void run_request(struct work_struct *work)
{
	struct sha3soc_request *ctx = container_of(work, struct sha3soc_request, work);
	struct ahash_request *req = ctx->req;
	struct sha3soc_cursor from = { .sg = req->src };
	size_t left, size;
	int err = 0;

	for (left = ctx->size; left && !err; left -= size) {
		size = min_t(size_t, left, SHA3SOC_TURN_BYTES);
		err = sha3soc_hash_update(&ctx->hash, &from, size);
	}
	if (ctx->final) {
		err = err ?: finish_request(req, &ctx->hash);
		sha3soc_hash_wipe(&ctx->hash);
	} else {
		err = sha3soc_hash_park(&ctx->hash) ?: err;
	}
	sha3soc_wipe_stack();

	local_bh_disable();
	ahash_request_complete(req, err);
	local_bh_enable();
}

static int submit(struct ahash_request *req, size_t size, bool final)
{
	struct sha3soc_request *ctx = ahash_request_ctx(req);

	ctx->req = req;
	ctx->size = size;
	ctx->final = final;
	INIT_WORK(&ctx->work, run_request);
	queue_work(workqueue, &ctx->work);
	return -EINPROGRESS;
}

static int sha3soc_ahash_init(struct ahash_request *req)
{
	struct sha3soc_request *ctx = ahash_request_ctx(req);
	const struct sha3soc_tfm *tfm = request_tfm(req);

	memset(&ctx->hash.state, 0, sizeof(ctx->hash.state)); /* all of it can be exported */
	sha3soc_hash_init(&ctx->hash, tfm->service);
	if (tfm->keyed) {
		sha3soc_hash_prefix(&ctx->hash, tfm->ipad, tfm->service->algorithm->block_bytes);
		sha3soc_wipe_stack();
	}
	return 0;
}

static int sha3soc_ahash_update(struct ahash_request *req)
{
	return submit(req, req->nbytes, false);
}

static int sha3soc_ahash_final(struct ahash_request *req)
{
	return submit(req, 0, true);
}

static int sha3soc_ahash_finup(struct ahash_request *req)
{
	return submit(req, req->nbytes, true);
}

static int sha3soc_ahash_digest(struct ahash_request *req)
{
	return sha3soc_ahash_init(req) ?: sha3soc_ahash_finup(req);
}

static int sha3soc_ahash_export(struct ahash_request *req, void *out)
{
	struct sha3soc_request *ctx = ahash_request_ctx(req);

	memcpy(out, &ctx->hash.state, sizeof(ctx->hash.state));
	sha3soc_wipe_stack();
	return 0;
}

static int sha3soc_ahash_import(struct ahash_request *req, const void *in)
{
	struct sha3soc_request *ctx = ahash_request_ctx(req);

	sha3soc_hash_init(&ctx->hash, request_tfm(req)->service);
	memcpy(&ctx->hash.state, in, sizeof(ctx->hash.state));
	sha3soc_wipe_stack();
	return 0;
}

static void wipe_key(struct sha3soc_tfm *tfm)
{
	sha3soc_wipe(tfm->ipad, sizeof(tfm->ipad));
	sha3soc_wipe(tfm->opad, sizeof(tfm->opad));
}

static int sha3soc_ahash_setkey(struct crypto_ahash *ahash, const u8 *key, unsigned int size)
{
	struct sha3soc_tfm *tfm = crypto_ahash_ctx(ahash);
	unsigned int i, block = crypto_ahash_blocksize(ahash);
	struct sha3soc_hash hash;
	int err = 0;

	wipe_key(tfm);
	if (size > block) {
		sha3soc_hash_init(&hash, tfm->service);
		err = finish(tfm, &hash, key, size, tfm->ipad);
		sha3soc_hash_wipe(&hash);
	} else if (size) {
		memcpy(tfm->ipad, key, size);
	}

	for (i = 0; i < block; i++) {
		tfm->opad[i] = tfm->ipad[i] ^ HMAC_OPAD_VALUE;
		tfm->ipad[i] ^= HMAC_IPAD_VALUE;
	}
	sha3soc_wipe_stack();
	return err;
}

static const struct sha3soc_service *find_service(struct sha3soc *soc,
						  const struct sha3soc_alg *alg)
{
	return sha3soc_find(soc, sha3soc_algorithm_by_id(alg->id), SHA3SOC_FAST);
}

static int sha3soc_ahash_init_tfm(struct crypto_ahash *ahash)
{
	struct hash_alg_common *halg = crypto_hash_alg_common(ahash);
	struct sha3soc_alg *alg = container_of(halg, struct sha3soc_alg, base.halg);
	struct sha3soc_tfm *tfm = crypto_ahash_ctx(ahash);
	struct sha3soc *soc;

	spin_lock(&retire_lock);
	soc = alg->retired ? NULL : sha3soc_get();
	tfm->service = soc ? find_service(soc, alg) : NULL;
	alg->retired = !tfm->service;
	spin_unlock(&retire_lock);

	if (!tfm->service) {
		if (soc)
			sha3soc_put(soc);
		return -EAGAIN;
	}
	/* Newer kernels give an algorithm without a setkey one of their own. */
	tfm->keyed = alg->base.setkey == sha3soc_ahash_setkey;
	crypto_ahash_set_reqsize(ahash, sizeof(struct sha3soc_request));
	return 0;
}

static void sha3soc_ahash_exit_tfm(struct crypto_ahash *ahash)
{
	struct sha3soc_tfm *tfm = crypto_ahash_ctx(ahash);

	wipe_key(tfm);
	sha3soc_put(tfm->service->slot->soc);
}

#define SHA3SOC_ALG(bits, name, driver_name, setkey_fn) {			\
	.id = SHA3SOC_SHA3_##bits,						\
	.base = {								\
		.init		= sha3soc_ahash_init,				\
		.update		= sha3soc_ahash_update,				\
		.final		= sha3soc_ahash_final,				\
		.finup		= sha3soc_ahash_finup,				\
		.digest		= sha3soc_ahash_digest,				\
		.export		= sha3soc_ahash_export,				\
		.import		= sha3soc_ahash_import,				\
		.setkey		= setkey_fn,					\
		.init_tfm	= sha3soc_ahash_init_tfm,			\
		.exit_tfm	= sha3soc_ahash_exit_tfm,			\
		.halg.digestsize = SHA3_##bits##_DIGEST_SIZE,			\
		.halg.statesize	= sizeof(struct sha3soc_state),			\
		.halg.base = {							\
			.cra_name	= name,					\
			.cra_driver_name = driver_name,				\
			.cra_priority	= PRIORITY,				\
			.cra_flags	= CRYPTO_ALG_ASYNC |			\
					  CRYPTO_ALG_KERN_DRIVER_ONLY,		\
			.cra_blocksize	= SHA3_##bits##_BLOCK_SIZE,		\
			.cra_ctxsize	= sizeof(struct sha3soc_tfm),		\
			.cra_module	= THIS_MODULE,				\
		},								\
	},									\
}

#define SHA3SOC_HASH(bits) \
	SHA3SOC_ALG(bits, "sha3-" #bits, "sha3-" #bits "-sha3soc", NULL)
#define SHA3SOC_HMAC(bits) \
	SHA3SOC_ALG(bits, "hmac(sha3-" #bits ")", "hmac-sha3-" #bits "-sha3soc", \
		    sha3soc_ahash_setkey)

static const struct sha3soc_alg templates[] = {
	SHA3SOC_HASH(224), SHA3SOC_HASH(256), SHA3SOC_HASH(384), SHA3SOC_HASH(512),
	SHA3SOC_HMAC(224), SHA3SOC_HMAC(256), SHA3SOC_HMAC(384), SHA3SOC_HMAC(512),
};

/* The latest copy of each template. Only the one bound device changes these. */
static struct sha3soc_alg *algs[ARRAY_SIZE(templates)];

static bool needs_successor(const struct sha3soc_alg *alg)
{
	bool retired;

	spin_lock(&retire_lock);
	retired = alg->retired;
	spin_unlock(&retire_lock);

	/* The API's mark follows the refusal at once, and frees the driver's name. */
	while (retired && !(READ_ONCE(alg->base.halg.base.cra_flags) & CRYPTO_ALG_DYING))
		fsleep(USEC_PER_MSEC);
	return retired;
}

/* Registers what the SoC's fast cores serve, which may be nothing. */
int sha3soc_ahash_register(struct sha3soc *soc)
{
	struct sha3soc_alg *alg;
	unsigned int i;
	int err;

	for (i = 0; i < ARRAY_SIZE(algs); i++) {
		if (!find_service(soc, &templates[i]) || (algs[i] && !needs_successor(algs[i])))
			continue;

		alg = kmemdup(&templates[i], sizeof(*alg), GFP_KERNEL);
		if (!alg)
			return -ENOMEM;
		err = crypto_register_ahash(&alg->base);
		if (err) {
			kfree(alg);
			return err;
		}
		alg->predecessor = algs[i];
		algs[i] = alg;
	}
	return 0;
}

int __init sha3soc_ahash_module_init(void)
{
	/* Not ordered: short requests get their turns between those of a long one. */
	workqueue = alloc_workqueue("sha3soc", WQ_UNBOUND | WQ_MEM_RECLAIM, 0);
	return workqueue ? 0 : -ENOMEM;
}

void sha3soc_ahash_module_exit(void)
{
	struct sha3soc_alg *alg;
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(algs); i++) {
		while ((alg = algs[i])) {
			algs[i] = alg->predecessor;
			crypto_unregister_ahash(&alg->base);
			kfree(alg);
		}
	}
	destroy_workqueue(workqueue);
}
