// SPDX-License-Identifier: MIT
/*
 * Runs each shell command that the host puts into the mailbox. Its two outputs go to the console
 * in hex, which keeps them apart and exact. sha3soc/flows/linux/shell.py is the host.
 *
 * The command follows one letter: 'r' runs it, and 'c' captures its output in the mailbox.
 */
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "mailbox.h"

#define PIECE_BYTES (16 << 20)
#define MOST_CAPTURED (512 << 20) /* then the command fails: only a sparse file is so large */

enum { OUT, ERR, STREAMS };

/* Passes on what the pipe holds now. */
static void relay(int stream, int pipe) {
    unsigned char bytes[1024];
    int waiting;

    must(ioctl(pipe, FIONREAD, &waiting) == 0, "FIONREAD");
    for (ssize_t size; waiting > 0; waiting -= size) {
        must((size = read(pipe, bytes, sizeof bytes)) > 0, "read");
        printf(RECORD "%s ", stream == OUT ? "out" : "err");
        for (ssize_t i = 0; i < size; i++) {
            putchar_unlocked("0123456789abcdef"[bytes[i] >> 4]);
            putchar_unlocked("0123456789abcdef"[bytes[i] & 15]);
        }
        putchar('\n');
    }
}

static pid_t start(const char *command, int pipes[STREAMS][2], const sigset_t *blocked) {
    const pid_t child = fork();
    must(child >= 0, "fork");
    if (child)
        return child;

    setsid(); /* so that `kill 0` ends the command alone */
    sigprocmask(SIG_UNBLOCK, blocked, NULL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(pipes[OUT][1], STDOUT_FILENO);
    dup2(pipes[ERR][1], STDERR_FILENO);
    execl("/bin/sh", "sh", "-c", "--", command, NULL);
    err(126, "/bin/sh");
}

static void report(int status) {
    printf(RECORD "exit %d\n", WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

/* For files, which would crawl through the console. */
static void capture(const char *command, char *mailbox) {
    FILE *output = popen(command, "re");

    must(output != NULL, "popen");
    for (size_t size, left = MOST_CAPTURED; left; left -= size) {
        if (!(size = fread(mailbox, 1, PIECE_BYTES, output)))
            break;
        printf(RECORD "piece %zu\n", size);
        mailbox_await();
    }
    report(pclose(output));
}

static void end_poll(int number) {
    (void)number;
}

int main(void) {
    char *const mailbox = mailbox_map(), *const command = mailbox + 1;
    struct pollfd watched[STREAMS];
    int pipes[STREAMS][2];
    sigset_t child_ended, unblocked;

    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_ended, &unblocked);
    signal(SIGCHLD, end_poll);
    for (int stream = 0; stream < STREAMS; stream++) {
        must(pipe2(pipes[stream], O_CLOEXEC) == 0, "pipe");
        watched[stream] = (struct pollfd){pipes[stream][0], POLLIN, 0};
    }

    for (puts(RECORD "ready");;) {
        mailbox_await();
        if (mailbox[0] == 'c') {
            capture(command, mailbox);
            continue;
        }
        const pid_t child = start(command, pipes, &child_ended);
        int status;

        /* The shell's end counts, and not the pipes': a job in the background may keep those. */
        for (pid_t ended = 0; !ended;) {
            ppoll(watched, STREAMS, NULL, &unblocked);
            ended = waitpid(child, &status, WNOHANG);
            relay(OUT, pipes[OUT][0]);
            relay(ERR, pipes[ERR][0]);
        }
        report(status);
    }
}
