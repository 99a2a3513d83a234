"""What the prose of an Input section says about each line, or run of lines, in turn."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.schema.statements.language.lexemes import NAME, Lexeme, Symbol, Term, symbol_of
from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.language.terms import joined
from judge.schema.statements.language.vocabulary import SHORT_WORDS, Cue, Sense

_RANGE_OF_LINES = (
    "NTH TERM LINES? (?:TO|(?:COMMA TERM)* COMMA? DOTS COMMA?) NTH? TERM LINES|LINES TERM (?:DOTS|TO) TERM"
)
_OPENING = (
    f"(?P<range>{_RANGE_OF_LINES})|(?P<nth>NTH TERM LINES|^LINES TERM)"
    "|(?P<both>NEXT (?:COMMA NEXT)* COMMA? AND NEXT LINES)"
    "|(?P<count>(?:NEXT|THEN)? WORD?? TERM (?:NEXT|WORD)? LINES)|(?P<next>NEXT WORD? LINES)"
    "|(?P<then>THEN|^NEXT|^WORD NEXT (?=COMMA)|(?<=COMMA|AND) NEXT)"
)
_APART = "(?:COMMA|RELATION)?"
_ORDINAL_VALUE = re.compile(r"(?:first|second|third|fourth) (?:two |three )?(?:number|integer)s? (?!of)")
_OF_LENGTH = re.compile(r"(?:of length|长度?为)[$ ]*$")
_TABLE = re.compile(r"[$ ]*(?:的.{0,4}(?:矩阵|网格|地图)|(?:\w+ )?(?:matrix|grid|table))")
_TESTED_TAG = re.compile(
    r"""(?:=|为|是|\bis|\bequals(?: to)?)[$ ]*(?:([0-9])(?![0-9])|["'`]+(\w+|\S)["'`])"""
)
_FORM = re.compile(
    rf"""(?:^|["'`:$]|\bform(?:at)? )(?!The |Each )([A-Za-z]+|[0-9]"""
    rf"""|[-+?!*=<>#@])[`$"]*((?: +[$`]?{NAME}[$`]?)+)"""
    r"""(?= ?(?:["'`$:(,;.—]|- |$|[^ -~]))"""
)


class Declared(NamedTuple):
    """A value that the statement names."""

    name: str
    length: Term | None = None
    """If its elements are listed along a line."""
    first: int | None = None
    """The index of its first element."""
    is_element: bool = False
    """Whether it is written as one of many: `a_i`."""


@dataclass(eq=False)
class Description:
    sentences: list[Sentence] = field(default_factory=list)
    runs: list[list[Declared]] = field(default_factory=list)
    """The names in it, as they stand side by side."""
    times: list[Term] = field(default_factory=list)
    """What may be its number of lines."""
    counts: list[Term] = field(default_factory=list)
    """What may be the number of values on a line."""
    things: list[Term] = field(default_factory=list)
    """What counts anything else, as in "n arrays"."""
    is_exact: bool = False
    """Whether its one run is a line of a format block."""
    counts_cases: bool = False
    has_many_lines: bool = False
    is_of_a_line: bool = False
    """Whether it tells what a certain line holds, and so is no summary."""

    @property
    def opens_a_group(self) -> bool:
        """As "Each recipe is described by two lines" does."""
        return any(each.is_at(0, "THEN? WORD? EACH WORD") for each in self.sentences)

    @property
    def names(self) -> list[Declared]:
        return one_of_each([each for run in self.runs for each in run])


def one_of_each(named: list[Declared]) -> list[Declared]:
    """In the order of first mention, each as it is most fully described."""
    fullest = {each.name: each for each in named[::-1]} | {each.name: each for each in named if each.length}
    return [fullest[name] for name in dict.fromkeys(each.name for each in named) if name]


def descriptions_of(sentences: list[Sentence], bounded: set[str]) -> list[Description]:
    """`bounded` are the names that stand in an inequality anywhere, in lower case."""
    descriptions, named = [Description()], set[str]()
    for sentence in sentences:
        tells_the_end = sentence.has(Cue.ENDING) and not any(each.term.symbols for each in sentence.terms())
        openings = [] if tells_the_end else _openings(sentence, named)
        starts = [0, *(place for place, _ in openings[1:])]
        for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(sentence.lexemes)], strict=True)):
            if openings:
                descriptions.append(Description(times=openings[number][1]))
            _add_counts(descriptions[-1], sentence, start, end)
            runs = list(_runs(sentence, start, end, bounded))
            descriptions[-1].runs += runs
            descriptions[-1].counts += dict.fromkeys(
                each.length for run in runs for each in run if each.length
            )
        named |= {each.whole.lower() for term in sentence.terms() for each in term.term.symbols}
    return [one for each in descriptions if each.sentences for one in _line_by_line(each)]


def _line_by_line(description: Description) -> list[Description]:
    """As in "the next two lines contain n and m integers", or "n integers each, a_i and b_i"."""
    lists = [each for each in description.names if each.length or each.is_element]
    for found in description.sentences[0].find("LINES .*? (TERM (?:(?:COMMA|AND)+ TERM)+) SIGNED? NOUN"):
        counts = [each.term for each in description.sentences[0].terms(*found.span(1))]
        if description.times == [Term(str(len(counts)))] and all(each.symbols for each in counts):
            runs = [[[each]] for each in lists] if len(lists) == len(counts) else [[]] * len(counts)
            return [
                Description(description.sentences, own, counts=[count], is_of_a_line=True)
                for count, own in zip(counts, runs, strict=True)
            ]
    if (
        len(lists) > 1
        and description.times == [Term(str(len(lists)))]
        and any(each.symbols for each in description.counts)
    ):
        return [Description(description.sentences, [[each]], counts=description.counts) for each in lists]
    return [description]


def _openings(sentence: Sentence, named: set[str]) -> list[tuple[int, list[Term]]]:
    """The places at which it turns to other lines, each with the number of these."""
    openings: list[tuple[int, list[Term]]] = []
    for found in sentence.find(_OPENING):
        terms = [each.term for each in sentence.terms(*found.span())]
        is_led = sentence.is_at(found.start(), "NEXT|THEN") or sentence.is_at(found.end(), "THEN")
        times = terms[-1:] if found["count"] else []
        if found["both"]:
            times = [
                Term(str(sum(each.sense is Sense.NEXT for each in sentence.lexemes[slice(*found.span())])))
            ]
        elif found["range"]:
            times = [joined("%s - (%s) + 1", terms[-1], terms[0])]
        elif any(each.whole in ("i", "j") for term in terms for each in term.symbols):
            continue
        elif found["count"] and not is_led:
            is_known = all(each.whole.lower() in named for each in terms[-1].symbols)
            if openings and not openings[-1][1] and not _has_values(sentence, openings[-1][0], found.start()):
                openings[-1] = (openings[-1][0], times)
            if openings or not is_known or (terms[-1].text == "1" and named and found.start()):
                continue
        elif found["then"] and _stays_on_the_line(sentence, found.start()):
            continue
        elif found["then"] and openings and openings[-1][1] and not sentence.is_at(found.end(), ".* LINES"):
            continue  # It goes on along each of those lines.
        if openings and not _has_values(sentence, openings[-1][0], found.start()):
            openings[-1] = (openings[-1][0], openings[-1][1] or times)
        elif not (found["then"] and not sentence.terms(found.end()) and openings):
            openings.append((found.start(), times))
    if openings and _has_values(sentence, 0, openings[0][0]) and not named:
        openings.insert(0, (0, []))
    return openings


def _stays_on_the_line(sentence: Sentence, place: int) -> bool:
    """As "the second number is", "if t = 1, then" and "(first the row)" do."""
    is_of_a_value = _ORDINAL_VALUE.match(sentence.text, sentence.lexemes[place].start)
    return bool(is_of_a_value) or sentence.has(Cue.CONDITION) or sentence.is_at(place - 1, "OPEN")


def _has_values(sentence: Sentence, start: int, end: int) -> bool:
    """Whether this stretch tells of something on a line."""
    return any(start <= found.start() < end for found in sentence.find("NOUN|TERM (?!WORD? LINES|TO|NEXT)"))


def _add_counts(description: Description, sentence: Sentence, start: int, end: int) -> None:
    description.sentences.append(sentence)
    description.counts_cases |= sentence.has(Cue.CASES)
    places = [
        found.start()
        for found in sentence.find(
            "(?:NEXT|NTH TERM) LINES" + " (?=.* NOUN)" * (not sentence.has(Cue.AS_ABOVE))
        )
    ]
    description.is_of_a_line |= len(description.sentences) == 1 and any(
        start <= each < end for each in places
    )
    for found in sentence.find("EACH LINES|NEXT LINES") if len(description.sentences) == 1 else ():
        is_plural = sentence.is_at(found.start(), "EACH") or sentence.lexemes[found.end() - 1].text == "lines"
        description.has_many_lines |= is_plural and start <= found.start() < end
    for place, each in enumerate(sentence.lexemes[start:end], start):
        if each.sense is not Sense.TERM or sentence.is_at(place - 1, "NTH|RELATION"):
            continue
        is_counting = sentence.is_at(place + 1, "SIGNED? WORD? SIGNED? NOUN") or sentence.is_at(
            place - 1, "LENGTH"
        )
        if each.term.text == "{} * {}" and _TABLE.match(sentence.text, each.end):
            description.times.append(Term("{}", each.term.symbols[:1]))
            description.counts.append(Term("{}", each.term.symbols[1:]))
        elif is_counting or re.match(r"[$ ]*个(?:[$ ]*[01]|.{0,24}(?:数|字符))", sentence.text[each.end :]):
            description.counts.append(each.term)
        elif sentence.is_at(place + 1, "WORD|CASES"):
            description.things.append(each.term)


def _runs(sentence: Sentence, start: int, end: int, bounded: set[str]) -> Iterator[list[Declared]]:
    lists = listed(sentence)

    def declared(place: int) -> Declared | None:
        lexeme = sentence.lexemes[place]
        is_count = sentence.is_at(place + 1, "SIGNED? NOUN|LINES") and not sentence.is_at(
            place - 1, "(?!STRINGS TERM LETTERS)(?:NOUN|COMMA|AND)"
        )
        first = next(each for each in sentence.lexemes if each.term == lexeme.term)
        is_count |= bool(_OF_LENGTH.search(sentence.text[: first.start]))
        if lexeme.term.text not in ("{}", "abs({})") or is_count or not start <= place < end:
            return None
        symbol = lexeme.term.symbols[0]
        if symbol.subscript == "n" and not symbol.is_flat and symbol.whole.lower() not in bounded:
            symbol = symbol._replace(subscript="i")  # A sequence may be written as {a_n}.
        if (
            name_of(symbol).lower() not in bounded
            and not (sentence.is_at(place - 1, "INTEGERS|VALUES") and len(lexeme.text) == 1)
            and symbol.base not in lists
            and not _looks_like_a_name(lexeme, sentence)
        ):
            return None
        return lists.get(symbol.base) or Declared(name_of(symbol), is_element=symbol.is_running)

    for found in sentence.find("TERM (?:(?:COMMA|AND|DOTS)* TERM)*"):
        if sentence.is_at(found.start() - 2, "BETWEEN OPEN"):
            continue  # The members of a set.
        run = list(filter(None, map(declared, range(*found.span()))))
        if not sentence.is_at(found.start() - 1, "NOUN|LINES" if run[1:] else "INTEGERS|LINES"):
            run = [each for each in run if each.name not in ("i", "j")]
        yield from [one_of_each(run)] if run else []
    for found in sentence.find("NOUN WORD"):
        # A list in which only some have names, as in "two integers: N and the final sum".
        is_listed = sentence.lexemes[found.start() + 1].text == ":" and start <= found.start() < end
        items = [each for each in sentence.find("(?:(?!COMMA|AND).)+") if each.end() > found.start() + 2]
        places = [range(max(each.start(), found.start() + 2), each.end()) for each in items]
        run = [next(filter(None, map(declared, each)), Declared("")) for each in places]
        yield from [run] if is_listed and 0 < run.count(Declared("")) < len(run) else []


def _looks_like_a_name(lexeme: Lexeme, sentence: Sentence) -> bool:
    """Of one that has no bounds. A unit, an abbreviation or a quoted letter does not."""
    if sentence.text[: lexeme.start].endswith(("`", "'")) or lexeme.text.startswith("text"):
        return False
    if "$" in sentence.text:
        return lexeme.is_in_formula or "_" in lexeme.text
    return not (lexeme.text.isalpha() and lexeme.text[1:].isupper())


def name_of(symbol: Symbol) -> str:
    """An element is named as its sequence is."""
    if not symbol.is_running:
        return symbol.whole
    return symbol.base + "".join(each for each in symbol.subscript.split(",") if each.isdigit())


def listed(sentence: Sentence) -> dict[str, Declared]:
    """The sequences that it spells out, as in `a_1, a_2, ..., a_n`."""
    lists = {}
    for found in sentence.find(f"((?:TERM {_APART})+) DOTS {_APART} ((?:TERM {_APART})+)"):
        before, after = (
            [each.term.symbols[0] for each in sentence.terms(*found.span(side)) if each.term.symbols]
            for side in (1, 2)
        )
        for last in after:
            first = next(
                (each for each in before if each.base == last.base and each.subscript[:1].isdigit()), None
            )
            first = first or next(
                (each for each in before if each.base == last.base and each.subscript), None
            )
            if first and last.subscript and last.base not in lists:
                length, start = span(first, last)
                # A chain may run down lines.
                is_a_chain = "<" in sentence.text[sentence.lexemes[found.start()].end :][:4]
                lists[last.base] = Declared(last.base, None if is_a_chain else length, start, is_a_chain)
    return lists


def span(first: Symbol, last: Symbol) -> tuple[Term | None, int | None]:
    """How many elements lie from one to the other, and the index of the first."""
    starts, ends = (each.subscript.split(",") for each in (first, last))
    if len(starts) == len(ends) == 1 and len(first.subscript) == 2 and len(last.subscript) >= 2:
        starts, ends = (
            list(first.subscript),
            [last.subscript[0], last.subscript[1:]],
        )  # As in S_{11} ... S_{1W}.
    for start, end in zip(starts, ends, strict=False):
        terms = Sentence(f"${end}$").terms()
        if start != end and start.isdigit() and len(start) < 3 and len(terms) == 1:
            return joined(f"%s + {1 - int(start)}", terms[0].term), int(start)
    return None, None


def tags_in(sentence: Sentence) -> set[str]:
    return set(_forms_in(sentence))


def forms_of(sentences: list[Sentence]) -> dict[str, list[Declared]]:
    """The names that follow each tag, where a line has several forms: "1 k u" or "2 a b"."""
    return {tag: run for each in sentences[::-1] for tag, run in _forms_in(each).items()}


def _forms_in(sentence: Sentence) -> dict[str, list[Declared]]:
    forms: dict[str, list[Declared]] = {}
    for tag, rest in _FORM.findall(sentence.text):
        words = re.findall(NAME, rest)
        symbols = list(map(symbol_of, words))
        longest = 5 if re.search('[`$"]', sentence.text) else 1
        if all(len(each.base) <= longest for each in symbols) and not any(map(SHORT_WORDS.fullmatch, words)):
            forms.setdefault(tag, [Declared(name_of(each)) for each in symbols])
    tested = _TESTED_TAG.search(sentence.text) if sentence.has(Cue.CONDITION) else None
    for found in sentence.find("NOUN (TERM (?:(?:COMMA|AND)? TERM)*)") if tested else ():
        named = [each.term.symbol for each in sentence.terms(*found.span(1))]
        if tested and sentence.lexemes[found.start()].start > tested.end() and all(named):
            forms.setdefault(tested[1] or tested[2], [Declared(name_of(each)) for each in named if each])
    return forms
