"""A batch from download to result. No submission can stop it, and results are kept on disk."""

import dataclasses
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.classroom.downloads.layouts import HandIn, sort_out
from judge.classroom.downloads.listing import file_item, list_download
from judge.classroom.intake import Intake, take_in
from judge.classroom.journal import Explain, Journal
from judge.classroom.roster import apply_roster
from judge.errors import UsageError
from judge.generation.suite import Suite
from judge.grading.candidates import empty_result
from judge.grading.case_views import Wanted, failed_cases, fetch_views
from judge.grading.grader import Grader, precompile_peers
from judge.languages.recognise import listing
from judge.model.program import Language
from judge.model.progress import OnProgress, Progress
from judge.model.results.grade import GradeResult, Interrupted, SubmissionResult
from judge.model.results.kinds import ResultKind
from judge.model.results.on_disk import SubmissionsOnDisk
from judge.model.verdict import Verdict
from judge.workers.executor import Executor


class Batch(NamedTuple):
    layout: str
    hand_ins: list[HandIn]
    warnings: tuple[str, ...]
    languages: Sequence[Language]
    forced: Language | None
    entry: Sequence[str]

    def take_in(self, hand_in: HandIn) -> Intake:
        return take_in(hand_in, self.languages, self.forced, self.entry)


def open_batch(
    path: Path,
    extra: Sequence[Path],
    roster: Path | None,
    languages: Sequence[Language],
    forced: Language | None,
    entry: Sequence[str],
) -> Batch:
    leave_out = {roster.name} if roster else set()
    layout, hand_ins, ignored = sort_out(list_download(path), leave_out, path.is_file())
    for each in extra:
        items = list_download(each) if each.is_dir() else [file_item(each.name, each)]
        hand_ins.append(HandIn(str(each), each.name, str(each), items=items))
    if not hand_ins:
        raise UsageError(f"{path}: it holds no submissions")
    warnings = [f"not taken for a student's work: {listing(ignored)}"] if ignored else []
    if roster:
        hand_ins, unlisted = apply_roster(roster, hand_ins)
        warnings += [f"graded, but not on the roster: {listing(unlisted)}"] if unlisted else []
    return Batch(layout, hand_ins, tuple(warnings), languages, forced, entry)


def unrun_row(intake: Intake) -> SubmissionResult:
    """A row for work that is not run; in a dry run, its message says what would be."""
    row = SubmissionResult(
        intake.student.name, intake.path, "", Verdict.SKIPPED, None, student=intake.student
    )
    if (program := intake.program) is None:
        return dataclasses.replace(row, message=intake.message)
    message = "would run " + listing([program.in_own_words(name) for name in program.sources])
    return dataclasses.replace(row, language=program.language.id, message=message, notes=program.notes)


def grade_batch(
    executor: Executor,
    suite: Suite,
    batch: Batch,
    fail_fast: bool,
    resume: bool,
    explain: Explain | None,
    progress: OnProgress,
) -> GradeResult:
    result = empty_result(executor, suite, ResultKind.BATCH)
    rows = SubmissionsOnDisk()
    result = dataclasses.replace(result, submissions=rows, warnings=result.warnings + batch.warnings)
    early = (batch.take_in(each).program for each in batch.hand_ins[:64])
    grader = Grader(executor, suite, fail_fast=fail_fast, peers=precompile_peers(list(filter(None, early))))
    journal = Journal(grader, result, resume, explain)

    def work(hand_in: HandIn) -> SubmissionResult:
        intake = batch.take_in(hand_in)
        if intake.program is None:
            return unrun_row(intake)
        graded = journal.grade(intake.program)
        return dataclasses.replace(graded, student=intake.student, sources=intake.sources)

    verdicts: Counter[Verdict] = Counter()
    failing: Counter[Wanted] = Counter()
    wishes: dict[tuple[Wanted, ...], None] = {}
    try:
        progress(Progress("grading", 0, len(batch.hand_ins), "student"))
        for index, submission in grader.each(batch.hand_ins, work):
            rows.put(index, submission)
            verdicts[submission.verdict] += 1
            failing.update(
                (t.name, t.cases, each.case) for t in submission.tests for each in t.failures[:200]
            )
            hidden = {name for each in submission.sets if each.hidden for name in each.tests}
            shown = tuple(test for test in submission.tests if test.name not in hidden)
            visible = dataclasses.replace(submission, tests=shown)
            wishes |= dict.fromkeys((tuple(failed_cases(visible, 5)), tuple(failed_cases(submission, 3))))
            so_far = "  ".join(f"{verdict} {verdicts[verdict]}" for verdict in Verdict if verdicts[verdict])
            progress(Progress("grading", len(rows), len(batch.hand_ins), "student", so_far))
        commonest = sorted(failing, key=lambda wish: (-failing[wish], wish[0], wish[2] or 0))[:10]
        wanted = [[wish] for wish in commonest] + sorted(map(list, wishes), key=str)
        views = fetch_views(executor, suite, wanted, 2000, 20_000_000)
    except KeyboardInterrupt:
        raise Interrupted(result) from None
    return dataclasses.replace(result, cases=views, reused=journal.reused)
