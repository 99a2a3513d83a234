"""Searches for the layout that fits the examples and strays least from the statement."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from judge.core.schema import FramingStyle
from judge.schema.inference.tokens import SENTINEL
from judge.schema.statements.language.vocabulary import Cue
from judge.schema.statements.layout.descriptions import Description
from judge.schema.statements.layout.lines import (
    InputLayout,
    Lines,
    Matching,
    MismatchError,
    Stanza,
    tokens_seen,
)
from judge.schema.statements.layout.proposals import UNSTATED, Forms, Proposer, formula_of, scalars_of

_MOST_STEPS, _MOST_COST, _MOST_STANZAS, _GUIDING_EXAMPLES = 200, 10, 14, 6
_GUIDING_LINES, _MOST_FITS = 300, 6


class Fit(NamedTuple):
    cost: float
    layout: InputLayout
    seen: dict[str, list[str]]


class _OpenGroup(NamedTuple):
    """The first round of some stanzas that repeat together."""

    times: str
    start: tuple[Matching, ...]
    stanzas: int = 0


class _Prefix(NamedTuple):
    """A layout of the examples' first lines."""

    layout: InputLayout
    matchings: tuple[Matching, ...]
    place: int = 0
    """Of the next description to use."""
    group: _OpenGroup | None = None
    is_whole: bool = False


Step = tuple[float, _Prefix]


def best_fit(
    descriptions: list[Description],
    forms: Forms,
    examples: Sequence[Lines],
    has_cases: bool,
    doubts: Callable[[Fit], float],
) -> Fit | None:
    """`examples` are sorted by size. `has_cases` tells whether the statement speaks of test cases.

    `doubts` adds to the cost of a layout that fits, by how ill the statement's bounds suit it.
    """
    search, order = _LayoutSteps(descriptions, forms, has_cases), count(0, -1)
    guides = [each for each in examples[:_GUIDING_EXAMPLES] if len(each) <= _GUIDING_LINES] or examples[:1]
    queue = [(0.0, 0, _Prefix(InputLayout(), tuple(map(Matching, guides))))]
    unfinished: list[tuple[float, InputLayout]] = []
    tried, fits, steps = set(), list[Fit](), 0
    while queue and steps < _MOST_STEPS and len(fits) < _MOST_FITS:
        cost, _, prefix = heapq.heappop(queue)
        if any(each.cost <= cost for each in fits):
            break
        if prefix.is_whole:
            if (seen := tokens_seen(prefix.layout, examples)) is not None:
                fit = Fit(cost + UNSTATED * any(map(_is_mixed, seen.values())), prefix.layout, seen)
                fits.append(fit._replace(cost=fit.cost + doubts(fit)))
            continue
        if (
            not prefix.group
            and cost < _MOST_COST / 2
            and not any(each.is_of_a_line or each.is_exact for each in descriptions[prefix.place + 1 :])
        ):
            unfinished.append((cost, prefix.layout))
        steps += 1 + len(fits)  # A better one is sought only briefly.
        for more, longer in search.steps(prefix):
            group = longer.group and longer.group[::2]
            key = (longer.layout, longer.place, group, longer.is_whole, round(cost + more))
            if cost + more <= _MOST_COST and key not in tried:
                tried.add(key)
                heapq.heappush(queue, (cost + more, next(order), longer))
    for cost, layout in unfinished:  # The sentences that are left may only explain.
        is_named = any(each.spoken for each in layout.columns)
        if not fits and is_named and (seen := tokens_seen(layout, examples)) is not None:
            fit = Fit(cost + UNSTATED, layout, seen)
            fits += [] if any(map(_is_mixed, seen.values())) or doubts(fit) > 2 else [fit]
    return min(fits, key=lambda each: each.cost, default=None)


def _is_mixed(tokens: list[str]) -> bool:
    """Whether a value is now a number and now a word, as it is when lines are taken for one another."""
    return any(map(str.isdigit, tokens)) and any(each[1:].isalpha() for each in tokens)


def _after(matchings: Sequence[Matching], stanza: Stanza) -> tuple[Matching, ...] | None:
    """None if an example does not go on with the stanza."""
    copies = tuple(each.copy() for each in matchings)
    try:
        for each in copies:
            each.take(stanza)
    except MismatchError:
        return None
    return copies


class _LayoutSteps:
    """The ways in which a prefix may grow."""

    def __init__(self, descriptions: list[Description], forms: Forms, has_cases: bool) -> None:
        self._descriptions, self._forms, self._has_cases = descriptions, forms, has_cases
        self._merged = [_merged(*pair) for pair in pairwise(descriptions)]
        self._silence = Description()

    def steps(self, prefix: _Prefix) -> Iterator[Step]:
        layout, place = prefix.layout, prefix.place
        if prefix.group:
            yield from self._closed_group(prefix, prefix.group)
        else:
            yield from self._opened_groups(prefix)
            yield from self._cases(prefix) if layout.style is FramingStyle.SINGLE else ()
        if place < len(self._descriptions):
            yield from self._described(prefix)
            return
        is_single = layout.style is FramingStyle.SINGLE
        if not prefix.group and (layout.head if is_single else layout.body):
            yield 1.0 * (self._has_cases and is_single), prefix._replace(is_whole=True)
        yield from self._longer(prefix, self._proposer(prefix, self._silence), place, 0.5)

    def _proposer(self, prefix: _Prefix, description: Description) -> Proposer:
        return Proposer(prefix.layout, description, prefix.matchings, self._forms)

    def _described(self, prefix: _Prefix) -> Iterator[Step]:
        """The next description is passed over, gives a stanza, or gives one together with its successor."""
        place, description = prefix.place, self._descriptions[prefix.place]
        proposer = self._proposer(prefix, description)
        is_used = any(description in each.descriptions for each in prefix.layout.stanzas[-1:])
        yield proposer.left_over * (0.3 if is_used else 1), prefix._replace(place=place + 1)
        yield from self._longer(prefix, proposer, place, is_used * (0.6 if proposer.left_over > 1 else 1.6))
        if place < len(self._merged) and not is_used and not self._descriptions[place + 1].is_of_a_line:
            both = self._proposer(prefix, self._merged[place])
            is_one_sentence = description.sentences[-1:] == self._descriptions[place + 1].sentences[:1]
            yield from self._longer(
                prefix, both, place + 2, 0.5 + bool(proposer.names and not is_one_sentence)
            )

    def _longer(self, prefix: _Prefix, proposer: Proposer, place: int, cost: float) -> Iterator[Step]:
        is_unseen = all(each.is_over for each in prefix.matchings)
        group = prefix.group and prefix.group._replace(stanzas=prefix.group.stanzas + 1)
        for more, stanza in proposer.stanzas() if len(prefix.layout.stanzas) < _MOST_STANZAS else ():
            if is_unseen and (more > 0.5 or not proposer.names):
                continue  # Only the statement's plain word counts where no example bears it out.
            if (matchings := _after(prefix.matchings, stanza)) is not None:
                yield cost + more, _Prefix(prefix.layout.with_last((stanza,)), matchings, place, group)

    def _nearby(self, prefix: _Prefix) -> list[Description]:
        return self._descriptions[prefix.place : prefix.place + 2]

    def _around(self, prefix: _Prefix) -> list[Description]:
        return self._descriptions[max(0, prefix.place - 1) : prefix.place + 2]

    def _opened_groups(self, prefix: _Prefix) -> Iterator[Step]:
        scalars, nearby = scalars_of(prefix.layout), self._nearby(prefix)
        terms = [term for each in nearby for term in each.times + each.counts + each.things]
        stated = {formula_of(term, scalars) for term in terms}
        for column in scalars:
            if column.name != prefix.layout.rounds and all(
                each.sizes.get(column.name) for each in prefix.matchings
            ):
                is_cases = self._has_cases and column.spoken in ("t", "T")
                is_said = column.name in stated or any(each.opens_a_group for each in self._around(prefix))
                cost = 1.2 if is_said or is_cases else UNSTATED + 0.5
                opened = prefix._replace(group=_OpenGroup(column.name, prefix.matchings))
                is_shown = (
                    column.name in stated and not nearby[0].sentences and not nearby[0].runs
                )  # By a block.
                yield (0, opened._replace(place=prefix.place + 1)) if is_shown else (cost, opened)

    def _closed_group(self, prefix: _Prefix, group: _OpenGroup) -> Iterator[Step]:
        if group.stanzas > 1:
            stanza = Stanza((), group.times, inner=prefix.layout.stanzas[-group.stanzas :])
            if (matchings := _after(group.start, stanza)) is not None:
                yield 0, _Prefix(prefix.layout.with_last((stanza,), group.stanzas), matchings, prefix.place)

    def _cases(self, prefix: _Prefix) -> Iterator[Step]:
        """All that follows may be one case of many."""
        layout, nearby = prefix.layout, self._nearby(prefix)
        if not layout.head and prefix.place == 0:
            yield from self._uncounted_cases(prefix)
        counters = scalars_of(layout)
        if (
            len(list(layout.columns)) != 1
            or not counters
            or not all(each.sizes.get(counters[0].name) for each in prefix.matchings)
        ):
            return
        if any(each.counts_cases for each in nearby) or (
            self._has_cases and counters[0].spoken in ("t", "T")
        ):
            cost = 0.0
        elif self._has_cases or any(one.has(Cue.QUERIES) for each in nearby for one in each.sentences):
            cost = 1.1
        else:
            cost = 1.1 if counters[0].spoken in ("t", "T") else UNSTATED
        yield cost, prefix._replace(layout=layout._replace(style=FramingStyle.COUNT, rounds=counters[0].name))

    def _uncounted_cases(self, prefix: _Prefix) -> Iterator[Step]:
        has_ending = any(one.has(Cue.ENDING) for each in self._descriptions for one in each.sentences)
        cost = (0.5 if self._has_cases else UNSTATED) + (not has_ending)
        yield cost, prefix._replace(layout=InputLayout(style=FramingStyle.EOF))
        last = {" ".join(each.lines[-1]) if each.lines else "" for each in prefix.matchings}
        if len(last) == 1 and SENTINEL.fullmatch(sentinel := last.pop()):
            layout = InputLayout(style=FramingStyle.SENTINEL, rounds=sentinel)
            yield 0 if has_ending else min(cost - 0.5, 2), prefix._replace(layout=layout)


def _merged(first: Description, second: Description) -> Description:
    """One may give the number of lines, and the next what is on them."""
    runs = second.runs if second.is_exact else first.runs + second.runs
    times, counts = first.times + second.times, first.counts + second.counts
    return Description(first.sentences + second.sentences, runs, times, counts, is_exact=second.is_exact)
