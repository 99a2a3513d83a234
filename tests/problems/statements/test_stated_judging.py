"""What a statement says of judging, and where that applies."""

import runpy
from pathlib import Path

import pytest
from support import pairs, write, write_all

import judge
from judge.commands.loading import load_problem, names_no_problem
from judge.core.statement import Statement
from judge.problems.statements.answers import fixed_answers, stated_comparison, words_on_any_answer
from judge.problems.statements.checker_template import checker_template
from judge.problems.statements.finding import own_statement
from judge.problems.statements.judging import advice, as_stated, missing_checker

HALF = """Half
Time limit: 3 s  Memory limit: 64 MB
Input
One integer n (1 ≤ n ≤ 1000).
Output
Print half of n, with an absolute error of at most 10^{-3}.
Example
Input
3
Output
1.5
"""
ANY = HALF.replace("half of n, with an absolute error of at most 10^{-3}", "any divisor, or -1").replace(
    "1.5", "3"
)


def saying(output):
    return Statement("a.txt", output=output)


@pytest.mark.parametrize(
    ("output", "absolute", "relative"),
    [
        ("Its absolute or relative error may not exceed $10^{-6}$.", 1e-6, 1e-6),
        ("The output should not contain an absolute error greater than 0.0001.", 1e-4, None),
        ("A relative error of 1e-9 is allowed.", None, 1e-9),
        ("Print it with at least 4 digits after the decimal point.", 1e-4, 1e-4),
        ("绝对误差不超过 $5 * 10^{-3}$。", 5e-3, None),
        ("Print it rounded to exactly 2 decimal places.", None, None),
        ("Print `error` if it is below 10.", None, None),
    ],
)
def test_tolerances(output, absolute, relative):
    found = stated_comparison(saying(output))
    assert (found.absolute, found.relative) == (absolute, relative)


@pytest.mark.parametrize(
    ("output", "any_case", "any_answer"),
    [
        ("You can print each letter in any case.", True, False),
        ("If there are several solutions, you may print any of them.", False, True),
        ("If multiple solutions exist, any of them will be accepted.", False, True),
        ("The edges may be printed in any order.", False, True),
        ("如果有多种方案，输出任意一种即可。", False, True),
        ("If there are several solutions, print the smallest.", False, False),
        ("Do not print any spaces. Print 1 if any of them is even.", False, False),
        ("Print the largest cost if you can choose any vertex as the root.", False, False),
    ],
)
def test_letter_case_and_several_answers(output, any_case, any_answer):
    assert stated_comparison(saying(output)).ignore_case == any_case
    assert bool(words_on_any_answer(saying(output))) == any_answer


def test_the_template_judges_only_what_is_certain():
    statement = saying('Print any pair of the n-1 pairs. If there is none, print "IMPOSSIBLE".')
    assert fixed_answers(statement) == ("IMPOSSIBLE",)
    write("check.py", checker_template(statement))
    check = runpy.run_path("check.py")["check"]
    assert check("", "1 2", "1  2") is True
    assert check("", "1 2", "IMPOSSIBLE") is check("", "IMPOSSIBLE", "1 2") is False
    with pytest.raises(judge.ProblemError, match="finish `check`"):
        check("", "1 2", "2 1")


@pytest.mark.parametrize(
    ("files", "found"),
    [
        (["Statement.PDF", "statement.md", "statement.py"], "statement.md"),
        (
            ["problem_statement/problem.sv.tex", "problem_statement/problem.en.tex"],
            "problem_statement/problem.en.tex",
        ),
        (
            ["statements/russian/problem.tex", "statements/english/problem.tex"],
            "statements/english/problem.tex",
        ),
    ],
)
def test_a_folders_own_statement_is_found(files, found):
    write_all(dict.fromkeys(files, "x"))
    assert own_statement(Path()) == Path(found)


def test_a_statement_stands_for_a_problem_and_a_setting_wins():
    write("half.txt", HALF)
    problem = load_problem("half.txt", {})
    assert (problem.rules.limits.time_seconds, problem.rules.checker.comparison.absolute) == (3, 1e-3)
    assert problem.warnings == (
        "from half.txt: 1 sample, a time limit of 3 s, a memory limit of 64 MiB, "
        "an absolute tolerance of 0.001",
    )
    write("judge.yaml", "limits: {memory: 256}\n")
    rules = load_problem("half.txt", {"time_limit": 2, "checker": "lines"}).rules
    assert (rules.limits.time_seconds, rules.limits.memory_bytes >> 20) == (2, 256)
    assert rules.checker.comparison.absolute is None


def test_a_pasted_statement_is_told_from_an_input():
    write_all({"half.txt": HALF, "input.txt": "3\n"})
    assert (names_no_problem("half.txt"), names_no_problem("input.txt")) == (False, True)


def test_a_statement_without_samples_is_no_problem():
    write("half.txt", HALF.partition("Example")[0])
    with pytest.raises(judge.UsageError, match=r"no sample.*--statement half\.txt"):
        load_problem("half.txt", {})


def test_a_folders_statement_rules_a_search_and_only_advises_grading():
    pairs(("3\n", "1.5\n"))
    plain = load_problem("tests", {})
    write("tests/statement.txt", HALF)
    for options in ({}, {"statement": "tests/statement.txt"}):
        problem = load_problem("tests", options)
        assert problem.rules == plain.rules
        assert "--time-limit 3 --memory-limit 64 --absolute-tolerance 0.001" in advice(problem)[0]
        assert as_stated(problem).rules.checker.comparison.absolute == 1e-3


def test_a_package_wins_over_its_statement():
    write_all({"problem.yaml": "name: Half\n", "statement/problem.en.md": HALF}, "half")
    pairs(("3\n", "1.5\n"), folder="half/data/secret")
    problem = load_problem("half", {"time_limit": 1})
    assert as_stated(problem).statement and as_stated(problem).rules == problem.rules


def test_an_unreadable_statement_stops_a_job_only_if_it_was_named():
    pairs(("3\n", "1.5\n"))
    write("tests/statement.pdf", "%PDF-1.4 and no more")
    assert "not used" in as_stated(load_problem("tests", {})).warnings[-1]
    with pytest.raises(judge.UsageError, match="damaged"):
        load_problem("tests", {"statement": "tests/statement.pdf"})


@pytest.mark.slow
def test_an_answer_that_may_be_right_is_not_called_wrong():
    write_all({"any.txt": ANY, "same.py": "print(3)", "other.py": "print(1)", "none.py": "print(-1)"})
    result = judge.grade("any.txt", ["same.py", "other.py", "none.py"], jobs=1)
    assert [each.verdict for each in result.submissions] == ["AC", "JE", "WA"]
    assert missing_checker(load_problem("any.txt", {})) == "Print any divisor, or -1."
    source = judge.infer("any.txt", jobs=1).source
    write("problem.py", source.partition("    # In place")[0] + "    return int(case) % int(got[0]) == 0\n")
    assert judge.grade("any.txt", ["other.py"], jobs=1).ok
    assert not missing_checker(load_problem("any.txt", {}))


@pytest.mark.slow
def test_grading_gives_advice_only_when_something_fails():
    pairs(("3\n", "1.5\n"))
    write_all({"tests/statement.txt": HALF, "exact.py": "print(1.5)", "near.py": "print(1.5001)"})
    assert judge.grade("tests", ["exact.py"], jobs=1).warnings == ()
    result = judge.grade("tests", ["near.py"], jobs=1)
    assert result.submissions[0].verdict == "WA" and "tolerance of 0.001" in result.warnings[0]
