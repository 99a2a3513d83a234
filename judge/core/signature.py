"""A function's signature, in Python's notation: `top(xs: list[int], k: int) -> list[int]`."""

import ast
import functools
import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from judge.core.errors import UsageError, did_you_mean
from judge.core.text import one_line

_LONGEST = 4000
_EXAMPLE = "top(xs: list[int], k: int) -> list[int]"


class Sort(StrEnum):
    """What a type is, apart from the types that it holds."""

    ANY = "Any"
    NONE = "None"
    BOOL = "bool"
    INT = "int"
    FLOAT = "float"
    STR = "str"
    LIST = "list"
    SET = "set"
    SERIES = "series"
    """A tuple of any length."""
    TUPLE = "tuple"
    DICT = "dict"
    UNION = "union"
    LIST_NODE = "ListNode"
    TREE_NODE = "TreeNode"


SEQUENCES = (Sort.LIST, Sort.SET, Sort.SERIES)
NODES = (Sort.LIST_NODE, Sort.TREE_NODE)
_CHANGEABLE = (Sort.LIST, Sort.SET, Sort.DICT, *NODES)
_NAMES: dict[str, Sort] = {sort.lower(): sort for sort in Sort if sort not in (Sort.SERIES, Sort.UNION)}
_NAMES |= dict.fromkeys(("sequence", "mutablesequence", "iterable", "iterator", "collection"), Sort.LIST)
_NAMES |= dict.fromkeys(("mapping", "mutablemapping", "defaultdict", "ordereddict"), Sort.DICT)
_NAMES |= {"frozenset": Sort.SET, "object": Sort.ANY, "string": Sort.STR, "void": Sort.NONE}


class ValueType(NamedTuple):
    sort: Sort
    parts: "tuple[ValueType, ...]" = ()
    """The type of an element; of a key and a value; of each place in a tuple; of each alternative."""

    def __str__(self) -> str:
        if self.sort is Sort.UNION:
            return " | ".join(map(str, self.parts))
        if self.sort is Sort.SERIES:
            return f"tuple[{self.parts[0]}, ...]"
        return f"{self.sort}[{', '.join(map(str, self.parts))}]" if self.parts else str(self.sort)

    def sorts(self) -> set[Sort]:
        """Its own, and those that it holds at any depth."""
        return {self.sort}.union(*(part.sorts() for part in self.parts))


ANY, NONE, INT, STR = (ValueType(sort) for sort in (Sort.ANY, Sort.NONE, Sort.INT, Sort.STR))


class Argument(NamedTuple):
    name: str
    type: ValueType = ANY


class Signature(NamedTuple):
    name: str
    arguments: tuple[Argument, ...] = ()
    result: ValueType = ANY
    changed: tuple[int, ...] = ()
    """The arguments that it changes in place. They are judged in place of a result."""

    def __str__(self) -> str:
        arguments = (name if kind == ANY else f"{name}: {kind}" for name, kind in self.arguments)
        result = "" if self.result == ANY else f" -> {self.result}"
        return f"{self.name}({', '.join(arguments)}){result}"

    def sorts(self) -> set[Sort]:
        return self.result.sorts().union(*(each.type.sorts() for each in self.arguments))

    def changeable(self) -> tuple[int, ...]:
        """The arguments that a function could change in place; those of no stated type come last."""
        sorts = [each.type.sort for each in self.arguments]
        return tuple(
            at for wanted in (_CHANGEABLE, [Sort.ANY]) for at, sort in enumerate(sorts) if sort in wanted
        )


def is_same_name(one: str, other: str) -> bool:
    """Whether they differ only as the customs of languages do: `top_k`, `topK` and `TopK`."""
    return one.replace("_", "").lower() == other.replace("_", "").lower()


def union_of(types: list[ValueType]) -> ValueType:
    """An empty list or tree needs no None beside it."""
    flat = [part for each in types for part in (each.parts if each.sort is Sort.UNION else [each])]
    if any(each.sort in NODES for each in flat):
        flat = [each for each in flat if each != NONE]
    distinct = tuple(sorted(dict.fromkeys(flat), key=lambda each: each == NONE))
    if ANY in distinct:
        return ANY
    return distinct[0] if len(distinct) == 1 else ValueType(Sort.UNION, distinct)


def parse_signature(text: str) -> Signature:
    """Any type may be left out. The result may name the arguments that are changed in place: `-> xs`."""
    line = re.sub(r"^def\s+|:$", "", text.strip())
    try:
        (node,) = ast.parse(f"def {line if '(' in line else line + '()'}: 0"[:_LONGEST]).body
        if not isinstance(node, ast.FunctionDef) or len(node.body) > 1:
            raise ValueError
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise UsageError(f"'{one_line(text, 200)}' is not a signature such as '{_EXAMPLE}'") from None
    return signature_of(node)


def signature_of(node: ast.FunctionDef, is_strict: bool = True) -> Signature:
    """Unless `is_strict`, a type that cannot be passed is left unstated."""

    def stated(annotation: ast.expr | None) -> ValueType:
        try:
            return _type_of(annotation) if annotation else ANY
        except UsageError:
            if is_strict:
                raise
            return ANY

    listed = [*node.args.posonlyargs, *node.args.args]
    listed = listed[1:] if listed and listed[0].arg in ("self", "cls") else listed
    arguments = tuple(Argument(each.arg, stated(each.annotation)) for each in listed)
    names = [each.name for each in arguments]
    named = [ast.unparse(each) for each in _items(node.returns)] if node.returns else []
    if named and all(each in names and each.lower() not in _NAMES for each in named):
        return Signature(node.name, arguments, NONE, tuple(map(names.index, named)))
    return Signature(node.name, arguments, stated(node.returns))


@functools.lru_cache(256)
def parse_type(text: str) -> ValueType:
    try:
        return _type_of(ast.parse(text[:_LONGEST], mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise UsageError(f"'{one_line(text, 200)}' is not a type such as list[int]") from None


def _items(node: ast.expr) -> Iterator[ast.expr]:
    return iter(node.elts if isinstance(node, ast.Tuple) else [node])


def _type_of(node: ast.expr) -> ValueType:
    match node:
        case ast.Constant(None):
            return NONE
        case ast.Constant(str(quoted)):
            return parse_type(quoted)
        case ast.BinOp(left, ast.BitOr(), right):
            return union_of([_type_of(left), _type_of(right)])
        case ast.Subscript(outer, inner):
            return _applied(ast.unparse(outer), list(_items(inner)))
    return _applied(ast.unparse(node), [])


def _applied(written: str, inner: list[ast.expr]) -> ValueType:
    name = written.rpartition(".")[2].lower()
    if name in ("optional", "union") and inner:
        return union_of([*map(_type_of, inner), *([NONE] if name == "optional" else [])])
    if name not in _NAMES:
        known = [str(sort) for sort in Sort if sort.lower() in _NAMES]
        raise UsageError(f"the type '{one_line(written, 60)}' cannot be passed{did_you_mean(written, known)}")
    sort: Sort = _NAMES[name]
    if sort is Sort.TUPLE and (not inner or ast.unparse(inner[-1]) == "..."):
        sort, inner = Sort.SERIES, inner[:-1]
    wanted = len(inner) if sort is Sort.TUPLE else 2 if sort is Sort.DICT else int(sort in SEQUENCES)
    parts = tuple(map(_type_of, inner)) or (ANY,) * wanted
    if len(parts) != wanted:
        raise UsageError(f"the type '{written}' takes {wanted} in its brackets, not {len(parts)}")
    if sort is Sort.DICT and parts[0] not in (ANY, INT, STR):
        raise UsageError(f"the keys of a dict must be int or str, not {parts[0]}")
    return ValueType(sort, parts)
