import contextlib
import json
from pathlib import Path

import pytest
from problems.generation.workspaces import new_peak
from support import replace_in, write

import judge
from judge.commands import command_line

pytestmark = pytest.mark.slow


def statuses(result):
    return {check.name: check.status for check in result.checks}


LOOP = """
for case in range(1, int(input()) + 1):
    input()
    values = list(map(int, input().split()))
    best = values[0]
    for value in values:
        if value > best:
            best = value
    print(f"Case {case}:", best)
"""


def test_the_sample_alone_has_holes_and_keep_closes_them(cli):
    new_peak()
    write("reference/peak/solution.py", LOOP)
    done = cli("audit", "peak", "--set", "sample", "--keep", "--seconds", "1")
    holes = [mutant for mutant in done.json["mutants"] if mutant["fate"] == "hole"]
    assert done.code == 1 and all(len(hole["counterexample"]["input"].split()) <= 3 for hole in holes)
    assert "`values[0]` -> `values[1]`" in [hole["change"] for hole in holes]
    assert "n never reaches its upper bound, 1000" in done.out and "not told apart" in done.out
    assert not judge.audit("peak", sets=["sample", "regressions"], seconds=1).holes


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

    monkeypatch.setattr(command_line, "progress_bars", interrupting)
    assert command_line.execute("audit", ["peak", "--json", "out.json"]) == 130
    saved = json.loads(Path("out.json").read_text())
    assert (saved["kind"], saved["interrupted"]) == ("audit", True) and len(saved["checks"]) > 3
