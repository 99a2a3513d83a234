"""judge similar"""

from pathlib import Path
from typing import Annotated, Unpack

from judge.classroom.intake import take_in
from judge.classroom.program_choice import Task
from judge.classroom.similarity.report import ComparedWork, all_pairs
from judge.classroom.similarity.starter import read_starter
from judge.classroom.students import find_students
from judge.commands.command_line import Subcommand
from judge.commands.loading import language_files
from judge.commands.parameters import (
    Layout,
    Starter,
    job,
)
from judge.core.errors import UsageError
from judge.core.options import Option, Options, StrPath, as_list
from judge.core.results.similar import SimilarResult
from judge.programs.definitions import language_named, load_languages
from judge.programs.recognise import listing


@job
def similar(
    batch: Annotated[StrPath, Option("PATH", "a folder or download, as for `judge grade --batch`")],
    *,
    starter: Starter = (),
    layout: Layout = None,
    **options: Unpack[Options],
) -> SimilarResult:
    """Ranks the pairs of submissions in a folder or download by likeness. It runs nothing."""
    languages = load_languages(*language_files(options)[0])
    forced = language_named(name, languages) if (name := options.get("language")) else None
    given = read_starter(starter, options.get("encoding"))
    task = Task(languages, forced, options.get("encoding") or "", entries={"": as_list(options.get("entry"))})
    found = find_students(Path(batch), [task], layout=layout)
    works, left_out = [], []
    for hand_in in {each.path: each for each in found.hand_ins}.values():  # A group's work counts once.
        intake = take_in(hand_in, task)
        if intake.sources:
            works.append(ComparedWork(hand_in.path, intake.sources))
        else:
            left_out.append(f"{hand_in.path} ({intake.message})")
    if len(works) < 2:
        raise UsageError(f"{batch}: it takes two programs to compare")
    warnings = [*found.warnings, *([f"not compared: {listing(left_out)}"] if left_out else [])]
    return SimilarResult(
        Path(batch).absolute().name,
        tuple(all_pairs(works, given)),
        compared=len(works),
        warnings=tuple(warnings),
    )


COMMAND = Subcommand(
    (similar,), None, ("language", "entry", "encoding", "languages", "workspace"), ("json", "html")
)
