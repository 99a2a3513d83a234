"""The options that jobs share. One declaration gives the keyword, the flag and the YAML key."""

import dataclasses
import os
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, TypedDict, Union, get_args, get_origin

from judge.core.errors import UsageError, did_you_mean
from judge.core.progress import OnProgress
from judge.core.rules import Rules
from judge.core.sandbox import SandboxMode
from judge.core.scoring import ScoringMode
from judge.core.text import MIB

StrPath = str | Path


class Topic(StrEnum):
    """A command takes the flags of the topics that concern it. The value heads them in --help."""

    CLASS = "a whole class"
    REPORTS = "reports"
    INPUTS = "format and files"
    JUDGING = "limits, checking and programs (these replace the problem's own settings)"
    SCORES = "scores"
    RUNNING = "running"


class Option(NamedTuple):
    """Declares a parameter, inside its `Annotated` type."""

    metavar: str | None
    help: str
    topic: Topic | None = None
    least: float = 0
    most: float = 1e6
    choices: tuple[str, ...] = ()
    flag: str = ""
    """Where it is not the parameter's name."""
    short: str = ""
    is_output: bool = False
    rule: str = ""
    """The field of `Rules` that takes the value, times `unit`."""
    unit: int = 1
    setting: str = ""
    """Its key in problem.yaml and judge.yaml."""
    type: Any = str
    """This and the rest are filled in from the annotation."""
    may_be_none: bool = False
    is_input: bool = False


JUDGING, INPUTS, SCORES, RUNNING = Topic.JUDGING, Topic.INPUTS, Topic.SCORES, Topic.RUNNING


# fmt: off
class Options(TypedDict, total=False):
    """Each is the command-line flag of the same name. None means the default."""

    jobs: Annotated[int | None, Option(
        "N", "how many programs run at once (default: all cores)", RUNNING, least=1, most=1024, short="-j")]
    workspace: Annotated[StrPath | None, Option("DIR", "look for problems here first", RUNNING)]
    sandbox: Annotated[str | None, Option(
        None, "confinement (default: required to grade, to strengthen and for a package; else auto)", RUNNING,
        choices=tuple(SandboxMode))]
    languages: Annotated[StrPath | None, Option(
        "FILE", "YAML that adds languages or changes their flags", RUNNING)]
    scheduler: Annotated[str | None, Option(
        "ADDRESS", "run on a Dask cluster, as in tcp://HOST:8786", RUNNING)]

    read: Annotated[StrPath | None, Option(
        "FILE", "a Python file whose `read` describes the input; it may also draw and check", INPUTS)]
    statement: Annotated[StrPath | None, Option(
        "FILE", "the statement: a saved page, Markdown, TeX, a PDF or pasted text", INPUTS)]
    bounds: Annotated[str | None, Option(
        "BOUNDS", "by the names that `judge infer` prints, as in 'n <= 2e5, 1 <= a <= 1e9'", INPUTS)]
    encoding: Annotated[str | None, Option(
        "NAME", "of sources, tests and rosters that are not UTF-8 (default: guessed, and named)", INPUTS,
        rule="encoding", setting="encoding")]
    raw_tests: Annotated[bool | None, Option(
        None, "use test files byte for byte, also where they look like Windows text", INPUTS,
        rule="raw_tests", setting="raw_tests")]

    time_limit: Annotated[float | None, Option(
        "SECONDS", "CPU time for each test, the same in every language", JUDGING, least=0.001,
        rule="limits.time_seconds", setting="limits.time")]
    memory_limit: Annotated[int | None, Option(
        "MIB", "resident memory", JUDGING, least=1, most=MIB,
        rule="limits.memory_bytes", unit=MIB, setting="limits.memory")]
    output_limit: Annotated[int | None, Option(
        "MIB", "output (always at least twice the answer)", JUDGING, least=1, most=MIB,
        rule="limits.output_bytes", unit=MIB, setting="limits.output")]
    checker: Annotated[str | None, Option(
        "CHECKER",
        "lines, tokens, exact, float, numbers, json, unordered, function:FILE.py, icpc:PROGRAM or "
        "testlib:PROGRAM", JUDGING)]
    tolerance: Annotated[float | None, Option(
        "E", "absolute and relative, for float and numbers (default: 1e-6)", JUDGING)]
    absolute_tolerance: Annotated[float | None, Option("E", "the absolute tolerance alone", JUDGING)]
    relative_tolerance: Annotated[float | None, Option("E", "the relative tolerance alone", JUDGING)]
    ignore_case: Annotated[bool | None, Option(
        None, "letter case does not matter, except in headers", JUDGING)]
    interactor: Annotated[str | None, Option("PROTOCOL:PROGRAM", "icpc:PROGRAM or testlib:PROGRAM", JUDGING)]
    full_points: Annotated[float | None, Option(
        "P", "what a checker program scores a perfect answer (default: 1)", JUDGING, least=0.001)]
    input_file: Annotated[str | None, Option(
        "NAME", "programs read this file instead of standard input", JUDGING,
        rule="input_file", setting="files.input")]
    output_file: Annotated[str | None, Option(
        "NAME", "programs write this file instead of standard output", JUDGING,
        rule="output_file", setting="files.output")]
    language: Annotated[str | None, Option(
        "ID", "the candidates' language, where the extension does not tell (pypy)", JUDGING)]
    entry: Annotated[Sequence[str] | None, Option(
        "PATTERN", "which file is the program, where several could be", JUDGING)]
    build: Annotated[str | None, Option(
        "COMMAND", "the shell command that builds each candidate's folder", JUDGING,
        rule="build_command", setting="build")]
    run: Annotated[str | None, Option(
        "COMMAND", "the command that runs it; {build} is the folder (default: the program that was built)",
        JUDGING, rule="run_command", setting="run")]
    function: Annotated[str | None, Option(
        "SIGNATURE", "candidates are functions, as in 'top(xs: list[int], k: int) -> list[int]'", JUDGING)]
    driver: Annotated[Sequence[StrPath] | None, Option(
        "FILE", "the problem's own main program, built with each candidate; one for each language", JUDGING)]
    lenient: Annotated[bool | None, Option(
        None, "accept programs written for another judge: old dialects, files opened by name", JUDGING,
        rule="lenient", setting="lenient")]
    ignore_prompts: Annotated[bool | None, Option(
        None, "leave out what a program prints to ask for input", JUDGING,
        rule="ignore_prompts", setting="ignore_prompts")]
    debug: Annotated[bool | None, Option(
        None, "build with sanitizers and the library's checks", JUDGING, rule="debug")]

    scoring: Annotated[str | None, Option(
        None, "all or nothing for each set, by test file, or by case", SCORES, choices=tuple(ScoringMode))]
    remarks: Annotated[bool | None, Option(
        None, "look for unset variables, leaks and overruns in C and C++ (default: for a class)", SCORES,
        rule="remarks", setting="remarks")]
    remark_cost: Annotated[float | None, Option(
        "PERCENT", "what a program with such a remark loses of its score", SCORES, most=100,
        rule="remark_cost", setting="remark_cost")]
    hidden: Annotated[Sequence[str] | None, Option("SET", "keep this set's data out of the feedback", SCORES)]

    progress: OnProgress | None
    workers: Any
    """A `judge.Workers` to run on, in place of workers of the call's own."""
# fmt: on


def option_in(hint: Any) -> Option | None:
    """The `Option` that an annotation holds, with what the annotation's type adds to it."""
    if get_origin(hint) is not Annotated:
        return None
    kind, option = get_args(hint)
    kinds = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
    filled: Option = option._replace(
        type=Sequence[str] if Sequence[StrPath] in kinds or Sequence[str] in kinds else kinds[0],
        may_be_none=NoneType in kinds,
        is_input=Path in kinds and not option.is_output,
    )
    return filled


DECLARED = {name: option for name, hint in Options.__annotations__.items() if (option := option_in(hint))}


def flag_of(name: str, option: Option) -> str:
    return option.flag or "--" + name.replace("_", "-")


def check_value(name: str, option: Option, value: Any) -> None:
    flag = flag_of(name, option)
    if isinstance(value, int | float) and not option.least <= value <= option.most:
        raise UsageError(f"{flag} must be from {option.least:g} to {option.most:,.0f}, not {value}")
    if value and option.choices and value not in option.choices:
        raise UsageError(f"{flag} cannot be '{value}'{did_you_mean(str(value), option.choices)}")
    if value and name == "encoding":
        check_encoding(value)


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


def as_list(given: Any) -> list[Any]:
    """Where a list is expected, one name or path stands for a list of one."""
    return [given] if isinstance(given, str | os.PathLike) else list(given or ())
