"""The mistakes that are planted in a right solution."""

import pytest
from support import pairs, write

import judge
from judge.core.program import Language, Program
from judge.search.strengthening.mutants.c_edits import c_edits
from judge.search.strengthening.mutants.python_edits import python_mutations


def mutated(source, most=400):
    program = Program("a.py", "a.py", Language("python"), (("a.py", source.encode()),), "a.py")
    return python_mutations(program, most)


def test_each_mutant_makes_one_change():
    found = {each.change: dict(each.program.files)["a.py"] for each in mutated("print(min(a, b) < c)")}
    assert found == {
        "`min(a, b) < c` -> `min(a, b) <= c`": b"print(min(a, b) <= c)",
        "`min(a, b) < c` -> `min(a, b) > c`": b"print(min(a, b) > c)",
        "`min` -> `max`": b"print(max(a, b) < c)",
    }


def test_code_that_never_runs_and_the_main_guard_are_left_alone():
    assert mutated("def unused():\n    return 1 + 2\nif __name__ == '__main__':\n    pass") == []


def test_a_long_program_is_sampled_from_end_to_end():
    found = mutated("".join(f"v{line} = a + 1\n" for line in range(140)))
    assert len(found) == 400 and (found[0].line, found[-1].line) == (1, 140)


def test_c_is_not_changed_where_the_compiler_needs_a_constant_or_nothing_runs():
    source = """
    #define N (1 + 2)
    int table[4 * 5];
    int unused(int x) { return x + 1; }
    int main() {
        const int size = 2 + 3;
        int a[6], b = sizeof(a[7]);
        std::array<int, 8> c;
    #if 1 < 2
        switch (b) { case 9: return b % c; }
    #endif
    }"""
    assert [(each.line, each.change) for each in c_edits(source, "cpp")] == [
        (10, "`b % c` -> `b / c`"),
        (10, "`b % c` -> `b`"),
    ]


@pytest.mark.slow
def test_audit_finds_the_holes_of_a_c_reference_and_drops_edits_that_do_not_compile():
    reference = """
    #include <stdio.h>
    int main(void) {
        long long a, b;
        const char *format = "?%lld\\n";
        scanf("%lld %lld", &a, &b);
        if (a > 100 && b) a = 100; // é
        printf(format + 1,
               a * b);
    }"""
    write("format.py", "def read(r):\n    r.integer('a', 1, 200)\n    r.integer('b', 1, 10**9)\n")
    tests = pairs(("2 3\n", "6\n"))
    result = judge.audit(tests, reference=write("ref.c", reference), read="format.py")
    fates = {each.change: each.fate for each in result.mutants}
    assert fates["`a * b` -> `a + b`"] == fates["`a > 100` -> `a < 100`"] == "killed"
    assert fates["`a * b` -> `(signed)(a * b)`"] == fates["`a = 100;` -> `;`"] == "hole"
    assert fates["`a > 100` -> `a >= 100`"] == fates["`b` -> `true`"] == "not told apart"
