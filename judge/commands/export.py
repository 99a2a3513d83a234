"""judge export"""

from pathlib import Path
from typing import Annotated, Unpack

from judge.commands.command_line import Call, Command
from judge.commands.job import opened
from judge.commands.loading import load_problem
from judge.commands.output import say
from judge.commands.parameters import ProblemName, job
from judge.core.options import Option, Options, StrPath, Topic
from judge.problems.export.icpc_package import check_exportable, export_package
from judge.problems.generation.reference import has_reader_job


@job
def export(
    problem: ProblemName,
    out: Annotated[StrPath, Option("OUT", "a new folder, or a .zip", is_output=True)],
    *,
    all_solutions: Annotated[bool, Option(None, "also those not in C, C++ or Python")] = False,
    **options: Unpack[Options],
) -> tuple[str, ...]:
    """Writes an ICPC package, as a folder or a .zip. Returns notes on what it could not carry."""

    loaded = load_problem(problem, options)
    check_exportable(loaded, Path(out))
    with opened(loaded, options) as running:
        has_reader = running.executor.submit(has_reader_job, loaded.rules).result()
        return export_package(running.prepared(), Path(out), has_reader, all_solutions)


def main(call: Call) -> int:
    for note in call.run(export):
        say(f"note: {note}")
    say(f"Package: {call.values['out']}")
    return 0


COMMAND = Command((export,), main, (Topic.RUNNING,))
