"""A layout is a skeleton with the tokens of each line: their kinds, and which of them repeat."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from judge.schema.inference.pricing import counts_in
from judge.schema.inference.sizes import Count, Measure, Ref
from judge.schema.inference.skeleton import Block, LineAt, LineNode, LoopNode
from judge.schema.inference.tokens import is_number
from judge.schema.inference.widths import LineContext, Rest, Width, counts_on, explain_width
from judge.schema.reading.scanner import INTEGER

_UNNUMBERED = -1


class Token(Enum):
    INTEGER = auto()
    REAL = auto()
    WORD = auto()
    TEXT = auto()
    """All that is left of a line."""
    ROUND = auto()
    """No token: the number of a scope's round, from 0."""


@dataclass(eq=False)
class Column:
    kind: Token
    scope: "Scope"
    statement: int
    position: int = _UNNUMBERED


@dataclass(eq=False)
class Scope:
    """Values that repeat together: in a file, in a loop, along a line, or after a tag."""

    parent: "Scope | None" = None
    size: Count | None = None
    statement: int = _UNNUMBERED
    is_optional: bool = False
    is_run: bool = False
    values: list[Column] = field(default_factory=list)
    children: "list[Scope]" = field(default_factory=list)

    def __post_init__(self) -> None:
        self.round = Column(Token.ROUND, self, self.statement)
        if self.parent:
            self.parent.children.append(self)

    def add(self, kind: Token, statement: int, position: int = _UNNUMBERED) -> Column:
        self.values.append(Column(kind, self, statement, position))
        return self.values[-1]

    def outward(self) -> "Iterator[Scope]":
        yield self
        if self.parent:
            yield from self.parent.outward()

    def inward(self) -> "Iterator[Scope]":
        yield self
        for child in self.children:
            yield from child.inward()

    def find(self, ref: Ref) -> Column:
        if ref.measure is Measure.ROUND:
            return next(scope.round for scope in self.outward() if scope.statement == ref.statement)
        known = (value for scope in self.outward() for value in scope.values)
        return next(value for value in known if (value.statement, value.position) == ref[:2])

    def operands(self) -> tuple[Column, ...]:
        """The values that its size is worked out from."""
        return tuple(map(self.parent.find, self.size.refs)) if self.parent and self.size else ()


@dataclass(eq=False)
class LineLayout:
    """A line: some tokens, then perhaps a run of like ones and a few more, or else what its tag calls for."""

    statement: int
    scope: Scope
    head: list[Column] = field(default_factory=list)
    run: Scope | None = None
    tail: list[Column] = field(default_factory=list)
    variants: "dict[str, LineLayout]" = field(default_factory=dict)
    skipped: int = 0


@dataclass(eq=False)
class LoopLayout:
    loop: LoopNode
    scope: Scope
    body: "list[LineLayout | LoopLayout]"


@dataclass(eq=False)
class FileLayout:
    root: Scope
    body: list[LineLayout | LoopLayout]
    values: list[Column]
    """In the order of reading."""

    def parts(self) -> Iterator[LineLayout | LoopLayout]:
        pending = self.body[::-1]
        while pending:
            yield (part := pending.pop())
            pending += part.body[::-1] if isinstance(part, LoopLayout) else [*part.variants.values()][::-1]


def layout_of(skeleton: Block, places: Mapping[int, list[LineAt]], cases: LoopNode | None) -> FileLayout:
    """`cases` is the loop over the cases, whose count sizes nothing else."""
    root = Scope()
    builder = _LayoutBuilder(places, counts_in(skeleton), cases)
    return FileLayout(root, builder.block(skeleton, root, (), None), builder.values)


class _LayoutBuilder:
    def __init__(
        self, places: Mapping[int, list[LineAt]], counts: frozenset[Ref], cases: LoopNode | None
    ) -> None:
        self._places, self._counts, self._cases = places, set(counts), cases
        self.values: list[Column] = []

    def block(
        self, block: Block, scope: Scope, refs: tuple[Ref, ...], loop: LoopNode | None
    ) -> list[LineLayout | LoopLayout]:
        parts: list[LineLayout | LoopLayout] = []
        for statement in block:
            places = self._places.get(statement.id, [])
            if isinstance(statement, LineNode):
                setting = LineContext(
                    statement.id, refs, loop if len(block) == 1 else None, frozenset(self._counts)
                )
                width = _with_tags(explain_width(places, setting), places, setting)
                parts.append(row := self._row(places, width, scope, setting))
                refs += tuple(ref for ref in counts_on(statement.id, width.head, places) if _agrees(ref, row))
            else:
                inner = Scope(scope, statement.size, statement.id)
                inner_refs = (*refs, Ref(statement.id, measure=Measure.ROUND))
                if statement is self._cases:
                    inner_refs = tuple(
                        ref for ref in refs if not statement.size or ref not in statement.size.refs
                    )
                parts.append(
                    LoopLayout(statement, inner, self.block(statement.body, inner, inner_refs, statement))
                )
        return parts

    def _row(self, places: Sequence[LineAt], width: Width, scope: Scope, setting: LineContext) -> LineLayout:
        row = LineLayout(setting.statement, scope, skipped=setting.skipped)
        lines = [place.tokens() for place in places]
        self._counts.update(width.size.refs if width.size else ())

        def add(to: Scope, kind: Token, position: int = _UNNUMBERED) -> Column:
            self.values.append(to.add(kind, row.statement, position))
            return self.values[-1]

        for position in range(setting.skipped, width.head):
            kind = Token.WORD if width.tagged else self._head_kind(places, position, width, setting)
            row.head.append(add(scope, kind, position))
        if width.rest is Rest.TEXT:
            row.head.append(add(scope, Token.TEXT))
        elif width.rest is Rest.TAGGED:
            inner = replace(setting, skipped=1)
            for tag, tagged in sorted(width.tagged.items()):
                variant = Scope(scope, is_optional=True)
                row.variants[tag] = self._row(tagged, explain_width(tagged, inner), variant, inner)
        elif width.rest is not Rest.NOTHING:
            row.run = Scope(scope, width.size, is_run=True)
            for member in range(width.group):
                spans = (line[width.head + member : len(line) - width.tail : width.group] for line in lines)
                add(row.run, _kind_of([token for span in spans for token in _thinned(span)]))
            for position in range(-width.tail, 0):
                row.tail.append(add(scope, _kind_of([line[position] for line in lines])))
        return row

    def _head_kind(
        self, places: Sequence[LineAt], position: int, width: Width, setting: LineContext
    ) -> Token:
        if Ref(setting.statement, position, Measure.LENGTH) in self._counts:
            return Token.WORD
        tokens = [place.tokens()[position] for place in places]
        kind = _kind_of(tokens)
        if kind is not Token.INTEGER or Ref(setting.statement, position) in self._counts or not tokens:
            return kind
        before = [Ref(setting.statement, each) for each in range(setting.skipped, position)]
        is_last = position == width.head - 1 and width.rest is Rest.NOTHING
        return (
            Token.WORD if is_last and _are_digit_strings(tokens, places, (*setting.refs, *before)) else kind
        )


def _thinned(tokens: list[str]) -> list[str]:
    return tokens if len(tokens) < 100 else list(dict.fromkeys(tokens))


def _agrees(ref: Ref, row: LineLayout) -> bool:
    kind = row.head[ref.position].kind
    return kind is (Token.WORD if ref.measure is Measure.LENGTH else Token.INTEGER)


def _kind_of(tokens: Sequence[str]) -> Token:
    if all(map(INTEGER.fullmatch, tokens)):
        are_bits = all(not token.strip("01") for token in tokens)
        return (
            Token.WORD
            if are_bits and any(len(each) > 3 and "1" in each[1:] for each in tokens)
            else Token.INTEGER
        )
    is_real = all(len(token) < 300 and is_number(token) and token.isascii() for token in tokens)
    return Token.REAL if is_real and any("." in token for token in tokens) else Token.WORD


def _are_digit_strings(tokens: list[str], places: Sequence[LineAt], refs: Sequence[Ref]) -> bool:
    """Whether numbers have as many digits as an earlier value says, too often for chance."""
    lengths = [len(token) for token in tokens]
    if max(lengths) < 2 or not all(token.isdecimal() for token in tokens):
        return False
    digits = set("".join(tokens))
    is_telling = max(lengths) >= 5 or len(set(lengths) - {1}) > 1 or (len(digits) <= 3 and sum(lengths) >= 6)
    counts = (ref for ref in refs if ref.measure is Measure.VALUE)
    return is_telling and any([place.value(ref) for place in places] == lengths for ref in counts)


def _with_tags(width: Width, places: Sequence[LineAt], setting: LineContext) -> Width:
    """Lines of one width may still be queries of several kinds, whose numbers follow different rules."""
    if not setting.loop or width.rest is not Rest.NOTHING or width.head < 2 or len(places) < 30:
        return width
    by_tag: dict[str, list[LineAt]] = defaultdict(list)
    for place in places:
        by_tag[place.tokens()[0]].append(place)
    are_tags = all(len(tag) == 1 or not is_number(tag) for tag in by_tag)
    if not are_tags or not 2 <= len(by_tag) <= 4 or min(map(len, by_tag.values())) < 10:
        return width
    if len({_profile(group, setting.refs) for group in by_tag.values()}) == 1:
        return width
    return Width(1, Rest.TAGGED, tagged=dict(by_tag))


def _profile(places: Sequence[LineAt], refs: Sequence[Ref]) -> tuple[object, ...]:
    """The kinds of the tokens after a tag, whether two ascend, and whether each could be an index."""
    columns = list(zip(*(place.tokens()[1:] for place in places), strict=True))
    kinds = [_kind_of(column) for column in columns]
    if set(kinds) != {Token.INTEGER}:
        return tuple(kinds)
    numbers = [list(map(int, column)) for column in columns]
    limits = [
        max((place.value(ref) or 0 for ref in refs if ref.measure is Measure.VALUE), default=0)
        for place in places
    ]
    ascends = len(numbers) > 1 and all(map(int.__le__, numbers[0], numbers[1]))
    return ascends, *(min(column) >= 0 and all(map(int.__le__, column, limits)) for column in numbers)
