"""Reads inequalities that are written in signs: `1 <= l <= r <= n`, `|x|, |y| <= 100`, `u != v`."""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from judge.schema.statements.language.lexemes import RELATIONS, Lexeme, Term
from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.language.vocabulary import Cue, Sense
from judge.schema.statements.rules.facts import (
    Certainty,
    Condition,
    Fact,
    Guarantee,
    Inequality,
    Promise,
    Source,
    compared,
)
from judge.schema.statements.rules.glossary import DataType, Glossary

_LIST = "(?:TERM|DOTS) (?:COMMA? DOTS COMMA? TERM|COMMA TERM)*"


class Chain(NamedTuple):
    groups: list[list[Lexeme]]
    """The terms, or dots, between its signs."""
    signs: list[str]

    @property
    def start(self) -> int:
        return self.groups[0][0].start

    @property
    def end(self) -> int:
        return self.groups[-1][-1].end


def chains_in(sentence: Sentence) -> list[Chain]:
    chains: list[Chain] = []
    for found in sentence.find(f"{_LIST} (?:COMMA? RELATION {_LIST})+"):
        groups, signs = [list[Lexeme]()], []
        for each in sentence.lexemes[found.start() : found.end()]:
            if each.sense in RELATIONS:
                signs.append("" if each.is_in_words else RELATIONS[each.sense])
                groups.append([])
            elif each.sense is not Sense.COMMA:
                groups[-1].append(each)
        chains += _parted(groups, signs)
    return chains


def _parted(groups: list[list[Lexeme]], signs: list[str]) -> Iterator[Chain]:
    """A comma either lists values, as in `1 <= n, m <= 9`, or ends a chain, as in `k <= n, m <= 9`."""
    chain = Chain([_subjects(groups[0])], [])
    for place, (sign, group) in enumerate(zip(signs, groups[1:], strict=True)):
        is_last, opener = place == len(signs) - 1, chain.groups[0][-1].term
        is_opened = not chain.signs and sign in ("<", "<=") and opener.text not in ("{}", "abs({})")
        is_opened |= not chain.signs and sign[:1] == "<" and len(chain.groups[0]) == 1 and len(group) > 2
        ending = next((at for at, each in enumerate(group) if at and _is_constant(each)), len(group))
        taken = ending if is_opened and not _is_constant(group[0]) else 1
        if sign:
            chain = Chain([*chain.groups, group[:taken]], [*chain.signs, sign])
        if not sign or taken < len(group) or is_last:
            yield from [chain] if chain.signs else []
            chain = Chain([_subjects(group[taken:] if sign and not is_last else group)], [])


def _is_constant(lexeme: Lexeme) -> bool:
    return lexeme.sense is Sense.TERM and not lexeme.term.symbols


def _subjects(group: list[Lexeme]) -> list[Lexeme]:
    """Of a list before the first sign, those that the sign is about."""
    if group[-1].term.text not in ("{}", "abs({})", "sum({})"):
        return group[-1:]
    kept = len(group) - 1
    alike = ("sum({})", "") if group[-1].term.text == "sum({})" else ("{}", "abs({})", "")
    while kept and group[kept - 1].term.text in alike:
        kept -= 1
    return group[kept:]


def facts_of_chains(sentence: Sentence, glossary: Glossary, certainty: Certainty) -> Iterator[Fact | None]:
    """None for each inequality that is not understood."""
    alternatives: list[list[Fact | None]] = []
    end = 0
    for chain in chains_in(sentence):
        source = Source(certainty, sentence, sentence.text[chain.start : chain.end])
        between = [each.sense for each in sentence.lexemes if end <= each.start < chain.start]
        is_exception = "<" in sentence.text and (
            between == [Sense.OR]
            or bool(re.match(r"[$ ,]*or [^a-z]*\w+[^a-z]*<", sentence.text[chain.end :]))
        )
        if chain.signs == ["=="] and not is_exception and _tells_a_case(chain, sentence, glossary):
            facts = []
        else:
            facts = list(_facts_of(chain, sentence, glossary, source))
        if alternatives and Sense.OR in between and len(between) < 3:
            alternatives[-1] = list(_either(alternatives[-1], facts, Source(certainty, sentence)))
        else:
            alternatives.append(facts)
        end = chain.end
    for facts in alternatives:
        yield from facts


def _either(first: list[Fact | None], second: list[Fact | None], source: Source) -> Iterator[Fact | None]:
    if not first or not second or any(each is None or isinstance(each, Guarantee) for each in first + second):
        yield None
        return
    yield Condition(" or ".join(" and ".join(map(str, side)) for side in (first, second)), source)
    for (mark, *others), usual in ((first, second), (second, first)):  # As in `p = -1 or 1 <= p <= n`.
        if isinstance(mark, Inequality) and mark.sign == "==" and mark.right in ("-1", "0") and not others:
            yield Inequality(mark.right, "<=", mark.left, source)
            yield from (
                each
                for each in usual
                if isinstance(each, Inequality) and each.left == mark.left and each.sign != "=="
            )


def _facts_of(chain: Chain, sentence: Sentence, glossary: Glossary, source: Source) -> Iterator[Fact | None]:
    groups = [[each.term for each in group if each.sense is Sense.TERM] for group in chain.groups]
    symbols = [symbol for group in groups for term in group for symbol in term.symbols]
    counters = [each for each in symbols if each.whole in "ijk" and not glossary.meant_by(each, sentence)]
    if not symbols or (counters and not any(each.subscript and each.is_running for each in symbols)):
        return  # It is the range of an index.
    if all(not each.subscript for each in symbols) and _is_index_range(groups, sentence, glossary):
        return
    links = [(group, sign) for group, sign in zip(groups, [*chain.signs, ""], strict=True) if group]
    if set(chain.signs) <= {"<", "<="}:  # In `b <= s < 100`, b is below 100 even if s is unknown.
        for link in [
            each for each in links[1:-1] if set(each[0][0].symbols) & set(glossary.strays(sentence))
        ]:
            if len(link[0]) == 1 and any(
                term.symbols for group, _ in links if group is not link[0] for term in group
            ):
                links.remove(link)
                yield None
    for (lefts, sign), (rights, _) in pairwise(links):
        for left, right in product(lefts, rights):
            facts = list(_link(left, sign, right, sentence, glossary, source))
            is_story = source.certainty is Certainty.LEGEND and "..." not in source.words
            facts = [each for each in facts if not (is_story and isinstance(each, Guarantee))]
            yield from facts
            if not facts:
                yield None


def _tells_a_case(chain: Chain, sentence: Sentence, glossary: Glossary) -> bool:
    """As `c_i = 0` does: it says what a value means, and bounds nothing."""
    symbols = [each.term.symbol for each in chain.groups[0] if each.term.symbol]
    data = [each for symbol in symbols for each in glossary.meant_by(symbol, sentence)]
    is_one_of_many = any(each.count and symbols[0].subscript not in ("i,i", "ii") for each in data)
    is_number = not any(each.term.symbols for each in chain.groups[1])
    return sentence.has(Cue.CONDITION, Cue.ENDING) or (
        is_number and (is_one_of_many or any(sentence.find("TERM OR TERM")))
    )


def _is_index_range(groups: list[list[Term]], sentence: Sentence, glossary: Glossary) -> bool:
    indices = {
        part for term in sentence.terms() for each in term.term.symbols for part in each.subscript.split(",")
    }
    middle = [each for group in groups[1:-1] for term in group for each in term.symbols]
    return bool(middle) and all(
        each.whole in indices and not glossary.meant_by(each, sentence) for each in middle
    )


def _link(
    left: Term, sign: str, right: Term, sentence: Sentence, glossary: Glossary, source: Source
) -> Iterator[Fact]:
    symbols = left.symbols + right.symbols
    for datum in glossary.meant_by(symbols[0], sentence) if len(symbols) == 1 and sign[0] == "<" else ():
        if datum.most_digits and left.symbol:
            yield Inequality(datum.name, "<=", str(datum.most_digits), source)
        elif datum.most_digits and right.symbol and left.text in ("0", "1"):
            yield Guarantee(Promise.NUMERAL, (datum.name,), source, int(left.text) + (sign == "<"))
    words = [
        each
        for symbol in symbols
        for each in glossary.meant_by(symbol, sentence)
        if each.type is DataType.WORD and each.length_name != symbol.whole
    ]
    if left.symbol and right.symbol and sign != "!=" and len(words) > 1:
        return  # It compares the words themselves.
    elements = {
        symbol: data[0]
        for symbol in symbols
        if (data := glossary.meant_by(symbol, sentence)) and data[0].count
    }
    if left.symbol in elements and right.symbol in elements and elements[symbols[0]] is elements[symbols[1]]:
        is_backwards = (
            "-" in symbols[1].subscript and "-" not in symbols[0].subscript and symbols[0].is_running
        )
        is_backwards |= "+" in symbols[0].subscript
        names, is_rising = (elements[symbols[0]].name,), (sign[0] == "<") != is_backwards
        if sign == "==":
            yield Guarantee(Promise.SYMMETRIC, names, source)
        elif sign != "!=":
            yield Guarantee(Promise.RISING if is_rising else Promise.FALLING, names, source)
        if sign in ("<", ">", "!="):
            yield Guarantee(Promise.DISTINCT, names, source)
    elif (
        sign == "=="
        and left.symbol in elements
        and symbols[0].subscript in ("i,i", "ii")
        and right.text.isdigit()
    ):
        yield Guarantee(Promise.DIAGONAL, (elements[symbols[0]].name,), source, int(right.text))
    elif len({each.subscript for each in elements if each.is_running}) <= 1 or not right.symbols:
        is_one_element = any(
            each.subscript and not each.is_running and each.whole != datum.spoken
            for each, datum in elements.items()
        )
        if len(set(elements.values())) == len(elements) and not (is_one_element and sign in ("==", "!=")):
            for one, other in glossary.formulas([left, right], sentence):
                yield compared(one, sign, other, source)
