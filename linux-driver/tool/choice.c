// SPDX-License-Identifier: MIT
#include "choice.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sha3soc_command.h"

#define MAX_NAME 40

const char *because(const char *format, ...) {
    static char cause[256];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return cause;
}

bool parse_size(const char *text, size_t most, size_t *size) {
    char *end;
    const unsigned long long value = strtoull(text, &end, 10);
    *size = (size_t)value;
    return isdigit((unsigned char)*text) && !*end && value <= most;
}

static void respell(const char *name, char *ours) {
    static const struct {
        const char *theirs, *ours;
    } starts[] = {
        {"sha256", "sha2-256"},  {"sha-256", "sha2-256"},   {"sha512", "sha2-512"},
        {"sha-512", "sha2-512"}, {"shake-128", "shake128"}, {"shake-256", "shake256"},
    };
    char lower[MAX_NAME + 2] = {0}; /* a longer name stays too long to be known */

    for (size_t i = 0; i <= MAX_NAME && name[i]; i++)
        lower[i] = name[i] == '_' ? '-' : (char)tolower((unsigned char)name[i]);
    strcpy(ours, lower);
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (strncmp(lower, starts[i].theirs, strlen(starts[i].theirs)) == 0)
            strcpy(stpcpy(ours, starts[i].ours), lower + strlen(starts[i].theirs));
}

/* OpenSSL writes KMAC-256. */
static const struct sha3soc_function *find_function(const char *name) {
    char joined[MAX_NAME + 1];
    const char *dash = strchr(name, '-');

    if (!dash || !(strcmp(dash, "-128") == 0 || strcmp(dash, "-256") == 0) || dash == name ||
        isdigit((unsigned char)dash[-1]))
        return sha3soc_function_by_name(name);
    snprintf(joined, sizeof joined, "%.*s%s", (int)(dash - name), name, dash + 1);
    return sha3soc_function_by_name(joined);
}

static bool find(const char *name, struct choice *choice) {
    choice->algorithm = sha3soc_algorithm_by_name(name);
    choice->function = choice->algorithm ? NULL : find_function(name);
    if (choice->function)
        choice->algorithm = &choice->function->sponge;
    return choice->algorithm;
}

const char *choose(const char *name, struct choice *choice) {
    const size_t most = 8 * SHA3SOC_COMMAND_MAX_LENGTH;
    size_t bits;

    respell(name, choice->name);
    choice->is_sized = !find(name, choice) && !find(choice->name, choice);
    if (choice->algorithm) {
        snprintf(choice->name, sizeof choice->name, "%s", choice->algorithm->name);
        choice->digest_bytes = choice->algorithm->digest_bytes;
        return NULL;
    }

    const char *dash = strrchr(choice->name, '-');
    if (dash && strlen(name) <= MAX_NAME)
        find(strndupa(choice->name, (size_t)(dash - choice->name)), choice);
    if (!choice->algorithm || !choice->algorithm->extendable)
        return because("unknown algorithm '%.64s'; --list shows the bitstream's", name);
    if (!parse_size(dash + 1, most, &bits) || !bits || bits % 8)
        return because("%s: the output length must be a multiple of 8 bits, from 8 to %zu", name,
                       most);
    if (choice->function)
        snprintf(choice->name, sizeof choice->name, "%s-%zu", choice->function->name, bits);
    choice->digest_bytes = bits / 8;
    return NULL;
}
