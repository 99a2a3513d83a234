"""The reduction: an input that fails, and the one way to replace it, with a smaller one that fails too."""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol

from judge.schema import framing
from judge.schema.kinds.integer import Integer
from judge.schema.reader import Case, Read
from judge.schema.reading.record import Address, FieldValue, walk
from judge.schema.sampling.roles import Purpose, roles_in
from judge.schema.shrinking.order import Weigher
from judge.schema.shrinking.rebuild import Edit, is_sized_by, rebuild

Cases = tuple[Case, ...]
_MOST_PARTS, _MOST_INTEGERS = 8, 60


class Oracle(Protocol):
    shares_runs: bool
    """Whether many single cases can be tried in one run."""

    def check_time(self) -> None:
        """Raises when the time is up."""

    def first_failing(self, options: Iterator[Cases]) -> Cases | None:
        """Draws on a stream of inputs, and returns one that fails in the same way, if any does."""


class CasePart:
    """One case of an input, or its preamble, as the passes see it."""

    def __init__(self, case: Case, read: Read, roles: dict[str, Purpose] | None = None) -> None:
        self.case, self.fields, self.read = case, case.fields, read
        self.roles = roles_in(case, read) if roles is None else roles
        self._governed: dict[tuple[Address, int], bool] = {}

    @functools.cached_property
    def integers(self) -> list[tuple[Address, FieldValue]]:
        """The first few, and every one that stands outside the loops."""
        found = [(place, field) for place, field in walk(self.fields) if isinstance(field.kind, Integer)]
        later = [(place, field) for place, field in found[_MOST_INTEGERS:] if field.kind.name in self.roles]
        return found[:_MOST_INTEGERS] + sorted(later, key=lambda each: len(each[0]))[:_MOST_INTEGERS]

    def is_size(self, field: FieldValue) -> bool:
        return self.roles.get(field.kind.name) is Purpose.SIZE

    def governs(self, place: Address, index: int) -> bool:
        """Whether the size at a place says how long the field at an index is."""
        if (place, index) not in self._governed:
            self._governed[place, index] = is_sized_by(self.case, self.read, place, index)
        return self._governed[place, index]


class Reduction:
    def __init__(
        self,
        cases: Sequence[Case],
        syntax: framing.Syntax,
        oracle: Oracle,
        suspects: Sequence[int] = (),
        hook: Callable[[Case], Iterable[Case]] = lambda case: (),
    ) -> None:
        self.current, self.syntax, self.oracle = tuple(cases), syntax, oracle
        self.suspects = suspects
        """The indexes of the cases that are known to be wrong."""
        self.hook = hook
        """The problem's own reductions."""
        self._weigher = Weigher()
        self.order = self._weigher.order(self.current)
        self._tried: set[int] = set()
        self._roles: dict[int, dict[str, Purpose]] = {}

    @property
    def is_cheap(self) -> bool:
        return self.oracle.shares_runs and len(self.current) == 1

    def attempt(self, options: Iterable[Cases | None]) -> bool:
        """Takes the first of them that is valid and smaller, and fails."""
        found = self.oracle.first_failing(self._promising(options))
        if found is not None:
            self.current, self.order, self.suspects = found, self._weigher.order(found), ()
        return found is not None

    def _promising(self, options: Iterable[Cases | None]) -> Iterator[Cases]:
        for option in options:
            self.oracle.check_time()
            if (
                option
                and (order := self._weigher.order(option)) < self.order
                and hash(order) not in self._tried
            ):
                self._tried.add(hash(order))
                if framing.fits(option, self.syntax.framing):
                    yield option

    def indexes(self) -> list[int]:
        """Of the longest cases; -1 is the preamble."""
        longest = sorted(range(len(self.current)), key=lambda index: -len(self.current[index].text))
        return [*longest[:_MOST_PARTS], *([-1] if self.current[0].preamble else [])]

    def part(self, index: int) -> CasePart:
        head, read = self.current[0].preamble, self.syntax.preamble
        if index >= 0 or head is None or read is None:
            part = CasePart(self.current[index], self.syntax.read, self._roles.get(index))
        else:
            part = CasePart(head, read, self._roles.get(index) or self._preamble_roles(head))
        self._roles[index] = part.roles
        return part

    def _preamble_roles(self, head: Case) -> dict[str, Purpose]:
        """Any of its integers may size the cases."""
        return {
            field.kind.name: Purpose.BOUND
            for _, field in walk(head.fields)
            if isinstance(field.kind, Integer)
        }

    def edited(self, start: Cases, index: int, edit: Edit) -> Cases | None:
        if index >= 0:
            case = rebuild(edit, self.syntax.read, start[index].preamble)
            return case and (*start[:index], case, *start[index + 1 :])
        head = self.syntax.preamble and rebuild(edit, self.syntax.preamble)
        cases = [head and rebuild(Edit(case.fields, edit.cut), self.syntax.read, head) for case in start]
        return tuple(filter(None, cases)) if all(cases) else None

    def apply(self, edits: Callable[[CasePart], Iterable[Edit]]) -> None:
        """Edits each part for as long as that makes the input smaller."""
        for index in self.indexes():
            while self.attempt(self.edited(self.current, index, edit) for edit in edits(self.part(index))):
                pass
