"""Builds a schema from a layout and the facts about its values."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.core.errors import UsageError
from judge.core.input import Basis
from judge.core.schema import (
    UNSTATED_MAX_CASES,
    Bounds,
    Field,
    Formula,
    Framing,
    FramingStyle,
    Keyword,
    Let,
    Origin,
    Part,
    Repeat,
    Rule,
    Schema,
    Total,
    Unique,
    Variants,
)
from judge.schema.inference.tokens import PLAIN_REAL
from judge.schema.parts import edge_rules
from judge.schema.parts.editing import between
from judge.schema.parts.formulas import EVERY, constant, literal, names_in, with_names
from judge.schema.statements.layout.lines import INDEX, UNTIL_END, InputLayout, LineItem, Stanza
from judge.schema.statements.rules.constraints import SEEN, Constraints
from judge.schema.statements.rules.facts import Fact, Promise
from judge.schema.statements.rules.glossary import DataType, Datum, Glossary
from judge.schema.statements.rules.structures import structure_of

_OF_WHOLE_FIELDS = (
    Promise.TREE,
    Promise.GENERAL,
    Promise.CONVEX,
    Promise.SYMMETRIC,
    Promise.DIAGONAL,
    Promise.ONCE,
    Promise.BORDER,
    Promise.CORNERS,
)
"""A loop cannot state these."""


def built(layout: InputLayout, glossary: Glossary, facts: Sequence[Fact]) -> tuple[Schema, Constraints]:
    """Raises UsageError for a fact that no schema can state."""
    constraints = Constraints(glossary, facts)
    writer = _PartWriter(glossary, constraints)
    parts = writer.parts(layout.body or layout.head) + tuple(writer.paths())
    framing, origin = Framing(), None
    if layout.style is FramingStyle.COUNT:
        bounds = constraints.bounds[layout.rounds]
        least, most = (constant(side[0].text) for side in (bounds.low, bounds.high))
        framing, origin = Framing(layout.style, max(1, least), most), bounds.high[0].origin
    elif layout.body:
        stated = constraints.promised(Promise.MOST_CASES)
        most, origin = (
            (int(str(stated.detail)), stated.source.origin) if stated else (UNSTATED_MAX_CASES, None)
        )
        framing = Framing(layout.style, 1, most, layout.rounds)
    return Schema(framing, parts=parts, basis=Basis.STATEMENT, cases_origin=origin), constraints


class _PartWriter:
    def __init__(self, glossary: Glossary, constraints: Constraints) -> None:
        self._glossary, self._constraints = glossary, constraints
        self._whole_arrays: set[str] = set()
        self._columns: dict[str, str] = {}
        """How formulas get at all the values of a name that is read as a part of a graph."""
        self._loop_names: dict[str, int] = defaultdict(int)

    def parts(self, stanzas: Sequence[Stanza]) -> tuple[Part, ...]:
        return tuple(part for stanza in stanzas for part in self._stanza(stanza))

    def paths(self) -> Iterator[Rule]:
        for each in self._constraints.guarantees:
            if each.promise is Promise.REACHABLE and isinstance(each.detail, tuple):
                edges = ", ".join(self._columns.get(name, EVERY + name) for name in each.names)
                start, goal = each.detail
                test = Formula(f"{goal} in reached({edges}, {start})", each.source.origin)
                yield Rule(test, f"{goal} can be reached from {start}")

    def _new_name(self, stem: str) -> str:
        self._loop_names[stem] += 1
        return stem + f"_{self._loop_names[stem]}" * (self._loop_names[stem] > 1)

    def _stanza(self, stanza: Stanza) -> Iterator[Part]:
        data = self._glossary.in_stanza(stanza)
        if not stanza.times:
            yield from self._line(stanza.columns)
            return
        if stanza.inner:
            yield Repeat(self._new_name("group"), self.parts(stanza.inner), Formula(stanza.times))
            return
        if stanza.is_one_line:
            yield from self._loop(
                self._new_name("item"), stanza.times, tuple(self._line(stanza.columns, False)), data
            )
            yield Field("", "end_line")
            return
        structure = structure_of(data, self._constraints)
        if structure:
            name = self._new_name(structure.name) if len(data) > 1 else structure.name
            bounds = structure.bounds and self._bounds(data[-1], structure.bounds)
            self._columns |= {each.name: f"column({name}, {place})" for place, each in enumerate(data)}
            yield replace(structure, name=name, bounds=bounds)
            if corners := self._constraints.promised(Promise.CORNERS, name):
                test = f"{name}[0][0] == {name}[-1][-1] == {literal(corners.detail)}"
                yield Rule(Formula(test, corners.source.origin), str(corners))
            return
        if stanza.variants:
            tags, bodies = zip(
                *((tag, tuple(self._line(columns))) for tag, columns in stanza.variants), strict=True
            )
            origin = Origin(Basis.STATEMENT, "the forms of a line") if data[-1].spoken else SEEN
            body: tuple[Part, ...] = (Variants(data[0].name, tags, bodies, origin),)
        else:
            body = tuple(self._line(stanza.columns))
        columns = [each for each in data if not each.column.length]
        yield from self._loop(
            self._new_name("query" if stanza.variants else "line"), stanza.times, body, columns
        )

    def _loop(self, name: str, times: str, body: tuple[Part, ...], data: list[Datum]) -> Iterator[Part]:
        """With the guarantees on the values that its rounds read."""
        names, after = {each.name for each in data}, list[Part]()
        for each in self._constraints.guarantees:
            listing, origin = ", ".join(each.names), each.source.origin
            every = ", ".join(EVERY + one for one in each.names)
            if not each.names or not names.issuperset(each.names):
                continue
            if each.promise is Promise.DISTINCT and data[0].column.length and data[0].stanza.times:
                after.append(Rule(Formula(f"are_distinct({every})", origin), f"{each} on a line"))
            elif each.promise is Promise.DISTINCT:
                body += (Unique(listing, Formula(f"({listing})" if "," in listing else listing, origin)),)
            elif each.promise is Promise.UNORDERED:
                body += (edge_rules.unrepeated(each.names[0], each.names[1], origin),)
            elif each.promise in (Promise.RISING, Promise.FALLING):
                bounds = self._constraints.bounds[listing]
                end = (bounds.low if each.promise is Promise.RISING else bounds.high)[-1]
                yield Let(f"previous_{listing}", Formula(end.text))
                body += (Let(f"previous_{listing}", Formula(listing)),)
            elif each.promise in (Promise.TREE, Promise.CONNECTED) and len(each.names) == 2:
                u, v = each.names
                after.append(
                    edge_rules.connected(u, v, str(each.detail), each.promise is Promise.TREE, origin)
                )
            elif each.promise in (Promise.ROOTED, Promise.FOREST):
                test = f"roots({every}, {each.detail}) {'==' if each.promise is Promise.ROOTED else '>='} 1"
                after.append(Rule(Formula(test, origin), str(each)))
            elif each.promise is Promise.APART:
                after.append(Rule(Formula(f"are_apart({every})", origin), str(each)))
            elif each.promise is Promise.ACYCLIC:
                is_directed = bool(self._constraints.promised(Promise.DIRECTED, *each.names))
                after.append(edge_rules.acyclic(each.names[0], each.names[1], is_directed, origin))
            elif each.promise in _OF_WHOLE_FIELDS:
                raise UsageError(f"no kind of value states that {each}")
        if times == UNTIL_END:
            lines = max(1, *(len(each.tokens) for each in data), 1)
            yield Repeat(name, body, bounds=between(1, lines, SEEN), index=INDEX)
        else:
            yield Repeat(name, body, Formula(times), index=INDEX)
        yield from after
        listed = {each.detail for each in self._constraints.guarantees if each.promise is Promise.AMONG}
        yield from (Let(f"known_{each}", Formula(f"set({EVERY}{each})")) for each in sorted(names & listed))

    def _line(self, columns: tuple[LineItem, ...], ends: bool = True) -> Iterator[Part]:
        for column in columns:
            datum, is_last = self._glossary[column.name], ends and column is columns[-1]
            if not column.length:
                yield replace(self._single(datum), ends_line=is_last)
                yield from self._checks(datum)
            elif array := structure_of([datum], self._constraints, is_along_a_line=True):
                self._whole_arrays.add(datum.name)
                yield replace(
                    array, bounds=array.bounds and self._bounds(datum, array.bounds), ends_line=is_last
                )
                yield from self._checks(datum)
            else:
                body = (replace(self._single(datum), ends_line=False), *self._checks(datum))
                yield from self._loop(f"element of {datum.name}", column.length, body, [datum])
                yield from [Field("", "end_line")] if is_last else []

    def _single(self, datum: Datum) -> Field:
        constraints, name = self._constraints, datum.name
        if listed := constraints.referred_to(datum):
            return replace(self._single(listed), name=name)
        bounds = self._bounds(datum, constraints.bounds[name])
        if order := constraints.promised(Promise.RISING, name) or constraints.promised(Promise.FALLING, name):
            previous = Formula(f"previous_{name}", order.source.origin)
            is_rising = order.promise is Promise.RISING
            bounds = (
                Bounds((*bounds.low, previous), bounds.high)
                if is_rising
                else Bounds(bounds.low, (*bounds.high, previous))
            )
        if datum.type is DataType.INTEGER:
            return Field(name, "integer", bounds=bounds)
        if datum.type is DataType.REAL:
            options = [constraints.decimals(datum)]
            is_plain = all(map(PLAIN_REAL.fullmatch, datum.tokens))
            return Field(name, "real", (), bounds, (*options, *([] if is_plain else [Keyword("loose")])))
        if (tags := constraints.tags(datum)) and not datum.shares_a_line:  # A choice would end the line.
            return Field(name, "choice", options=(tags,))
        if balanced := constraints.promised(Promise.BALANCED, name):
            pairs = "".join(each for each in ("()", "[]", "{}", "<>") if each[0] in "".join(datum.tokens))
            return Field(
                name,
                "brackets",
                (),
                bounds,
                (Keyword("pairs", pairs or "()"),),
                origin=balanced.source.origin,
            )
        if datum.stanza.is_text:
            return Field(name, "line", (), bounds, (constraints.alphabet(datum),))
        return Field(name, "word", (), bounds, constraints.spelling(datum))

    def _checks(self, datum: Datum) -> Iterator[Part]:
        """The rules and sums that can be told once the value is read."""
        if datum.shares_a_line and (one_of := self._constraints.promised(Promise.ONE_OF, datum.name)):
            yield Rule(
                Formula(f"{datum.name} in {literal(one_of.detail)}", one_of.source.origin), str(one_of)
            )
        if among := self._constraints.promised(Promise.AMONG, datum.name):
            test = f"{datum.name} in known_{among.detail}"
            yield Rule(
                Formula(test, among.source.origin), f"{datum.name} is one of the values of {among.detail}"
            )
        if numeral := self._constraints.promised(Promise.NUMERAL, datum.name):
            test = f'{datum.name} >= "1"' + f' or {datum.name} == "0"' * (numeral.detail == 0)
            yield Rule(Formula(test, numeral.source.origin), str(numeral))
        if (time := self._constraints.promised(Promise.TIME, datum.name)) and isinstance(time.detail, tuple):
            first, end = map(literal, time.detail)
            yield Rule(Formula(f"{first} <= {datum.name} < {end}", time.source.origin), str(time))
        if (date := self._constraints.promised(Promise.DATE, datum.name)) and isinstance(date.detail, tuple):
            first, last = map(literal, date.detail)
            test = f"is_date({datum.name}) and {first} <= {datum.name} <= {last}"
            yield Rule(Formula(test, date.source.origin), str(date))
        for condition in self._constraints.conditions[datum.name]:
            is_on_words = re.fullmatch(r"\w+ != \w+", condition.text) and datum.type is DataType.WORD
            text = self._formula(datum, condition.text, as_lengths=not is_on_words)
            yield Rule(
                Formula(text, condition.origin),
                re.sub(r"is_prime\((\w+)\)", r"\1 is a prime", condition.text),
            )
        for amount, most in self._constraints.totals[datum.name]:
            text = f"sum({amount})" if amount in self._whole_arrays else self._formula(datum, amount)
            yield Total(f"sum({amount})", Formula(text), Bounds((Formula("0"),), (most,)))

    def _bounds(self, datum: Datum, bounds: Bounds) -> Bounds:
        low, high = (
            tuple(Formula(self._formula(datum, each.text), each.origin) for each in side)
            for side in (bounds.low, bounds.high)
        )
        return Bounds(low, high)

    def _formula(self, reader: Datum, text: str, as_lengths: bool = True) -> str:
        """As it is written where `reader` is read."""
        spelt = {}
        for name in names_in(text) - {INDEX}:
            datum, spelling = self._glossary[name], name
            if (
                datum is not reader
                and datum.count
                and (datum.column.length or datum.group is not reader.group)
            ):
                if datum.count != reader.count:
                    raise UsageError(f"{name} and {reader.name} do not go in pairs")
                spelling = f"{'' if name in self._whole_arrays else EVERY}{name}[{INDEX}]"
            spelt[name] = f"len({spelling})" if datum.type is DataType.WORD and as_lengths else spelling
        text = with_names(text, spelt)
        return re.sub(r"// (\w+)$", lambda found: f"// {self._divisor(found[1])}", text)

    def _divisor(self, name: str) -> str:
        lows = (
            self._constraints.bounds[name].low if name in self._constraints.bounds else (Formula(literal(1)),)
        )
        return name if any((constant(each.text) or 0) > 0 for each in lows) else f"max(1, {name})"
