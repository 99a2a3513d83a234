"""Workers that serve several calls."""

import os
from pathlib import Path

import psutil
import pytest
from support import ADD_PY, grade_one, pairs, wait_until, write

import judge
from judge.core.sandbox import SandboxMode

pytestmark = pytest.mark.slow


@pytest.fixture
def workers():
    before = children()
    with judge.Workers(jobs=1) as made:
        yield made
    assert children() <= before


def children():
    return {child.pid for child in psutil.Process().children()}


def test_one_process_serves_calls_from_different_folders(workers, monkeypatch):
    seen = []
    for answer in ("3\n", "4\n"):
        os.mkdir("deeper")
        monkeypatch.chdir("deeper")
        seen.append(
            (grade_one("a.py", ADD_PY, pairs(("1 2\n", answer)), workers=workers).verdict, children())
        )
    assert seen == [("AC", seen[0][1]), ("WA", seen[0][1])]


def test_each_call_hides_its_own_problem(workers):
    """Both lie in a folder that programs may read, so only being the call's problem closes one."""
    first, second = (pairs(folder=f"open/{name}").resolve() for name in ("first", "second"))
    write("languages.yaml", f"python:\n  readable: [{first.parent}]\n")
    source = f"print(open('{second}/1.ans').read().strip())"
    verdicts = [grade_one("a.py", source, each, workers=workers).verdict for each in (first, second, first)]
    assert verdicts == ["AC", "RE", "AC"]


def test_each_call_has_its_own_confinement(workers):
    source = f"print(open('{pairs().resolve()}/1.ans').read().strip())"
    verdicts = [grade_one("a.py", source, workers=workers, sandbox=mode).verdict for mode in ("off", None)]
    assert verdicts == ["AC", "RE"]


def test_leaving_a_call_abandons_its_work_and_no_other(monkeypatch):
    write("jobs/waiting.py", "import pathlib, time\ndef job(runner, seconds):\n"
          "    pathlib.Path('started').touch()\n    time.sleep(seconds)\n    return seconds\n")  # fmt: skip
    monkeypatch.syspath_prepend("jobs")
    monkeypatch.setenv("PYTHONPATH", str(Path("jobs").resolve()), prepend=os.pathsep)
    job = __import__("waiting").job
    with judge.Workers(jobs=1) as workers, workers.executor(SandboxMode.AUTO) as staying:
        with workers.executor(SandboxMode.AUTO) as leaving:
            abandoned = [leaving.submit(job, 30), leaving.submit(job, 30)]
            kept = staying.submit(job, 0)
            wait_until(Path("started").exists)
        assert kept.result(20) == 0
        assert all("stopped" in str(each.exception(0)) for each in abandoned)


def test_closed_workers_and_bad_arguments_are_refused(workers):
    workers.close()
    with pytest.raises(judge.UsageError, match="closed"):
        grade_one("a.py", ADD_PY, workers=workers)
    with pytest.raises(judge.UsageError, match="did you mean 'required'"):
        judge.Workers(sandbox="require")
    with pytest.raises(judge.UsageError, match="1 or more"):
        judge.Workers(jobs=0)
