"""Sorts the facts about a layout's values into bounds, conditions, sums and guarantees."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from string import digits

from judge.core.errors import UsageError
from judge.core.input import Basis
from judge.core.schema import Formula, Keyword, Origin
from judge.schema.parts.formulas import literal, names_in
from judge.schema.statements.layout.lines import INDEX
from judge.schema.statements.rules.facts import Condition, Fact, Guarantee, Inequality, Promise
from judge.schema.statements.rules.glossary import DataType, Datum, Glossary
from judge.schema.statements.rules.limits import LimitSolver, Side

SEEN = Origin(Basis.SAMPLES, is_weak=True)
"""Of what the examples show, where nothing is stated."""
_SUM = re.compile(r"sum\(((?:[^()]|\([^()]*\))*)\)")


def summed(formula: str) -> str | None:
    """What is added up, if the formula is one sum."""
    found = _SUM.fullmatch(formula)
    return found[1] if found else None


class Constraints:
    def __init__(self, glossary: Glossary, facts: Sequence[Fact]) -> None:
        self._glossary = glossary
        self.guarantees = list(
            {
                (each.promise, each.names, each.detail): each
                for each in facts[::-1]
                if isinstance(each, Guarantee)
            }.values()
        )[::-1]
        self.conditions: dict[str, list[Formula]] = defaultdict(list)
        """By the last of their values to be read, as are `totals`."""
        self.totals: dict[str, list[tuple[str, Formula]]] = defaultdict(list)
        optional = frozenset(each.name for each in glossary.data if each.is_optional)
        solver = LimitSolver(
            {each.name: self._step(each) for each in glossary.data}, self._seen_end, optional
        )
        for fact in facts:
            if isinstance(fact, Condition):
                solver.unsolved.append(Formula(fact.formula, fact.source.origin))
            elif isinstance(fact, Inequality) and fact.is_on_a_sum:
                self._add_sum(fact, solver)
            elif isinstance(fact, Inequality):
                solver.add(fact)
        self.bounds = solver.bounds()
        for each in {each.text: each for each in solver.unsolved[::-1]}.values():
            self.conditions[solver.last_of(each.text)].insert(0, each)
        self.unstated = [side for side in solver.unstated if not self._has_no_ends(glossary[side.name])]

    def _add_sum(self, fact: Inequality, solver: LimitSolver) -> None:
        if summed(fact.right) and fact.left in ("0", "1"):
            return
        if not (amount := summed(fact.left)) or names_in(fact.right) or fact.sign == "==":
            raise UsageError(f"no kind of value states that {fact}")
        most = Formula(f"{fact.right} - 1" if fact.sign == "<" else fact.right, fact.source.origin)
        self.totals[solver.last_of(amount)].append((amount, most))
        solver.add(Inequality(amount, fact.sign, fact.right, fact.source))

    def _step(self, datum: Datum) -> float:
        return 10.0 ** -max(1, int(str(self.decimals(datum).value))) if datum.type is DataType.REAL else 1

    def _seen_end(self, side: Side) -> Formula:
        datum, pick = self._glossary[side.name], max if side.is_high else min
        if datum.type is DataType.WORD:
            return Formula(literal(pick(map(len, datum.tokens), default=1)), SEEN)
        number = float if datum.type is DataType.REAL else int
        return Formula(literal(pick(map(number, set(datum.tokens)), default=1)), SEEN)

    def _has_no_ends(self, datum: Datum) -> bool:
        promises = (Promise.ONE_OF, Promise.AMONG, Promise.TREE)
        return datum.is_tag or any(self.promised(each, datum.name) for each in promises)

    def referred_to(self, datum: Datum) -> Datum | None:
        """The list of names of which it is one."""
        among = self.promised(Promise.AMONG, datum.name)
        return self._glossary[str(among.detail)] if among else None

    def promised(self, promise: Promise, *names: str) -> Guarantee | None:
        return next(
            (each for each in self.guarantees if each.promise is promise and each.names == names), None
        )

    def option(self, keyword: str, promise: Promise, *names: str) -> tuple[Keyword, ...]:
        found = self.promised(promise, *names)
        return (
            (Keyword(keyword, True if found.detail == "" else found.detail, found.source.origin),)
            if found
            else ()
        )

    def decimals(self, datum: Datum) -> Keyword:
        if stated := self.promised(Promise.DECIMALS, datum.name):
            return Keyword("decimals", stated.detail, stated.source.origin)
        return Keyword(
            "decimals", max((len(each.partition(".")[2]) for each in datum.tokens), default=0), SEEN
        )

    def alphabet(self, datum: Datum) -> Keyword:
        if stated := self.promised(Promise.ALPHABET, datum.name):
            return Keyword("alphabet", stated.detail, stated.source.origin)
        return Keyword("alphabet", "".join(sorted(set("".join(datum.tokens)))) or "a", SEEN)

    def spelling(self, datum: Datum) -> tuple[Keyword, ...]:
        """A mark with which every word begins, and which stands nowhere else, keeps to that place."""
        alphabet = self.alphabet(datum)
        if places := self.option("starts", Promise.PLACES, datum.name):
            return replace(alphabet, value=digits), *places
        firsts, others = (
            {each[:1] for each in datum.tokens},
            {letter for each in datum.tokens for letter in each[1:]},
        )
        if (
            len(datum.tokens) < 4
            or any(each.isalnum() or each in others or not each for each in firsts)
            or not others
        ):
            return (alphabet,)
        rest = "".join(each for each in str(alphabet.value) if each not in firsts)
        return replace(alphabet, value=rest), Keyword("starts", ("".join(sorted(firsts)),), SEEN)

    def tags(self, datum: Datum) -> Keyword | None:
        """The whole words that it may be: those stated, or those seen if they recur or are mentioned."""
        if stated := self.promised(Promise.ONE_OF, datum.name):
            return Keyword("tags", stated.detail, stated.source.origin)
        words, bounds = sorted(set(datum.tokens)), self.bounds[datum.name]
        is_unknown = Side(datum.name, True) in self.unstated and not self.promised(
            Promise.ALPHABET, datum.name
        )
        is_unknown &= not any(each.origin and each.origin.words for each in bounds.low)
        is_a_token = not (datum.stanza.is_text or datum.shares_a_line or "" in words)
        is_a_token &= datum.is_mentioned or len(words) < len(datum.tokens) or len(words) == 1
        return (
            Keyword("tags", tuple(words), SEEN) if is_unknown and is_a_token and 0 < len(words) < 50 else None
        )

    def is_used(self, datum: Datum, besides: Sequence[Datum] = ()) -> bool:
        """Whether a formula of any other value names it."""
        others = [each.name for each in self._glossary.data if each not in besides and each is not datum]
        formulas = [each for name in others for each in self.formulas_of(name)]
        formulas += [str(each.detail) for each in self.guarantees if each.promise is Promise.AMONG]
        return any(datum.name in names_in(each) for each in formulas)

    def formulas_of(self, name: str) -> list[str]:
        formulas = (*self.bounds[name].low, *self.bounds[name].high, *self.conditions[name])
        return [*(each.text for each in formulas), *(amount for amount, _ in self.totals[name])]

    def has_even_bounds(self, datum: Datum) -> bool:
        """Whether all its elements have the same ones."""
        limits = self.bounds[datum.name].low + self.bounds[datum.name].high
        names = {name for each in limits for name in names_in(each.text)}
        return INDEX not in names and not any(self._varies(self._glossary[name], datum) for name in names)

    @staticmethod
    def _varies(other: Datum, datum: Datum) -> bool:
        is_before_on_the_line = other.group is datum.group and datum.column.length and not other.column.length
        return bool(other.count) and not is_before_on_the_line
