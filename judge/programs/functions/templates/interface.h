/* What values.c offers. It includes no header, whose names could clash with the program's. */
typedef __SIZE_TYPE__ judge_size;
typedef struct judge_value {
    char kind; /* n, t or f; # a number; " a string; k a key; [ a list; { a map, as keys and values in turn */
    char *text;
    judge_size size;
    struct judge_value *items;
} judge_value;
/* A linked list's node has `first` equal to `second`. */
typedef struct judge_node_layout {
    judge_size size, value_size, value, first, second;
    int kind;
} judge_node_layout;

extern int judge_leaves; /* b, i or s, if the result holds only booleans, integers or strings. */
judge_value *judge_next_call(int count, int is_one_of_many);
void judge_end_call(void);
void judge_about(const char *name, const char *type, const judge_value *argument);
void judge_misfit(void);
void *judge_allocate(judge_size bytes);
judge_size judge_length(judge_value *value);
void judge_read_number(void *into, int kind, judge_size size, const judge_value *value);
char *judge_read_string(const judge_value *value, judge_size *size);
void *judge_read_nodes(judge_node_layout layout, judge_value *value);
void judge_put(const char *text);
void judge_write_number(const void *from, int kind, judge_size size);
void judge_write_string(const char *text, long long size);
void judge_write_nodes(judge_node_layout layout, const void *first);
