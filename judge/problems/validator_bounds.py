"""Learns a schema's bounds from the input validators, by asking them about one value at a time.

testlib logs its constant bounds. It and Checktestdata also name the range of a value that they refuse. Any
other validator is asked again and again, by bisection.
"""

import itertools
import keyword
import re
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple, Protocol

from judge.core.errors import InvalidInputError, JudgeError
from judge.core.input import Basis, Input
from judge.core.rng import Rng
from judge.core.schema import Bounds, Formula, FramingStyle, Origin, Schema
from judge.schema.framing import join
from judge.schema.kinds.base import Numeric
from judge.schema.kinds.graph import Graph
from judge.schema.kinds.integer import Integer
from judge.schema.kinds.word import Word
from judge.schema.parts.editing import CASES, between, bounds_of, with_bounds
from judge.schema.parts.formulas import constant, evaluator, literal, names_in
from judge.schema.problem_module import load_schema
from judge.schema.reading.record import walk
from judge.schema.sampling.generator import CaseRequest

_LOGGED = re.compile(r'^constant-bounds "(\w+)[^"]*": (-?\d+|\?) (-?\d+|\?)$', re.MULTILINE)
_NUMBER = r"(-?)(?:(\d+)\*)?(\d+)(?:\^(\d+))?(?:\.0*)?"
_RANGE = re.compile(
    rf"(?:(?:violates the|outside of) range \[|must be from ){_NUMBER}(?:,| to) {_NUMBER}(?![\d.])"
)
_FAR = (2 * 10**9 + 7, 4 * 10**18 + 7)
"""The first fits 32 bits, so that it is refused for its range and not for its type."""
_LONGEST = 2_000_007
"""Of a word, and of a list that has to be made."""
_ROUND = sorted(
    {0, *(digit * 10**power for digit in (1, 2, 3, 5) for power in range(19))}
    | {2**power - 1 for power in (8, 16, 20, 30, 31, 32, 60)}
)
_SECONDS_A_QUESTION = 0.08
"""Several times what a Python validator takes."""
_SMALL = 100
_ORIGIN = Origin(Basis.VALIDATOR)


class Verdicts(Protocol):
    """Whatever accepts and refuses inputs, as `InputCheck` does."""

    def complaint(self, given: Input) -> str | None: ...
    def overview(self, given: Input) -> str: ...


class BoundEnd(NamedTuple):
    name: str
    is_upper: bool


class _Spot(NamedTuple):
    """Where a value stands in a valid input."""

    before: str
    token: str
    after: str
    is_word: bool
    earlier: dict[str, int]
    """The integers read before it, by which it may be bounded."""

    @property
    def value(self) -> int:
        return len(self.token) if self.is_word else int(self.token)

    def holding(self, value: int) -> bytes:
        token = (self.token + self.token[-1] * value)[: max(0, value)] if self.is_word else str(value)
        return (self.before + token + self.after).encode()


class _NoMoreQuestionsError(Exception):
    pass


def with_validated_ends(schema: Schema, ends: dict[BoundEnd, str]) -> Schema:
    """A constant takes the place of the end's constant; a bound by another value joins those that it has."""
    for (name, is_upper), text in ends.items():
        bounds = bounds_of(schema)[name]
        side = bounds.high if is_upper else bounds.low
        # What the examples only suggest gives way, since the validator has shown what it accepts.
        kept = (each for each in side if names_in(each.text) and each.text != text and not _is_seen(each))
        side = (*kept, Formula(text, _ORIGIN))
        changed = Bounds(bounds.low, side) if is_upper else Bounds(side, bounds.high)
        if name != CASES or (not names_in(text) and constant(text) >= 1):
            schema = with_bounds(schema, name, changed)
    return schema


def _is_seen(limit: Formula) -> bool:
    return limit.origin is not None and limit.origin.basis is Basis.SAMPLES


class BoundFinder:
    def __init__(self, check: Verdicts, schema: Schema, texts: Sequence[str], questions: int) -> None:
        """`texts` are small valid inputs. A count of `questions` gives the same result on a busy machine."""
        self._check, self._schema, self._texts = check, schema, texts
        self._questions, self._deadline = questions, time.monotonic() + questions * _SECONDS_A_QUESTION
        self.was_cut_short = False
        self.unsure: set[BoundEnd] = set()
        """These may lie further out: an input made to try one may have been refused for another rule."""

    def ends(self, wanted: Collection[BoundEnd]) -> dict[BoundEnd, str]:
        """As formulas. An end is left out if the validators set none, or if the time has run out."""
        found: dict[BoundEnd, str] = {}
        try:
            valid = [text for text in self._texts if self._complaint(text.encode()) is None]
            logged = self._logged(valid[0]) if valid else {}
            spots = [dict(self._spots(text)) for text in valid]
            for end in sorted(wanted, key=lambda each: not each.is_upper):
                own = [each[end] for each in spots if end in each]
                if text := logged.get(end) or (self._end(end, own) if own else None):
                    found[end] = text
        except _NoMoreQuestionsError:
            self.was_cut_short = True
        return found

    def _complaint(self, data: bytes) -> str | None:
        self._questions -= 1
        if self._questions < 0 or time.monotonic() > self._deadline:
            raise _NoMoreQuestionsError
        return self._check.complaint(Input(data))

    def _logged(self, text: str) -> dict[BoundEnd, str]:
        names = bounds_of(self._schema)
        found = {}
        for logged, *ends in _LOGGED.findall(self._check.overview(Input(text.encode()))):
            name = next((each for each in (logged, logged.split("_")[0]) if each in names), None)
            # Inferred names are no one's own, so they may match by chance.
            for is_upper, end in enumerate(ends if name and self._schema.basis is Basis.STATEMENT else ()):
                if name and end != "?":
                    found[BoundEnd(name, bool(is_upper))] = literal(int(end))
        return found

    def _spots(self, text: str) -> Iterator[tuple[BoundEnd, _Spot]]:
        """The first of a name's values for its lower end, and the last for its upper, so that order holds."""
        module = load_schema(self._schema)
        assert module
        try:
            case = module.split(text, self._schema.framing)[0]
        except (InvalidInputError, IndexError):
            return
        tokens, at, seen, earlier = list(re.finditer(r"\S+", text)), 0, set(), dict[str, int]()

        def spot(index: int, is_word: bool = False) -> _Spot:
            token = tokens[index]
            return _Spot(text[: token.start()], token[0], text[token.end() :], is_word, dict(earlier))

        if self._schema.framing.style is FramingStyle.COUNT and not case.preamble:
            yield BoundEnd(CASES, True), spot(0)
            at = 1
        words = [token[0] for token in tokens]
        for place, (kind, value) in walk([*(case.preamble.fields if case.preamble else ()), *case.fields]):
            own = kind.write(value).split()
            start = next((i for i in range(at, len(words)) if words[i : i + len(own)] == own), None)
            if start is None or not own:
                continue
            at = start + len(own)
            if isinstance(kind, Numeric) or (isinstance(kind, Word) and len(own) == 1):
                if kind.name not in seen:
                    first = at - 1 if isinstance(kind, Graph) else start
                    yield BoundEnd(kind.name, False), spot(first, isinstance(kind, Word))
                yield BoundEnd(kind.name, True), spot(at - 1, isinstance(kind, Word))
            seen.add(kind.name)
            if isinstance(kind, Integer) and len(place) == 1:
                earlier[kind.name] = value

    def _end(self, end: BoundEnd, spots: list[_Spot]) -> str | None:
        """A small limit may follow from earlier values, so it is tried on an input where those differ."""
        first = spots[0]
        limit = self._limit(end, first)
        if limit is None or (not end.is_upper and limit <= 1):
            return None if limit is None else literal(limit)
        meanings = [text for text in _formulas(first.earlier) if evaluator(text)(first.earlier) == limit]
        others = (each for each in spots if each.earlier.keys() == first.earlier.keys())
        other = next((each for each in others if each.earlier != first.earlier), None)
        if other is not None and (meanings or abs(limit) < _SMALL):
            again = self._limit(end, other)
            meanings = [text for text in meanings if evaluator(text)(other.earlier) == again]
            return literal(limit) if again == limit and not meanings else next(iter(meanings), None)
        return meanings[0] if meanings else literal(limit)

    def _limit(self, end: BoundEnd, spot: _Spot) -> int | None:
        if spot.is_word:
            beyond = [_LONGEST if end.is_upper else 0]
        else:  # A minus sign may draw a complaint of its own, so zero is tried first.
            beyond = list(_FAR) if end.is_upper else [0] * (spot.value > 0) + [-each for each in _FAR]
        for far in beyond:
            refusal = self._wording(spot, far)
            if refusal is not None and (named := _RANGE.search(refusal)) and not spot.is_word:
                low, high = _number(*named.groups()[:4]), _number(*named.groups()[4:])
                if low <= spot.value <= high and not low <= far <= high:  # Else it is about another value.
                    return high if end.is_upper else low
            elif refusal is not None:
                break
        else:
            return None
        # A changed count spoils the rest of the input. That draws another complaint than one out of bounds.
        limit = _last_within(spot.value, far, lambda value: self._wording(spot, value) != refusal)
        if limit != spot.value or (not end.is_upper and self._wording(spot, limit + 1) is None):
            return limit
        if 0 < limit < _LONGEST and not spot.is_word:
            far = _LONGEST if end.is_upper else -1
            self.unsure.add(end)
            limit = _last_within(limit, far, lambda value: self._accepts_some_with(end.name, value))
        return None if limit == spot.value else limit

    def _wording(self, spot: _Spot, value: int) -> str | None:
        """The complaint about an input with this value, without the value itself."""
        complaint = self._complaint(spot.holding(value))
        if complaint is None or _RANGE.search(complaint):
            return complaint
        return re.sub(r"(?<!line )(?<![\d:])-?\d+|(.)\1{3,}", "", complaint)

    def _accepts_some_with(self, name: str, value: int) -> bool:
        """For a count, where the validator does not say why it refuses."""
        try:
            schema = with_bounds(self._schema, name, between(value, value))
            module = load_schema(schema)
            assert module
            request = CaseRequest(size=1, cases=value if name == CASES else 1)
            cases = module.generate(schema.framing, Rng("bounds", value), request, seconds=0.5)
        except JudgeError:
            return False
        return self._complaint(join(cases, schema.framing).encode()) is None


def _formulas(names: Collection[str]) -> Iterator[str]:
    """The usual bounds by other values, the likeliest first."""
    plain = [name for name in names if name.isidentifier() and not keyword.iskeyword(name)][:8]
    for pattern in ("{0}", "{0} - 1", "{0} + 1", "{0} * ({0} - 1) // 2", "2 * {0}"):
        yield from map(pattern.format, plain)
    yield from (f"{first} * {second}" for first, second in itertools.combinations(plain, 2))


def _number(sign: str, factor: str | None, base: str, power: str | None) -> int:
    value: int = int(factor or 1) * int(base) ** min(int(power or 1), 100)
    return -value if sign else value


def _last_within(good: int, bad: int, is_within: Callable[[int], bool]) -> int:
    """Bisects over the round numbers first, as nearly every bound is one."""
    step = 1 if bad > good else -1
    if good + step == bad or not is_within(good + step):
        return good
    good += step
    rounds = sorted({each * sign for each in _ROUND for sign in (1, -1)}, reverse=step < 0)
    while between_them := [each for each in rounds if good * step < each * step < bad * step]:
        middle = between_them[len(between_them) // 3]  # Small values are quicker to try.
        good, bad = (middle, bad) if is_within(middle) else (good, middle)
    for guess in (good + step, bad - step):
        if good != guess != bad:
            good, bad = (guess, bad) if is_within(guess) else (good, guess)
    while abs(bad - good) > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if is_within(middle) else (good, middle)
    return good
