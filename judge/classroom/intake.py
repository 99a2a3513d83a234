"""From one student's files to a program, or to the reason why there is none."""

import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from judge import archive, text
from judge.classroom.downloads import listing as downloads
from judge.classroom.downloads.layouts import HandIn
from judge.errors import UsageError, describe_os_error
from judge.languages.recognise import AmbiguousProgramError, NoProgramError, extension, listing, recognise
from judge.languages.snapshot import MAX_FILES, MAX_SOURCE_BYTES, known_extensions
from judge.model.program import Language, Program
from judge.model.results.grade import SourceText
from judge.model.results.student import Status, Student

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


def take_in(
    hand_in: HandIn, languages: Sequence[Language], forced: Language | None, entry: Sequence[str]
) -> Intake:
    """Never raises: whatever a student hands in ends as a row."""
    names = [item.name for item in hand_in.items if not item.name.endswith("/")]

    def row(status: Status, message: str = "", program: Program | None = None) -> Intake:
        student = Student(hand_in.id, hand_in.name, late=hand_in.late, status=status, files=tuple(names[:50]))
        return Intake(student, hand_in.path, program, message)

    if not hand_in.path:
        return row(Status.ABSENT, "handed in nothing")
    try:
        files, links = _read(hand_in, known_extensions(languages))
        names = [*files, *links]
        if not files:
            found = f"only links, which are not followed: {listing(links)}" if links else "no files"
            return row(Status.MISSING, f"no program: {found}")
        forced = forced if _has_source(files, forced, languages) else None
        program = recognise(hand_in.name, hand_in.path, files, languages, forced, entry)
    except NoProgramError as error:
        return row(Status.MISSING, str(error))
    except AmbiguousProgramError as error:
        return row(Status.AMBIGUOUS, f"ambiguous: {error}")
    except (UsageError, OSError) as error:
        cause = describe_os_error(error) if isinstance(error, OSError) else error
        return row(Status.REFUSED, f"refused: {cause}")
    return row(Status.GRADED, program=program)


def _has_source(files: dict[str, bytes], forced: Language | None, languages: Sequence[Language]) -> bool:
    """--language picks among languages of one syntax; it does not make a PDF a program."""
    kin = [language for language in languages if forced and language.entry == forced.entry]
    return any(extension(name) in language.extensions for name in files for language in kin)


def _read(hand_in: HandIn, wanted: set[str]) -> tuple[dict[str, bytes], list[str]]:
    """The files, of which only possible sources are read, and the links."""
    allowance = archive.Allowance(downloads.MAX_BYTES, downloads.MAX_FILES)
    sources = archive.Allowance(MAX_SOURCE_BYTES, MAX_FILES)
    files, links = dict[str, bytes](), []
    for item in downloads.opened_out(hand_in.items, allowance):
        name = item.name
        while name in files:  # Two uploads of one name are two files.
            name = posixpath.join("again", name)
        if item.read is None:
            links.append(name)
        elif extension(name) in wanted and (
            extension(name) not in (".txt", ".csv", ".json") or item.size < text.MIB // 4
        ):
            sources.spend(item.size)
            files[name] = item.read()
        else:
            files[name] = b""
    return files, links
