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
from judge.schema.statements.layout.descriptions import Description, name_of, tags_in
from judge.schema.statements.layout.lines import UNTIL_END, Column, InputLayout, Stanza
from judge.schema.statements.layout.proposals import INDEX

_HUGE_POWER = re.compile(r"10\*\*(?:[3-9][0-9]{3}|[0-9]{5,}|\(?(?:[0-9] \* )?10\*\*[4-9]\)?)$")
"""An integer has at most 4,000 digits here, so such a bound is drawn in."""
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
    is_optional: bool = False
    """Whether a case may not hold it at all."""
    spoken: str = ""
    length_name: str = ""
    """What the statement calls the length of a word."""

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def is_tag(self) -> bool:
        return bool(self.stanza.variants) and self.group is self.stanza.columns

    @property
    def count(self) -> str:
        """The formula for the number of its elements, if it is a sequence."""
        return self.column.length or self.stanza.times


class Glossary:
    """All the values, in the order of reading."""

    def __init__(self, data: Sequence[Datum], homes: Mapping[Sentence, list[Stanza]] | None = None) -> None:
        self.data = list(data)
        self._homes = homes or {}
        self.forms: dict[Sentence, tuple[Column, ...]] = {}
        """The one form of a tagged line that a sentence is about."""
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
            found = [each for each in found if bool(each.count) == symbol.is_running] or found
            found = found or [
                each for word, each in spoken if word == base and (each.count or symbol.is_running)
            ]
            if not found and (symbol.is_running or not symbol.index):
                found = [each for word, each in spoken if word.rstrip("0123456789") == base]
            if found:
                found = [each for each in found if each.group is self.forms.get(sentence)] or found
                home = self.at_home(sentence)
                return [each for each in found if each in home] or found
        return [each for each in self.data if each.length_name == symbol.whole]

    def named_in(self, sentence: Sentence) -> list[Datum]:
        symbols = (each for term in sentence.terms() for each in term.term.symbols)
        return list(dict.fromkeys(each for symbol in symbols for each in self.meant_by(symbol, sentence)))

    def strays(self, sentence: Sentence) -> list[Symbol]:
        """Its names that mean no value and no index."""
        symbols = dict.fromkeys(each for term in sentence.terms() for each in term.term.symbols)
        return [
            each for each in symbols if each.whole not in ("i", "j") and not self.meant_by(each, sentence)
        ]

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
            texts = [_HUGE_POWER.sub("10**3000", text) for text in texts]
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
    counts = {each.column.length for each in data} | {
        each.times for each in layout.stanzas + layout.head + layout.body
    }
    counts |= {layout.rounds} if layout.head else set()
    sizes = {name for each in counts - {"", UNTIL_END} for name in names_in(each)}
    glossary.forms = dict(_forms_meant(layout, sentences))
    _name_the_nameless(glossary, sentences)
    stated = _stated_types(glossary, sentences)
    for each in data:
        each.is_size = each.name in sizes
        each.is_optional = bool(each.count) or not any(
            each.stanza is one for one in layout.head + layout.body
        )
        each.type = (
            DataType.INTEGER if each.is_size else _type_of(each, stated.get(each) or _type_at_home(each))
        )
    _name_lengths(glossary, sentences)
    return glossary


def _forms_meant(
    layout: InputLayout, sentences: list[Sentence]
) -> Iterator[tuple[Sentence, tuple[Column, ...]]]:
    """A form that stands alone on its line is also the heading of the sentences after it."""
    variants = {tag: columns for each in layout.stanzas for tag, columns in each.variants}
    heading: tuple[Column, ...] = ()
    for sentence in sentences if variants else ():
        own = [variants[tag] for tag in tags_in(sentence) if tag in variants]
        if own:
            heading = own[0] if len(own) == 1 and "<" not in sentence.text else ()
        yield sentence, own[0] if len(own) == 1 else heading


def _name_lengths(glossary: Glossary, sentences: list[Sentence]) -> None:
    """As in "a string of length n", where n is not in the input."""
    words = [each for each in glossary.data if each.type is DataType.WORD]
    for sentence in sentences if words else ():
        if any(sentence.find("LENGTH|LENGTH_AFTER")) or any(
            each.text.endswith("长度") for each in sentence.terms()
        ):
            strays = [each for each in glossary.strays(sentence) if not each.index or each.is_flat]
            own = [each for each in glossary.named_in(sentence) + glossary.at_home(sentence) if each in words]
            for datum, symbol in zip(dict.fromkeys(own or words), strays, strict=False):
                datum.length_name = datum.length_name or symbol.whole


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
    nameless = [each for each in glossary.data if not each.spoken and each.count and not each.is_tag]
    bounded = (each for sentence in sentences if "<" in sentence.text for each in glossary.strays(sentence))
    strays = {each.base for each in bounded if each.is_running}
    if len(nameless) == len(strays) == 1:
        nameless[0].spoken = strays.pop()


def _stated_types(glossary: Glossary, sentences: list[Sentence]) -> dict[Datum, DataType]:
    types: dict[Datum, DataType] = {}

    def note(term: Term, type_: DataType, sentence: Sentence) -> None:
        for each in glossary.meant_by(term.symbols[0], sentence) if len(term.symbols) == 1 else ():
            types.setdefault(each, type_)

    for sentence in sentences:
        for found in sentence.find("(?:INTEGERS|REALS|STRINGS|LETTERS) (?:TERM(?!NOUN)|COMMA|AND|DOTS)+"):
            for each in sentence.terms(*found.span()):
                if each.term.symbol:
                    note(each.term, _TYPES[sentence.lexemes[found.start()].sense], sentence)
        for place, each in enumerate(sentence.lexemes):
            is_string = re.match(
                r"\W* (?:is an?|are) (?:[\w-]+ )?strings?|\W* consists? (?:only )?of",
                sentence.text[each.end :],
            )
            # The bars of `1 <= |s|` and `|s| = n` measure a length.
            is_measured = each.term.text == "abs({})" and each.term.symbols[0].base in ("s", "S", "t", "T")
            is_measured &= sentence.is_at(place + 1, "EQUAL") or sentence.is_at(place - 2, "TERM AT_MOST")
            if is_string or is_measured or "len(" in each.term.text:
                note(each.term, DataType.WORD, sentence)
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
