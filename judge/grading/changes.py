"""Compares a rejudge with the earlier result: who moved, and why."""

from collections.abc import Iterator

from judge.core import text
from judge.core.errors import UsageError
from judge.core.results.assignment import AssignmentResult
from judge.core.results.grade import Change, GradeResult, SubmissionResult
from judge.core.verdict import Verdict


def _key(submission: SubmissionResult) -> str:
    return submission.student.id if submission.student else submission.path


def changes_between(before: GradeResult, after: GradeResult) -> tuple[Change, ...]:
    if isinstance(before, AssignmentResult) != isinstance(after, AssignmentResult):
        raise UsageError("the result of an assignment can be compared only with that of an assignment")
    places = {_key(each): index for index, each in enumerate(before.submissions)}
    changes = []
    for position, new in enumerate(after.submissions):
        index = places.pop(_key(new), None)
        if index is None:
            changes.append(_change(new, None, new, ("not in the earlier result",)))
        elif ((old := before.submissions[index]).verdict, old.score) != (new.verdict, new.score):
            if isinstance(before, AssignmentResult) and isinstance(after, AssignmentResult):
                reasons = tuple(_reasons_for_total(before, after, index, position))
            else:
                reasons = tuple(_reasons(before, after, old, new))
            changes.append(_change(new, old, new, reasons or ("nothing that was recorded has changed",)))
    gone = [] if after.interrupted else [before.submissions[index] for index in places.values()]
    return (*changes, *(_change(old, old, None, ("no longer handed in",)) for old in gone))


def _change(
    whose: SubmissionResult, old: SubmissionResult | None, new: SubmissionResult | None, why: tuple[str, ...]
) -> Change:
    was, scored = (old.verdict, old.score) if old else (None, None)
    now, scores = (new.verdict, new.score) if new else (None, None)
    return Change(_key(whose), whose.name, was, now, score_before=scored, score_after=scores, reasons=why)


def _reasons_for_total(
    before: AssignmentResult, after: AssignmentResult, was: int, now: int
) -> Iterator[str]:
    """`was` and `now` are the student's positions in the two results."""
    earlier = {problem.name: (problem, submission) for problem, submission in before.work_of(was)}
    for problem, new in after.work_of(now):
        if problem.name not in earlier:
            yield f"{problem.name} is new"
            continue
        former, old = earlier.pop(problem.name)
        if former.points != problem.points:
            yield f"{problem.name}: its points changed"
        if (old.verdict, old.score) != (new.verdict, new.score):
            yield from (
                f"{problem.name}: {each}" for each in _reasons(former.result, problem.result, old, new)
            )
    yield from (f"{name} was removed" for name in earlier)
    first, second = before.standings[was].adjustments, after.standings[now].adjustments
    yield from (each.words for each in second if each not in first)
    kept = {each.reason for each in second}
    yield from (f"no longer {each.words}" for each in first if each.reason not in kept)


def _reasons(
    before: GradeResult, after: GradeResult, old: SubmissionResult, new: SubmissionResult
) -> Iterator[str]:
    if old.source_digest != new.source_digest:
        yield "the source changed" if old.status is new.status else f"{old.status} before, {new.status} now"
        return
    seen = {test.verdict for each in (old, new) for test in each.tests}
    if Verdict.TLE in seen and old.time_limit_seconds != new.time_limit_seconds:
        yield f"the time limit went from {old.time_limit_seconds:g} s to {new.time_limit_seconds:g} s"
    for verdict, what in ((Verdict.MLE, "memory"), (Verdict.OLE, "output")):
        first, second = (getattr(each.limits, f"{what}_bytes") for each in (before, after))
        if verdict in seen and first != second:
            yield f"the {what} limit went from {text.size(first)} to {text.size(second)}"
    if old.toolchain != new.toolchain:
        yield f"the toolchain went from {old.toolchain or 'none'} to {new.toolchain or 'none'}"
    earlier, later = ({test.name: test.verdict for test in each.tests} for each in (old, new))
    moved = []
    for name in later | earlier:
        was, now = earlier.get(name), later.get(name)
        if was is None and now and now.is_rejection:
            moved.append(f"the new test {name} gives {now}")
        elif now is None and was and was.is_rejection:
            moved.append(f"the failed test {name} was removed")
        elif (
            was and now and was != now and (was.is_rejection or now.is_rejection or Verdict.JE in (was, now))
        ):
            changed = "" if before.test_digests.get(name) == after.test_digests.get(name) else " changed, and"
            moved.append(f"the test {name}{changed} went from {was} to {now}")
    yield from moved[:4]
    if len(moved) > 4:
        yield f"{len(moved) - 4} more tests moved"
    if not moved and (earlier.keys() != later.keys() or before.test_digests != after.test_digests):
        yield "the tests changed, and so their share of the points"
    elif not moved and old.sets != new.sets:
        yield "the points or the scoring of the case sets changed"
