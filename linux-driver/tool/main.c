// SPDX-License-Identifier: MIT
/* sha3soc-sum: hashes files through /dev/sha3. */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "bench.h"
#include "check.h"
#include "device.h"
#include "version.h"

static const char usage[] =
    "usage: sha3soc-sum [OPTION]... [FILE]...\n"
    "       sha3soc-sum --list\n"
    "       sha3soc-sum --bench [-a ALG]... [BYTES]...\n"
    "\n"
    "Prints or checks digests as sha256sum does. With no FILE, or with -, reads standard input.\n"
    "\n"
    "  -a, --algorithm ALG   sha3-256 by default; shake128-1024 gives 1,024 bits\n"
    "      --profile P       compact or fast (default: fast, where there is one)\n"
    "  -c, --check           check the digests in each FILE\n"
    "      --list            show what the bitstream serves\n"
    "      --bench           time software and each core, for `sha3soc compare --from`\n"
    "      --version         show the version\n"
    "\n"
    "For cshake, kmac, tuplehash, parallelhash, turboshake and kt, as in -a kmac256-512:\n"
    "      --key-file FILE   KMAC's key, which is exactly the bytes of FILE\n"
    "      --custom TEXT     the customisation\n"
    "      --domain HEX      TurboSHAKE's domain byte (default: 1F)\n"
    "      --block-size N    ParallelHash's, in bytes (default: 8192)\n"
    "\n"
    "Without --check:\n"
    "      --tag             print `ALG (NAME) = DIGEST`\n"
    "  -b, --binary          mark each name with *; the bytes are the same\n"
    "  -t, --text            mark each name with a space (default)\n"
    "  -z, --zero            end lines with NUL, and escape no name\n"
    "\n"
    "With --check:\n"
    "      --ignore-missing  skip files that do not exist\n"
    "      --strict          fail on a title too\n"
    "      --quiet           print only what fails\n"
    "      --status          answer by the exit status alone\n"
    "  -w, --warn            name each line that is taken for a title\n"
    "\n"
    "Exit status 1 means a failed check, and 2 bad usage or input.\n";

enum mode { PRINT, CHECK = 'c', LIST = 0x100, BENCH };
enum { IGNORE_MISSING = BENCH + 1, PROFILE, QUIET, STATUS, STRICT, TAG, SHOW_VERSION };
enum { BLOCK_SIZE = SHOW_VERSION + 1, CUSTOM, DOMAIN_BYTE, KEY_FILE };

static const struct option options[] = {
    {"algorithm", required_argument, NULL, 'a'},
    {"bench", no_argument, NULL, BENCH},
    {"binary", no_argument, NULL, 'b'},
    {"block-size", required_argument, NULL, BLOCK_SIZE},
    {"check", no_argument, NULL, CHECK},
    {"custom", required_argument, NULL, CUSTOM},
    {"domain", required_argument, NULL, DOMAIN_BYTE},
    {"help", no_argument, NULL, 'h'},
    {"ignore-missing", no_argument, NULL, IGNORE_MISSING},
    {"key-file", required_argument, NULL, KEY_FILE},
    {"list", no_argument, NULL, LIST},
    {"profile", required_argument, NULL, PROFILE},
    {"quiet", no_argument, NULL, QUIET},
    {"status", no_argument, NULL, STATUS},
    {"strict", no_argument, NULL, STRICT},
    {"tag", no_argument, NULL, TAG},
    {"text", no_argument, NULL, 't'},
    {"version", no_argument, NULL, SHOW_VERSION},
    {"warn", no_argument, NULL, 'w'},
    {"zero", no_argument, NULL, 'z'},
    {0},
};

struct request {
    enum mode mode;
    struct choice *choices;
    size_t choice_count;
    unsigned core;
    struct parameters parameters;
    const char *key_file;
    struct line_style style;
    struct check_rules rules;
    const char *printing_option, *checking_option; /* the last of each kind, if any */
};

static const char *long_name(int option) {
    const struct option *entry = options;
    while (entry->val != option)
        entry++;
    return entry->name;
}

static unsigned parse_core(const char *name) {
    for (unsigned core = SHA3SOC_CORE_COMPACT; core <= SHA3SOC_CORE_FAST; core++)
        if (strcmp(name, core_names[core]) == 0)
            return core;
    errx(EXIT_BAD_INPUT, "unknown profile '%s'; choose compact or fast", name);
}

static void add_choice(struct request *request, const char *name) {
    const char *cause = choose(name, &request->choices[request->choice_count++]);
    if (cause)
        errx(EXIT_BAD_INPUT, "%s", cause);
}

static void take_option(struct request *request, int option) {
    switch (option) {
    case 'a':
        add_choice(request, optarg);
        break;
    case PROFILE:
        request->core = parse_core(optarg);
        break;
    case KEY_FILE:
        request->key_file = optarg;
        break;
    case CUSTOM:
        parameters_set_custom(&request->parameters, optarg);
        break;
    case DOMAIN_BYTE:
        parameters_set_domain(&request->parameters, optarg);
        break;
    case BLOCK_SIZE:
        parameters_set_block_size(&request->parameters, optarg);
        break;
    case CHECK:
    case LIST:
    case BENCH:
        if (request->mode != PRINT && request->mode != (enum mode)option)
            errx(EXIT_BAD_INPUT, "give only one of --check, --list and --bench");
        request->mode = (enum mode)option;
        break;
    case TAG:
    case 'b':
    case 't':
        request->style.tagged |= option == TAG;
        request->style.binary = option != 't';
        request->printing_option = long_name(option);
        break;
    case 'z':
        request->style.zero = true;
        request->printing_option = long_name(option);
        break;
    case IGNORE_MISSING:
    case STRICT:
        request->rules.ignore_missing |= option == IGNORE_MISSING;
        request->rules.strict |= option == STRICT;
        request->checking_option = long_name(option);
        break;
    case QUIET:
    case STATUS:
    case 'w':
        request->rules.voice = option == QUIET    ? VOICE_QUIET
                               : option == STATUS ? VOICE_STATUS
                                                  : VOICE_WARN;
        request->checking_option = long_name(option);
        break;
    default:
        errx(EXIT_BAD_INPUT, "--help shows the options");
    }
}

static void refuse_conflicts(const struct request *request) {
    if (request->printing_option && request->mode != PRINT)
        errx(EXIT_BAD_INPUT, "--%s is meaningless with --%s", request->printing_option,
             long_name(request->mode));
    if (request->checking_option && request->mode != CHECK)
        errx(EXIT_BAD_INPUT, "--%s is meaningful only with --check", request->checking_option);
    if (request->style.tagged && !request->style.binary)
        errx(EXIT_BAD_INPUT, "--tag does not support --text");
    if (request->choice_count > 1 && request->mode != BENCH)
        errx(EXIT_BAD_INPUT, "only --bench takes more than one algorithm");
}

static int list_services(void) {
    const int device = device_open();
    struct sha3soc_ioc_service service = {0};

    for (; ioctl(device, SHA3SOC_IOC_LIST, &service) == 0; service.index++)
        printf("%-12s %s\n", service.name, core_names[service.core]);
    if (errno != ENOENT)
        err(EXIT_BAD_INPUT, DEVICE_PATH);
    return EXIT_SUCCESS;
}

static int hash_files(const struct request *request, char *const *names) {
    const struct hasher hasher = {device_open(), request->core, &request->parameters};
    int worst = EXIT_SUCCESS;

    for (; *names; names++) {
        const int status = request->mode == CHECK
                               ? check_list(hasher, request->choices, *names, request->rules)
                               : sum_print(hasher, request->choices, *names, request->style);
        if (status > worst)
            worst = status;
    }
    return worst;
}

static int run(int argc, char **argv) {
    struct choice *choices = calloc((size_t)argc, sizeof *choices);
    struct request request = {.choices = choices};

    if (!choices)
        err(EXIT_BAD_INPUT, "the options");
    for (int option; (option = getopt_long(argc, argv, "a:bchtwz", options, NULL)) != -1;) {
        if (option == 'h' || option == SHOW_VERSION) {
            fputs(option == 'h' ? usage : "sha3soc-sum " VERSION "\n", stdout);
            return EXIT_SUCCESS;
        }
        take_option(&request, option);
    }
    const bool is_named_by_tags = request.mode == CHECK && !request.choice_count;
    char *const *names = optind < argc ? argv + optind : (char *[]){"-", NULL};
    if (!request.choice_count)
        add_choice(&request, "sha3-256");
    refuse_conflicts(&request);
    if (request.key_file)
        parameters_read_key(&request.parameters, request.key_file, names);
    const char *misuse = is_named_by_tags ? NULL : parameters_misuse(&request.parameters, choices);
    if (misuse)
        errx(EXIT_BAD_INPUT, "%s", misuse);

    if (request.mode == LIST)
        return list_services();
    if (request.mode == BENCH)
        return bench(choices, request.choice_count, argv + optind, (size_t)(argc - optind));
    return hash_files(&request, names);
}

/* Or else the device would take a closed stream's number, and hash what we print. */
static void plug_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 &&
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0)
            err(EXIT_BAD_INPUT, "/dev/null");
}

int main(int argc, char **argv) {
    static char printed[BUFSIZ];

    plug_closed_streams();
    setvbuf(stdout, printed, _IOLBF, sizeof printed);
    const int status = run(argc, argv);
    if (fflush(stdout) || ferror(stdout))
        err(EXIT_BAD_INPUT, "standard output");
    explicit_bzero(printed, sizeof printed);
    return status;
}
