"""Grading a class."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

from judge.commands.candidates import forced_language, private_paths, with_programs
from judge.commands.command_line import Call
from judge.commands.comparing import compared, earlier_result
from judge.commands.job import Opened, opened
from judge.commands.loading import load_problem
from judge.commands.output import say, short, warn
from judge.commands.parameters import (
    BatchPath,
    Candidates,
    Compare,
    DryRun,
    Explain,
    FailFast,
    Layout,
    ProblemToGrade,
    Reference,
    Resume,
    Roster,
    Sets,
    Starter,
    Validator,
    job,
)
from judge.core import cache
from judge.core.errors import InternalError, UsageError, describe_os_error
from judge.core.options import Option, Options, StrPath, Topic, as_list
from judge.core.results.any import Result
from judge.core.results.grade import GradeResult
from judge.core.sandbox import SandboxMode
from judge.reports.writers import Audience

if TYPE_CHECKING:
    from judge.classroom.batch import Batch

ReplaceGrades = Annotated[
    bool, Option("", "with --upload: also replace grades that were set by hand", Topic.CLASS)
]


@job
def grade_batch(
    problem: ProblemToGrade,
    batch: BatchPath,
    *,
    candidates: Candidates = (),
    roster: Roster = None,
    resume: Resume = False,
    dry_run: DryRun = False,
    sets: Sets = (),
    fail_fast: FailFast = False,
    explain: Explain = False,
    compare: Compare = None,
    layout: Layout = None,
    starter: Starter = (),
    reference: Reference = None,
    validator: Validator = None,
    **options: Unpack[Options],
) -> GradeResult:
    """Grades a folder or zip of students' work, one row for each. Confinement is required by default."""
    # The code for classes loads here, so that grading one program does not wait for it.
    from judge.classroom.batch import Batch, pin_name, unrun
    from judge.classroom.similarity.starter import read_starter
    from judge.classroom.students import find_students, task_for

    extra, earlier = [Path(each) for each in as_list(candidates)], earlier_result(compare)
    loaded = load_problem(
        problem, options, fail_fast, submitted=[batch, *extra], sandbox=SandboxMode.REQUIRED
    )
    loaded = with_programs(loaded, reference, validator)
    task = task_for(loaded, forced_language(loaded, options), "", {"": as_list(options.get("entry"))})
    found = find_students(
        Path(batch), [task], roster=Path(roster) if roster else None, layout=layout, extra=extra
    )
    work = Batch(found.hand_ins, task, pin_name(problem, batch), read_starter(starter, task.encoding or None))
    if dry_run:
        return dataclasses.replace(unrun(loaded, work), warnings=(f"layout: {found.layout}", *found.warnings))
    with opened(loaded, options, [batch, *private_paths(loaded)], sandbox=SandboxMode.REQUIRED) as running:
        result = graded(running, work, sets, resume=resume, explain=explain)
    cache.unpin(work.pin)
    return compared(dataclasses.replace(result, warnings=(*result.warnings, *found.warnings)), earlier)


def graded(
    running: Opened, work: "Batch", sets: Sequence[str], *, resume: bool, explain: bool
) -> GradeResult:
    from judge.classroom import batch as batches  # As in grade_batch.

    problem, explainer = running.prepared(sets), None
    if explain:
        from judge.search.explain import Explainer  # Slow to load.

        explainer = Explainer(running.executor, problem, for_students=True)
    return batches.grade_batch(
        running.executor, problem, work, resume=resume, explain=explainer, progress=running.progress
    )


def write_upload(
    result: GradeResult,
    folder: StrPath,
    roster: StrPath,
    *,
    column: str | None = None,
    replace_grades: bool = False,
    encoding: str | None = None,
    show_counterexamples: bool = False,
    show_inferred: bool = False,
) -> list[str]:
    """Writes grades.csv and feedback.zip for the Moodle worksheet or Canvas gradebook. Returns notices."""
    from judge.reports.classroom import upload  # Slow to load.

    sheet, audience = (
        upload.platforms_sheet(Path(roster), encoding),
        Audience(show_counterexamples, show_inferred),
    )
    try:
        return upload.write_upload(result, Path(folder), sheet, column or "", audience, replace_grades)
    except OSError as error:
        raise InternalError(describe_os_error(error)) from None


def check_upload(call: Call, folder: str | None, column: str | None, replace: bool) -> None:
    """Finds out before the grading that the upload cannot be written."""
    if not folder:
        if column or replace:
            raise UsageError(f"{'--column' if column else '--replace-grades'} goes with --upload")
        return
    if "roster" not in call.values:
        raise UsageError("--upload fills in your Moodle worksheet or Canvas gradebook; name it with --roster")
    from judge.reports.classroom import upload  # Slow to load.

    upload.platforms_sheet(Path(call.values["roster"]), call.values.get("encoding"))
    named = (call.values["roster"], call.values.get("batch"), call.reports.targets.get("csv"))
    upload.check_folder(Path(folder), [Path(each) for each in named if each])


def deliver_with_upload(
    call: Call, result: Result, folder: str | None, column: str | None, replace: bool
) -> int:
    exit_code = call.reports.deliver(result)
    if folder:
        if not isinstance(result, GradeResult) or result.interrupted:
            raise UsageError("--upload needs the whole result of a batch")
        audience = call.reports.audience
        notices = write_upload(
            result,
            folder,
            call.values["roster"],
            column=column,
            replace_grades=replace,
            encoding=call.values.get("encoding"),
            show_counterexamples=audience.show_counterexamples,
            show_inferred=audience.show_inferred,
        )
        for notice in notices:
            warn(notice)
        say(f"Upload: {short(folder)}", call.reports.json_to_stdout)
    return exit_code
