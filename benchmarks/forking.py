"""Runs a second on small inputs, against AFL++'s fork server."""

import json
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Bench, Row, Words, medians

# It is quick on any input, so that AFL++'s mutations cost no more than legal inputs do.
_SOURCE = """#include <algorithm>
#include <iostream>
int main() {
    long n = 0, x = 0, run = 0, best = -9;
    std::cin >> n;
    while (n-- > 0 && std::cin >> x) best = std::max(best, run = std::max(run, 0L) + x);
    std::cout << best << "\\n";
}
"""
_READ = 'def read(r):\n    n = r.integer("n", 1, 10)\n    r.array("a", n, -9, 9)\n'
_SEED = "3\n1 -2 3\n"
_AFL_SECONDS, _STRESS_SECONDS = 3, 10
_AFL = ("env", "AFL_NO_UI=1", "AFL_SKIP_CPUFREQ=1", "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1", "afl-fuzz")


def against_afl(bench: Bench) -> Iterator[Row]:
    """Under `judge stress` each input is two runs, and making and comparing it count towards their time."""
    if not shutil.which("afl-fuzz"):
        raise SystemExit("this benchmark needs AFL++: apt install afl++")
    source = bench.write("reference.cpp", _SOURCE)
    bench.write("candidate.cpp", _SOURCE + "// The candidate.\n")
    bench.write("read.py", _READ)
    bench.write("seeds/1", _SEED)
    bench.run(["afl-c++", "-O2", "-o", "instrumented", source])

    def afl() -> float:
        shutil.rmtree(bench.folder / "afl", ignore_errors=True)
        bench.run([*_AFL, "-V", _AFL_SECONDS, "-i", "seeds", "-o", "afl", "--", "./instrumented"])
        statistics = Path(bench.folder, "afl/default/fuzzer_stats").read_text()
        return float(re.findall(r"execs_per_sec *: (\S+)", statistics)[0])

    def stress() -> float:
        words: Words = ["--read", "read.py", "--reference", source, "candidate.cpp"]
        words = [*words, "--seconds", _STRESS_SECONDS]
        bench.run([bench.judge, "stress", *words, "-j", 1, "--sandbox", "required", "--json", "out.json"])
        result = json.loads((bench.folder / "out.json").read_text())
        return float(2 * result["inputs_tried"] / result["seconds"])

    first = stress()  # It makes every build, as AFL++'s was made beforehand.
    rates = medians(1, afl=afl, stress=stress) | {"first": first}

    def measured(name: str) -> str:
        return f"{rates[name] / rates['afl']:.2f}× AFL++ ({rates[name]:,.0f} against {rates['afl']:,.0f})"

    work = "Runs a second in a stress test on small inputs, C++ against C++, one job"
    yield Row(work, measured("stress"), "at least 0.8×", rates["stress"] >= 0.8 * rates["afl"])
    yield Row("The same in a first search, which also makes the builds", measured("first"))
