"""The judge under load: large outputs, many tests, a busy machine, a large class."""

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator

from benchmarks.harness import ADD_C, HDU, Bench, Row

_PRINTER = """#include <stdio.h>
int main(void) { int cases; scanf("%%d", &cases);
  for (int k = 1; k <= cases; k++) { printf("Case %%d:\\r\\n", k);
    for (int i = 0; i < 1000; i++) printf("%%09d\\r\\n", i + (i == 999 && k == cases) * %d); } }"""
_BURNER = (
    '#include <stdio.h>\n#include <time.h>\nint main(void){while(clock()<%d*CLOCKS_PER_SEC/100);puts("1");}'
)


def scaling(bench: Bench) -> Iterator[Row]:
    """The output has CRLF and one wrong token at its very end, so no shortcut applies."""
    wrong, adder = (
        bench.compile("wrong", bench.write("wrong.c", _PRINTER % 1)),
        bench.compile("add", bench.write("add.c", ADD_C)),
    )
    body = "".join(f"{i:09}\n" for i in range(1000))
    outputs, tests = [], []
    for count in (1000, 10_000):
        bench.write(f"big{count}/1.in", f"{count}\n")
        bench.write(f"big{count}/1.ans", "".join(f"Case {k}:\n{body}" for k in range(1, count + 1)))
        outputs.append(bench.run_watched([bench.judge, "grade", f"big{count}", wrong, "--time-limit", 20], 1))
        bench.sums(f"many{count}", count)
        tests.append(bench.run_watched([bench.judge, "grade", f"many{count}", adder], 0))
    for work, (small, large) in (
        ("A 100 MB output against 10 MB", outputs),
        ("10,000 tests against 1,000", tests),
    ):
        growth = large[0] / small[0]
        yield Row(
            work,
            f"{growth:.1f}× the time ({large[0]:.1f} s); the judge {large[1]:.0f} MiB",
            "about 10× or less; under 150 MiB",
            growth <= 11 and large[1] < 150,
        )


def stability(bench: Bench) -> Iterator[Row]:
    bench.sums("one", 1)
    sources = {
        "add.c": ADD_C,
        "add.py": "print(1)",
        "Add.java": "class Add { public static void main(String[] a) { System.out.println(1); } }",
        "add.js": "console.log(1)",
        "near.c": _BURNER % 80,
        "late.c": _BURNER % 250,
        "wrong.py": "print(2)",
        "crash.py": "1 / 0",
        "hog.py": "x = b'x' * (300 << 20)",
        "sleep.py": "import time\ntime.sleep(9)",
    }
    words = [
        bench.judge,
        "grade",
        "one",
        *(bench.write(*each) for each in sources.items()),
        "--time-limit",
        1,
        "--memory-limit",
        128,
        "--json",
        "out.json",
    ]

    def verdicts() -> list[str]:
        bench.run(words, expect=1)  # type: ignore[arg-type]
        return [
            each["verdict"] for each in json.loads((bench.folder / "out.json").read_text())["submissions"]
        ]

    wanted = ["AC", "AC", "AC", "AC", "AC", "TLE", "WA", "RE", "MLE", "TLE"]
    churn = (
        "import time\nend, data = time.time() + 1200, bytearray(64 << 20)\n"
        "while time.time() < end: data.reverse()"
    )
    neighbours = [subprocess.Popen([sys.executable, "-c", churn]) for _ in range(2)]
    try:
        changed = sum(got != want for _ in range(50) for got, want in zip(verdicts(), wanted, strict=True))
    finally:
        for each in neighbours:
            each.kill()
            each.wait()
    yield Row(
        "Ten mixed programs graded 50 times, with both cores loaded",
        f"{changed} of 500 verdicts changed",
        "none",
        not changed,
    )


def batches(bench: Bench) -> Iterator[Row]:
    """Distinct C sources, right and wrong, on three case sets, with every report written."""
    from playwright.sync_api import sync_playwright

    models = [path.read_text() for path in (HDU / "ports/bfs.c", *sorted(HDU.glob("wrong/*.c")))]
    sets = ["--set", "sample", "--set", "edges", "--set", "small"]
    bench.run([bench.judge, "generate", "hdu4528"])
    runs = []
    for size in (300, 3000):
        for number in range(size):
            bench.write(
                f"class{size}/student{number}.c", f"{models[number % len(models)]}/* {size} {number} */\n"
            )
        words = [
            "grade",
            "hdu4528",
            "--batch",
            f"class{size}",
            *sets,
            "--csv",
            "grades.csv",
            "--html",
            f"out{size}",
        ]
        runs.append(bench.run_watched([bench.judge, *words], 1))
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        started = time.perf_counter()
        page.goto((bench.folder / "out3000/index.html").as_uri())
        page.screenshot()
        opening = time.perf_counter() - started
    growth = runs[1][0] / runs[0][0]
    yield Row(
        "3,000 submissions against 300",
        f"{growth:.1f}× the time ({runs[1][0]:.0f} s); the judge {runs[1][1]:.0f} MiB",
        "about 10× or less; under 300 MiB",
        growth <= 11 and runs[1][1] < 300,
    )
    yield Row("Opening their index page in Chromium", f"{opening:.2f} s", "under 2 s", opening < 2)
