"""The calls that read single values."""

import math

from judge.core.text import one_line
from judge.schema.inference.layout import Column, Token
from judge.schema.inference.printing.bounds import Bounds
from judge.schema.inference.printing.code import (
    Draft,
    call,
    flag,
    literals,
    newline,
)
from judge.schema.inference.printing.names import Names
from judge.schema.inference.printing.words import Words
from judge.schema.inference.rules import KEPT_BITS, STRONG_BITS
from judge.schema.inference.rules.assumptions import Assumptions
from judge.schema.inference.rules.traits import Trait


class Values:
    def __init__(self, assumptions: Assumptions, names: Names, draft: Draft) -> None:
        self.assumptions, self.names, self.draft = assumptions, names, draft
        self.seen = assumptions.evidence.seen
        self.bounds = Bounds(assumptions, names, draft)
        self.words = Words(self.bounds)

    def read(self, value: Column, ends_line: bool) -> str:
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
        source = None if _ends_a_run(value) else source
        choices = None if source else self.choices(value)
        if source:
            self.draft.assume(
                f"{name} is one of the values of {self.names.of(source.values[1])}", source.bits
            )
            reading = call("choice", name, self.names.collected(source.values[1]), newline=flag(ends_line))
        elif choices:
            self.draft.assume(
                f"{name} is one of {one_line(literals(choices), 100)}", self.seen[value].count / len(choices)
            )
            reading = call("choice", name, f"[{literals(choices)}]", newline=flag(ends_line))
        elif value.kind is Token.INTEGER:
            step = self.step_option(value)
            reading = call(
                "integer", name, *self.bounds.running_ends(value), step=step, newline=newline(ends_line)
            )
        elif value.kind is Token.REAL:
            reading = self._real(value, ends_line)
        else:
            reading = self.words.read(value, ends_line)
        return self.names.assigned(value, reading)

    def choices(self, value: Column) -> list[str] | None:
        """Its few spellings, if they were repeated often enough to be all that there are."""
        seen, bounds = self.seen[value], self.assumptions.ranges[value]
        if not seen.choices or value in self.assumptions.sizes or value.kind in (Token.REAL, Token.TEXT):
            return None
        if _ends_a_run(value):
            return None
        if value.kind is Token.WORD:
            is_term = seen.high > 1 and all(len(set(word)) > 1 or len(word) == 1 for word in seen.choices)
            is_term &= len(seen.letters()) > 3 and not (bounds.exact and seen.low < seen.high)
            return sorted(seen.choices) if is_term and seen.count >= 2 * len(seen.choices) + 1 else None
        has_gaps = len(seen.choices) <= (seen.high - seen.low) / max(2, seen.step)
        is_free = value not in self.names.used and not bounds.limits()
        if has_gaps and is_free and seen.count >= 15 * len(seen.choices):
            return [str(each) for each in sorted(seen.choices, key=lambda each: (abs(each), each))]
        return None

    def step(self, value: Column) -> int:
        seen = self.seen[value]
        bits = (min(self.seen[value].different, seen.count) - 2) * math.log2(max(1, seen.step))
        is_parity = (
            seen.step == 2
            and seen.count >= 10
            and self.seen[value].different >= 4
            and (seen.high < 100 or self.seen[value].different > 7)
        )
        is_round_habit = seen.step % 5 == 0 and seen.count < 50  # People like round numbers in samples.
        is_shown = (bits >= STRONG_BITS or is_parity) and not is_round_habit
        return seen.step if is_shown and not self._is_special(value) else 1

    def _is_special(self, value: Column) -> bool:
        seen = self.seen[value]
        return (seen.are_primes or seen.are_powers) and self.seen[value].different >= 4 and seen.high > 7

    def step_option(self, value: Column) -> str | None:
        """Steps count from the lower bound, so that must be a constant."""
        bounds, step = self.assumptions.ranges[value], self.step(value)
        if step == 1 or bounds.lower or self.bounds.follows(value):
            return None
        bounds.low += (self.seen[value].low - bounds.low) % step
        self.draft.assume(f"{self.names.of(value)} goes in steps of {step}", self.seen[value].different)
        return str(step)

    def conditions(self, value: Column) -> list[tuple[str, str, float]]:
        """What no call can say of an integer: each as a template, its words, and its evidence."""
        seen, name, found = self.seen[value], self.names.of(value), []
        if value.kind is not Token.INTEGER or self.choices(value):
            return []
        if self._is_special(value) and seen.are_powers:
            found.append(
                ("{0}.bit_count() == 1", f"{name} is a power of two", 2.0 * self.seen[value].different)
            )
        elif self._is_special(value):
            self.draft.helpers["is_prime"] = None
            found.append(("is_prime({0})", f"{name} is a prime", 2.0 * self.seen[value].different))
        if self.step(value) > 1 and not self.step_option(value):
            condition = f"{{0}} % {seen.step} == {seen.low % seen.step}"
            found.append(
                (condition, f"{name} goes in steps of {seen.step}", float(self.seen[value].different))
            )
        if seen.low < 0 < seen.high and not seen.has_zero and self.step(value) == 1 and seen.count >= 50:
            bits = 1.44 * seen.count / min(seen.high - seen.low, 10**18)
            found += [("{0} != 0", f"{name} is not 0", bits)] if bits >= KEPT_BITS else []
        return found

    def _real(self, value: Column, ends_line: bool) -> str:
        spelling, name = self.seen[value].spelling, self.names.of(value)
        decimals = max(spelling.decimals, default=6)
        is_fixed = len(spelling.decimals) == 1 and not spelling.is_loose
        words = "exactly" if is_fixed else "at most"
        self.draft.assume(f"{name} has {words} {decimals} decimals", self.seen[value].count)
        options = {"decimals": str(decimals), "fixed": flag(is_fixed), "loose": flag(spelling.is_loose)}
        return call("real", name, *self.bounds.ends(value), **options, newline=newline(ends_line))

    def is_plain(self, value: Column) -> bool:
        """Whether two bounds, the same in every round, say all that is known of it."""
        guesses = self.assumptions.traits.values()
        of_lists = (Trait.ASCENDING, Trait.DESCENDING, Trait.DISTINCT)
        if any(self.assumptions.trait(trait, value) for trait in of_lists):
            return False
        if any(
            each.values[0] is value and each.trait in (Trait.SUMS_TO, Trait.SUMS_WITHIN) for each in guesses
        ):
            return False
        is_special = self.choices(value) or self.step(value) > 1 or self.conditions(value)
        return not is_special and not self.bounds.depend_on(value, value.scope)


def _ends_a_run(value: Column) -> bool:
    """A `choice` that ends a round also ends its line, so it cannot repeat along one."""
    return value.scope.is_run and value is value.scope.values[-1]
