import contextlib
import json
from pathlib import Path

import pytest
from generation.workspaces import new_peak
from support import replace_in, require, write

import judge
from judge.cli import flags
from judge.cli.parser import parse

pytestmark = pytest.mark.slow


def statuses(result):
    return {check.name: check.status for check in result.checks}


def test_the_sample_alone_has_holes_and_keep_closes_them(cli):
    require("g++")
    judge.new_problem("maxsum", like="maxsum")
    done = cli("audit", "maxsum", "--set", "sample", "--keep")
    holes = [mutant for mutant in done.json["mutants"] if mutant["fate"] == "hole"]
    assert (
        done.code == 1 and holes and all(len(hole["counterexample"]["input"].split()) <= 7 for hole in holes)
    )
    assert "`(values[0], 1, 1)` -> `(values[0], 2, 1)`" in [hole["change"] for hole in holes]
    assert "N never reaches its upper bound, 100000" in done.out and "not told apart" in done.out
    assert not judge.audit("maxsum", sets=["sample", "regressions"]).holes


@pytest.mark.parametrize(
    ("file", "old", "new", "check", "status"),
    [
        ("reference/peak/brute.py", "x >= y", "x <= y", "reference and brute force", "fail"),
        ("generators/peak.py", "rng.randint", "__import__('random').randint", "generators", "fail"),
        (
            "generators/peak.py",
            "    numbers =",
            "    rng, n = Rng(1), 3\n    numbers =",
            "generators",
            "fail",
        ),
        ("generators/peak.py", '"a", n, -1000, 1000', '"a", n, -1000, 10**999', "reader", "fail"),
        ("generators/peak.py", '"n", 1, 1000', '"n", 1, 2000', "bounds", "warn"),
        ("generators/peak.py", "rng.randint(-size, size)", "rng.randint(0, 0)", "spread of answers", "warn"),
        ("cases/peak/problem.yaml", "verdict: WA", "verdict: TLE", "known solutions", "fail"),
        ("cases/peak/sample.yaml", "expected: 9", "expected: 8", "hashes and stated answers", "fail"),
    ],
)
def test_each_check_can_fail(file, old, new, check, status):
    new_peak()
    replace_in(file, old, new)
    assert statuses(judge.audit("peak", mutate=False))[check] == status


def test_the_scaffold_passes_and_an_equivalent_mutant_is_not_counted_as_killed():
    new_peak()
    padded = write("padded.py", "unused = 5\n" + Path("reference/peak/solution.py").read_text())
    result = judge.audit("peak", mutate=padded)
    assert set(statuses(result).values()) == {"pass"}
    assert {(mutant.line == 1, mutant.fate) for mutant in result.mutants} == {
        (True, "not told apart"),
        (False, "killed"),
    }


def test_ctrl_c_leaves_an_audits_result(monkeypatch):
    new_peak()

    @contextlib.contextmanager
    def interrupting():
        def progress(step):
            if step.stage == "grading":
                raise KeyboardInterrupt

        yield progress

    monkeypatch.setattr(flags, "progress_bars", interrupting)
    arguments = parse("audit", ["peak", "--json", "out.json"])
    assert arguments.run_command(arguments) == 130
    saved = json.loads(Path("out.json").read_text())
    assert (saved["kind"], saved["interrupted"]) == ("audit", True) and len(saved["checks"]) > 3
