"""Finds a value that is used as only Python 2 allows: a `map` as a list, a quotient as a whole number."""

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Iterator

_ROUNDS = 3
_MODULUS_DIGITS = 8  # As in 10**9 + 7. A fraction may well be taken modulo 86400.
_ITERATORS = ("map", "filter", "zip")
_VIEWS = ("keys", "values", "items")
_LIST_METHODS = ("append", "extend", "insert", "pop", "remove", "reverse", "sort")
_QUOTIENT, _MODULUS, _BINARY_FILE = "a quotient", "a large whole number", "a binary file"
_ROUNDS_DOWN = "`/` rounds down only in Python 2; write `//`"
_EVALUATES = "`input()` gives a number only in Python 2; write `int(input())`"


class ValueKinds:
    """What made each value. A name is followed only if all that is ever assigned to it is of one kind."""

    def __init__(self, nodes: list[ast.AST]) -> None:
        self._bindings = _bindings(nodes)
        self._calls = [node for node in nodes if isinstance(node, ast.Call)]
        self._kinds: dict[str, str] = {}
        for _ in range(_ROUNDS):
            for name, assigned in self._bindings.items():
                self._kinds[name] = self._kind(assigned[0])  # So that `x = x % m` keeps its kind.
                if any(self._kind(value) != self._kinds[name] for value in assigned):
                    self._kinds[name] = ""
        self._may_divide_exactly = any(map(_may_divide_exactly, nodes))

    def misuses(self, node: ast.AST) -> Iterator[str]:
        for value, kinds in self._as_lists(node):
            if (kind := self._kind(value)) in kinds:
                yield f"`{kind}` gives a list only in Python 2; put `list(...)` around it"
        if "input" in map(self._kind, self._as_numbers(node)):
            yield _EVALUATES
        if not self._may_divide_exactly and _QUOTIENT in map(self._kind, self._as_whole(node)):
            yield _ROUNDS_DOWN
        match node:
            case ast.Expr(value) if self._is_print_statement(value):
                yield "`print` is a statement only in Python 2; put all that it prints in its brackets"
            case ast.Call(ast.Attribute(attr="next"), []) if "next" not in self._bindings:
                yield "`.next()` exists only in Python 2; write `next(...)`"
            case ast.Call(ast.Attribute(file, "write"), [text]) if self._is_text_for_bytes(file, text):
                yield "a file opened with 'wb' takes text only in Python 2; open it with 'w'"
            case ast.Call() if self._sorts_by_comparing(node):
                yield "a sort takes a comparing function only in Python 2; give it a `key`"

    def defines(self, name: str) -> bool:
        return name in self._bindings and name not in sys.stdlib_module_names

    def needs_python_3(self, misuses: list[str]) -> bool:
        """Python 2 would print the brackets of `print()`, and evaluate a line of text given to `input()`."""
        converted = {each for call in self._calls_of("int", "float") for each in call.args}
        reads_text = any(call not in converted for call in self._calls_of("input"))
        prints_empty_line = any(not call.args for call in self._calls_of("print"))
        return prints_empty_line or (reads_text and _EVALUATES not in misuses)

    def _calls_of(self, *names: str) -> list[ast.Call]:
        return [call for call in self._calls if self._built_in(call) in names]

    def _built_in(self, call: ast.Call) -> str:
        return call.func.id if isinstance(call.func, ast.Name) and call.func.id not in self._bindings else ""

    def _kind(self, value: ast.expr | None) -> str:
        match value:
            case ast.Name(name):
                return self._kinds.get(name, "")
            case ast.Call(ast.Attribute(attr=method), []) if method in _VIEWS:
                return "" if method in self._bindings else method
            case ast.Call(ast.Name("open"), [_, ast.Constant("wb")]):
                return _BINARY_FILE
            case ast.Call():
                return self._built_in(value)
            case ast.BinOp(op=ast.Div()):
                return _QUOTIENT
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Mod(), _):
                kind = self._kind(left)
                return kind if kind in (_QUOTIENT, _MODULUS) else ""
            case ast.Constant(int(number)) if number >= 10**_MODULUS_DIGITS:
                return _MODULUS
            case ast.BinOp(ast.Constant(10), ast.Pow(), ast.Constant(int(power))) if power >= _MODULUS_DIGITS:
                return _MODULUS
        return ""

    def _as_lists(self, node: ast.AST) -> list[tuple[ast.expr, tuple[str, ...]]]:
        """The values that `node` treats as lists, each with the kinds that Python 3 would refuse there."""
        lazy = (*_ITERATORS, *_VIEWS, "range")
        match node:
            case ast.Subscript(value, ctx=ast.Load()):
                return [(value, (*_ITERATORS, *_VIEWS))]
            case ast.Subscript(value):
                return [(value, lazy)]
            case ast.Call(ast.Attribute(value, method)) if method in _LIST_METHODS:
                return [(value, lazy)]
            case ast.BinOp(left, ast.Add(), right) if ast.List in (type(left), type(right)):
                return [(left, lazy), (right, lazy)]
            case ast.Call(args=[value]) if self._built_in(node) in ("len", "reversed"):
                return [(value, _ITERATORS)]
        return []

    def _as_numbers(self, node: ast.AST) -> list[ast.expr]:
        match node:
            case ast.Call(args=given) if self._built_in(node) == "range":
                return given
            case ast.BinOp(left, ast.Add() | ast.Sub(), ast.Constant(int())):
                return [left]
            case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [ast.Constant(int())]):
                return [left]
        return []

    def _as_whole(self, node: ast.AST) -> list[ast.expr]:
        """An index is not among them, since a dictionary takes any number."""
        match node:
            case ast.Call(args=given) if self._built_in(node) == "range":
                return given
            case ast.Subscript(slice=ast.Slice(lower, upper)):
                return [each for each in (lower, upper) if each]
            case ast.BinOp(left, ast.Mod(), right) if self._kind(right) == _MODULUS:
                return [left]
        return []

    def _is_print_statement(self, value: ast.expr) -> bool:
        """Python 3 compiles `print >>f, x` and `print("%d") % x`, with another meaning."""
        first = value.elts[0] if isinstance(value, ast.Tuple) and value.elts else value
        leftmost = _leftmost(first)
        name = leftmost.func if isinstance(leftmost, ast.Call) else leftmost
        if not isinstance(name, ast.Name) or name.id != "print" or "print" in self._bindings:
            return False
        # `print(x), exit()` is sound Python 3 on one line.
        others = value.elts[1:] if isinstance(value, ast.Tuple) else []
        return leftmost is not first or any(not isinstance(each, ast.Call) for each in others)

    def _is_text_for_bytes(self, file: ast.expr, written: ast.expr) -> bool:
        start = _leftmost(written)
        is_text = isinstance(start, ast.Constant) and isinstance(start.value, str)
        return is_text and self._kind(file) == _BINARY_FILE

    def _sorts_by_comparing(self, call: ast.Call) -> bool:
        is_method = isinstance(call.func, ast.Attribute) and call.func.attr == "sort"
        if not (self._built_in(call) == "sorted" or (is_method and "sort" not in self._bindings)):
            return False
        has_lambda = any(isinstance(each, ast.Lambda) for each in call.args)
        return has_lambda or any(keyword.arg == "cmp" for keyword in call.keywords)


def _leftmost(value: ast.expr) -> ast.expr:
    while isinstance(value, ast.BinOp):
        value = value.left
    return value


def _bindings(nodes: list[ast.AST]) -> dict[str, list[ast.expr | None]]:
    """All that each name is given, in whichever scope. None is for a value that cannot be seen."""
    assigned = {
        target: node.value for node in nodes if isinstance(node, ast.Assign) for target in node.targets
    }
    for node in nodes:
        if isinstance(node, ast.withitem) and node.optional_vars:
            assigned[node.optional_vars] = node.context_expr
    found: dict[str, list[ast.expr | None]] = defaultdict(list)
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store()) | ast.Attribute(attr=name, ctx=ast.Store()):
                found[name].append(assigned.get(node))
            case ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
                found[name].append(None)
            case ast.alias(name, other):
                found[other or name].append(None)
    return dict(found)


def _may_divide_exactly(node: ast.AST) -> bool:
    """Signs of fractions, or of habits from Python 3."""
    match node:
        case ast.BinOp(op=ast.FloorDiv()) | ast.AugAssign(op=ast.FloorDiv()) | ast.Constant(float()):
            return True
        case ast.Name("float" | "Fraction" | "Decimal" | "round") | ast.ImportFrom("__future__"):
            return True
        case ast.Constant(str(text)) if re.search(r"[%:][\d.]*f", text):
            return True
        case ast.Call(ast.Name("int"), [ast.BinOp(op=ast.Div())]):
            return True
        case ast.Call(ast.Name("list"), [ast.Call(ast.Name("map"))]):
            return True
    return False
