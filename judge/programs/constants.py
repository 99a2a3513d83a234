"""The whole numbers that a program's source states, with constant expressions worked out."""

import ast
import contextlib
import functools
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from judge.core.program import Program
from judge.programs.parsing import code_only

_LONGEST_SOURCE, _LONGEST_EXPRESSION, _LARGEST = 100_000, 24, 2**64
_CAST = re.compile(
    r"\((?:\s*(?:unsigned|long|int|ll|LL|ull|u?int\d+_t|size_t))+\s*\)|\bint(?=\()|\bas [iu]\w+"
)
_TYPE = re.compile(r":\s*\w+\s*(?==)|\s+u?int\d*\s*(?==)")  # As in `N: usize = 5` and `N int = 5`.
_TOKEN = re.compile(r"\d(?:[eE][+-]\d|'\d|\.(?!\.)|\w)*|\w+|<<|\*\*|[=!<>+*/-]=|[^ \t\r]")
_NUMBER = re.compile(r"0x[\da-f]+|0b[01]+|[\d.]+(e[+-]?\d+)?")
_SIGNS = frozenset(["+", "-", "*", "/", "**", "<<", "(", ")"])
_OPERATORS: dict[type, Callable[[Any, Any], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
}


@functools.lru_cache(64)
def constants_of(program: Program) -> tuple[int, ...]:
    """In the order of the source, in any language. `2 * N + 5` counts as one number if `N` is set once."""
    return tuple(dict.fromkeys(_constants(code_of(program))))


@functools.lru_cache(64)
def code_of(program: Program) -> str:
    """The text of its sources, with spaces for comments and strings."""
    source = "\n".join(program.text_of(name) for name in program.sources)
    return code_only(source[:_LONGEST_SOURCE], program.language.id)


def _constants(code: str) -> Iterator[int]:
    tokens = _TOKEN.findall(_TYPE.sub("", _CAST.sub("", code)))
    assigned = [tokens[at - 1] for at, token in enumerate(tokens) if re.fullmatch(r"[-+*/]?=", token)]
    named: dict[str, int] = {}
    at = 0
    while at < len(tokens):
        value, length = _longest_constant(tokens[at : at + _LONGEST_EXPRESSION], named)
        if value is not None:
            yield value
            before = tokens[max(0, at - 2) : at]
            if before[:1] == ["define"]:
                named[before[1]] = value
            elif before[1:] == ["="] and assigned.count(before[0]) == 1:
                named[before[0]] = value
        at += length


def _longest_constant(tokens: list[str], named: Mapping[str, int]) -> tuple[int | None, int]:
    """The value of the constant expression that the tokens begin with, and how many of them it takes."""
    if tokens[0] in _SIGNS and tokens[0] != "(":
        return None, 1
    words = []
    for token in tokens:
        number = _NUMBER.match(re.sub("[_']", "", token.lower())) if token[0].isdigit() else None
        if not (number or token in named or token in _SIGNS):
            break
        words.append(number[0] if number else str(named.get(token, token)))
    for length in range(len(words), 0, -1):
        with contextlib.suppress(SyntaxError, ValueError, ArithmeticError, TypeError):
            value = _value(ast.parse(" ".join(words[:length]), mode="eval").body)
            if value == int(value):
                return int(value), length
    return None, 1


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(int(value) | float(value)):
            pass
        case ast.UnaryOp(ast.USub(), operand):
            value = -_value(operand)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            second = _value(right)
            if isinstance(sign, ast.Pow | ast.LShift) and second > 64:
                raise OverflowError
            value = _OPERATORS[type(sign)](_value(left), second)
        case _:
            raise ValueError
    if abs(value) > _LARGEST:
        raise OverflowError
    return int(value) if value == int(value) else value
