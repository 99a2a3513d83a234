"""Flags that several commands share, and the way from parsed flags to a call of the API."""

import argparse
import inspect
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from judge.cli.output import check_targets, deliver
from judge.cli.progress import progress_bars
from judge.core.options import DECLARED, Topic, flag_of
from judge.core.results.grade import Interrupted
from judge.reports.writers import AUDIENCE_FLAGS, WRITERS

PROBLEM = "an id (see `judge list`), a folder of NAME.in with NAME.ans or NAME.out, or an ICPC package"
CANDIDATE = "a source file, an executable, a folder that holds one program, or a command line in quotes"


def at_least(least: float, kind: Callable[[str], float]) -> Callable[[str], float]:
    def convert(text: str) -> float:
        try:
            if least <= (value := kind(text)) < float("inf"):
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(
            f"'{text}' is not a {'whole ' * (kind is int)}number of at least {least:g}"
        )

    return convert


def add_options(parser: ArgumentParser, *topics: Topic) -> None:
    for topic in topics:
        add_named_options(parser, *(name for name, option in DECLARED.items() if option.topic is topic))


def add_named_options(parser: ArgumentParser, *names: str) -> None:
    groups = {topic: parser.add_argument_group(topic) for topic in Topic}  # An empty group is not shown.
    for name in names:
        option = DECLARED[name]
        how: dict[str, Any] = {"metavar": option.metavar, "choices": list(map(str, option.choices)) or None}
        if option.type is bool:
            how = {"action": "store_true"}
        elif option.type == Sequence[str]:
            how["action"] = "append"
        else:
            how["type"] = option.type
        groups[option.topic].add_argument(
            *filter(None, (option.short, flag_of(name))), help=option.help, **how
        )


def add_reports(parser: ArgumentParser, has_grades: bool = True, only: Sequence[str] = ()) -> None:
    add = parser.add_argument_group("reports").add_argument
    for name in only or WRITERS:
        if has_grades or not WRITERS[name].needs_grades:
            add(flag_of(name), metavar=WRITERS[name].metavar, help=WRITERS[name].help)
    if has_grades and not only:
        for name, about in AUDIENCE_FLAGS.items():
            add(flag_of(name), action="store_true", help=about)


def add_sets(parser: ArgumentParser) -> None:
    about = "only this case set; may be repeated"
    parser.add_argument("--set", dest="sets", action="append", default=[], metavar="NAME", help=about)


def add_workspace(parser: ArgumentParser) -> None:
    parser.add_argument("--workspace", metavar="DIR", help="default: the nearest enclosing workspace")


def add_candidates(parser: ArgumentParser, noun: str, about: str, needs_problem: bool = True) -> None:
    add = parser.add_argument
    add("problem", nargs=None if needs_problem else "?", metavar="PROBLEM", help=PROBLEM)
    add("candidates", nargs="*", metavar=noun, help=about)
    add(
        "--command",
        dest="commands",
        action="append",
        default=[],
        metavar="LINE",
        help="a command line to grade",
    )
    add("--fail-fast", action="store_true", help="each candidate stops at its first failure")
    add_sets(parser)


def options_of(arguments: Namespace) -> Any:
    return {name: value for name, value in vars(arguments).items() if name in DECLARED}


def as_flags(values: dict[str, Any]) -> Iterator[str]:
    """The words that would give these values again."""
    for name, value in values.items():
        if value is True:
            yield flag_of(name)
        elif value is not None and value is not False:
            for each in value if isinstance(value, list) else [value]:
                yield from (flag_of(name), str(each))


def call(job: Callable[..., Any], arguments: Namespace, **given: object) -> Any:
    """Calls an API function with the options, the arguments that it names, and a progress bar."""
    parameters = inspect.signature(job).parameters
    named = {name: value for name, value in vars(arguments).items() if name in parameters}
    with progress_bars() as progress:
        return job(**options_of(arguments) | named | given, progress=progress)


def call_and_report(job: Callable[..., Any], arguments: Namespace, **given: object) -> int:
    check_targets(arguments)
    try:
        result = call(job, arguments, **given)
    except Interrupted as stop:
        result = stop.result
    return deliver(arguments, result)
