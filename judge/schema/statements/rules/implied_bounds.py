"""Bounds for values that no sentence bounds by name: what goes without saying, or what examples keep to."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from judge.schema.parts.formulas import names_in
from judge.schema.statements.algebra import tidy
from judge.schema.statements.language.lexemes import Term
from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.language.vocabulary import Cue
from judge.schema.statements.layout.lines import INDEX
from judge.schema.statements.rules.chains import chains_in
from judge.schema.statements.rules.facts import OBSERVED, Certainty, Fact, Inequality, Source, numbered
from judge.schema.statements.rules.glossary import DataType, Datum, Glossary

_INDEX_OF = re.compile(
    r"\b(?:index|indices|indexes|IDs?|ids?|labels?|identifiers?) of|numbers? of (?=the|an? )"
)
_ENDS = re.compile(r"l[A-Z0-9]?,r[A-Z0-9]?|L,R")


def implied_facts(
    glossary: Glossary, stated: Sequence[Fact], sentences: Mapping[Sentence, Certainty]
) -> Iterator[Fact]:
    yield from _of_namesakes(glossary, stated)
    yield from _enumerated(glossary, sentences)
    yield from _ranges(glossary, sentences)
    yield from _numbered_things(glossary, sentences)
    yield from _of_strays(glossary, sentences)


def _integers(glossary: Glossary) -> list[Datum]:
    return [each for each in glossary.data if each.type is DataType.INTEGER and not each.is_tag]


def _of_namesakes(glossary: Glossary, stated: Sequence[Fact]) -> Iterator[Fact]:
    """A value on one kind of line keeps to the bounds that its name has on another."""
    sequences = {each.name for each in glossary.data if each.spoken and each.count}
    for fact in stated:
        if not isinstance(fact, Inequality) or fact.source.certainty is not Certainty.STATED:
            continue
        source = Source(Certainty.IMPLIED, words=fact.source.origin.words)
        for name in {fact.left, fact.right} & sequences:
            if any(glossary[each].count for each in names_in(str(fact)) - {name, INDEX}):
                continue
            namesakes = [each.name for each in glossary.data if each.spoken == glossary[name].spoken]
            for other in (each for each in namesakes if each != name):
                left, right = (other if each == name else each for each in (fact.left, fact.right))
                yield Inequality(left, fact.sign, right, source)


def _enumerated(glossary: Glossary, sentences: Mapping[Sentence, Certainty]) -> Iterator[Fact]:
    """A value is one of those whose meanings are told: "if t = 1, ...; if t = 2, ..."."""
    told: dict[Datum, dict[int, Sentence]] = defaultdict(dict)
    for sentence in (each for each in sentences if not each.is_partial):
        subjects: list[Datum] = []
        for found in sentence.find("(TERM WORD?)? (?:EQUAL|(?<=TERM)) (TERM)(?!NOUN|LINES)"):
            symbol = sentence.lexemes[found.start()].term.symbol
            subjects = glossary.meant_by(symbol, sentence) if found[1] and symbol else subjects
            number = sentence.lexemes[found.start(2)].text
            for datum in subjects if re.fullmatch("-?[0-9]", number) else ():
                told[datum][int(number)] = sentence
    for datum in (each for each in _integers(glossary) if each.count and each not in told):
        mentioned = {  # As in "0 if it is free, and 1 otherwise".
            int(sentence.lexemes[found.start()].text): sentence
            for sentence in (each.bare for each in glossary.sentences_on(datum))
            for found in sentence.find(
                "(?<!RELATION|NTH|LINES|TO|BETWEEN) TERM (?!NOUN|LINES|RELATION|TO|DOTS)"
            )
            if re.fullmatch("-?[0-9]", sentence.lexemes[found.start()].text)
        }
        if set(map(int, set(datum.tokens))) <= set(mentioned):
            told[datum] = mentioned
    for datum, numbers in told.items():
        if (
            datum in _integers(glossary)
            and not datum.is_size
            and 1 < len(numbers) > max(numbers) - min(numbers)
        ):
            source = Source(Certainty.IMPLIED, numbers[max(numbers)])
            yield Inequality(str(min(numbers)), "<=", datum.name, source)
            yield Inequality(datum.name, "<=", str(max(numbers)), source)


def _ranges(glossary: Glossary, sentences: Mapping[Sentence, Certainty]) -> Iterator[Fact]:
    """The ends of a range `[l, r]` are positions in the sequence that was read before."""
    data = _integers(glossary)
    sizes = [each.name for each in data if not each.count and not each.counts_cases]
    lengths = [each.count for each in glossary.data if each.count in sizes and each.column.length]
    for left, right in zip(data, data[1:], strict=False):
        if not sizes or not left.stanza.times or left.group is not right.group:
            continue
        pair = re.compile(rf"\[{re.escape(left.spoken)}(?:_i)?, ?{re.escape(right.spoken)}(?:_i)?\]")
        said = next((each for each in sentences if pair.search(each.words)), None)
        if said or _ENDS.fullmatch(f"{left.spoken},{right.spoken}"):
            source = Source(Certainty.IMPLIED, said or next(iter(glossary.sentences_on(left)), None))
            first, size = left.first_label, (lengths or sizes)[0]
            if size != left.stanza.times:
                yield Inequality(str(first), "<=", left.name, source)
                yield Inequality(left.name, "<=", right.name, source)
                yield Inequality(right.name, "<=" if first else "<", size, source)


def _numbered_things(glossary: Glossary, sentences: Mapping[Sentence, Certainty]) -> Iterator[Fact]:
    """In "city c" and "the index of a city", the value is one of the cities, of which there are n."""
    things: dict[Datum, tuple[Datum, Sentence]] = {}
    for sentence in (each.bare for each, certainty in sentences.items() if certainty is Certainty.STATED):
        for found in sentence.find("WORD (?=(TERM (?:(?:COMMA|AND|DOTS)+ TERM)*)(?!NOUN|LINES))"):
            symbols = [each.term.symbol for each in sentence.terms(*found.span(1)) if each.term.symbol]
            named = [each for symbol in symbols for each in glossary.meant_by(symbol, sentence)]
            named = [each for each in named if each.spoken not in "ij" or each in glossary.at_home(sentence)]
            for counter in glossary.counter_of(sentence.nouns(*found.span())):
                things = dict.fromkeys(named, (counter, sentence)) | things
        for datum in glossary.at_home(sentence):
            for counter in glossary.counter_of([datum.thing]):
                things.setdefault(datum, (counter, sentence))
        for found in _INDEX_OF.finditer(sentence.text):
            after = [place for place, each in enumerate(sentence.lexemes) if each.start >= found.end()][:1]
            counters = glossary.counter_of(sentence.nouns(after[0], after[0] + 2)) if after else []
            arrays = [
                each
                for each in glossary.data
                if each.column.length.isidentifier() and each not in glossary.at_home(sentence)
            ]
            for counter in counters or [glossary[each.count] for each in arrays[:1] if "ind" in found[0]]:
                things = dict.fromkeys(glossary.at_home(sentence), (counter, sentence)) | things
    for datum, (counter, sentence) in things.items():
        if datum in _integers(glossary) and not datum.is_size and not datum.counted:
            yield from numbered(
                datum.name, datum.first_label, counter.name, Source(Certainty.USUAL, sentence)
            )


def _of_strays(glossary: Glossary, sentences: Mapping[Sentence, Certainty]) -> Iterator[Fact]:
    """Names that are bounded but stand on no line belong to the nameless values.

    Which is which is not known, so each nameless value keeps to all the bounds that its examples meet.
    """
    nameless = [
        each
        for each in glossary.data
        if not each.spoken and each.type is not DataType.WORD and not each.is_tag
    ]
    limits: list[tuple[str, str, str, Source]] = []
    strays: set[str] = set()
    for sentence, certainty in sentences.items():
        is_about_input = certainty is not Certainty.SUBTASK and not sentence.has(Cue.ANSWER)
        own = glossary.strays(sentence) if nameless and is_about_input else []
        for chain in chains_in(sentence) if own else ():
            source = Source(Certainty.USUAL, sentence, sentence.text[chain.start : chain.end])
            for place, group in enumerate(chain.groups):
                named = [each.term for each in group if each.term.symbols and each.term.symbols[0] in own]
                named = [each for each in named if each.text in ("{}", "abs({})")]
                if not named or not set(chain.signs) <= {"<", "<="} or place == len(chain.signs):
                    continue
                strays |= {each.symbols[0].whole for each in named}
                form = named[0].text
                for end in _ends(chain.groups[-1][0].term, sentence, glossary):
                    limits.append((form, chain.signs[-1], end, source))
                for end in _ends(chain.groups[0][0].term, sentence, glossary) if place else ():
                    limits.append((end, chain.signs[0], form, source))
    for datum in nameless if len(nameless) <= 2 * len(strays) else ():
        for left, sign, right, source in dict.fromkeys(limits):
            yield Inequality(left.format(datum.name), sign, right.format(datum.name), source)


def _ends(term: Term, sentence: Sentence, glossary: Glossary) -> list[str]:
    if term.symbols:
        return [each[0] for each in glossary.formulas([term], sentence)][:1]
    return [formula] if (formula := tidy(term.text)) else []


def observed_bounds(glossary: Glossary, unbounded: list[Datum]) -> Iterator[Fact]:
    """An unbounded element may be a position, which must not pass a size, or the end of a range."""
    data = [each for each in _integers(glossary) if each.tokens]
    for place, datum in enumerate(data):
        if datum not in unbounded:
            continue
        most = max(map(int, set(datum.tokens)))
        for other in data[:place]:
            may_be_size = not other.count and not other.counts_cases and (other.is_size or datum.count)
            if may_be_size and other.name != datum.stanza.times and 1 < most <= max(map(int, other.tokens)):
                yield Inequality(datum.name, "<=", other.name, OBSERVED)
        before = data[place - 1]
        if (
            before.group is datum.group
            and before in unbounded
            and datum.stanza.times
            and place
            and not datum.column.length
        ):
            yield Inequality(before.name, "<=", datum.name, OBSERVED)
