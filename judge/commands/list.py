"""judge list"""

from pathlib import Path
from typing import NamedTuple

from judge.commands.command_line import Call, Subcommand
from judge.commands.output import say, short
from judge.commands.parameters import Workspace
from judge.core.text import one_line
from judge.problems import locate
from judge.problems.workspace.loader import read_title
from judge.reports.terminal.layout import table


class ProblemInfo(NamedTuple):
    id: str
    title: str
    folder: Path


def list_problems(*, workspace: Workspace = None) -> list[ProblemInfo]:
    """The problems of the given or enclosing workspace, then the bundled ones."""
    folders = locate.problem_folders(workspace)
    return [ProblemInfo(name, read_title(folder), folder) for name, folder in folders.items()]


def main(call: Call) -> int:
    rows = [
        [name, one_line(title), "(bundled)" if "_bundled" in folder.parts else short(folder)]
        for name, title, folder in list_problems(**call.values)
    ]
    say("\n".join(table(rows)))
    return 0


COMMAND = Subcommand((list_problems,), main)
