"""Known solutions: their verdicts, which sets catch them, and their margin to the time limit."""

import dataclasses
import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.core.problem import Group, Problem, Solution, Test
from judge.core.program import Program
from judge.core.progress import OnProgress
from judge.core.results.audit import Check, CheckStatus, SolutionAudit
from judge.core.results.grade import SubmissionResult
from judge.core.scoring import StopAfter
from judge.core.text import count
from judge.core.verdict import Verdict
from judge.grading.candidates import grade_programs, runnable
from judge.grading.grader import Grader
from judge.grading.time_limit import SolutionTime, time_of
from judge.problems.expectations import compare, declared, is_undecided
from judge.problems.solutions import program_of
from judge.programs.definitions import language_named
from judge.programs.detection import shebang
from judge.workers.executor import Executor

_MOST_NAMED = 4
_REMOVED_FROM_PYTHON = re.compile(
    r"cannot import name 'gcd' from 'fractions'|module '(fractions|time)' has no attribute '(gcd|clock)'"
    r"|cannot import name 'clock' from 'time'|No module named '(imp|distutils|parser)'"
    r"|(cannot import name|module 'collections' has no attribute) "
    r"'(Callable|Hashable|Itera(ble|tor)|(Mutable)?(Mapping|Sequence|Set))'"
)


class GradedSolutions(NamedTuple):
    rows: list[SolutionAudit]
    right: list[Program]
    """Those that are declared right, and are accepted."""
    warnings: tuple[str, ...]
    times: dict[Program, tuple[Solution, SolutionTime]]
    """Of those that ran."""


def grade_solutions(
    executor: Executor, problem: Problem, also_right: Sequence[Program], progress: OnProgress
) -> GradedSolutions:
    """The problem's known solutions, and `also_right` where they are not among those."""
    usable = {program_of(problem, each): each for each in problem.solutions if not each.unusable}
    paths = {each.path for each in usable}
    known = {each: Solution(each.name, each.path) for each in also_right if each.path not in paths} | usable
    programs, left_out = runnable(executor, list(known))
    rows, right, times = [], [], {}
    graded = grade_programs(executor, problem, programs, progress=progress).submissions
    for program, result in zip(programs, graded, strict=True):
        solution = known[program]
        if solution.program:
            rows.append(_labelled_row(executor, problem, program, solution, result))
        else:
            rows.append(declared_row(solution, result, problem))
        # One that passed only under PyPy was written for that, so its time here says nothing.
        if result.tests and not (result.verdict is Verdict.TLE and rows[-1].verdict is Verdict.AC):
            times[program] = solution, time_of(result, problem.rules.limits.time_seconds)
        if result.accepted and solution.verdicts == (Verdict.AC,):
            right.append(program)
    unrun = [
        each for each in problem.solutions if each.unusable or (each.program and each.program not in programs)
    ]
    rows += map(_unchecked, unrun)
    if any(each.program for each in problem.solutions):
        rows.sort(key=lambda row: (row.status is CheckStatus.SKIP, row.name))
    return GradedSolutions(rows, right, left_out, times)


def _labelled_row(
    executor: Executor, problem: Problem, program: Program, solution: Solution, result: SubmissionResult
) -> SolutionAudit:
    """A package's submission, by the rules of its format."""
    if is_undecided(solution, result):
        result = Grader(executor, dataclasses.replace(problem, tests=_unstopped(problem.tests))).grade(
            program
        )
    status, note = compare(solution, result, problem.tests.points)
    if status is CheckStatus.FAIL and result.verdict is Verdict.TLE and program.language.id == "python":
        # Packages are usually labelled under PyPy, which is what problemtools and DOMjudge run.
        pypy = dataclasses.replace(program, language=language_named("pypy", problem.languages))
        second = Grader(executor, problem).grade(pypy)
        if compare(solution, second, problem.tests.points)[0] is CheckStatus.PASS:
            result, status, note = second, CheckStatus.WARN, "under PyPy; under CPython it is too slow"
    if status is CheckStatus.FAIL and (why := _older_python(program, result)):
        return _unchecked(dataclasses.replace(solution, unusable=why))
    return audit_row(result, declared(solution), status, note)


def _older_python(program: Program, result: SubmissionResult) -> str | None:
    """Why a program that did not compile, or crashed, is taken to need a Python 3 of the past."""
    crashes = [test.stderr for test in result.tests if test.verdict is Verdict.RE]
    if program.language.id not in ("python", "pypy") or not (crashes or result.verdict is Verdict.CE):
        return None
    asked = re.search(r"python(3\.[0-9]+)", " ".join(shebang(dict(program.files)[program.main])))
    if asked and f"{asked[1]}." not in result.toolchain:
        return f"its shebang asks for Python {asked[1]}, and it does not run under {result.toolchain}"
    removed = next(filter(None, map(_REMOVED_FROM_PYTHON.search, crashes)), None)
    return f"it needs an older Python 3: {removed[0]}" if removed else None


def _unstopped(group: Group) -> Group:
    """Tests that were skipped only to save time are run too."""
    members = tuple(each if isinstance(each, Test) else _unstopped(each) for each in group.members)
    stop = StopAfter.NEVER if group.stop is StopAfter.TIMEOUT else group.stop
    return dataclasses.replace(group, members=members, stop=stop)


def _unchecked(solution: Solution) -> SolutionAudit:
    language = solution.program.language.name if solution.program else ""
    why = solution.unusable or f"the toolchain for {language} is not installed"
    return SolutionAudit(solution.name, declared(solution), Verdict.SKIPPED, CheckStatus.SKIP, note=why)


def audit_row(result: SubmissionResult, declared: str, status: CheckStatus, note: str = "") -> SolutionAudit:
    slowest = max([0.0, *(test.cpu_seconds for test in result.tests)])
    return SolutionAudit(
        result.name,
        declared,
        result.verdict,
        status,
        sets={each.name: each.verdict for each in result.sets},
        slowest_seconds=slowest,
        time_limit_seconds=result.time_limit_seconds,
        score=result.score,
        note=note,
    )


def declared_row(solution: Solution, result: SubmissionResult, problem: Problem) -> SolutionAudit:
    """By its verdict, and by any score or verdicts for single sets that it declares."""
    wishes = [" or ".join(solution.verdicts)] if len(solution.verdicts) < _MOST_NAMED else []
    faults = [] if result.verdict in solution.verdicts else [result.message]
    sets = {each.name: each.verdict for each in result.sets}
    is_whole = {each.name for each in problem.case_sets} <= sets.keys()
    for wanted in solution.expectations:
        if wanted.score:
            low, high = wanted.score
            wishes.append(f"{low:g} points" if low == high else f"{low:g} to {high:g} points")
            if is_whole and not low - 1e-4 <= (result.score or 0) <= high + 1e-4:
                faults.append(f"it scores {result.score or 0:g}")
        else:
            wishes.append(f"{wanted.tests}: {' or '.join(wanted.permitted)}")
            if wanted.tests in sets and sets[wanted.tests] not in wanted.permitted:
                faults.append(f"it gets {sets[wanted.tests]} on {wanted.tests}")
    status = CheckStatus.FAIL if faults else CheckStatus.PASS
    note = "; ".join(filter(None, faults)) or result.message
    return audit_row(result, ", ".join(wishes) or "a rejection", status, note)


def solution_checks(rows: Sequence[SolutionAudit]) -> list[Check]:
    checked = [row for row in rows if row.status != CheckStatus.SKIP]
    wrong = [
        f"{row.name}: declared {row.declared}, got {row.verdict}. {row.note}".strip()
        for row in checked
        if row.status == CheckStatus.FAIL
    ]
    summary = f"{len(checked) - len(wrong)} of {count(len(checked), 'program')} get their declared verdict"
    if len(rows) > len(checked):
        summary += f"; {len(rows) - len(checked)} not checked"
    accepted = [row for row in checked if row.verdict is Verdict.AC]
    tight = [
        f"{row.name} needs {row.slowest_seconds:.2f} s of its {row.time_limit_seconds:g} s"
        for row in accepted
        if row.slowest_seconds * 2 > row.time_limit_seconds
    ]
    tight += [
        f"{row.name} is only just too slow: {row.slowest_seconds:.2f} s against {row.time_limit_seconds:g} s"
        for row in checked
        if row.verdict is Verdict.TLE and 1 < row.slowest_seconds / row.time_limit_seconds < 1.4
    ]
    known = Check.of("known solutions", summary, wrong)
    share = max((row.slowest_seconds / row.time_limit_seconds for row in accepted), default=0)
    said = f"the slowest accepted solution uses {share:.0%} of its limit"
    margin = Check.of("time margin", said if accepted else "no accepted solution was run", doubts=tight)
    return [
        known if checked else Check(known.name, CheckStatus.SKIP, known.summary),
        margin if accepted or tight else Check(margin.name, CheckStatus.SKIP, margin.summary),
    ]
