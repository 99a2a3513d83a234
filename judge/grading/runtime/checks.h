/* What checked_build.py writes into a C or C++ program. checks.c defines the functions. */
#ifdef __cplusplus
extern "C" {
#endif
long judge_filling(void);
void judge_read(int is_filling, const char *report);
void judge_allocated(const volatile void *memory, const char *report);
void judge_turned(unsigned long turns, long *started, const char *report);
#ifdef __cplusplus
}
#endif

#define JUDGE_UNSET(name) = (__typeof__(name))judge_filling()
#define JUDGE_READ(name, report) \
    (*(judge_read(name == (__typeof__(name))judge_filling(), report), &name))
#define JUDGE_NEW(report, ...) \
    __extension__({ __typeof__(__VA_ARGS__) judge_new = __VA_ARGS__; judge_allocated(judge_new, report); judge_new; })
#define JUDGE_LOOP unsigned long judge_turns = 0; long judge_started = 0;
#define JUDGE_TURN(report) if (++judge_turns % 1024 == 0) judge_turned(judge_turns, &judge_started, report);
