"""What failures shrink to, and what is said of them."""

import shlex
from pathlib import Path

import pytest
from problems.generation.workspaces import new_peak
from support import HDU, ROOT, require, write, write_all

import judge
from generators import hdu4528
from judge import Rng

pytestmark = pytest.mark.slow

BFS = (HDU / "ports/bfs.c").read_text()
LATE = BFS.replace("if (taken > t) break;", "if (seen != 3 && taken > t) break;")
MISTAKES = sorted(path for path in (HDU / "wrong").iterdir() if path.suffix in (".c", ".py"))


def cells(example):
    return [int(line.split()[0]) * int(line.split()[1]) for line in example.input.splitlines() if " " in line]


def kinds(example):
    return {each.kind: each.message for each in example.diagnoses}


@pytest.fixture(autouse=True)
def compiler():
    require("gcc")


def stress_parks(candidate, **options):
    """Against the port in C, which answers far sooner than the reference."""
    return judge.stress("hdu4528", candidate, reference=HDU / "ports/bfs.c", **options)


@pytest.mark.parametrize("path", MISTAKES, ids=lambda path: path.stem)
def test_each_mistake_is_found_cut_to_16_cells_and_named(path):
    example = stress_parks(path, seed=7, cases=20_000).counterexample
    is_carried = path.stem == "stale_tables"
    assert example.verdict == "WA" and max(cells(example)) <= 16 and len(cells(example)) == 1 + is_carried
    assert ("carried-state" in kinds(example)) == is_carried and f"wrong/{path.name} on all" in kinds(
        example
    )["known-mistake"]


def test_nine_in_ten_large_failures_end_at_16_cells():
    programs = [
        write("late.c", LATE),
        *(
            path
            for path in MISTAKES
            if path.stem in ("greedy", "visited_without_seen", "strict_time", "start_is_a_wall")
        ),
    ]
    makers = (hdu4528.random_park, hdu4528.maze, hdu4528.detour)
    parks = [
        makers[index % 3](Rng(index), 30 + index % 7, 30 + index % 11, slack=-(index % 2))
        for index in range(199)
    ]
    write("big/1.in", "199\n" + "".join(parks))
    write("big/1.ans", judge.solve("hdu4528", Path("big/1.in").read_text()))
    sizes = []
    for program, graded in zip(programs, judge.grade("big", programs).submissions, strict=True):
        for failure in graded.tests[0].failures[:2]:
            start = write("start.in", "1\n" + parks[failure.case - 1])
            sizes += cells(stress_parks(program, from_file=start).counterexample)
    assert len(sizes) == 10 and sum(size <= 16 for size in sizes) >= 9, sizes


def test_a_full_file_of_the_largest_parks_is_shrunk():
    parks = [hdu4528.open_field(Rng(index), 100, 100, slack=-(index > 150)) for index in range(199)]
    start = write("full.in", ("199\n" + "".join(parks)).replace("\n", "\r\n").encode())
    example = stress_parks(
        write("a.c", BFS.replace("taken > t)", "taken > t + 1)")), from_file=start
    ).counterexample
    assert cells(example) == [9]


@pytest.mark.parametrize("name", ["empty_run", "latest_start", "latest_end"])
def test_maxsum_ends_at_five_elements(name):
    rng = Rng(name)
    values = [rng.randint(-900, -1) if name == "empty_run" else rng.randint(-1, 1) for _ in range(3000)]
    values[-4:] = values[-4:] if name == "empty_run" else [-1000, 0, 900, 0]
    example = judge.stress(
        "maxsum",
        ROOT / f"reference/maxsum/wrong/{name}.py",
        from_file=write("a.in", f"1\n3000 {' '.join(map(str, values))}\n"),
    ).counterexample
    assert len(example.input.split()) - 2 <= 5


TREE = """
def read(r):
    n = r.integer("n", 1, 500)
    edges = [r.ints(u=(1, n), v=(1, n)) for _ in r.repeat("edge", n - 1)]
    group = list(range(n + 1))
    for u, v in edges:
        r.require(group[u] != group[v], "the edges form a tree")
        group = [group[u] if each == group[v] else each for each in group]
    return edges

def tree(rng, n: int):
    names = rng.sample(range(1, n + 1), n)
    return [str(n), *(f"{names[rng.randrange(i)]} {names[i]}" for i in range(1, n))]
"""
DIAMETER = """
for k in range(1, int(input()) + 1):
    n = int(input())
    edges = [tuple(map(int, input().split())) for _ in range(n - 1)]
    def farthest(start):
        depth, todo = {start: 0}, [start]
        for here in todo:
            for u, v in edges:
                if here in (u, v) and u + v - here not in depth:
                    depth[u + v - here] = depth[here] + 1
                    todo.append(u + v - here)
        return todo[-1], depth[todo[-1]]
    print(f"Case {k}:", farthest(%s)[1])
"""


def test_a_tree_shrinks_to_the_smallest_that_fails():
    write_all(
        {
            "cases/tree/problem.yaml": "cases: {max: 50}",
            "cases/tree/big.yaml": "cases: [{generator: tree, count: 2, params: {n: 60..80}}]",
            "generators/tree.py": TREE,
            "reference/tree/solution.py": DIAMETER % "farthest(1)[0]",
        }
    )
    example = judge.stress("tree", write("a.py", DIAMETER % "1"), seed=1).counterexample
    assert example.input.startswith("1\n3\n") and example.original_bytes > 1000


def test_the_seed_decides_the_counterexample_whatever_the_jobs():
    rare = write(
        "a.c", BFS.replace("if (seen == 3) return taken;", "if (seen == 3) return taken + (taken == 11);")
    )
    first, second = (
        judge.stress("hdu4528", rare, reference=HDU / "ports/bfs.c", seed=5, cases=50_000, jobs=jobs)
        for jobs in (1, 3)
    )
    assert (
        first.counterexample.input == second.counterexample.input
        and first.cases_tried == second.cases_tried > 199
    )


def test_a_correct_program_is_never_accused(cli):
    done = cli("stress", "hdu4528", HDU / "ports/bfs.c", "--cases", "1000", "--seed", "3")
    assert (
        done.code == 0
        and done.json.items() >= {"format": 1, "seed": 3, "cases_tried": 1000, "counterexample": None}.items()
    )
    assert (
        judge.stress(
            "maxsum", ROOT / "reference/maxsum/solution.py", cases=30, cases_per_input=1
        ).inputs_tried
        == 30
    )


@pytest.mark.parametrize(
    ("fault", "verdict"),
    [
        ("int *volatile p = 0; *p = 1;", "RE"),
        ("for (volatile long i = 0; i < 40000000000; i++);", "TLE"),
        ("static volatile char big[400 << 20]; for (int i = 0; i < 400 << 20; i += 4096) big[i] = 1;", "MLE"),
    ],
)
def test_the_case_behind_a_crash_hang_or_hog_is_found(fault, verdict):
    source = BFS.replace("    int head = 0", f"    if (n == 4 && t >= 2) {{ {fault} }}\n    int head = 0")
    limits = {"memory_limit": 64, "time_limit": 0.1 if verdict == "TLE" else 2}
    example = stress_parks(write("mine.c", source), seed=1, **limits).counterexample
    assert (
        example.verdict == verdict
        and example.input.startswith("1\n4 3 2\n")
        and "responsible-case" in kinds(example)
    )
    line = source[: source.index(fault)].count("\n") + 1
    assert verdict != "RE" or f"mine.c:{line}," in kinds(example)["sanitizer"]


def test_a_presentation_error_between_cases_is_not_called_carried_state():
    example = judge.stress("maxsum", ROOT / "reference/maxsum/wrong/no_blank_line.py", seed=1).counterexample
    assert (example.verdict, example.input) == ("PE", "2\n1 0\n1 0\n") and "between-cases" in kinds(example)


def test_a_program_that_is_not_deterministic_is_told_so():
    source = (
        "#include <sys/random.h>\nstatic int noise(void) { unsigned char c; getrandom(&c, 1, 0); "
        "return c % 2; }\n" + BFS.replace("solve());", "solve() + noise());")
    )
    assert "not-deterministic" in kinds(stress_parks(write("a.c", source), seed=1).counterexample)


def test_shrinking_says_when_its_budget_ran_out():
    example = stress_parks(write("a.c", LATE), seed=1, shrink_seconds=0).counterexample
    assert "budget" in example.shrink_stopped and len(cells(example)) == 199


def test_it_saves_reproduces_and_keeps(cli):
    new_peak()
    odd = write(
        "odd one.py",
        Path("reference/peak/solution.py")
        .read_text()
        .replace(
            "max(map(int, input().split()))",
            "(lambda a: max(a) + (a == [0, 0, 0]))(list(map(int, input().split())))",
        ),
    )
    assert cli("grade", "peak", odd).code == 0
    done = cli(
        "stress", "peak", odd, "--from", write("a.in", "1\n3\n0 0 0\n"), "--keep", "--shrink-seconds", "2"
    )
    assert (
        done.code == 1
        and Path(done.json["answer_path"]).read_text()
        == done.json["counterexample"]["expected"]
        == "Case 1: 0\n"
    )
    assert cli(*shlex.split(done.json["reproduce"])[1:]).json["counterexample"]["input"] == "1\n3\n0 0 0\n"
    assert "regressions/" in cli("grade", "peak", odd).out
