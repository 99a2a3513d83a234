/* Reports the first read of an unset variable, memory that is never freed, and a loop that outlasts the
   time limit. It is C and C++ alike. LeakSanitizer would do the second, but it cannot run in a process that is being traced. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifdef __cplusplus
extern "C" {
#endif
int __sanitizer_get_ownership(const volatile void *);
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t), void (*)(const volatile void *));

#define SLOTS 65521
/* A block whose slot is taken goes unwatched, so a leak may be missed but is never made up. */
static struct { const volatile void *memory; const char *report; } watched[SLOTS];

long judge_filling(void) {
    static long filling = -1;
    if (filling < 0) filling = getenv("JUDGE_FILLING") ? atol(getenv("JUDGE_FILLING")) : 0;
    return filling;
}

/* A set variable may hold the filling by chance, but not at the same read under two fillings. */
void judge_read(int is_filling, const char *report) {
    static unsigned long reads;
    static int has_reported;
    reads++;
    if (is_filling && !has_reported) {
        has_reported = 1;
        fprintf(stderr, "\njudge-check unset %lu %s\n", reads, report);
        if (getenv("JUDGE_STOPS")) _Exit(0);
    }
}

/* Called now and then in one pass of a loop. If the end of the input is met again and again, the loop reads on. */
void judge_turned(unsigned long turns, long *started, const char *report) {
    static int ends_met;
    const char *patience = getenv("JUDGE_PATIENCE");
    int is_at_end = feof(stdin);
    if (!patience) return;
    if (!*started) *started = clock() + 1;
    if (turns < 1000000 && clock() - *started < atof(patience) * CLOCKS_PER_SEC) return;
    clearerr(stdin);
    ends_met = is_at_end ? ends_met + 1 : 0;
    if (ends_met > 2 || (!is_at_end && clock() - *started >= atof(patience) * CLOCKS_PER_SEC)) {
        fprintf(stderr, "\njudge-check %s %lu %s\n", ends_met ? "eof" : "loop", turns, report);
        _Exit(0);
    }
}

static void on_malloc(const volatile void *memory, size_t size) { (void)memory; (void)size; }

static void on_free(const volatile void *memory) {
    if (watched[(size_t)memory % SLOTS].memory == memory) watched[(size_t)memory % SLOTS].memory = 0;
}

void judge_allocated(const volatile void *memory, const char *report) {
    static int is_hooked;
    size_t slot = (size_t)memory % SLOTS;
    if (!is_hooked) is_hooked = __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
    if (is_hooked && memory && !watched[slot].memory && __sanitizer_get_ownership(memory)) {
        watched[slot].memory = memory;
        watched[slot].report = report;
    }
}

/* The lowest priority, so that the program's own destructors have had their turn. */
__attribute__((destructor(101))) static void report_leak(void) {
    const char *first = 0;
    size_t slot;
    for (slot = 0; slot < SLOTS; slot++)
        if (watched[slot].memory && __sanitizer_get_ownership(watched[slot].memory))
            if (!first || watched[slot].report < first) first = watched[slot].report;
    if (first) fprintf(stderr, "\njudge-check leak 0 %s\n", first);
}
#ifdef __cplusplus
}
#endif
