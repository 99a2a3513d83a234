"""An input as one tree of numbers and texts, be it arguments, JSON, a function's call or lines."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from judge.core.input import Input
from judge.search.porting.input_classes import Leaf

LeafPath = tuple[int | str, ...]
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,99}|-?[0-9]{1,15}\.[0-9]{1,15}")
_LONGEST_JSON = 100_000


class Notation(Enum):
    LINES = auto()
    JSON = auto()
    CALL = auto()
    """One JSON value on each line."""


def is_json(text: str) -> bool:
    """Whether all of it is one object or array."""
    try:
        return len(text) < _LONGEST_JSON and isinstance(json.loads(text), dict | list)
    except (ValueError, RecursionError):
        return False


def tree_of(given: Input, notation: Notation) -> dict[str, Any]:
    """Its `args`, and its `stdin`: a JSON value, or lines, each a list of tokens or a whole text."""
    text = given.read().decode(errors="replace")
    lines = text.removesuffix("\n").split("\n") if text else []
    if notation is Notation.LINES:
        stdin = [_line(line) for line in lines]
    else:
        stdin = json.loads(text) if notation is Notation.JSON else list(map(json.loads, lines))
    return {"args": list(map(_token, given.args)), "stdin": stdin}


def input_of(tree: dict[str, Any], notation: Notation, like: Input) -> Input:
    if notation is Notation.LINES:
        lines = [" ".join(map(_spelt, line)) if isinstance(line, list) else line for line in tree["stdin"]]
    else:
        values = [tree["stdin"]] if notation is Notation.JSON else tree["stdin"]
        lines = [json.dumps(value, ensure_ascii=False) for value in values]
    stdin = "".join(f"{line}\n" for line in lines).encode(errors="replace")
    return replace(like, stdin=stdin, args=tuple(map(_spelt, tree["args"])), case_bytes=(), origin="")


class _Decimal(float):
    """A real that is written back as it was read."""

    spelling = ""


def _token(word: str) -> Leaf:
    if not _NUMBER.fullmatch(word):
        return word
    if "." not in word:
        return int(word)
    number = _Decimal(word)
    number.spelling = word
    return number


def _spelt(leaf: Leaf) -> str:
    return getattr(leaf, "spelling", "") or str(leaf)


def _line(line: str) -> list[Leaf] | str:
    tokens = list(map(_token, line.split(" ")))
    return line if all(isinstance(each, str) for each in tokens) or "" in tokens else tokens


def nodes(tree: Any, path: LeafPath = ()) -> Iterator[tuple[LeafPath, Any]]:
    """Every part, the outer ones first."""
    yield path, tree
    if isinstance(tree, dict | list):
        for key, inner in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield from nodes(inner, (*path, key))


def is_leaf(node: Any) -> bool:
    return isinstance(node, int | float | str) and not isinstance(node, bool)


def leaves_of(given: Input, notation: Notation) -> list[Leaf]:
    """An empty list within it counts as an empty text."""
    tree = tree_of(given, notation)
    inner = [
        node
        for path, node in nodes(tree)
        if len(path) > 1 or (notation is Notation.JSON and node is tree["stdin"])
    ]
    leaves = [node if is_leaf(node) else "" for node in inner if is_leaf(node) or node in ([], {})]
    return [0, ""] if leaves == [0] and notation is Notation.LINES else leaves


def with_node(tree: Any, path: LeafPath, node: Any) -> Any:
    if not path:
        return node
    copy: Any = dict(tree) if isinstance(tree, dict) else list(tree)
    copy[path[0]] = with_node(tree[path[0]], path[1:], node)
    return copy
