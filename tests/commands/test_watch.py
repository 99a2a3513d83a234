"""--watch sees a change to anything that the run read, and then gives what a fresh command gives."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import ADD_PY, require, wait_until, write, write_all

pytestmark = pytest.mark.slow

C = '#include <stdio.h>\n#include "%s"\nint main(void){printf("%%d\\n",SUM);}'
TEST = {"1.in": "1 2\n", "1.ans": "3\n"}
CHECK = "def check(case, expected, got):\n    return %s\n"
IN_TESTS = {"a.py": ADD_PY, "t/1.in": "1 2\n", "t/1.ans": "3\n"}
SCENES = {  # The command, the files, and the edit that makes it fail.
    "header": (
        "run a.c",
        {"a.c": C % "lib/x.h", "lib/x.h": "#define SUM 3", **TEST},
        {"lib/x.h": "#define SUM 4"},
    ),
    "header above": (
        "run p/a.c",
        {"p/a.c": C % "../lib/x.h", "lib/x.h": "#define SUM 3", "p/1.in": "1 2\n", "p/1.ans": "3\n"},
        {"lib/x.h": "#define SUM 4"},
    ),
    "ruby": ("run a.rb", {"a.rb": "require_relative 'x'", "x.rb": "p 3", **TEST}, {"x.rb": "p 4"}),
    "node": (
        "run a.js",
        {"a.js": "require('./x')", "x.js": "console.log(3)", **TEST},
        {"x.js": "console.log(4)"},
    ),
    "out": ("run a.py", {"a.py": ADD_PY, "in/1.txt": "1 2\n", "out/1.txt": "3\n"}, {"out/1.txt": "4\n"}),
    "testcases": (
        "run a.py",
        {"a.py": ADD_PY, "testcases/1.in": "1 2\n", "testcases/1.ans": "3\n"},
        {"testcases/1.ans": "4\n"},
    ),
    "new settings": ("grade ./t a.py", IN_TESTS, {"t/judge.yaml": "files: {output: out.txt}"}),
    "function": (
        "grade ./t a.py --checker function:tools/c.py",
        IN_TESTS | {"tools/c.py": CHECK % True},
        {"tools/c.py": CHECK % False},
    ),
    "checker": (
        "grade ./t a.py --checker icpc:c.c",
        IN_TESTS | {"c.c": "int main(void){return 42;}"},
        {"c.c": "int main(void){return 43;}"},
    ),
}


def without_costs(output):
    return re.sub(r"[0-9.]+ (s|[KM]iB)|Report: .*|\s", "", output)


@pytest.mark.parametrize("scene", SCENES)
def test_after_an_edit_watch_gives_what_a_fresh_command_gives(scene, tmp_path, monkeypatch):
    words, before, edit = SCENES[scene]
    require(*{scene} & {"ruby", "node"})
    log = tmp_path / "watch.log"
    monkeypatch.chdir(write_all(before, "work"))
    command = [sys.executable, "-m", "judge", *words.split(), "-j1"]
    with log.open("w") as output:
        child = subprocess.Popen(
            [*command, "--watch"], stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    try:
        wait_until(lambda: "Watching" in log.read_text() or child.poll() is not None)
        assert " AC " in log.read_text()
        for name, content in edit.items():
            write(tmp_path / "draft", content).replace(Path(name))
        wait_until(lambda: log.read_text().count("Watching") == 2, 20)
    finally:
        child.terminate()
        child.wait()
    fresh = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert fresh.returncode == 1 and without_costs(fresh.stdout) in without_costs(log.read_text())
