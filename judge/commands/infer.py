"""judge infer"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Unpack

from judge.commands.candidates import with_programs
from judge.commands.command_line import Call, Subcommand
from judge.commands.job import opened
from judge.commands.loading import load_problem
from judge.commands.parameters import (
    ProblemName,
    Sets,
    Validator,
    job,
)
from judge.core import files
from judge.core.errors import UsageError, users_files
from judge.core.options import Option, Options, StrPath, Topic, as_list
from judge.core.results.infer import InferResult
from judge.core.rules import Rules
from judge.core.statement import Statement
from judge.problems.best_schema import SchemaSources
from judge.problems.generation.prepare import prepare
from judge.problems.inferring import comments, inference_job
from judge.problems.statements.answers import words_on_any_answer
from judge.problems.statements.checker_template import checker_template
from judge.problems.statements.judging import missing_checker, stated_rules, with_own_statement

_OUT = "write the `read` here; a test folder uses problem.py"


@job
def infer(
    problem: ProblemName,
    *,
    sets: Sets = (),
    out: Annotated[StrPath | None, Option("FILE", _OUT, is_output=True)] = None,
    validator: Validator = None,
    **options: Unpack[Options],
) -> InferResult:
    """Learns a `read` from the statement, the validators and the tests, or those of `sets`.

    A file at `out` is kept as NAME.bak.
    """
    if out is not None and Path(out).is_dir():
        raise UsageError(f"{out}: --out must be a file, such as {Path(out, 'problem.py')}")
    loaded = with_own_statement(
        with_programs(load_problem(problem, options, needs_tests=False), None, validator)
    )
    if out is not None and Path(out).suffix != ".py":  # Only an earlier `read` is put aside.
        files.check(Path(out))
    with opened(loaded, options) as running:
        prepared = prepare(running.executor, loaded, as_list(sets), running.progress)
        result = running.executor.submit(
            inference_job, SchemaSources.of(loaded), list(prepared.tests), loaded.rules.header
        ).result()
    result = replace(result, problem=loaded.id, warnings=prepared.warnings)
    if result.failure:
        return result
    if loaded.statement:
        result = _with_judging(result, loaded.statement, bool(missing_checker(loaded)))
    if out is None:
        return result
    return replace(result, out=str(out), warnings=result.warnings + _write(Path(out), result.source.encode()))


def _with_judging(result: InferResult, statement: Statement, needs_checker: bool) -> InferResult:
    _, judging = stated_rules(Rules(), statement, ("time", "memory", "checker"))
    source = result.source + comments({"On judging:": judging})
    if needs_checker:
        source += comments({"Several answers are right:": [f'"{words_on_any_answer(statement)}"']})
        source += checker_template(statement)
    return replace(result, source=source, judging=tuple(judging), needs_checker=needs_checker)


def _write(path: Path, source: bytes) -> tuple[str, ...]:
    """Gives a warning if it put aside a file, which may hold the user's own edits."""
    notes: tuple[str, ...] = ()
    with users_files():
        if path.is_file() and path.stat().st_size and not files.holds(path, source):
            kept = files.set_aside(path.resolve() if path.is_symlink() else path)
            notes = (f"{path} was there already; it is kept as {kept}",)
        files.write(path, source)
    return notes


def main(call: Call) -> int:
    result = call.run(infer)
    return call.reports.deliver(result, to_stderr=not result.ok)


COMMAND = Subcommand((infer,), main, ("statement", "bounds", "encoding", Topic.RUNNING), ("json",))
