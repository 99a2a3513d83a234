"""Moodle: NAME_ID_assignsubmission_PLUGIN, as a folder or as the start of a file's name.

ID is a participant's number or a group's, which only the roster can tell. The default group has none.
"""

import re
from collections.abc import Iterator

from judge.classroom.downloads import online_text
from judge.classroom.downloads.hand_in import Attempt, Clues, HandIn, LayoutMatch, Tops, files_of

NAME = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>[0-9]+))?_assignsubmission_(?P<plugin>[a-z]+)(?:_(?P<file>.*))?", re.S
)


def fits(tops: Tops, clues: Clues) -> LayoutMatch:
    return LayoutMatch.YES if any(map(NAME.fullmatch, tops)) else LayoutMatch.NO


def read(tops: Tops, clues: Clues) -> Iterator[HandIn]:
    for found in filter(None, map(NAME.fullmatch, tops)):
        top, name = found[0], found["name"]
        items = files_of(tops[top], found["file"] or top)
        if found["plugin"] == "onlinetext":
            items = [online_text.as_source(each) if each.name.endswith(".html") else each for each in items]
        yield HandIn(found["id"] or name, name, top, [Attempt(items)], is_named=True)
