"""Searches for the layout that fits the examples and strays least from the statement."""

import heapq
import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from judge.core.schema import FramingStyle
from judge.schema.statements.language.vocabulary import Cue
from judge.schema.statements.layout.descriptions import Description
from judge.schema.statements.layout.lines import InputLayout, Lines, Matching, MismatchError, tokens_seen
from judge.schema.statements.layout.proposals import UNSTATED, Forms, Proposer, formula_of, scalars_of

_MOST_STEPS, _MOST_COST, _MOST_STANZAS, _GUIDING_EXAMPLES = 250, 10, 14, 6
_SENTINEL = re.compile(r"(?:(?:0|-1|0\.0+) ?)+|[#.*$-]|(?i:end\w*)")


class Fit(NamedTuple):
    cost: float
    layout: InputLayout
    seen: dict[str, list[str]]


class _Prefix(NamedTuple):
    """A layout of the examples' first lines."""

    layout: InputLayout
    matchings: tuple[Matching, ...]
    description: int = 0
    """The next one to use."""
    is_whole: bool = False


def best_fit(
    descriptions: list[Description], forms: Forms, examples: Sequence[Lines], has_cases: bool
) -> Fit | None:
    """`examples` are sorted by size. `has_cases` tells whether the statement speaks of test cases."""
    search, order = _LayoutSteps(descriptions, forms, has_cases), count(0, -1)
    queue = [(0.0, 0, _Prefix(InputLayout(), tuple(map(Matching, examples[:_GUIDING_EXAMPLES]))))]
    tried = set()
    for _ in range(_MOST_STEPS):
        if not queue:
            break
        cost, _, prefix = heapq.heappop(queue)
        if prefix.is_whole:
            if (seen := tokens_seen(prefix.layout, examples)) is not None:
                return Fit(cost, prefix.layout, seen)
            continue
        for more, longer in search.steps(prefix):
            key = (longer.layout, longer.description, longer.is_whole)
            if cost + more <= _MOST_COST and (key, round(cost + more)) not in tried:
                tried.add((key, round(cost + more)))
                heapq.heappush(queue, (cost + more, next(order), longer))
    return None


class _LayoutSteps:
    def __init__(self, descriptions: list[Description], forms: Forms, has_cases: bool) -> None:
        self._descriptions, self._forms, self._has_cases = descriptions, forms, has_cases
        self._merged = [_merged(*pair) for pair in zip(descriptions, descriptions[1:], strict=False)]
        self._silence = Description()

    def steps(self, prefix: _Prefix) -> Iterator[tuple[float, _Prefix]]:
        layout, place = prefix.layout, prefix.description
        if layout.style is FramingStyle.SINGLE:
            yield from self._loops(prefix)
        if place < len(self._descriptions):
            proposer = Proposer(layout, self._descriptions[place], prefix.matchings, self._forms)
            is_used = any(self._descriptions[place] in each.descriptions for each in layout.stanzas[-1:])
            yield proposer.left_over * (0.3 if is_used else 1), prefix._replace(description=place + 1)
            yield from self._longer(prefix, proposer, place, 0.6 * is_used)
            if place < len(self._merged) and not is_used:
                both = Proposer(layout, self._merged[place], prefix.matchings, self._forms)
                yield from self._longer(prefix, both, place + 2, 0.5 + bool(proposer.names))
            return
        if layout.body or (layout.style is FramingStyle.SINGLE and layout.head):
            guides = [each.lines for each in prefix.matchings]
            if layout.style is FramingStyle.SENTINEL or tokens_seen(layout, guides) is not None:
                yield 1.0 * (self._has_cases and not layout.body), prefix._replace(is_whole=True)
        yield from self._longer(
            prefix, Proposer(layout, self._silence, prefix.matchings, self._forms), place, 0.5
        )

    def _longer(
        self, prefix: _Prefix, proposer: Proposer, place: int, cost: float
    ) -> Iterator[tuple[float, _Prefix]]:
        layout = prefix.layout
        is_over = bool(prefix.matchings) and all(each.is_over for each in prefix.matchings)
        if len(layout.stanzas) >= _MOST_STANZAS:
            return
        for more, stanza in proposer.stanzas():
            if (is_over or not prefix.matchings) and (more > 0.5 or not proposer.names):
                continue  # No example bears it out.
            matchings = tuple(each.copy() for each in prefix.matchings)
            try:
                for each in matchings:
                    each.take(stanza)
            except MismatchError:
                continue
            if layout.style is FramingStyle.SINGLE:
                longer = layout._replace(head=(*layout.head, stanza))
            else:
                longer = layout._replace(body=(*layout.body, stanza))
            yield cost + more, _Prefix(longer, matchings, place)

    def _loops(self, prefix: _Prefix) -> Iterator[tuple[float, _Prefix]]:
        """All that follows may repeat."""
        layout, matchings = prefix.layout, prefix.matchings
        if not layout.head:
            if prefix.description == 0:
                yield from self._uncounted_cases(prefix)
            return
        scalars = scalars_of(layout)
        nearby = self._descriptions[prefix.description : prefix.description + 2]
        stated = {formula_of(term, scalars) for each in nearby for term in each.times + each.counts}
        is_alone = len(list(layout.columns)) == 1
        for column in scalars:
            if not all(each.sizes.get(column.name) for each in matchings):
                continue
            is_last = column in layout.head[-1].columns
            are_cases = is_last and (
                self._has_cases and is_alone or any(each.counts_cases for each in nearby)
            )
            asks = is_alone and any(one.has(Cue.QUERIES) for each in nearby for one in each.sentences)
            cost = 0 if are_cases else 1.5 if column.name in stated or asks else UNSTATED + 0.5
            looped = layout._replace(
                style=FramingStyle.COUNT, rounds=column.name, are_cases=is_alone and (are_cases or asks)
            )
            yield cost, prefix._replace(layout=looped)

    def _uncounted_cases(self, prefix: _Prefix) -> Iterator[tuple[float, _Prefix]]:
        has_ending = any(one.has(Cue.ENDING) for each in self._descriptions for one in each.sentences)
        cost = 0.5 if self._has_cases else UNSTATED + 1 - has_ending
        yield cost + 1, prefix._replace(layout=InputLayout(style=FramingStyle.EOF, are_cases=True))
        last = {" ".join(each.lines[-1]) if each.lines else "" for each in prefix.matchings}
        if len(last) == 1 and _SENTINEL.fullmatch(sentinel := last.pop()):
            layout = InputLayout(style=FramingStyle.SENTINEL, rounds=sentinel, are_cases=True)
            yield 0 if has_ending else cost, prefix._replace(layout=layout)


def _merged(first: Description, second: Description) -> Description:
    """One may give the number of lines, and the next what is on them."""
    runs = second.runs if second.is_exact else first.runs + second.runs
    times, counts = first.times + second.times, first.counts + second.counts
    return Description(first.sentences + second.sentences, runs, times, counts, second.is_exact)
