"""What 0320fef stored still loads, and the same jobs still give the same answers."""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from released_surface import DATA, command, json_keys, plain

import judge

SOLUTION = "reference/greatest/solution.py"
WRONG = "reference/greatest/wrong/starts_at_zero.py"
KEPT = "cases/greatest/regressions/3b916844f0"
SMALL_SETS = ["--set", "sample", "--set", "regressions"]
EXIT_CODES = {
    "audit": 1, "batch": 1, "drawn": 1, "folder": 1, "grade": 1, "ports": 0, "stress": 1, "stress-clean": 0,
}  # fmt: skip
MEASURED = {
    "cpu_seconds", "wall_seconds", "memory_bytes", "seconds", "slowest_seconds", "time_ratio", "memory_ratio",
}  # fmt: skip


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, tmp_path_factory, monkeypatch):
    for name in ("workspace", "folder", "programs", "batch"):
        shutil.copytree(DATA / name, tmp_path / "class" / name)
    monkeypatch.chdir(tmp_path / "class" / "workspace")
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "released-cache"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


def read_json(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def stored(name):
    return read_json(DATA / "results" / f"{name}.json")


def assert_holds(now, then, path="", ignore=()):
    """Every key and value of `then` is in `now`, which may have more keys."""
    if isinstance(then, dict):
        for key in then:
            assert key in now, f"{path}.{key}"
            if key not in ignore:
                assert_holds(now[key], then[key], f"{path}.{key}", ignore)
    elif isinstance(then, list):
        assert len(now) == len(then), path
        for index, each in enumerate(then):
            assert_holds(now[index], each, f"{path}[{index}]", ignore)
    else:
        assert now == then and isinstance(now, bool) == isinstance(then, bool), path


def rerun(name, *words):
    """Repeats the command that saved a result; it must exit alike and write all the same keys."""
    done = command(*words, "--json", "now.json")
    assert done.returncode == EXIT_CODES[name], done.stdout + done.stderr
    now, then = read_json("now.json"), stored(name)
    assert json_keys(then) <= json_keys(now)
    assert_holds(now, {key: then[key] for key in ("format", "kind", "problem", "title")})
    return now


def assert_same_grades(now, name):
    wording = {"warnings", "message", "compile_log", "reasons"}
    circumstances = {"sandbox", "toolchain", "counterexample", "reused", "drawing"}
    assert_holds(now, stored(name), ignore=MEASURED | wording | circumstances)


def rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("name", EXIT_CODES)
def test_a_saved_result_loads_whole_and_renders(name):
    result, then = judge.load_result(DATA / "results" / f"{name}.json"), stored(name)
    kind = {"stress": judge.StressResult, "audit": judge.AuditResult}.get(then["kind"], judge.GradeResult)
    assert isinstance(result, kind)
    assert (result.exit_code, result.ok) == (EXIT_CODES[name], EXIT_CODES[name] == 0)
    assert_holds(plain(result) | {"format": 1}, then)

    judge.write_report(result, json="again.json", html="page.html", junit="junit.xml")
    assert_holds(read_json("again.json"), then)
    assert list(ElementTree.parse("junit.xml").iter("testcase"))
    names = [each["name"] for each in then.get("submissions") or then.get("checks", [])]
    for each in names or [then["candidate"]]:
        assert each in judge.format_result(result)
        assert each in Path("page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["batch", "drawn", "folder", "grade", "ports"])
def test_the_gradebook_keeps_its_columns(name):
    judge.write_report(judge.load_result(DATA / "results" / f"{name}.json"), csv="grades.csv")
    now, then = rows("grades.csv"), rows(DATA / "results" / f"{name}.csv")
    assert Path("grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert [column for column in now[0] if column in then[0]] == list(then[0])
    assert_holds(now, then, ignore={"note"})


def test_the_report_command_renders_a_batch_with_feedback():
    done = command("report", DATA / "results" / "batch.json", "--html", "staff.html", "--feedback", "pages")
    assert "Ada Ames" in done.stdout and "Ada Ames" in Path("staff.html").read_text(encoding="utf-8")
    assert any("Ada Ames" in page.read_text(encoding="utf-8") for page in Path("pages").glob("*.html"))


def test_the_workspace_generates_what_its_hashes_say(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path / "cache"))
    hashes = Path("cases/greatest/hashes.json")
    before = hashes.read_text()
    assert command("generate", "greatest").returncode == 0
    assert hashes.read_text() == before
    hashes.unlink()
    judge.generate("greatest", update_hashes=True)
    assert_holds(read_json(hashes), json.loads(before))


def test_the_hashes_still_catch_drift():
    cases = Path("cases/greatest/random.yaml")
    cases.write_text(cases.read_text().replace("seed: 1,", "seed: 9,"))
    done = command("generate", "greatest")
    assert done.returncode == 1 and "hashes" in done.stderr


def test_grade_runs_the_kept_regression():
    assert_same_grades(
        rerun("grade", "grade", "greatest", SOLUTION, WRONG, *SMALL_SETS, "--explain"), "grade"
    )


def test_a_test_folder_keeps_its_settings_and_checker(monkeypatch):
    monkeypatch.chdir("..")
    assert_same_grades(
        rerun("folder", "grade", "./folder", "programs/largest.py", "programs/two.py"), "folder"
    )


def test_ports():
    brute = "reference/greatest/brute.py"
    now = rerun("ports", "ports", "greatest", brute, "--set", "sample", "--seed", 1, "--seconds", 0.2)
    assert_holds(now["ports"], [{"name": "brute.py", "agrees": True}])


def test_stress_keeps_the_same_case_under_the_same_name():
    shutil.rmtree(Path(KEPT).parent)
    now = rerun("stress", "stress", "greatest", WRONG, "--seed", 1, "--keep")
    assert now["counterexample"]["diagnoses"][0]["kind"] == "known-mistake"
    for name in (f"{KEPT}.in", f"{KEPT}.ans"):
        assert Path(name).read_bytes() == (DATA / "workspace" / name).read_bytes()


def test_audit():
    now, then = rerun("audit", "audit", "greatest", "--set", "sample"), stored("audit")
    statuses = [{check["name"]: check["status"] for check in side["checks"]} for side in (now, then)]
    assert_holds(*statuses, ignore={"time margin"})
    assert_holds(now["solutions"], then["solutions"], ignore=MEASURED | {"note"})
    assert {mutant["fate"] for mutant in now["mutants"]} == {"killed"}


@pytest.mark.parametrize(
    ("words", "stdin", "code", "said"),
    [
        ("list", "", 0, "greatest"),
        ("new second --from greatest", "", 0, "cases/second/problem.yaml"),
        ("solve greatest", "1\n2\n-4 -7\n", 0, "Case 1: -4\n"),
        ("validate greatest -", "1\n1\n5\n", 0, ""),
        ("validate greatest -", "1\n1\n5000\n", 1, "5000"),
        ("grade greatest absent.py", "", 2, "absent.py"),
        ("grade --no-such-flag", "", 2, ""),
    ],
)
def test_exit_codes(words, stdin, code, said):
    done = command(*words.split(), stdin=stdin)
    assert done.returncode == code and said in done.stdout + done.stderr


def test_a_batch_is_compared_with_a_stored_result():
    batch = ["--batch", "../batch/handins", "--roster", "../batch/roster.csv", "--sandbox", "auto"]
    now = rerun("batch", "grade", "greatest", *batch, *SMALL_SETS, "--compare", "../batch/first.json")
    assert_same_grades(now, "batch")


def test_an_exported_package_validates_without_the_judge(tmp_path):
    package = tmp_path / "greatest"
    judge.export("greatest", package)
    (tmp_path / "bin").mkdir()
    python = tmp_path / "bin" / "python3"  # -S hides the installed packages, the judge among them.
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" -S "$@"\n')
    python.chmod(0o755)

    def run(kind, text, *arguments):
        [script] = package.glob(f"{kind}_validators/*/run")
        env = {"PATH": f"{python.parent}:{os.defpath}"}
        return subprocess.run([script, *arguments], input=text, text=True, env=env, timeout=60).returncode

    files = [package / "data/sample/1.in", package / "data/sample/1.ans", f"{tmp_path}/"]
    assert [run("input", text) for text in ("1\n1\n5\n", "1\n1\n5000\n")] == [42, 43]
    assert [run("output", text, *files) for text in ("Case 1: 9\n", "Case 1: 8\n")] == [42, 43]


def test_a_package_that_the_release_exported_is_graded():
    result = judge.grade(DATA / "greatest.zip", [SOLUTION, WRONG])
    assert [each.verdict for each in result.submissions] == ["AC", "WA"]
    assert result.submissions[1].deciding_test.failures[0].case == 1
