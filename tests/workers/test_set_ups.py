"""Pythons, kernels and shells that differ from the usual."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import ADD_PY, pairs, require, write

pytestmark = pytest.mark.slow


def pretending(code):
    """An environment in which every one of the judge's processes runs this code first."""
    folder = write("site/sitecustomize.py", code).parent.resolve()
    return {"PYTHONPATH": os.pathsep.join([str(folder), os.environ.get("PYTHONPATH", "")])}


def test_a_python_built_for_an_old_c_library(cli):
    env = pretending("""
        import fcntl, os
        del os.memfd_create, os.pidfd_open, fcntl.F_ADD_SEALS
        def posix_spawn(*args, real=os.posix_spawn, **kwargs):
            if kwargs.get("setsid"):
                raise NotImplementedError("posix_spawn: setsid unavailable on this platform")
            return real(*args, **kwargs)
        os.posix_spawn = posix_spawn
    """)
    assert cli("grade", pairs(), write("a.py", ADD_PY), "--sandbox", "required", env=env).verdicts == ["AC"]


def test_a_kernel_that_keeps_no_peak_of_memory(cli):
    require("gcc")
    env = pretending("""
        from judge.sandbox import procfs
        procfs.read = lambda *args, real=procfs.read: real(*args).replace(b"VmHWM", b"Gone")
    """)
    touch = (
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void){long n=%d<<20;volatile char*p=malloc(n);"
        'for(long i=0;i<n;i+=4096)p[i]=1;free((void*)p);puts("3");}'
    )
    programs = [write(f"{size}.c", touch % size) for size in (200, 66, 1)]
    assert cli("grade", pairs(), *programs, "--memory-limit", 64, env=env).verdicts == ["MLE", "MLE", "AC"]


@pytest.mark.parametrize("closing", [">&-", "<&- >&- 2>&-"])
def test_closed_standard_streams(closing):
    words = [sys.executable, "-m", "judge", "grade", pairs(), write("a.py", ADD_PY), "--csv", "out.csv"]
    done = subprocess.run(["sh", "-c", f'"$@" {closing}', "-", *words], stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"") and ",AC," in Path("out.csv").read_text()


@pytest.mark.parametrize("wanted", ["", "1"])
def test_a_fault_in_a_worker_shows_its_traceback_on_request(wanted):
    env = pretending("""
        from judge.sandbox.runner import Runner
        def planted_fault(*args): raise ValueError("planted")
        Runner.run = planted_fault
    """)
    done = subprocess.run(
        [sys.executable, "-m", "judge", "grade", pairs(), write("a.py", ADD_PY)],
        env=os.environ | env | {"JUDGE_TRACEBACK": wanted},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 3 and "ValueError: planted" in done.stdout + done.stderr
    assert ("in planted_fault" in done.stderr) == bool(wanted)


def test_no_home_folder(cli, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    env = pretending("import pwd\npwd.getpwuid = {}.__getitem__\n")
    words = ("grade", pairs(), write("a.py", ADD_PY))
    assert cli(*words, env=env).verdicts == ["AC"]
    for home in ({}, {"HOME": str(write("a file", "").resolve())}):
        done = cli(*words, env=env | home | {"JUDGE_CACHE_DIR": ""})
        assert done.code == 3 and "set JUDGE_CACHE_DIR" in done.out + done.err
