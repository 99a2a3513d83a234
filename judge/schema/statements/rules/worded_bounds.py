"""Reads bounds that are said in words: "at most 100", "between 1 and n", "positive", "不超过"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.schema.parts.formulas import constant
from judge.schema.statements.algebra import tidy
from judge.schema.statements.language.lexemes import RELATIONS, Term
from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.language.terms import joined
from judge.schema.statements.language.vocabulary import MAGNITUDES, Cue, Sense
from judge.schema.statements.rules.chains import chains_in
from judge.schema.statements.rules.facts import (
    Certainty,
    Condition,
    Fact,
    Guarantee,
    Promise,
    Source,
    compared,
)
from judge.schema.statements.rules.glossary import DataType, Datum, Glossary

_LIMIT = (
    "(?P<set>(?:EQUAL? TERM (?:COMMA|OR|COMMA OR))* EQUAL? TERM COMMA? OR EQUAL? TERM"
    "|BETWEEN OPEN (?:TERM COMMA){2,} TERM)"
    "|(?P<range>(?<!NTH)(?:TERM COMMA){1,3} DOTS COMMA? TERM"
    "|BETWEEN OPEN? TERM (?:AND|TO|DOTS|COMMA) TERM|(?<!NTH|LINES) TERM (?:TO|DOTS) TERM"
    "|OPEN TERM COMMA TERM CLOSE)"
    "|(?P<one>RELATION TERM|TERM NOUN? (?:OR_LESS|OR_MORE))|(?P<sign>SIGNED)|(?P<bits>BITS)"
    "|(?P<exact>(?<=LENGTH) TERM|TERM (?=(?:SIGN|WORD)? LETTERS|DECIMALS))|(?P<most>TERM)"
)
_LONGEST_GAP = 4
_DENIED = re.compile(r"\b(?:no|none|nobody|never|neither)\b[^,;:()]*$", re.IGNORECASE)
_MAXIMUM = re.compile(r"\bmaxim(?:um|al) [^,;]* (?:is|will be)[ $]*(?:\w+ )?$")
_PRONOUN = re.compile(r"They|It|Both|These|Each of them|All of them")
_COPULA = re.compile(r"\W*(?:(?:is|are|will be)\b|[均都]?[为是])")

Limit = tuple[str, Term]
"""A sign and what stands to its right."""


class _Nameless(NamedTuple):
    """Limits that stand by no name."""

    limits: list[Limit]
    form: str
    members: tuple[int, ...]
    """The only numbers allowed, if there are gaps between them."""
    nouns: set[str]


def facts_in_words(sentence: Sentence, glossary: Glossary, certainty: Certainty) -> Iterator[Fact]:
    chains = chains_in(sentence)
    reader = _WordedLimits(sentence, glossary, certainty)
    for found in sentence.find(_LIMIT):
        first = sentence.lexemes[found.start()]
        if found["set"] or not any(chain.start <= first.start < chain.end for chain in chains):
            yield from reader.facts(found)
    yield from reader.nameless_facts()


def _is_a_magnitude(datum: Datum) -> bool:
    is_said = any(map(MAGNITUDES.fullmatch, datum.nouns))
    return is_said and "coordinat" not in datum.nouns and all(float(each) > 0 for each in set(datum.tokens))


class _WordedLimits:
    def __init__(self, sentence: Sentence, glossary: Glossary, certainty: Certainty) -> None:
        self._sentence, self._glossary = sentence, glossary
        self._named = Source(certainty, sentence)
        self._implied = Source(max(certainty, Certainty.IMPLIED), sentence)
        self._senses = [each.sense for each in sentence.lexemes]
        self._words = [each for each in glossary.data if each.type is DataType.WORD and not each.is_tag]
        self._sequences = [each for each in glossary.data if each.count and each.type is not DataType.WORD]
        self._subjects: list[Term] = []
        self._end = -2
        """Of the limit before."""
        self._before: list[Sense] = []
        """What leads up to the latest limit."""
        self._nameless: list[_Nameless] = []

    def facts(self, found: re.Match[str]) -> Iterator[Fact]:
        sentence, (start, end) = self._sentence, found.span()
        limits, after = self._limits(found), self._text_after(end)
        is_count = sentence.is_at(end, "SIGNED? NOUN|LINES") and not re.match(".{0,2}[的の]", after)
        if not limits or (found["set"] and is_count):
            return
        if found["sign"]:
            yield from self._signs(start, end, limits)
            return
        nouns = {*sentence.nouns(max(0, self._end), start), *sentence.nouns_within(start)}
        self._move_on(start, end, limits)
        is_sum = bool({Sense.SUM, Sense.SUM_AFTER} & set(self._before))
        is_length = bool({Sense.LENGTH, Sense.LENGTH_AFTER} & set(self._before))
        counts_letters = sentence.is_at(end, "(?:AND RELATION TERM)? (?:SIGN|WORD|SIGNED)? LETTERS")
        has_reals = any(each.type is DataType.REAL for each in self._glossary.at_home(sentence))
        if sentence.is_at(end, "WORD? DECIMALS") or (has_reals and "decimal digit" in after[:16]):
            yield from self._decimals(limits[-1][1])
        elif self._counts_cases(start, end) or (is_count and not counts_letters and self._is_a_case_a_line()):
            yield from self._cases(limits)
        elif sentence.is_at(end, "LINES"):
            return
        elif counts_letters and (long_numbers := self._long_numbers(end, limits)):
            yield from long_numbers
        elif self._words and (is_length or counts_letters):
            yield from self._lengths(limits, is_sum)
        elif found["exact"]:
            return
        elif not self._subjects and (counters := self._counters(start, end)):
            yield from self._on(counters, limits, "%s", self._implied)
        elif self._subjects or found["bits"] or not is_count:
            is_absolute = Sense.ABSOLUTE in self._before + self._senses[end : end + 4] and not found["range"]
            form = "abs(%s)" if is_absolute else "%s"
            yield from self._numbers(found, _Nameless(limits, form, self._members(found), nouns), is_sum)

    def _move_on(self, start: int, end: int, limits: list[Limit]) -> None:
        """Finds what a limit is about. In "at least 1 and at most 9", the second goes on from the first."""
        before = self._senses[max(0, self._end) : start]
        is_joined = not before or Sense.AND in before or Sense.OR in before
        if self._end >= 0 and is_joined and len(before) <= 3 and Sense.TERM not in before:
            self._before += before
        else:
            self._before, self._subjects = before, self._subjects_before(start)
        ends = {symbol for _, limit in limits for symbol in limit.symbols}
        self._subjects, self._end = [each for each in self._subjects if each.symbol not in ends], end

    def nameless_facts(self) -> Iterator[Fact]:
        """As many limits as a line has values go with these in turn. Else each bounds all that it may."""
        data = [each for each in self._unnamed() if each.type is not DataType.WORD]
        home = [each for each in data if each in self._glossary.at_home(self._sentence)]
        home = home if len(home) == len(self._nameless) else [each for each in home if not each.spoken]
        is_general = self._named.certainty is Certainty.STATED and not any(self._sentence.find("LINES"))
        elsewhere = [each for each in self._sequences if is_general and data and each not in data]
        for place, (limits, form, members, nouns) in enumerate(self._nameless):
            own = self._glossary.explained_by(nouns, data + elsewhere) or data
            own = [home[place]] if len(home) == len(self._nameless) > 1 else own
            others = [each for each in data if each not in own]
            yield from self._on(own, limits, form, self._implied)
            yield from self._on(others, limits, form, Source(Certainty.USUAL, words=self._sentence.words))
            yield from (Condition(f"{each.name} in {members}", self._implied) for each in own if members)
            # "All numbers are at most 9 in absolute value" does not let a speed be negative.
            if form != "%s" and any(each.stanza is not own[0].stanza for each in own):
                magnitudes = list(filter(_is_a_magnitude, own))
                yield from self._on(magnitudes, [(">", Term("0"))], "%s", self._implied)

    def _counts_cases(self, start: int, end: int) -> bool:
        numbers = () if self._subjects else self._sentence.find("VALUES CASES|CASES VALUES")
        return self._sentence.is_at(end, "WORD? CASES") or any(
            0 <= start - each.end() < 4 for each in numbers
        )

    def _is_a_case_a_line(self) -> bool:
        data = self._glossary.data
        is_one_line = all(each.stanza is data[0].stanza and not each.count for each in data)
        return self._glossary.has_uncounted_cases and is_one_line and not self._subjects

    def _cases(self, limits: list[Limit]) -> Iterator[Fact]:
        counters, (sign, limit) = [each for each in self._glossary.data if each.counts_cases], limits[-1]
        yield from self._on(counters, limits, "%s", self._implied)
        most = None if limit.symbols else tidy(limit.text)
        if self._glossary.has_uncounted_cases and sign[0] == "<" and most:
            yield Guarantee(Promise.MOST_CASES, (), self._implied, int(constant(most)) - (sign == "<"))

    def _counters(self, start: int, end: int) -> list[Datum]:
        """The value that "at most 500 posts" or "the number of posts is at most 500" is about."""
        sentence = self._sentence
        after = next(each for each in sentence.find(f"^.{{{end}}} (?:AND RELATION TERM)?")).end()
        nouns = sentence.nouns(after, after + 1) if sentence.is_at(after, "WORD") else []
        for found in sentence.find("VALUES (WORD) (?:COMMA|OPEN|WORD|CASES){0,3} (?=RELATION|BETWEEN|TERM)"):
            if found.end() == start and sentence.is_plural(found.start(1)):
                nouns += sentence.nouns(*found.span(1))
        return [] if sentence.has(Cue.NUMBERING) else self._glossary.counter_of(nouns)

    def _long_numbers(self, end: int, limits: list[Limit]) -> list[Fact]:
        """As in "an integer with at most 100 digits"."""
        sign, most = limits[-1]
        data = self._data_of(self._subjects) or self._glossary.at_home(self._sentence)
        if not re.search("digit|char", self._text_after(end)[:20]) or sign != "<=" or not most.text.isdigit():
            return []
        if any(each.type is not DataType.INTEGER for each in data) or int(most.text) > 3000:
            return []
        return list(self._on(data, [("<", Term(f"10**{most.text}"))], "%s", self._implied))

    def _members(self, found: re.Match[str]) -> tuple[int, ...]:
        terms = [each.term.text for each in self._sentence.terms(*found.span())]
        is_pair = self._text_after(found.end()).startswith("}") and len(terms) == 2
        if not (found["set"] or is_pair) or not all(each.lstrip("-").isdigit() for each in terms):
            return ()
        numbers = sorted(set(map(int, terms)))
        return tuple(numbers) if numbers[-1] - numbers[0] >= len(numbers) else ()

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
            is_above = self._sentence.lexemes[found.start() + 1].text == "(" and first.sense is Sense.BETWEEN
            ends = [
                (">" if is_above else ">=", terms[0]),
                (
                    "<" if is_open or (is_above and self._text_after(found.end())[:1] == ")") else "<=",
                    terms[-1],
                ),
            ]
            return ends if is_range else []
        if found["most"]:
            return (
                [("<=", terms[0])]
                if _MAXIMUM.search(self._sentence.text[: first.start]) and not terms[0].symbols
                else []
            )
        if found["bits"]:
            bits = int(re.sub(r"\D", "", first.text)) - ("unsigned" not in first.text)
            return (
                []
                if self._sentence.has(Cue.PERMISSION, Cue.DENIAL, Cue.WISH)
                else [("<", Term(f"2**{bits}"))]
            )
        sign = RELATIONS.get(first.sense, ">=" if self._senses[found.end() - 1] is Sense.OR_MORE else "<=")
        if first.is_in_words and _DENIED.search(self._sentence.text[: first.start]):
            sign = {"<": ">=", ">": "<="}.get(sign, sign)  # As in "none of them is larger than 9".
        return [("==" if found["exact"] else sign, terms[0])]

    def _subjects_before(self, place: int) -> list[Term]:
        """The names that stand side by side shortly before a limit."""
        sentence = self._sentence
        runs = [
            each
            for each in sentence.find("(?<!RELATION) TERM (?:(?:COMMA|AND|DOTS)+ TERM)*")
            if self._end <= each.start() < place
            and any(one.term.symbols for one in sentence.terms(*each.span()))
        ]
        if not runs or runs[-1].end() > place:
            return []
        run = runs[-1]
        terms = [each.term for each in sentence.terms(*run.span()) if each.term.symbols]
        if terms and (function := terms[0].text[:4]) in ("sum(", "len("):
            return [
                each if each.text.startswith(function) else joined(function + "%s)", each) for each in terms
            ]
        if any(each.text == "abs({})" for each in terms):
            terms = [joined("abs(%s)", each) if each.symbol else each for each in terms]
        gap = sentence.text[sentence.lexemes[run.end() - 1].end : sentence.lexemes[place].start]
        is_count = sentence.is_at(run.end(), "WORD? SIGNED? (?:NOUN|LINES)") and not _COPULA.match(gap)
        is_count |= gap.lstrip("$ ").startswith("个") or sentence.is_plural(run.end())
        longest = _LONGEST_GAP * (
            3 if run.start() < 2 and (gap.lstrip("$` ").startswith(",") or "which" in gap) else 1
        )
        return terms if place - run.end() <= longest and not is_count else []

    def _signs(self, start: int, end: int, limits: list[Limit]) -> Iterator[Fact]:
        """As in "two positive integers n and m", or "n is positive"."""
        sentence = self._sentence
        runs = sentence.find("SIGNED NOUN COMMA? ((?:TERM|COMMA|AND|DOTS|RELATION)+)")
        run = next((each for each in runs if each.start() == start), None)
        subjects = [each.term for each in sentence.terms(*run.span(1)) if each.term.symbol] if run else []
        data = self._data_of(subjects or self._subjects_before(start)) or self._unnamed()
        is_word = sentence.is_at(end, "WORD? STRINGS") or "empty" in sentence.lexemes[start].text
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
        if sentence.has(Cue.ANSWER) and not sentence.has(Cue.READING):
            return []
        declares = any(sentence.find("LINES")) or bool(_PRONOUN.match(sentence.text))
        if sentence.has(Cue.NUMBERING) and not (declares and any(each.count for each in home)):
            sequences = [each for each in self._glossary.data if each.count and not each.is_size]
            return [each for each in sequences if each.column in each.group[:2] or each.column.length]
        is_general = (sentence.has(Cue.EVERY) or not home) and any(sentence.find("NOUN|ABSOLUTE|LENGTH"))
        is_general &= not declares and self._named.certainty < Certainty.LEGEND
        others = [each for each in self._glossary.data if is_general and each not in home]
        data = home + [each for each in others if not self._glossary.may_be_a_position(each)]
        return [each for each in data if not each.is_size or (declares and each in home)]

    def _decimals(self, most: Term) -> Iterator[Fact]:
        if most.text.isdigit() and int(most.text) < 30 and not self._sentence.has(Cue.ANSWER):
            for each in self._glossary.data:
                if each.type is DataType.REAL:
                    yield Guarantee(Promise.DECIMALS, (each.name,), self._implied, int(most.text))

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
        if is_sum and len(data) > 1 and all(each.group is data[0].group or not each.count for each in data):
            form, data = f"sum({' + '.join(each.name for each in data[:-1])} + %s)", data[-1:]
            yield from self._on(data, limits, form, self._implied)
            return
        yield from self._on(
            data, limits, "sum(%s)" if is_sum else "%s", self._named if is_sure else self._implied
        )

    def _numbers(self, found: re.Match[str], said: _Nameless, is_sum: bool) -> Iterator[Fact]:
        sentence, limits = self._sentence, said.limits
        if limits[0][0] in ("==", "!=") and (sentence.has(Cue.CONDITION) or not self._subjects):
            return
        counts_things = re.match(r"\$? [a-z]+s\b", self._text_after(found.end()))
        facts = [
            compared(left, sign, right, self._implied if counts_things or found["bits"] else self._named)
            for subject in self._subjects
            for sign, limit in limits
            for left, right in self._glossary.formulas([joined(said.form, subject), limit], sentence)
            if not any(each.type is DataType.WORD for each in self._data_of([subject]) if subject.symbol)
        ]
        yield from facts
        for each in self._data_of(self._subjects) if said.members else ():
            yield Condition(f"{each.name} in {said.members}", self._named)
        is_least = limits[-1][0][0] == ">" and not sentence.is_at(found.end(), "AND RELATION|TERM OR_LESS")
        is_sum |= any(each.text.startswith("sum(") for each in self._subjects)
        if is_sum and not self._subjects and limits[-1][0][0] == "<" and not sentence.has(Cue.ANSWER):
            summed = self._glossary.explained_by(said.nouns, self._sequences)
            yield from self._on(summed if len(summed) == 1 else [], limits[-1:], "sum(%s)", self._implied)
        if not (facts or is_sum or (is_least and not _DENIED.search(sentence.text))):
            is_second_half = (
                self._nameless and len(self._nameless[-1].limits) == 1 and not said.nouns - {"and"}
            )
            earlier = self._nameless.pop() if is_second_half else said._replace(limits=[])
            self._nameless.append(earlier._replace(limits=earlier.limits + limits))

    def _on(self, data: list[Datum], limits: list[Limit], form: str, source: Source) -> Iterator[Fact]:
        for sign, limit in limits:
            rights = [each[0] for each in self._glossary.formulas([limit], self._sentence)]
            for right in filter(None, rights[:1] if limit.symbols else [tidy(limit.text)]):
                for each in data:
                    if each.name not in re.findall(r"\w+", right) and (sign != "==" or constant(right) != 0):
                        yield compared(form % each.name, sign, right, source)
