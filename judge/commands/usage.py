"""Finds the command among the words, or prints the usage. It imports little, so that --help is instant."""

from __future__ import annotations

import argparse
import sys

import judge
from judge.commands import COMMANDS

if judge.TYPE_CHECKING:
    from typing import NoReturn

_MAY_COME_FIRST = ("--workspace", "-j", "--jobs", "--sandbox")
EXIT_CODES = """exit codes: 0 all accepted, or nothing found; 1 a candidate was rejected, or a check failed;
2 bad usage or input; 3 the judge or the problem's own programs failed"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from judge.core.errors import did_you_mean
        from judge.core.text import printable

        if message.startswith("unrecognized arguments: -"):
            advice = did_you_mean(message.split()[2].partition("=")[0], self._option_string_actions)
            message += advice if "did you" in advice else ""
        self.exit(2, printable(f"{self.prog}: {message}\nSee `{self.prog} --help`.\n"))


def find_command(argv: list[str]) -> tuple[str, list[str]]:  # noqa: RET503
    """Its name and its other words. Without one, this prints the help or an error, and exits."""
    position = 0
    while position < len(argv) and argv[position].startswith(_MAY_COME_FIRST):
        position += 2 if argv[position] in _MAY_COME_FIRST else 1
    first = argv[position] if position < len(argv) else ""
    if first in COMMANDS:
        return first, argv[:position] + argv[position + 1 :]
    if first == "help" and argv[position + 1 :]:
        return find_command([argv[position + 1], "--help"])
    listing = "\n".join(f"  {name:<12}{about}" for name, about in COMMANDS.items())
    top = Parser(
        "judge",
        "judge COMMAND [ARGUMENTS]",
        f"Grades programs, names the case that they fail, shrinks it and draws it.\n\ncommands:\n{listing}",
        f"Try `judge demo`, then `judge COMMAND --help`.\n{EXIT_CODES}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    top.add_argument("--version", action="version", version=f"judge {judge.__version__}")
    if first in ("", "help"):
        top.print_help(sys.stdout if first else sys.stderr)
        top.exit(0 if first else 2)
    if first.startswith("-"):
        top.parse_args([first])
    from judge.core.errors import did_you_mean

    top.error(f"unknown command '{first}'{did_you_mean(first, COMMANDS)}")
