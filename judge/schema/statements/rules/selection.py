"""Keeps the facts that the examples bear out, the plainly stated ones first."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from judge.core.errors import UsageError
from judge.schema.parts.formulas import constant, names_in
from judge.schema.parts.refusing import first_refused
from judge.schema.statements.layout.lines import InputLayout
from judge.schema.statements.rules.building import built
from judge.schema.statements.rules.facts import OBSERVED, Certainty, Fact, Inequality
from judge.schema.statements.rules.glossary import DataType, Glossary
from judge.schema.statements.rules.implied_bounds import observed_bounds
from judge.schema.statements.rules.limits import Side, sides_of

_MOST_TRIALS, _FEW_BYTES = 150, 4000


def selected_facts(
    layout: InputLayout, glossary: Glossary, facts: Sequence[Fact], texts: Mapping[str, str]
) -> "FactSelection":
    """A large example is read once, unless it breaks what the small ones keep to."""
    few = {name: text for place, (name, text) in enumerate(texts.items()) if len(text) * place < _FEW_BYTES}
    while True:
        selection = FactSelection(layout, glossary, few)
        selection.select(facts)
        others = {name: text for name, text in texts.items() if name not in few}
        if not others or not (refuter := first_refused(built(layout, glossary, selection.kept)[0], others)):
            return selection
        few[refuter[0]] = texts[refuter[0]]


class FactSelection:
    def __init__(self, layout: InputLayout, glossary: Glossary, texts: Mapping[str, str]) -> None:
        self._layout, self._glossary, self._texts = layout, glossary, texts
        self._trials = 0
        self.kept: list[Fact] = []
        self.refuted: dict[Fact, str] = {}
        """By which example."""
        self.unstatable: list[Fact] = []

    def select(self, facts: Sequence[Fact]) -> None:
        for certainty in Certainty:
            own, closed = [each for each in facts if each.source.certainty is certainty], self._closed_sides()
            if certainty is Certainty.OBSERVED:
                unbounded = [each for each in self._glossary.data if Side(each.name, True) not in closed]
                own += observed_bounds(self._glossary, unbounded)
            own = _loosest(own) if certainty is Certainty.SUBTASK else own
            if certainty is not Certainty.STATED:
                own = [each for each in own if not isinstance(each, Inequality) or self._fills(each, closed)]
            self._keep(own)

    def _keep(self, facts: list[Fact]) -> None:
        """All at once if it can be, and else by halves."""
        self._trials += 1
        if not facts or self._trials > _MOST_TRIALS:
            self.unstatable += facts
            return
        try:
            refuter = first_refused(built(self._layout, self._glossary, self.kept + facts)[0], self._texts)
        except (UsageError, ArithmeticError) as error:
            refuter = "", error
        if refuter is None:
            self.kept += facts
        elif len(facts) > 1:
            self._keep(facts[: len(facts) // 2])
            self._keep(facts[len(facts) // 2 :])
        elif refuter[0]:
            self.refuted[facts[0]] = refuter[0]
        else:
            self.unstatable += facts

    def _closed_sides(self) -> dict[Side, list[str]]:
        """With their limits. `k <= n` gives n no lower bound, and `n - 1 <= m` gives a size no upper one."""
        closed: dict[Side, list[str]] = {}
        order = {each.name: place for place, each in enumerate(self._glossary.data)}
        for fact in self.kept:
            for side, limit in sides_of(fact) if isinstance(fact, Inequality) else ():
                is_by_a_later = any(order.get(each, -1) > order[side.name] for each in names_in(limit))
                if not is_by_a_later or (side.is_high and not self._glossary[side.name].is_size):
                    closed.setdefault(side, []).append(limit)
        return closed

    def _fills(self, fact: Inequality, closed: dict[Side, list[str]]) -> bool:
        """Whether it bounds an end that is still open."""
        if fact.is_on_a_sum:
            return not any(isinstance(each, Inequality) and each.left == fact.left for each in self.kept)
        if fact.sign == "==":
            return self._tells_a_length(fact, closed)
        sides = [side for side, _ in sides_of(fact)]
        if fact.source.certainty >= Certainty.IMPLIED and len(sides) > 1:  # It is not meant to raise a size.
            sides = [each for each in sides if each.is_high or not self._glossary[each.name].is_size]
        return any(each not in closed for each in sides)

    def _tells_a_length(self, fact: Inequality, closed: dict[Side, list[str]]) -> bool:
        """That a word is as long as a number before it says is worth knowing even if it has bounds."""
        if not fact.left.isidentifier() or self._glossary[fact.left].type is not DataType.WORD:
            return False
        lows, highs = (set(closed.get(Side(fact.left, is_high), ())) for is_high in (False, True))
        is_sure = fact.source is not OBSERVED or len(set(map(len, self._glossary[fact.left].tokens))) > 1
        return not lows & highs and (not highs or (is_sure and bool(names_in(fact.right))))


def _loosest(facts: list[Fact]) -> list[Fact]:
    """Of the subtasks' bounds, the loosest on each end are the problem's."""
    best: dict[tuple[str, str], tuple[float, Fact]] = {}
    for fact in (each for each in facts if isinstance(each, Inequality)):
        bound = replace(fact, sign="<=") if fact.sign == "==" else fact
        low, high = constant(bound.left), constant(bound.right)
        key = (bound.left if low is None else "", bound.right if high is None else "")
        slack = -low if low is not None else high or 0
        if key not in best or slack > best[key][0]:
            best[key] = slack, bound
    return [fact for _, fact in best.values()]
