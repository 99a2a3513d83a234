"""Grading several problems for one total."""

import contextlib
import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack, cast

from judge import cache
from judge.api.batch import graded, pin_name, task_for, unrun
from judge.api.candidates import Candidates, paths_of
from judge.api.grade import earlier_result
from judge.api.job import opened
from judge.api.problems import load_problem
from judge.classroom.assignment.settings import load_assignment
from judge.classroom.assignment.terms import terms_of
from judge.classroom.assignment.totals import added_up, graded_problem
from judge.classroom.batch import Batch
from judge.classroom.similarity.starter import read_starter
from judge.classroom.students import find_students
from judge.errors import UsageError
from judge.grading.changes import changes_between
from judge.model.results.assignment import AssignmentResult
from judge.model.results.grade import Interrupted
from judge.model.results.kinds import ResultKind
from judge.model.sandbox import SandboxMode
from judge.options import Options, StrPath
from judge.workers.shared import Workers


def grade_assignment(
    assignment: StrPath,
    batch: StrPath,
    *,
    roster: StrPath | None = None,
    layout: str | None = None,
    starter: Candidates = (),
    resume: bool = False,
    dry_run: bool = False,
    sets: Sequence[str] = (),
    fail_fast: bool = False,
    explain: bool = False,
    compare: StrPath | None = None,
    **options: Unpack[Options],
) -> AssignmentResult:
    """Grades a class on each problem that a YAML file lists. Options replace those in the file."""
    if options.get("entry"):
        raise UsageError(
            f"--entry does not go with an assignment: give each problem its `entry` in {assignment}"
        )
    settings, earlier = load_assignment(Path(assignment)), earlier_result(compare)
    given = {name: value for name, value in options.items() if value is not None and value is not False}
    own_options = [cast(Options, each.options | given) for each in settings.problems]
    entries = {each.name: each.entry for each in settings.problems}
    problems, tasks = [], []
    for each, chosen in zip(settings.problems, own_options, strict=True):
        problems.append(
            load_problem(each.problem, chosen, fail_fast, submitted=[batch], sandbox=SandboxMode.REQUIRED)
        )
        tasks.append(task_for(problems[-1], chosen, each.name, entries))
    found = find_students(Path(batch), tasks, roster=Path(roster) if roster else None, layout=layout)
    terms, doubts = terms_of(settings, found.hand_ins)
    students = [
        (dataclasses.replace(each, late=own.late), own)
        for each, own in zip(found.hand_ins, terms, strict=True)
    ]
    pin, private = pin_name(assignment, batch), [assignment, batch, *(each.folder for each in problems)]
    results = []
    with contextlib.ExitStack() as stack:
        workers = options.get("workers")
        if not dry_run and not workers:
            workers = stack.enter_context(Workers(options.get("jobs"), scheduler=options.get("scheduler")))
        for each, problem, task, chosen in zip(settings.problems, problems, tasks, own_options, strict=True):
            files = {who.id: own.files[each.name] for who, own in students if each.name in own.files}
            given_code = read_starter([*paths_of(starter), *each.starter], task.encoding or None)
            work = Batch([who for who, _ in students], task._replace(chosen=files), pin, given_code)
            if dry_run:
                result = unrun(problem, work)
            else:
                try:
                    with opened(problem, chosen | {"workers": workers}, private, SandboxMode.REQUIRED) as job:
                        result = graded(job, work, sets, resume=resume, explain=explain)
                except KeyboardInterrupt:  # No total is known yet. What has finished is in the journal.
                    unfinished = AssignmentResult(
                        settings.path.stem, (), ResultKind.ASSIGNMENT, settings.title
                    )
                    raise Interrupted(unfinished) from None
            results.append(graded_problem(each.name, each.points, result))
    total = added_up(settings, results, terms)
    total = dataclasses.replace(total, warnings=(*found.warnings, *doubts, *total.warnings))
    if dry_run:
        warnings = (f"layout: {found.layout}", *total.warnings)
        return dataclasses.replace(total, kind=ResultKind.DRY_RUN, warnings=warnings)
    cache.unpin(pin)
    return dataclasses.replace(total, changes=changes_between(earlier, total)) if earlier else total
