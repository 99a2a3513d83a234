"""The numbers that a source states."""

from pathlib import Path

import pytest
from support import write

from judge.programs.constants import constants_of
from judge.programs.definitions import load_languages
from judge.programs.snapshot import load_program

SOURCES = {
    "a.cpp": (
        "#define N (1<<17)\nconst long long M = (long long)1e9 + 7, B = 1'000LL; // 77\n"
        'int a[2*100000+5], b[N * 2], x9; int main() { puts("88"); return x9 == 0xFF || x9 < 1e-9; }',
        (131072, 1000000007, 1000, 200005, 262144, 255),
    ),
    "a.py": (
        "M = 10**9 + 7\nn = 3\nn += 4\nprint(n * 5, M - 2, 9**9**9)",
        (10**9 + 7, 3, 4, 5, 10**9 + 5, 9**9, 9),
    ),
    "a.rs": ("const N: usize = 100_005usize;\nfn main() { for i in 6..N + 1 {} }", (100005, 6, 100006)),
    "A.java": ("class A { static int N = (int) 1e5 + 10; long m = 1L << 40; }", (100010, 2**40)),
}


@pytest.mark.parametrize("name", SOURCES)
def test_constant_expressions_are_worked_out(name):
    source, constants = SOURCES[name]
    assert constants_of(load_program(Path(write(name, source)), load_languages())) == constants
