"""A problem to stress in every way: the sum of some numbers."""

READ = """
def read(r):
    n = r.integer("n", 1, 3000)
    r.array("a", n, 1, 99)
"""
RIGHT = "input()\nprint(sum(map(int, input().split())))\n"
WRONG = "input()\nprint(sum(x for x in map(int, input().split()) if x <= 90))\n"
GENERATOR = """
import random, sys
random.seed(sys.argv[-1])
n = random.randint(20, 40)
print(n)
print(*(random.randint(1, 99) for _ in range(n)))
"""
VALIDATOR = """
#include <stdio.h>
int main(void) {
    int n, x, seen = 0;
    if (scanf("%d", &n) != 1) return 43;
    while (scanf("%d", &x) == 1) {
        if (x < 1 || x > 99) return 43;
        seen++;
    }
    return seen == n && n >= 2 && n <= 3000 ? 42 : 43;
}
"""
FILES = {"format.py": READ, "brute.py": RIGHT, "sol.py": WRONG, "gen.py": GENERATOR, "valid.c": VALIDATOR}


def case(*numbers):
    """An input and its answer."""
    return f"{len(numbers)}\n{' '.join(map(str, numbers))}\n", f"{sum(numbers)}\n"


SAMPLES = case(3, 1, 7), case(5, 5, 2, 80, 11), case(99, 4), case(60, 7, 1, 20, 42, 8, 8)
