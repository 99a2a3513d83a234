"""Values that stand for things: each thing is listed once, and later lines refer to it by its name."""

import math
from collections.abc import Iterator, Mapping, Sequence

from judge.schema.parts.formulas import constant
from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.language.vocabulary import Cue
from judge.schema.statements.rules.facts import (
    OBSERVED,
    Certainty,
    Condition,
    Fact,
    Guarantee,
    Inequality,
    Promise,
    Source,
)
from judge.schema.statements.rules.glossary import DataType, Datum, Glossary

_OF_NAMES = Source(Certainty.USUAL, words="a name stands for one thing")
_OF_A_SET = Source(Certainty.USUAL, words="there are at most as many lines as there are such things")


def identity_facts(
    glossary: Glossary, facts: Sequence[Fact], sentences: Mapping[Sentence, Certainty]
) -> Iterator[Fact]:
    """None is stated outright, so each holds only if the examples keep to it."""
    may_repeat = any(each.has(Cue.PERMISSION) and each.has(Cue.REPETITION) for each in sentences)
    for place, listed in enumerate(glossary.data):
        if not _is_a_list_of_names(listed):
            continue
        later = (each for each in glossary.data[place + 1 :] if not _may_be_unlisted(each, glossary))
        references = [each for each in later if _refers_to(each, listed)]
        is_called_a_name = any("name" in each.nouns() for each in glossary.sentences_on(listed))
        if not may_repeat and (references or is_called_a_name):
            yield Guarantee(Promise.DISTINCT, (listed.name,), _OF_NAMES if references else OBSERVED)
        yield from (Guarantee(Promise.AMONG, (each.name,), _OF_NAMES, listed.name) for each in references)
        for first, second in zip(references, references[1:], strict=False):
            if first.group is second.group:
                yield Condition(f"{first.name} != {second.name}", _OF_NAMES)
                yield from _unordered(first, second, facts)
    if not may_repeat:
        yield from _whole_sets(glossary, facts)
    yield from _sizes_of_sets(glossary, facts)


def _is_a_list_of_names(datum: Datum) -> bool:
    is_own_item = datum.column is datum.group[0] and not (datum.column.length and datum.stanza.times)
    is_listed = datum.type is DataType.WORD and bool(datum.count) and not datum.stanza.variants
    is_a_row = datum.stanza.is_text or not all(each[0].isalpha() for each in datum.tokens if each)
    return is_listed and is_own_item and not is_a_row and len(set(datum.tokens)) > 1


def _may_be_unlisted(datum: Datum, glossary: Glossary) -> bool:
    """As a word "which may not be in the list" is."""
    return any(each.has(Cue.PERMISSION) and each.has(Cue.DENIAL) for each in glossary.sentences_on(datum))


def _refers_to(datum: Datum, listed: Datum) -> bool:
    is_elsewhere = datum.stanza is not listed.stanza and not datum.is_tag and not datum.stanza.is_text
    is_telling = len(set(datum.tokens)) > 1 or any(each[1:] for each in datum.tokens)
    return is_elsewhere and is_telling and set(datum.tokens) <= set(listed.tokens)


def _unordered(first: Datum, second: Datum, facts: Sequence[Fact]) -> Iterator[Fact]:
    """If no pair of names comes twice, neither does one the other way round."""
    names = first.name, second.name
    for each in facts:
        if isinstance(each, Guarantee) and (each.promise, each.names) == (Promise.DISTINCT, names):
            yield Guarantee(Promise.UNORDERED, names, Source(Certainty.IMPLIED, each.source.sentence))


def _whole_sets(glossary: Glossary, facts: Sequence[Fact]) -> Iterator[Fact]:
    """Up to 52 lines, each of 13 ranks and 4 suits, are cards of one deck."""
    for datum in (each for each in glossary.data if each.column is each.group[0] and each.stanza.times):
        row = glossary.in_stanza(datum.stanza)
        if len(row) > 1 and not datum.stanza.variants and not any(each.column.length for each in row):
            rows = math.prod(_choices_of(each, facts) for each in row)
            if 0 < rows == _ends_of(datum.count, facts)[1]:
                yield Guarantee(Promise.DISTINCT, tuple(each.name for each in row), _OF_A_SET)


def _sizes_of_sets(glossary: Glossary, facts: Sequence[Fact]) -> Iterator[Fact]:
    """A list of distinct things, of which there are n, is no longer than n."""
    for fact in facts:
        if isinstance(fact, Guarantee) and fact.promise is Promise.DISTINCT:
            datum = glossary[fact.names[0]]
            for bound in (each for each in facts if isinstance(each, Inequality) and each.left == datum.name):
                things = bound.right.removesuffix(" - 1")
                if datum.column.length.isidentifier() and things.isidentifier() and things != datum.count:
                    yield Inequality(datum.count, "<=", things, Source(Certainty.USUAL, fact.source.sentence))


def _choices_of(datum: Datum, facts: Sequence[Fact]) -> float:
    """How many values it can have, or 0 if that is not known."""
    if datum.type is DataType.INTEGER:
        low, high = _ends_of(datum.name, facts)
        return max(0, high - low + 1)
    for each in facts:
        if isinstance(each, Guarantee) and each.names == (datum.name,) and not isinstance(each.detail, int):
            is_one_letter = each.promise is Promise.ALPHABET and set(map(len, datum.tokens)) == {1}
            if is_one_letter or each.promise is Promise.ONE_OF:
                return len(each.detail)
    return 0


def _ends_of(name: str, facts: Sequence[Fact]) -> tuple[float, float]:
    """Those that are numbers. Without them, the range is empty."""
    bounds = [each for each in facts if isinstance(each, Inequality) and each.sign == "<="]
    lows = [constant(each.left) for each in bounds if each.right == name and not each.is_on_a_sum]
    highs = [constant(each.right) for each in bounds if each.left == name and not each.is_on_a_sum]
    low = next((each for each in lows if each is not None), math.inf)
    return low, next((each for each in highs if each is not None), -math.inf)
