"""Stress testing with a `read` and a brute force, and nothing else."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest
from search.sums import FILES, READ, RIGHT, SAMPLES, WRONG
from support import pairs, require, wait_until, write, write_all

import judge

pytestmark = pytest.mark.slow

TREE = 'def read(r):\n    n = r.integer("n", 2, 200000)\n    r.tree("edges", n, weight=(1, 10**9))\n'
DEGREES = """
import collections, sys
words = sys.stdin.read().split()
print(%s(collections.Counter(words[1::3] + words[2::3]).values()))
"""


@pytest.fixture(autouse=True)
def files():
    write_all(FILES)


def stress(candidate, reference="brute.py", **options):
    return judge.stress(None, candidate, reference=reference, **{"read": "format.py", "seed": 1} | options)


def test_a_tree_is_found_shrunk_and_drawn(cli):
    write_all({"format.py": TREE, "brute.py": DEGREES % "max"})
    write("sol.py", DEGREES % "(lambda degrees: min(2, max(degrees)))")
    words = ("--read", "format.py", "--reference", "brute.py", "--seed", "1", "--html", "page.html")
    done = cli("stress", "sol.py", *words)
    found = done.json["counterexample"]
    assert (done.code, found["input"].split()[0], found["validity"]) == (1, "4", "validated")
    assert "<svg" in Path("page.html").read_text() and found["text_drawings"][0].splitlines()[-1] in done.out


def test_a_folders_module_is_its_format():
    write("tests/problem.py", READ)
    pairs(SAMPLES[0])
    found = judge.stress("tests", "sol.py", reference="brute.py", seed=1).counterexample
    assert (found.input, found.validity) == ("1\n91\n", "validated")


def test_a_sample_beyond_a_narrowed_read_is_no_obstacle():
    write("tests/problem.py", READ.replace("3000", "2"))
    assert judge.stress(pairs(SAMPLES[0]), "brute.py", reference="brute.py", cases=5).ok


@pytest.mark.parametrize(
    ("loop", "style", "least"),
    [("range(int(input()))", "count", "1\n1\n91\n"), ("iter(sys.stdin.buffer.peek, b'')", "eof", "1\n91\n")],
)
def test_a_framing_that_is_not_stated_is_told_by_the_reference_and_named(loop, style, least):
    for name, source in (("brute.py", RIGHT), ("sol.py", WRONG)):
        body = "".join(f"    {line}\n" for line in source.splitlines())
        write(name, f"import sys\ninput = sys.stdin.buffer.readline\nfor _ in {loop}:\n{body}")
    result = stress("sol.py")
    assert result.counterexample.input == least and f'FRAMING = "{style}"' in result.warnings[0]


@pytest.mark.parametrize("beyond", ["time.sleep(60)", "raise RecursionError"])
def test_past_the_brute_forces_reach_a_crash_is_still_found(beyond):
    write("format.py", READ.replace("3000", "400"))
    write("brute.py", f"import time\nif int(input()) > 100:\n    {beyond}\n" + RIGHT.partition("\n")[2])
    write("sol.py", "assert int(input()) < 390\n" + RIGHT.partition("\n")[2])
    result = stress("sol.py", cases=3 * 24 + 1, shrink_seconds=0)
    found = result.counterexample
    assert (found.verdict, found.has_answer) == ("RE", False)
    assert (result.cases_compared, result.cases_tried) == (3 * 24, 3 * 24 + 1)  # The opening rounds.


def test_a_brute_force_that_is_slow_in_the_values_is_given_small_ones():
    write("format.py", 'def read(r):\n    r.integer("n", 1, 10**18)')
    write("brute.py", "print(sum(range(int(input()) + 1)))")
    result = stress(write("right.py", "n = int(input())\nprint(n * (n + 1) // 2)"), cases=170)
    assert result.ok and 100 < result.cases_compared < result.cases_tried
    assert "too slow on large values" in result.notes[0]


def test_a_search_that_compared_nothing_does_not_pass():
    write("format.py", 'def read(r):\n    r.integer("n", 1, 9)')
    with pytest.raises(judge.ProblemError, match="nothing was compared: the reference is too slow"):
        stress(write("a.py", "print(1)"), write("hangs.py", "import time\ntime.sleep(60)"), cases=1)


def test_a_reference_that_crashes_on_a_small_input_is_shown_it():
    with pytest.raises(judge.ProblemError, match=r"(?s)ZeroDivisionError.*which `read` allows:\n[12]\n"):
        stress("sol.py", write("broken.py", "1 / 0"))


def test_an_overflow_behind_a_wrong_answer_is_named():
    require("gcc")
    write("format.py", READ.replace("99", "2 * 10**9"))
    lines = ["#include <stdio.h>", "int main(void) {", 'int x, s = 0; scanf("%d", &x);']
    lines += ['while (scanf("%d", &x) == 1) s += x;', 'printf("%d\\n", s); }']
    found = stress(write("sol.c", "\n".join(lines)), shrink_seconds=2).counterexample
    assert found.verdict == "WA" and "sol.c:4" in found.diagnoses[0].message
    assert "signed integer overflow" in found.diagnoses[0].message


def started(*words):
    command = [sys.executable, "-m", "judge", "stress", "--read", "format.py", "--reference", "brute.py"]
    with open("log", "wb") as log:
        return subprocess.Popen([*command, *words], stdout=log, stderr=log)


def test_ctrl_c_saves_the_whole_answer():
    write("format.py", 'def read(r):\n    r.integer("n", 500, 600)')
    write("brute.py", "print(*range(int(input())), sep='\\n')")
    write("sol.py", "import time\ntime.sleep(0.5)\nprint(0)")
    write("a.in", "600\n")
    code = (
        "import judge, os, signal\n"
        "def stop(progress): os.kill(os.getpid(), signal.SIGINT)\n"
        "result = judge.stress(None, 'sol.py', read='format.py', reference='brute.py', from_file='a.in',"
        " progress=stop)\n"
        "print(result.exit_code, result.counterexample.expected)"
    )
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert printed == ["130", *map(str, range(600))]


def test_watching_reruns_on_a_save_and_writes_no_report():
    process = started("sol.py", "--watch", "--cases", "60", "--seed", "1")
    try:
        wait_until(lambda: "sol.py  WA" in Path("log").read_text())
        write("sol.py", RIGHT)
        wait_until(lambda: "no counterexample found" in Path("log").read_text())
    finally:
        process.send_signal(signal.SIGINT)
        process.wait()
    assert not Path("reports").exists()
