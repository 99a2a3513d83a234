"""A batch from hand-ins to result. No submission can stop it, and results are kept on disk."""

import dataclasses
import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from judge.classroom.downloads.hand_in import HandIn
from judge.classroom.intake import Intake, student_of, take_in
from judge.classroom.journal import Explain, Journal
from judge.classroom.likeness import alike_pairs
from judge.classroom.program_choice import Task
from judge.core import store
from judge.core.options import StrPath
from judge.core.problem import Problem
from judge.core.progress import OnProgress, Progress
from judge.core.results.grade import GradeResult, Interrupted, SourceText, SubmissionResult
from judge.core.results.kinds import ResultKind
from judge.core.results.on_disk import SubmissionsOnDisk
from judge.core.verdict import Verdict
from judge.grading.candidates import empty_result
from judge.grading.case_views import Wanted, failed_cases, fetch_views
from judge.grading.grader import Grader, precompile_peers
from judge.programs.recognise import listing
from judge.workers.executor import Executor


class Batch(NamedTuple):
    hand_ins: Sequence[HandIn]
    task: Task
    pin: str
    """The name under which the cache keeps its results until all is finished."""
    starter: Sequence[SourceText] = ()


def pin_name(problem: StrPath, batch: StrPath) -> str:
    return store.key_of(os.path.abspath(problem), os.path.abspath(batch))


def unrun(problem: Problem, batch: Batch) -> GradeResult:
    """A dry run's result, whose rows say what would be run."""
    rows = tuple(_for(each, _unrun_row(take_in(each, batch.task))) for each in batch.hand_ins)
    return GradeResult(problem.id, rows, ResultKind.DRY_RUN, problem.title)


def _unrun_row(intake: Intake) -> SubmissionResult:
    row = SubmissionResult(
        intake.student.name, intake.path, "", Verdict.SKIPPED, None, student=intake.student
    )
    if (program := intake.program) is None:
        return dataclasses.replace(row, message=intake.message)
    message = "would run " + listing([program.in_own_words(name) for name in program.sources])
    return dataclasses.replace(row, language=program.language.id, message=message, notes=program.notes)


def _for(hand_in: HandIn, row: SubmissionResult) -> SubmissionResult:
    """The row under the name of one of those whose work it is."""
    assert row.student
    student = student_of(hand_in, row.student.status, row.student.files)
    return dataclasses.replace(row, name=hand_in.name, student=student, notes=hand_in.notes + row.notes)


def _sharing_work(batch: Batch) -> list[list[int]]:
    """The members of a group are graded once, so that they cannot get different grades."""
    sharing: defaultdict[object, list[int]] = defaultdict(list)
    for index, each in enumerate(batch.hand_ins):
        times = tuple((attempt.when, attempt.number) for attempt in each.attempts)
        sharing[(each.path, times, batch.task.chosen.get(each.id)) if each.group else index].append(index)
    return list(sharing.values())


def grade_batch(
    executor: Executor,
    problem: Problem,
    batch: Batch,
    *,
    resume: bool,
    explain: Explain | None,
    progress: OnProgress,
) -> GradeResult:
    rows, hand_ins, shared = SubmissionsOnDisk(), batch.hand_ins, _sharing_work(batch)
    result = dataclasses.replace(empty_result(executor, problem, ResultKind.BATCH), submissions=rows)
    early = (take_in(each, batch.task).program for each in hand_ins[:64])
    if problem.rules.remarks is None:
        problem = dataclasses.replace(problem, rules=dataclasses.replace(problem.rules, remarks=True))
    grader = Grader(executor, problem, peers=precompile_peers(list(filter(None, early))), examines=True)
    journal = Journal(grader, result, batch.pin, resume=resume, explain=explain)

    def work(indexes: list[int]) -> SubmissionResult:
        intake = take_in(hand_ins[indexes[0]], batch.task)
        if intake.program is None:
            return _unrun_row(intake)
        graded = journal.grade(intake.program)
        return dataclasses.replace(graded, student=intake.student, sources=intake.sources)

    stage, verdicts, to_show = f"grading {batch.task.problem}".strip(), Counter[Verdict](), _CasesToShow()
    try:
        progress(Progress(stage, 0, len(hand_ins), "student"))
        for position, submission in grader.each(shared, work):
            for index in shared[position]:
                rows.put(index, _for(hand_ins[index], submission))
                verdicts[submission.verdict] += 1
            to_show.add(submission)
            so_far = "  ".join(f"{verdict} {verdicts[verdict]}" for verdict in Verdict if verdicts[verdict])
            progress(Progress(stage, len(rows), len(hand_ins), "student", so_far))
        views = fetch_views(executor, problem, to_show.in_order(), 2000, 20_000_000)
        similar = alike_pairs(rows, batch.starter)
    except KeyboardInterrupt:
        raise Interrupted(result) from None
    return dataclasses.replace(result, cases=views, similar=similar, reused=journal.reused)


class _CasesToShow:
    """The failed cases whose inputs the staff report and the feedback will show."""

    def __init__(self) -> None:
        self._failing = Counter[Wanted]()
        self._lists: set[tuple[Wanted, ...]] = set()

    def add(self, submission: SubmissionResult) -> None:
        tests = submission.tests
        self._failing.update(
            (test.name, test.cases, each.case) for test in tests for each in test.failures[:200]
        )
        hidden = submission.hidden_tests
        visible = dataclasses.replace(submission, tests=tuple(t for t in tests if t.name not in hidden))
        self._lists |= {tuple(failed_cases(visible, 5)), tuple(failed_cases(submission, 3))}

    def in_order(self) -> list[list[Wanted]]:
        commonest = sorted(self._failing, key=lambda case: (-self._failing[case], case[0], case[2] or 0))[:10]
        return [[case] for case in commonest] + sorted(map(list, self._lists), key=str)
