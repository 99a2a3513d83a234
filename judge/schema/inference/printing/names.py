"""Names such as a statement would use. None comes from an input."""

from itertools import chain, count

from judge.schema.inference.layout import Column, Scope, Token
from judge.schema.inference.rules.assumptions import Assumptions

_SIZES = ("n", "m", "k", "q")
_NUMBERS = ("a", "b", "c", "d", "e", "f", "g", "h")
_WORDS = ("s", "t", "word")


class Names:
    def __init__(self, assumptions: Assumptions) -> None:
        self._assumptions = assumptions
        self._taken = {"r", "read", "preamble"}
        self._given: dict[object, str] = {}
        self.used: set[object] = set()
        """What something refers to, and so needs a variable."""
        counted = assumptions.cases.operands() if assumptions.cases else ()
        for value in assumptions.evidence.layout.values:
            if value in assumptions.sizes and value.kind is Token.INTEGER and value not in counted:
                self.give(value, *(("k", "size") if assumptions.is_listed(value) else _SIZES))

    def give(self, thing: object, *wishes: str) -> str:
        """Its name: the first of these that is free, unless it has one."""
        if thing not in self._given:
            numbered = (f"{wishes[0]}{number}" for number in count(2))
            self._given[thing] = next(name for name in chain(wishes, numbered) if name not in self._taken)
            self._taken.add(self._given[thing])
        return self._given[thing]

    def of(self, value: Column) -> str:
        return self.give(value, *self._wishes(value))

    def use(self, value: Column) -> str:
        """As an operand: a word stands for its length."""
        self.used.add(value)
        return f"len({self.of(value)})" if value.kind is Token.WORD else self.of(value)

    def variable(self, value: Column) -> str:
        self.used.add(value)
        return self.of(value)

    def collected(self, value: Column) -> str:
        """The name of a list of all its values in a loop."""
        self.used |= {value, ("all", value)}
        return self.give(("all", value), f"every_{self.of(value)}")

    def is_collected(self, value: Column) -> bool:
        return ("all", value) in self.used

    def assigned(self, value: Column, expression: str) -> str:
        return f"{self.of(value)} = {expression}" if value in self.used else expression

    def size(self, scope: Scope) -> str:
        assert scope.size
        return scope.size.form.template.format(*map(self.use, scope.operands()))

    def _wishes(self, value: Column) -> tuple[str, ...]:
        assumptions, siblings = self._assumptions, value.scope.values
        if value.kind is not Token.INTEGER:
            others = {
                Token.ROUND: ("i", "j"),
                Token.WORD: _WORDS,
                Token.TEXT: ("text",),
                Token.REAL: ("x", "y", "z"),
            }
            return others[value.kind]
        if edges := assumptions.edges.get(value.scope):
            return ("u", "v")[edges.ends.index(value)] if value in edges.ends else "w", "cost"
        place = siblings.index(value)
        if assumptions.is_listed(value) and len(siblings) > 1:
            for name, (left, right) in (("left", (place, place + 1)), ("right", (place - 1, place))):
                lower = (
                    assumptions.ranges[siblings[right]].lower if left >= 0 and right < len(siblings) else []
                )
                if any(limit.is_by(siblings[left]) for limit in lower):
                    return (name,)
            if len(siblings) == 2:
                return ("x", "y")[place], *_NUMBERS
        is_index = any(
            limit.bound.operands[0] in assumptions.sizes for limit in assumptions.ranges[value].upper
        )
        return ("k", *_NUMBERS) if is_index and not assumptions.is_listed(value) else _NUMBERS
