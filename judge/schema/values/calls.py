"""A call as text and as values: one line of JSON for each argument."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from judge.core.input import Basis
from judge.core.schema import Field, Keyword, Schema
from judge.core.signature import ANY, NODES, SEQUENCES, Signature, Sort, ValueType, union_of
from judge.core.text import one_line
from judge.schema.values.trees import level_order, tree_of

_PLAIN = {type(None): Sort.NONE, bool: Sort.BOOL, int: Sort.INT, float: Sort.FLOAT, str: Sort.STR}
_CONTAINERS: dict[type, Sort] = {tuple: Sort.SERIES, set: Sort.SET}
_LONGEST_RECORD = 4


def schema_of(signature: Signature) -> Schema:
    """Only the reference knows which values of these types are legal, so the schema is a guess."""
    fields = (
        Field(name, "value", options=(Keyword("type", str(kind)),)) for name, kind in signature.arguments
    )
    return Schema(parts=tuple(fields), basis=Basis.BEYOND_SAMPLES)


def written(value: Any) -> str:
    """As the drivers write it."""
    return json.dumps(value, ensure_ascii=False, default=sorted)


def as_json(value: Any) -> Any:
    """With lists for Python's tuples and sets, and strings for all keys."""
    if isinstance(value, dict):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set):
        return [as_json(item) for item in (sorted(value) if isinstance(value, set) else value)]
    return value


def lines_of(text: str) -> list[str]:
    """Not `splitlines`, which also breaks at characters that a JSON string may hold."""
    return [line for line in text.split("\n") if line.strip()]


def call_text(signature: Signature, text: str) -> str:
    """An input as it would be typed, such as `slug("É ")`. Empty if it is no call."""
    try:
        values = [json.loads(line) for line in lines_of(text)]
        shown = [_as_code(each.type, value) for each, value in zip(signature.arguments, values, strict=True)]
    except (ValueError, RecursionError):
        return ""
    return f"{signature.name}({', '.join(shown)})"


def _as_code(kind: ValueType, value: Any) -> str:
    kind = narrowed_to(kind, value)
    if isinstance(value, str):
        return '"' + "".join('\\"' if each == '"' else repr(each)[1:-1] for each in value) + '"'
    if isinstance(value, dict):
        keys = [key if kind.parts and kind.parts[0].sort is Sort.INT else _as_code(ANY, key) for key in value]
        pairs = zip(keys, inside(kind, value), strict=True)
        return "{" + ", ".join(f"{key}: {_as_code(*item)}" for key, item in pairs) + "}"
    if not isinstance(value, list):
        return repr(value)
    items = ", ".join(_as_code(*item) for item in inside(kind, value))
    if kind.sort in (Sort.TUPLE, Sort.SERIES):
        return f"({items},)" if len(value) == 1 else f"({items})"
    if kind.sort is Sort.SET:
        return f"{{{items}}}" if value else "set()"
    return f"[{items}]"


def narrowed_to(kind: ValueType, value: Any) -> ValueType:
    """Of a union, the alternative that the value belongs to."""
    if kind.sort is not Sort.UNION:
        return kind
    exact = [part for part in kind.parts if part.sort is _PLAIN.get(type(value))]
    return next((part for part in (*exact, *kind.parts) if not misfit(part, value)), ANY)


def inside(kind: ValueType, value: Any) -> Iterator[tuple[ValueType, Any]]:
    """The items of a list, or the values of a map, each with its type."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    kind = narrowed_to(kind, value)
    if kind.sort is Sort.TUPLE and len(kind.parts) == len(items):
        return zip(kind.parts, items, strict=True)
    element = kind.parts[-1] if kind.parts else ANY
    return ((element, item) for item in items)


def misfit(kind: ValueType, value: Any) -> str:
    """Names the part of a value that is not of the type; empty if there is none."""
    if not _is_outwardly(kind, value):
        return f"{one_line(written(value), 40)} is not of the type {kind}"
    if kind.sort in (*SEQUENCES, Sort.TUPLE, Sort.DICT):
        return next(filter(None, (misfit(*item) for item in inside(kind, value))), "")
    return ""


def _is_outwardly(kind: ValueType, value: Any) -> bool:
    sort = kind.sort
    if sort is Sort.ANY:
        return True
    if sort is Sort.UNION:
        return not all(misfit(part, value) for part in kind.parts)
    if isinstance(value, dict):
        has_numbers = sort is Sort.DICT and kind.parts[0].sort is Sort.INT
        return all(key.removeprefix("-").isdecimal() for key in value) if has_numbers else sort is Sort.DICT
    if not isinstance(value, list):
        return _PLAIN[type(value)] is sort or (type(value) is int and sort is Sort.FLOAT)
    if sort in NODES:
        is_whole = (
            None not in value
            if sort is Sort.LIST_NODE
            else _count(level_order(tree_of(value))) == _count(value)
        )
        return is_whole and all(item is None or type(item) is int for item in value)
    if sort is Sort.SET:
        return len(set(map(written, value))) == len(value)
    return sort in SEQUENCES or (sort is Sort.TUPLE and len(value) == len(kind.parts))


def _count(values: list[Any]) -> int:
    return len(values) - values.count(None)


def type_of(values: Sequence[Any]) -> ValueType:
    """The narrowest type of some Python values. What no value shows, as in an empty list, is `Any`."""
    types = []
    for python_type in dict.fromkeys(map(type, values)):
        alike: list[Any] = [value for value in values if type(value) is python_type]
        if python_type in _PLAIN:
            types.append(ValueType(_PLAIN[python_type]))
            continue
        items = type_of([item for value in alike for item in value])
        if python_type is dict:
            keys = items if items.sort in (Sort.INT, Sort.STR) else ANY
            types.append(ValueType(Sort.DICT, (keys, type_of([v for each in alike for v in each.values()]))))
        elif python_type is tuple and len(set(map(len, alike))) == 1 and _are_records(alike, items):
            types.append(ValueType(Sort.TUPLE, tuple(map(type_of, zip(*alike, strict=True)))))
        else:
            types.append(ValueType(_CONTAINERS.get(python_type, Sort.LIST), (items,)))
    return union_of(types) if types else ANY


def _are_records(tuples: Sequence[tuple[Any, ...]], items: ValueType) -> bool:
    """Whether tuples of one length have it by design, rather than by chance."""
    length = len(tuples[0])
    return 1 < length <= _LONGEST_RECORD and (len(tuples) > 1 or length == 2 or items.sort is Sort.UNION)
