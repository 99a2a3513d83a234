"""Whether the input validators and the checker accept and reject what they should."""

from collections.abc import Sequence

from judge.checking.output_checker import OutputChecker
from judge.core.errors import JudgeError, ProblemError, UnavailableError
from judge.core.input import File
from judge.core.problem import InputValidator, Problem, Test
from judge.core.results.audit import Check, CheckStatus
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.text import count
from judge.core.verdict import Verdict
from judge.problems.validation import InputCheck, with_flags
from judge.sandbox.runner import Runner
from judge.workers.executor import Executor


def rejections_job(runner: Runner, validator: InputValidator, tests: Sequence[Test]) -> dict[str, str]:
    """Why the validator refuses each input that it does."""
    checks = {flagged: InputCheck(runner, [flagged]) for flagged in {with_flags(validator, t) for t in tests}}
    return {
        test.name: fault for test in tests if (fault := checks[with_flags(validator, test)].fault(test.given))
    }


def output_fault_job(runner: Runner, rules: Rules, test: Test, output: File, is_valid: bool) -> str | None:
    given, answer, printed = (Spool.of_file(file.path) for file in (test.input, test.answer, output))
    try:
        finding = OutputChecker(runner, rules, test.checker or rules.checker, given, answer).check(printed)
    except ProblemError as error:
        return f"{test.name}: {error}"
    if (finding.verdict is Verdict.AC) == is_valid:
        return None
    return f"{test.name} must be {'accepted' if is_valid else 'rejected'}, but gets {finding.verdict}"


def checker_checks(executor: Executor, problem: Problem) -> list[Check]:
    samples = problem.sample_outputs
    jobs = [executor.submit(output_fault_job, problem.rules, *sample) for sample in samples]
    faults = tuple(fault for job in jobs if (fault := job.result()))
    summary = f"{count(len(samples), 'output')} to try it with: {count(len(faults), 'fault')}"
    return [Check.of("checker", summary, faults[:20])] if jobs else []


def validators_check(executor: Executor, problem: Problem) -> Check:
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
    return Check.of("input validators", summary, faults[:20], notes)
