"""Runs a testlib checker or interactor under the ICPC protocol. Only full marks pass."""

import subprocess
import sys
from pathlib import Path

from judge.checking.testlib import read_score
from judge.problems.export.carried.common import ROOT, load_settings

_WRONG, _PRESENTATION = 1, (2, 4, 8)


def main() -> int:
    input_path, answer_path, feedback = sys.argv[1:4]
    settings, output = load_settings(), Path(feedback, "output")
    if not settings["interactive"]:
        output.write_bytes(sys.stdin.buffer.read())
    interpreter = [] if settings["program"] == "checker" else [sys.executable, "-B"]
    command = [*interpreter, str(ROOT / settings["program"]), input_path, str(output), answer_path]
    done = subprocess.run([*command, *settings["args"]], stderr=subprocess.PIPE)
    said = done.stderr.decode(errors="replace").strip()
    Path(feedback, "judgemessage.txt").write_text(said, encoding="utf-8")
    if score := read_score(done.returncode, said):
        full = 100 if score.is_partial and settings["full_points"] == 1 else settings["full_points"]
        if not 0 <= float(score.written) <= full:
            return 1
        return 42 if float(score.written) == full else 43
    if done.returncode in _PRESENTATION:
        Path(feedback, "presentation_error.txt").write_text("yes")
        return 43
    if done.returncode == _WRONG and "Traceback (most recent call last):" not in said:
        return 43
    return 42 if done.returncode == 0 else 1
