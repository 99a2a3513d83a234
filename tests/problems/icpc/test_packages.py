import importlib.util
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ADD_PY, PROGRAMS, grade_one, require, write, write_all, zipped

import judge
from judge.checkers.built_in import check
from judge.problems.icpc.flags import default_validator
from judge.spool import Spool

pytestmark = pytest.mark.slow

MODERN = "problem_format_version: 2025-09\n"
ECHO = "print(input())"
SUMS = """import sys
sums = open(sys.argv[1]).read().split()[1:]
found = [str(sum(map(int, line.split()[2:]))) for line in sys.stdin]
sys.exit(42 if found == sums else 43)
"""


def package(settings, tests, **files):
    """Each test is 'name': passes; `ECHO` is right on those that pass."""
    data = {
        f"data/{name}.{end}": "yes\n" if passes or end == "in" else "no\n"
        for name, passes in tests.items()
        for end in ("in", "ans")
    }
    return write_all({"problem.yaml": settings, ".timelimit": "3"} | data | files, "package")


@pytest.mark.parametrize(("name", "score"), [("counting_sheep", 15), ("saving_the_universe", 25)])
def test_code_jam_solutions_get_the_official_score(codejam, name, score):
    result = judge.grade(codejam / name, PROGRAMS / f"{name}.py")
    assert (result.submissions[0].verdict, result.submissions[0].score, result.max_score) == (
        "AC",
        score,
        score,
    )
    assert "output_validator_flags" in result.warnings[0] and "using 10 s" in result.warnings[1]


def test_one_wrong_code_jam_case_is_named(codejam, cli):
    source = (
        (PROGRAMS / "counting_sheep.py")
        .read_text()
        .replace("last_number(int(input()))", "last_number(int(input())) if case != 42 else (input(), 1)[1]")
    )
    done = cli("grade", codejam / "counting_sheep", write("a.py", source))
    assert "secret/subtask1/1, Case 42:" in done.out and "(1 of 100 cases wrong)" in done.out


@pytest.mark.parametrize(("name", "score"), [("fly_swatter", 25), ("watersheds", 33)])
def test_the_other_code_jam_packages_grade_with_their_tolerance(codejam, name, score):
    answers = {
        path.with_suffix(".in").read_text(): path.read_text() for path in (codejam / name).rglob("*.ans")
    }
    source = (
        f"import re, sys\nprint(re.sub(r'\\d\\.\\d+', lambda x: x[0] + '04', {answers!r}[sys.stdin.read()]))"
    )
    assert grade_one("a.py", source, codejam / name).score == score


LEGACY_GROUPS = {
    "sample/1": False,
    "secret/a/1": True,
    "secret/a/2": True,
    "secret/b/1": False,
    "secret/b/2": True,
    "secret/c/1": True,
}


@pytest.mark.parametrize(
    ("secret", "below", "score"),
    [
        ("on_reject: continue\ngrader_flags: accept_if_any_accepted", "grader_flags: min", 20),
        ("on_reject: continue\ngrader_flags: accept_if_any_accepted", "grader_flags: sum", 30),
        ("on_reject: break\ngrader_flags: first_error accept_if_any_accepted", "grader_flags: min", 10),
        ("on_reject: continue\ngrader_flags: always_accept", "grader_flags: avg always_accept", 25),
        ("on_reject: continue\ngrader_flags: max always_accept", "grader_flags: sum", 20),
        ("on_reject: continue\ngrader_flags: sum", "grader_flags: min", 0),
    ],
)
def test_legacy_scores(secret, below, score):
    files = {
        "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample\naccept_score: 10",
        "data/secret/testdata.yaml": secret,
    }
    files |= {f"data/secret/{name}/testdata.yaml": below for name in "abc"}
    assert grade_one("a.py", ECHO, package("type: scoring", LEGACY_GROUPS, **files)).score == score


@pytest.mark.parametrize(
    ("b", "c", "score"),
    [
        ("", "", 60),
        ("score_aggregation: sum", "", 80),
        ("score_aggregation: min", "", 60),
        ("", "require_pass: secret/b", 20),
        ("", "require_pass: [sample]", 20),
        ("", "require_pass: secret/a", 60),
    ],
)
def test_2025_09_scores(b, c, score):
    files = {
        f"data/secret/{name}/test_group.yaml": f"max_score: {most}\n{more}"
        for name, most, more in (("a", 20, ""), ("b", 40, b), ("c", 40, c))
    }
    assert grade_one("a.py", ECHO, package(MODERN + "type: scoring", LEGACY_GROUPS, **files)).score == score


@pytest.mark.parametrize(
    ("file", "value", "score"), [("score", 20, 40), ("score_multiplier", 0.1, 10), ("score", 51, None)]
)
def test_a_validators_scores(file, value, score):
    validator = f"import sys\nopen(sys.argv[3] + '{file}.txt', 'w').write('{value}')\nsys.exit(42)"
    folder = package(
        MODERN + "type: scoring", {"secret/1": True, "secret/2": True}, **{"output_validator/v.py": validator}
    )
    assert grade_one("a.py", ECHO, folder).score == score


def test_flags_arguments_and_files_reach_their_tests():
    files = {"data/secret/strict/testdata.yaml": "output_validator_flags: case_sensitive"}
    folder = package("", {"secret/lax/1": True, "secret/strict/1": True}, **files)
    assert [test.verdict for test in grade_one("a.py", "print('YES')", folder).tests] == ["AC", "WA"]
    shutil.rmtree(folder)
    files = {"data/secret/1.yaml": "args: ['{{letter}}']", "data/secret/1.files/rest": "es"}
    folder = package(MODERN + "constants: {letter: y}", {"secret/1": True}, **files)
    assert grade_one("a.py", "import sys\nprint(sys.argv[1] + open('rest').read())", folder).accepted


def test_a_zipped_package_with_a_scripted_validator_names_the_case_and_is_confined(tmp_path):
    files = {
        "p/problem.yaml": "validation: custom",
        "p/data/secret/1.in": "3\n4\n6\n8\n",
        "p/data/secret/1.ans": "Case #1: 0 4\nCase #2: 0 6\nCase #3: 0 8\n",
        "p/output_validators/v/build": f"#!/bin/sh\ntouch {tmp_path}/built\nmv source main.py",
        "p/output_validators/v/run": f"#!/bin/sh\ntouch {tmp_path}/ran 2>&-\n"
        'exec python3 "$(dirname "$0")/main.py" "$@"',
        "p/output_validators/v/source": SUMS,
    }
    result = grade_one(
        "a.py", "print('Case #1: 1 3\\nCase #2: 1 5\\nCase #3: 1 8')", write("p.zip", zipped(files))
    )
    assert [failure.case for failure in result.tests[0].failures] == [3]
    assert not (tmp_path / "built").exists() and not (tmp_path / "ran").exists()


def test_an_interactive_package():
    interactor = "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nsys.exit(42 + (input() != '37'))"
    files = {"output_validator/i.py": interactor, "data/secret/1.in": "37"}
    folder = package(MODERN + "type: interactive", {"secret/1": True}, **files)
    assert [grade_one("a.py", source, folder).verdict for source in (ECHO, "print(1)")] == ["AC", "WA"]


@pytest.mark.parametrize(
    ("settings", "files", "words"),
    [
        (MODERN + "type: [pass-fail, multi-pass]", {}, "multi-pass"),
        ("validation: custom multi-pass", {}, "multi-pass"),
        (MODERN + "type: submit-answer", {}, "submit-answer"),
        ("problem_format_version: 2031-01", {}, "2031-01"),
        ("", {"include/cpp/main.cpp": ""}, "included files"),
        ("type: scoring", {"data/testdata.yaml": "grading: custom"}, "custom grader"),
        ("validator_flags: float_tolerence 1e-6", {}, "did you mean 'float_tolerance'"),
        ("validation: custom", {}, "has none"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(settings, files, words):
    with pytest.raises(judge.UsageError, match=words):
        grade_one("a.py", ECHO, package(settings, {"secret/1": True}, **files))


def test_a_package_cannot_reach_outside_itself():
    folder = package("", {"secret/1": True})
    (folder / "data/secret/1.in").unlink()
    (folder / "data/secret/1.in").symlink_to(write("private", "yes").resolve())
    for problem in (folder, write("p.zip", zipped({"problem.yaml": "", "../escaped": ""}))):
        with pytest.raises(judge.UsageError, match="outside"):
            grade_one("a.py", ECHO, problem)


@pytest.mark.parametrize(
    ("settings", "seconds"), [("", 3), (MODERN, 1), (MODERN + "limits: {time_limit: 1.5}", 1.5)]
)
def test_the_time_limit_is_given_or_derived(settings, seconds):
    folder = package(
        settings,
        {"secret/1": True},
        **{"submissions/accepted/a.py": f"import time\nwhile time.process_time() < .42: pass\n{ECHO}"},
    )
    (folder / ".timelimit").unlink()
    assert grade_one("a.py", ECHO, folder).time_limit_seconds == seconds


def test_a_packages_audit(cli):
    files = {
        "input_validators/v.py": "import sys\nsys.exit(42 if input() == 'yes' else 43)",
        "data/invalid_input/1.in": "maybe\n",
        "submissions/accepted/a.py": ECHO,
        "submissions/accepted/a.cobol": "",
        "submissions/wrong_answer/a.py": "print(1)",
        "submissions/run_time_error/a.py": ADD_PY,
        "submissions/odd/a.py": "print(1)",
        "submissions/submissions.yaml": "odd/{a,b}.py: {secret: {required: [WA]}}",
    }
    folder = package(MODERN, {"secret/1": True}, **files)
    done = cli("audit", folder)
    assert done.code == 0 and "4 of 4 programs get their declared verdict; 1 not checked" in done.out
    write_all(
        {"submissions/wrong_answer/a.py": ECHO, "submissions/odd/a.py": ECHO, "data/secret/1.in": "YES\n"},
        folder,
    )
    done = cli("audit", folder)
    assert (
        done.code == 1
        and "v.py rejects secret/1" in done.out
        and "declared WA, got AC" in done.out
        and "WA is required on secret" in done.out
    )


@pytest.fixture(scope="module")
def their_validator():
    require("verifyproblem")
    home = Path(shutil.which("verifyproblem")).resolve().parents[1]
    spec = importlib.util.find_spec("problemtools")
    return next(
        path
        for path in (Path(spec.origin).parent if spec else home).rglob("default_validator")
        if path.is_file()
    )


tokens = st.sampled_from(
    [
        "1",
        "1.0",
        "1.05",
        "-1",
        "+1",
        ".5",
        "5e-1",
        "1.",
        "0",
        "-0.0",
        "100",
        "105",
        "1e999",
        "nan",
        "INF",
        "inf",
        "1x",
        "e5",
        "yes",
        "YES",
        "Case",
        "#1:",
        "é",
        "É",
        "9007199254740993",
        "9007199254740992",
    ]
)
spaces = st.sampled_from([" ", " ", " ", "\n", "  ", "\r\n", "\t", "\v", "\f"])
tolerances = st.sampled_from(
    [
        "",
        "float_tolerance 0.06",
        "float_absolute_tolerance 0.06",
        "float_relative_tolerance 0.06",
        "float_tolerance 0",
    ]
)


@given(
    st.lists(st.tuples(tokens, spaces, tokens, spaces, st.integers(0, 5)), max_size=3),
    st.sets(st.sampled_from(["case_sensitive", "space_change_sensitive"])),
    tolerances,
    st.sampled_from(["", "", "\n", "1"]),
)
@settings(max_examples=800)
def test_our_comparison_agrees_with_problemtools(their_validator, pieces, switches, tolerance, extra):
    answer = "".join(token + space for token, space, *_ in pieces).encode()
    output = (
        "".join(
            (other if change < 3 else token) + (gap if change == 3 else space)
            for token, space, other, gap, change in pieces
        )
        + extra
    ).encode()
    flags = [*sorted(switches), *tolerance.split()]
    theirs = subprocess.run(
        [their_validator, os.devnull, write("answer", answer), ".", *flags], input=output
    ).returncode
    assert {42: "AC", 43: "WA"}[theirs] == check(
        Spool(answer), Spool(output), default_validator(flags, ""), None
    ).verdict
