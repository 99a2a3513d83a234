"""The mistakes that mutation testing makes."""

from judge.core.program import Language, Program
from judge.search.audit.source_edits import MOST_MUTANTS, mutations


def mutated(source):
    return mutations(Program("a.py", "a.py", Language("python"), (("a.py", source.encode()),), "a.py"))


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
    assert len(found) == MOST_MUTANTS and (found[0].line, found[-1].line) == (1, 140)
