"""Brightspace: 'USER-ASSIGNMENT - Name - Oct 10, 2025 1022 AM', as a folder or as a file's start."""

import re
from collections.abc import Iterator

from judge.classroom import names
from judge.classroom.downloads.hand_in import Attempt, Clues, HandIn, LayoutMatch, Tops, files_of

_NAME = re.compile(
    r"(?P<user>[0-9]+)-[0-9]+ - (?P<who>.+?) ?- "
    r"(?P<day>(?:(?! - ).)*?[0-9]{4}(?:(?! - ).)*?) (?P<hour>[0-9]{1,2})[:_]?(?P<minute>[0-9]{2})"
    r"(?P<half>\s?[AaPp]\.? ?[Mm]\.?)?(?: - (?P<file>.+))?",
    re.S,
)


def fits(tops: Tops, clues: Clues) -> LayoutMatch:
    return LayoutMatch.YES if any(map(_NAME.fullmatch, tops)) else LayoutMatch.NO


def read(tops: Tops, clues: Clues) -> Iterator[HandIn]:
    for found in filter(None, map(_NAME.fullmatch, tops)):
        # A username, or the name of a group, may stand before the name of whoever handed it in.
        *labels, name = found["who"].split(" - ")
        if labels and (names.looks_like_a_group(labels[0]) or names.squashed(labels[0]) in clues.groups):
            labels, name = [], labels[0]
        when = f"{found['day']} {found['hour']}:{found['minute']}{found['half'] or ''}"
        attempt = Attempt(files_of(tops[found[0]], found["file"] or found[0]), when)
        yield HandIn(found["user"], name, found[0], [attempt], is_named=True, other_ids=tuple(labels))
