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

/* A later output is made again from its start, and all of that must fit behind the input. */
static bool can_hash_kept(const struct sha3soc_xof *xof, size_t size) {
    if (is_software(&xof->hasher) || xof->has_context || !size)
        return false;
    return xof->given_bytes ? size <= room(xof) && xof->given_bytes <= room(xof) - size
                            : size <= SHA3SOC_COMMAND_MAX_LENGTH;
}

static enum sha3soc_status hash_kept(struct sha3soc_xof *xofs, uint8_t *const outputs[],
                                     size_t count, size_t size) {
    const size_t input = xofs->input_bytes, old = xofs->given_bytes;
    struct sha3soc_message messages[SHA3SOC_XOF_LANES];

    for (size_t i = 0; i < count; i++) {
        uint8_t *const output = old ? xofs[i].kept + input : outputs[i];
        messages[i] = (struct sha3soc_message){xofs[i].kept, input, output, old + size};
        xofs[i].given_bytes = old + size;
    }
    const enum sha3soc_status status = hash_many(&xofs->hasher, xofs->algorithm, messages, count);
    for (size_t i = 0; old && i < count; i++) {
        __builtin_memcpy(outputs[i], xofs[i].kept + input + old, size);
        sha3soc_wipe_memory(xofs[i].kept + input, old + size);
    }
    return status;
}

enum sha3soc_status sha3soc_xof_squeeze(struct sha3soc_xof *xof, uint8_t *output, size_t size) {
    if (!size)
        return SHA3SOC_OK;
    if (is_software(&xof->hasher)) {
        sha3soc_sponge_squeeze(&xof->sponge, output, size);
        return SHA3SOC_OK;
    }
    if (can_hash_kept(xof, size))
        return hash_kept(xof, &output, 1, size);
    const enum sha3soc_status status = open_context(xof);
    return status == SHA3SOC_OK ? sha3soc_squeeze(&xof->context, output, size) : status;
}

enum sha3soc_status sha3soc_xof_squeeze_lanes(struct sha3soc_xof lanes[SHA3SOC_XOF_LANES],
                                              uint8_t *const outputs[SHA3SOC_XOF_LANES],
                                              size_t size) {
    if (can_hash_kept(lanes, size))
        return hash_kept(lanes, outputs, SHA3SOC_XOF_LANES, size);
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
