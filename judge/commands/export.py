"""judge export"""

from pathlib import Path
from typing import Annotated, Unpack

from judge.commands.command_line import Call, Subcommand
from judge.commands.job import opened
from judge.commands.loading import load_problem
from judge.commands.output import say
from judge.commands.parameters import ProblemName, job
from judge.core.options import Option, Options, StrPath, Topic
from judge.grading.candidates import grade_programs, runnable
from judge.problems.export.icpc_package import PackageFormat, check_exportable, export_package
from judge.problems.export.submissions import solutions_to_export
from judge.problems.generation.reference import has_reader_job


@job
def export(
    problem: ProblemName,
    out: Annotated[StrPath, Option("OUT", "a new folder, or a .zip", is_output=True)],
    *,
    format: Annotated[
        str, Option(None, "the package format's version (default: legacy)", choices=tuple(PackageFormat))
    ] = "legacy",
    all_solutions: Annotated[bool, Option(None, "also those not in C, C++ or Python")] = False,
    **options: Unpack[Options],
) -> tuple[str, ...]:
    """Writes an ICPC package, as a folder or a .zip. Returns notes on what it could not carry."""

    loaded = load_problem(problem, options)
    check_exportable(loaded, Path(out))
    notes: list[str] = []
    solutions = solutions_to_export(loaded, all_solutions, notes)
    with opened(loaded, options) as running:
        executor, loaded = running.executor, running.prepared()
        has_reader = executor.submit(has_reader_job, loaded.rules).result()
        programs, _ = runnable(executor, list(solutions.values())[1:])  # The reference made the answers.
        results = grade_programs(executor, loaded, programs, progress=running.progress).submissions
    by_program = dict(zip(programs, results, strict=True))
    graded = {each: (program, by_program.get(program)) for each, program in solutions.items()}
    export_package(loaded, Path(out), PackageFormat(format), has_reader, graded, notes)
    return tuple(notes)


def main(call: Call) -> int:
    for note in call.run(export):
        say(f"note: {note}")
    say(f"Package: {call.values['out']}")
    return 0


COMMAND = Subcommand((export,), main, (Topic.RUNNING,))
