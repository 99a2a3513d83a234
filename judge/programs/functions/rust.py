"""Rust's driver. Traits read and write the values, so the compiler infers most of the call."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from judge.core.program import Language, Program
from judge.core.signature import Sort, ValueType
from judge.programs.functions.declarations import (
    DRIVER,
    Declaration,
    MisdeclaredError,
    Parameter,
    Target,
    ancestors,
    children,
    field,
    line_of,
    quoted,
    spelled,
    template,
    with_files,
    without,
)
from judge.programs.parsing import syntax_tree, text_of, walk
from judge.programs.toolchain import find_toolchain

if TYPE_CHECKING:
    from tree_sitter import Node

_TYPES = {
    Sort.INT: "i64",
    Sort.FLOAT: "f64",
    Sort.BOOL: "bool",
    Sort.STR: "String",
    Sort.LIST: "Vec<{0}>",
    Sort.TUPLE: "({all},)",
    Sort.DICT: "HashMap<{all}>",
    Sort.UNION: "Option<{0}>",
}
_NODES = ("ListNode", "TreeNode")


def _functions(source: str) -> Iterator["Node"]:
    for node in walk(syntax_tree(source, "rust")):
        if node.type == "function_item" and not any(each.type == "block" for each in ancestors(node)):
            yield node


def declarations(source: str, grammar: str) -> list[Declaration]:
    found = []
    for node in _functions(source):
        listed = children(node, "parameters")
        owners = (field(each, "type" if each.type == "impl_item" else "name") for each in ancestors(node))
        generic = [re.split(r"\W", text_of(each))[0] for each in children(node, "type_parameters")]
        result = field(node, "return_type")
        found.append(
            Declaration(
                field(node, "name"),
                line_of(node),
                tuple(
                    Parameter(field(each, "pattern").removeprefix("mut "), field(each, "type"))
                    for each in listed
                    if each.type == "parameter"
                ),
                result="void" if result in ("", "()") else result,
                owner="::".join(filter(None, owners)),
                needs_instance=any(each.type == "self_parameter" for each in listed),
                type_parameters=tuple(filter(None, generic)),
            )
        )
    return [each for each in found if each.name != "main" and not each.owner.startswith("test")]


def without_main(source: str, grammar: str) -> str:
    """It is renamed rather than removed, since attributes may stand before it."""
    names = [node.child_by_field_name("name") for node in _functions(source) if field(node, "name") == "main"]
    return without(source, filter(None, names), "_own")


def driven(target: Target, grammar: str) -> Program:
    declaration, signature = target.declaration, target.signature
    if not declaration.takes(len(signature.arguments)):
        raise MisdeclaredError
    lines, passed = [], []
    for at, (parameter, (name, kind)) in enumerate(
        zip(declaration.parameters, signature.arguments, strict=True)
    ):
        borrow, held = _held(parameter.type, kind, declaration.type_parameters)
        if at in signature.changed and borrow != "&mut " and "Rc<" not in parameter.type:
            raise MisdeclaredError(f"does not take `{parameter.name}` as `&mut`, to change it")
        lines.append(
            f"let mut a{at}: {held} = argument(&call[{at}], {quoted(name)}, {quoted(parameter.type)});"
        )
        is_shared = at in signature.changed and not borrow
        passed.append(f"Clone::clone(&a{at})" if is_shared else f"{borrow}a{at}")
    owner = f"super::{declaration.owner}" if declaration.owner else "super"
    callee = f"({owner} {{}})." if declaration.needs_instance else f"{owner}::"
    gathered = ".into_iter().collect::<Vec<_>>()" if declaration.result.startswith("impl ") else ""
    lines.append(f"let result = unsafe {{ {callee}{declaration.name}({', '.join(passed)}) }}{gathered};")
    lines.append(f"({', '.join(f'a{at}' for at in signature.changed) or 'result'}).give(&mut line);")
    used = {name: name in str(declaration) for name in _NODES}
    driver = template(
        "driver.rs",
        COUNT=len(signature.arguments),
        CALL="\n        ".join(lines),
        EXTERN=_extern_block(target.program.language),
        IS_TEXT=str(target.leaves is Sort.STR).lower(),
        **{name: "all()" if is_used else "any()" for name, is_used in used.items()},
    )
    added = [f"mod {DRIVER};", f"fn main() {{ {DRIVER}::main() }}"]
    added += [f"use {DRIVER}::leetcode::{name};" for name in _NODES if target.lacks_class(name)]
    if declaration.owner == "Solution" and not re.search(r"\b(struct|mod|enum)\s+Solution\b", target.source):
        added.append("struct Solution;")
    files = {
        target.file: "\n".join([without_main(target.source, grammar), *added]),
        posixpath.join(posixpath.dirname(target.file), f"{DRIVER}.rs"): driver,
    }
    language = target.program.language.with_flags(["--cap-lints=allow"])
    return replace(with_files(target.program, files), language=language)


def _extern_block(language: Language) -> str:
    """The edition of 2024 demands a word that compilers before 1.82 refuse."""
    release = re.search(r"\b1\.(\d+)", find_toolchain(language).version)
    return "extern" if release and int(release[1]) < 82 else "unsafe extern"


def _held(written: str, kind: ValueType, type_parameters: tuple[str, ...]) -> tuple[str, str]:
    """How an argument is lent, and the type of its variable, as far as the compiler cannot infer it."""
    found = re.fullmatch(r"(&\s*(?:'\w+\s+)?(mut\s+)?)?(.*)", written)
    assert found
    borrow, inner = "&mut " if found[2] else "&" if found[1] else "", found[3]
    if re.search(rf"\b({'|'.join(('impl', *type_parameters))})\b", inner):
        return borrow, spelled(kind, _TYPES)
    is_slice = inner.startswith("[") and not re.search(r";[^\]]*\]$", inner)
    return borrow, "String" if inner == "str" else "Vec<_>" if is_slice else "_"
