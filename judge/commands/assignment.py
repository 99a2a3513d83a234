"""Grading several problems for one total."""

import contextlib
import dataclasses
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Unpack, cast

from judge.commands.batch import graded
from judge.commands.candidates import forced_language, private_paths, with_programs
from judge.commands.comparing import earlier_result
from judge.commands.job import opened
from judge.commands.loading import load_problem
from judge.commands.parameters import (
    BatchPath,
    Compare,
    DryRun,
    Explain,
    FailFast,
    Layout,
    Resume,
    Roster,
    Sets,
    Starter,
    job,
)
from judge.core import cache
from judge.core.errors import UsageError, did_you_mean
from judge.core.options import Options, StrPath, as_list
from judge.core.problem import Problem
from judge.core.results.assignment import AssignmentResult
from judge.core.results.grade import GradeResult, Interrupted
from judge.core.results.kinds import ResultKind
from judge.core.sandbox import SandboxMode
from judge.grading.changes import changes_between
from judge.problems.hiding import tests_named
from judge.workers.shared import Workers

if TYPE_CHECKING:
    from judge.classroom.assignment.settings import Assignment, ProblemSettings
    from judge.classroom.batch import Batch

KIT_FILE = "kit.yaml"
"""The assignment's file at the top of a kit."""


class LoadedProblem(NamedTuple):
    settings: "ProblemSettings"
    problem: Problem
    options: Options


@job
def grade_assignment(
    assignment: StrPath,
    batch: BatchPath,
    *,
    roster: Roster = None,
    layout: Layout = None,
    starter: Starter = (),
    resume: Resume = False,
    dry_run: DryRun = False,
    sets: Sets = (),
    fail_fast: FailFast = False,
    explain: Explain = False,
    compare: Compare = None,
    **options: Unpack[Options],
) -> AssignmentResult:
    """Grades a class on each problem that a YAML file lists. Options replace those in the file."""
    # The code for classes loads here, so that grading one program does not wait for it.
    from judge.classroom.assignment.settings import load_assignment
    from judge.classroom.assignment.terms import terms_of
    from judge.classroom.assignment.totals import added_up, graded_problem, so_far
    from judge.classroom.batch import Batch, pin_name, unrun
    from judge.classroom.similarity.starter import read_starter
    from judge.classroom.students import find_students, task_for

    settings, earlier = load_assignment(Path(assignment)), earlier_result(compare)
    if earlier and not isinstance(earlier, AssignmentResult):
        raise UsageError(f"{compare}: an assignment can be compared only with the result of an assignment")
    parts = load_problems(settings, [batch], options, SandboxMode.REQUIRED, fail_fast)
    entries = {each.name: each.entry for each in settings.problems}
    tasks = [
        task_for(part.problem, forced_language(part.problem, part.options), part.settings.name, entries)
        for part in parts
    ]
    found = find_students(Path(batch), tasks, roster=Path(roster) if roster else None, layout=layout)
    terms, doubts = terms_of(settings, found.hand_ins, tasks)
    hand_ins = [
        dataclasses.replace(each, late=own.late) for each, own in zip(found.hand_ins, terms, strict=True)
    ]
    pin, batches = pin_name(assignment, batch), []
    for part, task in zip(parts, tasks, strict=True):
        chosen = {each.id: own.files.get(task.problem, "") for each, own in zip(hand_ins, terms, strict=True)}
        given_code = read_starter([*as_list(starter), *part.settings.starter], task.encoding or None)
        batches.append(Batch(hand_ins, task._replace(chosen=chosen), pin, given_code))
    if dry_run:
        results = [unrun(part.problem, work) for part, work in zip(parts, batches, strict=True)]
    else:
        results = []
        try:
            for result in _grade_parts(
                parts, batches, [assignment, batch], sets, resume=resume, explain=explain
            ):
                results.append(result)
        except KeyboardInterrupt as stop:
            begun = [*results, stop.result] if isinstance(stop, Interrupted) else results
            raise Interrupted(so_far(settings, begun, hand_ins, terms)) from None
        cache.unpin(pin)
    problems = [
        graded_problem(p.name, p.points, each) for p, each in zip(settings.problems, results, strict=True)
    ]
    total = added_up(settings, problems, terms)
    warnings = (*found.warnings, *doubts, *total.warnings)
    if dry_run:
        return dataclasses.replace(
            total, kind=ResultKind.DRY_RUN, warnings=(f"layout: {found.layout}", *warnings)
        )
    return dataclasses.replace(
        total, warnings=warnings, changes=changes_between(earlier, total) if earlier else None
    )


def load_problems(
    settings: "Assignment",
    submitted: Sequence[StrPath],
    options: Options,
    sandbox: SandboxMode,
    fail_fast: bool = False,
) -> list[LoadedProblem]:
    """Each of an assignment's problems, under the file's settings and then the options."""
    if options.get("entry"):
        raise UsageError(
            f"--entry does not go with an assignment: give each problem its `entry` in {settings.path}"
        )
    given = {name: value for name, value in options.items() if value is not None and value is not False}
    hidden, all_sets, parts = [*settings.hidden, *as_list(options.get("hidden"))], set[str](), []
    unmatched = set(hidden)
    for each in settings.problems:
        own = cast(Options, each.options | given)
        problem = load_problem(each.problem, own, fail_fast, submitted=submitted, sandbox=sandbox)
        problem = with_programs(problem, each.reference, None)
        names = {case_set.name.casefold() for case_set in problem.case_sets}
        matched = [name for name in hidden if name.casefold() in names or tests_named(problem.tests, name)]
        all_sets.update(names, problem.tests.names())
        unmatched -= set(matched)
        # These add up, so that a flag can never show what the file hides.
        own["hidden"] = [*each.options.get("hidden", ()), *matched]
        parts.append(LoadedProblem(each, problem, own))
    for name in unmatched:
        raise UsageError(f"hidden: no problem has the case set '{name}'{did_you_mean(name, all_sets)}")
    return parts


def _grade_parts(
    parts: list[LoadedProblem],
    batches: list["Batch"],
    private: list[StrPath],
    sets: Sequence[str],
    *,
    resume: bool,
    explain: bool,
) -> Iterator[GradeResult]:
    options = parts[0].options
    private = [*private, *(part.problem.folder for part in parts)]
    private += [path for part in parts for path in private_paths(part.problem)]
    with contextlib.ExitStack() as stack:
        workers = options.get("workers") or stack.enter_context(
            Workers(options.get("jobs"), None, options.get("scheduler"))
        )
        for part, work in zip(parts, batches, strict=True):
            can_explain = part.problem.reference is not None
            with opened(
                part.problem, part.options | {"workers": workers}, private, SandboxMode.REQUIRED
            ) as running:
                result = graded(running, work, sets, resume=resume, explain=explain and can_explain)
            unexplained = (
                ("not explained, since it has no reference solution",) if explain and not can_explain else ()
            )
            yield dataclasses.replace(result, warnings=result.warnings + unexplained)
