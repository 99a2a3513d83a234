"""judge audit"""

import math
from typing import Annotated, Unpack

from judge.commands.candidates import with_programs
from judge.commands.command_line import PLAIN_REPORTS, RUNS_CANDIDATES, Call, Subcommand
from judge.commands.job import opened
from judge.commands.loading import load_problem
from judge.commands.parameters import (
    MOST_SECONDS,
    ProblemName,
    Reference,
    Sets,
    job,
)
from judge.core.errors import UsageError
from judge.core.options import Option, Options, StrPath
from judge.core.results.audit import AuditInterrupted, AuditResult
from judge.problems.workspace.regressions import require_writable
from judge.programs.snapshot import load_program
from judge.search.audit.auditor import Auditor


@job
def audit(
    problem: ProblemName,
    *,
    sets: Sets = (),
    seed: Annotated[
        int, Option("N", "the same seed gives the same inputs (default: 1)", least=-math.inf, most=math.inf)
    ] = 1,
    seconds: Annotated[
        float | None, Option("S", "how long to stress the surviving mutants", most=MOST_SECONDS)
    ] = None,
    keep: Annotated[bool, Option(None, "add a shrunk case for each hole to the regressions")] = False,
    mutate: Annotated[
        StrPath | bool, Option("FILE", "the solution to mutate (default: the reference)")
    ] = True,
    reference: Reference = None,
    **options: Unpack[Options],
) -> AuditResult:
    """Measures how strong the tests are. `mutate` names the solution to mutate, or turns that off."""

    loaded = load_problem(problem, options)
    if reference and loaded.case_sets:
        raise UsageError(f"--reference: {problem} makes its tests with its own; change that in problem.yaml")
    loaded = with_programs(loaded, reference, None)
    if not (loaded.reference or loaded.rules.schema.is_given or loaded.solutions or loaded.validators):
        raise UsageError(f"{problem}: there is nothing to audit these tests by; pass --read or --reference")
    if keep:
        require_writable(loaded, "--keep")
    target = mutate if isinstance(mutate, bool) else load_program(mutate, loaded.languages)
    try:
        with opened(loaded, options) as running:
            auditor = Auditor(running.executor, running.prepared(sets, tolerant=True), running.progress)
            return auditor.run(seed, seconds, keep, target)
    except AuditInterrupted:
        raise
    except KeyboardInterrupt:  # Before the first check.
        raise AuditInterrupted(AuditResult(loaded.id, (), title=loaded.title)) from None


def main(call: Call, *, no_mutate: Annotated[bool, Option(None, "skip mutation testing")] = False) -> int:
    if no_mutate and call.values.setdefault("mutate", False):
        raise UsageError("--mutate does not go with --no-mutate")
    return call.reports.deliver(call.run(audit))


COMMAND = Subcommand((audit,), main, RUNS_CANDIDATES, PLAIN_REPORTS)
