"""The field that reads one token, and the rules on it that no field can state."""

import math
import string
from collections.abc import Iterator
from itertools import takewhile

from judge.core.schema import Bounds, Field, Formula, Keyword, Rule
from judge.schema.inference.building.ranges import ColumnRanges, origin, plus
from judge.schema.inference.layout import Column, Token
from judge.schema.inference.rules import KEPT_BITS, STRONG_BITS
from judge.schema.inference.rules.assumptions import Assumptions
from judge.schema.inference.rules.ranges import MANY
from judge.schema.inference.rules.traits import Trait, TraitGuess
from judge.schema.inference.rules.words import BRACKETS
from judge.schema.parts.formulas import EVERY

_CLASSES = (string.digits, string.ascii_lowercase, string.ascii_uppercase)
_ORDERS = {Trait.DISTINCT: "distinct", Trait.ASCENDING: "sorted", Trait.DESCENDING: "descending"}


def rule(condition: str, message: str, bits: float) -> Rule:
    return Rule(Formula(condition, origin(bits)), message)


def flags(**evidence: float | None) -> tuple[Keyword, ...]:
    """An option for each that has evidence, in bits."""
    return tuple(Keyword(name, True, origin(bits)) for name, bits in evidence.items() if bits is not None)


class TokenFields(ColumnRanges):
    def __init__(self, assumptions: Assumptions) -> None:
        super().__init__(assumptions)
        self.unknown: list[str] = []
        """What could not be worked out."""
        limits = (limit for each in assumptions.ranges.values() for limit in each.limits())
        self._operands = {operand for limit in limits for operand in limit.bound.operands}
        self._operands.update(*(each.values for each in assumptions.traits.values()))

    def guesses(self, *traits: Trait) -> list[TraitGuess]:
        return [each for each in self.assumptions.traits.values() if each.trait in traits]

    def field(self, value: Column) -> Field:
        if value in self.counted:
            return Field("", "cases")
        name, seen = self.name(value), self.seen[value]
        source = next((each for each in self.guesses(Trait.AMONG) if each.values[0] is value), None)
        if source and not _ends_a_run(value):
            listed = Formula(EVERY + self.name(source.values[1]))
            return Field(name, "choice", options=(Keyword("tags", listed, origin(source.bits)),))
        if tags := self.choices(value):
            return Field(name, "choice", options=(Keyword("tags", tags, origin(seen.count / len(tags))),))
        if value.kind is Token.INTEGER:
            step = self.step_option(value)
            return Field(name, "integer", (), self._running_bounds(value), step)
        if value.kind is not Token.REAL:
            return self._word(value)
        spelling = seen.spelling
        options = [Keyword("decimals", max(spelling.decimals, default=6), origin(seen.count))]
        if spelling.is_loose or len(spelling.decimals) == 1:
            options.append(
                Keyword("loose") if spelling.is_loose else Keyword("fixed", True, origin(seen.count))
            )
        return Field(name, "real", (), self.bounds(value), tuple(options))

    def choices(self, value: Column) -> tuple[int | str, ...]:
        """Its few spellings, if they were repeated often enough to be all that there are."""
        seen, bounds = self.seen[value], self.assumptions.ranges[value]
        is_barred = value in self.assumptions.sizes or value.kind in (Token.REAL, Token.TEXT)
        if not seen.choices or is_barred or _ends_a_run(value):
            return ()
        if value.kind is Token.WORD:
            is_term = seen.high > 1 and all(len(set(word)) > 1 or len(word) == 1 for word in seen.choices)
            is_term &= len(seen.letters()) > 3 and not (bounds.exact and seen.low < seen.high)
            is_shown = is_term and seen.count >= 2 * len(seen.choices) + 1
            if self.assumptions.is_strict and not bounds.exact and seen.high > 1:
                are_names = all(word.istitle() and len(word) > 2 for word in seen.choices)
                are_codes = seen.low == seen.high <= 3 and all(map(str.isupper, seen.choices))
                has_repeats = seen.count > len(seen.choices)
                is_shown |= is_term and (has_repeats or are_names)
                is_shown |= are_codes and len(seen.letters()) > seen.high
                is_shown |= has_repeats and len(seen.choices) == 1
            return tuple(sorted(seen.choices)) if is_shown else ()
        has_gaps = len(seen.choices) <= (seen.high - seen.low) / max(2, seen.step)
        is_free = value not in self._operands and not bounds.limits()
        if has_gaps and is_free and seen.count >= 15 * len(seen.choices):
            return tuple(sorted(seen.choices, key=lambda each: (abs(each), each)))
        return ()

    def _step(self, value: Column) -> int:
        seen = self.seen[value]
        bits = (min(seen.different, seen.count) - 2) * math.log2(max(1, seen.step))
        is_parity = seen.step == 2 and seen.count >= 10 and seen.different >= (4 if seen.high < 100 else 8)
        is_round_habit = seen.step % 5 == 0 and seen.count < 50  # People like round numbers in samples.
        is_shown = (bits >= STRONG_BITS or is_parity) and not is_round_habit
        return seen.step if is_shown and not self._is_special(value) else 1

    def _is_special(self, value: Column) -> bool:
        seen = self.seen[value]
        return (seen.are_primes or seen.are_powers) and seen.different >= 4 and seen.high > 7

    def step_option(self, value: Column) -> tuple[Keyword, ...]:
        """Steps count from the lower bound, so that must be a constant, and is moved onto a step."""
        bounds, step = self.assumptions.ranges[value], self._step(value)
        if step == 1 or bounds.lower or self.follows(value):
            return ()
        bounds.low += (self.seen[value].low - bounds.low) % step
        return (Keyword("step", step, origin(self.seen[value].different)),)

    def conditions(self, value: Column, is_array: bool = False) -> Iterator[Rule]:
        """What no field can say of an integer, or of each in an array."""
        if value.kind is not Token.INTEGER or value in self.counted or self.choices(value):
            return
        seen, name, step = self.seen[value], self.name(value), self._step(value)
        subject = f"each {name}" if is_array else name
        if self._is_special(value):
            tests = (
                ("is_power_of_two", "are_powers_of_two") if seen.are_powers else ("is_prime", "are_primes")
            )
            what = "a power of two" if seen.are_powers else "a prime"
            yield rule(f"{tests[is_array]}({name})", f"{subject} is {what}", 2 * seen.different)
        if step > 1 and not self.step_option(value):
            rest = seen.low % step
            condition = (
                f"remainders({name}, {step}) <= {{{rest}}}" if is_array else f"{name} % {step} == {rest}"
            )
            yield rule(condition, f"{subject} goes in steps of {step}", seen.different)
        if seen.low < 0 < seen.high and not seen.has_zero and step == 1 and seen.count >= 50:
            bits = 1.44 * seen.count / min(seen.high - seen.low, 10**18)
            if bits >= KEPT_BITS:
                yield rule(f"0 not in {name}" if is_array else f"{name} != 0", f"{subject} is not 0", bits)

    def is_plain(self, value: Column) -> bool:
        """Whether two bounds, the same in every round, say all that is known of it."""
        is_summed = any(each.values[0] is value for each in self.guesses(Trait.SUMS_TO, Trait.SUMS_WITHIN))
        is_special = self.choices(value) or self._step(value) > 1 or any(self.conditions(value))
        return not (is_summed or is_special or self.order(value) or self.depends_on(value, value.scope))

    def order(self, value: Column) -> tuple[Keyword, ...]:
        guesses = {name: self.assumptions.trait(trait, value) for trait, name in _ORDERS.items()}
        return flags(**{name: guess.bits for name, guess in guesses.items() if guess})

    def follows(self, value: Column) -> TraitGuess | None:
        """The rule by which it is bounded by a value of the round before."""
        if disjoint := next((each for each in self.guesses(Trait.DISJOINT) if value in each.values), None):
            return disjoint if disjoint.values[0] is value else None
        return self.assumptions.trait(Trait.ASCENDING, value) or self.assumptions.trait(
            Trait.DESCENDING, value
        )

    def _running_bounds(self, value: Column) -> Bounds:
        bounds = self.bounds(value)
        if not (guess := self.follows(value)):
            return bounds
        is_strict = guess.trait is not Trait.DISJOINT and bool(self.assumptions.trait(Trait.DISTINCT, value))
        is_falling = guess.trait is Trait.DESCENDING
        gap = -int(is_strict) if is_falling else int(is_strict)
        before = Formula(plus(self.name(guess.values[-1]), gap), origin(guess.bits))
        return (
            Bounds(bounds.low, (before, *bounds.high))
            if is_falling
            else Bounds((before, *bounds.low), bounds.high)
        )

    def _word(self, value: Column) -> Field:
        seen, name, facts = self.seen[value], self.name(value), self.assumptions.evidence.letters[value]
        letters, length = seen.letters(), self.bounds(value)
        if any(map(str.isspace, letters)):
            self.unknown.append(f"{name} is taken as free text; any structure within it is not known")
            return Field(name, "line", (), length, (self.alphabet(value, letters),))
        if facts.is_balanced and seen.high >= 4:
            pairs = Keyword("pairs", "".join(pair for pair in BRACKETS if pair[0] in letters))
            return Field(name, "brackets", (), length, (pairs,), origin=origin(2 * seen.count))
        if any(map(str.isdigit, seen.alphabet)) and not all(map(str.isalnum, seen.alphabet)):
            self.unknown.append(f"{name} mixes digits and signs; any pattern in it is not known")
        starts, bits = self._starts(value), 1.44 * facts.pairs / max(1, len(letters))
        options = [self.alphabet(value, seen.alphabet.union(*seen.starts[len(starts) :]) or letters)]
        if starts:
            options.append(Keyword("starts", starts, origin(seen.different)))
        elif facts.are_distinct and bits >= 2 * KEPT_BITS:
            options += flags(distinct=bits)
        return Field(name, "word", (), length, tuple(options))

    def alphabet(self, value: Column, letters: set[str]) -> Keyword:
        if self.assumptions.widen:
            letters = letters.union(*(each for each in _CLASSES if len(letters.intersection(each)) > 4))
        # Shrinking prefers the first, which should be the plainest.
        ordered = sorted(
            letters, key=lambda each: (each != ".", not each.isalnum(), not each.islower(), each)
        )
        seen = self.seen[value]
        bits = seen.count * (seen.low + seen.high) / 2 / max(1, len(letters))
        return Keyword("alphabet", "".join(ordered) or "a", origin(bits))

    def _starts(self, value: Column) -> tuple[str, ...]:
        """An alphabet for each of its first places, up to the last with a narrower class of characters."""
        seen, letters = self.seen[value], self.seen[value].letters()
        classes = [set(map(_class_of, place)) for place in seen.starts]
        everywhere, narrow = set(map(_class_of, letters)), []
        if everywhere & set(_CLASSES) and seen.different >= 2:
            narrow = [
                at for at, each in enumerate(classes) if each < everywhere and (len(each) == 1 or at == 0)
            ]
        if not narrow and seen.starts and seen.different >= MANY and everywhere == {string.digits}:
            narrow = [0] if "0" in letters - seen.starts[0] and seen.count >= 40 else []
        starts = seen.starts
        if seen.count < 3 * MANY:
            starts = [{letter for letter in letters if _class_of(letter) in each} for each in classes]
        shared = len(list(takewhile(lambda place: len(place) == 1, seen.starts)))
        if self.assumptions.is_strict and seen.different > 1 and shared * (seen.different - 1) >= 3:
            starts, narrow = [*seen.starts[:shared], *starts[shared:]], [*narrow, shared - 1]
        return tuple("".join(sorted(place)) for place in starts[: max(narrow, default=-1) + 1])


def _class_of(letter: str) -> str:
    return next((each for each in _CLASSES if letter in each), letter)


def _ends_a_run(value: Column) -> bool:
    """A `choice` that ends a round also ends its line, so it cannot repeat along one."""
    return value.scope.is_run and value is value.scope.values[-1]
