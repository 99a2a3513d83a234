"""Rewrites a C or C++ program to report what sanitizers miss here: unset variables, leaks and long loops.

Every line keeps its number. runtime/checks.h has the macros that are written in.
"""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from judge.core import text
from judge.core.program import Program
from judge.programs.parsing import syntax_tree, text_of, walk

if TYPE_CHECKING:
    from tree_sitter import Node

_RUNTIME = "judge_checks.c"
_ALLOCATORS = ("malloc", "calloc", "realloc", "strdup")
_NUMBERS = ("primitive_type", "sized_type_specifier")
_READING = ("binary_expression", "update_expression", "unary_expression", "subscript_argument_list")
_UNEVALUATED = ("sizeof_expression", "decltype", "lambda_expression", "ERROR")
_LOOPS = ("while_statement", "for_statement", "do_statement")
_LONGEST_SOURCE = 200_000
_Edit = tuple[int, int, str]


class CheckReport(NamedTuple):
    what: str
    """`unset`, `leak`, `loop`, or `eof` for a loop that reads on past the end of the input."""
    reads: int
    """How many watched reads came up to it, or how many turns the loop took."""
    line: int
    name: str
    file: str


def with_checks(program: Program, watches_loops: bool = False) -> Program:
    files, runtime = dict(program.files), Path(__file__).with_name("runtime")
    header = (runtime / "checks.h").read_bytes() + b"#line 1\n"
    for name in program.sources:
        source = files[name].removeprefix(BOM_UTF8)
        files[name] = header + _rewritten(source, name, program.language.id == "c", watches_loops)
    files[_RUNTIME] = (runtime / "checks.c").read_bytes()
    language = program.language.with_flags(["-w"])
    return replace(
        program, files=tuple(files.items()), sources=(*program.sources, _RUNTIME), language=language
    )


def check_reports(stderr: bytes, program: Program) -> list[CheckReport]:
    found = re.findall(
        r"(?m)^judge-check (unset|leak|loop|eof) (\d{1,20}) (\d{1,9}) (\w+) (.+)$", text.decode(stderr)
    )
    return [
        CheckReport(what, int(reads), int(line), name, file)
        for what, reads, line, name, file in found
        if file in program.sources
    ]


def _rewritten(source: bytes, file: str, is_c: bool, watches_loops: bool) -> bytes:
    if len(source) > _LONGEST_SOURCE:
        return source
    root = syntax_tree(re.sub(rb"[^\0-\x7f]", b"_", source).decode(), "cpp")  # Positions stay the bytes'.
    macros = {text_of(each.child_by_field_name("name")) for each in walk(root) if "preproc_" in each.type}
    edits: list[_Edit] = []
    for function in walk(root):
        if function.type == "function_definition" and not function.has_error:
            edits += [*_unset_variables(function, file, is_c, macros), *_allocations(function, file)]
    edits = [*dict.fromkeys(edits), *(_loops(root, file) if watches_loops else ())]
    # What is written in last at one place ends up first there.
    for start, end, words in sorted(edits, key=lambda each: (-each[0], -each[1])):
        source = source[:start] + words.encode() + source[end:]
    return source


def _report(node: "Node", name: str, file: str) -> str:
    return json.dumps(f"{node.start_point[0] + 1} {name} {file}", ensure_ascii=False)


def _allocations(function: "Node", file: str) -> Iterator[_Edit]:
    for node in walk(function):
        called = text_of(node.child_by_field_name("function")) if node.type == "call_expression" else ""
        if called in _ALLOCATORS or node.type == "new_expression":
            yield node.start_byte, node.start_byte, f"JUDGE_NEW({_report(node, called or 'new', file)}, "
            yield node.end_byte, node.end_byte, ")"


def _loops(root: "Node", file: str) -> Iterator[_Edit]:
    """Each loop counts its turns anew whenever it is entered. Inner loops come first."""
    for node in reversed(list(walk(root))):
        if node.type in _LOOPS and not node.has_error and (body := node.child_by_field_name("body")):
            yield node.start_byte, node.start_byte, "{ JUDGE_LOOP "
            yield body.start_byte, body.start_byte, f"{{ JUDGE_TURN({_report(node, 'loop', file)}) "
            yield body.end_byte, body.end_byte, "}"
            yield node.end_byte, node.end_byte, "}"


def _unset_variables(function: "Node", file: str, is_c: bool, macros: set[str]) -> Iterator[_Edit]:
    """Each number or pointer that is declared without a value gets a filling, which each read looks for."""
    nodes = list(walk(function))
    declared = [
        node
        for node in nodes
        if node.type == "identifier" and node.parent and _is_declared(node, node.parent)
    ]
    unset = [node for node in declared if _has_no_value(node)]
    # A name that also stands for something else in this function is left alone.
    names = (
        {text_of(each) for each in unset} - {text_of(each) for each in declared if each not in unset} - macros
    )
    for variable in unset:
        if (name := text_of(variable)) not in names:
            continue
        yield variable.end_byte, variable.end_byte, f" JUDGE_UNSET({name})"
        scope = _declaration_of(variable).parent
        for node in walk(scope) if scope else ():
            is_use = (
                node.type == "identifier" and node.start_byte > variable.end_byte and text_of(node) == name
            )
            if is_use and _is_read(node, is_c, macros):
                yield node.start_byte, node.end_byte, f"JUDGE_READ({name}, {_report(node, name, file)})"


def _is_declared(node: "Node", parent: "Node") -> bool:
    return parent.type == "reference_declarator" or node in parent.children_by_field_name("declarator")


def _declaration_of(variable: "Node") -> "Node":
    node = variable.parent
    while node and node.type == "pointer_declarator":
        node = node.parent
    return node or variable


def _has_no_value(variable: "Node") -> bool:
    declaration = _declaration_of(variable)
    kind = declaration.child_by_field_name("type")
    if declaration.type != "declaration" or kind is None or declaration.named_children[0] != kind:
        return False  # With `static` or `extern` before the type, it has one.
    is_number = kind.type in _NUMBERS and "bool" not in text_of(kind)
    is_local = declaration.parent is not None and declaration.parent.type in (
        "compound_statement",
        "for_statement",
    )
    is_plain = not any(each.type == "storage_class_specifier" for each in declaration.named_children)
    return is_local and is_plain and (is_number or variable.parent != declaration)


def _is_read(node: "Node", is_c: bool, macros: set[str]) -> bool:
    """Whether its value is surely used here. In C++, a function or `>>` may take it by reference."""
    above = node.parent
    while above:
        is_macro = (
            above.type == "call_expression" and text_of(above.child_by_field_name("function")) in macros
        )
        if is_macro or above.type in _UNEVALUATED:
            return False
        above = above.parent
    parent = node.parent
    assert parent and parent.parent
    operator = text_of(parent.child_by_field_name("operator"))
    match parent.type:
        case "assignment_expression":
            return operator != "=" or node == parent.child_by_field_name("right")
        case "argument_list":
            return is_c or text_of(parent.parent.child_by_field_name("function")) == "printf"
        case "init_declarator":
            return "&" not in text_of(parent.child_by_field_name("declarator"))
        case "pointer_expression":
            return operator == "*"
        case "binary_expression" if operator in (">>", "&"):  # `(type) &name` may be taken for the second.
            return node == parent.child_by_field_name("left")
    return parent.type in (
        *_READING,
        "return_statement",
        "condition_clause",
        "subscript_expression",
        "field_expression",
    )
