"""judge validate"""

import os
from dataclasses import replace
from typing import Annotated, NamedTuple, Unpack

from judge.commands.command_line import Call, Subcommand
from judge.commands.job import opened, warn_of
from judge.commands.loading import load_problem, names_no_problem, read_input
from judge.commands.output import say
from judge.commands.parameters import Paths, ProblemOrNone, job
from judge.core.errors import InvalidInputError, ProblemError, UsageError, WorkerDiedError
from judge.core.options import Option, Options, Topic, as_list
from judge.core.problem import Problem
from judge.core.text import count
from judge.problems.generation.framing_guess import with_guessed_framing
from judge.problems.generation.validating import validate_job
from judge.problems.validation import validators_for
from judge.workers.executor import Executor


class Validation(NamedTuple):
    file: str
    ok: bool
    cases: int
    """0 if only a validator has seen it."""
    message: str
    """The case, line and rule that failed; or, for a valid file, how its layout is loose."""


@job
def validate(
    problem: ProblemOrNone = None,
    files: Annotated[
        Paths, Option("FILE", "an input; - for standard input (default: a folder's tests)")
    ] = (),
    *,
    strict: Annotated[bool, Option(None, "also refuse CRLF, a BOM and stray white space")] = False,
    **options: Unpack[Options],
) -> list[Validation]:
    """Checks inputs by the problem's `read` and its validators. With `read`, `problem` may be None.

    With no files, it checks the problem's own tests. `strict` also refuses CRLF, a BOM and stray white space.
    """

    if problem is None and not (options.get("read") or options.get("statement")):
        raise UsageError("name a problem, or else --read or --statement")
    loaded, results = load_problem(problem, options), []
    names = list(map(str, as_list(files)))
    tests = [] if names or not loaded.tests else [each for each in loaded.tests if not each.made_by]
    if not names and not tests:
        raise UsageError("name the inputs to validate")
    inputs = [(name, name, None) for name in names] + [(test.name, test.input.path, test) for test in tests]
    held = {name: read_input(name) for name in names if not os.path.isfile(name)}  # A pipe is read once.
    with opened(loaded, options) as running:
        known = [held[name] if name in held else read_input(name) for name in names[:8]]
        loaded = with_guessed_framing(running.executor, loaded, [] if loaded.tests else known)
        if loaded.statement or loaded.bounds:
            loaded = _with_stated_schema(running.executor, loaded)
        for name, path, test in inputs:
            data, validators = held[path] if path in held else read_input(path), validators_for(loaded, test)
            try:
                cases, note = running.executor.submit(
                    validate_job, loaded.rules, validators, data, strict
                ).result()
                results.append(Validation(name, True, cases, note))
            except InvalidInputError as error:
                results.append(Validation(name, False, 0, str(error)))
            except WorkerDiedError as error:
                raise ProblemError(f"while reading {name}, {error}") from None
    warn_of(loaded.warnings)
    return results


def _with_stated_schema(executor: Executor, problem: Problem) -> Problem:
    """With what a named statement and --bounds say. The validators speak for themselves."""
    from judge.problems.best_schema import SchemaSources, best_schema  # Slow to load.
    from judge.problems.generation.examples import examples_of

    sources = SchemaSources.of(problem)._replace(validators=())
    understood = executor.submit(best_schema, sources, examples_of(problem.tests)).result()
    if understood is None:
        return problem
    notes = [
        *understood.notes,
        *(f'not checked: "{sentence}"' for sentence in understood.unread),
        *(f"dropped: {each}" for each in understood.refuted),
        *(f"no upper bound was read for {name}, so the tests' is used" for name in understood.unbounded),
    ]
    rules = replace(problem.rules, schema=understood.schema)
    return replace(problem, rules=rules, warnings=(*problem.warnings, *notes))


def main(call: Call) -> int:
    if call.values.keys() & {"read", "statement"} and names_no_problem(call.values.get("problem")):
        call.values["files"].insert(0, call.values.pop("problem"))
    results = call.run(validate)
    for each in results:
        cases = f", {count(each.cases, 'case')}" if each.cases else ""
        loose = f" ({each.message}; --strict refuses that)" if each.message else ""
        say(f"{each.file}: " + (f"valid{cases}{loose}" if each.ok else each.message))
    return int(not all(each.ok for each in results))


COMMAND = Subcommand((validate,), main, (Topic.INPUTS, Topic.RUNNING))
