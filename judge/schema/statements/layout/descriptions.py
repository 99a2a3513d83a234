"""What the prose of an Input section says about each line, or run of lines, in turn."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.schema.statements.language.lexemes import NAME, Symbol, Term, symbol_of
from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.language.terms import joined
from judge.schema.statements.language.vocabulary import SHORT_WORDS, Cue

_RANGE_OF_LINES = (
    "NTH TERM LINES? (?:TO|(?:COMMA TERM)* COMMA? DOTS COMMA?) NTH? TERM LINES|LINES TERM (?:DOTS|TO) TERM"
)
_OPENING = (
    f"(?P<range>{_RANGE_OF_LINES})|(?P<nth>NTH TERM LINES|^LINES TERM)"
    "|(?P<count>(?:NEXT|THEN)? WORD?? TERM (?:NEXT|WORD)? LINES)|(?P<next>NEXT WORD? LINES)"
    "|(?P<then>THEN|^NEXT|(?<=COMMA|AND) NEXT)"
)
_FORM = re.compile(
    rf"""(?:^|["'`:$])([A-Za-z]+|[0-9]|[-+?!*])[`$"]*((?: +[$`]?{NAME}[$`]?)+)"""
    r"""(?= ?(?:["'`$:(,;.—]|- |$|[^ -~]))"""
)


class Declared(NamedTuple):
    """A value that the statement names."""

    name: str
    length: Term | None = None
    """If its elements are listed along a line."""
    first: int | None = None
    """The index of its first element."""


@dataclass(eq=False)
class Description:
    sentences: list[Sentence] = field(default_factory=list)
    runs: list[list[Declared]] = field(default_factory=list)
    """The names in it, as they stand side by side."""
    times: list[Term] = field(default_factory=list)
    """What may be its number of lines."""
    counts: list[Term] = field(default_factory=list)
    """What may be the number of values on a line."""
    is_exact: bool = False
    """Whether its one run is a line of a format block."""
    counts_cases: bool = False

    @property
    def names(self) -> list[Declared]:
        return list({each.name: each for run in self.runs for each in run}.values())


def descriptions_of(sentences: list[Sentence]) -> list[Description]:
    descriptions, named = [Description()], set[str]()
    for sentence in sentences:
        openings = _openings(sentence, named)
        starts = [0, *(place for place, _ in openings[1:])]
        for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(sentence.lexemes)], strict=True)):
            if openings:
                descriptions.append(Description(times=openings[number][1]))
            _add(descriptions[-1], sentence, start, end)
        named |= {each.whole.lower() for term in sentence.terms() for each in term.term.symbols}
    return [each for each in descriptions if each.sentences]


def _openings(sentence: Sentence, named: set[str]) -> list[tuple[int, list[Term]]]:
    """The places at which it turns to other lines, each with the number of these."""
    openings: list[tuple[int, list[Term]]] = []
    for found in sentence.find(_OPENING):
        terms = [each.term for each in sentence.terms(*found.span())]
        is_led = sentence.is_at(found.start(), "NEXT|THEN") or sentence.is_at(found.end(), "THEN")
        times = terms[-1:] if found["count"] else []
        if found["range"]:
            times = [joined("%s - (%s) + 1", terms[-1], terms[0])]
        elif any(each.whole in ("i", "j") for term in terms for each in term.symbols):
            continue
        elif found["count"] and not is_led:
            is_known = all(each.whole.lower() in named for each in terms[-1].symbols)
            if openings and not openings[-1][1] and not _has_values(sentence, openings[-1][0], found.start()):
                openings[-1] = (openings[-1][0], times)
            if openings or not is_known or (terms[-1].text == "1" and named):
                continue
        elif found["then"] and sentence.has(Cue.CONDITION):
            continue
        if openings and not _has_values(sentence, openings[-1][0], found.start()):
            openings[-1] = (openings[-1][0], openings[-1][1] or times)
        elif not (found["then"] and not sentence.terms(found.end()) and openings):
            openings.append((found.start(), times))
    if openings and _has_values(sentence, 0, openings[0][0]) and not named:
        openings.insert(0, (0, []))
    return openings


def _has_values(sentence: Sentence, start: int, end: int) -> bool:
    """Whether this stretch tells of something on a line."""
    return any(start <= found.start() < end for found in sentence.find("NOUN|TERM (?!WORD? LINES|TO|NEXT)"))


def _add(description: Description, sentence: Sentence, start: int, end: int) -> None:
    description.sentences.append(sentence)
    lexemes, lists = sentence.lexemes, listed(sentence)
    counted = set()
    for found in sentence.find("TERM (?=(?:WORD? SIGNED? NOUN)|LINES|CASES)|(?<=LENGTH) TERM"):
        if start <= (place := found.start()) < end and not sentence.is_at(place - 1, "NTH|RELATION"):
            term = lexemes[place].term
            if not sentence.is_at(place + 1, "LINES|CASES"):
                description.counts.append(term)
            if sentence.is_at(place + 1, "SIGNED? NOUN|LINES") and not sentence.is_at(
                place - 1, "NOUN|COMMA|AND"
            ):
                counted.add(place)
    description.counts += [each.length for each in lists.values() if each.length]
    description.counts_cases |= sentence.has(Cue.CASES)
    for found in sentence.find("TERM (?:(?:COMMA|AND|DOTS)* TERM)*"):
        places = [place for place in range(*found.span()) if start <= place < end and place not in counted]
        symbols = [_named_by(lexemes[place].term) for place in places]
        run = [lists.get(each.base) or Declared(name_of(each)) for each in symbols if each]
        if not sentence.is_at(found.start() - 1, "NOUN|LINES"):
            run = [each for each in run if each.name not in ("i", "j")]
        description.runs += [list(dict.fromkeys(run))] if run else []


def _named_by(term: Term) -> Symbol | None:
    return term.symbols[0] if term.text in ("{}", "abs({})") else None


def name_of(symbol: Symbol) -> str:
    """An element is named as its sequence is."""
    if not symbol.is_running:
        return symbol.whole
    return symbol.base + "".join(each for each in symbol.index.split(",") if each.isdigit())


def listed(sentence: Sentence) -> dict[str, Declared]:
    """The sequences that it spells out, as in `a_1, a_2, ..., a_n`."""
    lists = {}
    for found in sentence.find("((?:TERM COMMA?)+) DOTS COMMA? ((?:TERM COMMA?)+)"):
        before, after = (
            [each.term.symbols[0] for each in sentence.terms(*found.span(side)) if each.term.symbols]
            for side in (1, 2)
        )
        for last in after:
            first = next((each for each in before if each.base == last.base and each.index), None)
            if first and last.index and last.base not in lists:
                lists[last.base] = Declared(last.base, *span(first, last))
    return lists


def span(first: Symbol, last: Symbol) -> tuple[Term | None, int | None]:
    """How many elements lie from one to the other, and the index of the first."""
    starts, ends = (each.index.split(",") for each in (first, last))
    if len(starts) == len(ends) == 1 and len(first.index) == 2 and len(last.index) >= 2:
        starts, ends = list(first.index), [last.index[0], last.index[1:]]  # As in S_{11} ... S_{1W}.
    for start, end in zip(starts, ends, strict=False):
        terms = Sentence(f"${re.sub('(?<=[A-Za-z])[0-9]$', '', end)}$").terms()
        if start != end and start.isdigit() and len(start) < 3 and len(terms) == 1:
            return joined(f"%s + {1 - int(start)}", terms[0].term), int(start)
    return None, None


def forms_of(sentences: list[Sentence]) -> dict[str, list[Declared]]:
    """The names that follow each tag, where a line has several forms: "1 k u" or "2 a b"."""
    forms: dict[str, list[Declared]] = {}
    for sentence in sentences:
        for tag, rest in _FORM.findall(sentence.text):
            words = re.findall(NAME, rest)
            symbols = [symbol_of(word) for word in words]
            is_marked = "`" in sentence.text or "$" in rest or '"' in sentence.text
            if all(len(each.base) <= (5 if is_marked else 1) for each in symbols) and not any(
                map(SHORT_WORDS.fullmatch, words)
            ):
                forms.setdefault(tag, [Declared(name_of(each)) for each in symbols])
        for found in sentence.find(
            "TERM EQUAL TERM (?:(?!EQUAL).){0,12}? NOUN (TERM (?:(?:COMMA|AND) TERM)*)"
        ):
            tag, named = sentence.lexemes[found.start() + 2].text, sentence.terms(*found.span(1))
            if tag.isdigit() and sentence.has(Cue.CONDITION):
                forms.setdefault(
                    tag, [Declared(name_of(each.term.symbol)) for each in named if each.term.symbol]
                )
    return forms
