"""The options that jobs share. One declaration gives the keyword, the flag and the YAML key."""

import dataclasses
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypedDict, get_args

from judge.core.errors import UsageError, did_you_mean
from judge.core.progress import OnProgress
from judge.core.rules import Rules
from judge.core.sandbox import SandboxMode
from judge.core.scoring import ScoringMode
from judge.core.text import MIB

StrPath = str | Path


class Topic(StrEnum):
    """A command takes the flags of the topics that concern it. The value heads them in --help."""

    JUDGING = "limits and checking (these replace the problem's own)"
    INPUTS = "format and files"
    SCORES = "scores"
    RUNNING = "running"


class Option(NamedTuple):
    topic: Topic
    metavar: str | None
    help: str
    least: float = 0
    most: float = 1e6
    choices: tuple[str, ...] = ()
    short: str = ""
    rule: str = ""
    """The field of `Rules` that takes the value, times `unit`."""
    unit: int = 1
    setting: str = ""
    """Its key in problem.yaml and judge.yaml."""
    type: Any = str
    """Filled in from the annotation."""


JUDGING, INPUTS, SCORES, RUNNING = Topic.JUDGING, Topic.INPUTS, Topic.SCORES, Topic.RUNNING


# fmt: off
class Options(TypedDict, total=False):
    """Each is the command-line flag of the same name. None means the default."""

    jobs: Annotated[int | None, Option(
        RUNNING, "N", "how many programs run at once (default: all cores)", least=1, most=1024, short="-j")]
    workspace: Annotated[StrPath | None, Option(RUNNING, "DIR", "look for problems here first")]
    sandbox: Annotated[str | None, Option(
        RUNNING, None, "confinement (default: auto; required with --batch)", choices=tuple(SandboxMode))]
    languages: Annotated[StrPath | None, Option(
        RUNNING, "FILE", "YAML that adds languages or changes their flags")]
    scheduler: Annotated[str | None, Option(
        RUNNING, "ADDRESS", "run on a Dask cluster, as in tcp://HOST:8786")]

    read: Annotated[StrPath | None, Option(
        INPUTS, "FILE", "a Python file whose `read` describes the input; it may also draw and check")]
    encoding: Annotated[str | None, Option(
        INPUTS, "NAME", "of sources, tests and rosters that are not UTF-8 (default: guessed, and named)",
        rule="encoding", setting="encoding")]
    raw_tests: Annotated[bool | None, Option(
        INPUTS, None, "use test files byte for byte, also where they look like Windows text",
        rule="raw_tests", setting="raw_tests")]

    time_limit: Annotated[float | None, Option(
        JUDGING, "SECONDS", "CPU time for each test, the same in every language", least=0.001,
        rule="limits.time_seconds", setting="limits.time")]
    memory_limit: Annotated[int | None, Option(
        JUDGING, "MIB", "resident memory", least=1, most=MIB,
        rule="limits.memory_bytes", unit=MIB, setting="limits.memory")]
    output_limit: Annotated[int | None, Option(
        JUDGING, "MIB", "output (always at least twice the answer)", least=1, most=MIB,
        rule="limits.output_bytes", unit=MIB, setting="limits.output")]
    checker: Annotated[str | None, Option(
        JUDGING, "CHECKER",
        "lines, tokens, exact, float, numbers, function:FILE.py, icpc:PROGRAM or testlib:PROGRAM")]
    tolerance: Annotated[float | None, Option(
        JUDGING, "E", "absolute and relative, for float and numbers (default: 1e-6)")]
    absolute_tolerance: Annotated[float | None, Option(JUDGING, "E", "the absolute tolerance alone")]
    relative_tolerance: Annotated[float | None, Option(JUDGING, "E", "the relative tolerance alone")]
    ignore_case: Annotated[bool | None, Option(
        JUDGING, None, "letter case does not matter, except in headers")]
    interactor: Annotated[str | None, Option(JUDGING, "PROTOCOL:PROGRAM", "icpc:PROGRAM or testlib:PROGRAM")]
    full_points: Annotated[float | None, Option(
        JUDGING, "P", "what a checker program scores a perfect answer (default: 1)", least=0.001)]
    input_file: Annotated[str | None, Option(
        JUDGING, "NAME", "programs read this file instead of standard input",
        rule="input_file", setting="files.input")]
    output_file: Annotated[str | None, Option(
        JUDGING, "NAME", "programs write this file instead of standard output",
        rule="output_file", setting="files.output")]
    language: Annotated[str | None, Option(
        JUDGING, "ID", "the candidates' language, where the extension does not tell (pypy)")]
    entry: Annotated[Sequence[str] | None, Option(
        JUDGING, "PATTERN", "which file is the program, where several could be")]
    lenient: Annotated[bool | None, Option(
        JUDGING, None, "accept programs written for another judge: old dialects, files opened by name",
        rule="lenient", setting="lenient")]
    ignore_prompts: Annotated[bool | None, Option(
        JUDGING, None, "leave out what a program prints to ask for input",
        rule="ignore_prompts", setting="ignore_prompts")]
    debug: Annotated[bool | None, Option(
        JUDGING, None, "build with sanitizers and the library's checks", rule="debug")]

    scoring: Annotated[str | None, Option(
        SCORES, None, "all or nothing for each set, by test file, or by case", choices=tuple(ScoringMode))]
    hidden: Annotated[Sequence[str] | None, Option(SCORES, "SET", "keep this set's data out of the feedback")]

    progress: OnProgress | None
    workers: Any
    """A `judge.Workers` to run on, in place of workers of the call's own."""
# fmt: on


DECLARED: dict[str, Option] = {
    name: hint.__metadata__[0]._replace(type=get_args(hint.__origin__)[0])
    for name, hint in Options.__annotations__.items()
    if hasattr(hint, "__metadata__")
}


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def check_options(options: Options) -> None:
    for name, value in options.items():
        if name not in Options.__annotations__:
            raise TypeError(f"unknown option '{name}'{did_you_mean(name, Options.__annotations__)}")
        if (option := DECLARED.get(name)) is None:
            continue
        if isinstance(value, int | float) and not option.least <= value <= option.most:
            raise UsageError(
                f"{flag_of(name)} must be from {option.least:g} to {option.most:,.0f}, not {value}"
            )
        if value and option.choices and value not in option.choices:
            raise UsageError(f"{flag_of(name)} cannot be '{value}'{did_you_mean(str(value), option.choices)}")
    if encoding := options.get("encoding"):
        check_encoding(encoding)


def check_encoding(name: str) -> None:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise UsageError(f"'{name}' is not an encoding; names look like utf-8, gbk or windows-1252") from None


def with_option(rules: Rules, option: Option, value: Any) -> Rules:
    def replaced(record: Any, field: str, *below: str) -> Any:
        new = replaced(getattr(record, field), *below) if below else value
        return dataclasses.replace(record, **{field: new})

    value = value if option.unit == 1 else int(value * option.unit)
    changed: Rules = replaced(rules, *option.rule.split("."))
    return changed


def as_list(given: Sequence[str] | None) -> list[str]:
    return [given] if isinstance(given, str) else list(given or ())
