"""The values of a layout: their types, and which of them a name in a sentence means."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from judge.schema.statements.algebra import tidy
from judge.schema.statements.language.lexemes import Symbol, Term
from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.layout.descriptions import name_of
from judge.schema.statements.layout.lines import INDEX, UNTIL_END, LineItem, Stanza

_HUGE_POWER = re.compile(r"10\*\*(?:[3-9][0-9]{3}|[0-9]{5,}|\(?(?:[0-9] \* )?10\*\*[4-9]\)?)$")
"""An integer has at most 4,000 digits here. Where it is not read as a word, such a bound is drawn in."""


class DataType(Enum):
    INTEGER = auto()
    REAL = auto()
    WORD = auto()


@dataclass(eq=False)
class Datum:
    """One named value of the input, or a sequence of them."""

    column: LineItem
    stanza: Stanza
    group: tuple[LineItem, ...]
    """The columns that are read with it."""
    tokens: list[str] = field(default_factory=list)
    type: DataType = DataType.INTEGER
    is_size: bool = False
    is_optional: bool = False
    """Whether a case may not hold it at all."""
    spoken: str = ""
    length_name: str = ""
    """What the statement calls the length of a word."""
    nouns: set[str] = field(default_factory=set)
    """The words with which the statement explains it."""
    thing: str = ""
    """What it is, if it has no name: the first of the words that explain it."""
    counted: set[str] = field(default_factory=set)
    """What it is the number of."""
    is_mentioned: bool = False
    """Whether the statement's own text holds one of its tokens."""
    counts_cases: bool = False
    most_digits: int = 0
    """If it is an integer so long that it is read as a word."""

    @property
    def first_label(self) -> int:
        """What the examples count from, if it numbers things."""
        return 0 if "0" in self.tokens else 1

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def is_tag(self) -> bool:
        return bool(self.stanza.variants) and self.group is self.stanza.columns

    @property
    def shares_a_line(self) -> bool:
        """Whether its elements stand along one line."""
        return bool(self.column.length) or self.stanza.is_one_line

    @property
    def count(self) -> str:
        """The formula for the number of its elements, if it is a sequence."""
        return self.column.length or self.stanza.times


class Glossary:
    """All the values, in the order of reading."""

    def __init__(self, data: Sequence[Datum], homes: Mapping[Sentence, list[Stanza]] | None = None) -> None:
        self.data = list(data)
        self._homes = homes or {}
        self.forms: dict[Sentence, tuple[LineItem, ...]] = {}
        """The one form of a tagged line that a sentence is about."""
        self.has_uncounted_cases = False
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

    def counter_of(self, nouns: Iterable[str]) -> list[Datum]:
        """The value that is the number of such things, if there is one."""
        return [each for noun in nouns for each in self.data if noun in each.counted][:1]

    def explained_by(self, nouns: Iterable[str], data: list[Datum]) -> list[Datum]:
        """Those that are explained by most of these words, if any is. What is counted tells none apart."""
        telling = set(nouns).difference(*(each.counted for each in self.data))
        most = max((len(each.nouns & telling) for each in data), default=0)
        return [each for each in data if len(each.nouns & telling) == most > 0]

    def may_be_a_position(self, datum: Datum) -> bool:
        """Whether it is one of several numbers on a line, and never passes the length of an array."""
        if not datum.stanza.times or datum.column.length or datum.type is not DataType.INTEGER:
            return False
        sizes = [self[each.column.length] for each in self.data if each.column.length in self._by_name]
        longest = max((int(token) for each in sizes for token in each.tokens), default=-1)
        return all(0 <= int(each) <= longest for each in set(datum.tokens))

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
            if not found and (symbol.is_running or not symbol.subscript):
                found = [each for word, each in spoken if word.rstrip("0123456789") == base]
            if found:
                found = [each for each in found if each.group is self.forms.get(sentence)] or found
                home = self.at_home(sentence)
                return [each for each in found if each in home] or found
        is_indexed = len(symbol.subscript) == 1 and symbol.subscript.isalpha() and not symbol.is_flat
        indexed = [each for each in self.data if is_indexed and each.spoken == symbol.base]  # As in `n_t`.
        return [each for each in self.data if each.length_name == symbol.whole] or indexed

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
        for place, anchor in enumerate(anchors or self.data[: bool(meanings)]):
            chosen = {symbol: _partner(data, anchor, place, anchors) for symbol, data in meanings.items()}
            sequence = next((each for each in chosen.values() if each and each.count), None)
            names = {
                symbol: datum.name if datum else self._other_meaning(symbol, sequence, sentence)
                for symbol, datum in chosen.items()
            }
            if any(self._is_bare_word(symbol, datum, terms) for symbol, datum in chosen.items()):
                continue
            texts = [self._unwrapped(term.text.format(*map(names.get, term.symbols))) for term in terms]
            texts = [_HUGE_POWER.sub("10**3000", text) for text in texts]
            formulas = [tidy(text) for text in texts] if all(names.values()) else [None]
            if all(formulas):
                yield list(map(str, formulas))

    @staticmethod
    def _is_bare_word(symbol: Symbol, datum: Datum | None, terms: Sequence[Term]) -> bool:
        """A word is no number. Only `s != t` compares words themselves."""
        if not datum or datum.type is not DataType.WORD or datum.length_name == symbol.whole:
            return False
        own = [each for each in terms if symbol in each.symbols]
        return (
            bool(datum.most_digits)
            or not all(each.symbol for each in terms)
            and not all(re.search("abs|len", each.text) for each in own)
        )

    def _other_meaning(self, symbol: Symbol, sequence: Datum | None, sentence: Sentence) -> str:
        if symbol.whole == "i" and sequence and sequence.count != UNTIL_END:
            return f"({INDEX} + {1 if sequence.column.first is None else sequence.column.first})"
        factors = [self.meant_by(Symbol(each), sentence) for each in (symbol.base, symbol.subscript)]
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
    return data[place if len(data) == len(anchors) else 0] if data else None
