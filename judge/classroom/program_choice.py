"""Picks the program for one problem from a student's files."""

import dataclasses
import posixpath
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from judge.classroom.downloads import online_text
from judge.classroom.downloads.hand_in import HandIn, matches
from judge.classroom.file_matching import Claim, claim_of
from judge.core import text
from judge.core.program import Language, Program
from judge.programs.data_files import without_tests
from judge.programs.detection import language_of, may_be_source
from judge.programs.neighbours import stems_imported
from judge.programs.projects import program_in
from judge.programs.recognise import (
    AmbiguousProgramError,
    NoProgramError,
    listing,
)


class Task(NamedTuple):
    """What to look for among each student's files."""

    languages: Sequence[Language]
    forced: Language | None = None
    encoding: str = ""
    problem: str = ""
    entries: Mapping[str, Sequence[str]] = {"": ()}
    """The patterns for the file of this problem, and of each other one in the assignment."""
    chosen: Mapping[str, str] = {}
    """The file that the teacher chose, by student id."""
    function: str | None = None
    """The function that each student is to write, where that takes the place of a program."""


def with_notes(program: Program, notes: Sequence[str]) -> Program:
    return dataclasses.replace(program, notes=(*notes, *program.notes))


def choose_program(hand_in: HandIn, files: dict[str, bytes], task: Task) -> Program:
    """Raises NoProgramError or AmbiguousProgramError unless there is exactly one."""
    chosen = task.chosen.get(hand_in.id)
    entry = [chosen] if chosen else task.entries[task.problem]
    notes = []
    possible = (name for name, content in files.items() if may_be_source(name, len(content), task.languages))
    claims = {
        name: claim_of(name, task.entries) for name in possible if files[name] or _sources([name], task)
    }
    if chosen:
        among = [name for name in claims if matches(name, chosen)]
        notes.append(f"the teacher chose the file {chosen}")
        if not among:
            raise AmbiguousProgramError(f"the chosen file {chosen} is not among: {listing(sorted(files))}")
    elif len(task.entries) == 1 and (not entry or _cannot_be_named(hand_in, files, task)):
        among = []
    else:
        among = _claimed(claims, files, task)
        if not claims[among[0]].is_certain:
            notes.append(f"{listing(among)} was taken for {task.problem} by its name")
    languages = task.languages
    if task.function:
        from judge.programs.functions.choosing import with_function  # Few problems need it.

        files, among = with_function(
            task.function, without_tests(files, languages), among, languages, task.forced
        )
        languages = [each for each in languages if not each.manifests]  # Its driver is built with it instead.
    others = [name for name, claim in claims.items() if claim.problems and task.problem not in claim.problems]
    program = program_in(
        hand_in.name,
        hand_in.path,
        _without_other_problems(files, among, [name for name in others if name not in among], task),
        languages,
        task.forced,
        entry,
        keep_all=bool(task.function),
        encoding=task.encoding,
        among=among,
    )
    return with_notes(program, notes)


def _sources(names: Iterable[str], task: Task) -> list[str]:
    """Those whose extension is a language's."""
    return [name for name in names if language_of(name, b"", task.languages)]


def _cannot_be_named(hand_in: HandIn, files: Mapping[str, bytes], task: Task) -> bool:
    """Whether the program had no way to bear the name that was asked for."""
    if hand_in.is_files_name and not any("/" in name for name in files):
        return True
    return online_text.NAME in files and not _sources(files, task)


def _claimed(claims: Mapping[str, Claim], files: Mapping[str, bytes], task: Task) -> list[str]:
    """The files that may be this problem's main file."""
    among = [name for name, claim in claims.items() if task.problem in claim.problems]
    among = _sources(among, task) or among
    among = [name for name in among if claims[name].is_certain] or among
    if doubtful := next((name for name in among if claims[name].is_in_doubt), None):
        raise AmbiguousProgramError(f"{doubtful} could be for {' or '.join(claims[doubtful].problems)}")
    if among:
        return among
    entry = task.entries[task.problem]
    wanted = f"is called {' or '.join(entry)}" if entry else f"is named after the problem {task.problem}"
    strays = [name for name in _sources(claims, task) if not claims[name].problems]
    if len(task.entries) > 1 and strays:
        raise NoProgramError(f"no file {wanted}, and no problem takes {listing(strays)}")
    raise NoProgramError(f"no file {wanted} among: {listing(sorted(files))}")


def _without_other_problems(
    files: dict[str, bytes], own: list[str], others: list[str], task: Task
) -> dict[str, bytes]:
    """Another problem's file stays only if this problem's program names it in an import."""

    def stem(name: str) -> str:
        return posixpath.splitext(posixpath.basename(name))[0]

    imported: set[str] = set()
    for name in own if others else ():
        language = language_of(name, files[name], task.languages) or task.forced or Language("unknown")
        imported |= stems_imported(text.decode(files[name]), language) - set(map(stem, own))
    return {name: content for name, content in files.items() if name not in others or stem(name) in imported}
