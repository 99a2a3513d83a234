"""The driver for JavaScript and TypeScript. Node loads it first, and the program's last line calls it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from judge.core.program import Program
from judge.programs.functions.declarations import (
    DRIVER,
    Declaration,
    MisdeclaredError,
    Parameter,
    Target,
    children,
    described,
    field,
    line_of,
    template,
    with_files,
    without,
)
from judge.programs.parsing import syntax_tree, text_of, walk

if TYPE_CHECKING:
    from tree_sitter import Node

_FUNCTIONS = (
    "function_declaration",
    "generator_function_declaration",
    "function_expression",
    "arrow_function",
    "method_definition",
    "generator_function",
)
_VARIABLES = ("lexical_declaration", "variable_declaration")
_INPUT_AND_OUTPUT = {
    "console",
    "stdin",
    "stdout",
    "argv",
    "exit",
    "readFileSync",
    "createInterface",
    "prompt",
}
_TELLING_PROPERTIES = _INPUT_AND_OUTPUT | {"exports"}
_BINDING_FIELDS = {"variable_declarator": "name", "arrow_function": "parameter", "for_in_statement": "left"}
_DEFAULT_FIELDS = {"assignment_pattern": ("right",), "required_parameter": ("value",)}
_NAME = r"(?:[^\W\d]|\$)[\w$]*"


def _statements(source: str, grammar: str) -> Iterator[tuple["Node", "Node"]]:
    """Each top-level statement, with what it is once `export` is taken off."""
    for node in syntax_tree(source, grammar).named_children:
        yield node, node.child_by_field_name("declaration") or node


def _bindings(node: "Node") -> Iterator[tuple[str, "Node", "Node"]]:
    """What a statement names: the name with any object before it, the node that gives it, and the value."""
    first = node.named_children[0] if node.named_children else node
    if node.type in _FUNCTIONS:
        yield field(node, "name"), node, node
    elif node.type in _VARIABLES:
        for each in node.named_children:
            yield field(each, "name"), each, each.child_by_field_name("value") or each
    elif node.type == "class_declaration":
        yield from (
            (f"{field(node, 'name')}.{field(each, 'name')}", each, each) for each in children(node, "body")
        )
    elif node.type == "expression_statement" and first.type == "assignment_expression":
        value, left = first.child_by_field_name("right") or first, field(first, "left")
        yield left, first, value
        for each in value.named_children if value.type == "object" else ():
            yield (
                f"{left}.{field(each, 'key') or field(each, 'name')}",
                each,
                each.child_by_field_name("value") or each,
            )


def declarations(source: str, grammar: str) -> list[Declaration]:
    found = []
    for _, statement in _statements(source, grammar):
        for path, node, value in _bindings(statement):
            owner, _, name = path.rpartition(".")
            if not re.fullmatch(rf"{_NAME}(\.{_NAME})*", path) or name == "constructor":
                continue
            if value.type in _FUNCTIONS:
                is_method = statement.type == "class_declaration" and not re.match(
                    r"(\w+ )?static\b", text_of(node)
                )
                found.append(_declaration(name, value)._replace(owner=owner, needs_instance=is_method))
            elif value.type in ("call_expression", "identifier", "member_expression"):
                found.append(Declaration(name, line_of(node), owner=owner, takes_any_number=True))
    return found[::-1]


def _declaration(name: str, function: "Node") -> Declaration:
    listed = children(function, "parameters") or list(
        filter(None, [function.child_by_field_name("parameter")])
    )
    parameters = tuple(
        Parameter(field(each, "pattern") or text_of(each), field(each, "type").lstrip(": "))
        for each in listed
    )
    is_open = any(each.name.startswith("...") for each in parameters) or "arguments" in _names(function)
    result = field(function, "return_type").lstrip(": ")
    return Declaration(name, line_of(function), parameters, result, takes_any_number=is_open)


def _names(node: "Node") -> set[str]:
    """Of properties, only those that show input, output or an export."""
    found = [(text_of(each), each.type) for each in walk(node) if "identifier" in each.type]
    return {name for name, kind in found if kind != "property_identifier" or name in _TELLING_PROPERTIES}


def _free_names(function: "Node") -> set[str]:
    """Without those of its own parameters and variables."""
    own = (
        each.child_by_field_name(_BINDING_FIELDS[each.type])
        for each in walk(function)
        if each.type in _BINDING_FIELDS
    )
    listed = (each for each in walk(function) if each.type == "formal_parameters")
    defaults = (
        each.child_by_field_name(field)
        for each in walk(function)
        for field in _DEFAULT_FIELDS.get(each.type, ())
    )
    bound = set[str]().union(*map(_names, filter(None, (*own, *listed))))
    return (_names(function) - bound).union(*map(_names, filter(None, defaults)))


def without_main(source: str, grammar: str, called: str = "") -> str:
    """Without the statements that read, print or call the function, unless it needs what they make."""
    statements = list(_statements(source, grammar))
    others = [(outer, inner) for outer, inner in statements if not _defines_function(inner, called)]
    functions = [
        (_made_by(each), _free_names(each)) for _, each in statements if _defines_function(each, called)
    ]
    stray, needed = _INPUT_AND_OUTPUT | {called}, {called}
    for _ in functions:  # Whoever calls a stray function is stray, and whatever a needed one names is needed.
        for made, names in functions:
            needed |= names if made & needed or not called else set()
            stray |= made if names & stray and not made & needed else set()
    dropped, lost = [], set[str]()
    for outer, inner in others:
        made, names = _made_by(inner), _free_names(inner)
        is_needed = made & needed or inner.type == "import_statement" or (not called and "exports" in names)
        if names & lost or (names & stray and not is_needed):
            lost |= made if inner.type in _VARIABLES else set()
            dropped.append(outer)
    return without(source, dropped, ";")


def _defines_function(node: "Node", called: str) -> bool:
    return any(value.type in _FUNCTIONS or path.endswith(f".{called}") for path, _, value in _bindings(node))


def _made_by(node: "Node") -> set[str]:
    paths = (path for path, _, _ in _bindings(node))
    return {name for path in paths for name in re.findall(_NAME, path)} - {"module", "exports"}


def driven(target: Target, grammar: str) -> Program:
    """A function may have more parameters than it is given arguments."""
    declaration, language = target.declaration, target.program.language
    if len(declaration.parameters) < len(target.signature.arguments) and not declaration.takes_any_number:
        raise MisdeclaredError
    owner = f"new {declaration.owner}()" if declaration.needs_instance else declaration.owner
    call = f"(...judged) => {owner}{'.' * bool(owner)}{declaration.name}(...judged)"
    source = without_main(target.source, grammar, declaration.name)
    documented = {name: kind for kind, name in re.findall(r"@param\s+\{([^}]*)\}\s+(\w+)", source)}
    typed = tuple(
        each._replace(type=each.type or documented.get(each.name, "")) for each in declaration.parameters
    )
    files = {
        target.file: f"{source}\n;globalThis.judgeCall({call}, {{ ListNode, TreeNode }});\n",
        f"{DRIVER}.cjs": template("driver.cjs"),
        f"{DRIVER}.json": described(target._replace(declaration=declaration._replace(parameters=typed))),
    }
    run = (language.run[0], "--require", f"{{build}}/{DRIVER}.cjs", *language.run[1:])
    return replace(with_files(target.program, files), language=replace(language, run=run))
