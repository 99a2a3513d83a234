// Reads and writes C++'s own types, by what they can do. Of the overloads that fit, the highest rank is taken.
#include <string>
#include <tuple>
#include <type_traits>

#define JUDGE_READ_VALUE(x, given) judge_values::take(x, given)
#define JUDGE_WRITE_VALUE(x) judge_values::give(x)

namespace judge_values {
template <int N> struct rank : rank<N - 1> {};
template <> struct rank<0> {};
template <int N> struct place {};
template <class T> using if_number = typename std::enable_if<std::is_arithmetic<T>::value>::type;
template <class T> void take(T &into, judge_value *given) { take_as(into, given, rank<5>()); }
template <class T> void give(const T &from) { give_as(from, rank<5>()); }

template <class T> if_number<T> take_as(T &into, judge_value *given, rank<5>) { JUDGE_READ_NUMBER(into, given); }
template <class T> if_number<T> give_as(const T &from, rank<5>) { JUDGE_WRITE_NUMBER(from); }
inline void give_as(const char *from, rank<5>) { JUDGE_WRITE_STRING(from); }

template <class T> auto take_as(T *&into, judge_value *given, rank<5>) -> decltype(void(into->next)) { JUDGE_READ_LIST(into, given); }
template <class T> auto give_as(T *from, rank<5>) -> decltype(void(from->next)) { JUDGE_WRITE_LIST(from); }
template <class T> auto take_as(T *&into, judge_value *given, rank<4>) -> decltype(void(into->left)) { JUDGE_READ_TREE(into, given); }
template <class T> auto give_as(T *from, rank<4>) -> decltype(void(from->left)) { JUDGE_WRITE_TREE(from); }

template <class T> auto take_as(T &into, judge_value *given, rank<4>) -> decltype(void(into.substr())) {
    judge_size size;
    const char *text = judge_read_string(given, &size);
    into = T(text, size);
}
template <class T> auto give_as(const T &from, rank<4>) -> decltype(void(from.substr())) {
    judge_write_string(from.size() ? from.data() : "", from.size());
}

template <class T> auto take_as(T &into, judge_value *given, rank<3>) -> decltype(void(*into), void(into.has_value())) {
    if (given->kind != 'n') take(into.emplace(), given);
}
template <class T> auto give_as(const T &from, rank<3>) -> decltype(void(*from), void(from.has_value())) {
    from.has_value() ? give(*from) : judge_put("null");
}

template <class T, class Item = typename T::mapped_type> void take_as(T &into, judge_value *given, rank<2>) {
    if (given->kind != '{') judge_misfit();
    for (judge_size at = 0; at < given->size; at += 2) {
        typename T::key_type key{};
        take(key, &given->items[at]);
        take(into[key], &given->items[at + 1]);
    }
}
template <class T, class Item = typename T::mapped_type> void give_as(const T &from, rank<2>) {
    typedef typename T::key_type Key;
    const char *gap = "", *quote = std::is_arithmetic<Key>::value && sizeof(Key) > 1 ? "\"" : "";
    judge_put("{");
    for (const auto &item : from) {
        const int leaves = judge_leaves;
        judge_put(gap), judge_put(quote), judge_leaves = '?';
        give(item.first);
        judge_put(quote), judge_put(": "), judge_leaves = leaves;
        give(item.second);
        gap = ", ";
    }
    judge_put("}");
}

template <class T> auto take_as(T &into, judge_value *given, rank<1>) -> decltype(void(into.clear()), void(into.end())) {
    for (judge_size at = 0, size = judge_length(given); at < size; at++) {
        typename T::value_type item{};
        take(item, &given->items[at]);
        into.insert(into.end(), std::move(item));
    }
}
template <class T> auto take_as(T &into, judge_value *given, rank<1>) -> decltype(void(into.subspan(0))) {
    auto *items = new typename T::value_type[judge_length(given)]();
    for (judge_size at = 0; at < given->size; at++) take(items[at], &given->items[at]);
    into = T(items, given->size);
}
template <class T> auto give_as(const T &from, rank<1>) -> decltype(void(from.begin())) {
    const char *gap = "";
    judge_put("[");
    for (const typename T::value_type &item : from) judge_put(gap), give(item), gap = ", ";
    judge_put("]");
}

template <class T> void take_first(T &, judge_value *, place<0>) {}
template <class T, int N> void take_first(T &into, judge_value *given, place<N>) {
    take_first(into, given, place<N - 1>());
    take(std::get<N - 1>(into), &given->items[N - 1]);
}
template <class T> void give_first(const T &, place<0>) {}
template <class T, int N> void give_first(const T &from, place<N>) {
    give_first(from, place<N - 1>());
    judge_put(N > 1 ? ", " : "");
    give(std::get<N - 1>(from));
}
template <class T, int N = std::tuple_size<T>::value> void take_as(T &into, judge_value *given, rank<0>) {
    if (judge_length(given) != N) judge_misfit();
    take_first(into, given, place<N>());
}
template <class T, int N = std::tuple_size<T>::value> void give_as(const T &from, rank<0>) {
    judge_put("["), give_first(from, place<N>()), judge_put("]");
}
}  // namespace judge_values
