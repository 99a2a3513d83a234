"""A function as its own source declares it, and what every language's driver is made from."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from judge.core.program import Program
from judge.core.signature import ANY, Signature, Sort, ValueType
from judge.core.text import one_line
from judge.programs.parsing import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

DRIVER = "judge_driver"
"""Stands in the path of every file of a driver, so that messages can leave those out."""
_TEMPLATES = Path(__file__).with_name("templates")


class MisdeclaredError(Exception):
    """The program has no function that can be called as the signature says."""


class Parameter(NamedTuple):
    name: str
    type: str = ""
    is_optional: bool = False


class Declaration(NamedTuple):
    name: str
    line: int
    parameters: tuple[Parameter, ...] = ()
    result: str = ""
    """As written; `void` if the language says that there is none."""
    owner: str = ""
    """The class or module that holds it."""
    needs_instance: bool = False
    takes_any_number: bool = False
    """Of arguments, for all that its source shows."""
    type_parameters: tuple[str, ...] = ()

    def takes(self, count: int) -> bool:
        least = sum(not each.is_optional for each in self.parameters)
        return self.takes_any_number or least <= count <= len(self.parameters)


class Target(NamedTuple):
    """The function that a driver is to call."""

    program: Program
    file: str
    declaration: Declaration
    signature: Signature

    @property
    def source(self) -> str:
        return self.program.text_of(self.file)

    @property
    def judged_type(self) -> ValueType:
        """Of the result, or of the argument that is judged in its place."""
        types = tuple(self.signature.arguments[index].type for index in self.signature.changed)
        return (
            (types[0] if len(types) == 1 else ValueType(Sort.TUPLE, types))
            if types
            else self.signature.result
        )

    @property
    def leaves(self) -> Sort:
        """The one plain sort that the judged value holds, or ANY. C has one type for several."""
        found = self.judged_type.sorts() & {Sort.ANY, Sort.BOOL, Sort.INT, Sort.FLOAT, Sort.STR}
        return found.pop() if len(found) == 1 else Sort.ANY

    def lacks_class(self, name: str) -> bool:
        """Whether it uses one of LeetCode's classes, which that site declares and the source does not."""
        return any(re.search(rf"\b{name}\b", each) for each in self._types()) and not any(
            re.search(rf"\b(class|struct|type|record)\s+{name}\s*(\{{|\(|struct\b|extends|implements)", code)
            for code in map(_uncommented, map(self.program.text_of, dict(self.program.files)))
        )

    def _types(self) -> list[str]:
        return [self.declaration.result, *(each.type for each in self.declaration.parameters)]


def _uncommented(source: str) -> str:
    return re.sub(r"(?s)/\*.*?(\*/|\Z)|//[^\n]*", "", source)


def field(node: "Node", name: str) -> str:
    """The text of a node's field, on one line and without comments."""
    return " ".join(_uncommented(text_of(node.child_by_field_name(name))).split())


def children(node: "Node", name: str) -> list["Node"]:
    """The members of the list in a node's field."""
    listed = node.child_by_field_name(name)
    return [each for each in listed.named_children if not each.is_extra] if listed else []


def ancestors(node: "Node") -> list["Node"]:
    """The outermost first."""
    found = []
    while parent := node.parent:
        found.append(parent)
        node = parent
    return found[::-1]


def line_of(node: "Node") -> int:
    return node.start_point[0] + 1


def without(source: str, nodes: Iterable["Node"], filler: str = "") -> str:
    """With `filler` and spaces in place of the nodes, so that every line keeps its number."""
    data = bytearray(source.encode("utf-8", "replace"))
    for node in nodes:
        blank = re.sub(rb"[^\n]", b" ", data[node.start_byte : node.end_byte])
        data[node.start_byte : node.end_byte] = filler.encode() + blank[len(filler) :]
    return data.decode()


def quoted(text: str) -> str:
    """A string literal that C, Java, Rust and Go read alike, whatever the text."""
    return json.dumps(
        "".join(filter(str.isprintable, one_line(text, 200))).replace("??", "? ?"), ensure_ascii=False
    )


def template(name: str, **values: object) -> str:
    """With each `@@NAME@@` filled in. What is filled in is not searched again."""
    text = (_TEMPLATES / name).read_text(encoding="utf-8")
    return re.sub(r"@@(\w+)@@", lambda found: str(values[found[1]]), text)


def with_files(program: Program, texts: Mapping[str, str]) -> Program:
    files = dict(program.files) | {name: text.encode("utf-8", "replace") for name, text in texts.items()}
    return replace(program, files=tuple(sorted(files.items())))


def described(target: Target) -> str:
    """What a driver in a language without static types must know, as JSON."""
    signature = target.signature
    return json.dumps(
        {
            "file": target.file,
            "name": target.declaration.name,
            "owner": target.declaration.owner,
            "arguments": signature.arguments,
            "declared": [each.type for each in target.declaration.parameters],
            "changed": signature.changed,
            "result": target.judged_type,
        }
    )


def spelled(kind: ValueType, table: Mapping[Sort, str]) -> str:
    """A type in a language's own words, for a generic function, which names none."""
    if kind.sort is Sort.UNION:
        others = [part for part in kind.parts if part.sort is not Sort.NONE]
        inner = spelled(max(others, key=lambda part: part.sort is Sort.FLOAT), table)
        return table[Sort.UNION].format(inner) if len(others) < len(kind.parts) else inner
    pattern = table.get(kind.sort) or table[Sort.LIST if kind.parts else Sort.INT]
    parts = [spelled(part, table) for part in kind.parts or (ANY,)] if "{" in pattern else []
    return pattern.format(*parts, all=", ".join(parts))
