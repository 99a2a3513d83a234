"""`generate --count` and `validate`, with no workspace."""

from pathlib import Path

import pytest
from search.sums import FILES, READ, SAMPLES
from support import pairs, require, write, write_all

import judge

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def files():
    write_all(FILES)


def test_fresh_tests_run_from_the_smallest_to_the_bounds_and_repeat(cli):
    words = ("generate", "--read", "format.py", "--count", "12", "--seed", "3")
    assert cli(*words, "--out", "a", "--reference", "brute.py").code == 0
    assert "no answers" in cli(*words, "--out", "b", "-j", "1").out
    first, second = ([file.read_text() for file in sorted(Path(name).glob("*.in"))] for name in "ab")
    assert first == second and len(set(first)) == 12
    assert (first[0].split()[0], first[-1].split()[0]) == ("1", "3000")
    assert judge.grade("a", "brute.py").ok and not list(Path("b").glob("*.ans"))


def test_a_folders_own_tests_are_learned_from_and_never_replaced():
    folder = pairs(*SAMPLES)
    with pytest.warns(UserWarning, match="inferred"):
        made = judge.generate(folder, count=4, out=folder, reference="brute.py")
    assert len(made) == 4 and len(list(folder.glob("*.in"))) == 8
    assert (folder / "1.in").read_text() == SAMPLES[0][0]


def test_a_validator_sorts_them_out():
    require("gcc")
    made = judge.generate(None, read="format.py", count=8, out="out", validator="valid.c", seed=1)
    assert min(int(test.input.read_text().split()[0]) for test in made) >= 2


@pytest.mark.parametrize(
    ("words", "message"),
    [(["--count", "2"], "needs --out"), (["--out", "a"], "--count N"), (["--count", "0"], "from 1 to")],
)
def test_misuse(cli, words, message):
    done = cli("generate", "--read", "format.py", *words)
    assert done.code == 2 and message in done.err


def test_a_file_with_no_read_is_named():
    with pytest.raises(judge.UsageError, match=r"empty\.py has no function `read"):
        judge.validate(None, "gen.py", read=write("empty.py", "most = 5"))


def test_files_are_validated_by_a_read_alone(cli):
    files = write("good.in", "2\n1\n5\n1\n6\n"), write("bad.in", "2\n1\n5\n1\n100\n")
    done = cli("validate", "--read", "format.py", *files)
    assert done.code == 1 and 'FRAMING = "count"' in done.err
    assert "good.in: valid, 2 cases" in done.out and "bad.in: case 2, line 5: a[1] is 100" in done.out


def test_a_folders_tests_are_validated_and_audited_by_its_read():
    folder = pairs(*SAMPLES, ("1\n100\n", "100\n"))
    write(folder / "problem.py", READ)
    assert [each.ok for each in judge.validate(folder, [])] == [True, True, True, True, False]
    checks = {check.name: check for check in judge.audit(folder).checks}
    assert checks["valid inputs"].status == "fail" and "a[1] is 100" in checks["valid inputs"].details[0]
    assert "n never reaches its upper bound, 3000" in checks["bounds"].details
