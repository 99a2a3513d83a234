"""Each weak program is its right one with a few words replaced."""

from pathlib import Path
from typing import NamedTuple


class Weakness(NamedTuple):
    mechanism: str
    """The title of the source that should find it."""
    read: str
    suffix: str
    right: str
    edit: tuple[str, str]

    def write(self, folder: Path) -> tuple[Path, Path, Path]:
        """The format, the right program and the weak one."""
        assert self.edit[0] in self.right
        folder.mkdir(parents=True, exist_ok=True)
        paths = folder / "format.py", folder / f"right{self.suffix}", folder / f"weak{self.suffix}"
        for path, text in zip(paths, (self.read, self.right, self.right.replace(*self.edit)), strict=True):
            path.write_text(text)
        return paths


def _read(*lines: str) -> str:
    return "def read(r):\n" + "".join(f"    {line}\n" for line in lines)


_ARRAY = _read('n = r.integer("n", 1, 200000)', 'r.array("a", n, 1, 10**9)')
_COLUMN = _read('for _ in r.repeat("row", r.integer("n", 1, 200000)):', '    r.integer("x", 0, 10**9)')
_PERMUTATION = _read('n = r.integer("n", 1, 200000)', 'r.permutation("p", n)')
_ROADS = _read(
    "n, m = r.ints(n=(2, 100000), m=(1, 200000))",
    'for _ in r.repeat("road", m):',
    "    u, v, w = r.ints(u=(1, n), v=(1, n), w=(1, 10**9))",
    '    r.require(u != v, "no road is a loop")',
)
_UNIONS = _read(
    "n, q = r.ints(n=(2, 200000), q=(1, 200000))",
    'for _ in r.repeat("query", q):',
    '    r.choice("op", {"U": {"a": (1, n), "b": (1, n)}, "Q": {"c": (1, n), "d": (1, n)}})',
)
_TREE = _read('n = r.integer("n", 2, 100000)', 'r.tree("edges", n)')
_WORDS = _read('for _ in r.repeat("word", r.integer("n", 1, 100)):', '    r.word("s", (1, 5000))')
_TEXT = _read('n = r.integer("n", 1, 100000)', 'r.word("s", n, "ab")')
_TWO_WORDS = _read('r.word("text", (1, 10**6))', 'r.word("wanted", (1, 10**6))')
_RANGES = _read(
    "n, q = r.ints(n=(1, 200000), q=(1, 200000))",
    'for _ in r.repeat("query", q):',
    '    if r.choice("op", "+?") == "+":',
    '        r.integer("i", 1, n)',
    "    else:",
    '        r.integer("r", r.integer("l", 1, n, newline=False), n)',
)

_COUNTING = """#include <cstdio>
#include <map>
#include <unordered_map>
int main() {
    int n, x; long long pairs = 0; scanf("%d", &n);
    std::map<int, int> seen;
    while (n--) { scanf("%d", &x); pairs += seen[x]++; }
    printf("%lld\\n", pairs);
}
"""
_COUNTING_GP = _COUNTING.replace("<unordered_map>", "<ext/pb_ds/assoc_container.hpp>")
_COUNTING_PYTHON = """n, *a = open(0).read().split()
seen = {}
for x in a:
    seen[x] = seen.get(x, 0) + 1
print(len(set(a)), max(seen.values()))
"""
_SORTING = """#include <stdio.h>
#include <stdlib.h>
int a[200000];
int median(int x, int y, int z) { return x < y ? (y < z ? y : x < z ? z : x) : (x < z ? x : y < z ? z : y); }
void arrange(int l, int r) {
    if (l >= r) return;
    int i = l, j = r, p = a[l + rand() % (r - l + 1)];
    while (i <= j) {
        while (a[i] < p) i++;
        while (a[j] > p) j--;
        if (i <= j) { int t = a[i]; a[i++] = a[j]; a[j--] = t; }
    }
    arrange(l, j); arrange(i, r);
}
int main(void) {
    int n; scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    arrange(0, n - 1);
    printf("%d\\n", a[n / 2]);
}
"""
_RANDOM_PIVOT = "a[l + rand() % (r - l + 1)]"
_DIJKSTRA = """import heapq
from collections import deque
n, m, *a = map(int, open(0).read().split())
near = [[] for _ in range(n + 1)]
for u, v, w in zip(a[::3], a[1::3], a[2::3]):
    near[u].append((v, w))
    near[v].append((u, w))
best = [10**18] * (n + 1)
best[1], waiting = 0, [(0, 1)]
while waiting:
    d, u = heapq.heappop(waiting)
    if d > best[u]: continue
    for v, w in near[u]:
        if best[u] + w < best[v]:
            best[v] = best[u] + w
            heapq.heappush(waiting, (best[v], v))
print(best[n] if best[n] < 10**18 else -1)
"""
_SHORTEST = """#include <stdio.h>
int first[100001], next[400001], to[400001], cost[400001], heap[1 << 19], size, edges, inside[100001];
long long best[100001], key[1 << 19];
void add(int u, int v, int w) { next[++edges] = first[u]; first[u] = edges; to[edges] = v; cost[edges] = w; }
void push(int v) {
    int i = ++size;
    for (; i > 1 && key[i / 2] > best[v]; i /= 2) key[i] = key[i / 2], heap[i] = heap[i / 2];
    key[i] = best[v]; heap[i] = v;
}
int pop(void) {
    int top = key[1] > best[heap[1]] ? 0 : heap[1], i = 1, v = heap[size]; long long k = key[size--];
    for (int c; (c = 2 * i) <= size; i = c) {
        c += c < size && key[c + 1] < key[c];
        if (key[c] >= k) break;
        key[i] = key[c]; heap[i] = heap[c];
    }
    key[i] = k; heap[i] = v;
    return top;
}
unsigned head, tail;
void enqueue(int v) { if (!inside[v]) inside[heap[tail++ % (1 << 19)] = v] = 1; size = tail - head; }
int dequeue(void) { int v = heap[head++ % (1 << 19)]; inside[v] = 0; size--; return v; }
void (*put)(int) = push; int (*take)(void) = pop;
int main(void) {
    int n, m, u, v, w; scanf("%d %d", &n, &m);
    while (m--) { scanf("%d %d %d", &u, &v, &w); add(u, v, w); add(v, u, w); }
    for (v = 2; v <= n; v++) best[v] = 1LL << 60;
    for (put(1); size;)
        for (int e = first[u = take()]; e; e = next[e])
            if (best[u] + cost[e] < best[to[e]]) best[to[e]] = best[u] + cost[e], put(to[e]);
    printf("%lld\\n", best[n] < 1LL << 60 ? best[n] : -1);
}
"""
_JOINING = """#include <stdio.h>
int above[200001], size[200001];
int root(int v) { while (above[v]) v = above[v]; return v; }
int main(void) {
    int n, q, a, b, same = 0; char op; scanf("%d %d", &n, &q);
    while (q--) {
        scanf(" %c %d %d", &op, &a, &b); a = root(a); b = root(b);
        if (op == 'Q') same += a == b;
        else if (a != b) { if (size[a] > size[b]) above[b] = a, size[a] += size[b] + 1; else
            above[a] = b, size[b] += size[a] + 1; }
    }
    printf("%d\\n", same);
}
"""
_DEPTH = """import sys
sys.setrecursionlimit(10**6)
n, *a = map(int, open(0).read().split())
near = [[] for _ in range(n + 1)]
for u, v in zip(a[::2], a[1::2]):
    near[u].append(v)
    near[v].append(u)
def depth(u, parent):
    most = 0
    for v in near[u]:
        if v != parent:
            most = max(most, depth(v, u) + 1)
    return most
print(depth(1, 0))
"""
_DISTINCT_WORDS = (
    "def key(word):\n    return word\nprint(len({key(w) for w in open(0).read().split()[1:]}))\n"
)
_PALINDROME = "n, s = input(), input()\nkey = str\nprint(key(s) == key(s[::-1]))\n"
_SEARCHING = """#define _GNU_SOURCE
#include <stdio.h>
#include <string.h>
char text[1000001], wanted[1000001];
int main(void) {
    scanf("%s %s", text, wanted);
    char *at = memmem(text, strlen(text), wanted, strlen(wanted));
    printf("%d\\n", at ? (int)(at - text) : -1);
}
"""
_LINEAR_SEARCH = "char *at = memmem(text, strlen(text), wanted, strlen(wanted));"  # strstr may be quadratic.
_NAIVE_SEARCH = (
    "char *at = 0; for (char *s = text; *s && !at; s++) {"
    " int i = 0; while (wanted[i] && s[i] == wanted[i]) i++; if (!wanted[i]) at = s; }"
)
_SUMS = """#include <stdio.h>
int tree[200001], marks[200001], n;
int before(int i) { int s = 0; for (; i; i &= i - 1) s += tree[i]; return s; }
int main(void) {
    int q, l, r; char op; long long sum = 0; scanf("%d %d", &n, &q);
    while (q--) {
        scanf(" %c %d", &op, &l);
        if (op == '+') for (marks[l]++; l <= n; l += l & -l) tree[l]++;
        else { scanf("%d", &r); sum += before(r) > before(l - 1); }
    }
    printf("%lld\\n", sum);
}
"""
_NEAREST = """const [n, ...a] = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/).map(Number);
const left = [];
let sum = 0;
for (let i = 0; i < n; i++) {
  let j = i - 1;
  while (j >= 0 && a[j] <= a[i]) j = left[j];
  sum += left[i] = j;
}
console.log(sum);
"""


def _hashing(*hashes: tuple[str, str]) -> str:
    """A Python expression in `word`."""
    parts = [
        f"__import__('functools').reduce(lambda h, c: (h * {b} + ord(c)) % {m}, word, 0)" for b, m in hashes
    ]
    return f"(len(word), {', '.join(parts)})"


_TABLES, _HASHES = "an attack on hash tables", "an attack on string hashes"
_QUICKSORT, _PATHS, _SLOW = (
    "an attack on quicksort",
    "an attack on shortest paths",
    "the search for slow inputs",
)
_PYTHON_TABLES, _FLOATS = "an attack on dict and set", "an attack on floating point"
_MAP = "std::map<int, int> seen;"
CATALOGUE = {
    "unordered-map": Weakness(_TABLES, _COLUMN, ".cpp", _COUNTING, ("std::map", "std::unordered_map")),
    "reserved-map": Weakness(
        _TABLES,
        _ARRAY,
        ".cpp",
        _COUNTING,
        (_MAP, "std::unordered_map<int, int> seen; seen.reserve(1 << 15);"),
    ),
    "gp-table": Weakness(_TABLES, _ARRAY, ".cpp", _COUNTING_GP, ("std::map", "__gnu_pbds::gp_hash_table")),
    "python-dict": Weakness(_PYTHON_TABLES, _ARRAY, ".py", _COUNTING_PYTHON, ("in a:", "in map(int, a):")),
    "python-set": Weakness(_PYTHON_TABLES, _COLUMN, ".py", _COUNTING_PYTHON, ("set(a)", "set(map(int, a))")),
    "middle-pivot": Weakness(_QUICKSORT, _PERMUTATION, ".c", _SORTING, (_RANDOM_PIVOT, "a[(l + r) / 2]")),
    "median-of-three": Weakness(
        _QUICKSORT, _ARRAY, ".c", _SORTING, (_RANDOM_PIVOT, "median(a[l], a[(l + r + 1) / 2], a[r])")
    ),
    "spfa": Weakness(
        _PATHS,
        _ROADS,
        ".c",
        _SHORTEST,
        ("push; int (*take)(void) = pop", "enqueue; int (*take)(void) = dequeue"),
    ),
    "stale-entries": Weakness(_PATHS, _ROADS, ".py", _DIJKSTRA, ("    if d > best[u]: continue\n", "")),
    "small-infinity": Weakness("a longest path", _ROADS, ".c", _SHORTEST, ("1LL << 60", "1LL << 46")),
    "no-rank": Weakness("an attack on union-find", _UNIONS, ".c", _JOINING, ("size[a] > size[b]", "0")),
    "recursion": Weakness("a longest path", _TREE, ".py", _DEPTH, ("10**6", "50000")),
    "hash-2-64": Weakness(
        _HASHES, _WORDS, ".py", _DISTINCT_WORDS, ("return word", "return " + _hashing(("131", "2**64")))
    ),
    "hash-prime": Weakness(
        _HASHES, _WORDS, ".py", _DISTINCT_WORDS, ("return word", "return " + _hashing(("313", "(10**9 + 9)")))
    ),
    "hash-2-61": Weakness(
        _HASHES, _WORDS, ".py", _DISTINCT_WORDS, ("return word", "return " + _hashing(("911", "(2**61 - 1)")))
    ),
    "two-hashes": Weakness(
        _HASHES,
        _WORDS,
        ".py",
        _DISTINCT_WORDS,
        ("return word", "return " + _hashing(("31", "(10**9 + 7)"), ("37", "998244353"))),
    ),
    "false-palindrome": Weakness(
        _HASHES, _TEXT, ".py", _PALINDROME, ("= str", "= lambda word: " + _hashing(("29", "(10**9 + 7)")))
    ),
    "square-root": Weakness(
        _FLOATS,
        _read('r.integer("x", 1, 10**18)'),
        ".py",
        "import math\nprint(math.isqrt(int(input())))\n",
        ("math.isqrt(int(input()))", "int(math.sqrt(int(input())))"),
    ),
    "slopes": Weakness(
        "nearly collinear points",
        _read('r.points("p", r.integer("n", 1, 1000), 1, 10**9, distinct=True)'),
        ".py",
        "from fractions import Fraction\nn, *a = map(int, open(0).read().split())\n"
        "print(len({Fraction(y, x) for x, y in zip(a[::2], a[1::2])}))\n",
        ("Fraction(y, x)", "y / x"),
    ),
    "naive-search": Weakness(_SLOW, _TWO_WORDS, ".c", _SEARCHING, (_LINEAR_SEARCH, _NAIVE_SEARCH)),
    "early-exit": Weakness(
        _SLOW,
        _RANGES,
        ".c",
        _SUMS,
        ("sum += before(r) > before(l - 1);", "while (l <= r && !marks[l]) l++; sum += l <= r;"),
    ),
    "untraced-language": Weakness(_SLOW, _ARRAY, ".js", _NEAREST, ("j = left[j]", "j--")),
}
