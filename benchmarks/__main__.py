"""Installs this checkout and the peers into a throwaway environment, then measures them off the network."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import building, forking, grading, load, making, stressing
from benchmarks.harness import ROOT, Bench

BENCHMARKS = {
    "tiny": grading.tiny_tests,
    "edit": building.editing,
    "compile": building.compiling,
    "stress": stressing.throughput,
    "afl": forking.against_afl,
    "make": making.speed,
    "variety": making.variety,
    "solve": stressing.solving,
    "shell": stressing.against_a_shell_loop,
    "bundled": stressing.bundled_problems,
    "start": grading.starting,
    "jobs": grading.two_jobs,
    "scale": load.scaling,
    "shrink": stressing.shrinking,
    "factors": grading.time_factors,
    "stability": load.stability,
    "batch": load.batches,
}
PEERS = ["online-judge-tools", "bapctools", "setuptools"]
NEED_PEERS = {"tiny", "compile", "stress", "start"}


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: all of {', '.join(BENCHMARKS)}")
    parser.add_argument(
        "--tools", type=Path, help="keep the environments in this folder, and reuse the peers'"
    )
    parser.add_argument("--measure", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(BENCHMARKS):
        parser.error(f"unknown benchmark {unknown.pop()}")
    with tempfile.TemporaryDirectory(prefix="judge-bench-") as folder:
        tools = (arguments.tools or Path(folder)).resolve()
        if arguments.measure:
            return measure(arguments.names or list(BENCHMARKS), tools, Path(folder))
        environments = {"ours": [str(ROOT)]}
        if NEED_PEERS.intersection(arguments.names or BENCHMARKS):
            environments["peers"] = PEERS
        for name, packages in environments.items():
            if not (tools / name).exists():
                subprocess.run([sys.executable, "-m", "venv", tools / name], check=True)
            subprocess.run([tools / name / "bin/pip", "install", "--quiet", *packages], check=True)
        offline = ["unshare", "-n"] if os.geteuid() == 0 else ["unshare", "-cn"]
        command = [*offline, sys.executable, "-m", "benchmarks", "--measure", "--tools", str(tools)]
        command += arguments.names
        return subprocess.run(command, cwd=ROOT, check=False).returncode


def measure(names: list[str], tools: Path, folder: Path) -> int:
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Work | Measured | Target | Met |\n|---|---|---|---|", flush=True)
    missed = 0
    for name in names:
        started = time.monotonic()
        for row in BENCHMARKS[name](Bench(tools, folder / name)):
            missed += row.met is False
            print(
                f"| {row.work} | {row.measured} | {row.target} | "
                f"{'' if row.met is None else 'yes' if row.met else 'MISSED'} |",
                flush=True,
            )
        print(f"{name} took {time.monotonic() - started:.0f} s", file=sys.stderr)
    return int(missed > 0)


sys.exit(main())
