"""Timing commands side by side."""

import contextlib
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).resolve().parents[1]
HDU = ROOT / "reference" / "hdu4528"
ADD_C = '#include <stdio.h>\nint main(void){int a,b;scanf("%d %d",&a,&b);printf("%d\\n",a+b);}\n'
Words = Sequence[str | Path | int]


class Row(NamedTuple):
    work: str
    measured: str
    target: str = ""
    met: bool | None = None


class Bench:
    """A fresh folder and cache for one benchmark."""

    def __init__(self, tools: Path, folder: Path) -> None:
        self.folder = folder
        self.judge, self.python = tools / "ours/bin/judge", tools / "ours/bin/python3"
        self.oj, self.bt = tools / "peers/bin/oj", tools / "peers/bin/bt"
        (folder / "tmp").mkdir(parents=True)
        self.env = {
            "PATH": f"{tools}/ours/bin:{os.environ['PATH']}",
            "HOME": str(Path.home()),
            "LANG": "C.UTF-8",
        }
        self.env |= {
            "XDG_CACHE_HOME": f"{folder}/cache",
            "XDG_CONFIG_HOME": f"{folder}/config",
            "TMPDIR": f"{folder}/tmp",
        }

    def write(self, name: str, content: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
        return path

    def compile(self, name: str, source: Path) -> Path:
        self.run(["g++" if source.suffix == ".cpp" else "gcc", "-O2", "-w", "-o", name, source])
        return self.folder / name

    def start(self, words: Words, stdin: Path | None = None, cwd: str = "") -> subprocess.Popen[bytes]:
        with open(stdin or os.devnull, "rb") as source, open(self.folder / "log", "wb") as log:
            return subprocess.Popen(
                list(map(str, words)),
                stdin=source,
                stdout=log,
                stderr=log,
                cwd=self.folder / cwd,
                env=self.env,
            )

    def run(self, words: Words, expect: int = 0, stdin: Path | None = None, cwd: str = "") -> float:
        """Seconds taken. A command that does not end as expected has not done the work, and stops the run."""
        started = time.perf_counter()
        self._check(self.start(words, stdin, cwd), expect)
        return time.perf_counter() - started

    def run_watched(self, words: Words, expect: int) -> tuple[float, float]:
        """Seconds, and the judge's peak memory in MiB: its processes together, without the candidates'."""
        started, peak = time.perf_counter(), 0
        process = self.start(words)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                main = psutil.Process(process.pid)
                own = [
                    each for each in (main, *main.children()) if each.name().startswith(("judge", "python"))
                ]
                own += [launcher for worker in own[1:] for launcher in worker.children()]
                peak = max(peak, sum(each.memory_full_info().pss for each in set(own)))
            time.sleep(0.1)
        self._check(process, expect)
        return time.perf_counter() - started, peak / 2**20

    def _check(self, process: subprocess.Popen[bytes], expect: int) -> None:
        if process.wait() != expect:
            raise SystemExit(f"{process.args!r} ended with {process.returncode}:\n{self.log()[-2000:]}")

    def log(self) -> str:
        return (self.folder / "log").read_text(errors="replace")

    def sums(self, folder: str, count: int, answer: str = "ans") -> None:
        for number in range(count):
            self.write(f"{folder}/{number:05}.in", f"{number} 1\n")
            self.write(f"{folder}/{number:05}.{answer}", f"{number + 1}\n")

    def package(self, name: str, count: int) -> None:
        """Sums as a package, for BAPCtools."""
        settings = "problem_format_version: 2025-09\nname: Sum\nuuid: 00000000-0000-4000-8000-000000000000\n"
        self.write(f"{name}/problem.yaml", settings + "limits: {time_limit: 2}\n")
        self.write(f"{name}/statement/problem.en.tex", "\\problemname{Sum}\n")
        self.sums(f"{name}/data/secret", count)


def medians(rounds: int, **jobs: Callable[[], float]) -> dict[str, float]:
    """The jobs take turns, so that a slow spell of the machine falls on all of them. Round one warms up."""
    times = [{name: job() for name, job in jobs.items()} for _ in range(rounds + 1)][1:]
    return {name: statistics.median(each[name] for each in times) for name in jobs}
