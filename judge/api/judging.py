"""The jobs that judge candidates."""

import dataclasses
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from judge.api.job import language_files, load_problem, opened
from judge.api.options import Options, StrPath, as_list, check_options, forced_language, overridden
from judge.errors import UsageError
from judge.languages.definitions import load_languages
from judge.languages.snapshot import load_candidate, load_command, load_program
from judge.model.case_sets import Entry
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.results.grade import GradeResult
from judge.model.results.stress import StressResult
from judge.model.rules import Rules
from judge.model.verdict import Verdict

Candidates = StrPath | Sequence[StrPath]
DEFAULT_STRESS_SECONDS = 10.0


def _paths(candidates: Candidates) -> list[StrPath]:
    return [candidates] if isinstance(candidates, str | Path) else list(candidates)


def _programs(
    problem: Problem, candidates: Candidates, commands: Sequence[str], options: Options
) -> list[Program]:
    forced, entry = forced_language(problem, options), as_list(options.get("entry"))
    programs = [load_candidate(each, problem.languages, forced, entry) for each in _paths(candidates)]
    programs += [load_command(line, problem.languages) for line in as_list(commands)]
    names = [program.name for program in programs]
    programs = [
        dataclasses.replace(each, name=each.path) if names.count(each.name) > 1 else each for each in programs
    ]
    if not problem.constants:
        return programs
    from judge.problems.icpc.programs import filled_in

    return [
        filled_in(each, problem.constants)
        if Path(each.path).resolve().is_relative_to(problem.folder)
        else each
        for each in programs
    ]


def _sources(programs: Sequence[Program]) -> list[StrPath]:
    return [program.path for program in programs if program.sources]


def _seed(given: int | None) -> int:
    return int.from_bytes(os.urandom(3), "big") if given is None else given


def earlier_result(path: StrPath | None) -> GradeResult | None:
    if path is None:
        return None
    from judge.reporting.json_format import load_result

    if not isinstance(result := load_result(path), GradeResult):
        raise UsageError(f"{path}: only the result of grading can be compared with")
    return result


def compared(result: GradeResult, earlier: GradeResult | None) -> GradeResult:
    if earlier is None:
        return result
    from judge.grading.changes import changes_between

    return dataclasses.replace(result, changes=changes_between(earlier, result))


def grade(
    problem: StrPath,
    candidates: Candidates = (),
    *,
    commands: Sequence[str] = (),
    sets: Sequence[str] = (),
    fail_fast: bool = False,
    explain: bool = False,
    compare: StrPath | None = None,
    **options: Unpack[Options],
) -> GradeResult:
    """Grades source files, executables, folders and command lines. It writes no report."""
    loaded, earlier = load_problem(problem, options), earlier_result(compare)
    programs = _programs(loaded, candidates, commands, options)
    if not programs:
        raise UsageError("there is nothing to grade: name a candidate, or pass --batch or --command")
    with opened(loaded, options, _sources(programs)) as job:
        from judge.grading.candidates import grade_programs

        suite, explainer = job.suite(sets), None
        if explain:
            from judge.stressing.explain import Explainer

            explainer = Explainer(job.executor, suite)
        return compared(
            grade_programs(job.executor, suite, programs, fail_fast, job.progress, explainer), earlier
        )


def grade_batch(
    problem: StrPath,
    batch: StrPath,
    *,
    candidates: Candidates = (),
    roster: StrPath | None = None,
    resume: bool = False,
    dry_run: bool = False,
    sets: Sequence[str] = (),
    fail_fast: bool = False,
    explain: bool = False,
    compare: StrPath | None = None,
    **options: Unpack[Options],
) -> GradeResult:
    """Grades a folder or zip of students' work, one row for each. Confinement is required by default."""
    from judge.classroom import batch as session
    from judge.stressing.explain import Explainer

    loaded, earlier = load_problem(problem, options), earlier_result(compare)
    forced, entry = forced_language(loaded, options), as_list(options.get("entry"))
    extra = [Path(each) for each in _paths(candidates)]
    for path in extra:
        if not path.exists():
            raise UsageError(f"{path}: no such file or folder")
    found = session.open_batch(
        Path(batch), extra, Path(roster) if roster else None, loaded.languages, forced, entry
    )
    if dry_run:
        rows = tuple(session.unrun_row(found.take_in(each)) for each in found.hand_ins)
        return GradeResult(
            loaded.id, rows, "dry-run", loaded.title, warnings=(f"layout: {found.layout}", *found.warnings)
        )
    with opened(loaded, options, [batch], sandbox="required") as job:
        suite = job.suite(sets)
        explainer = Explainer(job.executor, suite) if explain else None
        return compared(
            session.grade_batch(job.executor, suite, found, fail_fast, resume, explainer, job.progress),
            earlier,
        )


def stress(
    problem: StrPath | None,
    candidate: StrPath,
    *,
    seed: int | None = None,
    seconds: float | None = None,
    cases: int | None = None,
    cases_per_input: int | None = None,
    from_file: StrPath | None = None,
    shrink_seconds: float = 30.0,
    keep: bool = False,
    generator: StrPath | None = None,
    reference: StrPath | None = None,
    validator: StrPath | None = None,
    **options: Unpack[Options],
) -> StressResult:
    """Looks for a counterexample and shrinks it. With `generator` and `reference`, `problem` may be None."""
    from judge.problems.workspace.regressions import keep_regression, require_writable
    from judge.stressing import stress_test
    from judge.stressing.plan import plan_for

    if problem is None:
        if not reference or not (generator or from_file):
            raise UsageError("name a problem, or else both --generator and --reference")
        check_options(options)
        bare = Problem("stress", "Stress test", os.devnull, Rules(), load_languages(*language_files(options)))
        loaded = overridden(bare, options)
    else:
        loaded = load_problem(problem, options)
    if keep:
        require_writable(loaded, "--keep")
    if from_file is not None and not Path(from_file).is_file():
        raise UsageError(f"{from_file}: no such file")
    own = [
        load_program(each, loaded.languages, trusted=True) if each else None
        for each in (generator, reference, validator)
    ]
    if own[1]:
        loaded = dataclasses.replace(loaded, reference=own[1], brute_force=None)
    (program,) = _programs(loaded, [candidate], (), options)
    if seconds is None and cases is None:
        seconds = DEFAULT_STRESS_SECONDS
    with opened(loaded, options, _sources([program, *filter(None, own)])) as job:
        loaded = job.timed()
        plan = dataclasses.replace(plan_for(loaded, _seed(seed), cases_per_input), validator=own[2])
        if own[0]:
            plan = dataclasses.replace(plan, sources=(("", Entry(0, program=own[0])),))
        start = None if from_file is None else os.fspath(from_file)
        result = stress_test.stress(
            job.executor, loaded, plan, program, seconds, cases, start, shrink_seconds, job.progress
        )
    found = result.counterexample
    if keep and found and found.input and not result.interrupted:
        return dataclasses.replace(result, kept=keep_regression(loaded, found.input, found.expected))
    return result


def check_ports(
    problem: StrPath,
    ports: Candidates = (),
    *,
    commands: Sequence[str] = (),
    seed: int | None = None,
    seconds: float = 5.0,
    sets: Sequence[str] = (),
    fail_fast: bool = False,
    **options: Unpack[Options],
) -> GradeResult:
    """Checks ports, by default the problem's own, on every case set and then on fresh random cases."""
    from judge.grading.candidates import runnable
    from judge.stressing import ports as porting

    loaded = load_problem(problem, options)
    programs = _programs(loaded, ports, commands, options)
    with opened(loaded, options, _sources(programs)) as job:
        suite = job.suite(sets, tolerant=True)
        if not programs and loaded.workspace:
            own = (each for each in loaded.solutions if each.verdicts == (Verdict.AC,))
            programs, left_out = runnable(
                job.executor, [load_program(each.path, loaded.languages, trusted=True) for each in own]
            )
            suite = suite._replace(warnings=suite.warnings + left_out)
        return porting.check_ports(
            job.executor, suite, programs, _seed(seed), seconds, fail_fast, job.progress
        )
