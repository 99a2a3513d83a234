"""Reads sources with tree-sitter and Pygments. Both are slow to load, so each is imported at first use."""

import functools
import importlib
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node

_LONGEST_LEXED = 1 << 20  # What is longer is a table of answers, and is taken for code as it stands.


def syntax_tree(source: str, grammar: str) -> "Node":
    """The root, by the package `tree_sitter_<grammar>`. Its positions count the bytes of UTF-8."""
    import tree_sitter

    module = importlib.import_module(f"tree_sitter_{grammar}")
    entry = getattr(module, "language", None) or getattr(module, f"language_{grammar}")  # TypeScript has two.
    language = tree_sitter.Language(entry())
    return tree_sitter.Parser(language).parse(source.encode("utf-8", "replace")).root_node


def walk(root: "Node") -> Iterator["Node"]:
    """Every named node, in the order of the source."""
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.named_children)


def text_of(node: "Node | None") -> str:
    return (node.text or b"").decode() if node else ""


def code_only(source: str, language: str) -> str:
    """The source with spaces for its comments and strings. Every position is kept."""
    return blanked(source, [(start, end) for start, end, _ in _inert_spans(source, language)])


def string_spans(source: str, language: str) -> list[tuple[int, int]]:
    return [(start, end) for start, end, is_string in _inert_spans(source, language) if is_string]


def blanked(source: str, spans: list[tuple[int, int]]) -> str:
    """`spans` are in order, and do not overlap."""
    pieces, done = [], 0
    for start, end in spans:
        pieces += [source[done:start], re.sub(r"[^\n]", " ", source[start:end])]
        done = end
    return "".join([*pieces, source[done:]])


def line_at(source: str, position: int) -> int:
    return source.count("\n", 0, position) + 1


@functools.lru_cache(16)
def _inert_spans(source: str, language: str) -> list[tuple[int, int, bool]]:
    """Where each comment and string starts and ends, and whether it is a string."""
    from pygments.lexers import CppLexer, find_lexer_class_by_name
    from pygments.token import Comment, String
    from pygments.util import ClassNotFound

    if len(source) > _LONGEST_LEXED:
        return []
    try:
        lexer = find_lexer_class_by_name(language)()
    except ClassNotFound:  # A language of the user's own.
        lexer = CppLexer()
    if lexer.name in ("C", "C++"):
        # Read as a function's body, and with no `#`, so that the strings inside macros are seen too.
        tokens = CppLexer().get_tokens_unprocessed(source.replace("#", " ") + "\n", stack=("function",))
    else:
        tokens = lexer.get_tokens_unprocessed(source + "\n")
    spans: list[tuple[int, int, bool]] = []
    for start, kind, value in tokens:
        if kind in String or kind in Comment:
            end = min(start + len(value), len(source))
            if spans and spans[-1][1:] == (start, kind in String):
                start = spans.pop()[0]
            spans.append((start, end, kind in String))
    return spans
