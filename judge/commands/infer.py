"""judge infer"""

from pathlib import Path
from typing import Annotated, Unpack

from judge.commands.command_line import Call, Command
from judge.commands.job import opened
from judge.commands.loading import load_problem
from judge.commands.parameters import (
    ProblemName,
    Sets,
    job,
)
from judge.core import files
from judge.core.errors import UsageError, describe_os_error
from judge.core.options import Option, Options, StrPath, Topic, as_list
from judge.core.results.infer import InferResult, SplitTest
from judge.core.text import MIB
from judge.problems.generation.examples import examples_of
from judge.problems.generation.prepare import prepare
from judge.schema.inference.budget import Budget, OutOfBudgetError
from judge.schema.inference.document import NoLayoutError
from judge.schema.inference.learn import learn

_LEAST_SECONDS = 30
_SECONDS_PER_MIB = 1
_OUT = "write the `read` here; a test folder uses problem.py"


@job
def infer(
    problem: ProblemName,
    *,
    sets: Sets = (),
    out: Annotated[StrPath | None, Option("FILE", _OUT, is_output=True)] = None,
    **options: Unpack[Options],
) -> InferResult:
    """Learns a `read` from the tests, or from those of `sets`. A file at `out` is kept as NAME.bak."""
    if out is not None and Path(out).is_dir():
        raise UsageError(f"{out}: --out must be a file, such as {Path(out, 'problem.py')}")
    loaded = load_problem(problem, options)
    with opened(loaded, options) as running:
        prepared = prepare(running.executor, loaded, as_list(sets), running.progress)
    if out is not None and Path(out).suffix != ".py":  # Only an earlier `read` is put aside.
        files.check(Path(out))
    examples = examples_of(prepared.tests, loaded.rules.header)
    seconds = _LEAST_SECONDS + _SECONDS_PER_MIB * sum(each.size() for each in examples) // MIB
    try:
        found = learn(examples, Budget(seconds), widen=False, generated=False)
    except NoLayoutError as error:
        return InferResult(loaded.id, "", failure=str(error), warnings=prepared.warnings)
    except OutOfBudgetError:
        failure = f"none was found within {seconds} s"
        return InferResult(loaded.id, "", failure=failure, warnings=prepared.warnings)
    return InferResult(
        loaded.id,
        found.text,
        tuple(SplitTest(name, lines) for name, lines in found.case_lines.items()),
        rules=found.rules,
        weak_rules=found.weak,
        unknown=found.unknown,
        out="" if out is None else str(out),
        warnings=prepared.warnings + (() if out is None else _write(Path(out), found.text.encode())),
    )


def _write(path: Path, source: bytes) -> tuple[str, ...]:
    """Gives a warning if it put aside a file, which may hold the user's own edits."""
    notes: tuple[str, ...] = ()
    try:
        if path.is_file() and path.stat().st_size and not files.holds(path, source):
            kept = files.set_aside(path.resolve() if path.is_symlink() else path)
            notes = (f"{path} was there already; it is kept as {kept}",)
        files.write(path, source)
    except OSError as error:
        raise UsageError(describe_os_error(error)) from None
    return notes


def main(call: Call) -> int:
    result = call.run(infer)
    return call.reports.deliver(result, to_stderr=not result.ok)


COMMAND = Command((infer,), main, ("encoding", Topic.RUNNING), ("json",))
