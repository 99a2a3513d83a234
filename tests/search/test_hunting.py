"""Searching from a statement, beyond the samples, and with no reference."""

from pathlib import Path

import pytest
from search.sums import READ, RIGHT, case
from support import pairs, require, write

import judge

pytestmark = pytest.mark.slow

STATEMENT = """Sum
time limit per test: 1 second

Add the numbers.

Input
The first line contains $n$ ($2 \\le n \\le 5000$).
The second line contains $n$ integers $a_1, \\ldots, a_n$ ($1 \\le a_i \\le 10^9$). {promise}

Output
{output}
"""
SAMPLES = case(3, 1, 7), case(5, 5, 2, 8, 11)
NUMBERS = "input()\na = list(map(int, input().split()))\n"


def posed(promise="", output="Print the sum.", samples=SAMPLES):
    folder = pairs(*samples)
    write(f"{folder}/statement.txt", STATEMENT.format(promise=promise, output=output))
    return folder


def stress(problem, source, reference=RIGHT, **options):
    reference = reference and write("brute.py", reference)
    options = {"seed": 1, "cases": 600, "jobs": 1} | options
    return judge.stress(problem, write("sol.py", source), reference=reference, **options)


def test_the_statement_gives_the_bounds_and_each_rule_its_words():
    found = stress(posed(), NUMBERS + "print(sum(a) % 2**31)").counterexample
    assert (found.basis, found.unread, found.step_beyond) == ("statement", (), "")
    assert any('("2 <= n <= 5000")' in rule for rule in found.assumed_rules)
    assert found.input.startswith("3\n") and int(found.expected) >= 2**31


def test_a_program_that_relies_on_the_statement_is_not_accused():
    assert stress(posed(), NUMBERS + "print(sum(a) + 0 * a[1] // min(a))").ok


def test_a_crash_beyond_the_brute_force_is_found_within_the_statement():
    brute = NUMBERS + "import time\ntime.sleep(60 * (len(a) > 1000))\nprint(sum(a))"
    found = stress(
        posed(), NUMBERS + "assert len(a) < 5000\nprint(sum(a))", brute, shrink_seconds=0
    ).counterexample
    assert (found.verdict, found.has_answer, found.input[:5]) == ("RE", False, "5000\n")


def test_a_sentence_that_was_not_understood_makes_a_failure_conditional(cli):
    promise = "It is guaranteed that the numbers please the judges."
    write("brute.py", RIGHT), write("sol.py", NUMBERS + "print(sum(a) % 2**31)")
    done = cli(
        "stress", posed(promise), "sol.py", "--reference", "brute.py", "--html", "page.html", "--seed", "1"
    )
    assert (
        done.json["counterexample"]["unread"] == [promise]
        and "sol.py  differs if the input keeps" in done.out
    )
    assert promise in done.out and promise in Path("page.html").read_text()


def test_a_difference_beyond_the_samples_is_a_question_that_names_its_step(cli):
    write("brute.py", RIGHT), write("sol.py", NUMBERS + "print(sum(a) if len(a) > 1 else 0)")
    done = cli(
        "stress", pairs(*SAMPLES), "sol.py", "--reference", "brute.py", "--seed", "1", "--cases", "5000"
    )
    found = done.json["counterexample"]
    assert (found["basis"], found["step_beyond"], found["input"]) == (
        "beyond-samples",
        "n may be 1",
        "1\n1\n",
    )
    assert done.out.startswith("sol.py  differs if n may be 1") and "WA" not in done.out


def test_a_failure_within_the_samples_is_not_shrunk_out_of_them():
    found = stress(pairs(*SAMPLES), NUMBERS + "print(sum(a) + (max(a) == 1))").counterexample
    assert (found.basis, found.input) == ("samples", "3\n1 1 1\n")


def test_where_any_answer_is_right_only_the_lack_of_one_is_compared():
    output = "Print an even number of the list. If there are several, print any of them. If none, print -1."
    folder = posed(output=output, samples=[("3\n3 2 7\n", "2\n"), ("2\n1 5\n", "-1\n")])
    first, last, small = (
        NUMBERS + f"print(next((x for x in {each} if x % 2 == 0), -1))"
        for each in ("a", "a[::-1]", "filter((9).__gt__, a)")
    )
    right = stress(folder, last, first)
    assert right.ok and any("no checker" in each for each in right.warnings)
    assert stress(folder, small, first).counterexample.got == "-1\n"


def test_a_constant_of_the_program_is_tried():
    found = stress(
        posed(), NUMBERS + "print(sum(x for x in a if x != 731_000_417))", cases=3000
    ).counterexample
    assert "731000417" in found.input.split()


def test_with_no_reference_it_says_that_answers_were_not_checked():
    result = stress(None, "input()\nprint(0)", None, read=write("format.py", READ), cases=100)
    assert result.ok and not result.answers_checked and "answers were not checked" in result.notes[0]


@pytest.mark.parametrize(
    ("source", "verdict"),
    [("print(1 // (max(a) - 99))", "RE"), ("import os\nprint(os.urandom(8).hex() * (len(a) > 1))", "WA")],
)
def test_with_no_reference_a_crash_and_unsteady_output_are_found_and_shrunk(source, verdict):
    found = stress(None, NUMBERS + source, None, read=write("format.py", READ)).counterexample
    assert (found.verdict, found.input) == (verdict, "1\n99\n" if verdict == "RE" else "2\n1 1\n")


def test_with_no_reference_a_sanitizer_report_is_a_failure():
    require("gcc")
    source = '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", n * 1000000); }'
    found = judge.stress(
        None, write("a.c", source), read=write("format.py", READ), cases=200, seed=1, shrink_seconds=0
    )
    assert found.counterexample.verdict == "RE" and "overflow" in found.counterexample.diagnoses[0].message


def test_several_programs_are_compared_and_none_is_called_right(cli):
    sources = {"a.py": RIGHT, "b.py": NUMBERS + "print(sum(set(a)))", "c.py": NUMBERS + "print(sum(a), '')"}
    programs = [write(*each) for each in sources.items()]
    done = cli("stress", "--read", write("format.py", READ), *programs, "--seed", "1")
    found = done.json["counterexample"]
    assert [each["programs"] for each in found["outputs"]] == [["a.py", "c.py"], ["b.py"]]
    assert (done.code, found["input"]) == (1, "2\n1 1\n")
    assert "outputs differ" in done.out and "expected" not in done.out and "WA" not in done.out


def test_an_exit_code_that_the_tests_expect_is_part_of_the_answer():
    folder = pairs(("4\n", "4\n"), ("13\n", ""), ("-20\n", ""))
    write(f"{folder}/2.exit", "2"), write(f"{folder}/3.exit", "2")
    program = "n = int(input())\nif n < 0 or n > {}: raise SystemExit(2)\nprint(n)"
    assert stress(folder, program.format("9 "), program.format(9), cases=100).ok
    found = stress(folder, program.format(10), program.format(9)).counterexample
    assert (found.input, found.exit_code) == ("10\n", 2)


def test_with_no_reference_the_samples_answers_still_count():
    result = judge.stress(pairs(*SAMPLES), [write("a.py", RIGHT), write("b.py", "print(11)")], jobs=1)
    found = result.counterexample
    assert (result.candidate, found.origin, found.expected) == ("b.py", "2", "31\n")


def test_fresh_tests_are_made_from_a_statement():
    with pytest.warns(UserWarning, match="read from the statement"):
        made = judge.generate(posed(), count=6, seed=1, out="fresh")
    assert int(made[-1].input.read_text().split()[0]) == 5000


def test_a_reference_that_hangs_on_a_broken_promise_is_not_taken_for_a_brute_force():
    brute = NUMBERS + "while len(a) in (2, 3) and sum(a) % 13 == 0: pass\nprint(sum(a))"
    result = stress(posed("It is guaranteed that it ends."), RIGHT, brute, cases=200, bounds="a <= 99")
    notes = " ".join(result.notes)
    assert result.ok and "set aside" in notes and "the reference is too slow on an input" not in notes


@pytest.mark.parametrize("promise", ["", "It is guaranteed that the sum is lucky."])
def test_an_assertion_may_state_a_guarantee_that_was_not_understood(promise):
    result = stress(posed(promise), NUMBERS + "assert sum(a) % 5\nprint(sum(a))", cases=100, shrink_seconds=0)
    assert result.ok == bool(promise) == ("own assertion fails" in " ".join(result.notes))


def test_a_reference_may_stop_reading_on_a_special_case():
    brute = "n = int(input())\nprint(0 if n == 2 else sum(map(int, input().split())))"
    found = stress(posed(), NUMBERS + "print(sum(a))", brute, shrink_seconds=0).counterexample
    assert found.input.startswith("2\n")


def test_a_checker_that_gives_up_on_a_guessed_input_does_not_end_the_search():
    checker = """
        import sys
        given, answer, output = (open(name).read().split() for name in (*sys.argv[1:3], 0))
        assert output == answer or len(given) > 3, "two numbers always please the judges"
        sys.exit(42 if output == answer else 43)
    """
    write("checker.py", checker)
    source = NUMBERS + "print(sum(a) + (len(a) in (2, 5)))"
    found = stress(posed(), source, checker="icpc:checker.py", shrink_seconds=0).counterexample
    assert found.verdict == "WA" and found.input.startswith("5\n")


@pytest.mark.parametrize("options", [{}, {"read": "format.py"}])
def test_an_answer_that_the_checker_refuses_accuses_nobody(options):
    checker = """
        import sys
        given, answer, output = (open(name).read().split() for name in (*sys.argv[1:3], 0))
        sys.exit(42 if output == answer and int(output[0]) >= 0 else 43)
    """
    write("checker.py", checker)
    write("format.py", READ)
    flawed = NUMBERS + "print(-1 if len(a) == 4 else sum(a))"
    result = stress(posed(), RIGHT, flawed, checker="icpc:checker.py", cases=150, **options)
    assert result.ok and "the checker refuses the answer of brute.py" in " ".join(result.notes)


def test_a_run_that_takes_less_than_twice_the_limit_is_a_timeout():
    source = NUMBERS + "import time\nwhile len(a) == 5 and time.process_time() < 0.5: pass\nprint(sum(a))"
    found = stress(posed(), source, time_limit=0.1, shrink_seconds=0, cases=150).counterexample
    assert found.verdict == "TLE"


def test_an_overflow_beyond_the_brute_force_is_a_warning():
    require("gcc")
    write("brute.py", NUMBERS + "import time\ntime.sleep(60 * (len(a) > 200))\nprint(sum(a))")
    source = """
        #include <stdio.h>
        int main(void) {
            long long sum = 0, x;
            int n;
            scanf("%d", &n);
            volatile int triples = n * n * n;
            while (n-- && scanf("%lld", &x)) sum += x;
            printf("%lld\\n", sum);
        }
    """
    result = judge.stress(posed(), write("sol.c", source), reference="brute.py", seed=1, cases=130, jobs=1)
    assert result.ok and any("n * n * n" in each and "overflow" in each for each in result.warnings)
