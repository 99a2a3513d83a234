"""The audit of a problem package: its input validators, and its submissions against their labels."""

import dataclasses
import re
from collections.abc import Sequence

from judge.checking.dispatch import check_output
from judge.core.errors import JudgeError, ProblemError, UnavailableError
from judge.core.input import File
from judge.core.problem import Group, InputValidator, Problem, Solution, Test
from judge.core.program import Program
from judge.core.progress import OnProgress
from judge.core.results.audit import AuditResult, Check, CheckStatus, SolutionAudit
from judge.core.results.grade import SubmissionResult
from judge.core.rules import Rules
from judge.core.scoring import StopAfter
from judge.core.spool import Spool
from judge.core.text import count
from judge.core.verdict import Verdict
from judge.grading.candidates import grade_programs, runnable
from judge.grading.grader import Grader
from judge.problems.expectations import compare, declared, is_undecided
from judge.problems.validation import InputCheck, with_flags
from judge.programs.definitions import language_named
from judge.programs.detection import shebang
from judge.sandbox.runner import Runner
from judge.search.audit.solutions import audit_row, solution_checks
from judge.workers.executor import Executor

_REMOVED_FROM_PYTHON = re.compile(
    r"cannot import name 'gcd' from 'fractions'|module '(fractions|time)' has no attribute '(gcd|clock)'"
    r"|cannot import name 'clock' from 'time'|No module named '(imp|distutils|parser)'"
    r"|(cannot import name|module 'collections' has no attribute) "
    r"'(Callable|Hashable|Itera(ble|tor)|(Mutable)?(Mapping|Sequence|Set))'"
)


def audit_package(executor: Executor, problem: Problem, progress: OnProgress) -> AuditResult:
    validation = _input_check(executor, problem)
    labelled = {each.program: each for each in problem.solutions if each.program}
    programs, left_out = runnable(executor, list(labelled))
    rows = [_unchecked(each) for each in problem.solutions if each.program not in programs]
    graded = grade_programs(executor, problem, programs, progress=progress)
    for program, result in zip(programs, graded.submissions, strict=True):
        rows.append(_row(executor, problem, program, labelled[program], result))
    rows.sort(key=lambda row: (row.status is CheckStatus.SKIP, row.name))
    return AuditResult(
        problem.id,
        (validation, *_output_checks(executor, problem), *solution_checks(rows)),
        title=problem.title,
        solutions=tuple(rows),
        sandbox=graded.sandbox,
        warnings=problem.warnings + problem.unaudited + left_out,
    )


def _row(
    executor: Executor, problem: Problem, program: Program, solution: Solution, result: SubmissionResult
) -> SolutionAudit:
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


def _older_python(program: Program, result: SubmissionResult) -> str:
    """Why a program that did not compile, or crashed, is taken to need a Python 3 of the past."""
    crashes = [test.stderr for test in result.tests if test.verdict is Verdict.RE]
    if program.language.id not in ("python", "pypy") or not (crashes or result.verdict is Verdict.CE):
        return ""
    asked = re.search(r"python(3\.[0-9]+)", " ".join(shebang(dict(program.files)[program.main])))
    if asked and f"{asked[1]}." not in result.toolchain:
        return f"its shebang asks for Python {asked[1]}, and it does not run under {result.toolchain}"
    removed = next(filter(None, map(_REMOVED_FROM_PYTHON.search, crashes)), None)
    return f"it needs an older Python 3: {removed[0]}" if removed else ""


def _unstopped(group: Group) -> Group:
    """Tests that were skipped only to save time are run too."""
    members = tuple(each if isinstance(each, Test) else _unstopped(each) for each in group.members)
    stop = StopAfter.NEVER if group.stop is StopAfter.TIMEOUT else group.stop
    return dataclasses.replace(group, members=members, stop=stop)


def _unchecked(solution: Solution) -> SolutionAudit:
    language = solution.program.language.name if solution.program else ""
    why = solution.unusable or f"the toolchain for {language} is not installed"
    return SolutionAudit(solution.name, declared(solution), Verdict.SKIPPED, CheckStatus.SKIP, note=why)


def rejections_job(runner: Runner, validator: InputValidator, tests: Sequence[Test]) -> dict[str, str]:
    """Why the validator refuses each input that it does."""
    checks = {flagged: InputCheck(runner, [flagged]) for flagged in {with_flags(validator, t) for t in tests}}
    return {
        test.name: fault for test in tests if (fault := checks[with_flags(validator, test)].fault(test.given))
    }


def output_fault_job(runner: Runner, rules: Rules, test: Test, output: File, is_valid: bool) -> str:
    given, answer, printed = (Spool.of_file(file.path) for file in (test.input, test.answer, output))
    try:
        finding = check_output(runner, rules, test.checker or rules.checker, given, answer, printed)
    except ProblemError as error:
        return f"{test.name}: {error}"
    if (finding.verdict is Verdict.AC) == is_valid:
        return ""
    return f"{test.name} must be {'accepted' if is_valid else 'rejected'}, but gets {finding.verdict}"


def _output_checks(executor: Executor, problem: Problem) -> list[Check]:
    samples = problem.sample_outputs
    jobs = [executor.submit(output_fault_job, problem.rules, *sample) for sample in samples]
    faults = tuple(fault for job in jobs if (fault := job.result()))
    summary = f"{count(len(samples), 'output')} to try it with: {count(len(faults), 'fault')}"
    return (
        [Check("checker", CheckStatus.FAIL if faults else CheckStatus.PASS, summary, faults[:20])]
        if jobs
        else []
    )


def _input_check(executor: Executor, problem: Problem) -> Check:
    tests = list(problem.tests)
    inputs, notes = [*tests, *problem.invalid_tests], problem.unusable_validators
    if not problem.validators:
        return Check("input validators", CheckStatus.SKIP, "there is none that can be run", notes)
    jobs = {each.name: executor.submit(rejections_job, each, inputs) for each in problem.validators}
    faults, passed = [], {test.name for test in problem.invalid_tests}
    for name, job in jobs.items():
        try:
            refused = job.result()
        except UnavailableError as error:
            notes, passed = (*notes, f"{name} was not run: {error}"), set()
            continue
        except JudgeError as error:
            faults.append(str(error))
            continue
        passed -= refused.keys()
        faults += [
            f"{name} rejects {test.name}: {refused[test.name]}" for test in tests if test.name in refused
        ]
    faults += [f"no validator rejects {name}" for name in sorted(passed)]
    summary = (
        f"{count(len(jobs), 'validator')} on {count(len(inputs), 'input')}: {count(len(faults), 'fault')}"
    )
    status = CheckStatus.WARN if notes else CheckStatus.PASS
    return Check("input validators", CheckStatus.FAIL if faults else status, summary, (*faults[:20], *notes))
