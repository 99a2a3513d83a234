"""Output that a student reads whole: an autograder's, and a CI job's."""

import json
import re
from pathlib import Path

import pytest
from support import write, write_all

pytestmark = pytest.mark.slow

SECRETS = ("70707", "80808", "151515")
ECHO = "import sys\nline = input()\nprint(line, file=sys.stderr)\nprint(3 if line == '1 2' else line)\n"


@pytest.fixture(autouse=True)
def problem():
    tests = {"sample/1.in": "1 2\n", "sample/1.ans": "3\n", "more/1.in": "4 5\n", "more/1.ans": "9\n"}
    tests |= {"secret/1.in": "70707 80808\n", "secret/1.ans": "151515\n"}
    settings = "sets: {sample: {points: 10}, more: {points: 20}, secret: {points: 70, hidden: true}}"
    write_all(tests | {"judge.yaml": settings}, "sum")


def test_gradescope_gets_the_score_and_nothing_hidden(cli):
    cli("grade", "sum", write("a.py", ECHO), "--gradescope", "results.json")
    text = Path("results.json").read_text()
    report = json.loads(text)
    sets = {each["name"]: (each["score"], each["max_score"], each["visibility"]) for each in report["tests"]}
    assert sets == {"sample": (10, 10, "visible"), "more": (0, 20, "visible"), "secret": (0, 70, "hidden")}
    assert (report["score"], report["output_format"]) == (10, "text") and "expected 9" in report["output"]
    assert not any(secret in text for secret in SECRETS)


def test_gradescope_s_output_is_the_same_however_the_hidden_tests_went(cli):
    reports = []
    for source in ("print(3 if input() == '1 2' else 9)", "print(sum(map(int, input().split())))"):
        words = ("--gradescope", "r.json", "--gradescope-visibility", "after_published")
        cli("grade", "sum", write("a.py", source), *words)
        reports.append(json.loads(Path("r.json").read_text()))
    first, second = (re.sub(r"[0-9]+\.[0-9]+", "", each["output"]) for each in reports)
    assert first == second and "30" not in first and [each["score"] for each in reports] == [30, 100]
    assert {each["name"]: each["visibility"] for each in reports[0]["tests"]}["secret"] == "after_published"


def test_gradescope_gets_no_score_when_the_judge_fails(cli):
    checker = write("check.py", "def check(case, expected, got):\n    raise KeyError(expected)\n")
    done = cli(
        "grade", "sum", write("a.py", ECHO), "--gradescope", "r.json", "--checker", f"function:{checker}"
    )
    report = json.loads(Path("r.json").read_text())
    assert done.code == 3 and not {"score", "tests"} & report.keys() and "not your fault" in report["output"]


def test_gradescope_gets_no_score_for_work_that_was_not_run(cli):
    write_all({"ann/one.py": ECHO, "ann/two.py": "print(input())\n"}, "class")
    done = cli("grade", "sum", "--batch", "class", "--gradescope", "r.json")
    report = json.loads(Path("r.json").read_text())
    assert "ambiguous" in done.out and "ambiguous" in report["output"] and "score" not in report


def test_for_students_leaves_hidden_data_out_of_every_output(cli):
    words = ["grade", "sum", write("a.py", ECHO), "--set", "secret", "--junit", "r.xml", "--csv", "r.csv"]
    done = cli(*words, "--for-students")
    files = [path for path in Path().rglob("*") if path.suffix in (".json", ".xml", ".html", ".csv")]
    everything = done.out + done.err + "".join(path.read_text() for path in files)
    assert done.code == 1 and len(files) == 5 and not any(secret in everything for secret in SECRETS)
    assert "hidden" in done.out and 'failures="1"' in Path("r.xml").read_text()
    assert "151515" in cli(*words).out and "151515" in Path("r.xml").read_text()
