"""What the command line itself does: finding the command, completion, progress, and where reports go."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import ADD_C, ADD_PY, pairs, require, write

import judge
from judge.commands import progress
from judge.commands.usage import find_command


@pytest.mark.parametrize(
    ("words", "command"),
    [("--workspace demo list", "list"), ("--workspace=demo list", "list"), ("-j 2 grade demo", "grade")],
)
def test_a_flags_value_is_never_taken_for_the_command(words, command):
    name, rest = find_command(words.split())
    assert name == command and rest == [word for word in words.split() if word != command]


@pytest.mark.slow
def test_bash_completes_commands_flags_choices_and_files(cli):
    require("bash")
    write("completion.sh", cli("completion", "bash").out.encode())
    write("solution.py", "")

    def completed(*words):
        script = (
            'source completion.sh; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
            '$(complete -p judge | grep -o "_shtab[a-z_]*"); echo "${COMPREPLY[@]}"'
        )
        return subprocess.check_output(["bash", "-c", script, "-", "judge", *words], text=True).split()

    assert completed("gra") == ["grade"]
    assert completed("stress", "--shrink") == ["--shrink-seconds"]
    assert completed("grade", "--sandbox", "re") == ["required"]
    assert completed("grade", "sum", "sol") == ["solution.py"]
    assert all("lenient" in cli("completion", shell).out for shell in ("zsh", "fish"))


def test_a_long_batch_reports_progress_in_a_log(monkeypatch, capsys):
    now = [0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    with progress.progress_bars() as show:
        for now[0] in range(101):
            show(judge.Progress("grading", now[0], 100, "student", "AC 1"))
    lines = capsys.readouterr().err.splitlines()
    assert len(lines) == 6 and lines[0] == "judge: grading: 3 of 100 after 3 s  AC 1"


@pytest.mark.slow
def test_a_full_current_folder_does_not_cost_the_gradebook(tmp_path):
    require("unshare")
    tests, program = pairs().absolute(), write("ok.py", ADD_PY).absolute()
    os.mkdir("full")
    script = (
        'mount -t tmpfs -o size=4k none full && cd full && head -c 4096 /dev/zero > a && "$@"; ls reports'
    )
    command = [sys.executable, "-m", "judge", "grade", tests, program, "--csv", tmp_path / "grades.csv"]
    if subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("needs user namespaces")
    done = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script, "-", *command], capture_output=True, text=True
    )
    assert "ok.py" in Path("grades.csv").read_text(), done.stderr
    assert ".json" not in done.stdout and Path(done.stdout.split("Report: ")[1].strip()).stat().st_size


@pytest.mark.slow
def test_a_score_that_is_not_a_number_is_bad_input(cli):
    row = '{"name": "a", "path": "a", "language": "c", "verdict": "AC", "score": NaN}'
    done = cli("report", write("r.json", f'{{"format": 1, "problem": "p", "submissions": [{row}]}}'))
    assert done.code == 2 and "r.json" in done.err and "submissions[0].score: expected a number" in done.err


@pytest.mark.slow
def test_an_ascii_locale_gives_what_utf8_gives(cli):
    pairs(("é\n", "é\n"))
    write("class/Zoë Müller.py", "print(input())")
    write("r.csv", "id,name\n1,Zoë Müller\n2,王芳\n")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    words = ["grade", "./tests", "--batch", "class", "--roster", "r.csv", "--html", "é.html", "-j1"]
    usual, plain = cli(*words), cli(*words, env=ascii_only)
    assert plain.verdicts == usual.verdicts and "AC" in plain.verdicts
    assert "王芳" in plain.out and len(os.listdir("é-feedback")) == 2


@pytest.mark.slow
@pytest.mark.parametrize("size", ["4k", "24k"])
def test_a_full_cache_is_named(size, cli, tmp_path):
    require("unshare", "gcc")
    if subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("needs user namespaces")
    os.mkdir("full")
    script = f'mount -t tmpfs -o size={size} none full && "$@"'
    launcher = ["unshare", "-rm", "sh", "-c", script, "-", sys.executable, "-m", "judge"]
    cache = {"JUDGE_CACHE_DIR": str(tmp_path / "full")}
    done = cli("grade", pairs(), write("a.c", ADD_C), "-j1", launcher=launcher, env=cache)
    lines = [line for line in (done.out + done.err).splitlines() if "No space" in line]
    assert done.code == 3 and lines and all(str(tmp_path / "full") in line for line in lines)
