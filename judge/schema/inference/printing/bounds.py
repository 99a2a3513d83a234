"""The bounds in a call, as Python."""

from judge.schema.inference.layout import Column, Scope, Token
from judge.schema.inference.printing.code import (
    Draft,
    number,
    plus,
    rounded,
)
from judge.schema.inference.printing.names import Names
from judge.schema.inference.rules.assumptions import Assumptions, Range
from judge.schema.inference.rules.limits import KeptBound
from judge.schema.inference.rules.traits import Trait, TraitGuess

_ORDERS = {
    Trait.DISTINCT: ("distinct", "are distinct"),
    Trait.ASCENDING: ("sorted", "never fall"),
    Trait.DESCENDING: ("descending", "never rise"),
}


class Bounds:
    def __init__(self, assumptions: Assumptions, names: Names, draft: Draft) -> None:
        self.assumptions, self.names, self.draft = assumptions, names, draft
        self.seen = assumptions.evidence.seen

    def formula(self, limit: KeptBound) -> str:
        return plus(
            limit.bound.form.template.format(*map(self.names.use, limit.bound.operands)), limit.offset
        )

    def ends(self, value: Column, subject: str = "") -> tuple[str, str]:
        """Its lowest and highest, as Python."""
        return self._ends(
            self.assumptions.ranges[value], self.seen[value].count, subject or self.names.of(value)
        )

    def shared_ends(self, first: Column, second: Column, subject: str) -> tuple[str, str]:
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

    def _is_within(self, limit: KeptBound, end: float) -> bool:
        """Whether the limit says all that the constant end would, or is an index and so may go as far."""
        operand = limit.bound.operands[0]
        if operand.kind is Token.ROUND or not limit.bound.is_plain:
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

    def _reaches(self, limit: KeptBound) -> bool:
        return bool(max(each for _, each in limit.bound.pairs) <= 2 * self.seen[limit.bound.value].high)

    def length(self, value: Column) -> str:
        subject = f"the length of {self.names.of(value)}"
        if exact := self.assumptions.ranges[value].exact:
            self.draft.assume(f"{subject} is {self.formula(exact)}", exact.bits)
            return self.formula(exact)
        low, high = self.ends(value, subject)
        return low if low == high else f"({low}, {high})"

    def order(self, value: Column) -> dict[str, str | None]:
        """The options of an array."""
        options: dict[str, str | None] = {}
        for trait, (option, words) in _ORDERS.items():
            if guess := self.assumptions.trait(trait, value):
                options[option] = "True"
                self.draft.assume(f"the values of {self.names.of(value)} {words}", guess.bits)
        return options

    def follows(self, value: Column) -> TraitGuess | None:
        """The rule by which it is bounded by a value of the round before."""
        trait, guesses = self.assumptions.trait, self.assumptions.traits.values()
        if disjoint := next(
            (each for each in guesses if each.trait is Trait.DISJOINT and value in each.values), None
        ):
            return disjoint if disjoint.values[0] is value else None
        return trait(Trait.ASCENDING, value) or trait(Trait.DESCENDING, value)

    def start_running(self, value: Column) -> None:
        """Before a loop, sets the variable that carries such a bound from round to round."""
        if guess := self.follows(value):
            bounds, is_falling = self.assumptions.ranges[value], guess.trait is Trait.DESCENDING
            start = rounded(bounds.high if is_falling else bounds.low, upward=is_falling) - self._gap(guess)
            self.draft.add(f"{self.names.variable(guess.values[-1])} = {number(start)}")

    def running_ends(self, value: Column) -> tuple[str, str]:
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

    def _gap(self, guess: TraitGuess) -> int:
        if guess.trait is Trait.DISJOINT or not self.assumptions.trait(Trait.DISTINCT, *guess.values):
            return 0
        return -1 if guess.trait is Trait.DESCENDING else 1

    def depend_on(self, value: Column, scope: Scope) -> bool:
        """Whether they change from one round of the scope to the next."""
        limits = self.assumptions.ranges[value].limits()
        return any(operand.scope is scope for limit in limits for operand in limit.bound.operands)
