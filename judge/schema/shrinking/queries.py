"""Drops rounds of a loop, along with the later rounds that depend on them."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from judge.schema.kinds.edits import windows
from judge.schema.kinds.integer import Integer
from judge.schema.reading.record import FieldValue, LoopValue, Record, mapped, walk
from judge.schema.shrinking.rebuild import Edit, rejected_round
from judge.schema.shrinking.reduction import CasePart
from judge.schema.shrinking.vertices import with_items

_MOST_REPAIRS, _FEW_ROUNDS = 12, 40


def fewer_rounds(part: CasePart) -> Iterator[Edit]:
    for index, loop in enumerate(part.fields):
        if not isinstance(loop, LoopValue):
            continue
        length = len(loop.rounds)
        for start, size in windows(length, length, 24):
            yield _repaired(part, part.fields, index, set(range(start, start + size)))
        for dropped in range(length if length <= _FEW_ROUNDS else 0):
            yield from _without_references(part, index, loop, dropped)
        for pair in combinations(range(length if length <= 10 else 0), 2):
            yield _repaired(part, part.fields, index, set(pair))


def _repaired(part: CasePart, fields: Record, index: int, dropped: set[int]) -> Edit:
    """Also without each round that breaks a rule once the others are gone."""
    length = len(fields[index][1])
    for _ in range(_MOST_REPAIRS):
        kept = [number not in dropped for number in range(length)]
        edit, left = Edit(with_items(part, fields, index, kept)), [n for n in range(length) if kept[n]]
        broken = rejected_round(edit, part.read, part.case.preamble)
        if broken is None or broken >= len(left):
            break
        dropped.add(left[broken])
    return edit


def _integers(fields: Record) -> list[tuple[Integer, int]]:
    return [(kind, value) for _, (kind, value) in walk(fields) if isinstance(kind, Integer)]


def _without_references(part: CasePart, index: int, loop: LoopValue, dropped: int) -> Iterator[Edit]:
    """Later rounds may name what this one made: by one of its values, or by a count that it raised."""
    later = {number: _integers(loop.rounds[number]) for number in range(dropped + 1, len(loop.rounds))}
    for _, value in _integers(loop.rounds[dropped]):
        users = {number for number, found in later.items() if any(x == value for _, x in found)}
        yield _repaired(part, part.fields, index, {dropped, *users})
    for name in dict.fromkeys(kind.name for found in later.values() for kind, _ in found):
        for item in _made_by(loop.rounds, dropped, name):
            users = {n for n, found in later.items() if any(k.name == name and x == item for k, x in found)}

            def renumbered(field: FieldValue, name: str = name, item: int = item) -> object:
                return field.value - 1 if field.kind.name == name and field.value > item else field.value

            yield _repaired(part, mapped(part.fields, renumbered), index, {dropped, *users})


def _made_by(rounds: Sequence[Record], number: int, name: str) -> range:
    """The items that a round may have made: how far a name's upper bound grows across it."""
    before, after = (
        [kind for inner in side for kind, _ in _integers(inner) if kind.name == name]
        for side in (rounds[: number + 1], rounds[number + 1 :])
    )
    first = before[-1].high + 1 if before else after[0].low
    return range(first, after[0].high + 1) if after[0].high - first < _FEW_ROUNDS else range(0)
