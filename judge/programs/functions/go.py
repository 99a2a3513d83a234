"""Go's driver. It learns the function's types by reflection, so it is told only its name."""

import posixpath
import re
from dataclasses import replace
from typing import TYPE_CHECKING

from judge.core.program import Program
from judge.core.signature import Sort, ValueType
from judge.programs.functions.declarations import (
    DRIVER,
    Declaration,
    MisdeclaredError,
    Parameter,
    Target,
    children,
    field,
    line_of,
    quoted,
    spelled,
    template,
    with_files,
    without,
)
from judge.programs.parsing import code_only, syntax_tree, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_TYPES = {Sort.INT: "int", Sort.FLOAT: "float64", Sort.BOOL: "bool", Sort.STR: "string"}
_NODES = {
    "ListNode": "type ListNode struct { Val int; Next *ListNode }",
    "TreeNode": "type TreeNode struct { Val int; Left, Right *TreeNode }",
}
_LEETCODE_PACKAGES = (
    "bytes container/heap container/list fmt math math/bits slices sort strconv strings unicode"
)


def _parameters(listed: list["Node"]) -> tuple[Parameter, ...]:
    """One declaration may name several, as in `a, b int`."""
    return tuple(
        Parameter(name, "[]" * each.type.startswith("variadic") + field(each, "type"))
        for each in listed
        for name in list(map(text_of, each.children_by_field_name("name"))) or [""]
    )


def declarations(source: str, grammar: str) -> list[Declaration]:
    found = []
    for node in syntax_tree(source, "go").named_children:
        if node.type in ("function_declaration", "method_declaration") and field(node, "name") not in (
            "main",
            "init",
        ):
            result = node.child_by_field_name("result")
            types = (
                [each.type for each in _parameters(children(node, "result"))]
                if result and result.type == "parameter_list"
                else [text_of(result)]
            )
            receivers = _parameters(children(node, "receiver"))
            found.append(
                Declaration(
                    field(node, "name"),
                    line_of(node),
                    _parameters(children(node, "parameters")),
                    result=f"({', '.join(types)})" if len(types) > 1 else "".join(types) or "void",
                    owner="".join(each.type.lstrip("*") for each in receivers),
                    type_parameters=tuple(
                        each.name for each in _parameters(children(node, "type_parameters"))
                    ),
                )
            )
    return found


def without_main(source: str, grammar: str) -> str:
    """It joins the package `main`. Its own `main` loses its name, but stays, or an import could be unused."""
    nodes = syntax_tree(source, "go").named_children
    mains = [node for node in nodes if node.type == "function_declaration" and field(node, "name") == "main"]
    source = without(source, filter(None, (node.child_by_field_name("name") for node in mains)), "_")
    code = code_only(source, "go")
    if package := re.search(r"(?m)^\s*package\s+(\w+)", code):
        return f"{source[: package.start(1)]}main{source[package.end(1) :]}"
    paths = [] if re.search(r"\bimport\b", code) else _LEETCODE_PACKAGES.split()
    used = [path for path in paths if re.search(rf"(?<![\w.]){posixpath.basename(path)}\.[A-Z]", code)]
    return "".join(["package main; ", *(f'import "{path}"; ' for path in used), source])


def driven(target: Target, grammar: str) -> Program:
    program, declaration, signature = target.program, target.declaration, target.signature
    if not declaration.takes(len(signature.arguments)):
        raise MisdeclaredError
    function = f"new({declaration.owner}).{declaration.name}" if declaration.owner else declaration.name
    if declaration.type_parameters:
        element = spelled(
            _leaf(signature.arguments[0].type) if signature.arguments else signature.result, _TYPES
        )
        function += f"[{', '.join([element] * len(declaration.type_parameters))}]"
    driver = template(
        "driver.go",
        FUNCTION=function,
        NAMES=", ".join(quoted(each.name) for each in signature.arguments),
        TYPES=", ".join(quoted(each.type) for each in declaration.parameters),
        CHANGED=", ".join(map(str, signature.changed)),
        HAS_TEXT=str(bool(target.judged_type.sorts() & {Sort.STR, Sort.ANY})).lower(),
        IS_TEXT=str(target.leaves is Sort.STR).lower(),
        IS_STRING=str(signature.result.sort is Sort.STR).lower(),
        IS_OPTIONAL=str(signature.result.sort is Sort.UNION).lower(),
        NODES="\n".join(code for name, code in _NODES.items() if target.lacks_class(name)),
    )
    name = posixpath.join(posixpath.dirname(target.file), f"{DRIVER}.go")
    files = {each: without_main(program.text_of(each), grammar) for each in program.sources} | {name: driver}
    return replace(with_files(program, files), sources=(name, *program.sources))


def _leaf(kind: ValueType) -> ValueType:
    return _leaf(kind.parts[0]) if kind.parts else kind
