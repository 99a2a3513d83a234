"""Widens what a schema took from a few samples, one named step at a time.

A bound or a rule from anywhere else, such as a statement or the user, is never touched.
"""

import math
import re
import string
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from judge.core.errors import InvalidInputError
from judge.core.input import Basis
from judge.core.schema import Bounds, Field, Formula, Keyword, Origin, Part, Repeat, Rule, Schema, Unique
from judge.schema.framing import split
from judge.schema.kinds.line import ODD_CHARACTERS
from judge.schema.parts.calls import GRAPHS, WORDS
from judge.schema.parts.editing import between, bounds_of, mapped, names_used, walk
from judge.schema.parts.formulas import constant, literal, names_in
from judge.schema.parts.interpreting import interpreted, purposes
from judge.schema.sampling.roles import Purpose

_BEYOND = Origin(Basis.BEYOND_SAMPLES, is_weak=True)
_NO_SAMPLE_SIZE, _MORE_CASES = 1000, 100
"""Inputs with a size of so much are real tests, which were made to reach the bounds."""
_CLASSES = (string.ascii_lowercase, string.ascii_uppercase, string.digits)
_NEXT_TO = re.compile(r"(\w+)( [-+] 1)?")
_WITHOUT = {
    "sorted": "{} need not be sorted",
    "descending": "{} need not be sorted",
    "distinct": "{} may hold repeats",
    "strict": "one of the {} may end where it starts",
    "starts": "{} may begin in another way",
    "step": "{} may take any value in its range",
    "general": "three of the {} may lie on a line",
    "ordered": "the {} may name their vertices in any order",
    "connected": "the {} need not connect all the vertices",
    "acyclic": "the {} may form a cycle",
    "symmetric": "{} need not be symmetric",
    "border": "{} may have any border",
}


class WiderSchema(NamedTuple):
    step: str
    """It reads after "differs if": "n may be 1"."""
    schema: Schema


class SeenRange(NamedTuple):
    """The ends that only the samples gave to a part. None for an end from anywhere else."""

    part: Field | Repeat
    low: Any
    high: Any
    is_size: bool
    is_index: bool

    def widened(self, schema: Schema, low: float, high: float) -> Schema:
        low, high = math.inf if self.low is None else low, -math.inf if self.high is None else high
        return _reaching(self.part, low, high)(schema)


_Change = Callable[[Schema], Schema]
_Step = tuple[str, _Change]


def steps_beyond(schema: Schema) -> list[WiderSchema]:
    """The likeliest step first. Each schema has the steps before it too."""
    series, wider = [], replace(schema, basis=Basis.BEYOND_SAMPLES)
    for step, change in _steps(schema).items():
        series.append(WiderSchema(step, wider := change(wider)))
    return series


def with_steps(schema: Schema, steps: Collection[str]) -> Schema:
    return _taken(schema, _steps(schema), steps)


def seen_ranges(schema: Schema, only_weak: bool = False) -> Iterator[SeenRange]:
    roles = purposes(schema.preamble + schema.parts)
    for part in walk(schema.preamble + schema.parts):
        if isinstance(part, Field | Repeat) and part.bounds:
            low, high = (_seen_end(side, only_weak) for side in (part.bounds.low, part.bounds.high))
            is_size = isinstance(part, Repeat) or part.kind in WORDS or roles.get(part.name) is Purpose.SIZE
            is_index = part.name in roles or any(names_in(each.text) for each in part.bounds.high)
            yield SeenRange(part, low, high, is_size, is_index)


def steps_needed(schema: Schema, text: str) -> tuple[str, ...] | None:
    """Steps under which an input is legal, none of which can be left out. None if all are too few."""
    changes = _steps(schema)

    def allows(steps: Collection[str]) -> bool:
        wider = _taken(schema, changes, steps)
        try:
            split(text, wider.framing, **interpreted(wider.parts, wider.preamble))
        except InvalidInputError:
            return False
        return True

    if not schema.parts or allows(()):
        return ()
    needed = list(changes)
    if not allows(needed):
        return None
    for step in reversed(changes):
        fewer = [each for each in needed if each != step]
        needed = fewer if allows(fewer) else needed
    return tuple(needed)


def _taken(schema: Schema, changes: dict[str, _Change], steps: Collection[str]) -> Schema:
    for step in filter(steps.__contains__, changes):
        schema = replace(changes[step](schema), basis=Basis.BEYOND_SAMPLES)
    return schema


def _steps(schema: Schema) -> dict[str, _Change]:
    parts = list(walk(schema.preamble + schema.parts))
    roles = purposes(schema.preamble + schema.parts)
    ranked = [step for part in parts for step in _range_steps(part, roles.get(getattr(part, "name", "")))]
    ranked += [(4, step) for part in parts for step in _rule_steps(part, schema, roles)]
    if _is_seen(schema.cases_origin) and schema.framing.max_cases < _MORE_CASES:
        more = replace(schema.framing, max_cases=_MORE_CASES)
        ranked.append((1, ("there may be more cases", lambda each: replace(each, framing=more))))
    return dict(step for _, step in sorted(ranked, key=lambda each: each[0]))


def _is_seen(origin: Origin | None, only_weak: bool = False) -> bool:
    is_from_samples = origin is not None and origin.basis in (Basis.SAMPLES, Basis.BEYOND_SAMPLES)
    return bool(origin and is_from_samples and (origin.is_weak or not only_weak))


def _editing(part: Any, edit: Callable[[Any], Any]) -> _Change:
    """Of the part that has this one's name, whatever earlier steps have made of it."""

    def key(each: Any) -> object:
        return type(each), getattr(each, "name", None) or getattr(each, "message", None)

    def change(each: Any) -> Any:
        return edit(each) if key(each) == key(part) else each

    return lambda schema: replace(
        schema, parts=mapped(schema.parts, change), preamble=mapped(schema.preamble, change)
    )


# Ranges


def _seen_end(limits: tuple[Formula, ...], only_weak: bool = False) -> Any:
    seen = (each.text for each in limits if _is_seen(each.origin, only_weak))
    return next((constant(text) for text in seen if not names_in(text)), None)


def _reaching(part: Field | Repeat, low: float = math.inf, high: float = -math.inf) -> _Change:
    def side(limits: tuple[Formula, ...], end: float, pick: Callable[..., float]) -> tuple[Formula, ...]:
        return tuple(
            Formula(literal(pick(end, constant(each.text))), _BEYOND)
            if _seen_end((each,)) is not None
            else each
            for each in limits
        )

    def edit(each: Any) -> Any:
        step = next((option.value for option in getattr(each, "options", ()) if option.name == "step"), 1)
        seen = _seen_end(each.bounds.low)
        on_a_step = low + (seen - low) % step if seen is not None and step != 1 and low < seen else low
        return replace(
            each, bounds=Bounds(side(each.bounds.low, on_a_step, min), side(each.bounds.high, high, max))
        )

    return _editing(part, edit)


def _range_steps(part: Part, role: Purpose | None) -> Iterator[tuple[int, _Step]]:
    """Each with its rank."""
    if not isinstance(part, Field | Repeat) or not part.bounds:
        return
    low, high, name = _seen_end(part.bounds.low), _seen_end(part.bounds.high), part.name
    if isinstance(part, Repeat):
        name = f"the number of times that {name} comes"
    elif part.kind in WORDS:
        name = f"the length of {name}"
    elif part.kind in GRAPHS:
        name = f"a weight of the {name}"
    if isinstance(part, Repeat) or part.kind in WORDS or role is Purpose.SIZE:
        if high is not None and high >= _NO_SAMPLE_SIZE:
            return
        if high is not None:
            yield 0, (f"{name} may be larger", _reaching(part, high=max(100, 4 * high)))
            yield 7, (f"{name} may be much larger", _reaching(part, high=100 * _NO_SAMPLE_SIZE))
        if low is not None and low > 1:
            if low > 2:
                yield 2, (f"{name} may be smaller", _reaching(part, low=2))
            yield 2, (f"{name} may be 1", _reaching(part, low=1))
        return
    is_signed = low is not None and low < 0
    if high is not None and (1 < high < 10**18 or low == high == 1):
        larger = (
            max(100, 10 ** len(str(int(high))) * 10) if high < 10**8 else 10**9 if high < 10**9 else 10**18
        )
        yield 0, (f"{name} may be larger", _reaching(part, -larger if is_signed else math.inf, larger))
        if larger < 10**9:
            yield (
                5,
                (f"{name} may be much larger", _reaching(part, -(10**9) if is_signed else math.inf, 10**9)),
            )
    if low is not None and low > 1:
        yield 2, (f"{name} may be smaller", _reaching(part, low=1))
    is_index = any(names_in(each.text) for each in part.bounds.high)
    if low is not None and low > 0 and role is None and not (is_index and low == 1):
        yield 3, (f"{name} may be 0", _reaching(part, low=0))
    # A statement that gives only the upper end means that the value is not negative.
    if low is not None and low >= 0 and role is None and not is_index and high not in (1, None):
        yield 6, (f"{name} may be negative", _reaching(part, low=-max(100, high or 0)))


# Rules


def _rule_steps(part: Part, schema: Schema, roles: dict[str, Purpose]) -> Iterator[_Step]:
    if isinstance(part, Rule) and _is_seen(part.condition.origin, only_weak=True):
        yield f"it need not hold that {part.message}", _editing(part, _as_no_rule)
    elif isinstance(part, Unique) and _is_seen(part.key.origin, only_weak=True):
        yield f"the values of {part.name} may repeat", _editing(part, _as_no_rule)
    elif isinstance(part, Field):
        yield from _order_steps(part, roles)
        for option in filter(lambda each: _is_seen(each.origin), part.options):
            if option.name in _WITHOUT and _is_seen(option.origin, only_weak=True):
                yield _WITHOUT[option.name].format(part.name), _with_option(part, option.name, None)
            elif option.name == "alphabet" and part.kind in WORDS:
                yield from _letter_steps(part, str(option.value))
            elif option.name == "tags" and _is_seen(option.origin, only_weak=True):
                is_free = isinstance(option.value, tuple) and part.name not in names_used(schema.parts)
                if (
                    is_free
                    and isinstance(option.value, tuple)
                    and all(isinstance(x, str) for x in option.value)
                ):
                    yield f"{part.name} may be another word", _as_word(part, list(map(str, option.value)))


def _as_no_rule(_: Part) -> Part:
    return Rule(Formula("1"), "")


def _with_option(field: Field, name: str, value: str | None) -> _Change:
    def edit(each: Field) -> Field:
        others = tuple(option for option in each.options if option.name != name)
        if name == "starts":  # The alphabet may lack the letters of the first places.
            starts = "".join(next("".join(map(str, x.value)) for x in each.options if x.name == name))  # type: ignore[arg-type]
            others = tuple(_with_letters(x, starts) if x.name == "alphabet" else x for x in others)
        if value is not None:
            others = tuple(_with_letters(x, value) if x.name == name else x for x in each.options)
        return replace(each, options=others)

    return _editing(field, edit)


def _with_letters(alphabet: Keyword, more: str) -> Keyword:
    return Keyword("alphabet", "".join(dict.fromkeys(f"{alphabet.value}{more}")), _BEYOND)


def _letter_steps(field: Field, alphabet: str) -> Iterator[_Step]:
    """Two or three capitals or digits are more likely a code, as L and R are, than a part of them all."""
    shown = (each for each in _CLASSES if len(set(each) & set(alphabet)) > (0 if each.islower() else 3))
    if more := "".join(letter for each in shown for letter in each if letter not in alphabet):
        yield f"{field.name} may hold other letters", _with_option(field, "alphabet", more)
    if field.kind == "line":
        yield f"{field.name} may go beyond ASCII", _with_option(field, "alphabet", ODD_CHARACTERS)


def _as_word(field: Field, tags: list[str]) -> _Change:
    letters = Keyword("alphabet", "".join(sorted(set("".join(tags)))), _BEYOND)
    lengths = between(min(map(len, tags)), max(map(len, tags)), _BEYOND)
    return _editing(field, lambda each: replace(each, kind="word", bounds=lengths, options=(letters,)))


def _order_steps(field: Field, roles: dict[str, Purpose]) -> Iterator[_Step]:
    """For a bound by one other value. An index stays within what it numbers."""
    if field.kind not in ("integer", *WORDS) or not field.bounds or field.bounds.low == field.bounds.high:
        return
    for side, beyond in (("low", "less"), ("high", "more")):
        for limit in getattr(field.bounds, side):
            found = _NEXT_TO.fullmatch(limit.text)
            if not found or not names_in(limit.text) or not _is_seen(limit.origin, only_weak=True):
                continue
            name, other = field.name, found[1]
            if field.kind in WORDS:
                words = f"the length of {name} may be {beyond} than {other}"
                yield words, _loosened(field, side, other, keeps_order=False)
                continue
            if other == name:
                yield f"{name} need not be sorted", _loosened(field, side, other, keeps_order=False)
                continue
            if found[2] == (" + 1" if side == "low" else " - 1") and _seen_end(field.bounds.low) != 0:
                yield f"{name} may equal {other}", _loosened(field, side, other, keeps_order=True)
            if side == "low" or roles.get(other) is not Purpose.SIZE or name in roles:
                yield f"{name} may be {beyond} than {other}", _loosened(field, side, other, keeps_order=False)


def _loosened(field: Field, side: str, other: str, keeps_order: bool) -> _Change:
    def change(schema: Schema) -> Schema:
        def edit(each: Any) -> Any:
            limits = tuple(x for x in getattr(each.bounds, side) if other not in names_in(x.text))
            if keeps_order:
                limits = (Formula(other, _BEYOND), *limits)
            elif not limits:  # It had no end of its own, so it takes the other's.
                limits = getattr(bounds_of(schema).get(other, each.bounds), side)
            return replace(each, bounds=replace(each.bounds, **{side: limits}))

        return _editing(field, edit)(schema)

    return change
