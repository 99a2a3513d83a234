import subprocess
from pathlib import Path

import pytest
from support import HDU, ROOT, replace_in, require, write

import judge

pytestmark = pytest.mark.slow


def test_an_export_is_accepted_by_verifyproblem_and_gives_the_same_verdicts(cli):
    require("verifyproblem", "pdflatex", "pypy3", "g++")
    assert cli("export", "hdu4528", "hide").code == 0 and cli("export", "hdu4528", "hide").code == 2
    verified = subprocess.run(["verifyproblem", "hide", "-j", "2"], capture_output=True, text=True)
    assert verified.returncode == 0 and " 0 errors" in verified.stdout, verified.stdout + verified.stderr
    candidates = [
        HDU / "solution.py",
        HDU / "wrong/greedy.c",
        HDU / "wrong/search_from_each_cell.cpp",
        write("flat.py", (HDU / "solution.py").read_text().replace(":\\n{", ": {")),
    ]
    before, after = (
        judge.grade(problem, candidates, fail_fast=True).submissions for problem in ("hdu4528", "hide")
    )
    assert [each.verdict for each in before] == [each.verdict for each in after] == ["AC", "WA", "TLE", "PE"]
    assert before[1].deciding_test.failures[0].case == after[1].deciding_test.failures[0].case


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
