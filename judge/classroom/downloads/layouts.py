"""Works out whose files are whose: Moodle, Canvas, a folder each or a file each."""

import os
import re
from collections import Counter
from dataclasses import dataclass, field

from judge.classroom.downloads.listing import Item, archive_suffix
from judge.languages.snapshot import is_noise
from judge.text import natural_order

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>[0-9]+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.S)
_CANVAS = re.compile(
    r"(?:(?P<early>LATE_)?anon|(?P<name>.+?)(?P<late>_LATE)?)_(?P<id>[0-9]+|(?<=anon_)[A-Za-z0-9]+)_(?:(?P<upload>[0-9]+)_(?P<file>.+)|(?:text|link)\.html)",
    re.S,
)
_UPLOADED_AGAIN = re.compile(r"-[0-9]{1,2}(?=\.[^.]*$)")
_PAPERWORK = re.compile(
    r"(readme|index|roster|grades?|gradebook|license)(\.(md|txt|html?|csv|xlsx?|json))?", re.I
)


@dataclass
class HandIn:
    id: str
    name: str
    path: str = ""
    late: bool = False
    items: list[Item] = field(default_factory=list)

    def order(self) -> tuple[object, ...]:
        return natural_order(self.name), natural_order(self.id)


def sort_out(items: list[Item], leave_out: set[str], is_zip: bool) -> tuple[str, list[HandIn], list[str]]:
    """The layout's name, everyone's files, and the top-level names that belong to nobody."""
    tops = _by_top(items)
    while len(tops) == 1 and _is_wrapper(*next(iter(tops.items())), is_zip):
        tops = _by_top(next(iter(tops.values())))
    ignored = [top for top in tops if _is_file(tops[top]) and (top in leave_out or _PAPERWORK.fullmatch(top))]
    tops = {top: inner for top, inner in tops.items() if top not in ignored}
    layout, pattern = "a file or folder for each student", None
    if any(map(_MOODLE.fullmatch, tops)):
        layout, pattern = "Moodle", _MOODLE
    elif _is_canvas(tops):
        layout, pattern = "Canvas", _CANVAS
    prefix = _assignment_prefix(tops)
    found: dict[str, HandIn] = {}
    for top, inner in tops.items():
        if pattern and (match := pattern.fullmatch(top)):
            parts = match.groupdict()
            key, name, file = parts["id"], parts["name"] or f"anon {parts['id']}", parts["file"]
        else:
            stem = top[: -len(archive_suffix(top))] if archive_suffix(top) else os.path.splitext(top)[0]
            parts, key = {}, (stem or top) if _is_file(inner) else top
            name, file = key.removeprefix(prefix), top
        hand_in = found.setdefault(key, HandIn(key, name, top))
        hand_in.late |= bool(parts.get("late") or parts.get("early"))
        hand_in.items += [item._replace(name=item.name or file or top) for item in inner if item.name != "/"]
    for hand_in in found.values() if pattern is _CANVAS else ():
        hand_in.items = _original_names(hand_in.items)
    return layout, sorted(found.values(), key=HandIn.order), ignored


def _by_top(items: list[Item]) -> dict[str, list[Item]]:
    """Items by their first name, with the rest as their name: '' for a file, '/' for the folder itself."""
    tops: dict[str, list[Item]] = {}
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


def _is_file(inner: list[Item]) -> bool:
    return all(not item.name for item in inner)


def _is_wrapper(top: str, inner: list[Item], is_zip: bool) -> bool:
    """Whether a lone folder holds the class, rather than being the only student."""
    below = _by_top(inner)
    if _is_file(inner) or _MOODLE.fullmatch(top) or not below:
        return False
    if any(map(_MOODLE.fullmatch, below)) or _is_canvas(below):
        return True
    if any(name.lower() == "src" or os.path.splitext(name.lower())[0] == "main" for name in below):
        return False
    has_no_files = not any(map(_is_file, below.values()))
    return (len(below) > 1 and (is_zip or has_no_files)) or (
        has_no_files and _is_wrapper(*next(iter(below.items())), is_zip)
    )


def _is_canvas(tops: dict[str, list[Item]]) -> bool:
    """'lab_1_2_ann.py' fits too; but in a real export an id has one name, and an upload one file."""
    found = [match for top, inner in tops.items() if _is_file(inner) and (match := _CANVAS.fullmatch(top))]
    uploads = [(match["id"], match["upload"]) for match in found if match["upload"]]
    people = {(match["id"], match["name"]) for match in found}
    return (
        2 * len(found) > len(tops) and len(set(uploads)) == len(uploads) and len(people) == len(dict(people))
    )


def _assignment_prefix(tops: dict[str, list[Item]]) -> str:
    """The 'lab1-' of folders named lab1-ann and lab1-bo."""
    shared = os.path.commonprefix(list(tops))
    prefix = shared[: shared.rfind("-") + 1]
    is_named = len(tops) > 1 and not any(
        _is_file(inner) or top[len(prefix) :].isdigit() or top == prefix for top, inner in tops.items()
    )
    return prefix if is_named else ""


def _original_names(items: list[Item]) -> list[Item]:
    """Undoes the -1 of a repeated upload, unless two files would then share a name."""
    names = [_UPLOADED_AGAIN.sub("", item.name) for item in items]
    times = Counter(names)
    return [
        item._replace(name=name) if times[name] == 1 else item
        for item, name in zip(items, names, strict=True)
    ]
