"""The values of inputs, column by column, so that a rule is checked on millions of them in one sweep."""

from array import array
from collections.abc import Iterator, MutableSequence, Sequence
from itertools import accumulate, chain, compress, repeat
from operator import eq, floordiv, itemgetter, sub
from typing import Any, Self

from judge.schema.inference.document import Document, MisfitError
from judge.schema.inference.layout import Column, FileLayout, LineLayout, LoopLayout, Scope, Token
from judge.schema.inference.sizes import Form
from judge.schema.inference.tokens import (
    WITHOUT_INTEGERS,
    Spelling,
    integers_from_list,
    integers_from_tokens,
    is_real,
    note_spelling,
)
from judge.schema.inference.tracing import Trace
from judge.schema.reading.scanner import INTEGER

_CHUNK_LINES = 16_384
_CHUNK_CHARACTERS = 1 << 19


class Tables:
    def __init__(self, layout: FileLayout) -> None:
        self.layout = layout
        self.columns: dict[Column, MutableSequence[Any]] = {
            value: _empty(value.kind) for value in layout.values
        }
        self.sizes: dict[Scope, array[int]] = {scope: array("I") for scope in layout.root.inward()}
        """By scope: how many rows it has for each row of its parent."""
        self.spellings = {value: Spelling() for value in layout.values if value.kind is Token.REAL}
        self.characters = 0
        self._cache: dict[tuple[object, ...], Any] = {}

    def extended(self, other: "Tables") -> Self:
        for value, column in other.columns.items():
            self._append(value, column)
        for scope, sizes in other.sizes.items():
            self.sizes[scope] += sizes
        for value, spelling in other.spellings.items():
            self.spellings[value].decimals |= spelling.decimals
            self.spellings[value].is_loose |= spelling.is_loose
        self.characters += other.characters
        return self

    def measures(self, value: Column) -> Sequence[Any]:
        """Numbers as they are, and the lengths of words."""
        if value.kind in (Token.INTEGER, Token.REAL):
            return self.columns[value]
        if (value,) not in self._cache:
            rounds = chain.from_iterable(map(range, self.sizes[value.scope]))
            self._cache[value,] = array(
                "I", rounds if value.kind is Token.ROUND else map(len, self.columns[value])
            )
        found: Sequence[int] = self._cache[value,]
        return found

    def extremes(self, value: Column) -> tuple[Any, Any]:
        """The least and the greatest of its measures, of which there must be one."""
        if ("extremes", value) not in self._cache:
            self._cache["extremes", value] = min(self.measures(value)), max(self.measures(value))
        found: tuple[Any, Any] = self._cache["extremes", value]
        return found

    def rows_for(self, scope: Scope, outer: Scope) -> Sequence[int]:
        """How many rows a scope has for each row of one around it."""
        if scope.parent is outer:
            return self.sizes[scope]
        if (scope, outer) not in self._cache:
            assert scope.parent
            totals = list(accumulate(self.sizes[scope], initial=0))
            ends = list(map(totals.__getitem__, accumulate(self.rows_for(scope.parent, outer), initial=0)))
            self._cache[scope, outer] = array("I", map(sub, ends[1:], ends))
        found: Sequence[int] = self._cache[scope, outer]
        return found

    def spread(self, value: Column, scope: Scope) -> Iterator[Any]:
        """Its measure at each row of a scope within its own."""
        if value.scope is scope:
            return iter(self.measures(value))
        return chain.from_iterable(map(repeat, self.measures(value), self.rows_for(scope, value.scope)))

    def evaluate(self, form: Form, operands: Sequence[Column], scope: Scope) -> Iterator[Any]:
        """At each row of a scope."""
        if not operands:
            return repeat(form.apply(), sum(self.sizes[scope]))
        columns = [self.spread(operand, scope) for operand in operands]
        return columns[0] if form.template == "{0}" else map(form.apply, *columns)

    def groups(self, value: Column, outer: Scope) -> Iterator[Sequence[Any]]:
        """Its column, cut up by the rows of its own scope or of one around it."""
        return self._cut(self.columns[value], value.scope, outer)

    def group_extremes(self, value: Column, outer: Scope, greatest: bool) -> Sequence[Any]:
        """Its greatest or least measure in each row of that scope where it has one."""
        if value.scope is outer:
            return self.measures(value)
        if (value, outer, greatest) not in self._cache:
            groups = filter(None, self._cut(self.measures(value), value.scope, outer))
            self._cache[value, outer, greatest] = list(map(max, groups) if greatest else map(min, groups))
        found: list[Any] = self._cache[value, outer, greatest]
        return found

    def _cut(self, column: Sequence[Any], scope: Scope, outer: Scope) -> Iterator[Sequence[Any]]:
        counts = [1] * len(column) if scope is outer else self.rows_for(scope, outer)
        return map(column.__getitem__, map(slice, accumulate(counts, initial=0), accumulate(counts)))

    def _append(self, value: Column, more: Sequence[Any]) -> None:
        column = self.columns[value]
        if isinstance(column, array):
            try:
                more = array(column.typecode, more)
            except OverflowError:
                self.columns[value] = array("q", column) if column.typecode == "i" else list(column)
                self._append(value, more)
                return
        column.extend(more)

    def read(self, trace: Trace) -> Self:
        """Takes in one input; the tables must be empty. Raises MisfitError at a line that does not fit."""
        self.sizes[self.layout.root].append(1)
        self.characters = len(trace.document.text)
        for part in self.layout.parts():
            if isinstance(part, LoopLayout):
                self.sizes[part.scope] += trace.rounds[part.loop.id]
            elif not part.skipped:
                lines = trace.lines[part.statement]
                for chunk in _chunks(trace.document, lines):
                    self._read_lines(part, trace.document.lines(chunk), chunk)
                self._check_sizes(part, lines)
        return self

    def _check_sizes(self, row: LineLayout, lines: Sequence[int]) -> None:
        for variant in row.variants.values():
            self._check_sizes(variant, list(compress(lines, self.sizes[variant.scope])))
        if row.run and row.run.size:
            wanted = self.evaluate(row.run.size.form, row.run.operands(), row.scope)
            _require(list(map(eq, wanted, self.sizes[row.run])), lines)
        self._cache.clear()

    def _read_lines(self, row: LineLayout, texts: list[str], lines: Sequence[int]) -> None:
        if self._read_plain_integers(row, texts) or self._read_even_lines(row, texts, lines):
            return
        fixed = row.skipped + len(row.head) + len(row.tail)
        if row.head and row.head[-1].kind is Token.TEXT:
            rows = [(text.split(None, fixed - 1) if fixed > 1 else [text]) for text in texts]
            rows = [each if len(each) == fixed else [*each, ""] for each in rows]
        else:
            rows = list(map(str.split, texts))
        widths = list(map(len, rows))
        group = len(row.run.values) if row.run else 1
        is_open = bool(row.run or row.variants)
        fitting = {
            w for w in set(widths) if (w >= fixed and (w - fixed) % group == 0 if is_open else w == fixed)
        }
        _require(list(map(fitting.__contains__, widths)), lines)
        for position, value in (*enumerate(row.head, row.skipped), *enumerate(row.tail, -len(row.tail))):
            self._parse(value, list(map(itemgetter(position), rows)), lines)
        if row.run:
            sizes = array("I", map(floordiv, map(sub, widths, repeat(fixed)), repeat(group)))
            self.sizes[row.run] += sizes
            middle = itemgetter(slice(fixed - len(row.tail), -len(row.tail) or None))
            tokens = list(chain.from_iterable(map(middle, rows)))
            for member, value in enumerate(row.run.values):
                self._parse(value, tokens[member::group], lines, sizes)
        if row.variants:
            tags = list(map(itemgetter(0), rows))
            _require(list(map(row.variants.__contains__, tags)), lines)
            for tag, variant in row.variants.items():
                chosen = list(map(tag.__eq__, tags))
                self.sizes[variant.scope].extend(chosen)
                if any(chosen):
                    self._read_lines(variant, list(compress(texts, chosen)), list(compress(lines, chosen)))

    def _read_even_lines(self, row: LineLayout, texts: list[str], lines: Sequence[int]) -> bool:
        """A shortcut for lines of one width: they are split together, with a mark between them."""
        if row.run or row.variants or not row.head or row.head[-1].kind is Token.TEXT:
            return False
        tokens, stride = " \0 ".join(texts).split(), row.skipped + len(row.head) + 1
        if len(tokens) + 1 != stride * len(texts) or set(tokens[stride - 1 :: stride]) - {"\0"}:
            return False
        for position, value in enumerate(row.head, row.skipped):
            self._parse(value, tokens[position::stride], lines)
        return True

    def _read_plain_integers(self, row: LineLayout, texts: list[str]) -> bool:
        """A shortcut for tidy lines of integers alone, which most large inputs are made of."""
        values = row.run.values if row.run else row.head
        if row.skipped or row.variants or (row.run and (row.head or row.tail or len(values) > 1)):
            return False
        if not values or any(value.kind is not Token.INTEGER for value in values):
            return False
        text = "\n".join(texts)
        if text.endswith(" "):
            text = text.replace(" \n", "\n")[:-1]
        gaps = text.translate(WITHOUT_INTEGERS)
        if not row.run and gaps != "\n".join(repeat(" " * (len(values) - 1), len(texts))):
            return False
        numbers = None if gaps.strip(" \n") else integers_from_list(text.replace("\n", ",").replace(" ", ","))
        if numbers is None:
            return False
        if row.run:
            self.sizes[row.run].extend(len(line) + 1 for line in gaps.split("\n"))
        for position, value in enumerate(values):
            self._append(value, numbers[position :: len(values)] if len(values) > 1 else numbers)
        return True

    def _parse(
        self, value: Column, tokens: list[str], lines: Sequence[int], sizes: Sequence[int] = ()
    ) -> None:
        if value.kind in (Token.WORD, Token.TEXT) or not tokens:
            self._append(value, tokens)
        elif value.kind is Token.REAL and note_spelling(tokens, self.spellings[value]):
            self._append(value, list(map(float, tokens)))
        elif value.kind is Token.INTEGER and (numbers := integers_from_tokens(tokens)) is not None:
            self._append(value, numbers)
        else:
            fits = list(map(INTEGER.fullmatch if value.kind is Token.INTEGER else is_real, tokens))
            _require(fits, list(chain.from_iterable(map(repeat, lines, sizes))) if sizes else lines)
            self._append(value, list(map(int, tokens)))


def _empty(kind: Token) -> MutableSequence[Any]:
    if kind in (Token.WORD, Token.TEXT):
        return []
    return array("i") if kind is Token.INTEGER else array("d")


def _require(fits: Sequence[object], lines: Sequence[int]) -> None:
    if not all(fits):
        raise MisfitError(next(line for line, fit in zip(lines, fits, strict=True) if not fit))


def _chunks(document: Document, lines: Sequence[int]) -> Iterator[Sequence[int]]:
    start = 0
    while start < len(lines):
        count = min(_CHUNK_LINES, len(lines) - start)
        while count > 1 and document.size_of(lines[start], lines[start + count - 1]) > _CHUNK_CHARACTERS:
            count //= 2
        yield lines[start : start + count]
        start += count
