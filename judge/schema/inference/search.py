"""Finds the likeliest skeleton that reads some documents to their ends, trying the cheapest first.

A skeleton grows one statement at a time, in step over all the documents. Inside a loop that is still
open only the first round is seen; closing the loop runs the others, and prices it afresh.
"""

import functools
import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

from judge.schema.inference import costs, pricing
from judge.schema.inference.budget import Budget
from judge.schema.inference.document import Document, MisfitError
from judge.schema.inference.sizes import IF_ANY, Count, Measure, Ref, constant, sizes_from
from judge.schema.inference.skeleton import Block, LineAt, LineNode, LoopNode
from judge.schema.inference.tracing import Trace
from judge.schema.inference.widths import LineContext

_DEEPEST = 3
_SAMPLED = 14
_TRUSTED_ROUNDS = 300
_LONGEST_FIXED = 100_000
_MOST_ALIKE = 5
"""How many of the skeletons that have come to the same lines are taken further."""


class SearchStep(Enum):
    LINE = auto()
    LINES = auto()
    OPEN = auto()
    CLOSE = auto()


class Move(NamedTuple):
    least_cost: float
    step: SearchStep
    size: Count | None = None
    until: str = ""


@dataclass(frozen=True)
class State:
    cost: float
    places: tuple[LineAt, ...]
    block: Block = ()
    refs: tuple[Ref, ...] = ()
    next_id: int = 0
    opened: "tuple[State, LoopNode] | None" = None
    """The state before the innermost open loop, and that loop."""
    depth: int = 0
    is_complete: bool = False


@dataclass(frozen=True)
class LayoutSearch:
    budget: Budget
    uses_headers: bool
    """Whether the last loop must have a round for each header in the answer."""
    prices: pricing.Prices
    most_moves: int
    doubted: frozenset[str] = frozenset()
    """The documents whose long loops are not taken on trust."""

    def run(self, readings: Sequence[Sequence[Document]]) -> tuple[Block, Sequence[Document]] | None:
        """Each reading holds the same inputs, with blank lines kept or not. The earlier is preferred."""
        order = count()
        heap: list[tuple[float, int, State, Iterator[Move] | None, Move | None]] = []

        def offer(state: State, moves: Iterator[Move]) -> None:
            if move := next(moves, None):
                heapq.heappush(heap, (state.cost + move.least_cost, next(order), state, moves, move))

        for index, documents in enumerate(readings):
            start = State(
                costs.IGNORED_BLANK_LINES * index, tuple(LineAt(document, 0, {}) for document in documents)
            )
            offer(start, self._moves(start))
        best: State | None = None
        arrivals = Counter[tuple[object, ...]]()
        for _ in range(self.most_moves):
            if not heap or (best and best.cost <= heap[0][0]):
                break
            self.budget.check()
            *_, state, moves, move = heapq.heappop(heap)
            if moves is None or move is None:
                reached = (
                    state.depth,
                    state.opened and id(state.opened),
                    *(place[:2] for place in state.places),
                )
                arrivals[reached] += 1
                offer(
                    state, self._moves(state) if arrivals[reached] <= _MOST_ALIKE else iter(_closing(state))
                )
                continue
            offer(state, moves)
            try:
                after = self._make(state, move)
            except MisfitError:
                continue
            if not after.is_complete:
                heapq.heappush(heap, (after.cost, next(order), after, None, None))
            elif not best or after.cost < best.cost:
                best = after
        return (best.block, [place.document for place in best.places]) if best else None

    def _moves(self, state: State) -> Iterator[Move]:
        moves = [*_closing(state), Move(costs.BLANK_LINE, SearchStep.LINE)]
        loops: list[tuple[Count | None, str]] = [(size, "") for size in _fixed_sizes(state)]
        loops += [(None, sentinel) for sentinel in _endings(state)]
        for size, until in loops:
            cost = costs.LOOP + (
                size.cost if size else costs.UNTIL_A_SENTINEL + costs.INNER_UNCOUNTED_LOOP * state.depth
            )
            moves += [
                Move(cost, SearchStep.LINES, size, until),
                Move(cost + costs.LOOP_OF_SEVERAL_LINES, SearchStep.OPEN, size, until),
            ]
        moves.sort(key=lambda move: move.least_cost)
        return heapq.merge(moves, _sized_moves(state.refs), key=lambda move: move.least_cost)

    def _make(self, state: State, move: Move) -> State:
        if move.step is SearchStep.LINE:
            return self._add_line(state)
        if move.step is SearchStep.CLOSE:
            assert state.opened
            before, loop = state.opened
            return self._add_loop(before, replace(loop, body=state.block), state.next_id)
        loop = LoopNode(state.next_id, (LineNode(state.next_id + 1),), move.size, move.until)
        if move.step is SearchStep.LINES:
            return self._add_loop(state, loop, state.next_id + 2)
        return self._open(state, loop, move.least_cost)

    def _add_line(self, state: State) -> State:
        line = LineNode(state.next_id)
        if any(place.line >= place.document.limit for place in state.places):
            raise MisfitError
        setting = LineContext(line.id, state.refs, counts=pricing.counts_in(state.block))
        cost, refs = self.prices.line(line, state.places, setting, bool(state.opened and not state.block))
        if self.uses_headers and not state.depth and state.block:
            cost += _preamble_cost(state)
        places = tuple(LineAt(each, at + 1, {**position, line.id: at}) for each, at, position in state.places)
        after = replace(
            state,
            cost=state.cost + cost,
            places=places,
            block=(*state.block, line),
            refs=state.refs + refs,
            next_id=line.id + 1,
        )
        return after if self.uses_headers else _completed(after, ())

    def _open(self, state: State, loop: LoopNode, cost: float) -> State:
        places, are_cases = [], True
        for document, at, position in state.places:
            rounds = Trace(document, position).count(loop.size) if loop.size else int(at < document.length)
            if not 0 <= rounds <= document.limit - at:
                raise MisfitError
            are_cases &= not loop.size or document.example.cases in (None, rounds)
            if rounds and not (loop.until and pricing.sentinel_at(document, at) == loop.until):
                places.append(LineAt(document, at, {**position, loop.id: 0}))
        if not places or state.depth == _DEEPEST:
            raise MisfitError
        if state.depth:
            cost += costs.INNER_LOOP
        elif self.uses_headers and not (are_cases and loop.size):
            cost += _preamble_cost(state) + (0 if are_cases else costs.ROUNDS_UNLIKE_HEADERS)
        refs = (*self._refs_within(state, loop, is_tall=True), Ref(loop.id, measure=Measure.ROUND))
        return State(state.cost + cost, tuple(places), (), refs, loop.id + 1, (state, loop), state.depth + 1)

    def _refs_within(self, state: State, loop: LoopNode, is_tall: bool) -> tuple[Ref, ...]:
        """The number of cases sizes nothing within one, though in a lone sample it often seems to."""
        if state.block != (LineNode(0),) or state.depth or state.refs != (Ref(0),) or not loop.size:
            return state.refs
        answers = ((each.example.answer_lines, each.tokens(0)[0]) for each, _, _ in state.places)
        may_be_cases = is_tall and all(lines is None or lines >= int(count) for lines, count in answers)
        return () if self.uses_headers or may_be_cases else state.refs

    def _add_loop(self, state: State, loop: LoopNode, next_id: int) -> State:
        traces, places, are_cases = [], [], self.uses_headers and not state.depth
        for document, at, position in state.places:
            trace = Trace(document, position)
            cases = document.example.cases if self.uses_headers else None
            is_trusted = not state.depth and document.example.name not in self.doubted
            if cases and not loop.size and not state.depth:
                end = trace.follow_loop(loop, at, cases + 1)
            else:
                end = trace.follow_loop(loop, at, _TRUSTED_ROUNDS if is_trusted else None)
            are_cases &= cases in (None, trace.count(loop.size) if loop.size else trace.rounds[loop.id][0])
            traces.append(trace)
            places.append(LineAt(document, end, position))
        is_at_end = all(place.line >= place.document.length for place in places)
        must_agree = self.uses_headers and not state.depth and (is_at_end or len(loop.body) > 1)
        if must_agree and are_cases != is_at_end:
            raise MisfitError
        sampled: dict[int, list[LineAt]] = defaultdict(list)
        for trace in traces:
            for statement, found in trace.sample((loop,), _SAMPLED).items():
                sampled[statement] += found
        cost = self.prices.loop(
            loop,
            traces,
            sampled,
            self._refs_within(state, loop, len(loop.body) > 1),
            sees_every_round=not state.depth,
        )
        cost += pricing.reuse(loop, state.block) + pricing.start(loop, state.places)
        if state.depth and not loop.size:
            cost += costs.INNER_UNCOUNTED_LOOP
        if self.uses_headers and not state.depth and not is_at_end:
            cost += _preamble_cost(state)
        after = replace(
            state, cost=state.cost + cost, places=tuple(places), block=(*state.block, loop), next_id=next_id
        )
        return _completed(after, [trace.rounds[loop.id][0] for trace in traces])


def _closing(state: State) -> list[Move]:
    """A loop of a single line is made in one move instead."""
    is_worth_closing = state.opened and state.block and [*map(type, state.block)] != [LineNode]
    return [Move(0, SearchStep.CLOSE)] if is_worth_closing else []


def _preamble_cost(state: State) -> float:
    """For a statement before the cases, which is very unusual after their count."""
    return (
        costs.PREAMBLE_AFTER_COUNT
        if all(each.tokens(0) == [str(each.example.cases)] for each, _, _ in state.places)
        else costs.PREAMBLE
    )


def _completed(state: State, rounds: Sequence[int]) -> State:
    if state.depth or any(place.line < place.document.length for place in state.places):
        return state
    cost = pricing.whole(state.block, [place.document for place in state.places], rounds)
    return replace(state, cost=state.cost + cost, is_complete=True)


@functools.lru_cache(1024)
def _sized_moves(refs: tuple[Ref, ...]) -> list[Move]:
    values = tuple(ref for ref in refs if ref.measure is not Measure.ROUND)
    sizes = sizes_from(values)
    moves = [Move(costs.LOOP + size.cost, SearchStep.LINES, size) for size in sizes]
    moves += [
        Move(costs.LOOP + costs.LOOP_OF_SEVERAL_LINES + size.cost, SearchStep.OPEN, size) for size in sizes
    ]
    guards = [Count(IF_ANY, (ref,)) for ref in values[-4:] if ref.measure is Measure.VALUE]
    moves += [Move(costs.LOOP + size.cost, SearchStep.LINES, size) for size in guards]
    return sorted(moves, key=lambda move: move.least_cost)


def _fixed_sizes(state: State) -> list[Count]:
    """The length of the run of like lines that begins here, and what is left of a case of a fixed size."""
    document, at, _ = state.places[0]
    end = at
    while end < min(document.length, at + 200) and document.outline(end) == document.outline(at):
        end += 1
        if document.size_of(at, end - 1) > _LONGEST_FIXED:
            return []
    lengths, cost = (
        {end - at},
        costs.FIXED_LENGTH_BESIDE_COUNTS if len(state.refs) > 2 * state.depth else costs.FIXED_LENGTH,
    )
    if state.opened and state.depth == 1 and state.opened[1].size:
        before, loop = state.opened
        _, start, position = next(place for place in before.places if place.document is document)
        assert loop.size
        each, left_over = divmod(document.length - start, Trace(document, position).count(loop.size))
        if not left_over:
            lengths.add(each - (at - start))
            cost = costs.FIXED_LENGTH_OF_MANY_CASES if document.length > 10 * each else cost
    return [
        constant(length, cost + (0 if state.depth else min(length / 10, 1)))
        for length in sorted(lengths)
        if length >= 4
    ]


def _endings(state: State) -> list[str]:
    """The sentinels that every document has ahead, and "" for the end of the input."""
    shared: set[str] | None = None
    for document, at, _ in state.places[:3]:
        ahead = range(at, min(at + 40, document.length))
        lines = [*ahead, document.length - 1] if ahead else []
        found = {pricing.sentinel_at(document, line) for line in lines}
        shared = found if shared is None else shared & found
    sentinels = sorted((shared or set()) - {""})[:3]
    return sentinels if state.depth else [*sentinels, ""]
