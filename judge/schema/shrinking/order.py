"""What "smaller" means: fewer values, then fewer cases, then simpler values, then shorter text."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.schema.reader import Case
from judge.schema.reading.record import walk


class ShrinkOrder(NamedTuple):
    """It is strict, so that shrinking always ends."""

    elements: int
    cases: int
    complexity: float
    length: int
    texts: tuple[str, ...]


class Weigher:
    """Weighs inputs. Their cases recur from one edit to the next, so it remembers the latest."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[int, float]] = {}

    def order(self, cases: Sequence[Case]) -> ShrinkOrder:
        parts = [*filter(None, [cases[0].preamble]), *cases] if cases else []
        if len(self._known) > 2 * len(parts) + 20:
            self._known = {part.text: self._known[part.text] for part in parts if part.text in self._known}
        for part in parts:
            if part.text not in self._known:
                self._known[part.text] = _weight(part)
        weights, texts = [self._known[part.text] for part in parts], tuple(part.text for part in parts)
        elements, complexity = sum(each[0] for each in weights), sum(each[1] for each in weights)
        return ShrinkOrder(elements, len(cases), complexity, sum(map(len, texts)), texts)


def _weight(case: Case) -> tuple[int, float]:
    if not case.fields:  # Nothing describes it.
        tokens = case.text.split()
        numbers = [int(token) for token in tokens if token.removeprefix("-").isdecimal() and len(token) < 31]
        return len(tokens), len(case.text) + sum(map(abs, numbers))
    fields = [field for _, field in walk(case.fields)]
    return sum(kind.size(x) for kind, x in fields), sum(kind.complexity(x) for kind, x in fields)
