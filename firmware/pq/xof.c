#include "hasher.h"
#include "min.h"
#include "sha3soc_xof.h"

void sha3soc_xof_init(struct sha3soc_xof *xof, const struct sha3soc_hasher *hasher,
                      unsigned algorithm) {
    xof->hasher = *hasher;
    xof->algorithm = algorithm;
    xof->has_context = false;
    xof->input_bytes = xof->given_bytes = 0;
    if (is_software(hasher))
        sha3soc_sponge_init(&xof->sponge, sha3soc_algorithm_by_id(algorithm));
}

static size_t room(const struct sha3soc_xof *xof) {
    return sizeof xof->kept - xof->input_bytes;
}

/* Brings a context to where the kept input and the output so far have led. */
static enum sha3soc_status open_context(struct sha3soc_xof *xof) {
    if (xof->has_context)
        return SHA3SOC_OK;
    enum sha3soc_status status =
        sha3soc_init(&xof->context, xof->hasher.device, xof->hasher.engine, xof->algorithm);
    xof->has_context = status == SHA3SOC_OK;
    if (status == SHA3SOC_OK)
        status = sha3soc_update(&xof->context, xof->kept, xof->input_bytes);
    for (size_t left = xof->given_bytes, part; left && status == SHA3SOC_OK; left -= part) {
        part = min(left, sizeof xof->kept);
        status = sha3soc_squeeze(&xof->context, xof->kept, part);
    }
    sha3soc_wipe_memory(xof->kept, sizeof xof->kept);
    return status;
}

enum sha3soc_status sha3soc_xof_absorb(struct sha3soc_xof *xof, const void *data, size_t size) {
    if (is_software(&xof->hasher)) {
        sha3soc_sponge_absorb(&xof->sponge, data, size);
    } else if (xof->has_context || size > room(xof)) {
        const enum sha3soc_status status = open_context(xof);
        return status == SHA3SOC_OK ? sha3soc_update(&xof->context, data, size) : status;
    } else if (size) {
        __builtin_memcpy(xof->kept + xof->input_bytes, data, size);
        xof->input_bytes += size;
    }
    return SHA3SOC_OK;
}

static bool is_whole_message(const struct sha3soc_xof *xof, size_t size) {
    return !is_software(&xof->hasher) && !xof->has_context && !xof->given_bytes && size &&
           size <= SHA3SOC_COMMAND_MAX_LENGTH;
}

static enum sha3soc_status hash_kept(struct sha3soc_xof *xof, uint8_t *output, size_t size) {
    xof->given_bytes = size;
    return sha3soc_hash(xof->hasher.device, xof->hasher.engine, xof->algorithm, xof->kept,
                        xof->input_bytes, output, size);
}

/* All the output from its start goes behind the input, and only its end is new. */
static enum sha3soc_status hash_again(struct sha3soc_xof *xof, uint8_t *output, size_t size) {
    uint8_t *const all = xof->kept + xof->input_bytes;
    const size_t old = xof->given_bytes;
    const enum sha3soc_status status = hash_kept(xof, all, old + size);
    __builtin_memcpy(output, all + old, size);
    sha3soc_wipe_memory(all, old + size);
    return status;
}

enum sha3soc_status sha3soc_xof_squeeze(struct sha3soc_xof *xof, uint8_t *output, size_t size) {
    if (!size)
        return SHA3SOC_OK;
    if (is_software(&xof->hasher)) {
        sha3soc_sponge_squeeze(&xof->sponge, output, size);
        return SHA3SOC_OK;
    }
    if (is_whole_message(xof, size))
        return hash_kept(xof, output, size);
    if (!xof->has_context && size <= room(xof) && xof->given_bytes <= room(xof) - size)
        return hash_again(xof, output, size);
    const enum sha3soc_status status = open_context(xof);
    return status == SHA3SOC_OK ? sha3soc_squeeze(&xof->context, output, size) : status;
}

enum sha3soc_status sha3soc_xof_squeeze_lanes(struct sha3soc_xof lanes[SHA3SOC_XOF_LANES],
                                              uint8_t *const outputs[SHA3SOC_XOF_LANES],
                                              size_t size) {
    if (is_whole_message(lanes, size)) {
        struct sha3soc_message messages[SHA3SOC_XOF_LANES];
        for (size_t i = 0; i < SHA3SOC_XOF_LANES; i++) {
            messages[i] =
                (struct sha3soc_message){lanes[i].kept, lanes[i].input_bytes, outputs[i], size};
            lanes[i].given_bytes = size;
        }
        return hash_many(&lanes->hasher, lanes->algorithm, messages, SHA3SOC_XOF_LANES);
    }
    enum sha3soc_status status = SHA3SOC_OK;
    for (size_t i = 0; i < SHA3SOC_XOF_LANES && status == SHA3SOC_OK; i++)
        status = sha3soc_xof_squeeze(&lanes[i], outputs[i], size);
    return status;
}

enum sha3soc_status sha3soc_xof_release(struct sha3soc_xof *xof) {
    if (is_software(&xof->hasher)) {
        sha3soc_sponge_wipe(&xof->sponge);
        return SHA3SOC_OK;
    }
    sha3soc_wipe_memory(xof->kept, xof->input_bytes);
    sha3soc_sw_wipe_stack(0); /* the input has passed through the registers */
    return xof->has_context ? sha3soc_abort(&xof->context) : SHA3SOC_OK;
}
