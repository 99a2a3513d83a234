"""judge stress"""

import contextlib
import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Unpack

from judge.commands.candidates import (
    generator_entry,
    patience_for,
    private_paths,
    programs_of,
    sources_of,
    with_programs,
)
from judge.commands.command_line import PLAIN_REPORTS, RUNS_CANDIDATES, Call, Subcommand
from judge.commands.job import opened, seed_or_new
from judge.commands.loading import load_problem, names_no_problem, read_input
from judge.commands.parameters import (
    CANDIDATE,
    MOST_SECONDS,
    Generator,
    Paths,
    ProblemOrNone,
    Reference,
    Seed,
    Validator,
    Watch,
    job,
)
from judge.commands.watch import watch as watch_files
from judge.core import store
from judge.core.errors import JudgeError, UsageError
from judge.core.options import Option, Options, StrPath, as_list
from judge.core.problem import Problem
from judge.core.results.counterexample import Validity
from judge.core.results.stress import StressResult
from judge.problems.workspace.regressions import keep_regression, require_writable
from judge.reports.counterexample_files import save_counterexample
from judge.search.planning import as_searched, plan_for
from judge.search.stress import Effort, StressTest
from judge.workers.shared import Workers


@job
def stress(
    problem: ProblemOrNone,
    candidate: Annotated[Paths, Option("CANDIDATE", f"{CANDIDATE}; several are compared")],
    *,
    seed: Seed = None,
    seconds: Annotated[
        float | None, Option("S", "how long to search (default: 10)", most=MOST_SECONDS)
    ] = None,
    cases: Annotated[
        int | None, Option("N", "how many cases to try, in place of a time", least=1, most=1e15)
    ] = None,
    cases_per_input: Annotated[
        int | None, Option("N", "how many cases each input holds (default: it varies)", least=1)
    ] = None,
    from_file: Annotated[
        StrPath | None, Option("FILE", "shrink this input instead of searching", flag="--from")
    ] = None,
    shrink_seconds: Annotated[
        float, Option("S", "how long to shrink (default: 30)", most=MOST_SECONDS)
    ] = 30.0,
    keep: Annotated[bool, Option(None, "add the counterexample to the problem's regressions")] = False,
    generator: Generator = None,
    reference: Reference = None,
    validator: Validator = None,
    keep_inferred: Annotated[bool, Option(None, "keep it even if its validity is only inferred")] = False,
    **options: Unpack[Options],
) -> StressResult:
    """Looks for a counterexample and shrinks it.

    With no reference, it looks for crashes and broken limits, and compares several candidates.
    `problem` may be None, given one of `statement`, `read`, `generator` and `from_file`.
    """
    if not (candidates := as_list(candidate)):
        raise UsageError("name a program to test")
    named = reference and (
        getattr(reference, "__name__", None) or Path(reference).name
    )  # It may be a callable.
    title = f"Against {named}" if named else "With no reference"
    loaded = load_problem(problem, options, title=title, submitted=candidates)
    loaded = as_searched(with_programs(loaded, reference, validator, candidates))
    if problem is None and not (generator or from_file or loaded.rules.schema.is_given or loaded.statement):
        raise UsageError("name a problem, or else one of --statement, --read and --generator")
    if keep or keep_inferred:
        require_writable(loaded, "--keep")
    if from_file is not None and not Path(from_file).is_file():
        raise UsageError(f"{from_file}: no such file")
    start = None if from_file is None else os.fspath(from_file)
    entry = generator_entry(generator, loaded.languages)
    programs = programs_of(loaded, candidates, (), options)
    with opened(loaded, options, [*sources_of(programs), *private_paths(loaded, entry)]) as running:
        loaded = running.timed() if all(test.has_answer for test in loaded.tests) else running.prepared()
        plan = replace(
            plan_for(running.executor, loaded, entry, [read_input(start)] if start else ()),
            seed=seed_or_new(seed),
            cases_per_input=cases_per_input,
            patience=patience_for(reference, entry),
        )
        test = StressTest(running.executor, loaded, plan, programs, running.progress)
        result = test.run(Effort(seconds, cases, shrink_seconds, bool(options.get("workers"))), start)
    return _kept(result, loaded, keep_inferred) if keep or keep_inferred else result


def _kept(result: StressResult, problem: Problem, even_inferred: bool) -> StressResult:
    found = result.counterexample
    if not found or not found.input or result.interrupted:
        return result
    if found.args or found.files:
        reason = "a regression cannot hold its arguments or files"
    elif not found.has_answer:
        reason = "the reference has no answer to it"
    elif found.validity is Validity.INFERRED and not even_inferred:
        reason = "it is only inferred; check that it is legal, then pass --keep-inferred"
    else:
        return replace(result, kept=keep_regression(problem, found.input, found.expected))
    return replace(result, warnings=(*result.warnings, f"the counterexample was not kept: {reason}"))


def main(call: Call, *, watch: Watch = False) -> int:
    first, others = call.values.setdefault("problem", None), call.values["candidate"]
    needs_no_problem = call.values.keys() & {"statement", "read", "generator", "from_file", "function"}
    if first and (not others or (names_no_problem(first) and needs_no_problem)):
        call.values |= {"problem": None, "candidate": [first, *others]}
    if watch:
        _watch(call)
    result = call.run(stress)
    if not (result.counterexample and result.counterexample.input):
        return call.reports.deliver(result)
    base, again = call.reports.claim(result), _command_for(call, result.counterexample.validity)
    return call.reports.deliver(save_counterexample(result, base, again), base)


def _command_for(call: Call, validity: Validity) -> list[str]:
    """What tries the counterexample again, less the name of its file."""
    programs = filter(None, [call.values["problem"], *call.values["candidate"]])
    names = [name for name in (*call.options, "reference", "validator") if name not in ("jobs", "scheduler")]
    words = ["judge", "stress", *programs, *call.words(names)]
    if validity is Validity.INFERRED or not (call.values["problem"] or "read" in call.values):
        words += ["--shrink-seconds", "0"]  # A format learned from one small input would cut it too far.
    return words


def _watch(call: Call) -> None:
    last: Path | None = None

    def once(workers: Workers) -> None:
        nonlocal last
        result = None
        if last:  # An edit may have made it invalid. Any other error, the search meets again.
            with contextlib.suppress(JudgeError):
                result = call.run(stress, workers=workers, from_file=last, shrink_seconds=0)
        if result is None or result.ok:
            result = call.run(stress, workers=workers)
        if result.counterexample and result.counterexample.input and "from_file" not in call.values:
            last = store.put_blob(result.counterexample.input.encode())
        call.reports.deliver(result)
        if result.interrupted:
            raise KeyboardInterrupt

    watch_files(call, once)


COMMAND = Subcommand((stress,), main, RUNS_CANDIDATES, PLAIN_REPORTS)
