"""judge completion"""

from argparse import Action, ArgumentParser
from typing import Annotated, Any

import shtab

from judge.commands import COMMANDS
from judge.commands.command_line import Call, Subcommand, command_named, define
from judge.core.options import Option

_ABOUT = 'for bash, put `eval "$(judge completion bash)"` in ~/.bashrc'


class _TakesValue(Action):
    """Any value but a number or a choice may be a path."""

    def __init__(self, **how: Any) -> None:
        super().__init__(**how)
        if not self.choices and self.type in (None, str):
            self.complete = shtab.FILE


def main(call: Call, shell: Annotated[str, Option(None, _ABOUT, choices=("bash", "zsh", "fish"))]) -> int:
    top = ArgumentParser("judge")
    commands = top.add_subparsers()
    for name, about in COMMANDS.items():
        parser = commands.add_parser(name, help=about)
        for action in (None, "append"):
            parser.register("action", action, _TakesValue)
        define(command_named(name), parser)
    print(shtab.complete(top, shell))
    return 0


COMMAND = Subcommand((), main)
