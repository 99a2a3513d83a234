"""The cost of compiling C++ that includes everything: after an edit, and for a class."""

import itertools
import shutil
import signal
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.grading import CONFINED, _bapctools
from benchmarks.harness import Bench, Row, medians

GXX = "g++ -std=gnu++20 -O2"
SOURCE = """#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<long> v(2 + %d);
    cin >> v[0] >> v[1];
    sort(v.begin(), v.end());
    cout << accumulate(v.begin(), v.end(), 0L) << endl;
}
"""
_EDITS = 9
_WAITING = "Watching for changes"


def _by_hand(bench: Bench) -> float:
    """It leaves the bench's log alone, which a watching judge may be writing."""
    line = f"{GXX} -o plain sol.cpp && ./plain < one/00000.in | cmp - one/00000.ans"
    started = time.perf_counter()
    subprocess.run(["sh", "-c", line], cwd=bench.folder, env=bench.env, check=True)
    return time.perf_counter() - started


def editing(bench: Bench) -> Iterator[Row]:
    """Each edit is timed both ways, so that a slow spell of the machine falls on both."""
    bench.sums("one", 1)
    ratios = []
    for edit in range(_EDITS):
        bench.write("sol.cpp", SOURCE % edit)
        ratios.append(bench.run([bench.judge, "grade", "one", "sol.cpp"]) / _by_hand(bench))
    ratio, first = statistics.median(ratios[4:]), ", ".join(f"{each:.1f}×" for each in ratios[:4])
    yield Row(
        "Edit to verdict from the fifth edit on, against `g++` and a run",
        f"{ratio:.2f}×; the first four, from an empty cache, {first}",
        "at most 0.4×",
        ratio <= 0.4,
    )
    shutil.rmtree(bench.folder / "cache")
    edits = itertools.count(_EDITS)
    watcher = bench.start([bench.judge, "grade", "one", "sol.cpp", "--watch"])

    def until_verdict(number: int) -> None:
        while bench.log().count(_WAITING) < number:
            if watcher.poll() is not None:
                raise SystemExit(bench.log())
            time.sleep(0.005)

    def save() -> float:
        seen, started = bench.log().count(_WAITING), time.perf_counter()
        bench.write("sol.cpp", SOURCE % next(edits))
        until_verdict(seen + 1)
        return time.perf_counter() - started

    try:
        until_verdict(1)
        times = medians(5, save=save, plain=lambda: _by_hand(bench))
        if bench.log().count(" AC") < bench.log().count(_WAITING):
            raise SystemExit(bench.log())
    finally:
        watcher.send_signal(signal.SIGINT)
        watcher.wait()
    plain, ratio = times["plain"], times["save"] / times["plain"]
    yield Row(
        "The same under `--watch`", f"{ratio:.2f}× ({plain:.2f} s by hand)", "at most 0.3×", ratio <= 0.3
    )


def compiling(bench: Bench) -> Iterator[Row]:
    bench.package("sum", 3)
    bench.sums("three", 3, "out")

    def thirty(folder: str, first: int) -> list[Path]:
        return [bench.write(f"{folder}/s{n}.cpp", SOURCE % n) for n in range(first, first + 30)]

    def ours(sources: list[Path], jobs: int) -> float:
        return bench.run([bench.judge, "grade", "three", *sources, "-j", jobs, *CONFINED])

    sources = thirty("sum/submissions/accepted", 0)
    alone = ours(sources, 1)
    shutil.rmtree(bench.folder / "cache")
    cold, cached = ours(sources, 2), ours(thirty("later", 30), 2)
    # oj does not compile, so its users run g++ first.
    step = f"{GXX} -o $0.bin $0 && {bench.oj} test -c $0.bin -d three"
    listing = bench.write("sources", "\n".join(map(str, sources)))
    bt = _bapctools(bench, "sum", 2, 30)
    oj = bench.run(["xargs", "-n1", "-P2", "sh", "-c", step], stdin=listing)
    peer = min(oj, bt)
    yield Row(
        "30 new C++ submissions, two jobs, from an empty cache",
        f"{peer / cold:.1f}× the fastest peer ({cold:.1f} s; oj {oj:.1f} s; BAPCtools {bt:.1f} s)",
        "at least 3×",
        peer / cold >= 3,
    )
    yield Row(
        "The same with the header cached",
        f"{peer / cached:.1f}× ({cached:.1f} s)",
        "at least 5×",
        peer / cached >= 5,
    )
    yield Row(
        "Two jobs against one: those 30 submissions",
        f"{alone / cold:.2f}×",
        "at least 1.7×",
        alone / cold >= 1.7,
    )
