"""judge completion"""

from argparse import Action, ArgumentParser, Namespace
from typing import Any

from judge.cli.commands import COMMANDS
from judge.cli.parser import define_command


def define_completion(parser: ArgumentParser) -> None:
    about = 'for bash, put `eval "$(judge completion bash)"` in ~/.bashrc'
    parser.add_argument("shell", choices=("bash", "zsh", "fish"), help=about)


def run_completion(arguments: Namespace) -> int:
    import shtab

    class TakesValue(Action):
        """Any value but a number or a choice may be a path."""

        def __init__(self, **how: Any) -> None:
            super().__init__(**how)
            if not self.choices and self.type in (None, str):
                self.complete = shtab.FILE

    top = ArgumentParser("judge")
    commands = top.add_subparsers()
    for name, (_, about) in COMMANDS.items():
        parser = commands.add_parser(name, help=about)
        for action in (None, "append"):
            parser.register("action", action, TakesValue)
        define_command(name, parser)
    print(shtab.complete(top, arguments.shell))
    return 0
