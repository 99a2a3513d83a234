"""Rar and 7z files are parsed in a confined process."""

import io
import subprocess
import sys

import libarchive
import pytest
from support import write

from judge.core import archive
from judge.workers.repacking import readable

pytestmark = pytest.mark.slow


def seven_zip(files):
    packed = io.BytesIO()
    with libarchive.custom_writer(packed.write, "7zip") as writer:
        for name, content in files.items():
            writer.add_file_from_memory(name, len(content), content)
    return packed.getvalue()


def test_names_survive_any_locale_and_the_caller_never_loads_the_library(monkeypatch):
    files = {"Übung 1/summe.py": b"print(1)\n", "empty": b""}
    script = (
        "import sys; from judge.core import archive; from judge.workers.repacking import readable\n"
        "tar = readable(sys.stdin.buffer.read(), 99, 9)\n"
        "print(ascii(archive.read_all(tar, archive.Allowance(99, 9))), 'libarchive' in sys.modules)"
    )
    data = seven_zip(files)
    monkeypatch.setenv("LC_ALL", "C")
    done = subprocess.run([sys.executable, write("read.py", script)], input=data, capture_output=True)
    assert done.stdout.decode() == f"{files!a} False\n", done.stderr


def test_limits_and_damage_are_named():
    data = seven_zip({"a": bytes(600), "b": bytes(600)})
    for given, limits, cause in (
        (data, (1000, 9), "limit of .* unpacked"),
        (data, (2000, 1), "limit of 1 files"),
        (data[:40], (2000, 9), "not a readable archive"),
    ):
        with pytest.raises(archive.ArchiveError, match=cause):
            readable(given, *limits)
