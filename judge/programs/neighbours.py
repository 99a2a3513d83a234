"""Finds the files beside a source that it includes or imports. Nothing else is ever copied."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from judge.core.program import Family, Language
from judge.programs import syntax
from judge.programs.detection import extension

MayCopy = Callable[[Path], bool]
_PYTHON_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*|[^\n;]*)", re.M
)
_MOST_FILES = 1000


def neighbours_of(main: Path, language: Language, may_copy: MayCopy, any_kind: bool = False) -> list[Path]:
    """The main file first. `any_kind` follows links, and lets it include files that are not sources."""
    found = [Path(os.path.abspath(main))]
    for current in found:
        for name in _names_used(current.read_bytes().decode("utf-8", "replace"), language):
            for folder in (current.parent, found[0].parent):
                path = Path(os.path.normpath(folder / name))
                if (
                    path in found
                    or os.path.isabs(name)
                    or not os.path.isfile(path)
                    or len(found) > _MOST_FILES
                ):
                    continue
                if (any_kind or _is_plain_source(folder, name, language)) and may_copy(path):
                    found.append(path)
    return found


def _is_plain_source(folder: Path, name: str, language: Language) -> bool:
    """A link could lead to an answer, and a file without an extension could be one."""
    path = folder.resolve() / name
    if str(path.resolve()) != os.path.normpath(path):
        return False
    if extension(name):
        return extension(name) in {*language.extensions, *language.companions} - {".txt", ".csv"}
    with open(path, "rb") as file:
        return (
            re.search(rb"(?m)^\s*#\s*(include|pragma|if|define)|\w\s*\(.*\)\s*[;{]", file.read(1 << 16))
            is not None
        )


def _names_used(source: str, language: Language) -> Iterator[str]:
    """The relative paths that a source may be referring to."""
    if language.family is Family.C:
        yield from syntax.includes(source)
    elif language.family is Family.PYTHON:
        yield from _python_modules(source)
    elif language.family is Family.JAVA:
        code = syntax.without_comments(source)
        declared = re.findall(r"\b(?:class|enum|interface|record)\s+(\w+)", code)
        for name in sorted(set(re.findall(r"(?<![\w.])[A-Z]\w*", code)) - set(declared)):
            yield f"{name}.java"
    elif language.imports:
        suffix = "".join(language.extensions[:1])
        for names in re.findall(language.imports, source, re.M):
            for name in map(str.strip, names.split(",")):
                yield from (f"{name}/index{suffix}", f"{name}/mod{suffix}")
                yield from (name + each for each in language.extensions)
                yield from [name] if extension(name) else []


def _python_modules(source: str) -> Iterator[str]:
    for package, listed in _PYTHON_IMPORT.findall(syntax.without_python_comments(source)):
        up = "../" * max(0, len(package) - len(package.lstrip(".")) - 1)
        for name in re.findall(r"(?:^|[,(])\s*([\w.*]+)", listed):
            parts = [part for part in f"{package}.{name}".split(".") if part]
            # A contestant's own `queue.py` beside the source is another solution, not the module.
            if parts and (parts[0] not in sys.stdlib_module_names or package.startswith(".")):
                for depth in range(1, len(parts) + 1):
                    yield up + "/".join(parts[:depth]) + ".py"
                    yield up + "/".join(parts[:depth]) + "/__init__.py"
