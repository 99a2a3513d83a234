/* Counts what a run does, for a fork server that is built with -fsanitize-coverage=trace-pc,trace-cmp.
 *
 * The counts are in memory that the server shares with its forks; repeating.py describes what it sends.
 */
#ifdef __clang__
#define UNTRACED __attribute__((no_sanitize("coverage")))
#elif __GNUC__ >= 12
#define UNTRACED __attribute__((no_sanitize_coverage))
#else
#error "this compiler would trace the tracing"
#endif

enum { PLACES = 8192, OPERANDS = 256, TRACE_BYTES = 4 + 8 * OPERANDS + 8 * PLACES };

struct trace { uint32_t counts[PLACES]; int64_t operands[OPERANDS]; };

static struct trace unread, *shared, *current = &unread; /* The server's own steps go to `unread`. */
static uint32_t previous;

UNTRACED void __sanitizer_cov_trace_pc(void) {
    uint32_t block = (uintptr_t)__builtin_return_address(0) - (uintptr_t)&unread;
    block = block * 2654435761u >> 19;
    current->counts[block ^ previous]++;
    previous = block >> 1;
}

#define NOTE(operand) (current->operands[(uint64_t)(operand) * 0x9e3779b97f4a7c15ull >> 56] = (operand))
#define COMPARISONS(bytes, bits) \
    UNTRACED void __sanitizer_cov_trace_cmp##bytes(uint##bits##_t left, uint##bits##_t right) {} \
    UNTRACED void __sanitizer_cov_trace_const_cmp##bytes(uint##bits##_t constant, uint##bits##_t other) { \
        NOTE((int##bits##_t)constant); \
    }
COMPARISONS(1, 8)
COMPARISONS(2, 16)
COMPARISONS(4, 32)
COMPARISONS(8, 64)
UNTRACED void __sanitizer_cov_trace_cmpf(float left, float right) {}
UNTRACED void __sanitizer_cov_trace_cmpd(double left, double right) {}
UNTRACED void __sanitizer_cov_trace_switch(uint64_t value, void *table) {
    uint64_t *cases = (uint64_t *)table;
    if (cases[0]) NOTE(cases[2 + value % cases[0]]);
}

UNTRACED static void prepare_tracing(void) {
    shared = (struct trace *)mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
}

UNTRACED static void start_tracing(void) {
    current = shared;
    previous = 0;
}

/* Writes the last run's trace, clears it, and returns its length. */
UNTRACED static size_t take_trace(char *start) {
    char *next = start + 4;
    uint32_t index, operands = 0;
    for (index = 0; index < OPERANDS; index++) {
        if (!shared->operands[index]) continue;
        __builtin_memcpy(next, &shared->operands[index], 8);
        next += 8;
        operands++;
    }
    __builtin_memcpy(start, &operands, 4);
    for (index = 0; index < PLACES; index++) {
        if (!shared->counts[index]) continue;
        __builtin_memcpy(next, &index, 4);
        __builtin_memcpy(next + 4, &shared->counts[index], 4);
        next += 8;
    }
    memset(shared, 0, sizeof *shared);
    return next - start;
}
