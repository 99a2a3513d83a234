"""The driver for C and C++. It is included at the end of the file that holds the function."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from judge.core.program import Program
from judge.core.signature import Sort
from judge.programs.functions.c_calls import call_code
from judge.programs.functions.declarations import (
    DRIVER,
    Declaration,
    Parameter,
    Target,
    ancestors,
    children,
    field,
    line_of,
    spelled,
    template,
    with_files,
    without,
)
from judge.programs.parsing import syntax_tree, text_of, walk

if TYPE_CHECKING:
    from tree_sitter import Node

_TYPES = {
    Sort.INT: "long long",
    Sort.FLOAT: "double",
    Sort.BOOL: "bool",
    Sort.STR: "std::string",
    Sort.LIST: "std::vector<{0}>",
    Sort.TUPLE: "std::tuple<{all}>",
    Sort.DICT: "std::map<{all}>",
    Sort.UNION: "std::optional<{0}>",
}
_CLASSES = ("class_specifier", "struct_specifier")
_NAMES = ("identifier", "field_identifier", "qualified_identifier")
_LIBRARY_NAMES = r"\b(vector|string|Solution|malloc|calloc|qsort|memset|strlen|bool|NULL|INT_M[AXIN]+)\b"


def _functions(source: str, grammar: str) -> Iterator[tuple["Node", "Node"]]:
    """Each definition, with the declarator that holds its name and its parameters."""
    for node in walk(syntax_tree(source, grammar)):
        outer = node.child_by_field_name("declarator") if node.type == "function_definition" else None
        inner = (
            next((each for each in walk(outer) if each.type == "function_declarator"), None)
            if outer
            else None
        )
        if inner:
            yield node, inner


def declarations(source: str, grammar: str) -> list[Declaration]:
    found = []
    for node, declarator in _functions(source, grammar):
        *scopes, name = field(declarator, "declarator").split("::")
        around = [each for each in ancestors(node) if each.type in (*_CLASSES, "namespace_definition")]
        is_member = bool(around) and around[-1].type in _CLASSES
        is_member = is_member or bool(
            scopes and re.search(rf"\b(class|struct)\s+{re.escape(scopes[-1])}\b", source)
        )
        before = text_of(node).encode()[: declarator.start_byte - node.start_byte].decode()
        trailing = [text_of(each)[2:] for each in declarator.children if each.type == "trailing_return_type"]
        generic = children(node.parent, "parameters") if node.parent else []
        listed = [each for each in children(declarator, "parameters") if text_of(each) != "void"]
        found.append(
            Declaration(
                name,
                line_of(node),
                tuple(map(_parameter, listed)),
                result=trailing[0].strip() if trailing else field(node, "type") + "*" * before.count("*"),
                owner="::".join(filter(None, [*(field(each, "name") for each in around), *scopes])),
                needs_instance=is_member and not re.search(r"\bstatic\b", before),
                type_parameters=tuple(text_of(each).split()[-1] for each in generic),
            )
        )
    return [each for each in found if each.name != "main" and re.fullmatch(r"[\w$]+", each.name)]


def _parameter(node: "Node") -> Parameter:
    """An array is a pointer."""
    declarator = node.child_by_field_name("declarator")
    if node.type == "identifier":  # From before prototypes.
        return Parameter(text_of(node), "int")
    name = next((text_of(each) for each in walk(declarator) if each.type in _NAMES), "") if declarator else ""
    marks = field(node, "declarator")
    stars = "*" * (marks.count("*") + marks.count("[")) + "&" * marks.count("&")
    is_constant = any(text_of(each) == "const" for each in node.children)
    return Parameter(
        name, "const " * is_constant + field(node, "type") + stars, node.type.startswith("optional")
    )


def without_main(source: str, grammar: str) -> str:
    mains = [node for node, inner in _functions(source, grammar) if field(inner, "declarator") == "main"]
    mains = [node for node in mains if not any(each.type in _CLASSES for each in ancestors(node))]
    if mains and not any(node.has_error for node in mains):
        return without(source, mains)
    return re.sub(r"\bmain(?=\s*\([^;{]*\)\s*\{)", "own_main", source)  # Macros can hide where it ends.


def driven(target: Target, grammar: str) -> Program:
    program, is_cpp = target.program, grammar == "cpp"
    declared = target.declaration.parameters
    generic = rf"\b({'|'.join(map(re.escape, ('auto', *target.declaration.type_parameters)))})\b"
    types = [each.type for each in declared]
    for at, argument in enumerate(target.signature.arguments[: len(types)]):
        if re.search(generic, types[at]):
            types[at] = spelled(argument.type, _TYPES) + "&" * types[at].endswith("&")
    code = call_code(target, types, is_cpp)
    macros = dict.fromkeys(re.findall(r"(?m)^\s*#\s*define\s+([A-Za-z]\w*)", target.source))
    header = template(
        "driver.h",
        IS_GENERIC=int(types != [each.type for each in declared]),
        TYPES="\n".join(code.types),
        UNDEFINED="\n".join(f"#undef {name}" for name in macros),
        INTERFACE=template("interface.h"),
        TEMPLATES=template("templates.hpp") if is_cpp else "",
        LEAVES={Sort.BOOL: "b", Sort.INT: "i", Sort.STR: "s"}.get(target.leaves, "?"),
        COUNT=len(target.signature.arguments),
        CALL="\n        ".join(code.statements),
    )
    runtime = f"{DRIVER}_values{'.cpp' if is_cpp else '.c'}"
    files = {name: without_main(program.text_of(name), grammar) for name in program.sources}
    files[target.file] += f'\n\n#include "{DRIVER}.h"\n'
    files |= {f"{DRIVER}.h": header, runtime: template("values.c", INTERFACE=template("interface.h"))}
    program = replace(with_files(program, files), sources=(*program.sources, runtime))
    return _as_on_leetcode(program, target)


def _as_on_leetcode(program: Program, target: Target) -> Program:
    """With the headers and the nodes that a solution written there takes for granted."""
    lacks = {name: int(target.lacks_class(name)) for name in ("ListNode", "TreeNode")}
    lacks["HEADERS"] = int(
        "#include" not in target.source.replace(" ", "") and bool(re.search(_LIBRARY_NAMES, target.source))
    )
    if not any(lacks.values()):
        return program
    program = with_files(program, {f"{DRIVER}_first.h": template("leetcode.h", **lacks)})
    return replace(program, language=program.language.with_flags(["-include", f"{DRIVER}_first.h"]))
