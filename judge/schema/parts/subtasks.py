"""Holds a reader to a subtask's rules, such as `m == n - 1`: it narrows ranges where it can, and checks."""

import ast
import functools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from judge.core.errors import InvalidInputError, UsageError
from judge.schema.kinds.base import Kind, Numeric, V
from judge.schema.kinds.real import Real
from judge.schema.kinds.word import Word
from judge.schema.parts.formulas import Evaluator, clauses_of, evaluator, is_monotone, names_in

_OF_A_NUMBER = ("abs", "is_prime", "is_power_of_two")


class _Clause(NamedTuple):
    rule: str
    holds: Evaluator
    names: set[str]
    whole: set[str]
    """The names that stand for a whole list or word, as in `sum(a)`, not for each number or the length."""
    is_monotone: bool


@functools.cache
def _clauses(rules: Sequence[str]) -> list[_Clause]:
    def whole(text: str) -> set[str]:
        calls = (each for each in ast.walk(ast.parse(text, mode="eval")) if isinstance(each, ast.Call))
        of_one = (
            call for call in calls if len(call.args) == 1 and ast.unparse(call.func) not in _OF_A_NUMBER
        )
        return {call.args[0].id for call in of_one if isinstance(call.args[0], ast.Name)}

    return [
        _Clause(rule, evaluator(text), names_in(text), whole(text), is_monotone(text))
        for rule in rules
        for text in clauses_of(rule)
    ]


class SubtaskRules:
    """For one case. A rule is applied to whichever of its values is read last."""

    def __init__(self, rules: Sequence[str]) -> None:
        self._clauses = _clauses(tuple(rules))
        self._values: dict[str, Any] = {}
        self._due: dict[str, list[_Clause]] = {}

    def _due_at(self, name: str) -> list[_Clause]:
        if name not in self._due:
            known = {*self._values, name}
            self._due[name] = [each for each in self._clauses if name in each.names and each.names <= known]
        return self._due[name]

    def _holds(self, clause: _Clause, name: str, value: Any) -> bool:
        values = {
            other: len(old) if isinstance(old, str) and other not in clause.whole else old
            for other, old in self._values.items()
        }
        try:
            return bool(clause.holds(values | {name: value}))
        except ArithmeticError:
            return False
        except (TypeError, LookupError) as error:
            raise UsageError(f"the rule '{clause.rule}' does not suit these values: {error}") from None

    def narrowed(self, kind: Kind[V]) -> Kind[V]:
        for clause in self._due_at(kind.name):
            is_whole = kind.name in clause.whole
            if clause.is_monotone and isinstance(kind, Word):
                ends = self._ends(clause, kind.name, kind.least, kind.most, _Text if is_whole else int)
            elif clause.is_monotone and isinstance(kind, Numeric) and not is_whole:
                ends = self._ends(clause, kind.name, kind.low, kind.high, int)
            else:
                continue
            kind = kind.narrowed(*ends)
        return kind

    def _ends(self, clause: _Clause, name: str, low: int, high: int, as_value: type) -> tuple[int, int]:
        """The part of a range in which the clause holds, if it holds at just one end."""
        at_low = self._holds(clause, name, as_value(low))
        if at_low == self._holds(clause, name, as_value(high)):
            return low, high
        good, bad = (low, high) if at_low else (high, low)
        while abs(good - bad) > 1:
            middle = (good + bad) // 2
            good, bad = (middle, bad) if self._holds(clause, name, as_value(middle)) else (good, middle)
        return (low, good) if at_low else (good, high)

    def check(self, kind: Kind[V], value: V) -> None:
        for clause in self._due_at(kind.name):
            each_of = [value] if kind.name in clause.whole else _measures(kind, value)
            if not all(self._holds(clause, kind.name, each) for each in each_of):
                raise InvalidInputError(f"breaks the rule: {clause.rule}")
        self._values[kind.name] = float(str(value)) if isinstance(kind, Real) else value


class _Text(int):
    """Stands for a word of so many characters."""

    def __len__(self) -> int:
        return int(self)


def _measures(kind: Kind[Any], value: Any) -> Iterator[float]:
    if isinstance(kind, Numeric):
        yield from set(kind.numbers(value))
    else:
        yield float(value) if isinstance(kind, Real) else len(value)
