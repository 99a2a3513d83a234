"""judge new"""

import shlex
from pathlib import Path
from typing import Annotated

from judge.commands.command_line import Call, Subcommand
from judge.commands.output import say, short
from judge.commands.parameters import Workspace
from judge.core.errors import UsageError, users_files
from judge.core.options import Option
from judge.problems import locate
from judge.problems.workspace.scaffold import scaffold


def new_problem(
    name: Annotated[str, Option("ID", "letters, digits, '_' and '-'")],
    *,
    like: Annotated[str | None, Option("PROBLEM", "start from a copy of this problem", flag="--from")] = None,
    workspace: Workspace = None,
) -> list[Path]:
    """Writes a small working problem, or a copy of the problem `like`. Returns the new files."""
    home = Path(workspace) if workspace else locate.own_workspace(None) or Path.cwd()
    source = locate.find_problem(like, home if home.is_dir() else None).resolve() if like else None
    if source and not locate.is_in_workspace(source):
        raise UsageError(f"{like}: only a problem in a workspace can be copied")
    with users_files():
        return scaffold(name, home, source)


def main(call: Call) -> int:
    files = new_problem(**call.values)
    say("\n".join(sorted(map(short, files))))
    solution = next((file for file in files if file.stem == "solution"), files[-1])
    words = ["judge", "grade", call.values["name"], short(solution), *call.words(["workspace"])]
    say(f"\nNext: {shlex.join(words)}")
    return 0


COMMAND = Subcommand((new_problem,), main)
