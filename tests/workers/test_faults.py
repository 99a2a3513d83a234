"""When the judge or the machine fails, no candidate pays for it."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import uuid
from pathlib import Path

import psutil
import pytest
from support import ADD_C, ADD_PY, PROGRAMS, pairs, require, running_with, wait_until, write

pytestmark = pytest.mark.slow


@contextlib.contextmanager
def grading_a_sleeper(tmp_path):
    """A run with one candidate finished, and another asleep in a child that has left its session."""
    marker, scratch = uuid.uuid4().hex, tmp_path / "scratch"
    scratch.mkdir()
    sleeper = (
        "import subprocess\nopen('x', 'w').close()\n"
        f"subprocess.run(['sh', '-c', 'sleep 40; :', '{marker}'], start_new_session=True)\n"
    )
    words = [
        "grade",
        pairs(),
        write("quick.py", ADD_PY),
        write("slow.py", "import time\ntime.sleep(1)\n" + sleeper),
        "--time-limit",
        "60",
        "--json",
        "out.json",
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "judge", *words],
        env=os.environ | {"TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
    ) as run:
        try:
            wait_until(lambda: running_with(marker))
            yield run, marker, scratch
        finally:
            run.kill()


def test_ctrl_c_leaves_nothing_and_keeps_finished_results(tmp_path):
    with grading_a_sleeper(tmp_path) as (run, marker, scratch):
        family = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(signal.SIGINT)
        assert run.wait(20) == 130 and b"Traceback" not in run.stderr.read()
    wait_until(lambda: not any(each.is_running() and each.status() != "zombie" for each in family), 5)
    saved = json.loads(Path("out.json").read_text())
    assert saved["interrupted"] and [(each["name"], each["verdict"]) for each in saved["submissions"]] == [
        ("quick.py", "AC")
    ]
    assert not running_with(marker) and not os.listdir(scratch)


@pytest.mark.parametrize("workers_too", [False, True])
def test_candidates_die_with_the_judge(tmp_path, workers_too):
    with grading_a_sleeper(tmp_path) as (run, marker, scratch):
        workers = psutil.Process(run.pid).children()
        run.send_signal(signal.SIGSTOP)
        for worker in workers if workers_too else ():
            worker.kill()
        run.kill()
        wait_until(lambda: not running_with(marker), 10)
        wait_until(lambda: workers_too or not os.listdir(scratch), 10)


def test_a_dead_workers_job_is_run_again_and_then_is_je(tmp_path):
    with grading_a_sleeper(tmp_path) as (run, marker, _):
        for attempt in range(2):
            wait_until(lambda: running_with(marker))
            for worker in psutil.Process(run.pid).children():
                worker.kill()
            wait_until(lambda: not running_with(marker))
            assert attempt or run.poll() is None
        assert run.wait(30) == 3
    slow = json.loads(Path("out.json").read_text())["submissions"][1]
    assert (slow["verdict"], slow["score"]) == ("JE", None)


@pytest.mark.parametrize("damage", ["garble", "empty", "delete"])
def test_a_damaged_cache_is_rebuilt(cli, tmp_path, damage):
    require("gcc")
    env = {"JUDGE_CACHE_DIR": str(tmp_path / "cache")}
    cli("new", "peak")
    words = ("grade", "peak", "reference/peak/solution.py", write("sum.c", ADD_C))
    before = cli(*words, env=env)
    for file in [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]:
        if damage != "delete":
            file.write_bytes(file.read_bytes()[:-9] + b"123456789" if damage == "garble" else b"")
        elif file.parent.name not in ("builds", "tests"):  # The records stay, and point at nothing.
            file.unlink()
    assert cli(*words, env=env).verdicts == before.verdicts == ["AC", "WA"]


@pytest.mark.parametrize("place", ["JUDGE_CACHE_DIR", "TMPDIR"])
def test_a_full_disk_is_never_a_verdict(cli, tmp_path, place):
    require("gcc", "unshare")
    small = tmp_path / "small"
    small.mkdir()
    mounted = f'mount -t tmpfs -o size=16k tmpfs {small} && exec "$@"'
    launcher = (
        "unshare",
        "-Urm",
        "sh",
        "-c",
        mounted,
        "-",
        sys.executable,
        PROGRAMS / "forbid.py",
        "unshare",
        sys.executable,
        "-m",
        "judge",
    )
    done = cli(
        "grade",
        pairs(),
        write("a.c", ADD_C + f"// {uuid.uuid4()}"),
        launcher=launcher,
        env={place: str(small)},
    )
    assert done.code == 3 and done.verdicts == ["JE"] and ("No space" in done.out or "is full" in done.out)


def test_a_broken_toolchain_is_je_not_ce_or_re(cli):
    write(
        "languages.yaml", "c:\n  flags: -fno-such-option\npython:\n  run: python3 --no-such-option {main}\n"
    )
    done = cli("grade", pairs(), write("a.c", ADD_C), write("a.py", ADD_PY))
    assert done.code == 3 and done.verdicts == ["JE", "JE"]


def test_two_runs_at_once_do_not_harm_each_other(cli, tmp_path):
    cli("new", "peak")
    env = os.environ | {"JUDGE_CACHE_DIR": str(tmp_path / "cold")}
    command = [sys.executable, "-m", "judge", "grade", "peak", "reference/peak/solution.py"]
    runs = [subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [run.wait(120) for run in runs] == [0, 0, 0]
    assert len(list(Path("reports").glob("*.html"))) == 3
