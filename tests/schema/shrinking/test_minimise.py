"""From a failure to its least, with real programs."""

import pytest
from support import require, write_all

import judge

pytestmark = pytest.mark.slow

PAIRS = {
    "read.py": """
FRAMING = "count"
def read(r):
    n = r.integer("n", 1, 200000)
    r.total("n", n, 200000)
    return r.array("a", n, 1, n)
""",
    "brute.py": """
for _ in range(int(input())):
    n, a = int(input()), input().split()
    print(sum(a[i] == a[j] for i in range(n) for j in range(i)))
""",
    "sol.c": r"""
#include <stdio.h>
int seen[200005];
int main(void) {
    int t, n, a;
    for (scanf("%d", &t); t--;) {
        long long pairs = 0;
        scanf("%d", &n);
        for (int i = 0; i < n; i++) seen[i] = 0;
        for (int i = 0; i < n; i++) scanf("%d", &a), pairs += seen[a]++;
        printf("%lld\n", pairs);
    }
}
""",
    "start.in": "3\n4\n2 4 1 4\n3\n1 1 2\n4\n4 3 3 1\n",
}
PERMUTATION = {
    "read.py": """
def read(r):
    n = r.integer("n", 1, 100)
    p = r.array("p", n, 1, n)
    assert len(set(p)) == n
""",
    "brute.py": """
input()
p = now = list(map(int, input().split()))
times = 1
while now != sorted(p):
    now, times = [p[x - 1] for x in now], times + 1
print(times)
""",
    "sol.c": r"""
#include <stdio.h>
int p[105], seen[105];
int main(void) {
    int n;
    long long order = 1;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) scanf("%d", p + i);
    for (int i = 1; i <= n; i++) {
        int length = 0;
        for (int j = i; !seen[j]; j = p[j]) seen[j] = 1, length++;
        if (length && order % length) order *= length;
    }
    printf("%lld\n", order);
}
""",
    "start.in": "10\n2 3 4 5 6 1 8 9 10 7\n",
}
GRAPH = {
    "read.py": """
def read(r):
    n, m = r.ints(n=(2, 200000), m=(1, 200000))
    edges = [r.ints(u=(1, n), v=(1, n), w=(1, 10**9)) for _ in r.repeat("edge", m)]
    r.require(len({frozenset(edge[:2]) for edge in edges if edge[0] != edge[1]}) == m, "simple")
    reached = {1}
    for _ in edges:
        reached |= {end for edge in edges if reached & set(edge[:2]) for end in edge[:2]}
    r.require(len(reached) == n, "connected")
""",
    "brute.py": """
n, m = map(int, input().split())
d = [0, 0] + [10**18] * n
for u, v, w in [tuple(map(int, input().split())) for _ in range(m)] * n:
    d[u], d[v] = min(d[u], d[v] + w), min(d[v], d[u] + w)
print(d[n])
""",
    "sol.c": r"""
#include <limits.h>
#include <stdio.h>
int w[99][99], d[99], done[99];
int main(void) {
    int n, m, u, v;
    for (scanf("%d %d", &n, &m); m--; w[v][u] = w[u][v]) scanf("%d %d", &u, &v), scanf("%d", &w[u][v]);
    for (v = 2; v <= n; v++) d[v] = INT_MAX;
    for (int i = 0; i < n; i++) {
        for (u = 0, v = 1; v <= n; v++) if (!done[v] && (!u || d[v] < d[u])) u = v;
        for (done[u] = v = 1; v <= n; v++) {
            int far = (int) ((unsigned) d[u] + w[u][v]);
            if (w[u][v] && far < d[v]) d[v] = far;
        }
    }
    printf("%d\n", d[n]);
}
""",
    "start.in": "4 3\n1 2 715827906\n2 3 715827883\n3 4 715827883\n",
}
ARRANGE = {
    "read.py": """
FRAMING = "count"
def read(r):
    return r.array("a", r.integer("n", 1, 200000), 1, 10**9)
def check(case, expected, got):
    verdict, *order = got.split()
    if verdict != expected.split()[0]:
        return "YES or NO"
    is_apart = all(map(str.__ne__, order, order[1:]))
    return verdict == "NO" or (sorted(order) == sorted(map(str, case)) and is_apart)
""",
    "brute.py": """
from itertools import permutations
for _ in range(int(input())):
    input()
    order = next((p for p in permutations(input().split()) if all(map(str.__ne__, p, p[1:]))), None)
    print("YES\\n" + " ".join(order) if order else "NO")
""",
    "sol.py": """
for _ in range(int(input())):
    n, a = int(input()), sorted(map(int, input().split()))
    if max(map(a.count, a)) > (n + 1) // 2:
        print("NO")
        continue
    a[::2], a[1::2] = a[: (n + 1) // 2], a[(n + 1) // 2 :]
    print("YES")
    print(*a)
""",
    "start.in": "3\n2\n7 7\n5\n90 40 90 12 90\n3\n1 2 3\n",
}


def least(files, **options):
    require("gcc")
    write_all(files)
    candidate = next(name for name in files if name.startswith("sol."))
    options = {
        "read": "read.py",
        "reference": "brute.py",
        "from_file": "start.in",
        "shrink_seconds": 300,
    } | options
    return judge.stress(None, candidate, **options).counterexample


def test_names_are_simplified_wherever_they_stand():
    write_all(
        {
            "read.py": """
                def read(r):
                    names = [r.word("name", (1, 9)) for _ in r.repeat("guest", r.integer("n", 2, 9))]
                    r.require(len(set(names)) == len(names), "the names differ")
                    r.require(r.word("host", (1, 9)) in names, "the host is a guest")
            """,
            "brute.py": "words = open(0).read().split()\nprint(words[1:].index(words[-1]))",
            "sol.py": "print(0)",
            "start.in": "3\nxavier\nyolanda\nzed\nyolanda\n",
        }
    )
    found = judge.stress(None, "sol.py", reference="brute.py", read="read.py", from_file="start.in")
    assert found.counterexample.input in ("2\na\nb\nb\n", "2\nb\na\na\n")


def test_state_carried_between_cases_needs_two_of_the_least():
    example = least(PAIRS)
    assert example.input == "2\n1\n1\n1\n1\n" and example.is_smallest


def test_a_dead_end_is_left_by_searching_afresh_and_the_least_is_proved():
    example = least(PERMUTATION)
    assert example.input == "6\n2 1 4 5 6 3\n"
    assert example.shrink_stopped.startswith("the smallest there is: all 153 valid inputs")


def test_an_overflow_ends_at_three_vertices_with_no_claim_of_proof():
    example = least(GRAPH)
    assert example.input.startswith("3 2\n") and example.drawings[0].startswith("<svg")
    assert "smallest there is" not in example.shrink_stopped and "made afresh" in example.shrink_stopped


def test_answers_with_no_headers_and_a_check_end_at_one_case():
    example = least(ARRANGE)
    assert example.input == "1\n3\n1 2 2\n" and not example.is_smallest
