"""The `json` checker: where two texts first differ as sequences of JSON values."""

import json
import math
import re
from collections.abc import Iterator
from decimal import Context, Decimal, localcontext
from itertools import zip_longest
from typing import Any, NamedTuple

from judge.core.comparison import Comparison
from judge.core.text import one_line

_WORD = re.compile(r"[^ \t\r\n]+")
_NOTHING = object()


class _JsonInteger(Decimal):
    """A number that is written without a point or an exponent. Unlike `int`, it reads any length quickly."""


class _JsonConstant(NamedTuple):
    """Text between values that is not JSON, such as a case's header. It must match as it is."""

    text: str
    fault: str


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise ValueError("an object has the same key twice")
    return members


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_JsonInteger, parse_float=Decimal, parse_constant=Decimal
)


def json_difference(expected: bytes, got: bytes, rule: Comparison) -> str:
    """The first difference, named by its path, as in `$.rows[2]`. Empty if there is none."""
    pairs = zip_longest(_values(expected), _values(got), fillvalue=_NOTHING)
    for number, (wanted, given) in enumerate(pairs, 1):
        if difference := _difference(wanted, given, rule):
            return difference if number == 1 else f"value {number}: {difference}"
    return ""


def _values(content: bytes) -> Iterator[object]:
    text, end = content.decode("utf-8", "surrogateescape"), 0
    while word := _WORD.search(text, end):
        try:
            value, end = _DECODER.raw_decode(text, word.start())
        except json.JSONDecodeError as error:
            value, end = _JsonConstant(word[0], f"line {error.lineno}, column {error.colno}"), word.end()
        except ValueError as error:
            value, end = _JsonConstant(word[0], str(error)), word.end()
        except (RecursionError, ArithmeticError):
            value, end = (
                _JsonConstant(word[0], "it is nested too deeply, or a number is out of range"),
                word.end(),
            )
        if end < word.end() and not isinstance(value, list | dict | str):  # As in `007` or `nullable`.
            value, end = _JsonConstant(word[0], "it is not a number, true, false or null"), word.end()
        yield value


def _difference(expected: object, got: object, rule: Comparison) -> str:
    waiting = [("$", expected, got)]
    while waiting:
        path, wanted, given = waiting.pop()
        if isinstance(wanted, list) and isinstance(given, list):
            items = enumerate(zip_longest(wanted, given, fillvalue=_NOTHING))
            waiting += reversed([(f"{path}[{index}]", *pair) for index, pair in items])
        elif isinstance(wanted, dict) and isinstance(given, dict):
            waiting += [
                (path + _step(key), wanted.get(key, _NOTHING), given.get(key, _NOTHING))
                for key in reversed(wanted | given)
            ]
        elif (
            isinstance(given, _JsonConstant)
            and not isinstance(wanted, _JsonConstant)
            and wanted is not _NOTHING
        ):
            return f"the output is not JSON ({given.fault})"
        elif not _is_same(wanted, given, rule):
            difference = f"expected {_shown(wanted)}, got {_shown(given)}"
            return difference if path == "$" else f"at {one_line(path, 120)}: {difference}"
    return ""


def _step(key: str) -> str:
    return f".{key}" if key.isidentifier() else f"[{_shown(key)}]"


def _is_same(wanted: object, given: object, rule: Comparison) -> bool:
    if isinstance(wanted, Decimal) and isinstance(given, Decimal):
        return _is_same_number(wanted, given, rule)
    if isinstance(wanted, _JsonConstant) and isinstance(given, _JsonConstant):
        wanted, given = wanted.text, given.text
    if rule.ignore_case and isinstance(wanted, str) and isinstance(given, str):
        return wanted.lower() == given.lower()
    return type(wanted) is type(given) and wanted == given


def _is_same_number(wanted: Decimal, given: Decimal, rule: Comparison) -> bool:
    if wanted == given or (wanted.is_nan() and given.is_nan()):
        return True
    is_whole = isinstance(wanted, _JsonInteger)
    if (is_whole and isinstance(given, _JsonInteger)) or not (math.isfinite(wanted) and math.isfinite(given)):
        return False
    if not is_whole and float(wanted) == float(given):  # Two spellings of one double.
        return True
    absolute, relative = (Decimal(repr(bound or 0)) for bound in (rule.absolute, rule.relative))
    with localcontext(Context(prec=100, traps=[])):
        # A whole number may be written as a real, but its tolerance does not grow with it.
        return abs(given - wanted) <= max(absolute, relative if is_whole else relative * abs(wanted))


def _shown(value: object) -> str:
    if value is _NOTHING:
        return "nothing"
    if isinstance(value, list | dict):
        return f"{'a list' if isinstance(value, list) else 'an object'} of {len(value)}"
    if isinstance(value, Decimal):
        return one_line(str(value), 60)
    text = value.text if isinstance(value, _JsonConstant) else json.dumps(value, ensure_ascii=False)
    return one_line(text[:200].encode("utf-8", "backslashreplace").decode(), 60)
