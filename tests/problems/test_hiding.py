from pathlib import Path

import pytest
from support import ADD_PY, write, write_all, zipped

import judge
from judge.core.errors import UsageError
from judge.problems.hiding import with_hidden
from judge.problems.load import load_problem


def files_of(*names):
    return {f"{name}.{ending}": "1\n" for name in names for ending in ("in", "ans")}


def hidden(path):
    return load_problem(Path(path)).tests.hidden_tests()


@pytest.mark.parametrize(
    "name",
    [
        *("secret/1", "Secret/1", "HIDDEN/1", "private/1", "a/b/secret/1"),
        *("secret_1", "test.hidden.3", "hiddenTests/1", "a/private2"),
    ],
)
def test_a_name_hides_a_test_in_a_folder_or_a_zip(name):
    files = files_of("1", "a/1", "sample/1", "secretary", name)
    assert hidden(write_all(files, "t")) == hidden(write("t.zip", zipped(files))) == {name}


@pytest.mark.parametrize("place", ["secret", "hw1-Hidden", "data/secret/big", "private_tests/hw1"])
def test_the_name_of_the_folder_or_zip_itself_hides_all(place):
    assert hidden(write_all(files_of("1", "more/1"), place)) == {"1", "more/1"}
    assert hidden(write(f"{place}.zip", zipped(files_of("t/1", "t/2")))) == {"1", "2"}


def test_a_problem_that_is_called_secret_keeps_its_samples():
    assert hidden(write_all(files_of("sample/1", "big/1"), "secret-santa")) == {"big/1"}
    assert hidden(write_all(files_of("sample/1"), "secret")) == {"sample/1"}


def test_only_a_setting_shows_a_secret_set():
    write_all(files_of("Secret/1", "big/1"), "t")
    write("t/judge.yaml", "sets: {secret: {points: 1}}")
    assert hidden("t") == {"Secret/1"}
    write("t/judge.yaml", "sets: {secret: {hidden: false}, BIG: {hidden: true}}")
    assert hidden("t") == {"big/1"}


@pytest.mark.parametrize(("named", "names"), [("big", {"big/1"}), ("t", {"1", "big/1"}), ("other", set())])
def test_what_the_settings_one_folder_up_hide_stays_hidden(named, names):
    write("judge.yaml", f"sets: {{{named}: {{hidden: true}}}}")
    assert hidden(write_all(files_of("1", "big/1"), "t")) == names


def test_hiding_in_a_file_that_is_not_read_stops_the_run():
    write_all(files_of("big/1") | {"judge.yaml": "title: T", "big/judge.yaml": "hidden: true"}, "t")
    with pytest.raises(UsageError, match="it hides a set"):
        hidden("t")


def test_the_flag_matches_in_any_letter_case_and_at_any_depth():
    root = load_problem(write_all(files_of("1", "secret_1", "Big/1", "a/big/1", "a/1"), "t")).tests
    assert with_hidden(root, ["BIG"]).hidden_tests() == {"secret_1", "Big/1", "a/big/1"}
    assert with_hidden(root, ["tests"]).hidden_tests() == {"secret_1", "1"}
    with pytest.raises(UsageError, match="did you mean 'Big'"):
        with_hidden(root, ["bigg"])


@pytest.mark.parametrize("version", ["legacy", "2025-09"])
def test_a_package_hides_by_name_too(version):
    write_all(files_of("sample/1", "sample/hidden_2", "secret/1"), "p/data")
    write("p/problem.yaml", f"problem_format_version: {version}")
    assert hidden("p") == hidden("p/data") == {"sample/hidden_2", "secret/1"}


def test_full_feedback_shows_just_its_own_test():
    write_all(files_of("secret/1", "secret/2") | {"secret/1.yaml": "full_feedback: true"}, "p/data")
    write("p/problem.yaml", "problem_format_version: 2025-09")
    assert hidden("p") == {"secret/2"}


@pytest.mark.slow
def test_a_workspace_hides_by_name():
    cases = "cases: [{input: 1 2}]\n"
    files = {"problem": "", "sample": cases, "Private": cases, "secret": cases + "hidden: false"}
    write_all({f"cases/one/{name}.yaml": content for name, content in files.items()})
    (result,) = judge.grade("one", write("reference/one/solution.py", ADD_PY)).submissions
    assert [each.name for each in result.sets if each.hidden] == ["Private"]


@pytest.mark.slow
def test_a_students_page_holds_nothing_of_a_secret_test(cli):
    tests = {"sample/1.in": "1 2\n", "sample/1.ans": "3\n"}
    for name in ("secret/1", "sample/hidden_2"):
        tests |= {f"{name}.in": "777001 1\n", f"{name}.ans": "777002\n"}
    write_all(tests, "t"), write("class/ann.py", "print(3)")
    cli("grade", "./t", "--batch", "class", "--feedback", "pages", "-j", "1")
    pages = [page.read_text() for page in Path("pages").rglob("*.html")]
    assert pages and not any("77700" in page for page in pages)


@pytest.mark.slow
def test_an_assignment_hides_a_set_in_any_letter_case():
    write_all(files_of("A/big/1", "B/Big/1") | {"class/ann/A.py": "print(2)", "class/ann/B.py": "print(2)"})
    result = judge.grade_assignment(
        write("w.yaml", "hidden: big\nproblems: {A: ./A, B: ./B}"), "class", jobs=1
    )
    assert [each.result.submissions[0].hidden_tests for each in result.problems] == [{"big/1"}, {"Big/1"}]
