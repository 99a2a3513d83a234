"""judge ports"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Unpack

from judge.commands.candidates import (
    generator_entry,
    patience_for,
    private_paths,
    programs_of,
    sources_of,
    with_programs,
)
from judge.commands.command_line import ALL_REPORTS, RUNS_CANDIDATES, Call, Subcommand
from judge.commands.job import opened, seed_or_new
from judge.commands.loading import load_problem, names_no_problem
from judge.commands.parameters import (
    MOST_SECONDS,
    Commands,
    FailFast,
    Generator,
    Paths,
    ProblemOrNone,
    Reference,
    Seed,
    Sets,
    Validator,
    job,
)
from judge.core.errors import UsageError
from judge.core.options import Option, Options, as_list
from judge.core.results.grade import GradeResult
from judge.grading.candidates import runnable
from judge.problems.solutions import accepted_programs
from judge.search import ports as porting
from judge.search.fresh import with_fresh_tests
from judge.search.planning import as_searched, plan_for


@job
def check_ports(
    problem: ProblemOrNone = None,
    ports: Annotated[Paths, Option("PORT", "as for `grade` (default: reference/PROBLEM/ports/*)")] = (),
    *,
    commands: Commands = (),
    seed: Seed = None,
    seconds: Annotated[float, Option("S", "how long to search (default: 5)", most=MOST_SECONDS)] = 5.0,
    sets: Sets = (),
    fail_fast: FailFast = False,
    reference: Reference = None,
    generator: Generator = None,
    validator: Validator = None,
    **options: Unpack[Options],
) -> GradeResult:
    """Checks ports, by default the problem's own, on every case set and then on fresh random cases.

    `problem` may be None, given a `reference` that is a function, or else a `read` or a `generator`.
    """
    stated = load_problem(problem, options, fail_fast, title="Ports", submitted=[*as_list(ports), *commands])
    loaded = with_programs(stated, reference, validator, ports)
    makes_inputs = generator or options.get("read") or options.get("statement") or loaded.rules.function
    if problem is None and not (reference and makes_inputs):
        raise UsageError(
            "name a problem, or else --reference and one of --read and --generator, or a FILE:FUNCTION"
        )
    if problem is None and loaded.reference and not loaded.statement:  # It names the report.
        loaded = replace(loaded, id=Path(loaded.reference.path).stem)
    entry = generator_entry(generator, loaded.languages)
    programs = programs_of(loaded, ports, commands, options)
    # The problem's own reference makes its tests, whichever one the ports are compared with.
    tested = replace(loaded, reference=stated.reference) if stated.case_sets else loaded
    with opened(tested, options, [*sources_of(programs), *private_paths(loaded, entry)]) as running:
        prepared = running.prepared(sets, tolerant=True) if problem is not None else None
        if prepared:
            loaded = replace(prepared, reference=loaded.reference)
        left_out: tuple[str, ...] = ()
        if not programs:
            known = accepted_programs(stated)[1 if stated.reference else 0 :]
            known = [replace(each, name=each.name.removeprefix("ports/")) for each in known]
            programs, left_out = runnable(running.executor, known)
        if not programs:
            advice = f", or put them in reference/{loaded.id}/ports/" if loaded.workspace else ""
            raise UsageError("\n".join([f"there are no ports to check: name some{advice}", *left_out]))
        plan = None
        if loaded.reference:
            searched = as_searched(loaded)  # A statement never changes how the tests are graded.
            plan = plan_for(running.executor, searched, entry)
            plan = replace(plan, notes=(*searched.warnings[len(loaded.warnings) :], *plan.notes))
            plan = replace(plan, seed=seed_or_new(seed), patience=patience_for(reference, entry))
        if prepared is None:
            assert plan
            prepared = with_fresh_tests(running.executor, replace(loaded, rules=plan.rules), plan)
        prepared = replace(prepared, warnings=prepared.warnings + left_out)
        return porting.check_ports(running.executor, prepared, plan, programs, seconds, running.progress)


def main(call: Call) -> int:
    if "reference" in call.values and names_no_problem(call.values.get("problem")):
        call.values["ports"].insert(0, call.values.pop("problem"))
    return call.reports.deliver(call.run(check_ports))


COMMAND = Subcommand((check_ports,), main, RUNS_CANDIDATES, ALL_REPORTS)
