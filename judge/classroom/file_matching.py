"""Which of a student's files are meant for which problem."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.classroom import names
from judge.classroom.downloads.hand_in import matches
from judge.classroom.downloads.listing import archive_suffix


class Claim(NamedTuple):
    problems: tuple[str, ...]
    """Several if the teacher named one file for them, or if it is in doubt."""
    is_certain: bool = True
    """Whether it has just the name that was asked for."""

    @property
    def is_in_doubt(self) -> bool:
        return len(self.problems) > 1 and not self.is_certain


def claim_of(file: str, entries: Mapping[str, Sequence[str]]) -> Claim:
    """`entries` holds each problem's patterns. A problem with none takes the files that bear its name."""
    asked = [problem for problem, patterns in entries.items() if any(matches(file, p) for p in patterns)]
    named, is_certain = _named_after(file, [p for p in entries if p in asked or not entries[p]])
    if len(asked) == 1 and not (named and is_certain):
        return Claim(tuple(asked))
    if named:
        return Claim(named, is_certain and len(named) == 1)
    patterns = [pattern for problem in asked for pattern in entries[problem]]
    return Claim(tuple(asked), not any("*" in each for each in patterns))


def _named_after(file: str, problems: Sequence[str]) -> tuple[tuple[str, ...], bool]:
    """By the file's whole name, else by a folder's, else by a word in either."""
    *folders, name = file.split("/")
    parts = [name.partition(".")[0], *(each.removesuffix(archive_suffix(each)) for each in folders[::-1])]
    for part in parts:
        if exact := tuple(each for each in problems if names.squashed(each) == names.squashed(part)):
            return exact, True
    for part in parts:
        found = {each: _words(each) for each in problems if _words(each) in _words(part)}
        # 'two_sum_v2' is for 'two_sum', and not also for 'sum'.
        if longest := tuple(p for p in found if sum(found[p] in words for words in found.values()) == 1):
            return longest, False
    return (), False


def _words(name: str) -> str:
    """'mySum2' becomes ' my sum 2 '."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)|(?<=\d)(?=\D)", " ", name)
    return f" {' '.join(word.lstrip('0') or '0' for word in names.words(spaced))} "
