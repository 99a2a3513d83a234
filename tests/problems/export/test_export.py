import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import HDU, ROOT, replace_in, require, write, write_all

import judge

pytestmark = pytest.mark.slow


def small_copy_of_hdu4528():
    """Its statement, format, header and sample, with one solution of each verdict."""
    judge.new_problem("hide", like="hdu4528")
    for path in Path("cases/hide").iterdir():
        if path.name not in ("problem.yaml", "sample.yaml", "statement.md"):
            path.unlink()
    for folder in ("ports", "wrong"):
        shutil.rmtree(f"reference/hide/{folder}")
    write("reference/hide/wrong/flat.py", (HDU / "solution.py").read_text().replace(":\\n{", ": {"))
    write("reference/hide/wrong/never.py", "for k in range(int(input())): print(f'Case {k + 1}:\\n-1')")
    write("reference/hide/wrong/spin.c", "int main(void) { for (;;); }")
    write("cases/hide/small.yaml", "cases: [{generator: random_park, count: 20, params: {n: 3..5, m: 3..5}}]")
    write(
        "cases/hide/problem.yaml",
        """
        title: Hide & Seek
        limits: {time: 0.3, time_factors: {python: 1}}
        cases: {framing: count, max: 199}
        header: "Case {k}:"
        solutions: {wrong/never.py: WA, wrong/spin.c: TLE}
        """,
    )


def test_an_export_is_accepted_by_verifyproblem_and_gives_the_same_verdicts(cli):
    require("verifyproblem", "pdflatex", "pypy3", "gcc")
    small_copy_of_hdu4528()
    assert cli("export", "hide", "out").code == 0 and cli("export", "hide", "out").code == 2
    verified = subprocess.run(["verifyproblem", "out"], capture_output=True, text=True)
    assert verified.returncode == 0 and " 0 errors" in verified.stdout, verified.stdout + verified.stderr
    names = ("solution.py", "wrong/never.py", "wrong/spin.c", "wrong/flat.py")
    candidates = [Path("reference/hide", name) for name in names]
    before, after = (judge.grade(each, candidates, fail_fast=True).submissions for each in ("hide", "./out"))
    assert [each.verdict for each in before] == [each.verdict for each in after] == ["AC", "WA", "TLE", "PE"]
    assert before[1].deciding_test.failures[0].case == after[1].deciding_test.failures[0].case


def test_the_input_validator_knows_the_kinds_and_needs_nothing_installed():
    module = """
        from judge import Reader, shapes

        FRAMING = "count"

        def preamble(r):
            return r.integer("most", 1, 9)

        def read(r: Reader):
            n = r.integer("n", 2, 5)
            r.tree("edges", n, weight=(1, r.shared))
            r.permutation("order", n)
        """
    valid = "4\n1\n3\n1 2 4\n2 3 1\n3 1 2\n"
    files = {
        "generators/one.py": module,
        "reference/one/solution.py": "print(1)",
        "cases/one/problem.yaml": "",
    }
    write_all(
        files
        | {"cases/one/sample.yaml": "cases: [{program: gen.sh}]", "generators/gen.sh": f"printf '{valid}'"}
    )
    judge.export("one", "out")

    def verdict(text):
        command = [sys.executable, "-SE", "out/input_validators/validate/main.py"]
        done = subprocess.run(command, input=text, text=True, capture_output=True)
        return done.returncode, done.stderr

    assert verdict(valid) == (42, "")
    for old, new, name in (
        ("2 3 1", "2 1 1", "edges"),
        ("1 2 4", "1 2 5", "edges"),
        ("3 1 2", "3 1 1", "order"),
    ):
        code, said = verdict(valid.replace(old, new))
        assert code == 43 and name in said


def test_a_testlib_checkers_points_give_the_same_verdicts_in_the_package():
    write_all(
        {
            "cases/one/problem.yaml": "checker: {program: check.py, protocol: testlib, full_points: 10}",
            "cases/one/sample.yaml": "cases: [{input: '1'}]",
            "reference/one/solution.py": "print('7 points 10')",
            "reference/one/check.py": "import sys\ncode, _, said = open(sys.argv[2]).read().partition(' ')\n"
            "sys.stderr.write('chatter\\n' + said)\nsys.exit(int(code))",
        }
    )
    judge.export("one", "out")
    endings = [
        "7 points 10",
        "7 points 5",
        "0 partially correct (0)",
        "10 partially correct (10)",
        "2 ",
        "3 ",
    ]
    candidates = [write(f"{number}.sh", f"echo '{each}'") for number, each in enumerate(endings)]
    for problem in ("one", "./out"):
        verdicts = [each.verdict for each in judge.grade(problem, candidates).submissions]
        assert verdicts == ["AC", "WA", "WA", "AC", "PE", "JE"]


@pytest.mark.parametrize("checker", ["function", "{program: check.py, protocol: testlib}"])
def test_other_checkers_survive_an_export_to_a_zip(checker):
    judge.new_problem("peak")
    replace_in("cases/peak/problem.yaml", "checker: lines", f"checker: {checker}")
    write(
        "reference/peak/check.py",
        "import sys\nsys.exit(len(open(sys.argv[2]).read().split()) != "
        "len(open(sys.argv[3]).read().split()))",
    )
    with Path("generators/peak.py").open("a") as module:
        module.write("\ndef check(case, expected, got):\n    return len(case) > 0 and got != ''\n")
    judge.export("peak", "peak.zip")
    candidates = [
        ROOT / "judge/problems/workspace/template/reference/example/wrong/starts_at_zero.py",
        write("silent.py", "pass"),
    ]
    assert [each.verdict for each in judge.grade("peak.zip", candidates).submissions] == ["AC", "WA"]


def scored_peak():
    """Three subtasks, a picture, a partial solution, and one that is declared wrong but passes."""
    judge.new_problem("peak")
    Path("cases/peak/random.yaml").unlink()
    shutil.copy(ROOT / "docs/report.png", "cases/peak/my map.png")
    shutil.copy("reference/peak/solution.py", "reference/peak/wrong/lucky.py")
    files = {
        "statement.md": "See ![a map](my%20map.png) and ![the key](../../reference/peak/solution.py).",
        "a.yaml": 'points: 20\ncases: [{input: "1\\n1"}]',
        "b.yaml": 'points: 30\nhidden: true\nscoring: file\ntests: [{cases: [{input: "1\\n2"}]}, '
        '{cases: [{input: "1\\n-2"}]}]',
        "c.yaml": 'points: 50\nhidden: true\ndepends: [b]\ncases: [{input: "1\\n3"}]',
    }
    write_all(files, "cases/peak")


@pytest.mark.parametrize(("version", "score"), [("2025-09", 35), ("legacy", 85)])
def test_points_groups_and_pictures_are_kept_and_what_is_lost_is_said(version, score):
    scored_peak()
    notes = "\n".join(judge.export("peak", "out", format=version))
    assert (
        "wrong/lucky.py, which is declared wrong, but passes" in notes and "solution.py: it must be" in notes
    )
    assert ("cannot make 'c' depend" in notes) == (version == "legacy")
    assert any(Path("out").glob("input_validators/*/*/*")) == (version == "legacy")
    (statement,) = Path("out").glob("*statement")
    assert sorted(each.name for each in statement.iterdir()) == ["my-map.png", "problem.en.tex"]
    assert "{my-map.png}" in (statement / "problem.en.tex").read_text()
    result = judge.grade("./out", ["reference/peak/solution.py", "reference/peak/wrong/starts_at_zero.py"])
    assert [each.score for each in result.submissions] == [100, score] and not result.warnings


def test_verifyproblem_accepts_the_draft_of_the_new_format():
    require("verifyproblem", "pdflatex", "pypy3")
    scored_peak()
    judge.export("peak", "out", format="2023-07-draft")
    verified = subprocess.run(["verifyproblem", "out"], capture_output=True, text=True)
    assert verified.returncode == 0 and " 0 errors" in verified.stdout, verified.stdout + verified.stderr
