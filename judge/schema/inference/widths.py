"""Explains how many tokens a line has: a fixed number, an earlier size, a tag, or nothing at all."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from judge.schema.inference import costs
from judge.schema.inference.sizes import SAME, Count, Measure, Ref, constant, sizes_from
from judge.schema.inference.skeleton import LineAt, LoopNode
from judge.schema.inference.tokens import is_number

MOST_NAMED = 8
"""More tokens than this on a line are an array, where they are alike."""
_MOST_TAGS = 12


class Rest(Enum):
    """What follows the tokens that each of the lines begins with."""

    NOTHING = auto()
    COUNTED = auto()
    UNCOUNTED = auto()
    TEXT = auto()
    TAGGED = auto()


@dataclass(frozen=True)
class Width:
    head: int
    rest: Rest = Rest.NOTHING
    size: Count | None = None
    group: int = 1
    """How many tokens go together in a counted rest, as x and y do."""
    tail: int = 0
    cost: float = 0
    tagged: dict[str, list[LineAt]] = field(default_factory=dict)


@dataclass(frozen=True)
class LineContext:
    """What surrounds a line."""

    statement: int
    refs: tuple[Ref, ...] = ()
    """The earlier values that could give its width."""
    loop: LoopNode | None = None
    """The loop that holds this line and nothing else."""
    counts: Collection[Ref] = ()
    """The values that are known to count lines."""
    skipped: int = 0
    """Tokens at its start that are accounted for."""

    def least_head(self) -> int:
        used = [ref.position + 1 for ref in self.counts if ref.statement == self.statement]
        return max([self.skipped, *used])


def explain_width(places: Sequence[LineAt], setting: LineContext) -> Width:
    rows = [place.tokens() for place in places]
    widths = set(map(len, rows))
    if not rows:
        return Width(max(1, setting.least_head()))
    if len(widths) == 1:
        return _explain_constant(places, rows, setting)
    options = [_counted(places, rows, setting), _tagged(places, rows, setting), _uncounted(rows, setting)]
    return min(filter(None, options), key=lambda option: option.cost)


def _explain_constant(places: Sequence[LineAt], rows: list[list[str]], setting: LineContext) -> Width:
    width = len(rows[0])
    mixed = _mixed_columns(rows, min(width, MOST_NAMED))
    if mixed and (tagged := _tagged(places, rows, setting)):
        return tagged
    counted = _counted(places, rows, setting) if width >= 2 else None
    if counted and _is_more_than_chance(counted, width, len(rows), setting):
        return counted
    head = setting.least_head()
    if (
        width - head >= 3
        and len(rows) < 6
        and not any(is_number(token) for row in rows for token in row[head:])
    ):
        return Width(head, Rest.TEXT, cost=costs.TEXT_OF_ONE_WIDTH)
    if width > MOST_NAMED:
        head = max(head, _odd_tokens_at_start(rows))
        return Width(
            head, Rest.COUNTED, constant(width - head), cost=costs.FIXED_ARRAY + costs.MIXED_COLUMN * mixed
        )
    return Width(width, cost=costs.MIXED_COLUMN * mixed + (costs.MANY_NAMED_TOKENS if width > 5 else 0))


def _mixed_columns(rows: list[list[str]], width: int) -> int:
    """1 if a column holds both numbers and words."""
    return int(any(len({is_number(row[column]) for row in rows}) > 1 for column in range(width)))


def _odd_tokens_at_start(rows: list[list[str]]) -> int:
    """How many of the first tokens are words before numbers, or numbers before words."""
    row = max(rows, key=len)
    kinds = [is_number(token) for token in row[:4]]
    odd = max((index + 1 for index, kind in enumerate(kinds) if kind != is_number(row[-1])), default=0)
    is_regular = all(len(each) >= odd and [is_number(t) for t in each[:odd]] == kinds[:odd] for each in rows)
    return odd if is_regular and len({is_number(token) for token in row[odd : odd + 8]}) <= 1 else 0


def _is_more_than_chance(counted: Width, width: int, lines: int, setting: LineContext) -> bool:
    """Every line has one width, and a size agrees with it. Small numbers often do by accident."""
    assert counted.size
    ref, is_plain = counted.size.refs[0], counted.size.form is SAME and counted.cost < 0.5
    if ref.measure is not Measure.VALUE:
        return width >= 6 and is_plain
    if ref.statement == setting.statement:
        return (
            is_plain
            and ref not in setting.counts
            and (width >= 5 or (width >= 3 and lines >= 3) or (width == 4 and lines == 2))
        )
    if not is_plain:
        return width > MOST_NAMED or (counted.cost < 1.5 and width >= (5 if setting.loop else 4))
    if setting.loop is None:
        return width >= 3 or (
            ref.statement == setting.statement - 1 and (ref not in setting.counts or not ref.position)
        )
    is_columns_after_rows = setting.loop.size == Count(SAME, (ref._replace(position=ref.position - 1),))
    return width >= 4 or (width == 3 and is_columns_after_rows and ref not in setting.counts)


def _counted(places: Sequence[LineAt], rows: list[list[str]], setting: LineContext) -> Width | None:
    widths = list(map(len, rows))
    narrowest, widest = min(widths), max(widths)
    own = [Ref(setting.statement, position) for position in range(setting.skipped, min(narrowest, 4))]
    at_narrowest, at_widest = (
        _values(places[widths.index(w)], (*setting.refs, *own)) for w in (narrowest, widest)
    )
    least_head = max(setting.least_head(), _odd_tokens_at_start(rows))
    best: Width | None = None
    for size in sizes_from(tuple(ref for ref in at_widest if ref in at_narrowest)):
        if best and size.cost / 2 >= best.cost:
            break
        count = size.of(at_widest)
        if not 0 < count <= widest:
            continue
        spread = count - size.of(at_narrowest)
        if narrowest == widest:
            group = 1 if widest < 2 * count else widest // count
        elif spread <= 0 or (widest - narrowest) % spread:
            continue
        else:
            group = (widest - narrowest) // spread
        fixed = widest - group * count
        head = max([least_head, *(ref.position + 1 for ref in size.refs if ref in own)])
        if group > 6 or not head <= fixed <= head + 3:
            continue
        cost = (
            costs.ARRAY
            + size.cost / 2
            + costs.TOKEN_BESIDE_AN_ARRAY * (fixed - head)
            + (costs.ARRAY_OF_GROUPS if group > 1 else 0)
            + _doubt(size, setting)
        )
        if group == 1 and len(set(map(is_number, rows[widths.index(widest)][fixed : fixed + 4]))) > 1:
            cost += costs.WORDS_AND_NUMBERS_IN_TURN  # Words and numbers take turns.
        if (not best or cost < best.cost) and all(_has_width(place, size, group, fixed) for place in places):
            tail = fixed - head if head else 0
            best = Width(fixed - tail, Rest.COUNTED, size, group, tail, cost)
    return best


def _values(place: LineAt, refs: Sequence[Ref]) -> dict[Ref, int]:
    return {ref: value for ref in refs if (value := place.value(ref)) is not None}


def _has_width(place: LineAt, size: Count, group: int, fixed: int) -> bool:
    values = _values(place, size.refs)
    if not all(ref in values for ref in size.refs):
        return False
    return len(place.tokens()) == fixed + group * size.of(values) >= fixed


def _doubt(size: Count, setting: LineContext) -> float:
    """Settles a tie between equal values: one that is near, and counts nothing else, is likelier."""
    ref = size.refs[0]
    if ref.statement == setting.statement:
        return costs.OWN_LENGTH + costs.OWN_LENGTH_PLACE * ref.position
    is_square = setting.loop is not None and ref in setting.counts
    return (
        costs.LENGTH_DISTANCE * min(setting.statement - ref.statement, 5)
        + costs.LENGTH_PLACE * ref.position
        + (costs.SQUARE_TABLE if is_square else 0)
    )


def _tagged(places: Sequence[LineAt], rows: list[list[str]], setting: LineContext) -> Width | None:
    if setting.least_head() or not all(rows):
        return None
    by_tag: dict[str, list[LineAt]] = defaultdict(list)
    for place, row in zip(places, rows, strict=True):
        by_tag[row[0]].append(place)
    are_numbers = all(len(tag) == 1 and tag.isdecimal() for tag in by_tag)
    if not 2 <= len(by_tag) <= _MOST_TAGS or (not are_numbers and any(map(is_number, by_tag))):
        return None
    is_repeated = len(rows) >= 2 * len(by_tag)
    has_numbers = any(is_number(token) for row in rows for token in row[1:3])
    if not is_repeated and not (setting.loop and has_numbers and len(by_tag) <= 5):
        return None
    if not has_numbers and (max(map(len, rows)) > 4 or not all(map(str.isalpha, by_tag))):
        return None  # Sentences often begin alike.
    cost = costs.TAGS if is_repeated else costs.TAGS_SEEN_ONCE
    if are_numbers and set(by_tag) <= {"1", "2"} and len(rows) >= 20:
        cost = costs.TAGS_ONE_AND_TWO  # A count would sooner or later be 3.
    elif are_numbers:
        cost += costs.NUMBERS_AS_TAGS_IN_A_LOOP if setting.loop else costs.NUMBERS_AS_TAGS
    inner = LineContext(setting.statement, setting.refs, setting.loop, skipped=1)
    cost += max(explain_width(group, inner).cost for group in by_tag.values())
    return Width(1, Rest.TAGGED, cost=cost, tagged=dict(by_tag))


def _uncounted(rows: list[list[str]], setting: LineContext) -> Width:
    head = max(setting.least_head(), _odd_tokens_at_start(rows))
    are_numeric = {all(map(is_number, row[head : head + 6])) for row in rows if len(row) > head}
    surprise = math.log2(len(rows)) / 3
    if are_numeric == {True}:
        return Width(head, Rest.UNCOUNTED, cost=costs.UNCOUNTED_NUMBERS + surprise)
    return Width(
        head, Rest.TEXT, cost=costs.TEXT if len(are_numeric) < 2 else costs.TEXT_OR_NUMBERS + surprise
    )


def counts_on(statement: int, head: int, places: Sequence[LineAt]) -> tuple[Ref, ...]:
    """The tokens of a line that could be sizes."""
    refs = []
    for position in range(min(head, MOST_NAMED)):
        if all(place.value(Ref(statement, position)) is not None for place in places):
            refs.append(Ref(statement, position))
        elif head <= 2 and not all(is_number(place.tokens()[position]) for place in places):
            refs.append(Ref(statement, position, Measure.LENGTH))
    return tuple(refs)
