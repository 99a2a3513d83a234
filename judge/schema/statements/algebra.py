"""Simplifies formulas, and solves an inequality for one of its names."""

import ast
import functools

from judge.core.errors import UsageError
from judge.schema.parts.formulas import constant, evaluator, literal, names_in

Linear = dict[str, float]
"""The factor of each summand. The constant's key is empty."""


def tree_of(formula: str) -> ast.expr:
    return ast.parse(formula, mode="eval").body


@functools.lru_cache(4096)
def tidy(formula: str) -> str | None:
    """With its like terms gathered. None if it is no formula, or its numbers are too large."""
    try:
        evaluator(formula)
        return _written(linear(tree_of(formula)))
    except (UsageError, ArithmeticError, TypeError, ValueError):
        return None


def linear(node: ast.expr) -> Linear:
    text = ast.unparse(node)
    if not names_in(text):
        return {"": +constant(text)}
    match node:
        case ast.UnaryOp(ast.USub(), operand):
            return _scaled(linear(operand), -1)
        case ast.BinOp(first, ast.Add() | ast.Sub() as sign, second):
            left, right = linear(first), _scaled(linear(second), 1 if isinstance(sign, ast.Add) else -1)
            return {key: left.get(key, 0) + right.get(key, 0) for key in left | right}
        case ast.BinOp(first, ast.Mult(), second):
            for factor, other in ((linear(first), second), (linear(second), first)):
                if set(factor) == {""} and "/" not in text:
                    return _scaled(linear(other), factor[""])
    return {text: 1}


def _scaled(summands: Linear, factor: float) -> Linear:
    return {key: value * factor for key, value in summands.items()}


def _written(summands: Linear) -> str:
    text = ""
    for key, factor in sorted(summands.items(), key=lambda each: (each[1] < 0, not each[0])):
        size = literal(round(abs(factor), 15))
        if "/" in key and (abs(factor) != 1 or (factor < 0 and not text)):
            key = f"({key})"
        if factor:
            text += (" - " if factor < 0 else " + ") + (
                size if not key else key if size == "1" else f"{size} * {key}"
            )
    return text.removeprefix(" + ").replace(" - ", "-", text.startswith(" - ")) or "0"


def solved(name: str, left: str, right: str) -> tuple[bool, str] | None:
    """From `left <= right`, whether the name is bounded from above, and by what.

    Factors and divisors that are names are taken to be positive, as sizes are.
    """
    summands = linear(tree_of(f"{left} - ({right})"))
    holding = [key for key, factor in summands.items() if key and factor and name in names_in(key)]
    if len(holding) != 1:
        return None
    factor = summands.pop(holding[0])
    limit = _written(_scaled(summands, -1 if factor > 0 else 1))
    limit = limit if abs(factor) == 1 else f"({limit}) / {abs(factor)}"
    return _isolated(name, tree_of(holding[0]), factor > 0, limit)


def _isolated(name: str, node: ast.expr, is_high: bool, limit: str) -> tuple[bool, str] | None:
    if isinstance(node, ast.Name):
        return (is_high, text) if (text := tidy(limit)) else None
    if not isinstance(node, ast.BinOp):
        return None
    left, right = ast.unparse(node.left), ast.unparse(node.right)
    is_left = name in names_in(left)
    if is_left and name in names_in(right):
        return None
    own, other = (left, right) if is_left else (right, left)
    if isinstance(node.op, ast.Mult):
        limit = f"({limit}) / ({other})"
    elif isinstance(node.op, ast.Div) and is_left:
        limit = f"({limit}) * ({other})"
    elif isinstance(node.op, ast.Div) and not is_high and (constant(limit) or 0) > 0:
        is_high, limit = True, f"({other}) / ({limit})"
    else:
        return None
    return solved(name, own, limit) if is_high else solved(name, limit, own)


def in_integers(formula: str, is_high: bool = True) -> str:
    """Rounded inwards."""
    match tree_of(formula):
        case ast.BinOp(top, ast.Div(), bottom) if not is_high:
            above, below = ast.unparse(top), ast.unparse(bottom)
            formula = ast.unparse(tree_of(f"({tidy(f'{above} + ({below}) - 1')}) / ({below})"))
    return formula.replace(" / ", " // ")
