"""Checking ports."""

from collections.abc import Sequence
from typing import Unpack

from judge.api.candidates import Candidates, programs_of, sources_of
from judge.api.job import opened
from judge.api.problems import load_problem
from judge.api.stress import seed_or_new
from judge.languages.snapshot import load_program
from judge.model.results.grade import GradeResult
from judge.model.verdict import Verdict
from judge.options import Options, StrPath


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

    loaded = load_problem(problem, options, fail_fast)
    programs = programs_of(loaded, ports, commands, options)
    with opened(loaded, options, sources_of(programs)) as job:
        suite = job.suite(sets, tolerant=True)
        if not programs and loaded.workspace:
            own = (each for each in loaded.solutions if each.verdicts == (Verdict.AC,))
            programs, left_out = runnable(
                job.executor, [load_program(each.path, loaded.languages, trusted=True) for each in own]
            )
            suite = suite._replace(warnings=suite.warnings + left_out)
        return porting.check_ports(
            job.executor, suite, programs, seed_or_new(seed), seconds, fail_fast, job.progress
        )
