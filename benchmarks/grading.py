"""The cost of grading: a test, a second job, a start."""

import json
import subprocess
import time
from collections.abc import Iterator
from functools import partial

from benchmarks.harness import ADD_C, HDU, ROOT, Bench, Row, Words, medians

CONFINED = ("--sandbox", "required")
_BT_RUN = ("run", "--no-generate", "--no-bar", "--no-test-case-sanity-checks")


def _bapctools(bench: Bench, folder: str, jobs: int, submissions: int) -> float:
    """Its exit code also counts warnings about the package, so its verdicts are read instead."""
    started = time.perf_counter()
    bench.start([bench.bt, *_BT_RUN, "-j", jobs], cwd=folder).wait()
    seconds = time.perf_counter() - started
    if bench.log().count(" AC ") != submissions:
        raise SystemExit(bench.log())
    return seconds


def tiny_tests(bench: Bench) -> Iterator[Row]:
    """The cost of one more test is the time for 1,001, less the time for one."""
    binary = bench.compile("add", bench.write("add.c", ADD_C))
    for name, count in (("many", 1001), ("one", 1)):
        bench.sums(name, count, "out")
        bench.package(f"p{name}", count)
        bench.write(f"p{name}/submissions/accepted/add.c", ADD_C)

    def bare() -> float:
        started = time.perf_counter()
        for number in range(1000):
            with open(bench.folder / f"many/{number:05}.in") as source:
                subprocess.run([binary], stdin=source, stdout=subprocess.PIPE, check=True)
        return time.perf_counter() - started

    def ours(folder: str) -> float:
        return bench.run([bench.judge, "grade", folder, binary, "-j", 1, *CONFINED])

    def oj(folder: str) -> float:
        return bench.run([bench.oj, "test", "-c", binary, "-d", folder])

    def bt(folder: str) -> float:
        return _bapctools(bench, folder, 1, 1)

    quick = medians(5, bare=bare, ours=lambda: ours("many") - ours("one"))
    oj("one"), bt("pone")  # To warm up.
    peers = {"oj": oj("many") - oj("one"), "bt": bt("pmany") - bt("pone")}
    ratio = quick["ours"] / quick["bare"]
    others = f"oj {peers['oj'] / quick['bare']:.1f}×; BAPCtools {peers['bt'] / quick['bare']:.1f}×"
    yield Row(
        "One more tiny test, one job",
        f"{ratio:.2f}× a bare spawn of {quick['bare']:.2f} ms; {others}",
        "at most 1.5×",
        ratio <= 1.5,
    )


def two_jobs(bench: Bench) -> Iterator[Row]:
    bench.sums("tiny", 10_000)
    works: dict[str, Words] = {
        "24 right programs on `hdu4528`": [
            "hdu4528",
            *[HDU / "ports/bfs.c", HDU / "ports/bfs.cpp", HDU / "solution.py"] * 8,
        ],
        "10,000 tiny tests": ["tiny", bench.compile("add", bench.write("add.c", ADD_C))],
    }
    for work, words in works.items():
        one, two = (partial(bench.run, [bench.judge, "grade", *words, *CONFINED, "-j", n]) for n in (1, 2))
        times = medians(1, one=one, two=two)
        gain = times["one"] / times["two"]
        yield Row(f"Two jobs against one: {work}", f"{gain:.2f}×", "at least 1.7×", gain >= 1.7)


def starting(bench: Bench) -> Iterator[Row]:
    bench.sums("one", 1)
    binary = bench.compile("one/add", bench.write("add.c", ADD_C))
    times = medians(
        11,
        help=lambda: bench.run([bench.judge, "--help"]),
        python=lambda: bench.run([bench.python, "-c", "pass"]),
        grade=lambda: bench.run([bench.judge, "grade", "one", binary, *CONFINED]),
        run=lambda: bench.run([bench.judge, "run", binary, *CONFINED]),
        oj=lambda: bench.run([bench.oj, "--help"]),
        bt=lambda: bench.run([bench.bt, "run", "--help"]),  # Its top-level help crashes on Python 3.11.
    )
    fastest, ms = (
        min(times["oj"], times["bt"]),
        {name: f"{seconds * 1000:.0f} ms" for name, seconds in times.items()},
    )
    yield Row(
        "`judge --help`",
        f"{times['help'] / fastest:.2f}× the fastest peer's ({ms['help']}; oj {ms['oj']}; "
        f"BAPCtools {ms['bt']})",
        "under 1×",
        times["help"] < fastest,
    )
    works = (
        ("grade", "Grading a built binary on one test, with its report", 10),
        ("run", "The same by `judge run`", 8),
    )
    for name, work, most in works:
        ratio = times[name] / times["python"]
        measured = f"{ratio:.1f}× starting Python ({ms[name]}; Python {ms['python']})"
        yield Row(work, measured, f"at most {most}×", ratio <= most)


def time_factors(bench: Bench) -> Iterator[Row]:
    """How much of its time limit an ordinary search needs in each language."""
    shares = {}
    ordinary = ROOT / "tests/samples/ordinary_bfs.py"
    for words in ([ordinary, *sorted((HDU / "ports").iterdir())], [ordinary, "--language", "pypy"]):
        bench.run([bench.judge, "grade", "hdu4528", *words, "-j", 1, "--json", "out.json", *CONFINED])
        for each in json.loads((bench.folder / "out.json").read_text())["submissions"]:
            shares[each["language"]] = (
                max(test["cpu_seconds"] for test in each["tests"]) / each["time_limit_seconds"]
            )
    measured = ", ".join(f"{language} {share:.0%}" for language, share in shares.items())
    yield Row(
        "Share of the `hdu4528` limit that an ordinary search needs",
        measured,
        "at most 50%",
        max(shares.values()) <= 0.5,
    )
