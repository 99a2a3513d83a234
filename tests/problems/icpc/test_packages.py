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
from judge.checking.built_in import check
from judge.commands.loading import load_problem
from judge.core.spool import Spool
from judge.problems.icpc.flags import default_validator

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
        ("type: scoring", {"data/testdata.yaml": "grading: custom"}, "custom grader"),
        ("validator_flags: float_tolerence 1e-6", {}, "did you mean 'float_tolerance'"),
        ("validation: custom", {}, "has none"),
        ("type: scoring\ngrading: {objective: min}", {}, "problem.yaml:2: .*`objective: min`"),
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


def test_a_folders_rule_is_inherited_key_by_key_and_holds_for_every_test():
    files = {
        "submissions/submissions.yaml": "time_limit_exceeded: {permitted: [AC, WA, TLE]}",
        "submissions/time_limit_exceeded/fast.sh": "echo yes",
        "submissions/run_time_error/rte.sh": "read x; [ $x = first ] && exit 1; echo 9",
        "submissions/accepted/a.sh": "echo yes",
        "data/secret/1.in": "first\n",
    }
    rows = judge.audit(package(MODERN, {"secret/1": True, "secret/2": True}, **files)).solutions
    assert [(row.status, row.note) for row in rows] == [
        ("pass", ""),
        ("fail", "WA is not permitted"),
        ("fail", "TLE is required"),
    ]


def test_a_rule_for_a_group_is_checked_even_after_a_timeout_in_an_earlier_one():
    files = {
        "submissions/submissions.yaml": "odd: {secret/b: {required: [WA]}}",
        "submissions/odd/a.sh": "read x; while [ $x = spin ]; do :; done; echo yes",
        "data/secret/a/1.in": "spin\n",
        ".timelimit": "0.1",
    }
    (row,) = judge.audit(package(MODERN, {"secret/a/1": True, "secret/b/1": True}, **files)).solutions
    assert (row.status, row.note) == ("fail", "WA is required on secret/b")


@pytest.mark.parametrize(
    ("folder", "entry", "seconds"),
    [
        ("accepted", "", 2),
        ("accepted", "{use_for_time_limit: false}", 1),
        ("accepted", "{secret: {use_for_time_limit: false}}", 1),
        ("wrong_answer", "", 2),
        ("rejected", "", 1),
        ("rejected", "{use_for_time_limit: lower}", 2),
    ],
)
def test_which_submissions_set_the_time_limit(folder, entry, seconds):
    files = {
        "submissions/accepted/a.sh": "echo yes",
        f"submissions/{folder}/slow.py": f"import time\nwhile time.process_time() < .25: pass\n{ECHO}",
        "submissions/submissions.yaml": f"'*/slow.py': {entry}",
    }
    settings = MODERN + "limits: {time_multipliers: {ac_to_time_limit: 4.2}}"
    (package(settings, {"secret/1": True}, **files) / ".timelimit").unlink()
    assert grade_one("a.sh", "echo yes", "./package").time_limit_seconds == seconds


def test_constants_reach_a_groups_settings():
    files = {"data/secret/g/test_group.yaml": "max_score: {{pts}}"}
    folder = package(MODERN + "type: scoring\nconstants: {pts: 100}", {"secret/g/1": True}, **files)
    assert grade_one("a.py", ECHO, folder).score == 100


def test_tests_after_a_break_are_left_out_of_an_average():
    files = {"data/secret/testdata.yaml": "accept_score: 100\ngrader_flags: always_accept avg"}
    tests = {f"secret/{number}": number != 2 for number in range(1, 5)}
    assert grade_one("a.py", ECHO, package("type: scoring", tests, **files)).score == 50


def test_stated_limits_are_exact():
    settings = MODERN + "limits: {code: 1, output: 1, compilation_time: 120}"
    folder = package(settings, {"secret/1": True, "secret/1 copy": False})
    candidates = [
        write("a.py", ECHO),
        write("long.py", ECHO + "\n#" * 600),
        write("loud.py", f"import sys\nsys.stderr.write('x' * 1_100_000)\n{ECHO}"),
    ]
    result = judge.grade(folder, candidates)
    assert [each.verdict for each in result.submissions] == ["AC", "CE", "OLE"]
    assert "data/secret/1 copy.in" in result.warnings[0]
    assert load_problem(folder, {}).rules.compile_seconds == 120


@pytest.mark.parametrize(
    ("settings", "files", "words"),
    [
        ("limits: {validation_memory: 4096}", {}, "`validation_memory` is not met"),
        ("limits: {memroy: 64}", {}, "`memroy` is ignored"),
        ("allow_file_writing: false", {}, "not enforced"),
        ("", {"data/secret/2.ans": ""}, "not used: data/secret/2.ans"),
        ("", {"data/secret/2.in.txt": ""}, "not used: data/secret/2.in.txt"),
        ("", {"data/extra/1.in": ""}, "not used: data/extra"),
        ("", {"data/secret/test_group.yml": ""}, "not used: data/secret/test_group.yml"),
        ("", {"judge.yaml": ""}, "not used: judge.yaml"),
        ("", {"submissions/accepted/a (1).py": ""}, "forbids such names: submissions/accepted/a (1).py"),
        ("", {"data/secret/test_group.yaml": "max_score: 5"}, "`max_score` is ignored"),
    ],
)
def test_what_is_not_honoured_is_warned_of_by_name(settings, files, words):
    (warning,) = load_problem(package(MODERN + settings, {"secret/1": True}, **files), {}).warnings
    assert words in warning


def test_a_sample_without_full_feedback_is_hidden():
    files = {"data/sample/2.yaml": "full_feedback: false"}
    problem = load_problem(package(MODERN, {"sample/1": True, "sample/2": True}, **files), {})
    assert problem.tests.hidden_tests() == {"sample/2"}


def test_an_archives_liberties_do_not_stop_it_from_loading():
    files = {"data/secret/2.in.part00": "ye", "data/secret/2.in.part01": "s\n", "data/secret/2.ans": "yes\n"}
    files["output_validators/v/judge.unknown"] = "?"
    problem = load_problem(
        package("name: Elements: Part 1\nvalidation: custom", {"secret/1": True}, **files), {}
    )
    assert problem.title == "Elements: Part 1" and len(problem.warnings) == 1
    assert [Path(test.input.path).read_text() for test in problem.tests] == ["yes\n", "yes\n"]
    assert grade_one("a.py", ECHO, "./package").verdict == "JE"


@pytest.mark.parametrize(
    ("name", "source", "language"),
    [
        ("a.py", "#!/usr/bin/env python2\nprint(1)", "python2"),
        ("a.py", "#!/usr/bin/python\nprint raw_input()", "python2"),
        ("a.py", "import sys\nprint >> sys.stdout, 1", "python2"),
        ("a.py2", "print(1)", "python2"),
        ("a.py3", "print(1)", "python"),
        ("a.py", "#!/usr/bin/python3\nprint 1", "python"),
        ("a.py", "'''\nprint the answer\n'''\nprint(1)", "python"),
    ],
)
def test_a_submission_runs_under_the_python_that_it_was_written_for(name, source, language):
    problem = load_problem(package("", {"secret/1": True}, **{f"submissions/accepted/{name}": source}), {})
    assert problem.solutions[0].program.language.id == language


def test_a_submission_for_an_older_python_3_is_skipped_with_the_reason():
    files = {
        "submissions/accepted/a.py": f"from fractions import gcd\n{ECHO}",
        "submissions/accepted/b.py": f"#!/usr/bin/python3.4\nasync = 1\n{ECHO}",
        "submissions/accepted/c.py": f"from fractions import nonsense\n{ECHO}",
    }
    broken, old, marked = judge.audit(package("", {"secret/1": True}, **files)).solutions
    assert (broken.status, old.status, marked.status) == ("fail", "skip", "skip")
    assert "older Python 3" in old.note and "Python 3.4" in marked.note


def test_an_audit_runs_checktestdata_and_tries_the_checker():
    files = {
        "input_validators/v.ctd": 'STRING("yes") NEWLINE EOF',
        "input_validators/v.viva": "<x>;",
        "data/secret/2.in": "YES\n",
        "data/invalid_output/1.out": "YES\n",
        "data/valid_output/1.out": "Yes\n",
    }
    tests = dict.fromkeys(["secret/1", "secret/2", "invalid_output/1", "valid_output/1"], True)
    inputs, outputs, *_ = judge.audit(package(MODERN, tests, **files)).checks
    assert [line.split(":")[0] for line in inputs.details] == ["v.ctd rejects secret/2", "v.viva was not run"]
    assert outputs.details == ("invalid_output/1 must be rejected, but gets AC",)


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
@settings(max_examples=500)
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


@pytest.mark.parametrize(
    ("version", "group", "code", "verdict"),
    [
        (MODERN, "", 43, "JE"),
        (MODERN, "score_aggregation: pass-fail", 42, "JE"),
        ("validation: custom\n", "", 43, "WA"),
    ],
)
def test_a_score_where_the_format_has_none_is_the_validators_fault(version, group, code, verdict):
    files = {
        "output_validator/v.py": f"import sys\nopen(sys.argv[3] + 'score.txt', 'w').write('40')\nexit({code})"
    }
    files |= {"data/secret/test_group.yaml": group} if group else {}
    assert (
        grade_one("a.py", ECHO, package(version + "type: scoring", {"secret/1": True}, **files)).verdict
        == verdict
    )


def test_a_validator_sees_the_submitted_files_but_they_replace_none_of_its_own():
    validator = (
        "import sys\nexit(42 if open('main.py').read() and open(sys.argv[2]).read() == 'yes\\n' else 43)"
    )
    folder = package(MODERN + "type: scoring", {"secret/1": True}, **{"output_validator/v.py": validator})
    project = write_all({"main.py": ECHO, "answer": "no", "feedback/score.txt": "7"}, "project")
    (result,) = judge.grade(folder, project).submissions
    assert (result.verdict, result.score) == ("AC", 100)


def test_a_hint_is_shown_to_whoever_fails_a_test_with_full_feedback(cli):
    files = {
        "data/secret/1.yaml": "full_feedback: true\nhint: Carry the one.",
        "data/secret/2.yaml": "hint: SECRET",
    }
    folder = package(MODERN, {"secret/1": False, "secret/2": False}, **files)
    done = cli("grade", folder, write("a.py", ECHO), "--for-students", "-j", "1")
    assert "Carry the one." in done.out and "SECRET" not in done.out + str(done.json)
