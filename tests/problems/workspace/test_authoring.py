"""Writing a problem: its YAML, its generators, its hashes, and the faults that are its own."""

import json
from pathlib import Path

import pytest
from problems.generation.workspaces import new_peak
from support import replace_in, write

import judge

pytestmark = pytest.mark.slow

SET = "cases/peak/extra.yaml"


@pytest.fixture(autouse=True)
def peak():
    new_peak()


def inputs(**options):
    return [test.input.read_text() for test in judge.generate("peak", sets=["extra"], **options)]


def test_a_new_problem_works_at_once(cli):
    assert "peak" in cli("list").out and "hdu4528" in cli("list").out
    assert cli("generate", "peak", "--out", "out").code == 0
    assert cli(
        "grade", "out", "reference/peak/solution.py", "reference/peak/wrong/starts_at_zero.py"
    ).verdicts == ["AC", "WA"]
    assert cli("new", "peak").code == cli("new", "../peak").code == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "cases:\n  - generator: random_numbers\n    cuont: 3",
            "3: unknown key 'cuont'; did you mean 'count'?",
        ),
        (
            "cases:\n  - generator: random_numbers\n    seed: 1\n    seed: 2",
            "4: repeated key 'seed' (first on line 3)",
        ),
        ("cases:\n  - generator: random_numbers\n    count: many", "3: `count` must be a whole number"),
        (
            "cases:\n  - generator: random_numbers\n    count: 99999999999",
            "3: `count` must be from 1 to 100,000",
        ),
        (
            "cases:\n  - generator: random_number",
            "2: unknown generator 'random_number'; did you mean 'random_numbers'?",
        ),
        ("cases:\n  - generator: random_numbers", "2: 'random_numbers' needs the parameter 'n'"),
        ("cases:\n  - generator: random_numbers\n    params:\n      n: NO", "4: `n` must be a whole number"),
        ("cases:\n  - generator: random_numbers\n    params:\n      n: 9..1", "4: the range of `n`"),
        (
            "cases:\n  - generator: random_numbers\n    params:\n      n: 1\n      sise: 2",
            "5: 'random_numbers' has no parameter 'sise'",
        ),
        (
            "cases:\n  - input: |\n      1\n      5\n    expected: Case #1: 5",
            "5: YAML would change this `expected`",
        ),
        ("cases:\n  - input: |\n      1\n      5\n    expected: Case 1: 5", "5: not valid YAML"),
        ("cases:\n  - input: 1\n      5", "2: YAML would change this `input`"),
        ("cases:\n  - input: |\n      1\n      5000", "4: invalid input: a[1] is 5000"),
        ("cases:\n\t- input: 1", "2: not valid YAML"),
        ("cases: " + "[" * 40, "1: nested more than"),
        ("format: 2\ncases: []", "1: format 2 is newer"),
        ("depends: [sampel]\ncases: [{input: '1\\n1'}]", "1: there is no case set 'sampel'"),
        ("", "1: a case set needs"),
    ],
    ids=range(18),
)
def test_bad_yaml_names_the_file_the_line_and_the_cause(text, message):
    write(SET, text.encode())
    with pytest.raises(judge.UsageError) as caught:
        inputs()
    assert f"extra.yaml:{message}" in str(caught.value)
    assert "`|` block" in str(caught.value) or "Case" not in text


def test_values_are_typed_by_the_generator_not_by_their_look():
    with Path("generators/peak.py").open("a") as module:
        module.write(
            "\ndef typed(rng, a: int, b: float, c: str, d, e):\n"
            "    assert (a, b, c, d, e) == (10, 1e-6, 'NO', 'NO', [1, 2])\n    return ['1', '1']\n"
        )
    write(
        SET,
        (
            "\ufeffcases:\r\n\r\n- generator: typed\r\n"
            "  params: {a: 010, b: 1e-6, c: NO, d: NO, e: {list: [1, 2]}}\r\n"
        ).encode(),
    )
    assert inputs() == ["1\n1\n1\n"]


def test_adding_a_case_changes_no_other():
    entry = "  - {generator: random_numbers, seed: 1, count: %d, params: {n: 2..4}}\n"
    write(SET, "cases:\n" + entry % 3)
    (before,) = inputs()
    write(SET, 'cases:\n  - {input: "1\\n7"}\n' + entry % 4)
    assert inputs()[0].startswith("5\n1\n7\n" + before.removeprefix("3\n"))


def test_a_program_can_be_a_generator_and_a_whole_file_a_literal():
    write("generators/gen.py", "import sys\nprint(1, 1, int(sys.argv[2]) % 1000, sep='\\n')")
    write(
        SET,
        "cases:\n- {program: gen.py, args: [x], count: 3}\n- input: |\n    2\n    1\n    5\n    1\n"
        "    6\n  expected: |\n    Case 1: 5\n    Case 2: 6\n",
    )
    assert len(set(inputs())) == 4


def test_hashes_catch_drift_and_one_flag_updates_them(cli):
    assert cli("generate", "peak", "--update-hashes").code == 0
    assert json.loads(Path("cases/peak/hashes.json").read_text())["format"] == 1
    replace_in("generators/peak.py", "-size, size", "0, size")
    drifted = cli("generate", "peak")
    assert drifted.code == 1 and "the input of random/1" in drifted.err and "--update-hashes" in drifted.err
    assert cli("grade", "peak", "reference/peak/solution.py").code == 3
    assert cli("generate", "peak", "--update-hashes").code == cli("generate", "peak").code == 0
    replace_in("cases/peak/random.yaml", "seed: 1", "seed: 9")
    edited = cli("grade", "peak", "reference/peak/solution.py")
    assert edited.code == 0 and "edited random" in edited.err and cli("generate", "peak").code == 1


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        (
            "generators/peak.py",
            "    numbers =",
            "    1 / 0\n    numbers =",
            "peak.py:13: the generator 'random_numbers' failed: ZeroDivisionError",
        ),
        (
            "generators/peak.py",
            "    numbers =",
            "    import os; os._exit(1)\n    numbers =",
            "random.yaml: while generating",
        ),
        (
            "generators/peak.py",
            "    numbers =",
            "    import signal; signal.alarm(1); signal.pause()\n    numbers =",
            "peak.py:13: the generator 'random_numbers' did not finish",
        ),
        ("generators/peak.py", "def read(", "def read((", "SyntaxError"),
        ("generators/peak.py", "-size, size", "-size, 5000", "made an invalid case"),
        (
            "reference/peak/solution.py",
            "max(",
            "min(",
            "sample.yaml:3: the case expects '9', but the reference answers '2'",
        ),
        (
            "reference/peak/solution.py",
            "    input()\n",
            "    1 / 0\n",
            "the reference ended with exit code 1",
        ),
        ("reference/peak/solution.py", "Case {case}", "Case #{case}", "does not print the headers"),
    ],
)
def test_the_problems_own_faults_exit_3(cli, file, old, new, words):
    candidate = write("right.py", Path("reference/peak/solution.py").read_bytes())
    replace_in(file, old, new)
    done = cli("grade", "peak", candidate)
    assert done.code == 3 and words in done.err and not done.out


@pytest.mark.parametrize(
    ("framing", "ending"),
    [("{framing: eof, max: 9}", "2\n"), ("{sentinel: '0', max: 9}", "0\n"), ("{framing: single}", "2\n")],
)
def test_other_framings(framing, ending):
    write("cases/peak/problem.yaml", f"cases: {framing}\nheader: none")
    write(
        "reference/peak/solution.py",
        "import sys\nfor line in sys.stdin.read().splitlines()[1::2]:\n"
        "    print(max(map(int, line.split())))",
    )
    write("cases/peak/random.yaml", "cases: [{generator: random_numbers, count: 5, params: {n: 1..9}}]")
    first = write("first.py", Path("reference/peak/solution.py").read_text().replace("max", "next"))
    assert judge.generate("peak")[0].input.read_text().endswith(ending)
    assert len(judge.stress("peak", first, seed=1).counterexample.input.split()) <= 4


def test_solve_and_validate(cli):
    assert (
        cli("solve", "peak", stdin=b"\xef\xbb\xbf2\r\n\r\n1\r\n5 \r\n2\r\n1 2").out
        == "Case 1: 5\nCase 2: 2\n"
    )
    refused = cli("solve", "peak", stdin=b"1\n2\n5\n")
    assert refused.code == 2 and "case 1, line 3: a has 1 value" in refused.err
    files = write("good.in", "1\n1\n5\n"), write("loose.in", b"1\r\n1\r\n5\r\n")
    assert cli("validate", "peak", *files).code == 0
    strict = cli("validate", "peak", *files, write("bad.in", "2\n1\n5\n0\n"), "--strict")
    assert (
        strict.code == 1
        and "loose.in: line 1: it has CRLF" in strict.out
        and "bad.in: case 2, line 4: n is 0" in strict.out
    )
    assert cli("validate", "peak", "absent.in").code == 2


@pytest.mark.parametrize("name", ["hdu4528", "park"])
def test_a_copy_has_its_own_helper_that_imports_its_own_reference(name):
    judge.new_problem(name, like="hdu4528")
    copied = {path.name for path in Path("generators").iterdir()} - {"peak.py"}
    assert copied == {f"{name}.py", f"{name}_drawing.py"}
    assert f"from generators.{name}_drawing import" in Path(f"generators/{name}.py").read_text()
    assert f"from reference.{name}.solution import" in Path(f"generators/{name}_drawing.py").read_text()
    assert judge.solve(name, "1\n3 3 3\n.S.\nDXE\n...\n") == "Case 1:\n3\n"


def test_a_copy_shares_the_helpers_that_are_already_there():
    helper = write("generators/shared.py", "MOST = 5")
    with Path("generators/peak.py").open("a") as module:
        module.write("\nfrom generators.shared import MOST\n")
    assert helper.name not in [path.name for path in judge.new_problem("twin", like="peak")]
    assert judge.solve("twin", "1\n1\n7\n") == judge.solve("peak", "1\n1\n7\n")
