"""Cuts a sentence into numbers, names, signs and the phrases of the vocabulary."""

import functools
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from judge.schema.statements.language.vocabulary import (
    NUMERALS,
    SCALES,
    SHORT_WORDS,
    VERBS,
    Sense,
    phrase_pattern,
)

RELATIONS = {
    Sense.AT_MOST: "<=",
    Sense.AT_LEAST: ">=",
    Sense.BELOW: "<",
    Sense.ABOVE: ">",
    Sense.UNEQUAL: "!=",
    Sense.EQUAL: "==",
}
FUNCTIONS = ("min", "max", "sum", "abs", "sqrt", "floor")
CHINESE = re.compile("[一-鿿]")
_SPELLINGS = {
    "<=": "≤≦⩽",
    ">=": "≥≧⩾",
    "!=": "≠",
    "*": "·⋅×∙∗",
    "-": "−–－",
    "...": "…⋯⋮︙",
    ",": "，、",
    "~": "～∼",
    "。": "．",
    " sum ": "∑Σ",
    " ": "\t\xa0\u2009\u202f\u3000",
    '"': "“”«»",
    "'": "‘’",
    "(": "（⌊",
    ")": "）⌋",
    **dict(zip(":;<>=%", "：；＜＞＝％", strict=True)),
}
_PLAIN = str.maketrans({each: plain for plain, others in _SPELLINGS.items() for each in others})
_SUBSCRIPT = r"(?: ?_ ?(?:\{(?:[^{}]|\{[^{}]*\})*\}|[A-Za-z0-9]+)|(?:\[[^\[\],<]{1,9}\])+)"
NAME = rf"[A-Za-zα-ωℓ]+(?:[0-9]+(?:[a-z]\b)?)?(?:'(?!s\b))?{_SUBSCRIPT}?"
_NUMBER = (
    r"[1-9][0-9]{0,2}(?:(?: +[0-9]{3})+|(?<!\[.)(?<!\[..)(?:,[0-9]{3})+|(?:,000)+)(?![0-9])"
    r"|[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]{1,3}(?![0-9]))?"
)
_MARKS = {
    **{sign: sense for sense, sign in RELATIONS.items()},
    **dict.fromkeys("+-*/^|", Sense.SIGN),
    **dict.fromkeys("([{", Sense.OPEN),
    **dict.fromkeys(")]}", Sense.CLOSE),
    "=": Sense.EQUAL,
    ",": Sense.COMMA,
    "~": Sense.TO,
    "∈": Sense.BETWEEN,
}


class Symbol(NamedTuple):
    """A name as it is written: `a_{i+1}`."""

    base: str
    subscript: str = ""
    is_flat: bool = False
    """Whether it is two letters in a row, which may also be a product or a name of its own."""

    @property
    def whole(self) -> str:
        return re.sub(r"\W", "", self.base + self.subscript)

    @property
    def is_running(self) -> bool:
        """Whether it stands for any element of a sequence."""
        return bool(re.search(r"(?<![a-z])[ij]{1,2}(?![a-z])", self.subscript))


class Term(NamedTuple):
    """Arithmetic, with `{}` in the place of each of its symbols."""

    text: str
    symbols: tuple[Symbol, ...] = ()

    @property
    def symbol(self) -> Symbol | None:
        """If it is nothing else."""
        return self.symbols[0] if self.text == "{}" else None


class Lexeme(NamedTuple):
    sense: Sense
    text: str
    start: int
    end: int
    term: Term = Term("")
    is_in_formula: bool = False

    @property
    def is_in_words(self) -> bool:
        return self.text[0].isalpha()


def plain(text: str) -> str:
    """With one spelling for each sign. Formulas in pieces, as `$N$_{AB}` and `$10$ $000$`, are joined."""
    text = re.sub(r"(?<=[0-9])\$ \$(?=[0-9]{3}\b)", " ", text.translate(_PLAIN))
    text = re.sub(r"\{ ?(min|max) ?\}", r"\1", text)
    return re.sub(r"\$([_^](?:\{[^{}]*\}|\w))", r"\1$", text)


def long_names(text: str) -> frozenset[str]:
    """The words that stand as names do: in an inequality, or in a quoted form whose words are explained."""
    found = re.findall(r"[0-9] ?<=? ?([A-Za-z]{2,12}) ?[<,]|\(([A-Za-z]{2,12}) ?<", text)
    quoted = " ".join(re.findall(r"""["`]([a-z]{1,12}(?: [a-z]{1,12}){1,5})["`]""", text)).split()
    explained = re.findall(r"(?:where|and|,) `?([a-z]+)`? is an? ", text)
    return frozenset(map("".join, found)) | (frozenset(quoted) & frozenset(explained))


@functools.cache
def _pattern() -> re.Pattern[str]:
    numerals = "|".join(
        rf"\b(?i:{word})\b" if word.isascii() else f"{word}(?= ?[个行列位组到至])" for word in NUMERALS
    )
    return re.compile(
        rf"(?P<nth>-?(?<=[-$])'?th\b|'s\b|\b[ij]th\b|[0-9]+-(?:based|indexed))|(?P<name>[A-Za-z]+{_SUBSCRIPT})"
        rf"|(?P<scale>(?:{'|'.join(SCALES)})(?![a-z]))"
        rf"|{phrase_pattern()}|(?P<numeral>{numerals})|(?P<number>{_NUMBER})|(?P<word>{NAME})"
        r"|(?P<dots>\.{2,}|\. \. \.)|(?P<mark>[<>!=]=|\S)",
        re.ASCII,
    )


def lexemes_of(text: str, names: frozenset[str] = frozenset(), all_names: bool = False) -> list[Lexeme]:
    """`names` are words to take for names. With `all_names`, every word is."""
    lexemes: list[Lexeme] = []
    is_formula, all_names = False, all_names or bool(CHINESE.search(text))
    for found in _matches(text, names):
        group, word = found.lastgroup or "", found[0]
        sense, term = Sense.WORD, Term("")
        if word in ("$", "`", "\\"):
            is_formula ^= word == "$"
            continue
        if word == "'s" and lexemes and lexemes[-1].sense is Sense.SYMBOL:
            continue
        if group == "nth":
            if word != "'s" and word[0] in "-t" and lexemes:
                lexemes.pop()
        elif group == "scale":
            before = lexemes.pop().term.text if lexemes and lexemes[-1].sense is Sense.NUMBER else "1"
            sense, term = Sense.NUMBER, Term(_scaled(Decimal(before), SCALES[word]))
        elif group == "numeral":
            value = NUMERALS[word.lower()]
            sense, term = Sense.NUMBER, Term(str(_pop_larger_part(lexemes, value) + value))
        elif group == "number":
            sense, term = Sense.NUMBER, Term(_number(word))
        elif group in ("dots", "mark"):
            sense = Sense.DOTS if group == "dots" else _MARKS.get(word, Sense.WORD)
        elif word.partition("_")[0].strip() in FUNCTIONS and (is_formula or all_names or group != "SUM"):
            sense, word = Sense.SIGN, word.partition("_")[0].strip()
        elif group not in ("name", "word"):
            sense = Sense[group]
        elif group == "name" or is_formula or all_names or word in names or _is_name(found, lexemes):
            sense, term = Sense.SYMBOL, Term("{}", (symbol_of(word),))
        elif word in ("a", "an", "A", "An"):
            continue
        if sense is not Sense.FILLER:
            lexemes.append(Lexeme(sense, word, *found.span(), term, is_formula))
    return lexemes


def _matches(text: str, names: frozenset[str]) -> Iterator[re.Match[str]]:
    for found in _pattern().finditer(text):
        yield (
            found[0] in names and re.compile(r"(?P<word>\w+)", re.ASCII).match(text, found.start())
        ) or found


def _number(text: str) -> str:
    value = Decimal(text.replace(",", "").replace(" ", ""))
    return f"{value.to_integral():f}" if value == value.to_integral() else f"{value:f}"


def _scaled(value: Decimal, scale: int) -> str:
    """In "two thousand five hundred", only the five are hundreds."""
    part = (value % scale if value < 10**18 else 0) or value
    return _number(str(value - part + part * scale))


def _pop_larger_part(lexemes: list[Lexeme], value: int) -> int:
    """Takes off the words that a numeral goes on from, as in "twenty-five" or "one hundred and fifty"."""
    joint = lexemes[-1].text if lexemes and lexemes[-1].text in ("-", "and") else ""
    place = len(lexemes) - 1 - bool(joint)
    if place < 0 or lexemes[place].sense is not Sense.NUMBER or not lexemes[place].term.text.isdigit():
        return 0
    word, ends_a_range = lexemes[place].text.lower(), place and lexemes[place - 1].sense is Sense.BETWEEN
    is_after_tens = NUMERALS.get(word, 0) >= 20 and value < 10 and joint != "and"
    if not (is_after_tens or (word in SCALES and not (joint and ends_a_range))):
        return 0
    larger = int(lexemes[place].term.text)
    del lexemes[place:]
    return larger


def _is_name(found: re.Match[str], before: Sequence[Lexeme]) -> bool:
    """Of a word outside any formula."""
    word, after = found[0], found.string[found.end() : found.end() + 20]
    if re.match(r"\.[a-z]\.|'[a-z]", after) or re.search(r"\b[a-z]\.$", found.string[: found.start()][-3:]):
        return False  # As in "i.e."
    if word in ("a", "A", "I"):
        following = re.match(r" +([A-Za-z][a-z]+|[$\"'`]|[0-9]+-)", after)
        return not following or bool(VERBS.fullmatch(following[1]))
    if SHORT_WORDS.fullmatch(word):
        return any(each.sense is Sense.DOTS for each in before[-2:]) or bool(re.match(" ?[<>]", after))
    return len(word) <= 2 or bool(re.fullmatch(r"[A-Za-z]{1,2}[0-9]+|[A-Za-z]'|[a-z]ij", word))


def symbol_of(word: str) -> Symbol:
    base, index = re.split(r"(?= ?[_\[]|$)", word, maxsplit=1)
    if index:
        return Symbol(base, re.sub(r"[\s_{}\[\]]", "", index.replace("][", ",")))
    flattened = re.fullmatch(r"([A-Za-z]+?)([0-9]+)|([A-Za-z])([A-Za-z]|ij)", word)
    if not flattened:
        return Symbol(word)
    return Symbol(flattened[1] or flattened[3], flattened[2] or flattened[4], is_flat=not flattened[2])
