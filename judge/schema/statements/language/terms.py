"""Folds the numbers, names and signs of a sentence into terms, such as `n * (n - 1) / 2`."""

import re
from collections.abc import Callable

from judge.schema.statements.language.lexemes import FUNCTIONS, Lexeme, Term
from judge.schema.statements.language.vocabulary import Sense

_DEEPEST, _LONGEST = 12, 200
_PREFIXES = {Sense.SUM: "sum", Sense.LENGTH: "len", Sense.ABSOLUTE: "abs"}
_SUFFIXES = {Sense.SUM_AFTER: "sum", Sense.LENGTH_AFTER: "len", Sense.ABSOLUTE: "abs"}

Parsed = tuple[Term, int] | None
"""A term, and the place after it."""


def joined(form: str, *terms: Term) -> Term:
    """`form` has `%s` for each term."""
    return Term(form % tuple(each.text for each in terms), sum((each.symbols for each in terms), ()))


def with_terms(lexemes: list[Lexeme], text: str) -> list[Lexeme]:
    parser, folded, place = _TermParser(lexemes), list[Lexeme](), 0
    while place < len(lexemes):
        first = lexemes[place]
        is_dash = first.text == "-" and bool(folded) and folded[-1].sense in (Sense.TERM, Sense.CLOSE)
        parsed = None if is_dash else parser.sum(place, 0)
        if parsed is None:
            folded.append(first)
            place += 1
            continue
        term, place = parsed
        end = lexemes[place - 1].end
        ends = re.fullmatch("([0-9]+) - ([0-9]+)", term.text)
        if (
            ends
            and int(ends[1]) < int(ends[2])
            and folded
            and folded[-1].sense in (Sense.OPEN, Sense.BETWEEN)
        ):
            folded += _as_range(lexemes[place - 3 : place])
        else:
            folded.append(first._replace(sense=Sense.TERM, text=text[first.start : end], end=end, term=term))
    return _with_functions_in_words(folded, text)


def _as_range(lexemes: list[Lexeme]) -> list[Lexeme]:
    """As in "the day (1-31)"."""
    return [each._replace(sense=Sense.TO if each.text == "-" else Sense.TERM) for each in lexemes]


def _with_functions_in_words(lexemes: list[Lexeme], text: str) -> list[Lexeme]:
    """Makes one term of "the sum of n" or "s 的长度"."""

    def applied(function: str, operand: Lexeme, start: int, end: int) -> Lexeme:
        return Lexeme(Sense.TERM, text[start:end], start, end, joined(f"{function}(%s)", operand.term))

    forwards: list[Lexeme] = []
    for each in lexemes:
        if each.sense in _SUFFIXES and forwards and forwards[-1].term.symbols and not each.text.isascii():
            forwards[-1] = applied(_SUFFIXES[each.sense], forwards[-1], forwards[-1].start, each.end)
        elif each.term.symbol and [one.sense for one in forwards[-2:]] == [Sense.LENGTH, Sense.STRINGS]:
            forwards[-1] = each  # As in "the length of the string s".
        else:
            forwards.append(each)
    backwards: list[Lexeme] = []
    for each in reversed(forwards):
        later = backwards[-1] if backwards else each
        is_applied = each.sense in _PREFIXES and later.term.symbols and each.text.isascii()
        if is_applied and (each.sense is not Sense.LENGTH or " of " in text[each.end : later.start + 1]):
            backwards[-1] = applied(_PREFIXES[each.sense], later, each.start, later.end)
        else:
            backwards.append(each)
    return backwards[::-1]


class _TermParser:
    """Each method reads the longest term of its kind that begins at a place."""

    def __init__(self, lexemes: list[Lexeme]) -> None:
        self._lexemes = lexemes
        self._known: dict[int, Parsed] = {}

    def _text(self, place: int) -> str:
        return self._lexemes[place].text if place < len(self._lexemes) else ""

    def sum(self, place: int, depth: int) -> Parsed:
        if place not in self._known:
            self._known[place] = (
                self._chain(place, depth, ("+", "-"), self._product) if depth < _DEEPEST else None
            )
        parsed = self._known[place]
        if parsed and self._text(parsed[1]) == "+" and self._text(parsed[1] + 1).startswith(".."):
            last = self.sum(parsed[1] + 3, depth + 1)
            if last and last[0].symbol:  # As in a_1 + ... + a_n.
                return joined("sum(%s)", last[0]), last[1]
        return parsed

    def _product(self, place: int, depth: int) -> Parsed:
        return self._chain(place, depth, ("*", "/"), self._power)

    def _chain(
        self, place: int, depth: int, signs: tuple[str, ...], operand: Callable[[int, int], Parsed]
    ) -> Parsed:
        left = operand(place, depth)
        while left and len(left[0].text) < _LONGEST:
            sign = self._text(left[1])
            is_implied = "*" in signs and self._is_factor(left[1])
            right = operand(left[1] + (not is_implied), depth) if sign in signs or is_implied else None
            if not right:
                break
            left = joined(f"%s {'*' if is_implied else sign} %s", left[0], right[0]), right[1]
        return left

    def _is_factor(self, place: int) -> bool:
        """As in `2n` and `n(n - 1)`."""
        if place >= len(self._lexemes):
            return False
        before, this = self._lexemes[place - 1 : place + 1]
        if this.text == "(" and self._text(place + 2) in ("+", "-") and before.sense is Sense.SYMBOL:
            return self._text(place + 1) == before.text or before.end == this.start
        return before.end == this.start and (this.sense is Sense.SYMBOL or this.text == "(")

    def _power(self, place: int, depth: int) -> Parsed:
        if depth >= _DEEPEST:
            return None
        if self._text(place) == "-" or (self._text(place) == "+" and self._text(place + 1).isdigit()):
            operand = self._power(place + 1, depth + 1)
            return operand and (joined(self._text(place).strip("+") + "%s", operand[0]), operand[1])
        base = self._atom(place, depth)
        if base and self._text(base[1]) == "^" and (exponent := self._power(base[1] + 1, depth + 1)):
            return joined("%s**%s", base[0], exponent[0]), exponent[1]
        return base

    def _atom(self, place: int, depth: int) -> Parsed:
        text = self._text(place)
        if not text:
            return None
        if self._lexemes[place].sense in (Sense.NUMBER, Sense.SYMBOL):
            return self._lexemes[place].term, place + 1
        if text in ("min", "max") and self._text(place + 1) in ("(", "{"):
            return self._call(text, place + 2, depth)
        if text in FUNCTIONS and self._lexemes[place].sense is Sense.SIGN:
            limit = self._atom(place + 2, depth + 1) if self._text(place + 1) == "^" else None
            operand = self._product(limit[1] if limit else place + 1, depth + 1) if depth < _DEEPEST else None
            form = {"sqrt": "(%s)**0.5", "floor": "%s"}.get(text, f"{text}(%s)")
            return operand and (joined(form, operand[0]), operand[1])
        closer = {"(": ")", "{": "}", "|": "|"}.get(text)
        inner = self.sum(place + 1, depth + 1) if closer else None
        if not inner or self._text(inner[1]) != closer or re.fullmatch("[0-9]+ - [0-9]+", inner[0].text):
            return None
        is_atom = inner[1] == place + 2
        return joined("abs(%s)" if text == "|" else "%s" if is_atom else "(%s)", inner[0]), inner[1] + 1

    def _call(self, function: str, place: int, depth: int) -> Parsed:
        arguments = []
        while argument := self.sum(place, depth + 1):
            arguments.append(argument[0])
            place = argument[1] + 1
            if self._text(argument[1]) in (")", "}") and len(arguments) > 1:
                return joined(f"{function}({', '.join(['%s'] * len(arguments))})", *arguments), place
            if self._text(argument[1]) != ",":
                break
        return None
