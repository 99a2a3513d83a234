"""Derives a command's flags from its functions' parameters, and passes on what was typed."""

import argparse
import importlib
import inspect
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from judge.commands import COMMANDS
from judge.commands.output import Reports
from judge.commands.parameters import declared_by, inputs_named
from judge.commands.progress import progress_bars
from judge.commands.usage import EXIT_CODES, Parser
from judge.core import files
from judge.core.errors import UsageError
from judge.core.options import DECLARED, Option, Topic, check_value, flag_of
from judge.reports.writers import AUDIENCE_FLAGS, WRITERS

RUNS_CANDIDATES = (Topic.INPUTS, Topic.JUDGING, Topic.RUNNING)
READS_TESTS = ("read", "statement", "encoding", "raw_tests")
"""`Topic.INPUTS` without --bounds, for a command that makes no input."""
ALL_REPORTS = (*WRITERS, *AUDIENCE_FLAGS)
PLAIN_REPORTS = tuple(name for name, writer in WRITERS.items() if not writer.needs_grades)


class Call:
    """What was typed: the jobs' arguments, and the reports to write."""

    def __init__(self, values: dict[str, Any], declared: dict[str, Option], reports: Reports) -> None:
        self.values, self.declared, self.reports = values, declared, reports

    @property
    def options(self) -> Any:
        return {name: value for name, value in self.values.items() if name in DECLARED}

    def refuse_others(self, job: Callable[..., Any], why: str = "does not apply here") -> None:
        """Refuses each argument that this job has no parameter for."""
        taken = inspect.signature(job).parameters
        for name, value in self.values.items():
            if name not in taken and name not in DECLARED and value != []:
                raise UsageError(f"{flag_of(name, self.declared[name])} {why}")

    def run(self, job: Callable[..., Any], **more: object) -> Any:
        """Calls a job with all that was typed, and with a progress bar."""
        self.refuse_others(job)
        with progress_bars() as progress:
            return job(**self.values | more, progress=progress)

    def words(self, names: Sequence[str]) -> Iterator[str]:
        """The flags that would give these values again."""
        for name in names:
            value, flag = self.values.get(name), flag_of(name, self.declared[name])
            if value is True:
                yield flag
            elif value is not None:
                for each in value if isinstance(value, list) else [value]:
                    yield from (flag, str(each))


class Subcommand(NamedTuple):
    """A command's module names one of these `COMMAND`."""

    jobs: tuple[Callable[..., Any], ...]
    main: Callable[..., int] | None = None
    """Takes the `Call`, and any flags that only the command has. By default the job's result is reported."""
    options: tuple[str, ...] = ()
    """Which of `Options` it takes, by topic or by name."""
    reports: tuple[str, ...] = ()

    @property
    def functions(self) -> tuple[Callable[..., Any], ...]:
        return (*self.jobs, self.main) if self.main else self.jobs

    def declared(self) -> dict[str, Option]:
        own = {name: option for each in self.functions for name, option in declared_by(each).items()}
        formats = {name: Option(each.metavar, each.help, Topic.REPORTS) for name, each in WRITERS.items()}
        shared = {name: each for name, each in DECLARED.items() if {name, each.topic} & set(self.options)}
        return own | {name: (formats | AUDIENCE_FLAGS)[name] for name in self.reports} | shared


def command_named(name: str) -> Subcommand:
    command: Subcommand = importlib.import_module(f"judge.commands.{name}").COMMAND
    return command


def define(command: Subcommand, parser: argparse.ArgumentParser) -> None:
    groups = {topic: parser.add_argument_group(topic) for topic in Topic}  # An empty group is not shown.
    parameters = inspect.signature(command.functions[0]).parameters
    for name, option in command.declared().items():
        how: dict[str, Any] = {"help": option.help, "metavar": option.metavar}
        how["choices"] = list(map(str, option.choices)) or None
        is_list, parameter = option.type == Sequence[str], parameters.get(name)
        if parameter and parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            is_optional = option.may_be_none or parameter.default is not parameter.empty
            parser.add_argument(name, nargs="*" if is_list else "?" if is_optional else None, **how)
            continue
        if option.type is bool:
            how = {"help": option.help, "action": "store_true", "default": None}
        else:
            how |= {"action": "append"} if is_list else {"type": option.type}
        group = groups[option.topic] if option.topic else parser
        group.add_argument(*filter(None, (option.short, flag_of(name, option))), dest=name, **how)


def _in_usage(positional: argparse.Action) -> str:
    name = positional.metavar or "{" + ",".join(positional.choices or ()) + "}"
    return {"?": f"[{name}]", "*": f"[{name} ...]"}.get(str(positional.nargs), str(name))


def execute(name: str, words: list[str]) -> int:
    """Runs a command, and returns its exit code."""
    command, about = command_named(name), COMMANDS[name]
    parser = Parser(
        f"judge {name}", description=f"{about[0].upper()}{about[1:]}.", epilog=EXIT_CODES, allow_abbrev=False
    )
    define(command, parser)
    parser.usage = " ".join([parser.prog, *map(_in_usage, parser._get_positional_actions()), "[--FLAG ...]"])
    parsed = parser.parse_args(words) if "--" in words else parser.parse_intermixed_args(words)
    declared = command.declared()
    values = {key: value for key, value in vars(parsed).items() if value is not None}
    with files.tracking_inputs():
        for key, value in values.items():
            if value == "" and declared[key].is_input:  # It would stand for the current folder.
                raise UsageError(f"the path given for `{key}` is empty")
            check_value(key, declared[key], value)
            files.note_inputs(inputs_named(declared[key], value))
        reports = Reports(
            {key: values.pop(key) for key in command.reports if key in values}, values.get("workspace")
        )
        reports.check()
        own = (
            {key: values.pop(key) for key in declared_by(command.main) if key in values}
            if command.main
            else {}
        )
        call = Call(values, declared, reports)
        try:
            return command.main(call, **own) if command.main else reports.deliver(call.run(command.jobs[0]))
        except KeyboardInterrupt as stop:
            if not hasattr(stop, "result"):
                raise
            return reports.deliver(stop.result)
