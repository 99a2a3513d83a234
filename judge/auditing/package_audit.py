"""The audit of a problem package: its input validators, and its submissions against their labels."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

from judge.auditing.solutions import audit_row, solution_checks
from judge.errors import JudgeError, UsageError
from judge.generation.suite import Suite
from judge.grading.candidates import grade_programs, runnable
from judge.grading.grader import Grader
from judge.languages.definitions import language_named
from judge.languages.problem_programs import build_problem_program
from judge.languages.recognise import AmbiguousProgramError
from judge.model.problem import Problem, Test
from judge.model.program import Program
from judge.model.progress import OnProgress
from judge.model.results.audit import AuditResult, Check, SolutionAudit
from judge.model.results.grade import SubmissionResult
from judge.model.verdict import Verdict
from judge.problems.icpc import labels
from judge.problems.icpc.data import DataReader
from judge.problems.icpc.files import entries
from judge.problems.icpc.programs import package_program
from judge.sandbox.causes import cause_with_stderr
from judge.sandbox.runner import Runner
from judge.spool import Spool
from judge.text import MIB, count, one_line
from judge.workers.executor import Executor


def audit_package(executor: Executor, suite: Suite, progress: OnProgress) -> AuditResult:
    problem = suite.problem
    validation = _input_check(executor, suite)
    labelled, rows = _submissions(problem)
    programs, left_out = runnable(executor, list(labelled))
    rows += [
        _unchecked(each.name, "its toolchain is not installed") for each in labelled if each not in programs
    ]
    graded = grade_programs(executor, suite, programs, progress=progress)
    for program, result in zip(programs, graded.submissions, strict=True):
        rows.append(_row(executor, suite, program, labelled[program], result))
    rows.sort(key=lambda row: (row.status == "skip", row.name))
    checks = (validation, *solution_checks(rows))
    return AuditResult(
        problem.id,
        checks,
        "audit",
        problem.title,
        tuple(rows),
        sandbox=graded.sandbox,
        warnings=suite.warnings + left_out,
    )


def _row(
    executor: Executor, suite: Suite, program: Program, label: labels.Label, result: SubmissionResult
) -> SolutionAudit:
    status, note = labels.compare_with_label(label, result, suite.root.points)
    if status == "fail" and result.verdict is Verdict.TLE and program.language.id == "python":
        # Packages are usually labelled under PyPy, which is what problemtools and DOMjudge run.
        pypy = dataclasses.replace(program, language=language_named("pypy", suite.problem.languages))
        second = Grader(executor, suite).grade(pypy)
        if labels.compare_with_label(label, second, suite.root.points)[0] == "pass":
            return audit_row(second, str(label), "warn", "under PyPy; under CPython it is too slow")
    return audit_row(result, str(label), status, note)


def _unchecked(name: str, why: str) -> SolutionAudit:
    return SolutionAudit(name, name.partition("/")[0], Verdict.SKIPPED, "skip", note=why)


def _submissions(problem: Problem) -> tuple[dict[Program, labels.Label], list[SolutionAudit]]:
    package, labelled, unchecked = Path(problem.folder), {}, []
    for path in (path for folder in entries(package / "submissions") for path in entries(folder)):
        name = f"{path.parent.name}/{path.name}"
        settings = labels.settings_for(package, name)
        given = {key: node for keys in settings.values() for key, node in keys.items()}
        try:
            forced = (
                language_named(given["language"].text(), problem.languages) if "language" in given else None
            )
            entry = (
                [given["entrypoint"].text() + ending for ending in ("", ".*")]
                if "entrypoint" in given
                else []
            )
            program = package_program(
                path, package, problem.languages, problem.constants, forced, entry, name, False
            )
            labelled[program] = labels.label_of(name, program, settings)
        except UsageError as error:
            why = (
                str(error).removeprefix(f"{path}: ")
                if isinstance(error, AmbiguousProgramError)
                else "its language is not supported"
            )
            unchecked.append(_unchecked(name, why))
    return labelled, unchecked


def rejections_job(runner: Runner, validator: Program, name: str, tests: Sequence[Test]) -> dict[str, str]:
    """Why the validator refuses each input that it does."""
    built, refused = build_problem_program(runner, validator, "input validator"), {}
    for test in tests:
        by_name = dict(test.validator_args)
        args = [*(by_name.get(name) or by_name.get(Path(name).stem) or by_name.get("", ())), *test.args]
        files = {file: Spool.of_file(source.path) for file, source in test.files}
        command = built.command(
            60, 2048 * MIB, 64 * MIB, "author", args, stdin=Spool.of_file(test.input.path), files=files
        )
        outcome = runner.run(command)
        if outcome.exit_code != 42:
            refused[test.name] = one_line(
                built.plain_message(cause_with_stderr(outcome, command).encode()), 300
            )
    return refused


def _input_check(executor: Executor, suite: Suite) -> Check:
    problem, package = suite.problem, Path(suite.problem.folder)
    tests = list(suite.root.tests())
    reader = DataReader(package, False, (), (), problem.constants, [])
    invalid_folder = package / "data" / "invalid_input"
    invalid = [
        reader.test(path, reader.settings(path.parent, "test_group.yaml"))
        for path in sorted(invalid_folder.rglob("*.in"))
    ]
    jobs, notes = {}, []
    for path in entries(package / "input_validators") + entries(package / "input_format_validators"):
        try:
            validator = package_program(path, package, problem.languages, problem.constants)
            jobs[path.name] = executor.submit(rejections_job, validator, path.name, tests + invalid)
        except UsageError:
            notes.append(f"{path.name} was not run: its language is not supported")
    faults, passed = [], {test.name for test in invalid}
    for name, job in jobs.items():
        try:
            refused = job.result()
        except JudgeError as error:
            faults.append(str(error))
            continue
        passed -= refused.keys()
        faults += [
            f"{name} rejects {test.name}: it {refused[test.name]}" for test in tests if test.name in refused
        ]
    faults += [f"no validator rejects {name}" for name in sorted(passed) if jobs]
    if not jobs:
        return Check("input validators", "skip", "there is none that can be run", tuple(notes))
    summary = (
        f"{count(len(jobs), 'validator')} on {count(len(tests) + len(invalid), 'input')}: "
        f"{count(len(faults), 'fault')}"
    )
    return Check(
        "input validators", "fail" if faults else "warn" if notes else "pass", summary, (*faults[:20], *notes)
    )
