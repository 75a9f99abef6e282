#include "cli/record/run.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOT_EXECUTABLE = 126, NOT_FOUND = 127, SIGNALLED = 128 };

/* Those that users and batch systems send to stop a job or to have it save its state. */
static const int forwarded[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU};

typedef struct {
    sigset_t mask;
    struct sigaction on_child, on_pipe;
    pid_t pid;
} caller_state;

static _Noreturn void become(char **command, const caller_state *caller, int error_pipe) {
    /* A launcher that kills its rank outright means the command. */
    prctl(PR_SET_PDEATHSIG, (unsigned long)SIGKILL);
    if (getppid() != caller->pid)
        _exit(NOT_EXECUTABLE);
    sigaction(SIGCHLD, &caller->on_child, NULL);
    sigaction(SIGPIPE, &caller->on_pipe, NULL);
    sigprocmask(SIG_SETMASK, &caller->mask, NULL);
    execvp(command[0], command);
    int error = errno;
    _exit(write(error_pipe, &error, sizeof error) > 0 && error == ENOENT ? NOT_FOUND : NOT_EXECUTABLE);
}

static int stop_signal;

int record_stop_signal(void) {
    return stop_signal;
}

static int wait_for(pid_t child, const sigset_t *watched) {
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        siginfo_t info;
        int number = sigwaitinfo(watched, &info);
        if (!stop_signal && (number == SIGHUP || number == SIGINT || number == SIGTERM))
            stop_signal = number;
        /* The terminal signals the whole process group, so the command has had its Ctrl-C already. */
        bool typed = (number == SIGINT || number == SIGQUIT) && info.si_code == SI_KERNEL;
        if (number > 0 && number != SIGCHLD && !typed)
            kill(child, number);
    }
    return status;
}

/* The signals stay blocked, so that a late one does not cut the clean-up short. */
static void watch_signals(sigset_t *watched, caller_state *caller) {
    caller->pid = getpid();
    sigaction(SIGPIPE, NULL, &caller->on_pipe);
    sigemptyset(watched);
    sigaddset(watched, SIGCHLD);
    for (size_t i = 0; i < sizeof forwarded / sizeof *forwarded; i++)
        sigaddset(watched, forwarded[i]);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &caller->on_child);
    sigprocmask(SIG_BLOCK, watched, &caller->mask);
}

static int cannot_run(const char *program, int error) {
    fprintf(stderr, "proffx: error: cannot run %s: %s\n", program, strerror(error));
    return error == ENOENT ? NOT_FOUND : NOT_EXECUTABLE;
}

int record_run(char **command, int *signal) {
    /* Every execution starts with the signals as the first found them. */
    static caller_state caller;
    static sigset_t watched;
    int error_pipe[2];
    *signal = -1;
    if (pipe2(error_pipe, O_CLOEXEC) != 0)
        return cannot_run(command[0], errno);
    if (!caller.pid)
        watch_signals(&watched, &caller);
    pid_t child = fork();
    if (child == 0)
        become(command, &caller, error_pipe[1]);
    int error = child < 0 ? errno : 0;
    close(error_pipe[1]);
    int status = child < 0 ? 0 : wait_for(child, &watched);
    bool started = child > 0 && read(error_pipe[0], &error, sizeof error) <= 0;
    close(error_pipe[0]);
    /* A closed standard error must not replace the command's status by our own death. */
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
    if (!started)
        return cannot_run(command[0], error);
    *signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return *signal ? SIGNALLED + *signal : WEXITSTATUS(status);
}
