"""What several test files share."""

import io
import shutil
import textwrap
import time
import zipfile
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import psutil
import pytest

import judge
from judge.workers import pool, shared

ROOT = Path(__file__).resolve().parents[1]
PROGRAMS = ROOT / "tests" / "samples"
HDU = ROOT / "reference" / "hdu4528"
ADD_C = '#include <stdio.h>\nint main(void){int a,b;scanf("%d %d",&a,&b);printf("%d\\n",a+b);return 0;}\n'
ADD_PY = "print(sum(map(int, input().split())))\n"


class Completed(NamedTuple):
    code: int
    out: str
    err: str
    json: Any

    @property
    def verdicts(self):
        return [each["verdict"] for each in self.json["submissions"]]

    @property
    def first_test(self):
        return self.json["submissions"][0]["tests"][0]


def require(*tools):
    for tool in tools:
        if not shutil.which(tool):
            pytest.skip(f"needs {tool}")


def own_workers():
    """Within it, workers are started afresh, one for each core, in place of the tests' lasting worker."""
    return mock.patch.multiple(shared, WorkerPool=pool.WorkerPool, core_count=pool.core_count)


def write(path, content):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(
        content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()
    )
    return path


def write_all(files, folder="."):
    for name, content in files.items():
        write(Path(folder, name), content)
    return Path(folder)


def pairs(*tests, folder="tests"):
    """A folder of tests, each given as (input, answer). By default, one sum."""
    for number, (given, answer) in enumerate(tests or [("1 2\n", "3\n")], 1):
        write(f"{folder}/{number}.in", given if isinstance(given, bytes) else given.encode())
        write(f"{folder}/{number}.ans", answer if isinstance(answer, bytes) else answer.encode())
    return Path(folder)


def grade_one(name, source, problem=None, **options):
    (submission,) = judge.grade(problem or pairs(), write(name, source), **options).submissions
    return submission


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def running_with(marker):
    """Live processes whose command line holds a marker that the test made up."""
    everyone = psutil.process_iter(["cmdline", "status"])
    return [
        each
        for each in everyone
        if marker in " ".join(each.info["cmdline"] or ()) and each.info["status"] != "zombie"
    ]


def replace_in(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new, 1))
