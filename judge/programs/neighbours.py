"""Finds the files that a source includes or imports. Nothing else beside it is ever copied."""

import itertools
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from judge.core.program import Family, Language
from judge.programs.detection import extension
from judge.programs.includes import includes
from judge.programs.jvm_classes import java_classes
from judge.programs.python_imports import imported_modules

MayCopy = Callable[[Path], bool]
_ANY_IMPORT = r"^\s*(?:from|import|source|require\w*|include\w*|\.)[\s(]+[\"'<]?([^\s\"'>;)]+)"
_MOST_FILES = 1000


def names_imported(source: str, language: Language) -> list[str]:
    """The headers, modules or classes that a source asks for, as it writes them."""
    if language.family is Family.C:
        return includes(source)
    if language.family is Family.PYTHON:
        return imported_modules(source)
    if language.family is Family.JAVA:
        return java_classes(source).foreign
    listed = re.findall(language.imports or _ANY_IMPORT, source, re.M)
    return [name.strip() for names in listed for name in names.split(",")]


def stems_imported(source: str, language: Language) -> set[str]:
    """Every part of those names, to compare with a file's name without its extension."""
    return {part for name in names_imported(source, language) for part in re.split(r"[./\\]", name)}


def neighbours_of(
    main: Path, language: Language, may_copy: MayCopy, any_kind: bool = False, folders: Sequence[Path] = ()
) -> list[Path]:
    """The main file first. `any_kind` follows links, and lets it include files that are not sources.

    A name is looked for beside the file that uses it, beside the main file, and in `folders`.
    """
    found = [Path(os.path.abspath(main))]
    for current in found:
        asked = names_imported(current.read_bytes().decode("utf-8", "replace"), language)
        names = [path for name in asked for path in _paths_for(name, language) if not os.path.isabs(path)]
        for name, folder in itertools.product(names, (current.parent, found[0].parent, *folders)):
            path = Path(os.path.normpath(folder / name))
            if path in found or len(found) > _MOST_FILES or not os.path.isfile(path):
                continue
            if (any_kind or _is_plain(folder, name, language)) and may_copy(path):
                found.append(path)
    return found


def _paths_for(name: str, language: Language) -> list[str]:
    if language.family is Family.C:
        return [name]
    if language.family is Family.PYTHON:
        # A contestant's own `queue.py` beside the source is another solution, not the module.
        if name.partition(".")[0] in sys.stdlib_module_names:
            return []
        dotted = name.lstrip(".")
        path = "../" * max(0, len(name) - len(dotted) - 1) + dotted.replace(".", "/")
        return [f"{path}.py", f"{path}/__init__.py"]
    if language.family is Family.JAVA:
        return [f"{name}.java"]
    usual = "".join(language.extensions[:1])
    paths = [f"{name}/index{usual}", f"{name}/mod{usual}", *(name + each for each in language.extensions)]
    return [*paths, name] if extension(name) else paths


def _is_plain(folder: Path, name: str, language: Language) -> bool:
    """A link could lead to an answer, and a file without an extension could be one."""
    path = folder.resolve() / name
    if str(path.resolve()) != os.path.normpath(path):
        return False
    if extension(name):
        return extension(name) in {*language.extensions, *language.companions} - {".txt", ".csv"}
    with open(path, "rb") as file:
        start = file.read(1 << 16)
    return re.search(rb"(?m)^\s*#\s*(include|pragma|if|define)|\w\s*\(.*\)\s*[;{]", start) is not None
