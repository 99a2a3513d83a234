"""From one student's files to a program, or to the reason why there is none."""

import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from judge.classroom.downloads import listing as downloads
from judge.classroom.downloads.hand_in import Attempt, HandIn
from judge.classroom.program_choice import Task, choose_program, with_notes
from judge.core import archive, text
from judge.core.errors import UsageError, describe_os_error
from judge.core.program import Language, Program
from judge.core.results.grade import SourceText
from judge.core.results.student import Status, Student
from judge.programs.data_files import MAX_DATA_BYTES, Unread, may_be_data
from judge.programs.detection import extension, language_of, may_be_source
from judge.programs.projects import has_manifest
from judge.programs.recognise import (
    AmbiguousProgramError,
    NoProgramError,
    listing,
)
from judge.programs.snapshot import MAX_FILES, MAX_SOURCE_BYTES

_SHOWN_SOURCE = 60_000


class Intake(NamedTuple):
    student: Student
    path: str
    program: Program | None = None
    message: str = ""

    @property
    def sources(self) -> tuple[SourceText, ...]:
        if self.program is None:
            return ()
        program, room, shown = self.program, 2 * _SHOWN_SOURCE, []
        for name, content in sorted(program.files, key=lambda file: file[0] != program.main):
            if room > 0 and (name in program.sources or extension(name).startswith(".h")):
                source = text.clip(text.decode(content[: _SHOWN_SOURCE + 1]), _SHOWN_SOURCE)
                shown.append(SourceText(program.in_own_words(name), source))
                room -= len(source)
        return tuple(shown)


def student_of(hand_in: HandIn, status: Status, files: Sequence[str]) -> Student:
    return Student(
        hand_in.id,
        hand_in.name,
        late=hand_in.late,
        status=status,
        files=tuple(files[:50]),
        group=hand_in.group,
        roster_id=hand_in.roster_id,
        attachment=hand_in.attachment,
    )


def take_in(hand_in: HandIn, task: Task) -> Intake:
    """The newest attempt that holds a program. Never raises: whatever a student hands in ends as a row."""
    if not hand_in.attempts:
        return Intake(student_of(hand_in, Status.ABSENT, ()), "", None, "handed in nothing")
    missing = []
    for number, attempt in enumerate(hand_in.attempts):
        intake = _from_attempt(hand_in, attempt, task)
        if intake.student.status is Status.MISSING:
            missing.append(intake)
            continue
        if intake.program is None or len(hand_in.attempts) == 1:
            return intake
        which = "the newest that holds a program" if number else "the newest"
        note = f"{len(hand_in.attempts)} attempts: {which}, {attempt.label}, counts"
        return intake._replace(program=with_notes(intake.program, [note]))
    return missing[0]


def _from_attempt(hand_in: HandIn, attempt: Attempt, task: Task) -> Intake:
    names = [item.name for item in attempt.items if not item.name.endswith("/")]

    def row(status: Status, message: str = "", program: Program | None = None) -> Intake:
        return Intake(student_of(hand_in, status, names), hand_in.path, program, message)

    try:
        items, notes = attempt.restore(attempt.items) if attempt.restore else (attempt.items, [])
        files, links = _read(items, task.languages)
        names = [*files, *links]
        if not files:
            found = f"only links, which are not followed: {listing(links)}" if links else "no files"
            return row(Status.MISSING, f"no program: {found}")
        program = with_notes(choose_program(hand_in, files, task), notes)
    except NoProgramError as error:
        return row(Status.MISSING, str(error))
    except AmbiguousProgramError as error:
        return row(Status.AMBIGUOUS, f"ambiguous: {error}")
    except (UsageError, OSError) as error:
        cause = describe_os_error(error) if isinstance(error, OSError) else error
        return row(Status.REFUSED, f"refused: {cause}")
    return row(Status.GRADED, program=program)


def _read(items: list[archive.Item], languages: Sequence[Language]) -> tuple[dict[str, bytes], list[str]]:
    """The files, of which only possible sources are read, and the links."""
    allowance = archive.Allowance(downloads.MAX_BYTES, downloads.MAX_FILES)
    sources, room_for_others = archive.Allowance(MAX_SOURCE_BYTES, MAX_FILES), MAX_SOURCE_BYTES
    files, links = dict[str, bytes](), []
    opened = list(downloads.opened_out(items, allowance))
    is_project = has_manifest((item.name for item in opened), languages)
    room_for_data = MAX_DATA_BYTES
    for item in opened:
        name = item.name
        while name in files:  # Two uploads of one name are two files.
            name = posixpath.join("again", name)
        if item.read is None:
            links.append(name)
        elif is_project and "/vendor/" in f"/{name}":
            files[name] = item.read()
        elif language_of(name, b"", languages):
            sources.spend(item.size)
            files[name] = item.read()
        elif may_be_source(name, item.size, languages) and item.size <= room_for_others:
            room_for_others -= item.size
            files[name] = item.read()
        elif (is_project or may_be_data(name)) and item.size <= room_for_data:
            room_for_data -= item.size
            files[name] = item.read()
        else:
            files[name] = Unread()
    return files, links
