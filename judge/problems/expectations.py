"""Whether a known solution's result is what its problem expects of it."""

import fnmatch
import re
from collections.abc import Iterable, Iterator

from judge.core.problem import Expectation, Solution
from judge.core.results.audit import CheckStatus
from judge.core.results.grade import SubmissionResult
from judge.core.verdict import Verdict

CODES = {
    "AC": (Verdict.AC,),
    "WA": (Verdict.WA, Verdict.PE, Verdict.OLE),
    "TLE": (Verdict.TLE,),
    "RTE": (Verdict.RE, Verdict.MLE),
    "CE": (Verdict.CE,),
}
"""The ICPC format's verdicts, and ours that each stands for."""


def matches(pattern: str, path: str) -> bool:
    """A pattern matches a path or any of its parents; it may hold * and {a,b}."""
    if braces := re.search(r"\{([^{}]*)\}", pattern):
        before, after = pattern[: braces.start()], pattern[braces.end() :]
        return any(matches(before + each + after, path) for each in braces[1].split(","))
    wanted, parts = pattern.strip("/").split("/"), path.split("/")
    return len(wanted) <= len(parts) and all(map(fnmatch.fnmatchcase, parts, wanted))


def named(verdicts: Iterable[Verdict]) -> str:
    """In the format's words, where one of them stands for several that are here."""
    left = set(verdicts)
    whole = [code for code, members in CODES.items() if left.issuperset(members)]
    return " or ".join([*whole, *sorted(left.difference(*(CODES[code] for code in whole)))])


def declared(solution: Solution) -> str:
    if any(each.is_partial for each in solution.expectations):
        return "PARTIAL"
    return named(solution.verdicts) or ("submissions.yaml" if solution.expectations else "nothing")


def is_undecided(solution: Solution, result: SubmissionResult) -> bool:
    """Whether a rule about some of the tests rests on ones that were skipped."""
    for wanted in solution.expectations:
        seen = {test.verdict for test in result.tests if matches(wanted.tests, test.name)}
        is_open = wanted.required and seen.isdisjoint(wanted.required)
        if Verdict.SKIPPED in seen and wanted.tests != "*" and (is_open or seen == {Verdict.SKIPPED}):
            return result.verdict is not Verdict.CE
    return False


def compare(solution: Solution, result: SubmissionResult, most: float | None) -> tuple[CheckStatus, str]:
    """A check's status, and a note."""
    if result.verdict is Verdict.JE:
        faults = (test.message for test in result.tests if test.verdict is Verdict.JE)
        return CheckStatus.FAIL, result.message or next(faults)
    if not solution.expectations:
        return CheckStatus.SKIP, "its folder states no verdict"
    found = [breach for each in solution.expectations for breach in _breaches(each, result, most)]
    for status in (CheckStatus.FAIL, CheckStatus.WARN):
        if notes := [note for grade, note in found if grade is status]:
            return status, "; ".join(dict.fromkeys(filter(None, [*notes, result.message])))
    return CheckStatus.PASS, ""


def _breaches(
    wanted: Expectation, result: SubmissionResult, most: float | None
) -> Iterator[tuple[CheckStatus, str]]:
    tests = [test for test in result.tests if matches(wanted.tests, test.name)]
    seen = {test.verdict for test in tests if result.verdict is not Verdict.CE} or {result.verdict}
    where, score = "", result.score or 0
    if wanted.tests != "*":
        where = f" on {wanted.tests}"
        score = sum(each.score or 0 for each in result.sets if matches(wanted.tests, each.name))
    if wanted.permitted and (stray := seen - {Verdict.SKIPPED, *wanted.permitted}):
        if wanted.is_strict or result.verdict not in wanted.required:
            yield CheckStatus.FAIL, f"{named(stray)} is not permitted{where}"
        elif result.verdict is not Verdict.AC:
            yield CheckStatus.WARN, f"some tests give {named(stray)}"
    may_be_skipped = () if wanted.tests == "*" else (Verdict.SKIPPED,)
    if wanted.required and seen.isdisjoint((*may_be_skipped, *wanted.required)):
        yield CheckStatus.FAIL, f"{named(wanted.required)} is required{where}"
    if wanted.message and not any(wanted.message in test.message for test in tests):
        yield CheckStatus.FAIL, f"no judge message{where} holds '{wanted.message}'"
    if wanted.score and not wanted.score[0] - 1e-4 <= score <= wanted.score[1] + 1e-4:
        ends = " to ".join(f"{end:g}" for end in dict.fromkeys(wanted.score))
        yield CheckStatus.FAIL, f"it scores {score:g}{where}, not {ends}"
    if wanted.is_partial and (not score or (most is not None and score >= most)):
        yield CheckStatus.FAIL, f"it scores {score:g}"
