"""Reads what words are made of: an alphabet, or a set of whole words."""

import re
import string
from collections.abc import Iterator

from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.language.vocabulary import Cue
from judge.schema.statements.layout.proposals import formula_of
from judge.schema.statements.rules.facts import HABIT, Fact, Guarantee, Inequality, Plainness, Pledge, Source
from judge.schema.statements.rules.values import DataType, Datum, Glossary

_QUOTED = re.compile(r"""`([^`\s]{1,20})`|(?<!\w)"+([^"\s]{1,20})"|(?<!\w)'([^'\s]{1,20})'""", re.ASCII)
_BARE = r"(?:[A-Z][A-Za-z]*|[!-~])"
_LISTED = re.compile(
    rf"(?<![!-~]){_BARE}(?:(?: ?, ?(?:or |and )?| or | and | ?[和或与] ?){_BARE})+(?![\w_])", re.ASCII
)
_RANGE = re.compile(
    r"""(?<!\w)([A-Za-z0-9])["'`]*(?: ?(?:-|~|\.{2,3}) ?| to | through )["'`]*([A-Za-z0-9])(?!\w)""", re.ASCII
)


def word_facts(glossary: Glossary, sentences: dict[Sentence, Plainness]) -> Iterator[Fact]:
    words = [each for each in glossary.data if each.type is DataType.WORD and not _is_tag(each)]
    for datum in words:
        own = glossary.sentences_on(datum)
        whole = [each for each in sentences if not each.is_partial and not each.has(Cue.ANSWER)]
        near = [each for each in whole if sentences[each] is Plainness.STATED]
        named = [each for each in near if datum in glossary.named_in(each)]
        for chosen in (named, [*own, *named], near, whole):
            if facts := list(_made_of(datum, chosen)):
                yield from facts
                break
        for sentence in whole:
            if sentence.has(Cue.BALANCED) and sentence in near:
                yield Guarantee(Pledge.BALANCED, (datum.name,), Source(Plainness.IMPLIED, sentence))
        yield from _lengths(datum, glossary)
        yield from _once(datum, near)


def _is_tag(datum: Datum) -> bool:
    return bool(datum.stanza.variants) and datum.group is datum.stanza.columns


def _literals(sentence: Sentence, seen: set[str]) -> set[str]:
    """What it quotes, and any bare list that holds something seen."""
    text = sentence.text.replace("$", "").replace("\\", "")
    found = {"".join(each).strip("'\"") or "".join(each) for each in _QUOTED.findall(text)}
    for each in _LISTED.finditer(text):
        items = set(re.findall(rf"(?:^|[, 和或与])(?:or |and )?({_BARE})(?=$|[, 和或与])", each[0]))
        found |= items if items & seen else set()
    return found


def _classes(sentence: Sentence) -> str:
    ranges = [pair for pair in _RANGE.findall(sentence.words) if _is_range(*pair)]
    letters = "".join(chr(code) for first, last in ranges for code in range(ord(first), ord(last) + 1))
    if not any(map(str.isalpha, letters)):
        letters += string.ascii_lowercase * sentence.has(Cue.LOWER_CASE)
        letters += string.ascii_uppercase * sentence.has(Cue.UPPER_CASE)
    if sentence.has(Cue.BINARY):
        return letters + "01"
    return letters + string.digits * (sentence.has(Cue.DIGITS) and not any(map(str.isdigit, letters)))


def _is_range(first: str, last: str) -> bool:
    classes = (string.ascii_lowercase, string.ascii_uppercase, string.digits)
    return first < last and first in "aA01" and any(first in each and last in each for each in classes)


def _made_of(datum: Datum, sentences: list[Sentence]) -> Iterator[Fact]:
    """The fewest of these sentences that cover all that was seen."""
    words, seen = set(datum.tokens), set("".join(datum.tokens)) - {" "}
    quoted = {each: _literals(each, seen | words) for each in sentences}
    if words and max(map(len, words)) > 1 and words <= set().union(*quoted.values()):
        best = max(sentences, key=lambda each: len(quoted[each] & words))
        if not _classes(best) and not datum.stanza.descriptions[0].counts[1:] and len(quoted[best]) > 1:
            tags = tuple(sorted(quoted[best] | words))
            yield Guarantee(Pledge.ONE_OF, (datum.name,), Source(Plainness.IMPLIED, best), tags)
            return
    singles = {each: {one for one in quoted[each] if len(one) == 1} for each in sentences}
    for is_by_class in (False, True):
        offered = {each: singles[each] | set(_classes(each) * is_by_class) for each in sentences}
        useful = [each for each in sentences if offered[each] & seen or not seen and offered[each]]
        covering = [each for each in useful if seen <= offered[each]][:1]
        covering = [
            each
            for each in covering
            if is_by_class or not set(_classes(each)) & seen or len(singles[each]) > 2 or seen <= set("01")
        ]
        chosen = covering or [each for each in useful if is_by_class or not set(_classes(each)) & seen]
        letters = set().union(*(offered[each] for each in chosen))
        if chosen and seen <= letters and len(letters) > 1:
            alphabet = "".join(sorted(letters | set(" " * datum.stanza.is_text)))
            yield Guarantee(Pledge.ALPHABET, (datum.name,), Source(Plainness.IMPLIED, chosen[0]), alphabet)
            return
    for sentence in sentences:
        if seen and sentence.has(Cue.ALPHABETIC) and all(map(str.isalpha, seen)) and "".join(seen).isascii():
            cases = (each for each in (string.ascii_uppercase, string.ascii_lowercase) if seen & set(each))
            alphabet = " " * datum.stanza.is_text + "".join(cases)
            yield Guarantee(Pledge.ALPHABET, (datum.name,), Source(Plainness.IMPLIED, sentence), alphabet)
            return


def _lengths(datum: Datum, glossary: Glossary) -> Iterator[Fact]:
    """A word may be as long as a number before it says. The count that its own line gives comes first."""
    before = glossary.data[: glossary.data.index(datum)]
    scalars = [each for each in before if not each.count and each.type is DataType.INTEGER]
    for description in datum.stanza.descriptions if len(datum.group) == 1 else ():
        for term in description.counts:
            length = formula_of(term, [each.column for each in scalars if each.spoken])
            if (
                length
                and term.symbols
                and (length != datum.count or description.is_exact or description.times)
            ):
                source = Source(
                    Plainness.LEGEND,
                    next(iter(description.sentences), None),
                    "" if description.sentences else "the format block",
                )
                yield Inequality(datum.name, "==", length, source)
    for each in sorted(scalars, key=lambda each: each.is_size):
        yield Inequality(datum.name, "==", each.name, HABIT)
    if set(map(len, datum.tokens)) == {1}:
        for sentence in glossary.sentences_on(datum):
            if any(sentence.find("LETTERS")) and not any(sentence.find("STRINGS")):
                yield Inequality(datum.name, "==", "1", Source(Plainness.IMPLIED, sentence))


def _once(datum: Datum, sentences: list[Sentence]) -> Iterator[Fact]:
    """A mark that is rare in a grid, such as its start, may stand once in each."""
    text = "".join(datum.tokens[:2000])
    for letter in sorted(set(text)) if datum.stanza.times and len(set(text)) < 9 else ():
        said = [each for each in sentences if each.has(Cue.ONCE) and letter in _literals(each, set(text))]
        if said or (letter.isalpha() and len(set(text)) > 2 and text.count(letter) * 6 < len(text)):
            yield Guarantee(
                Pledge.ONCE, (datum.name,), Source(Plainness.IMPLIED, said[0]) if said else HABIT, letter
            )
