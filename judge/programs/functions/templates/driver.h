/* Calls the function on each call of standard input. It is included at the end of the program's own file. */
#if @@IS_GENERIC@@
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>
#endif
@@TYPES@@
@@UNDEFINED@@
@@INTERFACE@@

/* b for a boolean, r for a real, u and i for integers. */
#define JUDGE_KIND(x) \
    ((__typeof__(x)) 2 == (__typeof__(x)) 1 ? 'b' : (__typeof__(x)) 0.5 != 0 ? 'r' : (__typeof__(x)) -1 > 0 ? 'u' : 'i')
#define JUDGE_AT(p, field) __builtin_offsetof(__typeof__(*(p)), field)
#define JUDGE_NODES(p, a, b) \
    ((judge_node_layout){sizeof *(p), sizeof (p)->val, JUDGE_AT(p, val), JUDGE_AT(p, a), JUDGE_AT(p, b), JUDGE_KIND((p)->val)})
#define JUDGE_EACH(array, given, i) \
    array = (__typeof__(array)) judge_allocate(judge_length(&given) * sizeof *array); \
    for (judge_size i = 0; i < given.size; i++)
#define JUDGE_READ_NUMBER(x, given) judge_read_number(&(x), JUDGE_KIND(x), sizeof(x), given)
#define JUDGE_READ_STRING(x, given) x = judge_read_string(given, 0)
#define JUDGE_READ_LIST(x, given) x = (__typeof__(x)) judge_read_nodes(JUDGE_NODES(x, next, next), given)
#define JUDGE_READ_TREE(x, given) x = (__typeof__(x)) judge_read_nodes(JUDGE_NODES(x, left, right), given)
#define JUDGE_WRITE_NUMBER(x) judge_write_number(&(x), JUDGE_KIND(x), sizeof(x))
#define JUDGE_WRITE_STRING(x) judge_write_string(x, -1)
#define JUDGE_WRITE_LIST(x) judge_write_nodes(JUDGE_NODES(x, next, next), x)
#define JUDGE_WRITE_TREE(x) judge_write_nodes(JUDGE_NODES(x, left, right), x)
@@TEMPLATES@@

int main(int judge_words, char **judge_unused) {
    judge_value *judge_call;
    judge_leaves = '@@LEAVES@@';
    while ((judge_call = judge_next_call(@@COUNT@@, judge_words > 1))) {
        @@CALL@@
        judge_end_call();
    }
    return 0;
}
