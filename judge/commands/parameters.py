"""A job's parameters, and those that several jobs share.

The `Option` in a parameter's annotation gives its flag, its help and its limits. A parameter before the `*`
is an argument on the command line, one after it is a flag, and one with no `Option` is for the API alone.
"""

import functools
import inspect
import math
from collections.abc import Callable, Sequence
from typing import Annotated, Any, ParamSpec, TypeVar

from judge.core import files
from judge.core.errors import did_you_mean
from judge.core.options import DECLARED, Option, Options, StrPath, Topic, as_list, check_value, option_in

P = ParamSpec("P")
R = TypeVar("R")

PROBLEM = "an id (see `judge list`), a folder or zip of tests, an ICPC or Polygon package, or a statement"
CANDIDATE = "a source file, FILE:FUNCTION, an executable, a program's folder, or a command line in quotes"
MOST_SECONDS = 1e9
_GENERATOR = "prints one input, given a seed as its last argument; or a line such as 'gen -n 10 {seed}'"
_SEED = "with a fixed number of cases, the same seed gives the same inputs (default: a new one)"

Paths = StrPath | Sequence[StrPath]
ProblemName = Annotated[StrPath, Option("PROBLEM", PROBLEM)]
ProblemToGrade = Annotated[StrPath, Option("PROBLEM", f"{PROBLEM}; or an assignment's YAML file, or a kit")]
ProblemOrNone = Annotated[StrPath | None, Option("PROBLEM", f"{PROBLEM}; flags may stand in for it")]
Candidates = Annotated[Paths, Option("CANDIDATE", CANDIDATE)]
Commands = Annotated[Sequence[str], Option("LINE", "a command line to grade", flag="--command")]
Sets = Annotated[Sequence[str], Option("NAME", "only this case set; may be repeated", flag="--set")]
FailFast = Annotated[bool, Option(None, "each candidate stops at its first failure")]
Explain = Annotated[bool, Option(None, "shrink and diagnose each rejected candidate's failure")]
Compare = Annotated[StrPath | None, Option("RESULT.json", "show who moved since an earlier result, and why")]
Reference = Annotated[StrPath | None, Option("PROGRAM", "a solution that you trust; a brute force will do")]
Generator = Annotated[StrPath | None, Option("PROGRAM", _GENERATOR)]
Validator = Annotated[
    StrPath | None, Option("PROGRAM", "reads an input, and exits with 0 or 42 if it is valid")
]
Seed = Annotated[int | None, Option("N", _SEED, least=-math.inf, most=math.inf)]
Watch = Annotated[bool, Option(None, "run again on each save, starting with what failed last")]
Workspace = Annotated[StrPath | None, Option("DIR", "default: the nearest enclosing workspace")]

_BATCH = "a folder or zip with a file or folder for each student, or a platform's download"
_LAYOUT = "moodle, canvas, blackboard, brightspace, gradescope, github or plain (default: recognised)"
_ROSTER = "a CSV or .xlsx of ids and names, or the platform's own sheet"
_STARTER = "code that the class was given, which counts for nothing in the likeness of sources"
_UPLOAD = "write grades.csv and feedback.zip for Moodle or Canvas; needs --roster"

BatchPath = Annotated[StrPath, Option("PATH", _BATCH, Topic.CLASS, flag="--batch")]
Layout = Annotated[str | None, Option("NAME", _LAYOUT, Topic.CLASS)]
Roster = Annotated[StrPath | None, Option("FILE", _ROSTER, Topic.CLASS)]
Starter = Annotated[Paths, Option("PATH", _STARTER, Topic.CLASS)]
DryRun = Annotated[bool, Option(None, "show who was found and what would be run", Topic.CLASS)]
Resume = Annotated[bool, Option(None, "run only what has changed, or had not finished", Topic.CLASS)]
Upload = Annotated[str | None, Option("DIR", _UPLOAD, Topic.CLASS)]
Column = Annotated[str | None, Option("TITLE", "the assignment's column in a Canvas gradebook", Topic.CLASS)]


def declared_by(function: Callable[..., Any]) -> dict[str, Option]:
    hints = inspect.get_annotations(function)
    return {name: option for name, hint in hints.items() if (option := option_in(hint))}


def job(function: Callable[P, R]) -> Callable[P, R]:
    """Makes a function of the API check its arguments, and keeps it from replacing the files they name."""

    @functools.wraps(function)
    def checked(*arguments: P.args, **keywords: P.kwargs) -> R:
        signature, declared = inspect.signature(function), DECLARED | declared_by(function)
        given = dict(signature.bind(*arguments, **keywords).arguments)
        known = [*signature.parameters, *Options.__annotations__]
        with files.tracking_inputs():
            for name, value in (given.pop("options", {}) | given).items():
                if name not in known:
                    raise TypeError(f"unknown option '{name}'{did_you_mean(name, known)}")
                if name in declared:
                    check_value(name, declared[name], value)
                    files.note_inputs(inputs_named(declared[name], value))
            return function(*arguments, **keywords)

    return checked


def inputs_named(option: Option, value: Any) -> list[StrPath]:
    return as_list(value) if option.is_input and not (isinstance(value, bool) or callable(value)) else []
