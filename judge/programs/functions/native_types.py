"""Reads the types of other languages as a signature's, for a reference that is not written in Python."""

import re

from judge.core.signature import ANY, INT, NODES, NONE, STR, Argument, Signature, Sort, ValueType, union_of
from judge.programs.functions.declarations import Declaration

_NOISE = r"\b(const|mut|final|struct|readonly|static|inline|constexpr)\b|&|'\w+|\w+(::|\.(?=\w))"
_PLAIN = {
    Sort.NONE: r"void|null|undefined",
    Sort.BOOL: r"_?bool(ean)?",
    Sort.STR: r"str|string(_view)?|char|character|charsequence|rune",
    Sort.FLOAT: r"(long )?double|float\d*|f\d\d",
    Sort.INT: r"((un)?signed|long|short|u?int\d*(_t)?|integer|byte|[iu](\d+|size)|size_t|bigint(eger)?| )+",
    Sort.LIST_NODE: "listnode",
    Sort.TREE_NODE: "treenode",
}
_CONTAINERS = {
    Sort.LIST: r"vec(tor|deque)?|\w*list|\w*array|deque|span|collection|iterable",
    Sort.SET: r"\w*set",
    Sort.DICT: r"\w*map|record",
    Sort.TUPLE: r"pair|tuple",
    Sort.UNION: r"option(al)?",
    Sort.ANY: r"box|rc|refcell|result|promise",
}


def declared_signature(declaration: Declaration, grammar: str) -> Signature:
    """In C, a length that follows an array and the sizes of the result are no arguments."""
    arguments, is_after_array = list[Argument](), False
    for parameter in declaration.parameters:
        kind, is_c = type_in(parameter.type, grammar), grammar in ("c", "cpp")
        is_size = is_c and re.search(r"(?i)return|colsize", parameter.name) and "*" in parameter.type
        if not is_size and not (is_after_array and kind == INT):
            name = parameter.name if parameter.name.isidentifier() else f"argument{len(arguments) + 1}"
            arguments.append(Argument(name, kind))
        is_after_array = is_c and kind.sort is Sort.LIST and "*" in parameter.type
    return Signature(declaration.name, tuple(arguments), type_in(declaration.result, grammar))


def type_in(written: str, grammar: str) -> ValueType:
    """`Any` for what is not known, such as TypeScript's `number`, which may be whole or not."""
    text = re.sub(_NOISE, "", written.replace("...", "[]")).strip()

    def each_of(listed: str, separator: str = ",") -> list[ValueType]:
        return [type_in(part, grammar) for part in _split(listed, separator) if part.strip() != "error"]

    if len(_split(text, "|")) > 1:
        return union_of(each_of(text, "|"))
    if found := re.fullmatch(r"map\[(\w+)\](.+)", text):
        return ValueType(Sort.DICT, (type_in(found[1], grammar), type_in(found[2], grammar)))
    if found := re.fullmatch(r"\[\d*\](.+)|(.+)\[\]|(.+)\*", text):
        inner = text.strip("[]* ")
        item = type_in(found[found.lastindex or 0], grammar)
        is_one = (found[3] and item.sort in NODES and text.count("*") == 1) or (
            inner in ("char", "rune") and item == STR and text.count("*") + text.count("[") == 1
        )
        return item if is_one else ValueType(Sort.LIST, (item,))
    if text.startswith("*"):
        return union_of([type_in(text[1:], grammar), NONE])
    if found := re.fullmatch(r"[\[(](.*?)(;.*)?[\])]", text):
        parts = each_of(found[1])
        if text[0] == "[" and grammar == "rust":
            return ValueType(Sort.LIST, tuple(parts[:1]))
        return ValueType(Sort.TUPLE, tuple(parts)) if len(parts) > 1 else parts[0] if parts else NONE
    if found := re.fullmatch(r"(\w+) ?<(.+)>", text):
        return _container(found[1].lower(), each_of(found[2]))
    return ValueType(
        next((sort for sort, name in _PLAIN.items() if re.fullmatch(name, text.lower())), Sort.ANY)
    )


def _container(name: str, parts: list[ValueType]) -> ValueType:
    sort = next((sort for sort, pattern in _CONTAINERS.items() if re.fullmatch(pattern, name)), None)
    if (
        not parts
        or sort is None
        or (sort is Sort.DICT and (len(parts) < 2 or parts[0] not in (ANY, INT, STR)))
    ):
        return ANY
    if sort in (Sort.ANY, Sort.UNION):
        return parts[0] if sort is Sort.ANY else union_of([parts[0], NONE])
    return ValueType(sort, tuple(parts if sort is Sort.TUPLE else parts[: 1 + (sort is Sort.DICT)]))


def _split(text: str, separator: str) -> list[str]:
    """At the separators that no brackets enclose."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "([<{") - (character in ")]>}")
        if character == separator and not depth:
            parts.append("")
        else:
            parts[-1] += character
    return [part for part in parts if part.strip()]
