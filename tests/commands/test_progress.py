"""The lines that stand in for a progress bar."""

from judge.commands import progress
from judge.core.progress import Progress


def test_a_line_gives_the_total_only_if_it_is_known(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_FIRST_LINE_SECONDS", 0)
    for total in (None, 9):
        progress._progress_lines()(Progress("mutants", 1, total, "program"))
    lines = capsys.readouterr().err.splitlines()
    assert [line.partition(" after")[0] for line in lines] == ["judge: mutants: 1", "judge: mutants: 1 of 9"]
