"""Authors' functions, checker programs, interactors and named files."""

from pathlib import Path

import pytest
from support import grade_one, pairs, replace_in, require, write

import judge

pytestmark = pytest.mark.slow

# Any two numbers with the given sum are right.
SPLIT = ("3\n4\n6\n8\n", "Case #1: 0 4\nCase #2: 0 6\nCase #3: 0 8\n")
SOLVER = (
    "for k in range(1, int(input()) + 1):\n    n = int(input())\n"
    "    print(f'Case #{k}:', 1, n - 1 + (k in %s))\n"
)
CHECKS = """
import sys
sums = open(sys.argv[1]).read().split()[1:]
lines = (%s).read().splitlines()
bad = [n for n, line in zip(sums, lines) if sum(map(int, line.split()[2:])) != int(n)]
bad = bad or len(lines) != len(sums)
"""
CHECKERS = {
    "function": (
        "def check(case, expected, got):\n    return sum(map(int, got.split())) == int(case) or 'bad sum'\n"
    ),
    "icpc": CHECKS % "sys.stdin"
    + "open(sys.argv[3] + 'judgemessage.txt', 'w').write('bad sum')\nsys.exit(43 if bad else 42)\n",
    "testlib": CHECKS % "open(sys.argv[2])" + "sys.stderr.write('bad sum')\nsys.exit(1 if bad else 0)\n",
}


@pytest.mark.parametrize("kind", CHECKERS)
def test_many_answers_are_right_and_the_wrong_case_is_named(kind):
    candidates = [write("right.py", SOLVER % "[]"), write("wrong.py", SOLVER % "[2]")]
    right, wrong = judge.grade(
        pairs(SPLIT), candidates, checker=f"{kind}:{write('check.py', CHECKERS[kind])}"
    ).submissions
    assert right.accepted and wrong.verdict == "WA"
    assert [(each.case, each.got, each.message) for each in wrong.tests[0].failures] == [
        (2, "1 6", "bad sum")
    ]


@pytest.mark.parametrize(
    ("kind", "source"),
    [
        ("function", "def check(case, expected, got):\n    return 1 / 0"),
        ("function", "def check(case, expected, got):\n    pass"),
        ("function", "import os\ndef check(case, expected, got):\n    os._exit(0)"),
        ("icpc", "pass"),
        ("icpc", "def broken(:"),
        ("testlib", "1 / 0"),
        ("testlib", "raise SystemExit(3)"),
    ],
)
def test_a_checker_that_fails_is_je(cli, kind, source):
    done = cli(
        "grade",
        pairs(SPLIT),
        write("a.py", SOLVER % "[]"),
        "--checker",
        f"{kind}:{write('check.py', source)}",
    )
    assert (done.code, done.verdicts, done.json["submissions"][0]["score"]) == (3, ["JE"], None)


def test_a_checker_that_hangs_is_je():
    write("tests/judge.yaml", "checker: {program: check.py, protocol: icpc, time: 0.3}")
    write("tests/check.py", "import time\nwhile time.process_time() < 20: pass")
    assert grade_one("a.py", "print(3)").verdict == "JE"


@pytest.mark.parametrize(
    ("kind", "source", "verdict"),
    [
        ("function", "def check(case, expected, got):\n    return 0.25, 'nearly'", "WA"),
        ("icpc", "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write('0.25')\nsys.exit(42)", "AC"),
        ("testlib", "import sys\nsys.stderr.write('points 0.25 nearly')\nsys.exit(7)", "WA"),
        ("testlib", "import sys\nsys.stderr.write('reading\\npoints 0.25')\nsys.exit(7)", "WA"),
    ],
)
def test_partial_scores(kind, source, verdict):
    result = grade_one("a.py", "print(3)", checker=f"{kind}:{write('check.py', source)}")
    assert (result.verdict, result.score) == (verdict, 25)


@pytest.mark.parametrize(("share", "verdict"), [(0, "WA"), (1, "WA"), (7, "WA"), (50, "WA"), (100, "AC")])
def test_testlibs_partially_correct_is_a_percentage(share, verdict):
    checker = write("c.sh", f"echo 'partially correct ({share}) so far' >&2\nexit {share}")
    result = grade_one("a.sh", "echo 3", checker=f"testlib:{checker}")
    assert (result.verdict, result.score, result.tests[0].staff_only) == (verdict, share, True)


def test_the_protocol_is_never_guessed(cli):
    done = cli("grade", pairs(), write("a.py", ""), "--checker", write("check.py", ""))
    assert done.code == 2 and "icpc:check.py or testlib:check.py" in done.err


def test_a_testlib_checker_may_include_the_header_beside_it():
    require("gcc")
    write("lib.h", "#define PE 2")
    assert (
        grade_one(
            "a.py",
            "print(3)",
            checker="testlib:" + str(write("c.c", '#include "lib.h"\nint main(){return PE;}')),
        ).verdict
        == "PE"
    )


def test_a_function_checker_serves_stress_and_ports(cli):
    cli("new", "peak")
    replace_in("cases/peak/problem.yaml", "checker: lines", "checker: function")
    with Path("generators/peak.py").open("a") as module:
        module.write("\n\ndef check(case, expected, got):\n    return int(got) >= max(case)\n")
    solution = Path("reference/peak/solution.py").read_text()
    above, below = (
        write("above.py", solution.replace("max(", "5 + max(")),
        write("below.py", solution.replace("max(", "min(")),
    )
    assert cli("ports", "peak", above, "--seconds", "0.3").code == 0
    assert cli("stress", "peak", below, "--seed", "1").json["counterexample"]["input"] in (
        "1\n2\n0 -1\n",
        "1\n2\n-1 0\n",
        "1\n2\n0 1\n",
        "1\n2\n1 0\n",
    )


INTERACTOR = """
import sys
secret = int(open(sys.argv[1]).read())
for _ in range(7):
    try:
        guess = int(input())
    except (EOFError, ValueError):
        break
    print('=' if guess == secret else '<>'[secret > guess], flush=True)
    if guess == secret:
        sys.exit(%d)
sys.exit(%d)
"""
SEARCH = (
    "low, high = 1, 100\nwhile True:\n    mid = (low + high) // 2\n    print(mid, flush=True)\n"
    "    reply = input()\n    if reply == '=': break\n"
    "    low, high = (low, mid - 1) if reply == '<' else (mid + 1, high)\n"
)
SPIN = "import time\nwhile time.process_time() < 20: pass\n"


@pytest.mark.parametrize(("protocol", "codes"), [("icpc", (42, 43)), ("testlib", (0, 1))])
def test_interaction_and_its_order_of_verdicts(cli, protocol, codes):
    candidates = {
        SEARCH: "AC",
        "print('junk', flush=True)\n" + SPIN: "WA",
        "for _ in range(99):\n    print(1, flush=True)\n    input()": "WA",
        "raise SystemExit(5)": "RE",
        SEARCH + "raise SystemExit(5)": "RE",
        SEARCH + SPIN: "TLE",
        "input()": "TLE",
        "pass": "WA",
    }
    files = [write(f"{index}.py", source) for index, source in enumerate(candidates)]
    done = cli(
        "grade",
        pairs(("37\n", "")),
        *files,
        "--interactor",
        f"{protocol}:{write('i.py', INTERACTOR % codes)}",
        "--time-limit",
        "0.5",
        "--html",
        "r.html",
    )
    assert done.verdicts == list(candidates.values())
    assert (
        done.first_test["transcript"].startswith("> 50\n< <\n> 25\n")
        and "&gt; 50\n&lt; &lt;" in Path("r.html").read_text()
    )


def test_an_interactor_that_crashes_is_je():
    assert grade_one("a.py", SEARCH, interactor=f"icpc:{write('i.py', '1 / 0')}").verdict == "JE"


def test_two_programs_that_both_write_first_do_not_deadlock():
    talk = "import sys\nprint('x' * 900000, flush=True)\nassert len(input()) == 900000\n"
    assert grade_one("a.py", talk, interactor=f"icpc:{write('i.py', talk + 'sys.exit(42)')}").accepted


def test_named_files_by_flag_or_setting():
    source = "print(sum(map(int, open('in.txt').read().split())), file=open('out.txt', 'w'))"
    assert grade_one("a.py", source, input_file="in.txt", output_file="out.txt").accepted
    write("tests/judge.yaml", "files: {input: in.txt, output: out.txt}")
    assert grade_one("a.py", source).accepted
    assert "did not write out.txt" in grade_one("b.py", "print(3)").tests[0].message
