"""Adds the problems' results up to a total and a place for each student."""

import dataclasses
import itertools
from collections.abc import Sequence

from judge.classroom.assignment.settings import Assignment
from judge.classroom.assignment.terms import Terms
from judge.classroom.downloads.hand_in import HandIn
from judge.classroom.intake import student_of
from judge.core.errors import UsageError
from judge.core.results.assignment import (
    Adjustment,
    AdjustmentKind,
    AssignmentResult,
    GradedProblem,
    Standing,
)
from judge.core.results.grade import GradeResult, SetResult, SubmissionResult, TestResult
from judge.core.results.kinds import ResultKind
from judge.core.results.student import Status
from judge.core.verdict import Verdict
from judge.programs.recognise import listing

_DIGITS = 4
_UNDECIDED = (Status.AMBIGUOUS, Status.REFUSED)


def graded_problem(name: str, points: float | None, result: GradeResult) -> GradedProblem:
    if points and not result.max_score and result.kind is ResultKind.BATCH:
        raise UsageError(f"the problem {name} has no greatest score to scale to its `points`; leave them out")
    whole = dataclasses.replace(result, submissions=tuple(result.submissions))
    return GradedProblem(name, result.max_score if points is None else points, whole)


def added_up(
    assignment: Assignment, problems: Sequence[GradedProblem], terms: Sequence[Terms]
) -> AssignmentResult:
    points = [each.points for each in problems]
    most = None if None in points else round(sum(filter(None, points)), _DIGITS)
    rows, standings = [], []
    of_groups: dict[str, Standing] = {}
    for index, own_terms in enumerate(terms):
        work = [(problem, problem.result.submissions[index]) for problem in problems]
        scores = {problem.name: _points_for(problem, submission) for problem, submission in work}
        row = _total_row(work, scores, own_terms)
        assert row.student
        standing = _standing(row.student.id, work, own_terms, assignment, most)
        rows.append(dataclasses.replace(row, score=standing.score))
        standings.append(standing)
        # A member for whom the teacher chose another file stands for the group only if nobody else can.
        if (shared := own_terms.of_group) and (row.path not in of_groups or shared.files == own_terms.files):
            of_groups[row.path] = _standing(row.student.id, work, shared, assignment, most)
    first = problems[0].result
    return AssignmentResult(
        problem=assignment.path.stem,
        submissions=tuple(rows),
        kind=ResultKind.ASSIGNMENT,
        title=assignment.title,
        max_score=most,
        sandbox=first.sandbox,
        warnings=(*(f"{p.name}: {each}" for p in problems for each in p.result.warnings), *_doubts(problems)),
        reused=sum(each.result.reused for each in problems),
        problems=tuple(problems),
        standings=ranked(standings),
        column=assignment.column,
        group_standings=tuple(standing for path, standing in of_groups.items() if path),
    )


def so_far(
    assignment: Assignment, results: Sequence[GradeResult], hand_ins: Sequence[HandIn], terms: Sequence[Terms]
) -> AssignmentResult:
    """What an interrupted run had finished. `results` are those of the problems that it had begun."""
    problems = []
    for problem, result in itertools.zip_longest(assignment.problems, results):
        result = result or GradeResult(problem.name, (), ResultKind.BATCH)
        finished = {each.student.id: each for each in result.submissions if each.student}
        rows = [finished.get(each.id) or _unfinished_row(each) for each in hand_ins]
        problems.append(
            graded_problem(problem.name, problem.points, dataclasses.replace(result, submissions=rows))
        )
    return added_up(assignment, problems, terms)


def _unfinished_row(hand_in: HandIn) -> SubmissionResult:
    student = student_of(hand_in, Status.GRADED, ())
    return SubmissionResult(
        hand_in.name, hand_in.path, "", Verdict.SKIPPED, None, message="not graded yet", student=student
    )


ByProblem = Sequence[tuple[GradedProblem, SubmissionResult]]


def _points_for(problem: GradedProblem, submission: SubmissionResult) -> float | None:
    if submission.score is None or submission.verdict is Verdict.JE:
        return None
    if problem.points is None or not problem.result.max_score:
        return submission.score if problem.points is None else 0
    return round(submission.score * problem.points / problem.result.max_score, _DIGITS)


def _is_open(work: ByProblem, scores: dict[str, float | None]) -> bool:
    """Whether some work could not be judged. A missing program just earns nothing."""
    return any(
        scores[problem.name] is None and each.status not in (Status.MISSING, Status.ABSENT)
        for problem, each in work
    )


def _total(work: ByProblem, scores: dict[str, float | None]) -> float | None:
    known = [score for score in scores.values() if score is not None]
    return None if _is_open(work, scores) or not known else round(sum(known), _DIGITS)


def _standing(
    key: str, work: ByProblem, terms: Terms, assignment: Assignment, most: float | None
) -> Standing:
    scores = {problem.name: _points_for(problem, submission) for problem, submission in work}
    raw, adjustments = _total(work, scores), []
    for problem, _ in work:
        if (override := terms.scores.get(problem.name)) and override.score is not None:
            gain = round(override.score - (scores[problem.name] or 0), _DIGITS)
            reason = f"{problem.name} set to {override.score:g}: {override.reason}"
            adjustments.append(Adjustment(AdjustmentKind.OVERRIDE, gain, reason, problem.name))
            scores[problem.name] = override.score
    score = _total(work, scores)
    if score is not None and terms.late and (penalty := assignment.penalty):
        base = score if most is None else most
        loss = penalty.points(base) * terms.periods_late(penalty.period)
        limit = assignment.penalty_limit.points(base) if assignment.penalty_limit else loss
        loss = round(max(0, min(loss, limit, score)), _DIGITS)
        adjustments.append(Adjustment(AdjustmentKind.LATE, 0 - loss, f"handed in {terms.lateness}"))
        score = round(score - loss, _DIGITS)
    if (override := terms.scores.get("")) and override.score is not None:
        before = score if score is not None else sum(each.points for each in adjustments)
        reason = f"total set to {override.score:g}: {override.reason}"
        adjustments.append(
            Adjustment(AdjustmentKind.OVERRIDE, round(override.score - before, _DIGITS), reason)
        )
        score = override.score
    for each in terms.overrides:
        if each.adjust is None:
            continue
        gain = each.adjust
        if score is not None or not _is_open(work, scores):
            gain = max(gain, 0 - (score or 0))
            score = round((score or 0) + gain, _DIGITS)
        adjustments.append(Adjustment(AdjustmentKind.ADJUST, gain, _about(each.problem, each.reason)))
    comments = (_about(each.problem, each.comment) for each in terms.overrides if each.comment)
    return Standing(key, raw, tuple(adjustments), score, comments=tuple(comments))


def _about(problem: str, words: str) -> str:
    return f"{problem}: {words}" if problem else words


def _total_row(work: ByProblem, scores: dict[str, float | None], terms: Terms) -> SubmissionResult:
    """It holds no test data, only each problem's verdict and points."""
    submissions = [each for _, each in work]
    first, statuses = submissions[0], {each.status for each in submissions}
    assert first.student
    status = next(
        each for each in (*_UNDECIDED, Status.GRADED, Status.MISSING, Status.ABSENT) if each in statuses
    )
    verdicts = [each.verdict for each in submissions]
    verdict = min(
        verdicts, key=lambda each: (each is not Verdict.JE, not each.is_rejection, each is Verdict.AC)
    )
    return SubmissionResult(
        first.name,
        first.path,
        " ".join(dict.fromkeys(each.language for each in submissions if each.language)),
        verdict,
        None,
        tests=tuple(TestResult(problem.name, each.verdict) for problem, each in work),
        sets=tuple(
            SetResult(p.name, each.verdict, scores[p.name], p.points, tests=(p.name,)) for p, each in work
        ),
        notes=(
            *(note for note in first.notes if all(note in each.notes for each in submissions)),
            *([f"extension until {terms.extension:%Y-%m-%d %H:%M}"] if terms.extension else []),
        ),
        student=dataclasses.replace(first.student, status=status),
    )


def ranked(standings: Sequence[Standing]) -> tuple[Standing, ...]:
    """Equal scores share a place, and the next place is left out: 1, 2, 2, 4."""
    scores = sorted((each.score for each in standings if each.score is not None), reverse=True)
    places: dict[float | None, int] = {}
    for place, score in enumerate(scores, 1):
        places.setdefault(score, place)
    return tuple(dataclasses.replace(each, place=places.get(each.score)) for each in standings)


def _doubts(problems: Sequence[GradedProblem]) -> list[str]:
    warnings = []
    for problem in problems:
        for status, meaning in (
            (Status.MISSING, "no file was found"),
            (Status.AMBIGUOUS, "the file is in doubt"),
        ):
            if people := [each.name for each in problem.result.submissions if each.status is status]:
                warnings.append(
                    f"{problem.name}: {meaning} for {listing(people)}; an override's `file` names one"
                )
    return warnings
