"""Who is in the class, and what each of them handed in."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from judge.classroom import names
from judge.classroom.downloads.hand_in import Attempt, Clues, HandIn
from judge.classroom.downloads.layouts import Download, layout_named, sort_out
from judge.classroom.downloads.listing import file_item, list_download
from judge.classroom.joining import join
from judge.classroom.program_choice import Task
from judge.classroom.roster import Roster, read_roster
from judge.core.errors import UsageError, describe_os_error
from judge.core.problem import Problem
from judge.core.program import Language


def task_for(
    problem: Problem, forced: Language | None, name: str, entries: Mapping[str, Sequence[str]]
) -> Task:
    rules = problem.rules
    function = rules.function.name if rules.function else None
    return Task(problem.languages, forced, rules.encoding, problem=name, entries=entries, function=function)


def find_students(
    path: Path,
    tasks: Sequence[Task],
    *,
    roster: Path | None = None,
    layout: str | None = None,
    extra: Sequence[Path] = (),
) -> Download:
    """`extra` files and folders get a row each, beside the download's."""
    encoding, entries = tasks[0].encoding or None, tasks[0].entries
    listed = read_roster(roster, encoding) if roster else None
    clues = clues_from(listed)._replace(
        problems=[name for name in entries if name],
        entries=[pattern for patterns in entries.values() for pattern in patterns],
        extensions=frozenset(e for task in tasks for language in task.languages for e in language.extensions),
    )
    try:
        items, warnings = list_download(path, encoding)
        found = sort_out(
            items,
            clues,
            layout_named(layout) if layout else None,
            is_zip=path.is_file(),
            leave_out=[roster.name] if roster else [],
        )
        found.hand_ins.extend(map(lone_hand_in, extra))
    except OSError as error:
        raise UsageError(describe_os_error(error)) from None
    if not found.hand_ins:
        raise UsageError(f"{path}: it holds no submissions")
    found.warnings.extend(warnings)
    return join(found, listed) if listed else found


def clues_from(roster: Roster | None) -> Clues:
    if roster is None:
        return Clues()
    ids = (text for each in roster.people for at, text in enumerate(each.ids) if at not in roster.row_numbers)
    groups = (names.squashed(each.group) for each in roster.people if each.group)
    return Clues(frozenset(map(names.id_key, filter(None, ids))), frozenset(groups))


def lone_hand_in(path: Path) -> HandIn:
    if not path.exists():
        raise UsageError(f"{path}: no such file or folder")
    items = list_download(path)[0] if path.is_dir() else [file_item(path.name, path)]
    return HandIn(str(path), path.name, str(path), [Attempt(items)], is_files_name=path.is_file())
