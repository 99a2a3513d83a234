"""Strengthens a small class and one ten times its size, and compares their cost.

    python -m benchmarks.large_class [--programs 1000]

The programs are distinct copies of two executables, so that compiling does not hide the judge's own cost.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

MOST_MIB, MOST_GROWTH = 500, 11
SOURCE = '#include <stdio.h>\nint main(){int a,b;scanf("%d%d",&a,&b);printf("%d\\n",a+b+(WRONG&&a>b));}\n'


def cpu_seconds(work: Path, programs: int) -> float:
    """One program in five is wrong."""
    names = [f"class-{programs}-{number}" for number in range(programs)]
    for number, name in enumerate(names):
        (work / name).write_bytes((work / ("right" if number % 5 else "wrong")).read_bytes() + name.encode())
    words = ["strengthen", "tests", *names, "--reference", "right", "--read", "format.py", "--cases", "12"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [sys.executable, "-m", "judge", *words, "--out", "more"], cwd=work, capture_output=True
    )
    if f"These {programs // 5} programs".encode() not in done.stdout:
        raise SystemExit(done.stderr.decode() + done.stdout.decode())
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=int, default=1000)
    programs = parser.parse_args().programs
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        (work / "tests").mkdir()
        read = "def read(r):\n    r.integer('a', 1, 999)\n    r.integer('b', 1, 999)\n"
        for name, text in {
            "tests/1.in": "1 2\n",
            "tests/1.ans": "3\n",
            "format.py": read,
            "a.c": SOURCE,
        }.items():
            (work / name).write_text(text)
        for is_wrong, name in enumerate(("right", "wrong")):
            subprocess.run(["cc", "-w", f"-DWRONG={is_wrong}", "-o", name, "a.c"], cwd=work, check=True)
        small, large = cpu_seconds(work, programs // 10), cpu_seconds(work, programs)
    mebibytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
    print(f"{programs // 10} programs take {small:.1f} s of CPU time")
    print(f"{programs} programs take {large:.1f} s, which is {large / small:.1f} times as long")
    print(f"the largest process used {mebibytes} MiB")
    return int(mebibytes > MOST_MIB or large / small > MOST_GROWTH)


if __name__ == "__main__":
    raise SystemExit(main())
