"""Checks, evaluates and writes formulas. Their text is parsed, and never run."""

import ast
import functools
import math
import operator
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from judge.core.errors import UsageError
from judge.core.text import one_line
from judge.shapes import rules

Values = dict[str, Any]
Evaluator = Callable[[Values], Any]

EVERY = "every_"
RULES = (
    *("are_distinct", "are_powers_of_two", "are_primes", "is_acyclic", "is_power_of_two", "is_prime"),
    *("is_sorted", "is_symmetric", "column", "diagonal", "holds", "joins", "reached", "remainders"),
    *("are_apart", "is_date", "roots"),
)
FUNCTIONS: dict[str, Callable[..., Any]] = {each.__name__: each for each in (abs, len, max, min, set, sum)}
FUNCTIONS |= {name: getattr(rules, name) for name in RULES}
_MOST_BITS, _DEEPEST = 14_000, 60


def _power(base: float, exponent: float) -> float:
    if abs(base) > 1 and exponent > _MOST_BITS / math.log2(abs(base)):
        raise OverflowError("a power is too large")
    return base**exponent  # type: ignore[no-any-return]


def _product(left: float, right: float) -> float:
    if isinstance(product := left * right, int) and product.bit_length() > _MOST_BITS:
        raise OverflowError("a product is too large")
    return product


_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: _product,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}


def _refusal(text: str, cause: object) -> UsageError:
    return UsageError(f"'{one_line(text, 60)}' is no usable formula: {cause}")


@functools.lru_cache(4096)
def _parsed(text: str) -> ast.expr:
    """In brackets, so that what is accepted is sure to be one argument of a call."""
    try:
        outer = ast.parse(f"[{text}]", mode="eval").body if text.isprintable() else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        outer = None
    if not isinstance(outer, ast.List) or len(outer.elts) != 1:
        raise _refusal(text, "it is not one expression")
    return outer.elts[0]


def _variables(node: ast.AST) -> Iterator[ast.Name]:
    called = {each.func for each in ast.walk(node) if isinstance(each, ast.Call)}
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return (each for each in names if each not in called and each.id != "inf")


def names_in(text: str) -> set[str]:
    return {each.id for each in _variables(_parsed(text))}


def added_names_in(text: str) -> set[str]:
    """Without those that are only ever subtracted."""
    node = _parsed(text)
    taken = (
        each.right for each in ast.walk(node) if isinstance(each, ast.BinOp) and type(each.op) is ast.Sub
    )
    subtracted = {name for each in taken for name in _variables(each)}
    return {each.id for each in _variables(node) if each not in subtracted}


def is_condition(text: str) -> bool:
    """Whether it says something of some value, and is not just a number."""
    return isinstance(_parsed(text), ast.Compare | ast.BoolOp | ast.Call) and bool(names_in(text))


def clauses_of(condition: str) -> Iterator[str]:
    """Conditions that together say the same. An equation is two inequalities, which bisection can meet."""
    node = _parsed(condition)
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
        yield from (clause for each in node.values for clause in clauses_of(ast.unparse(each)))
    elif isinstance(node, ast.Compare) and "%" not in ast.unparse(node):
        for left, op, right in zip([node.left, *node.comparators], node.ops, node.comparators, strict=False):
            signs = [ast.LtE(), ast.GtE()] if isinstance(op, ast.Eq) else [op]
            yield from (ast.unparse(ast.Compare(left, [sign], [right])) for sign in signs)
    else:
        yield ast.unparse(node)


def is_monotone(condition: str) -> bool:
    """Whether it is likely to hold at an end of a range, if it holds anywhere."""
    nodes = list(ast.walk(_parsed(condition)))
    calls = {ast.unparse(each.func) for each in nodes if isinstance(each, ast.Call)}
    return calls <= {"min", "max", "len", "sum"} and not any(
        isinstance(each, ast.Mod | ast.Eq | ast.In | ast.Not | ast.Subscript) for each in nodes
    )


def imports_of(text: str) -> set[str]:
    """The names in it that Python does not know unasked."""
    return {each.id for each in ast.walk(_parsed(text)) if isinstance(each, ast.Name)} & {"inf", *RULES}


def with_names(text: str, new_names: Mapping[str, str]) -> str:
    """The checked text, with some of its variables renamed."""
    evaluator(text)
    node = _parsed(text)
    data, end, pieces = f"[{text}]".encode(), node.col_offset, []
    for each in sorted(_variables(node), key=lambda each: each.col_offset):
        pieces += [data[end : each.col_offset].decode(), new_names.get(each.id, each.id)]
        end = each.end_col_offset or 0
    return "".join([*pieces, data[end : node.end_col_offset].decode()])


@functools.lru_cache(4096)
def evaluator(text: str) -> Evaluator:
    """Raises UsageError for anything but arithmetic, comparisons and the known functions."""
    try:
        return _compiled(_parsed(text), 0)
    except (ArithmeticError, TypeError, ValueError, LookupError) as error:
        raise _refusal(text, error) from None


def constant(text: str) -> Any:
    """Its value, or None if it depends on a field."""
    return None if names_in(text) else evaluator(text)({})


def _compiled(node: ast.expr, depth: int) -> Evaluator:
    if depth > _DEEPEST:
        raise ValueError("it is nested too deeply")
    evaluate = _evaluator_of(node, lambda inner: _compiled(inner, depth + 1))
    if any(_variables(node)):
        return evaluate
    value = evaluate({})
    return lambda _: value


def _evaluator_of(node: ast.expr, compiled: Callable[[ast.expr], Evaluator]) -> Evaluator:
    match node:
        case ast.Constant(int() | float() | str() as value):
            return lambda _: value
        case ast.Name("inf"):
            return lambda _: math.inf
        case ast.Name(name):
            return operator.itemgetter(name)
        case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
            apply, only = _OPERATORS[type(op)], compiled(operand)
            return lambda values: apply(only(values))
        case ast.BinOp(first, op, second) if type(op) in _OPERATORS:
            apply, left, right = _OPERATORS[type(op)], compiled(first), compiled(second)
            return lambda values: apply(+left(values), +right(values))  # The signs refuse text and lists.
        case ast.Compare(first, [op], [second]) if type(op) in _OPERATORS:
            apply, left, right = _OPERATORS[type(op)], compiled(first), compiled(second)
            return lambda values: apply(left(values), right(values))
        case ast.Compare(first, [op, *ops], [second, *rest]) if ops:
            chain: list[ast.expr] = [ast.Compare(first, [op], [second]), ast.Compare(second, ops, rest)]
            return compiled(ast.BoolOp(ast.And(), chain))
        case ast.BoolOp(op, [first, *rest]):
            left, right = compiled(first), compiled(ast.BoolOp(op, rest) if rest[1:] else rest[0])
            if isinstance(op, ast.And):
                return lambda values: left(values) and right(values)
            return lambda values: left(values) or right(values)
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            each_of, collect = list(map(compiled, items)), _COLLECTIONS[type(node)]
            return lambda values: collect([each(values) for each in each_of])
        case ast.Subscript(listed, place):
            whole, at = compiled(listed), compiled(place)
            return lambda values: whole(values)[at(values)]
        case ast.Call(ast.Name(name), items, []) if name in FUNCTIONS:
            each_of, apply = list(map(compiled, items)), FUNCTIONS[name]
            return lambda values: apply(*[each(values) for each in each_of])
    raise ValueError("only numbers, names, arithmetic, comparisons and a few functions may stand in one")


_COLLECTIONS: dict[type[ast.AST], Callable[..., Any]] = {ast.Tuple: tuple, ast.List: list, ast.Set: set}


def literal(value: object) -> str:
    """A value as a formula. Text from an input or a statement must reach one in no other way."""
    if isinstance(value, str):
        return f'"{repr(value)[1:-1]}"' if '"' not in value and "'" not in value else repr(value)
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return literal(int(value))
    digits = str(value).removeprefix("-")
    if isinstance(value, int) and len(digits) > 5 and len(digits.rstrip("0")) == 1:
        factor = "" if digits[0] == "1" else f"{digits[0]} * "
        return f"{'-' if value < 0 else ''}{factor}10**{len(digits) - 1}"
    return repr(value)
