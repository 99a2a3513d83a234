"""Keeps the facts that the examples bear out, the plainly stated ones first."""

from collections.abc import Mapping, Sequence

from judge.core.errors import InvalidInputError, UsageError
from judge.core.schema import Schema
from judge.schema.framing import split
from judge.schema.parts.formulas import constant, names_in
from judge.schema.parts.interpreting import interpreted
from judge.schema.statements.layout.lines import InputLayout
from judge.schema.statements.rules.building import built
from judge.schema.statements.rules.customs import habits
from judge.schema.statements.rules.facts import HABIT, Fact, Inequality, Plainness
from judge.schema.statements.rules.limits import Side, sides_of
from judge.schema.statements.rules.values import DataType, Glossary

_MOST_TRIALS, _FEW_BYTES = 150, 4000


def refuter_of(schema: Schema, texts: Mapping[str, str]) -> str | None:
    """The name of the first example that the schema refuses."""
    functions = interpreted(schema.parts, schema.preamble)
    for name, text in texts.items():
        try:
            split(text, schema.framing, functions["read"], functions.get("preamble"))
        except (InvalidInputError, ArithmeticError, LookupError, TypeError, ValueError):
            return name
    return None


def sifted(
    layout: InputLayout, glossary: Glossary, facts: Sequence[Fact], texts: Mapping[str, str]
) -> "Sifting":
    """A large example is read once, unless it breaks what the small ones keep to."""
    few = {name: text for place, (name, text) in enumerate(texts.items()) if len(text) * place < _FEW_BYTES}
    while True:
        sifting = Sifting(layout, glossary, few)
        sifting.sift(facts)
        others = {name: text for name, text in texts.items() if name not in few}
        if not others or not (refuter := refuter_of(built(layout, glossary, sifting.kept)[0], others)):
            return sifting
        few[refuter] = texts[refuter]


class Sifting:
    def __init__(self, layout: InputLayout, glossary: Glossary, texts: Mapping[str, str]) -> None:
        self._layout, self._glossary, self._texts = layout, glossary, texts
        self._trials = 0
        self.kept: list[Fact] = []
        self.refuted: dict[Fact, str] = {}
        """By which example."""
        self.unstatable: list[Fact] = []

    def sift(self, facts: Sequence[Fact]) -> None:
        for plainness in Plainness:
            own, closed = [each for each in facts if each.source.plainness is plainness], self._closed_sides()
            if plainness is Plainness.HABIT:
                own += habits(
                    self._glossary, [each for each in self._glossary.data if (each.name, True) not in closed]
                )
            if plainness is not Plainness.STATED:
                own = [each for each in own if not isinstance(each, Inequality) or self._fills(each, closed)]
            self._keep(_loosest(own) if plainness is Plainness.SUBTASK else own)

    def _keep(self, facts: list[Fact]) -> None:
        """All at once if it can be, and else by halves."""
        self._trials += 1
        if not facts or self._trials > _MOST_TRIALS:
            self.unstatable += facts
            return
        try:
            refuter = refuter_of(built(self._layout, self._glossary, self.kept + facts)[0], self._texts)
        except UsageError:
            refuter = ""
        if refuter is None:
            self.kept += facts
        elif len(facts) > 1:
            self._keep(facts[: len(facts) // 2])
            self._keep(facts[len(facts) // 2 :])
        elif refuter:
            self.refuted[facts[0]] = refuter
        else:
            self.unstatable += facts

    def _closed_sides(self) -> dict[Side, list[str]]:
        closed: dict[Side, list[str]] = {}
        order = [each.name for each in self._glossary.data]
        for fact in self.kept:
            for side, limit in sides_of(fact) if isinstance(fact, Inequality) else ():
                is_by_a_later = any(
                    order.index(each) > order.index(side[0]) for each in names_in(limit) if each in order
                )
                if not (is_by_a_later and (self._glossary[side[0]].is_size or not side[1])):
                    closed.setdefault(side, []).append(limit)
        return closed

    def _fills(self, fact: Inequality, closed: dict[Side, list[str]]) -> bool:
        """Whether it bounds an end that is still open. A word's exact length is always worth knowing."""
        if fact.sign == "==":
            low, high = (set(closed.get((fact.left, is_high), ())) for is_high in (False, True))
            is_word = fact.left.isidentifier() and self._glossary[fact.left].type is DataType.WORD
            is_sure = fact.source is not HABIT or len(set(map(len, self._glossary[fact.left].tokens))) > 1
            return is_word and not low & high and (not high or (is_sure and bool(names_in(fact.right))))
        if "sum(" in str(fact):
            return fact.source.plainness is not Plainness.SUBTASK or not any(
                "sum(" in str(each) for each in self.kept
            )
        subjects = [side for side, _ in sides_of(fact)]
        if fact.source.plainness >= Plainness.IMPLIED and len(subjects) > 1:
            subjects = [
                side
                for side in subjects
                if side[0] in names_in(fact.left) or not self._glossary[side[0]].is_size
            ]
        return any(side not in closed for side in subjects)


def _loosest(facts: list[Fact]) -> list[Fact]:
    """Of the subtasks' bounds, the loosest on each end are the problem's."""
    best: dict[tuple[str, bool], tuple[float, Fact]] = {}
    for fact in facts:
        if not isinstance(fact, Inequality):
            continue
        fact = Inequality(fact.left, "<=", fact.right, fact.source) if fact.sign == "==" else fact
        low, high = constant(fact.left), constant(fact.right)
        key, slack = ((fact.right, False), -low) if low is not None else ((fact.left, True), high)
        key, slack = (key, slack) if slack is not None else ((str(fact), True), 0)
        if key not in best or slack > best[key][0]:
            best[key] = slack, fact
    return [fact for _, fact in best.values()]
