"""Reads what words are made of: an alphabet, or a set of whole words."""

import re
import string
from collections.abc import Callable, Iterator

from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.language.vocabulary import Cue
from judge.schema.statements.layout.proposals import formula_of
from judge.schema.statements.rules.facts import (
    OBSERVED,
    Certainty,
    Fact,
    Guarantee,
    Inequality,
    Promise,
    Source,
)
from judge.schema.statements.rules.glossary import DataType, Datum, Glossary

_QUOTED = re.compile(r"""`([^`\s]{1,20})`|(?<!\w)"+([^"\s]{1,20})"|(?<!\w)'([^'\s]{1,20})'""", re.ASCII)
_TIME = re.compile("[0-2][0-9](?::[0-5][0-9]){1,2}")
_TWELVE_HOURS = re.compile(r"(?i:12|twelve)[- ]hour|\b(?:[AP]M\b|[ap]\.m\.)")
_BARE = r"(?:[A-Z][A-Za-z]*|[!-~])"
_LISTED = re.compile(
    rf"(?<![!-~]){_BARE}(?:(?: ?, ?(?:or |and )?| or | and | ?[和或与] ?){_BARE})+(?![\w_]| ?[<>]=? ?\w)",
    re.ASCII,
)
_RANGE = re.compile(
    r"""(?<!\w)([A-Za-z0-9])["'`]*(?: ?(?:-|~|\.{2,3}) ?| to | through )["'`]*([A-Za-z0-9])(?!\w)""", re.ASCII
)


def word_facts(glossary: Glossary, sentences: dict[Sentence, Certainty]) -> Iterator[Fact]:
    words = [each for each in glossary.data if each.type is DataType.WORD and not each.is_tag]
    for datum in words:
        if datum.most_digits:
            yield Guarantee(Promise.ALPHABET, (datum.name,), Source(Certainty.USUAL), string.digits)
            yield Inequality("1", "<=", datum.name, Source(Certainty.USUAL))
            continue
        own = glossary.sentences_on(datum)
        whole = [each for each in sentences if not each.is_partial and not each.has(Cue.ANSWER)]
        near = [each for each in whole if sentences[each] is Certainty.STATED]
        named = [each for each in near if datum in glossary.named_in(each)]
        for chosen in (named, [*own, *named], near, whole):
            if facts := list(_made_of(datum, chosen)):
                yield from facts
                break
        for sentence in near:
            if sentence.has(Cue.BALANCED) and not sentence.has(Cue.PERMISSION, Cue.CONDITION):
                yield Guarantee(Promise.BALANCED, (datum.name,), Source(Certainty.IMPLIED, sentence))
        yield from _lengths(datum, glossary, near, [*own, *named])
        for sentence in (each for each in near if each.has(Cue.DENIAL) and "leading zero" in each.text):
            if datum.tokens and all(map(str.isdigit, datum.tokens)):
                least = int("0" not in datum.tokens)
                yield Guarantee(Promise.NUMERAL, (datum.name,), Source(Certainty.IMPLIED, sentence), least)
        yield from _templates(datum, [*named, *own])
        yield from _of_a_grid(datum, whole)
        yield from _once(datum, near)


def _literals(sentence: Sentence, seen: set[str]) -> set[str]:
    """What it quotes, and any bare list that holds something seen."""
    text = re.sub(r"""(['"])`(.+?)`\1""", r"`\2`", sentence.text.replace("$", "").replace("\\", ""))
    text = re.sub(r"∈ ?\{([^{}]*)\}", r" \1 ", text)
    found = {"".join(each).strip("'\"") or "".join(each) for each in _QUOTED.findall(text)}
    for each in _LISTED.finditer(text):
        items = set(re.findall(rf"(?:^|[, 和或与])(?:or |and )?({_BARE})(?=$|[, 和或与])", each[0]))
        found |= items if items & seen else set()
    return found


def _classes(sentence: Sentence) -> str:
    if sentence.has(Cue.FIRST_LETTERS):
        return ""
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
    return first < last and first in "aA0" and any(first in each and last in each for each in classes)


def _made_of(datum: Datum, sentences: list[Sentence]) -> Iterator[Fact]:
    words, seen = set(datum.tokens), set("".join(datum.tokens)) - {" "}
    quoted = {each: _literals(each, seen | words) for each in sentences}
    if words and max(map(len, words)) > 1 and words <= set().union(*quoted.values()):
        best = max(sentences, key=lambda each: len(quoted[each] & words))
        if not _classes(best) and len(quoted[best]) > 1:
            tags = tuple(sorted(quoted[best] | words))
            source = Source(Certainty.IMPLIED, best)
            yield Guarantee(Promise.ONE_OF, (datum.name,), source, tags)
            if datum.shares_a_line:
                yield Guarantee(Promise.ALPHABET, (datum.name,), source, "".join(sorted(set("".join(tags)))))
                yield Inequality(str(min(map(len, tags))), "<=", datum.name, source)
                yield Inequality(datum.name, "<=", str(max(map(len, tags))), source)
            return
    offered = {each: _offered(each, quoted[each], seen) for each in sentences}
    useful = [each for each in sentences if offered[each] & seen or (offered[each] and not seen)]
    covering = [each for each in useful if seen <= offered[each] and len(offered[each]) > 1]
    chosen = [each for each in covering if offered[each] == offered[covering[0]]] or useful
    letters = set().union(*(offered[each] for each in chosen))
    marks = {each for each in seen if not each.isalnum()} if len(letters) > 9 else set()
    if seen <= letters | marks and len(letters) > 1:
        alphabet = "".join(
            sorted(letters | marks | set(" " * datum.stanza.is_text), key=_simplest_first(datum))
        )
        yield from (
            Guarantee(Promise.ALPHABET, (datum.name,), Source(Certainty.IMPLIED, each), alphabet)
            for each in chosen
        )


def _offered(sentence: Sentence, quoted: set[str], seen: set[str]) -> set[str]:
    """The characters that it allows. Those that it lists narrow a class such as "capital letters"."""
    listed = {each for each in quoted if len(each) == 1}
    listed |= {
        letter for each in quoted if seen & set(each) and not any(map(str.isalnum, each)) for letter in each
    }
    classes = set(_classes(sentence))
    if (
        not classes
        and sentence.has(Cue.ALPHABETIC)
        and not seen & listed
        and not sentence.has(Cue.FIRST_LETTERS)
    ):
        cases = (each for each in (string.ascii_uppercase, string.ascii_lowercase) if seen & set(each))
        classes = set("".join(cases))
    is_range = any(_is_range(*pair) for pair in _RANGE.findall(sentence.words))
    return listed if len(listed & classes) > 1 and seen <= listed and not is_range else listed | classes


def _simplest_first(datum: Datum) -> Callable[[str], tuple[bool, str]]:
    """Shrinking prefers the first of an alphabet, which in a grid should be its floor."""
    return lambda letter: (letter != "." or not datum.stanza.times, letter)


def _templates(datum: Datum, sentences: list[Sentence]) -> Iterator[Fact]:
    """Words of digits and signs that all have one shape keep it. Times and dates may take any value."""
    tokens, names = set(datum.tokens), (datum.name,)
    shapes = {re.sub("[0-9]", "0", each) for each in tokens}
    if len(shapes) != 1 or not re.fullmatch(r"0+(?:[-:/.]0+)+", shape := shapes.pop()):
        return
    places = ["".join(sorted(set(each))) for each in zip(*tokens, strict=True)]
    source, digits = Source(Certainty.IMPLIED, next(iter(sentences), None)), string.digits
    if all(map(_TIME.fullmatch, tokens)):
        places = ["012", digits, *[":", "012345", digits] * shape.count(":")]
        is_half_a_day = any(_TWELVE_HOURS.search(each.text) for each in sentences)
        hours = (min("01", min(tokens)[:2]), "13") if is_half_a_day else ("00", "24")
        yield Guarantee(Promise.TIME, names, source, hours)
    elif shape == "0000-00-00":
        places[2:] = [digits, digits, "-", "01", digits, "-", "0123", digits]
        said = re.findall(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", " ".join(each.text for each in sentences))
        ends = (min(said), max(said)) if said[1:] else (f"{min(tokens)[:2]}00", f"{max(tokens)[:2]}99-12-31")
        yield Guarantee(Promise.DATE, names, source, ends)
    else:
        source = OBSERVED
    yield Inequality(datum.name, "==", str(len(shape)), source)
    yield Guarantee(Promise.PLACES, names, source, tuple(places))


def _of_a_grid(datum: Datum, sentences: list[Sentence]) -> Iterator[Fact]:
    """What its border or its corners hold is what the examples show there."""
    for sentence in sentences if datum.stanza.times and "".join(datum.tokens[:1]) else ():
        source = Source(Certainty.IMPLIED, sentence.clauses[-1])
        if sentence.has(Cue.BORDER):
            yield Guarantee(Promise.BORDER, (datum.name,), source, datum.tokens[0][0])
        if sentence.has(Cue.CORNER) and re.search(
            "empty|free|open|passable|not? |['`\"]|保证", sentence.text
        ):
            yield Guarantee(Promise.CORNERS, (datum.name,), source, datum.tokens[0][0])


def _lengths(
    datum: Datum, glossary: Glossary, sentences: list[Sentence], own: list[Sentence]
) -> Iterator[Fact]:
    """A word may be as long as a number before it says. The count that its own line gives comes first."""
    before = glossary.data[: glossary.data.index(datum)]
    scalars = [each for each in before if not each.count and each.type is DataType.INTEGER]
    for description in datum.stanza.descriptions if len(datum.group) == 1 and not datum.shares_a_line else ():
        for term in description.counts:
            length = formula_of(term, [each.column for each in scalars if each.spoken])
            if (
                length
                and term.symbols
                and (length != datum.count or description.is_exact or description.times)
            ):
                source = Source(
                    Certainty.LEGEND,
                    next(iter(description.sentences), None),
                    "" if description.sentences else "the format block",
                )
                yield Inequality(datum.name, "==", length, source)
    same = next(
        (Source(Certainty.IMPLIED, each) for each in sentences if each.has(Cue.SAME_LENGTH)), OBSERVED
    )
    for each in [each for each in before if each.type is DataType.WORD and not each.count][-1:]:
        yield Inequality(datum.name, "==", each.name, same)
    for each in sorted(scalars, key=lambda each: each.is_size):
        if each.name != datum.column.length:
            yield Inequality(datum.name, "==", each.name, OBSERVED)
    yield Inequality("1", "<=", datum.name, Source(Certainty.USUAL))
    if set(map(len, datum.tokens)) == {1}:
        for sentence in own:
            is_spelt_out = set(datum.tokens) <= _literals(sentence.bare, set(datum.tokens))
            if (is_spelt_out or any(sentence.find("LETTERS"))) and not any(sentence.find("STRINGS")):
                yield Inequality(datum.name, "==", "1", Source(Certainty.IMPLIED, sentence))


def _once(datum: Datum, sentences: list[Sentence]) -> Iterator[Fact]:
    """A mark that is rare in a grid, such as its start, may stand once in each."""
    text = "".join(datum.tokens[:2000])
    for letter in sorted(set(text)) if datum.stanza.times and len(set(text)) < 9 else ():
        said = [each for each in sentences if each.has(Cue.ONCE) and letter in _literals(each, set(text))]
        is_rare = letter.isalpha() and not text.isalnum() and text.count(letter) * 6 < len(text)
        if said or (is_rare and len(set(text)) > 2):
            yield Guarantee(
                Promise.ONCE, (datum.name,), Source(Certainty.IMPLIED, said[0]) if said else OBSERVED, letter
            )
