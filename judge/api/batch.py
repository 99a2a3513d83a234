"""Grading a class."""

import dataclasses
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Unpack

from judge.api.candidates import Candidates, forced_language, paths_of
from judge.api.grade import compared, earlier_result
from judge.api.job import Opened, opened
from judge.api.problems import load_problem
from judge.classroom import batch as batches
from judge.classroom.program_choice import Task
from judge.classroom.similarity.starter import read_starter
from judge.classroom.students import find_students
from judge.core import cache, store
from judge.core.errors import InternalError, describe_os_error
from judge.core.options import Options, StrPath, as_list
from judge.core.problem import Problem
from judge.core.results.grade import GradeResult
from judge.core.results.kinds import ResultKind
from judge.core.sandbox import SandboxMode


def grade_batch(
    problem: StrPath,
    batch: StrPath,
    *,
    candidates: Candidates = (),
    roster: StrPath | None = None,
    resume: bool = False,
    dry_run: bool = False,
    sets: Sequence[str] = (),
    fail_fast: bool = False,
    explain: bool = False,
    compare: StrPath | None = None,
    layout: str | None = None,
    starter: Candidates = (),
    **options: Unpack[Options],
) -> GradeResult:
    """Grades a folder or zip of students' work, one row for each. Confinement is required by default."""
    extra, earlier = [Path(each) for each in paths_of(candidates)], earlier_result(compare)
    loaded = load_problem(
        problem, options, fail_fast, submitted=[batch, *extra], sandbox=SandboxMode.REQUIRED
    )
    task = task_for(loaded, options, "", {"": as_list(options.get("entry"))})
    found = find_students(
        Path(batch), [task], roster=Path(roster) if roster else None, layout=layout, extra=extra
    )
    work = batches.Batch(
        found.hand_ins, task, pin_name(problem, batch), read_starter(starter, task.encoding or None)
    )
    if dry_run:
        return dataclasses.replace(unrun(loaded, work), warnings=(f"layout: {found.layout}", *found.warnings))
    with opened(loaded, options, [batch], sandbox=SandboxMode.REQUIRED) as job:
        result = graded(job, work, sets, resume=resume, explain=explain)
    cache.unpin(work.pin)
    return compared(dataclasses.replace(result, warnings=(*result.warnings, *found.warnings)), earlier)


def task_for(problem: Problem, options: Options, name: str, entries: Mapping[str, Sequence[str]]) -> Task:
    forced = forced_language(problem, options)
    return Task(problem.languages, forced, problem.rules.encoding or "", problem=name, entries=entries)


def pin_name(problem: StrPath, batch: StrPath) -> str:
    return store.key_of(os.path.abspath(problem), os.path.abspath(batch))


def unrun(problem: Problem, work: batches.Batch) -> GradeResult:
    return GradeResult(problem.id, batches.unrun_rows(work), ResultKind.DRY_RUN, problem.title)


def graded(
    job: Opened, work: batches.Batch, sets: Sequence[str], *, resume: bool, explain: bool
) -> GradeResult:
    problem, explainer = job.prepared(sets), None
    if explain:
        from judge.search.explain import Explainer

        explainer = Explainer(job.executor, problem, for_students=True)
    return batches.grade_batch(
        job.executor, problem, work, resume=resume, explain=explainer, progress=job.progress
    )


def write_upload(
    result: GradeResult,
    folder: StrPath,
    roster: StrPath,
    *,
    column: str | None = None,
    encoding: str | None = None,
    show_counterexamples: bool = False,
    show_inferred: bool = False,
) -> list[str]:
    """Writes grades.csv and feedback.zip for the Moodle worksheet or Canvas gradebook. Returns notices."""
    from judge.reports.classroom import upload
    from judge.reports.writers import Audience

    sheet, audience = (
        upload.platforms_sheet(Path(roster), encoding),
        Audience(show_counterexamples, show_inferred),
    )
    try:
        return upload.write_upload(result, Path(folder), sheet, column or "", audience)
    except OSError as error:
        raise InternalError(describe_os_error(error)) from None
