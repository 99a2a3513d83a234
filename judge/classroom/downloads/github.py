"""GitHub Classroom: a cloned repository each, ASSIGNMENT-LOGIN or ASSIGNMENT-TEAM."""

import os
from collections.abc import Iterator

from judge.classroom import names
from judge.classroom.downloads.hand_in import Attempt, Clues, HandIn, LayoutMatch, Tops, files_of, is_file


def _prefix(tops: Tops, clues: Clues) -> str:
    """The 'lab1-' of lab1-ann-lee and lab1-ann-roy. Logins hold hyphens too, so the roster knows best."""
    folders = [top for top, inner in tops.items() if not is_file(inner)]
    shared = os.path.commonprefix(folders)
    prefixes = [shared[: index + 1] for index, letter in enumerate(shared) if letter == "-"]

    def evidence(prefix: str) -> tuple[int, bool, bool]:
        rests = [folder.removeprefix(prefix) for folder in folders]
        known = sum(names.id_key(rest) in clues.ids or names.squashed(rest) in clues.groups for rest in rests)
        are_logins = len(rests) > 1 and all(rest and not rest.isdigit() for rest in rests)
        return known, clues.wrapper == f"{prefix}submissions", are_logins

    best = max([*reversed(prefixes), ""], key=evidence)
    return best if any(evidence(best)) else ""


def fits(tops: Tops, clues: Clues) -> LayoutMatch:
    is_mostly_folders = 2 * sum(map(is_file, tops.values())) < len(tops)
    return LayoutMatch.YES if is_mostly_folders and _prefix(tops, clues) else LayoutMatch.NO


def read(tops: Tops, clues: Clues) -> Iterator[HandIn]:
    prefix = _prefix(tops, clues)
    for top, inner in tops.items():
        if not is_file(inner):
            login = top.removeprefix(prefix)
            yield HandIn(top, login, top, [Attempt(files_of(inner, top))], other_ids=(login,))
