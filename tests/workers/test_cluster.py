"""A real Dask scheduler and two worker processes on loopback, each with a cache of its own.

The scheduler cannot import judge.
"""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from support import ADD_C, ADD_PY, HDU, PROGRAMS, pairs, require, wait_until, write, write_all

import judge

pytestmark = pytest.mark.slow

pytest.importorskip("distributed", reason="needs the cluster extra")


def without_judge(folder):
    write(folder / "lacking/sitecustomize.py", "import sys\nsys.modules['judge'] = None\n")
    return {"PYTHONPATH": str(folder / "lacking")}


class Cluster:
    def __init__(self, folder):
        self._folder, self.processes = folder, []
        file = folder / "scheduler.json"
        words = ("--host", "127.0.0.1", "--port", "0", "--scheduler-file", file, "--no-jupyter")
        self._start("dask_scheduler", *words, env=without_judge(folder))
        self.address = json.loads(
            wait_until(lambda: file.exists() and file.read_text().endswith("}") and file.read_text())
        )["address"]

    def _start(self, program, *words, env=None, before=()):
        command = [
            *before,
            sys.executable,
            "-m",
            f"distributed.cli.{program}",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
            *words,
        ]
        self.processes.append(
            subprocess.Popen(command, env=os.environ | (env or {}), stderr=subprocess.DEVNULL)
        )
        return self.processes[-1]

    def add_workers(self, **settings):
        import distributed

        started = {}
        for name, (env, before) in settings.items():
            words = (
                self.address,
                "--host",
                "127.0.0.1",
                "--nthreads",
                "1",
                "--no-nanny",
                "--name",
                name,
                "--local-directory",
                self._folder / f"{name}-work",
            )
            started[name] = self._start(
                "dask_worker", *words, env=env | {"JUDGE_CACHE_DIR": str(self._folder / name)}, before=before
            )
        with distributed.Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(len(self.processes) - 1, timeout=60)
        return started


@pytest.fixture
def cluster(tmp_path):
    made = Cluster(tmp_path)
    yield made
    for process in made.processes:
        process.kill()
        process.wait()


def marks(submissions):
    return [
        (each["name"], each["verdict"], each["score"], [test["verdict"] for test in each["tests"]])
        for each in submissions
    ]


def test_a_killed_worker_changes_no_verdict_or_score(cluster, cli, tmp_path):
    require("gcc")
    workers = cluster.add_workers(one=({}, ()), two=({}, ()))
    on_cluster, here = (
        judge.stress("hdu4528", HDU / "wrong/greedy.c", seed=4, scheduler=address)
        for address in (cluster.address, None)
    )
    assert on_cluster.counterexample.input == here.counterexample.input
    tests = pairs(*[(f"{n} 2\n", f"{n + 2}\n") for n in range(4)])
    batch = write_all(
        {
            f"s{index}.py": (
                f"import time\ntime.sleep(.1)\nprint(sum(map(int, input().split())) % {index + 2})"
            )
            for index in range(12)
        },
        "class",
    )
    env = os.environ | {"JUDGE_CACHE_DIR": str(tmp_path / "client")}
    command = [
        sys.executable,
        "-m",
        "judge",
        "grade",
        tests,
        "--batch",
        batch,
        "--scheduler",
        cluster.address,
        "--json",
        "remote.json",
    ]
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as run:
        wait_until(lambda: len(list(tmp_path.glob("client/*/results/[0-9a-f]*"))) >= 4)
        workers["one"].kill()
        assert run.poll() is None and run.wait(120) == 1
    remote = json.loads(Path("remote.json").read_text())["submissions"]
    assert marks(remote) == marks(cli("grade", tests, "--batch", batch).json["submissions"])
    assert {test["worker"].rpartition("/")[2] for each in remote for test in each["tests"]} == {"one", "two"}
    sizes = [path.stat().st_size for path in tmp_path.glob("two/*/blobs/*")]
    assert sum(size <= 4 for size in sizes) == 8  # The tests. The larger ones are programs.


def test_a_worker_that_lacks_a_toolchain_or_confinement_gives_no_verdict(cluster, cli):
    require("gcc")
    cluster.add_workers(
        bare=({"PATH": "/nonexistent"}, ()), open=({}, (sys.executable, PROGRAMS / "forbid.py", "landlock"))
    )
    words = ("grade", pairs(), write("a.c", ADD_C), write("a.py", ADD_PY), "--scheduler", cluster.address)
    done = cli(*words)
    assert done.verdicts == ["JE", "AC"] and done.json["submissions"][1]["tests"][0]["worker"].endswith(
        "/bare"
    )
    cluster.add_workers(whole=({}, ()))
    done = cli(*words)
    assert done.verdicts == ["AC", "AC"] and done.first_test["worker"].endswith("/whole")


def test_an_unreachable_scheduler(cli):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        done = cli(
            "grade",
            pairs(),
            write("a.py", ADD_PY),
            "--scheduler",
            f"tcp://127.0.0.1:{unused.getsockname()[1]}",
        )
    assert done.code == 2 and "cannot reach a Dask scheduler" in done.err
