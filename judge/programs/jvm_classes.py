"""The classes of a Java or Scala source: which is public, and which the JVM is to start."""

import re
from typing import TYPE_CHECKING, NamedTuple

from judge.programs.memo import remembered
from judge.programs.parsing import code_only, syntax_tree, text_of, walk

if TYPE_CHECKING:
    from tree_sitter import Node

_TYPES = ("class_declaration", "enum_declaration", "interface_declaration", "record_declaration")


class JavaClasses(NamedTuple):
    public: str
    """The public top-level class, if there is one."""
    mains: list[str]
    """The full names of the classes with a main method, best first. The file's implicit class is ''."""
    foreign: list[str]
    """The classes that it names and does not declare."""


def java_classes(source: str) -> JavaClasses:
    return remembered(_read_java, source)


def _read_java(source: str) -> JavaClasses:
    nodes = list(walk(syntax_tree(source, "java")))
    packages = [text_of(node.named_children[-1]) for node in nodes if node.type == "package_declaration"]
    prefix = "".join(packages[0].split()) + "." if packages else ""
    types = [node for node in nodes if node.type in _TYPES]
    public = next((_name(node) for node in types if "public" in _modifiers(node) and not _owners(node)), "")
    named = {text_of(node) for node in nodes if node.type in ("identifier", "type_identifier")}
    foreign = sorted(name for name in named - set(map(_name, types)) if name[:1].isupper())
    mains = [node for node in nodes if _is_main(node) and all(_owners(node))]
    if not all(map(_owners, mains)):
        return JavaClasses("", [""], foreign)
    mains.sort(key=lambda main: (not _is_classic(main), _owners(main) not in ([public], ["Main"])))
    return JavaClasses(public, [prefix + "$".join(_owners(main)) for main in mains], foreign)


def _name(node: "Node") -> str:
    return text_of(node.child_by_field_name("name"))


def _modifiers(node: "Node") -> list[str]:
    return [word.type for child in node.children if child.type == "modifiers" for word in child.children]


def _owners(node: "Node") -> list[str]:
    """The classes around it, outermost first. A block, or a class without a name, counts as ''."""
    names = []
    while node.parent:
        node = node.parent
        if node.type in (*_TYPES, "block", "object_creation_expression"):
            names.append(_name(node))
    return names[::-1]


def _is_main(node: "Node") -> bool:
    if node.type != "method_declaration" or _name(node) != "main":
        return False
    listed = node.child_by_field_name("parameters")
    given = [text_of(each) for each in listed.named_children if not each.is_extra] if listed else []
    takes_words = len(given) == 1 and re.search(r"\bString\b.*(\[|\.\.\.)", given[0], re.S) is not None
    return text_of(node.child_by_field_name("type")) == "void" and (takes_words or not given)


def _is_classic(main: "Node") -> bool:
    return "static" in _modifiers(main) and "String" in text_of(main.child_by_field_name("parameters"))


def scala_main(source: str) -> str:
    """The full name of the object that starts the program; empty if there is none."""
    code = remembered(code_only, source, "scala")
    start = re.search(r"@main\s+def\s+(\w+)|\bdef\s+main\s*\(|\b(?:extends|with)\s+App\b", code)
    if not start:
        return ""
    objects = [
        found
        for found in re.finditer(r"\bobject\s+(\w+)", code[: start.start()])
        if code.count("{", 0, found.start()) == code.count("}", 0, found.start())
    ]
    name = start[1] or (objects[-1][1] if objects else "")
    return name and ".".join([*re.findall(r"(?m)^\s*package\s+(?!object\b)([\w.]+)", code), name])
