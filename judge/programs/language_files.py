"""Reads a file of language definitions, and checks it."""

import dataclasses
import functools
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from judge.core.errors import did_you_mean
from judge.core.program import PLACEHOLDER, Family, Language, Sources
from judge.core.yaml_reader import Node, check_format, load_yaml
from judge.programs.libraries import anchored

_COMMON = Path(__file__).with_name("languages.yaml")
RARER = Path(__file__).with_name("rarer_languages.yaml")
BUILD_TOOLS = Path(__file__).with_name("build_tools.yaml")
_ANYWHERE = {"main", "stem", "sources", "each", "includes", "binary", "build", "class", "prefix"}
_SIZES = {"memory_mib", "heap_mib", "slack_mib", "stack_kib"}
_KEYS = [field.name for field in dataclasses.fields(Language) if field.name != "id"] + ["flags"]
_INDIRECT = ("flags", "otherwise")


@functools.cache
def common() -> tuple[Language, ...]:
    return merged((), _COMMON)


def merged(known: tuple[Language, ...], file: Path) -> tuple[Language, ...]:
    by_id = {language.id: language for language in known}
    others: dict[str, Node] = {}
    entries = load_yaml(file).mapping()
    check_format(entries)
    for name, node in entries.items():
        if name == "format":
            continue
        keys = node.mapping(_KEYS)
        changes = {key: _value(key, value) for key, value in keys.items() if key not in _INDIRECT}
        if "otherwise" in keys:
            others[name] = keys["otherwise"]
        if changes.get("entry") == "java":  # No pattern: the class with a main method is looked for.
            changes["family"] = Family.JAVA
        language = dataclasses.replace(_starting_point(name, by_id.get(name), keys), **changes)
        if not language.run:
            advice = "" if language.extensions else did_you_mean(name, by_id)
            node.fail(f"the new language '{name}' needs `run`{advice}")
        if "flags" in keys:
            if not language.compile:
                keys["flags"].fail("`flags` are added to `compile`, which this language does not have")
            language = language.with_flags(anchored(keys["flags"].words(), file.parent))
        # An extension belongs to the language that claimed it last.
        claimed = set(language.extensions if "extensions" in keys else ())
        for other in [each for each in by_id.values() if claimed.intersection(each.extensions)]:
            kept = tuple(each for each in other.extensions if each not in claimed)
            by_id[other.id] = dataclasses.replace(other, extensions=kept)
        by_id[name] = language
    return _linked(by_id, others)


def _starting_point(name: str, known: Language | None, keys: Collection[str]) -> Language:
    """Whoever defines a rarer language in full must not inherit, say, a `compile` that they left out."""
    if known is None:
        return Language(name, name)
    if "extensions" in keys and "run" in keys and all(name != each.id for each in common()):
        return Language(name, known.name, marks=known.marks)
    return known


def _linked(by_id: dict[str, Language], named: dict[str, Node]) -> tuple[Language, ...]:
    """Gives each language the latest definition of its `otherwise`, one level deep."""
    ids = {name: language.otherwise.id for name, language in by_id.items() if language.otherwise}
    ids |= {name: node.text() and node.choice(by_id) for name, node in named.items()}
    linked = dict(by_id)
    for name, other in ids.items():
        plain = dataclasses.replace(by_id[other], otherwise=None) if other else None
        linked[name] = dataclasses.replace(by_id[name], otherwise=plain)
    return tuple(linked.values())


def _value(key: str, node: Node) -> Any:
    if key in ("compile", "run", "sanitize", "quick_start", "locate", "version", "tools"):
        if isinstance(node.value, dict):
            node.fail(f"`{key}` begins with a brace, so it must be in quotes")
        words = node.words()
        _check_placeholders(node, words, _ANYWHERE | _SIZES)
        return words
    if key in ("extensions", "companions"):
        return tuple("." + each.lower().lstrip("*.") for text in node.texts() for each in text.split())
    if key in ("readable", "library_paths", "manifests", "builds"):
        return node.texts()
    if key == "older":
        return tuple((name, flags.words()) for name, flags in node.mapping().items())
    if key == "marks":
        return tuple(_pattern(each) for each in node.items())
    if key in ("env", "alternatives"):
        pairs = tuple((name, value.text()) for name, value in node.mapping().items())
        _check_placeholders(node, [value for _, value in pairs], _SIZES | {"scratch", "build", "prefix"})
        return pairs
    if key == "sources":
        return node.member(Sources)
    if key == "family":
        return node.member(Family)
    if key == "fallback":
        return node.boolean()
    if key in ("entry", "out_of_memory", "imports", "unlike"):
        return _pattern(node)
    return node.text()


def _pattern(node: Node) -> str:
    try:
        re.compile(node.text())
    except re.error as error:
        node.fail(f"`{node.key}` is not a regular expression: {error}")
    return node.text()


def _check_placeholders(node: Node, words: Iterable[str], known: set[str]) -> None:
    for name in PLACEHOLDER.findall(" ".join(words)):
        if name not in known:
            node.fail(f"unknown placeholder {{{name}}}{did_you_mean(name, known)}")
