"""Reads language definitions: the built-in ones, then the user's changes."""

import dataclasses
import functools
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from judge.errors import UsageError, did_you_mean
from judge.model.program import Family, Language, Sources
from judge.yaml_reader import Node, check_format, load_yaml

PLACEHOLDER = re.compile(r"(?<!\$)\{(\w+)\}")
_ANYWHERE = {"main", "sources", "each", "includes", "binary", "build", "class"}
_SIZES = {"memory_mib", "heap_mib", "slack_mib", "stack_kib"}
_KEYS = [field.name for field in dataclasses.fields(Language) if field.name != "id"] + ["flags"]
_ALIASES = {"c++": "cpp", "python3": "python", "py": "python", "pypy3": "pypy", "js": "javascript"}
_ALIASES |= {"node": "javascript", "bash": "shell", "sh": "shell"}


@functools.cache
def _built_in() -> tuple[Language, ...]:
    return _merged((), Path(__file__).with_name("languages.yaml"))


def load_languages(*files: Path) -> tuple[Language, ...]:
    """Later files win; those that do not exist are passed over."""
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    languages = _built_in()
    for file in (config / "casejudge" / "languages.yaml", *files):
        if os.path.isfile(file):
            languages = _merged(languages, file)
    return languages


def language_named(name: str, languages: Iterable[Language]) -> Language:
    by_id = {language.id: language for language in languages}
    found = by_id.get(name) or by_id.get(_ALIASES.get(name.lower(), name.lower()))
    if found is None:
        raise UsageError(f"unknown language '{name}'{did_you_mean(name, by_id)}")
    return found


def _merged(known: tuple[Language, ...], file: Path) -> tuple[Language, ...]:
    by_id = {language.id: language for language in known}
    entries = load_yaml(file).mapping()
    check_format(entries)
    for name, node in entries.items():
        if name == "format":
            continue
        keys = node.mapping(_KEYS)
        changes = {key: _value(key, value) for key, value in keys.items() if key != "flags"}
        if changes.get("entry") == "java":  # No pattern: the class with a main method is looked for.
            changes["family"] = Family.JAVA
        language = dataclasses.replace(by_id.get(name) or Language(name, name), **changes)
        if not language.run:
            advice = "" if language.extensions else did_you_mean(name, by_id)
            node.fail(f"the new language '{name}' needs `run`{advice}")
        if "flags" in keys:
            if not language.compile:
                keys["flags"].fail("`flags` are added to `compile`, which this language does not have")
            language = dataclasses.replace(language, compile=language.compile + keys["flags"].words())
        # An extension belongs to the language that claimed it last.
        for other in list(by_id.values()):
            if other.id != name and "extensions" in keys:
                kept = tuple(each for each in other.extensions if each not in language.extensions)
                by_id[other.id] = dataclasses.replace(other, extensions=kept)
        by_id[name] = language
    return tuple(by_id.values())


def _value(key: str, node: Node) -> Any:
    if key in ("compile", "run", "sanitize", "quick_start", "locate", "version"):
        if isinstance(node.value, dict):
            node.fail(f"`{key}` begins with a brace, so it must be in quotes")
        _check_placeholders(node, node.words(), _ANYWHERE | _SIZES)
        return node.words()
    if key in ("extensions", "companions"):
        return tuple("." + each.lower().lstrip("*.") for text in node.texts() for each in text.split())
    if key == "readable":
        return node.texts()
    if key in ("env", "alternatives"):
        pairs = tuple((name, value.text()) for name, value in node.mapping().items())
        _check_placeholders(node, [value for _, value in pairs], _SIZES | {"scratch", "build"})
        return pairs
    if key == "sources":
        return Sources(node.choice(tuple(Sources)))
    if key == "family":
        return Family(node.choice(tuple(Family)))
    if key == "fallback":
        return node.boolean()
    if key in ("entry", "out_of_memory"):
        try:
            re.compile(node.text())
        except re.error as error:
            node.fail(f"`{key}` is not a regular expression: {error}")
    return node.text()


def _check_placeholders(node: Node, words: Iterable[str], known: set[str]) -> None:
    for name in PLACEHOLDER.findall(" ".join(words)):
        if name not in known:
            node.fail(f"unknown placeholder {{{name}}}{did_you_mean(name, known)}")
