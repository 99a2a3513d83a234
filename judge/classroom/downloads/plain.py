"""A file or folder for each student, named after them. For an assignment, also a folder for each problem."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator

from judge.classroom import names
from judge.classroom.downloads.hand_in import Attempt, Clues, HandIn, Tops, files_of, is_file
from judge.classroom.downloads.listing import DOCUMENT, archive_suffix

_OTHER_ENDINGS = {".txt", ".md", ".html", ".ipynb", ".gz", ".bz2", ".xz"}


def read(tops: Tops, clues: Clues) -> Iterator[HandIn]:
    bare = {top: _without_extensions(top, clues) for top, inner in tops.items() if is_file(inner)}
    stems = Counter(posixpath.splitext(name)[0] for name in set(bare.values()))
    for top, inner in tops.items():
        key, own_name = bare.get(top, top), top
        # The end of 'ann.kt' is an extension that we do not know; that of 'x.ann' and 'x.bo' is a name.
        stem, ending = posixpath.splitext(key)
        is_extension = re.fullmatch(r"\.[a-z+]{1,4}", ending) and names.id_key(key) not in clues.ids
        if key == bare.get(top) == top and is_extension and stems[stem] == 1:
            key = stem
        if top in bare and (parts := _student_and_problem(key, clues)):
            key, own_name = parts[0], f"{parts[1]}/{top}"
        yield HandIn(key, key, top, [Attempt(files_of(inner, own_name))], is_files_name=top in bare)


def _without_extensions(name: str, clues: Clues) -> str:
    for _ in range(2):  # As in 'dan.py.txt'.
        ending = archive_suffix(name) or posixpath.splitext(name)[1]
        is_known = ending.lower() in clues.extensions | _OTHER_ENDINGS or DOCUMENT.search(name)
        if (is_known or archive_suffix(name)) and ending != name:
            name = name.removesuffix(ending)
    return name


def _student_and_problem(stem: str, clues: Clues) -> tuple[str, str] | None:
    """'ann_sum' and 'sum-ann' are Ann's work on the problem 'sum'."""
    for problem in sorted(clues.problems, key=len, reverse=True):
        word = re.escape(problem)
        if found := re.fullmatch(rf"(.+?)[-_. ]+{word}|{word}[-_. ]+(.+)", stem, re.I):
            return found[1] or found[2], problem
    return None
