"""judge strengthen"""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Unpack

from judge.classroom.intake import take_in
from judge.classroom.students import find_students, task_for
from judge.commands.candidates import (
    forced_language,
    generator_entry,
    patience_for,
    private_paths,
    programs_of,
    sources_of,
    with_programs,
)
from judge.commands.command_line import PLAIN_REPORTS, RUNS_CANDIDATES, Subcommand
from judge.commands.job import opened
from judge.commands.loading import load_problem
from judge.commands.parameters import (
    CANDIDATE,
    MOST_SECONDS,
    Generator,
    Layout,
    Paths,
    ProblemName,
    Reference,
    Roster,
    Validator,
    job,
)
from judge.core.errors import UsageError
from judge.core.options import Option, Options, StrPath, Topic, as_list
from judge.core.problem import Problem
from judge.core.program import Program
from judge.core.results.strengthen import StrengthenResult
from judge.core.sandbox import SandboxMode
from judge.programs.recognise import listing
from judge.search.planning import as_searched, plan_for
from judge.search.strengthening.entrants import entrants_of
from judge.search.strengthening.placement import placement_for
from judge.search.strengthening.saving import check_folder
from judge.search.strengthening.strengthener import Strengthener, StrengthenSettings

_OUT = "the folder that gets the tests to add"
_BATCH = "a class's work, as for `grade`"
_SECONDS = "how long to search (default: 15, and 0.25 more for each program)"
_GUESSES = "also add inputs that go far beyond the existing tests, which may be illegal"


@job
def strengthen(
    problem: ProblemName,
    sources: Annotated[Paths, Option("SOURCE", f"{CANDIDATE} (default: the problem's own solutions)")] = (),
    *,
    out: Annotated[StrPath | None, Option("DIR", _OUT, is_output=True)] = None,
    batch: Annotated[StrPath | None, Option("PATH", _BATCH, Topic.CLASS)] = None,
    roster: Roster = None,
    layout: Layout = None,
    reference: Reference = None,
    generator: Generator = None,
    validator: Validator = None,
    seconds: Annotated[float | None, Option("S", _SECONDS, least=0.01, most=MOST_SECONDS)] = None,
    cases: Annotated[
        int | None, Option("N", "how many cases to try, in place of a time", least=1, most=1e15)
    ] = None,
    seed: Annotated[
        int, Option("N", "with --cases, it repeats a search (default: 1)", least=-1e18, most=1e18)
    ] = 1,
    most_tests: Annotated[int, Option("N", "how many tests to add at most (default: 10)", least=1)] = 10,
    add_guesses: Annotated[bool, Option(None, _GUESSES)] = False,
    no_mutants: Annotated[bool, Option(None, "use no mutants of right programs")] = False,
    **options: Unpack[Options],
) -> StrengthenResult:
    """Writes to `out` the fewest small tests that expose the programs which pass, and are wrong."""
    if not out:
        raise UsageError("name the folder for the new tests with --out")
    if (roster or layout) and not batch:
        raise UsageError(f"{'--roster' if roster else '--layout'} goes with --batch")
    named, sandbox = as_list(sources), SandboxMode.REQUIRED if batch else SandboxMode.AUTO
    submitted = [*named, *filter(None, [batch])]
    loaded = load_problem(problem, options, submitted=submitted, sandbox=sandbox)
    if reference and loaded.case_sets:
        raise UsageError(f"--reference: {problem} makes its tests with its own; change that in problem.yaml")
    loaded = as_searched(with_programs(loaded, reference, validator, () if batch else named))
    if not loaded.reference:
        raise UsageError(
            f"{problem}: new tests need answers; name a solution that you trust with --reference"
        )
    entry, warnings = generator_entry(generator, loaded.languages), list[str]()
    if batch:
        programs = list(_class_programs(loaded, batch, named, roster, layout, options, warnings))
        private = submitted
    else:
        programs = programs_of(loaded, named, (), options)
        private = sources_of(programs)
    check_folder(Path(out))
    with opened(
        loaded, options, [*private, out, *private_paths(loaded, entry)], SandboxMode.REQUIRED
    ) as running:
        loaded = running.prepared()
        loaded = replace(loaded, warnings=(*loaded.warnings, *warnings))
        is_one_file = os.path.isfile(problem) and Path(problem).suffix.lower() not in (".zip", ".kpp")
        settings = StrengthenSettings(
            Path(out),
            placement_for(loaded, is_one_file),
            seconds,
            cases,
            most_tests,
            add_guesses,
            not no_mutants,
        )
        plan = replace(
            plan_for(running.executor, loaded, entry, for_students=True),
            seed=seed,
            patience=patience_for(reference, entry),
        )
        entrants = entrants_of(loaded, programs if submitted else None)
        return Strengthener(running.executor, loaded, entrants, settings, running.progress).run(plan)


def _class_programs(
    problem: Problem,
    batch: StrPath,
    extra: list[StrPath],
    roster: StrPath | None,
    layout: str | None,
    options: Options,
    warnings: list[str],
) -> Iterator[Program]:
    """Each under its student's name."""
    task = task_for(problem, forced_language(problem, options), "", {"": as_list(options.get("entry"))})
    found = find_students(
        Path(batch),
        [task],
        roster=Path(roster) if roster else None,
        layout=layout,
        extra=list(map(Path, extra)),
    )
    without = []
    for hand_in in found.hand_ins:
        if program := take_in(hand_in, task).program:
            yield replace(program, name=hand_in.name)
        elif hand_in.attempts:
            without.append(hand_in.name)
    warnings += found.warnings
    if without:
        warnings.append(f"no program was found for {listing(without, 4)}; `judge grade --dry-run` says why")


COMMAND = Subcommand((strengthen,), None, (*RUNS_CANDIDATES, Topic.SCORES), PLAIN_REPORTS)
