import pytest
from support import write, write_all

import judge
from judge.commands.loading import load_problem
from judge.core.errors import InvalidInputError
from judge.core.rules import Rules
from judge.core.sandbox import SandboxMode
from judge.problems.generation.validating import validate_job
from judge.problems.solutions import accepted_programs
from judge.problems.validation import given_validator, validators_for

pytestmark = pytest.mark.slow

BOUNDED = "import sys\nsys.exit(42 if int(input()) <= int(sys.argv[1]) else 43)"
PACKAGE = {
    "problem.yaml": "",
    "input_validators/bounded.py": BOUNDED,
    "input_validators/layout.ctd": "INT(1, 1000) NEWLINE EOF",
    "data/secret/a/testdata.yaml": "input_validator_flags: '10'",
    "data/secret/b/testdata.yaml": "input_validator_flags: '100'",
    "submissions/accepted/a.py": "print(1)",
    "submissions/accepted/b.c": "int main(){}",
    "submissions/wrong_answer/c.py": "print(2)",
} | {f"data/secret/{group}/1.{end}": "1\n" for group in "ab" for end in ("in", "ans")}


@pytest.fixture
def faults():
    """The name of the validator that refuses each input."""

    def first_to_refuse(validators, data):
        try:
            executor.submit(validate_job, Rules(), validators, data, False).result()
        except InvalidInputError as error:
            return str(error).split()[0]
        return ""

    with judge.Workers(1) as workers, workers.executor(SandboxMode.AUTO) as executor:
        yield lambda validators, *inputs: [first_to_refuse(validators, data) for data in inputs]


def test_a_packages_validators_are_asked_with_a_groups_flags(faults):
    problem = load_problem(write_all(PACKAGE, "package"), {})
    small = next(iter(problem.tests))
    assert faults(validators_for(problem), b"50\n", b"500\n", b"50") == ["", "bounded.py", "layout.ctd"]
    assert faults(validators_for(problem, small), b"5\n", b"50\n") == ["", "bounded.py"]
    assert [each.name for each in accepted_programs(problem)] == ["accepted/b.c", "accepted/a.py"]


@pytest.mark.parametrize(
    ("name", "source"), [("v.py", "assert int(input()) < 10"), ("v.ctd", "INT(1, 9) NEWLINE EOF")]
)
def test_a_validator_that_the_user_names(faults, name, source):
    languages = load_problem("maxsum", {}).languages
    assert faults([given_validator(write(name, source), languages)], b"5\n", b"50\n") == ["", name]


def test_bad_checktestdata_is_the_problems_fault(faults):
    validator = given_validator(write("v.ctd", "INT(1, 9)\nNEWLIME"), load_problem("maxsum", {}).languages)
    with pytest.raises(judge.ProblemError, match="v.ctd:2: not valid Checktestdata"):
        faults([validator], b"1\n")


def test_a_validator_that_hangs_is_blamed_at_once():
    write_all({"1.in": "7\n", "1.ans": "7\n", "problem.py": "def read(r):\n    r.integer('n', 1, 9)"}, "t")
    with pytest.raises(judge.ProblemError, match="v.py: the input validator gave no verdict on the input"):
        judge.generate("./t", count=5, seed=1, validator=write("v.py", "while True: pass"), out="new", jobs=1)


@pytest.mark.parametrize("stray", ["v.ctd.off", "README", "notes.txt"])
def test_a_stray_file_beside_a_validator_is_only_named(stray):
    problem = load_problem(write_all(PACKAGE | {f"input_validators/{stray}": "INT(1, 9)"}, "package"), {})
    assert len(problem.validators) == 2 and not problem.unusable_validators
    assert stray in " ".join(problem.warnings)


def test_a_validator_finds_its_own_files_in_its_working_folder(faults):
    source = "import sys\nsys.exit(42 if int(input()) <= int(open('most.txt').read()) else 43)"
    folder = write_all({"main.py": source, "most.txt": "9"}, "v")
    validator = given_validator(folder, load_problem("maxsum", {}).languages)
    assert faults([validator], b"5\n", b"50\n") == ["", "v"]
