// SPDX-License-Identifier: MIT
/* Checks a list as sha3soc/measure/summing.py does. */
#include "check.h"

#include <err.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "device.h"
#include "sha3soc_command.h"

#define MAX_LINE (2 * SHA3SOC_COMMAND_MAX_LENGTH + (1 << 16))
#define LEAST_TAGGED_MAC_BYTES 16 /* whoever can edit a list could guess a shorter one */
#define BLANK " \t\f\v"
#define BOM "\xef\xbb\xbf"

enum outcome { MATCHED, MISSING, TITLE, UNCHECKED, MISUSED, UNREADABLE, WRONG, OUTCOMES };

struct list {
    struct hasher hasher;
    const struct choice *untagged;
    struct check_rules rules;
    const char *name;
    FILE *file;
    char *line;
    size_t length, room;
    unsigned number, counts[OUTCOMES];
};

/* Lines end in LF, CRLF or CR. False at the end, or with a line of MAX_LINE bytes or more. */
static bool read_line(struct list *list) {
    int byte;

    list->number++;
    for (list->length = 0; list->length < MAX_LINE; list->line[list->length++] = (char)byte) {
        if (list->length == list->room &&
            !(list->line = realloc(list->line, list->room = 2 * list->room + 256)))
            err(EXIT_BAD_INPUT, "%s", list->name);
        byte = getc_unlocked(list->file);
        if (byte == '\r' && (byte = getc_unlocked(list->file)) != '\n') {
            ungetc(byte, list->file);
            byte = '\n';
        }
        if (byte == '\n' || byte == EOF) {
            list->line[list->length] = '\0';
            return byte == '\n' || (list->length && !ferror(list->file));
        }
    }
    return false;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* A mark after a comment starts a list that was joined to one with no last newline. */
static char *skip_comments(char *text) {
    for (;;) {
        text += strspn(text, BLANK);
        if (*text == '#')
            text = strstr(text, BOM) ?: strchr(text, '\0');
        if (!starts_with(text, BOM))
            return text;
        text += strlen(BOM);
    }
}

static enum outcome pass_by(const struct list *list, const char *cause) {
    if (list->rules.voice != VOICE_STATUS)
        warnx("%s: line %u: not checked: %s", list->name, list->number, cause);
    return UNCHECKED;
}

/* The name of a file that is there, but for blanks around it or a mark after it; or null. */
static char *find_meant(const char *name) {
    const char *start = name + strspn(name, BLANK), *end = strstr(start, BOM) ?: strchr(start, 0);
    struct stat status;

    while (end > start && strchr(BLANK, end[-1]))
        end--;
    char *meant = strndup(start, (size_t)(end - start));
    if (!meant)
        err(EXIT_BAD_INPUT, "%s", name);
    if (stat(meant, &status) == 0 && S_ISREG(status.st_mode))
        return meant;
    free(meant);
    return NULL;
}

static enum outcome verify(const struct list *list, const struct checksum *checksum) {
    const size_t size = checksum->choice.digest_bytes;
    const int file = sum_open(checksum->name);

    if (file < 0) {
        const int error = errno;
        char *meant = error == ENOENT ? find_meant(checksum->name) : NULL;
        if (meant) { /* which --ignore-missing must not pass by */
            pass_by(list, because("there is a file '%s', but the line names '%s'", meant,
                                  checksum->name));
            free(meant);
            return UNCHECKED;
        }
        if (error == ENOENT && list->rules.ignore_missing)
            return MISSING;
        warnx("%s: %s", checksum->name, strerror(error));
        return UNREADABLE;
    }
    const char *cause = sum_select(list->hasher, &checksum->choice);
    if (cause) {
        close(file);
        return pass_by(list, cause);
    }
    uint8_t *digest = sum_digest(list->hasher, file, checksum->name, &checksum->choice);
    if (!digest)
        return UNREADABLE;
    const bool matches = memcmp(digest, checksum->digest, size) == 0;
    sum_release(digest, size);
    return matches ? MATCHED : WRONG;
}

static bool is_short_mac(const struct choice *choice, const struct choice *named) {
    return choice->function && choice->function->takes & SHA3SOC_TAKES_KEY &&
           choice->digest_bytes < LEAST_TAGGED_MAC_BYTES && strcmp(choice->name, named->name);
}

static enum outcome check_line(const struct list *list, char *text) {
    static const char *const verdicts[OUTCOMES] = {
        [MATCHED] = "OK",
        [UNREADABLE] = "FAILED open or read",
        [WRONG] = "FAILED",
    };
    struct checksum checksum = {.choice = *list->untagged};
    const char *cause;
    const enum line_kind kind = line_parse(text, &checksum, &cause);

    if (kind == LINE_BROKEN)
        return pass_by(list, cause);
    if (kind == LINE_TITLE) {
        if (list->rules.voice == VOICE_WARN)
            warnx("%s: %u: improperly formatted checksum line", list->name, list->number);
        return TITLE;
    }
    if (list->file == stdin && strcmp(checksum.name, "-") == 0)
        return pass_by(list, "standard input is the list itself");
    if (is_short_mac(&checksum.choice, list->untagged))
        return pass_by(
            list, because("a MAC this short is checked only with -a %s", checksum.choice.name));
    /* A line that takes no key must not pass for one that does. */
    if ((cause = parameters_misuse(list->hasher.parameters, &checksum.choice))) {
        warnx("%s: line %u: not checked: %s", list->name, list->number, cause);
        return MISUSED;
    }

    const enum outcome outcome = verify(list, &checksum);
    if (verdicts[outcome] && list->rules.voice != VOICE_STATUS &&
        (outcome != MATCHED || list->rules.voice != VOICE_QUIET))
        line_print_verdict(checksum.name, verdicts[outcome]);
    return outcome;
}

static void warn_of(unsigned count, const char *one, const char *many, const char *verdict) {
    if (count)
        warnx("WARNING: %u %s %s", count, count == 1 ? one : many, verdict);
}

static int sum_up(const struct list *list) {
    const unsigned *counts = list->counts;
    const bool failed = counts[UNCHECKED] || counts[MISUSED] || counts[UNREADABLE] || counts[WRONG];

    if (!failed && !counts[MATCHED] && !counts[MISSING]) {
        warnx("%s: no properly formatted checksum lines found", list->name);
        return EXIT_BAD_INPUT;
    }
    if (list->rules.voice != VOICE_STATUS) {
        warn_of(counts[TITLE], "line is", "lines are", "improperly formatted");
        warn_of(counts[UNCHECKED], "checksum", "checksums", "could NOT be checked");
        warn_of(counts[MISUSED], "checksum does", "checksums do", "NOT suit the options");
        warn_of(counts[UNREADABLE], "listed file", "listed files", "could not be read");
        warn_of(counts[WRONG], "computed checksum", "computed checksums", "did NOT match");
        if (list->rules.ignore_missing && !counts[MATCHED])
            warnx("%s: no file was verified", list->name);
    }
    if (counts[MISUSED])
        return EXIT_BAD_INPUT;
    return failed || !counts[MATCHED] || (list->rules.strict && counts[TITLE]) ? EXIT_FAILURE
                                                                               : EXIT_SUCCESS;
}

/* Windows PowerShell's `>` writes it, with a mark; other programs leave that out. */
static bool is_utf16(const char *start, size_t length) {
    return starts_with(start, "\xff\xfe") || starts_with(start, "\xfe\xff") ||
           (length >= 4 && !start[0] != !start[1] && !start[0] == !start[2] &&
            !start[1] == !start[3]);
}

static int check_lines(struct list *list) {
    while (read_line(list)) {
        char *text = skip_comments(list->line);

        if (list->number == 1 && is_utf16(list->line, list->length)) {
            warnx("%s: the file is UTF-16; save it as UTF-8", list->name);
            return EXIT_BAD_INPUT;
        }
        if (memchr(list->line, '\0', list->length))
            list->counts[pass_by(list, "the line holds a NUL, as after --zero or in UTF-16")]++;
        else if (*text)
            list->counts[check_line(list, text)]++;
    }
    if (ferror(list->file)) {
        warn("%s", list->name);
        return EXIT_BAD_INPUT;
    }
    if (list->length == MAX_LINE) { /* It may never end, so neither can the next be found. */
        warnx("%s: line %u is too long for a list of checksums", list->name, list->number);
        return memchr(list->line, '\0', list->length) ? EXIT_BAD_INPUT : EXIT_FAILURE;
    }
    return sum_up(list);
}

int check_list(struct hasher hasher, const struct choice *untagged, const char *name,
               struct check_rules rules) {
    struct list list = {.hasher = hasher, .untagged = untagged, .rules = rules, .name = name};

    list.file = strcmp(name, "-") ? fopen(name, "r") : stdin;
    if (!list.file) {
        warn("%s", name);
        return EXIT_BAD_INPUT;
    }
    const int status = check_lines(&list);
    if (list.file != stdin)
        fclose(list.file);
    free(list.line);
    return status;
}
