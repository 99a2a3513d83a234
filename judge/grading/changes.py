"""Compares a rejudge with the earlier result: who moved, and why."""

from collections.abc import Iterator

from judge import text
from judge.model.results.grade import Change, GradeResult, SubmissionResult
from judge.model.verdict import Verdict


def _key(submission: SubmissionResult) -> str:
    return submission.student.id if submission.student else submission.path


def changes_between(before: GradeResult, after: GradeResult) -> tuple[Change, ...]:
    places = {_key(each): index for index, each in enumerate(before.submissions)}
    changes = []
    for new in after.submissions:
        index = places.pop(_key(new), None)
        old = None if index is None else before.submissions[index]
        if old is None:
            changes.append(
                Change(
                    _key(new), new.name, None, new.verdict, None, new.score, ("not in the earlier result",)
                )
            )
        elif (old.verdict, old.score) != (new.verdict, new.score):
            reasons = tuple(_reasons(before, after, old, new)) or ("nothing that was recorded has changed",)
            changes.append(
                Change(_key(new), new.name, old.verdict, new.verdict, old.score, new.score, reasons)
            )
    for key, index in places.items() if not after.interrupted else ():
        old = before.submissions[index]
        changes.append(Change(key, old.name, old.verdict, None, old.score, None, ("no longer handed in",)))
    return tuple(changes)


def _reasons(
    before: GradeResult, after: GradeResult, old: SubmissionResult, new: SubmissionResult
) -> Iterator[str]:
    if old.source_digest != new.source_digest:
        yield "the source changed"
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
            changed = " changed, and" * (before.test_digests.get(name) != after.test_digests.get(name))
            moved.append(f"the test {name}{changed} went from {was} to {now}")
    yield from moved[:4]
    if len(moved) > 4:
        yield f"{len(moved) - 4} more tests moved"
    if not moved and (earlier.keys() != later.keys() or before.test_digests != after.test_digests):
        yield "the tests changed, and so their share of the points"
    elif not moved and old.sets != new.sets:
        yield "the points or the scoring of the case sets changed"
