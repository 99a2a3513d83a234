"""The values of a layout: their types, and which of them a name in a sentence means."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from judge.schema.parts.formulas import names_in
from judge.schema.statements.algebra import tidy
from judge.schema.statements.language.lexemes import Symbol, Term
from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.language.vocabulary import Cue, Sense
from judge.schema.statements.layout.descriptions import Description, name_of
from judge.schema.statements.layout.lines import UNTIL_END, Column, InputLayout, Stanza
from judge.schema.statements.layout.proposals import INDEX

_INTEGER = re.compile("0|-?[1-9][0-9]{0,3999}")
_REAL = re.compile(r"[-+]?(?:[0-9]+\.[0-9]*|\.[0-9]+|0|[1-9][0-9]{0,99})(?:[eE][-+]?[0-9]{1,2})?")


class DataType(Enum):
    INTEGER = auto()
    REAL = auto()
    WORD = auto()


_TYPES = {
    Sense.INTEGERS: DataType.INTEGER,
    Sense.REALS: DataType.REAL,
    Sense.STRINGS: DataType.WORD,
    Sense.LETTERS: DataType.WORD,
}


@dataclass(eq=False)
class Datum:
    """One named value of the input, or a sequence of them."""

    column: Column
    stanza: Stanza
    group: tuple[Column, ...]
    """The columns that are read with it."""
    tokens: list[str] = field(default_factory=list)
    type: DataType = DataType.INTEGER
    is_size: bool = False
    spoken: str = ""

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def count(self) -> str:
        """The formula for the number of its elements, if it is a sequence."""
        return self.column.length or self.stanza.times


class Glossary:
    """All the values, in the order of reading."""

    def __init__(self, data: Sequence[Datum], homes: Mapping[Sentence, list[Stanza]] | None = None) -> None:
        self.data = list(data)
        self._homes = homes or {}
        self._by_name = {each.name: each for each in data}

    def __getitem__(self, name: str) -> Datum:
        return self._by_name[name]

    def in_stanza(self, stanza: Stanza) -> list[Datum]:
        return [each for each in self.data if each.stanza is stanza]

    def at_home(self, sentence: Sentence) -> list[Datum]:
        """Those on the lines that the sentence describes."""
        return [each for stanza in self._homes.get(sentence, ()) for each in self.in_stanza(stanza)]

    def sentences_on(self, datum: Datum) -> list[Sentence]:
        return [each for each, homes in self._homes.items() if any(one is datum.stanza for one in homes)]

    def meant_by(self, symbol: Symbol, sentence: Sentence) -> list[Datum]:
        """Several, where lines use one name, or where `x_i` stands for `x_1` and `x_2`."""
        for fold in (str, str.lower):
            whole, name, base = map(fold, (symbol.whole, name_of(symbol), symbol.base))
            spoken = [(fold(each.spoken), each) for each in self.data]
            found = [each for word, each in spoken if word in (whole, name)]
            found = found or [
                each for word, each in spoken if word == base and (each.count or symbol.is_running)
            ]
            if not found and (symbol.is_running or not symbol.index):
                found = [each for word, each in spoken if word.rstrip("0123456789") == base]
            if found:
                home = self.at_home(sentence)
                return [each for each in found if each in home] or found
        return []

    def named_in(self, sentence: Sentence) -> list[Datum]:
        symbols = (each for term in sentence.terms() for each in term.term.symbols)
        return list(dict.fromkeys(each for symbol in symbols for each in self.meant_by(symbol, sentence)))

    def formulas(self, terms: Sequence[Term], sentence: Sentence) -> Iterator[list[str]]:
        """The terms as formulas, once for each way to take their names together."""
        meanings = {each: self.meant_by(each, sentence) for term in terms for each in term.symbols}
        anchors = max(meanings.values(), key=len, default=[])
        for place, anchor in enumerate(anchors):
            chosen = {symbol: _partner(data, anchor, place, anchors) for symbol, data in meanings.items()}
            sequence = next((each for each in chosen.values() if each and each.count), None)
            names = {
                symbol: datum.name if datum else self._other_meaning(symbol, sequence, sentence)
                for symbol, datum in chosen.items()
            }
            texts = [self._unwrapped(term.text.format(*map(names.get, term.symbols))) for term in terms]
            formulas = [tidy(text) for text in texts] if all(names.values()) else [None]
            if all(formulas):
                yield list(map(str, formulas))

    def _other_meaning(self, symbol: Symbol, sequence: Datum | None, sentence: Sentence) -> str:
        if symbol.whole == "i" and sequence and sequence.count != UNTIL_END:
            return f"({INDEX} + {1 if sequence.column.first is None else sequence.column.first})"
        factors = [self.meant_by(Symbol(each), sentence) for each in (symbol.base, symbol.index)]
        return f"{factors[0][0].name} * {factors[1][0].name}" if symbol.is_flat and all(factors) else ""

    def _unwrapped(self, formula: str) -> str:
        """A word's name stands for its length."""

        def bare(found: re.Match[str]) -> str:
            is_word = found[1] in self._by_name and self[found[1]].type is DataType.WORD
            return found[1] if is_word else found[0].replace("len(", "unknown(")

        return re.sub(r"\b(?:abs|len)\((\w+)\)", bare, formula)


def _partner(data: list[Datum], anchor: Datum, place: int, anchors: list[Datum]) -> Datum | None:
    beside = [each for each in data if each.group is anchor.group]
    if len(beside) == 1:
        return beside[0]
    return data[place] if len(data) == len(anchors) else data[0] if data else None


def glossary_of(
    layout: InputLayout,
    seen: Mapping[str, list[str]],
    descriptions: list[Description],
    sentences: list[Sentence],
) -> Glossary:
    """`sentences` are those of the Input section and the constraints."""
    data = [
        Datum(column, stanza, group, seen.get(column.name, []), spoken=column.spoken)
        for stanza in layout.stanzas
        for group in stanza.groups
        for column in group
    ]
    glossary = Glossary(data, _homes(layout, descriptions))
    counts = {each.count for each in data} | {layout.rounds if layout.head else ""}
    sizes = {
        name
        for each in counts | {each.stanza.times for each in data}
        if each not in ("", UNTIL_END)
        for name in names_in(each)
    }
    _name_the_nameless(glossary, sentences)
    stated = _stated_types(glossary, sentences)
    for each in data:
        each.is_size = each.name in sizes
        each.type = (
            DataType.INTEGER if each.is_size else _type_of(each, stated.get(each) or _type_at_home(each))
        )
    return glossary


def _homes(layout: InputLayout, descriptions: list[Description]) -> dict[Sentence, list[Stanza]]:
    """A sentence that gave no line goes with the one before it."""
    homes: dict[Sentence, list[Stanza]] = {}
    for stanza in layout.stanzas:
        for sentence in dict.fromkeys(
            each for description in stanza.descriptions for each in description.sentences
        ):
            homes.setdefault(sentence, []).append(stanza)
    latest: list[Stanza] = []
    for sentence in (each for description in descriptions for each in description.sentences):
        latest = homes.setdefault(sentence, latest[-1:])
    return homes


def _name_the_nameless(glossary: Glossary, sentences: list[Sentence]) -> None:
    """One sequence without a name is the one sequence that is bounded but stands on no line."""
    nameless = [each for each in glossary.data if not each.spoken and each.count]
    bounded = (each for sentence in sentences if "<" in sentence.text for each in [sentence])
    strays = {
        symbol.base
        for sentence in bounded
        for term in sentence.terms()
        for symbol in term.term.symbols
        if symbol.is_running and not glossary.meant_by(symbol, sentence)
    }
    if len(nameless) == len(strays) == 1:
        nameless[0].spoken = strays.pop()


def _stated_types(glossary: Glossary, sentences: list[Sentence]) -> dict[Datum, DataType]:
    types: dict[Datum, DataType] = {}
    for sentence in sentences:
        for found in sentence.find("(NOUN) ((?:TERM(?!NOUN)|COMMA|AND|DOTS)+)|(TERM) (?=(STRINGS))"):
            type_ = _TYPES.get(sentence.lexemes[found.start(1) if found[1] else found.start(4)].sense)
            for term in sentence.terms(*found.span(2 if found[1] else 3)) if type_ else ():
                for each in glossary.meant_by(term.term.symbol, sentence) if term.term.symbol else ():
                    types.setdefault(each, type_ or DataType.INTEGER)
        for place, lexeme in enumerate(sentence.lexemes):
            is_positive = (
                sentence.is_at(place - 2, "TERM AT_MOST") and sentence.lexemes[place - 2].text.isdigit()
            )
            is_measured = "abs(" in lexeme.term.text and (is_positive or sentence.is_at(place + 1, "EQUAL"))
            if "len(" in lexeme.term.text or (
                is_measured and lexeme.term.text == "abs({})" and lexeme.term.symbols[0].base in "sStT"
            ):
                types |= dict.fromkeys(glossary.meant_by(lexeme.term.symbols[0], sentence), DataType.WORD)
    return types


def _type_at_home(datum: Datum) -> DataType | None:
    """The one that the description of its line tells of."""
    is_alone = len(datum.group) == 1 and not datum.column.length
    for description in datum.stanza.descriptions:
        if description.is_exact and is_alone and description.counts:
            return DataType.WORD
        for sentence in description.sentences[:2]:
            types = {_TYPES[each.sense] for each in sentence.lexemes if each.sense in _TYPES}
            types |= {DataType.WORD} if sentence.has(Cue.BINARY) and not types else set()
            if types:
                return types.pop() if len(types) == 1 and (is_alone or DataType.WORD not in types) else None
    return None


def _type_of(datum: Datum, stated: DataType | None) -> DataType:
    tokens = set(datum.tokens)
    if (stated is DataType.WORD and not datum.column.length) or not all(map(_REAL.fullmatch, tokens)):
        return (
            DataType.INTEGER
            if stated is not DataType.WORD and all(map(_INTEGER.fullmatch, tokens))
            else DataType.WORD
        )
    return (
        DataType.INTEGER
        if stated is not DataType.REAL and all(map(_INTEGER.fullmatch, tokens))
        else DataType.REAL
    )
