/* The fork server for native programs: runs each input of a batch in a fresh fork.
 *
 * It is preloaded into a program as it is, or linked into a second build with --wrap=main; repeating.py
 * describes the protocol. It forks before the program's own constructors run and never allocates, so each
 * run starts as a new process would. It must compile as any version of C or C++.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef JUDGE_TRACING
#include "judge_tracing.h"
#else
enum { TRACE_BYTES = 0 };
static void prepare_tracing(void) {}
static void start_tracing(void) {}
static size_t take_trace(char *start) { return 0; }
#endif

enum { MOST_ARGUMENTS = 256, REPLY_BYTES = 4096 };

struct limits { uint32_t run_microseconds, output_bytes, batch_microseconds; };
struct lengths { uint32_t argument_bytes, input_bytes; };
struct facts { uint32_t output_bytes, microseconds, kibibytes, input_read, trace_bytes; };

static char *arguments, *arguments_end;
static char *replies, *replies_end; /* Held back, since each write wakes the judge. */

static void send_replies(void) {
    if (write(1, replies, replies_end - replies) != replies_end - replies) _exit(0);
    replies_end = replies;
}

/* Ends the batch unless the condition holds. The judge makes an ordinary run of an input that failed. */
static void require(int condition) {
    if (condition) return;
    send_replies();
    _exit(0);
}

static int64_t microseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static int is_empty(int folder) {
    char listing[1024];
    lseek(folder, 0, SEEK_SET);
    return syscall(SYS_getdents64, folder, listing, sizeof listing) <= 48; /* "." and "..", of 24 bytes each. */
}

static void limit_time(uint32_t microseconds) {
    struct itimerval timer;
    memset(&timer, 0, sizeof timer);
    timer.it_value.tv_sec = microseconds / 1000000;
    timer.it_value.tv_usec = microseconds % 1000000;
    setitimer(ITIMER_PROF, &timer, NULL);
}

/* Waits for a run, and adds what it did to the replies. */
static void report(int reader, size_t most_output) {
    struct facts facts;
    char *output = replies_end + sizeof facts;
    size_t length = 0;
    ssize_t piece;
    struct rusage used;
    int status;
    while ((piece = read(reader, output + length, most_output - length)) > 0) length += piece;
    require(piece == 0 && length < most_output);
    require(wait4(-1, &status, 0, &used) > 0 && status == 0);
    facts.output_bytes = length;
    facts.microseconds = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000
                         + used.ru_utime.tv_usec + used.ru_stime.tv_usec;
    facts.kibibytes = used.ru_maxrss;
    facts.input_read = lseek(0, 0, SEEK_CUR);
    facts.trace_bytes = take_trace(output + length);
    memcpy(replies_end, &facts, sizeof facts);
    replies_end = output + length + facts.trace_bytes;
    if (replies_end - replies >= REPLY_BYTES) send_replies();
}

/* Returns only in a fork. */
static void serve(void) {
    off_t size = lseek(0, 0, SEEK_END);
    char *next = (char *)mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, 0, 0), *end = next + size;
    int input = open(".input", O_RDWR | O_CREAT, 0600), folder = open(".", O_RDONLY), ends[2];
    struct limits limits;
    struct lengths lengths;
    int64_t deadline;
    sigset_t blocked;
    pid_t child;

    require(next != MAP_FAILED && dup2(input, 0) == 0 && close(input) == 0 && unlink(".input") == 0);
    memcpy(&limits, next, sizeof limits);
    next += sizeof limits;
    replies = replies_end = (char *)mmap(NULL, REPLY_BYTES + sizeof(struct facts) + limits.output_bytes + TRACE_BYTES,
                                         PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    prepare_tracing();
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGCHLD); /* Each signal would stop the server for the tracer. */
    sigprocmask(SIG_BLOCK, &blocked, NULL);
    deadline = microseconds_now() + limits.batch_microseconds;
    for (;;) {
        require(next < end && microseconds_now() < deadline && is_empty(folder));
        memcpy(&lengths, next, sizeof lengths);
        arguments = next + sizeof lengths;
        arguments_end = arguments + lengths.argument_bytes;
        next = arguments_end + lengths.input_bytes;
        require(pwrite(0, arguments_end, lengths.input_bytes, 0) == (ssize_t)lengths.input_bytes);
        require(ftruncate(0, lengths.input_bytes) == 0 && lseek(0, 0, SEEK_SET) == 0);
        require(pipe(ends) == 0 && (child = fork()) >= 0);
        if (child == 0) break;
        close(ends[1]);
        report(ends[0], limits.output_bytes);
        close(ends[0]);
    }
    dup2(ends[1], 1);
    close(ends[0]);
    close(ends[1]);
    close(folder);
    sigprocmask(SIG_UNBLOCK, &blocked, NULL);
    limit_time(limits.run_microseconds);
    start_tracing();
}

static char *own_words[MOST_ARGUMENTS + 1];

/* Fills own_words with the arguments of this run, and gives their count. */
static int take_arguments(char *program) {
    int count = 1;
    own_words[0] = program;
    for (; arguments < arguments_end; arguments += strlen(arguments) + 1) {
        if (count == MOST_ARGUMENTS) _exit(1);
        own_words[count++] = arguments;
    }
    return count;
}

#ifdef JUDGE_PRELOADED
typedef int starter(void *, int, char **, void *, void *, void *, void *);

int __libc_start_main(void *entry, int count, char **words, void *init, void *fini, void *unload, void *stack) {
    starter *start = (starter *)dlsym(RTLD_NEXT, "__libc_start_main");
    unsetenv("LD_PRELOAD");
    serve();
    return start(entry, take_arguments(words[0]), own_words, init, fini, unload, stack);
}
#else
__attribute__((constructor(101))) static void serve_first(void) { serve(); }

int __real_main(int count, char **words, char **environment);

int __wrap_main(int count, char **words, char **environment) {
    return __real_main(take_arguments(words[0]), own_words, environment);
}
#endif

#ifdef __cplusplus
}
#endif
