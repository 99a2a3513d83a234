"""The bundled problems: their references, their case sets and their known solutions."""

import itertools
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import HDU, PROGRAMS, ROOT, require, write

import judge
from judge.commands.job import opened
from judge.commands.loading import load_problem
from judge.search.audit.auditor import Auditor
from reference.hdu4528 import brute, solution
from reference.maxsum.solution import best_run

pytestmark = pytest.mark.slow


def encoded(rows):
    return [row.encode() for row in rows]


def test_reference_and_brute_force_agree_on_every_3x3_park():
    count = 0
    for people in itertools.permutations(range(9), 3):
        for ground in itertools.product(".X", repeat=6):
            cells = list(ground)
            for place, person in sorted(zip(people, "SDE", strict=True)):
                cells.insert(place, person)
            rows = ["".join(cells[start : start + 3]) for start in (0, 3, 6)]
            steps = brute.answer(rows, 12)
            assert (
                solution.fewest_steps(encoded(rows), 100)
                == solution.fewest_steps(encoded(rows), max(steps, 0))
                == steps
            )
            assert steps <= 0 or solution.fewest_steps(encoded(rows), steps - 1) == -1
            count += 1
    assert count == 32256


@st.composite
def parks(draw):
    n, m = draw(st.integers(3, 9)), draw(st.integers(3, 9))
    cells = draw(st.lists(st.sampled_from("...X"), min_size=n * m, max_size=n * m))
    for person, place in zip("SDE", draw(st.permutations(range(n * m))), strict=False):
        cells[place] = person
    return ["".join(cells[row * m : row * m + m]) for row in range(n)]


@given(parks(), st.integers(0, 20))
@settings(max_examples=300)
def test_they_agree_on_larger_parks_and_the_route_is_a_best_one(rows, t):
    assert solution.fewest_steps(encoded(rows), t) == brute.answer(rows, t)
    route = solution.best_route(encoded(rows))
    assert (len(route) - 1 if route else -1) == brute.answer(rows, 100)
    if route:
        assert rows[route[0][0]][route[0][1]] == "S" and all(rows[r][c] in ".S" for r, c in route)
        assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in itertools.pairwise(route))
        assert {who for cell in route for who in brute.seen_from(rows, *cell)} == {"D", "E"}


@given(st.lists(st.integers(-3, 3), min_size=1, max_size=9))
def test_maxsum_takes_the_earliest_best_run(values):
    runs = [(-sum(values[i:j]), i + 1, j) for i in range(len(values)) for j in range(i + 1, len(values) + 1)]
    assert best_run(values) == (-min(runs)[0], *min(runs)[1:])


def test_the_reference_runs_as_a_plain_script():
    done = subprocess.run(
        [sys.executable, "-I", HDU / "solution.py"], input=b"1\n3 3 3\n.S.\nDXE\n...\n", capture_output=True
    )
    assert done.stdout == b"Case 1:\n3\n"


@pytest.mark.parametrize("problem", ["hdu4528", "maxsum", "roads"])
def test_the_audit_finds_nothing_amiss(problem):
    """That covers the hashes, every declared verdict and the bounds."""
    require("g++", "javac", "rustc", "go", "node")
    # Unless it declares a verdict for each set, a wrong solution need not run past its first failure.
    has_sets = any(each.expectations for each in load_problem(problem, {}).solutions)
    with opened(load_problem(problem, {}, fail_fast=not has_sets), {}) as job:
        result = Auditor(job.executor, job.prepared(tolerant=True), job.progress).run(1, None, False, False)
    assert [
        check
        for check in result.checks
        if check.status not in ("pass", "skip") and check.name != "time margin"
    ] == []


@pytest.mark.parametrize(
    ("problem", "sets", "fewest"),
    [("hdu4528", ["edges", "small"], 20), ("maxsum", ["edges", "small"], 20), ("roads", ["small"], 5)],
)
def test_the_small_sets_alone_leave_no_hole(problem, sets, fewest):
    """A copy with no other solutions, so that only the mutants are run."""
    judge.new_problem(problem, like=problem)
    settings = Path("cases", problem, "problem.yaml")
    settings.write_text(settings.read_text().partition("solutions:")[0])
    for folder in ("ports", "wrong"):
        shutil.rmtree(Path("reference", problem, folder))
    result = judge.audit(problem, sets=sets, seconds=2)
    assert len(result.mutants) > fewest and not result.holes


def test_without_a_compiler_the_demo_runs_and_says_what_it_left_out(cli):
    done = cli("demo", env={"PATH": "/nonexistent"})
    assert done.code == 0 and "left out ports/bfs.cpp" in done.err and "apt install g++" in done.err
    mistaken = done.json["submissions"][1]
    assert done.verdicts == ["AC", "WA"] and mistaken["tests"][0]["verdict"] == "AC"
    assert mistaken["counterexample"]["input"].startswith("1\n3 3 ")


BOUNDS_BROKEN = [
    ("r < n &&", "r < n && r < 99 &&"),
    ("c < m &&", "c < m && c < 99 &&"),
    ("if (taken > t) break;", "if (taken > t || taken > 99) break;"),
    (
        "if (taken > t) break;",
        "if (taken > t && (t < 100 || taken > 101)) break;",
    ),
    ("if (taken > t) break;", "if (taken > t || head > 22500) break;"),
    ("if (taken > t) break;", "if (taken > t || taken > n + m) break;"),
    ("k <= cases", "k <= cases && k < 199"),
    *(
        (
            "walkable(y, x); y",
            f"walkable(y, x) && (d != {d} || park[r][c] != '{who}' || (y-r+x-c) * (y-r+x-c) < 99 * 99); y",
        )
        for d in range(4)
        for who in "DE"
    ),
]


def verdicts(sources, **options):
    require("gcc")
    programs = [write(f"{number}.c", source) for number, source in enumerate(sources)]
    return [each.verdict for each in judge.grade("hdu4528", programs, fail_fast=True, **options).submissions]


def test_each_bound_decides_some_answer():
    source = (HDU / "ports/bfs.c").read_text()
    assert all(old in source for old, _ in BOUNDS_BROKEN)
    assert verdicts([source.replace(old, new) for old, new in BOUNDS_BROKEN]) == ["WA"] * len(BOUNDS_BROKEN)


def test_success_before_time_is_caught_in_any_order_of_moves():
    source = (HDU / "ports/bfs.c").read_text()
    late = source.replace("if (taken > t) break;", "if (seen != 3 && taken > t) break;")
    move = "int e = (int[]){%s}[d], y = r + DR[e], x = c + DC[e];\n"
    orders = ["0, 1, 2, 3", "3, 2, 1, 0", "2, 0, 3, 1", "1, 3, 0, 2"]
    sources = [late.replace("int y = r + DR[d], x = c + DC[d];\n", move % order) for order in orders]
    assert verdicts(sources, sets=["small"]) == ["WA"] * 4


def test_an_ordinary_python_search_is_accepted():
    assert judge.grade("hdu4528", PROGRAMS / "ordinary_bfs.py").ok


def test_the_package_names_no_particular_problem():
    files = [
        path for path in (ROOT / "judge").rglob("*.*") if path.suffix != ".pyc" and path.name != "demo.py"
    ]
    assert (
        len(files) > 100
        and [
            path for path in files if "hdu" in Path(path).read_text().lower() or "maxsum" in path.read_text()
        ]
        == []
    )
