"""How unlikely a part of a skeleton is, given the lines that it reads."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from judge.schema.inference import costs
from judge.schema.inference.document import Document
from judge.schema.inference.sizes import SAME, Count, Measure, Ref
from judge.schema.inference.skeleton import Block, LineAt, LineNode, LoopNode, statements_of
from judge.schema.inference.tokens import SENTINEL
from judge.schema.inference.tracing import Trace
from judge.schema.inference.widths import LineContext, Rest, Width, counts_on, explain_width


def sentinel_at(document: Document, line: int) -> str:
    """The line, if it looks like one that ends a list."""
    tokens = document.tokens(line)
    text = " ".join(tokens) if len(tokens) <= 8 else ""
    return text if SENTINEL.fullmatch(text) else ""


class Prices:
    def __init__(self, strictness: float) -> None:
        self._widths: dict[tuple[object, ...], Width] = {}
        self._strictness = strictness
        """How much it counts that the lines of one statement are unlike each other."""

    def line(
        self, line: LineNode, places: Sequence[LineAt], setting: LineContext, opens_a_round: bool
    ) -> tuple[float, tuple[Ref, ...]]:
        """Its cost, and the sizes that it offers."""
        width = self._width(places, setting)
        if width.head == 0 and width.rest is Rest.NOTHING:
            return costs.BLANK_LINE, ()
        cost = self._strictness * width.cost + _unevenness(places) * (
            costs.UNEVEN_TOKENS_IN_A_LOOP if setting.loop else costs.UNEVEN_TOKENS
        )
        if setting.loop is None:
            cost += costs.LINE + (
                costs.BREAK_WITHIN_LIKE_LINES if not opens_a_round and _continue_a_run(places) else 0
            )
        elif look_like_edges_of(setting.loop, places):
            cost += (
                costs.EDGES_COUNTED_BY_VERTICES
                - costs.EDGES_COUNTED_LATER * min(setting.loop.size.refs[0].position, 2)
                if setting.loop.size
                else 0
            )
        # What looks like an array in a few lines may be several values, if the lines are short and alike.
        widths = {len(place.tokens()) for place in places}
        head = max(widths) if len(widths) == 1 and max(widths) <= 5 and not setting.loop else width.head
        return cost, counts_on(line.id, head, places)

    def _width(self, places: Sequence[LineAt], setting: LineContext) -> Width:
        """Many skeletons put the same lines together."""
        sources = [(places[0].position[ref.statement], *ref[1:]) for ref in setting.refs] if places else []
        key = (*(place[:2] for place in places), *sources, setting.loop is None, setting.least_head())
        if key not in self._widths:
            self._widths[key] = explain_width(places, setting)
        return self._widths[key]

    def loop(
        self,
        loop: LoopNode,
        traces: Sequence[Trace],
        places: Mapping[int, list[LineAt]],
        refs: tuple[Ref, ...],
        sees_every_round: bool,
    ) -> float:
        """Its cost with all that it holds, once it has run."""
        rounds = max((max(trace.rounds[loop.id], default=0) for trace in traces), default=0)
        cost = costs.LOOP + (loop.size.cost if loop.size else costs.UNTIL_A_SENTINEL)
        cost += max(0, 2 - rounds) * (costs.MISSING_ROUND if sees_every_round else costs.MISSING_ROUND_SO_FAR)
        cost += (
            costs.LOOP_FOR_ONE_LINE if sees_every_round and rounds < 2 and len(loop.body) == 1 else 0
        )  # Or a line would do.
        if sees_every_round and loop.size and loop.size.cost > 1 and rounds <= 4:
            # Some formula gives any small number, if it need only give the one.
            cost += (
                costs.FORMULA_FOR_ONE_NUMBER
                if len({count for trace in traces for count in trace.rounds[loop.id]}) == 1
                else 0
            )
        refs = (*refs, Ref(loop.id, measure=Measure.ROUND))
        alone = loop if len(loop.body) == 1 else None
        counts = counts_in((loop,))
        for index, statement in enumerate(loop.body):
            if isinstance(statement, LoopNode):
                cost += self.loop(statement, traces, places, refs, sees_every_round) + reuse(
                    statement, loop.body[:index]
                )
                continue
            price, offered = self.line(
                statement,
                places[statement.id],
                LineContext(statement.id, refs, alone, counts),
                opens_a_round=not index,
            )
            cost, refs = cost + price, refs + offered
        return cost


def counts_in(block: Block) -> frozenset[Ref]:
    loops = [each for each in statements_of(block) if isinstance(each, LoopNode)]
    return frozenset(ref for loop in loops if loop.size for ref in loop.size.refs)


def reuse(loop: LoopNode, earlier: Block) -> float:
    """Settles a tie between equal values: each tends to count one thing, and in the order of reading."""
    if not loop.size or not loop.size.refs:
        return 0
    ref = loop.size.refs[0]
    distance = min(loop.id - ref.statement - 1, 4)
    counted = counts_in(earlier)
    is_out_of_turn = any(each.statement == ref.statement and each.position > ref.position for each in counted)
    return (
        (costs.COUNT_USED_AGAIN if ref in counted else costs.COUNT_OUT_OF_TURN if is_out_of_turn else 0)
        + costs.COUNT_PLACE * ref.position
        + costs.COUNT_DISTANCE * distance
    )


def start(loop: LoopNode, places: Sequence[LineAt]) -> float:
    """A loop tends to begin where the lines change, and a lone 1 at the top to count what comes next."""
    is_far_from_count = loop.id > 1 and loop.size == Count(SAME, (Ref(0),))
    is_far_from_count = is_far_from_count and all(place.document.tokens(0) == ["1"] for place in places)
    return (costs.BREAK_WITHIN_LIKE_LINES if _continue_a_run(places) else 0) + (
        costs.COUNT_FAR_FROM_ITS_LOOP if is_far_from_count else 0
    )


def _unevenness(places: Sequence[LineAt]) -> float:
    """Settles a tie between lines of one width: those of one statement have tokens of like length."""
    lengths = Counter(max(map(len, place.tokens()[:8]), default=0) for place in places)
    return sum(count / len(places) * math.log2(len(places) / count) for count in lengths.values())


def _continue_a_run(places: Sequence[LineAt]) -> bool:
    return all(
        0 < line < document.length and document.outline(line) == document.outline(line - 1)
        for document, line, _ in places
    )


def look_like_edges_of(loop: LoopNode, places: Sequence[LineAt]) -> bool:
    """Whether the loop's count seems to be the number of vertices, which seldom counts the edges too."""
    if not loop.size or loop.size.form is not SAME:
        return False
    for place in places:
        tokens, count = place.tokens(), place.value(loop.size.refs[0]) or 0
        if len(tokens) not in (2, 3) or tokens[0] == tokens[1]:
            return False
        if not all(token.isdecimal() and len(token) < 10 and int(token) <= count for token in tokens[:2]):
            return False
    return True


def whole(skeleton: Block, documents: Sequence[Document], rounds: Sequence[int]) -> float:
    """What shows only when all is read. `rounds` are those of the last statement, if it is a loop."""
    last, cost = skeleton[-1], 0.0
    if isinstance(last, LineNode):
        ends = {sentinel_at(each, each.length - 1) if each.length > 2 else "" for each in documents}
        cost += costs.UNUSED_SENTINEL if len(ends) == 1 and "" not in ends else 0
    elif not last.size:
        cost += _uncounted(last, len(skeleton) > 1, documents, rounds)
    first = skeleton[0]
    is_uncounted = isinstance(first, LoopNode) and not first.size
    if not is_uncounted and Ref(first.id) not in counts_in(skeleton):
        cost += costs.UNUSED_COUNT if all(map(_begins_with_a_spare_count, documents)) else 0
    return cost


def _uncounted(
    loop: LoopNode, has_preamble: bool, documents: Sequence[Document], rounds: Sequence[int]
) -> float:
    answers = [(each.example.answer_lines, count) for each, count in zip(documents, rounds, strict=True)]
    known = [(lines, count) for lines, count in answers if lines is not None]
    if loop.until:
        return costs.PREAMBLE_BEFORE_SENTINEL_LOOP if has_preamble else 0
    if known and max(rounds) > 1 and all(lines == count for lines, count in known):
        return costs.ANSWERED_LINES_AFTER_PREAMBLE if has_preamble else costs.ANSWERED_LINES
    cost = costs.TO_THE_END_AFTER_PREAMBLE if has_preamble else costs.TO_THE_END
    if any(lines < count for lines, count in known):
        cost += costs.MORE_ROUNDS_THAN_ANSWERS
    return cost + (costs.UNCOUNTED_BUT_CONSTANT if len(rounds) > 1 and len(set(rounds)) == 1 else 0)


def _begins_with_a_spare_count(document: Document) -> bool:
    """Whether the first line is one number that could count cases, and is not the length of the next."""
    if document.length < 2 or len(first := document.tokens(0)) != 1:
        return False
    following = document.tokens(1)
    if not first[0].isdecimal() or len(first[0]) > 6 or not following:
        return False
    is_length = int(first[0]) > 1 and int(first[0]) in (len(following), len(following[0]))
    return 0 < int(first[0]) < document.length and not is_length
