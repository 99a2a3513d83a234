"""The calls that read a word or a line of text."""

import string

from judge.core.text import one_line
from judge.schema.inference.layout import Column
from judge.schema.inference.printing.bounds import Bounds
from judge.schema.inference.printing.code import (
    call,
    literal,
    literals,
    newline,
)
from judge.schema.inference.rules import KEPT_BITS
from judge.schema.inference.rules.ranges import MANY
from judge.schema.inference.rules.words import BRACKETS

_CLASSES = (string.digits, string.ascii_lowercase, string.ascii_uppercase)


class Words:
    def __init__(self, bounds: Bounds) -> None:
        self.bounds, self.assumptions, self.seen = bounds, bounds.assumptions, bounds.seen
        self.names, self.draft = bounds.names, bounds.draft

    def read(self, value: Column, ends_line: bool) -> str:
        seen, name, facts = self.seen[value], self.names.of(value), self.assumptions.evidence.letters[value]
        letters, length = seen.letters(), self.bounds.length(value)
        if any(map(str.isspace, letters)):
            self.draft.unknown.append(f"{name} is taken as free text; any structure within it is not known")
            return call("line", name, length, self.alphabet(value, letters))
        if facts.is_balanced and seen.high >= 4:
            self.draft.assume(f"the brackets of {name} are balanced", seen.count * 2)
            pairs = "".join(pair for pair in BRACKETS if pair[0] in letters)
            return call("brackets", name, length, literal(pairs), newline=newline(ends_line))
        starts = self._starts(value)
        if any(map(str.isdigit, seen.alphabet)) and not all(map(str.isalnum, seen.alphabet)):
            self.draft.unknown.append(f"{name} mixes digits and signs; any pattern in it is not known")
        rest = seen.alphabet.union(*seen.starts[len(starts) :]) or letters
        options = {"starts": f"[{literals(starts)}]" if starts else None}
        bits = 1.44 * facts.pairs / max(1, len(letters))
        if facts.are_distinct and bits >= 2 * KEPT_BITS and not starts:
            self.draft.assume(f"no character stands twice in {name}", bits)
            options["distinct"] = "True"
        return call("word", name, length, self.alphabet(value, rest), **options, newline=newline(ends_line))

    def alphabet(self, value: Column, letters: set[str]) -> str:
        if self.assumptions.widen:
            classes = [each for each in _CLASSES if len(letters.intersection(each)) > 4]
            letters = letters.union(*classes)
        # Shrinking prefers the first, which should be the plainest.
        ordered = "".join(
            sorted(
                letters,
                key=lambda letter: (letter != ".", not letter.isalnum(), not letter.islower(), letter),
            )
        )
        seen = self.seen[value]
        bits = seen.count * (seen.low + seen.high) / 2 / max(1, len(letters))
        self.draft.assume(f"{self.names.of(value)} is made of {one_line(literal(ordered), 100)}", bits)
        return literal(ordered or "a")

    def _starts(self, value: Column) -> list[str]:
        """An alphabet for each of its first places, up to the last with a narrower class of characters."""
        seen = self.seen[value]
        letters, different = seen.letters(), self.seen[value].different
        classes = [set(map(_class_of, place)) for place in seen.starts]
        everywhere = set(map(_class_of, letters))
        is_marked = bool(everywhere & set(_CLASSES)) and different >= 2
        narrow = [
            index
            for index, each in enumerate(classes)
            if is_marked and each < everywhere and (len(each) == 1 or index == 0)
        ]
        if not narrow and seen.starts and different >= MANY and everywhere == {string.digits}:
            narrow = [0] if "0" in letters - seen.starts[0] and seen.count >= 40 else []
        count = max(narrow, default=-1) + 1
        if seen.count >= 3 * MANY:
            starts = seen.starts[:count]
        else:
            starts = [{letter for letter in letters if _class_of(letter) in each} for each in classes[:count]]
        if starts:
            self.draft.assume(
                f"each of the first {count} characters of {self.names.of(value)} has its own alphabet",
                different,
            )
        return ["".join(sorted(place)) for place in starts]


def _class_of(letter: str) -> str:
    return next((each for each in _CLASSES if letter in each), letter)
