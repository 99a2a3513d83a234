"""Canvas: flat files, NAME[_LATE]_USER_ATTACHMENT_FILE, or NAMEUSER_question_N_ATTACHMENT_FILE from a quiz.

A group's files bear the group's name, and the id of one member.
"""

import functools
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from judge.classroom import names
from judge.classroom.downloads import online_text
from judge.classroom.downloads.hand_in import Attempt, Clues, HandIn, LayoutMatch, Tops, is_file
from judge.core.archive import Item
from judge.core.text import MIB

_WORK = r"_(?:(?P<upload>[0-9]+)_(?P<file>.+)|(?P<entry>text|link)\.html)"
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]+)" + _WORK, re.S)
_QUIZ = re.compile(r"(?P<name>.*?)(?P<id>[0-9]+)_question_[0-9]+_(?P<upload>[0-9]+)_(?P<file>.+)", re.S)
_USUAL = re.compile(r"(?P<name>.+?)(?P<late>_LATE)?_(?P<id>[0-9]+)" + _WORK, re.S)
_NUMBERED_GROUP = re.compile(r"(?P<name>[^.]+?_[0-9]{1,2})_(?P<id>[0-9]+)" + _WORK, re.S)
_COURSEWORK = re.compile(
    r"(lab|hw|homework|week|assignment|ex|exercise|task|problem|project|quiz|exam|sheet)[0-9]*", re.I
)
_UPLOADED_AGAIN = re.compile(
    r"-(?:[0-9]{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(?:\.tar)?\.[^.]*$|$)"
)


class _CanvasFile(NamedTuple):
    top: str
    user: str
    name: str
    """Empty if students are anonymous."""
    late: bool
    attachment: str
    own_name: str


def _as_file(found: re.Match[str]) -> _CanvasFile:
    parts = found.groupdict("")
    own_name = parts["file"] or f"{parts['entry']}.html"
    late = bool(parts.get("late"))
    return _CanvasFile(found[0], parts["id"], parts.get("name", ""), late, parts["upload"], own_name)


def _files(tops: Tops, clues: Clues) -> list[_CanvasFile]:
    matched = (_ANONYMOUS.fullmatch(t) or _QUIZ.fullmatch(t) or _USUAL.fullmatch(t) for t in tops)
    files = [_as_file(found) for found in matched if found and is_file(tops[found[0]])]
    users: defaultdict[str, set[str]] = defaultdict(set)
    for file in files:
        users[file.name].add(file.user)

    def settled(file: _CanvasFile) -> _CanvasFile:
        """'team_1_103_9002_a.py' is user 103 of the group 'team_1', or user 1 with the file '9002_a.py'."""
        found = _NUMBERED_GROUP.fullmatch(file.top)
        if not found or found["name"] != f"{file.name}_{file.user}":
            return file
        if names.looks_like_a_group(file.name):
            return _as_file(found)
        if (found["id"] in clues.ids) != (file.user in clues.ids):
            return _as_file(found) if found["id"] in clues.ids else file
        return _as_file(found) if len(users[file.name]) > 1 else file

    return [settled(file) for file in files]


def fits(tops: Tops, clues: Clues) -> LayoutMatch:
    """'lab_1_2026001_ann.py' fits the pattern too, so the files must make sense together."""
    files = _files(tops, clues)
    if 2 * len(files) <= len(tops):
        return LayoutMatch.MAYBE if len(files) > 1 and 2 * len(files) == len(tops) else LayoutMatch.NO
    if any(file.late for file in files) or all(file.user in clues.ids for file in files):
        return LayoutMatch.YES
    uploads = [(file.user, file.attachment) for file in files if file.attachment]
    if len(set(uploads)) < len(uploads) or all(_COURSEWORK.fullmatch(file.name) for file in files):
        return LayoutMatch.NO
    people = {(file.user, file.name) for file in files}
    kinds = [posixpath.splitext(own)[1] for own in {_plain_name(file.own_name) for file in files}]
    could_be_a_class = len(people) == 1 and len(set(kinds)) < len(kinds)
    could_be_a_class |= len(people) == 1 and len({file.own_name for file in files}) < len(files)
    if could_be_a_class and not any(clues.is_entry(_plain_name(file.own_name)) for file in files):
        return LayoutMatch.MAYBE
    shares_one_name = len(people) > 2 and len({name for _, name in people}) == 1 and files[0].name
    return LayoutMatch.MAYBE if shares_one_name or len(dict(people)) < len(people) else LayoutMatch.YES


def read(tops: Tops, clues: Clues) -> Iterator[HandIn]:
    restore = functools.partial(original_names, clues=clues)
    for file in sorted(_files(tops, clues), key=lambda file: int(file.attachment or 0)):
        item = tops[file.top][0]._replace(name=file.own_name)
        is_typed = not file.attachment and file.own_name == "text.html"
        yield HandIn(
            file.user,
            file.name or f"anon {file.user}",
            file.top,
            [Attempt([online_text.as_source(item) if is_typed else item], restore=restore)],
            late=file.late,
            is_named=bool(file.name),
            attachment=file.attachment if file.name else "",
        )


def _plain_name(name: str) -> str:
    return _UPLOADED_AGAIN.sub("", name)


def original_names(items: list[Item], clues: Clues) -> tuple[list[Item], list[str]]:
    """Canvas adds -1 to -7, and then a UUID, to a name that was uploaded before. `items` are oldest first."""
    texts = b""
    if len(items) > 1 and any(_plain_name(item.name) != item.name for item in items):
        texts = b"\0".join(item.read() for item in items if item.read and item.size < MIB)
    uploads: defaultdict[str, list[Item]] = defaultdict(list)
    for item in items:
        plain = _plain_name(item.name)
        is_included = re.search(b"[\"'</]%s[\"'>]" % re.escape(item.name.encode(errors="replace")), texts)
        is_wanted = clues.is_entry(item.name) and not clues.is_entry(plain)
        uploads[item.name if is_included or is_wanted else plain].append(item)
    kept, notes = [], []
    for name, versions in uploads.items():
        # Without the plain name among them, part-1.py and part-2.py may well be two files.
        numbered = [each for each in versions if 0 < len(each.name) - len(name) <= 3]
        if len(numbered) == len(versions) > 1 and not clues.is_entry(name):
            kept += versions
            continue
        kept.append(versions[-1]._replace(name=name))
        if len(versions) > 1:
            notes.append(f"{len(versions)} attempts at {name}: the newest, {versions[-1].name}, counts")
    return kept, notes
