/* Reads calls and writes results as JSON, for C and for C++. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
@@INTERFACE@@

#ifdef __SIZEOF_INT128__
typedef __int128 widest;
typedef unsigned __int128 magnitude;
#else
typedef long long widest;
typedef unsigned long long magnitude;
#endif
enum { MOST_NODES = 1 << 22 };

int judge_leaves;
static FILE *results;
static char *position;
static const char *about_name, *about_type, *call_start;
static const judge_value *call_values, *about_value;

static void fail(const char *why) {
    fflush(stdout);
    fprintf(stderr, "%s\n", why);
    _exit(1);
}

void *judge_allocate(judge_size bytes) { return calloc(bytes ? bytes : 1, 1); }

/* Before any of the program's code has run, so that nothing it prints or reads can be taken for a value. */
__attribute__((constructor(101))) static void take_streams(void) {
    judge_size size = 0, room = 1 << 12;
    ssize_t got;
    position = (char *) malloc(room);
    while ((got = read(0, position + size, room - size - 1)) > 0)
        if ((size += got) == room - 1) position = (char *) realloc(position, room *= 2);
    position[size] = 0;
    results = fdopen(dup(1), "w");
    dup2(2, 1);
}

static char skip(void) {
    while (*position && (*position == ',' || *position == ':' || (unsigned char) *position <= ' ')) position++;
    return *position;
}

static unsigned long unit(void) {
    char digits[5] = {position[0], position[1], position[2], position[3], 0};
    position += 4;
    return strtoul(digits, 0, 16);
}

static void parse_string(judge_value *value) {
    char *end = ++position, *out;
    while (*end && *end != '"') end += 1 + (*end == '\\');
    out = value->text = (char *) judge_allocate(end - position + 1);
    while (position < end) {
        static const char escapes[] = "b\bf\fn\nr\rt\t";
        const char *escape;
        unsigned long code;
        int more;
        if (*position != '\\') {
            *out++ = *position++;
        } else if (position += 2, position[-1] != 'u') {
            *out++ = (escape = strchr(escapes, position[-1])) ? escape[1] : position[-1];
        } else {
            if ((code = unit()) >> 10 == 0x36 && position[0] == '\\' && position[1] == 'u')
                position += 2, code = 0x10000 + ((code & 0x3FF) << 10 | (unit() & 0x3FF));
            more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
            *out++ = (char) (more ? 0xFF80 >> more | code >> 6 * more : code);
            while (more--) *out++ = (char) (0x80 | (code >> 6 * more & 0x3F));
        }
    }
    value->size = out - value->text;
    position = end + (*end != 0);
}

static judge_value parse(void) {
    judge_value value = {skip(), position, 0, 0};
    if (!value.kind) fail("the input must have one JSON value for each argument");
    if (value.kind == '"') {
        parse_string(&value);
    } else if (value.kind == '[' || value.kind == '{') {
        for (position++; skip() != value.kind + 2; value.size++) { /* The closing bracket comes two after. */
            if (!(value.size & (value.size - 1)))
                value.items = (judge_value *) realloc(value.items, (2 * value.size + 1) * sizeof value);
            value.items[value.size] = parse();
            if (value.kind == '{' && value.size % 2 == 0) value.items[value.size].kind = 'k';
        }
        position++;
    } else {
        if (!strchr("ntf", value.kind)) value.kind = '#';
        position += 1 + strcspn(position + 1, ",]} \t\r\n");
    }
    return value;
}

judge_value *judge_next_call(int count, int is_one_of_many) {
    judge_value *values;
    int at;
    if (is_one_of_many ? !skip() : call_start != 0) return 0;
    skip(), call_start = position;
    call_values = values = (judge_value *) judge_allocate(count * sizeof *values);
    for (at = 0; at < count; at++) values[at] = parse();
    return values;
}

void judge_end_call(void) {
    fflush(stdout);
    fputc('\n', results);
    fflush(results);
}

void judge_about(const char *name, const char *type, const judge_value *argument) {
    about_name = name, about_type = type, about_value = argument;
}

void judge_misfit(void) {
    judge_size before = about_value - call_values, length;
    for (position = (char *) call_start; before--;) parse();
    skip(), length = strcspn(position, "\r\n");
    fprintf(stderr, "%s is %.*s%s, which %s cannot hold\n", about_name, length > 60 ? 60 : (int) length, position,
            length > 60 ? "..." : "", about_type);
    _exit(1);
}

/* A string also serves as a list of its characters. */
judge_size judge_length(judge_value *value) {
    judge_size at;
    if (value->kind != '[' && value->kind != '"') judge_misfit();
    if (value->kind == '"' && !value->items) {
        value->items = (judge_value *) judge_allocate(value->size * sizeof *value);
        for (at = 0; at < value->size; at++) {
            judge_value character = {'"', value->text + at, 1, 0};
            value->items[at] = character;
        }
    }
    return value->size;
}

#define BY_SIZE(sign, action) \
    if (size == 1) action(sign char); else if (size == 2) action(sign short); else if (size == 4) action(sign int); \
    else if (size == 8) action(sign long long); else action(widest)
#define STORE(type) fits = (widest) (*(type *) into = (type) number) == number
#define LOAD(type) number = *(const type *) from

void judge_read_number(void *into, int kind, judge_size size, const judge_value *value) {
    int is_text = value->kind == '"' || value->kind == 'k', is_negative = *value->text == '-', fits;
    const char *digit = value->text + is_negative;
    widest number = value->kind == 't';
    if (is_text && size == 1 && value->size == 1) {
        *(char *) into = *value->text;
        return;
    }
    if (value->kind == '#' && kind == 'r') {
        if (size == sizeof(float)) *(float *) into = strtof(value->text, 0);
        else if (size == sizeof(double)) *(double *) into = strtod(value->text, 0);
        else *(long double *) into = strtold(value->text, 0);
        return;
    }
    if (value->kind == '#' || value->kind == 'k') {
        for (; *digit >= '0' && *digit <= '9'; digit++)
            if (__builtin_mul_overflow(number, 10, &number) ||
                __builtin_add_overflow(number, is_negative ? '0' - *digit : *digit - '0', &number))
                judge_misfit();
        if (*digit == '.') digit += 1 + strspn(digit + 1, "0");
        if (!strchr(",]} \t\r\n", *digit)) judge_misfit();
    } else if (!strchr("tf", value->kind) || kind == 'r') {
        judge_misfit();
    }
    if (kind == 'i') { BY_SIZE(signed, STORE); } else { BY_SIZE(unsigned, STORE); }
    if (!fits || (kind != 'i' && number < 0) || (kind == 'b' && number > 1)) judge_misfit();
}

/* A list of characters also serves as a string. Where no `size` is asked for, a zero byte would end it. */
char *judge_read_string(const judge_value *value, judge_size *size) {
    char *text = value->kind == '[' ? (char *) judge_allocate(value->size + 1) : value->text;
    judge_size at;
    if (value->kind == 'n' && !size) return 0;
    if (!strchr("\"k[", value->kind)) judge_misfit();
    for (at = 0; value->kind == '[' && at < value->size; at++) judge_read_number(text + at, 'i', 1, &value->items[at]);
    if (size) *size = value->size;
    else if (memchr(text, 0, value->size)) judge_misfit();
    return text;
}

void *judge_read_nodes(judge_node_layout layout, judge_value *value) {
    judge_size size = value->kind == 'n' ? 0 : judge_length(value), at, places = 1;
    void *first = 0, ***free_places = (void ***) judge_allocate((2 * size + 1) * sizeof(void **));
    free_places[0] = &first;
    for (at = 0; at < size && at < places; at++) {
        char *node;
        if (value->items[at].kind == 'n') continue;
#ifdef __cplusplus
        node = (char *) memset(operator new(layout.size), 0, layout.size);
#else
        node = (char *) judge_allocate(layout.size);
#endif
        judge_read_number(node + layout.value, layout.kind, layout.value_size, &value->items[at]);
        *free_places[at] = node;
        free_places[places++] = (void **) (node + layout.first);
        if (layout.second != layout.first) free_places[places++] = (void **) (node + layout.second);
    }
    free(free_places);
    return first;
}

void judge_put(const char *text) { fputs(text, results); }

/* With the fewest digits that give it back. */
static void write_real(double number, int is_single) {
    char text[40];
    int digits = is_single ? 6 : 15;
    if (number - number != 0) {
        judge_put(number != number ? "NaN" : number > 0 ? "Infinity" : "-Infinity");
        return;
    }
    do snprintf(text, sizeof text, "%.*g", digits++, number);
    while (digits <= 17 && (is_single ? strtof(text, 0) : strtod(text, 0)) != number);
    fprintf(results, strpbrk(text, ".e") ? "%s" : "%s.0", text);
}

void judge_write_number(const void *from, int kind, judge_size size) {
    char text[48], *digit = text + sizeof text - 1;
    widest number;
    magnitude rest;
    if (kind == 'r') {
        if (size == sizeof(float)) write_real(*(const float *) from, 1);
        else write_real(size == sizeof(double) ? *(const double *) from : (double) *(const long double *) from, 0);
        return;
    }
    if (kind == 'i') { BY_SIZE(signed, LOAD); } else { BY_SIZE(unsigned, LOAD); }
    if (kind == 'b' ? judge_leaves != 'i' : judge_leaves == 'b') {
        judge_put(number ? "true" : "false");
    } else if (kind != 'b' && size == 1 && judge_leaves != 'i') {
        judge_write_string((const char *) from, 1);
    } else {
        rest = kind == 'i' && number < 0 ? 0 - (magnitude) number : (magnitude) number;
        *digit = 0;
        do *--digit = (char) ('0' + rest % 10); while (rest /= 10);
        fprintf(results, kind == 'i' && number < 0 ? "-%s" : "%s", digit);
    }
}

/* With a negative size, it ends at a zero byte. */
void judge_write_string(const char *text, long long size) {
    long long at;
    if (!text) {
        judge_put("null");
        return;
    }
    fputc('"', results);
    for (at = 0; size < 0 ? text[at] != 0 : at < size; at++) {
        unsigned char each = text[at];
        if (each == '"' || each == '\\') fprintf(results, "\\%c", each);
        else if (each == '\n' || each == '\t') judge_put(each == '\n' ? "\\n" : "\\t");
        else if (each < ' ') fprintf(results, "\\u%04x", each);
        else fputc(each, results);
    }
    fputc('"', results);
}

void judge_write_nodes(judge_node_layout layout, const void *first) {
    judge_size size = 1, room = 64, at;
    const char **nodes = (const char **) malloc(room * sizeof *nodes);
    nodes[0] = (const char *) first;
    for (at = 0; at < size; at++) {
        if (!nodes[at]) continue;
        if (size > MOST_NODES) fail("the nodes that the function returned form a cycle");
        if (size + 2 > room) nodes = (const char **) realloc(nodes, (room *= 2) * sizeof *nodes);
        nodes[size++] = *(const char *const *) (nodes[at] + layout.first);
        if (layout.second != layout.first) nodes[size++] = *(const char *const *) (nodes[at] + layout.second);
    }
    while (size && !nodes[size - 1]) size--;
    judge_put("[");
    for (at = 0; at < size; at++) {
        judge_put(at ? ", " : "");
        if (nodes[at]) judge_write_number(nodes[at] + layout.value, layout.kind, layout.value_size);
        else judge_put("null");
    }
    judge_put("]");
    free(nodes);
}
