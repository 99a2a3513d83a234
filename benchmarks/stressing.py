"""Stress throughput, the reference's speed, and what failures shrink to."""

import json
import statistics
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.harness import HDU, ROOT, Bench, Row, Words, medians
from generators import hdu4528
from judge import Rng

_READ = """
def read(r):
    n, m, t = r.ints(n=(3, 100), m=(3, 100), t=(0, 100))
    cells = "".join(r.grid("the park", n, m, ".XSDE"))
    r.require(all(cells.count(person) == 1 for person in "SDE"), "each person appears once")
"""
_PARK = """
def park(rng):
    n, m = rng.randint(3, 6), rng.randint(3, 6)
    cells = ["X" if rng.random() < 0.2 else "." for _ in range(n * m)]
    for person, place in zip("SDE", rng.sample(range(n * m), 3)):
        cells[place] = person
    rows = "".join("".join(cells[r * m : r * m + m]) + "\\n" for r in range(n))
    return f"{n} {m} {rng.randint(0, 8)}\\n{rows}"
"""
_SCRIPT = """import random, sys
%s
random.seed(sys.argv[1] if sys.argv[1:] else None)
print(%d)
print("".join(park(random) for _ in range(%d)), end="")
"""
_THREE_SCRIPTS = {
    "gen.py": "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(1, 10)\n"
    "print(n)\nprint(*(random.randint(-9, 9) for _ in range(n)))\n",
    "brute.py": "n = int(input())\na = list(map(int, input().split()))\n"
    "print(max(sum(a[i : j + 1]) for i in range(n) for j in range(i, n)))\n",
    "sol.py": "from itertools import accumulate\ninput()\n"
    "print(max(accumulate(map(int, input().split()), lambda run, x: max(run, 0) + x)))\n",
}
_SHELL_LOOP = """for seed in $(seq 100); do
    python3 gen.py $seed > in; python3 brute.py < in > expected; python3 sol.py < in > got; cmp expected got
done"""
_ONE_JOB = ["-j", "1", "--seed", "1", "--sandbox", "required", "--json", "out.json"]
_PORTS = {"hdu4528": "bfs.cpp", "maxsum": "prefix.cpp"}


def throughput(bench: Bench) -> Iterator[Row]:
    """One job, the same generator function, and a C++ reference and candidate that are already built."""
    source = HDU / "ports/bfs.cpp"
    candidate = bench.write("candidate.cpp", source.read_text() + "// The candidate.\n")
    binary = bench.compile("built", source)
    bench.write("cases/park/problem.yaml", 'cases: {max: 199}\nheader: "Case {k}:"\n')
    bench.write("cases/park/small.yaml", "cases: [{generator: park}]\n")
    bench.write("reference/park/solution.cpp", source.read_text())
    bench.write("generators/park.py", _READ + _PARK)

    def our_rate(*words: str | Path | int) -> float:
        seconds = bench.run([bench.judge, "stress", *words, "--seconds", "3", *_ONE_JOB])
        return float(json.loads((bench.folder / "out.json").read_text())["inputs_tried"] / seconds)

    def oj_rate(script: Path) -> float:
        # With --hack it runs until it finds a failure, so it is stopped, and its attempts are counted.
        words: Words = [f"{bench.python} {script}", "--hack-expected", binary, "--hack", binary, "-d", "oj"]
        seconds = bench.run(["timeout", 3, bench.oj, "generate-input", *words], expect=124)
        return bench.log().count("-th attempt") / seconds

    for cases, target in ((1, 10), (199, 3)):
        script = bench.write(f"gen{cases}.py", _SCRIPT % (_PARK, cases, cases))
        rates = medians(
            1,
            source=partial(our_rate, "park", candidate, "--cases-per-input", cases),
            binary=partial(our_rate, "park", binary, "--cases-per-input", cases),
            script=partial(our_rate, candidate, "--generator", script, "--reference", source),
            oj=partial(oj_rate, script),
        )
        lead = {name: rate / rates["oj"] for name, rate in rates.items()}
        yield Row(
            f"Stress, {cases} case{'s' * (cases > 1)} per input",
            f"{lead['source']:.1f}× oj ({rates['source']:.0f} against {rates['oj']:.0f} inputs/s); "
            f"{lead['binary']:.1f}× with oj's binary; {lead['script']:.1f}× with oj's generator script",
            f"at least {target}×",
            lead["source"] >= target,
        )


def against_a_shell_loop(bench: Bench) -> Iterator[Row]:
    """One job. The generator, the reference and the candidate are all Python scripts."""
    for name, source in _THREE_SCRIPTS.items():
        bench.write(name, source)

    def our_rate() -> float:
        words = ["--generator", "gen.py", "--reference", "brute.py", "sol.py", "--cases", "1500", *_ONE_JOB]
        return 1500 / bench.run([bench.judge, "stress", *words])

    rates = medians(1, ours=our_rate, loop=lambda: 100 / bench.run(["bash", "-ec", _SHELL_LOOP]))
    lead = rates["ours"] / rates["loop"]
    yield Row(
        "Stress with a Python generator, reference and candidate, one job",
        f"{lead:.1f}× a shell loop ({rates['ours']:.0f} against {rates['loop']:.0f} inputs/s)",
        "at least 8×",
        lead >= 8,
    )


def bundled_problems(bench: Bench) -> Iterator[Row]:
    """One job and a C++ candidate. The first, short run builds the programs."""
    for problem, port in _PORTS.items():
        candidate = ROOT / "reference" / problem / "ports" / port
        for seconds in (2, 6):
            bench.run([bench.judge, "stress", problem, candidate, "--seconds", seconds, *_ONE_JOB])
        result = json.loads((bench.folder / "out.json").read_text())
        large_seconds = result["seconds"] * result["large_share"]
        large_rate = result["large_cases"] / large_seconds if large_seconds else 0
        small_rate = (result["cases_tried"] - result["large_cases"]) / (result["seconds"] - large_seconds)
        yield Row(f"Stress on `{problem}`", f"{small_rate:,.0f} small and {large_rate:,.0f} large cases/s")


def solving(bench: Bench) -> Iterator[Row]:
    """Each side's time on a one-case input is its start-up, and is taken off."""
    commands: dict[str, Words] = {
        "ours": [bench.judge, "solve", "hdu4528"],
        "cpp": [bench.compile("bfs", HDU / "ports/bfs.cpp")],
    }
    kinds: dict[str, Callable[[Rng], str]] = {
        "random obstacles": partial(hdu4528.any_park, n=100, m=100, walls=0.2),
        "the longest searches": hdu4528.most_states,
        "no obstacles": partial(hdu4528.any_park, n=100, m=100, walls=0),
    }
    tiny = bench.write("tiny.in", "1\n3 3 0\nDE.\n...\nS..\n")

    def less_start_up(words: Words, full: Path) -> float:
        return bench.run(words, stdin=full) - bench.run(words, stdin=tiny)

    for name, make in kinds.items():
        full = bench.write("full.in", "199\n" + "".join(make(Rng(name, index)) for index in range(199)))
        times = medians(9, **{who: partial(less_start_up, words, full) for who, words in commands.items()})
        ours, cpp = times["ours"], times["cpp"]
        yield Row(
            f"`judge solve`, 199 grids of 100×100: {name}",
            f"{ours / cpp:.2f}× C++ ({ours * 1000:.0f} against {cpp * 1000:.0f} ms)",
        )


def shrinking(bench: Bench) -> Iterator[Row]:
    def cells(*words: object) -> tuple[float, int]:
        seconds = bench.run(
            [bench.judge, "stress", "hdu4528", *map(str, words), "--json", "out.json"], expect=1
        )
        lines = json.loads((bench.folder / "out.json").read_text())["counterexample"]["input"].splitlines()
        return seconds, max(int(line.split()[0]) * int(line.split()[1]) for line in lines if " " in line)

    mistakes = sorted(path for path in (HDU / "wrong").iterdir() if path.suffix in (".c", ".py"))
    found = [cells(path, "--seed", seed) for path in mistakes for seed in (1, 2, 3)]
    slowest, largest = max(seconds for seconds, _ in found), max(size for _, size in found)
    yield Row(
        f"Finding and cutting {len(mistakes)} mistakes, three seeds each",
        f"at most {slowest:.1f} s and {largest} cells",
        "5 s, 16 cells",
        slowest <= 5 and largest <= 16,
    )
    makers = (hdu4528.random_park, hdu4528.maze, hdu4528.detour)
    parks = [makers[i % 3](Rng(i), 30 + i % 23, 30 + i % 17, slack=-(i % 2)) for i in range(199)]
    bench.run([bench.judge, "solve", "hdu4528"], stdin=bench.write("big/1.in", "199\n" + "".join(parks)))
    bench.write("big/1.ans", bench.log())
    singles = [path for path in mistakes if path.stem != "stale_tables"]
    bench.run([bench.judge, "grade", "big", *singles, "--json", "big.json"], expect=1)
    graded = json.loads((bench.folder / "big.json").read_text())["submissions"]
    starts = [
        (each["path"], failure["case"]) for each in graded for failure in each["tests"][0]["failures"][:6]
    ]
    cut = [cells(path, "--from", bench.write("start.in", "1\n" + parks[case - 1])) for path, case in starts]
    small = sum(size <= 16 for _, size in cut)
    yield Row(
        "Failures of 30×30 or more that end at 16 cells or fewer",
        f"{small} of {len(cut)}, in a median of {statistics.median(s for s, _ in cut):.1f} s",
        "9 in 10",
        small >= 0.9 * len(cut),
    )
