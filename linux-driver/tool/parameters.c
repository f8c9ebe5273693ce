// SPDX-License-Identifier: MIT
#include "parameters.h"

#include <ctype.h>
#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "device.h"

#define LIMIT_KIB (SHA3SOC_MAX_STRING_SIZE >> 10)

static uint8_t key[SHA3SOC_MAX_STRING_SIZE + 1];
static size_t key_size;

static void wipe_key(void) {
    explicit_bzero(key, key_size);
}

/* A file could be read twice, but a pipe cannot. */
static bool drains_standard_input(int file) {
    struct stat ours, input;
    return lseek(file, 0, SEEK_CUR) < 0 && fstat(file, &ours) == 0 &&
           fstat(STDIN_FILENO, &input) == 0 && ours.st_dev == input.st_dev &&
           ours.st_ino == input.st_ino;
}

/* No error names the file, since a user may have typed the key in its place. */
void parameters_read_key(struct parameters *parameters, const char *name, char *const *inputs) {
    const int file = open(name, O_RDONLY);
    ssize_t count = 0;

    if (file < 0)
        err(EXIT_BAD_INPUT, "--key-file");
    for (; *inputs; inputs++)
        if (strcmp(*inputs, "-") == 0 && drains_standard_input(file))
            errx(EXIT_BAD_INPUT, "standard input cannot be both the data and the key");

    atexit(wipe_key);
    while (key_size < sizeof key && (count = read(file, key + key_size, sizeof key - key_size)) > 0)
        key_size += (size_t)count;
    if (count < 0)
        err(EXIT_BAD_INPUT, "--key-file");
    if (key_size == sizeof key)
        errx(EXIT_BAD_INPUT, "--key-file is over the limit of %d KiB", LIMIT_KIB);
    close(file);

    parameters->given |= SHA3SOC_TAKES_KEY;
    parameters->values.key = (uintptr_t)key;
    parameters->values.key_size = key_size;
}

void parameters_set_custom(struct parameters *parameters, const char *text) {
    parameters->given |= SHA3SOC_TAKES_CUSTOM;
    parameters->values.custom = (uintptr_t)text;
    parameters->values.custom_size = strlen(text); /* Linux keeps an argument within our limit */
}

void parameters_set_domain(struct parameters *parameters, const char *text) {
    char *end;
    const unsigned long domain = strtoul(text, &end, 16);

    if (!isxdigit((unsigned char)*text) || *end || domain < 0x01 || domain > 0x7f)
        errx(EXIT_BAD_INPUT, "--domain must be a byte in hex, from 01 to 7F");
    parameters->given |= SHA3SOC_TAKES_DOMAIN;
    parameters->values.domain = (uint8_t)domain;
}

void parameters_set_block_size(struct parameters *parameters, const char *text) {
    size_t size;

    if (!parse_size(text, INT32_MAX, &size) || !size)
        errx(EXIT_BAD_INPUT, "--block-size must be from 1 to %d bytes", INT32_MAX);
    parameters->given |= SHA3SOC_TAKES_BLOCK_SIZE;
    parameters->values.block_size = size;
}

const char *parameters_misuse(const struct parameters *parameters, const struct choice *choice) {
    static const struct {
        unsigned parameter;
        const char *name;
    } options[] = {
        {SHA3SOC_TAKES_KEY, "key-file"},
        {SHA3SOC_TAKES_CUSTOM, "custom"},
        {SHA3SOC_TAKES_DOMAIN, "domain"},
        {SHA3SOC_TAKES_BLOCK_SIZE, "block-size"},
    };
    const unsigned takes = choice->function ? choice->function->takes : 0;

    if (takes & ~parameters->given & SHA3SOC_TAKES_KEY)
        return because("--key-file is needed for %s", choice->name);
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        if (parameters->given & ~takes & options[i].parameter)
            return because("--%s is meaningless with %s", options[i].name, choice->name);
    return NULL;
}
