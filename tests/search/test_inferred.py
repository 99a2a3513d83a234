"""Stress testing and --explain where no format is written. A guess must never mislead."""

import shlex
from pathlib import Path

import pytest
from search.sums import FILES, RIGHT, SAMPLES, VALIDATOR, WRONG, case
from support import pairs, require, write, write_all

import judge

pytestmark = pytest.mark.slow

WORDS = ("stress", "--generator", "gen.py", "--reference", "brute.py", "sol.py", "--seed", "1")


@pytest.fixture(autouse=True)
def files():
    write_all(FILES)


def test_a_generator_alone_teaches_the_format_and_the_guess_is_named(cli):
    done = cli(*WORDS, "--html", "page.html")
    found = done.json["counterexample"]
    assert (done.code, found["input"], found["validity"]) == (1, "1\n91\n", "inferred")
    assert found["basis"] == "samples"
    assert Path(done.json["unshrunk_path"]).read_text() == found["unshrunk_input"]
    assert 20 <= int(found["unshrunk_input"].split()[0]) <= 40
    for shown in (done.out, Path("page.html").read_text()):
        assert "alidity: inferred" in shown and found["assumed_rules"][0] in shown
    again = cli(*shlex.split(done.json["reproduce"])[1:]).json["counterexample"]
    assert (again["input"], again["validity"]) == (found["input"], "inferred")


def test_a_validator_decides(cli):
    require("gcc")
    found = cli(*WORDS, "--validator", "valid.c").json["counterexample"]
    assert sorted(found["input"].split()) == ["1", "2", "91"] and found["basis"] == "validator"
    assert (found["validity"], found["assumed_rules"], found["unshrunk_input"]) == ("validated", [], "")


def test_a_generators_own_output_is_validated():
    result = judge.stress(None, "sol.py", generator="gen.py", reference="brute.py", shrink_seconds=0)
    assert result.counterexample.basis == "generator"
    assert result.counterexample.validity == "validated" and len(result.counterexample.input.split()) > 20


@pytest.mark.parametrize("line", ["gen.py -n 2 {seed}", "gen -n 2", "python3 gen.py -n 2 {seed}"])
def test_a_generator_takes_arguments(line):
    write("gen.py", "import sys\n_, flag, n, seed = sys.argv\nprint(n)\nprint(*[seed] * int(n))")
    result = judge.stress(None, "sol.py", generator=line, reference="brute.py", seed=85, shrink_seconds=0)
    assert result.counterexample.input == "2\n91 91\n"


def test_a_generator_that_ignores_its_seed_is_named():
    write("gen.py", "print('1\\n5')")
    with pytest.raises(judge.ProblemError, match="ignores its seed"):
        judge.stress(None, "sol.py", generator="gen.py", reference="brute.py")


def test_a_failure_stands_when_the_generator_breaks_while_it_is_learned_from():
    write("gen.py", "import sys\nassert int(sys.argv[1]) < 100\nprint(1)\nprint(sys.argv[1])")
    found = judge.stress(
        None, "sol.py", generator="gen.py", reference="brute.py", seed=80, jobs=1
    ).counterexample
    assert (found.input, found.validity) == ("1\n91\n", "validated")
    assert found.shrink_stopped.startswith("not shrunk: ") and "gen.py" in found.shrink_stopped


def test_samples_alone_make_inputs():
    twins = write("twins.py", "input()\na = input().split()\nprint(sum(map(int, a)) + (a == a[:1] * 3))")
    found = judge.stress(pairs(*SAMPLES), twins, reference="brute.py", seed=1).counterexample
    assert found.validity == "inferred" and found.input.startswith("3\n") and not found.origin


def test_a_sample_that_fails_comes_first_and_a_reference_that_fails_one_is_named():
    folder = pairs(*SAMPLES)
    assert judge.stress(folder, "sol.py", reference="brute.py").counterexample.origin == "3"
    assert "does not pass 3" in judge.stress(folder, "sol.py", reference="sol.py", cases=5).warnings[0]


def test_an_input_that_the_reference_cannot_take_accuses_nobody():
    """The samples do not show the rule that the sum is odd."""
    write("brute.py", "input()\ntotal = sum(map(int, input().split()))\nassert total % 2\nprint(total)")
    trusting = write("trusting.py", "input()\nprint(sum(map(int, input().split())) | 1)")
    result = judge.stress(pairs(*SAMPLES[:3]), trusting, reference="brute.py", seed=1, cases=40)
    assert result.ok and any("set aside" in note for note in result.notes)


def test_an_inferred_counterexample_is_kept_only_on_request():
    write_all(
        {
            "cases/sum/problem.yaml": "header: none",
            "cases/sum/some.yaml": "cases: [{program: gen.py, count: 2}]",
            "generators/gen.py": FILES["gen.py"],
            "reference/sum/solution.py": RIGHT,
        }
    )
    refused = judge.stress("sum", "sol.py", seed=1, keep=True)
    assert not refused.kept and "--keep-inferred" in refused.warnings[-1]
    assert Path(judge.stress("sum", "sol.py", seed=1, keep_inferred=True).kept).read_text() == "1\n91\n"


def test_explaining_on_a_folder_needs_a_reference():
    folder = pairs(*SAMPLES)
    with pytest.raises(judge.UsageError, match="--reference"):
        judge.grade(folder, "sol.py", explain=True)
    (graded,) = judge.grade(folder, "sol.py", explain=True, reference="brute.py").submissions
    assert (graded.verdict, graded.score) == ("WA", 75)
    assert (graded.counterexample.input, graded.counterexample.origin) == ("2\n1 91\n", "3")


def test_a_package_explains_with_its_accepted_solution_and_its_validator():
    require("gcc")
    files = {"problem.yaml": "name: Sum", "input_validators/valid.c": VALIDATOR, ".timelimit": "2"}
    write_all(files | {"submissions/accepted/right.py": RIGHT, "submissions/wrong_answer/a.py": WRONG}, "sum")
    pairs(SAMPLES[0], folder="sum/data/sample")
    pairs(*SAMPLES[1:2], case(*range(1, 100)), folder="sum/data/secret")
    found = judge.grade("./sum", "sol.py", explain=True).submissions[0].counterexample
    assert (sorted(found.input.split()), found.validity) == (["1", "2", "91"], "validated")


def test_nothing_learned_from_a_hidden_set_reaches_a_student():
    pairs(case(3, 1, 7), case(5, 8), case(2, 9, 4, 4), folder="tests/open")
    pairs(case(87613, 4, 91), folder="tests/secret")
    write("class/ada.py", "input()\nprint(sum(x for x in map(int, input().split()) if x < 87613))")
    options = {"reference": "brute.py", "hidden": ["secret"], "explain": True}
    found = judge.grade("tests", "class/ada.py", **options).submissions[0].counterexample
    assert "87613" in found.input and found.for_students(allow_inferred=True) is None


def multiplying_package(**tests):
    files = {
        "problem.yaml": "problem_format_version: 2025-09\nname: x\nlimits: {time_limit: 2}",
        "submissions/accepted/ok.py": "import sys\nprint(int(input()) * int(sys.argv[1]))",
    }
    for group, (number, factor) in tests.items():
        files |= {f"data/{group}/1.in": f"{number}\n", f"data/{group}/1.ans": f"{number * factor}\n"}
        files[f"data/{group}/1.yaml"] = f'args: ["{factor}"]'
    write_all(files, "package")
    return "./package", write("twice.py", "print(int(input()) * 2)")


def test_a_tests_arguments_are_kept_while_it_is_explained_or_stressed():
    package, twice = multiplying_package(sample=(500, 3), secret=(7, 3))
    (graded,) = judge.grade(package, twice, explain=True).submissions
    for found in (graded.counterexample, judge.stress(package, twice, seed=1).counterexample):
        assert found.args == ("3",) and int(found.expected) == 3 * int(found.input) < 1500


def test_the_arguments_of_a_hidden_test_reach_no_student():
    package, twice = multiplying_package(sample=(5, 2), secret=(7, 87613))
    (graded,) = judge.grade(package, twice, explain=True).submissions
    assert graded.counterexample.args == ("87613",) and graded.counterexample.from_hidden


def test_a_generator_of_a_hidden_set_makes_nothing_for_a_student():
    module = (
        "FRAMING = 'single'\ndef read(r):\n    r.integer('n', 1, 10**9)\ndef trap(rng):\n    return '87613'"
    )
    write_all(
        {
            "cases/echo/problem.yaml": "header: none",
            "cases/echo/open.yaml": "cases: [{input: '1'}]",
            "cases/echo/closed.yaml": "hidden: true\ncases: [{generator: trap}]",
            "generators/echo.py": module,
            "reference/echo/solution.py": "print(input())",
        }
    )
    (graded,) = judge.grade(
        "echo", write("a.py", "n = input()\nprint(n if n != '87613' else 0)"), explain=True
    ).submissions
    assert graded.counterexample.input == "87613\n" and graded.counterexample.for_students() is None
