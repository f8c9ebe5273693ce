// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * cSHAKE, KMAC, TupleHash, ParallelHash, TurboSHAKE and KT for /dev/sha3.
 *
 * common/'s construction says which bytes go to which of two messages: the
 * root, which is the file's own, and a leaf. Both are on a fast core, where no
 * wait can be interrupted, so a signal never cuts a step of it short.
 *
 * The parameters are hashed once. Each message begins as a copy of the result.
 */

#include <linux/mm.h>
#include <linux/sched.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "driver.h"
#include "sha3soc_construction.h"
#include "uapi/sha3soc_ioctl.h"

/* The most leaves between two looks for a signal. */
#define TURN_LEAVES	2048

/* The key, the customisation and the function name, one after the other. */
struct strings {
	struct kref ref;
	size_t size;
	u8 bytes[];
};

/**
 * struct sha3soc_derived - a function with its parameters, and a message of it
 * @function: which one
 * @strings: only for KT, which hashes its customisation last; shared with copies
 * @start: an empty message, and so as secret as the key
 * @start.construction: its construction
 * @start.root: the state of its root
 * @construction: of the message under way
 * @root: the message that gives the output
 * @leaf: has no slot until the message has had a leaf
 * @from: the caller's next bytes, during an update
 * @error: of the last operation on @root or @leaf
 */
struct sha3soc_derived {
	const struct sha3soc_function *function;
	struct strings *strings;
	struct {
		struct sha3soc_construction construction;
		struct sha3soc_state root;
	} start;
	struct sha3soc_construction construction;
	struct sha3soc_hash *root;
	struct sha3soc_hash leaf;
	struct sha3soc_cursor *from;
	int error;
};

static struct sha3soc_derived *owner(struct sha3soc_construction *construction)
{
	return container_of(construction, struct sha3soc_derived, construction);
}

static struct sha3soc_hash *hash_of(struct sha3soc_construction *c, enum sha3soc_node node)
{
	return node == SHA3SOC_ROOT ? owner(c)->root : &owner(c)->leaf;
}

/* The construction only has to know that it must stop. */
static enum sha3soc_status report(struct sha3soc_construction *c, int err)
{
	owner(c)->error = err;
	return err ? SHA3SOC_BAD_REPLY : SHA3SOC_OK;
}

static enum sha3soc_status begin(struct sha3soc_construction *c, enum sha3soc_node node,
				 const struct sha3soc_algorithm *sponge)
{
	const struct sha3soc_service service = { sponge, owner(c)->root->slot };

	sha3soc_hash_init(hash_of(c, node), &service);
	return SHA3SOC_OK;
}

static enum sha3soc_status absorb(struct sha3soc_construction *c, enum sha3soc_node node,
				  const u8 *bytes, size_t size)
{
	return report(c, sha3soc_hash_push(hash_of(c, node), bytes, size));
}

static enum sha3soc_status pass_on(struct sha3soc_construction *c, enum sha3soc_node node,
				   size_t size)
{
	return report(c, sha3soc_hash_update(hash_of(c, node), owner(c)->from, size));
}

static enum sha3soc_status finish_leaf(struct sha3soc_construction *c, struct sha3soc_tail tail,
				       u8 *value, size_t size)
{
	const struct sha3soc_output output = { .bytes = value, .size = size };

	cond_resched();
	return report(c, sha3soc_hash_finish(&owner(c)->leaf, NULL, 0, tail, &output));
}

static const struct sha3soc_sponge_ops ops = {
	.begin		= begin,
	.absorb		= absorb,
	.pass_on	= pass_on,
	.finish_leaf	= finish_leaf,
};

static void free_strings(struct kref *ref)
{
	struct strings *strings = container_of(ref, struct strings, ref);

	sha3soc_wipe(strings->bytes, strings->size);
	kvfree(strings);
}

static void put_strings(struct sha3soc_derived *derived)
{
	if (derived->strings)
		kref_put(&derived->strings->ref, free_strings);
	derived->strings = NULL;
}

/* Wipes all of the message but its root. */
static void wipe_tree(struct sha3soc_derived *derived)
{
	if (derived->leaf.slot)
		sha3soc_hash_wipe(&derived->leaf);
	derived->leaf.slot = NULL;
	sha3soc_wipe(&derived->construction, sizeof(derived->construction));
}

/* Wipes a message that has failed, which reports @err from now on. A key goes with it. */
void sha3soc_derived_lose(struct sha3soc_derived *derived, int err)
{
	struct sha3soc_hash *root = derived->root;

	wipe_tree(derived);
	sha3soc_hash_wipe(root);
	begin(&derived->construction, SHA3SOC_ROOT, &derived->function->sponge);
	WRITE_ONCE(root->state.error, err);
	derived->error = 0;

	if (derived->function->takes & SHA3SOC_TAKES_KEY) {
		sha3soc_wipe(&derived->start, sizeof(derived->start));
		derived->start.root = root->state;
		derived->start.root.error = -ENOKEY;
	}
}

/* Follows each call of the construction, and gives its result as an error number. */
static int settle(struct sha3soc_derived *derived, enum sha3soc_status status)
{
	int err = READ_ONCE(derived->root->state.error) ?: derived->error;

	if (err)
		sha3soc_derived_lose(derived, err);
	else if (status != SHA3SOC_OK)
		err = status == SHA3SOC_BAD_ELEMENT ? -EMSGSIZE : -EINVAL;
	sha3soc_wipe_stack_of_construction();
	return err;
}

static const u8 *fetch_string(u8 **place, u64 address, u32 size)
{
	u8 *string = *place;

	*place += size;
	if (address != (unsigned long)address ||
	    copy_from_user(string, u64_to_user_ptr(address), size))
		return NULL;
	return string;
}

static int fetch_parameters(struct sha3soc_derived *derived,
			    const struct sha3soc_ioc_function *request,
			    struct sha3soc_parameters *p)
{
	size_t size = request->key_size + request->custom_size + request->function_name_size;
	struct strings *strings;
	u8 *place;

	if (max3(request->key_size, request->custom_size, request->function_name_size) >
	    SHA3SOC_MAX_STRING_SIZE)
		return -E2BIG;
	if (derived->function->takes & SHA3SOC_TAKES_KEY && !request->key)
		return -ENOKEY;

	strings = kvmalloc(struct_size(strings, bytes, size), GFP_KERNEL_ACCOUNT);
	if (!strings)
		return -ENOMEM;
	kref_init(&strings->ref);
	strings->size = size;
	derived->strings = strings;

	place = strings->bytes;
	p->key = fetch_string(&place, request->key, request->key_size);
	p->custom = fetch_string(&place, request->custom, request->custom_size);
	p->function_name = fetch_string(&place, request->function_name,
					request->function_name_size);
	if (!p->key || !p->custom || !p->function_name)
		return -EFAULT;
	if (!request->key)
		p->key = NULL;

	p->key_size = request->key_size;
	p->custom_size = request->custom_size;
	p->function_name_size = request->function_name_size;
	p->block_size = request->block_size;
	p->domain = request->domain;
	p->key_tail = (struct sha3soc_tail){ request->key_tail.bits, request->key_tail.count };
	p->spare_bits = request->spare_bits;
	return 0;
}

/**
 * sha3soc_derived_alloc() - hash a caller's parameters, and begin an empty message
 * @function: which one
 * @request: the parameters, with addresses in the caller's memory
 * @root: an empty message on a core that derives; must be wiped after a failure
 *
 * Return: the function, or an error that uapi/sha3soc_ioctl.h lists.
 */
struct sha3soc_derived *sha3soc_derived_alloc(const struct sha3soc_function *function,
					      const struct sha3soc_ioc_function *request,
					      struct sha3soc_hash *root)
{
	struct sha3soc_derived *derived = kzalloc(sizeof(*derived), GFP_KERNEL_ACCOUNT);
	struct sha3soc_parameters parameters = {};
	enum sha3soc_status status = SHA3SOC_OK;
	int err;

	if (!derived)
		return ERR_PTR(-ENOMEM);
	derived->function = function;
	derived->root = root;

	err = fetch_parameters(derived, request, &parameters);
	if (!err)
		status = sha3soc_construction_init(&derived->construction, &ops, function,
						   &parameters);
	if (!err && status == SHA3SOC_OK)
		derived->error = sha3soc_hash_park(root);
	err = settle(derived, status) ?: err;
	if (err) {
		sha3soc_derived_free(derived);
		return ERR_PTR(err);
	}

	if (function->construction != SHA3SOC_CONSTRUCTION_KT)
		put_strings(derived);
	derived->start.construction = derived->construction;
	derived->start.root = root->state;
	return derived;
}

/**
 * sha3soc_derived_copy() - copy a function and its message
 * @from: the original, whose root is out of its core afterwards
 * @root: the copy's root, whose state the caller must copy
 *
 * Return: the copy, -ENOMEM, or why the message was lost.
 */
struct sha3soc_derived *sha3soc_derived_copy(struct sha3soc_derived *from,
					     struct sha3soc_hash *root)
{
	struct sha3soc_derived *copy;
	int err;

	from->error = sha3soc_hash_park(from->root);
	if (!from->error && from->leaf.slot)
		from->error = sha3soc_hash_park(&from->leaf);
	err = settle(from, SHA3SOC_OK);
	if (err)
		return ERR_PTR(err);

	copy = kmemdup(from, sizeof(*from), GFP_KERNEL_ACCOUNT);
	if (!copy)
		return ERR_PTR(-ENOMEM);
	copy->root = root;
	if (copy->strings)
		kref_get(&copy->strings->ref);
	return copy;
}

/* Wipes all but the root. Takes NULL too. */
void sha3soc_derived_free(struct sha3soc_derived *derived)
{
	if (!derived)
		return;
	wipe_tree(derived);
	put_strings(derived);
	sha3soc_wipe(derived, sizeof(*derived));
	kfree(derived);
}

const struct sha3soc_function *sha3soc_derived_function(const struct sha3soc_derived *derived)
{
	return derived->function;
}

/* Begins an empty message with the same parameters. The root must have been wiped. */
void sha3soc_derived_restart(struct sha3soc_derived *derived)
{
	wipe_tree(derived);
	derived->construction = derived->start.construction;
	derived->root->state = derived->start.root;
	sha3soc_wipe_stack();
}

/* The most bytes for one update. */
size_t sha3soc_derived_turn_bytes(const struct sha3soc_derived *derived)
{
	const struct sha3soc_leaves *leaves = &derived->construction.leaves;

	if (leaves->sponge && leaves->size < SHA3SOC_TURN_BYTES / TURN_LEAVES)
		return leaves->size * TURN_LEAVES;
	return SHA3SOC_TURN_BYTES;
}

/* This and the next two change nothing if they give -EINVAL or -EMSGSIZE. */
int sha3soc_derived_element(struct sha3soc_derived *derived, u64 bits)
{
	return settle(derived, sha3soc_construction_element(&derived->construction, bits));
}

int sha3soc_derived_update(struct sha3soc_derived *derived, struct sha3soc_cursor *from,
			   size_t size)
{
	derived->from = from;
	return settle(derived, sha3soc_construction_update(&derived->construction, size));
}

/* Ends the message with @tail, and replaces that with the one that the root must end with. */
int sha3soc_derived_finish(struct sha3soc_derived *derived, struct sha3soc_tail *tail,
			   size_t output_bytes)
{
	enum sha3soc_status status = sha3soc_construction_end(&derived->construction, *tail);

	if (status == SHA3SOC_OK) {
		status = sha3soc_construction_finish(&derived->construction, output_bytes, tail);
		wipe_tree(derived);
	}
	return settle(derived, status);
}
