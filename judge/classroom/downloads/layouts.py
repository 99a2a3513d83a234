"""Tells which platform a download is from, and gathers each student's files."""

import dataclasses
import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from judge.classroom import names
from judge.classroom.downloads import blackboard, brightspace, canvas, github, gradescope, moodle, plain
from judge.classroom.downloads.hand_in import Clues, DownloadLayout, HandIn, LayoutMatch, Tops, is_file
from judge.classroom.times import read_time
from judge.core.archive import Item
from judge.core.errors import UsageError, did_you_mean
from judge.core.text import one_line
from judge.programs.recognise import listing
from judge.programs.snapshot import is_noise

_PLATFORMS = {
    DownloadLayout.MOODLE: moodle,
    DownloadLayout.CANVAS: canvas,
    DownloadLayout.BLACKBOARD: blackboard,
    DownloadLayout.BRIGHTSPACE: brightspace,
    DownloadLayout.GRADESCOPE: gradescope,
    DownloadLayout.GITHUB: github,
}
_PAPERWORK = re.compile(
    r"(readme|index|(classroom_)?roster|grades?|gradebook|license|submission_metadata)"
    r"(\.(md|txt|html?|csv|xlsx?|json|yml))?",
    re.I,
)


class Download(NamedTuple):
    layout: DownloadLayout
    hand_ins: list[HandIn]
    warnings: list[str]


def layout_named(name: str) -> DownloadLayout:
    if name.lower() in list(DownloadLayout):
        return DownloadLayout(name.lower())
    raise UsageError(f"--layout cannot be '{name}'{did_you_mean(name, DownloadLayout)}")


def sort_out(
    items: list[Item],
    clues: Clues,
    layout: DownloadLayout | None = None,
    *,
    is_zip: bool = False,
    leave_out: Iterable[str] = (),
) -> Download:
    """`leave_out` names the teacher's own files, such as the roster, which may lie among the students'."""
    tops, teachers_files = _by_top(items), set(leave_out)
    while len(tops) == 1 and _is_wrapper(*next(iter(tops.items())), is_zip, clues):
        clues = clues._replace(wrapper=next(iter(tops)))
        tops = _by_top(tops[clues.wrapper])
    ignored = [t for t in tops if is_file(tops[t]) and (t in teachers_files or _PAPERWORK.fullmatch(t))]
    work = {top: inner for top, inner in tops.items() if top not in ignored or top == gradescope.METADATA}
    work = _by_student(work, clues)
    layout = layout or _detected(work, clues)
    found = list(_PLATFORMS[layout].read(work, clues)) if layout in _PLATFORMS else []
    taken = {each.path for each in found} | set(ignored)
    strays = {top: inner for top, inner in work.items() if top not in taken}
    if strays and not found and layout is not DownloadLayout.PLAIN:
        raise UsageError(
            f"--layout {layout}: no file is named as that platform does: {listing(list(strays), 3)}"
        )
    ids = {each.id for each in found}
    for each in plain.read(strays, clues):  # A stray '71.py' is not participant 71's on its word alone.
        found.append(dataclasses.replace(each, id=each.path) if each.id in ids else each)
    warnings = []
    if ignored := [
        top for top in ignored if top != gradescope.METADATA or layout is not DownloadLayout.GRADESCOPE
    ]:
        warnings.append(f"not taken for a student's work: {listing(ignored)}")
    if strays and layout is not DownloadLayout.PLAIN:
        warnings.append(f"not named as {layout} does, so given a row each: {listing(list(strays))}")
    return Download(layout, sorted(_gathered(found), key=HandIn.order), warnings)


def _fits(tops: Tops, clues: Clues) -> dict[DownloadLayout, LayoutMatch]:
    fits = {layout: platform.fits(tops, clues) for layout, platform in _PLATFORMS.items()}
    fits = {layout: fit for layout, fit in fits.items() if fit is not LayoutMatch.NO}
    # Folders that begin alike are weak evidence, and Moodle's 'Ann_7_assign...' is no Canvas file.
    if len(fits) > 1:
        fits.pop(DownloadLayout.GITHUB, None)
    if DownloadLayout.CANVAS in fits and len(fits) > 1:
        others = [_PLATFORMS[layout] for layout in fits if layout is not DownloadLayout.CANVAS]
        taken = {each.path for platform in others for each in platform.read(tops, clues)}
        if all(each.path in taken for each in canvas.read(tops, clues)):
            del fits[DownloadLayout.CANVAS]
    return fits


def _detected(tops: Tops, clues: Clues) -> DownloadLayout:
    fits = _fits(tops, clues)
    choices = [*fits, DownloadLayout.PLAIN] if not fits or LayoutMatch.MAYBE in fits.values() else list(fits)
    if len(choices) > 1:
        flags = " or ".join(f"--layout {each}" for each in choices)
        raise UsageError(
            f"these names fit more than one layout: {listing(list(tops), 3)}; pass {flags} "
            "(plain is a file or folder for each student)"
        )
    return choices[0]


def _gathered(found: list[HandIn]) -> list[HandIn]:
    """One hand-in for each id, with its attempts in order."""
    by_id: dict[str, HandIn] = {}
    for new in found:
        old = by_id.setdefault(new.id, new)
        if old is new:
            continue
        if names.squashed(old.name) != names.squashed(new.name):
            raise UsageError(
                f"'{one_line(old.path, 200)}' and '{one_line(new.path, 200)}' give the id {one_line(new.id)} "
                f"to both '{one_line(old.name)}' and '{one_line(new.name)}'; rename one of them"
            )
        old.late |= new.late
        old.attachment = new.attachment or old.attachment
        (attempt,) = new.attempts
        if same := next(
            (each for each in old.attempts if (each.when, each.number) == (attempt.when, attempt.number)),
            None,
        ):
            same.items += attempt.items
        else:
            old.attempts.append(attempt)
    for each in by_id.values():
        each.attempts.sort(key=lambda attempt: attempt.number, reverse=True)
        if len(each.attempts) > 1 and all(attempt.when for attempt in each.attempts):
            each.attempts.sort(key=lambda attempt: read_time(attempt.when, each.path), reverse=True)
    return list(by_id.values())


def _by_top(items: list[Item]) -> Tops:
    tops: Tops = {}
    for item in items:
        # A name that climbs out keeps its climb, so that its owner's row is refused.
        climb = re.match(r"(?:\.?/)*((?:\.\./)*)/*", item.name)
        assert climb
        top, slash, rest = item.name[climb.end() :].partition("/")
        if top and not is_noise(top):
            is_unsafe = bool(climb[1]) or item.name.startswith("/")
            name = f"../{item.name}" if is_unsafe else rest or slash
            tops.setdefault(top, []).append(item._replace(name=name))
    return tops


def _by_student(tops: Tops, clues: Clues) -> Tops:
    """Turns a folder for each problem, as in sum/ann.py, into a folder for each student."""
    problems = {problem.casefold() for problem in clues.problems}
    if not tops or any(top.casefold() not in problems or is_file(inner) for top, inner in tops.items()):
        return tops
    turned: Tops = {}
    for problem, inner in tops.items():
        for each in plain.read(_by_top(inner), clues._replace(problems=())):
            for item in each.attempts[0].items or [Item("", 0, None)]:
                turned.setdefault(each.id, []).append(item._replace(name=f"{problem}/{item.name}"))
    return turned


def _is_wrapper(top: str, inner: list[Item], is_zip: bool, clues: Clues) -> bool:
    """Whether a lone folder holds the class, rather than being the only student."""
    below = _by_top(inner)
    if is_file(inner) or not below or _fits({top: inner}, clues) or names.id_key(top) in clues.ids:
        return False
    if _fits(below, clues._replace(wrapper=top)):
        return True
    if any(os.path.splitext(name.lower())[0] in ("src", "main") or clues.is_entry(name) for name in below):
        return False
    has_no_files = not any(map(is_file, below.values()))
    if len(below) > 1:
        return is_zip or has_no_files
    return has_no_files and _is_wrapper(*next(iter(below.items())), is_zip, clues)
