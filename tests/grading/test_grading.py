"""The grade command, scores, and the fixed interfaces."""

import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import ADD_PY, HDU, ROOT, grade_one, pairs, write, write_all

import judge

pytestmark = pytest.mark.slow

ECHO = (
    "import sys, time\nfor k, word in enumerate(sys.stdin.read().split(), 1):\n"
    "    while word == 'slow' and time.process_time() < 9: pass\n    print(f'Case {k}:', word)\n"
)


def test_a_newcomers_first_grading(cli):
    done = cli(
        "grade",
        "hdu4528",
        write("my.py", (HDU / "wrong/success_before_time.py").read_bytes()),
        "--set",
        "sample",
        "--set",
        "edges",
    )
    lines = done.out.splitlines()
    assert done.code == 1 and not done.err
    assert lines[0] == "my.py  WA  edges/1, Case 6: expected -1, got 1  (1 of 14 cases wrong)"
    assert [line.strip() for line in lines[2:6]] == ["3 3 0", "DE.", "...", "S.."]
    assert "<svg" in Path(lines[-1].removeprefix("Report: ")).read_text()
    assert (done.json["format"], done.json["problem"]) == (1, "hdu4528")
    (submission,) = done.json["submissions"]
    assert (
        submission.items()
        >= {"name": "my.py", "path": "my.py", "language": "python", "verdict": "WA", "score": 0}.items()
    )
    sample, edges, *_ = submission["tests"]
    assert (
        sample["failures"] == []
        and sample["cpu_seconds"] > 0 < sample["wall_seconds"]
        and sample["memory_bytes"] > 1 << 20
    )
    assert (
        edges["name"] == "edges/1"
        and edges["failures"][0].items() >= {"case": 6, "expected": "-1", "got": "1"}.items()
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["grdae"], "did you mean 'grade'?"),
        (["grade", "hdu4582", "a.py"], "did you mean 'hdu4528'?"),
        (["grade", "hdu4528", "a.pyy"], "a.pyy: no such file or folder; did you mean 'a.py'?"),
        (["grade", "hdu4528", "a.py", "--set", "edge"], "did you mean 'edges'?"),
        (["grade", "hdu4528", "a.py", "--time-limt", "1"], "did you mean '--time-limit'?"),
        (["grade", "hdu4528", "a.py", "--checker", "token"], "did you mean 'tokens'?"),
        (["grade", "hdu4528", "a.py", "--time-limit", "nan"], "--time-limit must be"),
        (["grade", "hdu4528", "a.py", "-j", "0"], "--jobs must be"),
        (["grade", "hdu4528", "a.py", "--csv", "a.py"], "is not replaced"),
        (["grade", "hdu4528", "a.py", "--csv", "a.py/x"], "cannot be written"),
        (["grade", "hdu4528", "notes.txt"], "known language"),
        (["grade", "hdu4528"], "nothing to grade"),
        (["grade", "lone", "a.py"], "no 1.ans or .out"),
        (["report", "notes.txt"], "notes.txt:1: not valid JSON"),
        (["report", "odd.json"], "submissions[0].verdict: expected one of"),
    ],
)
def test_bad_usage_exits_2_with_advice(cli, words, message):
    odd = {
        "format": 1,
        "problem": "p",
        "submissions": [{"name": "", "path": "", "language": "", "verdict": "OK", "score": 1}],
    }
    write_all({"a.py": "", "notes.txt": "x", "lone/1.in": "", "odd.json": json.dumps(odd)})
    done = cli(*words)
    assert done.code == 2 and message in done.err


def test_every_command_has_help(cli):
    names = [
        line.split()[0]
        for line in cli("--help").out.partition("commands:\n")[2].partition("\n\n")[0].splitlines()
    ]
    assert len(names) >= 13 and all("exit codes" in cli(name, "--help").out for name in names)


def test_help_loads_no_heavy_library(cli):
    probe = (
        "import sys\nfrom judge.commands.main import main\ntry: main(['--help'])\n"
        "except SystemExit: print(*sys.modules)"
    )
    loaded = set(cli(launcher=(sys.executable, "-c", probe)).out.split())
    assert "judge.commands.usage" in loaded and not {"yaml", "jinja2", "tqdm", "dataclasses"} & loaded


def test_a_folder_takes_out_files_upper_case_and_natural_order():
    write_all(
        {
            "t/10.IN": "1 2",
            "t/10.OUT": "3",
            "t/2.in": "2 2",
            "t/2.ans": "4",
            "t/2.out": "stale",
            "t/._2.in": "junk",
        }
    )
    assert [(test.name, test.verdict) for test in grade_one("a.py", ADD_PY, "t").tests] == [
        ("2", "AC"),
        ("10", "AC"),
    ]


def sets_of(settings):
    """In set a, one of two files has one of its two cases wrong. Set b is right."""
    tests = {
        "a/1": ("x y", "Case 1: x\nCase 2: z"),
        "a/2": ("x y", "Case 1: x\nCase 2: y"),
        "b/1": ("x", "Case 1: x"),
    }
    return write_all(
        {"judge.yaml": settings}
        | {
            f"{name}.{end}": text
            for name, texts in tests.items()
            for end, text in zip(("in", "ans"), texts, strict=True)
        },
        "t",
    )


@pytest.mark.parametrize(
    ("settings", "score"),
    [
        ("", 66.6667),
        ("sets: {a: {scoring: all}, b: {scoring: all}}", 50),
        ("sets: {a: {points: 8, scoring: all}, b: {points: 3}}", 3),
        ("sets: {a: {points: 8, scoring: file}, b: {points: 3}}", 7),
        ("sets: {a: {points: 8, scoring: case}, b: {points: 3}}", 9),
        ("sets: {a: {points: 8, scoring: case}, b: {points: 3, depends: a}}", 6),
        ("sets: {a: {points: 8, depends: [b]}, b: {points: 3}}", 7),
    ],
)
def test_scores(settings, score):
    assert grade_one("a.py", ECHO, sets_of(settings)).score == score


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize(
    ("options", "verdicts"),
    [
        ({"scoring": "all"}, "WA TLE SKIPPED SKIPPED"),
        ({"scoring": "file"}, "WA TLE AC AC"),
        ({"fail_fast": True}, "WA SKIPPED SKIPPED SKIPPED"),
    ],
)
def test_what_is_skipped_does_not_depend_on_the_jobs(jobs, options, verdicts):
    tests = pairs(("x", "Case 1: y"), ("slow", "Case 1: slow"), ("x", "Case 1: x"), ("x", "Case 1: x"))
    result = grade_one("a.py", ECHO, tests, time_limit=0.25, jobs=jobs, **options)
    assert ([test.verdict for test in result.tests], result.verdict) == (verdicts.split(), "WA")


def test_users_text_stays_text_in_the_terminal_xml_and_csv(cli):
    done = cli(
        "grade",
        pairs(),
        write("=1+1\x1b[2J.py", r"print('\x1b[31m<a>\x00]]>')"),
        "--junit",
        "r.xml",
        "--csv",
        "r.csv",
    )
    assert "\x1b" not in done.out and r"\x1b[31m" in done.out
    assert "<a>" in ElementTree.parse("r.xml").find("testsuite/testcase/failure").get("message")
    assert Path("r.csv").read_text("utf-8-sig").splitlines()[1].startswith("'=1+1")


def test_a_saved_result_renders_the_same_again(cli):
    cli(
        "grade",
        "hdu4528",
        HDU / "wrong/success_before_time.py",
        "--set",
        "edges",
        "--explain",
        "--json",
        "a.json",
        "--html",
        "a.html",
    )
    assert cli("report", "a.json", "--html", "b.html", "--json", "b.json").code == 0
    assert (
        Path("a.html").read_bytes() == Path("b.html").read_bytes()
        and Path("a.json").read_bytes() == Path("b.json").read_bytes()
    )


@pytest.mark.parametrize("path", sorted((ROOT / "tests/stored").glob("*.json")), ids=lambda path: path.name)
def test_results_of_format_1_open_whole(path):
    judge.write_report(judge.load_result(path), html="r.html", json="r.json", junit="r.xml")

    def holds(new, old):
        if isinstance(old, dict):
            return all(holds(new[key], value) for key, value in old.items())
        return (
            all(holds(*pair) for pair in zip(new, old, strict=True)) if isinstance(old, list) else new == old
        )

    assert holds(json.loads(Path("r.json").read_text()), json.loads(path.read_text()))


def test_progress_is_drawn_on_a_terminal(cli):
    in_terminal = (
        "import fcntl, os, pty, struct, subprocess, sys, termios\nours, theirs = pty.openpty()\n"
        "fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack('4H', 24, 80, 0, 0))\n"
        "subprocess.run([sys.executable, '-m', 'judge', *sys.argv[1:]], stderr=theirs)\n"
        "os.close(theirs)\nprint(os.read(ours, 9999))"
    )
    slow = write("a.py", f"import time\ntime.sleep(1)\n{ADD_PY}")  # A short run has no bar.
    assert "grading" in cli("grade", pairs(), slow, launcher=(sys.executable, "-c", in_terminal)).out


def test_the_public_api_is_what_the_manual_says():
    manual = (ROOT / "docs/api.md").read_text()
    assert all(getattr(judge, name) and f"`{name}" in manual for name in judge.__all__)
    assert all(f"`{name}`" in manual for name in judge.Options.__annotations__)
    with pytest.raises(TypeError, match="did you mean 'time_limit'"):
        judge.grade(pairs(), "a.py", timelimit=1)
