"""Reads guarantees on sequences and on points: distinct, sorted, a permutation, convex."""

import re
from collections.abc import Iterator
from itertools import combinations

from judge.schema.parts.formulas import names_in
from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.language.vocabulary import Cue, cue_pattern
from judge.schema.statements.layout.lines import UNTIL_END
from judge.schema.statements.rules.facts import (
    Certainty,
    Condition,
    Fact,
    Guarantee,
    Promise,
    Source,
    numbered,
)
from judge.schema.statements.rules.glossary import DataType, Datum, Glossary

_TUPLES = re.compile(r"\) ?\$? ?!= ?\$? ?\(")
_FIGURES = re.compile("c?x,c?y,r|l,r|s,[ef]")
_TESTS = {Cue.EVEN: "{} % 2 == 0", Cue.ODD: "{} % 2 == 1", Cue.PRIME: "is_prime({})"}


def guarantees_in(sentence: Sentence, glossary: Glossary, certainty: Certainty) -> Iterator[Fact]:
    is_in_legend = certainty is Certainty.LEGEND
    if sentence.has(Cue.PERMISSION, Cue.ANSWER) or certainty is Certainty.SUBTASK:
        return
    named = glossary.named_in(sentence)
    stated, implied = Source(certainty, sentence), Source(Certainty.IMPLIED, sentence)
    sequences = [each for each in named if each.count and not each.is_tag and not each.is_size]
    sequences = sequences or _sequences_near(sentence, glossary)
    yield from _shapes(sentence, glossary, implied)
    if sentence.has(Cue.PERMUTATION):
        source = implied if is_in_legend or len(sequences) > 1 else stated
        yield from (fact for each in sequences for fact in _permutation(each, source))
    if is_in_legend and not sentence.has(Cue.GUARANTEE, Cue.DISTINCT):
        return
    if (
        is_in_legend
        and not sentence.has(Cue.GUARANTEE)
        and (sentence.has(Cue.CONDITION, Cue.WISH) or not any(each.count for each in named))
    ):
        return
    if sentence.has(Cue.WITHIN_A_LINE):
        yield from _unequal(sentence, glossary, implied)
    elif (sentence.has(Cue.DISTINCT) and not is_on_numbering(sentence)) or _TUPLES.search(sentence.text):
        singles = [
            each for each in named if not each.count and not each.is_size and each.type is not DataType.WORD
        ]
        is_of_singles = not any(each.count for each in named) and not any(sentence.find("TERM SIGNED? NOUN"))
        if len(singles) > 1 and is_of_singles and not sentence.has(Cue.PAIRS):
            yield from (Condition(f"{a.name} != {b.name}", stated) for a, b in combinations(singles, 2))
        elif named or not (sentence.has(Cue.ONCE) and all(e.type is DataType.WORD for e in sequences)):
            # Of rows of text, a bare "each appears exactly once" is about their marks.
            yield from _distinct(sentence, sequences, glossary, stated)
    is_spelt_out = any(sentence.find("RELATION DOTS RELATION"))  # Then its signs tell the order.
    is_ordered = sentence.has(Cue.RISING, Cue.FALLING) and not is_spelt_out
    if is_ordered and sequences and sequences[0].type is not DataType.WORD:
        names = (sequences[0].name,)
        yield Guarantee(Promise.FALLING if sentence.has(Cue.FALLING) else Promise.RISING, names, stated)
        yield from [Guarantee(Promise.DISTINCT, names, implied)] if sentence.has(Cue.STRICTLY) else []
    for cue, test in _TESTS.items():
        if (found := cue_pattern(cue).search(sentence.text)) and not sentence.has(Cue.CONDITION):
            numbers = _nearest(found, sentence, glossary)
            source = stated if len(numbers) == 1 else implied
            tests = [test.format(each if each.isidentifier() else f"({each})") for each in numbers]
            is_either = len(tests) > 1 and any(sentence.find("TERM OR TERM"))
            yield from (Condition(each, source) for each in ([" or ".join(tests)] if is_either else tests))


def is_on_numbering(sentence: Sentence) -> bool:
    """As in "the towns are numbered with distinct integers", which is no rule on any line."""
    return sentence.has(Cue.NUMBERING) and not sentence.has(Cue.DENIAL)


def _nearest(cue: re.Match[str], sentence: Sentence, glossary: Glossary) -> list[str]:
    """The integers that stand side by side next to a cue: "n and m are even", "an even integer n"."""
    runs = [sentence.terms(*each.span()) for each in sentence.find("TERM (?:(?:COMMA|AND|OR|DOTS)+ TERM)*")]
    run = min(
        runs,
        key=lambda each: min(abs(each[0].start - cue.end()), abs(cue.start() - each[-1].end)),
        default=[],
    )
    named = [
        formula
        for each in run
        if each.term.symbols
        for (formula,) in glossary.formulas([each.term], sentence)
    ]
    formulas = named or [each.name for each in glossary.at_home(sentence) if not sentence.has(Cue.ASIDE)]
    is_sum = any(sentence.find("SUM|SUM_AFTER")) or any("sum(" in each for each in named)
    integers = {each.name for each in glossary.data if each.type is DataType.INTEGER and not is_sum}
    return [each for each in formulas if names_in(each) <= integers]


def _sequences_near(sentence: Sentence, glossary: Glossary) -> list[Datum]:
    """Those of its own lines, or else of the last lines that hold any."""
    sequences = [
        each for each in glossary.data if each.count and not each.stanza.variants and not each.is_size
    ]
    home = [each for each in glossary.at_home(sentence) if each in sequences]
    meant = [] if any(sentence.find("LINES")) else glossary.explained_by(sentence.nouns(), sequences)
    beside = {one for each in home for one in glossary.sentences_on(each)} - {sentence}
    nouns_at_home = {noun for each in beside for noun in each.nouns()}
    if all(each.nouns.intersection(sentence.nouns()) <= nouns_at_home for each in meant):
        meant = [each for each in meant if each in home]
    home = [
        each for each in sequences if any(each.group is one.group and each.type is one.type for one in meant)
    ] or home
    if home or any(sentence.find("NEXT LINES")):
        return home
    return [each for each in sequences if each.stanza is sequences[-1].stanza]


def _permutation(datum: Datum, source: Source) -> Iterator[Fact]:
    if datum.type is DataType.INTEGER and datum.count != UNTIL_END:
        yield Guarantee(Promise.DISTINCT, (datum.name,), source)
        yield from numbered(datum.name, datum.first_label, datum.count, source)


def _unequal(sentence: Sentence, glossary: Glossary, source: Source) -> Iterator[Fact]:
    """As in "two distinct integers a and b"."""
    named = [each for each in glossary.named_in(sentence) if not each.is_size]
    data = named or glossary.at_home(sentence)
    data = [each for each in data if each.group is data[0].group and not each.column.length]
    width = 3 if re.search("three dis|三个互?不", sentence.words) else 2
    yield from (Condition(f"{a.name} != {b.name}", source) for a, b in combinations(data[:width], 2))


def _distinct(sentence: Sentence, data: list[Datum], glossary: Glossary, source: Source) -> Iterator[Fact]:
    columns = [each for each in data if not each.column.length and each.stanza is data[0].stanza]
    is_named = any(each.count for each in glossary.named_in(sentence))
    is_tuple = sentence.has(Cue.PAIRS, Cue.GRAPH, Cue.NO_TWO) or "(" in sentence.text or not is_named
    if len(columns) > 1 and re.search(
        r"\ball\b.*(?:2 ?\*? ?n|endpoints|numbers|values)", sentence.words, re.I
    ):
        source = Source(Certainty.IMPLIED, words=sentence.words)  # Across columns it stays unread.
        yield from (Guarantee(Promise.DISTINCT, (each.name,), source) for each in columns)
    elif len(columns) > 1 and is_tuple:
        names = tuple(each.name for each in columns)
        yield Guarantee(Promise.DISTINCT, names, source)
        if len(names) > 2 and not is_named and (sentence.has(Cue.PAIRS) or columns[0].spoken in ("u", "x")):
            yield Guarantee(Promise.DISTINCT, names[:2], Source(Certainty.IMPLIED, sentence))
        if not is_named and not sentence.has(Cue.PAIRS, Cue.GRAPH, Cue.NO_TWO):  # As in "no id comes twice".
            yield Guarantee(Promise.DISTINCT, names[:1], Source(Certainty.IMPLIED, sentence))
    else:
        source = source if len(data) == 1 else Source(Certainty.IMPLIED, sentence)
        yield from (Guarantee(Promise.DISTINCT, (each.name,), source) for each in data)


def _shapes(sentence: Sentence, glossary: Glossary, source: Source) -> Iterator[Fact]:
    for datum in glossary.data:
        names = tuple(each.name for each in datum.group)
        if datum.stanza.times and datum.column.length and sentence.has(Cue.SYMMETRIC):
            yield Guarantee(Promise.SYMMETRIC, (datum.name,), source)
        if sentence.has(Cue.APART) and datum.column is datum.group[0] and _are_figures(glossary, datum):
            yield Guarantee(Promise.APART, names, source)
        if datum.stanza.times and len(names) == 2 and datum.name == names[0]:
            if sentence.has(Cue.COLLINEAR) and sentence.has(Cue.DENIAL):
                yield Guarantee(Promise.GENERAL, names, source)
            if sentence.has(Cue.CONVEX) and "hull" not in sentence.text:
                yield from (Guarantee(Promise.CONVEX, names, source, is_clockwise) for is_clockwise in (0, 1))


def _are_figures(glossary: Glossary, first: Datum) -> bool:
    """Whether its lines are circles or intervals, by the names of their values."""
    row = glossary.in_stanza(first.stanza)
    is_plain = all(each.type is not DataType.WORD and not each.column.length for each in row)
    names = ",".join(each.spoken.lower() for each in row)
    return bool(first.stanza.times and is_plain and _FIGURES.fullmatch(names))
