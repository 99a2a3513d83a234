"""Turns inequalities into bounds that hold by construction.

Each inequality bounds the last of its values to be read. Then, from the last value to the first, every
lower bound is required not to pass any upper bound, which bounds the earlier values in turn.
"""

import ast
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import product

from judge.core.input import Basis
from judge.core.schema import Bounds, Formula, Origin
from judge.schema.parts.formulas import constant, literal, names_in
from judge.schema.statements.algebra import in_integers, linear, solved, tidy, tree_of
from judge.schema.statements.layout.proposals import INDEX
from judge.schema.statements.rules.facts import Inequality

Side = tuple[str, bool]
"""A name, and whether its upper end is meant."""


def halves(fact: Inequality, step: float = 1) -> Iterator[tuple[str, str]]:
    """As pairs `left <= right`, with no `min`, `max` or `abs` that can be taken apart."""
    if fact.sign == "==":
        yield from ((fact.left, fact.right), (fact.right, fact.left))
        return
    for left, right in product(_pieces(fact.left, "max"), _pieces(fact.right, "min")):
        yield (f"{left} + {step}" if fact.sign == "<" else left), right


def _pieces(formula: str, function: str) -> list[str]:
    match tree_of(formula):
        case ast.Call(ast.Name(name), arguments) if name == function:
            return [piece for each in arguments for piece in _pieces(ast.unparse(each), function)]
        case ast.Call(ast.Name("abs"), [argument]) if function == "max":
            return [ast.unparse(argument), f"-({ast.unparse(argument)})"]
    return [formula]


def sides_of(fact: Inequality) -> Iterator[tuple[Side, str]]:
    """Each end that it bounds, and by what."""
    for left, right in halves(fact):
        for name in sorted((names_in(left) | names_in(right)) - {INDEX}):
            if solution := solved(name, left, right):
                yield (name, solution[0]), solution[1]


class LimitSolver:
    def __init__(
        self,
        steps: Mapping[str, float],
        otherwise: Callable[[Side], Formula],
        optional: frozenset[str] = frozenset(),
    ) -> None:
        """`steps` has each value's least step, in the order of reading.

        `otherwise` gives an end that nothing bounds. `optional` are the values that may never be read.
        """
        self._steps, self._otherwise, self._optional = steps, otherwise, optional
        self._order = {INDEX: -1} | {name: place for place, name in enumerate(steps)}
        self._limits: dict[Side, list[Formula]] = defaultdict(list)
        self.unsolved: list[Formula] = []
        """Conditions that no bound states."""
        self.unstated: list[Side] = []

    def last_of(self, *formulas: str) -> str:
        return max(
            (name for each in formulas for name in names_in(each)), key=self._order.__getitem__, default=INDEX
        )

    def add(self, fact: Inequality) -> None:
        names = (names_in(fact.left) | names_in(fact.right)) - {INDEX}
        for left, right in halves(fact, min((self._steps[name] for name in names), default=1)):
            if names_in(tidy(f"{left} - ({right})") or "0") and not self._add(
                left, right, fact.source.origin
            ):
                is_void = (constant(left) or 0) <= 0 and not names_in(left) and right.startswith("abs(")
                self.unsolved += [] if is_void else [Formula(f"{tidy(left)} <= {right}", fact.source.origin)]

    def limit(self, side: Side, formula: Formula) -> None:
        self._limits[side].append(formula)

    def _add(self, left: str, right: str, origin: Origin | None, source: str = "") -> bool:
        """`source` is the value whose bounds these are, if the inequality follows from them."""
        name = self.last_of(left, right)
        solution = solved(name, left, right) if name != INDEX else None
        if not solution:
            return False
        is_high, limit = solution
        if self._steps[name] == 1 and any(self._steps.get(each, 1) != 1 for each in names_in(limit)):
            return False
        if not is_high and limit.startswith("1 / ") and self._steps[name] == 1:  # From 1 <= n * m.
            self._add("1", limit.removeprefix("1 / "), origin)
            limit = "1"
        if source not in self._optional or name in self._optional or self._may_fill((name, is_high), limit):
            self.limit((name, is_high), Formula(limit, origin))
        return True

    def _may_fill(self, side: Side, limit: str) -> bool:
        """Whether a bound that holds only where an optional value is read may stand in for a missing one."""
        if side[1] or self._limits[side] or names_in(limit):
            return False
        return bool(constant(limit) <= constant(self._otherwise(side).text))

    def bounds(self) -> dict[str, Bounds]:
        for name in reversed(list(self._steps)):
            for side in ((name, False), (name, True)):
                if all(
                    _is_habit(each) and names_in(each.text) for each in self._limits[side]
                ) and not self._is_fixed(name):
                    self.limit(side, self._otherwise(side))
                    self.unstated.append(side)
                self._limits[side] = _tightest(self._limits[side], side[1])
            for low, high in product(self._limits[name, False], self._limits[name, True]):
                if INDEX not in names_in(low.text) | names_in(high.text) and "inf" not in (
                    low.text[1:],
                    high.text,
                ):
                    origins = [each.origin for each in (high, low) if each.origin]
                    self._add(
                        low.text,
                        high.text,
                        max(
                            origins,
                            key=lambda each: (each.basis is Basis.SAMPLES, each.is_weak),
                            default=None,
                        ),
                        name,
                    )
        return {name: Bounds(self._rounded(name, False), self._rounded(name, True)) for name in self._steps}

    def _is_fixed(self, name: str) -> bool:
        lows, highs = ({each.text for each in self._limits[name, side]} for side in (False, True))
        return any(map(names_in, lows & highs))

    def _rounded(self, name: str, is_high: bool) -> tuple[Formula, ...]:
        limits = []
        lows = {each.text for each in self._limits[name, False] if names_in(each.text)}
        same = [each for each in self._limits[name, True] if each.text in lows]
        for each in same[:1] or self._limits[name, is_high]:
            text, value = each.text, constant(each.text)
            if self._steps[name] == 1 and value is None:
                text = in_integers(text, is_high) if "." not in text else f"({text}) // 1"
            elif self._steps[name] == 1 and isinstance(value, float) and math.isfinite(value):
                text = literal(math.floor(value) if is_high else math.ceil(value))
            limits.append(Formula(text, each.origin))
        return tuple(limits)


def _is_habit(formula: Formula) -> bool:
    return bool(formula.origin and formula.origin.basis is Basis.SAMPLES)


def _tightest(limits: list[Formula], is_high: bool) -> list[Formula]:
    """One of those that differ only by a constant."""
    if len(limits) == 1:
        return limits
    best: dict[frozenset[tuple[str, float]], tuple[float, Formula]] = {}
    for each in limits:
        summands = linear(tree_of(each.text))
        slack = summands.pop("", 0) * (1 if is_high else -1)
        key = frozenset(summands.items())
        if key not in best or slack < best[key][0]:
            best[key] = slack, each
    return [formula for _, formula in best.values()]
