"""Makes the glossary of a layout: the type of each value, and the names that sentences use for it."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from judge.core.schema import FramingStyle
from judge.schema.parts.formulas import constant, names_in
from judge.schema.reading.scanner import INTEGER
from judge.schema.statements.algebra import tidy
from judge.schema.statements.language.lexemes import Term
from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.language.vocabulary import Cue, Sense
from judge.schema.statements.layout.descriptions import Description, tags_in
from judge.schema.statements.layout.lines import UNTIL_END, InputLayout, LineItem, Stanza
from judge.schema.statements.rules.glossary import DataType, Datum, Glossary
from judge.schema.statements.rules.meanings import note_meanings

_REAL = re.compile(r"[-+]?(?:[0-9]+\.[0-9]*|\.[0-9]+|0|[1-9][0-9]{0,99})(?:[eE][-+]?[0-9]{1,2})?")
_POWER_OF_TEN = re.compile(r"10\*\*([0-9*() ]+)")
_MOST_DIGITS = 3000
_COUNTED_LETTERS = "(?<=VALUES|SUM) LETTERS"
"""The "sum of the digits" of a number does not make it a word."""
_TYPES = {
    Sense.INTEGERS: DataType.INTEGER,
    Sense.REALS: DataType.REAL,
    Sense.STRINGS: DataType.WORD,
    Sense.LETTERS: DataType.WORD,
}


def glossary_of(
    layout: InputLayout,
    seen: Mapping[str, list[str]],
    descriptions: list[Description],
    sentences: list[Sentence],
    story: list[Sentence],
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
    _name_like_lines(glossary, layout)
    stated = _stated_types(glossary, sentences)
    for datum, digits in _long_integers(glossary, sentences):
        stated[datum], datum.most_digits = DataType.WORD, digits
    mentioned = {word for each in sentences + story for word in re.split(r"""[\s`'",]+|\.$""", each.words)}
    for each in data:
        each.is_mentioned = not mentioned.isdisjoint(each.tokens)
        each.is_size = each.name in sizes
        each.is_optional = bool(each.count) or not any(
            each.stanza is one for one in layout.head + layout.body
        )
        said = stated.get(each) or (DataType.WORD if _is_a_row(each, data) else _type_at_home(each))
        each.type = DataType.INTEGER if each.is_size else _type_of(each, said)
    data[0].counts_cases = layout.style is FramingStyle.COUNT or (
        not data[0].count
        and not layout.body
        and any(each.counts_cases for each in data[0].stanza.descriptions)
    )
    glossary.has_uncounted_cases = bool(layout.body) and not layout.head
    _name_lengths(glossary, sentences + [each for each in story if any(each.find("LENGTH TERM"))])
    note_meanings(glossary, sentences + story)
    return glossary


def _forms_meant(
    layout: InputLayout, sentences: list[Sentence]
) -> Iterator[tuple[Sentence, tuple[LineItem, ...]]]:
    """A form that stands alone on its line is also the heading of the sentences after it."""
    variants = {tag: columns for each in layout.stanzas for tag, columns in each.variants}
    heading: tuple[LineItem, ...] = ()
    for sentence in sentences if variants else ():
        own = [variants[tag] for tag in tags_in(sentence) if tag in variants]
        if own:
            heading = own[0] if len(own) == 1 and "<" not in sentence.text else ()
        yield sentence, own[0] if len(own) == 1 else heading


def _name_lengths(glossary: Glossary, sentences: list[Sentence]) -> None:
    """As in "a string of length n", where n is not in the input."""
    words = [each for each in glossary.data if each.type is DataType.WORD]
    for sentence in sentences if words else ():
        if any(sentence.find("LENGTH|LENGTH_AFTER|TERM WORD? LETTERS")) or any(
            each.text.endswith("长度") for each in sentence.terms()
        ):
            strays = [each for each in glossary.strays(sentence) if not each.subscript or each.is_flat]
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
    for above, stanza in pairwise(layout.stanzas):
        if any(one.has(Cue.AS_ABOVE) for each in stanza.descriptions for one in each.sentences):
            for own in [each for each in homes.values() if each[-1] is above]:
                own.append(stanza)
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


def _name_like_lines(glossary: Glossary, layout: InputLayout) -> None:
    """A line of nameless values is one more of the kind above it, if it is as wide."""
    for above, stanza in pairwise(layout.stanzas):
        named, nameless = glossary.in_stanza(above), glossary.in_stanza(stanza)
        is_alike = 1 < len(named) == len(nameless) and not any(each.count for each in named + nameless)
        if is_alike and not any(each.spoken for each in nameless) and above.descriptions:
            for model, datum in zip(named, nameless, strict=True):
                datum.spoken = model.spoken


def _stated_types(glossary: Glossary, sentences: list[Sentence]) -> dict[Datum, DataType]:
    types: dict[Datum, DataType] = {}

    def note(term: Term, type_: DataType, sentence: Sentence) -> None:
        for each in glossary.meant_by(term.symbols[0], sentence) if len(term.symbols) == 1 else ():
            types.setdefault(each, type_)

    for sentence in sentences:
        nouns = "INTEGERS|REALS|STRINGS|LETTERS" + "|VALUES" * any(sentence.find("STRINGS|LETTERS"))
        for found in sentence.find(
            f"(?!{_COUNTED_LETTERS}) (?:{nouns}) (?!COMMA AND) (?:TERM(?!NOUN)|COMMA|AND|DOTS)+"
        ):
            for each in sentence.terms(*found.span()):
                if each.term.symbol:
                    note(
                        each.term,
                        _TYPES.get(sentence.lexemes[found.start()].sense, DataType.INTEGER),
                        sentence,
                    )
        for place, each in enumerate(sentence.lexemes):
            is_string = re.match(
                r"\W* (?:is an?|are) (?:[\w-]+ )?strings?|\W* consists? (?:only )?of",
                sentence.text[each.end :],
            )
            # The bars of `1 <= |s|` and `|s| = n` measure a length.
            is_measured = each.term.text == "abs({})" and each.term.symbols[0].base in ("s", "S", "t", "T")
            is_measured &= sentence.is_at(place + 1, "EQUAL") or sentence.is_at(place - 2, "TERM AT_MOST")
            if (
                (is_string and not sentence.is_at(place - 1, "LENGTH"))
                or is_measured
                or "len(" in each.term.text
            ):
                note(each.term, DataType.WORD, sentence)
    return types


def _long_integers(glossary: Glossary, sentences: list[Sentence]) -> Iterator[tuple[Datum, int]]:
    for sentence in sentences:
        for found in sentence.find("((?:TERM (?:COMMA|RELATION))+) (TERM)"):
            power = _POWER_OF_TEN.fullmatch(sentence.lexemes[found.start(2)].term.text)
            exponent = tidy(power[1]) if power else None
            if exponent and _MOST_DIGITS < constant(exponent) <= 10**9:
                symbols = filter(None, (each.term.symbol for each in sentence.terms(*found.span(1))))
                data = (each for symbol in symbols for each in glossary.meant_by(symbol, sentence))
                yield from ((each, int(constant(exponent))) for each in data if not each.column.length)


def _is_a_row(datum: Datum, data: list[Datum]) -> bool:
    """Whether it has as many characters as its description counts, as in "n lines of length m"."""
    counts = {each.symbol.whole for one in datum.stanza.descriptions for each in one.counts if each.symbol}
    lengths = {str(len(each)) for each in datum.tokens}
    is_telling = not datum.column.length and lengths - ({"1", "2"} if datum.group[1:] else {"1"})
    return bool(is_telling) and any(each.spoken in counts and lengths == set(each.tokens) for each in data)


def _type_at_home(datum: Datum) -> DataType | None:
    """The one that the description of its line tells of."""
    is_alone = len(datum.group) == 1 and not datum.column.length and not datum.stanza.variants
    for description in datum.stanza.descriptions:
        if description.is_exact and is_alone and description.counts:
            return DataType.WORD
        for sentence in description.sentences[:2]:
            senses = (
                each.sense
                for at, each in enumerate(sentence.lexemes)
                if not sentence.is_at(at, _COUNTED_LETTERS)
            )
            types = {_TYPES[each] for each in senses if each in _TYPES}
            types |= {DataType.WORD} if sentence.has(Cue.BINARY) and not types else set()
            if types:
                return types.pop() if len(types) == 1 and (is_alone or DataType.WORD not in types) else None
    return None


def _type_of(datum: Datum, stated: DataType | None) -> DataType:
    tokens = set(datum.tokens)
    if stated is DataType.WORD and not datum.column.length:
        return stated
    if stated is not DataType.REAL and all(map(INTEGER.fullmatch, tokens)):
        return DataType.INTEGER
    return DataType.REAL if all(map(_REAL.fullmatch, tokens)) else DataType.WORD
