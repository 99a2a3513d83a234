"""The calls that read single values, and the bounds and alphabets in any call."""

import math
import string

from judge.formats.inference.layout import Kind, Value
from judge.formats.inference.printing.code import (
    Draft,
    call,
    flag,
    literal,
    literals,
    newline,
    number,
    plus,
    rounded,
)
from judge.formats.inference.printing.names import Names
from judge.formats.inference.rules import KEPT_BITS, STRONG_BITS
from judge.formats.inference.rules.assumptions import Assumptions, Range
from judge.formats.inference.rules.limits import Limit
from judge.formats.inference.rules.traits import Guess, Trait
from judge.formats.inference.rules.words import BRACKETS
from judge.text import one_line

_CLASSES = (string.digits, string.ascii_lowercase, string.ascii_uppercase)
_ENOUGH_VALUES = 20
_ORDERS = {
    Trait.DISTINCT: ("distinct", "are distinct"),
    Trait.ASCENDING: ("sorted", "never fall"),
    Trait.DESCENDING: ("descending", "never rise"),
}


class Values:
    def __init__(self, assumptions: Assumptions, names: Names, draft: Draft) -> None:
        self.assumptions, self.names, self.draft = assumptions, names, draft
        self.seen = assumptions.evidence.seen

    def formula(self, limit: Limit) -> str:
        return plus(
            limit.bound.form.template.format(*map(self.names.use, limit.bound.operands)), limit.offset
        )

    def ends(self, value: Value, subject: str = "") -> tuple[str, str]:
        """Its lowest and highest, as Python."""
        return self._ends(
            self.assumptions.ranges[value], self.seen[value].count, subject or self.names.of(value)
        )

    def shared_ends(self, first: Value, second: Value, subject: str) -> tuple[str, str]:
        """Bounds that hold of both: the limits by other values that they share, and the wider constants."""
        one, other = self.assumptions.ranges[first], self.assumptions.ranges[second]
        is_ordered = any(limit.is_by(first) for limit in other.lower)
        said = {self.formula(limit) for limit in one.upper}
        upper = [
            each
            for each in other.upper
            if (is_ordered or self.formula(each) in said) and not each.is_by(first)
        ]
        both = Range(min(one.low, other.low), max(one.high, other.high), upper=upper)
        return self._ends(both, self.seen[first].count, subject)

    def _ends(self, bounds: Range, count: int, subject: str) -> tuple[str, str]:
        low, high = number(rounded(bounds.low, upward=False)), number(rounded(bounds.high, upward=True))
        lows, highs = [*map(self.formula, bounds.lower)], [*map(self.formula, bounds.upper)]
        if not any(self._is_within(limit, bounds.low) for limit in bounds.lower):
            lows.append(low)
        if not any(self._is_within(limit, bounds.high) for limit in bounds.upper):
            highs.append(high)
        low, high = (
            ends[0] if len(ends) == 1 else f"{pick}({', '.join(ends)})"
            for pick, ends in (("max", lows), ("min", highs))
        )
        bits = min([count, *(limit.bits for limit in bounds.limits())])
        self.draft.assume(
            f"{subject} is {low}" if low == high else f"{subject} is from {low} to {high}", bits
        )
        return low, high

    def _is_within(self, limit: Limit, end: float) -> bool:
        """Whether the limit says all that the constant end would, or is an index and so may go as far."""
        operand = limit.bound.operands[0]
        if operand.kind is Kind.ROUND or not limit.bound.is_plain:
            return (
                limit.touches >= 3
                and limit.bound.is_upper
                and not self.assumptions.widen
                and self._reaches(limit)
            )
        bounds = self.assumptions.ranges[operand]
        if not limit.bound.is_upper:
            return bool(bounds.low + limit.offset >= end)
        is_index = operand in self.assumptions.sizes and (2 * end >= bounds.high or limit.touches >= 10)
        return bool(bounds.high + limit.offset <= end or (is_index and 4 * end >= bounds.high))

    def _reaches(self, limit: Limit) -> bool:
        return bool(max(each for _, each in limit.bound.pairs) <= 2 * self.seen[limit.bound.value].high)

    def length(self, value: Value) -> str:
        subject = f"the length of {self.names.of(value)}"
        if exact := self.assumptions.ranges[value].exact:
            self.draft.assume(f"{subject} is {self.formula(exact)}", exact.bits)
            return self.formula(exact)
        low, high = self.ends(value, subject)
        return low if low == high else f"({low}, {high})"

    def alphabet(self, value: Value, letters: set[str]) -> str:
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

    def choices(self, value: Value) -> list[str] | None:
        """Its few spellings, if they were repeated often enough to be all that there are."""
        seen, bounds = self.seen[value], self.assumptions.ranges[value]
        if not seen.choices or value in self.assumptions.sizes or value.kind in (Kind.REAL, Kind.TEXT):
            return None
        if value.kind is Kind.WORD:
            is_term = seen.high > 1 and all(len(set(word)) > 1 or len(word) == 1 for word in seen.choices)
            is_term &= len(seen.letters()) > 3 and not (bounds.exact and seen.low < seen.high)
            return sorted(seen.choices) if is_term and seen.count >= 2 * len(seen.choices) + 1 else None
        has_gaps = len(seen.choices) <= (seen.high - seen.low) / max(2, seen.step)
        is_free = value not in self.names.used and not bounds.limits()
        if has_gaps and is_free and seen.count >= 15 * len(seen.choices):
            return [str(each) for each in sorted(seen.choices, key=lambda each: (abs(each), each))]
        return None

    def _different(self, value: Value) -> int:
        choices = self.seen[value].choices
        return _ENOUGH_VALUES if choices is None else len(choices)

    def step(self, value: Value) -> int:
        seen = self.seen[value]
        bits = (min(self._different(value), seen.count) - 2) * math.log2(max(1, seen.step))
        is_parity = (
            seen.step == 2
            and seen.count >= 10
            and self._different(value) >= 4
            and (seen.high < 100 or self._different(value) > 7)
        )
        return seen.step if (bits >= STRONG_BITS or is_parity) and not self._is_special(value) else 1

    def _is_special(self, value: Value) -> bool:
        seen = self.seen[value]
        return (seen.are_primes or seen.are_powers) and self._different(value) >= 4 and seen.high > 7

    def step_option(self, value: Value) -> str | None:
        """Steps count from the lower bound, so that must be a constant."""
        bounds, step = self.assumptions.ranges[value], self.step(value)
        if step == 1 or bounds.lower or self.follows(value):
            return None
        bounds.low += (self.seen[value].low - bounds.low) % step
        self.draft.assume(f"{self.names.of(value)} goes in steps of {step}", self._different(value))
        return str(step)

    def order(self, value: Value) -> dict[str, str | None]:
        """The options of an array."""
        options: dict[str, str | None] = {}
        for trait, (option, words) in _ORDERS.items():
            if guess := self.assumptions.trait(trait, value):
                options[option] = "True"
                self.draft.assume(f"the values of {self.names.of(value)} {words}", guess.bits)
        return options

    def follows(self, value: Value) -> Guess | None:
        """The rule by which it is bounded by a value of the round before."""
        trait, guesses = self.assumptions.trait, self.assumptions.traits.values()
        if disjoint := next(
            (each for each in guesses if each.trait is Trait.DISJOINT and value in each.values), None
        ):
            return disjoint if disjoint.values[0] is value else None
        return trait(Trait.ASCENDING, value) or trait(Trait.DESCENDING, value)

    def start_running(self, value: Value) -> None:
        """Before a loop, sets the variable that carries such a bound from round to round."""
        if guess := self.follows(value):
            bounds, is_falling = self.assumptions.ranges[value], guess.trait is Trait.DESCENDING
            start = rounded(bounds.high if is_falling else bounds.low, upward=is_falling) - self._gap(guess)
            self.draft.add(f"{self.names.variable(guess.values[-1])} = {number(start)}")

    def running_ends(self, value: Value) -> tuple[str, str]:
        (low, high), bounds = self.ends(value), self.assumptions.ranges[value]
        if not (guess := self.follows(value)):
            return low, high
        before = plus(self.names.variable(guess.values[-1]), self._gap(guess))
        if guess.trait is Trait.DISJOINT:
            self.draft.assume(f"each {self.names.of(value)} is at least the {before} before it", guess.bits)
        else:
            self.order(value)
        if guess.trait is Trait.DESCENDING:
            return low, f"min({before}, {high})" if bounds.upper else before
        return f"max({before}, {low})" if bounds.lower else before, high

    def _gap(self, guess: Guess) -> int:
        if guess.trait is Trait.DISJOINT or not self.assumptions.trait(Trait.DISTINCT, *guess.values):
            return 0
        return -1 if guess.trait is Trait.DESCENDING else 1

    def conditions(self, value: Value) -> list[tuple[str, str, float]]:
        """What no call can say of an integer: each as a template, its words, and its evidence."""
        seen, name, found = self.seen[value], self.names.of(value), []
        if value.kind is not Kind.INTEGER or self.choices(value):
            return []
        if self._is_special(value) and seen.are_powers:
            found.append(("{0}.bit_count() == 1", f"{name} is a power of two", 2.0 * self._different(value)))
        elif self._is_special(value):
            self.draft.helpers["is_prime"] = None
            found.append(("is_prime({0})", f"{name} is a prime", 2.0 * self._different(value)))
        if self.step(value) > 1 and not self.step_option(value):
            condition = f"{{0}} % {seen.step} == {seen.low % seen.step}"
            found.append((condition, f"{name} goes in steps of {seen.step}", float(self._different(value))))
        if seen.low < 0 < seen.high and not seen.has_zero and self.step(value) == 1 and seen.count >= 50:
            bits = 1.44 * seen.count / min(seen.high - seen.low, 10**18)
            found += [("{0} != 0", f"{name} is not 0", bits)] if bits >= KEPT_BITS else []
        return found

    def read(self, value: Value, ends_line: bool) -> str:
        """The statement that reads one token."""
        name = self.names.of(value)
        source = next(
            (
                each
                for each in self.assumptions.traits.values()
                if each.trait is Trait.AMONG and each.values[0] is value
            ),
            None,
        )
        choices = None if source else self.choices(value)
        if source:
            self.draft.assume(
                f"{name} is one of the values of {self.names.of(source.values[1])}", source.bits
            )
            reading = call("choice", name, self.collected(source.values[1]), newline=flag(ends_line))
        elif choices:
            self.draft.assume(
                f"{name} is one of {one_line(literals(choices), 100)}", self.seen[value].count / len(choices)
            )
            reading = call("choice", name, f"[{literals(choices)}]", newline=flag(ends_line))
        elif value.kind is Kind.INTEGER:
            step = self.step_option(value)
            reading = call("integer", name, *self.running_ends(value), step=step, newline=newline(ends_line))
        elif value.kind is Kind.REAL:
            reading = self._real(value, ends_line)
        else:
            reading = self._word(value, ends_line)
        return self.names.assigned(value, reading)

    def collected(self, value: Value) -> str:
        """The name of a list of all its values in a loop."""
        self.names.used |= {value, ("all", value)}
        return self.names.give(("all", value), f"every_{self.names.of(value)}")

    def _real(self, value: Value, ends_line: bool) -> str:
        spelling, name = self.seen[value].spelling, self.names.of(value)
        decimals = max(spelling.decimals, default=6)
        is_fixed = len(spelling.decimals) == 1 and not spelling.is_loose
        words = "exactly" if is_fixed else "at most"
        self.draft.assume(f"{name} has {words} {decimals} decimals", self.seen[value].count)
        options = {"decimals": str(decimals), "fixed": flag(is_fixed), "loose": flag(spelling.is_loose)}
        return call("real", name, *self.ends(value), **options, newline=newline(ends_line))

    def _word(self, value: Value, ends_line: bool) -> str:
        seen, name, facts = self.seen[value], self.names.of(value), self.assumptions.evidence.letters[value]
        letters, length = seen.letters(), self.length(value)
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

    def _starts(self, value: Value) -> list[str]:
        """An alphabet for each of its first places, up to the last with a narrower class of characters."""
        seen = self.seen[value]
        letters, different = seen.letters(), self._different(value)
        classes = [set(map(_class_of, place)) for place in seen.starts]
        everywhere = set(map(_class_of, letters))
        is_marked = bool(everywhere & set(_CLASSES)) and different >= 2
        narrow = [
            index
            for index, each in enumerate(classes)
            if is_marked and each < everywhere and (len(each) == 1 or index == 0)
        ]
        if not narrow and seen.starts and different >= _ENOUGH_VALUES and everywhere == {string.digits}:
            narrow = [0] if "0" in letters - seen.starts[0] and seen.count >= 40 else []
        count = max(narrow, default=-1) + 1
        if seen.count >= 3 * _ENOUGH_VALUES:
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
