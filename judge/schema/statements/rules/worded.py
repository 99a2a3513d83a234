"""Reads bounds that are said in words: "at most 100", "between 1 and n", "positive", "不超过"."""

import re
from collections.abc import Iterator

from judge.schema.parts.formulas import constant
from judge.schema.statements.algebra import tidy
from judge.schema.statements.language.lexemes import RELATIONS, Term
from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.language.terms import joined
from judge.schema.statements.language.vocabulary import Cue, Sense
from judge.schema.statements.rules.chains import chains_in
from judge.schema.statements.rules.facts import (
    Condition,
    Fact,
    Guarantee,
    Plainness,
    Pledge,
    Source,
    compared,
)
from judge.schema.statements.rules.values import DataType, Datum, Glossary

_LIMIT = (
    "(?P<set>(?:EQUAL? TERM (?:COMMA|OR|COMMA OR))* EQUAL? TERM COMMA? OR EQUAL? TERM"
    "|BETWEEN OPEN (?:TERM COMMA){2,} TERM)"
    "|(?P<range>(?<!NTH)(?:TERM COMMA){1,3} DOTS COMMA? TERM"
    "|BETWEEN OPEN? TERM (?:AND|TO|DOTS|COMMA) TERM|(?<!NTH|LINES) TERM (?:TO|DOTS) TERM"
    "|OPEN TERM COMMA TERM CLOSE)"
    "|(?P<one>RELATION TERM|TERM NOUN? OR_LESS)|(?P<sign>SIGNED)"
    "|(?P<exact>(?<=LENGTH) TERM|TERM (?=WORD? LETTERS|DECIMALS))"
)
_LONGEST_GAP = 4
_COPULA = re.compile(r"\W*(?:(?:is|are|will be)\b|[均都]?[为是])")

Limit = tuple[str, Term]
"""A sign and what stands to its right."""


def facts_in_words(sentence: Sentence, glossary: Glossary, plainness: Plainness) -> Iterator[Fact]:
    chains = chains_in(sentence)
    reader = _WordedLimits(sentence, glossary, plainness)
    for found in sentence.find(_LIMIT):
        first = sentence.lexemes[found.start()]
        if found["set"] or not any(chain.start <= first.start < chain.end for chain in chains):
            yield from reader.facts(found)


class _WordedLimits:
    def __init__(self, sentence: Sentence, glossary: Glossary, plainness: Plainness) -> None:
        self._sentence, self._glossary = sentence, glossary
        self._named = Source(plainness, sentence)
        self._implied = Source(max(plainness, Plainness.IMPLIED), sentence)
        self._senses = [each.sense for each in sentence.lexemes]
        self._words = [each for each in glossary.data if each.type is DataType.WORD and not each.is_tag]
        self._subjects: list[Term] = []
        self._end = -2
        """Of the limit before."""

    def facts(self, found: re.Match[str]) -> Iterator[Fact]:
        sentence, (start, end) = self._sentence, found.span()
        limits = self._limits(found)
        is_count = sentence.is_at(end, "NOUN") and "的" not in self._text_after(end)[:3]
        if not limits or sentence.is_at(end, "LINES") or (found["set"] and is_count):
            return
        if found["sign"]:
            yield from self._signs(start, end, limits)
            return
        before = self._senses[max(0, self._end) : start]
        is_continued = (
            self._end >= 0 and Sense.AND in before and len(before) <= 3 and Sense.TERM not in before
        )
        self._subjects = self._subjects if is_continued else self._subjects_before(start)
        self._end = end
        is_sum = Sense.SUM in before or Sense.SUM_AFTER in before
        is_length = Sense.LENGTH in before or Sense.LENGTH_AFTER in before
        counts_letters = sentence.is_at(end, "(?:AND RELATION TERM)? (?:WORD|SIGNED)? LETTERS")
        counts_cases = Sense.CASES in before[-2:] and Sense.VALUES in before and not self._subjects
        if sentence.is_at(end, "WORD? DECIMALS"):
            yield from self._decimals(limits[-1][1])
        elif counts_cases or sentence.is_at(end, "CASES"):
            counters = [each for each in self._glossary.data[:1] if each.is_size]
            yield from self._on(counters, limits, "%s", self._implied)
        elif self._words and (is_length or counts_letters):
            yield from self._lengths(limits, is_sum)
        elif not found["exact"]:
            is_absolute = Sense.ABSOLUTE in before + self._senses[end : end + 4] and not found["range"]
            yield from self._numbers(found, limits, "abs(%s)" if is_absolute else "%s", is_sum)

    def _text_after(self, end: int) -> str:
        return self._sentence.text[self._sentence.lexemes[end - 1].end :]

    def _limits(self, found: re.Match[str]) -> list[Limit]:
        first = self._sentence.lexemes[found.start()]
        terms = [each.term for each in self._sentence.terms(*found.span())]
        if found["sign"]:
            return [(">" if first.sense is Sense.POSITIVE else ">=", Term("0"))]
        if found["set"]:
            numbers = sorted(int(each.text) for each in terms if re.fullmatch("-?[0-9]{1,18}", each.text))
            ends = [(">=", Term(str(numbers[0]))), ("<=", Term(str(numbers[-1])))] if numbers else []
            return ends if len(numbers) == len(terms) else []
        if found["range"]:
            is_range = not terms[0].symbols and (first.sense is not Sense.OPEN or first.text == "[")
            is_open = self._text_after(found.end()).startswith(")") and "[" in self._sentence.text
            return [(">=", terms[0]), ("<" if is_open else "<=", terms[-1])] if is_range else []
        return [("==" if found["exact"] else RELATIONS.get(first.sense, "<="), terms[0])]

    def _subjects_before(self, place: int) -> list[Term]:
        """The names that stand side by side shortly before a limit."""
        sentence = self._sentence
        runs = [
            each
            for each in sentence.find("TERM (?:(?:COMMA|AND|DOTS)+ TERM)*")
            if self._end <= each.start() < place
        ]
        if not runs or runs[-1].end() > place:
            return []
        run = runs[-1]
        terms = [each.term for each in sentence.terms(*run.span()) if each.term.symbols]
        if terms and terms[0].text.startswith("sum("):
            return [each if each.text.startswith("sum(") else joined("sum(%s)", each) for each in terms]
        if any(each.text == "abs({})" for each in terms):
            terms = [joined("abs(%s)", each) if each.symbol else each for each in terms]
        gap = sentence.text[sentence.lexemes[run.end() - 1].end : sentence.lexemes[place].start]
        is_count = sentence.is_at(run.end(), "WORD? SIGNED? (?:NOUN|LINES)") and not _COPULA.match(gap)
        is_count |= gap.lstrip("$ ").startswith("个")
        return terms if place - run.end() <= _LONGEST_GAP and not is_count else []

    def _signs(self, start: int, end: int, limits: list[Limit]) -> Iterator[Fact]:
        """As in "two positive integers n and m", or "n is positive"."""
        sentence = self._sentence
        runs = sentence.find("SIGNED NOUN COMMA? ((?:TERM|COMMA|AND|DOTS)+)")
        run = next((each for each in runs if each.start() == start), None)
        subjects = [each.term for each in sentence.terms(*run.span(1)) if each.term.symbol] if run else []
        data = self._data_of(subjects or self._subjects_before(start)) or self._unnamed()
        is_word = sentence.is_at(end, "WORD? STRINGS")
        yield from self._on(
            [each for each in data if (each.type is DataType.WORD) == is_word], limits, "%s", self._implied
        )

    def _data_of(self, terms: list[Term]) -> list[Datum]:
        symbols = [each.symbols[0] for each in terms if len(each.symbols) == 1]
        return [each for symbol in symbols for each in self._glossary.meant_by(symbol, self._sentence)]

    def _unnamed(self) -> list[Datum]:
        """What a limit with no name may be about."""
        sentence = self._sentence
        home = self._glossary.at_home(sentence)
        if sentence.has(Cue.ANSWER):
            return []
        declares = any(sentence.find("LINES"))
        if sentence.has(Cue.NUMBERING) and not (declares and any(each.count for each in home)):
            sequences = [each for each in self._glossary.data if each.count]
            return [each for each in sequences if each.column in each.group[:2] or each.column.length]
        is_general = (sentence.has(Cue.EVERY) or not home) and any(sentence.find("NOUN|ABSOLUTE|LENGTH"))
        is_general &= not declares and self._named.plainness < Plainness.LEGEND
        others = [each for each in self._glossary.data if is_general and each not in home]
        data = home + [each for each in others if not self._glossary.may_be_a_position(each)]
        return [each for each in data if not each.is_size or (declares and each in home)]

    def _decimals(self, most: Term) -> Iterator[Fact]:
        if most.text.isdigit() and int(most.text) < 30 and not self._sentence.has(Cue.ANSWER):
            for each in self._glossary.data:
                if each.type is DataType.REAL:
                    yield Guarantee(Pledge.DECIMALS, (each.name,), self._implied, int(most.text))

    def _lengths(self, limits: list[Limit], is_sum: bool) -> Iterator[Fact]:
        named = [each for each in self._data_of(self._subjects) if each.type is DataType.WORD]
        words = self._words
        home = [each for each in self._glossary.at_home(self._sentence) if each in words]
        is_general = self._sentence.has(Cue.EVERY, Cue.WORDS) or not home
        data = (
            named
            or [each for each in self._glossary.named_in(self._sentence) if each in words]
            or (words if is_general else home)
        )
        is_sure = bool(named) or (len(data) == 1 and limits[0][0] != "==")
        yield from self._on(
            data, limits, "sum(%s)" if is_sum else "%s", self._named if is_sure else self._implied
        )

    def _numbers(self, found: re.Match[str], limits: list[Limit], form: str, is_sum: bool) -> Iterator[Fact]:
        sentence = self._sentence
        if limits[0][0] in ("==", "!=") and (sentence.has(Cue.CONDITION) or not self._subjects):
            return
        counts_things = re.match(r"\$? [a-z]+s\b", self._text_after(found.end()))
        facts = [
            compared(left, sign, right, self._implied if counts_things else self._named)
            for subject in self._subjects
            for sign, limit in limits
            for left, right in self._glossary.formulas([joined(form, subject), limit], sentence)
            if not any(each.type is DataType.WORD for each in self._data_of([subject]) if subject.symbol)
        ]
        yield from facts
        is_pair = self._text_after(found.end()).startswith("}") and len(sentence.terms(*found.span())) == 2
        if found["set"] or (is_pair and all(each.text.lstrip("-").isdigit() for _, each in limits)):
            numbers = sorted({int(each.term.text) for each in sentence.terms(*found.span())})
            for each in self._data_of(self._subjects) if numbers[-1] - numbers[0] >= len(numbers) else ():
                yield Condition(f"{each.name} in {tuple(numbers)}", self._named)
        is_least = limits[-1][0][0] == ">" and not sentence.is_at(found.end(), "AND RELATION")
        is_sum |= any(each.text.startswith("sum(") for each in self._subjects)
        if not (facts or is_sum or is_least):
            data = [each for each in self._unnamed() if each.type is not DataType.WORD]
            yield from self._on(data, limits, form, self._implied)

    def _on(self, data: list[Datum], limits: list[Limit], form: str, source: Source) -> Iterator[Fact]:
        for sign, limit in limits:
            rights = [each[0] for each in self._glossary.formulas([limit], self._sentence)]
            for right in filter(None, rights[:1] if limit.symbols else [tidy(limit.text)]):
                for each in data:
                    if each.name not in re.findall(r"\w+", right) and (sign != "==" or constant(right) != 0):
                        yield compared(form % each.name, sign, right, source)
