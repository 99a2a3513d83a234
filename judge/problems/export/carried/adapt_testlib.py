"""Runs a testlib checker or interactor under the ICPC protocol. Only full marks pass."""

import subprocess
import sys
from pathlib import Path

from judge.checking.testlib import read_score, read_verdict
from judge.core.verdict import Verdict
from judge.problems.export.carried.common import ROOT, load_settings

_EXIT_CODES: dict[Verdict | None, int] = {Verdict.AC: 42, Verdict.WA: 43, Verdict.PE: 43, None: 1}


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
        full = score.scale(settings["full_points"]) or 0
        if not 0 <= float(score.written) <= full:
            return 1
        return 42 if float(score.written) == full else 43
    verdict = read_verdict(done.returncode, said)
    if verdict is Verdict.PE:
        Path(feedback, "presentation_error.txt").write_text("yes")
    return _EXIT_CODES[verdict]
