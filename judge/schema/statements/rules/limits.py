"""Turns inequalities into bounds that hold by construction.

Each inequality bounds the last of its values to be read. Then, from the last value to the first, every
lower bound is required not to pass any upper bound, which bounds the earlier values in turn.
"""

import ast
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from judge.core.input import Basis
from judge.core.schema import Bounds, Formula, Origin
from judge.schema.parts.formulas import constant, literal, names_in
from judge.schema.statements.algebra import in_integers, linear, solved, tidy, tree_of
from judge.schema.statements.layout.lines import INDEX
from judge.schema.statements.rules.facts import Inequality


class Side(NamedTuple):
    """One end of a value's range."""

    name: str
    is_high: bool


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
                yield Side(name, solution[0]), solution[1]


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
        names, origin = (names_in(fact.left) | names_in(fact.right)) - {INDEX}, fact.source.origin
        for left, right in halves(fact, min((self._steps[name] for name in names), default=1)):
            is_void = not names_in(tidy(f"{left} - ({right})") or "0")
            is_void |= right.startswith("abs(") and left == "0"
            if not is_void and not self._add(left, right, origin):
                self.unsolved.append(Formula(f"{tidy(left)} <= {right}", origin))

    def _add(self, left: str, right: str, origin: Origin | None, source: str = "") -> bool:
        """`source` is the value whose bounds these are, if the inequality follows from them."""
        name = self.last_of(left, right)
        solution = solved(name, left, right) if name != INDEX else None
        if not solution:
            return False
        is_high, limit = solution
        side = Side(name, is_high)
        if self._steps[name] == 1 and any(self._steps.get(each, 1) != 1 for each in names_in(limit)):
            return False
        if not is_high and limit.startswith("1 / ") and self._steps[name] == 1:  # From 1 <= n * m.
            self._add("1", limit.removeprefix("1 / "), origin)
            limit = "1"
        if source not in self._optional or name in self._optional or self._may_fill(side, limit):
            self._limits[side].append(Formula(limit, origin))
        return True

    def _may_fill(self, side: Side, limit: str) -> bool:
        """Whether a bound that holds only where an optional value is read may stand in for a missing one."""
        if side.is_high or self._limits[side] or names_in(limit):
            return False
        return bool(constant(limit) <= constant(self._otherwise(side).text))

    def bounds(self) -> dict[str, Bounds]:
        for name in reversed(list(self._steps)):
            for low, high in product(self._closed(Side(name, False)), self._closed(Side(name, True))):
                is_endless = low.text == "-inf" or high.text == "inf"
                if not is_endless and INDEX not in names_in(low.text) | names_in(high.text):
                    self._add(low.text, high.text, _weaker(high, low), name)
        return {
            name: Bounds(self._rounded(Side(name, False)), self._rounded(Side(name, True)))
            for name in self._steps
        }

    def _closed(self, side: Side) -> list[Formula]:
        """Its final limits. That the examples keep below another value does not make a stated end."""
        is_open = all(_was_seen(each) and names_in(each.text) for each in self._limits[side])
        if is_open and not self._equal_to(side.name):
            self._limits[side].append(self._otherwise(side))
            self.unstated.append(side)
        self._limits[side] = _tightest(self._limits[side], side.is_high)
        return self._limits[side]

    def _equal_to(self, name: str) -> list[Formula]:
        """The formula of other values that it equals, if there is one."""
        lows = {each.text for each in self._limits[Side(name, False)] if names_in(each.text)}
        return [each for each in self._limits[Side(name, True)] if each.text in lows][:1]

    def _rounded(self, side: Side) -> tuple[Formula, ...]:
        limits = self._equal_to(side.name) or self._limits[side]
        if self._steps[side.name] != 1:
            return tuple(limits)
        return tuple(Formula(_whole(each.text, side.is_high), each.origin) for each in limits)


def _whole(limit: str, is_high: bool) -> str:
    value = constant(limit)
    if value is None:
        return f"({limit}) // 1" if "." in limit else in_integers(limit, is_high)
    if isinstance(value, float) and math.isfinite(value):
        return literal(math.floor(value) if is_high else math.ceil(value))
    return limit


def _was_seen(formula: Formula) -> bool:
    return bool(formula.origin and formula.origin.basis is Basis.SAMPLES)


def _weaker(*formulas: Formula) -> Origin | None:
    return max(formulas, key=lambda each: (_was_seen(each), bool(each.origin and each.origin.is_weak))).origin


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
