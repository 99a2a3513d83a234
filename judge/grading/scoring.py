"""Which tests need not be run, and what the results add up to. It depends on no order of finishing."""

from collections.abc import Mapping
from typing import NamedTuple

from judge.core.problem import Group, Test
from judge.core.results.grade import SetResult, TestResult
from judge.core.scoring import Aggregate, Passes, StopAfter
from judge.core.verdict import Verdict


class _Subtotal(NamedTuple):
    passed: bool
    score: float
    verdicts: list[Verdict]
    cases: int = 1


class ScoreSheet:
    """Walks the scoring tree in order. A test with no result yet is taken to pass."""

    def __init__(self, root: Group, results: Mapping[str, TestResult], fail_fast: bool = False) -> None:
        self.skipped: set[str] = set()
        self.sets: list[SetResult] = []
        self._results, self._fail_fast = results, fail_fast
        self._halted, self._hidden = False, root.hidden_tests()
        self._failed_groups: set[str] = set()
        whole = self._group(root, skipping=False)
        ran = [
            results[test.name].verdict
            for test in root
            if test.name in results and test.name not in self.skipped
        ]
        self.verdict = _overall(whole.verdicts)
        if Verdict.JE in ran or self.verdict is Verdict.SKIPPED:
            self.verdict = _overall(ran)
        elif root.passes is not Passes.ALWAYS and whole.passed and whole.score == root.points:
            self.verdict = Verdict.AC  # The package forgives what failed.
        self.score = None if self.verdict is Verdict.JE else tidy(whole.score)

    def _group(self, group: Group, skipping: bool) -> _Subtotal:
        skipping = skipping or not self._failed_groups.isdisjoint(group.depends)
        parts, scored, position, has_broken_off = [], [], len(self.sets), False
        for member in group.members:
            if isinstance(member, Test):
                part = self._test(member, group, skipping)
            else:
                part = self._group(member, skipping)
            if isinstance(member, Test) or member.counted:
                parts.append(part)
                if not has_broken_off:  # A package's grader is given only the results that there are.
                    scored.append(part)
            if group.stop is StopAfter.REJECTION and not (part.passed or Verdict.JE in part.verdicts):
                skipping = has_broken_off = True
            elif group.stop is StopAfter.TIMEOUT:
                skipping = skipping or Verdict.TLE in part.verdicts
        verdicts = [verdict for part in parts for verdict in part.verdicts]
        enough = any if group.passes is Passes.ANY else all
        passed = group.passes is Passes.ALWAYS or enough(part.passed for part in parts)
        score = _aggregate(group, scored) if passed and scored else 0.0
        if any(verdict not in (Verdict.AC, Verdict.JE) for verdict in verdicts):
            self._failed_groups.add(group.name)
        if tests := tuple(member.name for member in group.members if isinstance(member, Test)):
            verdict = _overall(verdicts)
            earned = None if verdict is Verdict.JE else tidy(score)
            most = None if group.points is None else tidy(group.points)
            hidden = not self._hidden.isdisjoint(tests)
            shown = tuple(name for name in tests if hidden and name not in self._hidden)
            self.sets.insert(position, SetResult(group.name, verdict, earned, most, hidden, tests, shown))
        return _Subtotal(passed, score, verdicts)

    def _test(self, test: Test, group: Group, skipping: bool) -> _Subtotal:
        if skipping or self._halted:
            self.skipped.add(test.name)
            return _Subtotal(False, group.reject_points, [Verdict.SKIPPED])
        result = self._results.get(test.name)
        if result is None:
            return _Subtotal(True, 0.0, [Verdict.AC])
        self._halted = self._fail_fast and result.verdict.is_rejection
        accepted = result.verdict is Verdict.AC
        cases = 1 if result.headerless else result.cases  # Naming a case must change no score.
        is_by_case = group.aggregate is Aggregate.CASES and not result.headerless
        worth = group.accept_points if test.points is None else test.points
        if result.points is not None:
            score = result.points
        elif result.credit is not None:
            score = worth * result.credit
        elif is_by_case and result.wrong_cases and all(each.case for each in result.failures):
            score = worth * max(0, 1 - result.wrong_cases / cases)
        else:
            score = worth if accepted else group.reject_points
        return _Subtotal(accepted, score, [result.verdict], cases)


def _aggregate(group: Group, parts: list[_Subtotal]) -> float:
    if group.aggregate is Aggregate.CASES:
        return sum(part.score * part.cases for part in parts) / sum(part.cases for part in parts)
    return group.aggregate.of([part.score for part in parts])


def _overall(verdicts: list[Verdict]) -> Verdict:
    if Verdict.JE in verdicts:
        return Verdict.JE
    rejection = next((verdict for verdict in verdicts if verdict.is_rejection), None)
    return rejection or (Verdict.SKIPPED if Verdict.SKIPPED in verdicts else Verdict.AC)


def tidy(score: float) -> float:
    """Without the dust of floating-point sums, and whole where it can be."""
    rounded = round(score, 4)
    return int(rounded) if rounded == int(rounded) else rounded
