"""Example calls: a problem's tests, and the doctests and asserts in a Python reference."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from judge.core import store
from judge.core.errors import UsageError
from judge.core.input import File, spool_of
from judge.core.problem import Test
from judge.core.program import Family, Program
from judge.core.signature import is_same_name
from judge.core.text import decode_typed, one_line
from judge.programs.functions.python import parsed
from judge.schema.values.calls import written

_LONGEST_IN_PROSE = 2000
_LOWER_CASE_WORDS = {"true": True, "false": False, "null": None}


class ExampleCall(NamedTuple):
    """Python's values, in which a tuple is still a tuple."""

    arguments: tuple[Any, ...]
    results: tuple[Any, ...] = ()
    """The result, if it is known."""
    name: str = ""
    """Of the function, where a test is written as a call."""


class _Literals(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(_LOWER_CASE_WORDS[node.id]) if node.id in _LOWER_CASE_WORDS else node


def _literal(node: ast.AST) -> Any:
    """Raises ValueError unless JSON can hold it."""
    try:
        written(value := ast.literal_eval(_Literals().visit(node)))
    except (TypeError, RecursionError) as error:
        raise ValueError from error
    return value


def _expression(text: str) -> ast.expr | None:
    module = parsed(text.strip())
    only = module.body[0] if module and len(module.body) == 1 else None
    return only.value if isinstance(only, ast.Expr) else None


def _as_call(node: ast.AST | None) -> ExampleCall | None:
    if not isinstance(node, ast.Call) or node.keywords:
        return None
    try:
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        return ExampleCall(tuple(map(_literal, node.args)), name=name)
    except ValueError:
        return None


def _value(text: str, where: str) -> tuple[Any, bool]:
    """With whether it is written as JSON, rather than as Python writes it."""
    try:
        return json.loads(text, parse_int=lambda digits: int(Decimal(digits))), True
    except (ValueError, RecursionError):
        pass
    try:
        return _literal(_expression(text) or ast.Pass()), False
    except ValueError:
        shown = one_line(text.strip(), 40)
        raise UsageError(f"{where}: '{shown}' is not a JSON value; a string needs its quotes") from None


def read_test(test: Test, encoding: str) -> tuple[Test, ExampleCall]:
    """A test may also be written in Python's notation, or as a call. It then comes back as JSON."""
    text = decode_typed(spool_of(test.input).read(), encoding or None)
    lines = [(number, line) for number, line in enumerate(re.split(r"\r\n?|\n", text), 1) if line.strip()]
    call = _as_call(_expression(text)) if re.match(r"\s*(?!set\()\w+\(", text) else None
    read = [] if call else [_value(line, f"{test.input.path}:{number}") for number, line in lines]
    if call or not all(is_json for _, is_json in read) or text.startswith("\ufeff"):
        test = replace(test, input=_stored(call.arguments if call else [value for value, _ in read]))
    call = call or ExampleCall(tuple(value for value, _ in read))
    if not test.has_answer:
        return test, call
    result, is_json = _value(
        decode_typed(spool_of(test.answer).read(), encoding or None), f"{test.answer.path}:1"
    )
    return test if is_json else replace(test, answer=_stored([result])), call._replace(results=(result,))


def _stored(values: Any) -> File:
    text = "".join(written(value) + "\n" for value in values)
    return File(str(store.put_blob(text.encode("utf-8", "backslashreplace"))))


def calls_in(program: Program | None, name: str) -> list[ExampleCall]:
    """The calls with constant arguments in a Python source, in its code and in its docstrings."""
    is_python = program and program.sources and program.language.family is Family.PYTHON
    module = parsed(program.text_of(program.main)) if program and is_python else None
    found: list[ExampleCall] = []
    for node in ast.walk(module or ast.Pass()):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            found += _calls_in_prose(node.value, name)
        elif (call := _as_call(node)) and is_same_name(call.name, name):
            found.append(call)
    return list({repr(call.arguments): call for call in found}.values())


def _calls_in_prose(text: str, name: str) -> Iterator[ExampleCall]:
    """A call ends at the first closing bracket that completes it. One that is shown to raise is left out."""
    for start in re.finditer(rf"\b{re.escape(name)} ?\(", text):
        rest = text[start.start() : start.start() + _LONGEST_IN_PROSE]
        for end in re.finditer(r"\)", rest):
            if node := _expression(rest[: end.end()]):
                if (call := _as_call(node)) and not rest[end.end() :].lstrip().startswith("Traceback"):
                    yield call
                break
