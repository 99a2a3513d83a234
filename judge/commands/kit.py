"""judge kit, and grading a student's work with one"""

import dataclasses
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Unpack

import yaml

from judge.classroom.assignment.settings import load_assignment
from judge.classroom.batch import Batch, pin_name
from judge.classroom.downloads.hand_in import Attempt, HandIn
from judge.classroom.kit.contents import KitProblem
from judge.classroom.students import lone_hand_in, task_for
from judge.commands.assignment import KIT_FILE, load_problems
from judge.commands.batch import graded
from judge.commands.candidates import forced_language, private_paths
from judge.commands.command_line import READS_TESTS, Call, Subcommand
from judge.commands.job import opened
from judge.commands.loading import language_files
from judge.commands.output import say
from judge.commands.parameters import job
from judge.core import cache, files
from judge.core.errors import UsageError
from judge.core.options import Option, Options, StrPath, Topic
from judge.core.problem import Group
from judge.core.results.grade import GradeResult
from judge.core.results.kinds import ResultKind
from judge.core.sandbox import SandboxMode
from judge.core.text import count, slug
from judge.core.verdict import Verdict
from judge.reports.classroom.student_view import for_student

_HEADING = "# To check your work: judge grade THIS_FOLDER YOUR_FOLDER\n"
_LANGUAGES = "languages.yaml"


@job
def kit(
    assignment: Annotated[StrPath, Option("ASSIGNMENT.yaml", "the file that you grade the class with")],
    *,
    out: Annotated[StrPath, Option("DIR", "a new folder, or an earlier kit", is_output=True)],
    **options: Unpack[Options],
) -> tuple[str, ...]:
    """Writes the visible tests and the settings, for students to check their work with. Returns notes."""
    settings = load_assignment(Path(assignment))
    contents, problems, notes = dict[str, bytes](), dict[str, Any](), list[str]()
    for number, part in enumerate(load_problems(settings, (), options, SandboxMode.AUTO), 1):
        name = part.settings.name
        folder = name if slug(name) == name else f"{number}-{slug(name)}"
        with opened(part.problem, part.options) as running:
            made = KitProblem(running.prepared(), folder)
        shown = (
            count(len(made.tests), "visible test") if made.tests else "no test is visible, so it is left out"
        )
        notes += [f"{name}: {note}" for note in (shown, *made.notes)]
        if made.tests:
            chosen = {"entry": list(part.settings.entry), "language": part.options.get("language")}
            problems[name] = made.options | {key: value for key, value in chosen.items() if value}
            contents |= made.files
    if not problems:
        raise UsageError(f"{assignment}: every test is hidden, so there is nothing to put in a kit")
    index = {"format": 1, "title": settings.title, "problems": problems}
    contents[KIT_FILE] = (_HEADING + yaml.safe_dump(index, allow_unicode=True, sort_keys=False)).encode()
    definitions = [each for each in language_files(options)[0] if each.is_file()]
    if definitions:
        contents[_LANGUAGES] = definitions[-1].read_bytes()
        notes += [f"{each} is not in the kit, but only {definitions[-1]}" for each in definitions[:-1]]
    _write(Path(out), contents)
    return tuple(notes)


def _write(folder: Path, contents: dict[str, bytes]) -> None:
    """A test that has been hidden since an earlier kit must not stay behind, so all of that kit goes."""
    if folder.exists() and not (
        folder.is_dir() and ((folder / KIT_FILE).is_file() or not os.listdir(folder))
    ):
        raise UsageError(f"{folder}: it is there already, and is no kit; name a new folder")
    earlier = [path for path in folder.rglob("*") if path.is_file()]
    for path in earlier:
        files.check(path)
    for path in earlier:
        files.remove(path)
    for name, content in contents.items():
        files.write(folder / name, content)


def grade_with_kit(folder: Path, work: Sequence[StrPath], fail_fast: bool, options: Options) -> GradeResult:
    """Grades one student's files as the teacher's run would. The result has a row for each problem."""
    if not work:
        raise UsageError(f"{folder} is a kit: after it, name the folder or the files that hold your work")
    settings, hand_in = load_assignment(folder / KIT_FILE), _hand_in(work, folder)
    entries = {each.name: each.entry for each in settings.problems}
    if (folder / _LANGUAGES).is_file() and not options.get("languages"):
        options = options | {"languages": folder / _LANGUAGES}
    results = []
    for part in load_problems(settings, work, options, SandboxMode.AUTO, fail_fast):
        name, problem = part.settings.name, part.problem
        if len(entries) > 1:  # The problems share one page, so their tests' names must differ.
            problem = dataclasses.replace(problem, tests=_named_after(name, problem.tests))
        task = task_for(problem, forced_language(problem, part.options), name, entries)
        batch = Batch([hand_in], task, pin_name(folder, work[0]))
        with opened(problem, part.options, [*work, *private_paths(problem)]) as running:
            result = graded(running, batch, (), resume=False, explain=False)
        cache.unpin(batch.pin)
        row = dataclasses.replace(result.submissions[0], name=name, student=None)
        if row.verdict is not Verdict.JE:  # A student has no flags, but must hear of a missing compiler.
            row = dataclasses.replace(for_student(row, result.cases, False)[0], sets=row.sets)
        results.append(dataclasses.replace(result, submissions=(row,)))
    return dataclasses.replace(
        results[0],
        kind=ResultKind.GRADE,
        problem=slug(settings.title),
        title=settings.title,
        submissions=tuple(each.submissions[0] for each in results),
        test_digests={name: digest for each in results for name, digest in each.test_digests.items()},
        cases={key: view for each in results for key, view in each.cases.items()},
        warnings=tuple(dict.fromkeys(warning for each in results for warning in each.warnings)),
    )


def _hand_in(work: Sequence[StrPath], kit_folder: Path) -> HandIn:
    """All the named files as one student's, less the kit's own if that lies among them."""
    each, kit_folder = [lone_hand_in(Path(path)) for path in work], kit_folder.resolve()
    items = [
        item
        for hand_in in each
        for item in hand_in.attempts[0].items
        if not Path(hand_in.path, item.name).resolve().is_relative_to(kit_folder)
    ]
    return dataclasses.replace(each[0], attempts=[Attempt(items)], is_files_name=False)


def _named_after(problem: str, tests: Group) -> Group:
    return tests.with_tests(lambda test: dataclasses.replace(test, name=f"{problem}/{test.name}"))


def main(call: Call) -> int:
    for note in call.run(kit):
        say(note)
    say(f"Kit: {call.values['out']}. Students run: judge grade {call.values['out']} THEIR_FOLDER")
    return 0


COMMAND = Subcommand((kit,), main, (*READS_TESTS, Topic.JUDGING, Topic.SCORES, Topic.RUNNING))
