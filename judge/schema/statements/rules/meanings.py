"""Notes the words with which a statement explains each value, so that a sentence can mean it by them."""

import re

from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.rules.glossary import DataType, Datum, Glossary

_NAMES = "TERM (?:RELATION TERM)* (?:(?:COMMA|AND)+ (?:TERM? SIGNED? NOUN)? TERM (?:RELATION TERM)*)*"
_ITEM = "(?:(?!COMMA|AND|TERM).)+"
_NUMBER_OF = re.compile(r"(?:number|amount|count)s? of", re.IGNORECASE)


def note_meanings(glossary: Glossary, sentences: list[Sentence]) -> None:
    for sentence in (each.bare for each in sentences if not each.is_partial):
        items = [range(*each.span()) for each in sentence.find(_ITEM)]
        for run in sentence.find(_NAMES):
            symbols = dict.fromkeys(each.term.symbol for each in sentence.terms(*run.span()))
            data = [
                each for symbol in filter(None, symbols) for each in glossary.meant_by(symbol, sentence)[:1]
            ]
            before = [each for each in items if each.stop == run.start() and len(data) == 1]
            if before:  # As in "a position p".
                data[0].nouns.update(sentence.nouns(run.start() - 1, run.start()))
            if before and sentence.is_at(
                run.start() - 2, "(?<=VALUES) WORD|(?<=VALUES WORD) WORD|VALUES WORD"
            ):
                _explain(sentence, data, [range(max(0, run.start() - 3), run.start())])
            elif len(data) == 1 and sentence.is_plural(run.end()):  # As in "n cities".
                _count(data[0], sentence.nouns(run.end(), run.end() + 1))
            else:
                _explain(sentence, data, [each for each in items if each.start >= run.end()])
        nameless = [each for each in glossary.at_home(sentence) if not each.spoken]
        listed = [
            each
            for each in items
            if sentence.is_at(each.start - 1, "AND") or sentence.is_at(each.start - 2, "AND TERM")
        ]
        if len(nameless) > 1 and listed and not any(each.nouns for each in nameless):
            _explain_in_turn(sentence, nameless, items[: items.index(listed[-1]) + 1])
        elif any(sentence.find("LINES|THEN|NEXT")):
            taken = {noun for each in glossary.data if each.spoken for noun in each.nouns}
            for datum in nameless:
                datum.nouns |= set(sentence.nouns()) - taken
        for found in sentence.find("INTEGERS COMMA (WORD)") if len(nameless) == 1 else ():
            nameless[0].thing = "".join(sentence.nouns(*found.span(1)))  # As in "q integers, the cities".
        if len(nameless) == 1 and not nameless[0].count:
            _explain(sentence, nameless, [range(len(sentence.lexemes))])


def _explain_in_turn(sentence: Sentence, data: list[Datum], items: list[range]) -> None:
    """The last items are the values, as in "its mass and speed" or "two teams and two scores"."""
    slots: list[range] = []
    for item in items:
        number = sentence.lexemes[item.start - 1].term.text
        slots += [item] * (int(number) if item.start and number in ("2", "3", "4") else 1)
    _explain(sentence, data[::-1], slots[::-1])
    for datum, item in zip(data[::-1], slots[::-1], strict=False):
        datum.thing = "".join(sentence.nouns(item.start, item.start + 1))


def _explain(sentence: Sentence, data: list[Datum], items: list[range]) -> None:
    """Each value by the item in its place: "n and m, the number of cities and roads"."""
    is_counting = False
    for datum, item in zip(data, items, strict=False):
        datum.nouns.update(sentence.nouns(item.start, item.stop))
        counts = [each for each in item if _NUMBER_OF.match(sentence.text, sentence.lexemes[each].start)]
        is_counting = bool(counts) or (is_counting and sentence.is_plural(item.start))
        first = counts[0] + 1 if counts else item.start
        plurals = [each for each in range(first, min(first + 3, item.stop)) if sentence.is_plural(each)]
        if is_counting and plurals:
            _count(datum, sentence.nouns(plurals[0], plurals[0] + 1))


def _count(datum: Datum, nouns: list[str]) -> None:
    if datum.type is DataType.INTEGER and not datum.count:
        datum.counted.update(nouns)
